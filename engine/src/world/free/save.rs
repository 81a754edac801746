//! Saves, loads and snapshots of a free-form [`World`].
//!
//! A save has the same container and the same state as [a grid's](super::super::save). It has its
//! own signature, and its own layout with the unread reports after it.

use super::World;
use crate::base::error::{Error, LoadError};
use crate::base::wire::{Wire, require};
use crate::layout::free::{Applied, Layout, z_order};
use crate::parts::config::Model;
use crate::parts::machine::Registry;
use crate::world::file::{Contents, FREE_SAVE};
use crate::world::simulation::Simulation;

/// A free-form world as it was, kept in memory. Use one again and again, as
/// [on a grid](crate::Snapshot).
#[derive(Clone, Debug, Default)]
pub struct Snapshot(Option<World>);

impl Snapshot {
    /// The tick that it was taken at, or `None` if it is empty.
    pub fn tick(&self) -> Option<u64> {
        self.0.as_ref().map(World::tick)
    }
}

impl World {
    /// Replaces the contents of `bytes` with a save, which every later release can load. Equal
    /// worlds give equal bytes, whatever their history, threads or platform.
    ///
    /// # Panics
    /// If the world [is poisoned](Self::is_poisoned). `bytes` is then left as it was.
    pub fn save(&self, bytes: &mut Vec<u8>) {
        self.save_with(&[], bytes);
    }

    /// As [`World::save`], with some bytes of the game's own.
    ///
    /// # Panics
    /// As [`World::save`].
    pub fn save_with(&self, extra: &[u8], bytes: &mut Vec<u8>) {
        assert!(!self.is_poisoned(), "a world that has panicked cannot be saved");
        FREE_SAVE.write(extra, bytes, |machines, bytes| {
            self.sim.save(self.config(), machines, bytes, |machines, bytes| {
                let bulk = self.layout.save(machines, bytes);
                self.events.put(bytes);
                self.arrivals.put(bytes);
                self.next_handle.put(bytes);
                bulk
            });
        });
    }

    /// Whether a file that starts with these bytes is meant to be the save of a free-form world.
    pub fn is_save(bytes: &[u8]) -> bool {
        FREE_SAVE.starts(bytes)
    }

    /// The world in a save. It goes on exactly as the one that was saved does.
    ///
    /// # Errors
    /// If the save is a grid's, is cut short, damaged or from a newer format, or has a type of
    /// machine that is not registered.
    pub fn load(bytes: &[u8], registry: &Registry) -> Result<Self, LoadError> {
        Self::load_with(bytes, registry).map(|(world, _)| world)
    }

    /// As [`World::load`], with the bytes that [`World::save_with`] was given.
    ///
    /// # Errors
    /// As [`World::load`].
    pub fn load_with<'a>(
        bytes: &'a [u8],
        registry: &Registry,
    ) -> Result<(Self, &'a [u8]), LoadError> {
        let Contents { version, body, machines, extra } = FREE_SAVE.read(bytes, registry)?;
        require(version >= 2, "the version")?;
        let loaded =
            Simulation::load((version, body, &machines), z_order, |config, sim, body, budget| {
                let state = &sim.network.state;
                require(config.model == Model::Edges, "a setting")?;
                require(
                    state.journal.events.len() + state.journal.arrivals.len() == 0,
                    "an event",
                )?;
                let mut layout = Layout::new(config);
                layout.load(body, &machines, budget, state.taps.meters.keys().copied())?;
                layout.lower(&mut sim.network, &sim.kernels, &mut Applied::default());
                let (reports, last) = (body.get()?, layout.handles().next_back());
                let is_past = |&next: &u64| last.is_none_or(|last| next > last.0.into());
                Ok((layout, (reports, body.get_if("the next handle", is_past)?)))
            });
        let (sim, (layout, ((events, arrivals), next_handle))) = loaded?;
        Ok((Self { layout, sim, events, arrivals, next_handle }, extra))
    }

    /// Copies the whole world into a snapshot, with its unread events and arrivals.
    pub fn snapshot(&self, into: &mut Snapshot) {
        match &mut into.0 {
            Some(world) => world.clone_from(self),
            None => into.0 = Some(self.clone()),
        }
    }

    /// Makes this world a copy of the one in a snapshot, as [on a grid](crate::World::restore).
    ///
    /// # Errors
    /// If the snapshot is empty.
    pub fn restore(&mut self, from: &Snapshot) -> Result<(), Error> {
        let world = from.0.as_ref().ok_or(Error::invalid("snapshot", "has not been taken"))?;
        self.layout.clone_from(&world.layout);
        self.sim.restore(&world.sim);
        self.events.clone_from(&world.events);
        self.arrivals.clone_from(&world.arrivals);
        Ok(())
    }
}
