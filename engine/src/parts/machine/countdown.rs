//! The countdown that times a machine's waits and alarms.
//!
//! It counts working time, which passes more slowly at low power and stops at none. It is precise
//! to a fraction of a tick, so repeated waits do not drift. It is separate from the
//! [timers](crate::sim::timers) that schedule a node's turns.

use crate::base::units::Rate;
use crate::base::wire::{Read, Reader, Wire};

/// A tick at full power, in the unit that countdowns use.
const TICK: u64 = 1_000_000_000;

/// The longest time, at the highest tick rate.
const MOST: u64 = 10u64.pow(19);

/// The rate of the clock that a machine's countdowns run by.
pub(crate) const MACHINE_TIME: Rate = Rate { per_tick: TICK, per_item: TICK };

/// The time left, in billionths of a tick at full power.
///
/// A wait ends on a whole tick, so it usually overruns, and the time left goes negative. The next
/// wait is shortened by that much: waits of 1.5 ticks take 2 ticks and 1 tick in turn. The value is
/// stored with one tick added, so that it needs no sign.
#[derive(Clone, Copy, Debug)]
pub(super) struct Countdown(u64);

impl Default for Countdown {
    fn default() -> Self {
        Self(TICK)
    }
}

impl Countdown {
    pub const MAX_SECONDS: f64 = 1e6;

    pub fn allows(seconds: f64) -> bool {
        (0.0..=Self::MAX_SECONDS).contains(&seconds)
    }

    pub fn start(&mut self, seconds: f64, tick_rate: u16) {
        self.0 = self.0.min(TICK) + (seconds * 1e9).round() as u64 * u64::from(tick_rate);
    }

    /// Multiplies the time left by `to / from`, and rounds up.
    pub fn scale(&mut self, from: f64, to: f64) {
        let [from, to] = [from, to].map(|seconds| (seconds * 1e9).round() as u128);
        if from > 0 && !self.is_done() {
            self.0 = TICK + (u128::from(self.0 - TICK) * to).div_ceil(from).min(MOST.into()) as u64;
        }
    }

    /// The share that is done of a countdown that started from so many seconds.
    pub fn share_done(self, seconds: f64, tick_rate: u16) -> f32 {
        let left = self.0.saturating_sub(TICK) as f64 / TICK as f64 / f64::from(tick_rate);
        if left < seconds { (1.0 - left / seconds) as f32 } else { 0.0 }
    }

    #[inline]
    pub fn is_done(self) -> bool {
        self.0 <= TICK
    }

    /// The ticks until it is done, at full power.
    #[inline]
    pub fn ticks_left(self) -> u64 {
        (self.0 - 1) / TICK
    }

    /// Subtracts the time that has passed. The caller must advance a countdown in the very tick in
    /// which it ends, or the overrun would exceed a tick.
    #[inline]
    pub fn advance(&mut self, time: u64) {
        if !self.is_done() {
            debug_assert!(time < self.0, "a machine slept past the end of a timer");
            self.0 -= time;
        }
    }

    /// The whole state as one number, for the hash.
    pub fn bits(self) -> u64 {
        self.0.wrapping_sub(TICK)
    }
}

/// Saved as the time left and the overrun, of which at least one is zero.
impl Wire for Countdown {
    fn put(&self, bytes: &mut Vec<u8>) {
        (self.0.saturating_sub(TICK), TICK.saturating_sub(self.0)).put(bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        let is_sound = |&(left, over): &(u64, u64)| left <= MOST && over < TICK;
        let (left, over) = reader.get_if("a timer", is_sound)?;
        Ok(Self(TICK + left - over))
    }
}
