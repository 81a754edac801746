//! Runs the list of transforms that a machine returned for an item.
//!
//! The item and its list are a *job*. The transforms run at once until one of them waits. The job
//! is then stored, and [`MachineState::resume`] carries on when the wait is over.

use super::{Changes, Job, JobOutcome, MachineState, Misbehaviour};
use crate::base::event::{Happening, News};
use crate::base::item::Item;
use crate::parts::machine::countdown::Countdown;
use crate::parts::machine::{Exits, Inlet, Transform, Transforms};

impl MachineState {
    #[inline]
    pub fn begin_job(&mut self, item: Item, inlet: Inlet, tick: u64) -> JobOutcome {
        if self.program.stores_everything() {
            self.store_item(item)
        } else {
            self.begin_transforms(item, inlet, tick)
        }
    }

    #[inline]
    fn store_item(&mut self, item: Item) -> JobOutcome {
        self.store.stored.push(item, Exits::ANY, 1);
        self.update();
        JobOutcome::Gone
    }

    fn begin_transforms(&mut self, item: Item, inlet: Inlet, tick: u64) -> JobOutcome {
        self.changes = Changes::ALL;
        let job = Job { item, transforms: self.program.progress(item, inlet, tick), done: 0 };
        match self.fault_in(&job.transforms) {
            None => self.work(&job),
            Some(fault) => {
                self.store.fault(fault);
                JobOutcome::MovesOn(item, Exits::ANY)
            }
        }
    }

    /// Continues the waiting job, if there is one and its wait is over.
    #[inline]
    pub fn resume(&mut self) -> Option<JobOutcome> {
        if !(self.has_job() && self.wait.is_done()) {
            return None;
        }
        self.changes = Changes::ALL;
        self.job.take().as_ref().map(|job| self.work(job))
    }

    fn fault_in(&self, transforms: &Transforms) -> Option<Misbehaviour> {
        if transforms.is_too_long() {
            return Some(Misbehaviour::TooManyTransforms);
        }
        transforms.as_slice().iter().find_map(|transform| match *transform {
            Transform::Wait(time) if !Countdown::allows(time) => Some(Misbehaviour::TimeOutOfRange),
            Transform::MoveOn(exits) if !exits.exist_among(self.store.exits.into()) => {
                Some(Misbehaviour::NoSuchExit)
            }
            _ => None,
        })
    }

    fn work(&mut self, job: &Job) -> JobOutcome {
        let mut item = job.item;
        for (index, &transform) in job.transforms.as_slice().iter().enumerate().skip(job.done) {
            match transform {
                Transform::MoveOn(exits) => return JobOutcome::MovesOn(item, exits),
                Transform::Become(other) => {
                    self.store.note_end(std::mem::replace(&mut item, other));
                    self.store.note_craft(item, 1);
                    continue;
                }
                Transform::Wait(seconds) => {
                    self.wait.start(seconds, self.store.tick_rate);
                    if self.wait.is_done() {
                        continue;
                    }
                    self.job.set(Job { item, done: index + 1, ..*job });
                    return JobOutcome::Waits(item);
                }
                Transform::Store => return self.store_item(item),
                Transform::Sell(price) => {
                    self.store.report(Happening::Sold { item, price });
                    let sold = &mut self.store.reports().sold;
                    *sold = sold.wrapping_add(price);
                }
                Transform::Deliver => {
                    self.store.reports().news.push(News::Arrival(item));
                    self.store.report(Happening::Arrived { item });
                }
                Transform::Destroy => {}
            }
            self.store.end(item);
            return JobOutcome::Gone;
        }
        JobOutcome::MovesOn(item, Exits::ANY)
    }
}
