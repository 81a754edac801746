//! The rectangle that a view covers.
//!
//! A game gives its corners in tiles, as floats. They are stored as integer units, so the test of
//! whether an item is inside is exact, and two rectangles that share an edge never both have an
//! item.

use std::ops::Range;

use crate::base::error::Error;
use crate::base::geometry::Tile;
use crate::base::units::TILE;

/// A rectangle of the world, to view. It holds its north and west edges, and not the other two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// In units.
    min: [i64; 2],
    max: [i64; 2],
}

impl Rect {
    /// The bound on coordinates. It lies beyond every item, but short of where tile arithmetic
    /// overflows.
    const REACH: i64 = (Tile::LIMIT as i64 + 1000) * TILE as i64;

    /// The whole grid.
    pub const EVERYWHERE: Self = Self { min: [-Self::REACH; 2], max: [Self::REACH; 2] };

    /// The rectangle between two opposite corners, in tiles.
    ///
    /// # Errors
    /// If a coordinate is not a number.
    pub fn new(x0: f64, y0: f64, x1: f64, y1: f64) -> Result<Self, Error> {
        let units = |name, tiles: f64| {
            Error::check_range(name, tiles, f64::NEG_INFINITY, f64::INFINITY)?;
            Ok(((tiles * f64::from(TILE)).round() as i64).clamp(-Self::REACH, Self::REACH))
        };
        let (x0, y0, x1, y1) =
            (units("x0", x0)?, units("y0", y0)?, units("x1", x1)?, units("y1", y1)?);
        Ok(Self { min: [x0.min(x1), y0.min(y1)], max: [x0.max(x1), y0.max(y1)] })
    }

    /// Its west, north, east and south edges, in tiles.
    pub fn edges(&self) -> [f64; 4] {
        let ([x0, y0], [x1, y1]) = (self.min, self.max);
        [x0, y0, x1, y1].map(|units| units as f64 / f64::from(TILE))
    }

    /// The north-west and south-east tiles that it overlaps, widened by `margin` tiles on each
    /// side.
    pub(super) fn tiles(&self, margin: i32) -> (Tile, Tile) {
        let tile = |units: [i64; 2], nudge: i64, margin| {
            let [x, y] = units.map(|units| (units + nudge).div_euclid(TILE.into()) as i32 + margin);
            Tile::new(x, y)
        };
        (tile(self.min, 0, -margin), tile(self.max, -1, margin))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.min[0] == self.max[0] || self.min[1] == self.max[1]
    }

    /// Its ranges of `x` and `y`, in units from a tile's north-west corner. They are clamped to fit
    /// an `i32`, which is still further than any leg reaches.
    #[inline]
    pub(super) fn around(&self, tile: Tile) -> [Range<i32>; 2] {
        let corner = [tile.x, tile.y].map(|tiles| i64::from(tiles) * i64::from(TILE));
        let near = |units: i64| units.clamp(-1 << 30, 1 << 30) as i32;
        [0, 1].map(|axis| near(self.min[axis] - corner[axis])..near(self.max[axis] - corner[axis]))
    }
}
