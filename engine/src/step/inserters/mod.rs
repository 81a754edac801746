//! The inserters' turns.
//!
//! Both sorts of inserter make [`Move`]s, in one order and by the same code. They differ in how
//! they find their next move: see [`instant`] and [`swinging`].

mod instant;
mod search;
mod swinging;

use std::cmp::Reverse;

use super::prefetch::{Depth, for_each_prefetched};
use crate::base::event::{Happening, News, Topics};
use crate::base::ids::{Handle, Role, Slot};
use crate::base::item::Stack;
use crate::parts::machine::Inlet;
use crate::sim::arms::ArmPhase;
use crate::sim::inserters::{Destination, Dropoff, Inserter, Move, Origin, Pickup};
use crate::sim::kernel::Kernels;
use crate::sim::segments::{Flags, ItemPosition, Wait};
use crate::sim::shard::Shard;

/// Gives the due inserters their turns, in two passes. The first finds which of them can move an
/// item, before any has moved. The second makes the moves, least recently used inserter first, and
/// searches again if an earlier move may have spoiled one. No other inserter gets a turn, so no
/// move has to wake one within the tick.
#[inline(always)]
pub(super) fn run_inserters(shard: &mut Shard, due: &[u32], kernels: &Kernels) {
    match shard.arms.is_unused() {
        true => run::<false>(shard, due, kernels),
        false => run::<true>(shard, due, kernels),
    }
}

/// Without `ARMS`, the code for arms is compiled out, so a shard that has none pays nothing for it.
#[inline(never)]
#[expect(clippy::redundant_closure, reason = "the shim that calls a function is not inlined")]
fn run<const ARMS: bool>(shard: &mut Shard, due: &[u32], kernels: &Kernels) {
    for_each_prefetched(
        shard,
        due,
        #[inline(always)]
        |shard, slot, depth| prefetch_inserter::<ARMS>(shard, slot, depth),
        |shard, slot| {
            if shard.inserters.get(slot).is_none() {
                return;
            }
            let Some(found @ Move { from, to, .. }) = shard.move_or_sleep::<ARMS>(slot, true)
            else {
                return;
            };
            // The second pass will most likely make this same move, so prefetch for it.
            let Shard { inserters, segments, scratch, .. } = shard;
            let (inserter, site) = inserters.with_site(slot);
            if let Origin::Belt { segment, index } = from {
                segments.prefetch_change(segment, index);
            }
            if let Destination::Belt { segment, index, .. } = to {
                segments.prefetch_change(segment, index);
            }
            let key =
                u128::from(inserter.state.used_at) << 64 | u128::from(site.tile.reading_order());
            scratch.0.order.push((key, scratch.0.moves.len() as u32));
            scratch.0.moves.push((slot, found));
        },
    );
    shard.scratch.0.order.sort_unstable_by_key(|&(key, _)| Reverse(key));
    while let Some((_, index)) = shard.scratch.0.order.pop() {
        let (slot, found) = shard.scratch.0.moves[index as usize];
        let is_valid = shard.is_undisturbed(&shard.inserters[slot], found);
        let mut next =
            if is_valid { Some(found) } else { shard.move_or_sleep::<ARMS>(slot, false) };
        while let Some(found) = next {
            make_move::<ARMS>(shard, slot, found, kernels);
            next = shard.move_or_sleep::<ARMS>(slot, false);
        }
    }
    shard.scratch.0.moves.clear();
    if !shard.scratch.0.dropped.is_empty() {
        shard.scratch.0.dropped.clear();
    }
}

#[inline(always)]
fn prefetch_inserter<const ARMS: bool>(shard: &Shard, slot: Slot, depth: Depth) {
    if let Depth::Record = depth {
        shard.inserters.prefetch_site(slot);
        if ARMS {
            shard.arms.prefetch(slot);
        }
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
    // An arm works at just one end in a tick.
    let swinging = shard.arms.get(slot).filter(|arm| ARMS && arm.spec.swing.is_some());
    let drops = swinging.map(|arm| matches!(arm.phase, ArmPhase::SwingingOut | ArmPhase::AtDrop));
    match &inserter.pickup {
        _ if drops == Some(true) => {}
        &Pickup::Part(giver) => part(giver),
        pickup => pickup.grips().iter().copied().for_each(belt),
    }
    match inserter.dropoff {
        Dropoff::Part(taker) => part(taker),
        Dropoff::Belt(grip) if drops != Some(false) => belt(grip),
        _ => {}
    }
}

#[inline]
fn make_move<const ARMS: bool>(
    shard: &mut Shard,
    slot: Slot,
    Move { item, from, to }: Move,
    kernels: &Kernels,
) {
    let (tick, state) = (shard.tick(), &mut shard.inserters[slot].state);
    state.used_at = tick;
    if !ARMS || !matches!((from, to), (Origin::Hand, _) | (_, Destination::Hand)) {
        state.limiter.pass(&shard.segments.clocks, tick, 1);
    }

    if let Destination::Part(taker) = to {
        shard.deliver(taker, item, Inlet::default());
    }
    let mut vacated = None;
    let stack = match from {
        Origin::Belt { segment, index } => {
            let most =
                if ARMS && matches!(to, Destination::Hand) { shard.room_in_hand(slot) } else { 1 };
            let (stack, was_all) = shard.segments.take_from(segment, index, most, kernels);
            if was_all {
                shard.count_on_loop(segment, -1);
                vacated = Some((segment, index));
            }
            stack
        }
        Origin::Part { giver, place } => {
            shard.withdraw(giver, place);
            item.into()
        }
        Origin::Hand => shard.take_from_hand(slot, matches!(to, Destination::Belt { .. })),
    };
    match to {
        Destination::Belt { segment, mut index, distance } => {
            index -= usize::from(vacated.is_some_and(|it| it.0 == segment && it.1 < index));
            shard.segments.insert_at(segment, index, ItemPosition::still(distance), stack, kernels);
            shard.count_on_loop(segment, 1);
            if shard.segments[segment].has(Flags::HAS_PICKERS) {
                shard.scratch.0.dropped.insert((segment, distance));
            }
        }
        Destination::Part(_) => {}
        Destination::Hand => shard.put_in_hand(slot, stack),
    }
    if shard.reports.topics.contains(Topics::INSERTERS) {
        report(shard, slot, Move { item, from, to }, stack);
    }
}

#[inline(never)]
fn report(shard: &mut Shard, slot: Slot, Move { item, from, to }: Move, stack: Stack) {
    let (site, count) = (shard.inserters.site(slot), stack.count().into());
    let picked_up = (!matches!(from, Origin::Hand)).then_some(Happening::PickedUp { item, count });
    let dropped = (!matches!(to, Destination::Hand)).then_some(Happening::Dropped { item, count });
    shard
        .reports
        .news
        .extend(picked_up.into_iter().chain(dropped).map(|it| (site, News::Event(it))));
}

impl Shard {
    /// The move that an inserter can make now. If it has none, it is put to sleep until it could.
    #[inline(never)]
    fn move_or_sleep<const ARMS: bool>(&mut self, slot: Slot, is_first_pass: bool) -> Option<Move> {
        let mut wait = Wait::default();
        let found = match self.arms.get(slot).filter(|_| ARMS).and_then(|arm| arm.spec.swing) {
            None => self.seek_instant_move::<ARMS>(slot, &mut wait),
            Some(swing) => self.seek_arm_move(slot, swing, is_first_pass, &mut wait),
        };
        found.map_err(|ticks| self.segments.sleep(Role::Inserter, slot, ticks, wait)).ok()
    }

    /// Whether the move that was found for an inserter earlier in this tick is sure to be still
    /// valid.
    #[inline(always)]
    fn is_undisturbed(&self, inserter: &Inserter, found: Move) -> bool {
        let part = |part: Handle| {
            part.role() == Role::Station
                && !self.nodes.stations[part.slot()].was_operated(self.tick())
        };
        let from = match &inserter.pickup {
            _ if matches!(found.from, Origin::Hand) => true,
            &Pickup::Part(giver) => part(giver),
            belts => belts.grips().iter().all(|&grip| self.segments.is_undisturbed(grip, false)),
        };
        from && match inserter.dropoff {
            Dropoff::Nothing => false,
            Dropoff::Part(taker) => part(taker),
            Dropoff::Belt(_) if matches!(found.to, Destination::Hand) => true,
            Dropoff::Belt(grip) => self.segments.is_undisturbed(grip, true),
        }
    }
}
