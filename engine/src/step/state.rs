//! The state of a step: everything that a tick changes.
//!
//! A tick gets this by mutable reference and the [`Graph`] by shared reference, so the types show
//! that it cannot change how the factory fits together.

use super::journal::Journal;
use super::power::Levels;
use super::shards::Shards;
use super::taps::Taps;
use crate::base::event::Topics;
use crate::base::memory::{HeapSize, clone_in_place};
use crate::base::units::PowerLevel;
use crate::graph::Graph;
use crate::parts::part::PowerGroup;

pub(crate) struct StepState {
    pub shards: Shards,
    pub journal: Journal,
    pub taps: Taps,
    pub levels: Levels,
}

clone_in_place!(StepState { shards, journal, taps, levels });

impl StepState {
    /// The state of an empty world, once `tick` ticks have run.
    pub fn new(spacing: i32, tick: u64) -> Self {
        let (journal, taps, levels) = Default::default();
        Self { shards: Shards::new(spacing, tick), journal, taps, levels }
    }

    pub fn level(&self, group: PowerGroup) -> PowerLevel {
        self.levels.of(Some(group))
    }

    pub fn set_level(&mut self, group: PowerGroup, level: PowerLevel) {
        self.levels.set(group, level, &mut self.shards);
    }

    pub fn subscribe(&mut self, topics: Topics) {
        self.journal.topics = topics;
        self.shards.iter_mut().for_each(|shard| shard.subscribe(topics));
        if !topics.contains(Topics::JAMS) {
            self.taps.forget_halts();
        }
    }

    /// Collects the shards' news and the items that passed taps, after a tick that had either.
    pub(super) fn gather_reports(&mut self, graph: &Graph) {
        self.taps.count_passes(graph, &mut self.shards, &mut self.journal);
        self.shards.iter_mut().for_each(|shard| self.journal.gather(shard));
    }

    pub fn look_for_jams(&mut self, graph: &Graph) {
        self.taps.look_for_jams(graph, &mut self.shards, &mut self.journal);
    }

    /// Makes the news of a tick, or of a command after it, ready for the game to read.
    pub fn publish(&mut self) {
        self.journal.publish(self.shards.tick());
    }
}

impl HeapSize for StepState {
    fn heap_size(&self) -> usize {
        let reports = self.journal.heap_size() + self.taps.heap_size();
        self.shards.heap_size() + self.levels.heap_size() + reports
    }
}
