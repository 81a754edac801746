//! How much a run measures.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use anyhow::Result;
use beltwork_bench::workload::WARM_UP;
use beltwork_bench::{BlueprintOptions, Contender, pool, race};
use beltwork_scenarios::Factory;
use clap::value_parser;
use rayon::ThreadPool;

/// The ticks from one item to the next on a packed belt. A block is a whole number of them, so that
/// it has its share of the turns of `slot-ring`.
pub const BEAT: usize = 8;

/// Above so many items, two worlds and a gap list may not fit in memory together.
const MOST_ITEMS_COMPARED: u64 = 10_000_000;

pub type Step<'a> = &'a mut (dyn FnMut() + Send);

/// Contenders may share a world. They take turns, so no lock is ever waited for.
pub fn lock<T>(world: &Mutex<T>) -> MutexGuard<'_, T> {
    world.lock().expect("a panic ends the run")
}

#[derive(clap::Args)]
pub struct Options {
    /// Measure these factories, with commas between: rows, arms, payloads, mesh, mixed, lines,
    /// sparse, short, jammed, megabase, lanes [default: each group has its own]
    #[arg(short, long, value_delimiter = ',')]
    factory: Vec<Factory>,
    /// Time this scenario file, save or Factorio blueprint in `ticks`; a blueprint is tiled to
    /// --items; it may be given several times
    #[arg(short, long, value_name = "FILE")]
    world: Vec<PathBuf>,
    #[command(flatten)]
    blueprint: BlueprintOptions,
    /// Run `ticks` with one world for both thread counts, and with no gap list [default: above ten
    /// million items]
    #[arg(long)]
    engine_only: bool,
    /// Use small worlds and short blocks, only to see that everything works
    #[arg(long)]
    quick: bool,
    /// How many items a factory holds, from 10000 to 100000000; other sizes are in proportion
    /// [default: 1000000]
    #[arg(long, value_parser = value_parser!(u64).range(10_000..=100_000_000))]
    items: Option<u64>,
    /// Take `scaling` up to 100 million items, at which a world takes up to 6 GB
    #[arg(long, conflicts_with = "items")]
    huge: bool,
    /// How many blocks each contender runs [default: 7]
    #[arg(long, value_parser = value_parser!(u16).range(1..))]
    blocks: Option<u16>,
    /// How many ticks make a block; slow contenders get a share [default: 512, or 128 above a
    /// million items, or 32 above ten million]
    #[arg(long, value_parser = value_parser!(u16).range(1..))]
    ticks: Option<u16>,
    /// How many ticks a world runs before its tick is timed, in `ticks`, `baselines` and `cliffs`
    /// [default: 600]
    #[arg(long, value_name = "TICKS")]
    warm_up: Option<u32>,
}

pub struct Plan {
    factories: Vec<Factory>,
    pub files: Vec<PathBuf>,
    pub blueprint: BlueprintOptions,
    pub is_engine_only: bool,
    pub items: u64,
    pub huge: bool,
    pub blocks: usize,
    pub ticks: usize,
    pub warm_up: u64,
    /// Pools of so many threads.
    pub one: ThreadPool,
    pub two: ThreadPool,
}

impl Plan {
    pub fn new(options: &Options) -> Result<Self> {
        let items =
            options.items.unwrap_or(if options.quick { 20_000 } else { Factory::DEFAULT_ITEMS });
        let (blocks, ticks, warm_up) = match items {
            _ if options.quick => (1, 64, 64),
            ..=Factory::DEFAULT_ITEMS => (7, 512, WARM_UP),
            _ if items <= MOST_ITEMS_COMPARED => (7, 128, WARM_UP),
            _ => (7, 32, WARM_UP),
        };
        Ok(Self {
            factories: options.factory.clone(),
            files: options.world.clone(),
            blueprint: options.blueprint.clone(),
            is_engine_only: options.engine_only || items > MOST_ITEMS_COMPARED,
            items,
            huge: options.huge,
            blocks: options.blocks.unwrap_or(blocks).into(),
            ticks: usize::from(options.ticks.unwrap_or(ticks)).next_multiple_of(BEAT),
            warm_up: options.warm_up.map_or(warm_up, u64::from),
            one: pool(1)?,
            two: pool(2)?,
        })
    }

    /// The factories that were asked for. If no factory or file was, a group's usual ones.
    pub fn factories_or(&self, usual: &[Factory]) -> Vec<Factory> {
        let is_open = self.factories.is_empty() && self.files.is_empty();
        if is_open { usual.to_vec() } else { self.factories.clone() }
    }

    /// Runs the ticks that come before any is timed.
    pub fn warm_up(&self, mut step: impl FnMut() + Send) {
        self.two.install(|| (0..self.warm_up).for_each(|_| step()));
    }

    /// The mean microseconds of each step on one thread, from blocks of so many calls.
    pub fn time<const N: usize>(&self, steps: [Step; N], calls: usize) -> [f64; N] {
        let timings = race(steps.map(|step| Contender::new(&self.one, calls, step)), self.blocks);
        std::array::from_fn(|index| timings[index].mean)
    }

    /// The ticks in a block of a contender that gets one in so many.
    pub fn share_of_ticks(&self, divisor: usize) -> usize {
        self.ticks.div_ceil(divisor).next_multiple_of(BEAT)
    }

    /// As [`Plan::share_of_ticks`], but more for `lines`. Its tick is short, and it takes many to
    /// win the caches back.
    pub fn ticks_of(&self, factory: Factory, divisor: usize) -> usize {
        self.share_of_ticks(if factory == Factory::Lines { divisor.div_ceil(8) } else { divisor })
    }
}
