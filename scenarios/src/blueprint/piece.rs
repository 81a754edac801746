//! What can stand on a tile of a layout.

use std::sync::Arc;

use beltwork::{Direction, DropLane, Half, Lane, Tile};

/// The game's ticks in a second.
pub(crate) const TICK_RATE: f64 = 60.0;

/// How many items a packed tile holds, on both lanes together.
const ITEMS_PER_TILE: f64 = 8.0;

/// The name of an item.
pub(crate) type Name = Arc<str>;

/// What a source puts on the left and right lanes.
pub(crate) type Cargo = [Option<Name>; 2];

pub(crate) const LANES: [Lane; 2] = [Lane::Left, Lane::Right];

/// The speed of a belt, in the game's own unit of a 256th of a tile a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tier(pub u32);

impl Tier {
    /// The game's own: yellow, red, blue and green.
    pub const USUAL: [Self; 4] = [Self(8), Self(16), Self(24), Self(32)];

    /// The engine moves items up to half a tile a tick.
    pub const FASTEST: Self = Self(128);

    /// In items a second, on both lanes together.
    pub fn rate(self) -> f64 {
        self.speed() * ITEMS_PER_TILE
    }

    /// In tiles a second.
    pub fn speed(self) -> f64 {
        f64::from(self.0) * TICK_RATE / 256.0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Belt {
        facing: Direction,
        tier: Tier,
    },
    Tunnel {
        facing: Direction,
        tier: Tier,
        is_exit: bool,
        reach: u32,
    },
    Splitter {
        facing: Direction,
        tier: Tier,
        half: Half,
        routing: Routing,
    },
    Inserter(Box<Arm>),
    /// One tile of the layout's building with this index.
    Building(usize),
    Source {
        facing: Direction,
        rate: Option<f64>,
    },
    Sink {
        rate: Option<f64>,
    },
    /// Is not written, but keeps its tile from counting as open.
    Obstacle,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Routing {
    pub prefer_in: Option<Half>,
    pub prefer_out: Option<Half>,
    /// What passes the filter leaves by this half, and all else by the other.
    pub filter: Option<(Filter, Half)>,
}

/// A set of items.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Filter {
    Only(Vec<Name>),
    Except(Vec<Name>),
}

impl Filter {
    pub const ALL: Self = Self::Except(Vec::new());

    pub fn allows(&self, item: &Name) -> bool {
        self.names().contains(item) == matches!(self, Self::Only(_))
    }

    pub fn names(&self) -> &[Name] {
        let (Self::Only(names) | Self::Except(names)) = self;
        names
    }

    pub fn inverted(self) -> Self {
        match self {
            Self::Only(names) => Self::Except(names),
            Self::Except(names) => Self::Only(names),
        }
    }
}

/// An inserter.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Arm {
    pub facing: Direction,
    pub from: Tile,
    pub to: Tile,
    /// Of a swing out and back.
    pub ticks: u32,
    pub hand: u32,
    pub waits_for_full_hand: bool,
    /// The largest stack that it puts on a belt.
    pub stack: u32,
    pub filter: Filter,
    pub lane: DropLane,
}

impl Piece {
    /// The facing and tier of a belt, tunnel or splitter.
    pub fn conveyor(&self) -> Option<(Direction, Tier)> {
        match *self {
            Self::Belt { facing, tier }
            | Self::Tunnel { facing, tier, .. }
            | Self::Splitter { facing, tier, .. } => Some((facing, tier)),
            _ => None,
        }
    }

    /// The side by which it hands items to a neighbour.
    pub fn gives(&self) -> Option<Direction> {
        match *self {
            Self::Tunnel { is_exit: false, .. } => None,
            Self::Source { facing, .. } => Some(facing),
            _ => self.conveyor().map(|(facing, _)| facing),
        }
    }

    /// Whether it takes items that a neighbour hands it, going this way.
    pub fn takes(&self, heading: Direction) -> bool {
        match *self {
            Self::Splitter { facing, .. } => heading == facing,
            Self::Tunnel { facing, is_exit: true, .. } if heading == facing => false,
            Self::Sink { .. } => true,
            _ => self.conveyor().is_some_and(|(facing, _)| heading != facing.opposite()),
        }
    }
}
