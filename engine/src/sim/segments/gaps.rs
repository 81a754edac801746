//! Searches a segment on an inserter's behalf, for an item to take or a gap to drop one in.
//!
//! The `find_` methods only look. The `seek_` methods are for an inserter's turn: if they find
//! nothing, they estimate how soon that could change, so that the inserter can sleep. The estimate
//! may be too early but never too late. [`watchers`](super::watchers) wakes the inserter if a
//! change makes it too late.

use super::reading::{Items, partition_point};
use super::{Events, Flags, Segments, Wait};
use crate::base::ids::Slot;
use crate::base::item::{Item, KindMask};
use crate::base::units::HALF_TILE;
use crate::sim::timers::{NEVER, Ticks};

/// The range of a segment at which an inserter works: past `start`, and up to `end`. An inserter
/// that drops items aims at `end`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip<S = Slot> {
    pub segment: S,
    pub start: i32,
    pub end: i32,
    /// How many items were past the grip when it was last used. The next search begins at this
    /// index.
    pub hint: u16,
    /// Whether a swinging inserter drops here, and so [squeezes](super::squeeze) items in.
    pub squeezes: bool,
}

impl<S> Grip<S> {
    /// The `start` of a grip that includes the items that wait before its chain's start.
    pub const FROM_START: i32 = i32::MIN / 2;

    pub fn new(segment: S, start: i32, end: i32) -> Self {
        Self { segment, start, end, hint: 0, squeezes: false }
    }

    pub fn on<T>(self, segment: T) -> Grip<T> {
        Grip { squeezes: self.squeezes, ..Grip::new(segment, self.start, self.end) }
    }
}

impl Segments {
    /// The first item within a grip that is `wanted`.
    pub fn find_item(&self, grip: Grip, wanted: impl Fn(Item) -> bool) -> Option<Item> {
        let (slot, items) = (grip.segment, self.items(grip.segment));
        let within = self.count_beyond(slot, grip.end)..self.count_beyond(slot, grip.start);
        within.map(|index| items.get(index)).find(|&it| self.speed(slot) > 0 && wanted(it))
    }

    /// Returns the first item within a grip that is `wanted`, and its index. `wanted` gets each
    /// item and its distance, and `wait.kinds` must include the kind of every item that it accepts.
    ///
    /// If there is no such item, returns the fewest ticks until there is one, and adds to `wait`
    /// the changes that could make that sooner.
    #[inline(always)]
    pub fn seek_item(
        &mut self,
        grip: &mut Grip,
        wait: &mut Wait,
        mut wanted: impl FnMut(Item, i32) -> bool,
    ) -> Result<(usize, Item), Ticks> {
        let slot = grip.segment;
        if self.speed(slot) == 0 {
            return Err(self.stall(slot));
        }
        if self[slot].kinds.overlaps(wait.kinds) {
            let items = self.items(slot);
            grip.hint = items.count_beyond(grip.end, grip.hint) as u16;
            for index in grip.hint.into()..items.len() {
                let item = items.get(index);
                if !wait.kinds.overlaps(KindMask::of(item.kind())) {
                    continue;
                }
                let distance = items.distance(index);
                if !wanted(item, distance) {
                    continue;
                } else if distance > grip.start {
                    return Ok((index, item));
                }
                let ticks = self.clock(slot).ticks_to_pass(grip.start - distance);
                let is_free = distance < self.packed_distance(slot, index);
                return Err(if is_free { ticks } else { self.await_queue(slot, wait, ticks) });
            }
        }
        let awaited = &mut self.segments[slot.index()].awaited_kinds;
        *awaited = *awaited | wait.kinds;
        Err(NEVER)
    }

    /// Where the item at an index ends up if all those ahead of it close up.
    #[inline(always)]
    pub(super) fn packed_distance(&self, slot: Slot, index: usize) -> i32 {
        self[slot].length + self[slot].stop - index as i32 * self.spacing
    }

    /// Adds to `wait` that the queue must move up, and that `ticks` of travel are needed after
    /// that.
    #[inline(always)]
    pub(super) fn await_queue(&mut self, slot: Slot, wait: &mut Wait, ticks: Ticks) -> Ticks {
        // The first of those ticks may be the one in which the queue moves.
        let delay = (ticks - 1).min(u8::MAX.into()) as u8;
        let waits_already = wait.events == wait.events.or(Events::QUEUE_MOVED);
        wait.delay = if waits_already { wait.delay.min(delay) } else { delay };
        wait.events = wait.events.or(Events::QUEUE_MOVED);
        self.set_flag(slot, Flags::AWAITED, true);
        NEVER
    }

    /// The index and distance at which an item can be dropped. The distance is the grip's end if
    /// there is room. Otherwise it is a spacing behind the item ahead, if that is less than a
    /// tick's travel back. A grip that squeezes has a [longer window](Self::window_start).
    pub fn find_gap(&self, mut grip: Grip) -> Option<(usize, i32)> {
        let items = self.items(grip.segment);
        if grip.squeezes {
            self.place_among(&items, &mut grip)
        } else {
            self.gap_among(&items, &mut grip)
        }
    }

    #[inline(always)]
    fn gap_among(&self, items: &Items, grip: &mut Grip) -> Option<(usize, i32)> {
        let Grip { segment: slot, start, end, hint, .. } = *grip;
        let short = (end - self.speed(slot)).max(start);
        let index = items.count_beyond(short, hint);
        grip.hint = index as u16;
        let place = items.ahead_of(index, end).map_or(end, |ahead| end.min(ahead - self.spacing));
        (place > short && items.is_clear_behind(index, place)).then_some((index, place))
    }

    /// Whether the result of [`Self::seek_item`] or [`Self::seek_gap`] at a grip in this tick is
    /// still sure to be valid, whatever other inserters have done since.
    #[inline(always)]
    pub fn is_undisturbed(&self, grip: Grip, drops: bool) -> bool {
        let segment = &self[grip.segment];
        // A gap near an end also depends on the neighbouring segment's items. On a loop, a drop
        // depends on the items of the whole loop.
        let is_near_end = (grip.end + self.spacing > segment.length) & segment.next().is_some();
        let is_near_start = (grip.start < self.spacing + HALF_TILE) & segment.has(Flags::FOLLOWED);
        let looks_beyond = drops & (is_near_end | is_near_start | segment.has(Flags::ON_LOOP));
        (segment.stamp != self.tick() as u16) & !looks_beyond
    }

    /// As [`Self::find_gap`]. If there is none, this returns the fewest ticks until there could be,
    /// and adds to the wait what could make that sooner.
    #[inline(always)]
    pub fn seek_gap(&mut self, grip: &mut Grip, wait: &mut Wait) -> Result<(usize, i32), Ticks> {
        let (Grip { segment: slot, start, end, .. }, spacing) = (*grip, self.spacing);
        if self.speed(slot) == 0 {
            return Err(self.stall(slot));
        }
        let items = self.items(slot);
        if let Some(gap) = self.gap_among(&items, grip) {
            return Ok(gap);
        }
        wait.events = wait.events.or(Events::GAP);
        // Only an item that is a spacing short of the grip can be the one behind the gap.
        let mut behind = usize::from(grip.hint);
        if (end - self.speed(slot)).max(start) < end - spacing {
            behind = items.count_beyond(end - spacing, grip.hint);
        } else if behind < items.len() && items.distance(behind) > end - spacing {
            behind += 1;
        }
        // Near the segment's end a gap may widen, as the item ahead of it comes onto another belt.
        let may_widen = end + spacing > self[slot].length;
        let last = behind.checked_sub(1).map(|first| match may_widen {
            true => (first, items.distance(first)),
            false => last_before_gap(&items, first),
        });
        let ticks_from = |distance| self.ticks_to_clear(slot, start, end, distance);
        if !self.is_queued_past(Grip { hint: behind as u16, ..*grip }, &items) {
            return Err(last.map_or(1, |(_, distance)| ticks_from(distance)));
        }
        // That item may close up on the queue before the queue moves.
        let ticks = last.map_or(1, |(index, _)| ticks_from(self.packed_distance(slot, index)));
        Err(self.await_queue(slot, wait, ticks))
    }

    /// Whether a queue stands packed over a grip. The grip's hint must be the number of items that
    /// are further than `end - spacing`.
    #[inline(always)]
    fn is_queued_past(
        &self,
        Grip { segment: slot, start, end, hint, .. }: Grip,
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

    /// Prefetches as many items from the front as a short belt has.
    #[inline(always)]
    pub fn prefetch_first_items(&self, slot: Slot) {
        let ring = self[slot].ring;
        self.items.prefetch_all(ring, 0..ring.len().min(48));
    }
}

/// Searches backwards from the item `first` for a gap that is wide enough for another item. Returns
/// the index and distance of the item just ahead of that gap, or of an item further ahead. No gap
/// opens ahead of the returned item, unless an item is removed.
#[inline(always)]
fn last_before_gap(items: &Items, first: usize) -> (usize, i32) {
    let (start, spacing) = (items.distance(first), items.spacing());
    // There can be no such gap until the spare room between items adds up to a spacing. In a packed
    // queue it never does.
    let has_no_gap =
        |index: usize, distance: i32| start - distance < (index - first + 1) as i32 * spacing;
    if has_no_gap(items.len() - 1, items.last_distance()) {
        return (items.len() - 1, items.last_distance());
    }
    // Otherwise the gap is mostly near, so the nearest items are looked at one by one.
    const NEAR: usize = 24;
    let mut last = (first, start);
    for index in first + 1..items.len().min(first + NEAR) {
        let distance = items.distance(index);
        if last.1 - distance >= 2 * spacing {
            return last;
        }
        last = (index, distance);
    }
    let past = partition_point(last.0 + 1..items.len(), |it| has_no_gap(it, items.distance(it)));
    (past - 1, items.distance(past - 1))
}
