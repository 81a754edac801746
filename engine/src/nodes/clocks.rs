//! Timers for the nodes that cannot borrow a run's: they may have several runs, or none.

use crate::geometry::Tile;
use crate::ids::{NodeAddress, NodeSlot};
use crate::kernel::{LANES, count_down, lanes_of};
use crate::memory::HeapSize;

/// What calling such a node takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub address: NodeAddress,
    /// Its tile, if it has contacts.
    pub contacts_at: Option<Tile>,
}

#[derive(Clone)]
struct Block {
    /// Ticks until each node is called, or 0 for never.
    timers: [u8; LANES],
    clocks: [Option<Clock>; LANES],
}

#[derive(Clone, Default)]
pub(super) struct Clocks {
    /// By slot. A block is made when one of its nodes needs it, and comes with whether any of its
    /// timers is running.
    blocks: Vec<(Option<Box<Block>>, bool)>,
}

impl Clocks {
    pub fn set(&mut self, slot: NodeSlot, clock: Option<Clock>) {
        let index = slot.index() / LANES;
        if clock.is_some() {
            self.blocks.resize(self.blocks.len().max(index + 1), (None, false));
            let empty = || Box::new(Block { timers: [0; LANES], clocks: [None; LANES] });
            self.blocks[index].0.get_or_insert_with(empty);
        }
        if let Some((Some(block), _)) = self.blocks.get_mut(index) {
            block.clocks[slot.index() % LANES] = clock;
        }
    }

    pub fn get(&self, slot: NodeSlot) -> Option<Clock> {
        self.blocks.get(slot.index() / LANES)?.0.as_ref()?.clocks[slot.index() % LANES]
    }

    /// Has a node called in `ticks`, or sooner.
    pub fn call_in(&mut self, slot: NodeSlot, ticks: u64) {
        if let Some((Some(block), running)) = self.blocks.get_mut(slot.index() / LANES) {
            block.timers[slot.index() % LANES] = ticks.min(u8::MAX.into()) as u8;
            *running = true;
        }
    }

    /// Counts a tick off every timer, and passes on the nodes whose timers ran out.
    pub fn tick(&mut self, mut ran_out: impl FnMut(NodeAddress)) {
        for (block, running) in self.blocks.iter_mut().filter(|(_, running)| *running) {
            let Some(block) = block else { continue };
            let due;
            (due, *running) = count_down(&mut block.timers);
            lanes_of(due).filter_map(|lane| block.clocks[lane]).for_each(|it| ran_out(it.address));
        }
    }
}

impl HeapSize for Clocks {
    fn heap_size(&self) -> usize {
        let blocks = self.blocks.iter().filter(|(block, _)| block.is_some()).count();
        self.blocks.heap_size() + blocks * size_of::<Block>()
    }
}
