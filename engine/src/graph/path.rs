//! The ground that segments cover.

use std::sync::Arc;

use crate::digest::Digest;
use crate::geometry::{Direction, Lane, Site, Tile};
use crate::ids::{Address, Role, SegmentId, ShardId, Slot, Socket};
use crate::sim::clocks::Drive;
use crate::units::{HALF_TILE, INSIDE_CURVE, OUTSIDE_CURVE, TILE};

/// One lane of the belt on a tile: from side to side, or between a side and a connector at the
/// centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Piece {
    pub tile: Tile,
    /// The side that items come in by, or `None` for the centre.
    pub from: Option<Direction>,
    /// The side that items leave by, or `None` for the centre.
    pub to: Option<Direction>,
    /// `None` in a world with one.
    pub lane: Option<Lane>,
    pub form: Form,
    /// How many tiles it goes on under ground.
    pub tail: u8,
}

/// How long a piece is above ground, and how it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Form {
    /// A tile long.
    Whole,
    /// A tile long, on a crossing or a side-load, where its lane may have other pieces too.
    Shared,
    Outside,
    Inside,
    /// An inside curve of half a tile.
    LongInside,
    /// Half a tile long. It meets its node so many quarters of a tile east and south of the centre.
    Half([i8; 2]),
}

impl Piece {
    pub fn is_whole(self) -> bool {
        self.from.is_some() && self.to.is_some()
    }

    pub fn is_curve(self) -> bool {
        self.is_whole() && self.from.map(Direction::opposite) != self.to
    }

    #[inline]
    pub fn above_ground(self) -> i32 {
        match self.form {
            Form::Whole | Form::Shared => TILE,
            Form::Outside => OUTSIDE_CURVE,
            Form::Inside => INSIDE_CURVE,
            Form::LongInside | Form::Half(_) => HALF_TILE,
        }
    }

    #[inline]
    pub fn length(self) -> i32 {
        self.above_ground() + i32::from(self.tail) * TILE
    }

    /// Where an item is put on it: so that it is drawn half way along, or at the end of a half.
    pub fn middle(self, spacing: i32) -> i32 {
        if self.is_whole() { self.above_ground() / 2 + spacing / 2 } else { HALF_TILE }
    }

    /// What tells it from the other pieces of its tile, and stays the same when its length changes.
    pub fn identity(self) -> Self {
        Self { form: Form::Whole, tail: 0, ..self }
    }

    /// The site of the processor that it is half of.
    pub fn site(self) -> Site {
        Site::new(self.tile, self.lane)
    }

    /// The way that items travel at its end.
    pub fn way_out(self) -> Direction {
        self.to.unwrap_or(self.heading())
    }

    /// The way that items travel at its start.
    pub fn heading(self) -> Direction {
        self.from.map(Direction::opposite).or(self.to).expect("a piece touches a side")
    }

    /// A side that no other piece of its tile and lane leaves by, or comes to the centre by.
    pub fn side(self) -> Direction {
        self.to.or(self.from).expect("a piece touches a side")
    }

    /// Its own bit in a set of the pieces on its tile.
    pub fn bit(self) -> u8 {
        1 << (2 * self.side() as u8 + self.lane.unwrap_or_default() as u8)
    }

    pub fn digest(self) -> Digest {
        Digest::of("piece").and(self.tile.to_bits()).and(self.bit())
    }
}

/// A part of a segment that is drawn at one go: a piece, or several straight ones in a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub first: Piece,
    pub tiles: u8,
    /// How far along its segment it starts.
    pub start: i32,
    /// Whether it is the first of its segment's legs in a row on one page of the spatial index, and
    /// whether it is the last.
    pub opens_page: bool,
    pub closes_page: bool,
    /// Whether the leg before it in its segment ends on the same tile or the next.
    pub follows_on: bool,
}

impl Leg {
    pub fn length(self) -> i32 {
        self.first.length() * i32::from(self.tiles)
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
        let (a, b) = (self.first.tile, self.last().tile);
        let meets = |a: i32, b: i32, min, max| a.max(b) >= min && a.min(b) <= max;
        meets(a.x, b.x, min.x, max.x) && meets(a.y, b.y, min.y, max.y)
    }

    #[inline]
    pub fn piece(self, index: i32) -> Piece {
        // A leg lies within one page, so nothing overflows.
        let (Tile { x, y }, (dx, dy)) = (self.first.tile, self.first.heading().offset());
        Piece { tile: Tile::new(x + dx * index, y + dy * index), ..self.first }
    }

    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        (0..self.tiles.into()).map(move |index| self.piece(index))
    }

    /// The index of the leg's piece on a tile.
    #[inline]
    pub fn index_of(self, tile: Tile) -> Option<i32> {
        let first = self.first.tile;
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

/// What one end of a segment meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    None,
    Segment(SegmentId),
    /// One socket of a node.
    Node(Site, Socket),
}

impl Joint {
    fn segment(self) -> Option<SegmentId> {
        if let Self::Segment(segment) = self { Some(segment) } else { None }
    }

    pub(super) fn node(self) -> Option<Site> {
        if let Self::Node(site, _) = self { Some(site) } else { None }
    }
}

/// The side of a segment that no tick reads: where it lies, and what it meets.
#[derive(Clone, Debug)]
pub(crate) struct SegmentPath {
    pub legs: Arc<[Leg]>,
    /// Where its items are.
    pub home: Address,
    pub(super) drive: Drive,
    pub(super) behind: Joint,
    pub(super) ahead: Joint,
}

impl SegmentPath {
    /// A path that meets nothing, for a segment that is in no shard.
    pub(super) fn new(legs: &[Leg], drive: Drive) -> Self {
        let home = Address::new(ShardId::LOOSE, Role::Segment, Slot(0));
        Self { legs: legs.into(), home, drive, behind: Joint::None, ahead: Joint::None }
    }

    /// The segment ahead in its chain.
    pub fn next(&self) -> Option<SegmentId> {
        self.ahead.segment()
    }

    /// The segment behind in its chain.
    pub fn previous(&self) -> Option<SegmentId> {
        self.behind.segment()
    }

    /// The legs that come onto their tiles by a side, and not from a centre.
    pub(super) fn entered_legs(&self) -> impl Iterator<Item = Leg> {
        self.legs.iter().copied().filter(|leg| leg.first.from.is_some())
    }

    /// Its legs from one that opens a page of the spatial index to the one that closes it.
    #[inline]
    pub fn legs_in_page(&self, first: Leg) -> &[Leg] {
        let legs = &self.legs[self.legs.partition_point(|leg| leg.start < first.start)..];
        &legs[..=legs.iter().position(|leg| leg.closes_page).unwrap_or(0)]
    }

    /// How many tiles it comes onto by a side before a distance.
    pub(super) fn tiles_up_to(&self, distance: i32) -> u32 {
        let legs = self.entered_legs().filter(|leg| leg.start < distance);
        let begun = |leg: Leg| ((distance - leg.start - 1) / TILE + 1).min(leg.tiles.into());
        legs.map(begun).sum::<i32>().cast_unsigned()
    }

    pub fn last_piece(&self) -> Piece {
        self.legs[self.legs.len() - 1].last()
    }

    /// The processor at whose centre it ends.
    pub(super) fn processor(&self) -> Option<Site> {
        let last = self.last_piece();
        (last.to.is_none() && self.next().is_some()).then_some(last.site())
    }

    pub fn length(&self) -> i32 {
        self.legs.last().map_or(0, |leg| leg.end())
    }
}
