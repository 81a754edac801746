//! An inserter's record: what it takes from, what it drops on, and its credit.
//!
//! An inserter is not part of any chain. It has a [`Grip`] on each belt that it works at, and the
//! gap clamp tells which items are there. The step gives it its turns.

use std::slice;

use super::arms::Arm;
use super::rate_limiter::RateLimiter;
use super::segments::Grip;
use crate::base::ids::{Handle, Role, Slot};
use crate::base::item::{Item, Kind, KindMask};
use crate::base::memory::HeapSize;

/// What an inserter takes from.
#[derive(Clone, Debug)]
pub(crate) enum Pickup {
    /// A source, sink or station.
    Part(Handle),
    /// This and the next two variants are grips on belts, in the order in which they are tried. The
    /// usual one or two are stored inline.
    Lane(Grip),
    Lanes([Grip; 2]),
    Belts(Box<[Grip]>),
}

impl Pickup {
    pub fn of_belts(grips: &[Grip]) -> Self {
        match *grips {
            [only] => Self::Lane(only),
            [near, far] => Self::Lanes([near, far]),
            _ => Self::Belts(grips.into()),
        }
    }

    #[inline(always)]
    pub fn grips(&self) -> &[Grip] {
        match self {
            Self::Part(_) => &[],
            Self::Lane(grip) => slice::from_ref(grip),
            Self::Lanes(grips) => grips,
            Self::Belts(grips) => grips,
        }
    }

    #[inline(always)]
    pub fn grips_mut(&mut self) -> &mut [Grip] {
        match self {
            Self::Part(_) => &mut [],
            Self::Lane(grip) => slice::from_mut(grip),
            Self::Lanes(grips) => grips,
            Self::Belts(grips) => grips,
        }
    }
}

/// What an inserter drops on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Dropoff {
    Nothing,
    Part(Handle),
    Belt(Grip),
}

/// The state that an inserter keeps when an edit changes its targets.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct InserterState {
    /// An instant inserter's credit, or the timer of an arm.
    pub limiter: RateLimiter,
    /// The last tick in which it moved an item, or 0.
    pub used_at: u64,
    pub only: Option<Kind>,
}

#[derive(Clone, Debug)]
pub(crate) struct Inserter {
    pub state: InserterState,
    pub pickup: Pickup,
    pub dropoff: Dropoff,
}

impl InserterState {
    /// Whether it would take an item. `arm` is its own.
    #[inline(always)]
    pub fn wants(&self, arm: Option<&Arm>, item: Item) -> bool {
        self.only.is_none_or(|kind| kind == item.kind()) && arm.is_none_or(|arm| arm.wants(item))
    }

    /// A superset of the kinds that it [wants](Self::wants).
    #[inline(always)]
    pub fn wanted_kinds(&self, arm: Option<&Arm>) -> KindMask {
        let held = arm.and_then(|arm| arm.hand.first()).map(Item::kind);
        match (self.only.or(held), arm.and_then(|arm| arm.spec.filter.as_ref())) {
            (Some(kind), _) => KindMask::of(kind),
            (None, filter) => filter.map_or(KindMask::ALL, |filter| filter.mask),
        }
    }
}

impl Inserter {
    /// The records that it takes from and drops on. Some may be the same.
    pub fn targets(&self) -> impl Iterator<Item = Handle> {
        let segment = |grip: &Grip| Handle::new(Role::Segment, grip.segment);
        let giver = if let Pickup::Part(giver) = self.pickup { Some(giver) } else { None };
        let taker = match self.dropoff {
            Dropoff::Nothing => None,
            Dropoff::Part(taker) => Some(taker),
            Dropoff::Belt(grip) => Some(segment(&grip)),
        };
        self.pickup.grips().iter().map(segment).chain(giver).chain(taker)
    }
}

impl HeapSize for Inserter {
    fn heap_size(&self) -> usize {
        if let Pickup::Belts(grips) = &self.pickup { size_of_val(&**grips) } else { 0 }
    }
}

/// An item that an inserter can move. An instant one moves it from its pickup to its drop, and a
/// swinging one to or from its hand.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub item: Item,
    pub from: Origin,
    pub to: Destination,
}

#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// By its index in a segment.
    Belt {
        segment: Slot,
        index: usize,
    },
    /// By its place in a station's outgoing queue.
    Part {
        giver: Handle,
        place: u64,
    },
    Hand,
}

#[derive(Clone, Copy)]
pub(crate) enum Destination {
    Belt { segment: Slot, index: usize, distance: i32 },
    Part(Handle),
    Hand,
}
