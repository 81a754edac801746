//! Batches of commands for a free-form world, and what comes of them.

use std::mem::MaybeUninit;

use beltwork::free::{Applied, Command, Displaced, World};
use bytemuck::{Pod, Zeroable};

use super::{BwFreeform, give_handles};
use crate::boundary::{
    BwBuffer, BwStatus, Failure, Outcome, Record, Reply, answer, guard, required,
};
use crate::calls::edits::give_indices;
use crate::calls::handle::{ask, change};
use crate::describe::{BwFreeformCommand, BwItem};

/// Commands for a free-form world that the library holds: to undo an edit, or for a log.
#[derive(Default)]
pub struct BwFreeformBatch(pub(super) Vec<Command>);

/// What came of such a batch. One can be used again and again.
#[derive(Default)]
pub struct BwFreeformApplied(Applied);

/// An item that an edit took out of a free-form world, and that is now the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwFreeformDisplaced {
    /// The belt or the part that had it.
    pub handle: u32,
    /// Zero.
    pub reserved: u32,
    /// What it is.
    pub item: BwItem,
}

impl Record for BwFreeformDisplaced {}

/// As a `BwDisplacedRun`, in a free-form world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwFreeformDisplacedRun {
    /// The part that had them.
    pub handle: u32,
    /// Zero.
    pub reserved: u32,
    /// What each is.
    pub item: BwItem,
    /// How many there are.
    pub count: u64,
}

impl Record for BwFreeformDisplacedRun {}

fn apply(world: &mut World, batch: &[Command], applied: Option<&mut BwFreeformApplied>) -> Outcome {
    let result = world.apply(batch)?;
    if let Some(applied) = applied {
        applied.0 = result;
    }
    Ok(())
}

fn give_items(items: &[Displaced], buffer: Option<&mut BwBuffer>) -> Outcome {
    let record = |it: &Displaced| BwFreeformDisplaced {
        handle: it.handle.0,
        reserved: 0,
        item: it.item.into(),
    };
    required(buffer, "items")?.fill(items.iter().map(record))
}

/// Describes a command, if there is one.
///
/// # Safety
/// `command` is null, or as long as it says.
pub(super) unsafe fn give_command(
    found: Option<&Command>,
    command: *mut BwFreeformCommand,
    storage: Option<&mut BwBuffer>,
) -> Outcome {
    // SAFETY: as the caller promises.
    let (reply, storage) =
        (unsafe { Reply::new(command, "command") }?, required(storage, "storage")?);
    let found = found.ok_or(Failure::NOT_FOUND)?;
    reply.write(storage.hold(|arena| BwFreeformCommand::describe(found, arena))?);
    Ok(())
}

/// As `bw_world_apply`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_apply(
    world: Option<&mut BwFreeform>,
    commands: *const BwFreeformCommand,
    count: u64,
    applied: Option<&mut BwFreeformApplied>,
) -> BwStatus {
    change(world, |host| {
        let mut batch = Vec::new();
        // SAFETY: there are `count` commands, and all that they point to is as long as it says.
        unsafe { BwFreeformCommand::parse_all(commands, count, &mut batch) }?;
        apply(&mut host.world, &batch, applied)
    })
}

/// As `bw_world_apply_batch`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_apply_batch(
    world: Option<&mut BwFreeform>,
    batch: Option<&BwFreeformBatch>,
    applied: Option<&mut BwFreeformApplied>,
) -> BwStatus {
    change(world, |host| apply(&mut host.world, &required(batch, "batch")?.0, applied))
}

/// Gives a handle that has never been in use.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_unused_handle(
    world: Option<&BwFreeform>,
    handle: Option<&mut MaybeUninit<u32>>,
) -> BwStatus {
    ask(world, |host| answer(handle, "handle", host.world.unused_handle().0))
}

/// Makes an empty result.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_applied_new() -> Box<BwFreeformApplied> {
    Box::default()
}

/// Frees a result. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_applied_free(applied: Option<Box<BwFreeformApplied>>) {
    drop(applied);
}

/// Gives a `BwFreeformDisplaced` for each item that was taken, or no longer had a place.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_applied_displaced(
    applied: Option<&BwFreeformApplied>,
    items: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| give_items(&required(applied, "applied")?.0.displaced, items))
}

/// As `bw_applied_displaced_in_bulk`, with a `BwFreeformDisplacedRun` for each run.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_applied_displaced_in_bulk(
    applied: Option<&BwFreeformApplied>,
    runs: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| {
        let in_bulk = required(applied, "applied")?.0.displaced_in_bulk.iter();
        required(runs, "runs")?.fill(in_bulk.map(|&(it, count)| BwFreeformDisplacedRun {
            handle: it.handle.0,
            reserved: 0,
            item: it.item.into(),
            count,
        }))
    })
}

/// Gives a `BwFreeformDisplaced` for each item that was replaced, as it was before.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_applied_replaced(
    applied: Option<&BwFreeformApplied>,
    items: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| give_items(&required(applied, "applied")?.0.replaced, items))
}

/// Gives the index of each command that found no room or nothing to act on, as a `uint64_t`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_applied_no_effect(
    applied: Option<&BwFreeformApplied>,
    indices: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| give_indices(&required(applied, "applied")?.0.no_effect, indices))
}

/// Gives the handle of each part and belt that was added, removed or changed, as a `uint32_t`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_applied_changed(
    applied: Option<&BwFreeformApplied>,
    handles: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| give_handles(&required(applied, "applied")?.0.changed, handles))
}

/// As `bw_applied_inverse`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_applied_inverse(
    applied: Option<&BwFreeformApplied>,
    batch: Option<&mut BwFreeformBatch>,
) -> BwStatus {
    guard(|| {
        required(batch, "batch")?.0.clone_from(&required(applied, "applied")?.0.inverse);
        Ok(())
    })
}

/// Makes an empty batch.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_batch_new() -> Box<BwFreeformBatch> {
    Box::default()
}

/// Frees a batch. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_batch_free(batch: Option<Box<BwFreeformBatch>>) {
    drop(batch);
}

/// As `bw_batch_clear`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_batch_clear(batch: Option<&mut BwFreeformBatch>) -> BwStatus {
    guard(|| required(batch, "batch").map(|batch| batch.0.clear()))
}

/// As `bw_batch_push`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_batch_push(
    batch: Option<&mut BwFreeformBatch>,
    commands: *const BwFreeformCommand,
    count: u64,
) -> BwStatus {
    // SAFETY: there are `count` commands, and all that they point to is as long as it says.
    guard(|| unsafe {
        BwFreeformCommand::parse_all(commands, count, &mut required(batch, "batch")?.0)
    })
}

/// As `bw_batch_count`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_batch_count(
    batch: Option<&BwFreeformBatch>,
    count: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    guard(|| answer(count, "count", required(batch, "batch")?.0.len() as u64))
}

/// As `bw_batch_command`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_batch_command(
    batch: Option<&BwFreeformBatch>,
    index: u64,
    command: *mut BwFreeformCommand,
    storage: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| {
        let batch = required(batch, "batch")?;
        let found = usize::try_from(index).ok().and_then(|index| batch.0.get(index));
        // SAFETY: `command` is null, or as long as it says.
        unsafe { give_command(found, command, storage) }
    })
}
