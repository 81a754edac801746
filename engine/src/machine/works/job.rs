//! Taking an item through its transforms.

use super::{Misbehaviour, Works};
use crate::event::{Happening, News};
use crate::item::Item;
use crate::ledger::Ledger;
use crate::machine::timer::Timer;
use crate::machine::{Exits, Transform, Transforms};
use crate::memory::clone_in_place;

/// Where a job has got to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fate {
    Waits(Item),
    MovesOn(Item, Exits),
    /// It was stored, sold or destroyed.
    Gone,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Job {
    pub item: Item,
    pub transforms: Transforms,
    pub done: usize,
}

/// The job that is waiting, if one is. Most jobs end at once, so it is boxed apart, and the box is
/// not touched to learn that it is empty.
#[derive(Debug, Default)]
pub(super) struct Pending {
    job: Box<Option<Job>>,
    is_waiting: bool,
}

clone_in_place!(Pending { job, is_waiting });

impl Pending {
    #[inline]
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    #[inline]
    pub fn get(&self) -> &Option<Job> {
        if self.is_waiting { &self.job } else { &None }
    }

    #[inline]
    pub fn replace(&mut self, job: Option<Job>) -> Option<Job> {
        self.is_waiting = job.is_some();
        std::mem::replace(&mut self.job, job)
    }
}

impl Works {
    pub fn begin_job(&mut self, item: Item) -> Fate {
        let job = Job { item, transforms: self.machine.progress(item), done: 0 };
        match self.fault_in(&job.transforms) {
            None => self.work(&job),
            Some(fault) => {
                self.store.fault(fault);
                Fate::MovesOn(item, Exits::ANY)
            }
        }
    }

    /// Goes on with the job, if there is one whose wait is done.
    #[inline]
    pub fn resume(&mut self) -> Option<Fate> {
        if !(self.has_job() && self.wait.is_done()) {
            return None;
        }
        self.job.replace(None).as_ref().map(|job| self.work(job))
    }

    fn fault_in(&self, transforms: &Transforms) -> Option<Misbehaviour> {
        if transforms.is_too_long() {
            return Some(Misbehaviour::TooManyTransforms);
        }
        transforms.as_slice().iter().find_map(|transform| match *transform {
            Transform::Wait(time) if !Timer::allows(time) => Some(Misbehaviour::TimeOutOfRange),
            Transform::MoveOn(exits) if !exits.exist_among(self.store.exits) => {
                Some(Misbehaviour::NoSuchExit)
            }
            _ => None,
        })
    }

    fn work(&mut self, job: &Job) -> Fate {
        let mut item = job.item;
        for (index, &transform) in job.transforms.as_slice().iter().enumerate().skip(job.done) {
            let price = match transform {
                Transform::MoveOn(exits) => return Fate::MovesOn(item, exits),
                Transform::Become(other) => {
                    item = other;
                    self.store.report(Happening::Crafted { item, count: 1 });
                    continue;
                }
                Transform::Wait(seconds) => {
                    self.wait.start(seconds, self.store.tick_rate);
                    if self.wait.is_done() {
                        continue;
                    }
                    self.job.replace(Some(Job { item, done: index + 1, ..*job }));
                    return Fate::Waits(item);
                }
                Transform::Store => {
                    self.store.stored.push(item, Exits::ANY, 1);
                    self.machine.update(&mut self.store);
                    return Fate::Gone;
                }
                Transform::Sell(price) => {
                    self.store.report(Happening::Sold { item, price });
                    price
                }
                Transform::Deliver => {
                    self.store.news.push(News::Arrival(item));
                    self.store.report(Happening::Arrived { item });
                    0
                }
                Transform::Destroy => 0,
            };
            self.store.ledger += Ledger { consumed: 1, sold: price, ..Ledger::default() };
            return Fate::Gone;
        }
        Fate::MovesOn(item, Exits::ANY)
    }
}
