//! One tick, spread over threads, and the [state](StepState) that it changes.
//!
//! 1. Each shard moves its belts, and gives turns to its own nodes ([`hand_over`]).
//! 2. One thread gives turns to the nodes of the border shard, whose chains lie in several others.
//! 3. Each shard settles its items, and runs its processors, inserters and contacts ([`act`]).
//! 4. One thread gathers the events, and counts the items that passed meters.
//!
//! A shard that has no chain at a border node does steps 1 and 3 at once, while it is in cache.
//! Every thread has sole use of what it touches, so there are no locks.

mod act;
mod contacts;
mod hand_over;
mod inserters;
mod journal;
mod power;
mod prefetch;
mod shards;
mod state;
mod taps;

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::graph::Graph;
use crate::sim::kernel::Kernels;
use crate::sim::shard::Shard;

pub(crate) use journal::drain_reports;
pub(crate) use shards::Shards;
pub(crate) use state::StepState;
pub(crate) use taps::Halt;

/// Runs ticks, on several threads when the last one had enough work to pay for waking them.
#[derive(Clone)]
pub(crate) struct Scheduler {
    pub threshold: u64,
    pub parallel_ticks: u64,
    last_work: u64,
}

/// What came of stepping some shards.
#[derive(Clone, Copy, Default)]
struct Outcome {
    /// How many records had a turn.
    work: usize,
    /// Some shard has news, or items that have passed taps.
    has_reports: bool,
}

impl Outcome {
    fn of(shard: &Shard, work: usize) -> Self {
        let has_reports = !shard.reports.news.is_empty() || !shard.segments.passes.is_empty();
        Self { work, has_reports }
    }

    fn and(self, other: Self) -> Self {
        Self { work: self.work + other.work, has_reports: self.has_reports | other.has_reports }
    }
}

impl Default for Scheduler {
    fn default() -> Self {
        Self { threshold: 600, parallel_ticks: 0, last_work: 0 }
    }
}

impl Scheduler {
    /// How many records had a turn in the last tick.
    #[cfg(test)]
    pub fn last_work(&self) -> u64 {
        self.last_work
    }

    pub fn step(&mut self, graph: &Graph, state: &mut StepState, kernels: &Kernels) {
        let is_busy = self.last_work >= self.threshold && state.shards.len() > 1;
        let outcome = match is_busy {
            // Within a scope the pool's threads stay awake from one pass to the next.
            #[cfg(feature = "parallel")]
            true if rayon::current_num_threads() > 1 => {
                self.parallel_ticks += 1;
                rayon::scope(|_| step(graph, &mut state.shards, kernels, true))
            }
            _ => step(graph, &mut state.shards, kernels, false),
        };
        if outcome.has_reports {
            state.gather_reports(graph);
        }
        self.last_work = outcome.work as u64;
    }
}

fn step(graph: &Graph, shards: &mut Shards, kernels: &Kernels, in_parallel: bool) -> Outcome {
    let first = for_each_shard(shards.as_mut_slice(), in_parallel, |shard| {
        let mut work = hand_over::step_shard(shard, kernels);
        if !shard.segments.has_border_links() {
            work += act::step_shard(shard, kernels);
        }
        Outcome::of(shard, work)
    });
    let work = hand_over::step_border(graph, shards, kernels);
    let border = Outcome::of(shards.border(), work);
    if shards.border().nodes.len() == 0 {
        return first;
    }
    let second = for_each_shard(shards.as_mut_slice(), in_parallel, |shard| {
        let work =
            if shard.segments.has_border_links() { act::step_shard(shard, kernels) } else { 0 };
        Outcome::of(shard, work)
    });
    first.and(border).and(second)
}

fn for_each_shard(
    shards: &mut [Shard],
    in_parallel: bool,
    step: impl Fn(&mut Shard) -> Outcome + Send + Sync,
) -> Outcome {
    match in_parallel {
        #[cfg(feature = "parallel")]
        true => {
            shards.par_iter_mut().with_max_len(1).map(step).reduce(Outcome::default, Outcome::and)
        }
        _ => shards.iter_mut().map(step).fold(Outcome::default(), Outcome::and),
    }
}
