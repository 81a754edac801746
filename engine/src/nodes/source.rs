//! Sources.

use std::sync::Arc;

use super::Lender;
use super::berths::{Berths, Border};
use super::gate::Gate;
use crate::digest::Digest;
use crate::ids::{RunAddress, Socket};
use crate::item::{Item, Kind};
use crate::kernel::prefetch_whole;
use crate::ledger::Ledger;
use crate::machine::Exits;
use crate::memory::{HeapSize, clone_in_place};
use crate::runs::Floor;
use crate::spec::Supply;
use crate::units::{PowerLevel, Rate};
use crate::wire::{Read, Reader, Wire};

#[derive(Debug)]
pub(crate) struct Source {
    /// The chain of a source that has just one, and no contact.
    only: RunAddress,
    /// The chains of any other.
    outputs: Option<Box<Berths>>,
    supply: Arc<Supply>,
    gate: Gate,
    /// How many more it may give. An endless source starts with more than it can ever give.
    left: u64,
    level: PowerLevel,
    /// The index of the next item in the supply's list.
    next: u16,
    /// It has given nothing, so it is still delayed unless its gate has opened.
    is_fresh: bool,
    only_socket: u8,
}

clone_in_place!(Source { only, outputs, supply, gate, left, level, next, is_fresh, only_socket });

impl Source {
    /// A source that is built once `tick` ticks have run.
    pub fn new(supply: Arc<Supply>, tick: u64) -> Self {
        Self {
            only: RunAddress::default(),
            outputs: Some(Box::default()),
            gate: Gate::opening_after(tick + supply.delay, supply.rate),
            left: supply.count.unwrap_or(u64::MAX),
            level: PowerLevel::FULL,
            next: 0,
            is_fresh: true,
            only_socket: 0,
            supply,
        }
    }

    pub(super) fn set_border(&mut self, border: &Border) {
        let only = || Box::new(Berths::of(Socket(self.only_socket.into()), self.only));
        let mut outputs = self.outputs.take().unwrap_or_else(only);
        outputs.renew(border.outputs.iter().copied(), border.is_new);
        match outputs.only().filter(|_| !border.has_contacts) {
            Some((socket, run)) => (self.only_socket, self.only) = (socket.0 as u8, run),
            None => self.outputs = Some(outputs),
        }
    }

    pub(super) fn plug(&mut self, socket: Socket, run: RunAddress) {
        match &mut self.outputs {
            Some(outputs) => outputs.plug(socket, run),
            None => self.only = run,
        }
    }

    pub(super) fn runs(&self) -> Vec<RunAddress> {
        self.outputs.as_ref().map_or_else(|| vec![self.only], |it| it.runs_by(Exits::ANY))
    }

    pub(super) fn berths(&self) -> Option<&Berths> {
        self.outputs.as_deref()
    }

    pub(super) fn prefetch(&self) {
        prefetch_whole(&*self.supply);
        self.berths().into_iter().for_each(prefetch_whole);
    }

    pub(super) fn is_on(&self) -> bool {
        self.level.is_on()
    }

    pub(super) fn is_plain(&self) -> bool {
        self.outputs.is_none()
    }

    pub(super) fn set_level(&mut self, level: PowerLevel, tick: u64) {
        if let Some(rate) = self.rate() {
            self.gate.catch_up(tick, rate);
        }
        self.level = level;
    }

    /// The run that can stand in for it from now on, and the kind that it is to give.
    #[inline(always)]
    pub(super) fn as_spring(&self) -> Option<(RunAddress, Kind)> {
        let Supply { ref items, rate: None, count: None, .. } = *self.supply else { return None };
        let is_simple = items.len() == 1 && items[0].payload() == 0;
        (is_simple && !self.is_fresh && self.level.is_on()).then(|| (self.only, items[0].kind()))
    }

    /// Feeds the chain of a plain source.
    #[inline(always)]
    pub(super) fn emit(&mut self, lender: &mut impl Lender, tick: u64, ledger: &mut Ledger) {
        let runs = lender.runs(self.only.shard);
        let mut room = runs.intake(self.only.slot);
        let mut entry = runs.get_mut(self.only.slot);
        while let Some(wait) = self.wait(tick) {
            if wait > 0 {
                return entry.call_behind_in(wait);
            }
            if room <= 0 {
                return entry.await_room(room, Floor::Zero);
            }
            let distance = room.min(entry.speed().units());
            entry.give(distance, self.item());
            room = distance - entry.spacing;
            self.gave(tick, ledger);
        }
    }

    /// Feeds the chains of any other in turn. Returns the ticks until it is due, if it is waiting.
    pub(super) fn deal(
        &mut self,
        lender: &mut impl Lender,
        tick: u64,
        ledger: &mut Ledger,
    ) -> Option<u64> {
        while self.wait(tick)? == 0 {
            let item = self.item();
            let outputs = self.outputs.as_mut()?;
            if !outputs.give(lender, item, Exits::ANY) {
                outputs.await_room(lender, Exits::ANY);
                return None;
            }
            self.gave(tick, ledger);
        }
        self.wait(tick)
    }

    /// Ticks until it may give, which is 0 if it may now, or `None` if it is spent or has no power.
    #[inline(always)]
    pub fn wait(&self, tick: u64) -> Option<u64> {
        if self.left == 0 || !self.level.is_on() {
            None
        } else if self.is_fresh && tick <= self.gate.as_of {
            Some(self.gate.as_of + 1 - tick)
        } else {
            Some(self.rate().map_or(0, |rate| self.gate.wait(tick, rate)))
        }
    }

    #[inline(always)]
    pub fn item(&self) -> Item {
        self.supply.items[usize::from(self.next)]
    }

    #[inline(always)]
    pub(super) fn gave(&mut self, tick: u64, ledger: &mut Ledger) {
        if let Some(rate) = self.rate() {
            self.gate.pass(tick, rate);
        }
        let is_last = usize::from(self.next) + 1 == self.supply.items.len();
        self.next = if is_last { 0 } else { self.next + 1 };
        (self.left, self.is_fresh) = (self.left - 1, false);
        ledger.created += 1;
    }

    #[inline(always)]
    fn rate(&self) -> Option<Rate> {
        self.supply.rate.map(|rate| rate.at(self.level))
    }

    pub(super) fn digest(&self, tick: u64) -> Digest {
        let turns = self.outputs.as_ref().map(|outputs| outputs.digest()).unwrap_or_default();
        turns
            .and(self.gate.as_of.saturating_sub(tick))
            .and_maybe(self.rate().map(|rate| self.gate.credit(tick + 1, rate)))
            .and_maybe(self.supply.count.map(|_| self.left))
            .and(self.next)
    }

    pub(super) fn save(&self, tick: u64, bytes: &mut Vec<u8>) {
        self.gate.save(tick, self.rate(), bytes);
        (self.supply.count.map(|_| self.left), self.next).put(bytes);
        self.outputs.iter().for_each(|outputs| outputs.save(bytes));
    }

    pub(super) fn load(&mut self, reader: &mut Reader, tick: u64) -> Read<()> {
        self.gate = Gate::load(reader, tick, self.rate(), self.supply.delay)?;
        let is_as_built = |left: &Option<u64>| left.is_some() == self.supply.count.is_some();
        self.left = reader.get_if("a source's count", is_as_built)?.unwrap_or(u64::MAX);
        let is_listed = |&next: &u16| usize::from(next) < self.supply.items.len();
        self.next = reader.get_if("a source's next item", is_listed)?;
        self.outputs.iter_mut().try_for_each(|outputs| outputs.load(reader))
    }
}

impl HeapSize for Source {
    fn heap_size(&self) -> usize {
        self.outputs.as_ref().map_or(0, |outputs| size_of::<Berths>() + outputs.heap_size())
    }
}
