//! Running a case to its pinned hash, in each way that the platform has.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use beltwork::{Kernel, Log, Registry, World};

use crate::pin::Pin;

/// A world at tick 0, and the edits that are made to it as it runs.
#[derive(Clone, Debug)]
pub struct Case {
    /// The world.
    pub start: World,
    /// The edits.
    pub log: Log,
}

/// A way to run a world, which must not change what becomes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The kernel.
    pub kernel: Kernel,
    /// How many threads share each tick.
    pub threads: usize,
}

impl Setup {
    /// Each kernel that this processor has, on one thread and, where there are threads, on three.
    pub fn all() -> Vec<Self> {
        let threads: &[usize] = if cfg!(target_family = "wasm") { &[1] } else { &[1, 3] };
        let kernels = Kernel::ALL.iter().filter(|kernel| kernel.is_available());
        kernels
            .flat_map(|&kernel| threads.iter().map(move |&threads| Self { kernel, threads }))
            .collect()
    }

    /// Replays a log on a world until a tick.
    ///
    /// # Errors
    /// If the platform cannot run it so, or the world refuses a batch.
    pub fn replay(self, log: &Log, world: &mut World, until: u64) -> Result<()> {
        world.set_kernel(self.kernel)?;
        world.set_parallel_threshold(if self.threads == 1 { u64::MAX } else { 0 });
        let refused = if self.threads == 1 {
            log.replay(world, until)?
        } else {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?;
            pool.install(|| log.replay(world, until))?
        };
        match refused.first() {
            Some(batch) => bail!("a batch for tick {} was refused: {}", batch.tick, batch.error),
            None => Ok(()),
        }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self { kernel: Kernel::fastest(), threads: 1 }
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.kernel, self.threads)
    }
}

impl Case {
    /// The world at a tick.
    ///
    /// # Errors
    /// As [`Setup::replay`].
    pub fn at(&self, tick: u64, setup: Setup) -> Result<World> {
        let mut world = self.start.clone();
        setup.replay(&self.log, &mut world, tick)?;
        Ok(world)
    }

    /// Runs it from start to end in every [`Setup`], and returns its save at the middle tick.
    ///
    /// # Errors
    /// If any comes to another hash than the pin's, or saves other bytes than the rest.
    pub fn play(&self, pin: &Pin) -> Result<Vec<u8>> {
        let mut saves = Vec::new();
        for setup in Setup::all() {
            let (mut world, mut save) = (self.at(pin.middle, setup)?, Vec::new());
            world.save(&mut save);
            setup.replay(&self.log, &mut world, pin.last)?;
            pin.check(&world).with_context(|| format!("with {setup}"))?;
            saves.push(save);
            ensure!(saves.first() == saves.last(), "with {setup}, the save has other bytes");
        }
        saves.pop().context("no kernel is available")
    }

    /// Loads a save that some host made at the middle tick, and runs it to the end.
    ///
    /// # Errors
    /// If it does not load, is of another tick, or comes to another hash than the pin's.
    pub fn resume(&self, pin: &Pin, save: &[u8]) -> Result<()> {
        let mut world = World::load(save, &Registry::default())?;
        let (tick, middle) = (world.tick(), pin.middle);
        ensure!(tick == middle, "it was saved at tick {tick}, and not at {middle}");
        Setup::default().replay(&self.log, &mut world, pin.last)?;
        pin.check(&world)
    }
}
