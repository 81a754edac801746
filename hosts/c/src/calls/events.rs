//! What a world tells the game after a step.

use std::mem::MaybeUninit;

use beltwork::{Arrival, Event, Happening, Topics};
use bytemuck::{Pod, Zeroable};

use super::handle::{BwWorld, ask, change};
use crate::boundary::{
    BwBuffer, BwStatus, Code, Failure, Outcome, Record, answer, codes, required,
};
use crate::describe::{BwDirection, BwItem, BwLane, BwTile};

/// A set of things to be told of. Combine sets with `|`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct BwTopics(pub u32);

impl BwTopics {
    /// Nothing, as in a new world.
    pub const NONE: Self = Self(0);
    /// `BW_HAPPENING_SOLD`.
    pub const SOLD: Self = Self(1);
    /// `BW_HAPPENING_CRAFTED`.
    pub const CRAFTED: Self = Self(2);
    /// `BW_HAPPENING_ARRIVED`.
    pub const ARRIVED: Self = Self(4);
    /// `BW_HAPPENING_JAMMED` and `BW_HAPPENING_FLOWING`.
    pub const JAMS: Self = Self(8);
    /// `BW_HAPPENING_PICKED_UP` and `BW_HAPPENING_DROPPED`.
    pub const INSERTERS: Self = Self(16);
    /// `BW_HAPPENING_ENDED`.
    pub const ENDED: Self = Self(32);
    /// No event. It has the world count what `bw_world_production` gives.
    pub const PRODUCTION: Self = Self(64);
}

codes!(BwTopics => Topics {
    SOLD => Topics::SOLD,
    CRAFTED => Topics::CRAFTED,
    ARRIVED => Topics::ARRIVED,
    JAMS => Topics::JAMS,
    INSERTERS => Topics::INSERTERS,
    ENDED => Topics::ENDED,
    PRODUCTION => Topics::PRODUCTION,
});

impl BwTopics {
    pub(super) fn parse(self) -> Outcome<Topics> {
        let chosen = Self::TABLE.iter().filter(|(code, _)| self.0 & code.0 != 0);
        if chosen.clone().map(|(code, _)| code.0).sum::<u32>() != self.0 {
            return Err(Failure::unknown("topics", self));
        }
        Ok(chosen.fold(Topics::NONE, |all, &(_, topic)| all | topic))
    }

    pub(super) fn describe(topics: Topics) -> Self {
        Self(
            Self::TABLE.iter().filter(|(_, it)| topics.contains(*it)).map(|(code, _)| code.0).sum(),
        )
    }
}

/// What a `BwEvent` tells. Each names the fields that it sets, and the others are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct BwHappening(pub u32);

impl BwHappening {
    /// A sink or a port took `item`.
    pub const ARRIVED: Self = Self(1);
    /// A machine made `count` of `item`, or turned another into it.
    pub const CRAFTED: Self = Self(2);
    /// A machine sold `item` for `price`.
    pub const SOLD: Self = Self(3);
    /// The jam with this `heading` and `lane` is over.
    pub const FLOWING: Self = Self(4);
    /// An item with this `heading` and `lane` has waited since the last look, and none has passed.
    pub const JAMMED: Self = Self(5);
    /// An inserter took `count` of `item`.
    pub const PICKED_UP: Self = Self(6);
    /// An inserter dropped `count` of `item`.
    pub const DROPPED: Self = Self(7);
    /// `count` of `item` ceased to exist in a sink or a machine.
    pub const ENDED: Self = Self(8);
}

/// Something that the game has subscribed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwEvent {
    /// The tick in which it happened.
    pub tick: u64,
    /// The north-west tile of the part, or for a jam, the tile on which its first item waits.
    pub tile: BwTile,
    /// What it was.
    pub what: BwHappening,
    /// How many items, or `UINT32_MAX` if more than that ended at once.
    pub count: u32,
    /// The item.
    pub item: BwItem,
    /// What it fetched.
    pub price: u64,
    /// The way that the waiting item would go.
    pub heading: BwDirection,
    /// Its lane.
    pub lane: BwLane,
}

impl Record for BwEvent {}

impl From<&Event> for BwEvent {
    fn from(event: &Event) -> Self {
        Self { tick: event.tick, tile: event.tile.into(), ..event.what.into() }
    }
}

/// With no tick and no tile.
impl From<Happening> for BwEvent {
    fn from(happening: Happening) -> Self {
        let of = |what| Self { what, ..Self::zeroed() };
        let jam = |what, heading, lane| Self {
            heading: BwDirection::of(heading),
            lane: BwLane::of(lane),
            ..of(what)
        };
        match happening {
            Happening::Arrived { item, .. } => {
                Self { item: item.into(), ..of(BwHappening::ARRIVED) }
            }
            Happening::Crafted { item, count, .. } => {
                Self { item: item.into(), count, ..of(BwHappening::CRAFTED) }
            }
            Happening::Sold { item, price, .. } => {
                Self { item: item.into(), price, ..of(BwHappening::SOLD) }
            }
            Happening::Flowing { heading, lane, .. } => jam(BwHappening::FLOWING, heading, lane),
            Happening::Jammed { heading, lane, .. } => jam(BwHappening::JAMMED, heading, lane),
            Happening::PickedUp { item, count, .. } => {
                Self { item: item.into(), count, ..of(BwHappening::PICKED_UP) }
            }
            Happening::Dropped { item, count, .. } => {
                Self { item: item.into(), count, ..of(BwHappening::DROPPED) }
            }
            Happening::Ended { item, count, .. } => {
                let count = count.try_into().unwrap_or(u32::MAX);
                Self { item: item.into(), count, ..of(BwHappening::ENDED) }
            }
            other => panic!("{other:?} has no form in C"),
        }
    }
}

/// An item that a port has taken, and that is now the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwArrival {
    /// The tick in which it came.
    pub tick: u64,
    /// The north-west tile of the port.
    pub tile: BwTile,
    /// The item.
    pub item: BwItem,
}

impl Record for BwArrival {}

impl From<&Arrival> for BwArrival {
    fn from(&Arrival { tick, tile, item, .. }: &Arrival) -> Self {
        Self { tick, tile: tile.into(), item: item.into() }
    }
}

/// Where the engine puts what the game has been given, kept so that a frame allocates nothing.
#[derive(Default)]
pub(super) struct Taken {
    events: Vec<Event>,
    arrivals: Vec<Arrival>,
}

/// Chooses the events that are recorded from now on. They change nothing in the world.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_subscribe(world: Option<&mut BwWorld>, topics: BwTopics) -> BwStatus {
    change(world, |host| topics.parse().map(|topics| host.world.subscribe(topics)))
}

/// Gives the events that are being recorded.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_topics(
    world: Option<&BwWorld>,
    topics: Option<&mut MaybeUninit<BwTopics>>,
) -> BwStatus {
    ask(world, |host| answer(topics, "topics", BwTopics::describe(host.world.topics())))
}

/// Sets how often jams are looked for: every so many seconds, from 1, the default, to 3,600.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_set_jam_seconds(world: Option<&mut BwWorld>, seconds: u32) -> BwStatus {
    change(world, |host| Ok(host.world.set_jam_seconds(seconds)?))
}

/// Gives the seconds from one look for jams to the next.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_jam_seconds(
    world: Option<&BwWorld>,
    seconds: Option<&mut MaybeUninit<u32>>,
) -> BwStatus {
    ask(world, |host| answer(seconds, "seconds", host.world.jam_seconds()))
}

/// Gives each `BwEvent` since the last call that succeeded: by tick, and then by tile.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_take_events(
    world: Option<&mut BwWorld>,
    events: Option<&mut BwBuffer>,
) -> BwStatus {
    change(world, |host| {
        required(events, "events")?.fill(host.world.events().iter().map(BwEvent::from))?;
        host.world.take_events(&mut host.taken.events);
        Ok(())
    })
}

/// Gives each `BwArrival` at a port since the last call that succeeded: by tick, and then by tile.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_take_arrivals(
    world: Option<&mut BwWorld>,
    arrivals: Option<&mut BwBuffer>,
) -> BwStatus {
    change(world, |host| {
        required(arrivals, "arrivals")?.fill(host.world.arrivals().iter().map(BwArrival::from))?;
        host.world.take_arrivals(&mut host.taken.arrivals);
        Ok(())
    })
}
