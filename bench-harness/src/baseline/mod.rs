//! Other ways to move belts: four for the factories that are separate lines, and gap lists for
//! connected ones.

mod connected;
mod eager;
mod gap_list;
mod objects;
mod slot_ring;

use std::collections::BTreeMap;

use anyhow::Result;
use beltwork::{Config, Kind, UNITS_PER_TILE, World};
use beltwork_scenarios::{Factory, Line, Scenario};

pub use connected::ConnectedGapList;

/// A factory that is moved by something other than the engine.
pub trait Baseline: Send {
    /// Runs one tick.
    fn step(&mut self);

    /// How many items the sinks have taken, by kind.
    fn delivered(&self) -> &[u64];

    /// How many items are on the belts.
    fn carried(&self) -> usize;

    /// Whether it has done all the work of the ticks so far. If so, it must agree with the engine.
    fn is_up_to_date(&self) -> bool {
        true
    }

    /// Whether its sinks have taken as many of each kind as a scenario's have.
    fn agrees_with(&self, scenario: &Scenario) -> bool {
        let mut theirs = BTreeMap::new();
        for (name, count) in scenario.deliveries().into_values().flatten() {
            *theirs.entry(name).or_default() += count;
        }
        let ours = self.delivered().iter().zip(0..).filter(|&(&count, _)| count > 0);
        theirs == ours.map(|(&n, kind)| (scenario.name_of(Kind(kind)).into_owned(), n)).collect()
    }
}

/// How a baseline moves its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// An object for each item.
    Objects,
    /// Columns of distances, all clamped every tick.
    Eager,
    /// The gaps between items, of which one shrinks.
    GapList,
    /// A ring of slots, which turns a whole slot at a time.
    SlotRing,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 4] = [Self::Objects, Self::Eager, Self::GapList, Self::SlotRing];

    /// Its name in tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Objects => "objects",
            Self::Eager => "eager",
            Self::GapList => "gap-list",
            Self::SlotRing => "slot-ring",
        }
    }

    /// The same belts and items as the engine has for these lines.
    pub fn build(self, lines: &[Line]) -> Box<dyn Baseline> {
        match self {
            Self::Objects => Box::new(objects::Objects::new(lines)),
            Self::Eager => Box::new(eager::Eager::new(lines)),
            Self::GapList => Box::new(gap_list::GapList::new(lines)),
            Self::SlotRing => Box::new(slot_ring::SlotRing::new(lines)),
        }
    }
}

/// The gap list for a factory that has just been generated with so many items. Separate lines get
/// the one that is made for them, which is the faster there.
///
/// # Errors
/// If the factory has a part that no gap list here has.
pub fn gap_list(factory: Factory, items: u64, world: &World) -> Result<Box<dyn Baseline>> {
    Ok(match factory.lines(items) {
        Some(lines) => Method::GapList.build(&lines),
        None => Box::new(ConnectedGapList::new(world)?),
    })
}

/// A world's settings, in the engine's units of distance.
#[derive(Clone, Copy)]
struct Gauge {
    speed: i32,
    spacing: i32,
}

impl Gauge {
    /// That of the factories that are separate lines.
    fn new() -> Self {
        Self::of(&Factory::config())
    }

    fn of(config: &Config) -> Self {
        let speed = config.speed * f64::from(UNITS_PER_TILE) / f64::from(config.tick_rate);
        Self {
            speed: speed.round() as i32,
            spacing: UNITS_PER_TILE / config.items_per_tile.cast_signed(),
        }
    }

    /// The most items that a line can hold.
    fn capacity(self, line: &Line) -> usize {
        (length(line) / self.spacing) as usize
    }

    /// How far each of a line's items begins from its start, front to back.
    fn distances(self, line: &Line) -> impl Iterator<Item = i32> {
        let ticks_to_go = (0..line.items()).map(|index| line.phase + index * line.period);
        ticks_to_go.map(move |ticks| length(line) - ticks.cast_signed() * self.speed)
    }
}

/// The kinds that a line's source gives by turns, the next one first.
#[derive(Clone, Copy)]
struct Cycle([u8; 3]);

impl Cycle {
    fn of(line: &Line) -> Self {
        Self([0, 1, 2].map(|index| line.kind(line.items() + index).0 as u8))
    }

    #[inline(always)]
    fn peek(self) -> Kind {
        Kind(self.0[0].into())
    }

    #[inline(always)]
    fn take(&mut self) -> Kind {
        let [first, second, third] = self.0;
        self.0 = [second, third, first];
        Kind(first.into())
    }
}

fn length(line: &Line) -> i32 {
    line.tiles.cast_signed() * UNITS_PER_TILE
}

/// A count of zero for each kind that the lines carry.
fn no_deliveries(lines: &[Line]) -> Vec<u64> {
    let highest = lines.iter().flat_map(|line| line.kinds).max();
    vec![0; highest.map_or(0, |kind| usize::from(kind.0) + 1)]
}

#[cfg(test)]
mod tests;
