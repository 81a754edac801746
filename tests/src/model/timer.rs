//! A job's wait, or an alarm.

use super::numbers::FULL_POWER;

/// Counted in nanoseconds divided by the tick rate and by a million, so every amount is whole.
#[derive(Clone, Debug)]
pub struct Timer {
    time: i128,
    tick_rate: i128,
}

impl Timer {
    pub fn new(tick_rate: u32) -> Self {
        Self { time: 0, tick_rate: tick_rate.into() }
    }

    pub fn allows(seconds: f64) -> bool {
        (0.0..=1e6).contains(&seconds)
    }

    pub fn start(&mut self, seconds: f64) {
        let nanoseconds = (seconds * 1e9).round() as i128;
        self.time = self.time.min(0) + nanoseconds * self.tick_rate * i128::from(FULL_POWER);
    }

    pub fn pass_time(&mut self, level: i64) {
        if !self.is_done() {
            self.time -= 1_000_000_000 * i128::from(level);
        }
    }

    pub fn is_done(&self) -> bool {
        self.time <= 0
    }
}
