//! The portable SIMD kernels, written with the `wide` crate.
//!
//! `wide` picks its instructions at compile time, so these run on every target. They are the
//! fallback where no kernel for the CPU is chosen at run time.

use bytemuck::{cast, cast_ref};
use wide::{i16x8, i32x8, u16x8};

use super::blocks::{
    BLOCK_ITEMS, Clamp, Functions, ItemBlock, TimerBlock, WriteBack, list_matches,
};
use super::scalar;

pub(super) const FUNCTIONS: Functions = Functions { clamp, write_back, find_due };

pub fn clamp(stored: &[i32], terms: Clamp, distances: &mut [i32]) {
    // Each round handles two vectors, each with its own limits. A single running limit would make
    // every round wait for the one before.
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

pub fn write_back(blocks: &mut [ItemBlock], terms: &WriteBack) {
    let Clamp { odometer, front, spacing } = terms.clamp;
    let (odometer, least) = (i32x8::splat(odometer), i32x8::splat(terms.least_drawn));
    let mut cells = i32x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
    let mut queue = cells * i32x8::splat(spacing);
    for block in blocks {
        let (stored, moved) = (i32x8::from_array(block.stored), u16x8::from(block.moved));
        let (free, moved) = (stored + odometer, i32x8::from_u16x8(moved));
        let now = free.min(i32x8::splat(front) - queue);
        let derived = (free - terms.step).min(i32x8::splat(terms.former_front) - queue);
        let is_derived = cells.simd_lt(i32x8::splat(terms.recorded));
        let former = is_derived.select(derived.min(now).max(least), free.max(least) - moved);

        let is_wanted =
            cells.simd_lt(i32x8::splat(terms.end)) & !cells.simd_lt(i32x8::splat(terms.start));
        block.stored = is_wanted.select(now - odometer, stored).to_array();
        block.moved = is_wanted.select(now.max(least) - former, moved).to_array().map(|n| n as u16);
        cells += i32x8::splat(BLOCK_ITEMS as i32);
        queue += i32x8::splat(BLOCK_ITEMS as i32 * spacing);
    }
}

pub fn find_due(timers: &[TimerBlock], now: u16, found: &mut [u32]) -> usize {
    let now = i16x8::splat(cast(now));
    list_matches(timers, found, |block| {
        let vectors: &[i16x8; 8] = cast_ref(block);
        vectors
            .iter()
            .rfold(0, |bits, ticks| bits << 8 | u64::from(ticks.simd_eq(now).to_bitmask()))
    })
}
