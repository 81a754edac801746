//! Running a factory until it is steady, to see what it makes and what holds it back.
//!
//! It first runs with only its production counted, until the [`ledger`] is steady. Then its
//! machines, inserters and lanes are [`watch`]ed for a while, and each machine that waits is traced
//! to a [`cause`].

mod blame;
mod cause;
mod ledger;
mod watch;

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Tile, Topics};

pub use self::cause::{Bottleneck, Cause};
use self::ledger::Ledger;
use self::watch::Watch;
use crate::blueprint::layout::Layout;
use crate::blueprint::supply::Flows;
use crate::blueprint::{Blueprint, Import};
use crate::error::Error;
use crate::game::Trade;

const TICKS_A_MINUTE: u64 = 3600;

/// The most that a chest holds here. A real one takes hours to fill, and until then it hides the
/// steady state. This much still evens out the swings of its inserters.
const CHEST: u64 = 200;

/// A small factory makes few items, so it runs longer to give as many digits.
const SMALL_TILES: usize = 4000;
const LEAST_MINUTES: u64 = 8;
const LEAST_MINUTES_IF_SMALL: u64 = 20;

/// What a factory does in the steady state.
///
/// ```
/// use beltwork_scenarios::{Blueprints, Measurement};
///
/// let file = r#"{ "blueprint": { "version": 562949953421312, "entities": [
///     { "name": "transport-belt", "position": { "x": 1.5, "y": -1.5 }, "direction": 4 },
///     { "name": "fast-inserter", "position": { "x": 1.5, "y": -0.5 } },
///     { "name": "assembling-machine-1", "position": { "x": 1.5, "y": 1.5 },
///       "recipe": "iron-gear-wheel" },
///     { "name": "fast-inserter", "position": { "x": 1.5, "y": 3.5 } },
///     { "name": "iron-chest", "position": { "x": 1.5, "y": 4.5 } }
/// ] } }"#;
/// let blueprint = Blueprints::parse("gears.json", file.as_bytes())?.blueprint(&[])?;
/// let measurement = Measurement::of(&blueprint)?;
/// assert!((measurement.items["iron-gear-wheel"].made - 1.0).abs() < 0.01);
/// assert_eq!(measurement.import.supplies[0].cargo(), "iron-plate");
/// # Ok::<(), beltwork_scenarios::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measurement {
    /// By the item's name. The rates are averages over the second half of the run.
    pub items: BTreeMap<String, Rates>,
    /// Whether the rates had settled when the run ended.
    pub is_steady: bool,
    /// Why machines wait, the worst first.
    pub causes: Vec<Cause>,
    /// Every machine but the labs, in reading order.
    pub machines: Vec<Utilisation>,
    /// What was run and what was assumed. Its scenario stands as it did at the end.
    pub import: Import,
}

/// The flows of one item, in items a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rates {
    /// By machines.
    pub made: f64,
    /// By machines, as an ingredient or a fuel.
    pub used: f64,
    /// What the machines would make if none ever waited.
    pub could_make: f64,
    /// What they would use. Labs have no limit, and do not count.
    pub could_use: f64,
    /// By the inputs.
    pub supplied: f64,
    /// To the outputs.
    pub delivered: f64,
}

/// How busy one machine is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Utilisation {
    /// Its middle.
    pub tile: Tile,
    /// Its recipe, or the first of a furnace's, or a drill's ore.
    pub recipe: String,
    /// The share of the time that it works, from 0 to 1.
    pub busy: f64,
}

impl Measurement {
    /// Measures a blueprint, for at most [`Measuring::USUAL_MINUTES`] of the game's time.
    ///
    /// # Errors
    /// As [`Blueprint::import`].
    pub fn of(blueprint: &Blueprint) -> Result<Self, Error> {
        Ok(Measuring::new(blueprint, Measuring::USUAL_MINUTES)?.finish())
    }

    /// How long the factory ran, in the game's seconds.
    pub fn game_seconds(&self) -> f64 {
        let world = self.import.scenario.world();
        world.tick() as f64 / f64::from(world.config().tick_rate)
    }
}

/// A [`Measurement`] that is under way, for a program that shows its progress.
#[derive(Debug)]
pub struct Measuring {
    import: Import,
    layout: Layout,
    flows: Option<Flows>,
    ledger: Ledger,
    /// The least and the most ticks before the watch begins.
    ticks: [u64; 2],
    is_steady: bool,
    watch: Option<Watch>,
}

impl Measuring {
    /// Most factories settle well within this many minutes of the game's time.
    pub const USUAL_MINUTES: u64 = 60;

    /// Imports a blueprint. The run is given up as unsteady after `minutes` of the game's time.
    ///
    /// # Errors
    /// As [`Blueprint::import`].
    pub fn new(blueprint: &Blueprint, minutes: u64) -> Result<Self, Error> {
        let mut layout = blueprint.layout.clone();
        prepare_chests(&mut layout);
        let (mut import, layout, flows) = blueprint.import_from(layout)?;
        import.scenario.world_mut().subscribe(Topics::PRODUCTION);
        let least =
            if layout.pieces.len() < SMALL_TILES { LEAST_MINUTES_IF_SMALL } else { LEAST_MINUTES };
        let ticks =
            [least.min(minutes), minutes].map(|it| it.max(1).saturating_mul(TICKS_A_MINUTE));
        let ledger = Ledger::new(&import.scenario, &layout);
        Ok(Self { import, layout, flows, ledger, ticks, is_steady: false, watch: None })
    }

    /// Runs a few seconds of the game's time. Returns whether there is more to do.
    pub fn advance(&mut self) -> bool {
        let scenario = &mut self.import.scenario;
        if let Some(watch) = &mut self.watch {
            return watch.advance(scenario.world_mut(), &self.layout);
        }
        if self.ledger.advance(scenario.world_mut()) {
            let [has_least, has_most] = self.ticks.map(|it| scenario.world().tick() >= it);
            self.is_steady = has_least && self.ledger.is_steady();
            if self.is_steady || has_most {
                self.watch = Some(Watch::new(scenario.world_mut(), &self.layout));
            }
        }
        true
    }

    /// How many ticks have run, and about how many will if the factory is never steady.
    pub fn progress(&self) -> (u64, u64) {
        let tick = self.import.scenario.world().tick();
        let left = self.watch.as_ref().map_or(
            self.ticks[1].saturating_sub(tick).saturating_add(watch::TICKS),
            Watch::ticks_left,
        );
        (tick, tick.saturating_add(left))
    }

    /// Runs what is left.
    pub fn finish(mut self) -> Measurement {
        while self.advance() {}
        let Self { import, layout, flows, ledger, is_steady, watch, .. } = self;
        let watch = watch.expect("the run ends with a watch");
        let mut items = ledger.rates(&import.scenario);
        add_capacities(&mut items, &layout);
        items.retain(|_, it| *it != Rates::default());
        let causes =
            flows.map(|it| blame::causes(&import, &layout, &it, &watch)).unwrap_or_default();

        let machines = layout.buildings.iter().enumerate().filter_map(|(index, building)| {
            let machine = building.machine().filter(|it| it.prototype.trade != Trade::Lab)?;
            let recipe = machine.crafts.first()?.name.to_string();
            Some(Utilisation { tile: building.footprint.centre(), recipe, busy: watch.busy(index) })
        });
        let mut machines: Vec<_> = machines.collect();
        machines.sort_by_key(|it| it.tile);
        Measurement { items, is_steady, causes, machines, import }
    }
}

/// Makes the chests small. With no machines, a chest that nothing takes from is an output.
fn prepare_chests(layout: &mut Layout) {
    let pickups = layout.arms().filter_map(|(_, arm)| Some(layout.building(arm.from)?.0));
    let (taken_from, has_machines): (BTreeSet<_>, _) = (pickups.collect(), layout.has_machines());
    for (index, building) in layout.buildings.iter_mut().enumerate() {
        let is_last = building.exits.is_empty() && !taken_from.contains(&index);
        if let Some(chest) = building.chest_mut() {
            chest.capacity = chest.capacity.min(CHEST);
            chest.is_emptied |= is_last && !has_machines;
        }
    }
}

/// A furnace that has several recipes is taken to give each the same share of its time.
fn add_capacities(items: &mut BTreeMap<String, Rates>, layout: &Layout) {
    for machine in layout.buildings.iter().filter_map(|it| it.machine()) {
        for craft in &machine.crafts {
            let rate = machine.rate(craft) / machine.crafts.len() as f64;
            for (item, amount) in &craft.makes {
                items.entry(item.to_string()).or_default().could_make +=
                    rate * amount * (1.0 + craft.productivity);
            }
            for (item, amount) in &craft.needs {
                items.entry(item.to_string()).or_default().could_use += rate * amount;
            }
        }
        if let Some((fuel, seconds)) = machine.fuels.first() {
            items.entry(fuel.to_string()).or_default().could_use += 1.0 / seconds;
        }
    }
}
