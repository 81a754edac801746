//! Choosing a shard for each loose record, and keeping the shards about equally heavy.
//!
//! A shard's *weight* is its number of records, so shards follow the work and not the map: a dense
//! base has many, and ten thousand small outposts share a few. An [island](super::islands) is never
//! divided, so an island that is heavier than the target weight makes an overweight shard.

use super::Rewiring;
use super::islands::Islands;
use super::records::Loose;
use crate::base::geometry::Tile;
use crate::base::ids::ShardId;
use crate::graph::Chain;
use crate::network::Network;
use crate::sim::kernel::Kernels;
use crate::step::Shards;

/// The number of shards to aim for, until they reach [`GREATEST_WEIGHT`]. Threads take shards one
/// by one, so each thread needs several to balance the load.
const SHARDS: usize = 8;

/// The cap on the target weight. Heavier shards would need fewer border nodes, but an edit that
/// splits one would take longer.
const GREATEST_WEIGHT: usize = 16384;

/// Where to put an island that is not bound to a record in any shard.
#[derive(Clone, Copy)]
enum Destination {
    /// Into the shard of something nearby.
    Nearby,
    /// Into new shards, which are filled one after another.
    NewShards,
    Shard(ShardId),
}

/// The sort key for putting loose records in shards: by cluster and then by island, each in Z
/// order. Neighbours thus share a shard, and lie near each other in its tables.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    cluster: (u64, u32),
    island: (u64, u32),
    index: u32,
}

impl Network {
    fn target_weight(&self) -> usize {
        let total = self.graph.paths.len() + self.graph.nodes.len() + self.graph.inserters.len();
        (total / SHARDS).clamp(self.state.shards.least_weight, GREATEST_WEIGHT)
    }

    /// Lowers the least weight of a shard to `work`, the threshold for using threads, if that is
    /// below the usual least weight. If the target weight changes, the world is divided into shards
    /// anew.
    pub fn set_least_shard_weight(&mut self, work: u64, kernels: &Kernels) {
        let before = self.target_weight();
        self.state.shards.least_weight = work.clamp(2, Shards::USUAL_LEAST_WEIGHT as u64) as usize;
        if self.target_weight() != before {
            let ids: Vec<ShardId> = self.state.shards.iter().map(|shard| shard.id).collect();
            let mut edit = Rewiring::new(self, kernels);
            ids.into_iter().for_each(|id| edit.lift_shard(id));
            edit.place_in(Destination::NewShards);
            edit.finish();
        }
    }
}

impl Rewiring<'_> {
    /// Puts every loose record in a shard.
    pub fn place(&mut self) {
        let is_large = self.loose.iter().flatten().count() > self.network.target_weight() / 2;
        self.place_in(if is_large { Destination::NewShards } else { Destination::Nearby });
        for chain in std::mem::take(&mut self.new_chains) {
            // A ring's first segment may not have been loose, in which case nothing has marked it
            // yet.
            let &Chain { entry, is_ring, .. } = self.network.graph.chain(chain);
            let (shard, slot) = self.network.locate_mut(entry);
            shard.segments.set_seam(slot, is_ring);
        }
    }

    fn place_in(&mut self, destination: Destination) {
        let mut islands = self.gather_islands();
        let ranks = self.rank(&mut islands);
        let (shards, new_shards) = self.choose_shards(&ranks, &islands, destination);

        // Segments go first, then nodes, then inserters and contacts, because each needs the slots
        // of those before it.
        let mut segments = Vec::new();
        for (rank, &shard) in ranks.iter().zip(&shards) {
            let record =
                self.loose[rank.index as usize].take_if(|it| matches!(it, Loose::Segment { .. }));
            if let (Some(Loose::Segment { id, items }), Some(shard)) = (record, shard) {
                self.put_segment(shard, id, &items);
                segments.push(id);
            }
        }
        segments.into_iter().for_each(|id| self.link_segment(id));
        for (rank, &shard) in ranks.iter().zip(&shards) {
            let record =
                self.loose[rank.index as usize].take_if(|it| matches!(it, Loose::Node { .. }));
            if let Some(Loose::Node { site, node, clock_key }) = record {
                self.put_node(shard, site, node, clock_key);
            }
        }
        for (rank, &shard) in ranks.iter().zip(&shards) {
            if let (Some(Loose::Inserter(it)), Some(shard)) =
                (self.loose[rank.index as usize].take(), shard)
            {
                self.put_inserter(shard, *it);
            }
        }
        self.put_contacts();
        self.loose.clear();
        for id in new_shards {
            let shard = self.shard_mut(id);
            shard.split_at = 2 * shard.weight();
        }
    }

    fn tile_of(&self, index: usize) -> Option<Tile> {
        Some(match self.loose[index].as_ref()? {
            &Loose::Segment { id, .. } => {
                // The key of a free-form belt says nothing of where it lies.
                let (graph, leg) = (&self.network.graph, self.network.graph.path(id).legs[0]);
                let ends = leg.is_span().then(|| graph.ends(graph.chain_of(id)));
                ends.and_then(|[start, end]| start.or(end)).unwrap_or(leg.tile)
            }
            Loose::Node { site, .. } => site.tile,
            Loose::Inserter(inserter) => inserter.tile,
        })
    }

    fn rank(&self, Islands { islands, clusters, .. }: &mut Islands) -> Vec<Rank> {
        let key = |root: usize| {
            ((self.network.z_order)(self.tile_of(root).unwrap_or_default()), root as u32)
        };
        let present = (0..self.loose.len()).filter(|&index| self.loose[index].is_some());
        let rank = |index| Rank {
            cluster: key(clusters.find(index)),
            island: key(islands.find(index)),
            index: index as u32,
        };
        let mut ranks: Vec<Rank> = present.map(rank).collect();
        ranks.sort_unstable();
        ranks
    }

    /// Returns a shard for each rank, and the shards that had to be created. A floating node gets
    /// `None`: it follows its segments, or goes in the border shard.
    fn choose_shards(
        &mut self,
        ranks: &[Rank],
        Islands { is_floating, anchors, .. }: &Islands,
        destination: Destination,
    ) -> (Vec<Option<ShardId>>, Vec<ShardId>) {
        let target = self.network.target_weight();
        let (mut shards, mut new_shards, mut filled) = (Vec::new(), Vec::new(), target);
        for cluster in ranks.chunk_by(|a, b| a.cluster == b.cluster) {
            let mut chosen = None;
            for island in cluster.chunk_by(|a, b| a.island == b.island) {
                let root = island[0].island.1 as usize;
                let anchor = anchors.binary_search_by_key(&root, |anchor| anchor.0).ok();
                let shard = match (anchor, destination) {
                    (Some(anchor), _) => Some(anchors[anchor].1.shard),
                    _ if is_floating[root] => None,
                    (_, Destination::Shard(shard)) => Some(shard),
                    (_, Destination::Nearby) => {
                        Some(*chosen.get_or_insert_with(|| self.shard_near(root)))
                    }
                    (_, Destination::NewShards) => {
                        // A cluster that fits in a shard is kept whole.
                        if filled >= target && (chosen.is_none() || cluster.len() > target) {
                            new_shards.push(self.network.state.shards.add());
                            filled = 0;
                        }
                        chosen = new_shards.last().copied();
                        chosen
                    }
                };
                filled += if anchor.is_none() { island.len() } else { 0 };
                shards.extend(std::iter::repeat_n(shard, island.len()));
            }
        }
        (shards, new_shards)
    }

    /// The shard of a segment near a loose record, or else the spare one.
    fn shard_near(&mut self, index: usize) -> ShardId {
        let network = &*self.network;
        let near = network.graph.spatial_index.entries(self.tile_of(index).unwrap_or_default());
        let mut homes = near.iter().map(|entry| network.graph.path(entry.segment).home.shard);
        let has_room = |&id: &ShardId| network.state.shards[id].weight() < network.target_weight();
        let found =
            homes.find(|&id| id != ShardId::LOOSE).or(network.state.shards.spare.filter(has_room));
        found.unwrap_or_else(|| {
            let shard = self.network.state.shards.add();
            *self.network.state.shards.spare.insert(shard)
        })
    }

    /// Goes over the shards that have changed. Drops the empty ones, splits the heavy ones, and
    /// merges the light ones.
    pub(super) fn balance_shards(&mut self) {
        let target = self.network.target_weight();
        while !self.changed_shards.is_empty() {
            let mut changed = std::mem::take(&mut self.changed_shards);
            changed.sort_unstable();
            changed.dedup();
            for id in changed {
                let shards = &mut self.network.state.shards;
                if !shards.contains(id) {
                    continue;
                }
                let weight = shards[id].weight();
                let partner =
                    shards.spare.filter(|&it| it != id && shards[it].weight() < target / 2);
                match partner {
                    _ if weight == 0 => shards.remove(id),
                    _ if weight > shards[id].split_at.max(2 * target) => {
                        self.move_all(id, Destination::NewShards)
                    }
                    Some(partner) if weight < target / 4 => {
                        self.move_all(id, Destination::Shard(partner))
                    }
                    _ => {
                        shards.spare = if weight < target / 4 { Some(id) } else { shards.spare };
                        shards[id].segments.compact();
                    }
                }
            }
        }
    }

    fn move_all(&mut self, shard: ShardId, destination: Destination) {
        self.lift_shard(shard);
        self.place_in(destination);
        self.settle_loops();
    }
}
