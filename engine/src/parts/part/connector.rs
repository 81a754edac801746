//! The connector part, which merges, splits and sorts on one tile.

use std::collections::BTreeMap;

use super::describe::{Describe, Outline};
use super::filter::Filter;
use super::policy::{Policy, Routes};
use super::settings::settings;
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::error::Problem;
use crate::base::geometry::{Direction, Sides};
use crate::base::ids::Socket;
use crate::base::item::Kind;
use crate::parts::config::Config;
use crate::parts::config::Model;

settings! {
    /// A tile that takes items from every side that is no output, and deals them to its outputs.
    pub struct Connector {
        /// The sides that it was given as outputs.
        outputs: Sides = Sides::NONE => get_outputs;
        /// Its speed in tiles a second, or `None` for the world's.
        speed: Option<f64> = None => get_speed;
        /// The side whose input it serves first.
        prefer_in: Option<Direction> = None => get_prefer_in;
        /// The side that it fills first.
        prefer_out: Option<Direction> = None => get_prefer_out;
        filter: BTreeMap<Kind, Direction> = BTreeMap::new();
    }
    added {
        then_prefer_in: Vec<Direction> = Vec::new();
        then_prefer_out: Vec<Direction> = Vec::new();
        routes: Vec<(Direction, Filter)> = Vec::new();
        /// The output that takes what the others cannot.
        overflow: Option<Direction> = None => get_overflow;
    }
}

impl Connector {
    /// A connector that serves its inputs in turn, and its outputs too. In the edge model the
    /// list may be empty.
    pub fn new(outputs: impl IntoIterator<Item = Direction>) -> Self {
        Self { outputs: outputs.into_iter().collect(), ..Self::blank() }
    }

    /// Sets the speed, in tiles a second.
    #[must_use]
    pub fn speed(self, tiles_per_second: f64) -> Self {
        Self { speed: Some(tiles_per_second), ..self }
    }

    /// Serves the input on this side first. The others get only what room it leaves.
    #[must_use]
    pub fn prefer_in(self, side: Direction) -> Self {
        self.input_order([side])
    }

    /// Sends items out by this side, and by the others only when it is full.
    #[must_use]
    pub fn prefer_out(self, side: Direction) -> Self {
        self.output_order([side])
    }

    /// Prefers several inputs, each to those after it. Sides that are not listed come last.
    #[must_use]
    pub fn input_order(self, sides: impl IntoIterator<Item = Direction>) -> Self {
        let mut sides = sides.into_iter();
        Self { prefer_in: sides.next(), then_prefer_in: sides.collect(), ..self }
    }

    /// Likewise prefers several outputs.
    #[must_use]
    pub fn output_order(self, sides: impl IntoIterator<Item = Direction>) -> Self {
        let mut sides = sides.into_iter();
        Self { prefer_out: sides.next(), then_prefer_out: sides.collect(), ..self }
    }

    /// Has an output take the items that pass a filter. An item that passes the filters of several
    /// outputs may take any of them, and one that passes none takes the outputs that have no
    /// filter. An output may have several filters.
    #[must_use]
    pub fn route(mut self, output: Direction, filter: Filter) -> Self {
        self.routes.push((output, filter));
        self
    }

    /// Has an output take any item whose own outputs are backed up, or that has none.
    #[must_use]
    pub fn overflow(self, output: Direction) -> Self {
        Self { overflow: Some(output), ..self }
    }

    /// Its preferred inputs, from the most preferred.
    pub fn get_input_order(&self) -> impl Iterator<Item = Direction> {
        self.prefer_in.iter().chain(&self.then_prefer_in).copied()
    }

    /// Its preferred outputs, from the most preferred.
    pub fn get_output_order(&self) -> impl Iterator<Item = Direction> {
        self.prefer_out.iter().chain(&self.then_prefer_out).copied()
    }

    /// The filters that [`Self::route`] has added, each with its output.
    pub fn get_routes(&self) -> &[(Direction, Filter)] {
        &self.routes
    }

    /// Binds a kind to an output: it leaves by no other, and that output gets only the kinds bound
    /// to it. Binding a kind again replaces its output.
    #[must_use]
    pub fn filter(mut self, kind: Kind, output: Direction) -> Self {
        self.filter.insert(kind, output);
        self
    }

    /// Each kind that is bound to an output, in order of kind.
    pub fn get_filter(&self) -> impl ExactSizeIterator<Item = (Kind, Direction)> {
        self.filter.iter().map(|(&kind, &output)| (kind, output))
    }
}

impl Describe for Connector {
    type Spec = Policy;

    fn outline(&self) -> Outline {
        Outline { outputs: self.outputs, ..Outline::default() }.with_belts(4, self.speed)
    }

    fn check(&self, config: &Config) -> Result<Policy, Error> {
        let outputs = self.outputs;
        let is_outside = |sides: Sides| !(sides - outputs).is_empty();
        let faults = [
            (outputs.is_empty(), "outputs", Problem::Empty),
            (
                self.get_input_order().any(|side| outputs.contains(side)),
                "prefer_in",
                Problem::NotAnInput,
            ),
            (is_outside(self.get_output_order().collect()), "prefer_out", Problem::NotAnOutput),
            (is_outside(self.filter.values().copied().collect()), "filter", Problem::NotAnOutput),
            (
                is_outside(self.routes.iter().map(|it| it.0).collect()),
                "routes",
                Problem::NotAnOutput,
            ),
            (is_outside(Sides::of(self.overflow)), "overflow", Problem::NotAnOutput),
        ];
        // In the edge model any side may come to be an input or an output.
        let fault = faults.into_iter().find(|&(found, ..)| found && config.model == Model::Tiles);
        if let Some((_, setting, problem)) = fault {
            return Err(Error::new(setting, problem));
        }
        Policy {
            prefer_in: self.get_input_order().map(Socket::from).collect(),
            prefer_out: self.get_output_order().map(Socket::from).collect(),
            routes: Routes::new(self.get_filter(), self.routes.iter().cloned(), self.overflow),
        }
        .checked()
    }

    fn digest(policy: &Policy, digest: Digest) -> Digest {
        digest.and(policy.digest())
    }
}
