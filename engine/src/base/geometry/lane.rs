//! The two lanes of a belt.
//!
//! A tile can hold a node for each lane, so the graph finds a node by its [`Site`]: a tile and a
//! lane.

use super::{Direction, Tile};

/// One of the two chains on a belt, as seen facing the way that its items travel.
///
/// A belt has two sides, so there will be no other lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lane {
    /// The lane on the left: the north lane of a belt that runs east.
    #[default]
    Left,
    /// The lane on the right: the south lane of a belt that runs east.
    Right,
}

impl Lane {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub(crate) const fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The side of the tile that this lane lies along, on a belt that runs towards `heading`.
    pub(crate) const fn side(self, heading: Direction) -> Direction {
        Direction::from_index(heading.index() + 3 - 2 * self as usize)
    }

    /// The inverse of [`Self::side`]. Returns `None` if `side` is ahead or behind.
    pub(crate) fn towards(side: Direction, heading: Direction) -> Option<Self> {
        Self::BOTH.into_iter().find(|lane| lane.side(heading) == side)
    }
}

/// Where a node stands. A node that serves both lanes is filed under the left lane, and so is every
/// node of a world with one lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub tile: Tile,
    pub lane: Lane,
}

impl Site {
    pub fn new(tile: Tile, lane: Option<Lane>) -> Self {
        Self { tile, lane: lane.unwrap_or_default() }
    }

    pub fn both(tile: Tile) -> [Self; 2] {
        Lane::BOTH.map(|lane| Self { tile, lane })
    }
}

impl From<Tile> for Site {
    fn from(tile: Tile) -> Self {
        Self::new(tile, None)
    }
}
