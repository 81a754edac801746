//! Reach, hand over, settle.

use std::cmp::Reverse;

use beltwork::Item;

use super::Model;
use super::chain::{Chain, End, Start};
use super::loops::Places;
use super::numbers::TILE;

impl Model {
    /// Runs one tick.
    pub fn step(&mut self) {
        self.tick += 1;
        let spacing = self.spacing();
        let mut places = Places::new(&self.loops, self);
        let mut flows: Vec<Flow> = self.chains.iter().map(|it| Flow::reach(it, spacing)).collect();

        for (&tile, source) in &mut self.sources {
            let fed = flows.iter_mut().find(|flow| flow.chain.start == Start::Source(tile));
            self.ledger.created += source.act(fed);
        }
        for sink in self.sinks.values_mut() {
            self.ledger.consumed += sink.act(&mut flows);
        }
        // The order matters only to connectors that share a loop's free places.
        let mut connectors: Vec<_> = self.connectors.iter_mut().collect();
        connectors.sort_by_key(|(tile, connector)| (connector.last_admission, **tile));
        for (_, connector) in connectors {
            connector.act(&mut flows, &mut places, self.tick);
        }

        self.ledger.hand_overs += flows.iter().map(|flow| flow.taken as u64).sum::<u64>();
        let settled: Vec<_> = flows.into_iter().map(Flow::settle).collect();
        for (chain, items) in self.chains.iter_mut().zip(settled) {
            chain.items = items;
        }
    }
}

/// A chain in the middle of a tick.
pub struct Flow<'a> {
    pub chain: &'a Chain,
    pub spacing: i64,
    pub room: i64,
    reaches: Vec<(i64, Item)>,
    taken: usize,
    newcomers: Vec<(i64, Item)>,
}

impl<'a> Flow<'a> {
    fn reach(chain: &'a Chain, spacing: i64) -> Self {
        let advance = |&(at, item): &(i64, Item)| (at + chain.piece_at(at).speed, item);
        let mut reaches: Vec<_> = chain.items.iter().map(advance).collect();
        let limit = if chain.end == End::Dead { chain.length() } else { i64::MAX };
        hold_back(&mut reaches, limit, spacing);

        // In a ring the front item follows the last, a lap further on.
        while chain.end == End::Ring
            && let [(front, _), .., (last, _)] = reaches[..]
            && front > last + chain.length() - spacing
        {
            hold_back(&mut reaches, last + chain.length() - spacing, spacing);
        }

        let room = reaches.last().map_or(TILE, |(last, _)| last - spacing);
        Self { chain, spacing, room, reaches, taken: 0, newcomers: Vec::new() }
    }

    /// The first offer that has not been taken, with its overshoot.
    pub fn offer(&self) -> Option<(i64, Item)> {
        let &(reach, item) = self.reaches.get(self.taken)?;
        let overshoot = reach - self.chain.length();
        (overshoot > 0).then_some((overshoot, item))
    }

    pub fn take(&mut self) -> Item {
        let (_, item) = self.offer().expect("only offers are taken");
        self.taken += 1;
        item
    }

    pub fn enter(&mut self, overshoot: i64, item: Item) {
        let distance = overshoot.min(self.room);
        self.newcomers.push((distance, item));
        self.room = distance - self.spacing;
    }

    fn settle(self) -> Vec<(i64, Item)> {
        let length = self.chain.length();
        let mut items = [&self.reaches[self.taken..], &self.newcomers].concat();
        if self.chain.end == End::Ring {
            items.iter_mut().filter(|(at, _)| *at > length).for_each(|(at, _)| *at -= length);
            items.sort_by_key(|&(at, _)| Reverse(at));
        } else {
            hold_back(&mut items, length, self.spacing);
        }
        items
    }
}

/// Keeps the front item from passing a limit, and each other a spacing behind the one ahead.
fn hold_back(items: &mut [(i64, Item)], mut limit: i64, spacing: i64) {
    for (distance, _) in items {
        *distance = limit.min(*distance);
        limit = *distance - spacing;
    }
}
