//! Sinks.

use super::Lender;
use super::gate::Gate;
use super::ports::{Berths, Border};
use crate::digest::Digest;
use crate::ids::{Port, RunAddress};
use crate::item::Kind;
use crate::ledger::Ledger;
use crate::memory::HeapSize;
use crate::units::{PowerLevel, Rate};

#[derive(Clone, Debug)]
pub(crate) struct Sink {
    /// The chain of a sink that has just one, no contact and no rate.
    only: RunAddress,
    only_port: Port,
    /// All that any other needs.
    intake: Option<Box<Intake>>,
    level: PowerLevel,
    /// Most sinks see one kind, whose count is kept here. It is 0 until the first item.
    first_count: u64,
    first_kind: Kind,
    /// Sorted by kind.
    other_counts: Box<[(Kind, u64)]>,
}

#[derive(Clone, Debug, Default)]
struct Intake {
    inputs: Berths,
    limit: Option<(Rate, Gate)>,
}

impl Sink {
    /// A sink that is built once `tick` ticks have run.
    pub fn new(rate: Option<Rate>, tick: u64) -> Self {
        let limit = rate.map(|rate| (rate, Gate::opening_after(tick, Some(rate))));
        Self {
            only: RunAddress::default(),
            only_port: Port(0),
            intake: Some(Box::new(Intake { inputs: Berths::default(), limit })),
            level: PowerLevel::FULL,
            first_count: 0,
            first_kind: Kind(0),
            other_counts: Box::default(),
        }
    }

    /// A new sink with this one's counts.
    pub fn reconfigured(self, rate: Option<Rate>, tick: u64) -> Self {
        let Self { first_count, first_kind, other_counts, .. } = self;
        Self { first_count, first_kind, other_counts, ..Self::new(rate, tick) }
    }

    /// How many it has taken of each kind, by kind.
    pub fn counts(&self) -> Vec<(Kind, u64)> {
        let mut counts = self.other_counts.to_vec();
        counts.extend((self.first_count > 0).then_some((self.first_kind, self.first_count)));
        counts.sort_unstable();
        counts
    }

    pub(super) fn set_border(&mut self, border: &Border) {
        let only =
            || Box::new(Intake { inputs: Berths::of(self.only_port, self.only), limit: None });
        let mut intake = self.intake.take().unwrap_or_else(only);
        intake.inputs.renew(border.inputs.iter().map(|&port| (port, 0)), border.is_new);
        match intake.inputs.only().filter(|_| !border.has_contacts && intake.limit.is_none()) {
            Some(only) => (self.only_port, self.only) = only,
            None => self.intake = Some(intake),
        }
    }

    pub(super) fn plug(&mut self, port: Port, run: RunAddress) {
        match &mut self.intake {
            Some(intake) => intake.inputs.plug(port, run),
            None => self.only = run,
        }
    }

    pub(super) fn runs(&self) -> Vec<RunAddress> {
        self.intake.as_ref().map_or_else(|| vec![self.only], |it| it.inputs.runs().collect())
    }

    pub(super) fn is_plain(&self) -> bool {
        self.intake.is_none()
    }

    pub(super) fn set_level(&mut self, level: PowerLevel, tick: u64) {
        if let Some(Intake { limit: Some((rate, gate)), .. }) = self.intake.as_deref_mut() {
            gate.catch_up(tick, rate.at(self.level));
        }
        self.level = level;
    }

    /// Empties the chain of a plain sink.
    #[inline(always)]
    pub(super) fn consume(&mut self, lender: &mut impl Lender, ledger: &mut Ledger) {
        if self.level.is_on() {
            lender.runs(self.only.shard).take_all(self.only.slot, |item| {
                ledger.hand_overs += 1;
                self.count(item.kind(), ledger);
            });
        }
    }

    /// Serves the chains of any other in turn. Returns the ticks until it is due, if it is waiting.
    pub(super) fn consume_in_turn(
        &mut self,
        lender: &mut impl Lender,
        tick: u64,
        ledger: &mut Ledger,
    ) -> Option<u64> {
        while self.wait(tick)? == 0 {
            let item = self.intake.as_mut()?.inputs.take(lender, |_| true)?;
            ledger.hand_overs += 1;
            self.took(item.kind(), tick, ledger);
        }
        self.wait(tick)
    }

    /// Ticks until it may take, which is 0 if it may now, or `None` if it has no power.
    pub(super) fn wait(&self, tick: u64) -> Option<u64> {
        let wait = self.limit().map_or(0, |(rate, gate)| gate.wait(tick, rate));
        self.level.is_on().then_some(wait)
    }

    pub(super) fn took(&mut self, kind: Kind, tick: u64, ledger: &mut Ledger) {
        if let Some(Intake { limit: Some((rate, gate)), .. }) = self.intake.as_deref_mut() {
            gate.pass(tick, rate.at(self.level));
        }
        self.count(kind, ledger);
    }

    #[inline(always)]
    fn count(&mut self, kind: Kind, ledger: &mut Ledger) {
        ledger.consumed += 1;
        if kind == self.first_kind || self.first_count == 0 {
            self.first_kind = kind;
            self.first_count += 1;
        } else {
            self.count_other(kind);
        }
    }

    fn count_other(&mut self, kind: Kind) {
        let counts = &mut self.other_counts;
        match counts.binary_search_by_key(&kind, |&(kind, _)| kind) {
            Ok(index) => counts[index].1 += 1,
            Err(index) => {
                *counts = [&counts[..index], &[(kind, 1)], &counts[index..]].concat().into()
            }
        }
    }

    fn limit(&self) -> Option<(Rate, Gate)> {
        self.intake.as_ref()?.limit.map(|(rate, gate)| (rate.at(self.level), gate))
    }

    /// Without a rate, the order of a sink's sides decides nothing.
    pub(super) fn digest(&self, tick: u64) -> Digest {
        let state = self.intake.as_ref().zip(self.limit());
        state
            .map(|(it, (rate, gate))| it.inputs.digest().and(gate.credit(tick + 1, rate)))
            .unwrap_or_default()
    }
}

impl HeapSize for Sink {
    fn heap_size(&self) -> usize {
        let intake = self.intake.as_ref().map(|it| size_of::<Intake>() + it.inputs.heap_size());
        intake.unwrap_or(0) + size_of_val(&*self.other_counts)
    }
}
