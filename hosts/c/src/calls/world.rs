//! Making a world, and running it.

use std::mem::MaybeUninit;

use beltwork::{Kernel, World};

use super::handle::{BwWorld, ask, change};
use crate::boundary::{BwStatus, Code, Reply, answer, codes, guard, read};
use crate::describe::{BwConfig, BwPart};

/// The instructions that a world's inner loops use. Every kernel gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct BwKernel(pub u32);

impl BwKernel {
    /// The fastest that this processor has. A new world uses it.
    pub const FASTEST: Self = Self(0);
    /// One item or run at a time.
    pub const SCALAR: Self = Self(1);
    /// The vectors that every processor of the target has: SSE2, NEON or wasm's SIMD.
    pub const WIDE: Self = Self(2);
    /// 256-bit vectors on x86-64.
    pub const AVX2: Self = Self(3);
    /// 512-bit vectors on x86-64.
    pub const AVX512: Self = Self(4);
}

codes!(BwKernel => Option<Kernel> {
    FASTEST => None,
    SCALAR => Some(Kernel::Scalar),
    WIDE => Some(Kernel::Wide),
    AVX2 => Some(Kernel::Avx2),
    AVX512 => Some(Kernel::Avx512),
});

/// Makes an empty world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_world_new(
    config: *const BwConfig,
    world: Option<&mut MaybeUninit<Box<BwWorld>>>,
) -> BwStatus {
    guard(|| {
        // SAFETY: `config` is null, or as long as it says.
        let config = unsafe { read(config, "config") }?.parse()?;
        answer(world, "world", BwWorld::new(World::new(config)?))
    })
}

/// Frees a world, and waits for its threads to end. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_free(world: Option<Box<BwWorld>>) {
    drop(world);
}

/// Gives the settings that a world was made with, with the defaults filled in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_world_config(
    world: Option<&BwWorld>,
    config: *mut BwConfig,
) -> BwStatus {
    ask(world, |host| {
        // SAFETY: `config` is null, or as long as it says.
        unsafe { Reply::new(config, "config") }?.write(BwConfig::describe(host.world.config()));
        Ok(())
    })
}

/// Says whether a part could be built in a world with some settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_config_check_part(
    config: *const BwConfig,
    part: *const BwPart,
) -> BwStatus {
    guard(|| {
        // SAFETY: both are null or as long as they say, and so are the part's lists.
        let (config, part) = unsafe { (read(config, "config")?.parse()?, BwPart::parse(part)?) };
        Ok(config.check_part(&part)?)
    })
}

/// Runs some ticks.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_step(world: Option<&mut BwWorld>, ticks: u64) -> BwStatus {
    change(world, |host| {
        host.threads.run(|| host.world.step_by(ticks));
        Ok(())
    })
}

/// Gives how many ticks have run.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_tick(
    world: Option<&BwWorld>,
    tick: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    ask(world, |host| answer(tick, "tick", host.world.tick()))
}

/// Gives a hash of all that decides the future, for peers to compare.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_state_hash(
    world: Option<&BwWorld>,
    hash: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    ask(world, |host| answer(hash, "hash", host.world.state_hash()))
}

/// Gives a world up to 256 threads of its own, which run its ticks while the caller waits. With 1,
/// as in a new world, it has none, and all runs on the caller's. Results stay the same.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_set_threads(world: Option<&mut BwWorld>, threads: u32) -> BwStatus {
    change(world, |host| {
        host.threads.set_count(threads)?;
        host.world.set_parallel_threshold(host.threads.threshold_in_force());
        Ok(())
    })
}

/// Sets how busy a tick must be for the next to use several threads, roughly in parts that act.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_set_parallel_threshold(
    world: Option<&mut BwWorld>,
    work: u64,
) -> BwStatus {
    change(world, |host| {
        host.threads.threshold = work;
        host.world.set_parallel_threshold(host.threads.threshold_in_force());
        Ok(())
    })
}

/// Gives that threshold, which counts only while the world has threads.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_parallel_threshold(
    world: Option<&BwWorld>,
    work: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    ask(world, |host| answer(work, "work", host.threads.threshold))
}

/// Chooses the kernel, or returns `BW_STATUS_UNSUPPORTED`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_set_kernel(world: Option<&mut BwWorld>, kernel: BwKernel) -> BwStatus {
    change(world, |host| {
        Ok(host.world.set_kernel(kernel.value("kernel")?.unwrap_or_else(Kernel::fastest))?)
    })
}

/// Gives the kernel in use.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_kernel(
    world: Option<&BwWorld>,
    kernel: Option<&mut MaybeUninit<BwKernel>>,
) -> BwStatus {
    ask(world, |host| answer(kernel, "kernel", BwKernel::of(host.world.kernel())))
}
