//! Sightings of each command, where it has most to do.

use beltwork::Tile;
use beltwork_tests::{Edit, Model, Outcome, Part};

use super::Sightings;

impl Sightings {
    pub(super) fn commands(&mut self, before: &Model, edits: &[Edit], outcome: &Outcome) {
        if let Some(index) = outcome.refused {
            self.note("refused: after good edits", index > 0);
            self.note("refused: a rotation", matches!(edits[index], Edit::Rotate(_)));
            self.note("refused: reconfiguring", matches!(edits[index], Edit::Reconfigure(..)));
            self.note("refused: a send", matches!(edits[index], Edit::Send(..)));
            self.note("refused: connecting", matches!(edits[index], Edit::Connect(..)));
            return;
        }
        self.note("a grant or send: finds no port", !outcome.no_port.is_empty());
        let layout = before.layout();
        for (index, edit) in edits.iter().enumerate() {
            if let Edit::SetPower(group, level) = edit {
                self.note("power: comes back", layout.level(Some(*group)) == 0 && *level > 0.0);
            }
            let Some((at, part)) = edit.tile().and_then(|tile| layout.part(tile)) else { continue };
            let (has_job, is_station) = (before.has_job(at), matches!(part, Part::Station(_)));
            let is_loaded = !before.items_on(at).is_empty();
            let is_put = matches!(edit, Edit::Put(..));
            let found_room = is_put && !outcome.no_room.contains(&index);
            self.note("put: finds no room", is_put && !found_room);
            self.note("put: on a belt", found_room && matches!(part, Part::Belt(_)));
            self.note("put: on a connector", found_room && matches!(part, Part::Connector(_)));
            self.note("put: on a processor", found_room && matches!(part, Part::Processor(_)));
            self.note("put: into a station", found_room && is_station);

            let (is_take, is_clear) =
                (matches!(edit, Edit::Take(_)), matches!(edit, Edit::Clear(_)));
            self.note("take: from a processor with a job", is_take && has_job && !is_station);
            self.note("take: from a station with a job", is_take && has_job && is_station);
            let is_nth = matches!(edit, Edit::TakeNth(..));
            self.note("take: a later item from a station", is_nth && is_station && is_loaded);
            self.note("clear: a station", is_clear && is_station && is_loaded);

            let (is_rotate, (width, height)) = (matches!(edit, Edit::Rotate(_)), part.size());
            let has_edges = layout.has_edges() && !layout.linked_outputs(at).is_empty();
            self.note(
                "rotate: an oblong station with items",
                is_rotate && width != height && is_loaded,
            );
            let is_splitter = matches!(part, Part::Splitter(_));
            let is_inserter = matches!(part, Part::Inserter(_));
            self.note("rotate: a splitter with items", is_rotate && is_splitter && is_loaded);
            self.note("rotate: an inserter", is_rotate && is_inserter);
            self.note(
                "reconfigure: an inserter",
                matches!(edit, Edit::Reconfigure(..)) && is_inserter,
            );
            self.note("rotate: moves edges", is_rotate && has_edges);
            self.note(
                "reconfigure: during a job",
                matches!(edit, Edit::Reconfigure(..)) && has_job,
            );
            self.note("send: behind other items", matches!(edit, Edit::Send(..)) && is_loaded);
            self.note("grant: takes credit back", matches!(edit, Edit::Grant(_, _, ..0)));
            self.note("meter: under items", matches!(edit, Edit::Meter(..)) && is_loaded);
            self.note("build: over a job", matches!(edit, Edit::Build(..)) && has_job);
            self.note("disconnect: under items", matches!(edit, Edit::Disconnect(..)) && is_loaded);
        }
    }

    pub(super) fn machines_edited(&mut self, before: &Model, after: &Model) {
        let is_in_chain = |model: &Model, tile: Tile| !model.chains_at(tile).is_empty();
        for (tile, _) in before.machines().filter(|&(tile, _)| before.has_job(tile)) {
            let stands = after.machines().any(|other| other.0 == tile);
            let (was, is) = (is_in_chain(before, tile), is_in_chain(after, tile));
            self.note("edit: a busy processor becomes a station", stands && was && !is);
            self.note("edit: a busy station comes to lie in a chain", stands && !was && is);
        }
    }
}
