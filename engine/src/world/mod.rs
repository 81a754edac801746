//! [`World`], the type that a game holds, and the top layer of the engine.
//!
//! A world has a grid, which is the layout as the game built it, and a [`simulation`], whose
//! network is what the grid is lowered to and what a tick runs on. This file creates and steps a
//! world. Its other methods are grouped by topic in the modules below. [`free`] has the other sort
//! of world, which has the same simulation under another layout.

mod apply;
mod batches;
mod check;
mod drawing;
mod file;
pub(crate) mod free;
mod hash;
mod log;
mod queries;
mod reports;
mod rollback;
mod save;
mod simulation;
mod stamp;
#[cfg(test)]
mod tests;

use std::fmt;

use self::simulation::Simulation;
use crate::base::error::Error;
use crate::base::geometry::Tile;
use crate::base::memory::HeapSize;
use crate::layout::tiles::Grid;
use crate::parts::config::Config;
use crate::sim::kernel::Kernel;

pub use batches::Refusal;
pub use log::Log;
pub use reports::{PortState, Reading};
pub use rollback::Snapshot;
pub use stamp::Stamp;

/// A factory: its parts, the items on them, and the tick that it has come to.
///
/// The same commands at the same ticks give the same world, on any processor and any threads.
pub struct World {
    grid: Grid,
    sim: Simulation,
}

impl World {
    /// An empty world.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(config: Config) -> Result<Self, Error> {
        Ok(Self { sim: Simulation::new(&config, 0, z_order)?, grid: Grid::new(config) })
    }

    /// The settings that it was made with.
    pub fn config(&self) -> &Config {
        &self.grid.config
    }

    /// Runs one tick. A busy world spreads it over the rayon pool that this is called in.
    pub fn step(&mut self) {
        self.sim.step();
    }

    /// Runs some ticks, just as that many steps would.
    pub fn step_by(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.step());
    }

    /// Whether a machine has panicked in a tick, a batch or a rollback, and left the world half
    /// changed. Such a world cannot be saved. [Restore](Self::restore) a snapshot from before, or
    /// load a save.
    pub fn is_poisoned(&self) -> bool {
        self.sim.is_poisoned()
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.sim.tick
    }

    /// About how many bytes the world has allocated, spare capacity included.
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>() + self.grid.heap_size() + self.sim.network.heap_size()
    }

    /// The kernel in use.
    pub fn kernel(&self) -> Kernel {
        self.sim.kernels.kernel
    }

    /// Uses another kernel than the fastest. Results stay the same.
    ///
    /// # Errors
    /// If this processor cannot run it.
    pub fn set_kernel(&mut self, kernel: Kernel) -> Result<(), Error> {
        self.sim.set_kernel(kernel)
    }

    /// How busy a tick must be for the next to use several threads, roughly in parts that act.
    pub fn parallel_threshold(&self) -> u64 {
        self.sim.scheduler.threshold
    }

    /// Sets the [threshold](Self::parallel_threshold). With 0 every tick uses several threads, if
    /// the world has parts that can be stepped apart. Results stay the same.
    pub fn set_parallel_threshold(&mut self, work: u64) {
        self.sim.set_parallel_threshold(work);
    }

    /// How many ticks were spread over several threads.
    pub fn parallel_ticks(&self) -> u64 {
        self.sim.scheduler.parallel_ticks
    }

    /// Checks that every item is accounted for and keeps its distance, and that the engine's tables
    /// agree with each other. It visits the whole world, and so is for tests and bug reports.
    ///
    /// # Errors
    /// The first thing that is wrong, which is a bug in the engine.
    pub fn validate(&self) -> Result<(), Error> {
        self.sim.validate()
    }

    /// The number of the shard that holds the inserter on a tile.
    #[cfg(feature = "bench-internals")]
    #[doc(hidden)]
    pub fn shard_of_inserter(&self, tile: Tile) -> Option<usize> {
        self.sim.network.graph.inserters.get(&tile).map(|address| address.shard.index())
    }

    /// How many nodes have their chains in several shards.
    #[cfg(feature = "bench-internals")]
    #[doc(hidden)]
    pub fn border_nodes(&self) -> usize {
        self.sim.network.state.shards.border().nodes.len()
    }
}

fn z_order(tile: Tile) -> u64 {
    tile.z_order(0)
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("config", self.config())
            .field("tick", &self.sim.tick)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
