//! The `gap-list` baseline for connected factories, by the method that Factorio describes in its
//! Friday Facts 176.
//!
//! A line stores the gaps between its items, and moves them all by shrinking one gap. Every sort of
//! part has an active list, and each tick updates what is on it. A part that cannot go on leaves
//! its list, and sleeps until the part that it waits for wakes it.
//!
//! It follows the engine's rules item for item, but only for the parts that [`build`] accepts.

mod active;
mod arms;
mod build;
mod inserters;
mod lines;
mod machines;
mod nodes;
mod rate_limiter;

use self::arms::Arms;
use self::inserters::Inserters;
use self::lines::Lines;
use self::machines::Machines;
use self::nodes::Nodes;
use super::Baseline;

/// How many bits a kind takes. So a set of kinds fits in a `u64`.
const KIND_BITS: u32 = 6;

/// A factory of belts, splitters, assemblers and inserters, moved with gap lists.
pub struct ConnectedGapList {
    tick: u32,
    lines: Lines,
    nodes: Nodes,
    machines: Machines,
    /// All of its inserters are in one of these two.
    inserters: Inserters,
    arms: Arms,
}

impl Baseline for ConnectedGapList {
    fn step(&mut self) {
        self.tick += 1;
        self.arms.barriers.drain(..).for_each(|barrier| self.lines.hold_behind(barrier));
        self.lines.advance();
        self.nodes.hand_over(&mut self.lines, self.tick);
        self.machines.craft(&mut self.lines.awake.inserters);
        self.inserters.act(&mut self.lines, &mut self.machines, self.tick);
        self.arms.act(&mut self.lines, &mut self.machines, self.tick);
    }

    fn delivered(&self) -> &[u64] {
        &self.nodes.delivered
    }

    fn carried(&self) -> usize {
        self.lines.item_count()
    }
}

#[cfg(test)]
mod tests;
