//! Reading a caller's lists, and reading and writing the structs that carry their size.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr::NonNull;
use std::slice;

use super::{BwStatus, Failure, Outcome};

/// Far above any struct's size, so that a `size` that was never set is likely to be caught.
const MAX_SIZE: usize = 4096;

/// A struct that a later release may add fields to, at its end, for which zero is the default.
///
/// # Safety
/// It is `repr(C)`, has no padding, starts with its size as a `u32`, and any bytes are a valid
/// value of it.
pub(crate) unsafe trait Growable: Copy + Default {
    /// Its size in the first header that had it. When the struct grows, write that size here.
    const FIRST_SIZE: usize = size_of::<Self>();
}

pub(crate) fn required<T>(pointer: Option<T>, name: &str) -> Outcome<T> {
    pointer.ok_or_else(|| Failure::null(name))
}

/// Writes a value that never grows.
pub(crate) fn answer<T>(to: Option<&mut MaybeUninit<T>>, name: &str, value: T) -> Outcome {
    required(to, name)?.write(value);
    Ok(())
}

/// How many bytes an array takes, if memory could hold it.
pub(super) fn extent(count: u64, stride: u64, name: &str) -> Outcome<usize> {
    let bytes = count.checked_mul(stride).and_then(|bytes| isize::try_from(bytes).ok());
    let bytes = bytes.ok_or_else(|| Failure::invalid(name, "is longer than memory"))?;
    Ok(bytes.cast_unsigned())
}

/// A caller's array, which may be null if it is empty.
///
/// # Safety
/// `first` is null, or points to `count` values that do not change during `'a`.
pub(crate) unsafe fn list<'a, T>(
    first: *const T,
    count: impl Into<u64>,
    name: &str,
) -> Outcome<&'a [T]> {
    let count = count.into();
    if extent(count, size_of::<T>() as u64, name)? == 0 {
        Ok(&[])
    } else if first.is_null() {
        Err(Failure::null(name))
    } else if !first.is_aligned() {
        Err(Failure::invalid(name, "is not aligned"))
    } else {
        // SAFETY: it is aligned, not null and not too long, and the caller vouches for the rest.
        Ok(unsafe { slice::from_raw_parts(first, count as usize) })
    }
}

/// The size that a caller's struct claims.
///
/// # Safety
/// `from` is null, or points to four bytes.
unsafe fn size_at<T: Growable>(from: *const T, name: &str) -> Outcome<usize> {
    let from = required(NonNull::new(from.cast_mut()), name)?;
    // SAFETY: it is not null, so it points to the size.
    let size = unsafe { from.cast::<u32>().read_unaligned() } as usize;
    if (T::FIRST_SIZE..=MAX_SIZE).contains(&size) {
        return Ok(size);
    }
    let reason = format_args!("must have its `size` set to that of its struct, but has {size}");
    Err(Failure::invalid(name, reason))
}

/// A copy of a caller's struct. The fields that its header lacks are zero, and those that this
/// library lacks must be.
///
/// # Safety
/// `from` is null, or points to as many bytes as its `size` says, and at least four.
pub(crate) unsafe fn read<T: Growable>(from: *const T, name: &str) -> Outcome<T> {
    // SAFETY: as the caller promises.
    let size = unsafe { size_at(from, name) }?;
    let (mut value, known) = (T::default(), size.min(size_of::<T>()));
    // SAFETY: both have `known` bytes and `from` has `size`. Any bytes make a `T`.
    let unknown = unsafe {
        from.cast::<u8>().copy_to_nonoverlapping((&raw mut value).cast(), known);
        slice::from_raw_parts(from.cast::<u8>().add(known), size - known)
    };
    refuse_newer(unknown.iter().any(|&byte| byte != 0), name).map(|()| value)
}

/// Fails if an argument sets a field that this library does not know.
pub(crate) fn refuse_newer(is_set: bool, name: &str) -> Outcome<()> {
    if is_set {
        let message = format!("`{name}` sets a field that only a later release has");
        return Err(Failure::new(BwStatus::NEWER, message));
    }
    Ok(())
}

/// Copies of an array of structs, which lie as far apart as the first one's size says.
///
/// # Safety
/// `first` is null, or points to `count` structs of that size that outlast the iterator.
pub(crate) unsafe fn read_each<T: Growable>(
    first: *const T,
    count: u64,
    name: &'static str,
) -> Outcome<impl Iterator<Item = Outcome<T>>> {
    // SAFETY: there is a first struct, or the pointer is null.
    let stride = if count == 0 { 0 } else { unsafe { size_at(first, name) }? };
    extent(count, stride as u64, name)?;
    Ok((0..count as usize).map(move |index| {
        // SAFETY: the array has this struct, and it is read only if it claims no more than that.
        unsafe {
            let from = first.byte_add(index * stride);
            if size_at(from, name)? != stride {
                return Err(Failure::invalid("size", "must be the same throughout an array"));
            }
            read(from, name)
        }
    }))
}

/// A caller's struct whose size has been checked, for an answer to be written to.
pub(crate) struct Reply<'a, T> {
    to: *mut u8,
    size: usize,
    borrow: PhantomData<&'a mut T>,
}

impl<T: Growable> Reply<'_, T> {
    /// # Safety
    /// `to` is null, or points to as many bytes as its `size` says, and at least four, which
    /// nothing else uses while the reply lasts.
    pub unsafe fn new(to: *mut T, name: &str) -> Outcome<Self> {
        // SAFETY: as the caller promises.
        Ok(Self { to: to.cast(), size: unsafe { size_at(to, name) }?, borrow: PhantomData })
    }

    /// Writes the fields that both sides know, and zeroes the others. The size stays the caller's.
    pub fn write(self, value: T) {
        // SAFETY: `to` has `size` bytes, which is more than the four of the size itself.
        unsafe {
            write_resized(&value, self.to, self.size);
            self.to.cast::<u32>().write_unaligned(self.size as u32);
        }
    }
}

/// Writes a value as exactly `size` bytes: cut short, or with zeroes after it.
///
/// # Safety
/// `to` points to `size` bytes, apart from the value's.
pub(super) unsafe fn write_resized<T: Copy>(value: &T, to: *mut u8, size: usize) {
    let known = size.min(size_of::<T>());
    // SAFETY: the value has `known` bytes, and `to` has `size`.
    unsafe {
        to.copy_from_nonoverlapping((&raw const *value).cast(), known);
        to.add(known).write_bytes(0, size - known);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A struct whose first release ended after `old`.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[repr(C)]
    struct Grown {
        size: u32,
        old: u32,
        new: u32,
    }

    // SAFETY: it is three integers, of which the first is its size.
    unsafe impl Growable for Grown {
        const FIRST_SIZE: usize = 8;
    }

    fn read_words(words: &[u32], count: u64) -> Result<Vec<[u32; 2]>, BwStatus> {
        // SAFETY: each case has as many words as its sizes and its count say.
        let structs = unsafe { read_each::<Grown>(words.as_ptr().cast(), count, "grown") };
        let structs = structs.and_then(|it| it.map(|it| it.map(|it| [it.old, it.new])).collect());
        structs.map_err(|failure| failure.status)
    }

    fn written<const N: usize>(mut words: [u32; N]) -> [u32; N] {
        // SAFETY: each case has as many words as its size says.
        let reply = unsafe { Reply::new(words.as_mut_ptr().cast(), "grown") };
        reply.unwrap().write(Grown { size: 12, old: 1, new: 2 });
        words
    }

    #[test]
    fn the_fields_that_an_older_header_lacks_are_zero() {
        assert_eq!(read_words(&[8, 1, 8, 2], 2), Ok(vec![[1, 0], [2, 0]]));
    }

    #[test]
    fn the_fields_of_a_newer_header_must_be_zero() {
        assert_eq!(read_words(&[16, 1, 2, 0, 16, 3, 4, 0], 2), Ok(vec![[1, 2], [3, 4]]));
        assert_eq!(read_words(&[16, 1, 2, 7], 1), Err(BwStatus::NEWER));
    }

    #[test]
    fn sizes_must_be_possible_and_alike() {
        assert_eq!(read_words(&[4], 1), Err(BwStatus::INVALID_ARGUMENT));
        assert_eq!(read_words(&[u32::MAX], 1), Err(BwStatus::INVALID_ARGUMENT));
        assert_eq!(read_words(&[8, 1, 12, 2], 2), Err(BwStatus::INVALID_ARGUMENT));
        assert_eq!(read_words(&[8, 1], u64::MAX), Err(BwStatus::INVALID_ARGUMENT));
    }

    #[test]
    fn a_reply_fills_just_the_callers_struct() {
        assert_eq!(written([8, 9, 9]), [8, 1, 9]);
        assert_eq!(written([16, 9, 9, 9, 9]), [16, 1, 2, 0, 9]);
    }
}
