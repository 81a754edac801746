//! The commands by which a game changes a world, and the results that it gets back.
//!
//! These are plain data, so that they can be logged, sent to peers and undone. `World::apply`
//! checks a batch of them and carries it out.

use crate::base::error::Error;
use crate::base::geometry::{Direction, Lane, Tile};
use crate::base::item::{Item, Kind};
use crate::base::runs::{Run, list_run};
use crate::base::units;
use crate::base::wire::wire_fields;
use crate::network::FillPattern;
use crate::parts::config::Config;
use crate::parts::machine::Exits;
use crate::parts::part::{Part, PowerGroup};

/// One change. [`World::apply`](crate::World::apply) makes a batch of them between ticks.
///
/// Games construct the variants and logs store them, so the fields of each are fixed. A new ability
/// comes as a new variant, or as a setting of a [`Part`] or a [`Fill`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Builds a part with its north-west corner on a tile, in place of all that it overlaps.
    Build(Tile, Part),
    /// Removes the part that covers a tile, if there is one.
    Remove(Tile),
    /// Turns the part that covers a tile, if there is one, a quarter turn clockwise.
    Rotate(Tile),
    /// Gives the part that covers a tile the settings of another of its sort and size. Unlike
    /// building, this keeps a machine's items and a sink's counts. It resets all else, which a
    /// player can exploit, so most games want [`Command::Adjust`].
    Reconfigure(Tile, Part),
    /// In the edge model, makes an edge flow from a tile to its neighbour.
    Connect(Tile, Direction),
    /// In the edge model, stops the flow across one side of a tile, whichever way it went.
    Disconnect(Tile, Direction),
    /// Sets a group's power level, from 0 to 1. Every group starts at 1.
    SetPower(PowerGroup, f64),
    /// Creates items along chains.
    Fill(Fill),
    /// Creates an item at the centre of a tile, if there is room.
    Put(Tile, Item),
    /// Hands back the first of a tile's [items](crate::World::items_on), if it has any.
    Take(Tile),
    /// Hands back the item with this index among a tile's items, if there is one.
    TakeNth(Tile, u32),
    /// Hands back all of a tile's items.
    Clear(Tile),
    /// Lets the [`Port`](crate::Port) that covers a tile take so many more items: of one kind, or
    /// with `None` of any. A negative number takes credit back, down to none.
    Grant(Tile, Option<Kind>, i64),
    /// Creates up to a million of an item in the [`Port`](crate::Port) that covers a tile, to leave
    /// by any of some exits after those that it has already.
    Send(Tile, Item, u32, Exits),
    /// Gives a tile a meter, unless it has one, or removes it. A meter counts the items that leave
    /// by the tile's belts, stays whatever is built or removed there, and does not change the flow.
    Meter(Tile, bool),
    /// Gives the part that covers a tile the settings of another of its sort and size, and keeps
    /// its state: its credit, its counts, its hand, and the share of its craft or swing that is
    /// done. It hands back the items that no longer fit.
    Adjust(Tile, Part),
    /// Gives up to 65,536 bytes to the [`receive`](crate::Machine::receive) method of the machine
    /// that covers a tile. A processor's machines on both lanes get them.
    Message(Tile, Box<[u8]>),
    /// Changes the item with this index among a tile's [items](crate::World::items_on) into
    /// another, which keeps its place. A stack changes as a whole. In a hand, the other items
    /// change to the new kind too.
    Replace(Tile, u32, Item),
    /// Creates an item on a lane, if there is room. The number says how far across the tile the
    /// item's leading edge is, from 0 to 1. With one lane, that lane is the left.
    PutAt(Tile, Lane, f64, Item),
}

impl Command {
    /// [`Command::Build`], from anything that converts.
    pub fn build(tile: impl Into<Tile>, part: impl Into<Part>) -> Self {
        Self::Build(tile.into(), part.into())
    }

    /// [`Command::Adjust`], from anything that converts.
    pub fn adjust(tile: impl Into<Tile>, part: impl Into<Part>) -> Self {
        Self::Adjust(tile.into(), part.into())
    }

    /// [`Command::Message`], from anything that converts.
    pub fn message(tile: impl Into<Tile>, bytes: impl Into<Box<[u8]>>) -> Self {
        Self::Message(tile.into(), bytes.into())
    }

    /// [`Command::Grant`], from anything that converts.
    pub fn grant(port: impl Into<Tile>, kind: impl Into<Option<Kind>>, items: i64) -> Self {
        Self::Grant(port.into(), kind.into(), items)
    }

    /// [`Command::Send`] by any exit, from anything that converts.
    pub fn send(port: impl Into<Tile>, item: impl Into<Item>, count: u32) -> Self {
        Self::Send(port.into(), item.into(), count, Exits::ANY)
    }
}

/// Copies of an item, laid along chains from their ends backwards, wherever there is room.
#[derive(Clone, Debug, PartialEq)]
pub struct Fill {
    item: Item,
    pub(crate) tile: Option<Tile>,
    pitch: Option<f64>,
    setback: f64,
}

wire_fields!(Fill { item, tile, pitch, setback });

impl Fill {
    /// Packs every chain.
    pub fn new(item: impl Into<Item>) -> Self {
        Self { item: item.into(), tile: None, pitch: None, setback: 0.0 }
    }

    /// Fills only the chains that pass over a tile, each along its whole length.
    #[must_use]
    pub fn through(self, tile: impl Into<Tile>) -> Self {
        Self { tile: Some(tile.into()), ..self }
    }

    /// Lays an item every so many tiles, which is no less than the spacing.
    #[must_use]
    pub fn pitch(self, tiles: f64) -> Self {
        Self { pitch: Some(tiles), ..self }
    }

    /// Lays the first item this many tiles before the chain's end.
    #[must_use]
    pub fn setback(self, tiles: f64) -> Self {
        Self { setback: tiles, ..self }
    }

    /// The item that is laid.
    pub fn get_item(&self) -> Item {
        self.item
    }

    /// The tile whose chains are filled, or `None` for every chain.
    pub fn get_through(&self) -> Option<Tile> {
        self.tile
    }

    /// The tiles from one item to the next, or `None` if they are packed.
    pub fn get_pitch(&self) -> Option<f64> {
        self.pitch
    }

    /// The tiles from the first item to the chain's end.
    pub fn get_setback(&self) -> f64 {
        self.setback
    }

    pub(crate) fn pattern(&self, config: &Config) -> Result<FillPattern, Error> {
        let spacing = 1.0 / f64::from(config.items_per_tile);
        let pitch = self.pitch.map(|tiles| units::distance("pitch", tiles, spacing)).transpose()?;
        let setback = units::distance("setback", self.setback, 0.0)?;
        Ok(FillPattern {
            item: self.item,
            pitch: pitch.unwrap_or(config.spacing().into()),
            setback,
        })
    }
}

impl From<Fill> for Command {
    fn from(fill: Fill) -> Self {
        Self::Fill(fill)
    }
}

/// What came of a batch of commands.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Applied {
    /// The items that were taken or no longer had a place, which are now the caller's.
    pub displaced: Vec<Displaced>,
    /// More such items, as runs of equal ones, each with its length. A run comes here instead if it
    /// would take `displaced` past 2²⁴ items, so only a batch that empties vast stores has any.
    pub displaced_in_bulk: Vec<(Displaced, u64)>,
    /// The index of each [`Command::Put`] and [`Command::PutAt`] that found no room, and created
    /// nothing.
    pub no_room: Vec<usize>,
    /// The index of each [`Command::Grant`] and [`Command::Send`] that found no port, and did
    /// nothing. A port that has just been removed thus does not spoil the batch for the others.
    pub no_port: Vec<usize>,
    /// The tiles that may need another sprite, in reading order: those that were built on, cleared,
    /// turned, reconfigured or adjusted, and those whose parents or children changed.
    pub reshaped: Vec<Tile>,
    /// The batch that undoes this one's changes to parts, edges, meters and power. It moves no
    /// item, so the machines that it builds again come back without their stock.
    pub inverse: Vec<Command>,
    /// The parts that were removed or built over, in that order, each with its north-west tile. A
    /// station has no stock here, since its items are in `displaced`.
    pub removed: Vec<(Tile, Part)>,
    /// What each [`Command::Replace`] changed, as it was before. These items have ended.
    pub replaced: Vec<Displaced>,
    /// The index of each [`Command::Replace`] that found no item, and of each [`Command::Message`]
    /// that found no machine.
    pub no_target: Vec<usize>,
}

impl Applied {
    pub(crate) fn hand_back(&mut self, tile: Tile, (item, count): Run) {
        let run = (Displaced { tile, item }, count);
        list_run(run, &mut self.displaced, &mut self.displaced_in_bulk);
    }
}

/// An item that an edit took off the belts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Displaced {
    /// Where it was.
    pub tile: Tile,
    /// What it is.
    pub item: Item,
}
