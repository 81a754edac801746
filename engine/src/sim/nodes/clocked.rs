//! What stations and processors share: a [`MachineState`], connected to a clock and to the shard's
//! reports.

use crate::base::geometry::Site;
use crate::base::ids::Handle;
use crate::base::memory::clone_in_place;
use crate::base::units::PowerLevel;
use crate::parts::machine::{Activity, Feed, MachineState};
use crate::sim::clocks::{ClockId, Clocks, RateClockKey};
use crate::sim::reports::Reports;
use crate::sim::segments::{Events, Segments};
use crate::sim::timers::{NEVER, Ticks, finite};

/// A machine, with the clock that its countdowns run by.
#[derive(Debug)]
pub(crate) struct ClockedMachine {
    pub state: MachineState,
    clock: ClockId,
}

clone_in_place!(ClockedMachine { state, clock });

impl ClockedMachine {
    pub(super) fn new(state: MachineState) -> Self {
        Self { state, clock: ClockId::default() }
    }

    #[inline(always)]
    pub fn is_on(&self, clocks: &Clocks) -> bool {
        clocks.rate(self.clock).is_on
    }

    /// Returns 0 if the machine has power. Otherwise returns [`NEVER`], and `waiter` is woken when
    /// the power returns.
    #[inline(always)]
    pub fn await_power(&self, clocks: &mut Clocks, waiter: Handle) -> Ticks {
        if self.is_on(clocks) {
            return 0;
        }
        clocks.stall(clocks.rate(self.clock).clock_key.power, waiter);
        NEVER
    }

    /// The low 64 bits of the clock's reading. They are enough, because only small differences
    /// between readings are used.
    #[inline(always)]
    pub(super) fn reading(&self, segments: &Segments) -> u64 {
        segments.clocks.rate(self.clock).reading(segments.tick()) as u64
    }

    /// Returns whether it has the power for a turn. `me` is its node's handle.
    #[inline(always)]
    pub(super) fn begin_turn(&mut self, segments: &mut Segments, me: Handle) -> bool {
        let is_on = self.await_power(&mut segments.clocks, me) == 0;
        if is_on {
            self.state.begin_turn(self.reading(segments));
        }
        is_on
    }

    /// Reports what the machine has done, and returns what its watchers may be waiting for.
    #[inline(always)]
    pub fn flush(&mut self, site: &Site, reports: &mut Reports) -> Events {
        let Reports { ledger, production, news, .. } = reports;
        let changes = self.state.flush(ledger, production, |it| news.push((*site, it)));
        Events::MAY_TAKE.when(changes.may_take).or(Events::MAY_GIVE.when(changes.may_give))
    }

    #[inline(always)]
    pub(super) fn next_turn(&self) -> Ticks {
        self.state.next_turn().map_or(NEVER, finite)
    }

    /// Changes a processor's machine between ticks, as a command does.
    pub fn operate<T>(
        &mut self,
        segments: &mut Segments,
        (me, site): (Handle, &Site),
        reports: &mut Reports,
        change: impl FnOnce(&mut MachineState) -> T,
    ) -> T {
        self.state.run_countdowns(self.reading(segments));
        let result = change(&mut self.state);
        self.flush(site, reports);
        segments.timers.wake(me, 1);
        result
    }

    pub(super) fn activity(&self, segments: &Segments) -> Activity {
        self.state.activity(self.reading(segments), self.is_on(&segments.clocks))
    }

    /// As [`MachineState::trial`], at the present power level.
    pub fn trial(
        &self,
        segments: &Segments,
        is_station: bool,
        feeds: &[Feed],
        drain: f64,
    ) -> Option<MachineState> {
        let reading = |tick| segments.clocks.rate(self.clock).reading(tick) as u64;
        self.state.trial((segments.tick(), reading), is_station, feeds, drain)
    }

    pub(super) fn attach(
        &mut self,
        segments: &mut Segments,
        clock_key: RateClockKey,
        level: PowerLevel,
    ) {
        let tick = segments.tick();
        self.clock = segments.clocks.acquire_rate(clock_key, level, tick);
        self.state.set_clock(self.reading(segments));
    }

    pub(super) fn detach(&mut self, segments: &mut Segments) -> RateClockKey {
        self.state.run_countdowns(self.reading(segments));
        segments.clocks.release_rate(self.clock);
        segments.clocks.rate(self.clock).clock_key
    }
}
