//! Adding and removing items anywhere on a segment, once items have settled.
//!
//! The gap clamp computes an item's place in a queue from its index, and these operations change
//! the indices of the items behind. So they first *write back* those items: a vector kernel stores
//! where each really stands. The limits of other segments are left to [`Segments::settle_dirty`],
//! which handles many changes at once.

use super::segment::FAR;
use super::{Flags, ItemPosition, Segments};
use crate::base::geometry::Direction;
use crate::base::ids::Slot;
use crate::base::item::{Item, KindMask, Stack};
use crate::sim::items::Cell;
use crate::sim::kernel::{Clamp, Kernels, WriteBack};

impl Segments {
    /// Places an item, unless another in the chain is nearer than a spacing.
    pub fn insert(
        &mut self,
        slot: Slot,
        at: ItemPosition,
        stack: Stack,
        kernels: &Kernels,
    ) -> bool {
        let index = self.count_beyond(slot, at.distance);
        let ahead = self.item_ahead(slot, index, at.distance);
        let has_room = ahead.is_none_or(|ahead| ahead - at.distance >= self.spacing)
            && self.shortfall_behind(slot, index, at.distance) == 0;
        if has_room {
            self.insert_at(slot, index, at, stack, kernels);
        }
        has_room
    }

    /// Places an item that is known to be a spacing behind all others.
    #[inline]
    pub fn append(&mut self, slot: Slot, at: ItemPosition, stack: Stack) {
        self.segments[slot.index()].inlets.insert(0, at.inlet);
        if self.push(slot, at.distance, Some(at.moved), stack) {
            self.set_front(slot, at.distance);
        }
        self.after_change(slot);
    }

    /// Inserts an item at an index. The caller must have checked that there is room.
    pub fn insert_at(
        &mut self,
        slot: Slot,
        index: usize,
        at: ItemPosition,
        stack: Stack,
        kernels: &Kernels,
    ) {
        let kind = KindMask::of(stack.item().kind());
        if index == self[slot].len() {
            self.append(slot, at, stack);
        } else {
            if self[slot].ring.is_full() {
                self.grow(slot);
            }
            self.write_back(slot, index, kernels);
            let segment = &mut self.segments[slot.index()];
            let odometer = self.clocks.belt(segment.clock).odometer;
            let stored = (at.distance - segment.length).wrapping_sub(odometer);
            segment.inlets.insert(segment.len() - index, at.inlet);
            (segment.recorded, segment.kinds) = (segment.recorded + 1, segment.kinds | kind);
            self.items.insert(&mut segment.ring, index, Cell { stored, moved: at.moved, stack });
            if index == 0 {
                self.set_front(slot, at.distance);
            }
            self.after_change(slot);
        }
        // A swinging inserter at the tail of a halted queue waits for new items too.
        if self[slot].has(Flags::HAS_PICKERS.or(Flags::AWAITED)) {
            self.announce_item(slot, at.distance, kind);
        }
    }

    /// Updates a segment's limits for a new front item, which has been placed at `distance`.
    fn set_front(&mut self, slot: Slot, distance: i32) {
        let segment = &mut self.segments[slot.index()];
        let front = distance - segment.length;
        segment.pin(front, &self.clocks);
        (segment.stop, segment.former_front) = (segment.stop.max(front), front);
        self.front_changed(slot);
    }

    fn front_changed(&mut self, slot: Slot) {
        self.mark_dirty(slot);
        self.wake_node(self[slot].ahead, 1);
    }

    /// Marks a changed segment as dirty if another lies behind it, since that one's limits may now
    /// be wrong. The segment's own limits stay valid as long as it keeps its front item.
    #[inline(always)]
    pub(super) fn after_change(&mut self, slot: Slot) {
        if self[slot].has(Flags::FOLLOWED) {
            self.mark_dirty(slot);
        }
    }

    /// Changes the items at an index into others, and wakes whatever may want those. Returns the
    /// old.
    pub fn replace(&mut self, slot: Slot, index: usize, item: Item) -> Stack {
        let (old, kind) = (self.stack(slot, index), KindMask::of(item.kind()));
        let segment = &mut self.segments[slot.index()];
        segment.kinds = segment.kinds | kind;
        self.items.set_stack(segment.ring, index, Stack::new(item, old.count()));
        self.announce_item(slot, self.distance(slot, index), kind);
        self.wake_node(self[slot].ahead, 1);
        old
    }

    /// Takes some items off a stack, which must have more than that.
    pub fn thin(&mut self, slot: Slot, index: usize, count: u8) {
        let mut stack = self.stack(slot, index);
        stack.extra -= count;
        self.items.set_stack(self[slot].ring, index, stack);
    }

    /// Takes up to `most` single items from a place. Returns them, and whether that emptied it.
    #[inline]
    pub fn take_from(
        &mut self,
        slot: Slot,
        index: usize,
        most: u8,
        kernels: &Kernels,
    ) -> (Stack, bool) {
        let stack = self.stack(slot, index);
        if stack.extra < most {
            return (self.remove_item(slot, index, kernels), true);
        }
        self.thin(slot, index, most);
        (Stack::new(stack.item(), most), false)
    }

    /// Takes out an item.
    fn remove_item(&mut self, slot: Slot, index: usize, kernels: &Kernels) -> Stack {
        let (distance, behind) = (self.distance(slot, index), self[slot].len() - 1 - index);
        self.segments[slot.index()].inlets.remove(behind);
        let stack = if index == 0 {
            let stack = self.pop_settled(slot);
            let segment = &mut self.segments[slot.index()];
            // `pop_settled` moved the stop back by a spacing. Undo that: the removed item has left
            // the chain, so the new front item may go as far as it could.
            segment.stop = FAR.min(segment.stop + self.spacing);
            self.front_changed(slot);
            stack
        } else {
            self.remove_behind_front(slot, index, kernels)
        };
        self.after_change(slot);
        self.queue_moved(slot);
        if behind == 0 {
            self.wake_node(self[slot].behind, 1);
        }
        if self[slot].has(Flags::HAS_DROPPERS) {
            self.announce_gap(slot, distance);
        }
        stack
    }

    fn remove_behind_front(&mut self, slot: Slot, index: usize, kernels: &Kernels) -> Stack {
        // The items that the clamp holds back are always the first few. If the next item is not
        // held back, none behind it is, and no write-back is needed.
        let Clamp { odometer, front, .. } = self.clamp(slot, index + 1);
        let (ring, next) = (self[slot].ring, index + 1);
        if next < ring.len() && self.items.get(ring, next).stored.wrapping_add(odometer) > front {
            self.write_back(slot, next, kernels);
        }
        let segment = &mut self.segments[slot.index()];
        segment.stamp(self.timers.tick(), &self.clocks);
        segment.recorded -= u16::from(index + usize::from(segment.recorded) >= segment.len());
        let stack = self.items.get(ring, index).stack;
        if next == ring.len() {
            segment.tail = self.items.get(ring, index - 1).stored;
        }
        self.items.remove(&mut segment.ring, index);
        stack
    }

    /// Stores where the items from an index on stand, and records how far they moved.
    pub(super) fn write_back(&mut self, slot: Slot, start: usize, kernels: &Kernels) {
        self.segments[slot.index()].stamp(self.timers.tick(), &self.clocks);
        self.clamp_stored(slot, start, self[slot].front(&self.clocks), kernels);
    }

    /// Applies the gap clamp with some `front` to the stored distances from an index on. The
    /// segment must have been stamped.
    pub(super) fn clamp_stored(&mut self, slot: Slot, start: usize, front: i32, kernels: &Kernels) {
        let segment = &mut self.segments[slot.index()];
        let clock = self.clocks.belt(segment.clock);
        let len = segment.len() as i32;
        let terms = WriteBack {
            clamp: Clamp { odometer: clock.odometer, front, spacing: self.spacing },
            former_front: segment.former_front,
            step: clock.step,
            least_drawn: segment.least_drawn() - segment.length,
            start: start as i32,
            end: len,
            recorded: len - i32::from(segment.recorded),
        };
        self.items.write_back(segment.ring, terms, kernels);
        let last = segment.behind_last(front, clock, self.spacing) + self.spacing;
        segment.tail = last.wrapping_sub(clock.odometer);
        segment.recorded = segment.recorded.max((len - terms.start) as u16);
    }

    /// Sets the sides by which a segment's last items came into the connector behind it. The list
    /// starts with the rearmost item.
    pub fn set_inlets(&mut self, slot: Slot, inlets: &[Option<Direction>]) {
        let segment = &mut self.segments[slot.index()];
        inlets.iter().rev().for_each(|&inlet| segment.inlets.insert(0, inlet));
    }
}
