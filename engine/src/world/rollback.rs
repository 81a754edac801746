//! Snapshots, for rolling a world back to an earlier tick.
//!
//! A snapshot is a clone of the world. Taking and restoring one use `clone_from`, which reuses the
//! buffers that are there, and skips the grid and the cold graph if their revisions are equal.

use super::World;
use crate::base::error::Error;
use crate::base::memory::clone_in_place;

clone_in_place!(World { grid, sim });

/// A world as it was, kept in memory. To keep one in a file, use [`World::save`].
///
/// Snapshots are meant to be used again and again: one that is written over keeps its memory, and
/// does not copy the layout if that has not been edited.
#[derive(Clone, Debug, Default)]
pub struct Snapshot(Option<World>);

impl Snapshot {
    /// The tick that it was taken at, or `None` if it is empty.
    pub fn tick(&self) -> Option<u64> {
        self.0.as_ref().map(World::tick)
    }
}

impl World {
    /// Copies the whole world into a snapshot, with its unread events and arrivals.
    pub fn snapshot(&self, into: &mut Snapshot) {
        match &mut into.0 {
            Some(world) => world.clone_from(self),
            None => into.0 = Some(self.clone()),
        }
    }

    /// Makes this world a copy of the one in a snapshot, reusing its memory. It keeps its kernel,
    /// its threshold for threads, what it has subscribed to, and its seconds between looks for
    /// jams.
    ///
    /// # Errors
    /// If the snapshot is empty.
    pub fn restore(&mut self, from: &Snapshot) -> Result<(), Error> {
        let world = from.0.as_ref().ok_or(Error::invalid("snapshot", "has not been taken"))?;
        self.grid.clone_from(&world.grid);
        self.sim.restore(&world.sim);
        Ok(())
    }
}
