//! The turns of stations and processors.

use super::Lender;
use super::berths::Berths;
use crate::ids::{RunAddress, Slot};
use crate::kernel::{Kernels, prefetch_whole};
use crate::ledger::Ledger;
use crate::machine::{Fate, Works};
use crate::memory::clone_in_place;
use crate::runs::Runs;

#[derive(Debug)]
pub(crate) struct Station {
    pub works: Box<Works>,
    pub(super) inputs: Berths,
    pub(super) outputs: Berths,
}

clone_in_place!(Station { works, inputs, outputs });

impl Station {
    pub fn new(works: Box<Works>) -> Self {
        Self { works, inputs: Berths::default(), outputs: Berths::default() }
    }

    pub(super) fn prefetch(&self) {
        prefetch_whole(&*self.works);
        self.inputs.prefetch();
        self.outputs.prefetch();
    }

    /// Returns the ticks until it needs another turn, if a timer is running.
    pub(super) fn turn(
        &mut self,
        lender: &mut impl Lender,
        tick: u64,
        ledger: &mut Ledger,
    ) -> Option<u64> {
        let Self { works, inputs, outputs } = self;
        if !works.begin_turn(tick) {
            return None;
        }
        loop {
            if let Some(fate) = works.resume() {
                works.queue(fate);
            } else if works.ring() {
            } else if works
                .outgoing()
                .is_some_and(|(item, exits)| outputs.give(lender, item, exits))
            {
                works.sent(0);
            } else if works.is_free()
                && let Some(item) = inputs.take(lender, |item| works.accepts(item))
            {
                ledger.hand_overs += 1;
                let fate = works.begin_job(item);
                works.queue(fate);
            } else {
                break;
            }
        }
        if let Some((_, exits)) = works.outgoing() {
            outputs.await_room(lender, exits);
        }
        *ledger += works.take_ledger();
        works.next_turn()
    }
}

/// A processor that lies in a chain.
#[derive(Debug)]
pub(crate) struct Processor {
    pub works: Box<Works>,
    /// The run that ends at its centre.
    pub run: RunAddress,
}

clone_in_place!(Processor { works, run });

impl Processor {
    pub fn new(mut works: Box<Works>) -> Self {
        works.set_exits(1);
        Self { works, run: RunAddress::default() }
    }

    /// Returns how many items it took off the belt, and how many it put on.
    pub(super) fn turn(
        &mut self,
        (runs, slot): (&mut Runs, Slot),
        kernels: &Kernels,
        tick: u64,
        ledger: &mut Ledger,
    ) -> (i64, i64) {
        let (works, mut taken, mut placed) = (&mut self.works, 0, 0);
        if !works.begin_turn(tick) {
            return (0, 0);
        }
        loop {
            let fate = if let Some(fate) = works.resume() {
                fate
            } else if works.ring() {
                continue;
            } else if works.outgoing().is_some_and(|(item, _)| runs.emit(slot, item, kernels)) {
                works.sent(0);
                placed += 1;
                continue;
            } else if !works.has_job()
                && let Some(item) = runs.arrival(slot).filter(|&item| works.accepts(item))
            {
                works.begin_job(item)
            } else {
                break;
            };
            match fate {
                Fate::Waits(item) => runs.relabel(slot, item),
                Fate::MovesOn(item, _) => runs.dismiss(slot, Some(item)),
                Fate::Gone => {
                    runs.dismiss(slot, None);
                    taken += 1;
                }
            }
        }
        // A gap in passing traffic raises no alarm, so an item that needs one looks every tick.
        if let Some(ticks) = works.outgoing().map(|_| 1).or(works.next_turn()) {
            runs.get_mut(slot).call_ahead_in(ticks);
        }
        *ledger += works.take_ledger();
        (taken, placed)
    }
}
