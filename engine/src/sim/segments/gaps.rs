//! What an inserter needs of a segment: an item to take or a gap to drop one in, and if there is
//! none, how soon there could be.

use super::reading::{Items, partition_point};
use super::{Events, Flags, Segments, Wait};
use crate::base::ids::Slot;
use crate::base::item::{Item, KindMask};
use crate::base::units::HALF_TILE;
use crate::sim::timers::{NEVER, Ticks};

/// Where on a segment an inserter works: past `start`, and up to `end`. One that drops items aims
/// at `end`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip<S = Slot> {
    pub segment: S,
    pub start: i32,
    pub end: i32,
    /// How many items were past it when it was last used. That is where the next search begins.
    pub hint: u16,
}

impl<S> Grip<S> {
    /// The `start` of a grip that includes the items that wait before its chain's start.
    pub const FROM_START: i32 = i32::MIN / 2;

    pub fn new(segment: S, start: i32, end: i32) -> Self {
        Self { segment, start, end, hint: 0 }
    }

    pub fn on<T>(self, segment: T) -> Grip<T> {
        Grip::new(segment, self.start, self.end)
    }
}

impl Segments {
    /// The first item within a grip that is `wanted`, given its distance too, and its index.
    #[inline(always)]
    pub fn find_item(
        &self,
        grip: Grip,
        wanted: impl Fn(Item, i32) -> bool,
    ) -> Option<(usize, Item)> {
        let slot = grip.segment;
        if self[slot].is_empty() || self.speed(slot) == 0 {
            return None;
        }
        let items = self.items(slot);
        for index in items.count_beyond(grip.end, grip.hint)..items.len() {
            let (item, distance) = (items.get(index), items.distance(index));
            if distance <= grip.start {
                break;
            } else if wanted(item, distance) {
                return Some((index, item));
            }
        }
        None
    }

    /// The fewest ticks until an item that is `wanted` is within a grip, which are 0 if one is.
    /// `wait.kinds` must include all such items. This adds to the wait what could make it sooner.
    #[inline]
    pub fn await_item(
        &mut self,
        grip: &mut Grip,
        wait: &mut Wait,
        wanted: impl Fn(Item) -> bool,
    ) -> Ticks {
        let slot = grip.segment;
        if self.speed(slot) == 0 {
            return self.stall(slot);
        }
        let (segment, kinds) = (&self[slot], wait.kinds);
        let items = self.items(slot);
        let is_wanted = |&index: &usize| {
            let item = items.get(index);
            kinds.overlaps(KindMask::of(item.kind())) && wanted(item)
        };
        let mut found = None;
        if segment.kinds.overlaps(kinds) {
            grip.hint = items.count_beyond(grip.end, grip.hint) as u16;
            found = (grip.hint.into()..segment.len()).find(is_wanted);
        }
        let Some(index) = found else {
            let awaited = &mut self.segments[slot.index()].awaited_kinds;
            *awaited = *awaited | kinds;
            return NEVER;
        };
        let distance = items.distance(index);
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
    pub fn find_gap(&self, Grip { segment: slot, start, end, hint }: Grip) -> Option<(usize, i32)> {
        let short = (end - self.speed(slot)).max(start);
        let items = self.items(slot);
        let index = items.count_beyond(short, hint);
        let place = items.ahead_of(index, end).map_or(end, |ahead| end.min(ahead - self.spacing));
        (place > short && items.is_clear_behind(index, place)).then_some((index, place))
    }

    /// Whether what [`Self::find_item`] or [`Self::find_gap`] found at a grip in this tick is sure
    /// to hold still, whatever other inserters have done since.
    #[inline(always)]
    pub fn is_undisturbed(&self, grip: Grip, drops: bool) -> bool {
        let segment = &self[grip.segment];
        // A gap near an end depends on the next segment's items too, and on a loop, on all of its.
        let is_near_end = (grip.end + self.spacing > segment.length) & segment.next().is_some();
        let is_near_start = (grip.start < self.spacing + HALF_TILE) & segment.has(Flags::FOLLOWED);
        let looks_beyond = drops & (is_near_end | is_near_start | segment.has(Flags::ON_LOOP));
        (segment.stamp != self.tick() as u16) & !looks_beyond
    }

    /// The fewest ticks until there could be a gap at a grip, which are at least 1. This adds to
    /// the wait what could make it sooner.
    pub fn await_gap(&mut self, grip: &mut Grip, wait: &mut Wait) -> Ticks {
        let Grip { segment: slot, start, end, hint } = *grip;
        if self.speed(slot) == 0 {
            return self.stall(slot);
        }
        wait.events = wait.events.or(Events::GAP);
        let (items, spacing) = (self.items(slot), self.spacing);
        // Only an item that is a spacing short of the grip can be the one behind the gap.
        let behind = items.count_beyond(end - spacing, hint);
        grip.hint = behind as u16;
        let ticks_behind = |index| self.ticks_to_clear(slot, start, end, items.distance(index));
        if self.is_queued_past(*grip, &items) {
            let ticks = behind.checked_sub(1).map_or(1, ticks_behind);
            return self.await_queue(slot, wait, ticks);
        }
        let Some(first) = behind.checked_sub(1) else { return 1 };
        // Near the segment's end a gap may widen, as the item ahead of it comes onto another belt.
        let may_widen = end + spacing > self[slot].length;
        ticks_behind(if may_widen { first } else { last_before_gap(&items, first, spacing) })
    }

    /// Whether a queue stands packed over a grip. Its hint counts the items that are beyond a
    /// spacing short of its end.
    #[inline(always)]
    fn is_queued_past(
        &self,
        Grip { segment: slot, start, end, hint }: Grip,
        items: &Items,
    ) -> bool {
        let short = (end - self.clock(slot).full_speed).max(start);
        let index =
            if short < end - self.spacing { items.count_beyond(short, hint) } else { hint.into() };
        let packed = self.packed_distance(slot, index);
        packed <= short && items.ahead_of(index, end).is_none_or(|it| it - self.spacing >= packed)
    }

    /// The fewest ticks until an item at a distance leaves room behind it to drop one at a grip, or
    /// leaves the segment.
    #[inline]
    pub(super) fn ticks_to_clear(&self, slot: Slot, start: i32, end: i32, distance: i32) -> Ticks {
        let clock = self.clock(slot);
        let clear = (end - clock.full_speed).max(start) + self.spacing;
        clock.ticks_to_pass(clear.min(self[slot].length) - distance)
    }

    /// Prefetches the items that were at a grip when it was last used.
    #[inline(always)]
    pub fn prefetch_grip(&self, grip: Grip) {
        let (ring, hint) = (self[grip.segment].ring, usize::from(grip.hint));
        self.items.prefetch(ring, hint.saturating_sub(2).min(ring.len()));
        self.items.prefetch(ring, (hint + 2).min(ring.len()));
    }

    /// Prefetches the items that change if one is added or removed at an index: those behind it,
    /// and those ahead if they are fewer.
    #[inline(always)]
    pub fn prefetch_change(&self, slot: Slot, index: usize) {
        let ring = self[slot].ring;
        self.items.prefetch_all(ring, if index < ring.len() / 2 { 0 } else { index }..ring.len());
    }
}

/// From one item back, the last before a gap that holds another, or an earlier one. No gap opens
/// ahead of it, unless an item is removed.
#[inline(always)]
fn last_before_gap(items: &Items, first: usize, spacing: i32) -> usize {
    // The gap is mostly near, so the nearest items are looked at one by one.
    const NEAR: usize = 24;
    let (mut last, mut distance) = (first, items.distance(first));
    while last < first + NEAR {
        let next = (last + 1 < items.len()).then(|| items.distance(last + 1));
        let Some(next) = next.filter(|next| distance - next < 2 * spacing) else { return last };
        (last, distance) = (last + 1, next);
    }
    // There is no such gap before the narrow ones add up to a spacing.
    let slack = |index: usize| distance - items.distance(index) - (index - last) as i32 * spacing;
    partition_point(last + 1..items.len(), |index| slack(index) < spacing) - 1
}
