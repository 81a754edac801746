//! Records of the commands for a free-form world.

use std::mem::MaybeUninit;

use beltwork::Registry;
use beltwork::free::Log;

use super::{BwFreeform, BwFreeformBatch};
use crate::boundary::{BwBuffer, BwStatus, answer, guard, list, required};
use crate::calls::BwRefusal;
use crate::calls::handle::{ask, change};
use crate::calls::logs::{give_batch, give_entries, merge};
use crate::calls::saves::give_save;

/// As a `BwLog`, for a free-form world.
#[derive(Clone, Default)]
pub struct BwFreeformLog(Log);

/// As `bw_log_new`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_log_new() -> Box<BwFreeformLog> {
    Box::default()
}

/// As `bw_log_load`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_log_load(
    bytes: *const u8,
    count: u64,
    log: Option<&mut MaybeUninit<Box<BwFreeformLog>>>,
) -> BwStatus {
    guard(|| {
        // SAFETY: there are `count` bytes.
        let bytes = unsafe { list(bytes, count, "bytes") }?;
        answer(log, "log", BwFreeformLog(Log::load(bytes, &Registry::default())?).into())
    })
}

/// As `bw_log_free`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_log_free(log: Option<Box<BwFreeformLog>>) {
    drop(log);
}

/// As `bw_log_save`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_log_save(
    log: Option<&BwFreeformLog>,
    bytes: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| {
        let log = required(log, "log")?;
        give_save(bytes, |save| log.0.save(save))
    })
}

/// As `bw_log_record`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_log_record(
    log: Option<&mut BwFreeformLog>,
    tick: u64,
    player: u32,
    batch: Option<&BwFreeformBatch>,
) -> BwStatus {
    guard(|| {
        required(log, "log")?.0.record(tick, player, &required(batch, "batch")?.0[..]);
        Ok(())
    })
}

/// As `bw_log_merge`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_log_merge(
    log: *mut BwFreeformLog,
    other: *const BwFreeformLog,
    first_tick: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    // SAFETY: each is null or a log.
    guard(|| unsafe { merge(log, other, first_tick, |log, other| log.0.merge(other.0)) })
}

/// As `bw_log_forget_before`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_log_forget_before(
    log: Option<&mut BwFreeformLog>,
    tick: u64,
) -> BwStatus {
    guard(|| required(log, "log").map(|log| log.0.forget_before(tick)))
}

/// As `bw_log_batches`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_log_batches(
    log: Option<&BwFreeformLog>,
    entries: Option<&mut BwBuffer>,
) -> BwStatus {
    guard(|| give_entries(required(log, "log")?.0.batches(), entries))
}

/// As `bw_log_at`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_log_at(
    log: Option<&BwFreeformLog>,
    tick: u64,
    nth: u32,
    batch: Option<&mut BwFreeformBatch>,
    player: Option<&mut MaybeUninit<u32>>,
) -> BwStatus {
    guard(|| {
        let (log, batch) = (required(log, "log")?, required(batch, "batch")?);
        give_batch(log.0.at(tick).nth(nth as usize), &mut batch.0, player)
    })
}

/// As `bw_log_replay`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_log_replay(
    log: Option<&BwFreeformLog>,
    world: Option<&mut BwFreeform>,
    until: u64,
    refused: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    change(world, |host| {
        let (log, refused) = (required(log, "log")?, required(refused, "refused")?);
        host.refusals = host.threads.run(|| log.0.replay(&mut host.world, until))?;
        refused.write(host.refusals.len() as u64);
        Ok(())
    })
}

/// As `bw_world_refusals`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_refusals(
    world: Option<&BwFreeform>,
    refusals: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        required(refusals, "refusals")?.fill(host.refusals.iter().map(BwRefusal::from))
    })
}
