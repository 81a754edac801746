//! Asking for memory before it is needed.

/// Starts loading a value's cache line. A hand-over is mostly cache misses, which overlap only if
/// they are asked for well before they are needed.
#[inline(always)]
pub(crate) fn prefetch<T>(values: &[T], index: usize) {
    prefetch_within(values, index, 0);
}

/// As [`prefetch`], for the line that lies so many bytes into the value.
#[inline(always)]
pub(crate) fn prefetch_within<T>(values: &[T], index: usize, bytes: usize) {
    prefetch_at(values.as_ptr().wrapping_add(index).wrapping_byte_add(bytes));
}

/// As [`prefetch`], for every line of a value.
#[inline(always)]
pub(crate) fn prefetch_whole<T>(value: &T) {
    let bytes = (0..size_of::<T>()).step_by(64).chain([size_of::<T>() - 1]);
    bytes.for_each(|bytes| prefetch_within(std::slice::from_ref(value), 0, bytes));
}

/// As [`prefetch`], for the line at an address.
#[inline(always)]
pub(crate) fn prefetch_at<T: ?Sized>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    super::x86::prefetch(address.cast());
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
