//! What happens to runs during a tick.

use super::{EMPTY, Link, Run, Runs};
use crate::ids::{NodeAddress, Slot};
use crate::item::{Item, Kind};
use crate::kernel::{Kernels, LANES};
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
        for index in (first..self.runs.capacity()).step_by(REBASE_TICKS) {
            if self.runs.contains(index) {
                self.rebase(Slot(index as u32), kernels);
            }
        }
        awake
    }

    fn hold_back_paced(&mut self) {
        self.prune_paced();
        for &slot in &self.paced {
            let Link::Run(ahead) = self[slot].ahead else { continue };
            let room = self.room(ahead);
            let front = &mut self.blocks[slot.index() / LANES].front[slot.index() % LANES];
            *front = room.min(*front);
        }
    }

    /// Moves on the items that reached into their next run, and calls each node that has a new
    /// offer or whose timer ran out.
    #[inline]
    pub fn answer_alarms(&mut self, mut call: impl FnMut(&mut Self, NodeAddress)) {
        for block in 0..self.alarms.len() {
            for slot in slots(block, std::mem::take(&mut self.alarms[block].exits)) {
                match self.runs.get(slot.index()).map(Run::ahead) {
                    Some(Link::Node(node)) => call(self, node),
                    Some(Link::Run(ahead)) => self.cross(slot, ahead),
                    _ => {}
                }
            }
            for slot in slots(block, std::mem::take(&mut self.alarms[block].entries)) {
                if let Some(Link::Node(node)) = self.runs.get(slot.index()).map(Run::behind) {
                    call(self, node);
                }
            }
        }
    }

    /// The overshoot of the item on offer at the end of a chain's last run.
    #[inline]
    pub fn offer(&self, exit: Slot) -> Option<i32> {
        let front = self.front(exit);
        (front > 0 && !self[exit].ring.is_empty()).then_some(front)
    }

    /// The kind of the item on offer.
    #[inline]
    pub fn offered_kind(&self, exit: Slot) -> Kind {
        self.pool.kind(&self[exit].ring, 0)
    }

    /// Takes the item on offer out of its chain.
    #[inline]
    pub fn take(&mut self, exit: Slot) -> Item {
        let item = self.pop(exit);
        let mut slot = exit;
        while let Link::Run(behind) = self[slot].behind {
            self.add_clearance(behind, self.spacing);
            self.cross(behind, slot);
            slot = behind;
        }
        if let Some(floor) = self.runs[slot.index()].starved.take() {
            self.await_room(slot, self.room(slot), floor);
        }
        item
    }

    /// Puts an item at the back of a chain, `distance` from its start.
    #[inline]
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
    #[inline]
    pub fn room(&self, mut slot: Slot) -> i32 {
        let mut end = 0;
        loop {
            let run = &self[slot];
            end += run.length;
            let mut front = self.front(slot);
            if run.dead_end {
                front = run.clearance.min(front.into()) as i32;
            }
            if !run.ring.is_empty() {
                let free = run.tail.wrapping_add(run.odometer(self.clock)) - self.spacing;
                return end + free.min(front - run.len() as i32 * self.spacing);
            }
            // A run that was emptied in this very tick still has the room that its last item left,
            // so it does not matter whether the node at its end was called first.
            if front > EMPTY / 2 {
                return end + front;
            }
            match run.ahead {
                Link::Run(ahead) if end - self.spacing < HALF_TILE => slot = ahead,
                _ => return TILE,
            }
        }
    }

    #[inline]
    pub fn floor(&self, floor: Floor) -> i32 {
        match floor {
            Floor::Zero => 0,
            Floor::MinusOneSpacing => -self.spacing,
        }
    }

    /// Has the node behind a chain called no later than the tick in which `room` exceeds the floor.
    #[inline]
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
    #[inline]
    pub fn call_behind_in(&mut self, entry: Slot, ticks: u64) {
        let (block, lane) = self.lane_mut(entry);
        block.entry_timer[lane] = ticks.min(u8::MAX.into()) as u8;
    }

    /// Has the node ahead of a chain called in `ticks`, or sooner.
    #[inline]
    pub fn call_ahead_in(&mut self, exit: Slot, ticks: u64) {
        let (block, lane) = self.lane_mut(exit);
        block.exit_timer[lane] = ticks.min(u8::MAX.into()) as u8;
    }

    #[inline]
    pub(super) fn front(&self, slot: Slot) -> i32 {
        let (block, lane) = self.lane(slot);
        block.front[lane]
    }

    /// Moves into the next run each item that is sure to stand there.
    fn cross(&mut self, slot: Slot, ahead: Slot) {
        while let Some(overshoot) = self.offer(slot).filter(|_| self[slot].clearance > 0) {
            let item = self.pop(slot);
            self.add_clearance(slot, -self.spacing);
            self.give(ahead, overshoot, item);
        }
    }

    #[inline]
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

    #[inline]
    fn add_clearance(&mut self, slot: Slot, change: i32) {
        let run = &mut self.runs[slot.index()];
        run.clearance += i64::from(change);
        let stop = run.stop();
        let (block, lane) = self.lane_mut(slot);
        block.stop[lane] = stop;
    }
}

/// The slots of a block whose bits are set.
#[inline]
fn slots(block: usize, mut bits: u64) -> impl Iterator<Item = Slot> {
    std::iter::from_fn(move || {
        let lane = std::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(Slot((block * LANES) as u32 + lane))
    })
}
