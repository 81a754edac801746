//! Holding an item back for one tick, so that a swinging inserter's [narrow gap](super::squeeze)
//! widens.
//!
//! The gap clamp lets only a segment's front item hold others up. So a hold in mid-belt lowers the
//! stored distances of its item and those behind, by the same kernel that writes them back.

use super::limits::Phase;
use super::{Flags, Grip, Segments};
use crate::base::ids::Slot;
use crate::base::units::HALF_TILE;
use crate::sim::kernel::Kernels;

/// An item that may go no further than `limit` in the coming tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hold {
    segment: Slot,
    index: usize,
    distance: i32,
    limit: i32,
}

impl Segments {
    /// Finds the item that a barrier near a grip will stop. Call this between ticks, while the
    /// items are settled.
    pub fn find_hold(&mut self, grip: Grip, barrier: i32) -> Option<Hold> {
        let near = barrier - HALF_TILE..barrier;
        let (segment, index, offset) = self.first_within(grip.segment, near, grip.hint)?;
        let (distance, limit) = (self.distance(segment, index), barrier + offset);
        let is_at_processor = index == 0 && distance > self[segment].length;
        if is_at_processor || distance + self.speed(segment) <= limit {
            return None;
        }
        if self[segment].has(Flags::HAS_DROPPERS) {
            self.announce_gap(segment, distance);
        }
        Some(Hold { segment, index, distance, limit })
    }

    /// Applies a hold at the start of the Reach step, once the belts have moved on.
    pub fn hold(
        &mut self,
        Hold { segment: slot, index, distance, limit }: Hold,
        kernels: &Kernels,
    ) {
        debug_assert!((distance..distance + self.speed(slot)).contains(&limit));
        self.segments[slot.index()].stamp(self.timers.tick(), &self.clocks);
        let from_end = limit - self[slot].length;
        self.clamp_stored(slot, index, from_end + index as i32 * self.spacing, kernels);
        if index == 0 {
            // A refresh moves the front item on from `former_front`. Changing that spoils no
            // drawing, since every item is now recorded.
            let former = from_end - self.speed(slot);
            let segment = &mut self.segments[slot.index()];
            segment.former_front = segment.former_front.min(former);
            self.refresh(slot, Phase::Moving);
        }
        self.propagate(slot, Phase::Moving);
    }
}
