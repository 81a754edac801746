//! An animated GIF.
//!
//! All frames share one palette, so what stands still keeps its colours. A frame then need only
//! hold the pixels that have changed.

use std::collections::HashMap;
use std::time::Instant;

use anyhow::{Context, Result};
use beltwork_art::Studio;
use beltwork_scenarios::AnyScenario;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use quantette::PaletteSize;
use quantette::color_map::{IndexedColorMap, NearestNeighborColorMap};
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3};

use crate::either;
use crate::progress::Progress;

/// The most that browsers play. With fewer, a packed belt may seem to run backwards.
const FRAMES_A_SECOND: u64 = 50;

/// How many colours there are. This index itself stands for an unchanged pixel.
const COLOURS: u8 = 63;

/// The palette is chosen from about this many frames, and at most this many pixels of each.
const SAMPLES: u64 = 4;
const SAMPLE_PIXELS: usize = 1 << 21;

pub fn gif(
    studio: &mut Studio,
    scenario: &mut AnyScenario,
    [width, height]: [u16; 2],
    frames: u64,
) -> Result<Vec<u8>> {
    let palette = rehearse(studio, scenario.clone(), frames)?;
    let mut table: Vec<u8> = palette.palette().iter().flat_map(|&it| <[u8; 3]>::from(it)).collect();
    table.resize(3 * (usize::from(COLOURS) + 1), 0);
    let mut encoder = Encoder::new(Vec::new(), width, height, &table)?;
    encoder.set_repeat(Repeat::Infinite)?;

    let (start, mut progress) = (tick(scenario), Progress::new("drawing", "frames"));
    let mut indices = HashMap::new();
    let mut shown = vec![([0; 4], COLOURS); usize::from(width) * usize::from(height)];
    for frame in 0..frames {
        let fraction = advance(scenario, start, frame);
        let change = |(&pixel, (old_pixel, old_index)): (&[u8; 4], &mut ([u8; 4], u8))| {
            if std::mem::replace(old_pixel, pixel) == pixel {
                return COLOURS;
            }
            let index =
                *indices.entry(pixel).or_insert_with(|| palette.palette_index(&srgb(pixel)));
            if std::mem::replace(old_index, index) == index { COLOURS } else { index }
        };
        let changes = super::shoot(studio, scenario, fraction).iter().zip(&mut shown).map(change);
        encoder.write_frame(&Frame {
            delay: (100 / FRAMES_A_SECOND) as u16,
            dispose: DisposalMethod::Keep,
            ..Frame::from_indexed_pixels(width, height, Vec::from_iter(changes), Some(COLOURS))
        })?;
        progress.update(frame + 1, frames, Instant::now());
    }
    Ok(encoder.into_inner()?)
}

/// Runs a copy of the scenario, since an item may first appear in a late frame.
fn rehearse(
    studio: &mut Studio,
    mut scenario: AnyScenario,
    frames: u64,
) -> Result<NearestNeighborColorMap<Srgb<u8>, u8, 3>> {
    let (start, mut colours) = (tick(&scenario), Vec::new());
    for sample in 0..SAMPLES {
        let fraction = advance(&mut scenario, start, (frames - 1) * sample / (SAMPLES - 1));
        let pixels = super::shoot(studio, &scenario, fraction);
        colours.extend(
            pixels.iter().step_by(pixels.len().div_ceil(SAMPLE_PIXELS)).map(|&it| srgb(it)),
        );
    }
    let histogram = WuU8x3::run_slice(&colours, BinnerU8x3::<64, 64, 64>::new());
    let histogram = histogram.ok().context("there are no colours to choose from")?;
    Ok(NearestNeighborColorMap::new(histogram.palette(PaletteSize::from_u8_clamped(COLOURS))))
}

/// Runs the ticks up to a frame, and returns how far through the last of them it is.
fn advance(scenario: &mut AnyScenario, start: u64, frame: u64) -> f32 {
    let time = frame * u64::from(either!(&*scenario, it => it.world().config().tick_rate));
    let ticks = time.div_ceil(FRAMES_A_SECOND);
    while tick(scenario) < start + ticks {
        super::step(scenario);
    }
    1.0 - (ticks * FRAMES_A_SECOND - time) as f32 / FRAMES_A_SECOND as f32
}

fn tick(scenario: &AnyScenario) -> u64 {
    either!(scenario, it => it.world().tick())
}

fn srgb([red, green, blue, _]: [u8; 4]) -> Srgb<u8> {
    Srgb::new(red, green, blue)
}
