//! Pieces, the smallest unit of belt: one lane on one tile.
//!
//! The layout works out which pieces a tile has. The graph stores them as [legs](super::legs).

use crate::base::digest::Digest;
use crate::base::geometry::{Direction, Lane, Site, Tile};
use crate::base::units::{HALF_TILE, INSIDE_CURVE, OUTSIDE_CURVE, TILE};

/// One lane of the belt on a tile: from side to side, or between a side and a connector at the
/// centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Piece {
    pub tile: Tile,
    /// The side that items come in by, or `None` for the centre.
    pub from: Option<Direction>,
    /// The side that items leave by, or `None` for the centre.
    pub to: Option<Direction>,
    /// `None` in a world with one lane.
    pub lane: Option<Lane>,
    pub form: Form,
    /// For a tunnel's entrance, the number of tiles between it and its exit. Otherwise 0.
    pub underground: u8,
}

/// How long a piece is above ground, and how it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Form {
    /// A tile long.
    Whole,
    /// A tile long, on a crossing or a side-load, where its lane may have other pieces too.
    Shared,
    /// The outer lane of a curve.
    Outside,
    /// The inner lane of a curve.
    Inside,
    /// The inner lane of a curve, lengthened to half a tile because items are far apart or fast.
    LongInside,
    /// Half a tile long, between a side and a node. The two numbers say where the node is drawn, in
    /// quarter tiles east and south of the tile's centre.
    Half([i8; 2]),
    /// A belt of any length that does not lie on the grid: a link from its entrance up to its exit,
    /// or a free-form belt. Only its legs know its length. A link's first half tile is drawn.
    Span,
    /// The last half tile of a link, from the centre of its exit to the front.
    LinkExit,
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
            Form::LongInside | Form::Half(_) | Form::Span | Form::LinkExit => HALF_TILE,
        }
    }

    /// Whether it is a span or a link's exit.
    #[inline]
    pub fn is_off_grid(self) -> bool {
        matches!(self.form, Form::Span | Form::LinkExit)
    }

    /// Not for a span.
    #[inline]
    pub fn length(self) -> i32 {
        self.above_ground() + i32::from(self.underground) * TILE
    }

    /// The distance along the piece at which a new item's leading edge is put. On a whole piece the
    /// item is then drawn half way along. On any other the edge is half a tile along.
    pub fn middle(self, spacing: i32) -> i32 {
        let is_whole = self.is_whole() && !self.is_off_grid();
        if is_whole { self.above_ground() / 2 + spacing / 2 } else { HALF_TILE }
    }

    /// The piece without its length. This still tells it from the other pieces of its tile, and
    /// stays the same if an edit only changes its length.
    pub fn identity(self) -> Self {
        Self { form: Form::Whole, underground: 0, ..self }
    }

    /// Its tile and lane. If the piece is half of a processor, that is where the node is.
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

    /// The side that it leaves by, or for a piece that ends at the centre, the side that it enters
    /// by. No other piece of its tile and lane has the same side.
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
