//! `beltwork run`.

use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail};
use beltwork::{Kernel, Topics};
use beltwork_scenarios::AnyScenario;
use hdrhistogram::Histogram;

use crate::args::RunArgs;
use crate::destination::Destination;
use crate::open::{self, Opened, input_name, warn};
use crate::progress::Progress;
use crate::report::Report;
use crate::{Written, either, summary};

pub fn run(args: &RunArgs) -> Result<Written> {
    let (report, saved) = run_and_save(args)?;
    let printed = if args.json {
        crate::print_json(&report)
    } else {
        crate::print(|out| summary::write(out, &input_name(&args.world), &report))
    };
    if let (Err(_), Err(error)) = (&saved, &printed) {
        crate::tell("error", format_args!("{error:#}"));
    }
    Ok(saved.and(printed))
}

/// Returns the report, which a save that fails does not spoil, and how the saving went.
fn run_and_save(args: &RunArgs) -> Result<(Report, Written)> {
    let kernel = Kernel::from(args.kernel);
    if !kernel.is_available() {
        bail!(
            "--kernel: this processor cannot run `{kernel}`; its best is `{}`",
            Kernel::fastest()
        );
    }
    let destination = args.save.as_deref().map(|path| Destination::for_save(path, &args.world));
    let destination = destination.transpose().context("--save")?;
    // Each thread sets address space aside, which a large world may need while it is built.
    let mut scenario = load(args)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0) as usize);
    let pool = pool.build().map_err(|why| anyhow!("--threads: cannot start that many: {why}"))?;

    pool.install(|| {
        either!(&mut scenario, it => it.world_mut().set_kernel(kernel))?;
        warn(&mut scenario);
        // A game's save may subscribe to events, which nothing here would read. Jams are few, and
        // a game that has been told of one must be told of its end.
        let topics = either!(&scenario, it => it.world().topics());
        let keeps_jams = destination.is_some() && topics.contains(Topics::JAMS);
        let kept = if keeps_jams { Topics::JAMS } else { Topics::NONE };
        either!(&mut scenario, it => it.world_mut().subscribe(kept));
        let nanoseconds = simulate(&mut scenario, args.ticks, destination.is_some());
        either!(&mut scenario, it => it.world_mut().subscribe(topics));
        warn(&mut scenario);
        let saved = destination.map_or(Ok(()), |destination| {
            let mut bytes = Vec::new();
            either!(&scenario, it => it.save(&mut bytes));
            destination.replace(&bytes).context("--save")
        });
        Ok((Report::new(&scenario, &nanoseconds, args.view), saved))
    })
}

fn load(args: &RunArgs) -> Result<AnyScenario> {
    match open::read(&args.world, args.items)? {
        Opened::World(scenario) => Ok(scenario),
        Opened::Blueprint(_) => {
            let name = input_name(&args.world);
            bail!("{name}: this looks like a blueprint; `beltwork import` makes a scenario of it")
        }
    }
}

/// Runs the ticks, and returns how long they took, in nanoseconds. What ports take is owed to
/// the game, so it piles up if there is to be a save, and is dropped otherwise.
fn simulate(scenario: &mut AnyScenario, ticks: u64, will_save: bool) -> Histogram<u64> {
    const AN_HOUR: u64 = 3_600_000_000_000;
    let mut times = Histogram::new_with_max(AN_HOUR, 3).expect("the bounds are in order");
    let mut progress = Progress::new("running", "ticks");
    for done in 0..ticks {
        let start = Instant::now();
        scenario.step();
        let end = Instant::now();
        if !will_save {
            either!(scenario, it => it.world_mut().take_arrivals(&mut Vec::new()));
        }
        times.saturating_record((end - start).as_nanos() as u64);
        progress.update(done + 1, ticks, end);
    }
    times
}
