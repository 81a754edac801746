//! Moves items from one segment of a chain to the next. The cuts between segments are not part of
//! the rules, so an item keeps its exact place as it crosses one.
//!
//! A segment that ends at a processor's centre keeps the items that pass it until the processor
//! lets them go. So a held item is the front item of its segment, and holding it is just a stop.

use super::limits::Phase;
use super::segment::FAR;
use super::{Flags, Segments};
use crate::base::ids::{Handle, Role, Slot};
use crate::base::item::{Item, KindMask, Stack};
use crate::base::units::TILE;
use crate::sim::clocks::ClockId;
use crate::sim::kernel::{Kernels, prefetch_element};

impl Segments {
    /// Takes the list of the segments whose front items are sure to stand past their ends. The
    /// caller passes each to [`Self::cross_front`], and then gives the list to
    /// [`Self::return_transfers`].
    pub fn take_transfers(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.transfers)
    }

    /// Takes back the list for reuse. Any segments that were listed in the meantime stay on it.
    pub fn return_transfers(&mut self, mut list: Vec<u32>) {
        list.clear();
        list.append(&mut self.transfers);
        self.transfers = list;
    }

    /// Moves a front item into the next segment if it is sure to stand there, or wakes the
    /// processor that must see it first. An item keeps its reach, so this may come before the Hand
    /// over step has ended.
    #[inline(always)]
    pub fn cross_front(&mut self, slot: Slot) {
        if let Some(processor) = self.processor(slot) {
            return self.timers.wake(Handle::new(Role::Processor, processor), 0);
        }
        let (segment, reach) = (&self[slot], self[slot].moving_front(&self.clocks));
        if !segment.is_empty() && reach.min(segment.stop) > 0 {
            self.cross(slot, reach, None, Phase::Moving);
        }
        // This lists the segment again if its next item crosses too.
        self.end_transfer(slot, Phase::Moving);
    }

    /// Prefetches the cells that an item will leave and enter, when it crosses a segment's end.
    #[inline(always)]
    pub fn prefetch_transfer(&self, slot: Slot) {
        self.prefetch_front(slot);
        if self[slot].has(Flags::PROCESSOR) {
            prefetch_element(&self.details, slot.index());
        }
        self.prefetch_back(self[slot].ahead.slot_or_closed());
    }

    /// Moves a front item into the next segment, and replaces it with `instead` if that is given.
    /// `front` is the item's reach in the phase `Moving`, and where it stands in the phase
    /// `Settled`.
    #[inline(always)]
    fn cross(&mut self, slot: Slot, front: i32, instead: Option<Item>, phase: Phase) {
        let next = self[slot].next().expect("only a segment with another ahead is crossed");
        self.segments[slot.index()].stamp(self.timers.tick(), &self.clocks);
        let position = self.front_position(slot, front);
        let stack = self.pop(slot, front);
        self.note_pass(slot, stack.count());
        self.segments[next.index()].inlets.insert(0, position.inlet);
        let distance = position.distance - self[slot].length;
        if self.push(next, distance, Some(position.moved), instead.map_or(stack, Stack::from)) {
            if phase == Phase::Settled {
                let segment = &mut self.segments[next.index()];
                segment.stop = segment.stop.max(distance - segment.length);
            }
            self.start_moving(next, phase);
        }
    }

    /// Takes out a front item where it stands.
    #[inline(always)]
    pub(super) fn pop_settled(&mut self, slot: Slot) -> Stack {
        self.segments[slot.index()].stamp(self.timers.tick(), &self.clocks);
        self.pop(slot, self[slot].front(&self.clocks))
    }

    /// Removes the front item of a segment that has been stamped. The limits then apply to the next
    /// item, so they move back by a spacing.
    #[inline(always)]
    fn pop(&mut self, slot: Slot, front: i32) -> Stack {
        let (segment, limit) = (&mut self.segments[slot.index()], front - self.spacing);
        let clock = self.clocks.belt(segment.clock);
        let (stack, next) = self.items.pop_front(&mut segment.ring);
        let free = next.wrapping_add(clock.odometer);
        segment.head = limit.min(free).wrapping_sub(clock.odometer);
        segment.former_front =
            (segment.former_front - self.spacing).min(free.wrapping_sub(clock.step));
        segment.recorded = segment.recorded.min(segment.len() as u16);
        segment.stop -= if segment.stop == FAR { 0 } else { self.spacing };
        if segment.lead_clock != ClockId::STILL {
            segment.lead = segment.lead.wrapping_sub(self.spacing);
        }
        stack
    }

    /// Updates the limits, once every item that crosses a segment's end in this tick has crossed.
    #[inline(always)]
    fn end_transfer(&mut self, slot: Slot, phase: Phase) {
        self.set_flag(slot, Flags::TRANSFER_DUE, false);
        // The segment behind follows this one's last item, which is the same unless it has left.
        if self.refresh(slot, phase) || self[slot].is_empty() {
            self.propagate(slot, phase);
        }
    }

    /// Ends the turn of the processor at a segment's end.
    pub fn end_turn(&mut self, slot: Slot) {
        self.end_transfer(slot, Phase::Settled);
    }

    /// Counts single items that have passed a segment's end, if anything listens there.
    #[inline(always)]
    pub fn note_pass(&mut self, slot: Slot, count: u8) {
        if self[slot].has(Flags::TAPPED) {
            self.passes.push((self.id(slot), count));
        }
    }

    /// Notes that the processor at a segment's end has a turn in this tick. The turn ends with
    /// [`Self::end_turn`].
    pub fn expect_turn(&mut self, slot: Slot) {
        self.set_flag(slot, Flags::TRANSFER_DUE, true);
    }

    /// The nearest segment behind `slot` whose processor has yet to have its turn, if it is so near
    /// that the order of their turns could matter.
    pub fn turn_before(&self, mut slot: Slot) -> Option<Slot> {
        let mut distance = 0;
        while let Some(behind) = self[slot].previous().filter(|_| !self[slot].has(Flags::SEAM)) {
            distance += self[slot].length;
            if distance > 3 * TILE {
                break;
            } else if self[behind].has(Flags::TRANSFER_DUE) {
                return Some(behind);
            }
            slot = behind;
        }
        None
    }

    /// How far past a processor's centre the front item of its segment stands, if it does.
    #[inline]
    pub(super) fn past_centre(&self, slot: Slot) -> Option<i32> {
        let segment = &self[slot];
        let may_be = segment.has(Flags::PROCESSOR) && !segment.is_empty();
        may_be.then(|| segment.front(&self.clocks)).filter(|&front| front > 0)
    }

    /// The first item that has passed a processor's centre and not moved on.
    #[inline]
    pub fn arrival(&self, slot: Slot) -> Option<Stack> {
        self.past_centre(slot).map(|_| self.stack(slot, 0))
    }

    /// Puts another item in the arrival's place.
    pub fn relabel(&mut self, slot: Slot, item: Item) {
        let segment = &mut self.segments[slot.index()];
        segment.kinds = segment.kinds | KindMask::of(item.kind());
        self.items.set_stack(segment.ring, 0, item.into());
    }

    /// Ends a processor's hold on its [arrival](Self::arrival). With `onward`, the item continues
    /// along the belt as that item. Without, it is removed.
    pub fn dismiss(&mut self, slot: Slot, onward: Option<Item>) {
        if onward.is_some() {
            return self.cross(slot, self[slot].front(&self.clocks), onward, Phase::Settled);
        }
        self.pop_settled(slot);
        // The segments behind have gained a place, even if this one's stop is too far to tell.
        self.after_change(slot);
        self.note_pass(slot, 1);
    }

    /// Where the processor at a segment's end would place an item: just past its centre, and ahead
    /// of the next item to come, which may be waiting for this one to leave.
    pub fn outlet(&self, slot: Slot) -> Option<(Slot, i32)> {
        let mut slot = self[slot].next()?;
        let mut distance = 1 + self.shortfall_behind(slot, self[slot].len(), 1);
        while distance > self[slot].length {
            let next = self[slot].next().filter(|_| !self[slot].has(Flags::PROCESSOR))?;
            (distance, slot) = (distance - self[slot].length, next);
        }
        Some((slot, distance))
    }

    /// Places an item at the [outlet](Self::outlet) of a segment's processor, if there is room.
    pub fn emit(&mut self, slot: Slot, item: Item, kernels: &Kernels) -> bool {
        let Some((outlet, distance)) = self.outlet(slot) else { return false };
        if !self.insert(outlet, super::ItemPosition::still(distance), item.into(), kernels) {
            return false;
        }
        // The item counts as having passed the end of each segment between the processor and the
        // outlet.
        let mut between = slot;
        while let Some(next) = self[between].next().filter(|&next| next != outlet) {
            self.note_pass(next, 1);
            between = next;
        }
        true
    }
}
