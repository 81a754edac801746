//! Reading and changing the items of a ring.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::{Pool, Ring};
use crate::item::{Item, Kind};
use crate::kernel::{Clamp, Kernels, prefetch};

/// The most items that are handled at once, in a buffer on the stack.
pub(crate) const BATCH: usize = 64;

/// A ring with fewer items is not worth packing again.
const LEAST_PACKED: u16 = 8;

/// Items that lie side by side in each column.
pub(crate) struct Slice<'a> {
    pub stored: &'a [i32],
    pub kinds: &'a [Kind],
    /// Empty if all are zero.
    pub payloads: &'a [u64],
}

impl Slice<'_> {
    #[inline]
    pub fn item(&self, index: usize) -> Item {
        Item::new(self.kinds[index]).with_payload(self.payload(index))
    }

    #[inline]
    pub fn payload(&self, index: usize) -> u64 {
        self.payloads.get(index).copied().unwrap_or(0)
    }

    pub fn items(&self) -> impl Iterator<Item = Item> {
        let payloads = self.payloads.iter().copied().chain(std::iter::repeat(0));
        self.kinds
            .iter()
            .zip(payloads)
            .map(|(&kind, payload)| Item::new(kind).with_payload(payload))
    }
}

impl Pool {
    #[inline]
    pub fn stored(&self, ring: &Ring, index: usize) -> i32 {
        match ring.is_packed {
            true => ring.packed_stored(index, self.spacing),
            false => self.stored[ring.cell(index)],
        }
    }

    #[inline]
    pub fn item(&self, ring: &Ring, index: usize) -> Item {
        ring.packed_kind().map_or_else(|| self.read(ring.cell(index)), Item::new)
    }

    #[inline(always)]
    pub fn first_stored(&self, ring: &Ring) -> i32 {
        match ring.is_packed {
            true => ring.packed_stored(0, self.spacing),
            false => self.stored[ring.first_cell()],
        }
    }

    #[inline(always)]
    pub fn first_item(&self, ring: &Ring) -> Item {
        ring.packed_kind().map_or_else(|| self.read(ring.first_cell()), Item::new)
    }

    /// Asks for the first item's cells.
    #[inline(always)]
    pub fn prefetch_first(&self, ring: &Ring) {
        self.prefetch(select_unpredictable(ring.is_packed, 0, ring.first_cell()));
    }

    /// Asks for the cells of the next item to come.
    #[inline(always)]
    pub fn prefetch_next(&self, ring: &Ring) {
        self.prefetch(select_unpredictable(ring.is_packed, 0, ring.cell(ring.len())));
    }

    #[inline(always)]
    fn prefetch(&self, cell: usize) {
        prefetch(&self.stored, cell);
        prefetch(&self.kinds, cell);
    }

    /// Calls `visit` with some items, up to [`BATCH`] at a time, and with the index of the first.
    #[inline(always)]
    pub fn visit(&self, ring: &Ring, indices: Range<usize>, mut visit: impl FnMut(usize, Slice)) {
        let (mut first, mut spelled_out) = (indices.start, None);
        while first < indices.end {
            let count = BATCH.min(indices.end - first);
            let slice = match ring.packed_kind() {
                Some(kind) => {
                    let (stored, kinds) = spelled_out.get_or_insert(([0; BATCH], [kind; BATCH]));
                    let mut next = ring.packed_stored(first, self.spacing);
                    for stored in &mut stored[..count] {
                        (*stored, next) = (next, next.wrapping_sub(self.spacing));
                    }
                    Slice { stored: &stored[..count], kinds: &kinds[..count], payloads: &[] }
                }
                None => {
                    let cells = ring.unbroken(first..first + count);
                    Slice {
                        stored: &self.stored[cells.clone()],
                        kinds: &self.kinds[cells.clone()],
                        payloads: self.payloads.get(cells).unwrap_or_default(),
                    }
                }
            };
            let index = first;
            first += slice.stored.len();
            visit(index, slice);
        }
    }

    /// Stores each item's clamped distance, less a new odometer.
    pub fn rewrite(&mut self, ring: &mut Ring, terms: Clamp, odometer: i32, kernels: &Kernels) {
        let from = |first: usize| terms.front - first as i32 * terms.spacing;
        let Some(last) = ring.len().checked_sub(1) else { return };
        ring.tail = ring.tail.wrapping_add(terms.odometer).min(from(last)).wrapping_sub(odometer);
        let mut first = if ring.is_packed { ring.len() } else { 0 };
        while first < ring.len() {
            let mut buffer = [0; BATCH];
            let stored = &mut self.stored[ring.unbroken(first..ring.len().min(first + BATCH))];
            let reaches = &mut buffer[..stored.len()];
            kernels.clamp(stored, Clamp { front: from(first), ..terms }, reaches);
            stored.iter_mut().zip(&*reaches).for_each(|(it, to)| *it = to.wrapping_sub(odometer));
            first += stored.len();
        }
    }

    /// Returns the first item, and the stored distance of the next.
    #[inline(always)]
    pub fn pop_front(&mut self, ring: &mut Ring) -> (Item, Option<i32>) {
        ring.len -= 1;
        if let Some(kind) = ring.packed_kind() {
            return (Item::new(kind), (ring.len > 0).then(|| ring.packed_stored(0, self.spacing)));
        }
        let item = self.read(ring.first_cell());
        ring.head = if ring.head + 1 == ring.capacity { 0 } else { ring.head + 1 };
        let next = (ring.len > 0).then(|| self.stored[ring.first_cell()]);
        // Once a lap, so that looking costs each item little.
        if (ring.head == 0) & (ring.len >= LEAST_PACKED) {
            self.try_to_pack(ring);
        }
        (item, next)
    }

    #[inline(always)]
    pub fn push_back(&mut self, ring: &mut Ring, stored: i32, item: Item) {
        debug_assert!(ring.len < ring.capacity, "the spacing bounds what a run holds");
        let follows =
            || (ring.tail.wrapping_sub(stored), ring.head) == (self.spacing, item.kind().0);
        if ring.is_packed && item.payload() == 0 && (follows() || ring.is_empty()) {
            ring.head = item.kind().0;
        } else {
            self.unpack(ring);
            self.write(ring.cell(ring.len()), stored, item);
        }
        (ring.len, ring.tail) = (ring.len + 1, stored);
    }

    /// Puts an item ahead of the one at an index.
    pub fn insert(&mut self, ring: &mut Ring, index: usize, stored: i32, item: Item) {
        self.unpack(ring);
        for from in (index..ring.len()).rev() {
            self.copy(ring.cell(from), ring.cell(from + 1));
        }
        self.write(ring.cell(index), stored, item);
        ring.len += 1;
        ring.tail = self.stored(ring, ring.len() - 1);
    }

    pub fn remove(&mut self, ring: &mut Ring, index: usize) -> Item {
        self.unpack(ring);
        let item = self.item(ring, index);
        ring.len -= 1;
        (index..ring.len()).for_each(|to| self.copy(ring.cell(to + 1), ring.cell(to)));
        ring.tail = self.stored(ring, ring.len().saturating_sub(1));
        item
    }

    pub fn relabel_first(&mut self, ring: &mut Ring, item: Item) {
        if item != self.first_item(ring) {
            self.unpack(ring);
            self.write(ring.first_cell(), self.first_stored(ring), item);
        }
    }

    /// For a ring whose head is at its first cell.
    #[cold]
    fn try_to_pack(&self, ring: &mut Ring) {
        let cells = ring.unbroken(0..ring.len());
        let kind = self.kinds[cells.start];
        // No two items are nearer than a spacing, so the two ends tell for all.
        if self.stored[cells.start] == ring.packed_stored(0, self.spacing)
            && self.kinds[cells.clone()].iter().all(|&it| it == kind)
            && self.payloads.get(cells).is_none_or(|it| it.iter().all(|&payload| payload == 0))
        {
            (ring.is_packed, ring.head) = (true, kind.0);
        }
    }

    #[inline(always)]
    fn unpack(&mut self, ring: &mut Ring) {
        #[cold]
        fn write_out(pool: &mut Pool, ring: &mut Ring, kind: Kind) {
            (ring.is_packed, ring.head) = (false, 0);
            for (index, cell) in ring.unbroken(0..ring.len()).enumerate() {
                pool.write(cell, ring.packed_stored(index, pool.spacing), Item::new(kind));
            }
        }
        if let Some(kind) = ring.packed_kind() {
            write_out(self, ring, kind);
        }
    }

    fn copy(&mut self, from: usize, to: usize) {
        self.write(to, self.stored[from], self.read(from));
    }

    #[inline(always)]
    fn read(&self, cell: usize) -> Item {
        Item::new(self.kinds[cell]).with_payload(self.payloads.get(cell).copied().unwrap_or(0))
    }

    #[inline(always)]
    fn write(&mut self, cell: usize, stored: i32, item: Item) {
        self.stored[cell] = stored;
        self.kinds[cell] = item.kind();
        match self.payloads.get_mut(cell) {
            Some(payload) => *payload = item.payload(),
            None if item.payload() == 0 => {}
            None => self.write_first_payload(cell, item.payload()),
        }
    }

    #[cold]
    fn write_first_payload(&mut self, cell: usize, payload: u64) {
        self.payloads = vec![0; self.stored.len()];
        self.payloads[cell] = payload;
    }
}
