//! The tick of one shard.
//!
//! Answering an alarm follows a trail of cache misses: a run, then its node and items, then the
//! node's other runs. So alarms are answered in batches that take each step of the trail together,
//! and ask for the memory of the next. Within a batch they are sorted by duty, and so branch alike.

use super::{Outcome, Plan};
use crate::ids::{NodeSlot, Role, Slot};
use crate::kernel::LANES;
use crate::nodes::Moment;
use crate::runs::{Duty, End, Link};
use crate::shards::Shard;

/// A batch is answered once it has this many alarms.
const BATCH: usize = 64;

/// It can be one short of that, and then get a whole rack's in one list.
const CAPACITY: usize = BATCH + LANES;

/// The lists of alarms that call a local node. In this order a chain has mostly been taken from
/// before it is given to, and so is seldom marked as starved only to be woken at once.
const CALLS: [(End, Duty, Role); 8] = [
    (End::Exit, Duty::Plain, Role::Sink),
    (End::Exit, Duty::Join, Role::Join),
    (End::Entry, Duty::Join, Role::Join),
    (End::Exit, Duty::Split, Role::Split),
    (End::Entry, Duty::Split, Role::Split),
    (End::Exit, Duty::Other, Role::Other),
    (End::Entry, Duty::Other, Role::Other),
    (End::Entry, Duty::Plain, Role::Source),
];

/// The slots of some runs, or once they have been looked up, of their nodes.
struct List {
    slots: [u32; CAPACITY],
    len: usize,
}

impl Default for List {
    fn default() -> Self {
        Self { slots: [0; CAPACITY], len: 0 }
    }
}

impl List {
    #[inline(always)]
    fn push(&mut self, slot: Slot) {
        debug_assert!(self.len < CAPACITY);
        self.slots[self.len % CAPACITY] = slot.0;
        self.len += 1;
    }

    fn runs(&self) -> impl Iterator<Item = Slot> {
        self.slots[..self.len].iter().map(|&slot| Slot(slot))
    }

    fn nodes(&self) -> impl Iterator<Item = NodeSlot> {
        self.slots[..self.len].iter().map(|&slot| NodeSlot(slot))
    }
}

/// Scratch that a thread takes from shard to shard: a list for each end and duty.
#[derive(Default)]
pub(super) struct Batch([[List; Duty::COUNT]; 2]);

/// `batch` is made when a shard first needs it, so that a world at rest does not pay for it.
pub(super) fn step(shard: &mut Shard, batch: &mut Option<Batch>, plan: Plan) -> Outcome {
    let awake = shard.runs.reach(plan.kernels);
    let mut outcome = Outcome { work: awake as u64, ..Outcome::default() };
    let Shard { runs, nodes, calls, .. } = shard;
    nodes.tick_clocks(|node| calls.push(node));
    outcome.work += calls.len() as u64;
    if !calls.is_empty() {
        let local = || calls.iter().filter(|node| node.level.is_local()).map(|node| node.slot);
        local().for_each(|node| nodes.prefetch(node));
        local().for_each(|node| nodes.prefetch_near(node));
        local().for_each(|node| nodes.prefetch_far(node));
        nodes.call(Role::Other, local(), runs, plan.moment);
        calls.retain(|node| !node.level.is_local());
    }
    if awake > 0 {
        outcome.work += batch.get_or_insert_default().answer_all(shard, plan.moment);
    }
    outcome.levels = shard.calls.iter().fold(0, |levels, node| levels | node.level.bit());
    outcome
}

impl Batch {
    /// Returns the work done, in which an alarm that needs no batch counts for a quarter.
    #[inline(never)]
    fn answer_all(&mut self, shard: &mut Shard, moment: Moment) -> u64 {
        let (racks, mut waiting, mut total) = (shard.runs.rack_count(), 0, 0);
        let (may_drain, mut streamed) = (!shard.nodes.reports_arrivals(), 0);
        for rack in 0..racks {
            streamed += shard.runs.take_alarms(
                rack,
                may_drain,
                &mut shard.nodes.ledger,
                |end, duty, slot| {
                    self.0[end as usize][duty as usize].push(slot);
                    waiting += 1;
                },
            );
            if waiting >= BATCH || (waiting > 0 && rack + 1 == racks) {
                self.look_ahead(shard);
                self.answer(shard, moment);
                total += std::mem::take(&mut waiting);
            }
        }
        total as u64 + streamed / 4
    }

    fn list(&mut self, end: End, duty: Duty) -> &mut List {
        &mut self.0[end as usize][duty as usize]
    }

    /// Asks for the memory that the answers will touch, and swaps runs for the nodes to be called.
    fn look_ahead(&mut self, Shard { runs, nodes, .. }: &mut Shard) {
        self.list(End::Exit, Duty::StandIn).runs().for_each(|slot| runs.prefetch_exit(slot));
        self.list(End::Entry, Duty::StandIn).runs().for_each(|slot| runs.prefetch_entry(slot));
        self.list(End::Exit, Duty::Cross).runs().for_each(|slot| runs.prefetch_crossing(slot));
        for (end, duty, _) in CALLS {
            let List { slots, len } = self.list(end, duty);
            for slot in &mut slots[..*len] {
                let Link::Node(node) = runs[Slot(*slot)].link(end) else { unreachable!() };
                match end {
                    End::Entry => runs.prefetch_entry(Slot(*slot)),
                    End::Exit => runs.prefetch_exit(Slot(*slot)),
                }
                nodes.prefetch(node.slot);
                *slot = node.slot.0;
            }
        }
        for (end, duty, _) in CALLS.into_iter().filter(|it| it.2.is_connector()) {
            let connectors = self.list(end, duty).nodes().filter_map(|it| nodes[it].as_connector());
            connectors.for_each(|connector| connector.prefetch(runs));
        }
        for (end, duty) in
            [(End::Exit, Duty::Plain), (End::Exit, Duty::Other), (End::Entry, Duty::Other)]
        {
            self.list(end, duty).nodes().for_each(|node| nodes.prefetch_near(node));
        }
        // The offer that an exit's alarm is about has been asked for already.
        for duty in [Duty::Join, Duty::Split] {
            let waiting = self.list(End::Entry, duty).nodes();
            waiting
                .filter_map(|it| nodes[it].as_connector())
                .for_each(|it| it.prefetch_offers(runs));
        }
        for end in [End::Exit, End::Entry] {
            self.list(end, Duty::Other).nodes().for_each(|node| nodes.prefetch_far(node));
        }
    }

    fn answer(&mut self, Shard { runs, nodes, id, calls, .. }: &mut Shard, moment: Moment) {
        for end in [End::Exit, End::Entry] {
            let links = self.list(end, Duty::Remote).runs().map(|slot| runs[slot].link(end));
            calls.extend(links.filter_map(Link::node));
        }
        self.list(End::Exit, Duty::Process).runs().for_each(|slot| runs.make_due(slot));
        self.list(End::Exit, Duty::Cross).runs().for_each(|slot| runs.cross(slot));
        nodes.drain(self.list(End::Exit, Duty::StandIn).runs(), runs, *id, moment);
        for (end, duty, role) in CALLS {
            let list = self.list(end, duty);
            if list.len > 0 {
                nodes.call(role, list.nodes(), runs, moment);
            }
        }
        nodes.spring(self.list(End::Entry, Duty::StandIn).runs(), runs);
        self.0.as_flattened_mut().iter_mut().for_each(|list| list.len = 0);
    }
}
