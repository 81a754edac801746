//! The methods of a free-form [`World`] that report what happened: arrivals, events, meters and
//! jams.
//!
//! The network reports by key. A key means nothing once its part is gone, so each report is given
//! its handle as soon as the tick or the command that caused it is over.

use super::World;
use crate::base::error::Error;
use crate::base::event::{Happening, Topics};
use crate::base::geometry::Lane;
use crate::base::item::Item;
use crate::base::production::{Production, Tag};
use crate::base::wire::wire_fields;
use crate::layout::free::Handle;
use crate::query::stuck::Reason;
use crate::step::drain_reports;
use crate::world::PortState;

/// Something that the game has [subscribed](World::subscribe) to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Event {
    /// The tick in which it happened. If a command caused it, this is the last tick before the
    /// command.
    pub tick: u64,
    /// The part, or for a jam, the belt at whose end its first item waits.
    pub handle: Handle,
    /// What it was. The heading of a jam is always east, and means nothing.
    pub what: Happening,
}

/// An item that a [`Port`](crate::Port) machine has taken, and that is now the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Arrival {
    /// The tick in which it came.
    pub tick: u64,
    /// The machine's station.
    pub handle: Handle,
    /// The item.
    pub item: Item,
}

wire_fields!(Event { tick, handle, what });
wire_fields!(Arrival { tick, handle, item });

/// Where the cause of a queue is, and what it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stuck {
    /// The belt or the part.
    pub handle: Handle,
    /// What holds items up there.
    pub reason: Reason,
}

impl World {
    /// Moves the network's reports to the world's own lists.
    pub(super) fn name_reports(&mut self) {
        let (journal, layout) = (&mut self.sim.network.state.journal, &self.layout);
        self.events.extend(journal.events.drain(..).filter_map(|it| {
            Some(Event { tick: it.tick, handle: layout.handle_of(it.tile)?, what: it.what })
        }));
        self.arrivals.extend(journal.arrivals.drain(..).filter_map(|it| {
            Some(Arrival { tick: it.tick, handle: layout.handle_of(it.tile)?, item: it.item })
        }));
    }

    /// Replaces the contents of `out` with all that has arrived at any [`Port`](crate::Port)
    /// machine since the last call, by tick.
    pub fn take_arrivals(&mut self, out: &mut Vec<Arrival>) {
        drain_reports(&mut self.arrivals, |it| it.tick, out);
    }

    /// The arrivals that have yet to be [taken](Self::take_arrivals).
    pub fn arrivals(&self) -> &[Arrival] {
        &self.arrivals
    }

    /// The backlog and credit of a station whose machine is a [`Port`](crate::Port).
    pub fn port_state(&self, station: Handle) -> Option<PortState> {
        Some(PortState::of(self.machine(station)?, self.store(station)?))
    }

    /// Chooses the events that are recorded from now on. They change nothing in the world.
    pub fn subscribe(&mut self, topics: Topics) {
        self.sim.network.state.subscribe(topics);
    }

    /// The events that are being recorded.
    pub fn topics(&self) -> Topics {
        self.sim.topics()
    }

    /// Sets how often jams are looked for, as [on a grid](crate::World::set_jam_seconds).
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

    /// Replaces the contents of `out` with the events since the last call. They are sorted by tick.
    /// Within a tick those of parts come first, by position, and then those of belts, by handle.
    pub fn take_events(&mut self, out: &mut Vec<Event>) {
        drain_reports(&mut self.events, |it| it.tick, out);
    }

    /// The events that have yet to be [taken](Self::take_events).
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How many items have left a belt by its end since it got a
    /// [meter](crate::free::Command::Meter).
    pub fn meter(&self, belt: Handle) -> Option<u64> {
        self.sim.network.state.taps.meters.get(&belt.key()).map(|[left, right]| left + right)
    }

    /// As [`World::meter`], for one of two lanes.
    pub fn meter_on(&self, belt: Handle, lane: Lane) -> Option<u64> {
        self.sim.network.state.taps.meters.get(&belt.key()).map(|counts| counts[lane as usize])
    }

    /// Replaces the contents of `out` with what has been made and used, as
    /// [on a grid](crate::World::production).
    pub fn production(&self, tag: impl Into<Option<Tag>>, out: &mut Vec<Production>) {
        self.sim.production(tag.into(), out);
    }

    /// Follows the queue at the front of a belt, or the items that a part has to give, to what
    /// holds them up. `None` if nothing waits there, or nothing keeps it from moving on. For a
    /// connector, ask about the belts that end at it.
    pub fn why_stuck(&self, handle: Handle) -> Option<Stuck> {
        let mut causes = Vec::with_capacity(1);
        self.why_each_stuck(&[handle], &mut causes);
        causes[0]
    }

    /// Replaces the contents of `out` with [`World::why_stuck`] for each of some belts and parts. A
    /// queue that several of them share is followed only once.
    pub fn why_each_stuck(&self, handles: &[Handle], out: &mut Vec<Option<Stuck>>) {
        let mut causes = Vec::with_capacity(handles.len());
        let places = handles.iter().map(|&it| self.layout.key_of(it).map(|key| (key, key)));
        self.sim.network.why_stuck(places, &mut causes);
        out.clear();
        out.extend(causes.into_iter().map(|cause| {
            Some(Stuck { handle: self.layout.handle_of(cause?.tile)?, reason: cause?.reason })
        }));
    }
}
