//! One connected factory.
//!
//! Trunk belts run east along *streets*, and are crossed by *avenues* that run south. Between
//! crossings a trunk passes through yards that are drawn at random. Each yard gives back the full
//! belt that it takes, so every flow is known, and the factory can be filled in its steady state.

use beltwork::Direction::{self, East, North, South, West};
use beltwork::{Belt, Command, Connector, Fill, Join, Kind, Part, Sink, Source, Tile};
use fastrand::Rng;

use super::{SEED, random_kind};

/// The three speeds, in tiles a second.
const SPEEDS: [f64; 3] = [1.875, 3.75, 5.625];

/// The rows from one trunk to the next. Yards lie in those between.
const STREET_DEPTH: i32 = 7;

/// The most columns that a yard and the belt before it need.
const YARD_WIDTH: i32 = 14;

/// A trunk that folds this often, at full depth, is a chain of nearly 500 tiles.
const MOST_FOLDS: i32 = 35;

/// About how many items a street holds for each column that it spans.
const ITEMS_PER_COLUMN: u64 = 13;

/// Lays a factory, and hands `build` a street at a time. Returns how many chains change speed.
pub(super) fn lay(items: u64, mut build: impl FnMut(&[Command], u64)) -> u64 {
    let mut rng = Rng::with_seed(SEED);
    let width = (items / ITEMS_PER_COLUMN * STREET_DEPTH as u64).isqrt() as i32;
    // The first block is wide enough for the longest chain.
    let mut avenues = vec![if width > 200 { 86 } else { 20 }];
    while let Some(&last) = avenues.last().filter(|&&last| last < width) {
        avenues.push(last + rng.i32(20..100));
    }

    let mut site = Site::new(rng);
    for &x in &avenues {
        site.source((x, -STREET_DEPTH), South);
    }
    for street in 0.. {
        site.start_street(street);
        let mut crossed = 0;
        while crossed < avenues.len() && (crossed == 0 || site.items < items as f64) {
            site.block(avenues[crossed], street == 0 && crossed == 0);
            crossed += 1;
        }
        site.end_street();
        if site.items >= items as f64 {
            for (index, &x) in avenues.iter().enumerate() {
                site.end_avenue(x, if index < crossed { site.y } else { site.y - STREET_DEPTH });
            }
        }
        site.commands.append(&mut site.fills);
        build(&site.commands, site.items as u64);
        site.commands.clear();
        if site.items >= items as f64 {
            break;
        }
    }
    site.speed_changes
}

struct Site {
    rng: Rng,
    commands: Vec<Command>,
    /// These wait for the end of the street, when the chains are whole.
    fills: Vec<Command>,
    /// The next tile of the trunk.
    x: i32,
    y: i32,
    /// The street's index in [`SPEEDS`].
    tier: usize,
    /// In tiles. Streets differ in it, so that their hand-overs fall in different ticks.
    setback: f64,
    items: f64,
    speed_changes: u64,
}

impl Site {
    fn new(rng: Rng) -> Self {
        let (commands, fills) = (Vec::new(), Vec::new());
        Self {
            rng,
            commands,
            fills,
            x: 0,
            y: 0,
            tier: 0,
            setback: 0.0,
            items: 0.0,
            speed_changes: 0,
        }
    }

    fn start_street(&mut self, street: i32) {
        (self.x, self.y) = (1, street * STREET_DEPTH);
        self.tier = usize::from(street % 5 == 4);
        self.setback = f64::from(street % 8) / 32.0;
        self.source((0, self.y), East);
    }

    fn end_street(&mut self) {
        self.trunk(2, 1.0);
        self.build((self.x, self.y), Sink::new());
    }

    /// Ends an avenue below its last crossing, or its source.
    fn end_avenue(&mut self, x: i32, y: i32) {
        self.chain_at(0, (x, y + 1), &[(South, 1)], 1.0);
        self.build((x, y + 2), Sink::new());
    }

    /// Takes the trunk up to an avenue and across it.
    fn block(&mut self, avenue: i32, longest: bool) {
        while avenue - self.x > YARD_WIDTH {
            let most_folds = ((avenue - self.x - YARD_WIDTH) / 2).min(MOST_FOLDS);
            match self.rng.u32(..1000) {
                _ if longest && self.x == 1 => self.meander(STREET_DEPTH - 1, most_folds),
                0..4 => self.meander(STREET_DEPTH - 1, most_folds),
                4..150 => {
                    let (depth, folds) = (self.rng.i32(1..STREET_DEPTH), self.rng.i32(1..4));
                    self.meander(depth, folds.min(most_folds));
                }
                _ => {
                    let tiles = self.rng.i32(1..6);
                    self.trunk(tiles, 1.0);
                }
            }
            match self.rng.u32(..100) {
                0..45 => self.bypass(),
                45..92 => self.tap(),
                _ => self.roundabout(),
            }
        }
        self.trunk(avenue - self.x, 1.0);
        let length = STREET_DEPTH - 1;
        self.chain_at(0, (avenue, self.y - length), &[(South, length)], 1.0);
        self.connector((avenue, self.y), Connector::new([East, South]));
        self.items += 2.0;
        self.x += 1;
    }

    /// The trunk splits, and meets itself again. Both ways queue for the join.
    fn bypass(&mut self) {
        let (x, y, width, depth) = (self.x, self.y, self.rng.i32(1..5), self.rng.i32(1..5));
        let split = Connector::new([East, South]);
        let split = if self.rng.u32(..4) == 0 { split.prefer_out(East) } else { split };
        self.connector((x, y), split);
        self.chain((x, y + 1), &[(South, depth - 1), (East, width), (North, depth)], 1.0);
        self.x += 1;
        self.trunk(width - 1, 1.0);
        match self.rng.u32(..10) {
            0 => self.join(Join::SideLoad),
            1 => {
                self.connector((self.x, y), Connector::new([East]).prefer_in(South));
                self.x += 1;
            }
            _ => self.join(Join::Fair),
        }
        if width == 1 {
            self.fill((x, y), 1.0);
        }
    }

    /// A spur draws on the trunk, and a side-load makes up the loss.
    fn tap(&mut self) {
        let (x, y, width, depth) = (self.x, self.y, self.rng.i32(2..5), self.rng.i32(1..6));
        let mut split = Connector::new([East, South]);
        let belt_rate = 4.0 * SPEEDS[self.tier];
        // The spur's sink, the share of the flow that it takes, and how full that leaves the spur.
        let (sink, share, load) = match self.rng.u32(..10) {
            0..3 => (Some(Sink::new()), 0.5, 0.5),
            3..5 => {
                split = split.filter(random_kind(&mut self.rng), South);
                (Some(Sink::new()), 0.125, 0.125)
            }
            5..8 => {
                let share = f64::from(self.rng.u32(10..45)) / 100.0;
                (Some(Sink::new().rate(share * belt_rate)), share, 1.0)
            }
            _ => (None, 0.0, 1.0),
        };
        self.connector((x, y), split);
        if let Some(sink) = sink {
            self.chain((x, y + 1), &[(South, depth)], load);
            self.build((x, y + depth + 1), sink);
        } else {
            self.chain((x, y + 1), &[(South, 5), (East, 1), (North, 4)], load);
        }
        self.x += 1;
        self.trunk(width - 1, 1.0 - share);

        let feeder = self.rng.i32(1..6);
        self.source((self.x, y + feeder + 1), North);
        self.chain((self.x, y + feeder), &[(North, feeder)], 1.0);
        self.join(Join::SideLoad);
    }

    /// A bypass by way of a side-loaded loop.
    fn roundabout(&mut self) {
        let (x, y, width, depth) = (self.x, self.y, self.rng.i32(2..5), self.rng.i32(1..5));
        self.connector((x, y), Connector::new([East, South]));
        self.chain((x, y + 1), &[(South, 1)], 1.0);
        self.build((x, y + 2), self.belt(self.tier, East).join(Join::SideLoad));
        self.chain((x + 1, y + 2), &[(East, width - 1)], 1.0);
        self.connector((x + width, y + 2), Connector::new([North, South]));
        let back = [(South, depth - 1), (West, width), (North, depth)];
        self.chain((x + width, y + 3), &back, 1.0);
        self.chain((x + width, y + 1), &[(North, 1)], 1.0);
        self.items += 6.0;
        self.x += 1;
        self.trunk(width - 1, 1.0);
        self.join(Join::Fair);
    }

    fn trunk(&mut self, tiles: i32, load: f64) {
        self.chain((self.x, self.y), &[(East, tiles)], load);
        self.x += tiles;
    }

    fn meander(&mut self, depth: i32, folds: i32) {
        let fold = [(South, depth), (East, 1), (North, depth), (East, 1)];
        let mut moves = vec![(East, 1)];
        moves.extend((0..folds).flat_map(|_| fold));
        moves.push((East, 1));
        self.chain((self.x, self.y), &moves, 1.0);
        self.x += 2 * folds + 2;
    }

    fn join(&mut self, join: Join) {
        self.build((self.x, self.y), self.belt(self.tier, East).join(join));
        self.items += 6.0;
        self.x += 1;
    }

    fn connector(&mut self, at: (i32, i32), connector: Connector) {
        self.build(at, connector.speed(SPEEDS[self.tier]));
        self.items += 6.0;
    }

    fn source(&mut self, at: (i32, i32), facing: Direction) {
        let kinds: Vec<Kind> =
            (0..self.rng.u32(1..4)).map(|_| random_kind(&mut self.rng)).collect();
        self.build(at, Source::cycling(facing, kinds));
    }

    fn chain(&mut self, start: (i32, i32), moves: &[(Direction, i32)], load: f64) {
        self.chain_at(self.tier, start, moves, load);
    }

    /// Lays the belts of one chain, a third of the time with a faster stretch, and has it filled
    /// to a fraction of its capacity.
    fn chain_at(&mut self, tier: usize, start: (i32, i32), moves: &[(Direction, i32)], load: f64) {
        let tiles: i32 = moves.iter().map(|&(_, tiles)| tiles).sum();
        if tiles == 0 {
            return;
        }
        let mut faster = 0..0;
        if self.rng.u32(..100) < 36 {
            faster.start = self.rng.i32(0..tiles);
            faster.end = self.rng.i32(faster.start + 1..=tiles);
            self.speed_changes += 1;
        }
        let fast_tier = self.rng.u32(tier as u32 + 1..3) as usize;
        let facings = moves.iter().flat_map(|&(facing, tiles)| (0..tiles).map(move |_| facing));
        let mut tile = Tile::from(start);
        for (facing, index) in facings.zip(0..) {
            let belt = self.belt(if faster.contains(&index) { fast_tier } else { tier }, facing);
            self.build(tile, belt);
            tile = tile.neighbour(facing);
        }
        self.fill(start, load);
        // The half tiles at its ends were counted as full, with their connectors.
        self.items += 4.0 * (f64::from(tiles) * load - (1.0 - load));
    }

    fn fill(&mut self, through: (i32, i32), load: f64) {
        let fill = Fill::new(random_kind(&mut self.rng)).through(through);
        self.fills.push(fill.pitch(0.25 / load).setback(self.setback).into());
    }

    fn belt(&self, tier: usize, facing: Direction) -> Belt {
        Belt::new(facing).speed(SPEEDS[tier])
    }

    fn build(&mut self, at: impl Into<Tile>, part: impl Into<Part>) {
        self.commands.push(Command::build(at, part));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use beltwork::World;

    use super::*;
    use crate::Factory;

    #[test]
    fn a_third_of_the_chains_change_speed() {
        let mut world = World::new(Factory::config()).unwrap();
        let changing = lay(100_000, |commands, _| drop(world.apply(commands).unwrap()));
        let share = changing as f64 / world.stats().chains as f64;
        assert!((0.333..0.36).contains(&share), "{share}");
    }

    #[test]
    fn no_tile_is_built_twice() {
        let mut built = BTreeSet::new();
        lay(100_000, |commands, _| {
            for command in commands {
                if let Command::Build(tile, _) = command {
                    assert!(built.insert(*tile), "{tile:?}");
                }
            }
        });
    }
}
