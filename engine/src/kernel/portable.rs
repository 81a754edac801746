//! The kernels in `wide`'s vectors, whose instructions are chosen at compile time.

use bytemuck::{cast_mut, cast_ref};
use wide::{i32x8, u8x16, u16x8};

use super::{Alarms, Block, Clamp, LANES, scalar};

pub fn advance(block: &mut Block) -> Alarms {
    let fronts: &mut [i32x8; LANES / 8] = cast_mut(&mut block.front);
    let stops: &[i32x8; LANES / 8] = cast_ref(&block.stop);
    let speeds: &[u16x8; LANES / 8] = cast_ref(&block.speed);

    let zero = i32x8::splat(0);
    let (mut arrived, mut moved) = (0, zero);
    for (i, front) in fronts.iter_mut().enumerate() {
        let settled = front.min(stops[i]);
        let reach = settled + i32x8::from_u16x8(speeds[i]);
        arrived |= u64::from((reach.simd_gt(zero) & !front.simd_gt(zero)).to_bitmask()) << (8 * i);
        moved |= reach.min(stops[i]) ^ settled;
        *front = reach;
    }
    with_timers(block, arrived, moved != zero)
}

/// The second half of `advance`, once the fronts have moved.
#[inline(always)]
pub fn with_timers(block: &mut Block, arrived: u64, moved: bool) -> Alarms {
    let (entries, entry_running) = count_down(&mut block.entry_timer);
    let (exits, exit_running) = count_down(&mut block.exit_timer);
    Alarms { exits: arrived | exits, entries, restless: moved | entry_running | exit_running }
}

/// Returns the timers that ran out, and whether any is still running.
#[inline(always)]
pub fn count_down(timers: &mut [u8; LANES]) -> (u64, bool) {
    let (zero, one) = (u8x16::splat(0), u8x16::splat(1));
    let (mut due, mut running) = (0, zero);
    for (i, timers) in cast_mut::<_, [u8x16; LANES / 16]>(timers).iter_mut().enumerate() {
        due |= u64::from(timers.simd_eq(one).to_bitmask()) << (16 * i);
        *timers = timers.saturating_sub(one);
        running |= *timers;
    }
    (due, running != zero)
}

pub fn clamp(stored: &[i32], terms: Clamp, distances: &mut [i32]) {
    // Two vectors a round, each with limits of its own: one running limit would serialise the loop.
    const ROUND: usize = 16;
    let limits_from = |first: usize| {
        i32x8::from_array(std::array::from_fn(|i| terms.front - (first + i) as i32 * terms.spacing))
    };
    let mut limits = [limits_from(0), limits_from(8)];
    let odometer = i32x8::splat(terms.odometer);
    let stride = i32x8::splat(ROUND as i32 * terms.spacing);

    let (rounds, stored_rest) = stored.as_chunks::<ROUND>();
    let (outs, distances_rest) = distances.as_chunks_mut::<ROUND>();
    for (stored, out) in rounds.iter().zip(outs) {
        let stored: [i32x8; 2] = bytemuck::cast(*stored);
        *out = bytemuck::cast([0, 1].map(|half| (stored[half] + odometer).min(limits[half])));
        limits = limits.map(|limit| limit - stride);
    }
    let front = terms.front - (rounds.len() * ROUND) as i32 * terms.spacing;
    scalar::clamp(stored_rest, Clamp { front, ..terms }, distances_rest);
}
