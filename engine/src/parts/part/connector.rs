//! The connector part, which merges, splits and sorts on one tile.

use std::collections::BTreeMap;

use super::describe::{Describe, Outline};
use super::policy::{Filter, Policy};
use super::settings::settings;
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::error::Problem;
use crate::base::geometry::{Direction, Sides};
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
        /// The side whose input wins every tie.
        prefer_in: Option<Direction> = None => get_prefer_in;
        /// The side that it fills first.
        prefer_out: Option<Direction> = None => get_prefer_out;
        filter: BTreeMap<Kind, Direction> = BTreeMap::new();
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

    /// Lets the input on this side win every tie.
    #[must_use]
    pub fn prefer_in(self, side: Direction) -> Self {
        Self { prefer_in: Some(side), ..self }
    }

    /// Sends items out by this side, and by the others only when it is full.
    #[must_use]
    pub fn prefer_out(self, side: Direction) -> Self {
        Self { prefer_out: Some(side), ..self }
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
        let &Connector { outputs, prefer_in, prefer_out, ref filter, .. } = self;
        let filtered: Sides = filter.values().copied().collect();
        let faults = [
            (outputs.is_empty(), "outputs", Problem::Empty),
            (
                prefer_in.is_some_and(|side| outputs.contains(side)),
                "prefer_in",
                Problem::NotAnInput,
            ),
            (!(Sides::of(prefer_out) - outputs).is_empty(), "prefer_out", Problem::NotAnOutput),
            (!(filtered - outputs).is_empty(), "filter", Problem::NotAnOutput),
        ];
        // In the edge model any side may come to be an input or an output.
        let fault = faults.into_iter().find(|&(found, ..)| found && config.model == Model::Tiles);
        if let Some((_, setting, problem)) = fault {
            return Err(Error::new(setting, problem));
        }
        let filter = Filter::new(filter.iter().map(|(&kind, &side)| (kind, side)).collect());
        Ok(Policy { prefer_in, prefer_out, filter })
    }

    fn digest(policy: &Policy, digest: Digest) -> Digest {
        digest.and(policy.digest())
    }
}
