//! Sightings of inserters.

use std::collections::BTreeMap;

use beltwork::Tile;
use beltwork_tests::model::{End, FULL_POWER, Hitch, Move, Spot};
use beltwork_tests::{Kinds, Model, Part};

use super::Sightings;

impl Sightings {
    /// `idle` has what each inserter has been held up by, and for how many ticks.
    pub(super) fn inserters(&mut self, model: &Model, idle: &mut BTreeMap<Tile, (Hitch, u32)>) {
        for turn in model.turns() {
            let (hitch, ticks) = idle.entry(turn.tile).or_insert((turn.hitch, 0));
            let has_moved = !turn.moves.is_empty();
            if turn.was_ready {
                let lost_to = |hitch| !has_moved && turn.hitch == hitch;
                let ends = |wait, least| has_moved && *hitch == wait && *ticks > least;
                self.note("inserter: loses its item to another", lost_to(Hitch::NoItem));
                self.note("inserter: loses its gap to another", lost_to(Hitch::NoRoom));
                self.note("inserter: moves several in a tick", turn.moves.len() > 1);
                self.note("inserter: gets an item after 20 ticks", ends(Hitch::NoItem, 20));
                self.note("inserter: gets room after 20 ticks", ends(Hitch::NoRoom, 20));
                self.note("inserter: gets credit after 255 ticks", ends(Hitch::Rests, 255));
                turn.moves.iter().for_each(|it| self.moved(model, turn.tile, it));
            }
            let is_admitted =
                *hitch == Hitch::FullLoop && (has_moved || turn.hitch == Hitch::NoRoom);
            self.note("inserter: waits out a full loop", is_admitted);
            *ticks = if has_moved || turn.hitch != *hitch { 1 } else { *ticks + 1 };
            *hitch = turn.hitch;
        }
    }

    fn moved(&mut self, model: &Model, tile: Tile, &Move { from, to, place, .. }: &Move) {
        let layout = model.layout();
        let Part::Inserter(inserter) = &layout.parts()[&tile] else { unreachable!() };
        self.note("inserter: filters", inserter.kinds != Kinds::All);
        self.note("inserter: reaches far", inserter.reach > 1);
        self.note("inserter: is short of power", layout.level_at(tile) < FULL_POWER);
        self.note("inserter: takes from far back in a queue", place > 0);

        let [giver, taker] = [from, to].map(|spot| match spot {
            Spot::Belt(chain, at) => model.chains()[chain].piece_at(at).tile,
            Spot::Part(tile) => tile,
            Spot::Hand => tile,
        });
        let [giver, taker] = [giver, taker].map(|tile| layout.part(tile).unwrap().1);
        self.note("inserter: takes from a source", matches!(giver, Part::Source(_)));
        self.note("inserter: empties a station", matches!(giver, Part::Station(_)));
        self.note("inserter: takes from a processor", matches!(giver, Part::Processor(_)));
        self.note("inserter: takes from a splitter", matches!(giver, Part::Splitter(_)));
        self.note("inserter: takes from a tunnel", matches!(giver, Part::Tunnel(_)));
        self.note("inserter: takes from a crossing", matches!(giver, Part::Crossing(_)));
        self.note("inserter: feeds a sink", matches!(taker, Part::Sink(_)));
        self.note("inserter: feeds a station", matches!(taker, Part::Station(_)));
        self.note("inserter: drops on a processor", matches!(taker, Part::Processor(_)));
        self.note("inserter: drops on a splitter", matches!(taker, Part::Splitter(_)));
        self.note("inserter: drops on a tunnel", matches!(taker, Part::Tunnel(_)));

        let is_on_loop = |chain| model.loops().iter().any(|it| it.chains.contains(&chain));
        if let Spot::Belt(chain, _) = from {
            self.note("inserter: takes from a loop", is_on_loop(chain));
            self.note("inserter: takes from a ring", model.chains()[chain].end == End::Ring);
        }
        if let Spot::Belt(index, at) = to {
            let chain = &model.chains()[index];
            let (piece, ahead) = (chain.piece_at(at), at + model.spacing());
            let is_curve = piece.first_heading() != piece.last_heading();
            self.note("inserter: drops on a loop", is_on_loop(index));
            self.note("inserter: drops on a ring", chain.end == End::Ring);
            self.note("inserter: drops on a lane of a curve", piece.lane.is_some() && is_curve);
            self.note("inserter: packs a belt", chain.items.iter().any(|it| it.at == ahead));
        }
    }
}
