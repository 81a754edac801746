//! A measurement as JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Approximation, Place};
use crate::blueprint::{Basis, Origin, Supply};
use crate::measure::{Cause, Measurement, Rates};

impl Measurement {
    /// What `measure --json` prints, for a measurement that took so many real seconds.
    pub fn report(&self, seconds: f64) -> impl Serialize {
        Report::new(self, seconds)
    }
}

type ByItem<'a> = BTreeMap<&'a str, f64>;

#[derive(Serialize)]
struct Report<'a> {
    made: ByItem<'a>,
    used: ByItem<'a>,
    could_make: ByItem<'a>,
    could_use: ByItem<'a>,
    supplied: ByItem<'a>,
    delivered: ByItem<'a>,
    steady: bool,
    ticks: u64,
    times_real_time: f64,
    causes: Vec<CauseReport<'a>>,
    machines: Vec<MachineReport<'a>>,
    inputs: Vec<InputReport<'a>>,
    outputs: Vec<OutputReport<'a>>,
    assumed: &'a [String],
    not_simulated: &'a BTreeMap<String, u64>,
    approximated: Vec<Approximation<'a>>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct CauseReport<'a> {
    cause: &'static str,
    item: &'a str,
    text: String,
    places: Vec<Place>,
    idle_machines: f64,
    recipes: &'a [String],
}

#[derive(Serialize)]
struct MachineReport<'a> {
    #[serde(flatten)]
    place: Place,
    recipe: &'a str,
    busy: f64,
}

#[derive(Serialize)]
struct InputReport<'a> {
    #[serde(flatten)]
    place: Place,
    origin: &'static str,
    items: &'a [Option<String>],
    basis: &'static str,
}

#[derive(Serialize)]
struct OutputReport<'a> {
    #[serde(flatten)]
    place: Place,
    items: &'a [String],
}

impl<'a> Report<'a> {
    fn new(measurement: &'a Measurement, seconds: f64) -> Self {
        let Measurement { items, import, .. } = measurement;
        // An item that machines could make is listed even if they make none.
        let rates = |rate: fn(&Rates) -> f64, bound: fn(&Rates) -> f64| {
            let listed = items.iter().filter(|(_, it)| rate(it) > 0.0 || bound(it) > 0.0);
            listed.map(|(name, it)| (name.as_str(), rate(it))).collect()
        };
        let machines = measurement.machines.iter();
        let outputs = import.drains.iter();
        Self {
            made: rates(|it| it.made, |it| it.could_make),
            used: rates(|it| it.used, |it| it.could_use),
            could_make: rates(|it| it.could_make, |_| 0.0),
            could_use: rates(|it| it.could_use, |_| 0.0),
            supplied: rates(|it| it.supplied, |_| 0.0),
            delivered: rates(|it| it.delivered, |_| 0.0),
            steady: measurement.is_steady,
            ticks: import.scenario.world().tick(),
            times_real_time: measurement.game_seconds() / seconds,
            causes: measurement.causes.iter().map(cause).collect(),
            machines: machines
                .map(|it| MachineReport {
                    place: Place::new(it.tile, None),
                    recipe: &it.recipe,
                    busy: it.busy,
                })
                .collect(),
            inputs: import.supplies.iter().map(input).collect(),
            outputs: outputs
                .map(|it| OutputReport { place: Place::new(it.tile, None), items: &it.items })
                .collect(),
            assumed: &import.omissions.assumed,
            not_simulated: &import.omissions.left_out,
            approximated: Approximation::list(&import.omissions),
            warnings: &import.omissions.warnings,
        }
    }
}

fn cause(cause: &Cause) -> CauseReport<'_> {
    CauseReport {
        cause: cause.bottleneck.name(),
        item: &cause.item,
        text: cause.to_string(),
        places: cause.places.iter().map(|&(tile, lane)| Place::new(tile, lane)).collect(),
        idle_machines: cause.idle_machines,
        recipes: &cause.recipes,
    }
}

fn input(supply: &Supply) -> InputReport<'_> {
    InputReport {
        place: Place::new(supply.tile, None),
        origin: match supply.origin {
            Origin::Belt => "belt",
            Origin::Chest => "chest",
            Origin::Drills(_) => "drills",
        },
        items: &supply.items,
        basis: match supply.basis {
            Basis::Given => "given",
            Basis::Label => "label",
            Basis::Needed => "needed",
            Basis::Guessed => "guessed",
        },
    }
}
