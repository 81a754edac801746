//! The AVX2 and AVX-512 twins, chosen at run time so that users need set no build flags.
//!
//! `wide` stays 128 bits wide inside `#[target_feature]`. So these are plain loops, which the
//! compiler vectorises for the function that they are inlined into. Only AVX2's `advance` is
//! spelled out, since without mask registers a plain loop gathers its bits slowly.

use std::arch::x86_64::*;

use bytemuck::{cast_mut, cast_ref};

use super::{Alarms, Block, Clamp, Kernel, Kernels, LANES, portable};

pub fn avx2() -> Option<Kernels> {
    is_x86_feature_detected!("avx2").then_some(Kernels {
        kernel: Kernel::Avx2,
        // SAFETY: this value exists only if the processor has AVX2.
        advance: |block| unsafe { advance_avx2(block) },
        // SAFETY: as above.
        clamp: |stored, terms, distances| unsafe { clamp_avx2(stored, terms, distances) },
    })
}

pub fn avx512() -> Option<Kernels> {
    let present = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
    present.then_some(Kernels {
        kernel: Kernel::Avx512,
        // SAFETY: this value exists only if the processor has AVX-512F and AVX-512BW.
        advance: |block| unsafe { advance_avx512(block) },
        // SAFETY: as above.
        clamp: |stored, terms, distances| unsafe { clamp_avx512(stored, terms, distances) },
    })
}

#[inline(always)]
pub fn prefetch(address: *const i8) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is only a hint.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}

/// The AVX-512 kernel's loops without its instructions, so that any processor can test them.
#[cfg(test)]
pub const PLAIN: Kernels =
    Kernels { kernel: Kernel::Avx512, advance: advance_plainly, clamp: clamp_plainly };

#[target_feature(enable = "avx2")]
fn advance_avx2(block: &mut Block) -> Alarms {
    let fronts: &mut [__m256i; LANES / 8] = cast_mut(&mut block.front);
    let stops: &[__m256i; LANES / 8] = cast_ref(&block.stop);
    let speeds: &[__m128i; LANES / 8] = cast_ref(&block.speed);

    let zero = _mm256_setzero_si256();
    let (mut arrived, mut moved) = (0, zero);
    for (i, front) in fronts.iter_mut().enumerate() {
        let settled = _mm256_min_epi32(*front, stops[i]);
        let reach = _mm256_add_epi32(settled, _mm256_cvtepu16_epi32(speeds[i]));
        let passed =
            _mm256_andnot_si256(_mm256_cmpgt_epi32(*front, zero), _mm256_cmpgt_epi32(reach, zero));
        arrived |= (_mm256_movemask_ps(_mm256_castsi256_ps(passed)) as u64) << (8 * i);
        let change = _mm256_xor_si256(_mm256_min_epi32(reach, stops[i]), settled);
        moved = _mm256_or_si256(moved, change);
        *front = reach;
    }
    portable::with_timers(block, arrived, _mm256_testz_si256(moved, moved) == 0)
}

#[target_feature(enable = "avx2")]
fn clamp_avx2(stored: &[i32], terms: Clamp, distances: &mut [i32]) {
    clamp_plainly(stored, terms, distances);
}

#[target_feature(enable = "avx512f,avx512bw")]
fn advance_avx512(block: &mut Block) -> Alarms {
    advance_plainly(block)
}

#[target_feature(enable = "avx512f,avx512bw")]
fn clamp_avx512(stored: &[i32], terms: Clamp, distances: &mut [i32]) {
    clamp_plainly(stored, terms, distances);
}

#[inline(always)]
fn advance_plainly(block: &mut Block) -> Alarms {
    let (mut arrived, mut moved) = (0, 0);
    // Bits are gathered 32 at a time, in lanes as wide as the distances.
    for first in [0, 32] {
        let mut passed = 0_u32;
        for bit in 0..32 {
            let lane = first + bit;
            let (before, stop) = (block.front[lane], block.stop[lane]);
            let settled = before.min(stop);
            let reach = settled + i32::from(block.speed[lane]);
            passed |= u32::from((before <= 0) & (reach > 0)) << bit;
            moved |= reach.min(stop) ^ settled;
            block.front[lane] = reach;
        }
        arrived |= u64::from(passed) << first;
    }
    portable::with_timers(block, arrived, moved != 0)
}

#[inline(always)]
fn clamp_plainly(stored: &[i32], terms: Clamp, distances: &mut [i32]) {
    let mut limit = terms.front;
    for (distance, stored) in distances.iter_mut().zip(stored) {
        *distance = stored.wrapping_add(terms.odometer).min(limit);
        limit -= terms.spacing;
    }
}
