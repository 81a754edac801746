//! The arguments.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use beltwork::{Kernel, Rect, Tile};
use beltwork_scenarios::{Given, Measuring, Options};
use clap::{Args, Parser, ValueEnum};

/// Simulates conveyor-belt factories.
#[derive(Parser)]
#[command(name = "beltwork", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Subcommand,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Run a world, and report what happened and how fast
    Run(RunArgs),
    /// Draw a world as a PNG or an animated GIF, with no window
    Render(RenderArgs),
    /// Make a scenario of a Factorio blueprint, or list the pages of a book
    Import(ImportArgs),
    /// Run a Factorio factory, and say what it makes and what holds it back
    Measure(MeasureArgs),
    /// Run a Factorio balancer, and say how well it balances
    Balance(BalanceArgs),
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct RunArgs {
    /// A scenario file, a save, or a generated factory: rows, arms, payloads, mesh, megabase,
    /// lanes, mixed, lines, sparse, short or jammed
    pub world: PathBuf,

    /// How many ticks to run, on top of those that a save has had
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = whole(0..=u64::MAX))]
    pub ticks: u64,

    /// How many threads a tick may use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = whole(1..=1024))]
    pub threads: Option<u64>,

    /// The instructions that the inner loops use
    #[arg(long, value_name = "K", default_value = "auto", ignore_case = true)]
    pub kernel: KernelChoice,

    /// About how many items a generated factory holds [default: 1000000]
    #[arg(long, value_name = "N", value_parser = whole(1..=u64::MAX))]
    pub items: Option<u64>,

    /// List the items drawn in this rectangle at the end, given in tiles
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = rectangle, allow_hyphen_values = true)]
    pub view: Option<Rect>,

    /// Save the world at the end, in place of any file of this name
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,

    /// Print one JSON object instead of a summary
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct RenderArgs {
    /// A scenario file, a save, a blueprint, or a generated factory such as megabase
    pub world: PathBuf,

    /// The picture to write, in place of any file of this name: a .png or a .gif
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,

    /// How many ticks to run first, on top of those that a save has had [default: 3600, or with
    /// --busy until a blueprint is steady]
    #[arg(long, value_name = "N", value_parser = whole(0..=u64::MAX))]
    pub ticks: Option<u64>,

    /// The rectangle to draw, in tiles [default: the whole world]
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = viewport, allow_hyphen_values = true)]
    pub view: Option<Rect>,

    /// The most pixels that the longer side may have [default: 1600, or 960 for a GIF]
    #[arg(long, value_name = "N", value_parser = whole(16..=8192))]
    pub size: Option<u64>,

    /// How many frames a GIF has, at 50 a second [default: 100]
    #[arg(long, value_name = "N", value_parser = whole(1..=3000))]
    pub frames: Option<u64>,

    /// Colour the chains, and mark connectors and nonsense layouts
    #[arg(long)]
    pub overlay: bool,

    /// Colour the machines by how busy they are, from red for idle to green for always working
    #[arg(long)]
    pub busy: bool,

    #[command(flatten)]
    pub options: WorldOptions,
}

/// The options of [`open`](crate::open()).
#[derive(Args, Default, PartialEq)]
pub struct WorldOptions {
    /// About how many items a generated factory holds [default: 1000000]
    #[arg(long, value_name = "N", value_parser = whole(1..=u64::MAX))]
    pub(crate) items: Option<u64>,

    /// The page of a blueprint book, counting from 0, or as in 1/4 that of a book within it
    #[arg(long, value_name = "P", value_parser = page, allow_hyphen_values = true)]
    pub(crate) page: Option<PagePath>,

    #[command(flatten)]
    pub(crate) factory: FactoryArgs,
}

/// What a blueprint does not record.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Options for a Factorio factory")]
pub struct FactoryArgs {
    /// The level of inserter capacity research, from 0 to 7 [default: 7]
    #[arg(long, value_name = "N", value_parser = whole(0..=7), allow_negative_numbers = true)]
    pub research: Option<u64>,

    /// The largest stack that stack inserters and big drills put on a belt, from 1 to 4
    /// [default: 4]
    #[arg(long, value_name = "N", value_parser = whole(1..=4), allow_negative_numbers = true)]
    pub belt_stack: Option<u64>,

    /// What enters at a tile. Two items are the left and right lanes, and - leaves a lane empty. It
    /// may be given several times
    #[arg(long, value_name = "X,Y=ITEM[,ITEM]", allow_hyphen_values = true)]
    pub feed: Vec<Given>,

    /// A belt or chest to empty, besides those that get the products. It may be given several times
    #[arg(long, value_name = "X,Y", value_parser = Options::parse_tile, allow_hyphen_values = true)]
    pub drain: Vec<Tile>,

    /// The output of `factorio --dump-data`, in place of the built-in figures
    #[arg(long, value_name = "FILE")]
    pub data: Option<PathBuf>,
}

#[derive(Args)]
pub struct BlueprintArgs {
    /// A file with a blueprint string or its JSON, or - for standard input
    pub blueprint: PathBuf,

    /// The page of a book, counting from 0, or as in 1/4 that of a book within it
    #[arg(long, value_name = "P", value_parser = page, allow_hyphen_values = true)]
    pub page: Option<PagePath>,
}

#[derive(Clone, PartialEq)]
pub struct PagePath(pub Vec<usize>);

#[derive(Args)]
pub struct ImportArgs {
    #[command(flatten)]
    pub from: BlueprintArgs,

    /// The scenario file to write, in place of any of this name, or - for standard output
    #[arg(short, long, value_name = "SCENARIO")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    pub factory: FactoryArgs,
}

#[derive(Args)]
pub struct MeasureArgs {
    #[command(flatten)]
    pub from: BlueprintArgs,

    /// The most minutes of the game's time to wait for a steady state
    #[arg(long, value_name = "N", default_value_t = Measuring::USUAL_MINUTES)]
    #[arg(value_parser = whole(1..=10_000))]
    pub minutes: u64,

    /// Print one JSON object instead of a summary
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub factory: FactoryArgs,
}

#[derive(Args)]
pub struct BalanceArgs {
    #[command(flatten)]
    pub from: BlueprintArgs,

    /// Feed, drain and compare each lane on its own
    #[arg(long)]
    pub lanes: bool,

    /// Print one JSON object instead of a summary
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum KernelChoice {
    Auto,
    Scalar,
    Wide,
    Avx2,
    Avx512,
}

impl From<KernelChoice> for Kernel {
    fn from(choice: KernelChoice) -> Self {
        match choice {
            KernelChoice::Auto => Self::fastest(),
            KernelChoice::Scalar => Self::Scalar,
            KernelChoice::Wide => Self::Wide,
            KernelChoice::Avx2 => Self::Avx2,
            KernelChoice::Avx512 => Self::Avx512,
        }
    }
}

/// A parser of whole numbers, which may be written as `1_000_000` or `1e6`.
fn whole(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let digits = text.replace('_', "");
        let decimal =
            || digits.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && (0.0..9e15).contains(n));
        let number = digits.parse().ok().or_else(|| decimal().map(|n| n as u64));
        number.filter(|number| range.contains(number)).ok_or_else(|| match *range.end() {
            u64::MAX => format!("expected a whole number from {} up", range.start()),
            most => format!("expected a whole number from {} to {most}", range.start()),
        })
    }
}

fn page(text: &str) -> Result<PagePath, &'static str> {
    beltwork_scenarios::Page::parse_number(text).map(PagePath)
}

/// Reads the value of a `--view` option.
fn rectangle(text: &str) -> Result<Rect, &'static str> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    let rect = match numbers.as_deref() {
        Some(&[x0, y0, x1, y1]) => Rect::new(x0, y0, x1, y1).ok(),
        _ => None,
    };
    rect.ok_or("expected four numbers with commas between them, such as 0,0,20,10")
}

/// Reads a rectangle that is to fill a picture or a window.
///
/// # Errors
/// What was expected, if it is not four numbers or there would be nothing to see.
pub fn viewport(text: &str) -> Result<Rect, &'static str> {
    let rect = rectangle(text)?;
    let [x0, y0, x1, y1] = rect.edges();
    (x0 < x1 && y0 < y1).then_some(rect).ok_or("this rectangle has no area, or lies off the grid")
}
