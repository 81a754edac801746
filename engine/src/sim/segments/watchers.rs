//! Waking the inserters that work at a segment.
//!
//! An inserter that cannot move an item sleeps until the soonest tick at which it could, going by
//! the items that are on the segment now. It also says which changes could make that sooner, in its
//! [`Wait`]. A segment keeps a list of its inserters, and reads it only when one of them waits for
//! what has just happened.

use super::{Events, Flags, Segments, Wait, Watcher};
use crate::base::ids::{Handle, Role, Slot};
use crate::base::item::KindMask;
use crate::base::memory;
use crate::sim::timers::Ticks;

/// The index in [`Segments::waits`] of the column for an inserter or a contact.
#[inline(always)]
fn column(role: Role) -> usize {
    usize::from(role == Role::Contact)
}

impl Segments {
    /// Gives a new inserter or contact its timer and its wait. It is due at once.
    pub fn add_waiter(&mut self, handle: Handle) {
        let waits = &mut self.waits[column(handle.role())];
        if waits.len() == handle.slot().index() {
            memory::reserve(waits, 1);
            waits.push(Wait::default());
        }
        self.timers.add(handle);
    }

    /// Puts an inserter or a contact to sleep after its turn.
    #[inline(always)]
    pub fn sleep(&mut self, role: Role, slot: Slot, ticks: Ticks, wait: Wait) {
        self.waits[column(role)][slot.index()] = wait;
        self.timers.sleep(role, slot, ticks);
    }

    /// Wakes those of a node's inserters and contacts that wait for any of some events.
    #[inline(always)]
    pub fn announce(&mut self, watchers: &[Handle], events: Events) {
        if events == Events::NONE {
            return;
        }
        for &watcher in watchers {
            if self.waits[column(watcher.role())][watcher.slot().index()].events.overlaps(events) {
                self.timers.wake(watcher, 0);
            }
        }
    }

    pub fn watchers(&self, slot: Slot) -> &[Watcher] {
        self.watchers.get(self.details[slot.index()].watchers)
    }

    pub fn watch(&mut self, slot: Slot, watcher: Watcher) {
        let watchers = self.watchers.get_mut(&mut self.details[slot.index()].watchers);
        memory::reserve(watchers, 1);
        watchers.push(watcher);
        self.set_flag(
            slot,
            if watcher.drops { Flags::HAS_DROPPERS } else { Flags::HAS_PICKERS },
            true,
        );
    }

    pub fn take_watchers(&mut self, slot: Slot) -> Vec<Watcher> {
        self.watchers.take(&mut self.details[slot.index()].watchers)
    }

    /// Takes an inserter off a segment's list. The segment's flags stay set, which costs a little
    /// time but changes no result.
    pub fn unwatch(&mut self, slot: Slot, inserter: Slot) {
        self.watchers
            .get_mut(&mut self.details[slot.index()].watchers)
            .retain(|watcher| watcher.inserter != inserter);
    }

    /// Wakes the node and the inserters that wait for a segment's queue to move up.
    #[inline(always)]
    pub(super) fn queue_moved(&mut self, slot: Slot) {
        if self[slot].has(Flags::STARVED.or(Flags::AWAITED)) {
            self.wake_for_queue(slot);
        }
    }

    #[inline(never)]
    fn wake_for_queue(&mut self, slot: Slot) {
        if self.segments[slot.index()].flags.take(Flags::STARVED) {
            let (segment, clock) = (&self[slot], self.clock(slot));
            let floor = if segment.has(Flags::BUFFERED) { -self.spacing } else { 0 };
            let ticks = if segment.is_empty() || segment.length < self.spacing {
                1
            } else {
                let front = segment.moving_front(&self.clocks);
                clock.ticks_to_pass(
                    floor - segment.length - segment.behind_last(front, clock, self.spacing),
                )
            };
            self.wake_node(segment.behind, ticks);
        }
        if self.segments[slot.index()].flags.take(Flags::AWAITED) {
            for watcher in self.watchers.get(self.details[slot.index()].watchers) {
                let wait = self.waits[column(Role::Inserter)][watcher.inserter.index()];
                if wait.events.overlaps(Events::QUEUE_MOVED) {
                    self.timers
                        .wake(Handle::new(Role::Inserter, watcher.inserter), wait.delay.into());
                }
            }
        }
    }

    /// Wakes each inserter that waits for an item of this kind, in time for it.
    #[inline(never)]
    pub(super) fn announce_item(&mut self, slot: Slot, distance: i32, kind: KindMask) {
        let (clock, mut is_still_awaited) = (self.clocks.belt(self[slot].clock), false);
        for watcher in self.watchers.get(self.details[slot.index()].watchers) {
            let wait = self.waits[column(Role::Inserter)][watcher.inserter.index()];
            // An inserter waits either at its pickup or, for a gap, at its drop.
            if !wait.kinds.overlaps(kind) | (watcher.drops != wait.events.overlaps(Events::GAP)) {
            } else if distance > watcher.end {
                is_still_awaited = true;
            } else {
                // A dropper can hold back an item that is up to a spacing short of its belt.
                let start = watcher.start - if watcher.drops { self.spacing } else { 0 };
                let ticks =
                    if distance > start { 0 } else { clock.ticks_to_pass(start - distance) };
                self.timers.wake(Handle::new(Role::Inserter, watcher.inserter), ticks);
            }
        }
        // Any item that comes later will be behind this one.
        if !is_still_awaited {
            let awaited = &mut self.segments[slot.index()].awaited_kinds;
            *awaited = awaited.without(kind);
        }
    }

    /// Wakes each inserter that waits for a gap, in time for the one that an item has left.
    #[inline(never)]
    pub(super) fn announce_gap(&mut self, slot: Slot, distance: i32) {
        for index in 0..self.watchers(slot).len() {
            let watcher = self.watchers(slot)[index];
            let wait = self.waits[column(Role::Inserter)][watcher.inserter.index()];
            if wait.events.overlaps(Events::GAP)
                & watcher.drops
                & (distance < watcher.end + self.spacing)
            {
                // The item ahead of the gap may be well on its way, and it alone has to pass.
                let ahead = self.count_beyond(slot, distance).checked_sub(1);
                let ahead = ahead.map_or(self[slot].length, |index| self.distance(slot, index));
                let Watcher { start, end, squeezes, .. } = watcher;
                let ticks = match squeezes {
                    true => self.ticks_to_window(slot, start, end, ahead),
                    false => self.ticks_to_clear(slot, start, end, ahead),
                };
                self.timers.wake(Handle::new(Role::Inserter, watcher.inserter), ticks);
            }
        }
    }
}
