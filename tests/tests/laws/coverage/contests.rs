//! Sightings of inserters whose order within a tick matters.

use std::collections::BTreeMap;

use beltwork::Tile;
use beltwork_tests::model::{Hitch, Spot, TILE, Turn};
use beltwork_tests::{Model, Part};

use super::Sightings;

impl Sightings {
    /// Notes each inserter that could have moved an item, had a rival not gone first.
    pub(super) fn contests(&mut self, model: &Model) {
        let turns = model.turns();
        for (index, loser) in turns.iter().enumerate() {
            if loser.was_ready && loser.moves.is_empty() {
                let winners = turns[..index].iter().filter(|it| !it.moves.is_empty());
                winners.for_each(|winner| self.contest(model, winner, loser));
            }
        }
    }

    fn contest(&mut self, model: &Model, winner: &Turn, loser: &Turn) {
        let parts = |turn| ends(model, turn).map(|tile| model.layout().part(tile));
        let ([giver, taker], [rival_giver, rival_taker]) = (parts(loser), parts(winner));
        let giver = giver.filter(|_| giver == rival_giver).map(|(_, part)| part);
        let taker = taker.filter(|_| taker == rival_taker).map(|(_, part)| part);
        if giver.is_none() && taker.is_none() {
            return;
        }
        self.note("contest: for an item on a belt", matches!(giver, Some(Part::Belt(_))));
        self.note("contest: for a station's product", matches!(giver, Some(Part::Station(_))));
        self.note("contest: for a source", matches!(giver, Some(Part::Source(_))));
        self.note("contest: for a gap on a belt", taker.is_some() && loser.hitch == Hitch::NoRoom);
        self.note("contest: for a loop's last place", loser.hitch == Hitch::FullLoop);
        self.note("contest: for a place in a station", matches!(taker, Some(Part::Station(_))));
        self.note("contest: for a sink", matches!(taker, Some(Part::Sink(_))));
        let is_later = (winner.tile.y, winner.tile.x) > (loser.tile.y, loser.tile.x);
        self.note("contest: won against reading order, by the longer wait", is_later);
    }

    /// Notes a new inserter whose two ends are at chains that other inserters served from different
    /// `shards`, as they were before the edit.
    pub(super) fn bound_shards(&mut self, model: &Model, shards: &BTreeMap<Tile, usize>) {
        let chains = model.chains().iter().enumerate();
        let on_tile: BTreeMap<Tile, usize> =
            chains.flat_map(|(id, it)| it.pieces.iter().map(move |it| (it.tile, id))).collect();
        let (mut served_from, mut ties) = (BTreeMap::<&usize, &usize>::new(), Vec::new());
        for (&tile, part) in model.layout().parts() {
            let Part::Inserter(it) = part else { continue };
            let chains = [it.pickup(tile), it.drop(tile)].map(|end| on_tile.get(&end));
            match shards.get(&tile) {
                Some(shard) => {
                    served_from.extend(chains.into_iter().flatten().map(|it| (it, shard)))
                }
                None => ties.push(chains),
            }
        }
        for chains in ties {
            let [from, to] = chains.map(|chain| served_from.get(chain?));
            self.note("edit: binds two shards", from.is_some() && to.is_some() && from != to);
        }
    }

    /// Notes the chains that several inserters changed in the last tick.
    pub(super) fn shared_chains(&mut self, model: &Model) {
        // For each chain, the distance of each inserter's first move, and whether it was a drop.
        let mut changes = BTreeMap::<usize, Vec<(i64, bool)>>::new();
        for first in model.turns().iter().filter_map(|turn| turn.moves.first()) {
            for (spot, is_drop) in [(first.from, false), (first.to, true)] {
                if let Spot::Belt(chain, at) = spot {
                    changes.entry(chain).or_default().push((at, is_drop));
                }
            }
        }
        for changes in changes.values_mut() {
            changes.sort_unstable();
            let drops = changes.iter().filter(|(_, is_drop)| *is_drop).count();
            let takes = changes.len() - drops;
            let span = changes[changes.len() - 1].0 - changes[0].0;
            self.note("one chain and tick: 10 takes", takes >= 10);
            self.note("one chain and tick: 5 drops", drops >= 5);
            self.note("one chain and tick: a take and a drop", takes > 0 && drops > 0);
            self.note("one chain and tick: moves over 128 tiles apart", span > 128 * TILE);
        }
    }
}

/// The tiles that an inserter takes from and drops on.
pub fn ends(model: &Model, turn: &Turn) -> [Tile; 2] {
    let Part::Inserter(inserter) = &model.layout().parts()[&turn.tile] else { unreachable!() };
    [inserter.pickup(turn.tile), inserter.drop(turn.tile)]
}
