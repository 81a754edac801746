//! Inserters: what each can move now, and how long it can sleep when it can move nothing.
//!
//! An inserter is not part of any chain. It has a [`Grip`] on each belt that it works at, and the
//! gap clamp tells which items are there.

use std::slice;

use super::rate_limiter::RateLimiter;
use super::segments::{Events, Grip, Segments, Wait};
use super::shard::Shard;
use super::timers::{NEVER, Ticks};
use crate::base::ids::{Handle, Role, Slot};
use crate::base::item::{Item, Kind, KindMask};
use crate::base::memory::{HeapSize, Set};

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
    #[inline(always)]
    pub fn wants(&self, item: Item) -> bool {
        self.only.is_none_or(|kind| kind == item.kind())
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

/// An item that an inserter can move.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub item: Item,
    pub from: Origin,
    pub to: Destination,
}

#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// By its index in a segment.
    Belt { segment: Slot, index: usize },
    /// By its place in a station's outgoing queue.
    Part { giver: Handle, place: u64 },
}

#[derive(Clone, Copy)]
pub(crate) enum Destination {
    Belt { segment: Slot, index: usize, distance: i32 },
    Part(Handle),
}

impl Shard {
    /// The move that an inserter can make now. If it has none, it is put to sleep until it could.
    #[inline(never)]
    pub fn move_or_sleep(&mut self, slot: Slot) -> Option<Move> {
        let mut wait = Wait::default();
        let found = self.seek_move(slot, &mut wait);
        found.map_err(|ticks| self.segments.sleep(Role::Inserter, slot, ticks, wait)).ok()
    }

    /// Whether the move that was found for an inserter earlier in this tick is sure to be still
    /// valid.
    #[inline(always)]
    pub fn is_undisturbed(&self, inserter: &Inserter) -> bool {
        let part = |part: Handle| {
            part.role() == Role::Station
                && !self.nodes.stations[part.slot()].was_operated(self.tick())
        };
        let from = match &inserter.pickup {
            &Pickup::Part(giver) => part(giver),
            belts => belts.grips().iter().all(|&grip| self.segments.is_undisturbed(grip, false)),
        };
        from && match inserter.dropoff {
            Dropoff::Nothing => false,
            Dropoff::Part(taker) => part(taker),
            Dropoff::Belt(grip) => self.segments.is_undisturbed(grip, true),
        }
    }

    /// Finds a move. If there is none, returns the fewest ticks until there could be one, and sets
    /// `wait` to the changes that could make that sooner.
    ///
    /// A move needs several things, so it is enough to wait for any one that is missing. Parts are
    /// checked before belts, because parts announce their changes, and an inserter that waits for a
    /// part needs no timer.
    #[inline(always)]
    fn seek_move(&mut self, slot: Slot, wait: &mut Wait) -> Result<Move, Ticks> {
        let Self { inserters, nodes, segments, loops, scratch, .. } = self;
        let Inserter { state, pickup, dropoff } = &mut inserters[slot];
        let (me, tick) = (Handle::new(Role::Inserter, slot), segments.tick());
        let (mut kinds, mut taker) = (state.only.map_or(KindMask::ALL, KindMask::of), None);
        match *dropoff {
            Dropoff::Nothing => return Err(NEVER),
            Dropoff::Part(part) => {
                (kinds, taker) = (kinds & nodes.accepted_kinds(part), Some(part))
            }
            Dropoff::Belt(_) => {}
        }
        let may_take = Events::MAY_TAKE.when(taker.is_some());
        if kinds == KindMask::NONE {
            *wait = Wait::until(may_take);
            return Err(NEVER);
        }

        let wanted = |item| state.wants(item) && taker.is_none_or(|it| nodes.accepts(it, item));
        let (mut offer, mut ticks) = (None, 0);
        if let Pickup::Part(giver) = *pickup {
            let Some((place, item)) = nodes.find_offer(giver, wanted) else {
                *wait = Wait::until(may_take.or(Events::MAY_GIVE));
                return Err(NEVER);
            };
            offer = Some((giver, place, item));
            ticks = nodes.await_ready(giver, me, segments);
        }
        if let Some(taker) = taker {
            ticks = ticks.max(nodes.await_ready(taker, me, segments));
        }
        ticks = ticks.max(state.limiter.await_credit(segments, me));
        if ticks > 0 {
            return Err(ticks);
        }

        let (item, from) = match offer {
            Some((giver, place, _)) if place >= nodes.quota(giver, &segments.clocks, tick) => {
                return Err(1);
            }
            Some((giver, place, item)) => (item, Origin::Part { giver, place }),
            None => {
                *wait = Wait { kinds, ..Wait::until(may_take) };
                seek_on_belts(segments, pickup.grips_mut(), wait, &scratch.0.dropped, wanted)?
            }
        };
        *wait = Wait::default();
        let to = match dropoff {
            Dropoff::Nothing => return Err(NEVER),
            Dropoff::Part(taker) => Destination::Part(*taker),
            Dropoff::Belt(grip) => {
                let full_loop =
                    segments.in_loop(grip.segment).filter(|&id| loops.free_places(id) <= 0);
                if let Some(id) = full_loop {
                    loops.await_place(id, me);
                    return Err(NEVER);
                }
                let (index, distance) = segments.seek_gap(grip, wait)?;
                Destination::Belt { segment: grip.segment, index, distance }
            }
        };
        Ok(Move { item, from, to })
    }
}

/// The first item within any of some grips that is `wanted`, or else the fewest ticks until there
/// could be one. The items that inserters have `dropped` in this tick must wait for the next.
#[inline(always)]
fn seek_on_belts(
    segments: &mut Segments,
    grips: &mut [Grip],
    wait: &mut Wait,
    dropped: &Set<(Slot, i32)>,
    wanted: impl Fn(Item) -> bool,
) -> Result<(Item, Origin), Ticks> {
    let mut soonest = NEVER;
    for grip in grips {
        let segment = grip.segment;
        let is_free = |item, distance| {
            if !wanted(item) {
                return false;
            }
            let is_new = !dropped.is_empty() && dropped.contains(&(segment, distance));
            soonest = if is_new { 1 } else { soonest };
            !is_new
        };
        match segments.seek_item(grip, wait, is_free) {
            Ok((index, item)) => return Ok((item, Origin::Belt { segment, index })),
            Err(ticks) => soonest = soonest.min(ticks),
        }
    }
    Err(soonest)
}
