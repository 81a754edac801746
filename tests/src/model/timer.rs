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

    /// Keeps the share that is done, of work that took `from` seconds and now takes `to`.
    pub fn scale(&mut self, [from, to]: [f64; 2]) {
        let [from, to] = [from, to].map(|seconds| (seconds * 1e9).round() as i128);
        if from > 0 && !self.is_done() {
            let unit = i128::from(FULL_POWER);
            self.time = (self.time / unit * to + from - 1) / from * unit;
        }
    }

    /// The share that is done of work that takes so many seconds.
    pub fn progress(&self, seconds: f64) -> f64 {
        let left = self.time.max(0) as f64 / 1e9 / self.tick_rate as f64 / FULL_POWER as f64;
        if seconds > 0.0 { (1.0 - left / seconds).max(0.0) } else { 0.0 }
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
