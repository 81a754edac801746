//! The two ends of a tunnel. The layout lowers a pair to one long piece of chain.

use super::describe::{Describe, Outline};
use super::describe::{REACH, small};
use super::settings::{Fixed, settings};
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::geometry::Direction;
use crate::parts::config::Config;

settings! {
    /// One end of a belt that runs under ground.
    ///
    /// An entrance pairs with the first end ahead of it that lies along its axis and has its speed
    /// and reach, if that is an exit that faces the same way. Ends of other tiers weave through.
    pub struct Tunnel {
        /// The way that items travel through it.
        facing: Direction = Direction::North => get_facing;
        /// Its speed in tiles a second, or `None` for the world's.
        speed: Option<f64> = None => get_speed;
        is_exit: Fixed<bool> = Fixed(false);
        /// How many tiles apart the ends may be.
        reach: u32 = 5, in REACH => get_reach;
    }
}

impl Tunnel {
    /// The end at which items go down. It faces the way that they travel.
    pub fn entrance(facing: Direction) -> Self {
        Self { facing, ..Self::blank() }
    }

    /// The end at which items come up. It too faces the way that they travel.
    pub fn exit(facing: Direction) -> Self {
        Self { is_exit: Fixed(true), ..Self::entrance(facing) }
    }

    /// Sets the speed, in tiles a second.
    #[must_use]
    pub fn speed(self, tiles_per_second: f64) -> Self {
        Self { speed: Some(tiles_per_second), ..self }
    }

    /// Sets how far apart the ends may be, from centre to centre: 1 to 64 tiles, and 5 by default.
    #[must_use]
    pub fn reach(self, tiles: u32) -> Self {
        Self { reach: tiles, ..self }
    }

    /// Whether it is the end at which items come up.
    pub fn is_exit(&self) -> bool {
        self.is_exit.0
    }
}

/// One end of a tunnel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TunnelSpec {
    pub is_exit: bool,
    pub reach: u8,
}

impl Describe for Tunnel {
    type Spec = TunnelSpec;

    fn outline(&self) -> Outline {
        let belts = if self.is_exit() { 1 } else { self.reach };
        Outline::facing(self.facing).with_belts(belts, self.speed)
    }

    fn check(&self, _: &Config) -> Result<TunnelSpec, Error> {
        Ok(TunnelSpec { is_exit: self.is_exit(), reach: small("reach", self.reach, REACH)? })
    }

    fn digest(spec: &TunnelSpec, digest: Digest) -> Digest {
        digest.and(spec.is_exit).and(spec.reach)
    }
}
