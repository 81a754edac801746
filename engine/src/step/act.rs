//! The Settle and Act steps: items change segments, and then processors, inserters and contacts
//! have their turns.
//!
//! Here the order of turns matters, but only among parts that share a chain, a node or a loop. All
//! such parts are in one shard, so each shard sorts its own.

use std::cmp::Reverse;

use super::hand_over::cross;
use super::prefetch::{Depth, for_each_prefetched};
use crate::base::ids::{Handle, Role, Slot};
use crate::sim::inserters::{Destination, Dropoff, Move, Origin, Pickup};
use crate::sim::kernel::Kernels;
use crate::sim::segments::{Flags, ItemPosition};
use crate::sim::shard::{ContactTurn, Shard};

/// Returns how many records had a turn.
pub(super) fn step_shard(shard: &mut Shard, kernels: &Kernels) -> usize {
    let mut work = cross(&mut shard.segments);
    let mut list = std::mem::take(&mut shard.scratch.0.due);
    for role in [Role::Processor, Role::Inserter, Role::Contact] {
        let due = shard.segments.timers.take_due(role, kernels, &mut list);
        match role {
            _ if due.is_empty() => {}
            Role::Processor => run_processors(shard, due, kernels),
            Role::Inserter => run_inserters(shard, due, kernels),
            _ => run_contacts(shard, due),
        }
        work += due.len();
    }
    shard.scratch.0.due = list;
    shard.segments.settle_dirty();
    work
}

/// Gives the due processors their turns. The rules order a chain's processors from its start to its
/// end, but the order matters only between close neighbours. So there is no sort: each processor
/// just lets any due processor close behind it go first.
#[inline(never)]
fn run_processors(shard: &mut Shard, due: &[u32], kernels: &Kernels) {
    due.iter().for_each(|&slot| shard.nodes.processors.prefetch(Slot(slot)));
    let segment_of =
        |shard: &Shard, slot| Some(shard.nodes.processors.get(Slot(slot))?.segment.slot());
    for &slot in due {
        segment_of(shard, slot).into_iter().for_each(|it| shard.segments.expect_turn(it));
    }
    for &slot in due {
        let mut next =
            segment_of(shard, slot).filter(|&it| shard.segments[it].has(Flags::CROSSING));
        while let Some(segment) = next {
            next = shard.segments.turn_before(segment);
            if next.is_some() {
                shard.scratch.0.waiting.push(segment);
            } else {
                run_processor(shard, segment, kernels);
                next = shard.scratch.0.waiting.pop();
            }
        }
    }
}

fn run_processor(shard: &mut Shard, segment: Slot, kernels: &Kernels) {
    let Shard { segments, nodes, reports, .. } = shard;
    let slot = segments.processor(segment).expect("only a processor's segment awaits a turn");
    let (processor, site) = nodes.processors.with_site(slot);
    let me = Handle::new(Role::Processor, slot);
    let (ticks, taken) = processor.turn(segments, (me, site), reports, kernels);
    segments.timers.sleep(Role::Processor, slot, ticks);
    segments.end_turn(segment);
    if taken != 0 {
        shard.count_on_loop(segment, -taken);
    }
}

/// Gives the due inserters their turns, in two passes. The first finds which of them can move an
/// item, before any has moved. The second makes the moves, least recently used inserter first, and
/// searches again if an earlier move may have spoiled one. No other inserter gets a turn, so no
/// move has to wake one within the tick.
#[inline(never)]
fn run_inserters(shard: &mut Shard, due: &[u32], kernels: &Kernels) {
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

/// Tries the due contacts once each, least recently used first. An item that passes one contact may
/// let an item pass a later contact in the same tick, so the other contacts of the two parts then
/// join the queue.
#[inline(never)]
fn run_contacts(shard: &mut Shard, due: &[u32]) {
    let turn_of = |shard: &Shard, slot: Slot| -> Option<ContactTurn> {
        let contact = shard.contacts.get(slot)?;
        Some((contact.used_at, shard.contacts.site(slot).tile, contact.side, slot))
    };
    let mut queue = std::mem::take(&mut shard.scratch.0.contacts);
    queue.extend(due.iter().filter_map(|&slot| turn_of(shard, Slot(slot))).map(Reverse));
    let (tick, mut last) = (shard.tick(), None);
    while let Some(Reverse(turn @ (.., slot))) = queue.pop() {
        if last.replace(turn) == Some(turn) {
            continue;
        }
        if let Some(item) = shard.find_crossing(slot) {
            let contact = &mut shard.contacts[slot];
            contact.used_at = tick;
            let (giver, taker) = (contact.giver, contact.taker);
            shard.deliver(taker, item);
            shard.withdraw(giver, 0);
            let others =
                [giver, taker].into_iter().flat_map(|part| shard.nodes.get(part).watchers());
            let others = others.filter(|other| other.role() == Role::Contact);
            let turns = others.filter_map(|other| turn_of(shard, other.slot()));
            queue.extend(turns.filter(|&other| other > turn && other.0 != tick).map(Reverse));
        }
        shard.rest_contact(slot);
    }
    shard.scratch.0.contacts = queue;
}
