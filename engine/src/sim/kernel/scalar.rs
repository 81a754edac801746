//! The scalar kernels, which handle one item or timer at a time.
//!
//! They are the reference that the vector kernels are tested against, and the easiest ones to read.

use super::blocks::{BLOCK_ITEMS, Clamp, Functions, ItemBlock, TimerBlock, WriteBack};

pub(super) const FUNCTIONS: Functions = Functions { clamp, write_back, find_due };

/// Front to back, each item held a spacing behind the one before it.
pub fn clamp(stored: &[i32], terms: Clamp, distances: &mut [i32]) {
    let mut limit = terms.front;
    for (distance, stored) in distances.iter_mut().zip(stored) {
        *distance = stored.wrapping_add(terms.odometer).min(limit);
        limit = *distance - terms.spacing;
    }
}

pub fn write_back(blocks: &mut [ItemBlock], terms: &WriteBack) {
    let Clamp { odometer, front, spacing } = terms.clamp;
    let drawn = |distance: i32| distance.max(terms.least_drawn);
    for cell in terms.start..terms.end {
        let (block, offset) =
            (&mut blocks[cell as usize / BLOCK_ITEMS], cell as usize % BLOCK_ITEMS);
        let free = block.stored[offset].wrapping_add(odometer);
        let now = free.min(front - cell * spacing);
        let former = if cell < terms.recorded {
            drawn((free - terms.step).min(terms.former_front - cell * spacing).min(now))
        } else {
            drawn(free) - i32::from(block.moved[offset])
        };
        block.stored[offset] = now.wrapping_sub(odometer);
        block.moved[offset] = (drawn(now) - former) as u16;
    }
}

pub fn find_due(timers: &[TimerBlock], now: u16, found: &mut [u32]) -> usize {
    let mut count = 0;
    for (&due, index) in timers.iter().flat_map(|block| &block.0).zip(0..) {
        if due == now {
            found[count] = index;
            count += 1;
        }
    }
    count
}
