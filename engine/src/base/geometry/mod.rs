//! The geometry of the grid: tiles, the sizes of parts, directions and lanes. The modules
//! [`curve`], [`course`] and [`vector`] have that of the belts which leave the grid.
//!
//! It also defines two orders of tiles. Reading order goes row by row, and the rules use it to
//! break ties. Z order (Morton order) keeps nearby tiles close together, and serves the spatial
//! index and the filling of shards.

mod course;
mod curve;
mod lane;
mod sides;
pub(crate) mod vector;

use std::fmt;

use crate::base::error::Error;

pub(crate) use course::{Course, Point};
pub use curve::Curve;
pub use lane::Lane;
pub(crate) use lane::Site;
pub use sides::Sides;

/// A cell of the grid. `x` grows east and `y` south; the tile covers `[x, x + 1) × [y, y + 1)`.
///
/// It is a plain record, whose fields and layout are fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Tile {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Tile {
    /// Parts stand at most this far from the origin, on either axis.
    pub const LIMIT: i32 = 2_000_000_000;

    /// The corners of the grid.
    pub(crate) const FIRST: Self = Self::new(-Self::LIMIT, -Self::LIMIT);
    pub(crate) const LAST: Self = Self::new(Self::LIMIT, Self::LIMIT);

    /// The tile in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The next tile in a direction.
    #[must_use]
    #[inline]
    pub const fn neighbour(self, direction: Direction) -> Self {
        self.moved(direction, 1)
    }

    pub(crate) const fn moved(self, direction: Direction, tiles: i32) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x.saturating_add(dx * tiles), self.y.saturating_add(dy * tiles))
    }

    pub(crate) const fn plus(self, offset: Self) -> Self {
        Self::new(self.x.saturating_add(offset.x), self.y.saturating_add(offset.y))
    }

    /// The inverse of [`Self::minus`].
    pub(crate) const fn wrapping_plus(self, offset: Self) -> Self {
        Self::new(self.x.wrapping_add(offset.x), self.y.wrapping_add(offset.y))
    }

    /// This tile's offset from `origin`. The subtraction wraps, so an offset across a rectangle
    /// that is wider than `i32::MAX` is still right when it is read as unsigned.
    pub(crate) const fn minus(self, origin: Self) -> Self {
        Self::new(self.x.wrapping_sub(origin.x), self.y.wrapping_sub(origin.y))
    }

    pub(crate) fn is_between(self, min: Self, max: Self) -> bool {
        (min.x..=max.x).contains(&self.x) && (min.y..=max.y).contains(&self.y)
    }

    pub(crate) fn check(self) -> Result<(), Error> {
        let limit = f64::from(Self::LIMIT);
        Error::check_range("x", self.x.into(), -limit, limit)?;
        Error::check_range("y", self.y.into(), -limit, limit)
    }

    /// Divides the grid into squares of `2^bits` tiles a side, and returns the Morton code of the
    /// square that holds this tile. All the codes that share a prefix together cover a rectangle.
    pub(crate) fn z_order(self, bits: u32) -> u64 {
        fn spread(coordinate: i32) -> u64 {
            let mut n = u64::from(coordinate.cast_unsigned() ^ (1 << 31));
            n = (n | n << 16) & 0x0000_ffff_0000_ffff;
            n = (n | n << 8) & 0x00ff_00ff_00ff_00ff;
            n = (n | n << 4) & 0x0f0f_0f0f_0f0f_0f0f;
            n = (n | n << 2) & 0x3333_3333_3333_3333;
            (n | n << 1) & 0x5555_5555_5555_5555
        }
        (spread(self.x) | spread(self.y) << 1) >> (2 * bits)
    }

    /// A number that sorts as tiles do: by row, and then by column.
    #[inline]
    pub(crate) fn reading_order(self) -> u64 {
        self.to_bits() ^ (1 << 63 | 1 << 31)
    }

    /// Both coordinates as one number.
    pub(crate) fn to_bits(self) -> u64 {
        u64::from(self.y.cast_unsigned()) << 32 | u64::from(self.x.cast_unsigned())
    }
}

/// Tiles are in reading order: by row, then by column.
impl Ord for Tile {
    #[inline]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.reading_order().cmp(&other.reading_order())
    }
}

impl PartialOrd for Tile {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// As `(x, y)`.
impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("({}, {})", self.x, self.y))
    }
}

impl From<(i32, i32)> for Tile {
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}

/// How many tiles a rectangle covers each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    pub width: u32,
    pub height: u32,
}

impl Default for Size {
    fn default() -> Self {
        Self::ONE
    }
}

impl Size {
    pub const ONE: Self = Self { width: 1, height: 1 };

    /// Checks that a part may have this size. The other methods assume a size that passes.
    pub fn check(self) -> Result<(), Error> {
        [self.width, self.height]
            .into_iter()
            .try_for_each(|n| Error::check_range("size", n.into(), 1.0, 256.0))
    }

    /// Checks that a rectangle of this size stays on the grid, given a north-west tile that is on
    /// it.
    pub fn check_at(self, corner: Tile) -> Result<(), Error> {
        self.last(corner).check()
    }

    /// Its south-east tile, given the north-west one.
    pub fn last(self, corner: Tile) -> Tile {
        corner.plus(Tile::new(self.width as i32 - 1, self.height as i32 - 1))
    }

    /// Its tiles in reading order, given the north-west one.
    pub fn tiles(self, corner: Tile) -> impl Iterator<Item = Tile> + Clone {
        let row = move |y| (0..self.width as i32).map(move |x| corner.plus(Tile::new(x, y)));
        (0..self.height as i32).flat_map(row)
    }

    /// Its outer sides in clockwise order, with their tiles counted from the north-west one.
    pub fn border(self) -> impl Iterator<Item = (Tile, Direction)> {
        let (east, south) = (self.width as i32 - 1, self.height as i32 - 1);
        let starts = [(0, 0, east), (east, 0, south), (east, south, east), (0, south, south)];
        starts.into_iter().zip(Direction::ALL).flat_map(|((x, y, last), side)| {
            (0..=last).map(move |step| (Tile::new(x, y).moved(side.clockwise(), step), side))
        })
    }

    /// The index in [`Self::border`] of one side of a tile, or `None` if that side is not on the
    /// border. The tile counts from the rectangle's north-west tile.
    pub fn place(self, Tile { x, y }: Tile, side: Direction) -> Option<u16> {
        let (width, height) = (self.width as i32, self.height as i32);
        if !(0..width).contains(&x) || !(0..height).contains(&y) {
            return None;
        }
        let (is_outer, place) = match side {
            Direction::North => (y == 0, x),
            Direction::East => (x == width - 1, width + y),
            Direction::South => (y == height - 1, 2 * width + height - 1 - x),
            Direction::West => (x == 0, 2 * (width + height) - 1 - y),
        };
        is_outer.then_some(place as u16)
    }
}

/// A way to face, or a side of a tile. Tiles are square, so there will be no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards lesser `y`.
    North,
    /// Towards greater `x`.
    East,
    /// Towards greater `y`.
    South,
    /// Towards lesser `x`.
    West,
}

impl Direction {
    /// The four directions, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// A quarter turn clockwise.
    #[must_use]
    #[inline]
    pub const fn clockwise(self) -> Self {
        Self::from_index(self.index() + 1)
    }

    /// A half turn.
    #[must_use]
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::from_index(self.index() + 2)
    }

    /// The change in `x` and `y` of one step this way.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self.index()]
    }

    /// The quarter turns clockwise from this direction to `other`: 1, 0 or -1. The opposite
    /// direction gives 0.
    pub(crate) const fn turn_to(self, other: Self) -> f32 {
        [0.0, 1.0, 0.0, -1.0][(other.index() + 4 - self.index()) % 4]
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        match index % 4 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }
}
