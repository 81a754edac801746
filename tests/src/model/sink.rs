//! Sinks.

use std::collections::BTreeMap;

use beltwork::{Config, Item, Kind};

use super::credit::Credit;
use super::dock::Dock;
use super::flow::Flow;
use crate::part::Sink;
use crate::snapshot::Totals;

#[derive(Clone, Debug)]
pub struct SinkState {
    credit: Credit,
    counts: BTreeMap<Kind, u64>,
    /// What it has taken that is yet to be reported.
    pub news: Vec<Item>,
}

impl SinkState {
    pub fn new(sink: &Sink, config: &Config) -> Self {
        Self { credit: Credit::new(sink.rate, config), counts: BTreeMap::new(), news: Vec::new() }
    }

    pub fn reconfigure(&mut self, sink: &Sink, config: &Config) {
        self.credit = Credit::new(sink.rate, config);
    }

    /// Returns whether it kept its credit.
    pub fn adjust(&mut self, sink: &Sink, config: &Config) -> bool {
        self.credit.adjust(sink.rate, config)
    }

    pub fn counts(&self) -> Vec<(Kind, u64)> {
        self.counts.iter().map(|(&kind, &count)| (kind, count)).collect()
    }

    pub fn pass_time(&mut self, level: i64) {
        self.credit.earn(level);
    }

    pub fn can_take(&self) -> bool {
        self.credit.can_pay()
    }

    pub fn take(&mut self, item: Item, ledger: &mut Totals) {
        self.credit.pay();
        *self.counts.entry(item.kind()).or_default() += 1;
        self.news.push(item);
        ledger.consumed += 1;
    }

    pub fn hand_over(&mut self, dock: &mut Dock, flows: &mut [Flow], ledger: &mut Totals) {
        while self.can_take()
            && let Some((_, chain)) = dock.serve_input(|_, chain| flows[chain].offer().is_some())
        {
            flows[chain].take().singles().for_each(|item| self.take(item, ledger));
        }
    }
}
