//! What a host describes in C is what its twin in Rust is, and reads back as it was given.

#![allow(unsafe_code)]

mod commands;
mod free;
mod parts;
mod worlds;

use std::mem::MaybeUninit;

use beltwork::{Command, Kind, Log};
use beltwork_c::*;
use bytemuck::Pod;

const ORE: Kind = Kind(3);
const GEAR: Kind = Kind(5);

/// A struct with its size set, and zero in the fields that are not named.
macro_rules! sized {
    ($type:ident { $($field:ident: $value:expr),* $(,)? }) => {
        $type { size: size_of::<$type>() as u32, $($field: $value,)* ..$type::default() }
    };
}
use sized;

#[track_caller]
fn ok(status: BwStatus) {
    // SAFETY: the message ends in a zero, and lasts until this thread's next failure.
    let message = unsafe { std::ffi::CStr::from_ptr(bw_error_message()) };
    assert_eq!(status, BwStatus::OK, "{message:?}");
}

/// The value that a call writes.
#[track_caller]
fn answer<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> BwStatus) -> T {
    let mut value = MaybeUninit::uninit();
    ok(call(Some(&mut value)));
    // SAFETY: a call that succeeds has written its answer.
    unsafe { value.assume_init() }
}

/// The list that a call gives, after first being asked with no room for it.
#[track_caller]
fn list<T: Pod>(mut call: impl FnMut(Option<&mut BwBuffer>) -> BwStatus) -> Vec<T> {
    let mut empty = BwBuffer::over::<T>(&mut []);
    if call(Some(&mut empty)) == BwStatus::OK {
        return Vec::new();
    }
    let mut records = vec![T::zeroed(); empty.count() as usize];
    ok(call(Some(&mut BwBuffer::over(&mut records))));
    records
}

fn item(kind: Kind, payload: u64) -> BwItem {
    BwItem { kind: kind.0, padding: [0; 3], payload }
}

/// A log's bytes have every field of its commands, and every setting of their machines.
fn bytes_of(command: &BwCommand) -> (Box<BwBatch>, Vec<u8>) {
    let (mut batch, mut log) = (bw_batch_new(), bw_log_new());
    // SAFETY: the tests' commands point to lists that are alive, and as long as they say.
    ok(unsafe { bw_batch_push(Some(&mut batch), command, 1) });
    ok(bw_log_record(Some(&mut log), 0, 0, Some(&batch)));
    (batch, list(|bytes| bw_log_save(Some(&log), bytes)))
}

#[track_caller]
fn assert_twins(described: BwCommand, twin: Command) {
    let (mut log, mut wanted) = (Log::default(), Vec::new());
    log.record(0, 0, [twin.clone()]);
    log.save(&mut wanted);
    let (batch, bytes) = bytes_of(&described);
    assert_eq!(bytes, wanted, "{twin:?}");

    let (mut read_back, mut storage) = (sized!(BwCommand {}), [0u8; 2048]);
    let storage = &mut BwBuffer::over(&mut storage);
    // SAFETY: `read_back` has its own size.
    ok(unsafe { bw_batch_command(Some(&batch), 0, &mut read_back, Some(storage)) });
    assert_eq!(bytes_of(&read_back).1, wanted, "read back: {twin:?}");
}
