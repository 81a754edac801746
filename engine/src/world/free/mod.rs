//! The world that has no grid. This file creates and steps one, and its other methods are grouped
//! by topic as those of [the grid's world](super) are.

mod apply;
mod drawing;
mod log;
mod queries;
mod reports;
mod save;

use std::fmt;

use super::simulation::Simulation;
use crate::base::error::Error;
use crate::base::memory::{HeapSize, clone_in_place};
use crate::layout::free::{Layout, z_order};
use crate::parts::config::{Config, Model};
use crate::sim::kernel::Kernel;

pub use log::Log;
pub use queries::Fault;
pub use reports::{Arrival, Event, Stuck};
pub use save::Snapshot;

/// A factory with no grid: parts at points in 3D, the belts between them, and the items on those.
///
/// It has the same tick and the same rules as [a world on a grid](crate::World). The same commands
/// at the same ticks give the same world, on any processor and any threads.
pub struct World {
    layout: Layout,
    sim: Simulation,
    /// Those that the game has yet to take.
    events: Vec<Event>,
    arrivals: Vec<Arrival>,
    /// One more than the greatest handle that has ever been in use.
    next_handle: u64,
}

clone_in_place!(World { layout, sim, events, arrivals, next_handle });

impl World {
    /// An empty world. The settings `join` and `model` do not count, and the model is given back as
    /// [`Model::Edges`], in which no part needs a facing.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(config: Config) -> Result<Self, Error> {
        let config = Config { model: Model::Edges, ..config };
        let (sim, (events, arrivals)) = (Simulation::new(&config, 0, z_order)?, Default::default());
        Ok(Self { layout: Layout::new(config), sim, events, arrivals, next_handle: 0 })
    }

    /// The settings that it was made with.
    pub fn config(&self) -> &Config {
        &self.layout.config
    }

    /// Runs one tick. A busy world spreads it over the rayon pool that this is called in.
    pub fn step(&mut self) {
        self.sim.step();
        self.name_reports();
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

    /// A hash of the tick and all that decides the future, for peers to compare.
    pub fn state_hash(&self) -> u64 {
        self.sim.state_hash(self.config(), self.layout.digest())
    }

    /// About how many bytes the world has allocated, spare capacity included.
    pub fn memory_bytes(&self) -> usize {
        let reports = self.events.heap_size() + self.arrivals.heap_size();
        size_of::<Self>() + self.layout.heap_size() + self.sim.network.heap_size() + reports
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

    /// Sets the [threshold](Self::parallel_threshold). Results stay the same.
    pub fn set_parallel_threshold(&mut self, work: u64) {
        self.sim.set_parallel_threshold(work);
    }

    /// How many ticks were spread over several threads.
    pub fn parallel_ticks(&self) -> u64 {
        self.sim.scheduler.parallel_ticks
    }

    /// Checks the whole world, as [`World::validate`](crate::World::validate) does a grid.
    ///
    /// # Errors
    /// The first thing that is wrong, which is a bug in the engine.
    pub fn validate(&self) -> Result<(), Error> {
        self.sim.validate()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("config", self.config())
            .field("tick", &self.tick())
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
