//! Turning the time between frames into ticks.

use std::ops::RangeInclusive;

/// Time runs at two to one of these powers.
const GEARS: RangeInclusive<i32> = -4..=5;

/// A longer frame counts as this long, so that one slow frame does not make the next slower still.
const LONGEST_FRAME: f64 = 0.25;

/// How fast a world runs, and how far it is between two ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    gear: i32,
    is_paused: bool,
    fraction: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { gear: 0, is_paused: false, fraction: 1.0 }
    }
}

impl Clock {
    /// Seconds of the game to each real one, while it runs.
    pub fn speed(&self) -> f64 {
        2f64.powi(self.gear)
    }

    /// Whether time stands still.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// How far the picture is from the last tick to this one.
    pub fn fraction(&self) -> f32 {
        self.fraction as f32
    }

    pub(crate) fn shift(&mut self, gears: i32) {
        self.gear = (self.gear + gears).clamp(*GEARS.start(), *GEARS.end());
    }

    pub(crate) fn toggle(&mut self) {
        self.is_paused = !self.is_paused;
    }

    /// Pauses, with the picture at the world's own tick.
    pub(crate) fn halt(&mut self) {
        (self.is_paused, self.fraction) = (true, 1.0);
    }

    /// Lets some seconds go by, and returns how many ticks are due.
    pub(crate) fn advance(&mut self, seconds: f64, tick_rate: u32) -> u64 {
        if self.is_paused {
            return 0;
        }
        let owed = self.fraction + seconds.min(LONGEST_FRAME) * self.speed() * f64::from(tick_rate);
        self.fraction = owed.fract();
        owed as u64
    }
}
