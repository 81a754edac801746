//! Runs of equal items, and how many of them are listed one by one.
//!
//! A machine keeps its items as runs, so a few bytes can stand for more items than memory could
//! list. Whatever lists a machine's items for the game must keep to [`MAX_LISTED`].

use super::item::Item;

/// An item, and how many of it there are in a row.
pub(crate) type Run = (Item, u64);

/// The most items that runs are expanded to in one list. It is more than a station's stock can be.
pub(crate) const MAX_LISTED: usize = 1 << 24;

/// Adds `count` copies of an entry to `singly` if they fit, and otherwise one entry to `in_bulk`.
pub(crate) fn list_run<T: Clone>(
    (entry, count): (T, u64),
    singly: &mut Vec<T>,
    in_bulk: &mut Vec<(T, u64)>,
) {
    // A run of one takes no more memory in a list than it did in the world.
    if count <= MAX_LISTED.saturating_sub(singly.len()).max(1) as u64 {
        singly.extend(std::iter::repeat_n(entry, count as usize));
    } else {
        in_bulk.push((entry, count));
    }
}
