//! Writes a flamegraph of a world's ticks.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use beltwork_bench::{BlueprintOptions, Profile};
use beltwork_scenarios::Scenario;
use clap::{Parser, value_parser};

/// Writes a flamegraph of a world's ticks.
#[derive(Parser)]
struct Args {
    /// A scenario file, a save, a Factorio blueprint, or a factory: rows, arms, payloads, mesh,
    /// megabase, lanes, mixed, lines, sparse, short or jammed
    world: PathBuf,
    /// How many items a generated factory holds, or a blueprint is tiled to [default: 1000000]
    #[arg(long)]
    items: Option<u64>,
    /// How many threads a tick may use
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// How long to sample for
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,
    /// The SVG file to write
    #[arg(short, long, default_value = "flamegraph.svg")]
    output: PathBuf,
    #[command(flatten)]
    blueprint: BlueprintOptions,
}

fn main() -> ExitCode {
    beltwork_bench::exit_status(profile(&Args::parse()))
}

fn profile(args: &Args) -> Result<()> {
    let mut scenario = match args.blueprint.tile(&args.world, args.items)? {
        Some(tiled) => tiled,
        None => Scenario::load(&args.world, args.items, |_, _| {})?,
    };
    let pool = beltwork_bench::pool(args.threads.into())?;
    let first_tick = scenario.world().tick();
    let profile = Profile::start()?;
    let end = Instant::now() + Duration::from_secs(args.seconds.into());
    pool.install(|| {
        while Instant::now() < end {
            (0..16).for_each(|_| scenario.step());
        }
    });
    profile.write(&args.output)?;
    let ticks = scenario.world().tick() - first_tick;
    println!("wrote {}, from {ticks} ticks", args.output.display());
    Ok(())
}
