//! The AVX2 and AVX-512 twins, chosen at run time so that users need set no build flags.
//!
//! `wide` stays 128 bits wide inside `#[target_feature]`, so these do not use it. The clamp is a
//! plain loop, which the compiler vectorises. The others are written in AVX2's intrinsics, and
//! serve AVX-512 too: a column of an item block is just one 256-bit vector.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::blocks::{
    BLOCK_ITEMS, Clamp, Functions, ItemBlock, TimerBlock, WriteBack, list_matches,
};

pub(super) fn avx2() -> Option<Functions> {
    let present = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    present.then_some(Functions {
        // SAFETY: this value exists only if the processor has those features.
        clamp: |stored, terms, distances| unsafe { clamp_avx2(stored, terms, distances) },
        // SAFETY: as above.
        write_back: |blocks, terms| unsafe { write_back(blocks, terms) },
        // SAFETY: as above.
        find_due: |timers, now, found| unsafe { find_due(timers, now, found) },
    })
}

pub(super) fn avx512() -> Option<Functions> {
    let present = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
    avx2().filter(|_| present).map(|avx2| Functions {
        // SAFETY: this value exists only if the processor has AVX-512F and AVX-512BW.
        clamp: |stored, terms, distances| unsafe { clamp_avx512(stored, terms, distances) },
        ..avx2
    })
}

#[inline(always)]
pub fn prefetch(address: *const i8) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is only a hint.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}

#[target_feature(enable = "avx2")]
fn clamp_avx2(stored: &[i32], terms: Clamp, distances: &mut [i32]) {
    clamp(stored, terms, distances);
}

#[target_feature(enable = "avx512f,avx512bw")]
fn clamp_avx512(stored: &[i32], terms: Clamp, distances: &mut [i32]) {
    clamp(stored, terms, distances);
}

#[inline(always)]
fn clamp(stored: &[i32], terms: Clamp, distances: &mut [i32]) {
    let mut limit = terms.front;
    for (distance, stored) in distances.iter_mut().zip(stored) {
        *distance = stored.wrapping_add(terms.odometer).min(limit);
        limit -= terms.spacing;
    }
}

#[target_feature(enable = "avx2")]
fn write_back(blocks: &mut [ItemBlock], terms: &WriteBack) {
    let (splat, add, sub) = (_mm256_set1_epi32, _mm256_add_epi32, _mm256_sub_epi32);
    let (min, max, is_above) = (_mm256_min_epi32, _mm256_max_epi32, _mm256_cmpgt_epi32);
    let select = |mask, yes, no| _mm256_blendv_epi8(no, yes, mask);

    let Clamp { odometer, front, spacing } = terms.clamp;
    let (odometer, least) = (splat(odometer), splat(terms.least_drawn));
    let mut cells = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    let mut queue = _mm256_mullo_epi32(cells, splat(spacing));
    for block in blocks {
        let (stored, moved) = (cast(block.stored), _mm256_cvtepu16_epi32(cast(block.moved)));
        let free = add(stored, odometer);
        let now = min(free, sub(splat(front), queue));
        let derived = min(sub(free, splat(terms.step)), sub(splat(terms.former_front), queue));
        let is_derived = is_above(splat(terms.recorded), cells);
        let former =
            select(is_derived, max(min(derived, now), least), sub(max(free, least), moved));

        let is_early = is_above(splat(terms.start), cells);
        let is_wanted = _mm256_andnot_si256(is_early, is_above(splat(terms.end), cells));
        block.stored = cast(select(is_wanted, sub(now, odometer), stored));
        let moved = select(is_wanted, sub(max(now, least), former), moved);
        let [low, high]: [__m128i; 2] = cast(_mm256_and_si256(moved, splat(0xffff)));
        block.moved = cast(_mm_packus_epi32(low, high));
        cells = add(cells, splat(BLOCK_ITEMS as i32));
        queue = add(queue, splat(BLOCK_ITEMS as i32 * spacing));
    }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn find_due(timers: &[TimerBlock], now: u16, found: &mut [u32]) -> usize {
    let now = _mm256_set1_epi16(cast(now));
    let matches = |&[low, high]: &[__m256i; 2]| {
        let bytes = _mm256_packs_epi16(_mm256_cmpeq_epi16(low, now), _mm256_cmpeq_epi16(high, now));
        // Packing interleaves the two vectors' halves, which the permutation undoes.
        let bits = _mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(bytes));
        u64::from(bits.cast_unsigned())
    };
    list_matches(timers, found, |block| {
        let [low, high]: &[[__m256i; 2]; 2] = cast_ref(block);
        matches(low) | matches(high) << 32
    })
}
