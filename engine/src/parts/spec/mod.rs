//! A part once it has been checked: integers only, with the world's defaults filled in.

mod policy;

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use crate::base::digest::Digest;
use crate::base::error::{Error, Problem};
use crate::base::geometry::{Direction, Lane, Sides, Size, Tile};
use crate::base::item::{Item, Kind};
use crate::base::memory::HeapSize;
use crate::base::units::{self, Rate, Speed};
use crate::parts::config::{Config, Model};
use crate::parts::machine::Prototype;
use crate::parts::part::{Join, Part, PowerGroup, Source, Station};

pub(crate) use policy::{Filter, Policy};

/// A segment holds a whole tunnel, and its items are counted in 16 bits.
pub(crate) const MAX_REACH: f64 = 64.0;

/// An inserter moves its items one by one, and between two machines nothing else holds it back.
const MAX_MOVES_A_TICK: f64 = 1000.0;

/// Removing a station hands back each of its items, which must fit in memory.
const MAX_STOCK: f64 = 1e7;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spec {
    pub sort: Sort,
    pub size: Size,
    /// The declared outputs of any part but a station.
    outputs: Sides,
    /// The speed at full power of a part that carries items.
    pub speed: Option<Speed>,
    pub power: Option<PowerGroup>,
    /// The one of two lanes that a source or sink serves.
    lane: Option<Lane>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    Belt(Join),
    Connector(Policy),
    Source(Arc<Supply>),
    Sink(Option<Rate>),
    Processor(Prototype),
    Station(Plant),
    Splitter(Policy),
    Tunnel(Mouth),
    Crossing,
    Inserter(Arm),
}

/// One end of a tunnel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mouth {
    pub is_exit: bool,
    pub reach: u8,
}

/// An inserter's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Arm {
    pub facing: Direction,
    pub rate: Rate,
    pub only: Option<Kind>,
    reach: u8,
}

impl Arm {
    /// The tiles that it takes from and drops on, given its own.
    pub fn ends(self, tile: Tile) -> [Tile; 2] {
        [self.facing.opposite(), self.facing].map(|way| tile.moved(way, self.reach.into()))
    }
}

/// What a source gives, and when.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Supply {
    pub items: Box<[Item]>,
    pub rate: Option<Rate>,
    pub count: Option<u64>,
    pub delay: u64,
}

/// A station that has been checked. It has nothing to round, so the palette keeps one copy of the
/// part for both.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plant(Arc<Part>);

impl Eq for Plant {}

impl Hash for Plant {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.machine, &self.exits, &self.stock).hash(hasher);
    }
}

impl Deref for Plant {
    type Target = Station;

    fn deref(&self) -> &Station {
        let Part::Station(station) = &*self.0 else { unreachable!("a plant is made of a station") };
        station
    }
}

impl Spec {
    pub fn new(part: &Part, config: &Config) -> Result<Self, Error> {
        let facing = |facing: Option<Direction>| match (facing, config.model) {
            (None, Model::Tiles) => Err(Error::new("facing", Problem::Missing)),
            _ => Ok(Sides::of(facing)),
        };
        let size = part.extent();
        size.check()?;
        let (sort, outputs, speed) = match part {
            Part::Belt(it) => {
                (Sort::Belt(it.join.unwrap_or(config.join)), facing(it.facing)?, Some(it.speed))
            }
            Part::Connector(it) => {
                (Sort::Connector(Policy::new(it, config.model)?), it.outputs, Some(it.speed))
            }
            Part::Source(it) => {
                (Sort::Source(Supply::new(it, config)?.into()), facing(it.facing)?, None)
            }
            Part::Sink(it) => (Sort::Sink(rate(it.rate, config)?), Sides::NONE, None),
            Part::Processor(it) => {
                it.machine.0.check()?;
                (Sort::Processor(it.machine.clone()), facing(it.facing)?, Some(it.speed))
            }
            Part::Station(it) => (Sort::Station(Plant::new(it)?), Sides::NONE, None),
            Part::Splitter(it) => {
                (Sort::Splitter(Policy::of_splitter(it)), Sides::only(it.facing), Some(it.speed))
            }
            Part::Tunnel(it) => {
                let mouth = Mouth { is_exit: it.is_exit, reach: reach(it.reach)? };
                (Sort::Tunnel(mouth), Sides::only(it.facing), Some(it.speed))
            }
            Part::Crossing(it) => (Sort::Crossing, Sides::NONE, Some(it.speed)),
            Part::Inserter(it) => {
                let most = (MAX_MOVES_A_TICK * f64::from(config.tick_rate)).min(Rate::MOST);
                Error::check_range("rate", it.rate, Rate::LEAST, most)?;
                let (rate, reach) = (Rate::new(it.rate, config.tick_rate)?, reach(it.reach)?);
                let arm = Arm { facing: it.facing, rate, only: it.only, reach };
                (Sort::Inserter(arm), Sides::only(it.facing), None)
            }
        };
        let lane = match part {
            Part::Source(source) => source.lane,
            Part::Sink(sink) => sink.lane,
            _ => None,
        };
        let speed = speed.map(|own| Speed::new(own.unwrap_or(config.speed), config.tick_rate));
        Ok(Self { sort, size, outputs, speed: speed.transpose()?, power: part.power_group(), lane })
    }

    /// Whether a source, sink or station meets the chains of a lane.
    pub fn serves(&self, lane: Option<Lane>) -> bool {
        self.lane.zip(lane).is_none_or(|(own, lane)| own == lane)
    }

    /// The declared outputs of one of its tiles, which counts from the north-west one.
    pub fn outputs(&self, tile: Tile) -> Sides {
        match &self.sort {
            Sort::Station(it) => it.exits.iter().filter(|it| it.0 == tile).map(|it| it.1).collect(),
            _ => self.outputs,
        }
    }

    pub fn digest(&self) -> Digest {
        let digest = Digest::default()
            .and(self.outputs.bits())
            .and(self.size.width << 16 | self.size.height)
            .and_maybe(self.speed.map(|speed| speed.units().cast_unsigned()))
            .and_maybe(self.power.map(|group| group.0))
            .and_maybe(self.lane.map(|lane| lane as u8));
        match &self.sort {
            Sort::Belt(join) => digest.and(0u8).and(*join == Join::SideLoad),
            Sort::Connector(policy) => digest.and(1u8).and(policy.digest()),
            Sort::Source(supply) => digest.and(2u8).and(supply.digest()),
            Sort::Sink(rate) => digest.and(3u8).and_maybe(rate.map(|rate| rate.per_tick)),
            // The machine and its stock are hashed as they are now, with the node.
            Sort::Processor(_) => digest.and(4u8),
            Sort::Station(plant) => {
                let exit = |digest: Digest, &(tile, side): &(Tile, _)| {
                    digest.and(tile.to_bits()).and(side as u8)
                };
                plant.exits.iter().fold(digest.and(5u8), exit)
            }
            Sort::Splitter(policy) => digest.and(6u8).and(policy.digest()),
            Sort::Tunnel(mouth) => digest.and(7u8).and(mouth.is_exit).and(mouth.reach),
            Sort::Crossing => digest.and(8u8),
            Sort::Inserter(Arm { rate, only, reach, .. }) => {
                digest.and(9u8).and(rate.per_tick).and(*reach).and_maybe(only.map(|kind| kind.0))
            }
        }
    }
}

fn reach(tiles: u32) -> Result<u8, Error> {
    Error::check_range("reach", tiles.into(), 1.0, MAX_REACH).map(|()| tiles as u8)
}

fn rate(items_per_second: Option<f64>, config: &Config) -> Result<Option<Rate>, Error> {
    items_per_second.map(|rate| Rate::new(rate, config.tick_rate)).transpose()
}

/// A station's plant is counted as the part that it is.
impl HeapSize for Spec {
    fn heap_size(&self) -> usize {
        match &self.sort {
            Sort::Source(supply) => supply.heap_size() + size_of_val(&*supply.items),
            Sort::Connector(policy) | Sort::Splitter(policy) => policy.heap_size(),
            _ => 0,
        }
    }
}

impl Supply {
    fn new(source: &Source, config: &Config) -> Result<Self, Error> {
        const MAX_ITEMS: usize = 1 << 16;
        match source.items.len() {
            0 => Err(Error::new("item", Problem::Empty)),
            1..=MAX_ITEMS => Ok(Self {
                items: source.items.as_slice().into(),
                rate: rate(source.rate, config)?,
                count: source.count,
                delay: units::ticks("delay", source.delay, config.tick_rate)?,
            }),
            _ => Err(Error::new("item", Problem::TooMany { max: MAX_ITEMS })),
        }
    }

    fn digest(&self) -> Digest {
        let timing = Digest::default()
            .and_maybe(self.rate.map(|rate| rate.per_tick))
            .and_maybe(self.count)
            .and(self.delay);
        self.items.iter().fold(timing, |digest, item| digest.and(item.kind().0).and(item.payload()))
    }
}

impl Plant {
    pub fn part(&self) -> Arc<Part> {
        self.0.clone()
    }

    fn new(station: &Station) -> Result<Self, Error> {
        let Station { machine, size, exits, stock, .. } = station;
        machine.0.check()?;
        let total = stock.iter().map(|&(_, count)| f64::from(count)).sum();
        Error::check_range("stock", total, 0.0, MAX_STOCK)?;
        for (index, exit @ &(tile, side)) in exits.iter().enumerate() {
            if size.place(tile, side).is_none() || exits[..index].contains(exit) {
                return Err(Error::new("exits", Problem::BadExit));
            }
        }
        Ok(Self(Arc::new(Part::Station(station.clone()))))
    }
}
