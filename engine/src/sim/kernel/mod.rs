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
mod blocks;
mod portable;
mod prefetch;
mod scalar;
#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code)]
mod wasm;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use std::fmt;

use self::blocks::Functions;

pub(crate) use blocks::{
    BLOCK_ITEMS, BLOCK_TIMERS, Clamp, ItemBlock, SPARE_INDICES, TimerBlock, WriteBack,
};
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

/// A [`Kernel`] that this CPU can run, with its functions.
#[derive(Clone, Copy)]
pub(crate) struct Kernels {
    pub kernel: Kernel,
    functions: Functions,
}

impl Kernels {
    pub fn new(kernel: Kernel) -> Option<Self> {
        let functions = match kernel {
            Kernel::Scalar => scalar::FUNCTIONS,
            Kernel::Wide => portable::FUNCTIONS,
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => x86::avx2()?,
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => x86::avx512()?,
            #[cfg(not(target_arch = "x86_64"))]
            Kernel::Avx2 | Kernel::Avx512 => return None,
        };
        Some(Self { kernel, functions })
    }

    pub fn fastest() -> Self {
        Kernel::ALL
            .iter()
            .rev()
            .copied()
            .find_map(Self::new)
            .expect("every CPU can run the portable kernels")
    }

    /// Applies the gap clamp. Stored distances fall by at least a spacing from each to the next.
    pub fn clamp(&self, stored: &[i32], terms: Clamp, distances: &mut [i32]) {
        debug_assert_eq!(stored.len(), distances.len());
        (self.functions.clamp)(stored, terms, distances);
    }

    /// Stores the clamped distances, so that the items no longer depend on their index. It also
    /// records how far each moved in the last tick, which the clamp can then no longer tell.
    pub fn write_back(&self, blocks: &mut [ItemBlock], terms: &WriteBack) {
        (self.functions.write_back)(blocks, terms);
    }

    /// Lists the indices of the timers that equal `now`, in order, and returns how many they are.
    /// `found` must have room for all the timers, and for [`SPARE_INDICES`] more.
    pub fn find_due(&self, timers: &[TimerBlock], now: u16, found: &mut [u32]) -> usize {
        (self.functions.find_due)(timers, now, found)
    }
}

#[cfg(test)]
mod tests;
