//! What is fixed when a world is made.

use beltwork::{Config, Model};

use super::{BwJoin, take_given};
use crate::boundary::{Code, Growable, Outcome, codes};

/// What decides where items go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct BwModel(pub u32);

impl BwModel {
    /// Each part faces a way, and feeds what is there.
    pub const TILES: Self = Self(0);
    /// Each edge between two parts flows one way, the other or not at all, as commands set it.
    pub const EDGES: Self = Self(1);
}

codes!(BwModel => Model {
    TILES => Model::Tiles,
    EDGES => Model::Edges,
});

/// The settings of a world. A field that is zero has its default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwConfig {
    /// The size of this struct.
    pub size: u32,
    /// Ticks a second, up to 10,000. The default is 60.
    pub tick_rate: u32,
    /// How many items a packed tile holds on each lane, up to 256. The default is 4.
    pub items_per_tile: u32,
    /// How many lanes a belt has: 1, which is the default, or 2.
    pub lanes: u32,
    /// How belts merge, unless they say otherwise. Two lanes always side-load.
    pub join: BwJoin,
    /// How belts are laid.
    pub model: BwModel,
    /// Tiles a second, for parts that name no speed; at most half a tile a tick. The default is 2.
    pub speed: f64,
}

// SAFETY: it starts with its size, and has only numbers.
unsafe impl Growable for BwConfig {}

impl BwConfig {
    pub(crate) fn parse(mut self) -> Outcome<Config> {
        let mut config = Config::default();
        config.tick_rate = take_given(&mut self.tick_rate).unwrap_or(config.tick_rate);
        config.items_per_tile =
            take_given(&mut self.items_per_tile).unwrap_or(config.items_per_tile);
        config.lanes = take_given(&mut self.lanes).unwrap_or(config.lanes);
        config.speed = take_given(&mut self.speed).unwrap_or(config.speed);
        config.join = self.join.value("join")?.unwrap_or(config.join);
        config.model = self.model.value("model")?;
        Ok(config)
    }

    pub(crate) fn describe(config: &Config) -> Self {
        let &Config { tick_rate, items_per_tile, lanes, speed, join, model, .. } = config;
        let (size, join, model) = (size_of::<Self>() as u32, BwJoin::of(join), BwModel::of(model));
        Self { size, tick_rate, items_per_tile, lanes, join, model, speed }
    }
}
