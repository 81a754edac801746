//! A log of a free-form world's commands, to replay or to send to a peer.

use super::World;
use crate::base::error::{Error, LoadError};
use crate::base::geometry::vector::Vector;
use crate::base::wire::{Read, Reader, Wire};
use crate::layout::free::Command;
use crate::parts::free::Part;
use crate::parts::machine::{MachineTable, MachineTableWriter, Registry};
use crate::world::batches::{Batches, Refusal};
use crate::world::file::FREE_LOG;

/// Batches of commands, each with the tick that it comes after and the player who gave it. It works
/// as [the grid's log](crate::Log) does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log(Batches<Command>);

impl Log {
    /// Adds a batch that is to be applied once `tick` ticks have run, before the next.
    pub fn record(&mut self, tick: u64, player: u32, commands: impl Into<Vec<Command>>) {
        self.0.record(tick, player, commands.into());
    }

    /// Adds the batches of another log that are news to this one, and returns the earliest tick
    /// that gained a batch.
    pub fn merge(&mut self, other: Self) -> Option<u64> {
        self.0.merge(other.0)
    }

    /// Drops the batches before a tick. It can then be replayed only from that tick on.
    pub fn forget_before(&mut self, tick: u64) {
        self.0.forget_before(tick);
    }

    /// The tick of its earliest batch.
    pub fn first_tick(&self) -> Option<u64> {
        self.0.first_tick()
    }

    /// Every batch in order, with its tick and its player.
    pub fn batches(&self) -> impl ExactSizeIterator<Item = (u64, u32, &[Command])> {
        self.0.iter()
    }

    /// The batches of one tick in order, each with its player.
    pub fn at(&self, tick: u64) -> impl Iterator<Item = (u32, &[Command])> {
        self.0.at(tick)
    }

    /// Steps a world until it reaches the tick `until`, and applies each tick's batches before the
    /// step that follows that tick. Returns the batches that the world refused.
    ///
    /// # Errors
    /// If the world is at a tick that the log has forgotten.
    pub fn replay(&self, world: &mut World, until: u64) -> Result<Vec<Refusal>, Error> {
        self.0.replay(world, world.tick()..until, World::apply, World::step)
    }

    /// Replaces the contents of `bytes` with the log, checksummed and versioned as a save is.
    pub fn save(&self, bytes: &mut Vec<u8>) {
        self.0.save(FREE_LOG, bytes, save_command);
    }

    /// The log that [`Log::save`] wrote.
    ///
    /// # Errors
    /// As [`World::load`].
    pub fn load(bytes: &[u8], registry: &Registry) -> Result<Self, LoadError> {
        Batches::load(FREE_LOG, bytes, registry, load_command).map(Self)
    }
}

fn save_command(command: &Command, machines: &mut MachineTableWriter, bytes: &mut Vec<u8>) {
    match *command {
        Command::Place(handle, [x, y, z], _) => ((0u8, handle), (x, (y, z))).put(bytes),
        Command::Lay(handle, ref belt) => ((1u8, handle), belt.clone()).put(bytes),
        Command::Remove(handle) => (2u8, handle).put(bytes),
        Command::Adjust(handle, _) => (3u8, handle).put(bytes),
        Command::Drive(belt, speed, power) => ((4u8, belt), (speed, power)).put(bytes),
        Command::Connect(from, to) => (5u8, (from, to)).put(bytes),
        Command::Disconnect(from, to) => (6u8, (from, to)).put(bytes),
        Command::Aim(inserter, pickup, drop) => ((7u8, inserter), (pickup, drop)).put(bytes),
        Command::Cut(belt, distance, rest) => ((8u8, belt), (distance, rest)).put(bytes),
        Command::Join(belt, next) => (9u8, (belt, next)).put(bytes),
        Command::Meter(belt, on) => (10u8, (belt, on)).put(bytes),
        Command::SetPower(group, level) => (11u8, (group, level)).put(bytes),
        Command::Fill(belt, ref fill) => (12u8, (belt, fill.clone())).put(bytes),
        Command::Put(spot, lane, item) => ((13u8, spot), (lane, item)).put(bytes),
        Command::TakeNth(handle, index) => (14u8, (handle, index)).put(bytes),
        Command::Clear(handle) => (15u8, handle).put(bytes),
        Command::Replace(handle, index, item) => ((16u8, handle), (index, item)).put(bytes),
        Command::Grant(handle, kind, items) => ((17u8, handle), (kind, items)).put(bytes),
        Command::Send(handle, item, count, exits) => {
            ((18u8, handle), (item, (count, exits))).put(bytes)
        }
        Command::Message(handle, ref message) => ((19u8, handle), message.clone()).put(bytes),
    }
    if let Command::Place(_, _, part) | Command::Adjust(_, part) = command {
        part.save(machines, bytes);
    }
}

fn load_command(from: &mut Reader, machines: &MachineTable) -> Read<Command> {
    let point = |from: &mut Reader| -> Read<Vector> { Ok([from.get()?, from.get()?, from.get()?]) };
    Ok(match from.get::<u8>()? {
        0 => Command::Place(from.get()?, point(from)?, Part::load(from, machines)?),
        1 => Command::Lay(from.get()?, from.get()?),
        2 => Command::Remove(from.get()?),
        3 => Command::Adjust(from.get()?, Part::load(from, machines)?),
        4 => Command::Drive(from.get()?, from.get()?, from.get()?),
        5 => Command::Connect(from.get()?, from.get()?),
        6 => Command::Disconnect(from.get()?, from.get()?),
        7 => Command::Aim(from.get()?, from.get()?, from.get()?),
        8 => Command::Cut(from.get()?, from.get()?, from.get()?),
        9 => Command::Join(from.get()?, from.get()?),
        10 => Command::Meter(from.get()?, from.get()?),
        11 => Command::SetPower(from.get()?, from.get()?),
        12 => Command::Fill(from.get()?, from.get()?),
        13 => Command::Put(from.get()?, from.get()?, from.get()?),
        14 => Command::TakeNth(from.get()?, from.get()?),
        15 => Command::Clear(from.get()?),
        16 => Command::Replace(from.get()?, from.get()?, from.get()?),
        17 => Command::Grant(from.get()?, from.get()?, from.get()?),
        18 => Command::Send(from.get()?, from.get()?, from.get()?, from.get()?),
        19 => Command::Message(from.get()?, from.get()?),
        _ => return Err(LoadError::Invalid("a command")),
    })
}
