//! Iterates over the chunks, tiles and parts in a rectangle.
//!
//! A small rectangle looks up each of its chunks, and a large one filters the list of all chunks,
//! whichever is less work. Views, stamps and saves all use this.

use super::{CHUNK_AREA, CHUNK_BITS, CHUNK_SIDE, Cell, Chunk, ChunkKey, Grid, address};
use crate::base::geometry::Tile;
use crate::parts::part::Part;

impl Grid {
    /// Calls `visit` with the north-west tile of each chunk that has parts and lies partly between
    /// two corners, and how many of its tiles are covered.
    pub fn visit_chunks(&self, min: Tile, max: Tile, mut visit: impl FnMut(Tile, u16)) {
        let (first, last) = (address(min).0.0, address(max).0.0);
        let area = (last.x - first.x + 1) as u64 * (last.y - first.y + 1) as u64;
        let visit = |(ChunkKey(key), parts): (&ChunkKey, u16)| {
            visit(Tile::new(key.x << CHUNK_BITS, key.y << CHUNK_BITS), parts);
        };
        if area > self.chunks.len() as u64 {
            let chunks = self.chunks.iter().filter(|(key, _)| key.0.is_between(first, last));
            chunks.map(|(key, chunk)| (key, chunk.parts)).for_each(visit);
        } else {
            let row = |y| (first.x..=last.x).map(move |x| ChunkKey(Tile::new(x, y)));
            let keys = (first.y..=last.y).flat_map(row);
            let chunks = keys.filter_map(|key| self.chunks.get_key_value(&key));
            chunks.map(|(key, chunk)| (key, chunk.parts)).for_each(visit);
        }
    }

    /// The cells of the chunk that has this north-west tile, in reading order.
    pub(in crate::layout::tiles) fn chunk(
        &self,
        corner: Tile,
    ) -> impl Iterator<Item = (Tile, Cell)> {
        let chunk = self.chunks.get(&address(corner).0);
        let cell =
            move |it: &Chunk, index| (Self::tile_in_chunk(corner, index as i32), it.cell(index));
        chunk.into_iter().flat_map(move |it| (0..CHUNK_AREA).map(move |index| cell(it, index)))
    }

    pub(in crate::layout::tiles) fn tile_in_chunk(corner: Tile, index: i32) -> Tile {
        corner.plus(Tile::new(index % CHUNK_SIDE, index / CHUNK_SIDE))
    }

    /// Calls `visit` with each covered tile between two corners.
    pub fn visit_tiles(&self, min: Tile, max: Tile, mut visit: impl FnMut(Tile)) {
        self.visit_chunks(min, max, |corner, _| {
            let covered = self.chunk(corner).filter(|(_, cell)| cell.part.is_some());
            covered.filter(|(tile, _)| tile.is_between(min, max)).for_each(|(it, _)| visit(it));
        });
    }

    /// The parts that lie wholly between two corners, in reading order.
    pub fn parts_within(&self, min: Tile, max: Tile) -> Vec<(Tile, &Part)> {
        let mut parts = Vec::new();
        self.visit_tiles(min, max, |tile| {
            parts.extend(self.part_at(tile).filter(|&(corner, part)| {
                corner == tile && part.extent().last(corner).is_between(min, max)
            }));
        });
        parts.sort_unstable_by_key(|&(tile, _)| tile);
        parts
    }
}
