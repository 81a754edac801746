//! Times the engine beside the baselines, and holds it against its targets.

mod backend;
mod chart;
mod churn;
mod edits;
mod extremes;
mod kernels;
mod plan;
mod report;
mod scaling;
mod table;
mod target;
mod ticks;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};

use crate::plan::{Options, Plan};
use crate::report::Report;

/// Times the engine interleaved with four baselines, and prints each target with its measured ratio.
///
/// It fails if contenders deliver different items, and not if a target is missed.
#[derive(Parser)]
struct Args {
    /// What to measure [default: all]
    groups: Vec<Group>,
    #[command(flatten)]
    options: Options,
    /// The JSON file to write
    #[arg(long, default_value = "target/compare.json")]
    json: PathBuf,
    /// The SVG file to write, if `ticks` or `scaling` is measured
    #[arg(long, default_value = "target/compare.svg")]
    chart: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Group {
    /// Each factory's tick beside the baselines', and its memory
    Ticks,
    /// The tick and memory at several sizes, on one thread and two
    Scaling,
    /// The tick, a view and the hash with each kernel
    Kernels,
    /// Single edits, and pastes
    Edits,
    /// The tick during and after many edits
    Churn,
    /// Views, saves, snapshots, hashes and idle parts
    Backend,
    /// Lopsided layouts, at two sizes
    Extremes,
}

fn main() -> ExitCode {
    beltwork_bench::exit_status(compare(&Args::parse()))
}

fn compare(args: &Args) -> Result<()> {
    // A bad path should not come to light only after minutes of measuring.
    [&args.json, &args.chart].into_iter().try_for_each(|path| make_folder_for(path))?;
    let plan = Plan::new(&args.options)?;
    let mut report = Report::begin(&plan);
    let is_chosen = |group: &&Group| args.groups.is_empty() || args.groups.contains(group);
    for group in Group::value_variants().iter().filter(is_chosen) {
        let run = match group {
            Group::Ticks => ticks::run,
            Group::Scaling => scaling::run,
            Group::Kernels => kernels::run,
            Group::Edits => edits::run,
            Group::Churn => churn::run,
            Group::Backend => backend::run,
            Group::Extremes => extremes::run,
        };
        run(&plan, &mut report)?;
    }
    ensure!(!report.is_empty(), "none of these groups measures any of these factories");
    report.end();

    write(&args.json, &serde_json::to_string_pretty(&report)?)?;
    chart::draw(&report)?.map_or(Ok(()), |svg| write(&args.chart, &svg))
}

fn make_folder_for(path: &Path) -> Result<()> {
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    made.with_context(|| format!("cannot write {}", path.display()))
}

fn write(path: &Path, text: &str) -> Result<()> {
    std::fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))?;
    eprintln!("wrote {}", path.display());
    Ok(())
}
