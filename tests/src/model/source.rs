//! Sources.

use beltwork::Config;

use super::credit::Credit;
use super::numbers;
use super::tick::Flow;
use crate::part::Source;

#[derive(Clone, Debug)]
pub struct SourceState {
    /// The part as it was built. Only the layout knows which way it faces now.
    source: Source,
    credit: Credit,
    idle_ticks: u64,
    given: u64,
}

impl SourceState {
    pub fn new(source: &Source, config: &Config) -> Self {
        Self {
            source: source.clone(),
            credit: Credit::new(source.rate, config),
            idle_ticks: numbers::ticks(source.delay, config),
            given: 0,
        }
    }

    /// Gives what it can to the chain that it feeds, if any, and returns how many items that was.
    pub fn act(&mut self, flow: Option<&mut Flow>) -> u64 {
        if self.idle_ticks > 0 {
            self.idle_ticks -= 1;
            return 0;
        }
        self.credit.earn();
        let Some(flow) = flow else { return 0 };
        let Source { items, count, .. } = &self.source;
        let before = self.given;
        while flow.room > 0 && Some(self.given) != *count && self.credit.spend() {
            flow.enter(flow.chain.pieces[0].speed, items[self.given as usize % items.len()]);
            self.given += 1;
        }
        self.given - before
    }
}
