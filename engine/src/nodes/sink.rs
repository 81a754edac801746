//! Sinks.

use super::Lender;
use super::berths::{Berths, Border};
use super::gate::Gate;
use crate::digest::Digest;
use crate::ids::{RunAddress, Socket};
use crate::item::{Item, Kind};
use crate::kernel::{prefetch, prefetch_whole};
use crate::ledger::{Ledger, MAX_TOTAL};
use crate::memory::{HeapSize, clone_in_place};
use crate::units::{PowerLevel, Rate};
use crate::wire::{Read, Reader, Wire};

#[derive(Debug)]
pub(crate) struct Sink {
    /// The chain of a sink that has just one, no contact and no rate.
    only: RunAddress,
    only_socket: Socket,
    /// All that any other needs.
    intake: Option<Box<Intake>>,
    level: PowerLevel,
    /// Most sinks see one kind, whose count is kept here. It is 0 until the first item.
    first_count: u64,
    first_kind: Kind,
    /// Sorted by kind.
    other_counts: Box<[(Kind, u64)]>,
}

#[derive(Debug, Default)]
struct Intake {
    inputs: Berths,
    limit: Option<(Rate, Gate)>,
}

clone_in_place!(Sink { only, only_socket, intake, level, first_count, first_kind, other_counts });
clone_in_place!(Intake { inputs, limit });

impl Sink {
    /// A sink that is built once `tick` ticks have run.
    pub fn new(rate: Option<Rate>, tick: u64) -> Self {
        let limit = rate.map(|rate| (rate, Gate::opening_after(tick, Some(rate))));
        Self {
            only: RunAddress::default(),
            only_socket: Socket(0),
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

    /// How many it has taken of each kind, by kind. `drained` are those that its run has taken for
    /// it.
    pub fn counts(&self, drained: u64) -> Vec<(Kind, u64)> {
        let (mut counts, first_count) = (self.other_counts.to_vec(), self.first_count + drained);
        counts.extend((first_count > 0).then_some((self.first_kind, first_count)));
        counts.sort_unstable();
        counts
    }

    pub(super) fn set_border(&mut self, border: &Border) {
        let only =
            || Box::new(Intake { inputs: Berths::of(self.only_socket, self.only), limit: None });
        let mut intake = self.intake.take().unwrap_or_else(only);
        intake.inputs.renew(border.inputs.iter().map(|&socket| (socket, 0)), border.is_new);
        match intake.inputs.only().filter(|_| !border.has_contacts && intake.limit.is_none()) {
            Some(only) => (self.only_socket, self.only) = only,
            None => self.intake = Some(intake),
        }
    }

    pub(super) fn plug(&mut self, socket: Socket, run: RunAddress) {
        match &mut self.intake {
            Some(intake) => intake.inputs.plug(socket, run),
            None => self.only = run,
        }
    }

    pub(super) fn runs(&self) -> Vec<RunAddress> {
        self.intake.as_ref().map_or_else(|| vec![self.only], |it| it.inputs.runs().collect())
    }

    pub(super) fn berths(&self) -> Option<&Berths> {
        self.intake.as_ref().map(|intake| &intake.inputs)
    }

    pub(super) fn prefetch(&self) {
        prefetch(&self.other_counts, 0);
        self.intake.as_deref().into_iter().for_each(prefetch_whole);
    }

    pub fn has_rate(&self) -> bool {
        self.limit().is_some()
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

    /// The run of a plain sink.
    pub fn only_run(&self) -> Option<RunAddress> {
        self.is_plain().then_some(self.only)
    }

    /// The run that can stand in for it from now on, and the kind that it is to take.
    #[inline(always)]
    pub(super) fn as_drain(&self) -> Option<(RunAddress, Kind)> {
        let is_simple = self.first_count > 0 && self.other_counts.is_empty();
        (is_simple && self.level.is_on()).then_some((self.only, self.first_kind))
    }

    pub(super) fn count_drained(&mut self, items: u16) {
        self.first_count += u64::from(items);
    }

    /// Empties the chain of a plain sink.
    #[inline(always)]
    pub(super) fn consume(
        &mut self,
        lender: &mut impl Lender,
        ledger: &mut Ledger,
        mut arrived: impl FnMut(Item),
    ) {
        if self.level.is_on() {
            lender.runs(self.only.shard).take_all(self.only.slot, |item| {
                ledger.hand_overs += 1;
                self.count(item.kind(), ledger);
                arrived(item);
            });
        }
    }

    /// Serves the chains of any other in turn. Returns the ticks until it is due, if it is waiting.
    pub(super) fn consume_in_turn(
        &mut self,
        lender: &mut impl Lender,
        tick: u64,
        ledger: &mut Ledger,
        mut arrived: impl FnMut(Item),
    ) -> Option<u64> {
        while self.wait(tick)? == 0 {
            let item = self.intake.as_mut()?.inputs.take(lender, |_| true)?;
            ledger.hand_overs += 1;
            self.took(item.kind(), tick, ledger);
            arrived(item);
        }
        self.wait(tick)
    }

    /// Ticks until it may take, which is 0 if it may now, or `None` if it has no power.
    pub fn wait(&self, tick: u64) -> Option<u64> {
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

    pub(super) fn save(&self, tick: u64, drained: u64, bytes: &mut Vec<u8>) {
        self.counts(drained).put(bytes);
        if let Some((intake, (rate, gate))) = self.intake.as_ref().zip(self.limit()) {
            gate.save(tick, Some(rate), bytes);
            intake.inputs.save(bytes);
        }
    }

    pub(super) fn load(&mut self, reader: &mut Reader, tick: u64) -> Read<()> {
        let counts = reader.get_if("a sink's counts", |counts: &Vec<(Kind, u64)>| {
            let in_range = counts.iter().all(|it| (1..=MAX_TOTAL).contains(&it.1));
            in_range && counts.is_sorted_by(|a, b| a.0 < b.0)
        })?;
        if let Some((&first, others)) = counts.split_first() {
            ((self.first_kind, self.first_count), self.other_counts) = (first, others.into());
        }
        if let Some(Intake { limit: Some((rate, gate)), inputs }) = self.intake.as_deref_mut() {
            *gate = Gate::load(reader, tick, Some(*rate), 0)?;
            inputs.load(reader)?;
        }
        Ok(())
    }
}

impl HeapSize for Sink {
    fn heap_size(&self) -> usize {
        let intake = self.intake.as_ref().map(|it| size_of::<Intake>() + it.inputs.heap_size());
        intake.unwrap_or(0) + size_of_val(&*self.other_counts)
    }
}
