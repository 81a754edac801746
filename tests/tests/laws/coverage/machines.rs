//! Sightings of processors, stations, contacts and power.

use beltwork::{Misbehaviour, Oddity, Tile};
use beltwork_tests::model::{Chain, End, FULL_POWER, Rider, Stage, Start};
use beltwork_tests::{Model, Part, Program};

use super::Sightings;

impl Sightings {
    /// A chain whose items have changed in this tick.
    pub(super) fn processors(&mut self, model: &Model, chain: &Chain, before: &[Rider]) {
        let is_stopped = |at: i64| at < chain.length() && chain.piece_at(at + 1).speed == 0;
        let is_barred = |it: &Rider| chain.piece_at(it.at).speed > 0 && is_stopped(it.at);
        self.note("power: an item stops before a dead tile", chain.items.iter().any(is_barred));

        let held = || chain.items.iter().filter(|it| it.stage != Stage::Riding);
        let tiles: Vec<Tile> = held().map(|it| chain.piece_at(it.at).tile).collect();
        let is_ring = chain.end == End::Ring;
        self.note(
            "processor: releases an item into a ring",
            is_ring && chain.items.len() > before.len(),
        );
        self.note(
            "processor: takes an item off a ring",
            is_ring && chain.items.len() < before.len(),
        );
        let Some(first) = held().next() else { return };

        let mut on_loops = model.loops().iter().flat_map(|it| &it.chains);
        let is_on_loop = on_loops.any(|&index| std::ptr::eq(&model.chains()[index], chain));
        let apart = |it: &[Tile]| (it[0].x - it[1].x).abs() + (it[0].y - it[1].y).abs();
        let level = model.layout().level_at(tiles[0]);
        self.note("processor: holds an item in a ring", is_ring);
        self.note("processor: holds an item on a loop", is_on_loop);
        self.note(
            "processor: several items past its centre",
            tiles.windows(2).any(|it| apart(it) == 0),
        );
        self.note("processor: two in a row hold items", tiles.windows(2).any(|it| apart(it) == 1));
        self.note("processor: refuses an item", first.stage == Stage::Due && level > 0);
        self.note(
            "power: slows a job",
            first.stage == Stage::InJob && (1..FULL_POWER).contains(&level),
        );
        self.note("power: stops a job", first.stage == Stage::InJob && level == 0);
    }

    /// A chain whose items have changed in this tick.
    pub(super) fn terminals(&mut self, model: &Model, chain: &Chain) {
        let layout = model.layout();
        let count = |at, part: &Part, sides: &dyn Fn(Tile) -> usize| {
            part.tiles(at).map(sides).sum::<usize>()
        };
        let (Start::Terminal((tile, _)) | Start::Connector((tile, _), _)) = chain.start else {
            return;
        };
        let (at, part) = layout.part(tile).unwrap();
        let merges = count(at, part, &|tile| layout.linked_inputs(tile).len()) > 1;
        let splits = count(at, part, &|tile| layout.linked_outputs(tile).len()) > 1;
        let is_station = matches!(part, Part::Station(_));
        let program = part.program();
        self.note("edges: a belt splits", matches!(part, Part::Belt(_)) && splits);
        self.note("edges: a source feeds several", matches!(part, Part::Source(_)) && splits);
        self.note("edges: an undeclared exit", is_station && part.declared(at).is_empty());
        self.note("station: a processor", matches!(part, Part::Processor(_)));
        self.note(
            "station: large, merging and splitting",
            part.size() != (1, 1) && merges && splits,
        );
        self.note("station: a storage", matches!(program, Some(Program::Storage(_))));
        self.note(
            "station: a sorter that splits",
            matches!(program, Some(Program::Sorter(_))) && splits,
        );
        let crafts =
            matches!(program, Some(Program::Assembler(it)) if it.recipes[0].needs.len() > 1);
        self.note("station: an assembler", crafts);
        if let End::Terminal((tile, _)) = chain.end {
            let (end, part) = layout.part(tile).unwrap();
            let is_rated = matches!(part, Part::Sink(it) if it.rate.is_some());
            self.note("sink: large and rated", is_rated && part.size() != (1, 1));
            self.note("station: feeds itself", end == at);
        }
    }

    pub(super) fn contacts(&mut self, model: &Model) {
        let part = |tile| &model.layout().parts()[&tile];
        for contact in model.contacts().iter().filter(|it| it.last_used == Some(model.tick())) {
            let from_source = matches!(part(contact.giver), Part::Source(_));
            let to_sink = matches!(part(contact.taker), Part::Sink(_));
            self.note("contact: source to sink", from_source && to_sink);
            self.note("contact: source to station", from_source && !to_sink);
            self.note("contact: station to sink", !from_source && to_sink);
            self.note("contact: station to station", !from_source && !to_sink);
            let last_tick = Some(model.tick() - 1);
            let lost = || model.contacts().iter().filter(|it| it.last_used == last_tick);
            self.note("contact: givers take turns", lost().any(|it| it.taker == contact.taker));
            self.note("contact: takers take turns", lost().any(|it| it.giver == contact.giver));
        }
    }

    /// A world at the end of an act.
    pub(super) fn machines(&mut self, model: &Model) {
        let has = |fault| model.faults().iter().any(|it| it.2 == fault);
        self.note("fault: too many transforms", has(Misbehaviour::TooManyTransforms));
        self.note("fault: a time out of range", has(Misbehaviour::TimeOutOfRange));
        self.note("fault: no such exit", has(Misbehaviour::NoSuchExit));
        self.note("machine: sells", model.totals().sold > 0);
        let is_restless =
            |it: &Part| matches!(it.program(), Some(Program::Rogue(it)) if it.is_restless);
        self.note("machine: restless", model.layout().parts().values().any(is_restless));
        let faces_back = model.diagnostics().iter().any(|it| it.1 == Oddity::FacesBack);
        self.note("diagnostics: belts face each other", faces_back);
    }
}
