//! What happens to runs during a tick.

use super::{EMPTY, Link, Pace, Runs};
use crate::ids::Slot;
use crate::item::{Item, Kind};
use crate::kernel::{Kernels, LANES, prefetch};
use crate::units::{HALF_TILE, TILE};

/// Stored distances are rewritten this often. In a jam they run ahead of their items by up to half
/// a tile a tick, and would overflow after 2^16 ticks.
const REBASE_TICKS: usize = 1 << 14;

/// The room that a chain must exceed to take an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Floor {
    Zero,
    /// Behind a connector with several inputs and several outputs.
    MinusOneSpacing,
}

/// One end of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Entry,
    Exit,
}

impl Runs {
    /// The Reach step. Returns how many blocks were awake.
    pub fn reach(&mut self, kernels: &Kernels) -> usize {
        self.clock = self.clock.wrapping_add(1);
        let mut awake = 0;
        for (block, alarms) in self.blocks.iter_mut().zip(&mut self.alarms) {
            if alarms.restless {
                *alarms = kernels.advance(block);
                awake += 1;
            }
        }
        if awake > 0 {
            self.hold_back_paced();
        }
        let first = self.clock.cast_unsigned() as usize % REBASE_TICKS;
        for index in (first..self.runs.len()).step_by(REBASE_TICKS) {
            self.rebase(Slot(index as u32), kernels);
        }
        awake
    }

    fn hold_back_paced(&mut self) {
        self.prune_paced();
        for (index, &Pace { slot, ahead }) in self.paced.iter().enumerate() {
            if let Some(later) = self.paced.get(index + 16) {
                self.prefetch(later.ahead);
            }
            let room = self.room(ahead);
            let front = &mut self.blocks[slot.index() / LANES].front[slot.index() % LANES];
            *front = room.min(*front);
        }
    }

    pub fn block_count(&self) -> usize {
        self.alarms.len()
    }

    /// Clears a block's alarms at one end of its runs, and returns the runs that had one.
    #[inline(always)]
    pub fn take_alarms(&mut self, block: usize, end: End) -> impl Iterator<Item = Slot> + use<> {
        let alarms = &mut self.alarms[block];
        let mut bits = std::mem::take(match end {
            End::Entry => &mut alarms.entries,
            End::Exit => &mut alarms.exits,
        });
        std::iter::from_fn(move || {
            let lane = std::num::NonZero::new(bits)?.trailing_zeros();
            bits &= bits - 1;
            Some(Slot((block * LANES) as u32 + lane))
        })
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: Slot) {
        prefetch(&self.runs, slot.index());
    }

    /// Asks for the cells that an item leaving or entering a run will touch.
    #[inline(always)]
    pub fn prefetch_items(&self, slot: Slot, end: End) {
        let ring = &self[slot].ring;
        self.pool.prefetch(ring, if end == End::Exit { 0 } else { ring.len() });
    }

    /// The overshoot of the item on offer at the end of a chain's last run.
    #[inline(always)]
    pub fn offer(&self, exit: Slot) -> Option<i32> {
        let front = self.front(exit);
        (front > 0 && !self[exit].ring.is_empty()).then_some(front)
    }

    /// The kind of the item on offer.
    #[inline(always)]
    pub fn offered_kind(&self, exit: Slot) -> Kind {
        self.pool.kind(&self[exit].ring, 0)
    }

    /// Takes the item on offer out of its chain.
    #[inline(always)]
    pub fn take(&mut self, exit: Slot) -> Item {
        let item = self.pop(exit);
        if matches!(self[exit].behind, Link::Run(_)) || self[exit].starved.is_some() {
            self.pass_clearance_back(exit);
        }
        item
    }

    /// Tells the rest of a chain that there is room for one more item.
    fn pass_clearance_back(&mut self, mut slot: Slot) {
        while let Link::Run(behind) = self[slot].behind {
            self.add_clearance(behind, self.spacing);
            self.cross(behind, slot);
            slot = behind;
        }
        if let Some(floor) = self.runs[slot.index()].starved.take() {
            self.await_room(slot, self.room(slot), floor);
        }
    }

    /// Puts an item at the back of a chain, `distance` from its start.
    #[inline(always)]
    pub fn give(&mut self, entry: Slot, distance: i32, item: Item) {
        let run = &mut self.runs[entry.index()];
        let reach = distance - run.length;
        run.tail = reach.wrapping_sub(run.odometer(self.clock));
        self.pool.push_back(&mut run.ring, run.tail, item);
        if run.len() == 1 {
            let stop = run.stop();
            let (block, lane) = self.lane_mut(entry);
            (block.front[lane], block.stop[lane]) = (reach, stop);
        }
    }

    /// How far from a run's start an item could come in behind the others.
    /// Nothing overshoots by more than half a tile, so any greater room is as good as another.
    #[inline(always)]
    pub fn room(&self, slot: Slot) -> i32 {
        self.own_room(slot).unwrap_or_else(|| self.room_beyond(slot))
    }

    /// The room that a run's own items leave, if it has any.
    #[inline(always)]
    fn own_room(&self, slot: Slot) -> Option<i32> {
        let run = &self[slot];
        let mut front = self.front(slot);
        if run.dead_end {
            front = run.clearance.min(front.into()) as i32;
        }
        if run.ring.is_empty() {
            // If it was emptied in this very tick, it still has the room that its last item left.
            // So it does not matter whether the node at its end was called first.
            return (front > EMPTY / 2).then_some(run.length + front);
        }
        let free = run.tail.wrapping_add(run.odometer(self.clock)) - self.spacing;
        Some(run.length + free.min(front - run.len() as i32 * self.spacing))
    }

    #[inline(never)]
    fn room_beyond(&self, mut empty: Slot) -> i32 {
        let mut skipped = self[empty].length;
        while let Link::Run(ahead) = self[empty].ahead
            && skipped - self.spacing < HALF_TILE
        {
            if let Some(room) = self.own_room(ahead) {
                return skipped + room;
            }
            (empty, skipped) = (ahead, skipped + self[ahead].length);
        }
        TILE
    }

    #[inline(always)]
    pub fn floor(&self, floor: Floor) -> i32 {
        match floor {
            Floor::Zero => 0,
            Floor::MinusOneSpacing => -self.spacing,
        }
    }

    /// Has the node behind a chain called no later than the tick in which `room` exceeds the floor.
    #[inline(always)]
    pub fn await_room(&mut self, entry: Slot, room: i32, floor: Floor) {
        let run = &self[entry];
        // The item in the way is within a spacing of the start, and so in the first two runs.
        let speed = match run.ahead {
            Link::Run(ahead) if run.length < self.spacing => run.speed.max(self[ahead].speed),
            _ => run.speed,
        };
        let pull = if run.dead_end { 0 } else { speed.units() };
        let packed = run.length - run.len() as i32 * self.spacing + pull;
        let needed = self.floor(floor);
        if run.clearance + i64::from(packed) <= i64::from(needed) {
            self.runs[entry.index()].starved = Some(floor);
        } else if run.ring.is_empty() && !matches!(run.ahead, Link::Run(_)) {
            // A chain shorter than a spacing opens by being empty, before its room has grown.
            self.call_behind_in(entry, 1);
        } else {
            let missing = (needed - room).max(0).cast_unsigned();
            self.call_behind_in(entry, (missing / speed.units().cast_unsigned() + 1).into());
        }
    }

    /// Has the node behind a chain called in `ticks`, or sooner.
    #[inline(always)]
    pub fn call_behind_in(&mut self, entry: Slot, ticks: u64) {
        let (block, lane) = self.lane_mut(entry);
        block.entry_timer[lane] = ticks.min(u8::MAX.into()) as u8;
    }

    /// Has the node ahead of a chain called in `ticks`, or sooner.
    #[inline(always)]
    pub fn call_ahead_in(&mut self, exit: Slot, ticks: u64) {
        let (block, lane) = self.lane_mut(exit);
        block.exit_timer[lane] = ticks.min(u8::MAX.into()) as u8;
    }

    #[inline(always)]
    pub(super) fn front(&self, slot: Slot) -> i32 {
        let (block, lane) = self.lane(slot);
        block.front[lane]
    }

    /// Moves into the next run each item that is sure to stand there.
    #[inline(always)]
    pub fn cross(&mut self, slot: Slot, ahead: Slot) {
        while let Some(overshoot) = self.offer(slot).filter(|_| self[slot].clearance > 0) {
            let item = self.pop(slot);
            self.add_clearance(slot, -self.spacing);
            self.give(ahead, overshoot, item);
        }
    }

    #[inline(always)]
    fn pop(&mut self, slot: Slot) -> Item {
        let mut front = self.front(slot) - self.spacing;
        let run = &mut self.runs[slot.index()];
        let item = self.pool.pop_front(&mut run.ring);
        let emptied = run.ring.is_empty();
        if !emptied {
            front =
                front.min(self.pool.stored(&run.ring, 0).wrapping_add(run.odometer(self.clock)));
        }
        let (block, lane) = self.lane_mut(slot);
        block.front[lane] = front;
        if emptied {
            block.stop[lane] = EMPTY;
        }
        item
    }

    #[inline(always)]
    fn add_clearance(&mut self, slot: Slot, change: i32) {
        let run = &mut self.runs[slot.index()];
        run.clearance += i64::from(change);
        let stop = run.stop();
        let (block, lane) = self.lane_mut(slot);
        block.stop[lane] = stop;
    }
}
