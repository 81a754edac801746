//! The kernels at their plainest.

use super::{Alarms, Block, Clamp, LANES};

pub fn advance(block: &mut Block) -> Alarms {
    let mut alarms = Alarms::default();
    for lane in 0..LANES {
        let (before, stop) = (block.front[lane], block.stop[lane]);
        let settled = before.min(stop);
        let reach = settled + i32::from(block.speed[lane]);
        block.front[lane] = reach;

        let arrived = before <= 0 && reach > 0;
        alarms.exits |= u64::from(arrived || block.exit_timer[lane] == 1) << lane;
        alarms.entries |= u64::from(block.entry_timer[lane] == 1) << lane;
        alarms.restless |= reach.min(stop) != settled;
        for timer in [&mut block.entry_timer[lane], &mut block.exit_timer[lane]] {
            *timer = timer.saturating_sub(1);
            alarms.restless |= *timer != 0;
        }
    }
    alarms
}

/// Front to back, each item held a spacing behind the one before it.
pub fn clamp(stored: &[i32], terms: Clamp, distances: &mut [i32]) {
    let mut limit = terms.front;
    for (distance, stored) in distances.iter_mut().zip(stored) {
        *distance = stored.wrapping_add(terms.odometer).min(limit);
        limit = *distance - terms.spacing;
    }
}
