//! Rust's side of `hosts/csharp/benchmark`: the work, and how long a frame of it takes.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use beltwork::{Rect, Registry, World};
use beltwork_scenarios::Factory;

const IN_VIEW: usize = 50_000;
const WARM_UP: usize = 100;
const FRAMES: usize = 501;

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match &arguments[..] {
        [flag, save] if flag == "--make" => make(save),
        [save, side] => time(save, side.parse()?),
        _ => bail!("expected `--make SAVE`, or a save and the side of the square to view"),
    }
}

/// Saves the megabase, and prints the side of the least square that shows enough of it.
fn make(save: &str) -> Result<()> {
    let scenario = Factory::Megabase.generate(Factory::DEFAULT_ITEMS)?;
    let (mut bytes, mut items) = (Vec::new(), Vec::new());
    scenario.world().save(&mut bytes);
    std::fs::write(save, bytes).with_context(|| format!("cannot write {save}"))?;
    for side in (1..1000).map(f64::from) {
        scenario.world().view(Rect::new(0.0, 0.0, side, side)?, 0.5, &mut items);
        if items.len() >= IN_VIEW {
            println!("{side}");
            return Ok(());
        }
    }
    bail!("too few items are near the origin")
}

/// Prints the median step and view in microseconds, the items last in view, and the hash.
fn time(save: &str, side: f64) -> Result<()> {
    let bytes = std::fs::read(save).with_context(|| format!("cannot read {save}"))?;
    let mut world = World::load(&bytes, &Registry::default())?;
    world.set_parallel_threshold(u64::MAX);
    let (camera, mut items) = (Rect::new(0.0, 0.0, side, side)?, Vec::new());
    let frame = |_| {
        let start = Instant::now();
        world.step();
        let stepped = Instant::now();
        world.view(camera, 0.5, &mut items);
        (stepped - start, stepped.elapsed())
    };
    let (steps, views) = (0..WARM_UP + FRAMES).map(frame).skip(WARM_UP).unzip();
    println!(
        "{:.1} {:.1} {} {:016x}",
        median(steps),
        median(views),
        items.len(),
        world.state_hash()
    );
    Ok(())
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6
}
