//! Sightings of belts, connectors, rings and loops.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::Tile;
use beltwork_tests::model::{Chain, End, Start, TILE};
use beltwork_tests::{Model, Part};

use super::Sightings;

impl Sightings {
    pub(super) fn edit(&mut self, before: &Model, after: &Model, displaced: &BTreeSet<Tile>) {
        for chain in before.chains() {
            let is_hit = chain.pieces.iter().any(|piece| displaced.contains(&piece.tile));
            let (is_long, is_ring) = (chain.length() > 128 * TILE, chain.end == End::Ring);
            self.note("edit: takes items off a ring", is_hit && is_ring);
            self.note("edit: takes items off a long ring", is_hit && is_long && is_ring);
            self.note("edit: takes items off a long chain", is_hit && is_long && !is_ring);
            let is_waiting = chain.items.last().is_some_and(|it| it.at <= 0);
            let at_start = displaced.contains(&chain.pieces[0].tile);
            self.note("edit: takes items where one waits", is_waiting && at_start);
        }
        let is_running = before.totals().live > 0;
        self.note("edit: makes a loop", is_running && after.loops().len() > before.loops().len());
        self.note("edit: breaks a loop", is_running && after.loops().len() < before.loops().len());

        let mut squares = BTreeMap::<_, usize>::new();
        for Tile { x, y } in after.chains().iter().map(|chain| chain.pieces[0].tile) {
            *squares.entry((x >> 7, y >> 7)).or_default() += 1;
        }
        self.note("world: chains in four squares of 128 tiles", squares.len() >= 4);
        self.note("world: over 128 chains in such a square", squares.values().any(|&it| it > 128));
    }

    /// A chain whose items have changed in this tick, after so many ticks in which they did not.
    pub(super) fn moving(&mut self, model: &Model, chain: &Chain, wait: u32, was_empty: bool) {
        let speeds = || chain.pieces.iter().map(|piece| piece.speed);
        let changes = chain.pieces.windows(2).filter(|it| it[0].speed != it[1].speed).count();
        let is_ring = chain.end == End::Ring;
        let is_full = chain.items.len() as i64 == chain.length() / model.spacing();
        self.note("ring: turns full", is_ring && is_full);
        self.note("ring: turns at mixed speeds", is_ring && changes > 0 && !is_full);
        self.note("ring: turns full at mixed speeds", is_ring && changes > 0 && is_full);
        self.note("speed: changes over 100 times", changes > 100);
        self.note("speed: half a tile a tick", speeds().any(|it| it == TILE / 2));
        self.note("speed: under a tile in 255 ticks", speeds().any(|it| it > 0 && it * 255 < TILE));
        self.note("spacing: a tile", model.spacing() == TILE);
        self.note("spacing: does not divide a tile", TILE % model.spacing() != 0);
        self.note("spacing: 100 or more to a tile", model.spacing() <= TILE / 100);
        self.note("wait: a jam moves after 10 ticks", wait > 10 && !was_empty);
        self.note("wait: a jam moves after 255 ticks", wait > 255 && !was_empty);
        self.note("wait: an item comes after 255 ticks", wait > 255 && was_empty);

        let layout = model.layout();
        if let Start::Terminal((tile, _)) | Start::Connector((tile, _), _) = chain.start {
            let inputs = layout.linked_inputs(tile).len();
            let is_waiting = chain.items.last().is_some_and(|it| it.at <= 0);
            match layout.part(tile).unwrap().1 {
                Part::Source(source) => {
                    self.note("source: rated", source.rate.is_some());
                    self.note("source: delayed", source.delay > 0.0);
                    self.note("source: counted", source.count.is_some());
                    self.note("source: cycling", source.items.len() > 1);
                }
                Part::Connector(it) => {
                    let (merges, splits) = (inputs > 1, it.outputs.len() > 1);
                    self.note("connector: buffers", merges && splits && is_waiting);
                    self.note("connector: filters", splits && !it.filter.is_empty());
                    self.note("connector: prefers an input", merges && it.prefer_in.is_some());
                    self.note("connector: prefers an output", splits && it.prefer_out.is_some());
                }
                Part::Belt(_) => self.note("connector: a join of three", inputs == 3),
                _ => {}
            }
        }
        if let End::Terminal((tile, side)) = chain.end
            && model.delivered(tile).is_some()
        {
            let is_rival = |other: &&Chain| matches!(other.end, End::Terminal((at, by)) if at == tile && by != side);
            let has_rival =
                is_queuing(chain) && model.chains().iter().filter(is_rival).any(is_queuing);
            self.note("sink: queues on several sides", has_rival);
        }
    }

    pub(super) fn loops(&mut self, model: &Model) {
        for cycle in model.loops() {
            let starts = cycle.chains.iter().map(|&index| model.chains()[index].start);
            let is_on_loop = |tile| {
                starts.clone().any(|it| matches!(it, Start::Connector((at, _), _) if at == tile))
            };
            let mut claimants = BTreeSet::new();
            let mut has_exit = false;
            for (_, chain) in
                model.chains().iter().enumerate().filter(|(i, _)| !cycle.chains.contains(i))
            {
                if let End::Connector((tile, _), _) = chain.end
                    && is_on_loop(tile)
                    && is_queuing(chain)
                {
                    claimants.insert(tile);
                }
                has_exit |=
                    matches!(chain.start, Start::Connector((tile, _), _) if is_on_loop(tile));
            }
            let (free, is_contested) = (cycle.free_places(model), claimants.len() > 1);
            self.note("loop: full, with side items waiting", free == 0 && !claimants.is_empty());
            self.note("loop: overfilled by an edit or fill", free < 0);
            self.note("loop: last place contested", free == 1 && is_contested);
            self.note(
                "loop: last place contested, with a split",
                free == 1 && is_contested && has_exit,
            );
        }
    }
}

/// Whether an item stands at the chain's end.
fn is_queuing(chain: &Chain) -> bool {
    chain.items.first().is_some_and(|it| it.at == chain.length())
}
