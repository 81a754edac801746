//! A balancer's four verdicts, in a player's words.

use std::fmt;

use beltwork::Lane;

use super::{Balance, Port, Trial};
use crate::blueprint::lane_position;

/// Whether a balancer has one property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict<'a> {
    /// The property's key in the JSON report, such as `output_balanced`.
    pub name: &'static str,
    /// If it lacks the property, a trial that shows so, and what went wrong in that.
    pub against: Option<(&'a Trial, String)>,
}

impl Balance {
    /// How many belts lead in, and how many lead out.
    pub fn belts(&self) -> [usize; 2] {
        [&self.inputs, &self.outputs]
            .map(|ports| ports.iter().filter(|port| port.lane != Some(Lane::Right)).count())
    }

    /// Output balance, input balance, full throughput and unlimited throughput.
    pub fn verdicts(&self) -> [Verdict<'_>; 4] {
        let Self { inputs, outputs, .. } = self;
        let fed = |trial: &Trial| some("input", inputs, &trial.fed);
        let drained = |trial: &Trial| some("output", outputs, &trial.drained);
        let uneven_out = |trial: &Trial| {
            let flows = extremes("output", "carries", outputs, &trial.carried);
            format!("with {} fed, {flows}", fed(trial))
        };
        let uneven_in = |trial: &Trial| {
            let flows = extremes("input", "gives", inputs, &trial.drawn);
            format!("with {} drained, {flows}", drained(trial))
        };
        let short = |trial: &Trial| {
            let (flow, capacity) = (trial.flow(), trial.capacity);
            format!(
                "from {} to {}, the flow is {flow:.2} of {capacity}",
                fed(trial),
                drained(trial)
            )
        };
        [
            Verdict::new("output_balanced", self.against_output_balance(), uneven_out),
            Verdict::new("input_balanced", self.against_input_balance(), uneven_in),
            Verdict::new("full_throughput", self.against_full_throughput(), short),
            Verdict::new("throughput_unlimited", self.against_unlimited_throughput(), short),
        ]
    }
}

impl<'a> Verdict<'a> {
    fn new(name: &'static str, against: Option<&'a Trial>, why: impl Fn(&Trial) -> String) -> Self {
        Self { name, against: against.map(|trial| (trial, why(trial))) }
    }
}

/// As in `[0, 4]`, or `[0, 4] left`.
impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&lane_position(self.tile, self.lane))
    }
}

/// As in "inputs [0, 4], [1, 4]".
fn some(noun: &str, ports: &[Port], chosen: &[usize]) -> String {
    let names: Vec<_> = chosen.iter().map(|&it| ports[it].to_string()).collect();
    match &names[..] {
        [one] => format!("{noun} {one}"),
        _ if names.len() == ports.len() => format!("all {noun}s"),
        _ => format!("{noun}s {}", names.join(", ")),
    }
}

/// The ports with the most and the least.
fn extremes(noun: &str, verb: &str, ports: &[Port], flows: &[f64]) -> String {
    let mut ranked: Vec<_> = ports.iter().zip(flows).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(a.1));
    let ((first, most), (last, least)) = (&ranked[0], &ranked[ranked.len() - 1]);
    format!("{noun} {first} {verb} {most:.2} and {last} {verb} {least:.2}")
}
