//! How a machine's [queue](super::queue) stores its items: by run-length encoding. A run of equal
//! items is called a *lot*.
//!
//! Most queues hold a few lots of items that have no payload. Those are stored in the machine's own
//! record, so a craft follows no pointer. Any other queue moves to the heap, and stays there.

use std::collections::VecDeque;

use bytemuck::cast;
use wide::i16x8;

use super::Exits;
use super::tally::Tally;
use crate::base::item::{Item, Kind};
use crate::base::memory::{HeapSize, Map, clone_in_place};

/// The most lots that are stored inline.
const FEW: usize = 8;

/// A queue with more lots than this keeps a tally, so that counting a kind need not visit them all.
const SHORT: usize = 32;

/// Items in a row that are all alike.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lot {
    pub item: Item,
    pub exits: Exits,
    pub count: u64,
}

impl Lot {
    #[inline(always)]
    fn is_like(self, other: Self) -> bool {
        (self.item, self.exits) == (other.item, other.exits)
    }
}

#[derive(Debug)]
pub(super) enum Lots {
    Inline(Inline),
    Heap(Box<Heap>),
}

/// Lots with no payload, which may take any exit. The counts past `len` are zero.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Inline {
    kinds: [Kind; FEW],
    counts: [u16; FEW],
    total: u16,
    len: u8,
}

#[derive(Debug, Default)]
pub(super) struct Heap {
    lots: VecDeque<Lot>,
    total: u64,
    tally: Tally,
}

clone_in_place!(Heap { lots, total, tally });

impl Default for Lots {
    fn default() -> Self {
        Self::Inline(Inline::default())
    }
}

impl Clone for Lots {
    fn clone(&self) -> Self {
        match self {
            Self::Inline(inline) => Self::Inline(*inline),
            Self::Heap(heap) => Self::Heap(heap.clone()),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Heap(heap), Self::Heap(source)) => heap.clone_from(source),
            (lots, _) => *lots = source.clone(),
        }
    }
}

impl Lots {
    /// How many lots there are.
    #[inline(always)]
    pub fn len(&self) -> usize {
        match self {
            Self::Inline(inline) => inline.len.into(),
            Self::Heap(heap) => heap.lots.len(),
        }
    }

    /// How many items they have between them.
    #[inline(always)]
    pub fn total(&self) -> u64 {
        match self {
            Self::Inline(inline) => inline.total.into(),
            Self::Heap(heap) => heap.total,
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Lot> {
        match self {
            Self::Inline(inline) => (index < inline.len.into()).then(|| inline.get(index)),
            Self::Heap(heap) => heap.lots.get(index).copied(),
        }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Lot> {
        (0..self.len()).map_while(|index| self.get(index))
    }

    /// How many items there are of each kind, if the lots are so many that it is kept.
    #[inline(always)]
    pub fn tally(&self) -> Option<&Map<Kind, u64>> {
        if let Self::Heap(heap) = self { heap.tally.counts() } else { None }
    }

    #[inline(always)]
    pub fn count(&self, kind: Kind) -> u64 {
        match self {
            Self::Inline(Inline { kinds, counts, .. }) => {
                let matches = cast::<_, i16x8>(*kinds).simd_eq(i16x8::splat(kind.0.cast_signed()));
                (matches & cast::<_, i16x8>(*counts)).reduce_add().cast_unsigned().into()
            }
            Self::Heap(heap) => heap.count(kind),
        }
    }

    /// Adds items at the back. They join the last lot if it has the same item and exits.
    #[inline(always)]
    pub fn push(&mut self, lot: Lot) {
        if !self.push_inline(lot) {
            self.push_on_heap(lot);
        }
    }

    /// Adds items to the inline storage, and returns whether they fitted.
    #[inline(always)]
    fn push_inline(&mut self, lot: Lot) -> bool {
        let Self::Inline(inline) = self else { return false };
        let len = usize::from(inline.len);
        let index = len - usize::from(len > 0 && inline.get(len - 1).is_like(lot));
        let fits = (lot.item.payload(), lot.exits) == (0, Exits::ANY)
            && index < FEW
            && lot.count <= (u16::MAX - inline.total).into();
        if fits {
            inline.kinds[index] = lot.item.kind();
            inline.counts[index] += lot.count as u16;
            (inline.total, inline.len) = (inline.total + lot.count as u16, index as u8 + 1);
        }
        fits
    }

    fn push_on_heap(&mut self, lot: Lot) {
        match self {
            Self::Heap(heap) => heap.push(lot),
            Self::Inline(_) => {
                let mut heap = Box::<Heap>::default();
                self.iter().chain([lot]).for_each(|lot| heap.push(lot));
                *self = Self::Heap(heap);
            }
        }
    }

    /// Removes one item of a lot.
    #[inline(always)]
    pub fn take_one(&mut self, index: usize) -> Item {
        match self {
            Self::Inline(inline) => {
                let (item, mut indices) = (inline.get(index).item, 0..);
                inline.take_from_each(|_| u64::from(indices.next() == Some(index)));
                item
            }
            Self::Heap(heap) => heap.take_one(index),
        }
    }

    /// Removes from each lot, front to back, as many items as `taken` says.
    #[inline(always)]
    pub fn take_from_each(&mut self, taken: impl FnMut(Lot) -> u64) {
        match self {
            Self::Inline(inline) => inline.take_from_each(taken),
            Self::Heap(heap) => heap.take_from_each(taken),
        }
    }
}

impl Inline {
    #[inline(always)]
    fn get(&self, index: usize) -> Lot {
        let (item, count) = (self.kinds[index % FEW].into(), self.counts[index % FEW].into());
        Lot { item, exits: Exits::ANY, count }
    }

    /// Also drops the lots that become empty, and merges equal lots that become neighbours.
    #[inline(always)]
    fn take_from_each(&mut self, mut taken: impl FnMut(Lot) -> u64) {
        let mut kept = 0;
        for index in 0..usize::from(self.len).min(FEW) {
            let (kind, taken) = (self.kinds[index], taken(self.get(index)) as u16);
            let left = std::mem::take(&mut self.counts[index]) - taken;
            self.total -= taken;
            if left > 0 {
                kept += usize::from(kept == 0 || self.kinds[kept - 1] != kind);
                self.kinds[kept - 1] = kind;
                self.counts[kept - 1] += left;
            }
        }
        self.len = kept as u8;
    }
}

impl Heap {
    fn count(&self, kind: Kind) -> u64 {
        match self.tally.counts() {
            Some(counts) => counts.get(&kind).copied().unwrap_or(0),
            None => self.lots.iter().filter(|it| it.item.kind() == kind).map(|it| it.count).sum(),
        }
    }

    fn push(&mut self, lot: Lot) {
        self.total += lot.count;
        self.tally.add(lot.item.kind(), lot.count);
        match self.lots.back_mut() {
            Some(last) if last.is_like(lot) => last.count += lot.count,
            _ => self.lots.push_back(lot),
        }
        if self.lots.len() > SHORT && self.tally.counts().is_none() {
            self.tally = Tally::of(self.lots.iter().map(|lot| (lot.item.kind(), lot.count)));
        }
    }

    fn take_one(&mut self, index: usize) -> Item {
        let lot = &mut self.lots[index];
        let item = lot.item;
        (lot.count, self.total) = (lot.count - 1, self.total - 1);
        self.tally.subtract(item.kind(), 1);
        if lot.count == 0 {
            self.lots.remove(index);
            self.close_gap(index);
        }
        item
    }

    /// Merges the lot at `index` into the lot before it, if they are equal. Without this, removing
    /// every B from ABABAB would leave three lots of A for later searches to step over.
    fn close_gap(&mut self, index: usize) {
        if index > 0
            && let Some(&lot) = self.lots.get(index)
            && self.lots[index - 1].is_like(lot)
        {
            self.lots[index - 1].count += lot.count;
            self.lots.remove(index);
        }
    }

    fn take_from_each(&mut self, mut taken: impl FnMut(Lot) -> u64) {
        self.lots.retain_mut(|lot| {
            let taken = taken(*lot);
            (lot.count, self.total) = (lot.count - taken, self.total - taken);
            if taken > 0 {
                self.tally.subtract(lot.item.kind(), taken);
            }
            lot.count > 0
        });
    }
}

impl HeapSize for Lots {
    fn heap_size(&self) -> usize {
        let Self::Heap(heap) = self else { return 0 };
        size_of::<Heap>() + heap.lots.capacity() * size_of::<Lot>() + heap.tally.heap_size()
    }
}
