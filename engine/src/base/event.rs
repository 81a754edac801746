//! The events and arrivals that a game reads after a step.
//!
//! During a tick, parts record [`News`] in their shards. The step's journal then sorts the news,
//! and adds the tick and tile to make each [`Event`] and [`Arrival`].

use crate::base::geometry::{Direction, Lane, Tile};
use crate::base::item::Item;

/// A set of things to be told of. Combine sets with `|`, and take one from another with `-`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topics(pub(crate) u8);

impl Topics {
    /// Nothing, as in a new world.
    pub const NONE: Self = Self(0);
    /// [`Happening::Sold`].
    pub const SOLD: Self = Self(1);
    /// [`Happening::Crafted`].
    pub const CRAFTED: Self = Self(2);
    /// [`Happening::Arrived`].
    pub const ARRIVED: Self = Self(4);
    /// [`Happening::Jammed`] and [`Happening::Flowing`].
    pub const JAMS: Self = Self(8);
    /// [`Happening::PickedUp`] and [`Happening::Dropped`].
    pub const INSERTERS: Self = Self(16);
    /// [`Happening::Ended`].
    pub const ENDED: Self = Self(32);
    /// No event. It has the world count its [production](crate::World::production).
    pub const PRODUCTION: Self = Self(64);
    /// All of these, and any that a later release adds.
    pub const ALL: Self = Self(127);

    /// Whether it has all of another set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl std::ops::BitOr for Topics {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Topics {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl std::ops::Sub for Topics {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Something that the game has [subscribed](crate::World::subscribe) to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Event {
    /// The tick in which it happened. If a command caused it, this is the last tick before the
    /// command.
    pub tick: u64,
    /// The north-west tile of the part, or for a jam, the tile on which its first item waits.
    pub tile: Tile,
    /// What it was.
    pub what: Happening,
}

/// What an [`Event`] tells. Those of one tick and tile are sorted, so they come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Happening {
    /// A sink or a port took an item.
    #[non_exhaustive]
    Arrived {
        /// The item.
        item: Item,
    },
    /// A machine made items, or turned one into another.
    #[non_exhaustive]
    Crafted {
        /// The product.
        item: Item,
        /// How many of it.
        count: u32,
    },
    /// A machine sold an item.
    #[non_exhaustive]
    Sold {
        /// The item.
        item: Item,
        /// What it fetched.
        price: u64,
    },
    /// A jam is over: an item has passed, or none waits there any more.
    #[non_exhaustive]
    Flowing {
        /// The heading of the [`Happening::Jammed`] event that began the jam.
        heading: Direction,
        /// The lane of that event.
        lane: Option<Lane>,
    },
    /// An item has waited here since the last [look](crate::World::set_jam_seconds), and none has
    /// passed. [`World::why_stuck`](crate::World::why_stuck) tells the cause.
    #[non_exhaustive]
    Jammed {
        /// The way that it would go.
        heading: Direction,
        /// Its lane, if there are two.
        lane: Option<Lane>,
    },
    /// An inserter took items. Equal items that it takes in one tick make one event.
    #[non_exhaustive]
    PickedUp {
        /// The item.
        item: Item,
        /// How many of it.
        count: u32,
    },
    /// An inserter dropped items. Equal items that it drops in one tick make one event.
    #[non_exhaustive]
    Dropped {
        /// The item.
        item: Item,
        /// How many of it.
        count: u32,
    },
    /// Items ceased to exist: they were taken by a sink, sold, delivered, destroyed, used up in a
    /// craft, or turned into another. Equal items that end in one part and tick make one event.
    #[non_exhaustive]
    Ended {
        /// The item.
        item: Item,
        /// How many of it.
        count: u64,
    },
}

impl Happening {
    pub(crate) fn topic(self) -> Topics {
        match self {
            Self::Arrived { .. } => Topics::ARRIVED,
            Self::Crafted { .. } => Topics::CRAFTED,
            Self::Sold { .. } => Topics::SOLD,
            Self::Flowing { .. } | Self::Jammed { .. } => Topics::JAMS,
            Self::PickedUp { .. } | Self::Dropped { .. } => Topics::INSERTERS,
            Self::Ended { .. } => Topics::ENDED,
        }
    }

    /// Adds another pickup, drop or end of the same item to this one. Returns whether it was such.
    pub(crate) fn absorb(&mut self, other: Self) -> bool {
        match (self, other) {
            (Self::PickedUp { item, count }, Self::PickedUp { item: same, count: more })
            | (Self::Dropped { item, count }, Self::Dropped { item: same, count: more })
                if *item == same =>
            {
                *count += more;
                true
            }
            (Self::Ended { item, count }, Self::Ended { item: same, count: more })
                if *item == same =>
            {
                *count += more;
                true
            }
            _ => false,
        }
    }
}

/// An item that a [`Port`](crate::Port) has taken, and that is now the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Arrival {
    /// The tick in which it came.
    pub tick: u64,
    /// The north-west tile of the port.
    pub tile: Tile,
    /// The item.
    pub item: Item,
}

/// An event or an arrival as a part records it, before it is given a tick and a tile.
#[derive(Clone, Copy, Debug)]
pub(crate) enum News {
    Event(Happening),
    Arrival(Item),
}
