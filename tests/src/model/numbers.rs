//! A game's numbers, as the integers that the rules hold them in.

use beltwork::Config;

/// Units to a tile.
pub const TILE: i64 = 57_600;

pub fn spacing(config: &Config) -> i64 {
    TILE / i64::from(config.items_per_tile)
}

pub fn distance(tiles: f64) -> i64 {
    (tiles * TILE as f64).round() as i64
}

/// Units a tick, for a part that may name its own tiles a second.
pub fn speed(own: Option<f64>, config: &Config) -> i64 {
    (own.unwrap_or(config.speed) * TILE as f64 / f64::from(config.tick_rate)).round() as i64
}

pub fn ticks(seconds: f64, config: &Config) -> u64 {
    (seconds * f64::from(config.tick_rate)).round() as u64
}

/// The power level 1, in millionths.
pub const FULL_POWER: i64 = 1_000_000;

pub fn level(level: f64) -> i64 {
    (level * FULL_POWER as f64).round() as i64
}

/// A speed at a power level, to the nearest unit with a half rounded up.
pub fn powered(speed: i64, level: i64) -> i64 {
    (speed * level + FULL_POWER / 2) / FULL_POWER
}
