//! A set of a tile's four sides, as a bit mask.
//!
//! The layout uses it for a tile's inputs and outputs, and a connector for the sides that it may
//! take from or give to.

use super::Direction;

/// A set of a tile's sides, in one byte: 1 is north, 2 east, 4 south and 8 west.
///
/// Collect one from directions, and combine sets with `|`, `&` and `-`. Its layout is fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Sides(u8);

impl Sides {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(0b1111);

    /// The set of one side.
    pub const fn only(side: Direction) -> Self {
        Self(1 << side.index())
    }

    pub(crate) fn of(side: Option<Direction>) -> Self {
        side.map_or(Self::NONE, Self::only)
    }

    /// Whether a side is in the set.
    pub const fn contains(self, side: Direction) -> bool {
        self.0 & Self::only(side).0 != 0
    }

    /// Whether it has no side.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub(crate) const fn has_one(self) -> bool {
        self.0.is_power_of_two()
    }

    pub(crate) const fn first(self) -> Option<Direction> {
        if self.is_empty() {
            None
        } else {
            Some(Direction::from_index(self.0.trailing_zeros() as usize))
        }
    }

    pub(crate) const fn set(&mut self, side: Direction, present: bool) {
        self.0 = self.0 & !Self::only(side).0 | (present as u8) << side.index();
    }

    /// Makes a set from the low four bits, and ignores the others.
    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self(bits & Self::ALL.0)
    }

    pub(crate) const fn bits(self) -> u8 {
        self.0
    }

    /// Its sides, clockwise from north.
    pub fn iter(mut self) -> impl Iterator<Item = Direction> + Clone {
        std::iter::from_fn(move || {
            let side = self.first()?;
            self.0 &= self.0 - 1;
            Some(side)
        })
    }
}

impl FromIterator<Direction> for Sides {
    fn from_iter<I: IntoIterator<Item = Direction>>(sides: I) -> Self {
        sides.into_iter().fold(Self::NONE, |all, side| all | Self::only(side))
    }
}

impl std::ops::BitOr for Sides {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitAnd for Sides {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl std::ops::Sub for Sides {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
