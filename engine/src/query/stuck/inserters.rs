//! Read-only checks of what an inserter could do, for `why_stuck`.
//!
//! They ask the same questions as an inserter's turn in [`sim::inserters`](crate::sim::inserters),
//! but move no item and set no timer.

use crate::base::item::Item;
use crate::sim::inserters::{Dropoff, Inserter, Pickup};
use crate::sim::segments::Grip;
use crate::sim::shard::Shard;

/// Why an item cannot be dropped on a belt.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    NoGap,
    FullLoop,
}

impl Shard {
    /// Whether an inserter would move an item in a tick, if it had the credit.
    pub(super) fn can_move(&self, inserter: &Inserter, tick: u64) -> bool {
        match inserter.dropoff {
            Dropoff::Nothing => false,
            Dropoff::Part(taker) => {
                let is_taken =
                    |item| self.nodes.would_take(taker, item, &self.segments.clocks, tick);
                self.find_item(inserter, tick, is_taken).is_some()
            }
            Dropoff::Belt(grip) => {
                self.find_item(inserter, tick, |_| true).is_some() && self.obstacle(grip).is_none()
            }
        }
    }

    /// The first item that an inserter wants, can pick up in `tick`, and for which `is_taken` is
    /// true.
    pub(super) fn find_item(
        &self,
        inserter: &Inserter,
        tick: u64,
        is_taken: impl Fn(Item) -> bool,
    ) -> Option<Item> {
        let wanted = |item| inserter.state.wants(item) && is_taken(item);
        if let Pickup::Part(giver) = inserter.pickup {
            let (place, item) = self.nodes.find_offer(giver, wanted)?;
            return (place < self.nodes.quota(giver, &self.segments.clocks, tick)).then_some(item);
        }
        inserter.pickup.grips().iter().find_map(|&grip| self.segments.find_item(grip, wanted))
    }

    /// What keeps an item from being dropped at a grip, if anything does.
    pub(super) fn obstacle(&self, grip: Grip) -> Option<Obstacle> {
        if self.segments.in_loop(grip.segment).is_some_and(|id| self.loops.free_places(id) <= 0) {
            return Some(Obstacle::FullLoop);
        }
        self.segments.find_gap(grip).is_none().then_some(Obstacle::NoGap)
    }
}
