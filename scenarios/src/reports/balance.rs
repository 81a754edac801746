//! A balancer's verdicts as JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::{Approximation, Place};
use crate::balance::{Balance, Port, Trial};

impl Balance {
    /// What `balance --json` prints.
    pub fn report(&self) -> impl Serialize {
        Report::new(self)
    }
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
    explanations: BTreeMap<&'static str, String>,
    warnings: &'a [String],
    not_simulated: &'a BTreeMap<String, u64>,
    approximated: Vec<Approximation<'a>>,
    stubs: Vec<Place>,
    blocked_inputs: Vec<Place>,
    blocked_outputs: Vec<Place>,
}

#[derive(Serialize)]
struct PortReport {
    #[serde(flatten)]
    place: Place,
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
    fn new(balance: &'a Balance) -> Self {
        let ([inputs, outputs], verdicts) = (balance.belts(), balance.verdicts());
        let [output_balanced, input_balanced, full_throughput, throughput_unlimited] =
            verdicts.each_ref().map(|it| it.against.is_none());
        let against = || verdicts.iter().filter_map(|it| Some((it.name, it.against.as_ref()?)));
        let flows = [&balance.all].into_iter().chain(&balance.each_input);
        let port = |&Port { tile, lane, capacity, .. }: &Port| PortReport {
            place: Place::new(tile, lane),
            capacity,
        };
        let tiles = |all: &[_]| all.iter().map(|&it| Place::new(it, None)).collect();
        Self {
            inputs,
            outputs,
            lanes: balance.inputs.iter().any(|port| port.lane.is_some()),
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
            counterexamples: against().map(|(name, it)| (name, TrialReport::new(it.0))).collect(),
            explanations: against().map(|(name, it)| (name, it.1.clone())).collect(),
            warnings: &balance.omissions.warnings,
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
