//! When each record of a shard is next looked at.
//!
//! Every part sleeps until a tick that it has computed, or until another part wakes it. Waking a
//! part too early only costs time: it finds nothing to do, and computes a new tick. Waking it too
//! late is a bug. So every estimate assumes the best case, such as full power and a clear belt.
//!
//! The timers of each role are one column of 16-bit ticks. A vector scan finds those that are due,
//! in memory order, and a column in which nothing is due for a while is not scanned at all.

use bytemuck::{cast_slice, cast_slice_mut};

use super::kernel::{BLOCK_TIMERS, Kernels, SPARE_INDICES, TimerBlock};
use crate::base::ids::{Handle, Role, Slot};
use crate::base::memory::{self, HeapSize, clone_in_place};

/// How many ticks from now something is due. To [wake](Timers::wake) a part in 0 ticks is to give
/// it a turn in this tick, or in the next if that is too late. A part [sleeps](Timers::sleep) for 1
/// or more.
pub(crate) type Ticks = u32;

/// A wait of this long or longer never ends by itself.
pub(crate) const NEVER: Ticks = 1 << 28;

/// A column holds a tick's low 15 bits, so a longer wait is taken in steps of this length.
const LONGEST_WAIT: Ticks = (1 << 14) - 1;
const TICK_MASK: u16 = (1 << 15) - 1;

/// The entry of a part that has no timer running. It equals no tick.
const UNSET: u16 = u16::MAX;

/// A wait that may be very long, but does end.
#[inline(always)]
pub(crate) fn finite(ticks: u64) -> Ticks {
    ticks.min(LONGEST_WAIT.into()) as Ticks
}

struct Column {
    blocks: Vec<TimerBlock>,
    /// Nothing is due before this tick. Setting any timer resets it to 0.
    idle_until: u64,
    /// The shortest wait that can be set: 0 until the column has been scanned in this tick, and
    /// then 1.
    least_wait: Ticks,
}

clone_in_place!(Column { blocks, idle_until, least_wait });

pub(crate) struct Timers {
    columns: [Column; Role::ALL.len()],
    /// The tick under way, or between ticks the last one.
    tick: u64,
}

clone_in_place!(Timers { columns, tick });

/// Scratch for the slots that are due.
#[derive(Default)]
pub(crate) struct DueList {
    slots: Vec<u32>,
}

impl Timers {
    pub fn new(tick: u64) -> Self {
        let empty = |_| Column { blocks: Vec::new(), idle_until: 0, least_wait: 1 };
        Self { columns: Role::ALL.map(empty), tick }
    }

    #[inline(always)]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn begin_tick(&mut self) {
        self.tick += 1;
        self.columns.iter_mut().for_each(|column| column.least_wait = 0);
    }

    /// Gives a new record a timer, which is due at once.
    pub fn add(&mut self, handle: Handle) {
        let blocks = &mut self.columns[handle.role() as usize].blocks;
        while blocks.len() <= handle.slot().index() / BLOCK_TIMERS {
            memory::reserve(blocks, 1);
            blocks.push(TimerBlock([UNSET; BLOCK_TIMERS]));
        }
        self.wake(handle, 0);
    }

    /// Sets the timer of a part that has just had its turn. Unlike [`Self::wake`], this overwrites
    /// an earlier time.
    #[inline(always)]
    pub fn sleep(&mut self, role: Role, slot: Slot, ticks: Ticks) {
        debug_assert!(ticks > 0, "a part has one turn in a tick");
        let due = (self.tick as u16).wrapping_add(ticks.min(LONGEST_WAIT) as u16) & TICK_MASK;
        *self.columns[role as usize].entry(slot) = if ticks < NEVER { due } else { UNSET };
    }

    /// Makes a part due in `ticks` ticks, unless it is already due sooner.
    #[inline]
    pub fn wake(&mut self, handle: Handle, ticks: Ticks) {
        if ticks >= NEVER {
            return;
        }
        let (column, now) = (&mut self.columns[handle.role() as usize], self.tick as u16);
        let ticks = ticks.clamp(column.least_wait, LONGEST_WAIT) as u16;
        let due = column.entry(handle.slot());
        *due = now.wrapping_add(ticks.min(remaining(*due, now))) & TICK_MASK;
    }

    /// Lists the slots of one role that are due in this tick, and clears their timers.
    #[inline]
    pub fn take_due<'a>(
        &mut self,
        role: Role,
        kernels: &Kernels,
        list: &'a mut DueList,
    ) -> &'a mut [u32] {
        let column = &mut self.columns[role as usize];
        column.least_wait = 1;
        if self.tick < column.idle_until { &mut [] } else { column.scan(self.tick, kernels, list) }
    }
}

/// The ticks until an entry is due. That is 2^15 or more for one that is unset.
#[inline(always)]
fn remaining(due: u16, now: u16) -> u16 {
    due.wrapping_sub(now) & TICK_MASK | due & !TICK_MASK
}

impl Column {
    /// An entry, for writing.
    #[inline(always)]
    fn entry(&mut self, slot: Slot) -> &mut u16 {
        self.idle_until = 0;
        &mut cast_slice_mut(&mut self.blocks)[slot.index()]
    }

    fn scan<'a>(&mut self, tick: u64, kernels: &Kernels, list: &'a mut DueList) -> &'a mut [u32] {
        let (now, timers) = (tick as u16 & TICK_MASK, self.blocks.len() * BLOCK_TIMERS);
        if list.slots.len() < timers + SPARE_INDICES {
            list.slots.resize(timers + SPARE_INDICES, 0);
        }
        let count = kernels.find_due(&self.blocks, now, &mut list.slots);
        if count == 0 {
            let entries: &[u16] = cast_slice(&self.blocks);
            let soonest = entries.iter().fold(UNSET, |least, &it| least.min(remaining(it, now)));
            self.idle_until =
                if soonest > TICK_MASK { u64::MAX } else { tick + u64::from(soonest) };
        }
        let (due, entries) = (&mut list.slots[..count], cast_slice_mut(&mut self.blocks));
        due.iter().for_each(|&slot| entries[slot as usize] = UNSET);
        due
    }
}

impl HeapSize for Timers {
    fn heap_size(&self) -> usize {
        self.columns.iter().map(|column| column.blocks.heap_size()).sum()
    }
}

impl HeapSize for DueList {
    fn heap_size(&self) -> usize {
        self.slots.heap_size()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ticks, of the next 70,000, in which the first source is due.
    fn due_ticks(timers: &mut Timers) -> Vec<u64> {
        let (start, mut list) = (timers.tick(), DueList::default());
        let is_due = |_: &u64| {
            timers.begin_tick();
            timers.take_due(Role::Source, &Kernels::fastest(), &mut list) == [0]
        };
        (start + 1..start + 70_000).filter(is_due).collect()
    }

    #[test]
    fn a_timer_fires_once_at_the_soonest_tick_that_it_was_given() {
        let (mut timers, source) = (Timers::new(32_760), Handle::new(Role::Source, Slot(0)));
        timers.add(source);
        timers.sleep(Role::Source, Slot(0), 50);
        timers.wake(source, 20);
        timers.wake(source, 30);
        assert_eq!(due_ticks(&mut timers), [32_780]);
    }

    #[test]
    fn a_long_wait_ends_early_and_an_endless_one_does_not_end() {
        let mut timers = Timers::new(0);
        timers.add(Handle::new(Role::Source, Slot(0)));
        timers.sleep(Role::Source, Slot(0), NEVER - 1);
        assert_eq!(due_ticks(&mut timers), [u64::from(LONGEST_WAIT)]);
        timers.sleep(Role::Source, Slot(0), NEVER);
        assert_eq!(due_ticks(&mut timers), []);
    }
}
