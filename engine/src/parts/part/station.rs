//! The station: a [`Machine`] that takes items off its belts, and sends items out by its exits.

use std::sync::Arc;

use super::describe::{Describe, Outline};
use super::processor::Processor;
use super::settings::settings;
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::error::Problem;
use crate::base::geometry::{Direction, Sides, Size, Tile};
use crate::base::item::Item;
use crate::base::production::Tag;
use crate::parts::config::Config;
use crate::parts::machine::{Machine, Prototype};

settings! {
    /// A machine that covers a rectangle. It gives by its exits. Unless it lists its inputs,
    /// it takes everywhere else on its border, from belts and from the sources and stations that
    /// touch it.
    pub struct Station {
        size: Size = Size::ONE;
        exits: Vec<(Tile, Direction)> = Vec::new();
        stock: Vec<(Item, u32)> = Vec::new();
        machine: Prototype = Prototype::placeholder();
    }
    added {
        /// The tag under which its production counts.
        tag: Tag = Tag(0) => get_tag;
        inputs: Option<Vec<(Tile, Direction)>> = None;
        /// Its backlog, if its exits are [independent](Self::independent_exits).
        independent_exits: Option<u32> = None => get_independent_exits;
    }
}

impl Station {
    /// The station that a processor is where it has no belt of its own.
    pub(crate) fn of_processor(Processor { power, machine, tag, .. }: Processor) -> Self {
        Self { power, machine, tag, ..Self::blank() }
    }

    /// A station of one tile, with no exits yet.
    pub fn new(machine: impl Machine) -> Self {
        Self::sized(1, 1, machine)
    }

    /// A station that covers this many tiles, east and south from the one that it is built on.
    pub fn sized(width: u32, height: u32, machine: impl Machine) -> Self {
        Self { machine: Prototype::new(machine), size: Size { width, height }, ..Self::blank() }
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

    /// Shuts every side that is not listed as an input, now or later. With no input, only inserters
    /// can load it.
    #[must_use]
    pub fn shut(mut self) -> Self {
        self.inputs.get_or_insert_default();
        self
    }

    /// Adds an input, as [`Self::exit`] adds an exit, and [shuts](Self::shut) the other sides.
    /// Inputs are [numbered](crate::Inlet::input) from 0.
    #[must_use]
    pub fn input(mut self, tile: impl Into<Tile>, side: Direction) -> Self {
        self.inputs.get_or_insert_default().push((tile.into(), side));
        self
    }

    /// Likewise adds an input for each tile along one side, numbered clockwise.
    #[must_use]
    pub fn fed_from(mut self, side: Direction) -> Self {
        let inputs = self.inputs.get_or_insert_default();
        if self.size.check().is_ok() {
            inputs.extend(self.size.border().filter(|&(_, other)| other == side));
        }
        self
    }

    /// Lets an outgoing item pass those whose exits are blocked. The station also goes on taking
    /// items while no more than `backlog` are waiting to leave, which may be up to 10,000.
    #[must_use]
    pub fn independent_exits(self, backlog: u32) -> Self {
        Self { independent_exits: Some(backlog), ..self }
    }

    /// Its inputs by their numbers, if it lists them.
    pub fn get_inputs(&self) -> Option<&[(Tile, Direction)]> {
        self.inputs.as_deref()
    }

    /// Adds to the items that are in its store when it is built.
    #[must_use]
    pub fn stock(mut self, item: impl Into<Item>, count: u32) -> Self {
        self.stock.push((item.into(), count));
        self
    }

    /// Has what it makes or uses count under a [tag](crate::World::production).
    #[must_use]
    pub fn tag(self, tag: Tag) -> Self {
        Self { tag, ..self }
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

/// Caps the items that wait at a blocked exit, since each item that passes them costs a scan.
const MAX_BACKLOG: f64 = 1e4;

/// A station's checked settings. Lowering reads the machine and the stock from the part itself.
#[derive(Debug)]
pub(crate) struct StationSpec {
    pub exits: Box<[(Tile, Direction)]>,
    pub inputs: Option<Box<[(Tile, Direction)]>>,
    pub backlog: Option<u16>,
}

impl StationSpec {
    /// The sides of one of its tiles that are not shut.
    pub fn open_sides(&self, tile: Tile) -> Sides {
        self.inputs.as_ref().map_or(Sides::ALL, |inputs| sides_of(inputs, tile))
    }

    /// The sides of one of its tiles that are exits.
    pub fn exit_sides(&self, tile: Tile) -> Sides {
        sides_of(&self.exits, tile)
    }

    pub fn heap_size(&self) -> usize {
        size_of_val(&*self.exits) + self.inputs.as_deref().map_or(0, size_of_val)
    }
}

fn sides_of(list: &[(Tile, Direction)], tile: Tile) -> Sides {
    list.iter().filter(|it| it.0 == tile).map(|it| it.1).collect()
}

impl Describe for Station {
    type Spec = Arc<StationSpec>;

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
        let inputs = self.get_inputs().unwrap_or_default();
        for (index, input @ &(tile, side)) in inputs.iter().enumerate() {
            if size.place(tile, side).is_none() || inputs[..index].contains(input) {
                return Err(Error::invalid(
                    "inputs",
                    "must each be an outer side, and be named once",
                ));
            } else if exits.contains(input) {
                return Err(Error::invalid("inputs", "cannot have a side that is an exit"));
            }
        }
        let backlog = self.independent_exits;
        Error::check_range("independent_exits", backlog.unwrap_or(0).into(), 0.0, MAX_BACKLOG)?;
        Ok(Arc::new(StationSpec {
            exits: exits.as_slice().into(),
            inputs: self.get_inputs().map(Box::from),
            backlog: backlog.map(|items| items as u16),
        }))
    }

    fn digest(spec: &Self::Spec, digest: Digest) -> Digest {
        let with_side = |digest: Digest, &(tile, side): &(Tile, Direction)| {
            digest.and(tile.to_bits()).and(side as u8)
        };
        let mut digest = spec.exits.iter().fold(digest, with_side);
        if let Some(inputs) = &spec.inputs {
            digest = digest.and(inputs.iter().fold(Digest::of("inputs"), with_side));
        }
        spec.backlog.map_or(digest, |items| digest.and(Digest::of("backlog").and(items)))
    }
}
