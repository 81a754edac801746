//! Timers for the nodes that cannot borrow a run's: they may have several runs, or none.

use crate::ids::{NodeAddress, NodeSlot};
use crate::kernel::{LANES, count_down, lanes_of, prefetch};
use crate::memory::{HeapSize, clone_in_place};

/// What calling such a node takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub address: NodeAddress,
    pub has_contacts: bool,
}

/// Aligned so that its timers can be counted down as vectors.
#[derive(Clone)]
#[repr(C, align(16))]
struct Block {
    /// Ticks until each node is called, or 0 for never.
    timers: [u8; LANES],
    clocks: [Option<Clock>; LANES],
}

#[derive(Default)]
pub(super) struct Clocks {
    /// By slot. A block is made when one of its nodes needs it.
    blocks: Vec<Option<Box<Block>>>,
    /// By block, whether any of its timers is running.
    running: Vec<bool>,
}

clone_in_place!(Clocks { blocks, running });

impl Clocks {
    pub fn set(&mut self, slot: NodeSlot, clock: Option<Clock>) {
        let index = slot.index() / LANES;
        if clock.is_some() {
            self.blocks.resize(self.blocks.len().max(index + 1), None);
            self.running.resize(self.blocks.len(), false);
            let empty = || Box::new(Block { timers: [0; LANES], clocks: [None; LANES] });
            self.blocks[index].get_or_insert_with(empty);
        }
        if let Some(Some(block)) = self.blocks.get_mut(index) {
            block.clocks[slot.index() % LANES] = clock;
        }
    }

    pub fn get(&self, slot: NodeSlot) -> Option<Clock> {
        self.blocks.get(slot.index() / LANES)?.as_ref()?.clocks[slot.index() % LANES]
    }

    pub fn prefetch(&self, slot: NodeSlot) {
        if let Some(Some(block)) = self.blocks.get(slot.index() / LANES) {
            prefetch(&block.timers, 0);
            prefetch(&block.clocks, slot.index() % LANES);
        }
    }

    /// Has a node called in `ticks`, or sooner.
    pub fn call_in(&mut self, slot: NodeSlot, ticks: u64) {
        if let Some(Some(block)) = self.blocks.get_mut(slot.index() / LANES) {
            block.timers[slot.index() % LANES] = ticks.min(u8::MAX.into()) as u8;
            self.running[slot.index() / LANES] = true;
        }
    }

    /// Counts a tick off every timer, and passes on the nodes whose timers ran out.
    pub fn tick(&mut self, mut ran_out: impl FnMut(NodeAddress)) {
        for (block, running) in self.blocks.iter_mut().zip(&mut self.running).filter(|it| *it.1) {
            let Some(block) = block else { continue };
            let due;
            (due, *running) = count_down(&mut block.timers);
            lanes_of(due).filter_map(|lane| block.clocks[lane]).for_each(|it| ran_out(it.address));
        }
    }
}

impl HeapSize for Clocks {
    fn heap_size(&self) -> usize {
        let blocks = self.blocks.iter().flatten().count();
        self.blocks.heap_size() + self.running.heap_size() + blocks * size_of::<Block>()
    }
}
