//! Legs: the compact form in which a segment's pieces are stored.
//!
//! A leg is one piece, or a straight run of equal pieces, packed into 16 bytes. The legs of all
//! segments share one arena, the [`LegStore`], which has a free list for each size class. The
//! spatial index and the views work with whole legs.
//!
//! A [span](Form::Span) may be too long for one segment. It is divided among segments that have
//! nothing else, and each of them has one leg. Such a leg starts where the span does, so its
//! `start` is negative in all but the first.

use super::piece::{Form, Piece};
use crate::base::geometry::{Direction, Lane, Tile};
use crate::base::memory::{self, DeepMap, HeapSize, clone_in_place};
use crate::base::units::TILE;
use crate::sim::segments::MAX_TILES;

/// One piece of a segment, or several straight pieces in a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    /// Its first tile.
    pub tile: Tile,
    /// How far along its segment it starts.
    pub start: i32,
    tiles: u8,
    /// `course`, `form` and `underground` pack the other fields of its [first](Self::first) piece.
    /// `course` has three bits for `from`, three for `to`, and two for the lane. A span's leg has
    /// its segment's length in `tiles`, `underground` and the low bits of `form`.
    course: u8,
    form: u8,
    underground: u8,
}

const _: () = assert!(size_of::<Leg>() == 16 && MAX_TILES as i32 * TILE < 1 << 23);

impl Form {
    /// The forms of whole pieces, indexed by their byte. The byte of a half piece has the bit
    /// [`Self::HALF`], and three bits for each coordinate.
    const WHOLE: [Self; 6] =
        [Self::Whole, Self::Shared, Self::Outside, Self::Inside, Self::LongInside, Self::LinkExit];
    const HALF: u8 = 1 << 6;
    const SPAN: u8 = 1 << 7;

    fn to_byte(self) -> u8 {
        match self {
            Self::Whole => 0,
            Self::Shared => 1,
            Self::Outside => 2,
            Self::Inside => 3,
            Self::LongInside => 4,
            Self::LinkExit => 5,
            Self::Span => Self::SPAN,
            Self::Half([x, y]) => Self::HALF | ((x + 4) << 3 | (y + 4)).cast_unsigned(),
        }
    }

    #[inline(always)]
    fn from_byte(byte: u8) -> Self {
        let other = || match byte & Self::SPAN {
            0 => Self::Half([byte >> 3, byte].map(|bits| (bits & 7).cast_signed() - 4)),
            _ => Self::Span,
        };
        Self::WHOLE.get(usize::from(byte)).copied().unwrap_or_else(other)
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

    /// The legs of a span of some length, one for each of its segments.
    pub fn of_span(piece: Piece, length: i32) -> impl Iterator<Item = Self> {
        let count = (length - 1) / (MAX_TILES as i32 * TILE) + 1;
        let cut = move |index| (i64::from(length) * i64::from(index) / i64::from(count)) as i32;
        (0..count).map(move |index| {
            let [tiles, underground, high, _] = (cut(index + 1) - cut(index)).to_le_bytes();
            let leg = Self::new(piece, -cut(index));
            let course =
                if index + 1 < count { leg.course & !(7 << 3) | 4 << 3 } else { leg.course };
            Self { tiles, underground, form: Form::SPAN | high, course, ..leg }
        })
    }

    #[inline(always)]
    pub fn is_span(self) -> bool {
        self.form & Form::SPAN != 0
    }

    /// Whether it is of a span that goes on in another segment.
    #[inline]
    pub fn is_cut_short(self) -> bool {
        self.is_span() && self.course >> 3 & 7 == 4
    }

    /// How many pieces it has.
    #[inline(always)]
    pub fn tiles(self) -> i32 {
        if self.is_span() { 1 } else { self.tiles.into() }
    }

    /// Adds the next piece of a straight row.
    #[inline]
    pub(super) fn lengthen(&mut self) {
        self.tiles += 1;
    }

    #[inline(always)]
    pub fn first(self) -> Piece {
        let side = |bits: u8| Direction::ALL.get(usize::from(bits & 7)).copied();
        let (from, is_span) = (side(self.course), self.is_span());
        Piece {
            tile: self.tile,
            from,
            to: if is_span { from.map(Direction::opposite) } else { side(self.course >> 3) },
            lane: [Lane::Left, Lane::Right].get(usize::from(self.course >> 6)).copied(),
            form: Form::from_byte(self.form),
            underground: if is_span { 0 } else { self.underground },
        }
    }

    #[inline]
    pub fn length(self) -> i32 {
        match self.is_span() {
            true => {
                let bytes = [self.tiles, self.underground, self.form & !Form::SPAN, 0];
                i32::from_le_bytes(bytes) - self.start
            }
            false => self.first().length() * i32::from(self.tiles),
        }
    }

    pub fn end(self) -> i32 {
        self.start + self.length()
    }

    pub fn last(self) -> Piece {
        self.piece(self.tiles() - 1)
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
        (0..self.tiles()).map(move |index| self.piece(index))
    }

    /// The index of the leg's piece on a tile.
    #[inline]
    pub fn index_of(self, tile: Tile) -> Option<i32> {
        let first = self.tile;
        if (tile.x != first.x) & (tile.y != first.y) {
            return None;
        }
        let index = tile.x.abs_diff(first.x).max(tile.y.abs_diff(first.y));
        (index < self.tiles().cast_unsigned() && self.piece(index as i32).tile == tile)
            .then_some(index as i32)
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
    let index = ((distance - leg.start - 1) / TILE).clamp(0, leg.tiles() - 1);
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
