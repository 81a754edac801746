//! The station: a [`Machine`] that takes items off its belts, and sends items out by its exits.

use super::describe::{Describe, Outline};
use super::settings::settings;
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::error::Problem;
use crate::base::geometry::{Direction, Size, Tile};
use crate::base::item::Item;
use crate::parts::config::Config;
use crate::parts::machine::{Machine, Prototype};

settings! {
    /// A machine that covers a rectangle. It gives by its exits, and takes everywhere else on its
    /// border, from belts and from the sources and stations that touch it.
    pub struct Station {
        size: Size = Size::ONE;
        exits: Vec<(Tile, Direction)> = Vec::new();
        stock: Vec<(Item, u32)> = Vec::new();
        machine: Prototype = Prototype::placeholder();
    }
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

    /// Its exits by their numbers, each a tile counted from its north-west one, and a side.
    pub fn get_exits(&self) -> &[(Tile, Direction)] {
        &self.exits
    }

    /// The items that are in its store when it is built, each with how many.
    pub fn get_stock(&self) -> &[(Item, u32)] {
        &self.stock
    }
}

/// Caps a station's stock. Removing a station returns a list of all its items, which must fit in
/// memory.
const MAX_STOCK: f64 = 1e7;

impl Describe for Station {
    /// Its exits. Lowering reads the machine and the stock from the part itself.
    type Spec = Box<[(Tile, Direction)]>;

    fn outline(&self) -> Outline {
        Outline { size: self.size, ..Outline::default() }
    }

    fn check(&self, _: &Config) -> Result<Self::Spec, Error> {
        let Self { machine, size, exits, stock, .. } = self;
        machine.0.check()?;
        let total = stock.iter().map(|&(_, count)| f64::from(count)).sum();
        Error::check_range("stock", total, 0.0, MAX_STOCK)?;
        for (index, exit @ &(tile, side)) in exits.iter().enumerate() {
            if size.place(tile, side).is_none() || exits[..index].contains(exit) {
                return Err(Error::new("exits", Problem::BadExit));
            }
        }
        Ok(exits.as_slice().into())
    }

    fn digest(exits: &Self::Spec, digest: Digest) -> Digest {
        exits
            .iter()
            .fold(digest, |digest, &(tile, side)| digest.and(tile.to_bits()).and(side as u8))
    }
}
