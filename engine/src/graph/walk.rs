//! Walks and measures the chains of the graph.
//!
//! The [`chain_tree`](super::chain_tree) keeps the order of each chain's segments, so finding a
//! segment's chain, or its distance along it, takes logarithmic time.

use std::iter::successors;

use super::{Chain, ChainOffset, Graph, Joint, Leg, Piece};
use crate::base::geometry::Tile;
use crate::base::ids::{ChainId, Role, SegmentId};
use crate::base::memory;

impl Graph {
    pub fn chain_of(&self, segment: SegmentId) -> ChainId {
        self.tree.chain(segment).expect("the chains are assembled")
    }

    /// The piece at whose start a chain's distances begin. For a ring this is its first piece in
    /// reading order, wherever its segments are cut, so its entry segment may start before zero.
    pub fn origin(&self, chain: ChainId) -> Piece {
        let &Chain { entry, origin_leg, .. } = self.chain(chain);
        self.path(entry).legs[usize::from(origin_leg)].first()
    }

    /// A chain's segments, from its end to its start.
    pub fn segments_of(&self, chain: ChainId) -> impl Iterator<Item = SegmentId> + Clone {
        let &Chain { entry, exit, .. } = self.chain(chain);
        successors(Some(exit), move |&it| self.path(it).previous().filter(|_| it != entry))
    }

    /// As [`Self::segments_of`], each with its offset in the chain.
    pub fn offsets_of(&self, id: ChainId) -> impl Iterator<Item = (SegmentId, ChainOffset)> {
        let (chain, mut before) = (self.chain(id), self.chain(id).length);
        self.segments_of(id).map(move |segment| {
            before -= i64::from(self.path(segment).length());
            (segment, chain.chain_offset(before))
        })
    }

    pub fn chain_offset(&self, segment: SegmentId) -> ChainOffset {
        self.chain(self.chain_of(segment)).chain_offset(self.tree.totals_before(segment).length)
    }

    /// The index, among the tiles of a segment's chain, of the tile at distance `end` along the
    /// segment.
    pub fn tile_index(&self, segment: SegmentId, end: i32) -> u32 {
        let (chain, tiles) = (self.chain(self.chain_of(segment)), self.tree.totals(segment).tiles);
        let count = self.tree.totals_before(segment).tiles + self.path(segment).tiles_up_to(end);
        let before_origin = self.path(chain.entry).tiles_up_to(chain.origin_distance);
        (count + 2 * tiles - before_origin - 1) % tiles
    }

    /// Creates the chain for a segment's tree. The tree must already hold all connected segments.
    pub fn add_chain(&mut self, member: SegmentId) -> ChainId {
        let [mut entry, mut exit] = self.tree.ends(member);
        let (is_ring, totals) = (self.path(entry).previous().is_some(), self.tree.totals(member));
        let mut origin = 0;
        if is_ring {
            let (first, first_tile) = self.tree.first_tile(member);
            if first != entry {
                self.tree.cut_before(first);
                self.tree.join(first, entry);
                [entry, exit] = self.tree.ends(member);
            }
            // The first tile in reading order is a corner, and a corner starts a leg.
            let is_origin = |leg: &Leg| leg.tile == first_tile && leg.first().from.is_some();
            origin = self.path(entry).legs.iter().position(is_origin).unwrap_or(0);
        }
        let chain = Chain {
            origin_leg: origin as u8,
            origin_distance: self.path(entry).legs[origin].start,
            length: totals.length,
            is_ring,
            entry,
            exit,
            in_loop: None,
        };
        let id = ChainId(memory::insert(&mut self.chains, chain));
        self.tree.set_chain(member, Some(id));
        id
    }

    pub fn ends_at_connector(&self, id: ChainId) -> bool {
        self.meets_connector(self.path(self.chain(id).exit).ahead)
    }

    /// Whether a piece of a segment leads to a connector, or away from one.
    pub fn is_at_connector(&self, segment: SegmentId, piece: Piece) -> bool {
        let path = self.path(segment);
        let joint = if piece.to.is_none() { path.ahead } else { path.behind };
        !piece.is_whole() && self.meets_connector(joint)
    }

    fn meets_connector(&self, joint: Joint) -> bool {
        joint.node().is_some_and(|(site, _)| self.find(site, Role::Connector).is_some())
    }

    /// The tiles of the nodes at a chain's start and end.
    pub fn ends(&self, id: ChainId) -> [Option<Tile>; 2] {
        let &Chain { entry, exit, .. } = self.chain(id);
        [self.path(entry).behind, self.path(exit).ahead].map(|joint| Some(joint.node()?.0.tile))
    }
}
