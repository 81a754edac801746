//! The inner loops that run on vectors, each beside a scalar twin.
//!
//! Among items of one speed, item `i` from the front stands at
//! `min(stored[i] + odometer, front - i * spacing)`. The first term is where it would be if nothing
//! had held it up, and the second is its place in the queue behind the first item. This formula is
//! the *gap clamp*. It lets a tick leave the items alone, and three kernels do the rest:
//!
//! - [`Kernels::clamp`] works out distances for a view, a hash or a save.
//! - [`Kernels::write_back`] stores them, before an item is added or removed in mid-belt.
//! - [`Kernels::find_due`] scans a column of timers for the parts that act in this tick.

#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod arm;
mod portable;
mod prefetch;
mod scalar;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use std::fmt;

use bytemuck::{Pod, Zeroable};

use crate::base::item::Kind;

pub(crate) use prefetch::{prefetch, prefetch_element};

/// The instructions that a world's inner loops use. Every kernel gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// One item or timer at a time: the oracle that the others are tested against.
    Scalar,
    /// The vectors that every processor of the target has: SSE2, NEON or wasm's SIMD.
    Wide,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// 512-bit vectors on x86-64.
    Avx512,
}

impl Kernel {
    /// Every kernel, slowest first.
    pub const ALL: &[Self] = &[Self::Scalar, Self::Wide, Self::Avx2, Self::Avx512];

    /// The fastest kernel that this processor can run. A new world uses it.
    pub fn fastest() -> Self {
        Kernels::fastest().kernel
    }

    /// Whether this processor can run the kernel.
    pub fn is_available(self) -> bool {
        Kernels::new(self).is_some()
    }

    /// The clamp across items by itself, given an odometer, a front and a spacing.
    #[cfg(feature = "bench-internals")]
    #[doc(hidden)]
    pub fn clamp(self, stored: &[i32], [odometer, front, spacing]: [i32; 3], out: &mut [i32]) {
        let kernels = Kernels::new(self).expect("the caller has checked that it is available");
        kernels.clamp(stored, Clamp { odometer, front, spacing }, out);
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Scalar => "scalar",
            Self::Wide => "wide",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}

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

/// The arguments of [`Kernels::write_back`]. Cells are numbered from the start of the first block,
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

/// One kernel's functions. A value exists only if the CPU can run them.
#[derive(Clone, Copy)]
pub(crate) struct Kernels {
    pub kernel: Kernel,
    clamp: fn(&[i32], Clamp, &mut [i32]),
    write_back: fn(&mut [ItemBlock], &WriteBack),
    find_due: fn(&[TimerBlock], u16, &mut [u32]) -> usize,
}

impl Kernels {
    const SCALAR: Self = Self {
        kernel: Kernel::Scalar,
        clamp: scalar::clamp,
        write_back: scalar::write_back,
        find_due: scalar::find_due,
    };
    const WIDE: Self = Self {
        kernel: Kernel::Wide,
        clamp: portable::clamp,
        write_back: portable::write_back,
        find_due: portable::find_due,
    };

    pub fn new(kernel: Kernel) -> Option<Self> {
        match kernel {
            Kernel::Scalar => Some(Self::SCALAR),
            Kernel::Wide => Some(Self::WIDE),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => x86::avx2(),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => x86::avx512(),
            #[cfg(not(target_arch = "x86_64"))]
            Kernel::Avx2 | Kernel::Avx512 => None,
        }
    }

    pub fn fastest() -> Self {
        Kernel::ALL.iter().rev().copied().find_map(Self::new).unwrap_or(Self::WIDE)
    }

    /// Applies the gap clamp. Stored distances fall by at least a spacing from each to the next.
    pub fn clamp(&self, stored: &[i32], terms: Clamp, distances: &mut [i32]) {
        debug_assert_eq!(stored.len(), distances.len());
        (self.clamp)(stored, terms, distances);
    }

    /// Stores the clamped distances, so that the items no longer depend on their index. It also
    /// records how far each moved in the last tick, which the clamp can then no longer tell.
    pub fn write_back(&self, blocks: &mut [ItemBlock], terms: &WriteBack) {
        (self.write_back)(blocks, terms);
    }

    /// Lists the indices of the timers that equal `now`, in order, and returns how many they are.
    /// `found` must have room for all the timers, and for [`SPARE_INDICES`] more.
    pub fn find_due(&self, timers: &[TimerBlock], now: u16, found: &mut [u32]) -> usize {
        (self.find_due)(timers, now, found)
    }
}

/// [`Kernels::find_due`], given a function that compares a block and returns a bit for each timer.
#[inline(always)]
fn list_matches(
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

#[cfg(test)]
mod tests;
