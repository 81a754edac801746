//! Where one run's items are in the columns.

use std::ops::Range;

use crate::item::Kind;

/// A queue of items in a [`Pool`](super::Pool). Index 0 is the front.
///
/// Items that are a spacing apart, of one kind and without payloads need no columns: the last one's
/// distance gives all the others. Such a ring is *packed*, and leaves its cells alone until an item
/// comes that breaks the pattern.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed)]
pub(crate) struct Ring {
    pub(super) base: u32,
    /// The last item's stored distance, kept here so that finding the room touches no item.
    pub(super) tail: i32,
    pub(super) capacity: u16,
    /// The first item's place among the cells, or in a packed ring, the items' kind.
    pub(super) head: u16,
    pub(super) len: u16,
    pub(super) is_packed: bool,
}

impl Ring {
    /// One with no room.
    pub const NONE: Self = Self { base: 0, tail: 0, capacity: 0, head: 0, len: 0, is_packed: true };

    pub fn len(&self) -> usize {
        self.len.into()
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn capacity(&self) -> usize {
        self.capacity.into()
    }

    pub fn tail(&self) -> i32 {
        self.tail
    }

    /// The kind of all its items, if it is packed.
    #[inline(always)]
    pub fn packed_kind(&self) -> Option<Kind> {
        self.is_packed.then_some(Kind(self.head))
    }

    /// Drops the first item of a packed ring.
    #[inline(always)]
    pub fn pop_packed(&mut self) {
        debug_assert!(self.is_packed);
        self.len -= 1;
    }

    /// Adds to a packed ring an item like the others, a spacing behind them.
    #[inline(always)]
    pub fn push_packed(&mut self, spacing: i32) {
        debug_assert!(self.is_packed && self.len > 0 && self.len < self.capacity);
        (self.len, self.tail) = (self.len + 1, self.tail.wrapping_sub(spacing));
    }

    /// The stored distance that an item has if the ring is packed.
    #[inline(always)]
    pub(super) fn packed_stored(&self, index: usize, spacing: i32) -> i32 {
        self.tail.wrapping_add((i32::from(self.len) - 1 - index as i32) * spacing)
    }

    /// Where an item is in the columns.
    #[inline(always)]
    pub(super) fn cell(&self, index: usize) -> usize {
        let at = usize::from(self.head) + index;
        self.base as usize + at.checked_sub(self.capacity.into()).unwrap_or(at)
    }

    #[inline(always)]
    pub(super) fn first_cell(&self) -> usize {
        self.base as usize + usize::from(self.head)
    }

    /// Where the first of some items are in the columns: all of them, or those before the wrap.
    pub(super) fn unbroken(&self, indices: Range<usize>) -> Range<usize> {
        let first = self.cell(indices.start);
        first..(first + indices.len()).min(self.base as usize + usize::from(self.capacity))
    }
}
