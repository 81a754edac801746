//! The commands by which a game changes a free-form world, and the results that it gets back.

use super::handle::{Handle, Port, Spot};
use crate::base::geometry::Lane;
use crate::base::item::{Item, Kind};
use crate::base::runs::{Run, list_run};
use crate::layout::command::Fill;
use crate::parts::free::{Belt, Part};
use crate::parts::machine::Exits;
use crate::parts::part::PowerGroup;

/// One change. [`World::apply`](crate::free::World::apply) makes a batch of them between ticks.
///
/// Games construct the variants and logs store them, so the fields of each are fixed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Places a part at a point, under a handle that is not in use. No other part may stand at the
    /// same point, rounded to a sixteenth of a tile.
    Place(Handle, [f64; 3], Part),
    /// Lays a belt, with both ends open, under a handle that is not in use.
    Lay(Handle, Belt),
    /// Removes a part or a belt, if there is one. The belts that were connected to it stay, with
    /// open ends, and the inserters that were aimed at it lose that aim.
    Remove(Handle),
    /// Gives a part the settings of another of its sort, and keeps its state, as
    /// [on the grid](crate::Command::Adjust).
    Adjust(Handle, Part),
    /// Gives a belt a speed in tiles a second, or `None` for the world's, and a power group.
    Drive(Handle, Option<f64>, Option<PowerGroup>),
    /// Lets items pass from the first to the second: from a part's port onto a belt, from a belt
    /// into a port, or from one belt onto another. Both must be free, and need not be near.
    Connect(Port, Port),
    /// Undoes that.
    Disconnect(Port, Port),
    /// Sets where an inserter takes, and where it drops. On a belt it works on the tile's length
    /// whose middle is at the spot.
    Aim(Handle, Option<Spot>, Option<Spot>),
    /// Cuts a belt so many tiles from its start. The rest becomes a belt with the second handle,
    /// which the first is connected to. Items and inserters keep their places.
    Cut(Handle, f64, Handle),
    /// Makes the second belt part of the first, after its end. The two must have the same speed and
    /// power group, and be connected there or both be open. Items and inserters keep their places.
    /// A gap between them adds no length, so items jump it.
    Join(Handle, Handle),
    /// Gives a belt a meter, unless it has one, or removes it. It counts the items that leave the
    /// belt by its end.
    Meter(Handle, bool),
    /// Sets a group's power level, from 0 to 1. Every group starts at 1.
    SetPower(PowerGroup, f64),
    /// Creates items along the whole of the chains that a belt is in, or with `None` along all. The
    /// fill's own [tile](Fill::through) does not count.
    Fill(Option<Handle>, Fill),
    /// Creates an item in a station, or with its centre at a spot on a lane, if there is room. With
    /// one lane, that lane is the left.
    Put(Spot, Lane, Item),
    /// Hands back the item with this index among the [items](crate::free::World::items_on) of a
    /// belt or a part, if there is one.
    TakeNth(Handle, u32),
    /// Hands back all of those items.
    Clear(Handle),
    /// Changes the item with this index into another, which keeps its place.
    Replace(Handle, u32, Item),
    /// Lets a station whose machine is a [`Port`](crate::Port) take so many more items, as
    /// [on the grid](crate::Command::Grant).
    Grant(Handle, Option<Kind>, i64),
    /// Creates items in such a station, as [on the grid](crate::Command::Send).
    Send(Handle, Item, u32, Exits),
    /// Gives up to 65,536 bytes to a station's machine, as [on the grid](crate::Command::Message).
    Message(Handle, Box<[u8]>),
}

impl Command {
    /// [`Command::Place`], from anything that converts.
    pub fn place(handle: Handle, position: [f64; 3], part: impl Into<Part>) -> Self {
        Self::Place(handle, position, part.into())
    }

    /// [`Command::Connect`], from anything that converts.
    pub fn connect(from: impl Into<Port>, to: impl Into<Port>) -> Self {
        Self::Connect(from.into(), to.into())
    }

    /// [`Command::Disconnect`], from anything that converts.
    pub fn disconnect(from: impl Into<Port>, to: impl Into<Port>) -> Self {
        Self::Disconnect(from.into(), to.into())
    }

    /// [`Command::Aim`] with both ends, from anything that converts.
    pub fn aim(inserter: Handle, pickup: impl Into<Spot>, drop: impl Into<Spot>) -> Self {
        Self::Aim(inserter, Some(pickup.into()), Some(drop.into()))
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
    /// What each [`Command::Replace`] changed, as it was before. These items have ended.
    pub replaced: Vec<Displaced>,
    /// The index of each put that found no room, and of each replacement, grant, send and message
    /// that found nothing to act on. These do not spoil the batch.
    pub no_effect: Vec<usize>,
    /// The parts and belts that were added, removed or changed, in order.
    pub changed: Vec<Handle>,
    /// The batch that undoes this one's changes to parts, belts, meters and power. It moves no
    /// item, so the machines that it places again come back without their stock.
    pub inverse: Vec<Command>,
}

impl Applied {
    pub(crate) fn hand_back(&mut self, handle: Handle, (item, count): Run) {
        let run = (Displaced { handle, item }, count);
        list_run(run, &mut self.displaced, &mut self.displaced_in_bulk);
    }
}

/// An item that an edit took out of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Displaced {
    /// The belt or the part that had it.
    pub handle: Handle,
    /// What it is.
    pub item: Item,
}
