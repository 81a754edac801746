//! Checks the network's invariants, for `World::validate`.
//!
//! The graph and the shards store many facts twice, such as a segment's length and its neighbours.
//! These checks compare the two copies, recount the free places of loops, and make sure that items
//! keep their spacing. They hold between ticks.

use super::Network;
use crate::base::error::{Error, ensure};
use crate::base::geometry::Site;
use crate::base::ids::{ChainId, SegmentId};
use crate::base::memory::Map;
use crate::base::units::HALF_TILE;
use crate::graph::{Chain, Joint};
use crate::parts::machine::Exits;
use crate::sim::kernel::Kernels;
use crate::sim::nodes::Flow;
use crate::sim::segments::{End, Flags, Link};

impl Network {
    pub fn validate(&self, kernels: &Kernels) -> Result<(), Error> {
        let (mut segments, mut loops) = (0, Map::<_, (i64, i64)>::default());
        for id in self.graph.chain_ids() {
            for (segment, chain_offset) in self.graph.offsets_of(id) {
                self.validate_segment(id, segment)?;
                ensure(
                    self.graph.chain_offset(segment).start == chain_offset.start,
                    "has mismeasured a chain",
                )?;
                segments += 1;
            }
            self.validate_items(id, kernels)?;
            let chain = self.graph.chain(id);
            if let Some(in_loop) = chain.in_loop {
                let shard = self.graph.path(chain.entry).home.shard;
                let (length, items) = loops.entry((shard, in_loop)).or_default();
                *length += chain.length;
                *items += self.places_taken(id) as i64;
            }
        }
        ensure(segments == self.graph.paths.len(), "has a segment that is in no chain")?;
        ensure(loops.len() == self.graph.loops.len(), "has a loop that is in several shards")?;
        let spacing = i64::from(self.state.shards.spacing());
        for ((shard, id), (length, items)) in loops {
            let is_right =
                self.state.shards[shard].loops.free_places(id) == length / spacing - items;
            ensure(is_right, "has miscounted the free places of a loop")?;
        }
        let inserters: usize = self.state.shards.iter().map(|shard| shard.inserters.len()).sum();
        ensure(inserters == self.graph.inserters.len(), "has an inserter that is on no tile")?;
        ensure(self.nodes().count() == self.graph.nodes.len(), "has a node that is on no tile")
    }

    /// Checks that a segment's record agrees with its path, and that the links at its ends are
    /// right.
    fn validate_segment(&self, id: ChainId, segment: SegmentId) -> Result<(), Error> {
        let (path, chain, (segments, slot)) =
            (self.graph.path(segment), self.graph.chain(id), self.locate(segment));
        let names = (self.graph.chain_of(segment), segments.id(slot), segments[slot].length());
        ensure(names == (id, segment, path.length()), "has a segment that is not its path's")?;
        let roles = (
            segments[slot].has(Flags::SEAM),
            segments.in_loop(slot),
            segments.processor(slot).is_some(),
        );
        let is_seam = chain.is_ring && chain.entry == segment;
        ensure(roles == (is_seam, chain.in_loop, path.processor().is_some()), "has stale flags")?;
        segments.validate(slot)?;

        let ends = [(End::Entry, path.behind, Flow::Out), (End::Exit, path.ahead, Flow::In)];
        for (end, joint, flow) in ends {
            let link = segments[slot].link(end);
            let is_right = match joint {
                Joint::None => link == Link::NONE,
                Joint::Segment(other) => {
                    let other = self.graph.path(other).home;
                    other.shard == path.home.shard && link == Link::local(other.handle)
                }
                Joint::Node(tile, lane, _) => {
                    self.graph.nodes.get(&Site { tile, lane }).is_some_and(|node| {
                        let ports =
                            self.state.shards[node.shard].nodes.get(node.handle).ports(Exits::ANY);
                        let is_its = |&(way, port)| {
                            (way, self.segment_at(node.shard, port)) == (flow, Some(segment))
                        };
                        link.node() == Some(node.handle)
                            && link.is_border() == (node.shard != path.home.shard)
                            && ports.iter().any(is_its)
                    })
                }
            };
            ensure(is_right, "has a segment that is linked to the wrong thing")?;
        }
        Ok(())
    }

    fn validate_items(&self, id: ChainId, kernels: &Kernels) -> Result<(), Error> {
        let (&Chain { length, is_ring, .. }, spacing) =
            (self.graph.chain(id), self.state.shards.spacing());
        let (mut first, mut limit, mut is_spaced) = (None, length, true);
        for (segment, chain_offset) in self.graph.offsets_of(id) {
            let (segments, slot) = self.locate(segment);
            segments.visit_batches(slot, 0..segments[slot].len(), kernels, |_, distances, _| {
                for distance in distances.iter().map(|&it| chain_offset.start + i64::from(it)) {
                    is_spaced &= distance <= limit || (is_ring && first.is_none());
                    first.get_or_insert(distance);
                    limit = distance - i64::from(spacing);
                }
            });
        }
        let floor = match first {
            Some(first) if is_ring => first - length,
            _ => -i64::from(2 * spacing + HALF_TILE),
        };
        ensure(is_spaced && limit >= floor, "has items that are nearer than a spacing")
    }
}
