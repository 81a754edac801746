//! Which way items came into a connector, so that they are drawn coming from there.

use crate::base::geometry::Direction;

/// The sides by which a segment's last ten items came into the connector behind it, three bits
/// each. An item is named by how many others are behind it.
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
