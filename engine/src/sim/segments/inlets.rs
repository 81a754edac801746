//! Remembers the side by which each item came into a connector.
//!
//! An item is drawn half a spacing behind its leading edge, so one that has just passed a connector
//! is still drawn on the belt that it came from. Views need this to tell which belt that is. It
//! affects no result.

use crate::base::geometry::Direction;

/// The sides by which a segment's last ten items came into the connector behind it, in three bits
/// each. The methods identify an item by `behind`, the number of items behind it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inlets(u32);

impl Inlets {
    pub const NONE: Self = Self(0);
    pub const MOST: usize = 10;

    #[inline(always)]
    pub fn get(self, behind: usize) -> Option<Direction> {
        let bits = self.0 >> (3 * behind.min(Self::MOST));
        (bits & 4 != 0).then(|| Direction::from_index(bits as usize))
    }

    #[inline(always)]
    pub fn insert(&mut self, behind: usize, side: Option<Direction>) {
        let shift = 3 * behind.min(Self::MOST);
        let ahead = self.0 >> shift << 3 | side.map_or(0, |side| 4 | side as u32);
        self.0 = self.0 & !(u32::MAX << shift) | ahead << shift;
    }

    pub(super) fn remove(&mut self, behind: usize) {
        let shift = 3 * behind.min(Self::MOST);
        self.0 = self.0 & !(u32::MAX << shift) | self.0 >> shift >> 3 << shift;
    }
}
