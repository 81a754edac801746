//! Legs: the compact form in which a segment's pieces are stored.
//!
//! A leg is one piece, or a straight run of equal pieces, packed into 16 bytes. The legs of all
//! segments share one arena, the [`LegStore`], which has a free list for each size class. The
//! spatial index and the views work with whole legs.

use super::piece::{Form, Piece};
use crate::base::geometry::{Direction, Lane, Tile};
use crate::base::memory::{self, DeepMap, HeapSize, clone_in_place};
use crate::base::units::TILE;

/// One piece of a segment, or several straight pieces in a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    /// Its first tile.
    pub tile: Tile,
    /// How far along its segment it starts.
    pub start: i32,
    pub tiles: u8,
    /// `course`, `form` and `underground` pack the other fields of its [first](Self::first) piece.
    /// `course` has three bits for `from`, three for `to`, and two for the lane.
    course: u8,
    form: u8,
    underground: u8,
}

const _: () = assert!(size_of::<Leg>() == 16);

impl Form {
    /// The forms of whole pieces, indexed by their byte. The byte of a half piece has the bit
    /// [`Self::HALF`], and three bits for each coordinate.
    const WHOLE: [Self; 5] =
        [Self::Whole, Self::Shared, Self::Outside, Self::Inside, Self::LongInside];
    const HALF: u8 = 1 << 6;

    fn to_byte(self) -> u8 {
        match self {
            Self::Whole => 0,
            Self::Shared => 1,
            Self::Outside => 2,
            Self::Inside => 3,
            Self::LongInside => 4,
            Self::Half([x, y]) => Self::HALF | ((x + 4) << 3 | (y + 4)).cast_unsigned(),
        }
    }

    #[inline(always)]
    fn from_byte(byte: u8) -> Self {
        let half = || Self::Half([byte >> 3, byte].map(|bits| (bits & 7).cast_signed() - 4));
        Self::WHOLE.get(usize::from(byte)).copied().unwrap_or_else(half)
    }
}

impl Leg {
    /// A leg of one piece.
    pub fn new(piece: Piece, start: i32) -> Self {
        let side = |side: Option<Direction>| side.map_or(4, |side| side.index() as u8);
        let lane = piece.lane.map_or(2, |lane| lane as u8);
        let course = side(piece.from) | side(piece.to) << 3 | lane << 6;
        let Piece { tile, form, underground, .. } = piece;
        let leg = Self { tile, start, tiles: 1, course, form: form.to_byte(), underground };
        debug_assert_eq!(leg.first(), piece);
        leg
    }

    #[inline(always)]
    pub fn first(self) -> Piece {
        let side = |bits: u8| Direction::ALL.get(usize::from(bits & 7)).copied();
        Piece {
            tile: self.tile,
            from: side(self.course),
            to: side(self.course >> 3),
            lane: [Lane::Left, Lane::Right].get(usize::from(self.course >> 6)).copied(),
            form: Form::from_byte(self.form),
            underground: self.underground,
        }
    }

    #[inline]
    pub fn length(self) -> i32 {
        self.first().length() * i32::from(self.tiles)
    }

    pub fn end(self) -> i32 {
        self.start + self.length()
    }

    pub fn last(self) -> Piece {
        self.piece(i32::from(self.tiles) - 1)
    }

    /// Whether any of its tiles lies between two corners.
    #[inline]
    pub fn overlaps(self, min: Tile, max: Tile) -> bool {
        let (a, b) = (self.tile, self.last().tile);
        let meets = |a: i32, b: i32, min, max| a.max(b) >= min && a.min(b) <= max;
        meets(a.x, b.x, min.x, max.x) && meets(a.y, b.y, min.y, max.y)
    }

    #[inline]
    pub fn piece(self, index: i32) -> Piece {
        // A leg lies within one page, so nothing overflows.
        let (Tile { x, y }, (dx, dy)) = (self.tile, self.first().heading().offset());
        Piece { tile: Tile::new(x + dx * index, y + dy * index), ..self.first() }
    }

    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        (0..self.tiles.into()).map(move |index| self.piece(index))
    }

    /// The index of the leg's piece on a tile.
    #[inline]
    pub fn index_of(self, tile: Tile) -> Option<i32> {
        let first = self.tile;
        if (tile.x != first.x) & (tile.y != first.y) {
            return None;
        }
        let index = tile.x.abs_diff(first.x).max(tile.y.abs_diff(first.y));
        (index < self.tiles.into() && self.piece(index as i32).tile == tile).then_some(index as i32)
    }
}

/// The leg that a distance is on, or else the nearest.
#[inline]
pub(crate) fn leg_at(legs: &[Leg], distance: i32) -> Leg {
    legs[legs.partition_point(|leg| leg.start < distance).saturating_sub(1)]
}

/// The piece that an item is on, and how far along it. That is zero or less only for an item that
/// waits before the first piece.
pub(crate) fn piece_at(legs: &[Leg], distance: i32) -> (Piece, i32) {
    let leg = leg_at(legs, distance);
    let index = ((distance - leg.start - 1) / TILE).clamp(0, i32::from(leg.tiles) - 1);
    (leg.piece(index), distance - leg.start - index * TILE)
}

/// Where in the [`LegStore`] one segment's legs are.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed)]
pub(crate) struct LegList {
    start: u32,
    len: u8,
}

impl LegList {
    /// The capacity for a list of `len` legs. It is rounded up to a size class, so that a freed
    /// list is likely to be reused.
    fn size(len: u8) -> usize {
        let len = usize::from(len);
        len.next_multiple_of(len.next_power_of_two().div_ceil(8))
    }
}

/// The legs of all segments. Most segments have only a few, so an allocation for each would take
/// about as much memory again.
#[derive(Default)]
pub(crate) struct LegStore {
    legs: Vec<Leg>,
    /// The free lists: for each size class, the starts of the lists that have been removed.
    free: DeepMap<usize, Vec<u32>>,
}

clone_in_place!(LegStore { legs, free });

impl LegStore {
    pub fn add(&mut self, legs: &[Leg]) -> LegList {
        let len = u8::try_from(legs.len()).expect("segments are capped");
        let size = LegList::size(len);
        let start = self.free.get_mut(&size).and_then(Vec::pop).unwrap_or_else(|| {
            let start = self.legs.len();
            memory::reserve(&mut self.legs, size);
            self.legs.resize(start + size, legs[0]);
            u32::try_from(start).expect("memory runs out before 32-bit indices do")
        });
        self.legs[start as usize..][..legs.len()].copy_from_slice(legs);
        LegList { start, len }
    }

    pub fn remove(&mut self, list: LegList) {
        self.free.entry(LegList::size(list.len)).or_default().push(list.start);
    }

    #[inline]
    pub fn get(&self, list: LegList) -> &[Leg] {
        &self.legs[list.start as usize..][..list.len.into()]
    }
}

impl HeapSize for LegStore {
    fn heap_size(&self) -> usize {
        let free: usize = self.free.values().map(Vec::heap_size).sum();
        self.legs.heap_size() + self.free.heap_size() + free
    }
}
