//! Running a world until its flows have settled.
//!
//! Most layouts fall into a short cycle, over which the flows are exact. The others are averaged
//! over ever longer spans, until two in a row agree and the belts are no longer filling.

use std::hash::{DefaultHasher, Hasher};

use beltwork::{Lane, Tile, UNITS_PER_TILE, World};

use crate::blueprint::layout::Layout;
use crate::blueprint::piece::{Piece, Tier};

/// The least time between looks, in ticks. Every tier moves a whole number of items in it. A cycle
/// is seen only once it ends at a look, so a longer stride would make cycles seem longer.
const STRIDE: u64 = 32;

/// The longest cycle that is looked for, in looks.
const LONGEST_CYCLE: usize = 192;

/// The fewest looks that an average may be judged over, in each half.
const SHORTEST_SPAN: usize = 24;

/// How far the counts of two spans may differ, as a share of the busiest gauge's.
const AGREEMENT: f64 = 0.005;

/// How many items a count may be off by, for where a span happens to begin and end.
const JITTER: f64 = 2.0;

/// The fewest and the most looks that a trial may be given to settle in.
const PATIENCE: [u64; 2] = [6_000, 30_000];

#[derive(Clone, Copy)]
pub(super) struct Gauge {
    pub tile: Tile,
    pub lane: Option<Lane>,
}

/// The times that suit a layout's size.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// Ticks between looks.
    stride: u64,
    /// How many looks it takes an item to cross the longest chain, where a gap could hide.
    transit: usize,
    /// After how many ticks to give up.
    limit: u64,
}

impl Pace {
    pub fn of(world: &World, layout: &Layout) -> Self {
        let tiers = layout.pieces.values().filter_map(Piece::conveyor).map(|(_, tier)| tier);
        let slowest = tiers.min().unwrap_or(Tier::USUAL[0]).speed();
        let ticks_per_unit = f64::from(world.config().tick_rate) / slowest / UNITS_PER_TILE as f64;
        let transits = || world.chains().map(|it| (it.length() as f64 * ticks_per_unit) as u64);
        let longest = transits().max().unwrap_or(0);
        let stride = STRIDE * (longest / (24 * STRIDE) + 1);
        // One lane fills them all in the sum of these times, and a branch may get a small share.
        let limit =
            (64 * transits().sum::<u64>()).clamp(PATIENCE[0] * stride, PATIENCE[1] * stride);
        Self { stride, transit: longest.div_ceil(stride) as usize, limit }
    }
}

pub(super) struct Flows {
    /// In items a second, for each gauge.
    pub rates: Vec<f64>,
    pub is_steady: bool,
}

struct Look {
    /// Of each gauge, since the start.
    counts: Vec<u64>,
    /// How many items the world holds.
    live: u64,
    /// Over how many items each chain holds, and how many passed each gauge since the last look.
    fingerprint: u64,
}

pub(super) fn measure(world: &mut World, gauges: &[Gauge], pace: Pace) -> Flows {
    let mut looks = vec![Look { counts: vec![0; gauges.len()], live: 0, fingerprint: 0 }];
    let (span, is_steady) = loop {
        world.step_by(pace.stride);
        looks.push(look(world, gauges, &looks[looks.len() - 1]));
        if let Some(span) = cycle(&looks, pace).or_else(|| average(&looks, pace)) {
            break (span, true);
        }
        if world.tick() >= pace.limit {
            break (looks.len() / 2, false);
        }
    };
    let seconds = (span as u64 * pace.stride) as f64 / f64::from(world.config().tick_rate);
    let last = looks.len() - 1;
    let rates = passed(&looks[last - span], &looks[last]).map(|it| it / seconds).collect();
    Flows { rates, is_steady }
}

fn look(world: &World, gauges: &[Gauge], last: &Look) -> Look {
    let read = |&Gauge { tile, lane }: &Gauge| match lane {
        Some(lane) => world.meter_on(tile, lane),
        None => world.meter(tile),
    };
    let counts: Vec<u64> = gauges.iter().map(|it| read(it).unwrap_or(0)).collect();
    let live = world.stats().live;
    let mut hasher = DefaultHasher::new();
    hasher.write_u64(live);
    world.chains().for_each(|chain| hasher.write_usize(chain.places_taken()));
    counts.iter().zip(&last.counts).for_each(|(now, then)| hasher.write_u64(now - then));
    Look { counts, live, fingerprint: hasher.finish() }
}

fn passed<'a>(from: &'a Look, to: &'a Look) -> impl Iterator<Item = f64> + 'a {
    from.counts.iter().zip(&to.counts).map(|(from, to)| (to - from) as f64)
}

/// The length of a cycle that the last looks have gone through, if they have for long enough.
///
/// A branch that gets a small share sees an item seldom, and all is calm between two. So the cycle
/// must also have lasted for a fair part of the whole run.
fn cycle(looks: &[Look], pace: Pace) -> Option<usize> {
    (1..=LONGEST_CYCLE).find(|&period| {
        let proof = (2 * period).max(pace.transit + 6).max(looks.len() / 4);
        let newest = || looks[1..].iter().rev().map(|it| it.fingerprint);
        proof + period < looks.len() && newest().take(proof).eq(newest().skip(period).take(proof))
    })
}

/// The length of the last half of the run, if its two halves agree and the belts hold no more.
fn average(looks: &[Look], pace: Pace) -> Option<usize> {
    let (last, quarter) = (looks.len() - 1, looks.len() / 4);
    if quarter < SHORTEST_SPAN.max(2 * pace.transit) {
        return None;
    }
    let [start, middle, end] = [2, 1, 0].map(|back| &looks[last - back * quarter]);
    let busiest = passed(middle, end).fold(0.0, f64::max);
    let agree = passed(start, middle)
        .zip(passed(middle, end))
        .all(|(early, late)| (early - late).abs() <= JITTER + AGREEMENT * late);
    // Any flow that could be told from none must be counted finely enough to be compared.
    let is_fine =
        passed(start, end).all(|it| it >= JITTER / AGREEMENT || it <= JITTER + AGREEMENT * busiest);
    let has_filled = || {
        let [early, late] = [2, 1].map(|back| {
            let lives = looks[last - back * quarter..][..=quarter].iter().map(|it| it.live);
            lives.sum::<u64>() as f64 / (quarter + 1) as f64
        });
        (early - late).abs() <= JITTER
    };
    (agree && is_fine && busiest > 0.0 && has_filled()).then_some(2 * quarter)
}
