//! The parts that a game can build, as it describes them.
//!
//! Each type of part is a builder that holds its settings in tiles and seconds, and [`Part`] is the
//! enum of them all. The builders accept any value. Values are checked when the part is built, by
//! turning it into a [`Spec`](super::spec::Spec).

mod ends;
mod machines;
mod orient;
mod routing;
mod save;
mod settings;

use crate::base::geometry::{Direction, Sides, Size};
use crate::base::item::Kind;

pub use ends::{Sink, Source};
pub use machines::{Processor, Station};
pub(crate) use orient::Reorientation;
pub use routing::{Crossing, Half, Inserter, Splitter, Tunnel};

/// Parts that share a power level. The game chooses what each number means.
///
/// It is that number and no more. A group is at full power until it is
/// [set](crate::Command::SetPower).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PowerGroup(pub u32);

/// Anything that can be built. Each variant's type converts into it.
///
/// A method with the plain name, such as [`Belt::speed`], changes a setting, and the same name with
/// `get_` before it reads the setting back. Each variant holds just its type, and new settings come
/// as methods of that type.
///
/// Machines are compared by identity: a processor or a station equals its clones, but does not
/// equal a part that was described again or loaded. To compare their settings, ask each for its
/// [`Part::machine`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Part {
    /// Carries items.
    Belt(Belt),
    /// Merges, splits and sorts.
    Connector(Connector),
    /// Makes items.
    Source(Source),
    /// Consumes items.
    Sink(Sink),
    /// Works on the items that pass along a chain.
    Processor(Processor),
    /// Works on items between the chains at its border.
    Station(Station),
    /// Deals two belts to two others.
    Splitter(Splitter),
    /// Takes items under ground, or brings them up.
    Tunnel(Tunnel),
    /// Lets two flows cross.
    Crossing(Crossing),
    /// Moves items between belts and machines.
    Inserter(Inserter),
}

impl Part {
    /// How many tiles it covers: from west to east, and from north to south.
    pub fn size(&self) -> (u32, u32) {
        let size = self.extent();
        (size.width, size.height)
    }

    pub(crate) fn extent(&self) -> Size {
        match self {
            Self::Sink(Sink { size, .. }) | Self::Station(Station { size, .. }) => *size,
            Self::Splitter(it) if it.facing.offset().0 == 0 => Size { width: 2, height: 1 },
            Self::Splitter(_) => Size { width: 1, height: 2 },
            _ => Size::ONE,
        }
    }
}

/// How a belt that is fed from several sides merges them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Join {
    /// The sides take turns.
    #[default]
    Fair,
    /// The belt from behind goes first, and the sides fill its gaps.
    SideLoad,
}

/// A belt. Fed from one side only it is a curve, and fed from several a join.
///
/// The default faces no way, for the edge model.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Belt {
    pub(crate) facing: Option<Direction>,
    pub(crate) power: Option<PowerGroup>,
    pub(crate) speed: Option<f64>,
    pub(crate) join: Option<Join>,
}

impl Belt {
    /// A belt with the world's speed and way of joining.
    pub fn new(facing: Direction) -> Self {
        Self { facing: Some(facing), power: None, speed: None, join: None }
    }

    /// Sets the speed, in tiles a second.
    #[must_use]
    pub fn speed(self, tiles_per_second: f64) -> Self {
        Self { speed: Some(tiles_per_second), ..self }
    }

    /// Sets how this belt merges its feeders.
    #[must_use]
    pub fn join(self, join: Join) -> Self {
        Self { join: Some(join), ..self }
    }
}

/// A tile that takes items from every side that is no output, and deals them to its outputs.
#[derive(Clone, Debug, PartialEq)]
pub struct Connector {
    pub(crate) outputs: Sides,
    pub(crate) power: Option<PowerGroup>,
    pub(crate) speed: Option<f64>,
    pub(crate) prefer_in: Option<Direction>,
    pub(crate) prefer_out: Option<Direction>,
    pub(crate) filter: std::collections::BTreeMap<Kind, Direction>,
}

impl Connector {
    /// A connector that serves its inputs in turn, and its outputs too. In the edge model the
    /// list may be empty.
    pub fn new(outputs: impl IntoIterator<Item = Direction>) -> Self {
        Self {
            outputs: outputs.into_iter().collect(),
            power: None,
            speed: None,
            prefer_in: None,
            prefer_out: None,
            filter: Default::default(),
        }
    }

    /// Sets the speed, in tiles a second.
    #[must_use]
    pub fn speed(self, tiles_per_second: f64) -> Self {
        Self { speed: Some(tiles_per_second), ..self }
    }

    /// Lets the input on this side win every tie.
    #[must_use]
    pub fn prefer_in(self, side: Direction) -> Self {
        Self { prefer_in: Some(side), ..self }
    }

    /// Sends items out by this side, and by the others only when it is full.
    #[must_use]
    pub fn prefer_out(self, side: Direction) -> Self {
        Self { prefer_out: Some(side), ..self }
    }

    /// Binds a kind to an output: it leaves by no other, and that output gets only the kinds bound
    /// to it. Binding a kind again replaces its output.
    #[must_use]
    pub fn filter(mut self, kind: Kind, output: Direction) -> Self {
        self.filter.insert(kind, output);
        self
    }
}

macro_rules! parts {
    ($($variant:ident),*) => {$(
        impl $variant {
            /// Has a group's power level scale its speed or rate.
            #[must_use]
            pub fn power(self, group: PowerGroup) -> Self {
                Self { power: Some(group), ..self }
            }
        }

        impl From<$variant> for Part {
            fn from(part: $variant) -> Self {
                Self::$variant(part)
            }
        })*

        impl Part {
            /// The group that it draws power from, if any.
            pub fn power_group(&self) -> Option<PowerGroup> {
                match self {
                    $(Self::$variant(part) => part.power,)*
                }
            }

            /// Has a group's power level scale its speed or rate.
            #[must_use]
            pub fn power(self, group: PowerGroup) -> Self {
                match self {
                    $(Self::$variant(part) => part.power(group).into(),)*
                }
            }
        }
    };
}
parts!(Belt, Connector, Source, Sink, Processor, Station, Splitter, Tunnel, Crossing, Inserter);
