//! One tick, spread over threads.
//!
//! The shards are the leaves of a binary tree. A leaf advances its runs and calls the nodes that
//! are all its own. A branch waits for its halves, and then calls the nodes that straddle them. So
//! every thread has sole use of what it touches, with no lock.
//!
//! The Act step needs every item settled, and so is a second pass, if any processor is due.

mod leaf;

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::kernel::Kernels;
use crate::network::Network;
use crate::nodes::Moment;
use crate::shards::{Shard, Span};

/// Runs ticks, on several threads when the last one had enough work to pay for waking them.
#[derive(Clone)]
pub(crate) struct Scheduler {
    pub threshold: u64,
    pub parallel_ticks: u64,
    last_work: u64,
}

/// What came of ticking some shards.
#[derive(Clone, Copy, Default)]
struct Outcome {
    /// Racks advanced and alarms answered.
    work: u64,
    /// The levels at which calls are waiting, a bit each.
    levels: u64,
}

impl Outcome {
    fn and(self, other: Self) -> Self {
        Self { work: self.work + other.work, levels: self.levels | other.levels }
    }
}

#[derive(Clone, Copy)]
struct Plan<'a> {
    kernels: &'a Kernels,
    moment: Moment<'a>,
    /// A span is shared between threads if it has more shards than this.
    grain: usize,
}

impl Default for Scheduler {
    fn default() -> Self {
        Self { threshold: 600, parallel_ticks: 0, last_work: 0 }
    }
}

impl Scheduler {
    pub fn step(&mut self, network: &mut Network, kernels: &Kernels, tick: u64) {
        let (mut span, free_places) = network.lend();
        let parallel = self.last_work >= self.threshold && span.shards.len() > 1 && threads() > 1;
        // Few and large tasks cost less to hand out, and keep each shard in one core's cache.
        let tasks = self.last_work.checked_div(self.threshold / 2).unwrap_or(u64::MAX);
        let grain = if parallel { (span.shards.len() as u64 / tasks) as usize } else { usize::MAX };
        let plan = Plan { kernels, moment: Moment { tick, free_places }, grain };
        let outcome = step_span(&mut span, plan);
        if outcome.work > 0 || !network.inserters.is_empty() {
            network.share_out_loops(tick);
            act(network.shards.span().shards, kernels, tick, parallel);
            network.follow_up(tick, kernels);
        }
        self.last_work = outcome.work;
        self.parallel_ticks += u64::from(parallel);
    }
}

fn act(shards: &mut [Shard], kernels: &Kernels, tick: u64, parallel: bool) {
    let act = |Shard { runs, nodes, .. }: &mut Shard| nodes.act(runs, kernels, tick);
    match parallel && shards.iter().any(|shard| shard.runs.has_due()) {
        #[cfg(feature = "parallel")]
        true => shards.par_iter_mut().for_each(act),
        _ => shards.iter_mut().filter(|shard| shard.runs.has_due()).for_each(act),
    }
}

/// Ticks some shards, and calls the nodes that need no others.
fn step_span(span: &mut Span, plan: Plan) -> Outcome {
    let is_shared = span.shards.len() > plan.grain;
    let outcome = match is_shared.then(|| span.halves()).flatten() {
        #[cfg(feature = "parallel")]
        Some((mut low, mut high)) => {
            let (low, high) =
                rayon::join(|| step_span(&mut low, plan), || step_span(&mut high, plan));
            low.and(high)
        }
        _ => step_leaves(span.shards, plan),
    };
    let level = span.level();
    if outcome.levels & level.and_below() != 0 {
        for index in 0..span.shards.len() {
            let mut calls = std::mem::take(&mut span.shards[index].calls);
            for node in calls.extract_if(.., |node| node.level <= level) {
                span.with_nodes(node.shard, |nodes, span| {
                    nodes.call(node.role, [node.slot], span, plan.moment);
                });
            }
            span.shards[index].calls = calls;
        }
    }
    Outcome { levels: outcome.levels & !level.and_below(), ..outcome }
}

/// Not inlined, so that the scratch is on the stack once and not at each level of the tree.
#[inline(never)]
fn step_leaves(shards: &mut [Shard], plan: Plan) -> Outcome {
    let mut batch = None;
    let outcomes = shards.iter_mut().map(|shard| leaf::step(shard, &mut batch, plan));
    outcomes.fold(Outcome::default(), Outcome::and)
}

/// How many threads a tick that began on this one could use.
fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}
