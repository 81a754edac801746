//! The two parts that run a [`Machine`]: the processor and the station.
//!
//! A processor works on an item while the item stays on the belt. A station takes items off its
//! belts, and sends items out by its exits.

use super::PowerGroup;
use crate::base::geometry::{Direction, Size, Tile};
use crate::base::item::Item;
use crate::parts::machine::{Machine, Prototype};

/// A belt with a machine at its centre, which works on each item that passes. It does not cut its
/// chain. With several inputs or outputs it acts as a [`Station`] of one tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Processor {
    pub(crate) machine: Prototype,
    pub(crate) facing: Option<Direction>,
    pub(crate) power: Option<PowerGroup>,
    pub(crate) speed: Option<f64>,
}

impl Processor {
    /// A processor with the world's speed. In the edge model it may face `None`.
    pub fn new(facing: impl Into<Option<Direction>>, machine: impl Machine) -> Self {
        Self { machine: Prototype::new(machine), facing: facing.into(), power: None, speed: None }
    }

    /// Sets the speed of its belt, in tiles a second.
    #[must_use]
    pub fn speed(self, tiles_per_second: f64) -> Self {
        Self { speed: Some(tiles_per_second), ..self }
    }
}

/// A machine that covers a rectangle. It gives by its exits, and takes everywhere else on its
/// border, from belts and from the sources and stations that touch it.
#[derive(Clone, Debug, PartialEq)]
pub struct Station {
    pub(crate) machine: Prototype,
    pub(crate) size: Size,
    /// Each exit's tile, counted from the north-west one, and its side.
    pub(crate) exits: Vec<(Tile, Direction)>,
    pub(crate) power: Option<PowerGroup>,
    pub(crate) stock: Vec<(Item, u32)>,
}

impl Station {
    /// A station of one tile, with no exits yet.
    pub fn new(machine: impl Machine) -> Self {
        Self::sized(1, 1, machine)
    }

    /// A station that covers this many tiles, east and south from the one that it is built on.
    pub fn sized(width: u32, height: u32, machine: impl Machine) -> Self {
        let (machine, size) = (Prototype::new(machine), Size { width, height });
        Self { machine, size, exits: Vec::new(), power: None, stock: Vec::new() }
    }

    /// Adds an exit for each tile along one side, numbered clockwise.
    #[must_use]
    pub fn facing(mut self, side: Direction) -> Self {
        if self.size.check().is_ok() {
            self.exits.extend(self.size.border().filter(|&(_, other)| other == side));
        }
        self
    }

    /// Adds an exit on an outer side of one of its tiles, which counts from its north-west one.
    #[must_use]
    pub fn exit(mut self, tile: impl Into<Tile>, side: Direction) -> Self {
        self.exits.push((tile.into(), side));
        self
    }

    /// Adds to the items that are in its store when it is built.
    #[must_use]
    pub fn stock(mut self, item: impl Into<Item>, count: u32) -> Self {
        self.stock.push((item.into(), count));
        self
    }
}
