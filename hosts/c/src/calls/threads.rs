//! A world's own threads. Rayon's global pool is never used, since it could not be stopped.

use std::thread::{self, JoinHandle};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::boundary::{BwStatus, Failure, Outcome};

const MAX_THREADS: u32 = 256;

pub(super) struct Threads {
    /// `None` if all runs on the caller's thread.
    pool: Option<ThreadPool>,
    workers: Vec<JoinHandle<()>>,
    pub threshold: u64,
}

impl Threads {
    pub fn none(threshold: u64) -> Self {
        Self { pool: None, workers: Vec::new(), threshold }
    }

    /// Changes how many there are. If they cannot be started, the old ones stay.
    pub fn set_count(&mut self, count: u32) -> Outcome {
        if !(1..=MAX_THREADS).contains(&count) {
            let reason = format_args!("must be from 1 to {MAX_THREADS}, but is {count}");
            return Err(Failure::invalid("threads", reason));
        }
        let mut new = Self::none(self.threshold);
        if count > 1 {
            let builder = ThreadPoolBuilder::new().num_threads(count as usize);
            let builder = builder.spawn_handler(|worker| {
                let thread = thread::Builder::new().name(format!("beltwork-{}", worker.index()));
                thread.spawn(|| worker.run()).map(|handle| new.workers.push(handle))
            });
            new.pool = Some(builder.build().map_err(|error| {
                Failure::new(BwStatus::UNSUPPORTED, format!("cannot start the threads: {error}"))
            })?);
        }
        *self = new;
        Ok(())
    }

    /// The threshold to give the world, which without a pool must keep it from ever asking for one.
    pub fn threshold_in_force(&self) -> u64 {
        if self.pool.is_some() { self.threshold } else { u64::MAX }
    }

    pub fn run<T: Send>(&self, ticks: impl FnOnce() -> T + Send) -> T {
        match &self.pool {
            Some(pool) => pool.install(ticks),
            None => ticks(),
        }
    }
}

/// Waits for the threads to end, so that the host may unload the library at once.
impl Drop for Threads {
    fn drop(&mut self) {
        self.pool = None;
        self.workers.drain(..).for_each(|worker| drop(worker.join()));
    }
}
