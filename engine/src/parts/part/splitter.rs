//! The splitter. The layout lowers it to a connector for each lane.

use std::collections::BTreeMap;

use super::describe::{Describe, Outline};
use super::filter::Filter;
use super::policy::{Policy, Routes};
use super::settings::settings;
use super::values::Half;
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::geometry::{Direction, Size};
use crate::base::item::Kind;
use crate::parts::config::Config;

settings! {
    /// Two tiles side by side, which take from behind and deal to the two belts ahead. Each lane is
    /// dealt on its own. It is built on its north-west tile.
    pub struct Splitter {
        /// The way that it faces.
        facing: Direction = Direction::North => get_facing;
        /// Its speed in tiles a second, or `None` for the world's.
        speed: Option<f64> = None => get_speed;
        /// The half whose input it serves first.
        prefer_in: Option<Half> = None => get_prefer_in;
        /// The half that it fills first.
        prefer_out: Option<Half> = None => get_prefer_out;
        filter: BTreeMap<Kind, Half> = BTreeMap::new();
    }
    added {
        routes: Vec<(Half, Filter)> = Vec::new();
        /// The half that takes what the other cannot.
        overflow: Option<Half> = None => get_overflow;
    }
}

impl Splitter {
    /// A splitter that serves its inputs in turn, and its outputs too.
    pub fn new(facing: Direction) -> Self {
        Self { facing, ..Self::blank() }
    }

    /// Sets the speed, in tiles a second.
    #[must_use]
    pub fn speed(self, tiles_per_second: f64) -> Self {
        Self { speed: Some(tiles_per_second), ..self }
    }

    /// Serves one input first. The other gets only what room it leaves.
    #[must_use]
    pub fn prefer_in(self, half: Half) -> Self {
        Self { prefer_in: Some(half), ..self }
    }

    /// Sends items out by one half, and by the other only when that is full.
    #[must_use]
    pub fn prefer_out(self, half: Half) -> Self {
        Self { prefer_out: Some(half), ..self }
    }

    /// Binds a kind to an output, as [`Connector::filter`](crate::Connector::filter) does.
    #[must_use]
    pub fn filter(mut self, kind: Kind, output: Half) -> Self {
        self.filter.insert(kind, output);
        self
    }

    /// Has an output take the items that pass a filter, as
    /// [`Connector::route`](crate::Connector::route) does.
    #[must_use]
    pub fn route(mut self, output: Half, filter: Filter) -> Self {
        self.routes.push((output, filter));
        self
    }

    /// Has one half take any item that the other cannot.
    #[must_use]
    pub fn overflow(self, output: Half) -> Self {
        Self { overflow: Some(output), ..self }
    }

    /// The filters that [`Self::route`] has added, each with its output.
    pub fn get_routes(&self) -> &[(Half, Filter)] {
        &self.routes
    }

    /// Each kind that is bound to an output, in order of kind.
    pub fn get_filter(&self) -> impl ExactSizeIterator<Item = (Kind, Half)> {
        self.filter.iter().map(|(&kind, &output)| (kind, output))
    }
}

impl Describe for Splitter {
    type Spec = Policy;

    fn outline(&self) -> Outline {
        let (width, height) = if self.facing.offset().0 == 0 { (2, 1) } else { (1, 2) };
        let outline = Outline::facing(self.facing).with_belts(4, self.speed);
        Outline { size: Size { width, height }, ..outline }
    }

    fn check(&self, _: &Config) -> Result<Policy, Error> {
        let bound = self.filter.iter().map(|(&kind, half)| (kind, half.output()));
        let filters = self.routes.iter().map(|(half, filter)| (half.output(), filter.clone()));
        Policy {
            prefer_in: self.prefer_in.map(|it| it.input().into()).into_iter().collect(),
            prefer_out: self.prefer_out.map(|it| it.output().into()).into_iter().collect(),
            routes: Routes::new(bound, filters, self.overflow.map(Half::output)),
        }
        .checked()
    }

    fn digest(policy: &Policy, digest: Digest) -> Digest {
        digest.and(policy.digest())
    }
}
