//! The inserter. The running inserter is in [`sim::inserters`](crate::sim::inserters).

use super::describe::{Describe, Outline};
use super::describe::{REACH, small};
use super::settings::settings;
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::geometry::{Direction, Tile};
use crate::base::item::Kind;
use crate::base::units::Rate;
use crate::parts::config::Config;

settings! {
    /// Takes items from the belt or machine behind it, and drops them on the one ahead.
    ///
    /// It holds none: an item is taken only when there is a place for it, and arrives in the same
    /// tick.
    pub struct Inserter {
        /// The way that it moves items.
        facing: Direction = Direction::North => get_facing;
        /// The most items that it moves a second.
        rate: f64 = 1.0 => get_rate;
        /// The one kind that it moves, or `None` for any.
        only: Option<Kind> = None => get_only;
        /// How many tiles behind it takes, and ahead it drops.
        reach: u32 = 1, in REACH => get_reach;
    }
}

impl Inserter {
    /// An inserter that moves an item of any kind each second.
    pub fn new(facing: Direction) -> Self {
        Self { facing, ..Self::blank() }
    }

    /// Moves at most this many items a second. One that has had to wait saves up no burst.
    #[must_use]
    pub fn rate(self, items_per_second: f64) -> Self {
        Self { rate: items_per_second, ..self }
    }

    /// Moves one kind of item, in place of any that was set, and lets the others pass.
    #[must_use]
    pub fn only(self, kind: Kind) -> Self {
        Self { only: Some(kind), ..self }
    }

    /// Sets how many tiles behind it takes, and ahead it drops: 1 to 64, and 1 by default.
    #[must_use]
    pub fn reach(self, tiles: u32) -> Self {
        Self { reach: tiles, ..self }
    }
}

/// Caps an inserter's rate. It moves items one by one, and between two machines only its rate
/// limits how long that takes.
const MAX_MOVES_A_TICK: f64 = 1000.0;

/// An inserter's settings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InserterSpec {
    pub facing: Direction,
    pub rate: Rate,
    pub only: Option<Kind>,
    reach: u8,
}

impl InserterSpec {
    /// The tile that the inserter takes from and the tile that it drops on, if it stands on `tile`.
    pub fn ends(self, tile: Tile) -> [Tile; 2] {
        [self.facing.opposite(), self.facing].map(|way| tile.moved(way, self.reach.into()))
    }
}

impl Describe for Inserter {
    type Spec = InserterSpec;

    fn outline(&self) -> Outline {
        Outline::facing(self.facing)
    }

    fn check(&self, config: &Config) -> Result<InserterSpec, Error> {
        let most = (MAX_MOVES_A_TICK * f64::from(config.tick_rate)).min(Rate::MOST);
        Error::check_range("rate", self.rate, Rate::LEAST, most)?;
        Ok(InserterSpec {
            facing: self.facing,
            rate: Rate::new(self.rate, config.tick_rate)?,
            only: self.only,
            reach: small("reach", self.reach, REACH)?,
        })
    }

    fn digest(InserterSpec { rate, only, reach, .. }: &InserterSpec, digest: Digest) -> Digest {
        digest.and(rate.per_tick).and(*reach).and_maybe(only.map(|kind| kind.0))
    }
}
