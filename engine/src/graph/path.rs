//! The ground that segments cover.

use std::ops::Deref;

use super::legs::{Leg, LegList};
use crate::base::digest::Digest;
use crate::base::geometry::{Direction, Lane, Site, Tile};
use crate::base::ids::{Address, Role, SegmentId, ShardId, Slot, Socket};
use crate::base::units::{HALF_TILE, INSIDE_CURVE, OUTSIDE_CURVE, Speed, TILE};
use crate::parts::part::PowerGroup;
use crate::sim::clocks::Drive;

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
    pub underground: u8,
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
        self.above_ground() + i32::from(self.underground) * TILE
    }

    /// Where an item is put on it: so that it is drawn half way along, or at the end of a half.
    pub fn middle(self, spacing: i32) -> i32 {
        if self.is_whole() { self.above_ground() / 2 + spacing / 2 } else { HALF_TILE }
    }

    /// What tells it from the other pieces of its tile, and stays the same when its length changes.
    pub fn identity(self) -> Self {
        Self { form: Form::Whole, underground: 0, ..self }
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

/// What one end of a segment meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    None,
    Segment(SegmentId),
    /// One socket of a node. Its site is taken apart, which leaves out the padding.
    Node(Tile, Lane, Socket),
}

impl Joint {
    pub fn at_node(site: Site, socket: Socket) -> Self {
        Self::Node(site.tile, site.lane, socket)
    }

    fn segment(self) -> Option<SegmentId> {
        if let Self::Segment(segment) = self { Some(segment) } else { None }
    }

    pub(super) fn node(self) -> Option<(Site, Socket)> {
        let Self::Node(tile, lane, socket) = self else { return None };
        Some((Site { tile, lane }, socket))
    }
}

/// The side of a segment that no tick reads: where it lies, and what it meets.
#[derive(Clone, Debug)]
pub(crate) struct SegmentPath {
    pub(super) leg_list: LegList,
    /// Where its items are.
    pub home: Address,
    /// Its [`Drive`], taken apart to leave out the padding.
    pub(super) power: Option<PowerGroup>,
    speed: Speed,
    pub(super) behind: Joint,
    pub ahead: Joint,
}

const _: () = assert!(size_of::<Option<SegmentPath>>() == 48);

impl SegmentPath {
    /// A path that meets nothing, for a segment that is in no shard.
    pub(super) fn new(leg_list: LegList, Drive { power, speed }: Drive) -> Self {
        let home = Address::new(ShardId::LOOSE, Role::Segment, Slot(0));
        Self { leg_list, home, power, speed, behind: Joint::None, ahead: Joint::None }
    }

    pub(super) fn drive(&self) -> Drive {
        Drive { power: self.power, speed: self.speed }
    }

    /// The segment ahead in its chain.
    pub fn next(&self) -> Option<SegmentId> {
        self.ahead.segment()
    }

    /// The segment behind in its chain.
    pub fn previous(&self) -> Option<SegmentId> {
        self.behind.segment()
    }
}

/// A [`SegmentPath`] with its legs looked up.
#[derive(Clone, Copy)]
pub(crate) struct Path<'a> {
    pub legs: &'a [Leg],
    pub(super) stored: &'a SegmentPath,
}

impl Deref for Path<'_> {
    type Target = SegmentPath;

    #[inline]
    fn deref(&self) -> &SegmentPath {
        self.stored
    }
}

impl Path<'_> {
    /// The legs that come onto their tiles by a side, and not from a centre.
    pub(super) fn entered_legs(self) -> impl Iterator<Item = Leg> {
        self.legs.iter().copied().filter(|leg| leg.first().from.is_some())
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
