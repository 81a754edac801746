//! The items that a machine has. The engine keeps them, so that no machine can lose one.

use std::collections::VecDeque;

use super::timer::Timer;
use super::{Exits, Misbehaviour};
use crate::digest::Digest;
use crate::item::{Item, Kind};
use crate::ledger::Ledger;
use crate::memory::HeapSize;

/// Items in a row that are all alike.
#[derive(Clone, Copy, Debug)]
struct Lot {
    item: Item,
    exits: Exits,
    count: u64,
}

/// A queue of items, in which a million of one kind take no more memory than one.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    lots: VecDeque<Lot>,
    len: u64,
}

impl Queue {
    pub fn push(&mut self, item: Item, exits: Exits, count: u64) {
        self.len += count;
        match self.lots.back_mut() {
            Some(lot) if (lot.item, lot.exits) == (item, exits) => lot.count += count,
            _ if count > 0 => self.lots.push_back(Lot { item, exits, count }),
            _ => {}
        }
    }

    pub fn first(&self) -> Option<(Item, Exits)> {
        self.lots.front().map(|lot| (lot.item, lot.exits))
    }

    /// Removes the first item of a kind, or with `None`, of any.
    pub fn pop(&mut self, kind: Option<Kind>) -> Option<Item> {
        let index = self.lots.iter().position(|lot| kind.is_none_or(|it| it == lot.item.kind()))?;
        let lot = &mut self.lots[index];
        let item = lot.item;
        (lot.count, self.len) = (lot.count - 1, self.len - 1);
        if lot.count == 0 {
            self.lots.remove(index);
        }
        Some(item)
    }

    pub fn iter(&self) -> impl Iterator<Item = Item> {
        self.lots.iter().flat_map(|lot| (0..lot.count).map(|_| lot.item))
    }

    fn digest(&self) -> Digest {
        // Lots that have come to be neighbours count as one.
        let (mut digest, mut end) = (Digest::default(), 0);
        for (index, lot) in self.lots.iter().enumerate() {
            end += lot.count;
            if self
                .lots
                .get(index + 1)
                .is_none_or(|it| (it.item, it.exits) != (lot.item, lot.exits))
            {
                digest =
                    digest.and(lot.item.kind().0).and(lot.item.payload()).and(lot.exits.0).and(end);
            }
        }
        digest
    }
}

/// A machine's stored items, the queue of those that are leaving, and its alarm clock.
#[derive(Clone, Debug)]
pub struct Store {
    pub(super) stored: Queue,
    pub(super) outgoing: Queue,
    pub(super) alarm: Timer,
    pub(super) alarm_is_set: bool,
    pub(super) exits: u32,
    pub(super) tick_rate: u32,
    /// What the machine has made and used up since the engine last looked.
    pub(super) ledger: Ledger,
    /// The first thing that the machine did wrong, and how many things it has.
    pub(super) faults: Option<(Misbehaviour, u64)>,
}

impl Store {
    pub(super) fn new(tick_rate: u32) -> Self {
        Self {
            stored: Queue::default(),
            outgoing: Queue::default(),
            alarm: Timer::default(),
            alarm_is_set: false,
            exits: 0,
            tick_rate,
            ledger: Ledger::default(),
            faults: None,
        }
    }

    /// How many items are stored.
    pub fn stored(&self) -> u64 {
        self.stored.len
    }

    /// How many items of one kind are stored.
    pub fn count(&self, kind: Kind) -> u64 {
        self.stored.lots.iter().filter(|lot| lot.item.kind() == kind).map(|lot| lot.count).sum()
    }

    /// The stored items, oldest first.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.stored.iter()
    }

    /// How many items are waiting to leave.
    pub fn outgoing(&self) -> u64 {
        self.outgoing.len
    }

    /// Uses up the oldest stored item of a kind, and returns it if there was one.
    pub fn consume(&mut self, kind: Kind) -> Option<Item> {
        self.stored.pop(Some(kind)).inspect(|_| self.ledger.consumed += 1)
    }

    /// Sends out the oldest stored item of a kind, and returns it if there was one.
    pub fn release(&mut self, kind: Kind, exits: Exits) -> Option<Item> {
        let exits = self.checked(exits);
        self.stored.pop(Some(kind)).inspect(|&item| self.outgoing.push(item, exits, 1))
    }

    /// Sends out every stored item, oldest first.
    pub fn release_all(&mut self, exits: Exits) {
        let exits = self.checked(exits);
        self.stored.lots.drain(..).for_each(|lot| self.outgoing.push(lot.item, exits, lot.count));
        self.stored.len = 0;
    }

    /// Creates items, and sends them out.
    pub fn make(&mut self, item: impl Into<Item>, count: u32, exits: Exits) {
        let exits = self.checked(exits);
        self.outgoing.push(item.into(), exits, count.into());
        self.ledger.created += u64::from(count);
    }

    /// Has [`Machine::wake`](crate::Machine::wake) called after this many seconds at full power, in
    /// place of any alarm that is set. The fraction of a tick that it is late by is taken off the next.
    pub fn wake_in(&mut self, seconds: f64) {
        if Timer::allows(seconds) {
            self.alarm.start(seconds, self.tick_rate);
            self.alarm_is_set = true;
        } else {
            self.fault(Misbehaviour::TimeOutOfRange);
        }
    }

    /// Whether the machine is waiting to be woken.
    pub fn alarm_is_set(&self) -> bool {
        self.alarm_is_set
    }

    fn checked(&mut self, exits: Exits) -> Exits {
        if exits.exist_among(self.exits) {
            return exits;
        }
        self.fault(Misbehaviour::NoSuchExit);
        Exits::ANY
    }

    pub(super) fn fault(&mut self, what: Misbehaviour) {
        self.faults.get_or_insert((what, 0)).1 += 1;
    }

    pub(super) fn digest(&self) -> Digest {
        self.stored.digest().and(self.outgoing.digest()).and(self.alarm_is_set)
    }
}

impl HeapSize for Store {
    fn heap_size(&self) -> usize {
        (self.stored.lots.capacity() + self.outgoing.lots.capacity()) * size_of::<Lot>()
    }
}
