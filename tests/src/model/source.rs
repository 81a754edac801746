//! Sources.

use beltwork::{Config, Item};

use super::credit::Credit;
use super::dock::Dock;
use super::flow::Flow;
use super::numbers;
use crate::part::Source;
use crate::snapshot::Totals;

#[derive(Clone, Debug)]
pub struct SourceState {
    /// The part as it was built. Only the layout knows which way it faces now.
    source: Source,
    credit: Credit,
    delay: u64,
    /// How many ticks have begun since it was built.
    age: u64,
    /// How many it has given towards its count, and how many since it began its list.
    given: u64,
    position: u64,
    /// What it has given that is yet to be counted.
    pub news: Vec<Item>,
}

impl SourceState {
    pub fn new(source: &Source, config: &Config) -> Self {
        Self {
            source: source.clone(),
            credit: Credit::new(source.rate, config),
            delay: numbers::ticks(source.delay, config),
            age: 0,
            given: 0,
            position: 0,
            news: Vec::new(),
        }
    }

    pub fn adjust(&mut self, new: &Source, config: &Config) {
        let old = std::mem::replace(&mut self.source, new.clone());
        self.credit.adjust(new.rate, config);
        self.delay = self.delay.min(self.age + numbers::ticks(new.delay, config));
        self.given *= u64::from(old.count.is_some() && new.count.is_some());
        self.position *= u64::from(old.items == new.items && old.stack == new.stack);
    }

    pub fn pass_time(&mut self, level: i64) {
        self.age += 1;
        if self.age > self.delay {
            self.credit.earn(level);
        }
    }

    /// The next item of its list, unless it has given its count.
    pub fn coming(&self) -> Option<Item> {
        let Source { items, count, stack, .. } = &self.source;
        count
            .is_none_or(|it| self.given < it)
            .then(|| items[(self.position / stack) as usize % items.len()])
    }

    /// The item that it could give now.
    pub fn next(&self) -> Option<Item> {
        self.coming().filter(|_| self.age > self.delay && self.credit.can_pay())
    }

    pub fn give(&mut self, ledger: &mut Totals) {
        self.give_as(self.coming().expect("it has an item"), ledger);
    }

    fn give_as(&mut self, item: Item, ledger: &mut Totals) {
        self.credit.pay();
        self.news.push(item);
        (self.given, self.position) = (self.given + 1, self.position + 1);
        ledger.created += 1;
    }

    pub fn hand_over(&mut self, dock: &mut Dock, flows: &mut [Flow], ledger: &mut Totals) {
        while let Some(item) = self.next()
            && let Some(((_, lane), chain)) = dock.serve_output(|_, chain| flows[chain].is_open())
        {
            let item = match self.source.first_lane.zip(lane) {
                Some((first, lane)) if first == lane => self.source.items[0],
                Some(_) => self.source.items[1],
                None => item,
            };
            let rest_of_stack = self.source.stack - self.position % self.source.stack;
            let count = rest_of_stack.min(self.source.count.map_or(u64::MAX, |it| it - self.given));
            flows[chain].enter_from_terminal(item, count as usize);
            (0..count).for_each(|_| self.give_as(item, ledger));
        }
    }
}
