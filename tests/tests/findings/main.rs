//! Input that once caused a panic, a hang or a vast allocation, the limits that keep it out, and a
//! soak test that looks for leaks.

mod commands;
mod saves;
mod scenarios;
mod seal;
mod soak;
mod stores;

use std::alloc::System;
use std::sync::{Mutex, MutexGuard, PoisonError};

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The allocator counts for the whole process, so every test here holds one of these.
struct Alone(#[expect(dead_code, reason = "it is only held")] MutexGuard<'static, ()>);

impl Alone {
    fn wait() -> Self {
        static LOCK: Mutex<()> = Mutex::new(());
        Self(LOCK.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Does a job, which may allocate so many MiB in all, whether or not it frees them.
    #[track_caller]
    fn within<T>(&self, mebibytes: usize, job: impl FnOnce() -> T) -> T {
        let region = Region::new(ALLOCATOR);
        let outcome = job();
        let allocated = region.change().bytes_allocated >> 20;
        assert!(allocated < mebibytes, "{allocated} MiB were allocated");
        outcome
    }
}
