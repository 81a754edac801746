//! Sightings under changing power.

use std::collections::BTreeSet;

use beltwork::Tile;
use beltwork_tests::model::{Chain, End, FULL_POWER, Piece, Stage, Start, TILE};
use beltwork_tests::{Edit, Model, Script};

use super::Sightings;
use super::timers::Timers;

impl Sightings {
    pub(super) fn of_brownout(script: Script) -> Self {
        let mut seen = Self::default();
        let mut model = Model::new(script.config);
        let (mut ticks_with_changes, mut ticks_still) = (0, 0);
        let mut timers = Timers::new();
        for act in script.acts {
            let before = model.chains().to_vec();
            model.apply(&act.edits);
            let is_only_power = act.edits.iter().all(|it| matches!(it, Edit::SetPower(..)));
            let speeds = |chain: &Chain| chain.pieces.iter().map(|it| it.speed).collect::<Vec<_>>();
            let has_new_speeds =
                is_only_power && !before.iter().map(speeds).eq(model.chains().iter().map(speeds));
            if !is_only_power {
                timers.clear();
            }
            ticks_with_changes =
                if has_new_speeds && act.ticks == 1 { ticks_with_changes + 1 } else { 0 };
            seen.note("power: changes speeds 8 ticks running", ticks_with_changes >= 8);
            seen.note("power: changes speeds 30 ticks running", ticks_with_changes >= 30);
            if has_new_speeds {
                before
                    .iter()
                    .zip(model.chains())
                    .for_each(|(old, new)| seen.speeds_changed(&model, old, new));
            }

            for tick in 0..act.ticks {
                let before: Vec<_> = model.chains().iter().map(distances).collect();
                model.step();
                seen.timers(&model, &mut timers);
                let has_moved: Vec<bool> = model
                    .chains()
                    .iter()
                    .zip(&before)
                    .map(|(it, old)| distances(it) != *old)
                    .collect();
                let is_still = !has_moved.contains(&true);
                let wakes = tick == 0 && ticks_still > 255 && !is_still;
                seen.note("wake: by one level after 255 still ticks", wakes && is_only_power);
                seen.note("wake: by another edit after 255 still ticks", wakes && !is_only_power);
                ticks_still = if is_still { ticks_still + 1 } else { 0 };
                if has_new_speeds && tick == 0 {
                    for index in (0..before.len()).filter(|&index| has_moved[index]) {
                        seen.moved_at_new_speeds(&model, index);
                    }
                    seen.parts_short_of_power(&model);
                }
            }
        }
        seen
    }

    fn speeds_changed(&mut self, model: &Model, old: &Chain, new: &Chain) {
        for (old, piece) in old.pieces.iter().zip(&new.pieces) {
            if new.items.iter().any(|it| piece.has(it.at)) {
                let (stops, level) =
                    (old.speed > 0 && piece.speed == 0, model.layout().level_at(piece.tile));
                self.note("belt: stops at level 0", stops && level == 0);
                self.note("belt: stops as its speed rounds to 0", stops && level > 0);
                self.note(
                    "belt: crawls at one unit a tick",
                    piece.speed == 1 && level < FULL_POWER,
                );
                self.note("belt: starts again", old.speed == 0 && piece.speed > 0);
            }
        }
    }

    fn moved_at_new_speeds(&mut self, model: &Model, index: usize) {
        let (chain, layout, spacing) = (&model.chains()[index], model.layout(), model.spacing());
        let group = |piece: &Piece| layout.part(piece.tile).and_then(|(_, part)| part.power());
        let groups: BTreeSet<_> = chain.pieces.iter().map(|it| group(it).map(|it| it.0)).collect();
        let borders = chain.pieces.windows(2).filter(|it| it[0].speed != it[1].speed).count();
        let is_packed =
            chain.items.windows(2).filter(|it| it[0].at - it[1].at == spacing).count() >= 5;
        self.note("chain: in three groups and in none", groups.len() == 4);
        self.note(
            "chain: changes speed at most tiles",
            borders >= 5 && 2 * borders > chain.pieces.len(),
        );
        self.note("chain: striped and packed", borders >= 3 && is_packed);
        let is_jammed =
            chain.end == End::Dead && chain.items.first().is_some_and(|it| it.at == chain.length());
        self.note("chain: striped and jammed", borders >= 3 && is_jammed);
        self.note("chain: striped, over 128 tiles", borders >= 3 && chain.length() > 128 * TILE);
        self.note("chain: on a loop", model.loops().iter().any(|it| it.chains.contains(&index)));

        let is_dim = |tile: Tile| layout.level_at(tile) < FULL_POWER;
        let from_dim = matches!(chain.start, Start::Terminal((tile, _)) if is_dim(tile));
        let to_dim = matches!(chain.end, End::Terminal((tile, _)) if is_dim(tile));
        self.note("chain: from a source or station short of power", from_dim);
        self.note("chain: to a sink or station short of power", to_dim);

        let slack = chain.length() - spacing * chain.items.len() as i64;
        let is_mixed_ring = chain.end == End::Ring && borders > 0 && groups.len() > 1;
        let is_full = is_mixed_ring && slack == 0;
        let is_nearly_full = is_mixed_ring && (1..=2 * spacing).contains(&slack);
        let holds = chain.items.iter().any(|it| it.stage == Stage::InJob);
        self.note("mixed ring: exactly full", is_full);
        self.note("mixed ring: exactly full, with one item a tile", is_full && spacing == TILE);
        self.note("mixed ring: exactly full, and a processor waits", is_full && holds);
        self.note("mixed ring: nearly full", is_nearly_full);
        self.note(
            "mixed ring: nearly full, with one item a tile",
            is_nearly_full && spacing == TILE,
        );
        self.note("mixed ring: nearly full, and a processor waits", is_nearly_full && holds);
    }

    fn parts_short_of_power(&mut self, model: &Model) {
        let is_dim = |tile| (1..FULL_POWER).contains(&model.layout().level_at(tile));
        let moves = model.turns().iter().any(|it| !it.moves.is_empty() && is_dim(it.tile));
        self.note("inserter: moves while short of power", moves);
        let works = model.machines().any(|(tile, _)| model.has_job(tile) && is_dim(tile));
        self.note("machine: works while short of power", works);
    }
}

fn distances(chain: &Chain) -> Vec<i64> {
    chain.items.iter().map(|it| it.at).collect()
}
