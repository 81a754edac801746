//! Writing lists to memory that the caller owns.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::{ptr, slice};

use bytemuck::Pod;

use super::pointer::{Growable, extent, write_resized};
use super::{BwStatus, Failure, Outcome};

/// An array of the caller's, whose contents a call replaces. `BW_BUFFER` makes one.
///
/// If the records do not all fit, the call sets `count` and returns `BW_STATUS_BUFFER_TOO_SMALL`.
/// Nothing is lost: make room, and call again.
#[derive(Debug)]
#[repr(C)]
pub struct BwBuffer<'a> {
    /// The array. It may be null if `capacity` is 0.
    data: *mut c_void,
    /// The size of the caller's record, so that records can grow. For bytes it is 1.
    stride: u64,
    /// How many records the array holds.
    capacity: u64,
    /// Set by the call: how many records there are.
    count: u64,
    borrow: PhantomData<&'a mut [u8]>,
}

/// What a buffer holds. A later release may add fields at its end.
pub(crate) trait Record: Pod {
    /// Its size in the first header that had it. When the record grows, write that size here.
    const FIRST_SIZE: usize = size_of::<Self>();
    /// The most that a caller's record may take.
    const MAX_STRIDE: u64 = u64::MAX;
}

impl Record for u8 {
    // A save with zeroes between its bytes would never load.
    const MAX_STRIDE: u64 = 1;
}

impl Record for u64 {}

// The fields are private, so a buffer comes from `over` or from C. Either way, `data` is null or
// points to `capacity * stride` bytes that are this buffer's alone.
impl<'a> BwBuffer<'a> {
    /// A buffer over a slice, for a caller in Rust.
    pub fn over<T: Pod>(records: &'a mut [T]) -> Self {
        let (stride, capacity) = (size_of::<T>() as u64, records.len() as u64);
        Self { data: records.as_mut_ptr().cast(), stride, capacity, count: 0, borrow: PhantomData }
    }

    /// How many records the last call had for it.
    pub fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn fill<T: Record>(
        &mut self,
        records: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    ) -> Outcome {
        let records = records.into_iter();
        let count = records.len();
        let stride = self.make_room::<T>(count)?;
        for (index, record) in (0..count).zip(records) {
            // SAFETY: the array has room for `count` records of this stride.
            unsafe { write_resized(&record, self.data.cast::<u8>().add(index * stride), stride) };
        }
        Ok(())
    }

    /// As [`Self::fill`], in one copy where the two sides agree on the record.
    pub(crate) fn copy<T: Record>(&mut self, records: &[T]) -> Outcome {
        if records.is_empty() || self.stride != size_of::<T>() as u64 {
            return self.fill(records.iter().copied());
        }
        self.make_room::<T>(records.len())?;
        let (to, bytes) = (self.data.cast::<u8>(), bytemuck::cast_slice::<T, u8>(records));
        // SAFETY: the array has room for these bytes, and they are the library's own.
        unsafe { to.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        Ok(())
    }

    /// Has a description write the lists that it points to into this buffer of bytes.
    ///
    /// A buffer that was large enough for the first release must stay so. If the whole structs do
    /// not fit, they are cut to their first size where that loses nothing.
    pub(crate) fn hold<T>(&mut self, describe: impl Fn(&mut Arena) -> T) -> Outcome<T> {
        let room_for = |cuts| {
            let mut rehearsal = Arena { start: ptr::null_mut(), room: 0, used: 0, cuts };
            describe(&mut rehearsal);
            rehearsal.used
        };
        // With this slack, what is needed does not depend on where the array lies.
        let with_slack = |room| if room == 0 { 0 } else { room + Arena::ALIGN - 1 };
        let fits = |room| with_slack(room) as u64 <= self.capacity;
        let whole = room_for(false);
        let cut = (!fits(whole)).then(|| room_for(true)).filter(|&room| fits(room));
        let room = cut.unwrap_or(whole);
        self.make_room::<u8>(with_slack(room))?;
        let start = self.data.cast::<u8>().map_addr(|at| at.next_multiple_of(Arena::ALIGN));
        Ok(describe(&mut Arena { start, room, used: 0, cuts: cut.is_some() }))
    }

    /// Sets the count, and returns the stride if so many records fit.
    fn make_room<T: Record>(&mut self, count: usize) -> Outcome<usize> {
        let Self { data, stride, capacity, .. } = *self;
        if data.is_null() && capacity > 0 {
            return Err(Failure::null("data"));
        }
        if !(T::FIRST_SIZE as u64..=T::MAX_STRIDE).contains(&stride) {
            let reason = format!("must be the record's size, {}, but is {stride}", size_of::<T>());
            return Err(Failure::invalid("stride", reason));
        }
        extent(capacity, stride, "data")?;
        self.count = count as u64;
        if self.count > capacity {
            let message = format!("the buffer has room for {capacity}, and needs it for {count}");
            return Err(Failure::new(BwStatus::BUFFER_TOO_SMALL, message));
        }
        Ok(stride as usize)
    }
}

/// Hands out the bytes of a buffer. Past its room it only counts them.
pub(crate) struct Arena {
    /// Aligned, and followed by `room` bytes.
    start: *mut u8,
    room: usize,
    used: usize,
    /// Whether a struct that sets none of its later fields is written without them.
    cuts: bool,
}

impl Arena {
    const ALIGN: usize = 8;

    /// Copies a list in, and returns where it is and its length. An empty one is null.
    pub fn list<T: Copy>(&mut self, values: impl IntoIterator<Item = T>) -> (*const T, u32) {
        const { assert!(align_of::<T>() <= Self::ALIGN) };
        let values = Vec::from_iter(values);
        let offset = self.used;
        self.used += size_of_val(&values[..]).next_multiple_of(Self::ALIGN);
        if values.is_empty() || self.used > self.room {
            return (ptr::null(), 0);
        }
        // SAFETY: the bytes from `offset` to `used` are within the room, and start aligned.
        unsafe {
            let to = self.start.add(offset).cast::<T>();
            to.copy_from_nonoverlapping(values.as_ptr(), values.len());
            (to, values.len() as u32)
        }
    }

    pub fn one<T: Growable>(&mut self, value: T) -> *const T {
        // SAFETY: such a struct has no padding, so all its bytes are initialised.
        let bytes =
            unsafe { slice::from_raw_parts((&raw const value).cast::<u8>(), size_of::<T>()) };
        let (first, later) = bytes.split_at(T::FIRST_SIZE);
        if !self.cuts || later.iter().any(|&byte| byte != 0) {
            return self.list([value]).0;
        }
        let size = (T::FIRST_SIZE as u32).to_ne_bytes();
        self.list(size.iter().chain(&first[size.len()..]).copied()).0.cast()
    }
}
