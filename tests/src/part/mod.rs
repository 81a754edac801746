//! Parts as plain data, which the model reads and the random layouts change.

mod belts;
mod ends;
mod filter;
mod geometry;
mod inserter;
mod machines;
mod plain;
mod routing;

use beltwork::{PowerGroup, Tag};

pub use belts::{Belt, Connector};
pub use ends::{Sink, Source};
pub use filter::Filter;
pub use inserter::{Arm, Inserter, Kinds};
pub use machines::{Processor, Station};
pub use plain::{Port, ahead, shifted};
pub use routing::{Crossing, Link, Splitter, Tunnel};

use self::plain::Plain;
use crate::machines::Program;

macro_rules! parts {
    ($($variant:ident),*) => {
        /// Anything that can be built.
        #[derive(Clone, Debug, PartialEq)]
        #[expect(missing_docs, reason = "each variant only names a type")]
        pub enum Part {
            $($variant($variant),)*
        }

        $(impl From<$variant> for Part {
            fn from(part: $variant) -> Self {
                Self::$variant(part)
            }
        })*

        impl Part {
            /// The group that powers it.
            pub fn power(&self) -> Option<PowerGroup> {
                match self { $(Self::$variant(it) => it.power,)* }
            }

            fn plain(&self) -> &dyn Plain {
                match self { $(Self::$variant(it) => it,)* }
            }

            fn plain_mut(&mut self) -> &mut dyn Plain {
                match self { $(Self::$variant(it) => it,)* }
            }
        }
    };
}
parts!(
    Belt, Connector, Source, Sink, Processor, Station, Splitter, Tunnel, Crossing, Inserter, Link
);

impl Part {
    /// The same part, as the engine takes it.
    pub fn to_engine(&self) -> beltwork::Part {
        self.power().into_iter().fold(self.plain().to_engine(), beltwork::Part::power)
    }

    /// Its own speed, if it carries items and names one.
    pub fn speed(&self) -> Option<f64> {
        self.plain().speed()
    }

    /// Its machine, if it has one.
    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Processor(Processor { program, .. }) | Self::Station(Station { program, .. }) => {
                Some(program)
            }
            _ => None,
        }
    }

    /// The tag under which its production counts.
    pub fn tag(&self) -> Tag {
        match self {
            Self::Source(Source { tag, .. })
            | Self::Sink(Sink { tag, .. })
            | Self::Processor(Processor { tag, .. })
            | Self::Station(Station { tag, .. }) => *tag,
            _ => Tag(0),
        }
    }

    /// Whether it takes grants and sends.
    pub fn is_port(&self) -> bool {
        matches!(self, Self::Station(Station { program: Program::Port(_), .. }))
    }

    /// The same part, with nothing in its store.
    #[must_use]
    pub fn without_stock(mut self) -> Self {
        if let Self::Station(station) = &mut self {
            station.stock.clear();
        }
        self
    }

    /// The same part, declaring no output, as only the edge model allows.
    #[must_use]
    pub fn undeclared(mut self) -> Self {
        match &mut self {
            Self::Belt(Belt { facing, .. })
            | Self::Source(Source { facing, .. })
            | Self::Processor(Processor { facing, .. }) => *facing = None,
            Self::Connector(connector) => connector.outputs.clear(),
            Self::Station(station) => station.exits.clear(),
            _ => {}
        }
        self
    }
}
