//! The Settle and Act steps: items change segments, and then processors, inserters and contacts
//! have their turns.
//!
//! Here the order of turns matters, but only among parts that share a chain, a node or a loop. All
//! such parts are in one shard, so each shard sorts its own.

use super::contacts::run_contacts;
use super::hand_over::cross;
use super::inserters::run_inserters;
use crate::base::ids::{Handle, Role, Slot};
use crate::sim::kernel::Kernels;
use crate::sim::segments::Flags;
use crate::sim::shard::Shard;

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
            segment_of(shard, slot).filter(|&it| shard.segments[it].has(Flags::TRANSFER_DUE));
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
