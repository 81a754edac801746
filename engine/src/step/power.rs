//! The power level of each power group.
//!
//! No part stores its level. Parts share [clocks](crate::sim::clocks), so setting a level changes a
//! few clocks in each shard, and wakes the records that were stalled for lack of power.

use super::shards::Shards;
use crate::base::digest::Digest;
use crate::base::memory::{HeapSize, Map, clone_in_place};
use crate::base::units::PowerLevel;
use crate::parts::part::PowerGroup;

/// The levels that are not full.
#[derive(Default)]
pub(crate) struct Levels(Map<PowerGroup, PowerLevel>);

clone_in_place!(Levels { 0 });

impl Levels {
    pub fn of(&self, group: Option<PowerGroup>) -> PowerLevel {
        group.and_then(|group| self.0.get(&group)).copied().unwrap_or(PowerLevel::FULL)
    }

    pub fn digest(&self) -> Digest {
        let mut sum = Digest::default();
        self.0
            .iter()
            .for_each(|(group, level)| sum += Digest::of("power").and(group.0).and(level.0));
        sum
    }

    /// The groups that are not at full power, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (PowerGroup, PowerLevel)> {
        self.0.iter().map(|(&group, &level)| (group, level))
    }

    pub fn set(&mut self, group: PowerGroup, level: PowerLevel, shards: &mut Shards) {
        let old = match level {
            PowerLevel::FULL => self.0.remove(&group),
            _ => self.0.insert(group, level),
        };
        let old = old.unwrap_or(PowerLevel::FULL);
        for shard in shards.iter_mut().filter(|_| old != level) {
            let segments = &mut shard.segments;
            segments.clocks.set_level(group, level, segments.timers.tick());
            if level.0 > old.0 {
                segments.clocks.take_stalled(group).into_iter().for_each(|it| segments.resume(it));
            }
        }
    }
}

impl HeapSize for Levels {
    fn heap_size(&self) -> usize {
        self.0.heap_size()
    }
}
