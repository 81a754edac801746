//! What the graph stores of a chain, and of a loop of chains.
//!
//! The rules measure an item's distance along its chain, but a shard stores it along its segment.
//! [`ChainOffset`] converts from the second to the first, so hashes, saves and queries do not
//! depend on where the segments are cut.

use std::sync::Arc;

use crate::base::geometry::Site;
use crate::base::ids::{ChainId, LoopId, SegmentId, ShardId};
use crate::base::memory::HeapSize;

/// Segments joined end to end, from one node to the next or in a ring.
#[derive(Clone, Debug)]
pub(crate) struct Chain {
    /// The index of the entry segment's leg that starts at the [origin](super::Graph::origin).
    /// `origin_distance` is how far along the segment that leg starts.
    pub(super) origin_leg: u8,
    pub(super) origin_distance: i32,
    pub length: i64,
    pub is_ring: bool,
    pub entry: SegmentId,
    pub exit: SegmentId,
    pub in_loop: Option<LoopId>,
}

/// Converts distances along one segment into distances along its chain.
#[derive(Clone, Copy)]
pub(crate) struct ChainOffset {
    /// The distance in its chain at which the segment starts.
    pub start: i64,
    /// A ring's length, or else 0.
    lap: i64,
}

impl ChainOffset {
    #[inline]
    pub fn to_chain_distance(self, distance: i32) -> i64 {
        let distance = self.start + i64::from(distance);
        if distance <= 0 { distance + self.lap } else { distance }
    }
}

impl Chain {
    /// The offset of a segment, given the total length of the chain's segments before it.
    pub(super) fn chain_offset(&self, before: i64) -> ChainOffset {
        let lap = if self.is_ring { self.length } else { 0 };
        ChainOffset { start: before - i64::from(self.origin_distance), lap }
    }
}

/// A cycle of chains that must never be overfilled.
#[derive(Clone, Default)]
pub(crate) struct Loop {
    /// Its chains, each with the site of the connector that it starts at.
    pub members: Arc<[(ChainId, Site)]>,
    /// The shard that counts its free places, once one does.
    pub shard: Option<ShardId>,
}

impl HeapSize for Loop {
    fn heap_size(&self) -> usize {
        self.members.heap_size()
    }
}
