//! The getters that read a part's settings back.
//!
//! A getter's name is `get_` and then the name of the method that changes the setting. It returns
//! the value that the game gave, with no rounding and no default filled in.

use super::{
    Belt, Connector, Crossing, Half, Inserter, Join, Part, Processor, Sink, Source, Splitter,
    Station, Tunnel,
};
use crate::base::geometry::{Direction, Lane, Sides, Tile};
use crate::base::item::{Item, Kind};
use crate::parts::machine::{Machine, Prototype};

/// Methods that return a copy of a field.
macro_rules! getters {
    ($($part:ident { $($(#[$doc:meta])* $name:ident = $field:ident: $type:ty,)* })*) => {$(
        impl $part {$(
            $(#[$doc])*
            pub fn $name(&self) -> $type {
                self.$field
            }
        )*}
    )*};
}

getters! {
    Belt {
        /// The way that it faces, which in the edge model may be none.
        get_facing = facing: Option<Direction>,
        /// Its speed in tiles a second, or `None` for the world's.
        get_speed = speed: Option<f64>,
        /// How it merges its feeders, or `None` for the world's way.
        get_join = join: Option<Join>,
    }
    Connector {
        /// The sides that it was given as outputs.
        get_outputs = outputs: Sides,
        /// Its speed in tiles a second, or `None` for the world's.
        get_speed = speed: Option<f64>,
        /// The side whose input wins every tie.
        get_prefer_in = prefer_in: Option<Direction>,
        /// The side that it fills first.
        get_prefer_out = prefer_out: Option<Direction>,
    }
    Source {
        /// The way that it faces, which in the edge model may be none.
        get_facing = facing: Option<Direction>,
        /// The most items that it gives a second, or `None` for all that its belt takes.
        get_rate = rate: Option<f64>,
        /// The lane that it feeds, or `None` for both.
        get_lane = lane: Option<Lane>,
        /// How many items it gives in all, or `None` if it is endless.
        get_count = count: Option<u64>,
        /// The seconds from when it is built to when it starts.
        get_delay = delay: f64,
    }
    Sink {
        /// The most items that it takes a second, or `None` for all that arrive.
        get_rate = rate: Option<f64>,
        /// The lane that it takes from, or `None` for both.
        get_lane = lane: Option<Lane>,
    }
    Processor {
        /// The way that it faces, which in the edge model may be none.
        get_facing = facing: Option<Direction>,
        /// Its speed in tiles a second, or `None` for the world's.
        get_speed = speed: Option<f64>,
    }
    Splitter {
        /// The way that it faces.
        get_facing = facing: Direction,
        /// Its speed in tiles a second, or `None` for the world's.
        get_speed = speed: Option<f64>,
        /// The half whose input wins every tie.
        get_prefer_in = prefer_in: Option<Half>,
        /// The half that it fills first.
        get_prefer_out = prefer_out: Option<Half>,
    }
    Tunnel {
        /// The way that items travel through it.
        get_facing = facing: Direction,
        /// Its speed in tiles a second, or `None` for the world's.
        get_speed = speed: Option<f64>,
        /// How many tiles apart the ends may be.
        get_reach = reach: u32,
        /// Whether it is the end at which items come up.
        is_exit = is_exit: bool,
    }
    Crossing {
        /// Its speed in tiles a second, or `None` for the world's.
        get_speed = speed: Option<f64>,
    }
    Inserter {
        /// The way that it moves items.
        get_facing = facing: Direction,
        /// The most items that it moves a second.
        get_rate = rate: f64,
        /// The one kind that it moves, or `None` for any.
        get_only = only: Option<Kind>,
        /// How many tiles behind it takes, and ahead it drops.
        get_reach = reach: u32,
    }
}

impl Connector {
    /// Each kind that is bound to an output, in order of kind.
    pub fn get_filter(&self) -> impl ExactSizeIterator<Item = (Kind, Direction)> {
        self.filter.iter().map(|(&kind, &output)| (kind, output))
    }
}

impl Splitter {
    /// Each kind that is bound to an output, in order of kind.
    pub fn get_filter(&self) -> impl ExactSizeIterator<Item = (Kind, Half)> {
        self.filter.iter().map(|(&kind, &output)| (kind, output))
    }
}

impl Source {
    /// The items that it goes through.
    pub fn get_items(&self) -> &[Item] {
        &self.items
    }
}

impl Station {
    /// Its exits by their numbers, each a tile counted from its north-west one, and a side.
    pub fn get_exits(&self) -> &[(Tile, Direction)] {
        &self.exits
    }

    /// The items that are in its store when it is built, each with how many.
    pub fn get_stock(&self) -> &[(Item, u32)] {
        &self.stock
    }
}

impl Part {
    /// The way that it faces. Connectors, sinks, stations and crossings face none.
    pub fn facing(&self) -> Option<Direction> {
        match *self {
            Self::Belt(Belt { facing, .. })
            | Self::Source(Source { facing, .. })
            | Self::Processor(Processor { facing, .. }) => facing,
            Self::Splitter(Splitter { facing, .. })
            | Self::Tunnel(Tunnel { facing, .. })
            | Self::Inserter(Inserter { facing, .. }) => Some(facing),
            Self::Connector(_) | Self::Sink(_) | Self::Station(_) | Self::Crossing(_) => None,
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

    fn prototype(&self) -> Option<&Prototype> {
        match self {
            Self::Processor(Processor { machine, .. }) | Self::Station(Station { machine, .. }) => {
                Some(machine)
            }
            _ => None,
        }
    }
}
