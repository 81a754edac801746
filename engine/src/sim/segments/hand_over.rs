//! What a node does at the ends of its chains, in the Hand over step. It reads an input's *offer*,
//! which is how far the front item reaches past the end, and an output's *room*, which is how far
//! in a new item could come. It then takes from one and gives to the other.
//!
//! Taking an item from a chain leaves the chain's room as it was, and giving it one leaves its
//! offers as they were. So nodes can have their turns in any order.

use std::hint::select_unpredictable;

use super::limits::Phase;
use super::segment::FAR;
use super::{Flags, Segments};
use crate::base::geometry::Direction;
use crate::base::ids::Slot;
use crate::base::item::{Item, KindMask, Stack};
use crate::base::units::TILE;
use crate::sim::clocks::Pace;
use crate::sim::items::Cell;
use crate::sim::timers::{NEVER, Ticks};

/// The room that a chain must exceed to take an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum MinRoom {
    #[default]
    Zero,
    /// Behind a connector with several inputs and several outputs. Without this buffer, connectors
    /// in series lock in phase and lose flow.
    MinusOneSpacing,
}

impl MinRoom {
    #[inline(always)]
    pub fn units(self, spacing: i32) -> i32 {
        match self {
            Self::Zero => 0,
            Self::MinusOneSpacing => -spacing,
        }
    }
}

/// A node's reading of one end of a chain. The node keeps it through its turn, and so need not look
/// the segment up again to learn how long it can sleep.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gauge {
    /// The chain's [offer](Segments::offer), or its [room](Segments::room).
    pub distance: i32,
    /// How fast the distance can grow, if it grows just by the belt's travel.
    pace: Option<Pace>,
}

impl Gauge {
    /// The fewest ticks until the distance exceeds `floor`. If the gauge cannot tell, ask
    /// [`Segments::await_offer`] or [`Segments::await_room`].
    #[inline(always)]
    pub fn ticks_to_exceed(self, floor: i32) -> Option<Ticks> {
        match self.pace {
            Some(pace) => Some(pace.ticks_to_pass(floor - self.distance)),
            None => (self.distance > floor).then_some(1),
        }
    }
}

/// An item that has left its chain.
pub(crate) struct Taken {
    pub stack: Stack,
    /// Where it stood a tick ago, from the chain's end.
    pub former: i32,
}

/// The flags which mean that something must be told when an item leaves a segment.
const WATCHED: Flags = Flags::FOLLOWED.or(Flags::STARVED).or(Flags::AWAITED).or(Flags::TAPPED);

impl Segments {
    pub fn set_min_room(&mut self, entry: Slot, min_room: MinRoom) {
        self.set_flag(entry, Flags::BUFFERED, min_room == MinRoom::MinusOneSpacing);
    }

    /// How far the front item of a chain's last segment reaches past its end. It is on offer if
    /// that is above zero.
    #[inline(always)]
    pub fn offer(&self, exit: Slot) -> Gauge {
        let (segment, clock) = (&self[exit], self.clock(exit));
        let reach = segment.head.wrapping_add(clock.odometer).min(clock.speed);
        Gauge {
            distance: select_unpredictable(segment.is_empty(), 0, reach),
            pace: select_unpredictable(
                segment.is_empty() | (clock.speed == 0),
                None,
                Some(clock.pace),
            ),
        }
    }

    /// The fewest ticks until a chain has an item on offer, or 1 if it has one now. If the segment
    /// is empty or has no power, returns [`NEVER`], and the node at its end is woken when that
    /// changes.
    #[inline(always)]
    pub fn await_offer(&mut self, exit: Slot) -> Ticks {
        let (segment, clock) = (&self[exit], self.clock(exit));
        if clock.speed == 0 {
            return self.stall(exit);
        }
        let ticks = clock.ticks_to_pass(segment.head.wrapping_add(clock.odometer).wrapping_neg());
        select_unpredictable(segment.is_empty(), NEVER, ticks)
    }

    #[inline(always)]
    pub fn first_item(&self, slot: Slot) -> Item {
        self.items.front(self[slot].ring).stack.item()
    }

    /// Takes the item on offer out of its chain, and updates `offer` for the next item.
    #[inline(always)]
    pub fn take(&mut self, exit: Slot, offer: &mut Gauge) -> Taken {
        let segment = &mut self.segments[exit.index()];
        let clock = self.clocks.belt(segment.clock);
        let reach = offer.distance;
        let (stack, next) = self.items.pop_front(&mut segment.ring);
        let (mut front, former) = (reach - self.spacing, reach - clock.step);
        if segment.is_empty() {
            // The chain keeps the room that this item left, until the tick ends.
            (segment.stamp, segment.recorded) = (self.timers.tick() as u16, 0);
            segment.flags.set(Flags::EMPTIED, true);
            *offer = Gauge::default();
        } else {
            front = front.min(next.wrapping_add(clock.odometer));
            offer.distance = front;
        }
        (segment.head, segment.former_front) =
            (front.wrapping_sub(clock.odometer), front - clock.step);
        if segment.has(WATCHED) {
            self.after_take(exit, stack.count());
        }
        Taken { stack, former }
    }

    /// Takes a single item of the offer. The rest of a stack stays on offer.
    #[inline(always)]
    pub fn take_one(&mut self, exit: Slot, offer: &mut Gauge) -> Item {
        let stack = self.items.front(self[exit].ring).stack;
        if stack.extra == 0 {
            self.take(exit, offer);
        } else {
            self.thin(exit, 0, 1);
            self.note_pass(exit, 1);
        }
        stack.item()
    }

    #[inline(never)]
    fn after_take(&mut self, exit: Slot, count: u8) {
        self.note_pass(exit, count);
        self.queue_moved(exit);
        // If the segment behind has no stop, it follows only this segment's last item. That has not
        // changed, unless this segment is now empty.
        let is_queued = self[self[exit].behind.slot_or_closed()].stop != FAR;
        if is_queued | self[exit].is_empty() {
            self.propagate(exit, Phase::Moving);
        }
    }

    /// How far from a chain's start an item could come in behind the others. Nothing overshoots by
    /// more than half a tile, so any greater room is as good as another.
    #[inline(always)]
    pub fn room(&self, entry: Slot) -> Gauge {
        let (segment, clock) = (&self[entry], self.clock(entry));
        let head = segment.head.wrapping_add(clock.odometer);
        // On a segment shorter than a spacing, the item in the way may be on a quicker belt.
        let is_flowing = (head < segment.stop + clock.speed) & (segment.length >= self.spacing);
        let pace = select_unpredictable(is_flowing, Some(clock.pace), None);
        if segment.is_empty() | (clock.speed == 0) {
            Gauge { distance: self.room_along(entry), pace: None }
        } else if segment.next().is_some() {
            Gauge { distance: self.room_along(entry), pace }
        } else {
            let front = head.min(clock.speed).min(segment.pull.into());
            Gauge {
                distance: segment.length + segment.behind_last(front, clock, self.spacing),
                pace,
            }
        }
    }

    /// The slow path of [`Self::room`], which looks beyond the first segment. A queue that stands
    /// packed up to an offer reaches only as far as its slowest item does, so this follows the
    /// queue to its head.
    #[inline(never)]
    fn room_along(&self, entry: Slot) -> i32 {
        if self.speed(entry) == 0 {
            return -FAR / 2;
        }
        // How far the end of `slot` is from the chain's start, less the items passed on the way.
        let (mut slot, mut offset, mut room) = (entry, 0, TILE);
        loop {
            let (segment, clock) = (&self[slot], self.clock(slot));
            offset += segment.length;
            if !segment.is_empty() {
                let moving = segment.moving_front(&self.clocks);
                let front = moving.min(segment.stop + clock.speed.min(segment.pull.into()));
                room = room.min(offset + segment.behind_last(front, clock, self.spacing));
                if moving <= segment.stop || segment.pull == 0 {
                    return room;
                }
                offset -= segment.packed_length(self.spacing);
            } else if let Some(limit) = self.room_left_behind(slot) {
                return room.min(offset + limit);
            }
            match segment.next() {
                Some(next) if offset < 2 * TILE => slot = next,
                _ => return room,
            }
        }
    }

    /// If a segment's last item was handed over in this tick, how far an item can come behind where
    /// that reached. It counts from the segment's end.
    #[inline(always)]
    pub(super) fn room_left_behind(&self, slot: Slot) -> Option<i32> {
        let segment = &self[slot];
        let is_fresh = segment.has(Flags::EMPTIED) && segment.stamp == self.timers.tick() as u16;
        is_fresh.then(|| segment.head.wrapping_add(self.clock(slot).odometer))
    }

    /// The fewest ticks until a closed chain, which has `room` now, has more room than `floor`. If
    /// its queue has halted or it has no power, returns [`NEVER`], and the node at its start is
    /// woken when that changes.
    #[inline(always)]
    pub fn await_room(&mut self, entry: Slot, room: i32, floor: i32) -> Ticks {
        let (segment, clock) = (&self[entry], self.clock(entry));
        if clock.speed == 0 {
            return self.stall(entry);
        }
        // A queue that moves is mostly full too, but a timer serves it at less cost.
        let is_halted = segment.moving_front(&self.clocks) >= segment.stop + clock.speed;
        if (is_halted | segment.is_empty()) && self.is_full(entry, floor) {
            self.set_flag(entry, Flags::STARVED, true);
            return NEVER;
        }
        if segment.length < self.spacing { 1 } else { clock.ticks_to_pass(floor - room) }
    }

    /// Whether a chain's room cannot exceed `floor` until an item leaves the chain, or a processor
    /// lets one go.
    #[inline]
    fn is_full(&self, entry: Slot, floor: i32) -> bool {
        let segment = &self[entry];
        let own = if segment.is_empty() { FAR } else { self.clock(entry).full_speed };
        let front = segment.stop + own.min(segment.pull.into());
        segment.length + front - segment.packed_length(self.spacing) <= floor
    }

    /// Puts an item from a source or station into a chain, as far in as the room lets it. Returns
    /// the room that is left.
    #[inline(always)]
    pub fn give(&mut self, entry: Slot, room: i32, stack: Stack) -> i32 {
        let (segment, speed) = (&self[entry], self.speed(entry));
        // Recorded items must be a segment's last, and a hold may have recorded some in this tick.
        let follows_recorded = (segment.recorded > 0) && (segment.stamp == self.tick() as u16);
        let distance = room.min(speed);
        if self.push(entry, distance, follows_recorded.then_some(speed as u16), stack) {
            self.start_moving(entry, Phase::Moving);
        }
        distance - self.spacing
    }

    /// Puts an item from a connector into a chain. It stood at `former` a tick ago, and came in by
    /// the side `inlet`.
    #[inline(always)]
    pub fn admit(
        &mut self,
        entry: Slot,
        distance: i32,
        former: i32,
        inlet: Direction,
        stack: Stack,
    ) {
        self.segments[entry.index()].inlets.insert(0, Some(inlet));
        if self.push(entry, distance, Some((distance.max(0) - former) as u16), stack) {
            self.start_moving(entry, Phase::Moving);
        }
    }

    /// Appends an item to a segment. `moved` is how far it is drawn to have moved, and is needed
    /// only if the clamp would get that wrong. Returns whether it is now the front item.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        slot: Slot,
        distance: i32,
        moved: Option<u16>,
        stack: Stack,
    ) -> bool {
        if self[slot].ring.is_full() {
            self.grow(slot);
        }
        let segment = &mut self.segments[slot.index()];
        let (clock, is_first) = (self.clocks.belt(segment.clock), segment.is_empty());
        let (from_end, kind) = (distance - segment.length, KindMask::of(stack.item().kind()));
        let stored = from_end.wrapping_sub(clock.odometer);
        if moved.is_some() | is_first {
            segment.stamp(self.timers.tick(), &self.clocks);
            segment.recorded += u16::from(moved.is_some());
        }
        if is_first {
            segment.pin(from_end, &self.clocks);
            (segment.former_front, segment.kinds) = (from_end - clock.step, KindMask::NONE);
        }
        self.items.push_back(&mut segment.ring, Cell { stored, moved: moved.unwrap_or(0), stack });
        (segment.tail, segment.kinds) = (stored, segment.kinds | kind);
        if segment.awaited_kinds.overlaps(kind) {
            self.announce_item(slot, distance, kind);
        }
        is_first
    }

    /// Grows a segment's ring buffer to hold another item, and at least as many as a packed segment
    /// holds.
    #[cold]
    pub(super) fn grow(&mut self, slot: Slot) {
        let segment = &mut self.segments[slot.index()];
        let standing = (segment.length as usize).div_ceil(self.spacing as usize);
        // One more may be on offer, and another may wait in the buffer of the connector behind.
        let expected = standing + 1 + usize::from(segment.has(Flags::BUFFERED));
        self.items.grow(&mut segment.ring, expected);
    }

    /// Called when an empty segment gets an item. Sets a timer for when the item reaches the
    /// segment's end: the segment's own timer, or that of the node there.
    #[inline(never)]
    pub(super) fn start_moving(&mut self, slot: Slot, phase: Phase) {
        let (segment, clock) = (&self[slot], self.clock(slot));
        if segment.next().is_some() {
            self.refresh(slot, phase);
        } else {
            let ticks = clock.ticks_to_pass(-segment.head.wrapping_add(clock.odometer));
            self.wake_node(segment.ahead, ticks);
        }
    }

    /// Prefetches the item that is next to leave a segment.
    #[inline(always)]
    pub(super) fn prefetch_front(&self, slot: Slot) {
        self.items.prefetch_front(self[slot].ring);
    }

    /// Prefetches the cell of the next item to come onto a segment.
    #[inline(always)]
    pub(super) fn prefetch_back(&self, slot: Slot) {
        self.items.prefetch(self[slot].ring, self[slot].len());
    }

    /// Prefetches what taking an item from a chain reads, beside its last segment's record.
    #[inline(always)]
    pub fn prefetch_exit(&self, exit: Slot) {
        self.prefetch_front(exit);
        self.prefetch(self[exit].behind.slot_or_closed());
    }

    /// Prefetches what giving an item to a chain reads, beside its first segment's record.
    #[inline(always)]
    pub fn prefetch_entry(&self, entry: Slot) {
        self.prefetch_back(entry);
        self.prefetch(self[entry].ahead.slot_or_closed());
    }
}
