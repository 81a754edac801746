//! `beltwork balance`, and its JSON report.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::Result;
use beltwork::{Lane, Tile};
use beltwork_scenarios::{Balance, Feed, Omissions, Port, Trial};
use serde::Serialize;
use serde_json::Value;

use crate::args::{BalanceArgs, FactoryArgs};
use crate::blueprints::{self, counted};
use crate::progress::Progress;
use crate::{Written, verdicts};

pub fn balance(BalanceArgs { from, lanes, json }: &BalanceArgs) -> Result<Written> {
    let blueprint = blueprints::one(from, &FactoryArgs::default())?;
    let progress = Mutex::new(Progress::new("judging", "trials"));
    let feed = if *lanes { Feed::Lanes } else { Feed::Belts };
    let balance = Balance::judge(&blueprint, feed, move |done, total| {
        if let Ok(mut progress) = progress.lock() {
            progress.update(done, total, Instant::now());
        }
    })?;

    blueprints::warn(from, &balance.omissions);
    if balance.unsteady > 0 {
        let trials = counted(balance.unsteady as usize, "trial", "trials");
        let doubt = format!("the flows never steadied in {trials}, so the verdicts may be wrong");
        crate::tell("warning", format_args!("{}: {doubt}", blueprints::name(from)));
    }
    Ok(match json {
        true => crate::print_json(&Report::new(&balance, *lanes)),
        false => {
            crate::print(|out| verdicts::write(out, &blueprints::title(from, &blueprint), &balance))
        }
    })
}

/// How many belts some ports make up.
pub fn belts(ports: &[Port]) -> usize {
    ports.iter().filter(|port| port.lane != Some(Lane::Right)).count()
}

pub fn lane_name(lane: Lane) -> &'static str {
    if lane == Lane::Left { "left" } else { "right" }
}

#[derive(Serialize)]
struct Report<'a> {
    inputs: usize,
    outputs: usize,
    lanes: bool,
    output_balanced: bool,
    input_balanced: bool,
    full_throughput: bool,
    throughput_unlimited: bool,
    steady: bool,
    sampled: bool,
    /// An integer while it is exact.
    choices: Value,
    choices_run: u64,
    input_ports: Vec<PortReport>,
    output_ports: Vec<PortReport>,
    flows: Vec<TrialReport<'a>>,
    counterexamples: BTreeMap<&'static str, TrialReport<'a>>,
    not_simulated: &'a BTreeMap<String, u64>,
    approximated: Vec<Approximation<'a>>,
    stubs: Vec<TileReport>,
    blocked_inputs: Vec<TileReport>,
    blocked_outputs: Vec<TileReport>,
}

#[derive(Serialize)]
pub struct Approximation<'a> {
    what: &'a str,
    count: u64,
}

impl<'a> Approximation<'a> {
    pub fn list(omissions: &'a Omissions) -> Vec<Self> {
        omissions.approximated.iter().map(|(what, &count)| Self { what, count }).collect()
    }
}

#[derive(Serialize)]
struct TileReport {
    x: i32,
    y: i32,
}

#[derive(Serialize)]
struct PortReport {
    x: i32,
    y: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    lane: Option<&'static str>,
    capacity: f64,
}

#[derive(Serialize)]
struct TrialReport<'a> {
    fed: &'a [usize],
    drained: &'a [usize],
    drawn: &'a [f64],
    carried: &'a [f64],
    capacity: f64,
    steady: bool,
    ticks: u64,
}

impl<'a> Report<'a> {
    fn new(balance: &'a Balance, lanes: bool) -> Self {
        let against = [
            ("output_balanced", balance.against_output_balance()),
            ("input_balanced", balance.against_input_balance()),
            ("full_throughput", balance.against_full_throughput()),
            ("throughput_unlimited", balance.against_unlimited_throughput()),
        ];
        let [output_balanced, input_balanced, full_throughput, throughput_unlimited] =
            against.map(|(_, trial)| trial.is_none());
        let flows = [&balance.all].into_iter().chain(&balance.each_input);
        let port = |&Port { tile, lane, capacity, .. }: &Port| PortReport {
            x: tile.x,
            y: tile.y,
            lane: lane.map(lane_name),
            capacity,
        };
        let tiles = |all: &[Tile]| all.iter().map(|it| TileReport { x: it.x, y: it.y }).collect();
        Self {
            inputs: belts(&balance.inputs),
            outputs: belts(&balance.outputs),
            lanes,
            output_balanced,
            input_balanced,
            full_throughput,
            throughput_unlimited,
            steady: balance.unsteady == 0,
            sampled: balance.is_sampled(),
            choices: match balance.choices {
                exact @ ..9e15 => (exact as u64).into(),
                about => about.into(),
            },
            choices_run: balance.choices_run,
            input_ports: balance.inputs.iter().map(port).collect(),
            output_ports: balance.outputs.iter().map(port).collect(),
            flows: flows.chain(&balance.each_output).map(TrialReport::new).collect(),
            counterexamples: against
                .into_iter()
                .filter_map(|(verdict, trial)| Some((verdict, TrialReport::new(trial?))))
                .collect(),
            not_simulated: &balance.omissions.left_out,
            approximated: Approximation::list(&balance.omissions),
            stubs: tiles(&balance.omissions.stubs),
            blocked_inputs: tiles(&balance.omissions.blocked_inputs),
            blocked_outputs: tiles(&balance.omissions.blocked_outputs),
        }
    }
}

impl<'a> TrialReport<'a> {
    fn new(trial: &'a Trial) -> Self {
        let Trial { fed, drained, drawn, carried, .. } = trial;
        let &Trial { capacity, is_steady: steady, ticks, .. } = trial;
        Self { fed, drained, drawn, carried, capacity, steady, ticks }
    }
}
