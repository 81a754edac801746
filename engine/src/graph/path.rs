//! Where each segment lies on the grid, and what its ends meet.
//!
//! The smallest unit of belt is a [`Piece`]: one lane on one tile. Pieces in a straight row are
//! stored as one [`Leg`], and a segment's [`SegmentPath`] lists its legs. Edits and views use
//! paths, while the simulation in a shard knows only a segment's length.

use std::ops::Deref;

use super::legs::{Leg, LegList};
use super::piece::Piece;
use crate::base::geometry::{Lane, Site, Tile};
use crate::base::ids::{Address, Role, SegmentId, ShardId, Slot, Socket};
use crate::base::units::{Speed, TILE};
use crate::parts::part::PowerGroup;
use crate::sim::clocks::Drive;

/// What one end of a segment meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    None,
    Segment(SegmentId),
    /// One socket of a node. The fields of its [`Site`] are stored separately, to save padding.
    Node(Tile, Lane, Socket),
}

impl Joint {
    pub fn at_node(site: Site, socket: Socket) -> Self {
        Self::Node(site.tile, site.lane, socket)
    }

    fn segment(self) -> Option<SegmentId> {
        if let Self::Segment(segment) = self { Some(segment) } else { None }
    }

    pub fn node(self) -> Option<(Site, Socket)> {
        let Self::Node(tile, lane, socket) = self else { return None };
        Some((Site { tile, lane }, socket))
    }
}

/// A segment's cold data: where it lies, and what it meets.
#[derive(Clone, Debug)]
pub(crate) struct SegmentPath {
    pub leg_list: LegList,
    /// The address of its hot record, which has its items.
    pub home: Address,
    /// This and `speed` are its [`Drive`], stored separately to save padding.
    pub power: Option<PowerGroup>,
    speed: Speed,
    pub behind: Joint,
    pub ahead: Joint,
}

const _: () = assert!(size_of::<Option<SegmentPath>>() == 48);

impl SegmentPath {
    /// A path that meets nothing, for a segment that is in no shard.
    pub fn new(leg_list: LegList, Drive { power, speed }: Drive) -> Self {
        let home = Address::new(ShardId::LOOSE, Role::Segment, Slot(0));
        Self { leg_list, home, power, speed, behind: Joint::None, ahead: Joint::None }
    }

    pub fn drive(&self) -> Drive {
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
    pub stored: &'a SegmentPath,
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
    pub fn entered_legs(self) -> impl Iterator<Item = Leg> {
        self.legs.iter().copied().filter(|leg| leg.first().from.is_some() && leg.start >= 0)
    }

    /// How many tiles it comes onto by a side before a distance.
    pub fn tiles_up_to(&self, distance: i32) -> u32 {
        let legs = self.entered_legs().filter(|leg| leg.start < distance);
        let begun = |leg: Leg| ((distance - leg.start - 1) / TILE + 1).min(leg.tiles());
        legs.map(begun).sum::<i32>().cast_unsigned()
    }

    /// The piece that it ends with. If that is a span which goes on in the next segment, it leads
    /// to no side yet.
    pub fn last_piece(&self) -> Piece {
        let leg = self.legs[self.legs.len() - 1];
        if leg.is_cut_short() { Piece { to: None, ..leg.last() } } else { leg.last() }
    }

    pub fn is_span(&self) -> bool {
        self.legs[0].is_span()
    }

    /// The processor at whose centre it ends.
    pub fn processor(&self) -> Option<Site> {
        let last = self.last_piece();
        (last.to.is_none() && self.next().is_some() && !self.is_span()).then_some(last.site())
    }

    pub fn length(&self) -> i32 {
        self.legs.last().map_or(0, |leg| leg.end())
    }
}
