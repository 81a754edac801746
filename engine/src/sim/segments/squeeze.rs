//! Where a swinging inserter can drop an item, and which narrow gap it should widen if it cannot.
//!
//! Such an inserter may drop anywhere in a *window* that ends at its drop point. If a gap that is
//! too narrow comes along, it sets a *barrier* for the next tick, which the item behind the gap may
//! not pass. The item ahead moves on, so the gap grows. [`holds`](super::holds) applies barriers.

use super::reading::{Items, partition_point};
use super::{Events, Grip, Segments, Wait};
use crate::base::ids::Slot;
use crate::base::item::KindMask;
use crate::base::units::HALF_TILE;
use crate::sim::timers::{NEVER, Ticks};

impl Segments {
    /// Where the window starts on a belt of this speed: a spacing and a tick's travel short of the
    /// drop point `end`, but not before the belt's `start`.
    #[inline(always)]
    pub fn window_start(&self, start: i32, end: i32, speed: i32) -> i32 {
        (end - self.spacing - speed).max(start)
    }

    /// The furthest place in the window that has room, and the index that an item would have there.
    #[inline(always)]
    pub(super) fn place_among(&self, items: &Items, grip: &mut Grip) -> Option<(usize, i32)> {
        let Grip { segment: slot, start, end, hint, .. } = *grip;
        let short = self.window_start(start, end, self.speed(slot));
        grip.hint = items.count_beyond(end - self.spacing, hint) as u16;
        for index in grip.hint.into()..=items.len() {
            let place = items.ahead_of(index, end).map_or(end, |it| end.min(it - self.spacing));
            if place <= short {
                break;
            } else if items.is_clear_behind(index, place) {
                return Some((index, place));
            }
        }
        None
    }

    /// As [`Self::find_gap`], for an inserter's turn. A belt without power has no place, and then
    /// the inserter is woken when the power returns.
    #[inline(always)]
    pub fn seek_place(&mut self, grip: &mut Grip) -> Option<(usize, i32)> {
        if self.speed(grip.segment) == 0 {
            self.stall(grip.segment);
            return None;
        }
        self.place_among(&self.items(grip.segment), grip)
    }

    /// If a narrow gap is passing a grip, the barrier that widens it to just one item's room.
    pub fn barrier_for(&self, Grip { segment: slot, start, end, hint, .. }: Grip) -> Option<i32> {
        let (spacing, speed) = (self.spacing, self.speed(slot));
        // The item behind must still be a spacing short of the drop point after its last move.
        let zone = self.window_start(start, end, speed) - spacing..end - spacing - speed;
        let (holder, index, offset) = self.first_within(slot, zone, hint).filter(|_| speed > 0)?;
        let behind = self.distance(holder, index);
        let ahead = self.item_ahead(holder, index, behind + spacing)?;
        let is_narrow = (spacing + 1..2 * spacing).contains(&(ahead - behind));
        let barrier = behind.max(ahead + speed - 2 * spacing) - offset;
        (is_narrow && !self.is_full_ring(slot)).then_some(barrier)
    }

    /// The first item past the start of a range and up to its end, on this segment or one behind.
    /// Returns its segment, its index, and how far behind this one's start that segment starts.
    pub(super) fn first_within(
        &self,
        mut slot: Slot,
        range: std::ops::Range<i32>,
        mut hint: u16,
    ) -> Option<(Slot, usize, i32)> {
        let mut offset = 0;
        loop {
            let items = self.items(slot);
            let index = items.count_beyond(range.end + offset, hint);
            if index < items.len() {
                return (items.distance(index) > range.start + offset)
                    .then_some((slot, index, offset));
            }
            // A processor keeps its items for up to half a tile past its segment's end.
            slot = self[slot].previous().filter(|_| range.start + offset < HALF_TILE)?;
            (offset, hint) = (offset + self[slot].length, 0);
        }
    }

    /// Whether a segment is in a ring that has no room for another item.
    fn is_full_ring(&self, first: Slot) -> bool {
        let (mut slot, mut spare) = (first, 0);
        // The rest of a ring can be overfull by at most a spacing and what a processor keeps.
        while spare < 2 * self.spacing + HALF_TILE {
            spare += self[slot].length - self[slot].packed_length(self.spacing);
            match self[slot].previous() {
                Some(behind) if behind == first => return spare < self.spacing,
                Some(behind) => slot = behind,
                None => break,
            }
        }
        false
    }

    /// The fewest ticks until an item at a distance can be in the window.
    #[inline]
    pub(super) fn ticks_to_window(&self, slot: Slot, start: i32, end: i32, distance: i32) -> Ticks {
        let clock = self.clock(slot);
        clock.ticks_to_pass(self.window_start(start, end, clock.full_speed) - distance)
    }

    /// The fewest ticks until a grip at which [`Self::seek_place`] has just failed could have a
    /// place or a narrow gap. Adds to `wait` what could make that sooner.
    ///
    /// Either needs an item with a gap behind it to be in the window or past it. So this looks for
    /// the last of the packed items that are passing now.
    pub fn await_place(&mut self, grip: Grip, wait: &mut Wait) -> Ticks {
        let (Grip { segment: slot, start, end, hint, .. }, spacing) = (grip, self.spacing);
        if self.speed(slot) == 0 {
            return NEVER;
        }
        let Some(first) = usize::from(hint).checked_sub(1) else { return 1 };
        let items = self.items(slot);
        let (count, head) = (items.len(), items.distance(first));
        let packed_at = |index: usize| head - (index - first) as i32 * spacing;
        let last = match items.last_distance() == packed_at(count - 1) {
            true => count - 1,
            false => {
                partition_point(first + 1..count, |it| items.distance(it) == packed_at(it)) - 1
            }
        };
        let follower = (last + 1 < count).then(|| items.distance(last + 1));
        let short = self.window_start(start, end, self.clock(slot).full_speed);
        let (distance, queued) = (packed_at(last), self.packed_distance(slot, last));

        wait.events = wait.events.or(Events::GAP);
        if queued <= short {
            return self.await_queue(slot, wait, self.ticks_to_window(slot, start, end, queued));
        }
        let may_come_unseen = short - spacing < HALF_TILE && self[slot].previous().is_some();
        if distance < queued || distance > short + spacing || may_come_unseen {
            return self.ticks_to_window(slot, start, end, distance);
        }
        // A halted queue ends in the window. Until it moves, only an item from behind can matter.
        wait.kinds = KindMask::ALL;
        self.segments[slot.index()].awaited_kinds = KindMask::ALL;
        self.await_queue(slot, wait, 1);
        follower.map_or(NEVER, |it| self.clock(slot).ticks_to_pass(short - spacing - it))
    }
}
