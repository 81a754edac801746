//! Read-only checks of what an inserter could do, for `why_stuck`.
//!
//! They ask the same questions as an inserter's turn, but move no item and set no timer.

use crate::base::ids::Slot;
use crate::base::item::Item;
use crate::parts::machine::Inlet;
use crate::parts::part::Swing;
use crate::sim::arms::{Arm, ArmPhase};
use crate::sim::inserters::{Dropoff, Pickup};
use crate::sim::segments::Grip;
use crate::sim::shard::Shard;

/// Why an item cannot be dropped on a belt.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    NoGap,
    FullLoop,
}

impl Shard {
    pub(super) fn swinging_arm(&self, slot: Slot) -> Option<&Arm> {
        self.arms.get(slot).filter(|arm| arm.spec.swing.is_some())
    }

    /// The most items that an inserter moves at once.
    pub(super) fn hand_size(&self, slot: Slot) -> u8 {
        self.arms.get(slot).and_then(|arm| arm.spec.swing).map_or(1, |swing| swing.hand)
    }

    /// About how many items a tick an inserter moves if nothing holds it up.
    pub(super) fn items_a_tick(&self, slot: Slot) -> f64 {
        let (limiter, clocks) = (self.inserters[slot].state.limiter, &self.segments.clocks);
        let Some(Swing { half, hand, .. }) = self.arms.get(slot).and_then(|arm| arm.spec.swing)
        else {
            return limiter.items_a_tick(clocks).unwrap_or(f64::INFINITY);
        };
        // At a belt, each item after the first takes another tick.
        let swing = 2.0 * half as f64 / limiter.clock(clocks).per_tick as f64;
        f64::from(hand) / (swing + f64::from(hand - 1))
    }

    /// The item that a swinging inserter waits to drop.
    pub(super) fn item_to_drop(&self, slot: Slot) -> Option<Item> {
        self.swinging_arm(slot).filter(|arm| arm.phase == ArmPhase::AtDrop)?.hand.first()
    }

    /// Whether an inserter would take an item from its pickup, once it is there. An arm that is on
    /// its way, or about to leave, will come back with an empty hand.
    pub(super) fn wants(&self, slot: Slot, item: Item) -> bool {
        let arm = self.arms.get(slot);
        let is_listed = arm.is_none_or(|arm| match arm.phase {
            ArmPhase::AtPickup if !self.leaves_with_part_load(slot, arm) => arm.wants(item),
            _ => arm.allows(item.kind()),
        });
        is_listed && self.inserters[slot].state.wants(None, item)
    }

    /// Whether an arm that is at its pickup holds something, and will not wait for more.
    fn leaves_with_part_load(&self, slot: Slot, arm: &Arm) -> bool {
        arm.hand.count() > 0
            && (arm.spec.swing.is_some_and(|it| !it.waits) || self.has_only_other_kinds(slot))
    }

    /// Whether an inserter would move an item in a tick if it had the credit, or is swinging.
    pub(super) fn can_move(&self, slot: Slot, tick: u64) -> bool {
        let (inserter, clocks) = (&self.inserters[slot], &self.segments.clocks);
        if let Some(arm) = self.swinging_arm(slot) {
            return match (arm.phase, arm.hand.first(), inserter.dropoff) {
                (ArmPhase::AtPickup, _, dropoff) => {
                    let is_taken = |item| match dropoff {
                        Dropoff::Nothing => false,
                        Dropoff::Part(taker) => self.nodes.accepts(taker, item, Inlet::default()),
                        Dropoff::Belt(_) => true,
                    };
                    self.leaves_with_part_load(slot, arm)
                        || self.find_item(slot, tick, is_taken).is_some()
                }
                (ArmPhase::AtDrop, Some(_), Dropoff::Nothing) => false,
                (ArmPhase::AtDrop, Some(item), Dropoff::Part(taker)) => {
                    self.nodes.accepts_from_hand(taker, item) && self.nodes.get(taker).is_on(clocks)
                }
                (ArmPhase::AtDrop, Some(_), Dropoff::Belt(grip)) => self.obstacle(grip).is_none(),
                _ => true,
            };
        }
        match inserter.dropoff {
            Dropoff::Nothing => false,
            Dropoff::Part(taker) => {
                let is_taken =
                    |item| self.nodes.would_take(taker, item, Inlet::default(), clocks, tick);
                self.find_item(slot, tick, is_taken).is_some()
            }
            Dropoff::Belt(grip) => {
                self.find_item(slot, tick, |_| true).is_some() && self.obstacle(grip).is_none()
            }
        }
    }

    /// The first item that an inserter wants, can pick up in `tick`, and for which `is_taken` is
    /// true.
    pub(super) fn find_item(
        &self,
        slot: Slot,
        tick: u64,
        is_taken: impl Fn(Item) -> bool,
    ) -> Option<Item> {
        let inserter = &self.inserters[slot];
        let wanted = |item| self.wants(slot, item) && is_taken(item);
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
        let has_power = self.segments.speed(grip.segment) > 0;
        self.segments.find_gap(grip).filter(|_| has_power).is_none().then_some(Obstacle::NoGap)
    }
}
