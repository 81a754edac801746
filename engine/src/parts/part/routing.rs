//! Splitters, tunnels, crossings and inserters: the parts that move items between, under and across
//! belts.
//!
//! These types only hold settings. The layout lowers a splitter to a connector for each lane, and
//! tunnels and crossings to ordinary pieces of chain.

use std::collections::BTreeMap;

use super::PowerGroup;
use crate::base::geometry::Direction;
use crate::base::item::Kind;

/// One of a splitter's two tiles, as seen facing the way that it does. There will be no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Half {
    /// The north tile of a splitter that faces east.
    Left,
    /// The south tile of a splitter that faces east.
    Right,
}

/// Two tiles side by side, which take from behind and deal to the two belts ahead. Each lane is
/// dealt on its own. It is built on its north-west tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Splitter {
    pub(crate) facing: Direction,
    pub(crate) power: Option<PowerGroup>,
    pub(crate) speed: Option<f64>,
    pub(crate) prefer_in: Option<Half>,
    pub(crate) prefer_out: Option<Half>,
    pub(crate) filter: BTreeMap<Kind, Half>,
}

impl Splitter {
    /// A splitter that serves its inputs in turn, and its outputs too.
    pub fn new(facing: Direction) -> Self {
        let filter = BTreeMap::new();
        Self { facing, power: None, speed: None, prefer_in: None, prefer_out: None, filter }
    }

    /// Sets the speed, in tiles a second.
    #[must_use]
    pub fn speed(self, tiles_per_second: f64) -> Self {
        Self { speed: Some(tiles_per_second), ..self }
    }

    /// Lets one input win every tie.
    #[must_use]
    pub fn prefer_in(self, half: Half) -> Self {
        Self { prefer_in: Some(half), ..self }
    }

    /// Sends items out by one half, and by the other only when that is full.
    #[must_use]
    pub fn prefer_out(self, half: Half) -> Self {
        Self { prefer_out: Some(half), ..self }
    }

    /// Binds a kind to an output, as [`Connector::filter`](crate::Connector::filter) does.
    #[must_use]
    pub fn filter(mut self, kind: Kind, output: Half) -> Self {
        self.filter.insert(kind, output);
        self
    }
}

/// One end of a belt that runs under ground.
///
/// An entrance pairs with the first end ahead of it that lies along its axis and has its speed and
/// reach, if that is an exit that faces the same way. Ends of other tiers weave through.
#[derive(Clone, Debug, PartialEq)]
pub struct Tunnel {
    pub(crate) facing: Direction,
    pub(crate) power: Option<PowerGroup>,
    pub(crate) speed: Option<f64>,
    pub(crate) is_exit: bool,
    pub(crate) reach: u32,
}

impl Tunnel {
    /// The end at which items go down. It faces the way that they travel.
    pub fn entrance(facing: Direction) -> Self {
        Self { facing, power: None, speed: None, is_exit: false, reach: 5 }
    }

    /// The end at which items come up. It too faces the way that they travel.
    pub fn exit(facing: Direction) -> Self {
        Self { is_exit: true, ..Self::entrance(facing) }
    }

    /// Sets the speed, in tiles a second.
    #[must_use]
    pub fn speed(self, tiles_per_second: f64) -> Self {
        Self { speed: Some(tiles_per_second), ..self }
    }

    /// Sets how far apart the ends may be, from centre to centre: 1 to 64 tiles, and 5 by default.
    #[must_use]
    pub fn reach(self, tiles: u32) -> Self {
        Self { reach: tiles, ..self }
    }
}

/// A tile that two flows pass straight through, one on each axis, each the way that it is fed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crossing {
    pub(crate) power: Option<PowerGroup>,
    pub(crate) speed: Option<f64>,
}

impl Crossing {
    /// A crossing with the world's speed.
    pub fn new() -> Self {
        Self { power: None, speed: None }
    }

    /// Sets the speed, in tiles a second.
    #[must_use]
    pub fn speed(self, tiles_per_second: f64) -> Self {
        Self { speed: Some(tiles_per_second), ..self }
    }
}

/// Takes items from the belt or machine behind it, and drops them on the one ahead.
///
/// It holds none: an item is taken only when there is a place for it, and arrives in the same tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Inserter {
    pub(crate) facing: Direction,
    pub(crate) power: Option<PowerGroup>,
    pub(crate) rate: f64,
    pub(crate) only: Option<Kind>,
    pub(crate) reach: u32,
}

impl Inserter {
    /// An inserter that moves an item of any kind each second.
    pub fn new(facing: Direction) -> Self {
        Self { facing, power: None, rate: 1.0, only: None, reach: 1 }
    }

    /// Moves at most this many items a second. One that has had to wait saves up no burst.
    #[must_use]
    pub fn rate(self, items_per_second: f64) -> Self {
        Self { rate: items_per_second, ..self }
    }

    /// Moves one kind of item, in place of any that was set, and lets the others pass.
    #[must_use]
    pub fn only(self, kind: Kind) -> Self {
        Self { only: Some(kind), ..self }
    }

    /// Sets how many tiles behind it takes, and ahead it drops: 1 to 64, and 1 by default.
    #[must_use]
    pub fn reach(self, tiles: u32) -> Self {
        Self { reach: tiles, ..self }
    }
}
