//! Records of commands, to replay or to send to a peer.

use std::mem::MaybeUninit;

use beltwork::{Log, Refusal, Registry};
use bytemuck::{Pod, Zeroable};

use super::edits::BwBatch;
use super::handle::{BwWorld, ask, change};
use super::saves::give_save;
use crate::boundary::{
    BwBuffer, BwStatus, Failure, Outcome, Record, answer, guard, list, required,
};

/// Batches of commands, each with the tick that it comes after and the player who gave it.
#[derive(Clone, Default)]
pub struct BwLog(Log);

/// One of a log's batches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwLogEntry {
    /// The tick that it comes after.
    pub tick: u64,
    /// Who gave it.
    pub player: u32,
    /// Zero.
    pub reserved: u32,
}

impl Record for BwLogEntry {}

/// A batch that a world refused in a replay. It changed nothing, on any peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwRefusal {
    /// The tick that it was to come after.
    pub tick: u64,
    /// Who gave it.
    pub player: u32,
    /// What applying it returned.
    pub status: BwStatus,
    /// The index of its first bad command.
    pub command: u64,
}

impl Record for BwRefusal {}

impl From<&Refusal> for BwRefusal {
    fn from(&Refusal { tick, player, ref error, .. }: &Refusal) -> Self {
        let command = error.command().unwrap_or(0) as u64;
        Self { tick, player, status: Failure::from(error.clone()).status, command }
    }
}

pub(super) fn give_entries<C>(
    batches: impl ExactSizeIterator<Item = (u64, u32, C)>,
    entries: Option<&mut BwBuffer>,
) -> Outcome {
    let entry = |(tick, player, _)| BwLogEntry { tick, player, reserved: 0 };
    required(entries, "entries")?.fill(batches.map(entry))
}

/// Gives one of a log's batches and its player, if it was found.
pub(super) fn give_batch<C: Clone>(
    found: Option<(u32, &[C])>,
    batch: &mut Vec<C>,
    player: Option<&mut MaybeUninit<u32>>,
) -> Outcome {
    let player = required(player, "player")?;
    let (giver, commands) = found.ok_or(Failure::NOT_FOUND)?;
    commands.clone_into(batch);
    player.write(giver);
    Ok(())
}

/// Merges a copy of one log into another, by `take_in`.
///
/// # Safety
/// Each of `log` and `other` is null or a log. They may be the same one.
pub(super) unsafe fn merge<L: Clone>(
    log: *mut L,
    other: *const L,
    first_tick: Option<&mut MaybeUninit<u64>>,
    take_in: fn(&mut L, L) -> Option<u64>,
) -> Outcome {
    // SAFETY: it is null or a log. It may be `log` itself, so this borrow ends with the copy.
    let other = required(unsafe { other.as_ref() }, "other")?.clone();
    // SAFETY: it is null or a log, and nothing else borrows it now.
    let log = required(unsafe { log.as_mut() }, "log")?;
    let first_tick = required(first_tick, "first_tick")?;
    first_tick.write(take_in(log, other).ok_or(Failure::NOT_FOUND)?);
    Ok(())
}

/// Makes an empty log.
#[unsafe(no_mangle)]
pub extern "C" fn bw_log_new() -> Box<BwLog> {
    Box::default()
}

/// Makes the log that `bw_log_save` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_log_load(
    bytes: *const u8,
    count: u64,
    log: Option<&mut MaybeUninit<Box<BwLog>>>,
) -> BwStatus {
    guard(|| {
        // SAFETY: there are `count` bytes.
        let bytes = unsafe { list(bytes, count, "bytes") }?;
        answer(log, "log", BwLog(Log::load(bytes, &Registry::default())?).into())
    })
}

/// Frees a log. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn bw_log_free(log: Option<Box<BwLog>>) {
    drop(log);
}

/// Gives the bytes of a log, checksummed and versioned as a save is.
#[unsafe(no_mangle)]
pub extern "C" fn bw_log_save(log: Option<&BwLog>, bytes: Option<&mut BwBuffer>) -> BwStatus {
    guard(|| {
        let log = required(log, "log")?;
        give_save(bytes, |save| log.0.save(save))
    })
}

/// Adds a copy of a batch that is to be applied once `tick` ticks have run, before the next.
#[unsafe(no_mangle)]
pub extern "C" fn bw_log_record(
    log: Option<&mut BwLog>,
    tick: u64,
    player: u32,
    batch: Option<&BwBatch>,
) -> BwStatus {
    guard(|| {
        required(log, "log")?.0.record(tick, player, &required(batch, "batch")?.0[..]);
        Ok(())
    })
}

/// Takes in copies of another log's batches, and gives the earliest tick for which any was news.
/// If none was, returns `BW_STATUS_NOT_FOUND`, so a packet may safely come twice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_log_merge(
    log: *mut BwLog,
    other: *const BwLog,
    first_tick: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    // SAFETY: each is null or a log.
    guard(|| unsafe { merge(log, other, first_tick, |log, other| log.0.merge(other.0)) })
}

/// Drops the batches before a tick. The log can then be replayed only from that tick on.
#[unsafe(no_mangle)]
pub extern "C" fn bw_log_forget_before(log: Option<&mut BwLog>, tick: u64) -> BwStatus {
    guard(|| required(log, "log").map(|log| log.0.forget_before(tick)))
}

/// Gives a `BwLogEntry` for every batch: by tick, then by player, then as they were recorded.
#[unsafe(no_mangle)]
pub extern "C" fn bw_log_batches(log: Option<&BwLog>, entries: Option<&mut BwBuffer>) -> BwStatus {
    guard(|| give_entries(required(log, "log")?.0.batches(), entries))
}

/// Replaces the contents of `batch` with the `nth` batch of a tick, and gives its player, for a
/// game that checks or applies them itself. Past the last, returns `BW_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_log_at(
    log: Option<&BwLog>,
    tick: u64,
    nth: u32,
    batch: Option<&mut BwBatch>,
    player: Option<&mut MaybeUninit<u32>>,
) -> BwStatus {
    guard(|| {
        let (log, batch) = (required(log, "log")?, required(batch, "batch")?);
        give_batch(log.0.at(tick).nth(nth as usize), &mut batch.0, player)
    })
}

/// Runs a world on until it has come to a tick, applying each tick's batches before the step that
/// follows it. Gives how many batches the world refused.
#[unsafe(no_mangle)]
pub extern "C" fn bw_log_replay(
    log: Option<&BwLog>,
    world: Option<&mut BwWorld>,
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

/// Gives a `BwRefusal` for each batch that a world refused in its last replay.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_refusals(
    world: Option<&BwWorld>,
    refusals: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        required(refusals, "refusals")?.fill(host.refusals.iter().map(BwRefusal::from))
    })
}
