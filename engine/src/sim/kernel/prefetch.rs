//! Prefetching: starting to load memory before it is needed.
//!
//! A hand-over is mostly cache misses. Misses cost little if they overlap, and they overlap only if
//! the CPU is told the addresses well ahead. A prefetch is a hint, so any address will do.

/// The bytes in a cache line.
pub(super) const LINE: usize = 64;

/// Prefetches the cache line at an address.
#[inline(always)]
fn prefetch_line<T: ?Sized>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    super::x86::prefetch(address.cast());
    #[cfg(target_arch = "aarch64")]
    super::arm::prefetch(address.cast());
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

/// Prefetches every cache line of a value. On wasm it does nothing.
#[inline(always)]
pub(crate) fn prefetch<T>(value: *const T) {
    (0..size_of::<T>()).step_by(LINE).for_each(|at| prefetch_line(value.wrapping_byte_add(at)));
    if align_of::<T>() < size_of::<T>().min(LINE) {
        prefetch_line(value.wrapping_byte_add(size_of::<T>() - 1));
    }
}

/// Prefetches an element of a slice. The index need not be in range.
#[inline(always)]
pub(crate) fn prefetch_element<T>(values: &[T], index: usize) {
    prefetch(values.as_ptr().wrapping_add(index));
    #[cfg(target_arch = "wasm32")]
    values.get(index).into_iter().for_each(super::wasm::touch);
}
