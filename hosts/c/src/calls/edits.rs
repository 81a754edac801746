//! Batches of commands, and what comes of them.

use std::mem::MaybeUninit;

use beltwork::{Applied, Command, Displaced};
use bytemuck::{Pod, Zeroable};

use super::give_tiles;
use super::handle::{BwWorld, change};
use crate::boundary::{
    BwBuffer, BwStatus, Failure, Outcome, Record, Reply, answer, guard, required,
};
use crate::describe::{BwCommand, BwItem, BwTile};

/// Commands that the library holds: to undo an edit, to paste a stamp, or for a log.
#[derive(Default)]
pub struct BwBatch(pub(super) Vec<Command>);

/// What came of a batch. One can be used again and again.
#[derive(Default)]
pub struct BwApplied(Applied);

/// An item that an edit took off the belts, and that is now the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwDisplaced {
    /// Where it was.
    pub tile: BwTile,
    /// What it is.
    pub item: BwItem,
}

impl Record for BwDisplaced {}

/// A run of equal items that an edit took out of a vast store, and that are now the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwDisplacedRun {
    /// Where they were.
    pub tile: BwTile,
    /// What each is.
    pub item: BwItem,
    /// How many there are.
    pub count: u64,
}

impl Record for BwDisplacedRun {}

/// Keeps what came of a batch, if the caller wants it.
pub(super) fn keep(result: Applied, applied: Option<&mut BwApplied>) -> Outcome {
    if let Some(applied) = applied {
        applied.0 = result;
    }
    Ok(())
}

/// Carries out an array of commands in order, or none if any is bad. `applied` may be null, and the
/// displaced items are then dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_world_apply(
    world: Option<&mut BwWorld>,
    commands: *const BwCommand,
    count: u64,
    applied: Option<&mut BwApplied>,
) -> BwStatus {
    change(world, |host| {
        let mut batch = Vec::new();
        // SAFETY: there are `count` commands, and all that they point to is as long as it says.
        unsafe { BwCommand::parse_all(commands, count, &mut batch) }?;
        keep(host.world.apply(&batch)?, applied)
    })
}

/// As `bw_world_apply`, for the commands in a batch.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_apply_batch(
    world: Option<&mut BwWorld>,
    batch: Option<&BwBatch>,
    applied: Option<&mut BwApplied>,
) -> BwStatus {
    change(world, |host| keep(host.world.apply(&required(batch, "batch")?.0)?, applied))
}

/// Makes an empty result.
#[unsafe(no_mangle)]
pub extern "C" fn bw_applied_new() -> Box<BwApplied> {
    Box::default()
}

/// Frees a result. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn bw_applied_free(applied: Option<Box<BwApplied>>) {
    drop(applied);
}

/// Gives a `BwDisplaced` for each item that was taken, or no longer had a place.
#[unsafe(no_mangle)]
pub extern "C" fn bw_applied_displaced(
    applied: Option<&BwApplied>,
    items: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| give_items(&required(applied, "applied")?.0.displaced, items))
}

/// Gives a `BwDisplacedRun` for each run of items that would have taken that list past 16,777,216.
#[unsafe(no_mangle)]
pub extern "C" fn bw_applied_displaced_in_bulk(
    applied: Option<&BwApplied>,
    runs: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| {
        let in_bulk = required(applied, "applied")?.0.displaced_in_bulk.iter();
        required(runs, "runs")?.fill(in_bulk.map(|&(it, count)| BwDisplacedRun {
            tile: it.tile.into(),
            item: it.item.into(),
            count,
        }))
    })
}

/// Gives a `BwDisplaced` for each item that was replaced, as it was before. These have ended.
#[unsafe(no_mangle)]
pub extern "C" fn bw_applied_replaced(
    applied: Option<&BwApplied>,
    items: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| give_items(&required(applied, "applied")?.0.replaced, items))
}

fn give_items(items: &[Displaced], buffer: Option<&mut BwBuffer>) -> Outcome {
    let items = items.iter().map(|it| BwDisplaced { tile: it.tile.into(), item: it.item.into() });
    required(buffer, "items")?.fill(items)
}

/// Replaces the contents of `batch` with a `BW_COMMAND_TYPE_BUILD` for each part that was removed
/// or built over. `bw_batch_command` then gives each part and its north-west tile.
#[unsafe(no_mangle)]
pub extern "C" fn bw_applied_removed(
    applied: Option<&BwApplied>,
    batch: Option<&mut BwBatch>,
) -> BwStatus {
    guard(|| {
        let removed = required(applied, "applied")?.0.removed.iter().cloned();
        required(batch, "batch")?.0 = removed.map(|it| Command::Build(it.0, it.1)).collect();
        Ok(())
    })
}

/// Gives each `BwTile` that may need another sprite, in reading order.
#[unsafe(no_mangle)]
pub extern "C" fn bw_applied_reshaped(
    applied: Option<&BwApplied>,
    tiles: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| give_tiles(&required(applied, "applied")?.0.reshaped, tiles))
}

/// Gives the index of each put that found no room and created nothing, as a `uint64_t`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_applied_no_room(
    applied: Option<&BwApplied>,
    indices: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| give_indices(&required(applied, "applied")?.0.no_room, indices))
}

/// Gives the index of each grant and send that found no port and did nothing, as a `uint64_t`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_applied_no_port(
    applied: Option<&BwApplied>,
    indices: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| give_indices(&required(applied, "applied")?.0.no_port, indices))
}

/// Gives the index of each replacement that found no item, and of each message that found no
/// machine, as a `uint64_t`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_applied_no_target(
    applied: Option<&BwApplied>,
    indices: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| give_indices(&required(applied, "applied")?.0.no_target, indices))
}

pub(super) fn give_indices(indices: &[usize], buffer: Option<&mut BwBuffer>) -> Outcome {
    required(buffer, "indices")?.fill(indices.iter().map(|&index| index as u64))
}

/// Replaces the contents of `batch` with the commands that undo the changes to parts, edges, meters
/// and power. They bring no item back.
#[unsafe(no_mangle)]
pub extern "C" fn bw_applied_inverse(
    applied: Option<&BwApplied>,
    batch: Option<&mut BwBatch>,
) -> BwStatus {
    guard(|| {
        required(batch, "batch")?.0.clone_from(&required(applied, "applied")?.0.inverse);
        Ok(())
    })
}

/// Makes an empty batch.
#[unsafe(no_mangle)]
pub extern "C" fn bw_batch_new() -> Box<BwBatch> {
    Box::default()
}

/// Frees a batch. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn bw_batch_free(batch: Option<Box<BwBatch>>) {
    drop(batch);
}

/// Empties a batch.
#[unsafe(no_mangle)]
pub extern "C" fn bw_batch_clear(batch: Option<&mut BwBatch>) -> BwStatus {
    guard(|| required(batch, "batch").map(|batch| batch.0.clear()))
}

/// Appends copies of an array of commands, or none if any is malformed. Whether their values suit a
/// world is checked when they are applied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_batch_push(
    batch: Option<&mut BwBatch>,
    commands: *const BwCommand,
    count: u64,
) -> BwStatus {
    // SAFETY: there are `count` commands, and all that they point to is as long as it says.
    guard(|| unsafe { BwCommand::parse_all(commands, count, &mut required(batch, "batch")?.0) })
}

/// Gives how many commands a batch has.
#[unsafe(no_mangle)]
pub extern "C" fn bw_batch_count(
    batch: Option<&BwBatch>,
    count: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    guard(|| answer(count, "count", required(batch, "batch")?.0.len() as u64))
}

/// Gives one of a batch's commands, or `BW_STATUS_NOT_FOUND` past the last. Its part is written to
/// `storage`, a buffer of bytes, and lasts while those are left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_batch_command(
    batch: Option<&BwBatch>,
    index: u64,
    command: *mut BwCommand,
    storage: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| {
        let (batch, storage) = (required(batch, "batch")?, required(storage, "storage")?);
        // SAFETY: `command` is null, or as long as it says.
        let reply = unsafe { Reply::new(command, "command") }?;
        let found = usize::try_from(index).ok().and_then(|index| batch.0.get(index));
        let found = found.ok_or(Failure::NOT_FOUND)?;
        reply.write(storage.hold(|arena| BwCommand::describe(found, arena))?);
        Ok(())
    })
}
