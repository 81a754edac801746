//! Decides which neighbouring tiles are linked, so that items pass from one to the other.
//!
//! Each tile has [`Openings`]: the sides by which it could give and take. Two tiles are linked
//! where one gives and the other takes, and in the edge model the edge must also flow that way.
//! Lowering reads the resulting [`Links`], so the graph does not know which model a world uses.

use super::Grid;
use super::grid::{Cell, Change};
use crate::base::geometry::{Direction, Sides, Tile};
use crate::parts::config::Model;
use crate::parts::spec::{PartType, Spec};

/// A tile's linked sides: its inputs in the low four bits, and its outputs in the high four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Links(u8);

impl Links {
    pub fn inputs(self) -> Sides {
        Sides::from_bits(self.0)
    }

    pub fn outputs(self) -> Sides {
        Sides::from_bits(self.0 >> 4)
    }

    /// The sides by which a belt, processor or connector with these links leads away, linked or
    /// not.
    pub(super) fn ways_out(self, spec: &Spec) -> Sides {
        let has_stubs =
            self.outputs().is_empty() || matches!(spec.part_type, PartType::Connector(_));
        let declared = if has_stubs { spec.outputs(Tile::default()) } else { Sides::NONE };
        self.outputs() | (declared - self.inputs())
    }

    /// The links of a tile of the tile model, from its openings and its neighbours'.
    #[inline]
    pub(super) fn between(own: Openings, neighbours: [Openings; 4]) -> Self {
        let mut links = Self::default();
        for (side, theirs) in Direction::ALL.into_iter().zip(neighbours) {
            links.set(side, theirs.feeds(own, side.opposite()), own.feeds(theirs, side));
        }
        links
    }

    /// The direction of flow, if the only links are one input and the output opposite it.
    #[inline]
    pub(super) fn straight(self) -> Option<Direction> {
        let is_straight = |way: &Direction| {
            (self.inputs(), self.outputs()) == (Sides::only(way.opposite()), Sides::only(*way))
        };
        self.outputs().first().filter(is_straight)
    }

    fn set(&mut self, side: Direction, input: bool, output: bool) {
        let (mut inputs, mut outputs) = (self.inputs(), self.outputs());
        inputs.set(side, input);
        outputs.set(side, output);
        self.0 = inputs.bits() | outputs.bits() << 4;
    }
}

/// The sides by which a tile would give and take, if its neighbours were willing.
#[derive(Clone, Copy, Default)]
pub(super) struct Openings {
    gives: Sides,
    takes: Sides,
}

impl Openings {
    #[inline]
    fn feeds(self, neighbour: Self, way: Direction) -> bool {
        self.gives.contains(way) && neighbour.takes.contains(way.opposite())
    }
}

impl Grid {
    /// Brings the links of a tile whose part has changed up to date.
    pub(super) fn relink(&mut self, tile: Tile) {
        let own = self.openings(tile, self.cell(tile));
        let mut links = Links::default();
        for side in Direction::ALL {
            let (input, output) = self.link_neighbour(tile, own, side).unwrap_or_default();
            links.set(side, input, output);
        }
        *self.touch(tile, Change::Neighbour) = links;
    }

    /// Brings up to date the link across an edge that has changed.
    pub(super) fn relink_side(&mut self, tile: Tile, side: Direction) {
        let own = self.openings(tile, self.cell(tile));
        if let Some((input, output)) = self.link_neighbour(tile, own, side) {
            self.touch(tile, Change::Neighbour).set(side, input, output);
        }
    }

    /// Updates the neighbour's end of the link across a side. Returns whether the side is now an
    /// input of `tile`, and whether it is an output, or `None` if it neither is nor was linked.
    fn link_neighbour(
        &mut self,
        tile: Tile,
        own: Openings,
        side: Direction,
    ) -> Option<(bool, bool)> {
        let (neighbour, back) = (tile.neighbour(side), side.opposite());
        let cell = self.cell(neighbour);
        let theirs = self.openings(neighbour, cell);
        let flows = |way| self.config.model == Model::Tiles || self.edge(tile, side) == Some(way);
        let input = theirs.feeds(own, back) && flows(back);
        let output = own.feeds(theirs, side) && flows(side);
        let was_linked = (cell.links.inputs() | cell.links.outputs()).contains(back);
        (input || output || was_linked).then(|| {
            self.touch(neighbour, Change::Neighbour).set(back, output, input);
            (input, output)
        })
    }

    /// The sides by which a tile would give, if its neighbours were willing.
    pub(super) fn gives(&self, tile: Tile) -> Sides {
        self.openings(tile, self.cell(tile)).gives
    }

    #[inline]
    pub(super) fn openings(&self, tile: Tile, cell: Cell) -> Openings {
        let Some((corner, spec)) = self.spec_in(tile, cell) else { return Openings::default() };
        let back = |ways: Sides| ways.iter().map(Direction::opposite).collect();
        let facing = || spec.outputs(Tile::default());
        let (gives, takes) = match (self.config.model, &spec.part_type) {
            (_, PartType::Splitter(_)) => (facing(), back(facing())),
            (_, PartType::Tunnel(it)) if it.is_exit => {
                (facing(), Sides::ALL - facing() - back(facing()))
            }
            (_, PartType::Tunnel(_)) => (Sides::NONE, Sides::ALL - facing()),
            (_, PartType::Crossing) => (self.crossing_ways(tile), back(self.crossing_ways(tile))),
            (_, PartType::Inserter(_)) => (Sides::NONE, Sides::NONE),
            (Model::Tiles, PartType::Source(_)) => (spec.outputs(tile.minus(corner)), Sides::NONE),
            (Model::Tiles, _) => {
                let outputs = spec.outputs(tile.minus(corner));
                (outputs, Sides::ALL - outputs)
            }
            (Model::Edges, PartType::Source(_)) => (Sides::ALL, Sides::NONE),
            (Model::Edges, PartType::Sink(_)) => (Sides::NONE, Sides::ALL),
            (Model::Edges, _) => (Sides::ALL, Sides::ALL),
        };
        // No exit or edge lies inside a large part, so its tiles never link to each other.
        Openings { gives, takes }
    }
}
