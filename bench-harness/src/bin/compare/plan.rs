//! How much a run measures.

use anyhow::Result;
use beltwork_bench::pool;
use beltwork_scenarios::Factory;
use clap::value_parser;
use rayon::ThreadPool;

/// The ticks from one item to the next on a packed belt. A block is a whole number of them, so that
/// it has its share of the turns of `slot-ring`.
pub const BEAT: usize = 8;

#[derive(clap::Args)]
pub struct Options {
    /// Measure only these factories, with commas between: lines, sparse, short, jammed, megabase,
    /// lanes [default: all]
    #[arg(short, long, value_delimiter = ',')]
    factory: Vec<Factory>,
    /// Use small worlds and short blocks, only to see that everything works
    #[arg(long)]
    quick: bool,
    /// How many items a factory holds, from 10000 to 10000000; other sizes are in proportion
    /// [default: 1000000]
    #[arg(long, value_parser = value_parser!(u64).range(10_000..=10_000_000))]
    items: Option<u64>,
    /// Scale up to 100 million items, which takes about 9 GB
    #[arg(long, conflicts_with = "items")]
    huge: bool,
    /// How many blocks each contender runs; the median one is reported [default: 7]
    #[arg(long, value_parser = value_parser!(u16).range(1..))]
    blocks: Option<u16>,
    /// How many ticks make a block; slow contenders get a share [default: 512]
    #[arg(long, value_parser = value_parser!(u16).range(1..))]
    ticks: Option<u16>,
}

pub struct Plan {
    factories: Vec<Factory>,
    pub items: u64,
    pub huge: bool,
    pub blocks: usize,
    pub ticks: usize,
    /// Pools of so many threads.
    pub one: ThreadPool,
    pub two: ThreadPool,
}

impl Plan {
    pub fn new(options: &Options) -> Result<Self> {
        let (items, blocks, ticks) =
            if options.quick { (20_000, 1, 64) } else { (Factory::DEFAULT_ITEMS, 7, 512) };
        Ok(Self {
            factories: options.factory.clone(),
            items: options.items.unwrap_or(items),
            huge: options.huge,
            blocks: options.blocks.unwrap_or(blocks).into(),
            ticks: usize::from(options.ticks.unwrap_or(ticks)).next_multiple_of(BEAT),
            one: pool(1)?,
            two: pool(2)?,
        })
    }

    /// Those of some factories that were asked for.
    pub fn among(&self, factories: &[Factory]) -> Vec<Factory> {
        let is_chosen = |it: &Factory| self.factories.is_empty() || self.factories.contains(it);
        factories.iter().copied().filter(is_chosen).collect()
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
