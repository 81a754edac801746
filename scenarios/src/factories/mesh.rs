//! The factory that is a mesh of splitters.
//!
//! It is many separate *buses* of 16 belts that run east from sources to sinks. Every few tiles a
//! *stage* of splitters mixes neighbouring belts, and the stages are staggered like bricks. Some
//! sources and sinks are slow, so some buses have gaps and others back up.

use beltwork::Direction::East;
use beltwork::{Belt, Command, Fill, Kind, Sink, Source, Splitter, Tile};
use fastrand::Rng;

use super::shelves::Shelves;
use super::{COAL, IRON, SEED, STONE};

const BELTS: i32 = 16;
const STAGES: usize = 40;

/// The tiles of belt after the last stage.
const TAIL: i32 = 2;

const ITEMS_PER_TILE: f64 = 4.0;

/// The items a second that a packed belt carries.
const FULL_RATE: f64 = 7.5;

/// What a source may give, and its rate if it is slower than its belt.
const SOURCES: [(Kind, Option<f64>); 3] = [(IRON, None), (COAL, Some(6.1)), (STONE, Some(4.3))];

/// One sink in four has this rate, and the others take everything.
const SLOW_SINK: f64 = 2.9;

/// Lays buses in a square, and hands `build` one at a time.
pub(super) fn lay(items: u64, mut build: impl FnMut(&[Command], u64)) {
    let (mut rng, mut shelves) = (Rng::with_seed(SEED), Shelves::new(items / 4));
    let mut placed = 0.0;
    while placed < items as f64 {
        let bus = Bus::new(&mut rng, items as f64 - placed);
        let corner = shelves.place(bus.length() + 2, BELTS);
        placed += bus.items();
        build(&bus.commands(corner, &mut rng), placed as u64);
    }
}

struct Bus {
    sources: Vec<(Kind, Option<f64>)>,
    sink_rates: Vec<Option<f64>>,
    /// The tiles of belt before each stage.
    gaps: Vec<i32>,
}

impl Bus {
    /// Draws a bus at random, and ends it early once it holds `most_items`.
    fn new(rng: &mut Rng, most_items: f64) -> Self {
        let mut bus = Self {
            sources: (0..BELTS).map(|_| SOURCES[usize::from(rng.u8(..3))]).collect(),
            sink_rates: (0..BELTS).map(|_| (rng.u8(..4) == 0).then_some(SLOW_SINK)).collect(),
            gaps: vec![rng.i32(2..=9)],
        };
        while bus.gaps.len() < STAGES && bus.items() < most_items {
            bus.gaps.push(rng.i32(2..=9));
        }
        bus
    }

    /// The tiles between a source and its sink.
    fn length(&self) -> i32 {
        self.gaps.iter().map(|gap| gap + 1).sum::<i32>() + TAIL
    }

    /// How full its belts are in the steady state, from 0 to 1. If the sinks cannot take all that
    /// the sources give, the whole bus backs up.
    fn load(&self) -> f64 {
        let supply: f64 = self.sources.iter().map(|source| source.1.unwrap_or(FULL_RATE)).sum();
        let demand: f64 = self.sink_rates.iter().map(|rate| rate.unwrap_or(FULL_RATE)).sum();
        if supply > demand { 1.0 } else { supply / (FULL_RATE * f64::from(BELTS)) }
    }

    fn items(&self) -> f64 {
        f64::from(self.length() * BELTS) * ITEMS_PER_TILE * self.load()
    }

    fn commands(&self, corner: Tile, rng: &mut Rng) -> Vec<Command> {
        let (mut commands, mut fills) = (Vec::new(), Vec::new());
        let pitch = 1.0 / (ITEMS_PER_TILE * self.load());
        for (row, (&(kind, rate), sink_rate)) in
            (0..).zip(self.sources.iter().zip(&self.sink_rates))
        {
            let at = |x| Tile::new(corner.x + x, corner.y + row);
            let belt = |x| Command::build(at(x), Belt::new(East));
            let source = rate.into_iter().fold(Source::new(East, kind), Source::rate);
            commands.push(Command::build(at(0), source));
            fills.extend(mixed_fill(at(1), pitch, rng));

            let mut x = 1;
            for (stage, gap) in (0..).zip(&self.gaps) {
                commands.extend((x..x + gap).map(belt));
                x += gap;
                // Odd stages are shifted by one belt, so the two outer belts pass them by.
                if stage % 2 == 1 && (row == 0 || row == BELTS - 1) {
                    commands.push(belt(x));
                } else {
                    let is_north_half = row % 2 == stage % 2;
                    commands
                        .extend(is_north_half.then(|| Command::build(at(x), Splitter::new(East))));
                    fills.extend(mixed_fill(at(x + 1), pitch, rng));
                }
                x += 1;
            }
            commands.extend((x..x + TAIL).map(belt));
            let sink = sink_rate.iter().copied().fold(Sink::new(), Sink::rate);
            commands.push(Command::build(at(x + TAIL), sink));
        }
        // Fills come last, when the chains are whole.
        commands.append(&mut fills);
        commands
    }
}

/// Fills a chain with the three kinds by turns. The offset is random, so that the hand-overs of
/// different chains fall in different ticks.
fn mixed_fill(through: Tile, pitch: f64, rng: &mut Rng) -> [Command; 3] {
    // Sixty-fourths of a tile are whole units, so rounding cannot bring two kinds too close.
    let pitch = (pitch * 64.0).round() / 64.0;
    let (offset, first) = (f64::from(rng.u8(..8)) / 32.0, rng.u8(..3));
    [0, 1, 2].map(|index| {
        let (kind, _) = SOURCES[usize::from((first + index) % 3)];
        let setback = offset + f64::from(index) * pitch;
        Fill::new(kind).through(through).pitch(3.0 * pitch).setback(setback).into()
    })
}
