//! Rotates and mirrors parts, for the `Rotate` command and for stamps.
//!
//! Every setting that names a side is mapped to its new side. Mirroring also swaps left and right,
//! in lanes and in a splitter's halves.

use super::settings::Setting;
use super::values::{DropLane, Half};
use crate::base::geometry::{Direction, Size, Tile};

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

    /// Turns or mirrors one setting of a part that has this size.
    pub(super) fn apply(self, setting: Setting, size: Size) {
        let turn = |side: &mut Direction| *side = self.direction(*side);
        let is_mirror = matches!(self, Self::Mirror);
        let swap = |half: &mut Half| {
            *half = if *half == Half::Left { Half::Right } else { Half::Left };
        };
        match setting {
            Setting::Direction(side) | Setting::OptionalDirection(Some(side)) => turn(side),
            Setting::Sides(sides) => *sides = sides.iter().map(|it| self.direction(it)).collect(),
            Setting::SideFilter(filter) => filter.values_mut().for_each(turn),
            Setting::Order(sides) => sides.iter_mut().for_each(turn),
            Setting::SideRoutes(routes) => routes.iter_mut().for_each(|it| turn(&mut it.0)),
            Setting::HalfRoutes(routes) if is_mirror => {
                routes.iter_mut().for_each(|it| swap(&mut it.0))
            }
            Setting::Exits(exits) | Setting::Inputs(Some(exits)) => {
                for (tile, side) in exits {
                    *tile = self.corner(*tile, Size::ONE, size);
                    turn(side);
                }
            }
            Setting::Offset(Some(tile)) => *tile = self.corner(*tile, Size::ONE, Size::ONE),
            Setting::Path(Some(path)) => {
                *path = path.map(|[x, y, z]| if is_mirror { [-x, y, z] } else { [-y, x, z] });
            }
            Setting::DropLane(lane @ DropLane::Left) if is_mirror => *lane = DropLane::Right,
            Setting::DropLane(lane @ DropLane::Right) if is_mirror => *lane = DropLane::Left,
            Setting::Size { width, height } if !is_mirror => std::mem::swap(width, height),
            Setting::Lane(Some(lane)) if is_mirror => *lane = lane.other(),
            Setting::Half(Some(half)) if is_mirror => swap(half),
            Setting::HalfFilter(filter) if is_mirror => filter.values_mut().for_each(swap),
            _ => {}
        }
    }
}
