//! The processor: a [`Machine`] that works on an item while the item stays on the belt.

use super::describe::{Describe, Outline};
use super::settings::settings;
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::geometry::Direction;
use crate::base::production::Tag;
use crate::parts::config::Config;
use crate::parts::machine::{Machine, Prototype};

settings! {
    /// A belt with a machine at its centre, which works on each item that passes. It does not cut
    /// its chain. With several inputs or outputs it acts as a [`Station`](crate::Station) of one
    /// tile.
    pub struct Processor {
        /// The way that it faces, which in the edge model may be none.
        facing: Option<Direction> = None => get_facing;
        /// Its speed in tiles a second, or `None` for the world's.
        speed: Option<f64> = None => get_speed;
        machine: Prototype = Prototype::placeholder();
    }
    added {
        /// The tag under which its production counts.
        tag: Tag = Tag(0) => get_tag;
    }
}

impl Processor {
    /// A processor with the world's speed. In the edge model it may face `None`.
    pub fn new(facing: impl Into<Option<Direction>>, machine: impl Machine) -> Self {
        Self { machine: Prototype::new(machine), facing: facing.into(), ..Self::blank() }
    }

    /// Has what it makes or uses count under a [tag](crate::World::production).
    #[must_use]
    pub fn tag(self, tag: Tag) -> Self {
        Self { tag, ..self }
    }

    /// Sets the speed of its belt, in tiles a second.
    #[must_use]
    pub fn speed(self, tiles_per_second: f64) -> Self {
        Self { speed: Some(tiles_per_second), ..self }
    }
}

impl Describe for Processor {
    type Spec = ();

    fn outline(&self) -> Outline {
        Outline::facing(self.facing).with_belts(1, self.speed)
    }

    fn check(&self, _: &Config) -> Result<(), Error> {
        self.machine.0.check()
    }

    /// The node's digest covers the machine and its items, in their current state.
    fn digest((): &(), digest: Digest) -> Digest {
        digest
    }
}
