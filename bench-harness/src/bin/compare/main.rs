//! Times the engine beside the baselines, and its hard cases beside its easy ones.

mod backend;
mod chart;
mod churn;
mod cliffs;
mod edits;
mod extremes;
mod free_form;
mod kernels;
mod long_chains;
mod plan;
mod report;
mod scaling;
mod table;
mod ticks;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};

use crate::plan::{Options, Plan};
use crate::report::Report;

/// Times the engine interleaved with a gap-list engine and other baselines, and prints the ratios.
///
/// It fails if contenders deliver different items, and never for a time.
#[derive(Parser)]
struct Args {
    /// What to measure [default: all, or only `ticks` with --world or --engine-only]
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
    /// Each factory's tick beside the gap list's, and its memory
    Ticks,
    /// Changing power, far-apart sites, edits of long chains, a jam, views and saves
    Cliffs,
    /// The tick of separate lines beside four other ways to move them
    Baselines,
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
    /// The free-form twin of `mesh` beside the grid's
    FreeForm,
}

fn main() -> ExitCode {
    beltwork_bench::exit_status(compare(&Args::parse()))
}

fn compare(args: &Args) -> Result<()> {
    // A bad path should not come to light only after minutes of measuring.
    [&args.json, &args.chart].into_iter().try_for_each(|path| make_folder_for(path))?;
    let plan = Plan::new(&args.options)?;
    let only_ticks = plan.is_engine_only || !plan.files.is_empty();
    let is_chosen = |group: &&Group| match args.groups[..] {
        [] => !only_ticks || **group == Group::Ticks,
        _ => args.groups.contains(group),
    };
    let groups: Vec<_> = Group::value_variants().iter().filter(is_chosen).collect();
    ensure!(
        !only_ticks || groups == [&Group::Ticks],
        "only `ticks` takes --world, --engine-only, or over ten million items"
    );
    let mut report = Report::begin(&plan);
    for group in groups {
        let run = match group {
            Group::Ticks => ticks::run,
            Group::Cliffs => cliffs::run,
            Group::Baselines => ticks::run_all_baselines,
            Group::Scaling => scaling::run,
            Group::Kernels => kernels::run,
            Group::Edits => edits::run,
            Group::Churn => churn::run,
            Group::Backend => backend::run,
            Group::Extremes => extremes::run,
            Group::FreeForm => free_form::run,
        };
        run(&plan, &mut report)?;
    }
    ensure!(!report.is_empty(), "none of these groups measures any of these factories");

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
