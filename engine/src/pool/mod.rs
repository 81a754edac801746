//! Items, stored as columns and shared out in ring buffers.

mod items;
mod ring;

use crate::item::Kind;
use crate::memory::{self, DeepMap, HeapSize, clone_in_place};

pub(crate) use items::{BATCH, Slice};
pub(crate) use ring::Ring;

#[derive(Default)]
pub(crate) struct Pool {
    stored: Vec<i32>,
    kinds: Vec<Kind>,
    /// Empty until an item has a payload other than zero.
    payloads: Vec<u64>,
    /// The bases of released rings, by capacity.
    free: DeepMap<u16, Vec<u32>>,
    /// How many cells those have between them.
    free_cells: usize,
    spacing: i32,
}

clone_in_place!(Pool { stored, kinds, payloads, free, free_cells, spacing });

impl Pool {
    pub fn new(spacing: i32) -> Self {
        Self { spacing, ..Self::default() }
    }

    /// An empty ring with room for at least `items`.
    pub fn allocate(&mut self, items: usize) -> Ring {
        // Few sizes, so that released rings find new owners: at most eight to a doubling.
        let step = (items.next_power_of_two() / 16).max(4);
        let capacity = u16::try_from(items.next_multiple_of(step)).expect("runs are capped");
        let reused = self.free.get_mut(&capacity).and_then(Vec::pop);
        self.free_cells -= reused.map_or(0, |_| capacity.into());
        let base = reused.unwrap_or_else(|| self.grow(capacity.into()));
        Ring { base, capacity, ..Ring::NONE }
    }

    fn grow(&mut self, cells: usize) -> u32 {
        fn extend<T: Clone + Default>(column: &mut Vec<T>, cells: usize) {
            memory::reserve(column, cells);
            column.resize(column.len() + cells, T::default());
        }
        let base = u32::try_from(self.stored.len()).expect("a shard holds under 2^32 items");
        extend(&mut self.stored, cells);
        extend(&mut self.kinds, cells);
        if !self.payloads.is_empty() {
            extend(&mut self.payloads, cells);
        }
        base
    }

    pub fn release(&mut self, ring: Ring) {
        self.free.entry(ring.capacity).or_default().push(ring.base);
        self.free_cells += usize::from(ring.capacity);
    }

    /// Moves all rings together once a third of the pool is free, as it comes to be when belts
    /// grow side by side and no one wants the sizes that they leave. The edits that freed the cells
    /// have touched about as many, so this costs each of them little.
    pub fn compact<'a>(&mut self, rings: impl Iterator<Item = &'a mut Ring>) {
        if self.free_cells < (self.stored.len() / 3).max(4096) {
            return;
        }
        let mut dense = Self::new(self.spacing);
        for ring in rings.filter(|ring| ring.capacity > 0) {
            let capacity = ring.capacity;
            let mut new = Ring { base: dense.grow(capacity.into()), capacity, ..Ring::NONE };
            for index in 0..ring.len() {
                dense.push_back(&mut new, self.stored(ring, index), self.item(ring, index));
            }
            *ring = new;
        }
        *self = dense;
    }
}

impl HeapSize for Pool {
    fn heap_size(&self) -> usize {
        let columns = self.stored.heap_size() + self.kinds.heap_size() + self.payloads.heap_size();
        columns + self.free.heap_size() + self.free.values().map(Vec::heap_size).sum::<usize>()
    }
}

#[cfg(test)]
mod tests;
