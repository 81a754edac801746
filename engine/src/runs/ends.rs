//! Sources and sinks so simple that a run can stand in for them, which spares a tick their nodes.
//!
//! Such a node hands its work to the run when it is called. The run hands it back when it meets
//! something that it cannot do, and before the node or the run's links change.

use super::{Awaited, Bound, End, Floor, Link, Run, Runs};
use crate::ids::{Level, NodeAddress, NodeSlot, Role, ShardId, Slot};
use crate::item::{Item, Kind};

/// An endless source of one kind, with power and no rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed)]
pub(crate) struct Spring {
    pub node: NodeSlot,
    pub kind: Kind,
}

/// A sink with power and no rate, which has only ever taken one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed)]
pub(crate) struct Drain {
    pub node: NodeSlot,
    pub kind: Kind,
    /// How many it has taken that its node has not counted.
    pub count: u16,
}

impl Run {
    /// Does what [`Runs::drain`] would, if that is to take one of several packed items and to tell
    /// no one. Returns whether it was.
    #[inline(always)]
    pub(super) fn drain_packed(&mut self, front: &mut i32, spacing: i32) -> bool {
        let is_quiet = !self.is_watched() & (self.awaited == Awaited::NOTHING);
        let Link::Drain(drain) = &mut self.ahead else { return false };
        let is_simple = is_quiet
            && self.ring.packed_kind() == Some(drain.kind)
            && self.ring.len() > 1
            && drain.count < u16::MAX
            && (1..=spacing).contains(front);
        if is_simple {
            self.ring.pop_packed();
            (*front, drain.count) = (*front - spacing, drain.count + 1);
        }
        is_simple
    }

    /// Does what [`Runs::spring`] would, if that is to add one item to a packed run that nothing
    /// has held up. Returns the ticks until there is room for the next.
    #[inline(always)]
    pub(super) fn spring_packed(&mut self, front: i32, clock: i32, spacing: i32) -> Option<u8> {
        let Link::Spring(Spring { kind, .. }) = self.behind else { return None };
        let last = front - (self.len() as i32 - 1) * spacing;
        let room = self.length + last - spacing;
        let is_simple = self.ring.packed_kind() == Some(kind)
            && !self.ring.is_empty()
            && (self.bound, self.awaited) == (Bound::Soft, Awaited::NOTHING)
            && self.ring.tail().wrapping_add(self.odometer(clock)) == last
            && (1..=spacing.min(self.speed.units())).contains(&room);
        if !is_simple {
            return None;
        }
        self.ring.push_packed(spacing);
        // A call too many changes nothing, so whether it is now full is left for that call to see.
        Some(self.ticks_to_cover(spacing - room))
    }
}

impl Runs {
    /// Gives all that a chain will take, and returns how many that was.
    #[inline(always)]
    pub fn spring(&mut self, entry: Slot) -> u64 {
        let Link::Spring(Spring { kind, .. }) = self[entry].behind else { return 0 };
        let (mut room, mut items) = (self.intake(entry), 0);
        let mut run = self.get_mut(entry);
        while room > 0 {
            let distance = room.min(run.speed().units());
            run.give(distance, Item::new(kind));
            (room, items) = (distance - run.spacing, items + 1);
        }
        run.await_room(room, Floor::Zero);
        items
    }

    /// Takes a chain's offers. Returns how many, and whether one is left that needs the node.
    #[inline(always)]
    pub fn drain(&mut self, exit: Slot) -> (u64, bool) {
        let mut run = self.get_mut(exit);
        let Link::Drain(mut drain) = run.run.ahead else { return (0, false) };
        let (before, mut needs_node) = (drain.count, false);
        while run.overshoot().is_some() {
            needs_node = run.first_kind() != { drain.kind } || drain.count == u16::MAX;
            if needs_node {
                break;
            }
            run.pop();
            drain.count += 1;
        }
        run.run.ahead = Link::Drain(drain);
        let items = drain.count - before;
        if run.run.is_watched() && items > 0 {
            self.pass_clearance_back(exit, items.into());
        }
        (items.into(), needs_node)
    }

    /// How many items a run has taken for the sink at its end, which that has not counted.
    pub fn drained(&self, exit: Slot) -> u64 {
        if let Link::Drain(drain) = self[exit].ahead { drain.count.into() } else { 0 }
    }

    /// Links one end of a run of a shard to its node again. Returns what a sink is now to count.
    pub fn hand_back(&mut self, slot: Slot, end: End, shard: ShardId) -> Option<Drain> {
        let link = |slot, role| Link::Node(NodeAddress { shard, slot, level: Level::LOCAL, role });
        match self[slot].link(end) {
            Link::Spring(spring) => self.link_behind(slot, link(spring.node, Role::Source)),
            Link::Drain(drain) => {
                self.link_ahead(slot, link(drain.node, Role::Sink));
                return Some(drain);
            }
            _ => {}
        }
        None
    }
}
