//! Rotates and mirrors parts, for the `Rotate` command and for stamps.
//!
//! Every setting that names a side is mapped to its new side. Mirroring also swaps left and right,
//! in lanes and in a splitter's halves.

use super::{Half, Part};
use crate::base::geometry::{Direction, Lane, Size, Tile};

/// A quarter turn or a reflection of a rectangle. Its north-west corner stays where it was.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reorientation {
    Clockwise,
    /// Swaps east and west.
    Mirror,
}

impl Reorientation {
    pub fn direction(self, direction: Direction) -> Direction {
        match (self, direction) {
            (Self::Clockwise, _) => direction.clockwise(),
            (Self::Mirror, Direction::East | Direction::West) => direction.opposite(),
            (Self::Mirror, _) => direction,
        }
    }

    pub fn size(self, size: Size) -> Size {
        match self {
            Self::Clockwise => Size { width: size.height, height: size.width },
            Self::Mirror => size,
        }
    }

    /// Where a small rectangle ends up when the rectangle `within` around it is reoriented.
    /// `corner` and the result are its north-west tile, counted from that of the outer rectangle.
    pub fn corner(self, corner: Tile, size: Size, within: Size) -> Tile {
        let flip = |at: i32, size: u32, within: u32| (within - size).cast_signed().wrapping_sub(at);
        match self {
            Self::Clockwise => Tile::new(flip(corner.y, size.height, within.height), corner.x),
            Self::Mirror => Tile::new(flip(corner.x, size.width, within.width), corner.y),
        }
    }
}

impl Part {
    pub(crate) fn reoriented(mut self, how: Reorientation) -> Self {
        let turn_side = |side: &mut Direction| *side = how.direction(*side);
        let is_mirror = matches!(how, Reorientation::Mirror);
        let turn_lane = |lane: &mut Option<Lane>| {
            *lane = lane.map(|it| if is_mirror { it.other() } else { it })
        };
        match &mut self {
            Self::Belt(belt) => belt.facing.iter_mut().for_each(turn_side),
            Self::Source(source) => {
                source.facing.iter_mut().for_each(turn_side);
                turn_lane(&mut source.lane);
            }
            Self::Processor(processor) => processor.facing.iter_mut().for_each(turn_side),
            Self::Sink(sink) => {
                sink.size = how.size(sink.size);
                turn_lane(&mut sink.lane);
            }
            Self::Splitter(it) => {
                turn_side(&mut it.facing);
                let preferences = it.prefer_in.iter_mut().chain(&mut it.prefer_out);
                for half in preferences.chain(it.filter.values_mut()).filter(|_| is_mirror) {
                    *half = if *half == Half::Left { Half::Right } else { Half::Left };
                }
            }
            Self::Tunnel(tunnel) => turn_side(&mut tunnel.facing),
            Self::Inserter(inserter) => turn_side(&mut inserter.facing),
            Self::Crossing(_) => {}
            Self::Connector(it) => {
                it.outputs = it.outputs.iter().map(|side| how.direction(side)).collect();
                let preferences = it.prefer_in.iter_mut().chain(&mut it.prefer_out);
                preferences.chain(it.filter.values_mut()).for_each(turn_side);
            }
            Self::Station(station) => {
                for (tile, side) in &mut station.exits {
                    *tile = how.corner(*tile, Size::ONE, station.size);
                    turn_side(side);
                }
                station.size = how.size(station.size);
            }
        }
        self
    }

    pub(crate) fn without_stock(mut self) -> Self {
        if let Self::Station(station) = &mut self {
            station.stock.clear();
        }
        self
    }
}
