//! The engine and the model, side by side.

use beltwork::{Config, Item, Tile, World};

use crate::model::Model;
use crate::script::{Edit, apply};
use crate::snapshot::Snapshot;

/// An engine and a model that get the same edits and ticks. It panics as soon as they differ.
#[derive(Clone, Debug)]
pub struct Pair {
    /// The engine.
    pub world: World,
    /// The model.
    pub model: Model,
}

impl Pair {
    /// Two empty worlds.
    pub fn new(config: &Config) -> Self {
        let world = World::new(config.clone()).expect("the settings are valid");
        Self { world, model: Model::new(config.clone()) }
    }

    /// Applies a batch, and returns the displaced items, sorted.
    #[track_caller]
    pub fn apply(&mut self, edits: &[Edit]) -> Vec<(Tile, Item)> {
        let displaced = apply(&mut self.world, edits);
        assert_eq!(displaced, self.model.apply(edits), "the displaced items differ");
        self.compare();
        displaced
    }

    /// Runs some ticks, and compares after each.
    #[track_caller]
    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.world.step();
            self.model.step();
            self.compare();
        }
    }

    #[track_caller]
    fn compare(&self) {
        Snapshot::of_engine(&self.world).assert_is(&Snapshot::of_model(&self.model));
        for (tile, counts) in self.model.deliveries() {
            assert_eq!(self.world.delivered(tile), Some(counts), "the sink at {tile:?} differs");
        }
    }
}
