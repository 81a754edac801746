//! Sinks.

use std::collections::BTreeMap;

use beltwork::{Config, Direction, Kind};

use super::credit::Credit;
use super::tick::Flow;
use super::turns::Turns;
use crate::part::Sink;

#[derive(Clone, Debug)]
pub struct SinkState {
    /// The chain that ends at each side.
    pub inputs: BTreeMap<Direction, usize>,
    pub turns: Turns,
    credit: Credit,
    counts: BTreeMap<Kind, u64>,
}

impl SinkState {
    pub fn new(sink: &Sink, config: &Config) -> Self {
        Self {
            inputs: BTreeMap::new(),
            turns: Turns::default(),
            credit: Credit::new(sink.rate, config),
            counts: BTreeMap::new(),
        }
    }

    pub fn counts(&self) -> Vec<(Kind, u64)> {
        self.counts.iter().map(|(&kind, &count)| (kind, count)).collect()
    }

    /// Takes what it can, and returns how many items that was.
    pub fn act(&mut self, flows: &mut [Flow]) -> u64 {
        self.credit.earn();
        let mut taken = 0;
        while let Some(side) = self.next_side(flows)
            && self.credit.spend()
        {
            let item = flows[self.inputs[&side]].take();
            *self.counts.entry(item.kind()).or_default() += 1;
            self.turns.serve(side);
            taken += 1;
        }
        taken
    }

    fn next_side(&self, flows: &[Flow]) -> Option<Direction> {
        let has_offer = |&chain: &usize| flows[chain].offer().is_some();
        self.turns.order(None).find(|side| self.inputs.get(side).is_some_and(has_offer))
    }
}
