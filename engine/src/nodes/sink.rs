//! Sinks.

use super::gate::Gate;
use super::turns::Turns;
use super::{Ledger, Lender, Ports};
use crate::digest::Digest;
use crate::geometry::Sides;
use crate::ids::RunAddress;
use crate::item::Kind;
use crate::memory::HeapSize;
use crate::units::Rate;

#[derive(Clone, Debug)]
pub(crate) struct Sink {
    pub(super) ports: Ports,
    pub(super) inputs: Sides,
    /// Most sinks see one kind, whose count is kept here. It is 0 until the first item.
    first_count: u64,
    first_kind: Kind,
    extras: Option<Box<Extras>>,
}

/// What few sinks need, kept out of the cache line that all of them fill.
#[derive(Clone, Debug, Default)]
struct Extras {
    limit: Option<Limit>,
    /// Sorted by kind.
    other_counts: Vec<(Kind, u64)>,
}

/// The state of a sink that has a rate. Without one, the order of its sides decides nothing.
#[derive(Clone, Debug)]
struct Limit {
    rate: Rate,
    gate: Gate,
    turns: Turns,
}

impl Sink {
    /// A sink that is built once `tick` ticks have run.
    pub fn new(rate: Option<Rate>, tick: u64) -> Self {
        let gate = Gate::opening_after(tick, rate);
        let limit = rate.map(|rate| Limit { rate, gate, turns: Turns::FIRST });
        Self {
            ports: Ports::default(),
            inputs: Sides::NONE,
            first_count: 0,
            first_kind: Kind(0),
            extras: limit.map(|limit| Box::new(Extras { limit: Some(limit), ..Extras::default() })),
        }
    }

    pub fn forget_turns(&mut self) {
        if let Some(limit) = self.extras.as_mut().and_then(|extras| extras.limit.as_mut()) {
            limit.turns = Turns::FIRST;
        }
    }

    /// How many it has taken of each kind, by kind.
    pub fn counts(&self) -> Vec<(Kind, u64)> {
        let mut counts = self.extras.as_ref().map_or_else(Vec::new, |it| it.other_counts.clone());
        counts.extend((self.first_count > 0).then_some((self.first_kind, self.first_count)));
        counts.sort_unstable();
        counts
    }

    #[inline(always)]
    pub(super) fn consume(&mut self, lender: &mut impl Lender, tick: u64, ledger: &mut Ledger) {
        if self.limit().is_some() {
            return self.consume_in_turn(lender, tick, ledger);
        }
        for side in self.inputs.iter() {
            let RunAddress { shard, slot } = self.ports[side];
            lender.runs(shard).take_all(slot, |item| self.count(item.kind(), ledger));
        }
    }

    #[inline(never)]
    fn consume_in_turn(&mut self, lender: &mut impl Lender, tick: u64, ledger: &mut Ledger) {
        while let Some(limit) = self.extras.as_mut().and_then(|extras| extras.limit.as_mut()) {
            let has_offer = |&side: &_| {
                let RunAddress { shard, slot } = self.ports[side];
                lender.runs(shard).offer(slot).is_some()
            };
            let offering = self.inputs.iter().filter(has_offer).collect();
            let Some(side) = limit.turns.pick(offering, Sides::NONE) else { return };
            let RunAddress { shard, slot } = self.ports[side];
            let wait = limit.gate.wait(tick, limit.rate);
            if wait > 0 {
                return lender.runs(shard).get_mut(slot).call_ahead_in(wait);
            }
            limit.gate.pass(tick, limit.rate);
            limit.turns.serve(side);
            self.count(lender.runs(shard).take(slot).0.kind(), ledger);
        }
    }

    #[inline(always)]
    fn count(&mut self, kind: Kind, ledger: &mut Ledger) {
        ledger.hand_overs += 1;
        ledger.consumed += 1;
        if kind == self.first_kind || self.first_count == 0 {
            self.first_kind = kind;
            self.first_count += 1;
        } else {
            self.extras.get_or_insert_default().count(kind);
        }
    }

    fn limit(&self) -> Option<&Limit> {
        self.extras.as_ref()?.limit.as_ref()
    }

    pub(super) fn digest(&self, tick: u64) -> Digest {
        self.limit().map_or_else(Digest::default, |limit| {
            Digest::default().and(limit.gate.credit(tick + 1, limit.rate)).and(limit.turns.bits())
        })
    }
}

impl Extras {
    fn count(&mut self, kind: Kind) {
        match self.other_counts.binary_search_by_key(&kind, |&(kind, _)| kind) {
            Ok(index) => self.other_counts[index].1 += 1,
            Err(index) => self.other_counts.insert(index, (kind, 1)),
        }
    }
}

impl HeapSize for Sink {
    fn heap_size(&self) -> usize {
        self.extras.as_ref().map_or(0, |it| size_of::<Extras>() + it.other_counts.heap_size())
    }
}
