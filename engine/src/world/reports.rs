//! The methods of [`World`] that report what happened: arrivals, events, meters and jams.
//!
//! The engine never calls back into the game to report. Events and arrivals collect in the
//! network's journal, and the game takes them as arrays after a step.

use super::World;
use crate::base::error::Error;
use crate::base::event::{Arrival, Event, Topics};
use crate::base::geometry::{Lane, Tile};
use crate::base::production::{Production, Tag};
use crate::parts::machine::{Port, Store};
use crate::parts::part::Part;
use crate::query::stuck::Stuck;
use crate::step::drain_reports;

/// The backlog and credit of a [`Port`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PortState {
    /// How many items have been sent, and have yet to leave.
    pub backlog: u64,
    /// How many more it may take, of all kinds together. [`Port::credit`] tells them apart.
    pub credit: u64,
}

impl PortState {
    pub(super) fn of(port: &Port, store: &Store) -> Self {
        Self { backlog: store.outgoing(), credit: port.total_credit() }
    }
}

/// What a [meter](crate::Command::Meter) has counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Reading {
    /// Where it is.
    pub tile: Tile,
    /// How many items have left by the tile's belts.
    pub items: u64,
    /// Of those, how many by the left lane or the only one, and how many by the right.
    pub by_lane: [u64; 2],
}

impl World {
    /// Replaces the contents of `out` with all that has arrived at any [`Port`] since
    /// the last call: by tick, then by port in reading order, then in the order that it came.
    pub fn take_arrivals(&mut self, out: &mut Vec<Arrival>) {
        drain_reports(&mut self.sim.network.state.journal.arrivals, |it| it.tick, out);
    }

    /// The arrivals that have yet to be [taken](Self::take_arrivals).
    pub fn arrivals(&self) -> &[Arrival] {
        &self.sim.network.state.journal.arrivals
    }

    /// Replaces the contents of `out` with the state of the port that covers each of some tiles.
    pub fn ports(&self, tiles: &[Tile], out: &mut Vec<Option<PortState>>) {
        let state = |(_, port, store)| PortState::of(port, store);
        out.clear();
        out.extend(tiles.iter().map(|&tile| self.port(tile).map(state)));
    }

    /// The port that covers a tile, with its north-west tile and its store.
    pub(super) fn port(&self, tile: Tile) -> Option<(Tile, &Port, &Store)> {
        let (corner, Part::Station(_)) = self.grid.part_at(tile)? else { return None };
        let (machine, _) = self.sim.network.node(corner)?.machine()?;
        Some((corner, machine.downcast()?, machine.store()))
    }

    /// Chooses the events that are recorded from now on. They change nothing in the world.
    pub fn subscribe(&mut self, topics: Topics) {
        self.sim.network.state.subscribe(topics);
    }

    /// Sets how often jams are looked for: every so many seconds, from 1, the default, to 3,600. An
    /// item must wait from one look to the next, so a time above that of the slowest craft keeps
    /// working machines from counting as jams.
    ///
    /// # Errors
    /// If it is out of range.
    pub fn set_jam_seconds(&mut self, seconds: u32) -> Result<(), Error> {
        self.sim.set_jam_seconds(seconds)
    }

    /// The seconds from one look for jams to the next.
    pub fn jam_seconds(&self) -> u32 {
        self.sim.jam_seconds
    }

    /// The events that are being recorded.
    pub fn topics(&self) -> Topics {
        self.sim.topics()
    }

    /// Replaces the contents of `out` with the events since the last call: by tick, then by tile in
    /// reading order. None is ever dropped, so they take memory until they are read.
    pub fn take_events(&mut self, out: &mut Vec<Event>) {
        drain_reports(&mut self.sim.network.state.journal.events, |it| it.tick, out);
    }

    /// The events that have yet to be [taken](Self::take_events).
    pub fn events(&self) -> &[Event] {
        &self.sim.network.state.journal.events
    }

    /// How many items have left a tile by its belts since it got a [meter](crate::Command::Meter).
    pub fn meter(&self, tile: impl Into<Tile>) -> Option<u64> {
        self.sim.network.state.taps.meters.get(&tile.into()).map(|[left, right]| left + right)
    }

    /// As [`World::meter`], for one of two lanes.
    pub fn meter_on(&self, tile: impl Into<Tile>, lane: Lane) -> Option<u64> {
        self.sim.network.state.taps.meters.get(&tile.into()).map(|counts| counts[lane as usize])
    }

    /// Replaces the contents of `out` with every [meter](World::meter), in reading order.
    pub fn meters(&self, out: &mut Vec<Reading>) {
        let meters = self.sim.network.state.taps.meters.iter();
        out.clear();
        out.extend(meters.map(|(&tile, &by_lane)| Reading {
            tile,
            items: by_lane.iter().sum(),
            by_lane,
        }));
        out.sort_unstable_by_key(|reading| reading.tile);
    }

    /// Replaces the contents of `out` with what has been made and used, in order of kind: by the
    /// parts that have a tag, or with `None` by all. Only what happened while the game subscribed
    /// to [`Topics::PRODUCTION`] counts. To get a rate, subtract an earlier reading.
    pub fn production(&self, tag: impl Into<Option<Tag>>, out: &mut Vec<Production>) {
        self.sim.production(tag.into(), out);
    }

    /// Follows the queue on a tile, or the items that its part has to give, to what holds them up.
    /// `None` if nothing waits there, or nothing keeps it from moving on. Of several lanes or belts
    /// on the tile, this tells of the first that is stuck.
    /// A part without power gives that as its reason, items or none.
    ///
    /// A queue that creeps has a cause even in the ticks in which it moves up. To tell it from a
    /// belt that flows freely, this runs a copy of the machine ahead for a few seconds.
    pub fn why_stuck(&self, tile: impl Into<Tile>) -> Option<Stuck> {
        let mut causes = Vec::with_capacity(1);
        self.why_each_stuck(&[tile.into()], &mut causes);
        causes[0]
    }

    /// Replaces the contents of `out` with [`World::why_stuck`] for each of some tiles. A queue
    /// that several of them share is followed only once, so this is much quicker than asking
    /// singly.
    pub fn why_each_stuck(&self, tiles: &[Tile], out: &mut Vec<Option<Stuck>>) {
        let places = tiles.iter().map(|&tile| Some((tile, self.grid.corner_of(tile)?)));
        self.sim.network.why_stuck(places, out);
    }
}
