//! The two lanes of a belt.

use super::{Direction, Tile};

/// One of the two chains on a belt, as seen facing the way that its items travel.
///
/// A belt has two sides, so there will be no other lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lane {
    /// The north one, of a belt that runs east.
    #[default]
    Left,
    /// The other.
    Right,
}

impl Lane {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub(crate) const fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The side of its tile that it lies on.
    pub(crate) const fn side(self, heading: Direction) -> Direction {
        Direction::from_index(heading.index() + 3 - 2 * self as usize)
    }

    /// The lane that lies on a side, unless that is ahead or behind.
    pub(crate) fn towards(side: Direction, heading: Direction) -> Option<Self> {
        Self::BOTH.into_iter().find(|lane| lane.side(heading) == side)
    }
}

/// Where a node stands. One that serves both lanes, or the only one, counts as the left one's.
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
