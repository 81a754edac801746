//! Pays for what reaches the depot.

use bevy::prelude::*;
use bevy_beltwork::BeltEvent;
use bevy_beltwork::beltwork::{Happening, Kind};

use crate::level::{COPPER_BAR, GEAR, IRON_BAR};

/// The coins that win the game.
pub const TARGET: u32 = 300;

#[derive(Resource, Default)]
pub struct Score {
    pub coins: u32,
}

impl Score {
    pub fn is_won(&self) -> bool {
        self.coins >= TARGET
    }
}

pub fn is_won(score: Res<Score>) -> bool {
    score.is_won()
}

pub fn price(kind: Kind) -> u32 {
    match kind {
        GEAR => 20,
        IRON_BAR | COPPER_BAR => 3,
        _ => 1,
    }
}

pub fn count_deliveries(mut events: MessageReader<BeltEvent>, mut score: ResMut<Score>) {
    for event in events.read() {
        if let Happening::Arrived { item, .. } = event.what {
            score.coins += price(item.kind());
        }
    }
}
