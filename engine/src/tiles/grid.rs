//! What stands on each tile, and which of its sides items cross.

use super::palette::{Palette, PartId};
use crate::digest::Digest;
use crate::geometry::{Direction, Sides, Tile};
use crate::memory::{HeapSize, Map};
use crate::spec::Spec;

/// A chunk is `2^CHUNK_BITS` tiles a side.
const CHUNK_BITS: u32 = 4;
const CHUNK_SIDE: i32 = 1 << CHUNK_BITS;

/// The sides of a tile at which an output meets an input, four bits for each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Links(u8);

impl Links {
    pub fn inputs(self) -> Sides {
        Sides::from_bits(self.0)
    }

    pub fn outputs(self) -> Sides {
        Sides::from_bits(self.0 >> 4)
    }

    fn set(&mut self, side: Direction, input: bool, output: bool) {
        let (mut inputs, mut outputs) = (self.inputs(), self.outputs());
        inputs.set(side, input);
        outputs.set(side, output);
        self.0 = inputs.bits() | outputs.bits() << 4;
    }
}

/// The most that has happened to a tile since it was last lowered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Change {
    #[default]
    None,
    /// A tile that it is or was linked to has changed.
    Neighbour,
    Rotated,
    /// Built on, or cleared.
    Rebuilt,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    part: Option<PartId>,
    pub links: Links,
    /// The links when it was last lowered.
    lowered_links: Links,
    /// The pieces that are in a run, each by its `side`.
    pub laid: Sides,
    pub change: Change,
}

const _: () = assert!(size_of::<Cell>() == 8);

impl Cell {
    pub fn is_relinked(self) -> bool {
        self.links != self.lowered_links
    }
}

#[derive(Clone)]
struct Chunk {
    cells: [Cell; (CHUNK_SIDE * CHUNK_SIDE) as usize],
    parts: u16,
}

#[derive(Clone, Default)]
pub(crate) struct Grid {
    chunks: Map<Tile, Box<Chunk>>,
    palette: Palette,
    /// The tiles whose `change` is not `None`.
    changed: Vec<Tile>,
    /// The sum over all parts, kept up as they come and go.
    digest: Digest,
}

/// A tile's chunk, and its index in that.
fn address(tile: Tile) -> (Tile, usize) {
    let index = (tile.y & (CHUNK_SIDE - 1)) * CHUNK_SIDE + (tile.x & (CHUNK_SIDE - 1));
    (Tile::new(tile.x >> CHUNK_BITS, tile.y >> CHUNK_BITS), index as usize)
}

impl Grid {
    pub fn digest(&self) -> Digest {
        self.digest
    }

    pub fn is_occupied(&self, tile: Tile) -> bool {
        self.cell(tile).part.is_some()
    }

    /// Builds on a tile, or clears it.
    pub fn replace(&mut self, tile: Tile, spec: Option<Spec>) {
        if spec.is_some() || self.is_occupied(tile) {
            self.set(tile, spec, Change::Rebuilt);
        }
    }

    pub fn rotate(&mut self, tile: Tile) {
        if let Some(turned) = self.spec(self.cell(tile)).map(Spec::clockwise) {
            self.set(tile, Some(turned), Change::Rotated);
        }
    }

    fn set(&mut self, tile: Tile, spec: Option<Spec>, change: Change) {
        let sides = |spec: &Spec| (spec.inputs(), spec.outputs());
        let (inputs, outputs) = spec.as_ref().map(sides).unwrap_or_default();
        let mut links = Links::default();
        for side in Direction::ALL {
            let (neighbour, back) = (tile.neighbour(side), side.opposite());
            let cell = self.cell(neighbour);
            let (their_inputs, their_outputs) = self.spec(cell).map(sides).unwrap_or_default();
            let input = inputs.contains(side) && their_outputs.contains(back);
            let output = outputs.contains(side) && their_inputs.contains(back);
            links.set(side, input, output);
            if input || output || (cell.links.inputs() | cell.links.outputs()).contains(back) {
                self.touch(neighbour, Change::Neighbour).links.set(back, output, input);
            }
        }

        let part = spec.map(|spec| self.palette.acquire(spec));
        let cell = self.touch(tile, change);
        cell.links = links;
        let old = std::mem::replace(&mut cell.part, part);
        let chunk = self.chunks.get_mut(&address(tile).0).expect("the tile was just touched");
        if let Some(part) = part {
            chunk.parts += 1;
            self.digest += self.palette.digest(part).and(tile.to_bits());
        }
        if let Some(old) = old {
            chunk.parts -= 1;
            self.digest -= self.palette.digest(old).and(tile.to_bits());
            self.palette.release(old);
        }
    }

    fn touch(&mut self, tile: Tile, change: Change) -> &mut Cell {
        let (chunk, index) = address(tile);
        let empty = || Box::new(Chunk { cells: [Cell::default(); _], parts: 0 });
        let cell = &mut self.chunks.entry(chunk).or_insert_with(empty).cells[index];
        if cell.change == Change::None {
            self.changed.push(tile);
        }
        cell.change = cell.change.max(change);
        cell
    }

    /// The tiles to be lowered, in reading order. They are to be passed to [`Self::mark_lowered`].
    pub(super) fn take_changed(&mut self) -> Vec<Tile> {
        let mut changed = std::mem::take(&mut self.changed);
        changed.sort_unstable();
        changed
    }

    pub(super) fn mark_lowered(&mut self, tile: Tile) {
        let (key, index) = address(tile);
        match self.chunks.get_mut(&key) {
            Some(chunk) if chunk.parts > 0 => {
                let cell = &mut chunk.cells[index];
                (cell.lowered_links, cell.change) = (cell.links, Change::None);
            }
            _ => drop(self.chunks.remove(&key)),
        }
    }

    pub(super) fn set_laid(&mut self, tile: Tile, side: Direction, laid: bool) {
        let (chunk, index) = address(tile);
        if let Some(chunk) = self.chunks.get_mut(&chunk) {
            chunk.cells[index].laid.set(side, laid);
        }
    }

    pub(super) fn cell(&self, tile: Tile) -> Cell {
        let (chunk, index) = address(tile);
        self.chunks.get(&chunk).map(|chunk| chunk.cells[index]).unwrap_or_default()
    }

    pub(super) fn spec(&self, cell: Cell) -> Option<&Spec> {
        cell.part.map(|part| self.palette.spec(part))
    }
}

impl HeapSize for Grid {
    fn heap_size(&self) -> usize {
        self.chunks.heap_size() + self.chunks.len() * size_of::<Chunk>() + self.palette.heap_size()
    }
}
