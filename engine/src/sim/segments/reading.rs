//! Reads a segment's items, and searches them by distance.
//!
//! An item's distance is not stored as it is, so every read applies the [gap
//! clamp](crate::sim::kernel). Distances fall with the index, so a search is a binary search that
//! compares eight items at once. These methods are for use once items have settled in a tick.

use std::ops::Range;

use wide::i32x8;

use super::{Flags, Segments};
use crate::base::ids::Slot;
use crate::base::item::{Item, KindMask, Stack};
use crate::base::units::HALF_TILE;
use crate::sim::items::{BATCH, Batch, RingBuffer};
use crate::sim::kernel::{BLOCK_ITEMS, Clamp, Kernels};

/// Binary search: the first index that fails `test`. Every index after that one must fail too.
#[inline(always)]
pub(super) fn partition_point(indices: Range<usize>, test: impl Fn(usize) -> bool) -> usize {
    let Range { start: mut low, end: mut high } = indices;
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if test(middle) { (middle + 1, high) } else { (low, middle) };
    }
    low
}

/// A view of a segment's settled items. It looks up the segment's clocks once, for many reads.
#[derive(Clone, Copy)]
pub(super) struct Items<'a> {
    segments: &'a Segments,
    slot: Slot,
    ring: RingBuffer,
    clamp: Clamp,
}

impl Items<'_> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.ring.len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Item {
        self.segments.items.get(self.ring, index).stack.item()
    }

    #[inline(always)]
    pub fn distance(&self, index: usize) -> i32 {
        let Clamp { odometer, front, spacing } = self.clamp;
        let free = self.segments.items.stored(self.ring, index).wrapping_add(odometer);
        free.min(front - index as i32 * spacing)
    }

    #[inline(always)]
    pub fn spacing(&self) -> i32 {
        self.clamp.spacing
    }

    /// The last item's distance, from the segment's record alone.
    #[inline(always)]
    pub fn last_distance(&self) -> i32 {
        let Clamp { odometer, front, spacing } = self.clamp;
        let free = self.segments[self.slot].tail.wrapping_add(odometer);
        free.min(front - (self.len() as i32 - 1) * spacing)
    }

    /// How many items stand further than `distance`. The search compares a block of items at once,
    /// and begins at `guess`. A good guess spares it further blocks, and their cache misses.
    #[inline(always)]
    pub fn count_beyond(&self, distance: i32, guess: u16) -> usize {
        let Clamp { odometer, front, spacing } = self.clamp;
        // The clamp's second term, the place in the queue, gives an upper bound on the count.
        // Within that bound only the first term need be compared.
        let most = front.saturating_sub(distance).max(0).cast_unsigned();
        let (mut low, mut high) = (0, most.div_ceil(spacing.cast_unsigned()).cast_signed());
        high = high.min(self.len() as i32);
        let (mut probe, mut misses) = (i32::from(guess), 0);
        while low < high {
            probe = probe.max(low).min(high - 1);
            let (stored, offset) = self.segments.items.stored_block(self.ring, probe as usize);
            let free = i32x8::from(*stored) + i32x8::splat(odometer);
            let first = probe - offset as i32;
            // The block may begin with cells that lie before the front item.
            let before_front = (1 << (-first).max(0)) - 1;
            let beyond = free.simd_gt(i32x8::splat(distance)).to_bitmask() | before_front;
            let count = beyond.trailing_ones() as i32;
            low = if count > 0 { first + count } else { low };
            high = if count < BLOCK_ITEMS as i32 { high.min(first + count) } else { high };
            // Try the guessed block and the next one towards the answer, and then bisect.
            misses += 1;
            probe = if misses > 1 { low.midpoint(high) } else { probe };
        }
        high as usize
    }

    /// Where the item before `index` stands, or else the last of a segment ahead that starts within
    /// a spacing of `distance`.
    #[inline(always)]
    pub fn ahead_of(&self, index: usize, distance: i32) -> Option<i32> {
        match index.checked_sub(1) {
            Some(ahead) => Some(self.distance(ahead)),
            None => self.segments.item_ahead(self.slot, 0, distance),
        }
    }

    /// Whether `distance` is a spacing ahead of the item at `index`, or else of the first of a
    /// segment behind.
    #[inline(always)]
    pub fn is_clear_behind(&self, index: usize, distance: i32) -> bool {
        match index < self.len() {
            true => self.distance(index) + self.clamp.spacing <= distance,
            false => self.segments.shortfall_behind(self.slot, index, distance) == 0,
        }
    }
}

impl Segments {
    #[inline(always)]
    pub(super) fn items(&self, slot: Slot) -> Items<'_> {
        Items { segments: self, slot, ring: self[slot].ring, clamp: self.clamp(slot, 0) }
    }

    /// The terms of the gap clamp for a segment's items from `first` on.
    #[inline(always)]
    pub(super) fn clamp(&self, slot: Slot, first: usize) -> Clamp {
        let segment = &self[slot];
        let front = segment.front(&self.clocks).wrapping_sub(first as i32 * self.spacing);
        Clamp {
            odometer: self.clock(slot).odometer.wrapping_add(segment.length),
            front: front.wrapping_add(segment.length),
            spacing: self.spacing,
        }
    }

    /// Visits a range of items in batches, front to back. `visit` gets the index of the batch's
    /// first item, the items' distances, and the batch.
    #[inline(always)]
    pub fn visit_batches(
        &self,
        slot: Slot,
        indices: Range<usize>,
        kernels: &Kernels,
        mut visit: impl FnMut(usize, &[i32], Batch),
    ) {
        let mut buffer = [0; BATCH];
        self.items.visit(self[slot].ring, indices, |first, batch| {
            let distances = &mut buffer[..batch.stored.len()];
            kernels.clamp(batch.stored, self.clamp(slot, first), distances);
            visit(first, distances, batch);
        });
    }

    #[inline(always)]
    pub fn item(&self, slot: Slot, index: usize) -> Item {
        self.stack(slot, index).item()
    }

    #[inline(always)]
    pub fn stack(&self, slot: Slot, index: usize) -> Stack {
        self.items.get(self[slot].ring, index).stack
    }

    /// How many single items are in some of a segment's places.
    #[inline]
    pub fn count_items(&self, slot: Slot, indices: Range<usize>) -> usize {
        self.items.count_items(self[slot].ring, indices)
    }

    #[inline(always)]
    pub fn distance(&self, slot: Slot, index: usize) -> i32 {
        self.items(slot).distance(index)
    }

    pub(super) fn kinds_on(&self, slot: Slot) -> KindMask {
        let kinds = (0..self[slot].len()).map(|index| KindMask::of(self.item(slot, index).kind()));
        kinds.fold(KindMask::NONE, |all, kind| all | kind)
    }

    /// How many items stand further than `distance`.
    pub fn count_beyond(&self, slot: Slot, distance: i32) -> usize {
        // Guess the greatest count, which is right for a packed belt.
        self.items(slot).count_beyond(distance, u16::MAX)
    }

    /// The indices of the items past `start` and up to `end`. If either bound is an end of the
    /// segment, the segment's items beyond that end are included.
    #[inline]
    pub fn between(&self, slot: Slot, start: i32, end: i32) -> Range<usize> {
        let first = if end == self[slot].length { 0 } else { self.count_beyond(slot, end) };
        first..if start == 0 { self[slot].len() } else { self.count_beyond(slot, start) }
    }

    /// Where the item before `index` stands, or else the last of a segment ahead that starts within
    /// a spacing of `distance`.
    #[inline]
    pub(super) fn item_ahead(
        &self,
        mut slot: Slot,
        mut index: usize,
        distance: i32,
    ) -> Option<i32> {
        let mut start = 0;
        while index == 0 {
            start += self[slot].length;
            slot = self[slot].next().filter(|_| distance + self.spacing > start)?;
            index = self[slot].len();
        }
        Some(start + self.distance(slot, index - 1))
    }

    /// How much further ahead `distance` would have to be, to be a spacing ahead of the item at
    /// `index`. If there is no item at `index`, the first item of a segment behind counts instead.
    #[inline]
    pub(super) fn shortfall_behind(
        &self,
        mut slot: Slot,
        mut index: usize,
        mut distance: i32,
    ) -> i32 {
        while index == self[slot].len() {
            let is_near = distance < self.spacing + HALF_TILE;
            let Some(behind) = self[slot].previous().filter(|_| is_near) else { return 0 };
            // Only a processor's items can stand in the segment ahead of their own.
            if distance >= self.spacing && !self[behind].has(Flags::PROCESSOR) {
                return 0;
            }
            (slot, index, distance) = (behind, 0, distance + self[behind].length);
        }
        (self.distance(slot, index) + self.spacing - distance).max(0)
    }
}
