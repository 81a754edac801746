//! Read-only questions about queues, such as whether an item is stuck and what stops it.
//!
//! Jam detection, `why_stuck` and the map's summaries ask them between ticks. The answers do not
//! depend on where segments are cut.

use std::ops::Range;

use super::limits::NEAR;
use super::reading::partition_point;
use super::segment::FAR;
use super::{Flags, MinRoom, Segments};
use crate::base::ids::Slot;
use crate::base::units::TILE;

impl Segments {
    /// A segment's stop, counted from its end, if the items ahead do not decide it. That is so at a
    /// chain's end, before a belt without power, and where a processor holds the front item.
    pub fn own_stop(&self, slot: Slot) -> Option<i32> {
        let flows_on = self[slot].next().is_some_and(|next| self.speed(next) > 0);
        self.past_centre(slot).or((!flows_on).then_some(0))
    }

    /// How far past a segment's end its front item can go before another leaves the chain or is let
    /// go. This leaves out any [overhang](Self::overhang). A great distance is given as [`FAR`].
    fn clearance(&self, first: Slot) -> i32 {
        // The stored stop is the same, unless an edit or a power cut has yet to be carried back.
        if self.dirty.is_empty() && !self.clocks.has_stopped_belts() {
            return self[first].stop;
        }
        let (mut slot, mut free) = (first, 0);
        loop {
            match (self.own_stop(slot), self[slot].next()) {
                (Some(stop), _) => return free + stop,
                (None, Some(next)) if next != first && free <= NEAR => slot = next,
                _ => return FAR,
            }
            free += self[slot].length - self[slot].packed_length(self.spacing);
        }
    }

    /// The room that a chain's items leave where they stand, up to a tile.
    pub fn standing_room(&self, entry: Slot) -> i32 {
        let near = self.onward(entry).take_while(|&(_, start)| start < 2 * i64::from(TILE));
        let mut rooms = near.filter_map(|(slot, start)| {
            Some(start as i32 + self.distance(slot, self[slot].len().checked_sub(1)?))
        });
        rooms.next().map_or(TILE, |last| TILE.min(last - self.spacing))
    }

    /// Whether a chain stays closed once its items have closed up and left this much `room`, until
    /// one leaves or is let go.
    pub fn is_closed_when_packed(&self, entry: Slot, room: i64, min_room: MinRoom) -> bool {
        let spacing = i64::from(self.spacing);
        let lack = i64::from(min_room.units(self.spacing)) - room;
        // A queue whose first item is on offer reaches as far ahead as its slowest item does.
        let is_too_slow = |(slot, start): (Slot, i64)| {
            let last = if slot == entry { 0 } else { start + spacing - (start - room) % spacing };
            last <= start + i64::from(self[slot].length) && i64::from(self.speed(slot)) <= lack
        };
        let has_offer = || self[self.head_of_queue(entry)].ahead.node().is_some();
        lack >= 0 && (!has_offer() || self.onward(entry).any(is_too_slow))
    }

    /// For a queue that ends at a belt without power: how far short of that belt the queue must
    /// stop, to stay a spacing behind the items on it. `None` for any other queue.
    pub fn overhang(&self, slot: Slot) -> Option<i32> {
        let head = self.clocks.has_stopped_belts().then(|| self.head_of_queue(slot))?;
        let next = self[head].next()?;
        let is_barred = self.speed(next) == 0 && self.past_centre(head).is_none();
        is_barred.then(|| (-self.standing_room(next)).max(0))
    }

    /// How many of some items are less than a spacing from their places in a packed queue. That
    /// stays true of an item while the queue moves up a place.
    pub fn count_in_line(&self, slot: Slot, indices: Range<usize>) -> usize {
        let (first, clearance) = (indices.start, self.clearance(slot));
        let is_in_line = |index| self.slack(slot, clearance, index) < self.spacing;
        // Usually all the items are in line or none is, so test the last and the first before
        // searching.
        match indices.len() {
            0 => 0,
            all if is_in_line(indices.end - 1) => all,
            _ if !is_in_line(first) => 0,
            _ => partition_point(indices, is_in_line) - first,
        }
    }

    /// How far an item can go before another leaves the chain or is let go.
    fn slack(&self, slot: Slot, clearance: i32, index: usize) -> i32 {
        clearance + self[slot].length - index as i32 * self.spacing - self.distance(slot, index)
    }

    /// A segment and those ahead of it, each with how far from the first one's start it starts.
    fn onward(&self, first: Slot) -> impl Iterator<Item = (Slot, i64)> {
        std::iter::successors(Some((first, 0)), move |&(slot, start)| {
            let next = self[slot].next().filter(|&next| next != first)?;
            Some((next, start + i64::from(self[slot].length)))
        })
    }

    /// The segment whose end stops a queue: this one, or one ahead.
    fn head_of_queue(&self, start: Slot) -> Slot {
        let mut slot = start;
        while let (None, Some(next)) = (self.own_stop(slot), self[slot].next())
            && next != start
        {
            slot = next;
        }
        slot
    }

    /// The segments at whose ends an item waits.
    pub fn halted(&self) -> impl Iterator<Item = Slot> {
        self.slots().filter(|&slot| {
            let segment = &self[slot];
            match segment.next() {
                _ if segment.has(Flags::PROCESSOR) => self.past_centre(slot).is_some(),
                Some(next) if self.speed(next) > 0 => false,
                Some(_) => self.overhang(slot).is_some_and(|short| {
                    self.shortfall_behind(slot, 0, segment.length - short + self.spacing - 1) > 0
                }),
                None => !segment.is_empty() && segment.front(&self.clocks) >= 0,
            }
        })
    }
}
