//! Software pipelining of the turns in a list.
//!
//! A turn follows a trail of pointers: from a part's record to its segments, and on to their items.
//! In a large world each of those is a cache miss. They cost little only if they overlap, so the
//! turns are taken in batches, and each step of the trail is prefetched for a whole batch before
//! the next step is read.

use crate::ids::Slot;

/// Few enough that what is prefetched for them stays in the first-level cache.
const BATCH: usize = 32;

/// Calls `turn` for each slot. Before that, it has called `prefetch` for it with each [`Depth`]
/// in order. What is prefetched at one depth may be read at the next.
#[inline(always)]
pub(super) fn for_each_prefetched<S>(
    state: &mut S,
    slots: &[u32],
    prefetch: impl Fn(&S, Slot, Depth),
    mut turn: impl FnMut(&mut S, Slot),
) {
    let mut batches = slots.chunks(BATCH).peekable();
    let prefetch_all = |state: &S, batch: &[u32], depth| {
        batch.iter().for_each(|&slot| prefetch(state, Slot(slot), depth));
    };
    prefetch_all(state, batches.peek().copied().unwrap_or_default(), Depth::Record);
    while let Some(batch) = batches.next() {
        prefetch_all(state, batch, Depth::Neighbours);
        prefetch_all(state, batches.peek().copied().unwrap_or_default(), Depth::Record);
        prefetch_all(state, batch, Depth::Items);
        batch.iter().for_each(|&slot| turn(state, Slot(slot)));
    }
}

/// A step of the trail.
#[derive(Clone, Copy)]
pub(super) enum Depth {
    Record,
    /// The segments and nodes that the record names.
    Neighbours,
    Items,
}
