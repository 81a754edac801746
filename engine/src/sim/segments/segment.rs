//! One segment's record: all that a hand-over reads and writes, in one cache line.
//!
//! A segment stores a few limits for its front item, and each item's distance follows from those by
//! the [gap clamp](crate::sim::kernel). The items themselves are in the shard's [item
//! store](crate::sim::items), and the fields that a tick seldom needs are in `Details`.

use super::Inlets;
use crate::base::ids::{Handle, Role, Slot};
use crate::base::item::KindMask;
use crate::base::units::TILE;
use crate::sim::clocks::{BeltClock, ClockId, Clocks};
use crate::sim::items::RingBuffer;

/// A limit that no item gets near.
pub(super) const FAR: i32 = 1 << 30;

/// What lies beyond one end of a segment: nothing, another segment, or a node. The top bit is set
/// for a node in the border shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Link(u32);

impl Link {
    pub const NONE: Self = Self(u32::MAX);
    const BORDER: u32 = 1 << 31;

    pub const fn local(handle: Handle) -> Self {
        Self(handle.0)
    }

    pub const fn border(node: Handle) -> Self {
        Self(node.0 | Self::BORDER)
    }

    #[inline(always)]
    pub fn segment(self) -> Option<Slot> {
        const _: () = assert!(Role::Segment as u32 == 0);
        (self.0 < 1 << Handle::SLOT_BITS).then_some(Slot(self.0))
    }

    /// The slot of the linked segment. If there is none, the slot of [`Segment::CLOSED`], which is
    /// always in cache.
    #[inline(always)]
    pub(super) fn slot_or_closed(self) -> Slot {
        self.segment().unwrap_or_default()
    }

    #[inline(always)]
    pub fn node(self) -> Option<Handle> {
        (self != Self::NONE && self.segment().is_none()).then_some(Handle(self.0 & !Self::BORDER))
    }

    #[inline(always)]
    pub fn is_border(self) -> bool {
        self != Self::NONE && self.0 & Self::BORDER != 0
    }
}

/// One of a segment's two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Entry,
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flags(u16);

impl Flags {
    pub const NONE: Self = Self(0);

    /// Another segment lies behind it.
    pub const FOLLOWED: Self = Self(1 << 0);
    /// A connector lies behind it, inside which items may wait.
    pub const AFTER_CONNECTOR: Self = Self(1 << 1);
    /// That connector has a buffer. See [`MinRoom`](super::MinRoom).
    pub const BUFFERED: Self = Self(1 << 2);
    /// It ends at the centre of a processor.
    pub const PROCESSOR: Self = Self(1 << 3);
    /// It is the first segment of a ring.
    pub const SEAM: Self = Self(1 << 4);
    pub const ON_LOOP: Self = Self(1 << 5);
    /// A meter, or the watch for jams, counts the items that pass its end.
    pub const TAPPED: Self = Self(1 << 6);
    pub const HAS_PICKERS: Self = Self(1 << 7);
    pub const HAS_DROPPERS: Self = Self(1 << 8);

    /// The node behind it sleeps until this segment's queue moves up.
    pub const STARVED: Self = Self(1 << 9);
    /// An inserter sleeps until this segment's queue moves up.
    pub const AWAITED: Self = Self(1 << 10);
    /// It has changed, so its limits and those of the segments behind it must be recomputed.
    pub const DIRTY: Self = Self(1 << 11);
    /// Its front item is past its end, or its processor has yet to have its turn in this tick.
    pub const TRANSFER_DUE: Self = Self(1 << 12);
    /// Its last item was handed over in the tick of its stamp.
    pub const EMPTIED: Self = Self(1 << 13);
    /// Its stop comes from beyond a ring's seam. `LAPPED_LEAD` says the same of its lead.
    pub const LAPPED_STOP: Self = Self(1 << 14);
    pub const LAPPED_LEAD: Self = Self(1 << 15);

    #[inline(always)]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub const fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }

    #[inline(always)]
    pub const fn set(&mut self, flags: Self, on: bool) {
        self.0 = self.0 & !flags.0 | if on { flags.0 } else { 0 };
    }

    /// Clears some flags, and returns whether any of them was set.
    #[inline(always)]
    pub const fn take(&mut self, flags: Self) -> bool {
        let was_set = self.any(flags);
        self.set(flags, false);
        was_set
    }
}

/// A segment's hot record. Its distances count from the segment's end, so they are mostly negative.
///
/// A *stored* distance has had an odometer's reading subtracted from it, and adding the current
/// reading gives the real distance. So it advances with the belt without being written to.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Segment {
    /// Where the front item would be if only its own belt limited it. A stored distance.
    pub(super) head: i32,
    /// A copy of the last item's stored distance.
    pub(super) tail: i32,
    /// How far the front item can go if all those ahead of it close up.
    pub(super) stop: i32,
    /// How far the front item can go behind slower items that are still moving. A stored distance,
    /// which advances with `lead_clock`.
    pub(super) lead: i32,
    pub(super) length: i32,
    pub(super) ring: RingBuffer,
    pub(super) flags: Flags,
    pub(super) clock: ClockId,
    pub(super) lead_clock: ClockId,
    pub(super) ahead: Link,
    pub(super) behind: Link,
    pub(super) inlets: Inlets,
    /// Where the front item stood a tick ago. This and `recorded` are valid only in the tick
    /// `stamp`.
    pub(super) former_front: i32,
    /// The low bits of the last tick in which it was changed.
    pub(super) stamp: u16,
    /// How many of its last items store how far they moved. For the others, the gap clamp gives
    /// that.
    pub(super) recorded: u16,
    /// How far the front item can reach past its stop in a tick in which the item at the head of
    /// the queue is taken. It is 0 if nothing can take that item, as at a dead end.
    pub(super) pull: u16,
    /// A superset of the kinds of its items.
    pub(super) kinds: KindMask,
    /// The kinds that inserters wait to see come onto it.
    pub(super) awaited_kinds: KindMask,
}

const _: () = assert!(size_of::<Segment>() == 64);

impl Segment {
    /// An empty segment that is linked to nothing.
    pub(super) const VACANT: Self = Self {
        head: 0,
        tail: 0,
        stop: FAR,
        lead: FAR,
        length: 0,
        ring: RingBuffer::EMPTY,
        flags: Flags::NONE,
        clock: ClockId::STILL,
        lead_clock: ClockId::STILL,
        ahead: Link::NONE,
        behind: Link::NONE,
        inlets: Inlets::NONE,
        former_front: 0,
        stamp: 0,
        recorded: 0,
        pull: 0,
        kinds: KindMask::NONE,
        awaited_kinds: KindMask::NONE,
    };

    /// A sentinel segment, for the ports of a connector that have no chain. It never offers an item
    /// and never has room, so the connector needs no special case for them.
    pub(super) const CLOSED: Self = Self {
        head: -FAR / 2,
        tail: -FAR / 2,
        length: TILE,
        stop: 0,
        ring: RingBuffer::PLACEHOLDER,
        ..Self::VACANT
    };

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.ring.len()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.ring.len() == 0
    }

    #[inline(always)]
    pub fn length(&self) -> i32 {
        self.length
    }

    #[inline(always)]
    pub fn has(&self, flags: Flags) -> bool {
        self.flags.any(flags)
    }

    #[inline(always)]
    pub fn link(&self, end: End) -> Link {
        if end == End::Exit { self.ahead } else { self.behind }
    }

    #[inline(always)]
    pub fn next(&self) -> Option<Slot> {
        self.ahead.segment()
    }

    #[inline(always)]
    pub fn previous(&self) -> Option<Slot> {
        self.behind.segment()
    }

    /// The length that its items take up when they are packed.
    #[inline(always)]
    pub(super) fn packed_length(&self, spacing: i32) -> i32 {
        self.len() as i32 * spacing
    }

    /// Where the front item would be if there were no stop.
    #[inline(always)]
    pub(super) fn moving_front(&self, clocks: &Clocks) -> i32 {
        let own = self.head.wrapping_add(clocks.belt(self.clock).odometer);
        own.min(self.lead.wrapping_add(clocks.belt(self.lead_clock).odometer))
    }

    /// Where the front item stands.
    #[inline(always)]
    pub(super) fn front(&self, clocks: &Clocks) -> i32 {
        self.moving_front(clocks).min(self.stop)
    }

    /// The furthest distance at which another item could stand behind the last, given where the
    /// front item is.
    #[inline(always)]
    pub(super) fn behind_last(&self, front: i32, clock: &BeltClock, spacing: i32) -> i32 {
        let free = self.tail.wrapping_add(clock.odometer) - spacing;
        free.min(front - self.packed_length(spacing))
    }

    /// Fixes the front item where it stands, so that its limits can change without moving it.
    #[inline(always)]
    pub(super) fn pin(&mut self, front: i32, clocks: &Clocks) {
        self.head = front.wrapping_sub(clocks.belt(self.clock).odometer);
        (self.lead, self.lead_clock) = (FAR, ClockId::STILL);
    }
}
