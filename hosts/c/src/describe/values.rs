//! Small values, which never grow.

use beltwork::{Direction, Exits, Item, Join, Kind, Lane, Rect, Tile};
use bytemuck::{Pod, Zeroable};

use crate::boundary::{Failure, Outcome, Record, codes};

/// A cell of the grid. `x` grows east and `y` south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwTile {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Record for BwTile {}

impl From<Tile> for BwTile {
    fn from(Tile { x, y }: Tile) -> Self {
        Self { x, y }
    }
}

impl From<BwTile> for Tile {
    fn from(BwTile { x, y }: BwTile) -> Self {
        Self { x, y }
    }
}

/// The rectangle between two opposite corners, in tiles. They may be infinite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwRect {
    /// One corner's `x`.
    pub x0: f64,
    /// Its `y`.
    pub y0: f64,
    /// The other's `x`.
    pub x1: f64,
    /// Its `y`.
    pub y1: f64,
}

impl BwRect {
    pub(crate) fn parse(&self) -> Outcome<Rect> {
        Ok(Rect::new(self.x0, self.y0, self.x1, self.y1)?)
    }
}

/// One thing on a belt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwItem {
    /// Its type, which filters and recipes see. The game chooses what each number means.
    pub kind: u16,
    /// Ignored.
    pub padding: [u16; 3],
    /// The game's own data.
    pub payload: u64,
}

impl Record for BwItem {}

impl From<Item> for BwItem {
    fn from(item: Item) -> Self {
        Self { kind: item.kind().0, padding: [0; 3], payload: item.payload() }
    }
}

impl From<BwItem> for Item {
    fn from(item: BwItem) -> Self {
        Self::new(Kind(item.kind)).with_payload(item.payload)
    }
}

/// So many copies of an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct BwStack {
    /// The item.
    pub item: BwItem,
    /// How many.
    pub count: u64,
}

impl BwStack {
    pub(super) fn parse(&self, name: &str) -> Outcome<(Item, u32)> {
        Ok((self.item.into(), narrow(self.count, name)?))
    }

    pub(super) fn describe(&(item, count): &(Item, u32)) -> Self {
        Self { item: item.into(), count: count.into() }
    }
}

/// So many items of a kind, whatever their payloads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwTally {
    /// The kind.
    pub kind: u16,
    /// Ignored.
    pub padding: [u16; 3],
    /// How many.
    pub count: u64,
}

impl Record for BwTally {}

impl BwTally {
    pub(crate) fn describe<N: Copy + Into<u64>>(&(kind, count): &(Kind, N)) -> Self {
        Self { kind: kind.0, padding: [0; 3], count: count.into() }
    }
}

/// A way to face, or a side of a tile. Each is a bit, so `|` makes a set of sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct BwDirection(pub u32);

impl BwDirection {
    /// No way.
    pub const NONE: Self = Self(0);
    /// Towards lesser `y`.
    pub const NORTH: Self = Self(1);
    /// Towards greater `x`.
    pub const EAST: Self = Self(2);
    /// Towards greater `y`.
    pub const SOUTH: Self = Self(4);
    /// Towards lesser `x`.
    pub const WEST: Self = Self(8);
}

codes!(BwDirection => Option<Direction> {
    NONE => None,
    NORTH => Some(Direction::North),
    EAST => Some(Direction::East),
    SOUTH => Some(Direction::South),
    WEST => Some(Direction::West),
});

/// One of the two chains on a belt, as seen facing the way that its items travel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct BwLane(pub u32);

impl BwLane {
    /// Both, or the only one.
    pub const ALL: Self = Self(0);
    /// The north one, of a belt that runs east.
    pub const LEFT: Self = Self(1);
    /// The other.
    pub const RIGHT: Self = Self(2);
}

codes!(BwLane => Option<Lane> {
    ALL => None,
    LEFT => Some(Lane::Left),
    RIGHT => Some(Lane::Right),
});

/// How a belt that is fed from several sides merges them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct BwJoin(pub u32);

impl BwJoin {
    /// For a belt, as its world does. For a world, fair.
    pub const DEFAULT: Self = Self(0);
    /// The sides take turns.
    pub const FAIR: Self = Self(1);
    /// The belt from behind goes first, and the sides fill its gaps.
    pub const SIDE_LOAD: Self = Self(2);
}

codes!(BwJoin => Option<Join> {
    DEFAULT => None,
    FAIR => Some(Join::Fair),
    SIDE_LOAD => Some(Join::SideLoad),
});

/// In C, zero means any exit, so that it is the default.
pub(super) fn parse_exits(bits: u64) -> Exits {
    if bits == 0 { Exits::ANY } else { Exits::from_bits(bits) }
}

pub(super) fn describe_exits(exits: Exits) -> u64 {
    if exits == Exits::ANY { 0 } else { exits.bits() }
}

/// A number for which the engine has fewer bits.
pub(crate) fn narrow<T: TryFrom<i128>>(count: impl Into<i128>, name: &str) -> Outcome<T> {
    let count = count.into();
    let failure = |_| Failure::invalid(name, format_args!("is out of range: it is {count}"));
    count.try_into().map_err(failure)
}
