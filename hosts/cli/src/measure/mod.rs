//! `beltwork measure`.

mod text;

use std::time::Instant;

use anyhow::Result;
use beltwork_scenarios::{Blueprint, Measurement, Measuring};

use crate::Written;
use crate::args::{BlueprintArgs, MeasureArgs};
use crate::blueprints;
use crate::progress::Progress;

pub fn measure(MeasureArgs { from, factory, minutes, json }: &MeasureArgs) -> Result<Written> {
    let started = Instant::now();
    let blueprint = blueprints::one(from, factory)?;
    let measurement = run(&blueprint, from, *minutes)?;
    let seconds = started.elapsed().as_secs_f64();
    Ok(match json {
        true => crate::print_json(&measurement.report(seconds)),
        false => {
            let title = blueprints::title(from, &blueprint);
            crate::print(|out| text::write(out, &title, &measurement, seconds))
        }
    })
}

/// Measures with a progress bar, and gives the warnings.
pub fn run(blueprint: &Blueprint, from: &BlueprintArgs, minutes: u64) -> Result<Measurement> {
    let mut measuring = Measuring::new(blueprint, minutes)?;
    let mut progress = Progress::new("measuring", "ticks at most");
    while measuring.advance() {
        let (done, most) = measuring.progress();
        progress.update(done, most, Instant::now());
    }
    drop(progress);
    let measurement = measuring.finish();
    blueprints::warn(from, &measurement.import.omissions);
    if !measurement.is_steady {
        let doubt = "the factory had not settled, so the rates may be off; raise --minutes";
        crate::tell("warning", format_args!("{}: {doubt}", blueprints::name(from)));
    }
    Ok(measurement)
}
