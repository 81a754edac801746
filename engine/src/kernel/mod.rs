//! The gap clamp, as vector kernels beside a scalar twin.
//!
//! Among items of one speed, item `i` from the front stands at
//! `min(stored[i] + odometer, front - i * spacing)`. So a tick need only move each run's `front`
//! ([`Kernels::advance`]), and distances are worked out when someone asks ([`Kernels::clamp`]).

mod portable;
mod prefetch;
mod scalar;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use std::fmt;

use bytemuck::{Pod, Zeroable};

pub(crate) use portable::count_down;
pub(crate) use prefetch::{prefetch, prefetch_at, prefetch_whole, prefetch_within};

/// The instructions that a world's inner loops use. Every kernel gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// One item or run at a time: the oracle that the others are tested against.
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

/// How many runs are advanced, and fall asleep, together.
pub(crate) const LANES: usize = 64;

/// The columns that every tick reads, for [`LANES`] runs. Distances count from a run's end.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block {
    /// The reach of the first item. It stands at `min(front, stop)`.
    pub front: [i32; LANES],
    /// As far as the first item can get until another item leaves the chain.
    pub stop: [i32; LANES],
    pub speed: [u16; LANES],
    /// Ticks until the node at the run's start is called, or 0 for never.
    pub entry_timer: [u8; LANES],
    /// Ticks until the node at the run's end is called, or 0 for never.
    pub exit_timer: [u8; LANES],
}

const _: () = assert!(size_of::<Block>() == 12 * LANES);

/// What happened in a block, one bit a run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Alarms {
    /// The first item has just reached past the run's end, or the exit timer has run out.
    pub exits: u64,
    /// The entry timer has run out.
    pub entries: u64,
    /// A front moved or a timer is running. Otherwise the next tick would change nothing.
    pub restless: bool,
}

/// The terms of the closed form, for a slice of a run's items.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clamp {
    /// Wraps, as stored distances do: only their sum means anything.
    pub odometer: i32,
    /// The furthest that the slice's first item can be.
    pub front: i32,
    pub spacing: i32,
}

/// One kernel's functions. To hold one is proof that the processor can run them.
#[derive(Clone, Copy)]
pub(crate) struct Kernels {
    pub kernel: Kernel,
    advance: fn(&mut Block) -> Alarms,
    clamp: fn(&[i32], Clamp, &mut [i32]),
}

impl Kernels {
    const SCALAR: Self =
        Self { kernel: Kernel::Scalar, advance: scalar::advance, clamp: scalar::clamp };
    const WIDE: Self =
        Self { kernel: Kernel::Wide, advance: portable::advance, clamp: portable::clamp };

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

    /// The clamp across runs: `front = min(front, stop) + speed`, and a tick off each timer.
    /// The `min` settles the last tick, and the sum is this tick's reach.
    pub fn advance(&self, block: &mut Block) -> Alarms {
        (self.advance)(block)
    }

    /// The clamp across items. Stored distances fall by at least a spacing from each to the next.
    pub fn clamp(&self, stored: &[i32], terms: Clamp, distances: &mut [i32]) {
        debug_assert_eq!(stored.len(), distances.len());
        (self.clamp)(stored, terms, distances);
    }
}

/// The lanes whose bits are set.
#[inline(always)]
pub(crate) fn lanes_of(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = std::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(lane as usize % LANES)
    })
}

#[cfg(test)]
mod tests;
