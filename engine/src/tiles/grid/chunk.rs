//! The squares of tiles that the grid is stored in.

use std::hash::{Hash, Hasher};

use crate::geometry::{Direction, Tile};
use crate::memory::clone_in_place;
use crate::tiles::links::Links;
use crate::tiles::palette::PartId;

/// A chunk is `2^CHUNK_BITS` tiles a side.
pub(super) const CHUNK_BITS: u32 = 4;
pub(super) const CHUNK_SIDE: i32 = 1 << CHUNK_BITS;
pub(in crate::tiles) const CHUNK_AREA: usize = 1 << (2 * CHUNK_BITS);

/// The most that has happened to a tile since it was last lowered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::tiles) enum Change {
    #[default]
    None,
    /// A tile that it is or was linked to has changed.
    Neighbour,
    Rotated,
    Reconfigured,
    /// Built on, or cleared.
    Rebuilt,
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::tiles) struct Cell {
    pub part: Option<PartId>,
    pub links: Links,
    /// The links when it was last lowered.
    pub(super) lowered_links: Links,
    /// The pieces that are in a segment, each by its `bit`.
    pub laid: u8,
    pub change: Change,
}

const _: () = assert!(size_of::<Cell>() == 8);

impl Cell {
    pub fn is_relinked(self) -> bool {
        self.links != self.lowered_links
    }
}

pub(super) struct Chunk {
    pub cells: [Cell; CHUNK_AREA],
    /// The way that each tile's north and west edges flow. The tile model never allocates this.
    pub edges: Option<Box<[[Option<Direction>; 2]; CHUNK_AREA]>>,
    /// How many of its tiles are covered.
    pub parts: u16,
}

clone_in_place!(Chunk { cells, edges, parts });

impl Chunk {
    pub fn empty() -> Box<Self> {
        Box::new(Self { cells: [Cell::default(); _], edges: None, parts: 0 })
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

/// A tile's chunk, and its index in that.
#[inline]
pub(super) fn address(tile: Tile) -> (ChunkKey, usize) {
    let index = (tile.y & (CHUNK_SIDE - 1)) * CHUNK_SIDE + (tile.x & (CHUNK_SIDE - 1));
    (ChunkKey(Tile::new(tile.x >> CHUNK_BITS, tile.y >> CHUNK_BITS)), index as usize)
}
