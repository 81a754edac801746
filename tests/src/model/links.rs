//! Which tiles are linked: neighbours, and the two ends of a tunnel or a link.

use beltwork::{Direction, Lane, Tile};

use super::layout::{Layout, across};
use super::numbers;
use crate::machines::Way;
use crate::part::{Link, Part, Port, Station, Tunnel, ahead, shifted};

impl Layout {
    /// Whether a tile is linked onward to its neighbour at a side.
    pub fn feeds(&self, port: Port) -> bool {
        (!self.has_edges() || self.edges.contains(&port))
            && self.gives(port)
            && self.takes(across(port))
    }

    /// The side that a side is linked onward to: a neighbour's, or the back of an exit.
    pub fn onward(&self, port @ (tile, side): Port) -> Option<Port> {
        match self.parts.get(&tile) {
            Some(Part::Tunnel(it)) if !it.is_exit && side == it.facing => {
                Some((self.partner(tile)?, side.opposite()))
            }
            Some(Part::Link(it)) if !it.is_exit && side == it.facing => {
                self.other_end(tile).map(|(at, exit)| (at, exit.facing.opposite()))
            }
            _ => self.feeds(port).then(|| across(port)),
        }
    }

    /// The side that is linked onward to a side.
    pub fn backward(&self, port @ (tile, side): Port) -> Option<Port> {
        match self.parts.get(&tile) {
            Some(Part::Tunnel(it)) if it.is_exit && side == it.facing.opposite() => {
                Some((self.partner(tile)?, it.facing))
            }
            Some(Part::Link(it)) if it.is_exit && side == it.facing.opposite() => {
                self.other_end(tile).map(|(at, entrance)| (at, entrance.facing))
            }
            _ => Some(across(port)).filter(|&behind| self.feeds(behind)),
        }
    }

    /// The sides of a tile that are linked inputs, clockwise from north.
    pub fn linked_inputs(&self, tile: Tile) -> Vec<Direction> {
        Direction::ALL.into_iter().filter(|&side| self.backward((tile, side)).is_some()).collect()
    }

    /// The sides by which a tile is linked onward, clockwise from north.
    pub fn linked_outputs(&self, tile: Tile) -> Vec<Direction> {
        Direction::ALL.into_iter().filter(|&side| self.onward((tile, side)).is_some()).collect()
    }

    /// The tiles that feed a tile, and those that it feeds, each clockwise from north.
    pub fn relatives(&self, tile: Tile) -> [Vec<Tile>; 2] {
        [Self::backward, Self::onward].map(|beyond| {
            Direction::ALL.into_iter().filter_map(|it| Some(beyond(self, (tile, it))?.0)).collect()
        })
    }

    /// The end that an end of a link names, if that is of the other sort and names it in turn.
    fn other_end(&self, tile: Tile) -> Option<(Tile, &Link)> {
        let Part::Link(own) = self.parts.get(&tile)? else { return None };
        let at = shifted(own.other_end, tile);
        let Part::Link(other) = self.parts.get(&at)? else { return None };
        (other.is_exit != own.is_exit && shifted(other.other_end, at) == tile)
            .then_some((at, other))
    }

    /// The end that an end of a tunnel or a link is paired with.
    pub fn partner(&self, tile: Tile) -> Option<Tile> {
        let Part::Tunnel(own) = self.parts.get(&tile)? else {
            return self.other_end(tile).map(|it| it.0);
        };
        let tier = |it: &Tunnel| (numbers::speed(it.speed, &self.config), it.reach);
        let way = if own.is_exit { own.facing.opposite() } else { own.facing };
        let mut seen = (1..=own.reach).map(|tiles| ahead(tile, way, tiles));
        let (at, other) = seen.find_map(|at| match self.parts.get(&at)? {
            Part::Tunnel(it) if [way, way.opposite()].contains(&it.facing) => {
                (tier(it) == tier(own)).then_some((at, it))
            }
            _ => None,
        })?;
        (other.facing == own.facing && other.is_exit != own.is_exit).then_some(at)
    }

    /// How a machine sees an item that comes in at a side, on a lane.
    pub(super) fn way_in(&self, (tile, side): Port, lane: Option<Lane>) -> Way {
        let input = match self.part(tile) {
            Some((at, Part::Station(Station { inputs: Some(inputs), .. }))) => {
                inputs.iter().position(|&(offset, it)| (shifted(offset, at), it) == (tile, side))
            }
            _ => None,
        };
        Way { side: Some(side), lane, input: input.map(|it| it as u32) }
    }

    /// Whether a tile would give to a neighbour that took.
    fn gives(&self, port @ (tile, side): Port) -> bool {
        self.part(tile).is_some_and(|(at, part)| match part {
            Part::Sink(_) | Part::Inserter(_) => false,
            Part::Splitter(it) => side == it.facing,
            Part::Tunnel(it) => it.is_exit && side == it.facing,
            Part::Link(it) => it.is_exit && side == it.facing,
            Part::Crossing(_) => self.flows(tile, side),
            _ => self.has_edges() || part.declared(at).contains(&port),
        })
    }

    /// Whether a tile would take from a neighbour that gave.
    fn takes(&self, port @ (tile, side): Port) -> bool {
        self.part(tile).is_some_and(|(at, part)| match part {
            Part::Source(_) | Part::Inserter(_) => false,
            Part::Splitter(it) => side == it.facing.opposite(),
            Part::Tunnel(it) => side != it.facing && !(it.is_exit && side == it.facing.opposite()),
            Part::Link(it) => !it.is_exit && side == it.facing.opposite(),
            Part::Crossing(_) => self.flows(tile, side.opposite()),
            Part::Station(Station { inputs: Some(_), .. }) => {
                self.way_in(port, None).input.is_some()
            }
            _ => self.has_edges() || !part.declared(at).contains(&port),
        })
    }

    /// Whether an axis of a crossing flows this way.
    fn flows(&self, tile: Tile, way: Direction) -> bool {
        let is_pushed = |way: Direction| {
            let mut behind = tile.neighbour(way.opposite());
            if self.has_edges() {
                return [tile, behind].iter().any(|&it| self.edges.contains(&(it, way)));
            }
            while let Some(Part::Crossing(_)) = self.parts.get(&behind) {
                behind = behind.neighbour(way.opposite());
            }
            self.gives((behind, way))
        };
        is_pushed(way) && !is_pushed(way.opposite())
    }
}
