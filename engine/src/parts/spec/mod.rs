//! A *spec* is a part that has been checked and converted to the engine's units.
//!
//! [`Spec::new`] refuses bad values, fills in the world's defaults, and rounds speeds, rates and
//! times to integers. The grid's palette keeps a spec beside each distinct part, and lowering
//! builds segments and nodes from the specs.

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

/// The longest reach of a tunnel or an inserter, in tiles. A tunnel must fit in one segment, which
/// counts its items in 16 bits.
pub(crate) const MAX_REACH: f64 = 64.0;

/// Caps an inserter's rate. It moves items one by one, and between two machines only its rate
/// limits how long that takes.
const MAX_MOVES_A_TICK: f64 = 1000.0;

/// Caps a station's stock. Removing a station returns a list of all its items, which must fit in
/// memory.
const MAX_STOCK: f64 = 1e7;

/// A checked part. The fields here are those that several types of part have.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spec {
    pub part_type: PartType,
    pub size: Size,
    /// The declared outputs of any part but a station.
    outputs: Sides,
    /// The speed at full power of a part that carries items.
    pub speed: Option<Speed>,
    pub power: Option<PowerGroup>,
    /// The lane that a source or sink is restricted to, if any.
    lane: Option<Lane>,
}

/// Which type of part a spec is, with the settings that only that type has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PartType {
    Belt(Join),
    Connector(Policy),
    Source(Arc<SourceSpec>),
    Sink(Option<Rate>),
    Processor(Prototype),
    Station(StationSpec),
    Splitter(Policy),
    Tunnel(TunnelSpec),
    Crossing,
    Inserter(InserterSpec),
}

/// One end of a tunnel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TunnelSpec {
    pub is_exit: bool,
    pub reach: u8,
}

/// An inserter's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct InserterSpec {
    pub facing: Direction,
    pub rate: Rate,
    pub only: Option<Kind>,
    reach: u8,
}

impl InserterSpec {
    /// The tile that the inserter takes from and the tile that it drops on, if it stands on `tile`.
    pub fn ends(self, tile: Tile) -> [Tile; 2] {
        [self.facing.opposite(), self.facing].map(|way| tile.moved(way, self.reach.into()))
    }
}

/// What a source gives, and when.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SourceSpec {
    pub items: Box<[Item]>,
    pub rate: Option<Rate>,
    pub count: Option<u64>,
    pub delay: u64,
}

/// A checked station. A station has no setting to round, so this just wraps the [`Part`], and the
/// palette shares one allocation between the part and its spec.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StationSpec(Arc<Part>);

impl Eq for StationSpec {}

impl Hash for StationSpec {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.machine, &self.exits, &self.stock).hash(hasher);
    }
}

impl Deref for StationSpec {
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
        let (part_type, outputs, speed) = match part {
            Part::Belt(it) => {
                (PartType::Belt(it.join.unwrap_or(config.join)), facing(it.facing)?, Some(it.speed))
            }
            Part::Connector(it) => {
                (PartType::Connector(Policy::new(it, config.model)?), it.outputs, Some(it.speed))
            }
            Part::Source(it) => {
                (PartType::Source(SourceSpec::new(it, config)?.into()), facing(it.facing)?, None)
            }
            Part::Sink(it) => (PartType::Sink(rate(it.rate, config)?), Sides::NONE, None),
            Part::Processor(it) => {
                it.machine.0.check()?;
                (PartType::Processor(it.machine.clone()), facing(it.facing)?, Some(it.speed))
            }
            Part::Station(it) => (PartType::Station(StationSpec::new(it)?), Sides::NONE, None),
            Part::Splitter(it) => (
                PartType::Splitter(Policy::of_splitter(it)),
                Sides::only(it.facing),
                Some(it.speed),
            ),
            Part::Tunnel(it) => {
                let tunnel = TunnelSpec { is_exit: it.is_exit, reach: reach(it.reach)? };
                (PartType::Tunnel(tunnel), Sides::only(it.facing), Some(it.speed))
            }
            Part::Crossing(it) => (PartType::Crossing, Sides::NONE, Some(it.speed)),
            Part::Inserter(it) => {
                let most = (MAX_MOVES_A_TICK * f64::from(config.tick_rate)).min(Rate::MOST);
                Error::check_range("rate", it.rate, Rate::LEAST, most)?;
                let (rate, reach) = (Rate::new(it.rate, config.tick_rate)?, reach(it.reach)?);
                let inserter = InserterSpec { facing: it.facing, rate, only: it.only, reach };
                (PartType::Inserter(inserter), Sides::only(it.facing), None)
            }
        };
        let lane = match part {
            Part::Source(source) => source.lane,
            Part::Sink(sink) => sink.lane,
            _ => None,
        };
        let speed = speed.map(|own| Speed::new(own.unwrap_or(config.speed), config.tick_rate));
        Ok(Self {
            part_type,
            size,
            outputs,
            speed: speed.transpose()?,
            power: part.power_group(),
            lane,
        })
    }

    /// Whether a source, sink or station connects to belts on this lane.
    pub fn serves(&self, lane: Option<Lane>) -> bool {
        self.lane.zip(lane).is_none_or(|(own, lane)| own == lane)
    }

    /// The output sides that the game set for one tile of the part. `tile` counts from the part's
    /// north-west tile.
    pub fn outputs(&self, tile: Tile) -> Sides {
        match &self.part_type {
            PartType::Station(it) => {
                it.exits.iter().filter(|it| it.0 == tile).map(|it| it.1).collect()
            }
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
        match &self.part_type {
            PartType::Belt(join) => digest.and(0u8).and(*join == Join::SideLoad),
            PartType::Connector(policy) => digest.and(1u8).and(policy.digest()),
            PartType::Source(source) => digest.and(2u8).and(source.digest()),
            PartType::Sink(rate) => digest.and(3u8).and_maybe(rate.map(|rate| rate.per_tick)),
            // The node's digest covers the machine and its items, in their current state.
            PartType::Processor(_) => digest.and(4u8),
            PartType::Station(station) => {
                let exit = |digest: Digest, &(tile, side): &(Tile, _)| {
                    digest.and(tile.to_bits()).and(side as u8)
                };
                station.exits.iter().fold(digest.and(5u8), exit)
            }
            PartType::Splitter(policy) => digest.and(6u8).and(policy.digest()),
            PartType::Tunnel(tunnel) => digest.and(7u8).and(tunnel.is_exit).and(tunnel.reach),
            PartType::Crossing => digest.and(8u8),
            PartType::Inserter(InserterSpec { rate, only, reach, .. }) => {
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

/// A [`StationSpec`] adds nothing, because the palette counts the part that it shares.
impl HeapSize for Spec {
    fn heap_size(&self) -> usize {
        match &self.part_type {
            PartType::Source(source) => source.heap_size() + size_of_val(&*source.items),
            PartType::Connector(policy) | PartType::Splitter(policy) => policy.heap_size(),
            _ => 0,
        }
    }
}

impl SourceSpec {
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

impl StationSpec {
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
