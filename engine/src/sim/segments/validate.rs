//! Checks a segment's invariants between ticks, for `World::validate`.
//!
//! A segment caches its last item's distance, its items' kinds and its stop. Each is recomputed
//! here and compared.

use super::limits::NEAR;
use super::{Flags, Segments};
use crate::base::error::{Error, ensure};
use crate::base::ids::Slot;
use crate::base::units::HALF_TILE;

impl Segments {
    pub fn validate(&self, slot: Slot) -> Result<(), Error> {
        let segment = &self[slot];
        ensure(!segment.has(Flags::TRANSFER_DUE), "has an item that has yet to change segments")?;
        if let Some(last) = segment.len().checked_sub(1) {
            let has_tail = self.items.get(segment.ring, last).stored == segment.tail;
            ensure(has_tail, "has a stale tail")?;
            let overhang = if segment.has(Flags::PROCESSOR) { HALF_TILE } else { 0 };
            let is_within = self.distance(slot, 0) <= segment.length + overhang;
            ensure(is_within, "has an item past the end of its segment")?;
            let has_kinds = self.kinds_on(slot).without(segment.kinds) == Default::default();
            ensure(has_kinds, "has an item that its segment's kinds lack")?;
        }
        if !self.dirty.is_empty() || self.clocks.has_stopped_belts() {
            return Ok(());
        }
        let stop = match (self.past_centre(slot), segment.next()) {
            (Some(held), _) => held,
            (None, Some(next)) if self[next].has(Flags::SEAM) => return Ok(()),
            (None, Some(next)) => {
                self[next].stop + self[next].length - self[next].packed_length(self.spacing)
            }
            (None, None) => 0,
        };
        ensure(segment.stop.min(NEAR + 1) == stop.min(NEAR + 1), "has a stale stop")
    }
}
