//! Saves and snapshots of a free-form world.

use std::mem::MaybeUninit;

use beltwork::Registry;
use beltwork::free::{Snapshot, World};

use super::BwFreeform;
use crate::boundary::{BwBuffer, BwStatus, Failure, guard, list, required};
use crate::calls::handle::{ask, change};
use crate::calls::saves::{give_save, overwrite};

/// As a `BwSnapshot`, of a free-form world.
#[derive(Default)]
pub struct BwFreeformSnapshot(Snapshot);

/// As `bw_world_save`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_save(
    world: Option<&BwFreeform>,
    extra: *const u8,
    extra_count: u64,
    bytes: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        // SAFETY: there are `extra_count` bytes.
        let extra = unsafe { list(extra, extra_count, "extra") }?;
        give_save(bytes, |save| host.world.save_with(extra, save))
    })
}

/// As `bw_world_is_save`, for the save of a free-form world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_is_save(bytes: *const u8, count: u64) -> BwStatus {
    guard(|| {
        // SAFETY: there are `count` bytes.
        let bytes = unsafe { list(bytes, count, "bytes") }?;
        World::is_save(bytes).then_some(()).ok_or(Failure::NOT_FOUND)
    })
}

/// As `bw_world_load`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_load(
    bytes: *const u8,
    count: u64,
    extra: Option<&mut BwBuffer>,
    world: Option<&mut MaybeUninit<Box<BwFreeform>>>,
) -> BwStatus {
    guard(|| {
        // SAFETY: there are `count` bytes.
        let (bytes, world) = (unsafe { list(bytes, count, "bytes") }?, required(world, "world")?);
        let (loaded, own) = World::load_with(bytes, &Registry::default())?;
        extra.map_or(Ok(()), |extra| extra.copy(own))?;
        world.write(BwFreeform::new(loaded));
        Ok(())
    })
}

/// As `bw_snapshot_new`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_snapshot_new() -> Box<BwFreeformSnapshot> {
    Box::default()
}

/// As `bw_snapshot_free`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_snapshot_free(snapshot: Option<Box<BwFreeformSnapshot>>) {
    drop(snapshot);
}

/// As `bw_snapshot_tick`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_snapshot_tick(
    snapshot: Option<&BwFreeformSnapshot>,
    tick: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    guard(|| {
        let (snapshot, tick) = (required(snapshot, "snapshot")?, required(tick, "tick")?);
        tick.write(snapshot.0.tick().ok_or(Failure::NOT_FOUND)?);
        Ok(())
    })
}

/// As `bw_world_snapshot`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_snapshot(
    world: Option<&BwFreeform>,
    snapshot: Option<&mut BwFreeformSnapshot>,
) -> BwStatus {
    ask(world, |host| {
        overwrite(&mut required(snapshot, "snapshot")?.0, |copy| host.world.snapshot(copy));
        Ok(())
    })
}

/// As `bw_world_restore`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_restore(
    world: Option<&mut BwFreeform>,
    snapshot: Option<&BwFreeformSnapshot>,
) -> BwStatus {
    change(world, |host| Ok(host.world.restore(&required(snapshot, "snapshot")?.0)?))
}
