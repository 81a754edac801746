//! Sightings of waits whose end moves, because the power level changes while they run.

use std::collections::BTreeMap;

use beltwork::Tile;
use beltwork_tests::Model;
use beltwork_tests::model::Hitch;

use super::Sightings;

/// For each part that is waiting, the power levels that it has had in turn since it began to.
pub type Timers = BTreeMap<Tile, Vec<i64>>;

impl Sightings {
    pub(super) fn timers(&mut self, model: &Model, timers: &mut Timers) {
        for turn in model.turns() {
            let is_waiting = turn.moves.is_empty() && turn.hitch == Hitch::Rests;
            let levels = follow(model, timers, turn.tile, is_waiting);
            if !turn.moves.is_empty() {
                self.note("inserter: earns its credit at 4 levels", levels.len() >= 4);
                self.note("inserter: earns its credit around a blackout", has_blackout(&levels));
            }
        }
        for (tile, _) in model.machines() {
            let levels = follow(model, timers, tile, model.has_job(tile));
            self.note("machine: ends a job done at 4 levels", levels.len() >= 4);
            self.note("machine: ends a job done around a blackout", has_blackout(&levels));
        }
    }
}

/// Records the level of a part that is waiting. If its wait has just ended, returns its levels.
fn follow(model: &Model, timers: &mut Timers, tile: Tile, is_waiting: bool) -> Vec<i64> {
    if !is_waiting {
        return timers.remove(&tile).unwrap_or_default();
    }
    let levels = timers.entry(tile).or_default();
    levels.push(model.layout().level_at(tile));
    levels.dedup();
    Vec::new()
}

/// Whether the power went off after a wait had begun with it on.
fn has_blackout(levels: &[i64]) -> bool {
    levels.iter().skip(1).any(|&level| level == 0)
}
