//! A measurement as JSON.

use std::collections::BTreeMap;

use beltwork::{Lane, Tile};
use beltwork_scenarios::{Basis, Cause, Measurement, Origin, Rates, Supply};
use serde::Serialize;

use crate::balance::{Approximation, lane_name};

type ByItem<'a> = BTreeMap<&'a str, f64>;

#[derive(Serialize)]
pub struct Report<'a> {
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
struct Place {
    x: i32,
    y: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    lane: Option<&'static str>,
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
    pub fn new(measurement: &'a Measurement, seconds: f64) -> Self {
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
            times_real_time: super::game_seconds(measurement) / seconds,
            causes: measurement.causes.iter().map(cause).collect(),
            machines: machines
                .map(|it| MachineReport {
                    place: place(it.tile, None),
                    recipe: &it.recipe,
                    busy: it.busy,
                })
                .collect(),
            inputs: import.supplies.iter().map(input).collect(),
            outputs: outputs
                .map(|it| OutputReport { place: place(it.tile, None), items: &it.items })
                .collect(),
            assumed: &import.omissions.assumed,
            not_simulated: &import.omissions.left_out,
            approximated: Approximation::list(&import.omissions),
            warnings: &import.omissions.warnings,
        }
    }
}

fn place(Tile { x, y }: Tile, lane: Option<Lane>) -> Place {
    Place { x, y, lane: lane.map(lane_name) }
}

fn cause(cause: &Cause) -> CauseReport<'_> {
    CauseReport {
        cause: cause.bottleneck.name(),
        item: &cause.item,
        text: cause.to_string(),
        places: cause.places.iter().map(|&(tile, lane)| place(tile, lane)).collect(),
        idle_machines: cause.idle_machines,
        recipes: &cause.recipes,
    }
}

fn input(supply: &Supply) -> InputReport<'_> {
    InputReport {
        place: place(supply.tile, None),
        origin: match supply.origin {
            Origin::Belt => "belt",
            Origin::Chest => "chest",
            _ => "drills",
        },
        items: &supply.items,
        basis: match supply.basis {
            Basis::Given => "given",
            Basis::Label => "label",
            Basis::Needed => "needed",
            _ => "guessed",
        },
    }
}
