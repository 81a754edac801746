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
    given: u64,
}

impl SourceState {
    pub fn new(source: &Source, config: &Config) -> Self {
        Self {
            source: source.clone(),
            credit: Credit::new(source.rate, config),
            delay: numbers::ticks(source.delay, config),
            age: 0,
            given: 0,
        }
    }

    pub fn pass_time(&mut self, level: i64) {
        self.age += 1;
        if self.age > self.delay {
            self.credit.earn(level);
        }
    }

    /// The item that it could give now.
    pub fn next(&self) -> Option<Item> {
        let Source { items, count, .. } = &self.source;
        let can_give = self.age > self.delay && Some(self.given) != *count && self.credit.can_pay();
        can_give.then(|| items[(self.given / self.source.stack) as usize % items.len()])
    }

    pub fn give(&mut self, ledger: &mut Totals) {
        self.credit.pay();
        self.given += 1;
        ledger.created += 1;
    }

    pub fn hand_over(&mut self, dock: &mut Dock, flows: &mut [Flow], ledger: &mut Totals) {
        while let Some(item) = self.next()
            && let Some(chain) = dock.serve_output(|_, chain| flows[chain].is_open())
        {
            let rest_of_stack = self.source.stack - self.given % self.source.stack;
            let count = rest_of_stack.min(self.source.count.map_or(u64::MAX, |it| it - self.given));
            flows[chain].enter_from_terminal(item, count as usize);
            (0..count).for_each(|_| self.give(ledger));
        }
    }
}
