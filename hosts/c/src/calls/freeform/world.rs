//! Making a free-form world, and running it.

use std::mem::MaybeUninit;

use beltwork::free::{Arrival, Event, Handle, World};
use beltwork::{Kernel, Refusal, VisibleArm3, VisibleItem3};

use crate::boundary::{BwStatus, Code, Reply, answer, guard, read};
use crate::calls::handle::{Guarded, Opaque, ask, change};
use crate::calls::threads::Threads;
use crate::calls::views::Spares;
use crate::calls::{BwKernel, BwStats};
use crate::describe::BwConfig;

/// A factory with no grid: parts at points in 3D, the belts between them, and the items on those.
pub struct BwFreeform(Guarded<FreeformHost>);

/// A world, with what a game in Rust would keep beside it.
pub(in crate::calls) struct FreeformHost {
    pub world: World,
    pub threads: Threads,
    pub events: Vec<Event>,
    pub arrivals: Vec<Arrival>,
    pub refusals: Vec<Refusal>,
    pub items: Spares<VisibleItem3>,
    pub arms: Spares<VisibleArm3>,
    pub handles: Spares<Handle>,
}

impl Opaque for BwFreeform {
    type Host = FreeformHost;

    fn open(&self) -> &Guarded<FreeformHost> {
        &self.0
    }

    fn open_mut(&mut self) -> &mut Guarded<FreeformHost> {
        &mut self.0
    }
}

impl BwFreeform {
    pub(super) fn new(mut world: World) -> Box<Self> {
        let threads = Threads::none(world.parallel_threshold());
        world.set_parallel_threshold(threads.threshold_in_force());
        let (events, arrivals, refusals, items, arms, handles) = Default::default();
        let host =
            FreeformHost { world, threads, events, arrivals, refusals, items, arms, handles };
        Box::new(Self(Guarded { host, has_panicked: false.into() }))
    }
}

/// Makes an empty free-form world. The settings `join` and `model` do not count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_new(
    config: *const BwConfig,
    world: Option<&mut MaybeUninit<Box<BwFreeform>>>,
) -> BwStatus {
    guard(|| {
        // SAFETY: `config` is null, or as long as it says.
        let config = unsafe { read(config, "config") }?.parse()?;
        answer(world, "world", BwFreeform::new(World::new(config)?))
    })
}

/// As `bw_world_free`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_free(world: Option<Box<BwFreeform>>) {
    drop(world);
}

/// As `bw_world_config`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_config(
    world: Option<&BwFreeform>,
    config: *mut BwConfig,
) -> BwStatus {
    ask(world, |host| {
        // SAFETY: `config` is null, or as long as it says.
        let reply = unsafe { Reply::new(config, "config") }?;
        reply.write(BwConfig::describe(host.world.config()));
        Ok(())
    })
}

/// As `bw_world_step`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_step(world: Option<&mut BwFreeform>, ticks: u64) -> BwStatus {
    change(world, |host| {
        host.threads.run(|| host.world.step_by(ticks));
        Ok(())
    })
}

/// As `bw_world_tick`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_tick(
    world: Option<&BwFreeform>,
    tick: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    ask(world, |host| answer(tick, "tick", host.world.tick()))
}

/// As `bw_world_state_hash`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_state_hash(
    world: Option<&BwFreeform>,
    hash: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    ask(world, |host| answer(hash, "hash", host.world.state_hash()))
}

/// As `bw_world_set_threads`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_set_threads(
    world: Option<&mut BwFreeform>,
    threads: u32,
) -> BwStatus {
    change(world, |host| {
        host.threads.set_count(threads)?;
        host.world.set_parallel_threshold(host.threads.threshold_in_force());
        Ok(())
    })
}

/// As `bw_world_set_parallel_threshold`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_set_parallel_threshold(
    world: Option<&mut BwFreeform>,
    work: u64,
) -> BwStatus {
    change(world, |host| {
        host.threads.threshold = work;
        host.world.set_parallel_threshold(host.threads.threshold_in_force());
        Ok(())
    })
}

/// As `bw_world_parallel_threshold`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_parallel_threshold(
    world: Option<&BwFreeform>,
    work: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    ask(world, |host| answer(work, "work", host.threads.threshold))
}

/// As `bw_world_set_kernel`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_set_kernel(
    world: Option<&mut BwFreeform>,
    kernel: BwKernel,
) -> BwStatus {
    change(world, |host| {
        Ok(host.world.set_kernel(kernel.value("kernel")?.unwrap_or_else(Kernel::fastest))?)
    })
}

/// As `bw_world_kernel`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_kernel(
    world: Option<&BwFreeform>,
    kernel: Option<&mut MaybeUninit<BwKernel>>,
) -> BwStatus {
    ask(world, |host| answer(kernel, "kernel", BwKernel::of(host.world.kernel())))
}

/// As `bw_world_stats`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_stats(
    world: Option<&BwFreeform>,
    stats: *mut BwStats,
) -> BwStatus {
    ask(world, |host| {
        // SAFETY: `stats` is null, or as long as it says.
        let reply = unsafe { Reply::new(stats, "stats") }?;
        reply.write(BwStats::new(
            host.world.stats(),
            host.world.memory_bytes(),
            host.world.parallel_ticks(),
        ));
        Ok(())
    })
}

/// As `bw_world_validate`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_validate(world: Option<&BwFreeform>) -> BwStatus {
    ask(world, |host| Ok(host.world.validate()?))
}
