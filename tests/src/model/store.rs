//! A machine's store, outgoing queue and alarm.

use std::collections::VecDeque;

use beltwork::{Exits, Item, Kind, Misbehaviour};

use super::timer::Timer;
use crate::machines::Shelf;
use crate::part::Port;
use crate::reports::Happening;
use crate::snapshot::Totals;

#[derive(Clone, Debug)]
pub struct Store {
    pub stored: VecDeque<Item>,
    pub outgoing: VecDeque<Leaver>,
    pub alarm: Timer,
    pub alarm_is_set: bool,
    /// The machine's exits, in the order of their numbers.
    pub exits: Vec<Port>,
    /// How many items may be outgoing while it is free, if its exits are independent.
    pub backlog: Option<usize>,
    /// All that the machine has done wrong.
    pub faults: Vec<Misbehaviour>,
    /// What the machine has created, consumed and sold.
    pub ledger: Totals,
    /// What the machine has done that is yet to be reported, in order.
    pub news: Vec<Happening>,
}

/// An item in the outgoing queue.
#[derive(Clone, Copy, Debug)]
pub struct Leaver {
    pub item: Item,
    pub exits: Exits,
    /// Whether a job moved it on, so that it keeps its station from being free.
    pub moved_on: bool,
}

impl Store {
    pub fn new(tick_rate: u32) -> Self {
        let (stored, outgoing, exits, faults, ledger, news) = Default::default();
        let alarm = Timer::new(tick_rate);
        Self {
            stored,
            outgoing,
            alarm,
            alarm_is_set: false,
            exits,
            backlog: None,
            faults,
            ledger,
            news,
        }
    }

    /// Creates items at the back of the outgoing queue, whether or not their exits exist.
    pub fn create(&mut self, item: Item, count: u32, exits: Exits) {
        self.ledger.created += u64::from(count);
        self.outgoing.extend((0..count).map(|_| Leaver { item, exits, moved_on: false }));
    }

    /// Whether a set of exits is no fault.
    pub fn has(&self, exits: Exits) -> bool {
        let highest = (0..64).rev().find(|&exit| exits.contains(exit));
        exits == Exits::ANY || highest.is_some_and(|exit| (exit as usize) < self.exits.len())
    }

    /// The places in the queue of the items that may leave as soon as an exit is open.
    pub fn leavers(&self) -> std::ops::Range<usize> {
        0..self.outgoing.len().min(if self.backlog.is_some() { usize::MAX } else { 1 })
    }

    /// Whether the outgoing item at a place may leave by a side.
    pub fn may_leave_by(&self, place: usize, port: Port) -> bool {
        let leaver = &self.outgoing[place];
        let is_allowed = |(exit, side)| {
            side == &port && (self.is_unbound(leaver) || leaver.exits.contains(exit))
        };
        (0..).zip(&self.exits).any(is_allowed)
    }

    /// Lets the items that moved on no longer hold the station up, if few enough are waiting.
    pub fn ease(&mut self) {
        if self.backlog.is_some_and(|most| self.outgoing.len() <= most) {
            self.outgoing.iter_mut().for_each(|leaver| leaver.moved_on = false);
        }
    }

    /// Counts an item as consumed.
    pub fn end(&mut self, item: Item) {
        self.ledger.consumed += 1;
        self.news.push(Happening::Ended(item, 1));
    }

    /// Whether an outgoing item names no exits, or none that exists.
    pub fn is_unbound(&self, Leaver { exits, .. }: &Leaver) -> bool {
        *exits == Exits::ANY || !(0..self.exits.len() as u32).any(|exit| exits.contains(exit))
    }

    fn send(&mut self, items: impl IntoIterator<Item = Item>, mut exits: Exits) {
        if !self.has(exits) {
            self.faults.push(Misbehaviour::NoSuchExit);
            exits = Exits::ANY;
        }
        self.outgoing.extend(items.into_iter().map(|item| Leaver { item, exits, moved_on: false }));
    }

    fn take_oldest(&mut self, kind: Kind) -> Option<Item> {
        self.stored.remove(self.stored.iter().position(|item| item.kind() == kind)?)
    }
}

impl Shelf for Store {
    fn items(&self) -> Vec<Item> {
        self.stored.iter().copied().collect()
    }

    fn stored(&self) -> u64 {
        self.stored.len() as u64
    }

    fn count(&self, kind: Kind) -> u64 {
        self.stored.iter().filter(|item| item.kind() == kind).count() as u64
    }

    fn outgoing(&self) -> u64 {
        self.outgoing.len() as u64
    }

    fn consume(&mut self, kind: Kind) -> Option<Item> {
        self.take_oldest(kind).inspect(|&item| self.end(item))
    }

    fn release(&mut self, kind: Kind, exits: Exits) -> Option<Item> {
        let item = self.take_oldest(kind);
        self.send(item, exits);
        item
    }

    fn release_all(&mut self, exits: Exits) {
        let items = std::mem::take(&mut self.stored);
        self.send(items, exits);
    }

    fn make(&mut self, item: Item, count: u32, exits: Exits) {
        self.ledger.created += u64::from(count);
        self.send((0..count).map(|_| item), exits);
        self.news.extend((count > 0).then_some(Happening::Crafted(item, count)));
    }

    fn wake_in(&mut self, seconds: f64) {
        if Timer::allows(seconds) {
            self.alarm.start(seconds);
            self.alarm_is_set = true;
        } else {
            self.faults.push(Misbehaviour::TimeOutOfRange);
        }
    }

    fn alarm_is_set(&self) -> bool {
        self.alarm_is_set
    }
}
