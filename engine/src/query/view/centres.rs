//! Where the centres of items are drawn, as distances along a chain.
//!
//! An item's distance is that of its leading edge. It is drawn half a spacing behind that, and
//! between two ticks, at a share of its last move.

use std::ops::Range;

use crate::base::geometry::Direction;
use crate::base::ids::SegmentId;
use crate::base::item::Stack;
use crate::base::units::HALF_TILE;
use crate::graph::Path;
use crate::network::Network;
use crate::sim::kernel::Kernels;

/// One tick, in the fixed-point unit of interpolation. Its product with an item's move in a tick
/// fits in 31 bits.
const WHOLE: i32 = 1 << 12;

/// How much of the last tick's moves is not to be shown yet, out of [`WHOLE`].
pub(crate) fn to_come(fraction: f32) -> i32 {
    ((1.0 - fraction).clamp(0.0, 1.0) * WHOLE as f32) as i32
}

#[inline(always)]
pub(super) fn interpolate(former: i32, now: i32, to_come: i32) -> i32 {
    now - (((now - former) * to_come) >> WHOLE.ilog2())
}

/// An item that [`Network::visit_centres`] has found.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    /// Along the span.
    pub centre: i32,
    pub stack: Stack,
    /// Where it is stored.
    pub segment: SegmentId,
    pub index: usize,
    /// The side by which it came into the connector behind its segment, if that is remembered.
    pub inlet: Option<Direction>,
    /// How many items are behind it, from the span's start on.
    pub followers: usize,
}

impl Network {
    /// Visits the items whose centres are past the start of a range and up to its end. The range
    /// counts from the start of `span`, which is a span's first segment. Such an item's leading
    /// edge may be on a later belt of the chain.
    #[inline(always)]
    pub(crate) fn visit_centres(
        &self,
        span: Path,
        Range { start: from, end: to }: Range<i32>,
        to_come: i32,
        kernels: &Kernels,
        mut visit: impl FnMut(Found),
    ) {
        let behind_edge = self.state.shards.spacing() / 2;
        // An item moves at most half a tile in a tick.
        let last_edge = to + behind_edge + if to_come > 0 { HALF_TILE } else { 0 };
        let (mut path, mut start, mut passed) = (span, 0, 0);
        loop {
            let (segments, slot) = (&self.state.shards[path.home.shard].segments, path.home.slot());
            let (record, length) = (&segments[slot], segments[slot].length());
            if start + length > from && !record.is_empty() {
                let (low, high) = ((from - start).max(0), (last_edge - start).min(length));
                let (indices, least) = (segments.between(slot, low, high), record.least_drawn());
                let segment = segments.id(slot);
                segments.visit_moves(slot, indices, kernels, |first, distances, formers, batch| {
                    for (offset, (&distance, &former)) in
                        distances.iter().zip(&*formers).enumerate()
                    {
                        let edge = interpolate(former, least.max(distance), to_come);
                        let (centre, index) = (start + edge - behind_edge, first + offset);
                        if (from < centre) & (centre <= to) {
                            let (stack, inlet) = (batch.stack(offset), record.inlet(index));
                            let followers = passed + record.len() - 1 - index;
                            visit(Found { centre, stack, segment, index, inlet, followers });
                        }
                    }
                });
            }
            (start, passed) = (start + length, passed + record.len());
            match path.next().filter(|_| start < last_edge) {
                Some(next) => path = self.graph.path(next),
                None => return,
            }
        }
    }
}
