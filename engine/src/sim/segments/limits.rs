//! How far a segment's front item can go, given the items on the segments ahead.
//!
//! A segment keeps three limits, so that it can sleep while its items travel or queue:
//!
//! - Its *stop* is where the front item ends up if everything ahead closes up.
//! - Its *lead* follows an item ahead on a belt that is never faster than its own. A queue behind
//!   a slow belt thus costs no more than any other.
//! - Its *timer* is due when the front item may pass the segment's end, or may catch up with an
//!   item that is only sometimes slower, as one in another power group is.
//!
//! [`Segments::refresh`] works them out from the segment ahead. When that changes anything,
//! [`Segments::propagate`] carries it back along the chain until it no longer does.
//!
//! In a ring a limit could go round and keep itself alive after its cause has gone. So it may pass
//! the ring's *seam* only once, which is enough to reach every segment.

use std::hint::select_unpredictable;

use super::segment::FAR;
use super::{Flags, Link, Segment, Segments};
use crate::base::ids::{Role, Slot};
use crate::base::memory;
use crate::base::units::{HALF_TILE, TILE};
use crate::sim::clocks::{BeltClock, ClockId, Clocks};
use crate::sim::kernel::Kernels;
use crate::sim::timers::{NEVER, Ticks};

/// A stop further than this past a segment's end is stored as [`FAR`], so that a change ahead is
/// not carried back along belts that have room. The stop of any segment behind is then more than
/// a tile past its end, since the items between cannot overlap.
pub(super) const NEAR: i32 = 3 * TILE;

/// Stored distances are rewritten this often. In a jam they run ahead of their items by up to half
/// a tile a tick, and would overflow after 2^16 ticks.
const REBASE_TICKS: usize = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// The Reach and Hand over steps, in which an item moves further if the queue ahead moves up.
    Moving,
    /// From the Settle step to the next tick. Items stay where they stand.
    Settled,
}

/// A limit that advances with a belt's clock: a straight line in a plot of distance against time.
/// It counts from the end of the segment that it limits.
#[derive(Clone, Copy)]
struct Line {
    distance: i32,
    clock: ClockId,
    is_lapped: bool,
}

impl Line {
    const NONE: Self = Self { distance: FAR, clock: ClockId::STILL, is_lapped: false };
}

/// A limit that stands still. See [`Segment::stop`] and [`Segment::pull`].
#[derive(Clone, Copy)]
struct Stop {
    distance: i32,
    pull: u16,
    is_lapped: bool,
}

impl Stop {
    /// A stop that does not come from beyond a ring's seam.
    #[inline(always)]
    fn fixed(distance: i32, pull: u16) -> Self {
        Self { distance, pull, is_lapped: false }
    }
}

impl Segments {
    /// Brings the limits up to date after edits, and then moves every belt on by a tick. `phase` is
    /// any number that differs from shard to shard, to spread the rare work over the ticks.
    pub fn begin_tick(&mut self, phase: usize, kernels: &Kernels) {
        self.settle_dirty();
        self.clocks.drop_unused();
        let first = (self.tick() as usize).wrapping_add(phase) % REBASE_TICKS;
        for index in (first + 1..self.segments.len()).step_by(REBASE_TICKS) {
            self.rebase(Slot(index as u32), kernels);
        }
        self.timers.begin_tick();
        self.clocks.advance();
    }

    /// Rewrites a segment's stored distances as the places where its items stand.
    fn rebase(&mut self, slot: Slot, kernels: &Kernels) {
        self.segments[slot.index()].stamp(self.timers.tick(), &self.clocks);
        if !self[slot].is_empty() {
            self.write_back(slot, 0, kernels);
            self.segments[slot.index()].kinds = self.kinds_on(slot);
            if self.refresh(slot, Phase::Settled) {
                self.propagate(slot, Phase::Settled);
            }
        }
    }

    /// The Reach step of a segment whose timer is due.
    #[inline(always)]
    pub fn reach(&mut self, slot: Slot) {
        let Some(next) = self[slot].next() else { return };
        if self.crosses_freely(slot, next) {
            // Its limits are worked out once the item has crossed.
            self.list_transfer(slot);
        } else if self.refresh(slot, Phase::Moving) {
            self.propagate(slot, Phase::Moving);
        }
    }

    /// Whether a front item passes its segment's end under its current limits, without catching up
    /// with an item on the next segment. It also checks that the next segment has power, since a
    /// power cut does not update the stop.
    #[inline(always)]
    fn crosses_freely(&self, slot: Slot, next: Slot) -> bool {
        let (segment, ahead) = (&self[slot], &self[next]);
        let reach = segment.moving_front(&self.clocks);
        let room = match ahead.is_empty() {
            true => -self.spacing - HALF_TILE,
            false => {
                ahead.behind_last(ahead.moving_front(&self.clocks), self.clock(next), self.spacing)
            }
        };
        let is_open = (self.speed(next) > 0) & (reach <= ahead.length + room);
        !segment.is_empty() & (reach.min(segment.stop) > 0) & is_open
    }

    /// Prefetches the segments ahead of and behind a segment.
    #[inline(always)]
    pub fn prefetch_neighbours(&self, slot: Slot) {
        self.prefetch(self[slot].ahead.slot_or_closed());
        self.prefetch(self[slot].behind.slot_or_closed());
    }

    /// Marks a segment, so that its limits and those behind it are recomputed before items next
    /// move.
    #[inline]
    pub(super) fn mark_dirty(&mut self, slot: Slot) {
        if !self[slot].has(Flags::DIRTY) {
            self.set_flag(slot, Flags::DIRTY, true);
            memory::reserve(&mut self.dirty, 1);
            self.dirty.push(slot);
        }
    }

    /// Clears a segment's limits, and marks it as dirty. Its items stay where they stand.
    pub(super) fn unbind(&mut self, slot: Slot) {
        let segment = &mut self.segments[slot.index()];
        segment.stamp(self.timers.tick(), &self.clocks);
        segment.pin(segment.front(&self.clocks), &self.clocks);
        segment.stop = FAR;
        self.queue_moved(slot);
        self.mark_dirty(slot);
    }

    /// Works out the limits of the dirty segments, and of those that depend on them.
    pub fn settle_dirty(&mut self) {
        // Slots mostly rise along a chain. Starting from the highest therefore lets one walk back
        // along the chain serve all its dirty segments.
        self.dirty.sort_unstable();
        while let Some(slot) = self.dirty.pop() {
            self.set_flag(slot, Flags::DIRTY, false);
            if self.contains(slot) {
                self.refresh(slot, Phase::Settled);
                self.propagate(slot, Phase::Settled);
            }
        }
    }

    /// Refreshes the segments behind one that has changed, as far back as that makes a difference.
    #[inline(always)]
    pub(super) fn propagate(&mut self, slot: Slot, phase: Phase) {
        if self[slot].has(Flags::FOLLOWED) {
            self.propagate_from(slot, phase);
        }
    }

    #[inline(never)]
    fn propagate_from(&mut self, mut slot: Slot, phase: Phase) {
        // An item can hold up another across empty segments, if they are shorter than this.
        let horizon = self.spacing + HALF_TILE;
        let mut left = horizon;
        while let Some(behind) = self[slot].previous()
            && !self[behind].has(Flags::DIRTY)
            && left > 0
        {
            left = match self.refresh(behind, phase) {
                true => horizon,
                false if self[behind].is_empty() => left - self[behind].length,
                false => 0,
            };
            slot = behind;
        }
    }

    /// Works out a segment's limits, places its front item by them, and sets its timer. Returns
    /// whether the segments behind may have to do the same. A second call changes nothing.
    #[inline(always)]
    pub(super) fn refresh(&mut self, slot: Slot, phase: Phase) -> bool {
        match phase {
            Phase::Moving => self.refresh_in::<true>(slot),
            Phase::Settled => self.refresh_in::<false>(slot),
        }
    }

    #[inline(never)]
    fn refresh_in<const IS_MOVING: bool>(&mut self, slot: Slot) -> bool {
        let phase = if IS_MOVING { Phase::Moving } else { Phase::Settled };
        self.segments[slot.index()].stamp(self.timers.tick(), &self.clocks);
        let (old, clock) = (&self[slot], self.clock(slot));
        let standing = old.front(&self.clocks);
        let (start, mut front) = match phase {
            Phase::Moving => (old.former_front, old.former_front.wrapping_add(clock.step)),
            Phase::Settled => (standing, standing),
        };
        let is_held = (start > 0)
            && old.has(Flags::PROCESSOR)
            && !old.is_empty()
            && (phase == Phase::Moving || !old.has(Flags::TRANSFER_DUE));
        let next = old.next().filter(|_| !is_held);
        let mut stop = match next {
            Some(next) => self.stop_behind(next),
            None if is_held => Stop::fixed(start, 0),
            None => Stop::fixed(0, if old.ahead == Link::NONE { 0 } else { u16::MAX }),
        };

        let (mut lead, mut ticks, mut is_leaving) = (Line::NONE, NEVER, false);
        if !old.is_empty() && phase == Phase::Settled {
            // A stop ahead may be out of date while it is dirty, and must not push items back.
            stop.distance = stop.distance.max(start);
        }
        if let Some(next) = next.filter(|_| !old.is_empty()) {
            let lines = self.lines_behind(slot, next, phase);
            front = front.min(lines[0].distance).min(lines[1].distance);
            (lead, ticks) = self.choose_lead(clock, front, stop.distance, lines);
            is_leaving = front.min(stop.distance) > 0;
            if (stop.distance > 0) & !is_leaving & (clock.speed > 0) {
                let behind_lead = self.clocks.belt(lead.clock).ticks_to_pass(-lead.distance);
                ticks = ticks.min(clock.ticks_to_pass(-front).max(behind_lead));
            }
        }
        let has_moved = !old.is_empty() & (front.min(stop.distance) != standing);
        let has_loosened = (stop.distance > old.stop) | (stop.pull > old.pull);
        let lacks_power = next.is_some_and(|next| (clock.speed == 0) | (self.speed(next) == 0));
        let head = if old.is_empty() { old.head } else { front.wrapping_sub(clock.odometer) };

        let segment = &mut self.segments[slot.index()];
        let has_new_limits = segment.set_limits(stop, lead, &self.clocks);
        segment.head = head;
        self.timers.sleep(Role::Segment, slot, ticks);
        if is_leaving {
            self.list_transfer(slot);
        }
        if has_loosened {
            self.queue_moved(slot);
        }
        if lacks_power {
            self.await_power(slot);
        }
        has_new_limits | has_moved
    }

    /// Asks for a refresh when power returns to a segment, or to the segment ahead of it.
    #[cold]
    fn await_power(&mut self, slot: Slot) {
        for slot in [slot].into_iter().chain(self[slot].next()) {
            if self.speed(slot) == 0 {
                self.stall(slot);
            }
        }
    }

    /// The stop of the segment behind `next`, given the items and the stop of `next`.
    #[inline(always)]
    fn stop_behind(&self, next: Slot) -> Stop {
        let (ahead, clock) = (&self[next], self.clock(next));
        let (is_seam, is_lapped) = (ahead.has(Flags::SEAM), ahead.has(Flags::LAPPED_STOP));
        let distance = ahead.stop + ahead.length - ahead.packed_length(self.spacing);
        let own_pull = if ahead.is_empty() { u16::MAX } else { clock.full_speed as u16 };
        let stop = select_unpredictable(
            (distance > NEAR) | (is_seam & is_lapped),
            Stop::fixed(FAR, 0),
            Stop { distance, pull: ahead.pull.min(own_pull), is_lapped: is_seam | is_lapped },
        );
        if clock.speed > 0 {
            return stop;
        }
        // Nothing comes onto a belt without power, nor within a spacing of an item on it.
        if ahead.is_empty() {
            let is_lapped = stop.is_lapped && stop.distance < 0;
            return Stop { distance: stop.distance.min(0), pull: 0, is_lapped };
        }
        let room = ahead.behind_last(ahead.front(&self.clocks), clock, self.spacing);
        Stop::fixed((ahead.length + room).min(0), 0)
    }

    /// The limits that the nearest item ahead of a segment sets, if it is near enough to matter.
    /// The first line advances with that item's belt, and the second with the lead that its segment
    /// follows.
    #[inline(always)]
    fn lines_behind(&self, slot: Slot, next: Slot, phase: Phase) -> [Line; 2] {
        match self[next].is_empty() | (next == slot) {
            true => self.lines_past_empty(slot, next, phase),
            false => self.lines_of(next, self[next].length, self[next].has(Flags::SEAM)),
        }
    }

    /// The slow path of [`Self::lines_behind`], for when the next segment is empty or is this one.
    #[inline(never)]
    fn lines_past_empty(&self, slot: Slot, mut next: Slot, phase: Phase) -> [Line; 2] {
        let (mut offset, mut is_lapped) = (0, false);
        loop {
            let ahead = &self[next];
            (offset, is_lapped) = (offset + ahead.length, is_lapped | ahead.has(Flags::SEAM));
            if next == slot {
                // After a lap of a ring the item ahead is the segment's own last. The two move
                // alike, so this matters only if an inserter holds the last one back.
                let last = ahead.tail.wrapping_add(self.clock(slot).odometer);
                let line =
                    Line { distance: offset + last - self.spacing, clock: ahead.clock, is_lapped };
                return [line, Line::NONE];
            }
            if !ahead.is_empty() {
                return self.lines_of(next, offset, is_lapped);
            }
            if let Some(room) = self.room_left_behind(next).filter(|_| phase == Phase::Moving) {
                // The item has left in this tick, so the line matters only now. Giving it the
                // segment's own clock keeps it from becoming the lead.
                let line = Line { distance: offset + room, clock: self[slot].clock, is_lapped };
                return [line, Line::NONE];
            }
            match ahead.next() {
                Some(further) if offset < self.spacing + HALF_TILE => next = further,
                _ => break,
            }
        }
        [Line::NONE; 2]
    }

    /// The lines behind the last item of a segment whose end is `offset` ahead.
    #[inline(always)]
    fn lines_of(&self, slot: Slot, offset: i32, is_lapped: bool) -> [Line; 2] {
        let (segment, clock) = (&self[slot], self.clock(slot));
        let head = segment.head.wrapping_add(clock.odometer);
        let distance = offset + segment.behind_last(head, clock, self.spacing);
        let own = Line { distance, clock: segment.clock, is_lapped };
        let was_lapped = segment.has(Flags::LAPPED_LEAD);
        if (segment.lead_clock == ClockId::STILL) | (is_lapped & was_lapped) {
            return [own, Line::NONE];
        }
        let lead = segment.lead.wrapping_add(self.clocks.belt(segment.lead_clock).odometer);
        let distance = offset + lead - segment.packed_length(self.spacing);
        [own, Line { distance, clock: segment.lead_clock, is_lapped: is_lapped | was_lapped }]
    }

    /// Chooses the lead: a line whose belt is never faster than this one, so the front item can
    /// follow it without further turns. Also returns the fewest ticks until the item could catch up
    /// with any other line.
    #[inline(always)]
    fn choose_lead(
        &self,
        clock: &BeltClock,
        front: i32,
        stop: i32,
        [own, inherited]: [Line; 2],
    ) -> (Line, Ticks) {
        let (mut lead, mut ticks) = (Line::NONE, NEVER);
        // Lines only advance, so one past the stop or past the furthest transfer never matters.
        let horizon = stop.min(clock.full_speed);
        let mut heed = |line: Line, other: &BeltClock| {
            if clock.is_never_faster_than(other) {
            } else if lead.clock == ClockId::STILL && other.is_never_faster_than(clock) {
                lead = line;
            } else {
                ticks = ticks.min(clock.ticks_to_pass(line.distance - front));
            }
        };
        // The inherited line is never faster than the other, so if it is behind, it stays behind.
        if own.distance < horizon.min(inherited.distance) {
            heed(own, self.clocks.belt(own.clock));
        }
        if inherited.distance < horizon {
            heed(inherited, self.clocks.belt(inherited.clock));
        }
        (lead, ticks)
    }

    #[inline(always)]
    fn list_transfer(&mut self, slot: Slot) {
        if !self[slot].has(Flags::TRANSFER_DUE) {
            self.set_flag(slot, Flags::TRANSFER_DUE, true);
            self.transfers.push(slot.0);
        }
    }
}

impl Segment {
    /// Stores new limits. Returns whether any changed, in which case the segment behind must be
    /// refreshed.
    #[inline(always)]
    fn set_limits(&mut self, stop: Stop, lead: Line, clocks: &Clocks) -> bool {
        let old = *self;
        (self.stop, self.pull, self.lead_clock) = (stop.distance, stop.pull, lead.clock);
        self.lead = lead.distance.wrapping_sub(clocks.belt(lead.clock).odometer);
        self.flags.set(Flags::LAPPED_STOP, stop.is_lapped);
        self.flags.set(Flags::LAPPED_LEAD, lead.is_lapped);
        (self.stop != old.stop)
            | (self.pull != old.pull)
            | (self.lead != old.lead)
            | (self.lead_clock != old.lead_clock)
            | (self.flags != old.flags)
    }
}
