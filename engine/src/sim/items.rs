//! Stores a shard's items.
//!
//! The [`ItemStore`] is an arena of blocks, each a cache line with columns for eight items. Each
//! segment owns a run of blocks, and uses it as a ring buffer, since items mostly come on at the
//! back and leave at the front. Released runs go on a free list for their size.
//!
//! Here and in [`segments`](super::segments), an *item* is whatever takes one place on a belt, and
//! may be a [`Stack`].

use std::ops::Range;

use bytemuck::{Zeroable, cast};
use wide::{i16x8, i32x8};

use super::kernel::{BLOCK_ITEMS, ItemBlock, Kernels, WriteBack, prefetch_element};
use crate::base::item::{Item, Kind, Stack};
use crate::base::memory::{self, DeepMap, HeapSize, clone_in_place};

/// One segment's ring buffer. Index 0 is its front item, and a *cell* is a place in the store.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(2))]
pub(crate) struct RingBuffer {
    /// Its first cell, which starts a block.
    base: u32,
    /// Where among its cells the front item is.
    first: u16,
    len: u16,
    /// A whole number of blocks. A segment that has never had an item has none.
    capacity: u16,
}

impl RingBuffer {
    pub const EMPTY: Self = Self { base: 0, first: 0, len: 0, capacity: 0 };

    /// For the sentinel `Segment::CLOSED`: a ring that has no cells, but does not count as empty.
    pub const PLACEHOLDER: Self = Self { base: 0, first: 0, len: 1, capacity: 0 };

    #[inline(always)]
    pub fn len(self) -> usize {
        self.len.into()
    }

    #[inline(always)]
    pub fn is_full(self) -> bool {
        self.len == self.capacity
    }

    /// The offset from `base` of the item at `index`. An index equal to the length gives the next
    /// free cell.
    #[inline(always)]
    fn place(self, index: usize) -> usize {
        let place = usize::from(self.first) + index;
        place.min(place.wrapping_sub(self.capacity.into()))
    }

    #[inline(always)]
    fn cell(self, index: usize) -> usize {
        self.base as usize + self.place(index)
    }

    #[inline(always)]
    fn front_cell(self) -> usize {
        self.base as usize + usize::from(self.first)
    }

    /// The cells of some items: those before the ring wraps, and the rest.
    #[inline(always)]
    fn cells(self, indices: Range<usize>) -> [Range<usize>; 2] {
        let (base, place) = (self.base as usize, self.place(indices.start));
        let before_wrap = indices.len().min(usize::from(self.capacity) - place);
        [base + place..base + place + before_wrap, base..base + indices.len() - before_wrap]
    }
}

/// All that is stored of one item.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub stored: i32,
    pub moved: u16,
    pub stack: Stack,
}

/// The most items that are read at once, into a buffer on the stack.
pub(crate) const BATCH: usize = 64;

/// Some consecutive items, copied out of their blocks.
pub(crate) struct Batch<'a> {
    pub stored: &'a [i32],
    pub kinds: &'a [Kind],
    pub moved: &'a [u16],
    /// Empty if all are zero.
    pub payloads: &'a [u64],
    /// Each one's [`Stack::extra`]. Likewise empty if all are zero.
    pub extras: &'a [u8],
}

impl Batch<'_> {
    #[inline(always)]
    pub fn item(&self, index: usize) -> Item {
        Item::new(self.kinds[index]).with_payload(self.payloads.get(index).copied().unwrap_or(0))
    }

    #[inline(always)]
    pub fn stack(&self, index: usize) -> Stack {
        Stack::new(self.item(index), 1 + self.extras.get(index).copied().unwrap_or(0))
    }
}

#[derive(Default)]
pub(crate) struct ItemStore {
    blocks: Vec<ItemBlock>,
    /// The payload of each cell. It is empty until an item has a payload other than zero.
    payloads: Vec<u64>,
    /// The [`Stack::extra`] of each cell. It is empty until the shard has a stack.
    extras: Vec<u8>,
    /// The bases of the rings that have been released, by capacity.
    free: DeepMap<u16, Vec<u32>>,
    /// The total capacity of the released rings.
    free_cells: usize,
}

clone_in_place!(ItemStore { blocks, payloads, extras, free, free_cells });

#[inline(always)]
fn split(cell: usize) -> (usize, usize) {
    (cell / BLOCK_ITEMS, cell % BLOCK_ITEMS)
}

impl ItemStore {
    /// Moves a ring's items to a new ring, with room for one more item and for at least `expected`
    /// in all.
    #[cold]
    pub fn grow(&mut self, ring: &mut RingBuffer, expected: usize) {
        // Round up to a size class, so that released rings are likely to be reused. There are at
        // most eight classes between one power of two and the next.
        let items = expected.max(ring.len() + 1);
        let step = (items.next_power_of_two() / 16).max(BLOCK_ITEMS);
        let capacity = u16::try_from(items.next_multiple_of(step)).expect("segments are capped");
        let reused = self.free.get_mut(&capacity).and_then(Vec::pop);
        self.free_cells -= reused.map_or(0, |_| capacity.into());
        let base = reused.unwrap_or_else(|| self.add_cells(capacity.into()));

        let old = std::mem::replace(ring, RingBuffer { base, first: 0, len: 0, capacity });
        (0..old.len()).for_each(|index| self.push_back(ring, self.get(old, index)));
        self.release(old);
    }

    fn add_cells(&mut self, cells: usize) -> u32 {
        let base = self.blocks.len() * BLOCK_ITEMS;
        memory::reserve(&mut self.blocks, cells / BLOCK_ITEMS);
        self.blocks.resize((base + cells) / BLOCK_ITEMS, ItemBlock::zeroed());
        lengthen(&mut self.payloads, cells);
        lengthen(&mut self.extras, cells);
        u32::try_from(base).expect("a shard holds under 2^32 items")
    }

    pub fn release(&mut self, ring: RingBuffer) {
        if ring.capacity > 0 {
            self.free.entry(ring.capacity).or_default().push(ring.base);
            self.free_cells += usize::from(ring.capacity);
        }
    }

    /// Defragments the store, once a third of it is free. That happens when belts grow side by
    /// side, and nothing reuses the smaller rings that they release. The edits that freed those
    /// cells did about as much work as this does, so the amortised cost is low.
    pub fn compact<'a>(&mut self, rings: impl Iterator<Item = &'a mut RingBuffer>) {
        if self.free_cells < (self.blocks.len() * BLOCK_ITEMS / 3).max(4096) {
            return;
        }
        let mut dense = Self::default();
        for ring in rings.filter(|ring| ring.capacity > 0) {
            let old = *ring;
            *ring =
                RingBuffer { base: dense.add_cells(old.capacity.into()), first: 0, len: 0, ..old };
            (0..old.len()).for_each(|index| dense.push_back(ring, self.get(old, index)));
        }
        *self = dense;
    }

    /// Prefetches an item, or with an index of the ring's length, the cell of the next to come.
    #[inline(always)]
    pub fn prefetch(&self, ring: RingBuffer, index: usize) {
        prefetch_element(&self.blocks, ring.cell(index) / BLOCK_ITEMS);
    }

    /// Prefetches the first two items. It misses the second if the ring wraps between them.
    #[inline(always)]
    pub fn prefetch_front(&self, ring: RingBuffer) {
        prefetch_element(&self.blocks, ring.front_cell() / BLOCK_ITEMS);
        prefetch_element(&self.blocks, (ring.front_cell() + 1) / BLOCK_ITEMS);
    }

    /// Prefetches some items.
    #[inline(always)]
    pub fn prefetch_all(&self, ring: RingBuffer, indices: Range<usize>) {
        for cells in ring.cells(indices) {
            let blocks = cells.start / BLOCK_ITEMS..cells.end.div_ceil(BLOCK_ITEMS);
            blocks.for_each(|block| prefetch_element(&self.blocks, block));
        }
    }

    #[inline(always)]
    pub fn get(&self, ring: RingBuffer, index: usize) -> Cell {
        self.read(ring.cell(index))
    }

    #[inline(always)]
    pub fn front(&self, ring: RingBuffer) -> Cell {
        self.read(ring.front_cell())
    }

    #[inline(always)]
    pub fn stored(&self, ring: RingBuffer, index: usize) -> i32 {
        let (block, offset) = split(ring.cell(index));
        self.blocks[block].stored[offset]
    }

    /// The stored distances of the block that has an item, and the item's place among them.
    #[inline(always)]
    pub fn stored_block(&self, ring: RingBuffer, index: usize) -> (&[i32; BLOCK_ITEMS], usize) {
        let (block, offset) = split(ring.cell(index));
        (&self.blocks[block].stored, offset)
    }

    #[inline(always)]
    pub fn set_stack(&mut self, ring: RingBuffer, index: usize, stack: Stack) {
        self.write(ring.cell(index), Cell { stack, ..self.get(ring, index) });
    }

    /// How many single items are in some of a ring's places.
    pub fn count_items(&self, ring: RingBuffer, indices: Range<usize>) -> usize {
        if self.extras.is_empty() {
            return indices.len();
        }
        let extras = ring.cells(indices.clone()).into_iter().flat_map(|cells| &self.extras[cells]);
        indices.len() + extras.map(|&extra| usize::from(extra)).sum::<usize>()
    }

    /// Removes the first item. Returns it, and the stored distance of the next if there is one.
    #[inline(always)]
    pub fn pop_front(&mut self, ring: &mut RingBuffer) -> (Stack, i32) {
        let stack = self.read(ring.front_cell()).stack;
        (ring.first, ring.len) = (ring.place(1) as u16, ring.len - 1);
        (stack, self.read(ring.front_cell()).stored)
    }

    /// The ring must not be full.
    #[inline(always)]
    pub fn push_back(&mut self, ring: &mut RingBuffer, cell: Cell) {
        debug_assert!(!ring.is_full());
        self.write(ring.cell(ring.len()), cell);
        ring.len += 1;
    }

    /// Puts an item ahead of the one at an index. The ring must not be full.
    pub fn insert(&mut self, ring: &mut RingBuffer, index: usize, cell: Cell) {
        if index < ring.len() / 2 {
            ring.first = ring.first.checked_sub(1).unwrap_or(ring.capacity - 1);
            self.shift_forwards(*ring, 0..index + 1);
        } else {
            self.shift_backwards(*ring, index..ring.len() + 1);
        }
        ring.len += 1;
        self.write(ring.cell(index), cell);
    }

    /// Takes out an item, and closes the gap from the side that has fewer.
    pub fn remove(&mut self, ring: &mut RingBuffer, index: usize) {
        if index < ring.len() / 2 {
            self.shift_backwards(*ring, 0..index + 1);
            ring.first = ring.place(1) as u16;
        } else {
            self.shift_forwards(*ring, index..ring.len());
        }
        ring.len -= 1;
    }

    /// Runs [`Kernels::write_back`] on a ring's items from `terms.start` on. Here the terms count
    /// items of the ring, and not cells.
    pub fn write_back(&mut self, ring: RingBuffer, terms: WriteBack, kernels: &Kernels) {
        let mut index = terms.start;
        for cells in ring.cells(terms.start as usize..ring.len()) {
            if cells.is_empty() {
                continue;
            }
            let (block, offset) = split(cells.start);
            // The index that an item would have in the block's first cell.
            let origin = index - offset as i32;
            let mut local = WriteBack {
                start: offset as i32,
                end: (offset + cells.len()) as i32,
                recorded: terms.recorded - origin,
                former_front: terms.former_front - origin * terms.clamp.spacing,
                ..terms
            };
            local.clamp.front -= origin * terms.clamp.spacing;
            kernels.write_back(&mut self.blocks[block..cells.end.div_ceil(BLOCK_ITEMS)], &local);
            index += cells.len() as i32;
        }
    }

    /// Calls `visit` with some items, up to [`BATCH`] at a time, and with the index of the first.
    #[inline(always)]
    pub fn visit(
        &self,
        ring: RingBuffer,
        mut indices: Range<usize>,
        mut visit: impl FnMut(usize, Batch),
    ) {
        const BLOCKS: usize = BATCH / BLOCK_ITEMS;
        let mut stored = [[0; BLOCK_ITEMS]; BLOCKS];
        let mut kinds = [[Kind(0); BLOCK_ITEMS]; BLOCKS];
        let mut moved = [[0; BLOCK_ITEMS]; BLOCKS];
        while !indices.is_empty() {
            let [cells, _] = ring.cells(indices.clone());
            let (first, offset) = split(cells.start);
            let wanted = offset..BATCH.min(offset + cells.len());
            let blocks = &self.blocks[first..first + wanted.end.div_ceil(BLOCK_ITEMS)];
            for (at, block) in (0..BLOCKS).zip(blocks) {
                (stored[at], kinds[at], moved[at]) = (block.stored, block.kinds, block.moved);
            }
            let cells = cells.start..cells.start + wanted.len();
            let batch = Batch {
                stored: &stored.as_flattened()[wanted.clone()],
                kinds: &kinds.as_flattened()[wanted.clone()],
                moved: &moved.as_flattened()[wanted.clone()],
                payloads: self.payloads.get(cells.clone()).unwrap_or_default(),
                extras: self.extras.get(cells).unwrap_or_default(),
            };
            visit(indices.start, batch);
            indices.start += wanted.len();
        }
    }

    /// Moves all but the first of some items to the index before. The first is written over.
    fn shift_forwards(&mut self, ring: RingBuffer, indices: Range<usize>) {
        let [early, late] = ring.cells(indices);
        self.shift_cells::<true>(early.clone());
        if !late.is_empty() {
            self.write(early.end - 1, self.read(late.start));
            self.shift_cells::<true>(late);
        }
    }

    /// Moves all but the last of some items to the index after. The last is written over.
    fn shift_backwards(&mut self, ring: RingBuffer, indices: Range<usize>) {
        let [early, late] = ring.cells(indices);
        if !late.is_empty() {
            self.shift_cells::<false>(late.clone());
            self.write(late.start, self.read(early.end - 1));
        }
        self.shift_cells::<false>(early);
    }

    /// Shifts some cells by one, a block at a time. The cell that this vacates keeps its item.
    #[inline(always)]
    fn shift_cells<const FORWARDS: bool>(&mut self, cells: Range<usize>) {
        let (from, to) = match FORWARDS {
            true => (cells.start + 1..cells.end, cells.start..cells.end - 1),
            false => (cells.start..cells.end - 1, cells.start + 1..cells.end),
        };
        if !self.payloads.is_empty() {
            self.payloads.copy_within(from.clone(), to.start);
        }
        if !self.extras.is_empty() {
            self.extras.copy_within(from, to.start);
        }
        let (first, last) = (cells.start / BLOCK_ITEMS, (cells.end - 1) / BLOCK_ITEMS);
        let blocks = &mut self.blocks[first..=last];
        let ends = [blocks[0], blocks[blocks.len() - 1]];
        // Whole blocks are shifted, and then the cells outside the range get their items back.
        let mut neighbour = ItemBlock::zeroed();
        let mut shift = |block: &mut ItemBlock| {
            let shifted = match FORWARDS {
                true => shifted_forwards(block, &neighbour),
                false => shifted_backwards(block, &neighbour),
            };
            neighbour = std::mem::replace(block, shifted);
        };
        match FORWARDS {
            true => blocks.iter_mut().rev().for_each(&mut shift),
            false => blocks.iter_mut().for_each(&mut shift),
        }
        restore(&mut blocks[0], &ends[0], !cells_from(to.start - first * BLOCK_ITEMS));
        restore(&mut blocks[last - first], &ends[1], cells_from(to.end - last * BLOCK_ITEMS));
    }

    #[inline(always)]
    fn read(&self, cell: usize) -> Cell {
        let (block, offset) = split(cell);
        let (block, payload) = (&self.blocks[block], self.payloads.get(cell).copied().unwrap_or(0));
        let item = Item::new(block.kinds[offset]).with_payload(payload);
        let mut stack = Stack::from(item);
        stack.extra = self.extras.get(cell).copied().unwrap_or(0);
        Cell { stored: block.stored[offset], moved: block.moved[offset], stack }
    }

    #[inline(always)]
    fn write(&mut self, cell: usize, Cell { stored, moved, stack }: Cell) {
        let (block, offset) = split(cell);
        let (block, item) = (&mut self.blocks[block], stack.item());
        (block.stored[offset], block.kinds[offset]) = (stored, item.kind());
        block.moved[offset] = moved;
        write_sparse(&mut self.payloads, &self.blocks, cell, item.payload());
        write_sparse(&mut self.extras, &self.blocks, cell, stack.extra);
    }
}

/// Writes to a column that is not allocated until it has a value other than zero.
#[inline(always)]
fn write_sparse<T: Copy + Default + PartialEq>(
    column: &mut Vec<T>,
    blocks: &[ItemBlock],
    cell: usize,
    value: T,
) {
    #[cold]
    fn allocate<T: Copy + Default>(column: &mut Vec<T>, cells: usize, cell: usize, value: T) {
        *column = vec![T::default(); cells];
        column[cell] = value;
    }
    match column.get_mut(cell) {
        Some(old) => *old = value,
        None if value == T::default() => {}
        None => allocate(column, blocks.len() * BLOCK_ITEMS, cell, value),
    }
}

/// Adds cells to such a column, if it has been allocated.
fn lengthen<T: Copy + Default>(column: &mut Vec<T>, cells: usize) {
    if !column.is_empty() {
        memory::reserve(column, cells);
        column.resize(column.len() + cells, T::default());
    }
}

/// A block's cells from the second on, and then the first of the next block.
#[inline(always)]
fn shifted_forwards(block: &ItemBlock, next: &ItemBlock) -> ItemBlock {
    #[inline(always)]
    fn shift<T: Copy>([_, b, c, d, e, f, g, h]: [T; 8], next: [T; 8]) -> [T; 8] {
        [b, c, d, e, f, g, h, next[0]]
    }
    ItemBlock {
        stored: shift(block.stored, next.stored),
        kinds: shift(block.kinds, next.kinds),
        moved: shift(block.moved, next.moved),
    }
}

/// The last cell of the previous block, and then a block's cells but for its last.
#[inline(always)]
fn shifted_backwards(block: &ItemBlock, previous: &ItemBlock) -> ItemBlock {
    #[inline(always)]
    fn shift<T: Copy>([a, b, c, d, e, f, g, _]: [T; 8], previous: [T; 8]) -> [T; 8] {
        [previous[7], a, b, c, d, e, f, g]
    }
    ItemBlock {
        stored: shift(block.stored, previous.stored),
        kinds: shift(block.kinds, previous.kinds),
        moved: shift(block.moved, previous.moved),
    }
}

/// A mask of a block's cells from `offset` on.
#[inline(always)]
fn cells_from(offset: usize) -> i16x8 {
    i16x8::from([1, 2, 3, 4, 5, 6, 7, 8]).simd_gt(i16x8::splat(offset as i16))
}

/// Copies the masked cells of `old` into `block`.
#[inline(always)]
fn restore(block: &mut ItemBlock, old: &ItemBlock, mask: i16x8) {
    let select = |old: i16x8, new: i16x8| -> i16x8 { mask.select(old, new) };
    let stored: i32x8 =
        i32x8::from_i16x8(mask).select(i32x8::from(old.stored), i32x8::from(block.stored));
    block.stored = stored.to_array();
    block.kinds = cast(select(cast(old.kinds), cast(block.kinds)));
    block.moved = cast(select(cast(old.moved), cast(block.moved)));
}

impl HeapSize for ItemStore {
    fn heap_size(&self) -> usize {
        let free = self.free.heap_size() + self.free.values().map(Vec::heap_size).sum::<usize>();
        self.blocks.heap_size() + self.payloads.heap_size() + self.extras.heap_size() + free
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::base::digest::Digest;

    #[test]
    fn a_ring_keeps_its_order_through_every_change_and_leaves_its_neighbours_alone() {
        let (mut store, mut state) = (ItemStore::default(), Digest::default());
        let mut roll = |sides: usize| {
            state = state.and(1u8);
            u64::from(state) as usize % sides
        };
        let mut rings = [(); 3].map(|()| (RingBuffer::EMPTY, VecDeque::new()));
        for serial in 0..20_000_u16 {
            let (ring, expected) = &mut rings[roll(3)];
            let payload = if serial < 10_000 { 0 } else { serial.into() };
            let count = if serial < 5_000 { 1 } else { 1 + (serial % 255) as u8 };
            let item = Stack::new(Item::new(Kind(serial)).with_payload(payload), count);
            let cell = Cell { stored: serial.into(), moved: serial, stack: item };
            if roll(40) >= expected.len() {
                if ring.is_full() {
                    store.grow(ring, 1);
                }
                let index = roll(expected.len() + 1);
                store.insert(ring, index, cell);
                expected.insert(index, item);
            } else if roll(3) == 0 {
                assert_eq!(Some(store.pop_front(ring).0), expected.pop_front());
            } else {
                let index = roll(expected.len());
                store.remove(ring, index);
                expected.remove(index);
            }
            for (ring, expected) in &rings {
                let mut found = VecDeque::new();
                store.visit(*ring, 0..ring.len(), |_, batch| {
                    for (index, kind) in batch.kinds.iter().enumerate() {
                        assert_eq!(
                            (batch.stored[index], batch.moved[index]),
                            (kind.0.into(), kind.0)
                        );
                        found.push_back(batch.stack(index));
                    }
                });
                assert_eq!(&found, expected);
            }
        }
    }
}
