//! A count of the items of each kind in a machine's queue.
//!
//! A queue with many [lots](super::lots) keeps a tally, so that counting one kind is a hash lookup
//! and not a scan.

use crate::base::item::Kind;
use crate::base::memory::{HeapSize, Map, clone_in_place};

/// The default tally is switched off and ignores updates, so a short queue pays only for a null
/// check. [`Tally::of`] makes one that counts.
#[derive(Debug, Default)]
pub(super) struct Tally(Option<Box<Counts>>);

/// A kind is removed when its count falls to zero.
#[derive(Debug, Default)]
struct Counts(Map<Kind, u64>);

clone_in_place!(Tally { 0 });
clone_in_place!(Counts { 0 });

impl Tally {
    pub fn of(lots: impl Iterator<Item = (Kind, u64)>) -> Self {
        let mut tally = Self(Some(Box::default()));
        lots.for_each(|(kind, count)| tally.add(kind, count));
        tally
    }

    pub fn counts(&self) -> Option<&Map<Kind, u64>> {
        self.0.as_deref().map(|counts| &counts.0)
    }

    #[inline]
    pub fn add(&mut self, kind: Kind, count: u64) {
        if let Some(Counts(counts)) = self.0.as_deref_mut().filter(|_| count > 0) {
            *counts.entry(kind).or_default() += count;
        }
    }

    #[inline]
    pub fn subtract(&mut self, kind: Kind, count: u64) {
        if let Some(Counts(counts)) = self.0.as_deref_mut()
            && let Some(left) = counts.get_mut(&kind)
        {
            *left -= count;
            if *left == 0 {
                counts.remove(&kind);
            }
        }
    }
}

impl HeapSize for Tally {
    fn heap_size(&self) -> usize {
        self.counts().map_or(0, |counts| size_of::<Counts>() + counts.heap_size())
    }
}
