//! Saves, and snapshots in memory.

use std::mem::{MaybeUninit, take};

use beltwork::{Registry, Snapshot, World};

use super::handle::{BwWorld, ask, change};
use crate::boundary::{BwBuffer, BwStatus, Failure, Outcome, guard, list, required};

/// A world as it was, kept in memory. One that is written over keeps its memory, so reuse them.
#[derive(Default)]
pub struct BwSnapshot(Snapshot);

/// Gives the bytes that `write` writes, for the save of any sort of world or log.
pub(super) fn give_save(bytes: Option<&mut BwBuffer>, write: impl FnOnce(&mut Vec<u8>)) -> Outcome {
    let (bytes, mut save) = (required(bytes, "bytes")?, Vec::new());
    write(&mut save);
    bytes.copy(&save)
}

/// Writes over a snapshot. It is taken out meanwhile, so that a panic leaves it empty and not half
/// written.
pub(super) fn overwrite<S: Default>(snapshot: &mut S, write: impl FnOnce(&mut S)) {
    let mut copy = take(snapshot);
    write(&mut copy);
    *snapshot = copy;
}

/// Gives the bytes of a save, with `extra_count` bytes of the game's own. It has the unread events
/// and arrivals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_world_save(
    world: Option<&BwWorld>,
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

/// Returns `BW_STATUS_OK` if a file that starts with these bytes is meant to be the save of a grid,
/// and `BW_STATUS_NOT_FOUND` if it is not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_world_is_save(bytes: *const u8, count: u64) -> BwStatus {
    guard(|| {
        // SAFETY: there are `count` bytes.
        let bytes = unsafe { list(bytes, count, "bytes") }?;
        World::is_save(bytes).then_some(()).ok_or(Failure::NOT_FOUND)
    })
}

/// Makes the world in a save, and gives the game's own bytes, which are fewer than `count`. `extra`
/// may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_world_load(
    bytes: *const u8,
    count: u64,
    extra: Option<&mut BwBuffer>,
    world: Option<&mut MaybeUninit<Box<BwWorld>>>,
) -> BwStatus {
    guard(|| {
        // SAFETY: there are `count` bytes.
        let (bytes, world) = (unsafe { list(bytes, count, "bytes") }?, required(world, "world")?);
        let (loaded, own) = World::load_with(bytes, &Registry::default())?;
        extra.map_or(Ok(()), |extra| extra.copy(own))?;
        world.write(BwWorld::new(loaded));
        Ok(())
    })
}

/// Makes an empty snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn bw_snapshot_new() -> Box<BwSnapshot> {
    Box::default()
}

/// Frees a snapshot. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn bw_snapshot_free(snapshot: Option<Box<BwSnapshot>>) {
    drop(snapshot);
}

/// Gives the tick that a snapshot was taken at, or `BW_STATUS_NOT_FOUND` if it is empty.
#[unsafe(no_mangle)]
pub extern "C" fn bw_snapshot_tick(
    snapshot: Option<&BwSnapshot>,
    tick: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    guard(|| {
        let (snapshot, tick) = (required(snapshot, "snapshot")?, required(tick, "tick")?);
        tick.write(snapshot.0.tick().ok_or(Failure::NOT_FOUND)?);
        Ok(())
    })
}

/// Copies a whole world into a snapshot, with its unread events and arrivals.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_snapshot(
    world: Option<&BwWorld>,
    snapshot: Option<&mut BwSnapshot>,
) -> BwStatus {
    ask(world, |host| {
        overwrite(&mut required(snapshot, "snapshot")?.0, |copy| host.world.snapshot(copy));
        Ok(())
    })
}

/// Makes a world the one in a snapshot. It keeps its threads, its kernel, its subscription and
/// its seconds between looks for jams.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_restore(
    world: Option<&mut BwWorld>,
    snapshot: Option<&BwSnapshot>,
) -> BwStatus {
    change(world, |host| Ok(host.world.restore(&required(snapshot, "snapshot")?.0)?))
}
