//! A machine's sense of time, which follows its power.

use crate::base::units::Rate;
use crate::base::wire::{Read, Reader, Wire};

/// A tick at full power, in the unit that timers count.
const TICK: u64 = 1_000_000_000;

/// The rate of the clock that a machine's timers run by.
pub(crate) const MACHINE_TIME: Rate = Rate { per_tick: TICK, per_item: TICK };

/// Time left, in billionths of a tick at full power. Below zero it is the fraction of a tick by
/// which the last wait overran, and which the next makes up. It is stored with a tick added, so
/// that it needs no sign.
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

    #[inline]
    pub fn is_done(self) -> bool {
        self.0 <= TICK
    }

    /// The ticks until it is done, at full power.
    #[inline]
    pub fn ticks_left(self) -> u64 {
        (self.0 - 1) / TICK
    }

    /// Takes off the time that has passed. A timer stops in the tick in which it is done, so the
    /// caller must not let that tick go by.
    #[inline]
    pub fn advance(&mut self, time: u64) {
        if !self.is_done() {
            debug_assert!(time < self.0, "a machine slept past the end of a timer");
            self.0 -= time;
        }
    }

    /// Tells any two timers apart.
    pub fn bits(self) -> u64 {
        self.0.wrapping_sub(TICK)
    }
}

/// The time that is left, and the time that it overran by. One of the two is zero.
impl Wire for Countdown {
    fn put(&self, bytes: &mut Vec<u8>) {
        (self.0.saturating_sub(TICK), TICK.saturating_sub(self.0)).put(bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        // The longest time, at the highest tick rate.
        const MOST: u64 = 10u64.pow(19);
        let is_sound = |&(left, over): &(u64, u64)| left <= MOST && over < TICK;
        let (left, over) = reader.get_if("a timer", is_sound)?;
        Ok(Self(TICK + left - over))
    }
}
