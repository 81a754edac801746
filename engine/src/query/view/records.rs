//! The records that a view gives for what is on belts.

use bytemuck::{Pod, Zeroable};

use super::place::Place;
use crate::base::geometry::Tile;
use crate::base::item::{Kind, Stack};
use crate::base::units::TILE;

/// An item in view, laid out to be copied into an instance buffer.
///
/// Its centre is at `tile + offset`. The two are kept apart so that positions are as precise far
/// from the origin as near it: subtract the camera's tile first, and then add the offset.
///
/// It is a plain record, whose fields and layout are fixed.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct VisibleItem {
    /// The tile that its centre is on.
    pub tile: Tile,
    /// How far east and south of the tile's north-west corner, from 0 to 1.
    pub offset: [f32; 2],
    /// The game's own data.
    pub payload: u64,
    /// The way that it travels, in radians clockwise from east, at least 0 and below 2π.
    pub heading: f32,
    /// Its type.
    pub kind: Kind,
    reserved: u16,
}

impl VisibleItem {
    /// The centre's `x` and `y`, in tiles.
    pub fn position(&self) -> [f64; 2] {
        let [east, south] = self.offset.map(f64::from);
        [f64::from(self.tile.x) + east, f64::from(self.tile.y) + south]
    }

    /// The centre's `x` and `y`, in tiles from the north-west corner of a tile near the camera.
    pub fn position_from(&self, origin: Tile) -> [f32; 2] {
        let from = |tile: i32, origin: i32| (i64::from(tile) - i64::from(origin)) as f32;
        [from(self.tile.x, origin.x) + self.offset[0], from(self.tile.y, origin.y) + self.offset[1]]
    }
}

/// A stack in view, or a single item. It is laid out as a [`VisibleItem`] is, with the count in
/// that record's two spare bytes.
///
/// It is a plain record, whose fields and layout are fixed.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct VisibleStack {
    /// The tile that its centre is on.
    pub tile: Tile,
    /// How far east and south of the tile's north-west corner, from 0 to 1.
    pub offset: [f32; 2],
    /// The game's own data.
    pub payload: u64,
    /// The way that it travels, in radians clockwise from east, at least 0 and below 2π.
    pub heading: f32,
    /// Its type.
    pub kind: Kind,
    /// How many items it has, from 1 to 255.
    pub count: u16,
}

impl VisibleStack {
    /// The record that [`World::view`](crate::World::view) gives for it, which has its position.
    #[inline]
    pub fn item(&self) -> VisibleItem {
        let Self { tile, offset, payload, heading, kind, .. } = *self;
        VisibleItem { tile, offset, payload, heading, kind, reserved: 0 }
    }
}

/// Either sort of record.
pub(crate) trait Record {
    /// `corner` is the tile that the place counts from.
    fn new(corner: Tile, place: Place, stack: Stack) -> Self;
}

impl Record for VisibleItem {
    #[inline(always)]
    fn new(corner: Tile, place: Place, stack: Stack) -> Self {
        VisibleStack::new(corner, place, stack).item()
    }
}

impl Record for VisibleStack {
    #[inline(always)]
    fn new(corner: Tile, Place { units, heading }: Place, stack: Stack) -> Self {
        // Adding this many tiles makes every coordinate positive, and unsigned division is quicker.
        const BIAS: i32 = 256;
        let [x, y] = units.map(|units| {
            let (units, tile) = ((units + BIAS * TILE).cast_unsigned(), TILE.cast_unsigned());
            ((units / tile).cast_signed() - BIAS, (units % tile).cast_signed())
        });
        Self {
            tile: Tile::new(corner.x + x.0, corner.y + y.0),
            offset: [x.1, y.1].map(|units| units as f32 * (1.0 / TILE as f32)),
            payload: stack.item().payload(),
            heading,
            kind: stack.item().kind(),
            count: stack.count().into(),
        }
    }
}
