//! The parts that a game can build, as it describes them.
//!
//! Each type of part has a file of its own, with its [settings] in tiles and seconds, the builder
//! methods that change them, and the [checks](describe) that turn them into integers. The builders
//! accept any value, since values are checked when the part is built. [`Part`] is the enum of all
//! the types.

mod belt;
mod connector;
mod crossing;
mod describe;
mod filter;
mod inserter;
mod inserter_spec;
mod link;
mod orient;
mod policy;
mod processor;
mod settings;
mod sink;
mod source;
mod splitter;
mod station;
mod tunnel;
pub(super) mod values;

use self::describe::{Describe, Outline};
use self::settings::{Encode, WITH_ADDED};
use crate::base::digest::Digest;
use crate::base::error::{Error, LoadError};
use crate::base::geometry::{Direction, Size};
use crate::base::production::Tag;
use crate::base::wire::{Read, Reader};
use crate::parts::config::Config;
use crate::parts::machine::{Machine, MachineTable, MachineTableWriter, Prototype};

pub(crate) use describe::REACH;
pub(crate) use inserter_spec::{InserterSpec, Swing};
pub(crate) use orient::Reorientation;
pub(crate) use policy::{Policy, Routes};
pub use settings::Setting;
pub(crate) use source::SourceSpec;
pub(crate) use station::StationSpec;

/// All that the crate exports from this module.
pub mod public {
    pub use super::Part;
    pub use super::belt::Belt;
    pub use super::connector::Connector;
    pub use super::crossing::Crossing;
    pub use super::filter::Filter;
    pub use super::inserter::Inserter;
    pub use super::link::Link;
    pub use super::processor::Processor;
    pub use super::sink::Sink;
    pub use super::source::Source;
    pub use super::splitter::Splitter;
    pub use super::station::Station;
    pub use super::tunnel::Tunnel;
    pub use super::values::{DropLane, Half, Join, PowerGroup};
}
pub use public::*;

/// Declares [`Part`] and [`PartType`], and the methods that just call the same one of each variant.
/// The number is the part's tag in saves and in the state hash.
macro_rules! parts {
    ($($(#[$doc:meta])* $tag:literal => $variant:ident,)*) => {
        /// Anything that can be built. Each variant's type converts into it.
        ///
        /// A method with the plain name, such as [`Belt::speed`], changes a setting, and the same
        /// name with `get_` before it reads the setting back. Each variant holds just its type, and
        /// new settings come as methods of that type.
        ///
        /// Machines are compared by identity: a processor or a station equals its clones, but does
        /// not equal a part that was described again or loaded. To compare their settings, ask each
        /// for its [`Part::machine`].
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Part {
            $($(#[$doc])* $variant($variant),)*
        }

        /// Which type of part a spec is, with the checked settings that only that type has.
        #[derive(Clone, Debug)]
        pub(crate) enum PartType {
            $($variant(<$variant as Describe>::Spec),)*
        }

        $(impl From<$variant> for Part {
            fn from(part: $variant) -> Self {
                Self::$variant(part)
            }
        })*

        impl Part {
            /// The group that it draws power from, if any.
            pub fn power_group(&self) -> Option<PowerGroup> {
                match self { $(Self::$variant(it) => it.power,)* }
            }

            /// Has a group's power level scale its speed or rate.
            #[must_use]
            pub fn power(self, group: PowerGroup) -> Self {
                match self { $(Self::$variant(it) => it.power(group).into(),)* }
            }

            /// Calls `visit` with the name and value of each setting. This is no part of the API.
            #[doc(hidden)]
            pub fn visit_settings(&mut self, mut visit: impl FnMut(&'static str, Setting)) {
                match self { $(Self::$variant(it) => it.visit(&mut visit),)* }
            }

            pub(crate) fn outline(&self) -> Outline {
                match self { $(Self::$variant(it) => it.outline(),)* }
            }

            pub(crate) fn check(&self, config: &Config) -> Result<PartType, Error> {
                match self { $(Self::$variant(it) => it.check(config).map(PartType::$variant),)* }
            }

            /// Writes its tag and its settings, as the game gave them, but not its machine.
            pub(crate) fn put_settings(&self, bytes: &mut Vec<u8>) {
                match self {$(Self::$variant(it) => {
                    let with_added = it.has_added();
                    bytes.push($tag | if with_added { WITH_ADDED } else { 0 });
                    it.put_settings(with_added, bytes);
                })*}
            }

            fn get_settings(reader: &mut Reader) -> Read<Self> {
                let tag: u8 = reader.get()?;
                let with_added = tag & WITH_ADDED != 0;
                match tag & !WITH_ADDED {
                    $($tag => $variant::get_settings(with_added, reader).map(Self::$variant),)*
                    _ => Err(LoadError::Invalid("a sort of part")),
                }
            }
        }

        impl PartType {
            pub fn digest(&self, digest: Digest) -> Digest {
                match self {
                    $(Self::$variant(it) => $variant::digest(it, digest.and($tag as u8)),)*
                }
            }
        }
    };
}

parts! {
    /// Carries items.
    0 => Belt,
    /// Merges, splits and sorts.
    1 => Connector,
    /// Makes items.
    2 => Source,
    /// Consumes items.
    3 => Sink,
    /// Works on the items that pass along a chain.
    4 => Processor,
    /// Works on items between the chains at its border.
    5 => Station,
    /// Deals two belts to two others.
    6 => Splitter,
    /// Takes items under ground, or brings them up.
    7 => Tunnel,
    /// Lets two flows cross.
    8 => Crossing,
    /// Moves items between belts and machines.
    9 => Inserter,
    /// Carries items from one tile to any other.
    10 => Link,
}

type Blank = fn() -> Part;

impl Part {
    /// Each [keyword](Self::keyword), with a function that makes such a part with its default
    /// settings. The scenario reader and the C interface build parts from these, with
    /// [`Self::visit_settings`]. This is no part of the API.
    #[doc(hidden)]
    pub const BLANKS: &[(&str, Blank)] = &[
        ("belt", || Belt::blank().into()),
        ("connector", || Connector::blank().into()),
        ("source", || Source::blank().into()),
        ("sink", || Sink::blank().into()),
        ("processor", || Processor::blank().into()),
        ("station", || Station::blank().into()),
        ("splitter", || Splitter::blank().into()),
        ("tunnel-in", || Tunnel::blank().into()),
        ("tunnel-out", || Tunnel::exit(Direction::North).into()),
        ("crossing", || Crossing::blank().into()),
        ("inserter", || Inserter::blank().into()),
        ("link-in", || Link::blank().into()),
        ("link-out", || Link::exit(Direction::North, (0, 0)).into()),
    ];

    /// The word for its sort in scenario files. This is no part of the API.
    #[doc(hidden)]
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Belt(_) => "belt",
            Self::Connector(_) => "connector",
            Self::Source(_) => "source",
            Self::Sink(_) => "sink",
            Self::Processor(_) => "processor",
            Self::Station(_) => "station",
            Self::Splitter(_) => "splitter",
            Self::Tunnel(it) if it.is_exit() => "tunnel-out",
            Self::Tunnel(_) => "tunnel-in",
            Self::Crossing(_) => "crossing",
            Self::Inserter(_) => "inserter",
            Self::Link(it) if it.is_exit() => "link-out",
            Self::Link(_) => "link-in",
        }
    }

    /// How many tiles it covers: from west to east, and from north to south.
    pub fn size(&self) -> (u32, u32) {
        let size = self.extent();
        (size.width, size.height)
    }

    /// The way that it faces. Connectors, sinks, stations and crossings face none.
    pub fn facing(&self) -> Option<Direction> {
        self.outline().facing
    }

    /// The tag under which its production counts. Only sources, sinks and machines can have another
    /// than the default.
    pub fn tag(&self) -> Tag {
        match self {
            Self::Source(Source { tag, .. })
            | Self::Sink(Sink { tag, .. })
            | Self::Processor(Processor { tag, .. })
            | Self::Station(Station { tag, .. }) => *tag,
            _ => Tag::default(),
        }
    }

    /// The [name](Machine::NAME) of a processor's or a station's machine.
    pub fn machine_name(&self) -> Option<&'static str> {
        self.prototype().map(|prototype| prototype.0.name())
    }

    /// A processor's or a station's machine as it was built, if it is of this type.
    /// [`World::machine`](crate::World::machine) gives it as it is now.
    pub fn machine<M: Machine>(&self) -> Option<&M> {
        self.prototype()?.downcast()
    }

    pub(crate) fn prototype(&self) -> Option<&Prototype> {
        match self {
            Self::Processor(Processor { machine, .. }) | Self::Station(Station { machine, .. }) => {
                Some(machine)
            }
            _ => None,
        }
    }

    pub(crate) fn extent(&self) -> Size {
        self.outline().size
    }

    pub(crate) fn reoriented(mut self, how: Reorientation) -> Self {
        let size = self.extent();
        self.visit_settings(|_, setting| how.apply(setting, size));
        self
    }

    /// The part after a `Rotate` command. The other end of a link stays where it is.
    pub(crate) fn turned_in_place(&self) -> Self {
        match self {
            Self::Link(link) => Link { facing: link.facing.clockwise(), ..link.clone() }.into(),
            part => part.clone().reoriented(Reorientation::Clockwise),
        }
    }

    pub(crate) fn without_stock(mut self) -> Self {
        if let Self::Station(station) = &mut self {
            station.stock.clear();
        }
        self
    }

    /// Writes it for a save or a log. Its machine is written as an index into the file's table.
    pub(crate) fn save(&self, machines: &mut MachineTableWriter, bytes: &mut Vec<u8>) {
        self.put_settings(bytes);
        self.prototype().into_iter().for_each(|machine| machines.write_index(&*machine.0, bytes));
    }

    pub(crate) fn load(reader: &mut Reader, machines: &MachineTable) -> Read<Self> {
        let mut part = Self::get_settings(reader)?;
        if let Self::Processor(Processor { machine, .. }) | Self::Station(Station { machine, .. }) =
            &mut part
        {
            *machine = machines.look_up(reader)?;
        }
        Ok(part)
    }
}
