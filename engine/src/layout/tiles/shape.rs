//! The shapes that a tile can have, and the pieces of belt that each shape has.
//!
//! For example, a belt that is fed from one side is straight or curved, and has one whole piece for
//! each lane. With one lane and two feeders it is a connector, with a half piece on each side in
//! use. [`geometry`](super::geometry) gives each part its shape. Shapes are not stored: lowering
//! and views compute them when needed.

use super::Grid;
use crate::base::geometry::{Direction, Lane, Sides, Tile};
use crate::base::units::{HALF_TILE, INSIDE_CURVE};
use crate::graph::{Form, Piece};
use crate::parts::part::PartType;
use crate::parts::spec::Spec;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    /// Straight or curved.
    Belt {
        from: Direction,
        to: Direction,
    },
    /// Straight, in each of these directions.
    Crossing(Sides),
    /// Two halves of each lane's chain, with a machine between them.
    Processor {
        from: Direction,
        to: Direction,
    },
    /// For each lane a node at the centre, with half a tile of belt on each side in use.
    Connector {
        inputs: Sides,
        outputs: Sides,
    },
    /// Two lanes, each with a node if the side that it lies on is fed, and otherwise straight.
    SideLoad {
        inputs: Sides,
        to: Direction,
    },
    /// Half of a splitter, whose other half is at `twin`.
    Splitter {
        to: Direction,
        twin: Direction,
        is_fed: bool,
    },
    /// A tile of a source, sink or station, or a processor that acts as a station. It has no
    /// pieces, and chains end at its edge.
    Terminal,
    Inserter,
}

/// A tile that has a part, with everything that decides which pieces it has.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub(super) grid: &'a Grid,
    pub tile: Tile,
    /// The north-west tile of its part.
    pub corner: Tile,
    pub spec: &'a Spec,
    pub shape: Shape,
}

impl Grid {
    pub fn shape(&self, tile: Tile) -> Option<Shape> {
        self.plan(tile).map(|plan| plan.shape)
    }

    /// Replaces the contents of `pieces` with those on a tile.
    pub(super) fn pieces(&self, tile: Tile, pieces: &mut Vec<Piece>) {
        pieces.clear();
        let Some(plan) = self.plan(tile) else { return };
        for &lane in self.config.each_lane() {
            for side in Direction::ALL {
                pieces.extend(plan.leaving(side, lane));
                pieces.extend(plan.entering(side, lane).filter(|piece| !piece.is_whole()));
            }
        }
    }
}

impl Plan<'_> {
    /// The piece by which items of a lane come onto the tile over a side.
    #[inline]
    pub fn entering(&self, side: Direction, lane: Option<Lane>) -> Option<Piece> {
        let inward = |hub| self.half(Some(side), None, lane, hub);
        match self.shape {
            Shape::Belt { from, to } => (side == from).then(|| self.whole(from, to, lane)),
            Shape::Crossing(ways) => {
                ways.contains(side.opposite()).then(|| self.whole(side, side.opposite(), lane))
            }
            Shape::Processor { from, .. } => (side == from).then(|| inward(lane)),
            Shape::Connector { inputs, .. } => inputs.contains(side).then(|| inward(lane)),
            Shape::SideLoad { inputs, to } if side == to.opposite() => {
                if inputs.contains(lane?.side(to)) {
                    inputs.contains(side).then(|| inward(lane))
                } else {
                    Some(self.whole(side, to, lane))
                }
            }
            Shape::SideLoad { inputs, to } => {
                let near = Lane::towards(side, to)?;
                (inputs.contains(side) && self.loads(lane?, near)).then(|| inward(Some(near)))
            }
            Shape::Splitter { to, is_fed, .. } => {
                (is_fed && side == to.opposite()).then(|| inward(lane))
            }
            Shape::Terminal | Shape::Inserter => None,
        }
    }

    /// The piece by which items of a lane leave the tile over a side.
    #[inline]
    pub fn leaving(&self, side: Direction, lane: Option<Lane>) -> Option<Piece> {
        let outward = || self.half(None, Some(side), lane, lane);
        match self.shape {
            Shape::Belt { from, to } => (side == to).then(|| self.whole(from, to, lane)),
            Shape::Crossing(ways) => {
                ways.contains(side).then(|| self.whole(side.opposite(), side, lane))
            }
            Shape::Processor { to, .. } | Shape::Splitter { to, .. } => (side == to).then(outward),
            Shape::Connector { outputs, .. } => outputs.contains(side).then(outward),
            Shape::SideLoad { inputs, to } if side == to => {
                let is_loaded = inputs.contains(lane?.side(to));
                Some(if is_loaded { outward() } else { self.whole(to.opposite(), to, lane) })
            }
            Shape::SideLoad { .. } | Shape::Terminal | Shape::Inserter => None,
        }
    }

    /// Whether lane `feeder` of a side-load's feeder can put items on lane `near` of this tile. On
    /// a belt both can. A tunnel's hood blocks one: an entrance takes only the feeder's lane that
    /// meets it further upstream, which is the one unequal to `near`, and an exit takes only the
    /// other.
    pub fn loads(&self, feeder: Lane, near: Lane) -> bool {
        match self.spec.part_type {
            PartType::Tunnel(tunnel) => tunnel.is_exit == (feeder == near),
            _ => true,
        }
    }

    #[inline]
    fn whole(&self, from: Direction, to: Direction, lane: Option<Lane>) -> Piece {
        let link = if let PartType::Link(it) = &self.spec.part_type { Some(it) } else { None };
        let form = match (self.shape, lane) {
            _ if link.is_some_and(|it| it.is_exit) => Form::LinkExit,
            _ if link.is_some() => Form::Span,
            (Shape::Crossing(_) | Shape::SideLoad { .. }, _) => Form::Shared,
            (_, Some(lane)) if from != to.opposite() => self.curve(from, lane.side(to) == from),
            _ => Form::Whole,
        };
        Piece {
            tile: self.tile,
            from: Some(from),
            to: Some(to),
            lane,
            form,
            underground: self.underground(),
        }
    }

    /// The form of one lane of a curve. The inner lane is lengthened if need be, so that it holds
    /// an item and no item can skip it in one tick.
    fn curve(&self, from: Direction, is_inside: bool) -> Form {
        let feeder = self.grid.spec_at(self.tile.neighbour(from));
        let feeder = feeder.filter(|_| self.grid.links(self.tile).inputs().contains(from));
        let speed = feeder.and_then(|(_, spec)| spec.speed).max(self.spec.speed);
        match self.grid.config.spacing().max(speed.map_or(0, |speed| speed.units())) {
            _ if !is_inside => Form::Outside,
            least if least <= INSIDE_CURVE => Form::Inside,
            least if least <= HALF_TILE => Form::LongInside,
            _ => Form::Whole,
        }
    }

    /// A half piece, between a side and a node. `hub` is the node's lane, which decides where the
    /// piece is drawn to.
    fn half(
        &self,
        from: Option<Direction>,
        to: Option<Direction>,
        lane: Option<Lane>,
        hub: Option<Lane>,
    ) -> Piece {
        let (line, twin) = match self.shape {
            Shape::Processor { to, .. } | Shape::SideLoad { to, .. } => (Some(to), None),
            Shape::Splitter { to, twin, .. } => (Some(to), Some(twin)),
            Shape::Connector { outputs, .. } if outputs.has_one() => (outputs.first(), None),
            Shape::Connector { inputs, .. } if !inputs.has_several() => {
                (inputs.first().map(Direction::opposite), None)
            }
            _ => (None, None),
        };
        let aside = hub.zip(line).map_or((0, 0), |(lane, line)| lane.side(line).offset());
        let between = twin.map_or((0, 0), Direction::offset);
        let form = Form::Half([aside.0 + 2 * between.0, aside.1 + 2 * between.1].map(|n| n as i8));
        let underground = if to.is_some() { self.underground() } else { 0 };
        Piece { tile: self.tile, from, to, lane, form, underground }
    }

    /// The length of the span that starts on a link's entrance. With no exit, it stops at the
    /// centre.
    pub fn span_length(&self) -> i32 {
        match (&self.spec.part_type, self.grid.partner(self.tile)) {
            (PartType::Link(link), Some(_)) => link.length - HALF_TILE,
            _ => HALF_TILE,
        }
    }

    /// How many tiles lie between a tunnel's entrance and its exit.
    #[inline]
    fn underground(&self) -> u8 {
        match self.spec.part_type {
            PartType::Tunnel(tunnel) if !tunnel.is_exit => {
                self.grid.partner(self.tile).map_or(0, |exit| {
                    (exit.x.abs_diff(self.tile.x) + exit.y.abs_diff(self.tile.y) - 1) as u8
                })
            }
            _ => 0,
        }
    }
}
