//! What each type of plain part says about itself.

use beltwork::{Direction, Half, Lane, Tile};

/// One side of one tile.
pub type Port = (Tile, Direction);

/// A tile that was counted from another, counted from the grid's origin.
pub fn shifted(tile: Tile, by: Tile) -> Tile {
    Tile::new(tile.x + by.x, tile.y + by.y)
}

/// The tile so many steps from another.
pub fn ahead(tile: Tile, way: Direction, steps: i32) -> Tile {
    let (east, south) = way.offset();
    shifted(tile, Tile::new(east * steps, south * steps))
}

/// A quarter turn or a reflection.
pub(super) struct Turn<'a> {
    pub side: fn(Direction) -> Direction,
    /// Where each of the part's tiles goes, counted from its north-west one.
    pub tile: &'a dyn Fn(Tile) -> Tile,
    pub is_mirror: bool,
}

impl Turn<'_> {
    pub fn size(&self, (width, height): (i32, i32)) -> (i32, i32) {
        if self.is_mirror { (width, height) } else { (height, width) }
    }

    pub fn lane(&self, lane: Lane) -> Lane {
        if (lane == Lane::Left) == self.is_mirror { Lane::Right } else { Lane::Left }
    }

    pub fn half(&self, half: Half) -> Half {
        if (half == Half::Left) == self.is_mirror { Half::Right } else { Half::Left }
    }
}

pub(super) trait Plain {
    /// The same part as the engine takes it, but for its power group.
    fn to_engine(&self) -> beltwork::Part;

    /// Its own speed, if it carries items and names one.
    fn speed(&self) -> Option<f64> {
        None
    }

    fn size(&self) -> (i32, i32) {
        (1, 1)
    }

    /// The outputs that it declares, in its own order, counted from its north-west tile.
    fn declared(&self) -> Vec<Port> {
        Vec::new()
    }

    /// Turns or mirrors every setting that names a side.
    fn map_sides(&mut self, _: &Turn) {}
}

/// Some sides of a part's north-west tile.
pub(super) fn sides(sides: impl IntoIterator<Item = Direction>) -> Vec<Port> {
    sides.into_iter().map(|side| (Tile::default(), side)).collect()
}
