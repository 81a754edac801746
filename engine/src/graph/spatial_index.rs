//! Which segments pass where.

use std::collections::BTreeMap;

use super::path::{Leg, Piece};
use crate::geometry::Tile;
use crate::ids::SegmentId;
use crate::memory::{self, HeapSize};
use crate::units::TILE;

/// A page of the spatial index is `2^PAGE_BITS` tiles a side.
const PAGE_BITS: u32 = 4;

/// Every leg of every segment, filed under the square page that it lies in.
#[derive(Default)]
pub(crate) struct SpatialIndex {
    /// By index in Z order, so that each square of a quadtree over the grid is one range of keys.
    pages: BTreeMap<u64, Vec<(SegmentId, Leg)>>,
}

impl Clone for SpatialIndex {
    fn clone(&self) -> Self {
        Self { pages: self.pages.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.pages.retain(|key, _| source.pages.contains_key(key));
        source
            .pages
            .iter()
            .for_each(|(&key, page)| self.pages.entry(key).or_default().clone_from(page));
    }
}

impl SpatialIndex {
    /// Adds a piece to the end of a path. No leg leaves its page.
    #[inline]
    pub fn extend(legs: &mut Vec<Leg>, piece: Piece) {
        let page = |tile: Tile| (tile.x >> PAGE_BITS, tile.y >> PAGE_BITS);
        match legs.last_mut() {
            Some(leg)
                if piece.is_whole()
                    && page(leg.first.tile) == page(piece.tile)
                    && leg.piece(leg.tiles.into()) == piece =>
            {
                leg.tiles += 1;
            }
            last => {
                let follows_on = last.as_ref().is_some_and(|leg| leg.first.tail == 0);
                let (start, opens_page) = last.map_or((0, true), |leg| {
                    leg.closes_page = page(leg.first.tile) != page(piece.tile);
                    (leg.end(), leg.closes_page)
                });
                legs.push(Leg {
                    first: piece,
                    tiles: 1,
                    start,
                    opens_page,
                    closes_page: true,
                    follows_on,
                });
            }
        }
    }

    pub fn add(&mut self, segment: SegmentId, legs: &[Leg]) {
        for &leg in legs {
            let page = self.pages.entry(leg.first.tile.z_order(PAGE_BITS)).or_default();
            memory::reserve(page, 1);
            page.push((segment, leg));
        }
    }

    pub fn remove(&mut self, segment: SegmentId, legs: &[Leg]) {
        let mut last_key = None;
        for key in legs.iter().map(|leg| leg.first.tile.z_order(PAGE_BITS)) {
            if last_key.replace(key) != Some(key)
                && let Some(page) = self.pages.get_mut(&key)
            {
                page.retain(|&(owner, _)| owner != segment);
                if page.is_empty() {
                    self.pages.remove(&key);
                }
            }
        }
    }

    /// The first and last tiles of a tile's page.
    pub fn corners(Tile { x, y }: Tile) -> [Tile; 2] {
        let within = (1 << PAGE_BITS) - 1;
        [Tile::new(x & !within, y & !within), Tile::new(x | within, y | within)]
    }

    /// The legs on a tile's page.
    pub fn page(&self, tile: Tile) -> &[(SegmentId, Leg)] {
        self.pages.get(&tile.z_order(PAGE_BITS)).map_or(&[], Vec::as_slice)
    }

    /// Each piece on a tile, with its segment and how far along that segment it starts.
    pub fn on_tile(&self, tile: Tile) -> impl Iterator<Item = (Piece, SegmentId, i32)> {
        self.page(tile).iter().filter_map(move |&(segment, leg)| {
            let index = leg.index_of(tile)?;
            Some((leg.piece(index), segment, leg.start + index * TILE))
        })
    }

    /// The segment of a piece that has one, and how far along it the piece starts.
    pub fn locate(&self, piece: Piece) -> (SegmentId, i32) {
        let found = self.on_tile(piece.tile).find(|&(other, ..)| other == piece);
        found.map(|(_, segment, start)| (segment, start)).expect("the piece has been laid")
    }

    /// Calls `visit` with the legs of each page that the tiles from `min` to `max` overlap.
    /// Empty country is skipped whole, however large.
    pub fn near(&self, min: Tile, max: Tile, visit: &mut impl FnMut(&[(SegmentId, Leg)])) {
        let (low, high) = (min.z_order(PAGE_BITS), max.z_order(PAGE_BITS));
        let page = |tile: Tile| Tile::new(tile.x >> PAGE_BITS, tile.y >> PAGE_BITS);
        let (first, last) = (page(min), page(max));
        let area = (last.x - first.x + 1) as u64 * (last.y - first.y + 1) as u64;
        let mut pages = self.pages.range(low..=high);
        if area == high - low + 1 {
            // The keys between the corners' all lie in the rectangle.
            pages.for_each(|(_, legs)| visit(legs));
        } else if pages.next().is_some() {
            // Cut where the curve makes its longest jump: at the corners' highest differing bit.
            let bit = (low ^ high).ilog2();
            let mask = -1 << (bit / 2 + PAGE_BITS);
            let (before, after) = if bit % 2 == 0 {
                let x = max.x & mask;
                (Tile::new(x - 1, max.y), Tile::new(x, min.y))
            } else {
                let y = max.y & mask;
                (Tile::new(max.x, y - 1), Tile::new(min.x, y))
            };
            self.near(min, before, visit);
            self.near(after, max, visit);
        }
    }
}

impl HeapSize for SpatialIndex {
    fn heap_size(&self) -> usize {
        // A B-tree's nodes are about two thirds full.
        let tree = self.pages.len() * size_of::<(u64, Vec<Leg>)>() * 3 / 2;
        tree + self.pages.values().map(Vec::heap_size).sum::<usize>()
    }
}
