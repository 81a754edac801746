//! The sink, which consumes items. The running sink is in [`sim::nodes`](crate::sim::nodes).

use super::describe::{Describe, Outline};
use super::settings::settings;
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::geometry::{Lane, Size};
use crate::base::production::Tag;
use crate::base::units::Rate;
use crate::parts::config::Config;

settings! {
    /// Takes items from any side, and counts them by kind.
    #[derive(Default)]
    pub struct Sink {
        size: Size = Size::ONE;
        /// The most items that it takes a second, or `None` for all that arrive.
        rate: Option<f64> = None => get_rate;
        /// The lane that it takes from, or `None` for both.
        lane: Option<Lane> = None => get_lane;
    }
    added {
        /// The tag under which its production counts.
        tag: Tag = Tag(0) => get_tag;
    }
}

impl Sink {
    /// A sink that takes all that arrives.
    pub fn new() -> Self {
        Self::blank()
    }

    /// Takes at most this many items a second, from its sides in turn.
    #[must_use]
    pub fn rate(self, items_per_second: f64) -> Self {
        Self { rate: Some(items_per_second), ..self }
    }

    /// Takes from one of two lanes. The other has a dead end.
    #[must_use]
    pub fn lane(self, lane: Lane) -> Self {
        Self { lane: Some(lane), ..self }
    }

    /// Has what it makes or uses count under a [tag](crate::World::production).
    #[must_use]
    pub fn tag(self, tag: Tag) -> Self {
        Self { tag, ..self }
    }

    /// Covers this many tiles, east and south from the one that it is built on.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: Size { width, height }, ..self }
    }
}

impl Describe for Sink {
    type Spec = Option<Rate>;

    fn outline(&self) -> Outline {
        Outline { size: self.size, lane: self.lane, ..Outline::default() }
    }

    fn check(&self, config: &Config) -> Result<Option<Rate>, Error> {
        self.rate.map(|rate| Rate::new(rate, config.tick_rate)).transpose()
    }

    fn digest(rate: &Option<Rate>, digest: Digest) -> Digest {
        digest.and_maybe(rate.map(|rate| rate.per_tick))
    }
}
