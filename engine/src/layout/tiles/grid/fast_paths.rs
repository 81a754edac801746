//! Fast paths for loading and lowering long belts, which are most of a factory's tiles.
//!
//! The general code looks up a tile's chunk in the hash map for every tile. These methods look up a
//! chunk once for many tiles, and must give the same result as the general code.

use super::links::{Links, Openings};
use super::{CHUNK_AREA, CHUNK_SIDE, Change, Chunk, Grid, address};
use crate::base::geometry::{Direction, Size, Tile};
use crate::graph::Piece;
use crate::layout::tiles::palette::PartId;
use crate::parts::part::PartType;

impl Grid {
    /// Puts belts on a range of one chunk's tiles, without linking them or marking them as changed.
    /// [`Self::link_all`] must follow. Returns false if a tile was occupied.
    pub(in crate::layout::tiles) fn place_belts(
        &mut self,
        corner: Tile,
        indices: std::ops::Range<usize>,
        id: PartId,
    ) -> bool {
        let chunk = self.chunks.entry(address(corner).0).or_insert_with(Chunk::empty);
        let digest = self.palette[id].digest;
        for index in indices {
            if chunk.cell(index).part.is_some() {
                return false;
            }
            chunk.set_part(index, Some(id));
            self.digest += digest.and(Self::tile_in_chunk(corner, index as i32).to_bits());
            self.palette.share(id);
        }
        true
    }

    /// Links all the parts of a newly loaded grid of the tile model, and marks them as changed. A
    /// straight belt that follows an equal belt is not marked, since tracing reaches it from
    /// behind.
    pub(in crate::layout::tiles) fn link_all(&mut self) {
        const SIDE: usize = CHUNK_SIDE as usize + 2;
        let mut corners = Vec::new();
        self.visit_chunks(Tile::FIRST, Tile::LAST, |corner, _| corners.push(corner));
        for corner in corners {
            // The chunk, with a border of one tile.
            let mut around = [[(None, Openings::default()); SIDE]; SIDE];
            let at =
                |tile: Tile| ((tile.x - corner.x + 1) as usize, (tile.y - corner.y + 1) as usize);
            let size = Size { width: CHUNK_SIDE as u32, height: CHUNK_SIDE as u32 };
            let border = size.border().map(|(offset, side)| corner.plus(offset).neighbour(side));
            // A belt's openings are the same wherever it stands.
            let mut last_belt = (None, Openings::default());
            let cells = self.chunk(corner).chain(border.map(|it| (it, self.cell(it))));
            cells.for_each(|(tile, cell)| {
                let Some(id) = cell.part else { return };
                let (x, y) = at(tile);
                if cell.part == last_belt.0 {
                    return around[y][x] = last_belt;
                }
                around[y][x] = (cell.part, self.openings(tile, cell));
                if matches!(self.palette[id].spec.part_type, PartType::Belt(_)) {
                    last_belt = around[y][x];
                }
            });

            let Some(chunk) = self.chunks.get_mut(&address(corner).0) else { continue };
            for index in 0..CHUNK_AREA {
                let Some(id) = chunk.cell(index).part else { continue };
                let tile = Self::tile_in_chunk(corner, index as i32);
                let (x, y) = at(tile);
                let beside =
                    [around[y - 1][x], around[y][x + 1], around[y + 1][x], around[y][x - 1]];
                let [(_, north), (_, east), (_, south), (_, west)] = beside;
                let links = Links::between(around[y][x].1, [north, east, south, west]);
                let carries_on = |way: Direction| beside[way.opposite().index()].0 == Some(id);
                if !links.straight().is_some_and(carries_on)
                    && chunk.note_change(index, Change::Rebuilt)
                {
                    self.changed.push(tile);
                }
                chunk.cells[index].links = links;
            }
        }
    }

    /// Continues from `piece` along a straight row of equal belts. Marks each further piece as
    /// laid, and appends it to `pieces`. Stops before a piece that is already laid, or for which
    /// `ends` is true.
    pub(in crate::layout::tiles) fn lay_straight(
        &mut self,
        mut piece: Piece,
        ends: impl Fn(Piece) -> bool,
        pieces: &mut Vec<Piece>,
    ) {
        let first = self.cell(piece.tile);
        let is_belt = |id| matches!(self.palette[id].spec.part_type, PartType::Belt(_));
        let Some(way) = first.links.straight().filter(|_| first.part.is_some_and(is_belt)) else {
            return;
        };
        piece.tile = piece.tile.neighbour(way);
        loop {
            let key = address(piece.tile).0;
            let Some(chunk) = self.chunks.get_mut(&key) else { return };
            while address(piece.tile).0 == key {
                let index = address(piece.tile).1;
                let cell = chunk.cell(index);
                let is_like = (cell.part, cell.links) == (first.part, first.links);
                if !is_like || cell.laid & piece.bit() != 0 || ends(piece) {
                    return;
                }
                chunk.cells[index].laid |= piece.bit();
                pieces.push(piece);
                piece.tile = piece.tile.neighbour(way);
            }
        }
    }
}
