//! Inserters: what each can move now, and how long it can sleep when it can move nothing.
//!
//! An inserter is not part of any chain. It has a [`Grip`] on each belt that it works at, and the
//! gap clamp tells which items are there.

use std::slice;

use super::rate_limiter::RateLimiter;
use super::segments::{Events, Grip, Wait};
use super::shard::Shard;
use super::timers::{NEVER, Ticks};
use crate::base::ids::{Handle, Role, Slot};
use crate::base::item::{Item, Kind, KindMask};
use crate::base::memory::HeapSize;

/// What an inserter takes from.
#[derive(Clone, Debug)]
pub(crate) enum Pickup {
    /// A source, sink or station.
    Part(Handle),
    /// Belts, in the order in which they are tried. The usual one or two are stored inline.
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

/// All of an inserter that outlasts a change of its targets.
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
    /// By which of the inserter's grips, and the item's index in that grip's segment.
    Belt { grip: usize, segment: Slot, index: usize },
    /// By its place in a station's outgoing queue.
    Part { giver: Handle, place: u64 },
}

#[derive(Clone, Copy)]
pub(crate) enum Destination {
    Belt { segment: Slot, index: usize, distance: i32 },
    Part(Handle),
}

/// Why an item cannot be dropped on a belt.
#[derive(Clone, Copy)]
pub(crate) enum Obstacle {
    NoGap,
    FullLoop,
}

impl Shard {
    /// What an inserter would move in a tick, if it had the credit.
    #[inline(never)]
    pub fn find_move(&self, inserter: &Inserter, tick: u64) -> Option<Move> {
        match inserter.dropoff {
            Dropoff::Nothing => None,
            Dropoff::Part(taker) => {
                let is_taken =
                    |item| self.nodes.would_take(taker, item, &self.segments.clocks, tick);
                let (item, from) = self.find_item(inserter, tick, is_taken)?;
                Some(Move { item, from, to: Destination::Part(taker) })
            }
            Dropoff::Belt(grip) => {
                let (item, from) = self.find_item(inserter, tick, |_| true)?;
                Some(Move { item, from, to: self.find_room(grip).ok()? })
            }
        }
    }

    /// Whether the move that was found for an inserter in this tick is sure to be its move still.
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

    /// The first item that an inserter wants, can take in a tick, and could be rid of.
    #[inline(always)]
    pub fn find_item(
        &self,
        inserter: &Inserter,
        tick: u64,
        is_taken: impl Fn(Item) -> bool,
    ) -> Option<(Item, Origin)> {
        let wanted = |item| inserter.state.wants(item) && is_taken(item);
        if let Pickup::Part(giver) = inserter.pickup {
            let (place, item) = self.nodes.find_offer(giver, wanted)?;
            let may_give = place < self.nodes.quota(giver, &self.segments.clocks, tick);
            return may_give.then_some((item, Origin::Part { giver, place }));
        }
        let dropped = &self.scratch.0.dropped;
        for (grip, &at @ Grip { segment, .. }) in inserter.pickup.grips().iter().enumerate() {
            let is_new = |distance| !dropped.is_empty() && dropped.contains(&(segment, distance));
            if let Some((index, item)) =
                self.segments.find_item(at, |item, at| wanted(item) && !is_new(at))
            {
                return Some((item, Origin::Belt { grip, segment, index }));
            }
        }
        None
    }

    /// Where an item can be dropped on a belt.
    #[inline(always)]
    pub fn find_room(&self, grip: Grip) -> Result<Destination, Obstacle> {
        if self.segments.in_loop(grip.segment).is_some_and(|id| self.loops.free_places(id) <= 0) {
            return Err(Obstacle::FullLoop);
        }
        let (index, distance) = self.segments.find_gap(grip).ok_or(Obstacle::NoGap)?;
        Ok(Destination::Belt { segment: grip.segment, index, distance })
    }

    /// Puts an inserter to sleep until it could move an item.
    #[inline]
    pub fn rest_inserter(&mut self, slot: Slot) {
        let (ticks, wait) = self.await_move(slot);
        self.segments.sleep(Role::Inserter, slot, ticks.max(1), wait);
    }

    /// A move needs several things, so it is enough to wait for any one that is missing. Parts come
    /// first: they say when they change, so an inserter that waits for one is not woken in vain.
    #[inline(always)]
    fn await_move(&mut self, slot: Slot) -> (Ticks, Wait) {
        let Self { inserters, nodes, segments, loops, .. } = self;
        let (inserter, me) = (&mut inserters[slot], Handle::new(Role::Inserter, slot));
        let state = &inserter.state;
        let (mut kinds, mut taker) =
            (inserter.state.only.map_or(KindMask::ALL, KindMask::of), None);
        match inserter.dropoff {
            Dropoff::Nothing => return (NEVER, Wait::default()),
            Dropoff::Part(part) => {
                (kinds, taker) = (kinds & nodes.accepted_kinds(part), Some(part))
            }
            Dropoff::Belt(_) => {}
        }
        let may_take = Events::MAY_TAKE.when(taker.is_some());
        if kinds == KindMask::NONE {
            return (NEVER, Wait::until(may_take));
        }
        let wanted = |item| state.wants(item) && taker.is_none_or(|it| nodes.accepts(it, item));
        let mut ticks = 0;
        if let Pickup::Part(giver) = inserter.pickup {
            if nodes.find_offer(giver, wanted).is_none() {
                return (NEVER, Wait::until(may_take.or(Events::MAY_GIVE)));
            }
            ticks = nodes.await_ready(giver, me, segments);
        }
        if let Some(taker) = taker {
            ticks = ticks.max(nodes.await_ready(taker, me, segments));
        }
        ticks = ticks.max(inserter.state.limiter.await_credit(segments, me));
        if ticks > 0 {
            return (ticks, Wait::default());
        }

        if !matches!(inserter.pickup, Pickup::Part(_)) {
            let mut wait = Wait { kinds, ..Wait::until(may_take) };
            let lanes = inserter.pickup.grips_mut().iter_mut();
            let ticks = lanes.map(|grip| segments.await_item(grip, &mut wait, wanted)).min();
            if ticks != Some(0) {
                return (ticks.unwrap_or(NEVER), wait);
            }
        }
        // What is left, but for room on a belt, holds only for this tick.
        let Dropoff::Belt(grip) = &mut inserter.dropoff else { return (1, Wait::default()) };
        if let Some(id) = segments.in_loop(grip.segment).filter(|&id| loops.free_places(id) <= 0) {
            loops.await_place(id, me);
            return (NEVER, Wait::default());
        }
        let mut wait = Wait::default();
        (segments.await_gap(grip, &mut wait), wait)
    }
}
