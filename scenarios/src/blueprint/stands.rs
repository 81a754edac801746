//! Finding a tile for each source and sink, such that nothing else in the layout feels it.
//!
//! An end's *own* tile is the one behind an input or ahead of an output. It may be taken, be
//! another end's too, or be pointed at by a dead end, which a sink there would drain.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Direction, Tile};

use super::ends::Ends;
use super::layout::Layout;
use super::omissions::Omissions;
use super::piece::{Piece, Tier};
use super::position;

/// Where the source or sink of each end stands. An end for which there was no room has none.
#[derive(Default)]
pub(crate) struct Stands {
    pub sources: BTreeMap<Tile, Tile>,
    pub sinks: BTreeMap<Tile, Tile>,
}

#[derive(Clone, Copy)]
struct End {
    tile: Tile,
    facing: Direction,
    tier: Tier,
    is_input: bool,
}

impl End {
    fn own_tile(self) -> Tile {
        self.tile.neighbour(if self.is_input { self.facing.opposite() } else { self.facing })
    }
}

impl Stands {
    pub fn place(layout: &mut Layout, ends: &Ends, omissions: &mut Omissions) -> Self {
        let end = |is_input| {
            let layout = &*layout;
            move |&tile: &Tile| {
                layout.conveyor(tile).map(|(facing, tier)| End { tile, facing, tier, is_input })
            }
        };
        let inputs = ends.inputs.iter().filter_map(end(true));
        let all: Vec<_> = ends.outputs.iter().filter_map(end(false)).chain(inputs).collect();
        let (working, idle): (Vec<_>, Vec<_>) =
            layout.inserters().partition(|&it| layout.works(it));
        let mut site = Site {
            layout,
            outputs: &ends.outputs,
            claims: BTreeMap::new(),
            served: working.iter().flat_map(|&[_, from, to]| [from, to]).collect(),
            idle: idle.iter().map(|&[tile, ..]| tile).collect(),
        };
        all.iter().for_each(|end| *site.claims.entry(end.own_tile()).or_default() += 1);

        // Those that can stand elsewhere do so first, which leaves contested tiles to the rest.
        let (mut stands, mut waiting, mut homeless) = (Self::default(), Vec::new(), Vec::new());
        for end in all {
            match site.uncontested(end).or_else(|| site.elsewhere(end)) {
                Some(stand) => stands.record(end, stand),
                None => waiting.push(end),
            }
        }
        for end in waiting {
            match site.contested(end) {
                Some(stand) => stands.record(end, stand),
                None => homeless.push(position(end.tile)),
            }
        }
        omissions.warn("these open ends have no room for a source or sink", &homeless);

        // One that served a machine must not serve a source or sink that took the machine's tile.
        for inserter @ [tile, ..] in idle {
            match layout.get(tile) {
                Some(Piece::Inserter(_)) if layout.works(inserter) => {
                    layout.pieces.remove(&tile);
                }
                Some(Piece::Inserter(_)) => {
                    omissions.approximate("inserters", "idle, with nothing simulated at one end");
                }
                _ => {}
            }
        }
        stands
    }

    fn record(&mut self, end: End, stand: Tile) {
        if end.is_input { &mut self.sources } else { &mut self.sinks }.insert(end.tile, stand);
    }
}

struct Site<'a> {
    layout: &'a mut Layout,
    outputs: &'a [Tile],
    /// How many ends still want each tile as their own.
    claims: BTreeMap<Tile, usize>,
    /// The tiles that working inserters take from or drop on.
    served: BTreeSet<Tile>,
    /// The tiles of the other inserters.
    idle: BTreeSet<Tile>,
}

impl Site<'_> {
    fn claims(&self, tile: Tile) -> usize {
        self.claims.get(&tile).copied().unwrap_or(0)
    }

    fn is_entrance(&self, tile: Tile) -> bool {
        matches!(self.layout.get(tile), Some(Piece::Tunnel { is_exit: false, .. }))
    }

    fn uncontested(&mut self, end: End) -> Option<Tile> {
        let own = end.own_tile();
        let is_clear = self.layout.get(own).is_none() && self.claims(own) == 1;
        let fits = end.is_input || self.layout.givers(own).map(|(it, _)| it).eq([end.tile]);
        (is_clear && fits).then(|| self.on_own_tile(end))
    }

    /// A source takes its own tile from an idle inserter, and outputs share a sink.
    fn contested(&mut self, end: End) -> Option<Tile> {
        let own = end.own_tile();
        let fits = match self.layout.get(own) {
            None if end.is_input => true,
            Some(Piece::Inserter(_)) => end.is_input && self.idle.contains(&own),
            None | Some(Piece::Sink { .. }) if !end.is_input && !self.is_entrance(end.tile) => {
                self.layout.givers(own).all(|(it, _)| self.outputs.binary_search(&it).is_ok())
            }
            _ => false,
        };
        fits.then(|| self.on_own_tile(end))
    }

    fn on_own_tile(&mut self, end: End) -> Tile {
        let source = Piece::Source { facing: end.facing, rate: None };
        let piece = if end.is_input { source } else { Piece::Sink { rate: None } };
        self.layout.pieces.insert(end.own_tile(), piece);
        end.own_tile()
    }

    fn elsewhere(&mut self, end: End) -> Option<Tile> {
        let stand = match end.is_input {
            true => self.source_beside(end).or_else(|| self.source_instead(end)),
            false => self.sink_instead(end),
        }?;
        self.claims.entry(end.own_tile()).and_modify(|claims| *claims -= 1);
        Some(stand)
    }

    /// A belt that nothing else feeds curves to meet it, and keeps both lanes.
    fn source_beside(&mut self, end: End) -> Option<Tile> {
        matches!(self.layout.get(end.tile)?, Piece::Belt { .. }).then_some(())?;
        let (right, left) = (end.facing.clockwise(), end.facing.clockwise().opposite());
        let (tile, side) =
            [left, right]
                .map(|side| (end.tile.neighbour(side), side))
                .into_iter()
                .find(|&(tile, _)| self.layout.get(tile).is_none() && self.claims(tile) == 0)?;
        self.layout.pieces.insert(tile, Piece::Source { facing: side.opposite(), rate: None });
        Some(tile)
    }

    /// In place of the first belt, or of the exit of a tunnel that is the first.
    fn source_instead(&mut self, end: End) -> Option<Tile> {
        let tile = self.layout.partner(end.tile).unwrap_or(end.tile);
        let is_alone = self.layout.feeders(tile).iter().all(|&it| it == end.tile);
        (is_alone && self.can_go(end.tile) && self.can_go(tile)).then_some(())?;
        let rate = self.limit(end, self.layout.next(tile)?);
        self.layout.replace(vec![(tile, Piece::Source { facing: end.facing, rate })]);
        Some(tile)
    }

    /// In place of the last belt, or of the entrance of a tunnel that is the last. A sink would
    /// take both lanes of a side-load, so it cannot stand in for one.
    fn sink_instead(&mut self, end: End) -> Option<Tile> {
        let tile = self.layout.partner(end.tile).unwrap_or(end.tile);
        let [(giver, heading)] = self.layout.givers(tile).collect::<Vec<_>>()[..] else {
            return None;
        };
        let keeps_lanes = match self.layout.get(tile)? {
            Piece::Belt { .. } => true,
            _ => self.is_entrance(tile) && heading == end.facing,
        };
        let is_alone = self.layout.feeders(end.tile).len() == 1;
        (keeps_lanes && is_alone && self.can_go(end.tile) && self.can_go(tile)).then_some(())?;
        let rate = self.limit(end, giver);
        // The exit goes too, or it would point at whatever takes its own tile.
        self.layout.replace(vec![(end.tile, Piece::Obstacle), (tile, Piece::Sink { rate })]);
        Some(tile)
    }

    fn can_go(&self, tile: Tile) -> bool {
        let is_plain = self.layout.conveyor(tile).is_some() && self.layout.twin(tile).is_none();
        let is_loader = [false, true].iter().any(|&it| self.layout.loaded_by(tile, it).is_some());
        is_plain && !is_loader && !self.served.contains(&tile)
    }

    /// The rate of an end's belt, if the neighbour that stays would let more through.
    fn limit(&self, end: End, neighbour: Tile) -> Option<f64> {
        let tier = self.layout.conveyor(neighbour).map(|(_, tier)| tier);
        tier.is_none_or(|tier| tier > end.tier).then(|| end.tier.rate())
    }
}
