//! The spatial index, which finds the segments on a tile or in a rectangle.
//!
//! The grid is divided into *pages* of 16 × 16 tiles, and each page lists the legs that lie in it.
//! The pages are kept in a B-tree by their Morton codes (a linear quadtree), so a search skips
//! empty areas quickly. Edits use it to find what to dissolve, and views to find what to draw.

use std::collections::BTreeMap;

use super::{Leg, Piece};
use crate::base::geometry::Tile;
use crate::base::ids::SegmentId;
use crate::base::memory::{self, HeapSize, clone_in_place};

/// A page of the spatial index is `2^PAGE_BITS` tiles a side.
const PAGE_BITS: u32 = 4;
const WITHIN_PAGE: i32 = (1 << PAGE_BITS) - 1;

/// Every leg of every segment, filed under the square page that it lies in.
#[derive(Default)]
pub(crate) struct SpatialIndex {
    /// Keyed by Morton code, so that each square of a quadtree over the grid is one range of keys.
    pages: BTreeMap<u64, Page>,
}

#[derive(Default)]
pub(crate) struct Page {
    /// Its north-west tile.
    corner: Tile,
    pub entries: Vec<Entry>,
}

clone_in_place!(Page { corner, entries });

impl Page {
    /// Its first and last tiles.
    pub fn corners(&self) -> [Tile; 2] {
        [self.corner, self.corner.plus(Tile::new(WITHIN_PAGE, WITHIN_PAGE))]
    }

    /// Whether any tile of an entry's leg lies between two corners.
    #[inline]
    pub fn overlaps(&self, entry: Entry, min: Tile, max: Tile) -> bool {
        let [first, last] = entry.bounds.map(|place| {
            let place = i32::from(place);
            self.corner.plus(Tile::new(place & WITHIN_PAGE, place >> PAGE_BITS))
        });
        (last.x >= min.x) & (first.x <= max.x) & (last.y >= min.y) & (first.y <= max.y)
    }
}

/// Refers to a leg. It repeats the leg's bounds, so that a search can reject the leg without
/// loading it.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub segment: SegmentId,
    /// The leg's index in its segment.
    pub leg: u8,
    /// The places of its north-west and south-east tiles in the page's reading order.
    bounds: [u8; 2],
    flags: u8,
}

const _: () = assert!(size_of::<Entry>() == 8);

impl Entry {
    const OPENS_PAGE: u8 = 1;
    const FOLLOWS_ON: u8 = 2;

    fn new(segment: SegmentId, legs: &[Leg], index: usize) -> Self {
        let (leg, before) = (legs[index], legs[..index].last());
        let opens_page = before.is_none_or(|it| !on_one_page(it.tile, leg.tile));
        let follows_on = before.is_some_and(|it| it.first().underground == 0);
        let place = |Tile { x, y }| ((y & WITHIN_PAGE) << PAGE_BITS | x & WITHIN_PAGE) as u8;
        let (first, last) = (place(leg.tile), place(leg.last().tile));
        Self {
            segment,
            leg: index as u8,
            bounds: [first.min(last), first.max(last)],
            flags: u8::from(opens_page) * Self::OPENS_PAGE
                + u8::from(follows_on) * Self::FOLLOWS_ON,
        }
    }

    /// Whether this leg is its segment's first, or the leg before it is on another page.
    #[inline]
    pub fn opens_page(self) -> bool {
        self.flags & Self::OPENS_PAGE != 0
    }

    /// Whether the leg before it in its segment ends on the same tile or the next.
    #[inline]
    pub fn follows_on(self) -> bool {
        self.flags & Self::FOLLOWS_ON != 0
    }
}

#[inline]
pub(crate) fn on_one_page(one: Tile, other: Tile) -> bool {
    ((one.x ^ other.x) | (one.y ^ other.y)) >> PAGE_BITS == 0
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
    /// The entries whose bounds cover a tile.
    pub fn covering(&self, tile: Tile) -> impl Iterator<Item = &Entry> {
        self.pages.get(&tile.z_order(PAGE_BITS)).into_iter().flat_map(move |page| {
            page.entries.iter().filter(move |&&entry| page.overlaps(entry, tile, tile))
        })
    }

    /// Appends a piece to a list of legs. It lengthens the last leg if it continues that leg within
    /// the same page, and starts a new leg otherwise.
    #[inline]
    pub fn extend(legs: &mut Vec<Leg>, piece: Piece) {
        match legs.last_mut() {
            Some(leg)
                if piece.is_whole()
                    && on_one_page(leg.tile, piece.tile)
                    && leg.piece(leg.tiles()) == piece =>
            {
                leg.lengthen();
            }
            last => {
                let start = last.map_or(0, |leg| leg.end());
                legs.push(Leg::new(piece, start));
            }
        }
    }

    pub fn add(&mut self, segment: SegmentId, legs: &[Leg]) {
        for (index, &Leg { tile, .. }) in legs.iter().enumerate() {
            let page = self.pages.entry(tile.z_order(PAGE_BITS)).or_default();
            page.corner = Tile::new(tile.x & !WITHIN_PAGE, tile.y & !WITHIN_PAGE);
            memory::reserve(&mut page.entries, 1);
            page.entries.push(Entry::new(segment, legs, index));
        }
    }

    pub fn remove(&mut self, segment: SegmentId, legs: &[Leg]) {
        let mut last_key = None;
        for key in legs.iter().map(|leg| leg.tile.z_order(PAGE_BITS)) {
            if last_key.replace(key) != Some(key)
                && let Some(page) = self.pages.get_mut(&key)
            {
                page.entries.retain(|entry| entry.segment != segment);
                if page.entries.is_empty() {
                    self.pages.remove(&key);
                }
            }
        }
    }

    /// The entries of a tile's page.
    pub fn entries(&self, tile: Tile) -> &[Entry] {
        self.pages.get(&tile.z_order(PAGE_BITS)).map_or(&[], |page| &page.entries)
    }

    /// Calls `visit` with each page that the tiles from `min` to `max` overlap. An empty area is
    /// skipped at once, however large it is.
    pub fn near(&self, min: Tile, max: Tile, visit: &mut impl FnMut(&Page)) {
        let (low, high) = (min.z_order(PAGE_BITS), max.z_order(PAGE_BITS));
        let page = |tile: Tile| Tile::new(tile.x >> PAGE_BITS, tile.y >> PAGE_BITS);
        let (first, last) = (page(min), page(max));
        let area = (last.x - first.x + 1) as u64 * (last.y - first.y + 1) as u64;
        let mut pages = self.pages.range(low..=high);
        if area == high - low + 1 {
            // Every key from `low` to `high` lies in the rectangle.
            pages.for_each(|(_, page)| visit(page));
        } else if pages.next().is_some() {
            // Split the rectangle where the Z curve makes its longest jump, which is at the highest
            // bit in which the corners' keys differ.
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
        let tree = self.pages.len() * size_of::<(u64, Page)>() * 3 / 2;
        tree + self.pages.values().map(|page| page.entries.heap_size()).sum::<usize>()
    }
}
