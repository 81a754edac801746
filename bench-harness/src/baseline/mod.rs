//! Other ways to move belts, for the factories that are separate lines.

mod eager;
mod gap_list;
mod objects;
mod slot_ring;

use beltwork::{Kind, UNITS_PER_TILE};
use beltwork_scenarios::{Factory, Line, Scenario};

/// Separate lines, each from a source to a sink or a dead end.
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
        let theirs = scenario.deliveries().into_values().next().unwrap_or_default();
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

/// The factories' settings, in the engine's units of distance.
#[derive(Clone, Copy)]
struct Gauge {
    speed: i32,
    spacing: i32,
}

impl Gauge {
    fn new() -> Self {
        let config = Factory::config();
        Self {
            speed: (config.speed * f64::from(UNITS_PER_TILE) / f64::from(config.tick_rate)) as i32,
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
    vec![
        0;
        lines
            .iter()
            .flat_map(|line| line.kinds)
            .map(|kind| usize::from(kind.0) + 1)
            .max()
            .unwrap_or(0)
    ]
}

#[cfg(test)]
mod tests;
