//! Letting items through at a rate: the *credit* of a source, sink or inserter (a token bucket).
//!
//! Credit is not added tick by tick. A limiter stores the reading of its [clock](super::clocks) at
//! which it can next pay for an item, so it costs nothing while it waits or when its power changes.

use super::clocks::{ClockId, Clocks, RateClock, RateClockKey};
use super::segments::Segments;
use super::timers::{NEVER, Ticks, finite};
use crate::base::ids::Handle;
use crate::base::units::PowerLevel;
use crate::base::wire::{Read, Reader};

/// The credit of one part. A part with no rate has a limiter too, which only tells whether it has
/// power.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(crate) struct RateLimiter {
    /// The clock's reading at which the next item can be paid for. While the limiter is in no
    /// shard, this is relative to a reading of zero.
    ready_at: i128,
    clock: ClockId,
}

impl Default for RateLimiter {
    /// Its credit is just short of one item.
    fn default() -> Self {
        Self { ready_at: 1, clock: ClockId::default() }
    }
}

impl RateLimiter {
    /// A [timer](Self::start_timer) that is done.
    pub fn done() -> Self {
        Self { ready_at: 0, ..Self::default() }
    }

    /// Acquires a clock in a shard. `level` is that of the key's power group.
    pub fn attach(&mut self, segments: &mut Segments, clock_key: RateClockKey, level: PowerLevel) {
        let tick = segments.tick();
        self.clock = segments.clocks.acquire_rate(clock_key, level, tick);
        self.ready_at += self.clock(&segments.clocks).reading(tick);
    }

    /// Leaves a shard, and keeps its credit.
    pub fn detach(&mut self, segments: &mut Segments) -> RateClockKey {
        let clock = *self.clock(&segments.clocks);
        self.ready_at -= clock.reading(segments.tick());
        segments.clocks.release_rate(self.clock);
        clock.clock_key
    }

    #[inline(always)]
    pub fn clock<'a>(&self, clocks: &'a Clocks) -> &'a RateClock {
        clocks.rate(self.clock)
    }

    /// Whether it has enough power ever to let an item through.
    #[inline(always)]
    pub fn is_earning(&self, clocks: &Clocks) -> bool {
        let clock = self.clock(clocks);
        if clock.clock_key.rate.is_some() { clock.per_tick > 0 } else { clock.is_on }
    }

    /// Its rate at the present power level, if it has one.
    pub fn items_a_tick(&self, clocks: &Clocks) -> Option<f64> {
        let clock = self.clock(clocks);
        Some(clock.per_tick as f64 / clock.clock_key.rate?.per_item as f64)
    }

    /// Whether an item may pass in a tick.
    #[inline(always)]
    pub fn is_open(&self, clocks: &Clocks, tick: u64) -> bool {
        let clock = self.clock(clocks);
        match clock.clock_key.rate {
            None => clock.is_on,
            Some(_) => clock.per_tick > 0 && clock.reading(tick) >= { self.ready_at },
        }
    }

    /// The fewest ticks until an item may pass, which are 0 if one may now. If the limiter lacks
    /// the power, `waiter` is woken when that rises.
    #[inline(always)]
    pub fn await_credit(&self, segments: &mut Segments, waiter: Handle) -> Ticks {
        let clock = self.clock(&segments.clocks);
        if !self.is_earning(&segments.clocks) {
            segments.clocks.stall(clock.clock_key.power, waiter);
            return NEVER;
        }
        let Some(rate) = clock.clock_key.rate else { return 0 };
        match self.ready_at - clock.reading(segments.tick()) {
            ..=0 => 0,
            missing => finite((missing as u64).div_ceil(rate.per_tick)),
        }
    }

    /// Pays for some items. It needs the credit for just one, and owes the rest.
    #[inline(always)]
    pub fn pass(&mut self, clocks: &Clocks, tick: u64, items: u8) {
        let clock = self.clock(clocks);
        if let Some(rate) = clock.clock_key.rate {
            // Credit from earlier ticks is capped just short of one item. So a part that has waited
            // saves up no burst, while a busy part loses no fraction.
            let earliest = clock.reading(tick) - i128::from(clock.per_tick) + 1;
            self.ready_at =
                earliest.max(self.ready_at) + i128::from(rate.per_item * u64::from(items));
        }
    }

    /// Uses it as a plain timer, which is done once its clock has advanced by `time`.
    #[inline(always)]
    pub fn start_timer(&mut self, segments: &Segments, time: u64) {
        self.ready_at = self.clock(&segments.clocks).reading(segments.tick()) + i128::from(time);
    }

    /// Multiplies the time left of a running timer that is in no shard by `to / from`, and rounds
    /// up.
    pub fn scale_detached(&mut self, from: u64, to: u64) {
        let left = { self.ready_at }.max(0).cast_unsigned();
        self.ready_at = (left * u128::from(to)).div_ceil(from.into()).cast_signed();
    }

    /// The time that such a timer has left. It is negative once the timer is overdue.
    #[inline(always)]
    pub fn time_left(&self, segments: &Segments) -> i128 {
        self.ready_at - self.clock(&segments.clocks).reading(segments.tick())
    }

    /// The credit in a tick, if it has a rate. It is negative while a stack is being paid off.
    pub fn credit(&self, clocks: &Clocks, tick: u64) -> Option<i64> {
        let clock = self.clock(clocks);
        let per_item = clock.clock_key.rate?.per_item;
        let earned = clock.reading(tick) - self.ready_at + i128::from(per_item);
        Some(earned.min((per_item - 1 + clock.per_tick).into()) as i64)
    }

    /// The credit that it takes into the next tick, which is what a save holds.
    pub fn carried_credit(&self, segments: &Segments) -> u64 {
        let credit = self.credit(&segments.clocks, segments.tick()).unwrap_or(0).max(0);
        credit.cast_unsigned().min(self.most_carried(&segments.clocks))
    }

    /// What it still owes for a stack. Its carried credit is zero while that is not.
    pub fn debt(&self, segments: &Segments) -> u64 {
        self.credit(&segments.clocks, segments.tick()).unwrap_or(0).min(0).unsigned_abs()
    }

    /// Loads a saved debt, after the credit.
    pub fn load_debt(&mut self, reader: &mut Reader, clocks: &Clocks) -> Read<()> {
        let most =
            self.clock(clocks).clock_key.rate.map_or(0, |it| it.per_item * u64::from(u8::MAX));
        reader.get_if("a debt", |&it: &u64| it <= most).map(|it| self.ready_at += i128::from(it))
    }

    pub fn most_carried(&self, clocks: &Clocks) -> u64 {
        self.clock(clocks).clock_key.rate.map_or(0, |rate| rate.per_item - 1)
    }

    /// Loads a saved credit. Returns the delay that is saved after it, which may be at most
    /// `longest`.
    pub fn load(&mut self, reader: &mut Reader, segments: &Segments, longest: u64) -> Read<u64> {
        let most = self.most_carried(&segments.clocks);
        let credit = reader.get_if("a credit", |&it: &u64| it <= most)?;
        let reading = self.clock(&segments.clocks).reading(segments.tick());
        self.ready_at = reading + i128::from(most + 1 - credit);
        reader.get_if("a delay", |&it: &u64| it <= longest)
    }
}
