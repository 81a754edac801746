//! The geometry of each type of part: where it links, what shape it has, and how it is drawn.
//!
//! This is the layout's one file that a new part must be added to. The rest of the layout works
//! from a tile's [`Openings`] and its [`Shape`]. Only a part whose links reach past its neighbours,
//! as a tunnel's do, also needs code in [`remote`](super::remote).

use super::Grid;
use super::grid::{Cell, Openings};
use super::shape::{Plan, Shape};
use crate::base::geometry::{Direction, Sides, Tile};
use crate::parts::config::Model;
use crate::parts::part::PartType;

/// What to draw on a tile. Each has a number, by which a shader can tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u8)]
pub enum Figure {
    /// A belt from one side to the opposite one.
    Straight = 0,
    /// A belt that turns left.
    CurveLeft = 1,
    /// A belt that turns right.
    CurveRight = 2,
    /// A belt that joins or splits.
    Junction = 3,
    /// A [`Connector`](crate::Connector).
    Connector = 4,
    /// A [`Processor`](crate::Processor).
    Processor = 5,
    /// A [`Source`](crate::Source).
    Source = 6,
    /// A tile of a [`Sink`](crate::Sink).
    Sink = 7,
    /// A tile of a [`Station`](crate::Station).
    Station = 8,
    /// A half of a [`Splitter`](crate::Splitter).
    Splitter = 9,
    /// The end of a [`Tunnel`](crate::Tunnel) at which items go down.
    TunnelEntrance = 10,
    /// The end at which they come up.
    TunnelExit = 11,
    /// A [`Crossing`](crate::Crossing).
    Crossing = 12,
    /// An [`Inserter`](crate::Inserter). Its output is the way that it faces.
    Inserter = 13,
    /// The end of a [`Link`](crate::Link) that takes items in.
    LinkEntrance = 14,
    /// The end that gives them.
    LinkExit = 15,
}

impl Figure {
    pub(crate) const BY_NUMBER: &[Self] = &[
        Self::Straight,
        Self::CurveLeft,
        Self::CurveRight,
        Self::Junction,
        Self::Connector,
        Self::Processor,
        Self::Source,
        Self::Sink,
        Self::Station,
        Self::Splitter,
        Self::TunnelEntrance,
        Self::TunnelExit,
        Self::Crossing,
        Self::Inserter,
        Self::LinkEntrance,
        Self::LinkExit,
    ];
}

impl Grid {
    /// The sides by which a tile would give and take, if its neighbours were willing.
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
            (_, PartType::Link(it)) if it.is_exit => (facing(), Sides::NONE),
            (_, PartType::Link(_)) => (Sides::NONE, back(facing())),
            (_, PartType::Crossing(())) => {
                (self.crossing_ways(tile), back(self.crossing_ways(tile)))
            }
            (_, PartType::Inserter(_)) => (Sides::NONE, Sides::NONE),
            (Model::Tiles, PartType::Source(_)) => (spec.outputs(tile.minus(corner)), Sides::NONE),
            (model, PartType::Station(station)) => {
                let (exits, open) =
                    (spec.outputs(tile.minus(corner)), station.open_sides(tile.minus(corner)));
                if model == Model::Tiles { (exits, open - exits) } else { (Sides::ALL, open) }
            }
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

    /// The sides by which a tile leads away, whether or not anything is there.
    pub fn leads(&self, tile: Tile) -> Sides {
        let Some((corner, spec)) = self.spec_at(tile) else { return Sides::NONE };
        match spec.part_type {
            PartType::Source(_) | PartType::Station(_) => spec.outputs(tile.minus(corner)),
            PartType::Crossing(()) => {
                let links = self.links(tile);
                links.outputs() | links.inputs().iter().map(Direction::opposite).collect()
            }
            PartType::Inserter(_) => Sides::NONE,
            _ => self.links(tile).ways_out(spec),
        }
    }

    /// Works out a tile's shape from its part and its links.
    #[inline]
    pub fn plan(&self, tile: Tile) -> Option<Plan<'_>> {
        let cell = self.cell(tile);
        let (corner, spec) = self.spec_in(tile, cell)?;
        let (mut inputs, outputs) = (cell.links.inputs(), cell.links.ways_out(spec));
        let is_plain = !inputs.has_several() && !outputs.has_several();
        let to =
            outputs.first().or(inputs.first().map(Direction::opposite)).unwrap_or(Direction::East);
        let from = inputs.first().unwrap_or(to.opposite());
        let join = |inputs| match self.config.lanes {
            2 if outputs.has_one() => Shape::SideLoad { inputs, to },
            _ => Shape::Connector { inputs, outputs },
        };
        let shape = match spec.part_type {
            PartType::Belt(_) if is_plain => Shape::Belt { from, to },
            PartType::Belt(_) => join(inputs),
            PartType::Tunnel(tunnel) if !(inputs - Sides::only(to.opposite())).is_empty() => {
                inputs.set(to.opposite(), tunnel.is_exit || inputs.contains(to.opposite()));
                join(inputs)
            }
            PartType::Tunnel(_) | PartType::Link(_) => Shape::Belt { from: to.opposite(), to },
            PartType::Crossing(()) => Shape::Crossing(
                inputs.iter().map(Direction::opposite).chain(outputs.iter()).collect(),
            ),
            PartType::Processor(()) if is_plain => Shape::Processor { from, to },
            PartType::Connector(_) => {
                Shape::Connector { inputs: inputs | self.spare_input(tile), outputs }
            }
            PartType::Splitter(_) => {
                let away = if spec.size.width == 2 { Direction::East } else { Direction::South };
                let twin = if tile == corner { away } else { away.opposite() };
                Shape::Splitter { to, twin, is_fed: !(inputs | self.spare_input(tile)).is_empty() }
            }
            PartType::Inserter(_) => Shape::Inserter,
            PartType::Source(_)
            | PartType::Sink(_)
            | PartType::Station(_)
            | PartType::Processor(()) => Shape::Terminal,
        };
        Some(Plan { grid: self, tile, corner, spec, shape })
    }
}

impl Plan<'_> {
    pub fn figure(&self) -> Figure {
        match (&self.spec.part_type, self.shape) {
            (PartType::Tunnel(tunnel), _) if tunnel.is_exit => Figure::TunnelExit,
            (PartType::Tunnel(_), _) => Figure::TunnelEntrance,
            (PartType::Link(link), _) if link.is_exit => Figure::LinkExit,
            (PartType::Link(_), _) => Figure::LinkEntrance,
            (_, Shape::Belt { from, to }) if from == to.opposite() => Figure::Straight,
            (_, Shape::Belt { from, to }) if from == to.clockwise() => Figure::CurveRight,
            (_, Shape::Belt { .. }) => Figure::CurveLeft,
            (PartType::Splitter(_), _) => Figure::Splitter,
            (PartType::Crossing(()), _) => Figure::Crossing,
            (PartType::Inserter(_), _) => Figure::Inserter,
            (PartType::Belt(_), _) => Figure::Junction,
            (PartType::Connector(_), _) => Figure::Connector,
            (PartType::Processor(()), _) => Figure::Processor,
            (PartType::Source(_), _) => Figure::Source,
            (PartType::Sink(_), _) => Figure::Sink,
            (PartType::Station(_), _) => Figure::Station,
        }
    }
}
