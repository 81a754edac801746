//! A running machine: its program, store, current job and countdowns.
//!
//! A station or processor node owns a [`MachineState`], and calls the methods here during its turn.
//! This module knows nothing of belts.
//!
//! The countdowns run by a clock of rate [`MACHINE_TIME`](super::MACHINE_TIME), and the node passes
//! in that clock's reading. The node also makes sure that a machine without power does nothing.

mod commands;
mod job;
mod save;
mod trial;
mod work;

use std::any::Any;
use std::cmp::Ordering;

use super::countdown::Countdown;
use super::erased::Prototype;
use super::program::{Program, SharedPrograms};
use super::{Activity, Exits, Inlet, MachineStatus, Misbehaviour, Store};
use crate::base::event::{News, Topics};
use crate::base::item::{Item, Kind, KindMask};
use crate::base::ledger::Ledger;
use crate::base::memory::{HeapSize, clone_in_place};
use crate::base::production::{ProductionCounts, Tag};
use crate::base::runs::Run;

pub(crate) use job::JobOutcome;
use job::{Job, WaitingJob};
pub(crate) use trial::Feed;

/// Caps the alarms in one turn, so that a machine that always calls `wake_in(0.0)` cannot hang a
/// tick.
const MAX_WAKES_A_TURN: u8 = 64;

/// What has changed in a machine that the inserters and contacts at it may be waiting for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Changes {
    /// It may now take an item that it refused.
    pub may_take: bool,
    /// It may now have another item to give.
    pub may_give: bool,
}

impl Changes {
    pub const ALL: Self = Self { may_take: true, may_give: true };
}

#[derive(Debug)]
pub(crate) struct MachineState {
    program: Program,
    store: Store,
    wait: Countdown,
    /// The clock's reading when the countdowns were last advanced.
    as_of: u64,
    /// If an item has moved on from a job and not yet left, its position in the outgoing queue,
    /// counting from 1. Otherwise 0. A station takes no new item until this one has left.
    in_transit: u64,
    /// If the station's exits are independent, one more than the number of outgoing items that it
    /// may have and still be free. Otherwise 0.
    backlog_bound: u16,
    job: WaitingJob,
    /// A processor's last job was for an item that it peeled off a stack. Such an item is in the
    /// machine and not on the belt, just as a station's is.
    is_peeled: bool,
    wakes_left: u8,
    wants_update: bool,
    changes: Changes,
}

clone_in_place!(MachineState {
    program,
    store,
    wait,
    as_of,
    in_transit,
    backlog_bound,
    job,
    is_peeled,
    wakes_left,
    wants_update,
    changes
});

impl MachineState {
    pub fn new(machine: &Prototype, stock: &[(Item, u32)], tick_rate: u32) -> Self {
        let mut store = Store::new(tick_rate.try_into().expect("the tick rate has been checked"));
        for &(item, count) in stock {
            store.stored.push(item, Exits::ANY, count.into());
        }
        store.created = store.stored();
        Self {
            program: Program::new(machine),
            store,
            wait: Countdown::default(),
            as_of: 0,
            in_transit: 0,
            backlog_bound: 0,
            job: WaitingJob::default(),
            is_peeled: false,
            wakes_left: 0,
            wants_update: true,
            changes: Changes::default(),
        }
    }

    pub fn share_program(&mut self, programs: &mut SharedPrograms) {
        programs.share(&mut self.program);
    }

    pub fn downcast<M: Any>(&self) -> Option<&M> {
        (self.program.erased() as &dyn Any).downcast_ref()
    }

    #[inline]
    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn subscribe(&mut self, topics: Topics) {
        self.store.topics = topics;
    }

    /// Flushes the store's counts to `ledger` and `production`, and its news to `tell`. Returns the
    /// changes since the last flush, so that the node can wake its watchers.
    #[inline(always)]
    pub fn flush(
        &mut self,
        ledger: &mut Ledger,
        production: &mut ProductionCounts,
        tell: impl FnMut(News),
    ) -> Changes {
        // A storage or an assembler has nothing to report unless it has crafted, or has gone on
        // with a job that it kept from an earlier program. That sets all the changes.
        let has_worked =
            self.store.created | self.store.consumed != 0 || self.changes == Changes::ALL;
        if has_worked || !self.program.stores_everything() {
            self.store.flush(ledger, production, tell);
        }
        let Changes { may_take, may_give } = std::mem::take(&mut self.changes);
        Changes { may_take, may_give: may_give && self.store.outgoing() > 0 }
    }

    pub fn would_accept_if_empty(&self, item: Item, inlet: Inlet) -> bool {
        self.program.accepts(item, inlet, &Store::new(self.store.tick_rate))
    }

    pub fn set_exits(&mut self, exits: u32) {
        self.store.exits = exits as u16;
    }

    /// Sets what its part says of it. `backlog` is given if the part's exits are independent.
    pub fn set_part(&mut self, tag: Tag, backlog: Option<u16>) {
        (self.store.tag, self.backlog_bound) = (tag, backlog.map_or(0, |items| items + 1));
        self.free_if_backlog_is_short();
    }

    #[inline]
    pub fn has_independent_exits(&self) -> bool {
        self.backlog_bound > 0
    }

    /// With independent exits, an item that has moved on holds the station up only while too many
    /// items are waiting to leave.
    #[inline]
    fn free_if_backlog_is_short(&mut self) {
        if self.has_independent_exits() && self.store.outgoing() < self.backlog_bound.into() {
            self.in_transit = 0;
        }
    }

    /// What it is doing at a reading of its clock.
    pub fn activity(&self, reading: u64, has_power: bool) -> Activity {
        let ([wait, alarm], machine) = (self.countdowns(reading), self.program.erased());
        let (countdown, seconds) = match self.job.get() {
            Some(job) => (wait, job.wait_seconds()),
            None => (alarm, self.store.alarm_is_set.then(|| machine.alarm_seconds()).flatten()),
        };
        let status = match () {
            () if !has_power => MachineStatus::NoPower,
            () if self.has_job() => MachineStatus::Working,
            () if self.in_transit > 0 => MachineStatus::OutputFull,
            () => machine.status(&self.store),
        };
        let progress = seconds.map_or(0.0, |it| countdown.share_done(it, self.store.tick_rate));
        Activity { status, progress }
    }

    /// Switches to another clock, whose current reading is given.
    pub fn set_clock(&mut self, reading: u64) {
        self.as_of = reading;
    }

    #[inline]
    pub fn run_countdowns(&mut self, reading: u64) {
        let time = reading.wrapping_sub(std::mem::replace(&mut self.as_of, reading));
        self.wait.advance(time);
        self.store.alarm.advance(time);
    }

    #[inline]
    pub fn begin_turn(&mut self, reading: u64) {
        self.run_countdowns(reading);
        self.wakes_left = MAX_WAKES_A_TURN;
        if std::mem::take(&mut self.wants_update) {
            self.update();
        }
    }

    #[inline]
    fn update(&mut self) {
        let outgoing = self.store.outgoing();
        self.program.update(&mut self.store);
        if self.program.stores_everything() {
            self.changes.may_give |= self.store.outgoing() > outgoing;
        } else {
            self.changes = Changes::ALL;
        }
    }

    /// Wakes the machine if its alarm is done, and returns whether it did.
    #[inline]
    pub fn fire_alarm(&mut self) -> bool {
        let fires = self.store.alarm_is_set && self.store.alarm.is_done() && self.wakes_left > 0;
        if fires {
            (self.store.alarm_is_set, self.wakes_left) = (false, self.wakes_left - 1);
            self.program.wake(&mut self.store);
            self.update();
            self.changes = Changes::ALL;
        }
        fires
    }

    /// The first outgoing item.
    #[inline]
    pub fn outgoing(&self) -> Option<(Item, Exits)> {
        self.store.outgoing.first().map(|(item, exits)| (item, self.usable(exits)))
    }

    /// The item that can leave next by some exits that are `open`, with its place in the queue and
    /// its own exits. Unless the exits are independent, only the first item is considered.
    #[inline]
    pub fn next_leaver(&self, open: impl Fn(Exits) -> bool) -> Option<(u64, Item, Exits)> {
        let mut place = 0;
        for (item, exits, count) in self.leavers() {
            if open(exits) {
                return Some((place, item, exits));
            }
            place += count;
        }
        None
    }

    /// Whether just one outgoing item is of a kind.
    pub fn is_last_outgoing(&self, kind: Kind) -> bool {
        self.store.outgoing.count(kind) == 1
    }

    /// The runs of outgoing items that wait for nothing but an open exit, each with its length.
    #[inline]
    pub fn leavers(&self) -> impl Iterator<Item = (Item, Exits, u64)> {
        let runs = if self.has_independent_exits() { usize::MAX } else { 1 };
        self.store
            .outgoing
            .runs()
            .take(runs)
            .map(|(item, exits, count)| (item, self.usable(exits), count))
    }

    /// The first outgoing item that may take any exit and is `wanted`, with its place in the queue.
    #[inline]
    pub fn find_outgoing(&self, wanted: impl Fn(Item) -> bool) -> Option<(u64, Item)> {
        self.store.outgoing.find(|item, exits| self.usable(exits) == Exits::ANY && wanted(item))
    }

    /// Returns `exits`, or any exit if an edit has removed all of them since the item was queued.
    #[inline]
    fn usable(&self, exits: Exits) -> Exits {
        if exits.0.trailing_zeros() < self.store.exits.into() { exits } else { Exits::ANY }
    }

    /// Notes that the outgoing item at a place in the queue has left.
    #[inline]
    pub fn sent(&mut self, place: u64) {
        // What an assembler accepts does not depend on its outgoing queue.
        let is_assembler = matches!(self.program, Program::Assembler(_));
        self.changes.may_take |= !is_assembler || self.in_transit > 0;
        self.changes.may_give = true;
        self.remove_outgoing(place);
        self.update();
    }

    #[inline]
    pub fn has_job(&self) -> bool {
        self.job.get().is_some()
    }

    /// Whether a station could take an item at all.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.in_transit == 0 && !self.has_job()
    }

    /// Whether a processor has an item that it peeled off a stack, in its job or waiting to leave.
    #[inline]
    pub fn has_peeled(&self) -> bool {
        self.is_peeled && !self.is_free()
    }

    /// Whether the last job that began was for an item off a stack.
    #[inline]
    pub fn is_peeled(&self) -> bool {
        self.is_peeled
    }

    #[inline]
    pub fn set_peeled(&mut self, is_peeled: bool) {
        self.is_peeled = is_peeled;
    }

    /// Whether it takes all that is in an inserter's hand, whatever it [accepts](Self::accepts).
    #[inline]
    pub fn takes_whole_hands(&self) -> bool {
        matches!(self.program, Program::Assembler(_))
    }

    #[inline]
    pub fn accepts(&self, item: Item, inlet: Inlet) -> bool {
        self.program.accepts(item, inlet, &self.store)
    }

    /// The kinds that a station may take now. It is sure to refuse all others.
    #[inline(always)]
    pub fn accepted_kinds(&self) -> KindMask {
        if self.is_free() { self.program.accepted_kinds(&self.store) } else { KindMask::NONE }
    }

    /// At a station, an item that moves on joins the outgoing queue.
    #[inline]
    pub fn queue(&mut self, outcome: JobOutcome) {
        if let JobOutcome::MovesOn(item, exits) = outcome {
            self.store.outgoing.push(item, exits, 1);
            self.in_transit = self.store.outgoing();
            self.free_if_backlog_is_short();
        }
    }

    /// The fewest ticks until the machine needs a turn even if no item comes or goes, counted from
    /// when the countdowns were last advanced. A running countdown counts even if its job is gone,
    /// because it must be advanced in the tick in which it ends.
    #[inline]
    pub fn next_turn(&self) -> Option<u64> {
        let ticks = |countdown: Countdown, is_awaited: bool| match countdown.ticks_left() {
            0 if is_awaited => 1,
            0 => u64::MAX,
            ticks => ticks,
        };
        let wait = ticks(self.wait, self.has_job());
        let soonest = wait.min(ticks(self.store.alarm, self.store.alarm_is_set));
        if self.wants_update { Some(1) } else { (soonest < u64::MAX).then_some(soonest) }
    }

    /// Drops the job, and returns its item.
    pub fn drop_job(&mut self) -> Option<Item> {
        self.job.take().map(|job| job.item)
    }

    /// Drops a processor's job if its item was on the belt, and not peeled off a stack.
    pub fn drop_job_on_belt(&mut self) {
        if !self.is_peeled {
            self.drop_job();
        }
    }

    /// The machine's items, in the order that commands take them: outgoing, the job's, then stored.
    /// `with_job` is false for a processor, whose job's item is on the belt unless it was peeled.
    pub fn items(&self, with_job: bool) -> impl Iterator<Item = Run> {
        let job = self.job.get().filter(|_| with_job || self.is_peeled).map(|job| (job.item, 1));
        self.store.outgoing.items().chain(job).chain(self.store.stored.items())
    }

    pub fn item_count(&self, with_job: bool) -> u64 {
        self.store.outgoing()
            + u64::from((with_job || self.is_peeled) && self.has_job())
            + self.store.stored()
    }

    /// The machine's name, its first fault, and how many faults it has had.
    pub fn faults(&self) -> Option<(&'static str, Misbehaviour, u64)> {
        self.store.faults().map(|(first, count)| (self.program.erased().name(), first, count))
    }

    #[inline]
    fn remove_outgoing(&mut self, place: u64) -> Option<Item> {
        self.in_transit = match self.in_transit.cmp(&(place + 1)) {
            Ordering::Less => self.in_transit,
            Ordering::Equal => 0,
            Ordering::Greater => self.in_transit - 1,
        };
        let item = self.store.outgoing.remove(place);
        self.free_if_backlog_is_short();
        item
    }
}

impl HeapSize for MachineState {
    fn heap_size(&self) -> usize {
        self.program.heap_size() + self.job.heap_size() + self.store.heap_size()
    }
}
