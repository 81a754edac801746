//! A chunk: the storage for 16 × 16 tiles of the grid.
//!
//! Each tile takes four bytes. Data that most chunks do not need, such as edges and pending
//! changes, lies in separate columns that are allocated on first use.

use std::hash::{Hash, Hasher};

use super::links::Links;
use crate::base::geometry::{Direction, Tile};
use crate::base::memory::{HeapSize, clone_in_place};
use crate::layout::renewal::Change;
use crate::layout::tiles::palette::PartId;

/// A chunk is `2^CHUNK_BITS` tiles a side.
pub(super) const CHUNK_BITS: u32 = 4;
pub(super) const CHUNK_SIDE: i32 = 1 << CHUNK_BITS;
pub(in crate::layout::tiles) const CHUNK_AREA: usize = 1 << (2 * CHUNK_BITS);

/// What a chunk holds for one tile.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::layout::tiles) struct Cell {
    pub part: Option<PartId>,
    pub links: Links,
    /// Which of the tile's pieces are *laid*, that is, in a segment. Each has its `Piece::bit`.
    pub laid: u8,
}

/// A [`Cell`] as it is stored, with only the low half of its part's id.
#[derive(Clone, Copy, Default)]
pub(super) struct StoredCell {
    part: u16,
    pub links: Links,
    pub laid: u8,
}

const _: () = assert!(size_of::<StoredCell>() == 4);

/// What has happened to a tile since it was last lowered.
#[derive(Clone, Copy, Default)]
struct PendingChange {
    change: Change,
    /// Its links before the first change.
    old_links: Links,
}

/// A value for each tile, which is not allocated while all are the default.
type Column<T> = Option<Box<[T; CHUNK_AREA]>>;

fn allocate<T: Copy + Default>(column: &mut Column<T>) -> &mut [T; CHUNK_AREA] {
    column.get_or_insert_with(|| Box::new([T::default(); _]))
}

pub(super) struct Chunk {
    pub cells: [StoredCell; CHUNK_AREA],
    /// The high halves of the parts' ids. Few worlds have so many distinct parts as to need them.
    high_halves: Column<u16>,
    /// The changes that have not been lowered. It is allocated only during an edit.
    pending: Column<PendingChange>,
    /// The way that each tile's north and west edges flow. The tile model never allocates this.
    pub edges: Column<[Option<Direction>; 2]>,
    /// How many of its tiles are covered.
    pub parts: u16,
}

clone_in_place!(Chunk { cells, high_halves, pending, edges, parts });

impl Chunk {
    pub fn empty() -> Box<Self> {
        let cells = [StoredCell::default(); _];
        Box::new(Self { cells, high_halves: None, pending: None, edges: None, parts: 0 })
    }

    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        let StoredCell { part, links, laid } = self.cells[index];
        let high = self.high_halves.as_ref().map_or(0, |halves| halves[index]);
        Cell { part: PartId::join([part, high]), links, laid }
    }

    /// Covers an empty tile, or with `None` empties a covered one.
    #[inline]
    pub fn set_part(&mut self, index: usize, part: Option<PartId>) {
        let [low, high] = PartId::split(part);
        self.cells[index].part = low;
        if high != 0 || self.high_halves.is_some() {
            allocate(&mut self.high_halves)[index] = high;
        }
        self.parts = if part.is_some() { self.parts + 1 } else { self.parts - 1 };
    }

    pub fn change(&self, index: usize) -> Change {
        self.pending.as_ref().map_or(Change::None, |pending| pending[index].change)
    }

    /// Whether a tile's links differ from those with which it was last lowered.
    pub fn has_new_links(&self, index: usize) -> bool {
        let pending = self.pending.as_ref().map(|pending| pending[index]);
        pending
            .is_some_and(|it| it.change != Change::None && it.old_links != self.cells[index].links)
    }

    /// Records a change, and must be called before the change is made. Returns whether it is the
    /// tile's first since it was lowered.
    pub fn note_change(&mut self, index: usize, change: Change) -> bool {
        let pending = &mut allocate(&mut self.pending)[index];
        let is_first = pending.change == Change::None;
        if is_first {
            pending.old_links = self.cells[index].links;
        }
        pending.change = pending.change.max(change);
        is_first
    }

    pub fn forget_changes(&mut self) {
        self.pending = None;
    }
}

impl HeapSize for Chunk {
    fn heap_size(&self) -> usize {
        self.high_halves.as_deref().map_or(0, size_of_val)
            + self.pending.as_deref().map_or(0, size_of_val)
            + self.edges.as_deref().map_or(0, size_of_val)
    }
}

/// A chunk's place, counted in chunks. Lowering is mostly lookups, so it is hashed as one word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ChunkKey(pub Tile);

impl Hash for ChunkKey {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.to_bits());
    }
}

/// The key of a tile's chunk, and the tile's index within the chunk.
#[inline]
pub(super) fn address(tile: Tile) -> (ChunkKey, usize) {
    let index = (tile.y & (CHUNK_SIDE - 1)) * CHUNK_SIDE + (tile.x & (CHUNK_SIDE - 1));
    (ChunkKey(Tile::new(tile.x >> CHUNK_BITS, tile.y >> CHUNK_BITS)), index as usize)
}
