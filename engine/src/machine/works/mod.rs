//! A machine with all that the engine keeps for it, and the steps that its turn is made of.

mod job;
mod save;

use std::any::Any;
use std::cmp::Ordering;

use super::erased::{Erased, Prototype};
use super::timer::Timer;
use super::{Exits, Port, Store};
use crate::event::{News, Topics};
use crate::item::{Item, Kind};
use crate::kernel::prefetch_at;
use crate::ledger::Ledger;
use crate::memory::{HeapSize, clone_in_place};
use crate::units::PowerLevel;

pub(crate) use job::Fate;
use job::{Job, Pending};

/// So that a machine that always asks to be woken at once cannot hang a tick.
const MAX_WAKES_A_TURN: u8 = 64;

/// Something that a machine asked for, and the engine could not do. No item is lost by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Misbehaviour {
    /// It answered with more than [`Transforms::MAX`](super::Transforms::MAX) transforms.
    TooManyTransforms,
    /// A wait or an alarm was negative, not a number, or over a million seconds.
    TimeOutOfRange,
    /// A set of exits was empty, or named one that the part does not have.
    NoSuchExit,
}

#[derive(Debug)]
pub(crate) struct Works {
    machine: Box<dyn Erased>,
    store: Store,
    wait: Timer,
    level: PowerLevel,
    /// The tick that the timers have been run up to.
    as_of: u64,
    last_turn: u64,
    /// How far back in the outgoing queue an item that moved on is, counting from 1, or 0.
    in_transit: u64,
    wakes_left: u8,
    wants_update: bool,
    job: Pending,
}

clone_in_place!(Works {
    machine,
    store,
    wait,
    level,
    as_of,
    last_turn,
    in_transit,
    wakes_left,
    wants_update,
    job
});

impl Works {
    /// A machine that is built once `tick` ticks have run.
    pub fn new(machine: &Prototype, stock: &[(Item, u32)], tick: u64, tick_rate: u32) -> Self {
        let mut store = Store::new(tick_rate);
        for &(item, count) in stock {
            store.stored.push(item, Exits::ANY, count.into());
        }
        store.ledger.created = store.stored();
        Self {
            machine: machine.0.boxed(),
            store,
            wait: Timer::default(),
            level: PowerLevel::FULL,
            as_of: tick,
            last_turn: tick,
            in_transit: 0,
            wakes_left: 0,
            wants_update: true,
            job: Pending::default(),
        }
    }

    pub fn reconfigure(&mut self, machine: &Prototype) {
        (self.machine, self.wants_update) = (machine.0.boxed(), true);
        let store = &mut self.store;
        (store.alarm, store.alarm_is_set, store.faults) = (Timer::default(), false, None);
    }

    pub fn machine<M: Any>(&self) -> Option<&M> {
        (&*self.machine as &dyn Any).downcast_ref()
    }

    /// Asks for the memory that a turn reads once it has read the works.
    #[inline(always)]
    pub fn prefetch_parts(&self) {
        prefetch_at(&*self.machine);
        prefetch_at(self.job.get());
        self.store.stored.prefetch();
        self.store.outgoing.prefetch();
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Changes the credit of a port.
    pub fn grant(&mut self, kind: Option<Kind>, items: i64) {
        if let Some(port) = (&mut *self.machine as &mut dyn Any).downcast_mut::<Port>() {
            port.change(kind, |credit| credit.saturating_add_signed(items));
        }
    }

    /// Queues items that the game has created.
    pub fn send(&mut self, item: Item, count: u32, exits: Exits) {
        self.store.send(item, count, exits);
    }

    pub fn subscribe(&mut self, topics: Topics) {
        self.store.topics = topics;
    }

    pub fn has_news(&self) -> bool {
        !self.store.news.is_empty()
    }

    pub fn take_news(&mut self) -> impl Iterator<Item = News> {
        self.store.news.drain(..)
    }

    pub fn is_on(&self) -> bool {
        self.level.is_on()
    }

    pub fn would_accept_if_empty(&self, item: Item) -> bool {
        self.machine.accepts(item, &Store::new(self.store.tick_rate))
    }

    pub fn set_exits(&mut self, exits: u32) {
        self.store.exits = exits;
    }

    /// Changes the power level once `tick` ticks have run.
    pub fn set_level(&mut self, level: PowerLevel, tick: u64) {
        self.run_timers(tick);
        self.level = level;
    }

    pub fn run_timers(&mut self, tick: u64) {
        let ticks = tick - std::mem::replace(&mut self.as_of, tick);
        self.wait.advance(ticks, self.level);
        self.store.alarm.advance(ticks, self.level);
    }

    /// Returns whether it has a turn: it has power, and has not had one in this tick.
    pub fn begin_turn(&mut self, tick: u64) -> bool {
        if !self.level.is_on() || std::mem::replace(&mut self.last_turn, tick) == tick {
            return false;
        }
        self.run_timers(tick);
        self.wakes_left = MAX_WAKES_A_TURN;
        if std::mem::take(&mut self.wants_update) {
            self.machine.update(&mut self.store);
        }
        true
    }

    /// Wakes the machine if its alarm is done, and returns whether it did.
    pub fn ring(&mut self) -> bool {
        let rings = self.store.alarm_is_set && self.store.alarm.is_done() && self.wakes_left > 0;
        if rings {
            (self.store.alarm_is_set, self.wakes_left) = (false, self.wakes_left - 1);
            self.machine.wake(&mut self.store);
            self.machine.update(&mut self.store);
        }
        rings
    }

    /// The first outgoing item, if the machine has the power to give it.
    pub fn outgoing(&self) -> Option<(Item, Exits)> {
        let (item, exits) = self.store.outgoing.first().filter(|_| self.level.is_on())?;
        Some((item, self.usable(exits)))
    }

    /// The first outgoing item that may take any exit and is `wanted`, with its place in the queue.
    pub fn find_outgoing(&self, wanted: impl Fn(Item) -> bool) -> Option<(u64, Item)> {
        let is_free = |exits: Exits| self.usable(exits) == Exits::ANY;
        self.store.outgoing.find(|item, exits| self.is_on() && is_free(exits) && wanted(item))
    }

    /// An edit may have done away with an item's exits since it was sent.
    fn usable(&self, exits: Exits) -> Exits {
        if exits.0.trailing_zeros() < self.store.exits { exits } else { Exits::ANY }
    }

    /// Notes that the outgoing item at a place in the queue has left.
    pub fn sent(&mut self, place: u64) {
        self.remove_outgoing(place);
        self.machine.update(&mut self.store);
    }

    pub fn has_job(&self) -> bool {
        self.job.is_waiting()
    }

    /// Whether a station could take an item at all.
    pub fn is_free(&self) -> bool {
        self.level.is_on() && self.in_transit == 0 && !self.has_job()
    }

    pub fn accepts(&self, item: Item) -> bool {
        self.machine.accepts(item, &self.store)
    }

    /// At a station, an item that moves on joins the outgoing queue.
    pub fn queue(&mut self, fate: Fate) {
        if let Fate::MovesOn(item, exits) = fate {
            self.store.outgoing.push(item, exits, 1);
            self.in_transit = self.store.outgoing();
        }
    }

    /// Ticks until a timer needs it to have a turn.
    pub fn next_turn(&self) -> Option<u64> {
        let timers = [(self.wait, self.has_job()), (self.store.alarm, self.store.alarm_is_set)];
        let running = timers.into_iter().filter(|&(_, running)| running);
        running.map(|(timer, _)| timer.ticks_left(self.level).unwrap_or(1)).min()
    }

    pub fn take_ledger(&mut self) -> Ledger {
        std::mem::take(&mut self.store.ledger)
    }

    /// Drops the job, and returns its item.
    pub fn drop_job(&mut self) -> Option<Item> {
        self.job.replace(None).map(|job| job.item)
    }

    /// Its items in the order that they are taken. A job's is among them unless it is on a belt.
    pub fn items(&self, with_job: bool) -> impl Iterator<Item = Item> {
        let job = self.job.get().filter(|_| with_job).map(|job| job.item);
        self.store.outgoing.iter().chain(job).chain(self.store.stored.iter())
    }

    pub fn item_count(&self, with_job: bool) -> u64 {
        self.store.outgoing() + u64::from(with_job && self.has_job()) + self.store.stored()
    }

    /// Removes the one of its [`Self::items`] that has an index.
    pub fn take_item(&mut self, index: u64, with_job: bool) -> Option<Item> {
        let jobs = u64::from(with_job && self.has_job());
        let item = match index.checked_sub(self.store.outgoing()) {
            None => self.remove_outgoing(index),
            Some(index) if index < jobs => self.drop_job(),
            Some(index) => self.store.stored.remove(index - jobs),
        };
        item.inspect(|_| self.wants_update = true)
    }

    /// The machine's name, the first thing that it did wrong, and how many things it has.
    pub fn faults(&self) -> Option<(&'static str, Misbehaviour, u64)> {
        self.store.faults.map(|(first, count)| (self.machine.name(), first, count))
    }

    fn remove_outgoing(&mut self, place: u64) -> Option<Item> {
        self.in_transit = match self.in_transit.cmp(&(place + 1)) {
            Ordering::Less => self.in_transit,
            Ordering::Equal => 0,
            Ordering::Greater => self.in_transit - 1,
        };
        self.store.outgoing.remove(place)
    }
}

impl HeapSize for Works {
    fn heap_size(&self) -> usize {
        size_of_val(&*self.machine) + size_of::<Option<Job>>() + self.store.heap_size()
    }
}
