//! How inserters and contacts take items from sources and stations, and give them to sinks and
//! stations.
//!
//! There are two separate questions. Whether a part has or accepts an item changes only by events,
//! which the part announces to its watchers. Whether it has the power and the credit changes with
//! time, so a caller can work out how long to sleep.

use super::Nodes;
use crate::base::ids::{Handle, Role};
use crate::base::item::{Item, KindMask};
use crate::parts::machine::{Inlet, MachineState};
use crate::sim::clocks::Clocks;
use crate::sim::segments::Segments;
use crate::sim::shard::Shard;
use crate::sim::timers::Ticks;

impl Nodes {
    #[inline(always)]
    fn station(&self, part: Handle) -> &MachineState {
        &self.stations[part.slot()].machine.state
    }

    /// The item that a part has for a contact at an exit, with its place in the queue.
    #[inline(always)]
    pub fn next_item(&self, giver: Handle, exit: u32) -> Option<(u64, Item)> {
        match giver.role() {
            Role::Station => {
                let leaver = self.station(giver).next_leaver(|exits| exits.contains(exit));
                leaver.map(|(place, item, _)| (place, item))
            }
            Role::Source => self.sources[giver.slot()].feed.next_item().map(|item| (0, item)),
            _ => None,
        }
    }

    /// The first item that a part has for an inserter that wants it, with its place in the queue.
    #[inline(always)]
    pub fn find_offer(&self, giver: Handle, wanted: impl Fn(Item) -> bool) -> Option<(u64, Item)> {
        match giver.role() {
            Role::Station => self.station(giver).find_outgoing(wanted),
            _ => self.next_item(giver, 0).filter(|&(_, item)| wanted(item)),
        }
    }

    /// How many items at the front of its queue a part may give in a tick. A station's items that
    /// were queued during the Act step must wait for the next tick.
    #[inline(always)]
    pub fn quota(&self, giver: Handle, clocks: &Clocks, tick: u64) -> u64 {
        match giver.role() {
            Role::Station => {
                let station = &self.stations[giver.slot()];
                if station.machine.is_on(clocks) { station.quota(tick) } else { 0 }
            }
            Role::Source => self.sources[giver.slot()].feed.is_open(clocks, tick).into(),
            _ => 0,
        }
    }

    /// Whether a part accepts an item, once it has the power and the credit.
    #[inline(always)]
    pub fn accepts(&self, taker: Handle, item: Item, inlet: Inlet) -> bool {
        match taker.role() {
            Role::Station => {
                let station = self.station(taker);
                station.is_free() && station.accepts(item, inlet)
            }
            role => role == Role::Sink,
        }
    }

    /// As [`Self::accepts`], for an item that an inserter already has in its hand.
    #[inline(always)]
    pub fn accepts_from_hand(&self, taker: Handle, item: Item) -> bool {
        let takes_all = |it: &MachineState| it.takes_whole_hands() && it.is_free();
        (taker.role() == Role::Station && takes_all(self.station(taker)))
            || self.accepts(taker, item, Inlet::default())
    }

    /// A superset of the kinds of the items that a part [accepts](Self::accepts).
    #[inline(always)]
    pub fn accepted_kinds(&self, taker: Handle) -> KindMask {
        match taker.role() {
            Role::Station => self.station(taker).accepted_kinds(),
            Role::Sink => KindMask::ALL,
            _ => KindMask::NONE,
        }
    }

    /// Whether a part would take an item in a tick.
    #[inline(always)]
    pub fn would_take(
        &self,
        taker: Handle,
        item: Item,
        inlet: Inlet,
        clocks: &Clocks,
        tick: u64,
    ) -> bool {
        match taker.role() {
            Role::Station => {
                self.stations[taker.slot()].machine.is_on(clocks)
                    && self.accepts(taker, item, inlet)
            }
            Role::Sink => self.sinks[taker.slot()].intake.limiter.is_open(clocks, tick),
            _ => false,
        }
    }

    /// The fewest ticks until a part has the power and the credit for an item, which may be 0.
    #[inline(always)]
    pub fn await_ready(&self, part: Handle, waiter: Handle, segments: &mut Segments) -> Ticks {
        match part.role() {
            Role::Station => {
                self.stations[part.slot()].machine.await_power(&mut segments.clocks, waiter)
            }
            Role::Source => self.sources[part.slot()].feed.await_item(segments, waiter),
            _ => self.sinks[part.slot()].intake.limiter.await_credit(segments, waiter),
        }
    }
}

impl Shard {
    /// Gives a part an item that it [would take](Nodes::would_take).
    #[inline(always)]
    pub fn deliver(&mut self, taker: Handle, item: Item, inlet: Inlet) {
        if taker.role() == Role::Sink {
            let (sink, site) = self.nodes.sinks.with_site(taker.slot());
            return sink.intake.took(item.into(), &self.segments, site, &mut self.reports);
        }
        let tick = self.tick();
        self.operate(taker, 0, |machine| {
            let outcome = machine.begin_job(item, inlet, tick);
            machine.queue(outcome);
        });
    }

    /// Notes that the item at a place in a part's queue has been taken.
    #[inline(always)]
    pub fn withdraw(&mut self, giver: Handle, place: u64) {
        if giver.role() == Role::Source {
            return self.nodes.sources[giver.slot()].feed.gave(
                None,
                &mut self.segments,
                &mut self.reports,
            );
        }
        self.operate(giver, 1, |machine| machine.sent(place));
    }

    /// See [`Station::operate`](super::Station::operate).
    #[inline(always)]
    pub fn operate<T>(
        &mut self,
        station: Handle,
        given: u64,
        change: impl FnOnce(&mut MachineState) -> T,
    ) -> T {
        let (node, site) = self.nodes.stations.with_site(station.slot());
        node.operate(&mut self.segments, (station, site), &mut self.reports, given, change)
    }
}
