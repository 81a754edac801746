//! What an inserter needs of a segment: an item to take or a gap to drop one in, and if there is
//! none, how soon there could be.

use super::reading::partition_point;
use super::{Events, Flags, Segments, Wait};
use crate::ids::Slot;
use crate::item::{Item, KindMask};
use crate::sim::timers::{NEVER, Ticks};

/// Where on a segment an inserter works: past `start`, and up to `end`. One that drops items aims
/// at `end`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip<S = Slot> {
    pub segment: S,
    pub start: i32,
    pub end: i32,
}

impl<S> Grip<S> {
    /// The `start` of a grip that includes the items that wait before its chain's start.
    pub const FROM_START: i32 = i32::MIN / 2;

    pub fn on<T>(self, segment: T) -> Grip<T> {
        Grip { segment, start: self.start, end: self.end }
    }
}

impl Segments {
    /// The first item within a grip that is `wanted`, given its distance too, and its index.
    #[inline]
    pub fn find_item(
        &self,
        Grip { segment: slot, start, end }: Grip,
        wanted: impl Fn(Item, i32) -> bool,
    ) -> Option<(usize, Item)> {
        if self.speed(slot) == 0 {
            return None;
        }
        let items = (self.count_beyond(slot, end)..self[slot].len())
            .map(|index| (index, self.item(slot, index), self.distance(slot, index)));
        let mut within = items.take_while(|&(.., distance)| distance > start);
        within
            .find(|&(_, item, distance)| wanted(item, distance))
            .map(|(index, item, _)| (index, item))
    }

    /// The fewest ticks until an item that is `wanted` is within a grip, which are 0 if one is.
    /// `wait.kinds` must include all such items. This adds to the wait what could make it sooner.
    #[inline]
    pub fn await_item(
        &mut self,
        grip: Grip,
        wait: &mut Wait,
        wanted: impl Fn(Item) -> bool,
    ) -> Ticks {
        let slot = grip.segment;
        if self.speed(slot) == 0 {
            return self.stall(slot);
        }
        let (segment, kinds) = (&self[slot], wait.kinds);
        let is_wanted = |&index: &usize| {
            let item = self.item(slot, index);
            kinds.overlaps(KindMask::of(item.kind())) && wanted(item)
        };
        let find = || (self.count_beyond(slot, grip.end)..segment.len()).find(is_wanted);
        let Some(index) = segment.kinds.overlaps(kinds).then(find).flatten() else {
            let awaited = &mut self.segments[slot.index()].awaited_kinds;
            *awaited = *awaited | kinds;
            return NEVER;
        };
        let distance = self.distance(slot, index);
        if distance > grip.start {
            return 0;
        }
        let ticks = self.clock(slot).ticks_to_pass(grip.start - distance);
        if distance < self.packed_distance(slot, index) {
            ticks
        } else {
            self.await_queue(slot, wait, ticks)
        }
    }

    /// Where the item at an index ends up if all those ahead of it close up.
    #[inline(always)]
    fn packed_distance(&self, slot: Slot, index: usize) -> i32 {
        self[slot].length + self[slot].stop - index as i32 * self.spacing
    }

    /// Waits for a queue to move up, and then for at least so many ticks of travel.
    #[inline]
    fn await_queue(&mut self, slot: Slot, wait: &mut Wait, ticks: Ticks) -> Ticks {
        // The first of those ticks may be the one in which the queue moves.
        let delay = (ticks - 1).min(u8::MAX.into()) as u8;
        let waits_already = wait.events == wait.events.or(Events::QUEUE_MOVED);
        wait.delay = if waits_already { wait.delay.min(delay) } else { delay };
        wait.events = wait.events.or(Events::QUEUE_MOVED);
        self.set_flag(slot, Flags::AWAITED, true);
        NEVER
    }

    /// Where an item can be dropped, and the index that it would have. That is at the grip's end,
    /// or else a spacing behind the item ahead, less than a tick's travel back.
    #[inline]
    pub fn find_gap(&self, Grip { segment: slot, start, end }: Grip) -> Option<(usize, i32)> {
        let short = (end - self.speed(slot)).max(start);
        let index = self.count_beyond(slot, short);
        let ahead = self.item_ahead(slot, index, end);
        let place = ahead.map_or(end, |ahead| end.min(ahead - self.spacing));
        (place > short && self.shortfall_behind(slot, index, place) == 0).then_some((index, place))
    }

    /// The fewest ticks until there could be a gap at a grip, which are at least 1. This adds to
    /// the wait what could make it sooner.
    pub fn await_gap(&mut self, grip: Grip, wait: &mut Wait) -> Ticks {
        let Grip { segment: slot, start, end } = grip;
        if self.speed(slot) == 0 {
            return self.stall(slot);
        }
        wait.events = wait.events.or(Events::GAP);
        // Only an item that is a spacing short of the grip can be the one behind the gap.
        let behind = self.count_beyond(slot, end - self.spacing);
        let first = behind.checked_sub(1);
        if self.is_queued_past(grip, behind) {
            let ticks =
                first.map(|it| self.ticks_to_clear(slot, start, end, self.distance(slot, it)));
            return self.await_queue(slot, wait, ticks.unwrap_or(1));
        }
        let Some(mut first) = first else { return 1 };
        // Near the segment's end a gap may widen, as the item ahead of it comes onto another belt.
        if end + self.spacing <= self[slot].length {
            first = self.last_before_gap(slot, first);
        }
        self.ticks_to_clear(slot, start, end, self.distance(slot, first))
    }

    /// Whether a queue stands packed over a grip. `behind` is as in [`Self::await_gap`].
    #[inline]
    fn is_queued_past(&self, Grip { segment: slot, start, end }: Grip, behind: usize) -> bool {
        let short = (end - self.clock(slot).full_speed).max(start);
        let index =
            if short < end - self.spacing { self.count_beyond(slot, short) } else { behind };
        let packed = self.packed_distance(slot, index);
        packed <= short
            && self.item_ahead(slot, index, end).is_none_or(|it| it - self.spacing >= packed)
    }

    /// From one item back, the last before the gaps add up to a spacing. No gap for another item
    /// opens ahead of it, unless one is removed.
    #[inline]
    fn last_before_gap(&self, slot: Slot, first: usize) -> usize {
        let unpacked = |index| self.distance(slot, index) + index as i32 * self.spacing;
        let (least, len) = (unpacked(first) - self.spacing, self[slot].len());
        // The gap is mostly near, so the search doubles its steps before it halves them.
        let (mut low, mut step) = (first + 1, 1);
        while low + step <= len && unpacked(low + step - 1) > least {
            (low, step) = (low + step, 2 * step);
        }
        partition_point(low..len.min(low + step - 1), |index| unpacked(index) > least) - 1
    }

    /// The fewest ticks until an item at a distance leaves room behind it to drop one at a grip, or
    /// leaves the segment.
    #[inline]
    pub(super) fn ticks_to_clear(&self, slot: Slot, start: i32, end: i32, distance: i32) -> Ticks {
        let clock = self.clock(slot);
        let clear = (end - clock.full_speed).max(start) + self.spacing;
        clock.ticks_to_pass(clear.min(self[slot].length) - distance)
    }

    /// Prefetches the items at a grip, as far as that can be told without reading any.
    #[inline(always)]
    pub fn prefetch_grip(&self, grip: Grip) {
        let bounds = self.bounds_beyond(grip.segment, grip.end);
        self.items.prefetch(self[grip.segment].ring, bounds.start.midpoint(bounds.end));
    }
}
