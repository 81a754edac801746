//! Sources.

use std::sync::Arc;

use super::gate::Gate;
use super::{Ledger, Lender};
use crate::digest::Digest;
use crate::ids::RunAddress;
use crate::runs::Floor;
use crate::spec::Supply;

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(super) output: Option<RunAddress>,
    supply: Arc<Supply>,
    gate: Gate,
    /// The first tick in which it may give.
    starts: u64,
    /// How many more it may give. An endless source starts with more than it can ever give.
    left: u64,
    /// The index of the next item in the supply's list.
    next: u32,
}

impl Source {
    /// A source that is built once `tick` ticks have run.
    pub fn new(supply: Arc<Supply>, tick: u64) -> Self {
        let idle_until = tick + supply.delay;
        Self {
            output: None,
            gate: Gate::opening_after(idle_until, supply.rate),
            starts: idle_until + 1,
            left: supply.count.unwrap_or(u64::MAX),
            next: 0,
            supply,
        }
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, lender: &mut impl Lender, tick: u64, ledger: &mut Ledger) {
        let Some(RunAddress { shard, slot }) = self.output else { return };
        let runs = lender.runs(shard);
        let mut room = runs.room(slot);
        let mut entry = runs.get_mut(slot);
        if tick < self.starts {
            return entry.call_behind_in(self.starts - tick);
        }
        let Supply { items, rate, .. } = &*self.supply;
        while self.left > 0 {
            let wait = rate.map_or(0, |rate| self.gate.wait(tick, rate));
            if wait > 0 {
                return entry.call_behind_in(wait);
            }
            if room <= 0 {
                return entry.await_room(room, Floor::Zero);
            }
            let distance = room.min(entry.speed().units());
            entry.give(distance, items[self.next as usize]);
            room = distance - entry.spacing;

            if let Some(rate) = *rate {
                self.gate.pass(tick, rate);
            }
            self.next = if self.next as usize + 1 < items.len() { self.next + 1 } else { 0 };
            self.left -= 1;
            ledger.created += 1;
        }
    }

    pub(super) fn digest(&self, tick: u64) -> Digest {
        Digest::default()
            .and(self.starts.saturating_sub(tick + 1))
            .and_maybe(self.supply.rate.map(|rate| self.gate.credit(tick + 1, rate)))
            .and_maybe(self.supply.count.map(|_| self.left))
            .and(self.next)
    }
}
