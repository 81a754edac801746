//! Measuring the flow at the tile under the pointer.

use std::collections::VecDeque;

use beltwork::{Command, Tile, World};

/// The flow is the mean of up to this many seconds, and of at least one.
const WINDOW: u64 = 4;

#[derive(Debug, Default)]
pub struct Probe {
    tile: Option<Tile>,
    /// Whether the meter is the probe's, and not one that the world came with.
    owns_meter: bool,
    /// Ticks, and the count at each.
    readings: VecDeque<(u64, u64)>,
}

impl Probe {
    /// Takes a reading at a tile. With `None` it leaves the world as it found it.
    pub fn watch(&mut self, world: &mut World, tile: Option<Tile>) {
        if tile != self.tile {
            let old = self.tile.filter(|_| self.owns_meter).map(|it| Command::Meter(it, false));
            let new =
                tile.filter(|&it| world.meter(it).is_none()).map(|it| Command::Meter(it, true));
            *self = Self { tile, owns_meter: new.is_some(), readings: VecDeque::new() };
            world.apply(&Vec::from_iter(old.into_iter().chain(new))).expect("they are on the grid");
        }
        let Some(tile) = tile else { return };
        let taken = world.delivered(tile).map(|kinds| kinds.iter().map(|&(_, count)| count).sum());
        let (tick, count) = (world.tick(), taken.or(world.meter(tile)).unwrap_or(0));
        if self.readings.back().is_none_or(|&(last, _)| last < tick) {
            self.readings.push_back((tick, count));
        }
        let window = WINDOW * u64::from(world.config().tick_rate);
        while self.readings.get(1).is_some_and(|&(then, _)| tick - then >= window) {
            self.readings.pop_front();
        }
    }

    /// The items a second that leave the tile's belts, or that its sink takes.
    pub fn flow(&self, world: &World) -> Option<f64> {
        let (&(then, before), &(now, after)) = self.readings.front().zip(self.readings.back())?;
        let seconds = (now - then) as f64 / f64::from(world.config().tick_rate);
        (seconds >= 1.0).then(|| after.saturating_sub(before) as f64 / seconds)
    }
}
