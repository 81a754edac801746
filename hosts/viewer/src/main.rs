//! The sandbox's command, which opens a world and then a window.

mod window;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use beltwork::{Config, Model, Rect};
use beltwork_cli::{BAD_INPUT, WorldOptions, tell, viewport};
use beltwork_sandbox::ITEMS;
use beltwork_scenarios::{Scenario, either};
use beltwork_viewer::{SaveFile, Viewer};
use clap::{Parser, ValueEnum};

const MILL: &str = include_str!("../../../scenarios/files/timber-yard.toml");

/// The mill has run for this many ticks when it is first seen, so that its belts are full.
const MILL_TICKS: u64 = 3600;

/// A sandbox in which to watch and build conveyor-belt factories.
#[derive(Parser)]
#[command(name = "beltwork-viewer", version)]
struct Args {
    /// A scenario file, a save, a blueprint, or a generated factory such as megabase
    /// [default: a timber yard]
    world: Option<PathBuf>,

    /// Start with an empty world of this sort
    #[arg(long, value_name = "SORT", conflicts_with_all = ["world", "items", "page"])]
    new: Option<Sort>,

    /// The file to save to and load from [default: the world's name, with .save]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// The rectangle to show at first, in tiles [default: the whole world]
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = viewport, allow_hyphen_values = true)]
    view: Option<Rect>,

    #[command(flatten)]
    options: WorldOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Sort {
    /// Belts face a way
    Tiles,
    /// The same, with two lanes
    Lanes,
    /// The edges between tiles decide where items go
    Edges,
}

fn main() -> ExitCode {
    match viewer(&Args::parse()) {
        Ok((viewer, name)) => window::open(viewer, &name),
        Err(error) => {
            tell("error", format_args!("{error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}

/// With the name of its world.
fn viewer(args: &Args) -> Result<(Viewer, String)> {
    let unnamed = Path::new(if args.new.is_some() { "sandbox" } else { "timber-yard" });
    let world = args.world.as_deref().unwrap_or(unnamed);
    let file = match &args.save {
        Some(path) => SaveFile::named(path, world).context("--save")?,
        None if args.world.is_some() => SaveFile::after(world),
        None => SaveFile::called(world),
    };
    let mut scenario = match (&args.world, args.new) {
        (Some(world), _) => beltwork_cli::open(world, &args.options)?,
        (None, Some(sort)) => empty(sort)?.into(),
        (None, None) => mill(&args.options)?.into(),
    };
    let warnings = either!(&mut scenario, it => it.take_warnings());
    warnings.iter().for_each(|warning| tell("warning", warning));
    let mut viewer = Viewer::new(scenario, file, window::SIZE);
    args.view.into_iter().for_each(|rect| viewer.show(rect));
    Ok((viewer, world.file_name().unwrap_or_default().display().to_string()))
}

fn empty(sort: Sort) -> Result<Scenario> {
    let mut config = Config::default();
    config.lanes = if sort == Sort::Lanes { 2 } else { 1 };
    config.model = if sort == Sort::Edges { Model::Edges } else { Model::Tiles };
    Ok(Scenario::empty(config, &ITEMS)?)
}

fn mill(options: &WorldOptions) -> Result<Scenario> {
    anyhow::ensure!(*options == WorldOptions::default(), "these options need a WORLD");
    let mut mill = Scenario::parse("timber-yard.toml", MILL.as_bytes())?;
    (0..MILL_TICKS).for_each(|_| mill.step());
    Ok(mill)
}
