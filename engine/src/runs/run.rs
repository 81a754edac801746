//! One run, without its columns and items.

use std::hint::select_unpredictable;

use super::{Awaited, Drain, EMPTY, End, FAR, Floor, Inlets, Spring, UNBOUNDED};
use crate::geometry::Direction;
use crate::ids::{NodeAddress, Slot};
use crate::pool::Ring;
use crate::units::Speed;

/// What lies beyond one end of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    None,
    Run(Slot),
    Node(NodeAddress),
    Spring(Spring),
    Drain(Drain),
}

impl Link {
    pub fn node(self) -> Option<NodeAddress> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }
}

/// What a run's clearance comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bound {
    /// The end of a chain whose items may yet be taken. It bounds where they stand, not their
    /// reach.
    Soft,
    /// The `Own` bound of a run ahead, which bounds both.
    Hard,
    /// Its own dead end or held item, or the run ahead having no power.
    Own,
    /// A processor has changed the run, and the clearance is worked out when the Act step ends.
    Stale,
}

/// Whether a run ends at a processor, and whether that is in [`Runs::due`](super::Runs::due).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Machine {
    None,
    Idle,
    Due,
}

/// What a hand-over reads of a run beside its columns: one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Run {
    pub(super) ring: Ring,
    pub(super) speed: Speed,
    /// The greatest speed within a spacing of its start, where an item may block the way in.
    pub(super) entry_speed: Speed,
    pub(super) length: i32,
    /// What this means is told by its rack's [marks](super::rack::Marks).
    pub(super) trail: i32,
    pub(super) inlets: Inlets,
    /// Where the first item would stand if all those ahead of it were packed as far as they can go.
    pub(super) clearance: i64,
    pub(super) ahead: Link,
    pub(super) behind: Link,
    pub(super) bound: Bound,
    pub(super) machine: Machine,
    /// The node behind waits for room that only an item leaving the chain can make.
    pub(super) starved: Option<Floor>,
    /// The items that pass its end are noted in [`Runs::passes`](super::Runs::passes).
    pub(super) tapped: bool,
    /// The changes that put it in [`Runs::stirred`](super::Runs::stirred).
    pub(super) awaited: Awaited,
}

impl Run {
    /// An empty run that is linked to nothing, which a tick passes over.
    pub(super) const VACANT: Self = Self {
        ring: Ring::NONE,
        speed: Speed::ZERO,
        entry_speed: Speed::ZERO,
        length: 0,
        trail: 0,
        inlets: Inlets::NONE,
        clearance: UNBOUNDED,
        ahead: Link::None,
        behind: Link::None,
        bound: Bound::Soft,
        machine: Machine::None,
        starved: None,
        tapped: false,
        awaited: Awaited::NOTHING,
    };

    pub fn len(&self) -> usize {
        self.ring.len()
    }

    pub fn length(&self) -> i32 {
        self.length
    }

    pub fn behind(&self) -> Link {
        self.behind
    }

    #[inline(always)]
    pub fn link(&self, end: End) -> Link {
        if end == End::Exit { self.ahead } else { self.behind }
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// The side by which an item came into the connector behind, if that is remembered.
    pub fn inlet(&self, index: usize) -> Option<Direction> {
        self.inlets.get(self.len() - 1 - index)
    }

    /// Whether only an item that leaves its chain, or is let go, can make room at its start.
    #[inline(always)]
    pub fn is_full(&self, floor: Floor, spacing: i32) -> bool {
        let pull = select_unpredictable(self.bound == Bound::Soft, self.entry_speed.units(), 0);
        let packed = self.length - self.len() as i32 * spacing + pull;
        self.clearance + i64::from(packed) <= i64::from(floor.units(spacing))
    }

    /// A timer for the first tick in which its room could have grown by more than a distance.
    #[inline(always)]
    pub(super) fn ticks_to_cover(&self, distance: i32) -> u8 {
        let ticks = distance.cast_unsigned() / self.entry_speed.units().cast_unsigned() + 1;
        ticks.min(u8::MAX.into()) as u8
    }

    /// Whether an item leaving it is news to a tap, or to the runs or the node behind it.
    #[inline(always)]
    pub(super) fn is_watched(&self) -> bool {
        matches!(self.behind, Link::Run(_)) | self.starved.is_some() | self.tapped
    }

    pub fn has_machine(&self) -> bool {
        self.machine != Machine::None
    }

    pub(super) fn odometer(&self, clock: i32) -> i32 {
        self.speed.units().wrapping_mul(clock)
    }

    /// How far the first item reaches past the end, given the run's `front`.
    #[inline(always)]
    pub(super) fn overshoot(&self, front: i32) -> Option<i32> {
        (front > 0 && !self.ring.is_empty()).then_some(front)
    }

    /// The room that its own items leave at its start, if it has any.
    #[inline(always)]
    pub(super) fn room(&self, front: i32, clock: i32, spacing: i32) -> Option<i32> {
        let limit = select_unpredictable(self.bound == Bound::Soft, UNBOUNDED, self.clearance);
        let front = limit.min(front.into()) as i32;
        if self.ring.is_empty() {
            // If it was emptied in this very tick, it still has the room that its last item left.
            // So it does not matter whether the node at its end was called first.
            return (front > EMPTY / 2).then_some(self.length + front);
        }
        let free = self.ring.tail().wrapping_add(self.odometer(clock)) - spacing;
        Some(self.length + free.min(front - self.len() as i32 * spacing))
    }

    /// The clearance as the kernel's column has it.
    pub(super) fn stop(&self) -> i32 {
        if self.ring.is_empty() { EMPTY } else { self.clearance.min(FAR.into()) as i32 }
    }
}

#[cfg(test)]
#[test]
fn a_run_fills_one_cache_line() {
    assert_eq!(size_of::<Run>(), 64);
}
