//! The grid: which part stands on each tile, and in the edge model, which way each edge flows.
//!
//! It is a hash map of [chunks](chunk), so empty land takes no memory. A tile stores its links and
//! an id from the [`Palette`]. The grid also lists the tiles that have changed since the last
//! lowering, and keeps its share of the state hash up to date as parts come and go.

mod chunk;
mod fast_paths;
mod links;
mod walk;

use self::chunk::{CHUNK_BITS, CHUNK_SIDE, Chunk, ChunkKey, address};
use crate::base::digest::Digest;
use crate::base::geometry::{Direction, Tile};
use crate::base::memory::{DeepMap, HeapSize, Revision};
use crate::graph::Piece;
use crate::layout::renewal::Change;
use crate::layout::tiles::palette::{CheckedPart, Palette, PartId};
use crate::parts::config::{Config, Model};
use crate::parts::part::Part;
use crate::parts::part::PartType;
use crate::parts::spec::Spec;

pub(in crate::layout::tiles) use chunk::{CHUNK_AREA, Cell};
pub(in crate::layout::tiles) use links::{Links, Openings, RemoteLinks, Tier};

#[derive(Default)]
pub(crate) struct Grid {
    pub config: Config,
    chunks: DeepMap<ChunkKey, Box<Chunk>>,
    pub(in crate::layout::tiles) palette: Palette,
    pub(in crate::layout::tiles) remote: RemoteLinks,
    /// The tiles whose [change](Self::change) is not `None`.
    changed: Vec<Tile>,
    /// The sum of the digests of all parts and edges, which is updated with each change.
    digest: Digest,
    revision: Revision,
}

impl Clone for Grid {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { config, chunks, palette, remote, changed, digest, revision } = source;
        if self.revision != *revision {
            self.chunks.clone_from(chunks);
            self.palette.clone_from(palette);
            self.remote.clone_from(remote);
            self.changed.clone_from(changed);
            (self.config, self.digest, self.revision) = (config.clone(), *digest, revision.clone());
        }
    }
}

/// Where an edge is stored. Each tile stores its north edge at index 0 and its west edge at index
/// 1, so a south or east edge belongs to the neighbour.
fn edge_address(tile: Tile, side: Direction) -> (Tile, usize) {
    let is_own = matches!(side, Direction::North | Direction::West);
    (if is_own { tile } else { tile.neighbour(side) }, side.index() % 2)
}

impl Grid {
    pub const CHUNK_SIDE: i32 = CHUNK_SIDE;

    pub fn new(config: Config) -> Self {
        Self { config, ..Self::default() }
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The north-west tile of the part that covers a tile.
    pub fn corner_of(&self, tile: Tile) -> Option<Tile> {
        self.spec_at(tile).map(|(corner, _)| corner)
    }

    pub fn part_at(&self, tile: Tile) -> Option<(Tile, &Part)> {
        let entry = &self.palette[self.cell(tile).part?];
        Some((entry.corner(tile), &*entry.part))
    }

    pub fn spec_at(&self, tile: Tile) -> Option<(Tile, &Spec)> {
        self.spec_in(tile, self.cell(tile))
    }

    /// As [`Self::spec_at`], for a tile whose cell is at hand.
    #[inline]
    pub(in crate::layout::tiles) fn spec_in(
        &self,
        tile: Tile,
        cell: Cell,
    ) -> Option<(Tile, &Spec)> {
        let entry = &self.palette[cell.part?];
        Some((entry.corner(tile), &entry.spec))
    }

    pub fn links(&self, tile: Tile) -> Links {
        self.cell(tile).links
    }

    /// Whether an edge flows out of a tile, or in the tile model, a link does.
    pub fn flows_out(&self, tile: Tile, side: Direction) -> bool {
        match self.config.model {
            Model::Tiles => self.links(tile).outputs().contains(side),
            Model::Edges => self.edge(tile, side) == Some(side),
        }
    }

    /// Puts a part on empty tiles. Their links are then to be renewed.
    pub(in crate::layout::tiles) fn place(
        &mut self,
        corner: Tile,
        part: CheckedPart,
        change: Change,
    ) {
        let id = self.palette.acquire(corner, part);
        self.place_entry(corner, id, change);
    }

    /// As [`Self::place`], for a part that has already been acquired from the palette.
    pub(in crate::layout::tiles) fn place_entry(
        &mut self,
        corner: Tile,
        id: PartId,
        change: Change,
    ) {
        let size = self.palette[id].spec.size;
        self.digest += self.palette[id].digest.and(corner.to_bits());
        size.tiles(corner).for_each(|tile| self.cover(tile, Some(id), change));
        self.note_remote(corner, true);
    }

    /// Empties the tiles of a part. Their links are then to be renewed.
    pub(in crate::layout::tiles) fn unplace(&mut self, corner: Tile, change: Change) {
        let Some(id) = self.cell(corner).part else { return };
        self.note_remote(corner, false);
        self.digest -= self.palette[id].digest.and(corner.to_bits());
        self.palette[id].spec.size.tiles(corner).for_each(|tile| self.cover(tile, None, change));
        self.palette.release(id);
    }

    fn cover(&mut self, tile: Tile, part: Option<PartId>, change: Change) {
        let (chunk, index) = self.touch_chunk(tile, change);
        chunk.set_part(index, part);
    }

    /// The way that the edge at one side of a tile flows.
    pub(in crate::layout::tiles) fn edge(&self, tile: Tile, side: Direction) -> Option<Direction> {
        let (owner, axis) = edge_address(tile, side);
        let (chunk, index) = address(owner);
        self.chunks.get(&chunk)?.edges.as_ref()?[index][axis]
    }

    /// Sets an edge, which can flow only between two parts.
    pub(in crate::layout::tiles) fn set_edge(
        &mut self,
        tile: Tile,
        side: Direction,
        way: Option<Direction>,
    ) {
        let (old, (owner, axis)) = (self.edge(tile, side), edge_address(tile, side));
        let (chunk, index) = address(owner);
        let Some(chunk) = self.chunks.get_mut(&chunk).filter(|_| old != way) else { return };
        chunk.edges.get_or_insert_with(|| Box::new([[None; 2]; _]))[index][axis] = way;
        self.revision.bump();
        let digest = |way: Direction| Digest::of("edge").and(owner.to_bits()).and(way as u8);
        self.digest -= old.map(digest).unwrap_or_default();
        self.digest += way.map(digest).unwrap_or_default();
        self.relink_side(tile, side);
        // Which way a crossing flows depends on both edges of an axis.
        for end in [tile, tile.neighbour(side)] {
            if matches!(self.part_at(end), Some((_, Part::Crossing(_)))) {
                self.relink(end);
            }
        }
    }

    /// Marks a tile as changed, and lends its links.
    pub(in crate::layout::tiles) fn touch(&mut self, tile: Tile, change: Change) -> &mut Links {
        let (chunk, index) = self.touch_chunk(tile, change);
        &mut chunk.cells[index].links
    }

    fn touch_chunk(&mut self, tile: Tile, change: Change) -> (&mut Chunk, usize) {
        let (key, index) = address(tile);
        let chunk = self.chunks.entry(key).or_insert_with(Chunk::empty);
        if chunk.note_change(index, change) {
            if self.changed.is_empty() {
                self.revision.bump();
            }
            self.changed.push(tile);
        }
        (chunk, index)
    }

    pub(in crate::layout::tiles) fn change(&self, tile: Tile) -> Change {
        let (chunk, index) = address(tile);
        self.chunks.get(&chunk).map_or(Change::None, |chunk| chunk.change(index))
    }

    /// Whether a tile's links to its neighbours have changed since it was last lowered.
    pub(in crate::layout::tiles) fn has_new_links(&self, tile: Tile) -> bool {
        let (chunk, index) = address(tile);
        self.chunks.get(&chunk).is_some_and(|chunk| chunk.has_new_links(index))
    }

    /// Marks a tile as changed, so that the next lowering lays its segments anew.
    pub fn recut(&mut self, tile: Tile) {
        self.touch(tile, Change::Neighbour);
    }

    /// The tiles to be lowered, in reading order. They are to be passed to [`Self::mark_lowered`].
    pub(in crate::layout::tiles) fn take_changed(&mut self) -> Vec<Tile> {
        if !self.changed.is_empty() {
            self.link_remote(self.changed.len());
        }
        for index in 0..self.changed.len() {
            self.touch_dependants(self.changed[index]);
        }
        let mut changed = std::mem::take(&mut self.changed);
        // Batches mostly come in order, which the stable sort is quick to see.
        changed.sort();
        changed
    }

    pub(in crate::layout::tiles) fn changed_tile(&self, index: usize) -> Tile {
        self.changed[index]
    }

    /// Touches the other tiles whose segments depend on a changed one.
    fn touch_dependants(&mut self, tile: Tile) {
        let cell = self.cell(tile);
        let Some((corner, spec)) = self.spec_in(tile, cell) else { return };
        match spec.part_type {
            // With other links, a processor may start or stop acting as a station.
            PartType::Processor(()) if self.has_new_links(tile) => {
                for side in (cell.links.inputs() | cell.links.outputs()).iter() {
                    self.recut(tile.neighbour(side));
                }
            }
            // A splitter's two tiles share their connectors.
            PartType::Splitter(_) => spec.size.tiles(corner).for_each(|half| self.recut(half)),
            _ => {}
        }
    }

    /// Clears the record of changes, and drops the chunks that are left empty. `changed` must list
    /// every changed tile.
    pub(in crate::layout::tiles) fn mark_lowered(&mut self, changed: &[Tile]) {
        for (key, _) in changed.iter().map(|&tile| address(tile)) {
            match self.chunks.get_mut(&key) {
                Some(chunk) if chunk.parts > 0 => chunk.forget_changes(),
                _ => drop(self.chunks.remove(&key)),
            }
        }
    }

    pub(in crate::layout::tiles) fn is_laid(&self, piece: Piece) -> bool {
        self.cell(piece.tile).laid & piece.bit() != 0
    }

    pub(in crate::layout::tiles) fn set_laid(&mut self, piece: Piece, is_laid: bool) {
        let (chunk, index) = address(piece.tile);
        if let Some(chunk) = self.chunks.get_mut(&chunk) {
            let laid = &mut chunk.cells[index].laid;
            *laid = if is_laid { *laid | piece.bit() } else { *laid & !piece.bit() };
        }
    }

    #[inline]
    pub(in crate::layout::tiles) fn cell(&self, tile: Tile) -> Cell {
        let (chunk, index) = address(tile);
        self.chunks.get(&chunk).map(|chunk| chunk.cell(index)).unwrap_or_default()
    }
}

impl HeapSize for Grid {
    fn heap_size(&self) -> usize {
        let chunks: usize =
            self.chunks.values().map(|it| size_of::<Chunk>() + it.heap_size()).sum();
        self.chunks.heap_size() + chunks + self.palette.heap_size() + self.remote.heap_size()
    }
}
