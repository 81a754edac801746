//! The settings that are fixed when a world is made, such as its tick rate and item spacing.
//!
//! A part is checked against the [`Config`], which also gives the defaults for the settings that
//! the part leaves out.

use crate::base::error::Error;
use crate::base::geometry::Lane;
use crate::base::units::{Speed, TILE};
use crate::parts::part::values::Join;

/// The settings of a world. Start from [`Config::default`] and change the fields that differ.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Config {
    /// Ticks a second, from 1 to 10,000. The default is 60.
    pub tick_rate: u32,
    /// How many items a packed tile holds on each lane, from 1 to 256. The default is 4.
    pub items_per_tile: u32,
    /// How many lanes a belt has: 1, which is the default, or 2.
    pub lanes: u32,
    /// Tiles a second, for parts that name no speed; at most half a tile a tick. The default is 2.
    pub speed: f64,
    /// How belts merge, unless they say otherwise. The default is [`Join::Fair`]. Two lanes always
    /// side-load.
    pub join: Join,
    /// How belts are laid. The default is [`Model::Tiles`].
    pub model: Model,
}

/// What decides where items go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Model {
    /// Each part faces a way, and feeds what is there.
    #[default]
    Tiles,
    /// Each edge between two parts flows one way, the other or not at all, as
    /// [`Command::Connect`](crate::Command::Connect) sets it.
    Edges,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            tick_rate: 60,
            items_per_tile: 4,
            lanes: 1,
            speed: 2.0,
            join: Join::Fair,
            model: Model::Tiles,
        }
    }
}

impl Config {
    pub(crate) fn check(&self) -> Result<(), Error> {
        Error::check_range("tick_rate", self.tick_rate.into(), 1.0, 10_000.0)?;
        Error::check_range("items_per_tile", self.items_per_tile.into(), 1.0, 256.0)?;
        Error::check_range("lanes", self.lanes.into(), 1.0, 2.0)?;
        Speed::new(self.speed, self.tick_rate).map(drop)
    }

    /// The values that a piece's lane can have.
    pub(crate) fn each_lane(&self) -> &'static [Option<Lane>] {
        if self.lanes == 2 { &[Some(Lane::Left), Some(Lane::Right)] } else { &[None] }
    }

    /// The least distance between two items of a chain, in units.
    pub(crate) fn spacing(&self) -> i32 {
        TILE / self.items_per_tile.cast_signed()
    }
}
