//! A stand-in for the prefetch instruction, which wasm lacks.

use std::mem::MaybeUninit;

use super::prefetch::LINE;

/// Loads a byte from each line's worth of a value, and drops it. Nothing waits for those loads, so
/// the CPU overlaps their cache misses with any that follow soon after.
#[inline(always)]
pub fn touch<T>(value: &T) {
    let first = std::ptr::from_ref(value).cast::<MaybeUninit<u8>>();
    for offset in (0..size_of::<T>()).step_by(LINE) {
        // SAFETY: the byte lies within a borrowed value, and is not assumed to be initialised.
        unsafe { first.add(offset).read_volatile() };
    }
}
