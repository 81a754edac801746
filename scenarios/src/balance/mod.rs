//! Judging a balancer by running it, as `docs/factorio.md` describes.

mod bottleneck;
mod choices;
mod no_room;
mod rig;
mod shorten;
mod steady;
mod verdicts;

use std::sync::atomic::{AtomicU64, Ordering};

use beltwork::{Lane, Tile};
use rayon::prelude::*;

use self::choices::Plan;
use self::rig::Rig;
pub use self::verdicts::Verdict;
use crate::blueprint::{Blueprint, Omissions};
use crate::error::Error;

/// How far flows may differ, as a share of the greater, and still count as the same.
const TOLERANCE: f64 = 0.03;

/// How many trials run side by side before the search looks at whether one has failed.
const BATCH: usize = 16;

/// What is fed, drained and compared as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    /// Both lanes of a belt.
    Belts,
    /// Each lane.
    Lanes,
}

/// An input or an output of a balancer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Port {
    /// The first or last tile of its belt, in the blueprint's coordinates.
    pub tile: Tile,
    /// Its lane, with [`Feed::Lanes`].
    pub lane: Option<Lane>,
    /// The most that it carries, in items a second.
    pub capacity: f64,
}

/// One run from empty belts, with some inputs fed and some outputs drained.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// Indices into [`Balance::inputs`].
    pub fed: Vec<usize>,
    /// Indices into [`Balance::outputs`].
    pub drained: Vec<usize>,
    /// What each input took at the end, in items a second.
    pub drawn: Vec<f64>,
    /// What each output gave.
    pub carried: Vec<f64>,
    /// The lesser of the capacities of those fed and those drained.
    pub capacity: f64,
    /// Whether the flows settled. If not, they are the means of the run's second half.
    pub is_steady: bool,
    /// How long it ran.
    pub ticks: u64,
}

impl Trial {
    /// What all the outputs gave together, in items a second.
    pub fn flow(&self) -> f64 {
        self.carried.iter().sum()
    }

    fn is_full(&self) -> bool {
        self.flow() >= self.capacity * (1.0 - TOLERANCE)
    }
}

/// What a balancer does. Each of the four verdicts holds if it has no trial to show against it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Balance {
    /// In reading order, left lane first.
    pub inputs: Vec<Port>,
    /// In reading order, left lane first.
    pub outputs: Vec<Port>,
    /// With all inputs fed and all outputs drained.
    pub all: Trial,
    /// With each input fed alone.
    pub each_input: Vec<Trial>,
    /// With each output drained alone.
    pub each_output: Vec<Trial>,
    /// The first choice of as many inputs as outputs that was found to fall short.
    pub shortfall: Option<Trial>,
    /// How many such choices were run.
    pub choices_run: u64,
    /// How many there are, which may be more than a whole number holds.
    pub choices: f64,
    /// How many trials of any sort never settled.
    pub unsteady: u64,
    /// Where the layout that was run differs from the blueprint.
    pub omissions: Omissions,
}

impl Balance {
    /// Runs the trials on the current rayon pool, whose size does not change the result.
    /// `progress` is told how many of at most how many are done.
    ///
    /// # Errors
    /// If the blueprint has no input or no output, too many, or one that cannot be reached.
    pub fn judge(
        blueprint: &Blueprint,
        feed: Feed,
        progress: impl Fn(u64, u64) + Sync,
    ) -> Result<Self, Error> {
        let rig = Rig::new(blueprint, feed)?;
        let (inputs, outputs) = (rig.inputs.len(), rig.outputs.len());
        let plan = Plan::new(&rig);
        let (done, total) = (AtomicU64::new(0), 1 + inputs + outputs + plan.choices.len());
        let run = |(fed, drained): &(Vec<usize>, Vec<usize>)| {
            let trial = rig.run(fed, drained);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, total as u64);
            trial
        };

        let every = |count| (0..count).collect::<Vec<_>>();
        let mut basics = vec![(every(inputs), every(outputs))];
        basics.extend((0..inputs).map(|input| (vec![input], every(outputs))));
        basics.extend((0..outputs).map(|output| (every(inputs), vec![output])));
        let mut trials: Vec<_> = basics.par_iter().map(run).collect();
        let unsteady = trials.iter().filter(|it| !it.is_steady).count() as u64;
        let mut balance = Self {
            inputs: rig.inputs.iter().map(|it| it.port).collect(),
            outputs: rig.outputs.iter().map(|it| it.port).collect(),
            each_output: trials.split_off(1 + inputs),
            each_input: trials.split_off(1),
            all: trials.remove(0),
            shortfall: None,
            choices_run: 0,
            choices: plan.total,
            unsteady,
            omissions: rig.omissions.clone(),
        };

        for batch in plan.choices.chunks(BATCH) {
            if balance.against_unlimited_throughput().is_some() {
                break;
            }
            let trials: Vec<_> = batch.par_iter().map(run).collect();
            balance.choices_run += trials.len() as u64;
            balance.unsteady += trials.iter().filter(|it| !it.is_steady).count() as u64;
            balance.shortfall = trials.into_iter().find(|it| !it.is_full());
        }
        Ok(balance)
    }

    /// A trial in which the outputs did not all carry the same.
    pub fn against_output_balance(&self) -> Option<&Trial> {
        self.each_input.iter().chain([&self.all]).find(|it| !are_alike(&it.carried))
    }

    /// A trial in which the inputs were not all drawn on alike.
    pub fn against_input_balance(&self) -> Option<&Trial> {
        self.each_output.iter().chain([&self.all]).find(|it| !are_alike(&it.drawn))
    }

    /// The trial with all fed and drained, if it fell short of its capacity.
    pub fn against_full_throughput(&self) -> Option<&Trial> {
        Some(&self.all).filter(|it| !it.is_full())
    }

    /// That trial, or else one of as many inputs as outputs that fell short.
    pub fn against_unlimited_throughput(&self) -> Option<&Trial> {
        self.against_full_throughput().or(self.shortfall.as_ref())
    }

    /// Whether the throughput counts as unlimited although not every choice was run.
    pub fn is_sampled(&self) -> bool {
        self.against_unlimited_throughput().is_none() && (self.choices_run as f64) < self.choices
    }
}

fn are_alike(flows: &[f64]) -> bool {
    let most = flows.iter().copied().fold(0.0, f64::max);
    flows.iter().all(|&flow| flow >= most * (1.0 - TOLERANCE))
}
