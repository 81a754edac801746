//! Joining loaders to their containers.
//!
//! A loader is laid as plain belt. Its container is a station that is shut to belts, except for the
//! side of the one tile that the loader touches.

use beltwork::{Direction, Tile};

use super::building::Area;
use super::layout::Layout;
use super::piece::Piece;

pub(super) struct Loader {
    pub area: Area,
    /// The way that it carries items.
    pub facing: Direction,
    /// Whether it fills its container, or else empties it.
    pub is_input: bool,
}

impl Loader {
    pub fn connect(&self, layout: &mut Layout) {
        let inward = if self.is_input { self.facing } else { self.facing.opposite() };
        let beyond =
            self.area.tiles().map(|it| it.neighbour(inward)).filter(|&it| !self.area.contains(it));
        for tile in beyond {
            if let Some(&Piece::Building(index)) = layout.get(tile) {
                let building = &mut layout.buildings[index];
                let sides = if self.is_input { &mut building.inputs } else { &mut building.exits };
                sides.push((tile, inward.opposite()));
            }
        }
        let from_the_side =
            |&(_, heading): &_| heading != self.facing && heading != self.facing.opposite();
        let beside: Vec<_> =
            self.area.tiles().flat_map(|it| layout.givers(it)).filter(from_the_side).collect();
        beside.into_iter().for_each(|(tile, _)| stop(layout, tile));
    }
}

/// Makes a belt a dead end, as nothing side-loads a loader. An entrance that can pair with nothing
/// is such a tile.
fn stop(layout: &mut Layout, tile: Tile) {
    let Some(&Piece::Belt { facing, tier }) = layout.get(tile) else { return };
    let facing = match layout.givers(tile).collect::<Vec<_>>()[..] {
        [(_, heading)] => heading,
        _ => facing,
    };
    layout.pieces.insert(tile, Piece::Tunnel { facing, tier, is_exit: false, reach: 1 });
}
