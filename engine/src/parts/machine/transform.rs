//! The instructions with which a machine says what happens to an item.
//!
//! [`Machine::progress`](super::Machine::progress) returns a short list of [`Transform`]s, and the
//! engine carries them out in `state/job.rs`. The list has a fixed capacity, so returning it
//! allocates nothing.

use std::fmt;

use crate::base::item::Item;
use crate::base::wire::{Read, Reader, Wire, put_list, wire_fields, wire_variants};

/// One step of what happens to an item.
///
/// Machines construct the variants and saves store them, so the fields of each are fixed. A new
/// ability comes as a new variant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Transform {
    /// Leaves by whichever of these exits has room. A list that runs out ends with [`Exits::ANY`].
    MoveOn(Exits),
    /// Stays where it is for this many seconds, and the queue forms behind it.
    Wait(f64),
    /// Turns into another item.
    Become(Item),
    /// Goes into the machine's [`Store`](crate::Store).
    Store,
    /// Is consumed, and adds this price to [`Stats::sold`](crate::Stats::sold).
    Sell(u64),
    /// Is consumed.
    Destroy,
    /// Is consumed, and goes to the game as an [`Arrival`](crate::Arrival).
    Deliver,
}

/// A short list of transforms, which lives on the stack. Make one from an array or an iterator.
#[derive(Clone, Copy)]
pub struct Transforms {
    list: [Transform; Self::MAX],
    /// `MAX + 1` marks a list that was too long.
    len: u8,
}

impl Transforms {
    /// The longest list. A longer one is a [`Misbehaviour`](crate::Misbehaviour).
    pub const MAX: usize = 8;

    /// The transforms, up to the most that are allowed.
    pub fn as_slice(&self) -> &[Transform] {
        &self.list[..usize::from(self.len).min(Self::MAX)]
    }

    /// Whether it was made from more than [`Transforms::MAX`] transforms.
    pub(crate) fn is_too_long(&self) -> bool {
        usize::from(self.len) > Self::MAX
    }
}

/// The empty list, which lets an item pass.
impl Default for Transforms {
    fn default() -> Self {
        Self { list: [Transform::Destroy; Self::MAX], len: 0 }
    }
}

/// Takes at most one transform more than fits, so the iterator may be endless.
impl FromIterator<Transform> for Transforms {
    fn from_iter<I: IntoIterator<Item = Transform>>(transforms: I) -> Self {
        let mut all = Self::default();
        for transform in transforms.into_iter().take(Self::MAX + 1) {
            if let Some(place) = all.list.get_mut(usize::from(all.len)) {
                *place = transform;
            }
            all.len += 1;
        }
        all
    }
}

impl<const N: usize> From<[Transform; N]> for Transforms {
    fn from(transforms: [Transform; N]) -> Self {
        transforms.into_iter().collect()
    }
}

impl PartialEq for Transforms {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.as_slice() == other.as_slice()
    }
}

impl fmt::Debug for Transforms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}

/// A list that is too long is also saved as too long, so that a peer who reads it from a log
/// refuses it too.
impl Wire for Transforms {
    fn put(&self, bytes: &mut Vec<u8>) {
        let nth = |index| self.list.get(usize::from(index)).copied().unwrap_or(Transform::Destroy);
        put_list((0..self.len).map(nth), bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        let count: usize = reader.get_if("a list of transforms", |&it| it <= Self::MAX + 1)?;
        (0..count).map(|_| reader.get::<Transform>()).collect()
    }
}

wire_variants!(Transform, "a transform" {
    0 => MoveOn(exits),
    1 => Wait(seconds),
    2 => Become(item),
    3 => Store,
    4 => Sell(price),
    5 => Destroy,
    6 => Deliver,
});
wire_fields!(Exits { 0 });

/// A set of a machine's exits, by their numbers. Combine sets with `|`.
///
/// A [`Station`](crate::Station) numbers its exits from 0, in the order that it was given them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exits(pub(crate) u64);

impl Exits {
    /// All that the machine has, however many.
    pub const ANY: Self = Self(u64::MAX);

    /// One exit. Only the first 64 can be singled out; a higher number gives the empty set.
    pub const fn only(exit: u32) -> Self {
        Self(if exit < u64::BITS { 1 << exit } else { 0 })
    }

    /// The set in which bit `n` stands for exit `n`. All 64 bits together are [`Exits::ANY`].
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The set as [`Exits::from_bits`] takes it.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether an exit is in the set.
    pub const fn contains(self, exit: u32) -> bool {
        self.0 == u64::MAX || self.0 & Self::only(exit).0 != 0
    }

    /// Whether the set is valid for a machine with `exits` exits: either it is [`Self::ANY`], or it
    /// is not empty and names only exits that exist.
    pub(crate) fn exist_among(self, exits: u32) -> bool {
        self == Self::ANY || (self.0 != 0 && u64::BITS - self.0.leading_zeros() <= exits)
    }
}

impl std::ops::BitOr for Exits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Exits {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
