//! `beltwork render`.

mod busy;
mod film;
mod framing;

use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use beltwork::{Tile, Topics, World};
use beltwork_art::Studio;
use beltwork_scenarios::{AnyScenario, Measuring};

use self::busy::Sampler;
use crate::args::RenderArgs;
use crate::destination::Destination;
use crate::open::{self, Opened, warn};
use crate::progress::Progress;
use crate::{Written, either};

/// A GIF is held in memory until it is whole, so its frames may have this many pixels between them.
const MOST_PIXELS: u64 = 2_000_000_000;

const USUAL_TICKS: u64 = 3600;

pub fn render(args: &RenderArgs) -> Result<Written> {
    let frames = frames(args)?;
    let destination = Destination::for_picture(&args.output, &args.world).context("-o")?;
    let (mut scenario, busy) = run(args)?;

    let side = args.size.unwrap_or(if frames.is_some() { 960 } else { 1600 }) as f64;
    let camera = match args.view {
        Some(view) => framing::of_view(view, side),
        None => framing::of_world(&scenario, side),
    };
    let size = camera.size.map(|pixels| pixels as u16);
    let pixels = frames.unwrap_or(1) * u64::from(size[0]) * u64::from(size[1]);
    ensure!(pixels <= MOST_PIXELS, "this GIF would be too large; lower --size or --frames");
    let mut studio = Studio::new(camera).overlay(args.overlay).busy(busy);
    let bytes = match frames {
        Some(frames) => film::gif(&mut studio, &mut scenario, size, frames),
        None => png(shoot(&mut studio, &scenario, 1.0), size),
    };
    warn(&mut scenario);
    Ok(bytes.and_then(|bytes| destination.replace(&bytes)).context("-o"))
}

/// The world as it is to be drawn and, with `--busy`, how busy each machine has been.
fn run(args: &RenderArgs) -> Result<(AnyScenario, Vec<(Tile, f64)>)> {
    let mut scenario = match open::read_with(&args.world, &args.options)? {
        Opened::World(scenario) => scenario,
        Opened::Blueprint(file) => {
            let (blueprint, from) = open::chosen(&file, &args.world, &args.options)?;
            if args.busy && args.ticks.is_none() {
                let measurement = crate::measure::run(&blueprint, &from, Measuring::USUAL_MINUTES)?;
                let busy = measurement.machines.iter().map(|it| (it.tile, it.busy)).collect();
                return Ok((measurement.import.scenario.into(), busy));
            }
            open::import(&blueprint, &from)?
        }
    };
    let is_free = matches!(scenario, AnyScenario::Free(_));
    ensure!(
        !(is_free && (args.busy || args.overlay)),
        "--busy and --overlay need a world on a grid"
    );
    warn(&mut scenario);
    // A game's save may subscribe to events, which nothing here would read.
    either!(&mut scenario, it => it.world_mut().subscribe(Topics::NONE));
    let ticks = args.ticks.unwrap_or(USUAL_TICKS);
    let mut sampler = grid(&scenario).filter(|_| args.busy).map(|it| Sampler::new(it, ticks));
    let mut progress = Progress::new("running", "ticks");
    for done in 1..=ticks {
        step(&mut scenario);
        sampler.iter_mut().zip(grid(&scenario)).for_each(|(it, world)| it.observe(world, done));
        progress.update(done, ticks, Instant::now());
    }
    Ok((scenario, sampler.map(|it| it.shares()).unwrap_or_default()))
}

/// How many frames a GIF is to have, or `None` for a PNG.
fn frames(RenderArgs { output, frames, .. }: &RenderArgs) -> Result<Option<u64>> {
    let is = |format| output.extension().is_some_and(|it| it.eq_ignore_ascii_case(format));
    if is("gif") {
        return Ok(Some(frames.unwrap_or(100)));
    }
    if !is("png") {
        bail!("-o: {} must end in .png or .gif, which chooses the format", output.display());
    }
    ensure!(frames.is_none(), "--frames: a PNG has one frame; write a .gif");
    Ok(None)
}

/// Runs a tick. What ports took would pile up if it were not read.
fn step(scenario: &mut AnyScenario) {
    scenario.step();
    either!(scenario, it => it.world_mut().take_arrivals(&mut Vec::new()));
}

fn grid(scenario: &AnyScenario) -> Option<&World> {
    if let AnyScenario::Grid(it) = scenario { Some(it.world()) } else { None }
}

fn shoot<'a>(studio: &'a mut Studio, scenario: &AnyScenario, fraction: f32) -> &'a [[u8; 4]] {
    match scenario {
        AnyScenario::Grid(it) => studio.shoot(it, fraction),
        AnyScenario::Free(it) => studio.shoot_free(it, fraction),
    }
}

fn png(pixels: &[[u8; 4]], [width, height]: [u16; 2]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
    encoder.set_color(png::ColorType::Rgb);
    let rgb: Vec<u8> =
        pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    Ok(bytes)
}
