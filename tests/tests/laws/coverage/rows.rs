//! Sightings in rows of machines.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Tile, World};
use beltwork_tests::model::{End, Hitch, Move, Spot, TILE, Turn};
use beltwork_tests::{Kinds, Model, Part, Program, Script, apply};

use super::Sightings;
use super::contests::ends;

impl Sightings {
    pub(super) fn of_rows(script: Script) -> Self {
        let mut seen = Self::default();
        // Only the model is stepped. The engine is there to tell how it divides the layout.
        let mut world = World::new(script.config.clone()).expect("the settings are valid");
        world.set_parallel_threshold(0);
        let mut model = Model::new(script.config);
        // The tick of each inserter's last move, and what has held it up since.
        let mut idle = BTreeMap::<Tile, (u64, Hitch)>::new();
        let mut at_full_loops = BTreeSet::new();
        let mut last_pause = 0;
        for act in script.acts {
            let (before, is_running) = (splitters(&model), model.tick() > 0);
            let dead_ends_before = dead_ends(&model);
            let tiles = model.layout().parts().keys();
            let shards: BTreeMap<Tile, usize> =
                tiles.filter_map(|&tile| Some((tile, world.shard_of_inserter(tile)?))).collect();
            model.apply(&act.edits);
            apply(&mut world, &act.edits);
            seen.bound_shards(&model, &shards);
            let in_use = BTreeSet::from_iter(shards.values());
            seen.note("world: inserters in four shards", in_use.len() >= 4);
            seen.note("world: nodes on the borders of shards", world.border_nodes() > 0);
            seen.note("edit: joins belts", is_running && splitters(&model) > before);
            seen.note("edit: parts belts", splitters(&model) < before);
            seen.note("edit: cuts a belt", is_running && dead_ends(&model) > dead_ends_before);
            let ends_quiet = last_pause > 255;
            for _ in 0..act.ticks {
                model.step();
                for turn in model.turns() {
                    let (since, hitch) =
                        idle.entry(turn.tile).or_insert((model.tick(), turn.hitch));
                    let waited = if turn.moves.is_empty() { 0 } else { model.tick() - *since };
                    seen.note("wait: starved for 50 ticks", waited > 50 && *hitch == Hitch::NoItem);
                    seen.note(
                        "wait: backed up for 50 ticks",
                        waited > 50 && *hitch == Hitch::NoRoom,
                    );
                    seen.note(
                        "wait: over 200 ticks, until one change",
                        waited > 200 && ends_quiet && *hitch != Hitch::Rests,
                    );
                    let has_waited = !turn.moves.is_empty() && at_full_loops.remove(&turn.tile);
                    seen.note("wait: until a full loop has a place", has_waited);
                    if turn.hitch == Hitch::FullLoop {
                        at_full_loops.insert(turn.tile);
                    }
                    *hitch = turn.hitch;
                    if !turn.moves.is_empty() {
                        *since = model.tick();
                    }
                    if let Some(first) = turn.moves.first() {
                        seen.move_in_row(&model, turn, first);
                    }
                }
                seen.contests(&model);
                seen.shared_chains(&model);
            }
            let is_used = model.contacts().iter().any(|it| it.last_used.is_some());
            seen.note("contact: passes an item", is_used);
            last_pause = act.ticks;
        }
        seen
    }

    fn move_in_row(&mut self, model: &Model, turn: &Turn, first: &Move) {
        let layout = model.layout();
        let Part::Inserter(inserter) = &layout.parts()[&turn.tile] else { unreachable!() };
        let [from, to] = ends(model, turn);
        let [giver, taker] = [from, to].map(|tile| layout.part(tile).map(|(_, part)| part));
        let is_belt = |part| matches!(part, Some(&Part::Belt(_)));
        let is_station = |part| matches!(part, Some(&Part::Station(_)));

        let ingredients = match giver.and_then(Part::program) {
            Some(Program::Assembler(it)) => it.recipes[0].needs.len(),
            _ => 0,
        };
        self.note("move: a product of one ingredient", ingredients == 1);
        self.note("move: a product of two ingredients", ingredients == 2);
        self.note("move: a product of three ingredients", ingredients == 3);
        let is_storage = matches!(giver.and_then(Part::program), Some(Program::Storage(_)));
        self.note("move: from a storage", is_storage);
        self.note("move: by a long inserter", inserter.reach > 1);
        self.note("move: by a filtered inserter", inserter.kinds != Kinds::All);
        self.note("move: from belt to belt", is_belt(giver) && is_belt(taker));
        self.note("move: from machine to machine", is_station(giver) && is_station(taker));
        for spot in [first.from, first.to] {
            let Spot::Belt(index, _) = spot else { continue };
            let chain = &model.chains()[index];
            self.note("move: at a chain of over 128 tiles", chain.length() > 128 * TILE);
            self.note("move: at a chain of over 256 tiles", chain.length() > 256 * TILE);
            self.note("move: at a ring", chain.end == End::Ring);
            self.note("move: at a loop", model.loops().iter().any(|it| it.chains.contains(&index)));
        }
    }
}

fn splitters(model: &Model) -> usize {
    model.layout().parts().values().filter(|part| matches!(part, Part::Splitter(_))).count()
}

fn dead_ends(model: &Model) -> usize {
    model.chains().iter().filter(|chain| chain.end == End::Dead).count()
}
