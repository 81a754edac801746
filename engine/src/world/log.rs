//! A log of commands, to replay or to send to a peer.
//!
//! The engine is deterministic, so a starting world and a log reproduce every later tick. Lockstep
//! peers exchange small logs and merge them. A log's bytes use the same [container](super::file) as
//! a save.

use super::World;
use super::batches::{Batches, Refusal};
use crate::base::error::{Error, LoadError};
use crate::base::wire::{Read, Reader, Wire};
use crate::layout::command::Command;
use crate::parts::machine::{MachineTable, MachineTableWriter, Registry};
use crate::parts::part::Part;
use crate::world::file::LOG;

/// Batches of commands, each with the tick that it comes after and the player who gave it.
///
/// The batches of one tick are in the order of their players, and one player's in the order in
/// which they were recorded. So peers that learn of them in different orders have the same log.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    batches: Batches<Command>,
}

impl Log {
    /// Adds a batch that is to be applied once `tick` ticks have run, before the next.
    pub fn record(&mut self, tick: u64, player: u32, commands: impl Into<Vec<Command>>) {
        self.batches.record(tick, player, commands.into());
    }

    /// Adds the batches of another log, and returns the earliest tick that gained a batch.
    ///
    /// A player's batches for one tick count as one message: if this log has any of them, or has
    /// forgotten that tick, it takes none. So a packet may safely come twice.
    pub fn merge(&mut self, other: Self) -> Option<u64> {
        self.batches.merge(other.batches)
    }

    /// Drops the batches before a tick. It can then be replayed only from that tick on.
    pub fn forget_before(&mut self, tick: u64) {
        self.batches.forget_before(tick);
    }

    /// The tick of its earliest batch.
    pub fn first_tick(&self) -> Option<u64> {
        self.batches.first_tick()
    }

    /// Every batch in order, with its tick and its player.
    pub fn batches(&self) -> impl ExactSizeIterator<Item = (u64, u32, &[Command])> {
        self.batches.iter()
    }

    /// The batches of one tick in order, each with its player, for a game that applies them itself.
    pub fn at(&self, tick: u64) -> impl Iterator<Item = (u32, &[Command])> {
        self.batches.at(tick)
    }

    /// Steps a world until it reaches the tick `until`, and applies each tick's batches before the
    /// step that follows that tick. So the batches of the world's current tick must not have been
    /// applied yet. Returns the batches that the world refused.
    ///
    /// # Errors
    /// If the world is at a tick that the log has forgotten.
    pub fn replay(&self, world: &mut World, until: u64) -> Result<Vec<Refusal>, Error> {
        self.batches.replay(world, world.tick()..until, World::apply, World::step)
    }

    /// Replaces the contents of `bytes` with the log, checksummed and versioned as a save is.
    pub fn save(&self, bytes: &mut Vec<u8>) {
        self.batches.save(LOG, bytes, save_command);
    }

    /// The log that [`Log::save`] wrote.
    ///
    /// # Errors
    /// As [`World::load`].
    pub fn load(bytes: &[u8], registry: &Registry) -> Result<Self, LoadError> {
        Batches::load(LOG, bytes, registry, load_command).map(|batches| Self { batches })
    }
}

fn save_command(command: &Command, machines: &mut MachineTableWriter, bytes: &mut Vec<u8>) {
    match *command {
        Command::Build(tile, _) => (0u8, tile).put(bytes),
        Command::Remove(tile) => (1u8, tile).put(bytes),
        Command::Rotate(tile) => (2u8, tile).put(bytes),
        Command::Reconfigure(tile, _) => (3u8, tile).put(bytes),
        Command::Connect(tile, side) => (4u8, (tile, side)).put(bytes),
        Command::Disconnect(tile, side) => (5u8, (tile, side)).put(bytes),
        Command::SetPower(group, level) => (6u8, (group, level)).put(bytes),
        Command::Fill(ref fill) => (7u8, fill.clone()).put(bytes),
        Command::Put(tile, item) => (8u8, (tile, item)).put(bytes),
        Command::Take(tile) => (9u8, tile).put(bytes),
        Command::Clear(tile) => (10u8, tile).put(bytes),
        Command::Grant(tile, kind, items) => ((11u8, tile), (kind, items)).put(bytes),
        Command::Send(tile, item, count, exits) => {
            ((12u8, tile), (item, (count, exits))).put(bytes)
        }
        Command::Meter(tile, on) => (13u8, (tile, on)).put(bytes),
        Command::TakeNth(tile, index) => (14u8, (tile, index)).put(bytes),
        Command::Adjust(tile, _) => (15u8, tile).put(bytes),
        Command::Message(tile, ref message) => {
            (16u8, tile).put(bytes);
            message.put(bytes);
        }
        Command::Replace(tile, index, item) => ((17u8, tile), (index, item)).put(bytes),
        Command::PutAt(tile, lane, across, item) => {
            ((18u8, tile), (lane, (across, item))).put(bytes)
        }
    }
    if let Command::Build(_, part) | Command::Reconfigure(_, part) | Command::Adjust(_, part) =
        command
    {
        part.save(machines, bytes);
    }
}

fn load_command(from: &mut Reader, machines: &MachineTable) -> Read<Command> {
    Ok(match from.get::<u8>()? {
        0 => Command::Build(from.get()?, Part::load(from, machines)?),
        1 => Command::Remove(from.get()?),
        2 => Command::Rotate(from.get()?),
        3 => Command::Reconfigure(from.get()?, Part::load(from, machines)?),
        4 => Command::Connect(from.get()?, from.get()?),
        5 => Command::Disconnect(from.get()?, from.get()?),
        6 => Command::SetPower(from.get()?, from.get()?),
        7 => Command::Fill(from.get()?),
        8 => Command::Put(from.get()?, from.get()?),
        9 => Command::Take(from.get()?),
        10 => Command::Clear(from.get()?),
        11 => Command::Grant(from.get()?, from.get()?, from.get()?),
        12 => Command::Send(from.get()?, from.get()?, from.get()?, from.get()?),
        13 => Command::Meter(from.get()?, from.get()?),
        14 => Command::TakeNth(from.get()?, from.get()?),
        15 => Command::Adjust(from.get()?, Part::load(from, machines)?),
        16 => Command::Message(from.get()?, from.get()?),
        17 => Command::Replace(from.get()?, from.get()?, from.get()?),
        18 => Command::PutAt(from.get()?, from.get()?, from.get()?, from.get()?),
        _ => return Err(LoadError::Invalid("a command")),
    })
}
