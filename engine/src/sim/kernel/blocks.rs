//! The data that the kernels work on, and the signatures that every kernel has.

use bytemuck::{Pod, Zeroable};

use crate::base::item::Kind;

/// How many items an [`ItemBlock`] holds.
pub(crate) const BLOCK_ITEMS: usize = 8;

/// Eight items in one cache line, as columns. A hand-over thus touches one line for its item.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct ItemBlock {
    /// Each item's distance less its belt's odometer: the first term of the gap clamp.
    pub stored: [i32; BLOCK_ITEMS],
    pub kinds: [Kind; BLOCK_ITEMS],
    /// How far each item is drawn to have moved in the last tick. It counts only for the items
    /// that their segment calls *recorded*.
    pub moved: [u16; BLOCK_ITEMS],
}

/// How many timers a [`TimerBlock`] holds.
pub(crate) const BLOCK_TIMERS: usize = 64;

/// How many entries past its last result a scan of timers may write.
pub(crate) const SPARE_INDICES: usize = 4;

/// The ticks at which some parts are due.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct TimerBlock(pub [u16; BLOCK_TIMERS]);

/// The terms of the gap clamp, for some consecutive items.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clamp {
    /// Wraps, as stored distances do: only their sum means anything.
    pub odometer: i32,
    /// The furthest that the first of the items can be.
    pub front: i32,
    pub spacing: i32,
}

/// The arguments of `write_back`. Cells are numbered from the start of the first block,
/// and `clamp.front` and `former_front` are the values for cell 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WriteBack {
    pub clamp: Clamp,
    /// What `clamp.front` was a tick ago.
    pub former_front: i32,
    /// How far the belt moved in the last tick.
    pub step: i32,
    /// No item is drawn behind this distance.
    pub least_drawn: i32,
    /// The cells from `start` up to `end` are written back, and all others are left as they are.
    pub start: i32,
    pub end: i32,
    /// The first cell that is *recorded*. From there on, the cells' `moved` is already valid.
    pub recorded: i32,
}

/// One set of kernels. A value exists only if the CPU can run them.
#[derive(Clone, Copy)]
pub(super) struct Functions {
    pub clamp: fn(&[i32], Clamp, &mut [i32]),
    pub write_back: fn(&mut [ItemBlock], &WriteBack),
    pub find_due: fn(&[TimerBlock], u16, &mut [u32]) -> usize,
}

/// `find_due`, given a function that compares a block and returns a bit for each timer.
#[inline(always)]
pub(super) fn list_matches(
    timers: &[TimerBlock],
    found: &mut [u32],
    matches: impl Fn(&TimerBlock) -> u64,
) -> usize {
    let mut count = 0;
    for (block, first) in timers.iter().zip((0..).step_by(BLOCK_TIMERS)) {
        let mut bits = matches(block);
        let (mut next, total) = (count, bits.count_ones() as usize);
        // Writing a few indices too many costs less than mispredicting where the loop ends.
        loop {
            for index in &mut found[next..next + SPARE_INDICES] {
                *index = first + bits.trailing_zeros();
                bits &= bits.wrapping_sub(1);
            }
            next += SPARE_INDICES;
            if bits == 0 {
                break;
            }
        }
        count += total;
    }
    count
}
