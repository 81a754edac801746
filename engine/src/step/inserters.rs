//! The inserters' turns: what each can move now, and how long it can sleep when it can move
//! nothing.

use std::cmp::Reverse;

use super::prefetch::{Depth, for_each_prefetched};
use crate::base::ids::{Handle, Role, Slot};
use crate::base::item::{Item, KindMask};
use crate::base::memory::Set;
use crate::sim::inserters::{Destination, Dropoff, Inserter, Move, Origin, Pickup};
use crate::sim::kernel::Kernels;
use crate::sim::segments::{Events, Flags, Grip, ItemPosition, Segments, Wait};
use crate::sim::shard::Shard;
use crate::sim::timers::{NEVER, Ticks};

/// Gives the due inserters their turns, in two passes. The first finds which of them can move an
/// item, before any has moved. The second makes the moves, least recently used inserter first, and
/// searches again if an earlier move may have spoiled one. No other inserter gets a turn, so no
/// move has to wake one within the tick.
#[inline(never)]
pub(super) fn run_inserters(shard: &mut Shard, due: &[u32], kernels: &Kernels) {
    for_each_prefetched(shard, due, prefetch_inserter, |shard, slot| {
        if shard.inserters.get(slot).is_none() {
            return;
        }
        let Some(found @ Move { from, to, .. }) = shard.move_or_sleep(slot) else { return };
        // The second pass will most likely make this same move, so prefetch for it.
        let Shard { inserters, segments, scratch, .. } = shard;
        let (inserter, site) = inserters.with_site(slot);
        if let Origin::Belt { segment, index } = from {
            segments.prefetch_change(segment, index);
        }
        if let Destination::Belt { segment, index, .. } = to {
            segments.prefetch_change(segment, index);
        }
        let key = u128::from(inserter.state.used_at) << 64 | u128::from(site.tile.reading_order());
        scratch.0.order.push((key, scratch.0.moves.len() as u32));
        scratch.0.moves.push((slot, found));
    });
    shard.scratch.0.order.sort_unstable_by_key(|&(key, _)| Reverse(key));
    while let Some((_, index)) = shard.scratch.0.order.pop() {
        let (slot, found) = shard.scratch.0.moves[index as usize];
        let holds = shard.is_undisturbed(&shard.inserters[slot]);
        let mut next = if holds { Some(found) } else { shard.move_or_sleep(slot) };
        while let Some(found) = next {
            make_move(shard, slot, found, kernels);
            next = shard.move_or_sleep(slot);
        }
    }
    shard.scratch.0.moves.clear();
    if !shard.scratch.0.dropped.is_empty() {
        shard.scratch.0.dropped.clear();
    }
}

#[inline(always)]
fn prefetch_inserter(shard: &Shard, slot: Slot, depth: Depth) {
    if let Depth::Record = depth {
        shard.inserters.prefetch_site(slot);
        return shard.inserters.prefetch(slot);
    }
    let Some(inserter) = shard.inserters.get(slot) else { return };
    let belt = |grip| match depth {
        Depth::Items => shard.segments.prefetch_grip(grip),
        _ => shard.segments.prefetch(grip.segment),
    };
    let part = |part: Handle| {
        if matches!(depth, Depth::Neighbours) && part.role() == Role::Station {
            shard.nodes.stations.prefetch(part.slot());
        }
    };
    match &inserter.pickup {
        &Pickup::Part(giver) => part(giver),
        pickup => pickup.grips().iter().copied().for_each(belt),
    }
    match inserter.dropoff {
        Dropoff::Nothing => {}
        Dropoff::Part(taker) => part(taker),
        Dropoff::Belt(grip) => belt(grip),
    }
}

#[inline]
fn make_move(shard: &mut Shard, slot: Slot, Move { item, from, to }: Move, kernels: &Kernels) {
    let (tick, state) = (shard.tick(), &mut shard.inserters[slot].state);
    state.limiter.pass(&shard.segments.clocks, tick);
    state.used_at = tick;

    if let Destination::Part(taker) = to {
        shard.deliver(taker, item);
    }
    match from {
        Origin::Belt { segment, index } => {
            shard.segments.remove_item(segment, index, kernels);
            shard.count_on_loop(segment, -1);
        }
        Origin::Part { giver, place } => shard.withdraw(giver, place),
    }
    if let Destination::Belt { segment, mut index, distance } = to {
        if let Origin::Belt { segment: taken_from, index: taken } = from {
            index -= usize::from(taken_from == segment && taken < index);
        }
        shard.segments.insert_at(segment, index, ItemPosition::still(distance), item, kernels);
        shard.count_on_loop(segment, 1);
        if shard.segments[segment].has(Flags::HAS_PICKERS) {
            shard.scratch.0.dropped.insert((segment, distance));
        }
    }
}

impl Shard {
    /// The move that an inserter can make now. If it has none, it is put to sleep until it could.
    #[inline(never)]
    fn move_or_sleep(&mut self, slot: Slot) -> Option<Move> {
        let mut wait = Wait::default();
        let found = self.seek_move(slot, &mut wait);
        found.map_err(|ticks| self.segments.sleep(Role::Inserter, slot, ticks, wait)).ok()
    }

    /// Whether the move that was found for an inserter earlier in this tick is sure to be still
    /// valid.
    #[inline(always)]
    fn is_undisturbed(&self, inserter: &Inserter) -> bool {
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
