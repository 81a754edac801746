//! The belts and parts of a free-form world, as a game describes them.
//!
//! Sources, sinks, stations and inserters are the grid's own types. The [`belt`] and the
//! [`connector`] differ, since they have a path and numbered ports in place of a tile's sides.

mod belt;
mod connector;

use crate::base::digest::Digest;
use crate::base::error::{Error, LoadError};
use crate::base::wire::{Read, Reader, Wire};
use crate::parts::config::Config;
use crate::parts::machine::{MachineTable, MachineTableWriter};
use crate::parts::part::{self, Inserter, Policy, Sink, Source, Station};
use crate::parts::spec::Spec;

pub use belt::Belt;
pub(crate) use belt::check_length;
pub use connector::Connector;

/// Anything that can be placed at a point. Each variant's type converts into it.
///
/// The settings that speak of tiles and sides do not count here: a facing, a size, a station's
/// lists of exits and inputs, and an inserter's reach.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Part {
    /// Merges, splits and sorts.
    Connector(Connector),
    /// Makes items.
    Source(Source),
    /// Consumes items.
    Sink(Sink),
    /// Has a machine. The number of a port is that of its [exit](crate::Exits) or its
    /// [input](crate::Inlet::input).
    Station(Station),
    /// Moves items between the two places that it is [aimed](crate::free::Command::Aim) at.
    Inserter(Inserter),
}

macro_rules! conversions {
    ($($variant:ident),*) => {$(
        impl From<$variant> for Part {
            fn from(part: $variant) -> Self {
                Self::$variant(part)
            }
        }
    )*};
}
conversions!(Connector, Source, Sink, Station, Inserter);

/// A processor becomes a station. A connector's sides become its ports 0 to 3, clockwise from
/// north. The parts that are belts have no such form.
impl TryFrom<part::Part> for Part {
    type Error = Error;

    fn try_from(part: part::Part) -> Result<Self, Error> {
        Ok(match part {
            part::Part::Connector(it) => Connector::of_grid(&it).into(),
            part::Part::Source(it) => it.into(),
            part::Part::Sink(it) => it.into(),
            part::Part::Station(it) => it.into(),
            part::Part::Processor(it) => Station::of_processor(it).into(),
            part::Part::Inserter(it) => it.into(),
            _ => return Err(Error::invalid("part", "cannot stand in a free-form world")),
        })
    }
}

impl Part {
    /// How many ports a source, sink or station has.
    pub const PORTS: u8 = 64;

    /// The same part as the grid has it, unless it is a connector.
    pub fn on_grid(&self) -> Option<part::Part> {
        Some(match self.clone() {
            Self::Connector(_) => return None,
            Self::Source(it) => it.into(),
            Self::Sink(it) => it.into(),
            Self::Station(it) => it.into(),
            Self::Inserter(it) => it.into(),
        })
    }

    pub(crate) fn without_stock(mut self) -> Self {
        if let Self::Station(station) = &mut self {
            station.stock.clear();
        }
        self
    }

    /// Writes it for a save or a log. Its machine is written as an index into the file's table.
    pub(crate) fn save(&self, machines: &mut MachineTableWriter, bytes: &mut Vec<u8>) {
        matches!(self, Self::Connector(_)).put(bytes);
        match self {
            Self::Connector(connector) => connector.put(bytes),
            _ => self.on_grid().into_iter().for_each(|it| it.save(machines, bytes)),
        }
    }

    pub(crate) fn load(reader: &mut Reader, machines: &MachineTable) -> Read<Self> {
        match reader.get()? {
            true => reader.get().map(Self::Connector),
            false => part::Part::load(reader, machines)?
                .try_into()
                .map_err(|_| LoadError::Invalid("a part")),
        }
    }
}

/// A part that has been checked and converted to the engine's units.
#[derive(Debug)]
pub(crate) enum Checked {
    Connector(Policy),
    Other(Box<part::Part>, Spec),
}

impl Checked {
    /// `config` must have the edge model, in which a part need face no way.
    pub fn new(part: &Part, config: &Config) -> Result<Self, Error> {
        match (part, part.on_grid()) {
            (Part::Connector(connector), _) => connector.check().map(Self::Connector),
            (_, part) => {
                let part = part.expect("only a connector has no such form");
                Spec::new(&part, config).map(|spec| Self::Other(part.into(), spec))
            }
        }
    }

    pub fn spec(&self) -> Option<&Spec> {
        if let Self::Other(_, spec) = self { Some(spec) } else { None }
    }

    pub fn digest(&self) -> Digest {
        match self {
            Self::Connector(policy) => policy.digest(),
            Self::Other(_, spec) => spec.digest(),
        }
    }
}
