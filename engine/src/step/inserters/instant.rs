//! What an instant inserter can move. It takes an item only when it can drop that in the same move.

use crate::base::ids::{Handle, Role, Slot};
use crate::sim::inserters::{Destination, Dropoff, Move};
use crate::sim::segments::Wait;
use crate::sim::shard::Shard;
use crate::sim::timers::{NEVER, Ticks};

impl Shard {
    /// Finds a move. If there is none, returns the fewest ticks until there could be one, and sets
    /// `wait` to the changes that could make that sooner.
    #[inline(always)]
    pub(super) fn seek_instant_move<const ARMS: bool>(
        &mut self,
        slot: Slot,
        wait: &mut Wait,
    ) -> Result<Move, Ticks> {
        let (item, from) = self.seek_pickup::<true, ARMS>(slot, wait)?;
        *wait = Wait::default();
        let Self { inserters, segments, loops, .. } = self;
        let to = match &mut inserters[slot].dropoff {
            Dropoff::Nothing => return Err(NEVER),
            Dropoff::Part(taker) => Destination::Part(*taker),
            Dropoff::Belt(grip) => {
                if !loops.admits(segments.in_loop(grip.segment), Handle::new(Role::Inserter, slot))
                {
                    return Err(NEVER);
                }
                let (index, distance) = segments.seek_gap(grip, wait)?;
                Destination::Belt { segment: grip.segment, index, distance }
            }
        };
        Ok(Move { item, from, to })
    }
}
