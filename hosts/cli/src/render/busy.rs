//! Finding how busy each machine of a running world is.

use beltwork::{Assembler, MachineStatus, Tile, World};

/// About how many times each machine is looked at.
const SAMPLES: u64 = 200;

/// Looks at the assemblers now and then during the second half of a run.
pub struct Sampler {
    /// Each with the number of samples in which it was working.
    machines: Vec<(Tile, u64)>,
    samples: u64,
    ticks: u64,
    /// A fixed stride would keep step with some machine.
    dice: fastrand::Rng,
}

impl Sampler {
    /// For a run of this many ticks.
    pub fn new(world: &World, ticks: u64) -> Self {
        let parts = world.parts().into_iter().filter(|it| it.1.machine::<Assembler>().is_some());
        let machines = parts.map(|(tile, _)| (tile, 0)).collect();
        Self { machines, samples: 0, ticks, dice: fastrand::Rng::with_seed(1) }
    }

    /// Is called after each tick of the run, with the number of those that are done.
    pub fn observe(&mut self, world: &World, done: u64) {
        if done == self.ticks || done > self.ticks / 2 && self.dice.u64(..self.ticks) < 2 * SAMPLES
        {
            self.samples += 1;
            for (tile, working) in &mut self.machines {
                *working += u64::from(
                    world.activity(*tile).is_some_and(|it| it.status == MachineStatus::Working),
                );
            }
        }
    }

    /// The share of the time that each machine worked.
    pub fn shares(&self) -> Vec<(Tile, f64)> {
        let share = |working: u64| working as f64 / self.samples.max(1) as f64;
        self.machines.iter().map(|&(tile, working)| (tile, share(working))).collect()
    }
}
