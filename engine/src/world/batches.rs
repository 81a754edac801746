//! The batches of a log, for either sort of world's commands.

use std::ops::Range;

use super::file::{Contents, Magic};
use crate::base::error::Error;
use crate::base::wire::{Read, Reader, Wire};
use crate::parts::machine::{MachineTable, MachineTableWriter, Registry};

/// A batch that a world refused in a replay. It changed nothing, on any peer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refusal {
    /// The tick that it was to come after.
    pub tick: u64,
    /// Who gave it.
    pub player: u32,
    /// What was wrong.
    pub error: Error,
}

/// Sorted by tick and then by player.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Batches<C> {
    list: Vec<Batch<C>>,
    /// The batches before this tick have been forgotten.
    horizon: u64,
}

#[derive(Clone, Debug, PartialEq)]
struct Batch<C> {
    tick: u64,
    player: u32,
    commands: Vec<C>,
}

impl<C> Batch<C> {
    fn key(&self) -> (u64, u32) {
        (self.tick, self.player)
    }
}

impl<C> Default for Batches<C> {
    fn default() -> Self {
        Self { list: Vec::new(), horizon: 0 }
    }
}

impl<C> Batches<C> {
    pub fn record(&mut self, tick: u64, player: u32, commands: Vec<C>) {
        let place = self.list.partition_point(|it| it.key() <= (tick, player));
        self.list.insert(place, Batch { tick, player, commands });
    }

    pub fn merge(&mut self, mut other: Self) -> Option<u64> {
        other.list.retain(|new| {
            new.tick >= self.horizon
                && self.list.binary_search_by_key(&new.key(), Batch::key).is_err()
        });
        let first = other.first_tick();
        self.list.append(&mut other.list);
        self.list.sort_by_key(Batch::key);
        first
    }

    pub fn forget_before(&mut self, tick: u64) {
        self.horizon = self.horizon.max(tick);
        self.list.drain(..self.list.partition_point(|it| it.tick < tick));
    }

    pub fn first_tick(&self) -> Option<u64> {
        self.list.first().map(|it| it.tick)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (u64, u32, &[C])> {
        self.list.iter().map(|it| (it.tick, it.player, it.commands.as_slice()))
    }

    pub fn at(&self, tick: u64) -> impl Iterator<Item = (u32, &[C])> {
        let later = self.list[self.list.partition_point(|it| it.tick < tick)..].iter();
        later.take_while(move |it| it.tick == tick).map(|it| (it.player, it.commands.as_slice()))
    }

    /// Runs a world through some ticks, and applies each tick's batches before its step.
    pub fn replay<W, T>(
        &self,
        world: &mut W,
        ticks: Range<u64>,
        apply: fn(&mut W, &[C]) -> Result<T, Error>,
        step: fn(&mut W),
    ) -> Result<Vec<Refusal>, Error> {
        if ticks.start < self.horizon.min(ticks.end) {
            return Err(Error::invalid("world", "is at a tick that the log has forgotten"));
        }
        let mut refused = Vec::new();
        for tick in ticks {
            for (player, commands) in self.at(tick) {
                refused.extend(apply(world, commands).err().map(|error| Refusal {
                    tick,
                    player,
                    error,
                }));
            }
            step(world);
        }
        Ok(refused)
    }

    pub fn save(
        &self,
        magic: Magic,
        bytes: &mut Vec<u8>,
        put: fn(&C, &mut MachineTableWriter, &mut Vec<u8>),
    ) {
        magic.write(&[], bytes, |machines, bytes| {
            (self.horizon, self.list.len()).put(bytes);
            for batch in &self.list {
                (batch.key(), batch.commands.len()).put(bytes);
                batch.commands.iter().for_each(|command| put(command, machines, bytes));
            }
        });
    }

    pub fn load(
        magic: Magic,
        bytes: &[u8],
        registry: &Registry,
        get: fn(&mut Reader, &MachineTable) -> Read<C>,
    ) -> Read<Self> {
        let Contents { mut body, machines, .. } = magic.read(bytes, registry)?;
        let (horizon, mut list) = (body.get()?, Vec::new());
        for _ in 0..body.count()? {
            let (tick, player) = body.get()?;
            let commands = (0..body.count()?).map(|_| get(&mut body, &machines));
            list.push(Batch { tick, player, commands: commands.collect::<Read<_>>()? });
        }
        list.sort_by_key(Batch::key);
        body.finish().map(|()| Self { list, horizon })
    }
}
