//! A *job*: an item, and the list of transforms that a machine returned for it.

use crate::base::item::Item;
use crate::base::memory::{HeapSize, clone_in_place};
use crate::parts::machine::{Exits, Transform, Transforms};

/// What has become of a job's item, once its transforms have run as far as they can for now.
#[derive(Clone, Copy, Debug)]
pub(crate) enum JobOutcome {
    Waits(Item),
    MovesOn(Item, Exits),
    /// The item was stored, sold, delivered or destroyed.
    Gone,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Job {
    pub item: Item,
    pub transforms: Transforms,
    pub done: usize,
}

impl Job {
    /// The whole time of the wait that it is in. A job from a save of format 1 does not know it.
    pub fn wait_seconds(&self) -> Option<f64> {
        match self.transforms.as_slice()[..self.done].last()? {
            &Transform::Wait(seconds) => Some(seconds),
            _ => None,
        }
    }
}

/// The job that is in a `Wait`, if there is one. Most machines never wait, so the job is boxed. The
/// box is kept for the next job, and `is_waiting` lies outside it so that checking for a job
/// follows no pointer.
#[derive(Debug, Default)]
pub(super) struct WaitingJob {
    job: Option<Box<Job>>,
    is_waiting: bool,
}

clone_in_place!(WaitingJob { job, is_waiting });

impl WaitingJob {
    #[inline]
    pub fn get(&self) -> Option<&Job> {
        self.job.as_deref().filter(|_| self.is_waiting)
    }

    pub fn set(&mut self, job: Job) {
        **self.job.get_or_insert_with(|| Box::new(job)) = job;
        self.is_waiting = true;
    }

    pub fn take(&mut self) -> Option<Job> {
        let job = self.get().copied();
        self.is_waiting = false;
        job
    }
}

impl HeapSize for WaitingJob {
    fn heap_size(&self) -> usize {
        self.job.as_deref().map_or(0, size_of_val)
    }
}
