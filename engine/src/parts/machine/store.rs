//! A machine's items and its alarm.
//!
//! The engine owns the [`Store`] and lends it to the machine's methods. Every way to create or
//! consume an item is counted, so no machine can lose one unnoticed. The counts and events wait in
//! the store until the machine's node flushes them to its shard.

use smallvec::SmallVec;

use super::countdown::Countdown;
use super::queue::Queue;
use super::{Exits, Misbehaviour};
use crate::base::digest::Digest;
use crate::base::event::{Happening, News, Topics};
use crate::base::item::{Item, Kind};
use crate::base::ledger::Ledger;
use crate::base::memory::{HeapSize, clone_in_place};
use crate::base::production::{Column, ProductionCounts, Tag};

/// A machine's stored items, the queue of those that are leaving, and its alarm clock.
///
/// It is only ever lent. It cannot be made or cloned, since a machine that replaced its store
/// would lose items or gain them. To test a machine, build it in a world with some
/// [stock](crate::Station::stock).
///
/// ```compile_fail
/// fn keep(store: &beltwork::Store) -> beltwork::Store {
///     Clone::clone(store)
/// }
/// ```
#[derive(Debug)]
pub struct Store {
    pub(super) stored: Queue,
    pub(super) outgoing: Queue,
    pub(super) alarm: Countdown,
    pub(super) alarm_is_set: bool,
    pub(super) exits: u16,
    pub(super) tag: Tag,
    pub(super) tick_rate: u16,
    pub(super) topics: Topics,
    /// How many items the machine has created, and consumed, since the last flush.
    pub(super) created: u64,
    pub(super) consumed: u64,
    reports: Option<Box<Reports>>,
}

/// Faults, events and sales. Most machines have none, so these are boxed to keep the store small.
#[derive(Debug, Default)]
pub(super) struct Reports {
    /// The machine's first fault, and how many faults it has had.
    pub faults: Option<(Misbehaviour, u64)>,
    /// The events and arrivals since the last flush.
    pub news: Vec<News>,
    /// The sum of the prices of the items sold since the last flush.
    pub sold: u64,
    /// What it has made and used since the last flush, if production is being counted.
    production: SmallVec<[(Kind, Column, u64); 4]>,
}

clone_in_place!(Reports { faults, news, sold, production });

impl Reports {
    /// Notes items that have ceased to exist, for whichever topics are subscribed to.
    #[inline(always)]
    fn note_end(reports: &mut Option<Box<Self>>, topics: Topics, item: Item, count: u64) {
        if topics.contains(Topics::ENDED) || topics.contains(Topics::PRODUCTION) {
            reports.get_or_insert_default().add_end(topics, item, count);
        }
    }

    #[inline(never)]
    fn add_end(&mut self, topics: Topics, item: Item, count: u64) {
        if topics.contains(Topics::ENDED) {
            self.news.push(News::Event(Happening::Ended { item, count }));
        }
        if topics.contains(Topics::PRODUCTION) {
            self.production.push((item.kind(), Column::Used, count));
        }
    }
}

clone_in_place!(private Store {
    stored,
    outgoing,
    alarm,
    alarm_is_set,
    exits,
    tag,
    tick_rate,
    topics,
    created,
    consumed,
    reports
});

impl Store {
    pub(super) fn new(tick_rate: u16) -> Self {
        Self {
            stored: Queue::default(),
            outgoing: Queue::default(),
            alarm: Countdown::default(),
            alarm_is_set: false,
            exits: 0,
            tag: Tag::default(),
            tick_rate,
            topics: Topics::NONE,
            created: 0,
            consumed: 0,
            reports: None,
        }
    }

    /// How many items are stored. Those that are [outgoing](Self::outgoing) are not.
    #[inline]
    pub fn stored(&self) -> u64 {
        self.stored.len()
    }

    /// How many items of one kind are stored.
    #[inline]
    pub fn count(&self, kind: Kind) -> u64 {
        self.stored.count(kind)
    }

    /// How many items it holds, be they stored or outgoing.
    #[inline]
    pub fn held(&self) -> u64 {
        self.stored() + self.outgoing()
    }

    /// How many items of one kind it holds, be they stored or outgoing. This is the count to show
    /// for a chest.
    pub fn held_of(&self, kind: Kind) -> u64 {
        self.stored.count(kind) + self.outgoing.count(kind)
    }

    /// The oldest stored item of any of some kinds.
    #[inline]
    pub(super) fn oldest(&self, test: impl Fn(Kind) -> bool) -> Option<Item> {
        self.stored.find(|item, _| test(item.kind())).map(|(_, item)| item)
    }

    /// The stored items, oldest first.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.stored.iter()
    }

    /// How many items are waiting to leave. Nothing bounds them but the machine. The first
    /// holds up the rest while its exits are full, unless the station's exits are
    /// [independent](crate::Station::independent_exits).
    #[inline]
    pub fn outgoing(&self) -> u64 {
        self.outgoing.len()
    }

    /// How many of those may leave by an exit.
    pub fn outgoing_by(&self, exit: u32) -> u64 {
        self.outgoing.runs().filter(|it| it.1.contains(exit)).map(|it| it.2).sum()
    }

    /// The items that are waiting to leave, the next first.
    pub fn outgoing_items(&self) -> impl Iterator<Item = Item> {
        self.outgoing.iter()
    }

    /// Uses up the oldest stored item of a kind, and returns it if there was one.
    pub fn consume(&mut self, kind: Kind) -> Option<Item> {
        self.stored.pop(kind).inspect(|&item| self.end(item))
    }

    /// Counts an item as consumed.
    pub(super) fn end(&mut self, item: Item) {
        self.consumed += 1;
        self.note_end(item);
    }

    pub(super) fn note_end(&mut self, item: Item) {
        Reports::note_end(&mut self.reports, self.topics, item, 1);
    }

    #[inline]
    pub(super) fn note_craft(&mut self, item: Item, count: u32) {
        self.report(Happening::Crafted { item, count });
        if self.topics.contains(Topics::PRODUCTION) {
            self.reports().production.push((item.kind(), Column::Made, count.into()));
        }
    }

    /// As [`Store::consume`] so many times, at a cost that does not grow with the count.
    /// Returns how many there were.
    pub(super) fn consume_many(&mut self, kind: Kind, count: u64) -> u64 {
        let Self { stored, reports, topics, .. } = self;
        let gone = |item, count| Reports::note_end(reports, *topics, item, count);
        let consumed = stored.discard(kind, count, gone);
        self.consumed += consumed;
        consumed
    }

    /// Sends out by any exit the stored items of some kinds, oldest first.
    pub(super) fn release_kinds(&mut self, test: impl Fn(Kind) -> bool) {
        self.stored.move_kinds(test, &mut self.outgoing);
    }

    /// Sends out the oldest stored item of a kind, and returns it if there was one.
    pub fn release(&mut self, kind: Kind, exits: Exits) -> Option<Item> {
        let exits = self.checked(exits);
        self.stored.pop(kind).inspect(|&item| self.outgoing.push(item, exits, 1))
    }

    /// Sends out every stored item, oldest first.
    pub fn release_all(&mut self, exits: Exits) {
        let exits = self.checked(exits);
        self.stored.drain_into(&mut self.outgoing, exits);
    }

    /// Creates items, and sends them out.
    pub fn make(&mut self, item: impl Into<Item>, count: u32, exits: Exits) {
        let (item, exits) = (item.into(), self.checked(exits));
        self.send(item, count, exits);
        if count > 0 {
            self.note_craft(item, count);
        }
    }

    pub(super) fn send(&mut self, item: Item, count: u32, exits: Exits) {
        self.outgoing.push(item, exits, count.into());
        self.created += u64::from(count);
    }

    #[inline]
    pub(super) fn report(&mut self, what: Happening) {
        if self.topics.contains(what.topic()) {
            self.reports().news.push(News::Event(what));
        }
    }

    /// Has [`Machine::wake`](crate::Machine::wake) called after this many seconds at full power, in
    /// place of any alarm that is set. An alarm goes off on a whole tick, and the next alarm is
    /// shortened by the fraction of a tick that this one was late.
    pub fn wake_in(&mut self, seconds: f64) {
        if Countdown::allows(seconds) {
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
        if exits.exist_among(self.exits.into()) {
            return exits;
        }
        self.fault(Misbehaviour::NoSuchExit);
        Exits::ANY
    }

    pub(super) fn fault(&mut self, what: Misbehaviour) {
        self.reports().faults.get_or_insert((what, 0)).1 += 1;
    }

    pub(super) fn faults(&self) -> Option<(Misbehaviour, u64)> {
        self.reports.as_ref()?.faults
    }

    pub(super) fn set_faults(&mut self, faults: Option<(Misbehaviour, u64)>) {
        if faults != self.faults() {
            self.reports().faults = faults;
        }
    }

    pub(super) fn reports(&mut self) -> &mut Reports {
        self.reports.get_or_insert_default()
    }

    /// Adds the counts since the last flush to `ledger` and `production`, and passes each piece of
    /// news to `tell`.
    #[inline(always)]
    pub(super) fn flush(
        &mut self,
        ledger: &mut Ledger,
        production: &mut ProductionCounts,
        tell: impl FnMut(News),
    ) {
        ledger.created += std::mem::take(&mut self.created);
        ledger.consumed += std::mem::take(&mut self.consumed);
        if let Some(reports) = &mut self.reports {
            ledger.sold = ledger.sold.wrapping_add(std::mem::take(&mut reports.sold));
            reports.news.drain(..).for_each(tell);
            for (kind, column, count) in reports.production.drain(..) {
                production.add(self.tag, kind, column, count);
            }
        }
    }

    pub(super) fn digest(&self) -> Digest {
        self.stored.digest().and(self.outgoing.digest()).and(self.alarm_is_set)
    }
}

impl HeapSize for Store {
    fn heap_size(&self) -> usize {
        self.stored.heap_size() + self.outgoing.heap_size() + self.reports.heap_size()
    }
}

impl HeapSize for Reports {
    fn heap_size(&self) -> usize {
        self.news.heap_size() + self.production.heap_size()
    }
}
