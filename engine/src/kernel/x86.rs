//! The AVX2 and AVX-512 twins, chosen at run time so that users need set no build flags.
//!
//! `wide` stays 128 bits wide inside `#[target_feature]`. So these are plain loops, which the
//! compiler vectorises for the function that they are inlined into. Only AVX2's `advance` is
//! spelled out, since without mask registers a plain loop gathers its bits slowly.

use std::arch::x86_64::*;

use bytemuck::{cast_mut, cast_ref};

use super::{Alarms, Block, Clamp, Kernel, Kernels, portable};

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
    let fronts: &mut [[__m256i; 4]; 2] = cast_mut(&mut block.front);
    let stops: &[[__m256i; 4]; 2] = cast_ref(&block.stop);
    let speeds: &[[__m128i; 4]; 2] = cast_ref(&block.speed);
    let entry_timers: &mut [__m256i; 2] = cast_mut(&mut block.entry_timer);
    let exit_timers: &mut [__m256i; 2] = cast_mut(&mut block.exit_timer);

    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi8(1));
    let (mut exits, mut entries, mut restless) = (0, 0, zero);
    for half in 0..2 {
        let mut passed = [zero; 4];
        for (i, front) in fronts[half].iter_mut().enumerate() {
            let (stop, speed) = (stops[half][i], _mm256_cvtepu16_epi32(speeds[half][i]));
            let reach = _mm256_add_epi32(_mm256_min_epi32(*front, stop), speed);
            let was_past = _mm256_cmpgt_epi32(*front, zero);
            passed[i] = _mm256_andnot_si256(was_past, _mm256_cmpgt_epi32(reach, zero));
            // It moves if it is short of its stop, and has a speed.
            let room = _mm256_sub_epi32(_mm256_max_epi32(*front, stop), *front);
            restless = _mm256_or_si256(restless, _mm256_min_epu32(room, speed));
            *front = reach;
        }
        // A byte for each run. Packing interleaves the vectors' halves, which the shuffle undoes.
        let low = _mm256_packs_epi32(passed[0], passed[1]);
        let high = _mm256_packs_epi32(passed[2], passed[3]);
        let order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
        let passed = _mm256_permutevar8x32_epi32(_mm256_packs_epi16(low, high), order);

        let mut count_down = |timers: &mut __m256i| {
            let ran_out = _mm256_cmpeq_epi8(*timers, one);
            *timers = _mm256_subs_epu8(*timers, one);
            restless = _mm256_or_si256(restless, *timers);
            ran_out
        };
        let bits = |bytes| u64::from(_mm256_movemask_epi8(bytes).cast_unsigned()) << (32 * half);
        entries |= bits(count_down(&mut entry_timers[half]));
        exits |= bits(_mm256_or_si256(passed, count_down(&mut exit_timers[half])));
    }
    Alarms { exits, entries, restless: _mm256_testz_si256(restless, restless) == 0 }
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
