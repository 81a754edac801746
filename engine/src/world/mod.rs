//! [`World`], the type that a game holds, and the top layer of the engine.
//!
//! A world has a grid, which is the layout as the game built it, and a network, which is what the
//! grid is lowered to and what a tick runs on. This file creates and steps a world. Its other
//! methods are grouped by topic in the modules below.

mod apply;
mod check;
mod drawing;
mod file;
mod hash;
mod log;
mod queries;
mod reports;
mod rollback;
mod save;
mod stamp;
#[cfg(test)]
mod tests;
mod validate;

use std::fmt;

use crate::base::error::{Error, Problem};
use crate::base::event::Topics;
use crate::base::memory::HeapSize;
use crate::layout::tiles::Grid;
use crate::network::Network;
use crate::parts::config::Config;
use crate::sim::kernel::{Kernel, Kernels};
use crate::step::Scheduler;

pub use log::{Log, Refusal};
pub use reports::{PortState, Reading};
pub use rollback::Snapshot;
pub use stamp::Stamp;

/// A factory: its parts, the items on them, and the tick that it has come to.
///
/// The same commands at the same ticks give the same world, on any processor and any threads.
pub struct World {
    grid: Grid,
    network: Network,
    kernels: Kernels,
    scheduler: Scheduler,
    tick: u64,
    /// The time from one look for jams to the next.
    jam_seconds: u32,
    /// How many items commands have created. `removed` counts those that they have handed back.
    created: u64,
    removed: u64,
}

impl World {
    /// An empty world.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(config: Config) -> Result<Self, Error> {
        config.check()?;
        Ok(Self {
            network: Network::new(config.spacing(), 0),
            kernels: Kernels::fastest(),
            scheduler: Scheduler::default(),
            tick: 0,
            jam_seconds: 1,
            created: 0,
            removed: 0,
            grid: Grid::new(config),
        })
    }

    /// The settings that it was made with.
    pub fn config(&self) -> &Config {
        &self.grid.config
    }

    /// Runs one tick. A busy world spreads it over the rayon pool that this is called in.
    pub fn step(&mut self) {
        self.tick += 1;
        self.scheduler.step(&self.network.graph, &mut self.network.state, &self.kernels);
        if self.topics().contains(Topics::JAMS)
            && self.tick.is_multiple_of((self.config().tick_rate * self.jam_seconds).into())
        {
            self.network.state.look_for_jams(&self.network.graph);
        }
        self.network.state.publish();
    }

    /// Runs some ticks, just as that many steps would.
    pub fn step_by(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.step());
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// About how many bytes the world has allocated, spare capacity included.
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>() + self.grid.heap_size() + self.network.heap_size()
    }

    /// The kernel in use.
    pub fn kernel(&self) -> Kernel {
        self.kernels.kernel
    }

    /// Uses another kernel than the fastest. Results stay the same.
    ///
    /// # Errors
    /// If this processor cannot run it.
    pub fn set_kernel(&mut self, kernel: Kernel) -> Result<(), Error> {
        self.kernels = Kernels::new(kernel).ok_or(Error::new("kernel", Problem::Unsupported))?;
        Ok(())
    }

    /// How busy a tick must be for the next to use several threads, roughly in parts that act.
    pub fn parallel_threshold(&self) -> u64 {
        self.scheduler.threshold
    }

    /// Sets the [threshold](Self::parallel_threshold). With 0 every tick uses several threads, if
    /// the world has parts that can be stepped apart. Results stay the same.
    pub fn set_parallel_threshold(&mut self, work: u64) {
        self.scheduler.threshold = work;
        self.network.set_least_shard_weight(work, &self.kernels);
    }

    /// How many ticks were spread over several threads.
    pub fn parallel_ticks(&self) -> u64 {
        self.scheduler.parallel_ticks
    }

    /// The number of the shard that holds the inserter on a tile.
    #[cfg(feature = "bench-internals")]
    #[doc(hidden)]
    pub fn shard_of_inserter(&self, tile: crate::Tile) -> Option<usize> {
        self.network.graph.inserters.get(&tile).map(|address| address.shard.index())
    }

    /// How many nodes have their chains in several shards.
    #[cfg(feature = "bench-internals")]
    #[doc(hidden)]
    pub fn border_nodes(&self) -> usize {
        self.network.state.shards.border().nodes.len()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("config", self.config())
            .field("tick", &self.tick)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
