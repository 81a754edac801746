//! Times the engine beside the baseline, and prints a table.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use beltwork_bench::{Contender, GapList, Timing, pool, race};
use beltwork_scenarios::Factory;
use clap::{Parser, value_parser};

/// Times each factory on one and two threads, interleaved with the gap-list baseline.
#[derive(Parser)]
struct Args {
    /// The factories to time [default: all]
    factories: Vec<Factory>,
    /// How many items each holds
    #[arg(long, default_value_t = Factory::DEFAULT_ITEMS)]
    items: u64,
    /// How many blocks each contender runs; the median one is reported
    #[arg(long, default_value_t = 9, value_parser = value_parser!(u16).range(1..))]
    blocks: u16,
    /// How many ticks make a block
    #[arg(long, default_value_t = 640, value_parser = value_parser!(u16).range(1..))]
    ticks: u16,
}

fn main() -> ExitCode {
    beltwork_bench::exit_status(compare(&Args::parse()))
}

fn compare(args: &Args) -> Result<()> {
    println!(
        "Microseconds a tick: mean (99th percentile). Kernel: {}.\n",
        beltwork::Kernel::fastest()
    );
    println!(
        "| factory | one thread | two threads | gap-list | gap-list ÷ one thread | ns a hand-over |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    let factories = if args.factories.is_empty() { Factory::ALL } else { &args.factories };
    factories.iter().try_for_each(|&factory| print_row(factory, args))
}

fn print_row(factory: Factory, args: &Args) -> Result<()> {
    let (one_thread, two_threads) = (pool(1)?, pool(2)?);
    let (mut serial, mut parallel) = (factory.generate(args.items)?, factory.generate(args.items)?);
    let mut baseline = factory.lines(args.items).map(|lines| GapList::new(&lines));
    let timings = race(
        &mut [
            Contender { pool: &one_thread, step: &mut || serial.step() },
            Contender { pool: &two_threads, step: &mut || parallel.step() },
            Contender {
                pool: &one_thread,
                step: &mut || baseline.iter_mut().for_each(GapList::step),
            },
        ],
        args.blocks.into(),
        args.ticks.into(),
    );

    let world = serial.world();
    ensure!(
        world.state_hash() == parallel.world().state_hash(),
        "{factory}: threads changed the hash"
    );
    ensure!(baseline.iter().all(|it| it.agrees_with(&serial)), "{factory}: the deliveries differ");

    let hand_overs = world.stats().hand_overs as f64 / world.tick() as f64;
    let cell = |Timing { mean, p99 }| format!("{mean:.1} ({p99:.1})");
    let cells = [
        Some(cell(timings[0])),
        Some(cell(timings[1])),
        baseline.as_ref().map(|_| cell(timings[2])),
        baseline.as_ref().map(|_| format!("{:.2}", timings[2].mean / timings[0].mean)),
        (hand_overs > 0.0).then(|| format!("{:.1}", 1e3 * timings[0].mean / hand_overs)),
    ];
    println!("| `{factory}` | {} |", cells.map(Option::unwrap_or_default).join(" | "));
    Ok(())
}
