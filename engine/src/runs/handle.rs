//! What can be done to one run without looking at another.

use super::rack::{Marks, Rack};
use super::{Awaited, EMPTY, Link, Run, Runs};
use crate::ids::{RunId, Slot};
use crate::item::{Item, Kind};
use crate::kernel::{Block, LANES};
use crate::pool::Pool;
use crate::units::Speed;

/// The room that a chain must exceed to take an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Floor {
    Zero,
    /// Behind a connector with several inputs and several outputs.
    MinusOneSpacing,
}

impl Floor {
    /// Behind a connector. Without the deeper floor, connectors in series lock in phase and lose
    /// flow.
    pub const fn behind(several_inputs: bool, several_outputs: bool) -> Self {
        if several_inputs && several_outputs { Self::MinusOneSpacing } else { Self::Zero }
    }

    #[inline(always)]
    pub fn units(self, spacing: i32) -> i32 {
        match self {
            Self::Zero => 0,
            Self::MinusOneSpacing => -spacing,
        }
    }
}

/// A run with its columns and items, looked up once for all that a hand-over does to them.
pub(crate) struct RunMut<'a> {
    pub(super) run: &'a mut Run,
    pub(super) block: &'a mut Block,
    pub(super) marks: &'a mut Marks,
    lags: &'a [u16; LANES],
    pub(super) lane: usize,
    pub(super) pool: &'a mut Pool,
    pub(super) odometer: i32,
    pub spacing: i32,
    slot: Slot,
    ids: &'a Vec<RunId>,
    stirred: &'a mut Vec<RunId>,
}

impl Runs {
    /// A run, for changing. This wakes its rack.
    #[inline(always)]
    pub fn get_mut(&mut self, slot: Slot) -> RunMut<'_> {
        let (rack, lane) = slot.split();
        let Rack { alarms, marks, block, lags, runs, .. } = &mut self.racks[rack];
        (alarms.restless, self.is_awake) = (true, true);
        RunMut {
            odometer: runs[lane].odometer(self.clock),
            run: &mut runs[lane],
            block,
            marks,
            lags,
            lane,
            pool: &mut self.pool,
            spacing: self.spacing,
            slot,
            ids: &self.ids,
            stirred: &mut self.stirred,
        }
    }
}

impl RunMut<'_> {
    pub fn speed(&self) -> Speed {
        self.run.speed
    }

    /// Tells the inserters of a change, if any waits for it.
    #[inline(always)]
    pub(super) fn stir(&mut self, what: Awaited) {
        #[cold]
        fn list(stirred: &mut Vec<RunId>, ids: &[RunId], slot: Slot) {
            stirred.push(ids[slot.index()]);
        }
        if self.run.awaited.0 & what.0 != 0 {
            self.run.awaited = Awaited::NOTHING;
            list(self.stirred, self.ids, self.slot);
        }
    }

    /// Puts an item at the back, `distance` from the run's start.
    #[inline(always)]
    pub fn give(&mut self, distance: i32, item: Item) {
        let reach = distance - self.run.length;
        let (stored, was_empty) = (reach.wrapping_sub(self.odometer), self.run.ring.is_empty());
        self.stir(Awaited::ITEM);
        self.pool.push_back(&mut self.run.ring, stored, item);
        if was_empty {
            (self.block.front[self.lane], self.block.stop[self.lane]) = (reach, self.run.stop());
        }
    }

    /// Has the node behind a chain called no later than the tick in which `room` exceeds the floor.
    #[inline(always)]
    pub fn await_room(&mut self, room: i32, floor: Floor) {
        let run = &mut *self.run;
        if run.is_full(floor, self.spacing) {
            run.starved = Some(floor);
        } else if run.ring.is_empty() && !matches!(run.ahead, Link::Run(_)) {
            // A chain shorter than a spacing opens by being empty, before its room has grown.
            self.call_behind_in(1);
        } else {
            let missing = (floor.units(self.spacing) - room).max(0);
            self.block.entry_timer[self.lane] = run.ticks_to_cover(missing);
        }
    }

    /// Has the node behind a chain called in `ticks`, or sooner.
    #[inline(always)]
    pub fn call_behind_in(&mut self, ticks: u64) {
        self.block.entry_timer[self.lane] = ticks.min(u8::MAX.into()) as u8;
    }

    /// Has the node ahead of a chain called in `ticks`, or sooner.
    #[inline(always)]
    pub fn call_ahead_in(&mut self, ticks: u64) {
        self.block.exit_timer[self.lane] = ticks.min(u8::MAX.into()) as u8;
    }

    #[inline(always)]
    pub(super) fn overshoot(&self) -> Option<i32> {
        self.run.overshoot(self.block.front[self.lane])
    }

    #[inline(always)]
    pub(super) fn first_kind(&self) -> Kind {
        self.pool.first_item(&self.run.ring).kind()
    }

    /// Where the first item stood a tick ago, from the run's end, unless the run has a trail.
    #[inline(always)]
    pub(super) fn former_front(&self) -> i32 {
        let free = self.pool.first_stored(&self.run.ring).wrapping_add(self.odometer);
        let unheld = self.block.front[self.lane] + i32::from(self.lags[self.lane]);
        free.min(unheld) - self.run.speed.units()
    }

    /// Whether its first item is sure to stand past its end.
    #[inline(always)]
    pub(super) fn has_crosser(&self) -> bool {
        // An empty run's stop is far behind.
        self.block.front[self.lane].min(self.block.stop[self.lane]) > 0
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Item {
        self.stir(Awaited::ROOM);
        let mut front = self.block.front[self.lane] - self.spacing;
        let (item, next) = self.pool.pop_front(&mut self.run.ring);
        match next {
            Some(stored) => front = front.min(stored.wrapping_add(self.odometer)),
            None => self.block.stop[self.lane] = EMPTY,
        }
        self.block.front[self.lane] = front;
        item
    }

    #[inline(always)]
    pub(super) fn add_clearance(&mut self, items: i32) {
        self.stir(Awaited::ROOM);
        self.run.clearance += i64::from(items * self.spacing);
        self.block.stop[self.lane] = self.run.stop();
    }
}
