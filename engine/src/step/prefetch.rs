//! Software pipelining of the turns in a list.
//!
//! A turn follows a trail of pointers: from a part's record to its segments, and on to their items.
//! In a large world each of those is a cache miss. So while one part has its turn, the items of a
//! later one are prefetched, the segments of one later still, and the record of one after that.
//! The misses then overlap with each other, and with the work.

use crate::base::ids::Slot;

/// How many turns lie between one step of a part's trail and the next. They must last about as long
/// as a read from main memory.
const DISTANCE: usize = 6;

/// Wasm prefetches by loading, and the CPU cannot run a whole turn ahead of a load that has missed.
/// So there, this many parts take each step of the trail together, and their misses overlap.
const WASM_BATCH: usize = 32;

/// A step of the trail. What is prefetched at one may be read at the next.
#[derive(Clone, Copy)]
pub(super) enum Depth {
    Record,
    /// The segments and nodes that the record names.
    Neighbours,
    Items,
}

/// Calls `turn` for each slot, and well before that, `prefetch` with each [`Depth`] in order.
#[inline(always)]
pub(super) fn for_each_prefetched<S>(
    state: &mut S,
    slots: &[u32],
    prefetch: impl Fn(&S, Slot, Depth),
    mut turn: impl FnMut(&mut S, Slot),
) {
    if slots.is_empty() {
        return;
    }
    if cfg!(target_arch = "wasm32") {
        for batch in slots.chunks(WASM_BATCH) {
            let batch = || batch.iter().copied().map(Slot);
            batch().for_each(|slot| prefetch(state, slot, Depth::Record));
            batch().for_each(|slot| prefetch(state, slot, Depth::Neighbours));
            batch().for_each(|slot| prefetch(state, slot, Depth::Items));
            batch().for_each(|slot| turn(state, slot));
        }
        return;
    }
    for next in 0..slots.len() + 3 * DISTANCE {
        let slot =
            |steps: usize| slots.get(next.wrapping_sub(steps * DISTANCE)).map(|&it| Slot(it));
        if let Some(slot) = slot(0) {
            prefetch(state, slot, Depth::Record);
        }
        if let Some(slot) = slot(1) {
            prefetch(state, slot, Depth::Neighbours);
        }
        if let Some(slot) = slot(2) {
            prefetch(state, slot, Depth::Items);
        }
        if let Some(slot) = slot(3) {
            turn(state, slot);
        }
    }
}
