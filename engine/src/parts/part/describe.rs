//! What each type of part tells the rest of the engine about itself.

use std::ops::RangeInclusive;

use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::geometry::{Direction, Lane, Sides, Size};
use crate::parts::config::Config;

/// How far a tunnel or an inserter may reach, in tiles. A tunnel must fit in one segment, which
/// counts its items in 16 bits.
pub(crate) const REACH: RangeInclusive<u32> = 1..=64;

/// How many items a hand or a stack may have.
pub(super) const PILE: RangeInclusive<u32> = 1..=255;

/// The code that each type of part has beside its [settings](super::settings).
pub(crate) trait Describe {
    /// What its [outline](Self::outline) leaves out, once checked and rounded to integers.
    type Spec;

    fn outline(&self) -> Outline;

    fn check(&self, config: &Config) -> Result<Self::Spec, Error>;

    /// Adds a spec to a digest, for the state hash. A released part's digest must never change.
    fn digest(spec: &Self::Spec, digest: Digest) -> Digest;
}

/// The things that many types of part have. The default is one tile with no belt and no facing.
#[derive(Default)]
pub(crate) struct Outline {
    pub size: Size,
    pub facing: Option<Direction>,
    /// Whether the tile model refuses it if it faces no way.
    pub needs_facing: bool,
    /// The sides by which it leads away.
    pub outputs: Sides,
    /// About how many tiles of belt it has. They all run at `speed`, or at the world's.
    pub belts: u32,
    pub speed: Option<f64>,
    /// The one lane that it serves, if not both.
    pub lane: Option<Lane>,
}

impl Outline {
    /// A part that leads away on the side that it faces.
    pub fn facing(facing: impl Into<Option<Direction>>) -> Self {
        let facing = facing.into();
        Self { facing, needs_facing: true, outputs: Sides::of(facing), ..Self::default() }
    }

    pub fn with_belts(self, belts: u32, speed: Option<f64>) -> Self {
        Self { belts, speed, ..self }
    }
}

/// Checks a whole number whose range fits in a byte.
pub(super) fn small(
    setting: &'static str,
    value: u32,
    range: RangeInclusive<u32>,
) -> Result<u8, Error> {
    let (least, most) = range.into_inner();
    Error::check_range(setting, value.into(), least.into(), most.into()).map(|()| value as u8)
}
