//! The names by which a game refers to what is in a free-form world, and the keys by which the
//! network does.
//!
//! The network orders its nodes by a 64-bit key, to break ties. On a grid the key is the tile. Here
//! a part's key packs its rounded position, so that keys sort by `y`, then `x`, then `z`. A belt's
//! key packs its handle, and sorts after every part's.

use std::fmt;

use bytemuck::{Pod, Zeroable};

use crate::base::geometry::{Point, Tile};
use crate::base::wire::wire_fields;

/// Names a part or a belt. The game chooses the number, so the commands of one batch can refer to
/// each other's parts, and peers need not agree on anything else.
/// [`World::unused_handle`](crate::free::World::unused_handle) suggests one.
///
/// It is that number and no more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Handle(pub u32);

/// A place at which a belt is connected: one of a part's numbered ports, or an end of another belt.
/// A port takes one belt, and is an input or an output according to which end that is.
///
/// A handle converts into its port 0, which is the only number that a belt has. Its fields are
/// fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Port {
    /// The part or the belt.
    pub handle: Handle,
    /// From 0.
    pub number: u8,
}

/// A place that holds items: a part, or a belt at some distance.
///
/// A handle converts into one with a distance of 0. Its fields are fixed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// The part or the belt.
    pub handle: Handle,
    /// The tiles from a belt's start. For a part it is 0.
    pub distance: f64,
}

wire_fields!(Handle { 0 });
wire_fields!(Port { handle, number });
wire_fields!(Spot { handle, distance });

impl From<Handle> for Port {
    fn from(handle: Handle) -> Self {
        handle.port(0)
    }
}

impl From<Handle> for Spot {
    fn from(handle: Handle) -> Self {
        handle.at(0.0)
    }
}

/// As `#7`.
impl fmt::Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("#{}", self.0))
    }
}

/// The row of the first belt's key. Those of parts lie below it.
const FIRST_BELT_ROW: i32 = 1_800_000_000;

/// A position is rounded to a sixteenth of a tile, which leaves 22 bits for `y` and `x`, and 20 for
/// `z`.
const ROUNDING: i32 = Point::STEPS / 16;

impl Handle {
    /// One of a part's ports.
    pub const fn port(self, number: u8) -> Port {
        Port { handle: self, number }
    }

    /// The place so many tiles along a belt.
    pub const fn at(self, distance: f64) -> Spot {
        Spot { handle: self, distance }
    }

    /// The key of the belt that has this handle.
    #[inline]
    pub(crate) fn key(self) -> Tile {
        Tile::new((self.0 & 0xffff).cast_signed(), FIRST_BELT_ROW + (self.0 >> 16).cast_signed())
    }

    /// The inverse of [`Self::key`]. `None` for a part's key.
    pub(super) fn of_key(Tile { x, y }: Tile) -> Option<Self> {
        let row = u16::try_from(y.checked_sub(FIRST_BELT_ROW)?).ok()?;
        Some(Self(u32::from(row) << 16 | u32::from(u16::try_from(x).ok()?)))
    }
}

/// The key of a part at a point.
pub(super) fn key_at(Point(steps): Point) -> Tile {
    let [x, y, z] = steps.map(|it| i64::from((it + ROUNDING / 2).div_euclid(ROUNDING)));
    let bits = y << 42 | (x + (1 << 21)) << 20 | (z + (1 << 19));
    Tile::new((bits as i32) ^ i32::MIN, (bits >> 32) as i32)
}

/// The Morton code of the `x` and `y` in a part's key.
pub(crate) fn z_order(key: Tile) -> u64 {
    let bits = i64::from(key.y) << 32 | i64::from((key.x ^ i32::MIN).cast_unsigned());
    Tile::new((bits >> 20) as i32 & ((1 << 22) - 1), (bits >> 42) as i32).z_order(0)
}

#[cfg(test)]
#[test]
fn keys_sort_by_y_then_x_then_z_and_belts_come_last() {
    let [x, y, z] = Point::LIMITS;
    let points =
        [[x, -y, z], [-x, 0.0, z], [-0.1, 0.0, 0.0], [0.0, 0.0, -z], [0.0, 0.0, 0.1], [x, y, z]];
    let mut keys = Vec::from_iter(points.map(|it| key_at(Point::new(it).unwrap())));
    assert!(keys.iter().all(|&key| Handle::of_key(key).is_none()));
    for handle in [0, 65_535, 65_536, u32::MAX].map(Handle) {
        assert_eq!((Handle::of_key(handle.key()), handle.key().check()), (Some(handle), Ok(())));
        keys.push(handle.key());
    }
    assert!(keys.is_sorted_by(|a, b| a < b));
}
