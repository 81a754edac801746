//! What must hold of a run between ticks.

use super::{Bound, Duty, End, Link, Runs};
use crate::error::{Error, ensure};
use crate::ids::Slot;
use crate::units::HALF_TILE;

impl Runs {
    /// `in_ring` is whether its chain is one, whose clearances may have nothing to count from.
    pub fn validate(&self, slot: Slot, in_ring: bool) -> Result<(), Error> {
        let (rack, lane) = self.rack(slot);
        let run = &rack.runs[lane];
        let columns = (rack.block.stop[lane], rack.block.speed[lane]);
        ensure(columns == (run.stop(), run.speed.narrow()), "has a stale column")?;
        let has_duty = |end| rack.duties[end as usize][lane] == Duty::of(run, end);
        ensure(has_duty(End::Entry) && has_duty(End::Exit), "has a stale duty")?;
        ensure(run.len() <= run.ring.capacity(), "has a run with more items than cells")?;

        if let Some(last) = run.len().checked_sub(1) {
            ensure(self.pool.stored(&run.ring, last) == run.ring.tail(), "has a stale tail")?;
            let overhang = if run.has_machine() { HALF_TILE } else { 0 };
            let is_within = self.distance(slot, 0) <= run.length + overhang;
            ensure(is_within, "has an item past the end of its run")?;
        }
        let is_derived = |ahead: Slot| {
            let ahead = &self[ahead];
            let free = i64::from(ahead.length) - ahead.len() as i64 * i64::from(self.spacing);
            (run.clearance, run.bound) == (ahead.clearance + free, ahead.bound.min(Bound::Hard))
        };
        let is_right = match (self.own_stop(slot), run.ahead) {
            (Some(stop), _) => stop == (run.clearance, run.bound),
            (None, Link::Run(ahead)) => in_ring || is_derived(ahead),
            (None, _) => false,
        };
        ensure(is_right, "has a stale clearance")
    }
}
