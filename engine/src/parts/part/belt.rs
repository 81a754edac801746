//! The belt. Its links decide whether it is straight, a curve, a join or a split.

use super::describe::{Describe, Outline};
use super::settings::settings;
use super::values::Join;
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::geometry::Direction;
use crate::parts::config::Config;

settings! {
    /// A belt. Fed from one side only it is a curve, and fed from several a join.
    ///
    /// The default faces no way, for the edge model.
    #[derive(Default)]
    pub struct Belt {
        /// The way that it faces, which in the edge model may be none.
        facing: Option<Direction> = None => get_facing;
        /// Its speed in tiles a second, or `None` for the world's.
        speed: Option<f64> = None => get_speed;
        /// How it merges its feeders, or `None` for the world's way.
        join: Option<Join> = None => get_join;
    }
}

impl Belt {
    /// A belt with the world's speed and way of joining.
    pub fn new(facing: Direction) -> Self {
        Self { facing: Some(facing), ..Self::blank() }
    }

    /// Sets the speed, in tiles a second.
    #[must_use]
    pub fn speed(self, tiles_per_second: f64) -> Self {
        Self { speed: Some(tiles_per_second), ..self }
    }

    /// Sets how this belt merges its feeders.
    #[must_use]
    pub fn join(self, join: Join) -> Self {
        Self { join: Some(join), ..self }
    }
}

impl Describe for Belt {
    type Spec = Join;

    fn outline(&self) -> Outline {
        Outline::facing(self.facing).with_belts(1, self.speed)
    }

    fn check(&self, config: &Config) -> Result<Join, Error> {
        Ok(self.join.unwrap_or(config.join))
    }

    fn digest(&join: &Join, digest: Digest) -> Digest {
        digest.and(join == Join::SideLoad)
    }
}
