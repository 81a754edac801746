//! The belt of one chain on one tile.

use beltwork::{Direction, Lane, Tile};

use super::numbers::TILE;

/// Where a connector or machine is. One that serves both lanes, or the only one, is the left's.
pub type Site = (Tile, Lane);

/// The side of its tile that a lane lies on.
pub fn flank(lane: Lane, heading: Direction) -> Direction {
    match lane {
        Lane::Left => heading.clockwise().opposite(),
        Lane::Right => heading.clockwise(),
    }
}

/// One lane of belt from side to side, or half of that at a connector or processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Where it lies.
    pub tile: Tile,
    /// Its lane, if there are two.
    pub lane: Option<Lane>,
    /// The side that it comes from, or `None` for the centre.
    pub from: Option<Direction>,
    /// The side that it leads to, or `None` for the centre.
    pub to: Option<Direction>,
    /// Units a tick, at its power level.
    pub speed: i64,
    /// The distance along its chain at which it begins.
    pub begins: i64,
    /// Its length above ground.
    pub span: i64,
    /// How far it then goes on out of sight, in a tunnel or a link.
    pub depth: i64,
    /// Whether it is one of the halves of a processor.
    pub is_processor: bool,
    /// Whether it is a lane of a plain belt or of a plain end of a tunnel.
    pub is_plain: bool,
    /// Which end of a link it is, if either.
    pub link_end: Option<LinkEnd>,
}

/// An end of a link. Each has half a tile of belt in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkEnd {
    /// From the back of its tile to the centre.
    Entrance,
    /// From the centre to the front.
    Exit,
}

/// What tells a piece from all others: its tile, its lane, and the sides that it runs between.
pub type Name = (Tile, Option<Lane>, Option<Direction>, Option<Direction>);

impl Piece {
    /// Whether it crosses its whole tile.
    pub fn is_whole(&self) -> bool {
        self.from.is_some() && self.to.is_some()
    }

    /// Whether it ends at a processor's centre.
    pub fn leads_to_machine(&self) -> bool {
        self.is_processor && self.to.is_none()
    }

    /// The distance along its chain at which it ends.
    pub fn ends(&self) -> i64 {
        self.begins + self.span + self.depth
    }

    /// Whether an item at a distance along its chain is on it, or waits before it.
    pub fn has(&self, at: i64) -> bool {
        at <= self.ends() && (at > self.begins || self.begins == 0)
    }

    /// The way that items travel where it begins.
    pub fn first_heading(&self) -> Direction {
        self.from.map(Direction::opposite).or(self.to).expect("a piece touches a side")
    }

    /// The way that items travel where it ends.
    pub fn last_heading(&self) -> Direction {
        self.to.unwrap_or(self.first_heading())
    }

    pub(super) fn name(&self) -> Name {
        (self.tile, self.lane, self.from, self.to)
    }

    /// The site of the processor that it is half of.
    pub(super) fn site(&self) -> Site {
        (self.tile, self.lane.unwrap_or(Lane::Left))
    }

    /// The side that it leaves by, or else comes in by.
    pub(super) fn side(&self) -> Direction {
        self.to.or(self.from).expect("a piece touches a side")
    }

    /// The distance along its chain at which a put or an inserter aims.
    pub(super) fn aim(&self, spacing: i64) -> i64 {
        let is_full = self.is_whole() && self.link_end.is_none();
        self.begins + if is_full { self.span / 2 + spacing / 2 } else { self.span }
    }

    /// How far across its tile it begins.
    pub(super) fn inset(&self) -> i64 {
        if self.from.is_some() { 0 } else { TILE / 2 }
    }

    /// How far it is across its whole tile.
    pub(super) fn width(&self) -> i64 {
        if self.is_whole() { self.span } else { TILE }
    }
}
