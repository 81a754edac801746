//! The crossing. The layout lowers it to a straight piece of chain on each axis.

use super::describe::{Describe, Outline};
use super::settings::settings;
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::parts::config::Config;

settings! {
    /// A tile that two flows pass straight through, one on each axis, each the way that it is fed.
    #[derive(Default)]
    pub struct Crossing {
        /// Its speed in tiles a second, or `None` for the world's.
        speed: Option<f64> = None => get_speed;
    }
}

impl Crossing {
    /// A crossing with the world's speed.
    pub fn new() -> Self {
        Self::blank()
    }

    /// Sets the speed, in tiles a second.
    #[must_use]
    pub fn speed(self, tiles_per_second: f64) -> Self {
        Self { speed: Some(tiles_per_second), ..self }
    }
}

impl Describe for Crossing {
    type Spec = ();

    fn outline(&self) -> Outline {
        Outline::default().with_belts(1, self.speed)
    }

    fn check(&self, _: &Config) -> Result<(), Error> {
        Ok(())
    }

    fn digest((): &(), digest: Digest) -> Digest {
        digest
    }
}
