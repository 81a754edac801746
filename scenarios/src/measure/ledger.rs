//! Counting what is made and used as a factory runs, and telling when that has settled.

use std::collections::BTreeMap;

use beltwork::{Kind, Tile, World};

use super::Rates;
use crate::blueprint::layout::Layout;
use crate::blueprint::piece::TICK_RATE;
use crate::blueprint::write::MACHINES;
use crate::scenario::Scenario;

/// The ticks between readings. Four make a minute, so a run always has whole quarters.
const STRIDE: u64 = 900;

/// How far two counts that should be equal may differ, as a share of the larger. Items come in
/// lumps, so the square root of the count is allowed besides.
const AGREEMENT: f64 = 0.01;

/// The totals of one item since the start.
#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    made: f64,
    used: f64,
    supplied: f64,
    delivered: f64,
}

#[derive(Debug)]
pub(super) struct Ledger {
    kinds: usize,
    /// The chests that never run out, each with its items, and those that never fill.
    outer_chests: Vec<(Tile, Vec<Kind>)>,
    /// The first is that of tick 0. Each is by kind.
    readings: Vec<Vec<Counts>>,
}

impl Ledger {
    pub fn new(scenario: &Scenario, layout: &Layout) -> Self {
        let outer_chests = layout.buildings.iter().filter_map(|building| {
            let chest = building.chest().filter(|it| it.is_emptied || !it.stock.is_empty())?;
            let stock = chest.stock.iter().filter_map(|it| scenario.names.find(it).map(Kind));
            Some((building.body.first, stock.collect()))
        });
        let kinds = scenario.names.spellings().len();
        let mut ledger = Self { kinds, outer_chests: outer_chests.collect(), readings: Vec::new() };
        ledger.read(scenario.world());
        ledger
    }

    /// Runs up to the next reading. Returns whether the run now has four equal quarters.
    pub fn advance(&mut self, world: &mut World) -> bool {
        world.step_by(STRIDE);
        self.read(world);
        self.readings.len() % 4 == 1
    }

    /// Whether each item was made as fast in the last quarter as in the one before, and as much of
    /// it came as went in those two. The second fails while belts are still filling.
    pub fn is_steady(&self) -> bool {
        let agree = |a: f64, b: f64, lumps: f64| {
            let larger = a.max(b);
            (a - b).abs() <= AGREEMENT * larger + lumps * larger.sqrt()
        };
        (0..self.kinds).all(|kind| {
            let [third, fourth, half] =
                [(2, 3), (3, 4), (2, 4)].map(|(from, to)| self.between(from, to, kind));
            agree(third.made, fourth.made, 1.0)
                && agree(half.made + half.supplied, half.used + half.delivered, 0.5)
        })
    }

    /// Over the second half of the run.
    pub fn rates(&self, scenario: &Scenario) -> BTreeMap<String, Rates> {
        let seconds = (self.readings.len() as u64 / 2 * STRIDE) as f64 / TICK_RATE;
        let rates = scenario.names.spellings().iter().enumerate().map(|(kind, name)| {
            let Counts { made, used, supplied, delivered } = self.between(2, 4, kind);
            let [made, used, supplied, delivered] =
                [made, used, supplied, delivered].map(|it| it.max(0.0) / seconds);
            (name.clone(), Rates { made, used, supplied, delivered, ..Rates::default() })
        });
        rates.collect()
    }

    /// From the end of one quarter of the run to the end of another.
    fn between(&self, from: usize, to: usize, kind: usize) -> Counts {
        let [a, b] =
            [from, to].map(|quarter| self.readings[self.readings.len() / 4 * quarter][kind]);
        Counts {
            made: b.made - a.made,
            used: b.used - a.used,
            supplied: b.supplied - a.supplied,
            delivered: b.delivered - a.delivered,
        }
    }

    fn read(&mut self, world: &World) {
        let (mut reading, mut tallies) = (vec![Counts::default(); self.kinds], Vec::new());
        world.production(MACHINES, &mut tallies);
        for tally in &tallies {
            let counts = &mut reading[usize::from(tally.kind.0)];
            (counts.made, counts.used) = (tally.made as f64, tally.used as f64);
        }
        world.production(None, &mut tallies);
        for tally in &tallies {
            let counts = &mut reading[usize::from(tally.kind.0)];
            counts.supplied = tally.made as f64 - counts.made;
            counts.delivered = tally.used as f64 - counts.used;
        }
        for (tile, stock) in &self.outer_chests {
            let Some(store) = world.store(*tile) else { continue };
            let mut rest = store.held();
            for kind in stock {
                reading[usize::from(kind.0)].supplied -= store.held_of(*kind) as f64;
                rest -= store.held_of(*kind);
            }
            let others = (0..=u16::MAX)
                .map(Kind)
                .zip(&mut reading)
                .filter(|it| rest > 0 && !stock.contains(&it.0));
            others.for_each(|(kind, counts)| counts.delivered += store.held_of(kind) as f64);
        }
        self.readings.push(reading);
    }
}
