//! The clocks by which belts, credits and machines' countdowns advance.
//!
//! No part stores its power level. Each refers to a clock, and the parts of a shard that have the
//! same power group and the same speed or rate share one. A belt's clock is an odometer, and a
//! rate's clock counts the credit earned since it was made. So a new power level changes a few
//! clocks and no part. Each speed and rate has its own clock so that rounding is exactly as the
//! rules say.

use std::num::NonZeroU32;

use crate::base::ids::Handle;
use crate::base::memory::{DeepMap, HeapSize, Set, clone_in_place};
use crate::base::units::{PowerLevel, Rate, Speed};
use crate::parts::part::PowerGroup;

/// The index of a [`BeltClock`] or a [`RateClock`] in its shard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ClockId(u32);

impl ClockId {
    /// The belt clock that never advances. It belongs to no real belt.
    pub const STILL: Self = Self(0);
}

/// A belt's power group and speed. Belts with the same drive share a [`BeltClock`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Drive {
    pub power: Option<PowerGroup>,
    /// At full power.
    pub speed: Speed,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct BeltClock {
    /// How far the belt has moved in all. It wraps.
    pub odometer: i32,
    /// The speed in this tick, or between ticks in the next.
    pub speed: i32,
    /// The speed in this tick, or between ticks in the last.
    pub step: i32,
    pub full_speed: i32,
    pub pace: Pace,
    pub drive: Drive,
    /// The power group as a number that compares without a branch. It is 0 for none.
    group: u64,
}

impl BeltClock {
    fn new(drive: Drive, speed: i32, full_speed: i32, odometer: i32) -> Self {
        let group = drive.power.map_or(0, |group| u64::from(group.0) + 1);
        Self { odometer, speed, step: 0, full_speed, pace: Pace::of(full_speed), drive, group }
    }

    /// The fewest ticks in which the belt can move further than a distance.
    #[inline(always)]
    pub fn ticks_to_pass(&self, distance: i32) -> u32 {
        self.pace.ticks_to_pass(distance)
    }

    /// Whether it moves no further than another in any tick, whatever the power levels.
    #[inline(always)]
    pub fn is_never_faster_than(&self, other: &Self) -> bool {
        (self.full_speed <= other.full_speed) & ((other.group == 0) | (other.group == self.group))
    }
}

/// A speed, stored as its reciprocal `multiplier / 2^shift`, because multiplying is quicker than
/// dividing. The multiplier is rounded up to 32 bits, which is exact for any 31-bit distance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    multiplier: NonZeroU32,
    shift: u32,
}

impl Pace {
    fn of(speed: i32) -> Self {
        let speed = u64::from(speed.cast_unsigned());
        let shift = 31 + speed.next_power_of_two().ilog2();
        let multiplier =
            u32::try_from((1u64 << shift).div_ceil(speed)).ok().and_then(NonZeroU32::new);
        Self { multiplier: multiplier.expect("the shift leaves exactly 32 bits"), shift }
    }

    /// The fewest ticks in which it covers more than a distance: `distance / speed + 1`.
    #[inline(always)]
    pub fn ticks_to_pass(self, distance: i32) -> u32 {
        let distance = u64::from(distance.max(0).cast_unsigned());
        ((distance * u64::from(self.multiplier.get())) >> self.shift) as u32 + 1
    }
}

/// A power group and a rate. Parts with the same key share a [`RateClock`]. A part with no rate has
/// a clock too, which only tells whether it has power.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RateClockKey {
    pub power: Option<PowerGroup>,
    /// At full power.
    pub rate: Option<Rate>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RateClock {
    /// The reading after the tick `since`.
    base: i128,
    since: u64,
    /// What it gains in a tick at the present level.
    pub per_tick: u64,
    /// What it gained in the tick `since`. Only drawing uses it.
    step: u64,
    pub clock_key: RateClockKey,
    pub is_on: bool,
}

impl RateClock {
    /// All that has been earned up to and in a tick, if the level stays as it is until then.
    #[inline(always)]
    pub fn reading(&self, tick: u64) -> i128 {
        self.base + (u128::from(self.per_tick) * u128::from(tick - self.since)).cast_signed()
    }

    /// What it gained in the last tick, even if the level has changed since.
    pub fn last_step(&self, tick: u64) -> u64 {
        if tick == self.since { self.step } else { self.per_tick }
    }

    fn set_level(&mut self, level: PowerLevel, tick: u64) {
        self.step = self.last_step(tick);
        (self.base, self.since) = (self.reading(tick), tick);
        self.per_tick = self.clock_key.rate.map_or(0, |rate| rate.at(level).per_tick);
        self.is_on = level.is_on();
    }
}

/// Clocks that are shared by key, each with a count of its users.
struct Shared<K, C> {
    clocks: Vec<C>,
    users: Vec<u32>,
    /// Sorted, so that the clocks of one power group are neighbours.
    by_key: Vec<(K, ClockId)>,
    vacant: Vec<ClockId>,
    has_unused: bool,
}

clone_in_place!(Shared<Drive, BeltClock> { clocks, users, by_key, vacant, has_unused });
clone_in_place!(Shared<RateClockKey, RateClock> { clocks, users, by_key, vacant, has_unused });

impl<K: Copy + Ord, C> Shared<K, C> {
    fn new(clocks: Vec<C>) -> Self {
        let users = vec![1; clocks.len()];
        Self { clocks, users, by_key: Vec::new(), vacant: Vec::new(), has_unused: false }
    }

    fn acquire(&mut self, key: K, make: impl FnOnce() -> C) -> ClockId {
        let place = self.by_key.binary_search_by_key(&key, |it| it.0).unwrap_or_else(|place| {
            let id = self.vacant.pop().unwrap_or(ClockId(self.clocks.len() as u32));
            match self.clocks.get_mut(id.0 as usize) {
                Some(unused) => *unused = make(),
                None => self.clocks.push(make()),
            }
            self.users.resize(self.clocks.len(), 0);
            self.by_key.insert(place, (key, id));
            place
        });
        let id = self.by_key[place].1;
        self.users[id.0 as usize] += 1;
        id
    }

    fn release(&mut self, id: ClockId) {
        self.users[id.0 as usize] -= 1;
        self.has_unused |= self.users[id.0 as usize] == 0;
    }

    fn drop_unused(&mut self) {
        if std::mem::take(&mut self.has_unused) {
            let unused = self.by_key.extract_if(.., |(_, id)| self.users[id.0 as usize] == 0);
            self.vacant.extend(unused.map(|(_, id)| id));
        }
    }

    /// Changes the clocks whose keys are of one group.
    fn change(
        &mut self,
        group: PowerGroup,
        group_of: impl Fn(K) -> Option<PowerGroup>,
        mut change: impl FnMut(&mut C),
    ) {
        let first = self.by_key.partition_point(|it| group_of(it.0) < Some(group));
        let members = self.by_key[first..].iter().take_while(|it| group_of(it.0) == Some(group));
        members.for_each(|&(_, id)| change(&mut self.clocks[id.0 as usize]));
    }

    fn heap_size(&self) -> usize {
        let index = self.users.heap_size() + self.by_key.heap_size() + self.vacant.heap_size();
        self.clocks.heap_size() + index
    }
}

/// All the clocks of a shard.
pub(crate) struct Clocks {
    belts: Shared<Drive, BeltClock>,
    rates: Shared<RateClockKey, RateClock>,
    /// The records that sleep for want of power, and are woken when their group's level rises.
    stalled: DeepMap<PowerGroup, Set<Handle>>,
    stopped_belts: bool,
}

clone_in_place!(Clocks { belts, rates, stalled, stopped_belts });

impl Default for Clocks {
    fn default() -> Self {
        // The still clock has a speed of 1, so that nothing that refers to it waits for power.
        let drive = Drive { power: None, speed: Speed::ZERO };
        let still = BeltClock::new(drive, 1, 1, 0);
        let (belts, rates) = (Shared::new(vec![still]), Shared::new(Vec::new()));
        Self { belts, rates, stalled: DeepMap::default(), stopped_belts: false }
    }
}

impl Clocks {
    #[inline(always)]
    pub fn belt(&self, id: ClockId) -> &BeltClock {
        &self.belts.clocks[id.0 as usize]
    }

    #[inline(always)]
    pub fn rate(&self, id: ClockId) -> &RateClock {
        &self.rates.clocks[id.0 as usize]
    }

    /// `level` is that of the drive's group.
    pub fn acquire_belt(&mut self, drive: Drive, level: PowerLevel) -> ClockId {
        let (speed, full_speed) = (drive.speed.at(level).units(), drive.speed.units());
        self.stopped_belts |= speed == 0;
        // The odometer starts just short of wrapping, so that every test crosses that point.
        let odometer = i32::MAX - 40 * full_speed;
        self.belts.acquire(drive, || BeltClock::new(drive, speed, full_speed, odometer))
    }

    pub fn acquire_rate(
        &mut self,
        clock_key: RateClockKey,
        level: PowerLevel,
        tick: u64,
    ) -> ClockId {
        self.rates.acquire(clock_key, || {
            let mut clock =
                RateClock { base: 0, since: tick, per_tick: 0, step: 0, clock_key, is_on: false };
            clock.set_level(level, tick);
            clock
        })
    }

    pub fn release_belt(&mut self, id: ClockId) {
        self.belts.release(id);
    }

    pub fn release_rate(&mut self, id: ClockId) {
        self.rates.release(id);
    }

    /// Frees the clocks that nothing uses. This is put off until the next tick has refreshed the
    /// limits, because a segment's lead may still use the clock of a segment that an edit has
    /// removed.
    pub fn drop_unused(&mut self) {
        self.belts.drop_unused();
        self.rates.drop_unused();
    }

    /// Whether any belt has too little power to move, or has had since the last tick.
    pub fn has_stopped_belts(&self) -> bool {
        self.stopped_belts
    }

    /// Moves every belt on by a tick.
    pub fn advance(&mut self) {
        self.stopped_belts = false;
        for &(_, id) in &self.belts.by_key {
            let clock = &mut self.belts.clocks[id.0 as usize];
            (clock.odometer, clock.step) = (clock.odometer.wrapping_add(clock.speed), clock.speed);
            self.stopped_belts |= clock.speed == 0;
        }
    }

    /// Changes a group's level once `tick` ticks have run.
    pub fn set_level(&mut self, group: PowerGroup, level: PowerLevel, tick: u64) {
        let set_speed = |clock: &mut BeltClock| {
            clock.speed = clock.drive.speed.at(level).units();
            self.stopped_belts |= clock.speed == 0;
        };
        self.belts.change(group, |it| it.power, set_speed);
        self.rates.change(group, |it| it.power, |clock| clock.set_level(level, tick));
    }

    /// Notes that a record sleeps until a group's level rises.
    #[cold]
    pub fn stall(&mut self, group: Option<PowerGroup>, handle: Handle) {
        if let Some(group) = group {
            self.stalled.entry(group).or_default().insert(handle);
        }
    }

    /// Removes and returns the records that wait for a group's level to rise.
    pub fn take_stalled(&mut self, group: PowerGroup) -> Set<Handle> {
        self.stalled.remove(&group).unwrap_or_default()
    }
}

impl HeapSize for Clocks {
    fn heap_size(&self) -> usize {
        let stalled: usize = self.stalled.values().map(Set::heap_size).sum();
        self.belts.heap_size() + self.rates.heap_size() + self.stalled.heap_size() + stalled
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::units::HALF_TILE;

    #[test]
    fn a_pace_divides_exactly_at_every_speed() {
        for speed in 1..=HALF_TILE {
            let furthest = i32::MAX / speed * speed;
            for distance in [0, speed - 1, speed, 7 * speed - 1, furthest - 1, furthest, i32::MAX] {
                let ticks = (distance / speed).cast_unsigned() + 1;
                assert_eq!(Pace::of(speed).ticks_to_pass(distance), ticks, "{distance}/{speed}");
            }
            assert_eq!(Pace::of(speed).ticks_to_pass(-speed), 1);
        }
    }
}
