//! The cold data: the graph that a layout lowers to, of chains of segments between nodes.
//!
//! The [shards](crate::sim) hold what a tick needs. The rest is here: where each segment lies,
//! which chain and loop it is in, and which shard each record is in. An edit changes all of that
//! through a [`Rewiring`].

mod chain_tree;
mod chains;
mod contacts;
mod inserters;
mod islands;
mod items;
mod journal;
mod legs;
mod loops;
mod loose;
mod path;
mod placement;
mod power;
mod rewire;
mod save;
mod shards;
mod spatial_index;
mod taps;
mod validate;

use slab::Slab;

use crate::base::digest::Digest;
use crate::base::geometry::{Site, Tile};
use crate::base::ids::{Address, ChainId, Role, SegmentId, ShardId, Slot};
use crate::base::memory::{HeapSize, Map, Revision, Scratch};
use crate::parts::machine::SharedPrograms;
use crate::sim::nodes::{Connector, NodeState, Port, Sink};
use crate::sim::segments::Segments;
use crate::sim::shard::Shard;

pub(crate) use chains::Chain;
pub(crate) use contacts::Contact;
pub(crate) use inserters::Target;
pub(crate) use items::FillPattern;
pub(crate) use journal::drain_reports;
pub(crate) use legs::{Leg, leg_at, piece_at};
pub(crate) use path::{Form, Joint, Path, Piece, SegmentPath};
pub(crate) use rewire::Rewiring;
pub(crate) use spatial_index::{SpatialIndex, on_one_page};

/// The whole running factory: the shards, and the graph that says how their records fit together.
pub(crate) struct Network {
    pub shards: shards::Shards,
    pub journal: journal::Journal,
    pub taps: taps::Taps,
    levels: power::Levels,
    programs: Scratch<SharedPrograms>,
    /// The revision of the fields below, which only a [`Rewiring`] changes. A snapshot skips them
    /// if its revision is the same.
    revision: Revision,
    pub spatial_index: SpatialIndex,
    paths: Slab<SegmentPath>,
    legs: legs::LegStore,
    tree: chain_tree::ChainTree,
    chains: Slab<Chain>,
    loops: Slab<loops::Loop>,
    nodes: Map<Site, Address>,
    inserters: Map<Tile, Address>,
    connectors: usize,
}

impl Clone for Network {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.shards.spacing(), 0);
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.shards.clone_from(&source.shards);
        self.journal.clone_from(&source.journal);
        self.taps.clone_from(&source.taps);
        self.levels.clone_from(&source.levels);
        if self.revision != source.revision {
            self.spatial_index.clone_from(&source.spatial_index);
            self.paths.clone_from(&source.paths);
            self.legs.clone_from(&source.legs);
            self.tree.clone_from(&source.tree);
            self.chains.clone_from(&source.chains);
            self.loops.clone_from(&source.loops);
            self.nodes.clone_from(&source.nodes);
            self.inserters.clone_from(&source.inserters);
            (self.connectors, self.revision) = (source.connectors, source.revision.clone());
        }
    }
}

impl Network {
    /// An empty network, once `tick` ticks have run.
    pub fn new(spacing: i32, tick: u64) -> Self {
        Self {
            shards: shards::Shards::new(spacing, tick),
            journal: journal::Journal::default(),
            taps: taps::Taps::default(),
            levels: power::Levels::default(),
            programs: Scratch::default(),
            revision: Revision::default(),
            spatial_index: SpatialIndex::default(),
            paths: Slab::new(),
            legs: legs::LegStore::default(),
            tree: chain_tree::ChainTree::default(),
            chains: Slab::new(),
            loops: Slab::new(),
            nodes: Map::default(),
            inserters: Map::default(),
            connectors: 0,
        }
    }

    #[inline]
    pub fn path(&self, segment: SegmentId) -> Path<'_> {
        let stored = &self.paths[segment.index()];
        Path { legs: self.legs.get(stored.leg_list), stored }
    }

    fn path_mut(&mut self, segment: SegmentId) -> &mut SegmentPath {
        &mut self.paths[segment.index()]
    }

    /// The segments of the shard that a segment is in, and its slot among them.
    #[inline]
    pub fn locate(&self, segment: SegmentId) -> (&Segments, Slot) {
        let home = self.path(segment).home;
        (&self.shards[home.shard].segments, home.slot())
    }

    fn locate_mut(&mut self, segment: SegmentId) -> (&mut Shard, Slot) {
        let home = self.path(segment).home;
        (&mut self.shards[home.shard], home.slot())
    }

    /// The segment at a port of a node in `shard`. A port holds a slot, except that the ports of
    /// border nodes and loose nodes hold ids.
    pub fn segment_at(&self, shard: ShardId, port: Port) -> Option<SegmentId> {
        match shard {
            ShardId::BORDER | ShardId::LOOSE => port.id(),
            _ => (port != Port::NONE).then(|| self.shards[shard].segments.id(port.slot())),
        }
    }

    pub fn chain(&self, chain: ChainId) -> &Chain {
        &self.chains[chain.index()]
    }

    pub fn chain_ids(&self) -> impl ExactSizeIterator<Item = ChainId> {
        self.chains.iter().map(|(index, _)| ChainId(index as u32))
    }

    pub fn node(&self, site: impl Into<Site>) -> Option<&dyn NodeState> {
        self.nodes.get(&site.into()).map(|it| self.shards[it.shard].nodes.get(it.handle))
    }

    /// The address of the node on a site.
    pub fn address(&self, site: Site) -> Option<Address> {
        self.nodes.get(&site).copied()
    }

    /// The address of the node on a site, if the node has this role.
    fn find(&self, site: impl Into<Site>, role: Role) -> Option<Address> {
        self.address(site.into()).filter(|node| node.role() == role)
    }

    pub fn connector(&self, site: Site) -> Option<(ShardId, &Connector)> {
        let node = self.find(site, Role::Connector)?;
        Some((node.shard, &self.shards[node.shard].nodes.connectors[node.slot()]))
    }

    pub fn sink(&self, tile: Tile) -> Option<&Sink> {
        self.find(tile, Role::Sink).map(|node| &self.shards[node.shard].nodes.sinks[node.slot()])
    }

    /// The hash of the state of all nodes, contacts, inserters and power groups.
    pub fn digest(&self) -> Digest {
        let (mut sum, mut scratch) = (self.levels.digest(), Vec::new());
        for shard in self.shards.iter() {
            sum += contacts::digest(shard);
            sum += inserters::digest(shard);
            for (_, site, node) in shard.nodes.iter() {
                let state = node.digest(&shard.segments, &mut scratch);
                sum += state.and(site.tile.to_bits()).and(site.lane as u8);
            }
        }
        sum
    }

    /// Every node with its site, in no set order.
    pub fn nodes(&self) -> impl Iterator<Item = (Site, &dyn NodeState)> {
        self.shards.iter().flat_map(|shard| shard.nodes.iter()).map(|(_, site, node)| (site, node))
    }

    pub fn connector_count(&self) -> usize {
        self.connectors
    }
}

impl HeapSize for Network {
    fn heap_size(&self) -> usize {
        let members: usize = self.loops.iter().map(|(_, it)| it.heap_size()).sum();
        let ground =
            self.spatial_index.heap_size() + self.paths.heap_size() + self.legs.heap_size();
        let chains = self.tree.heap_size() + self.chains.heap_size() + self.loops.heap_size();
        let parts = self.nodes.heap_size() + self.inserters.heap_size() + self.levels.heap_size();
        let reports =
            self.journal.heap_size() + self.taps.heap_size() + self.programs.0.heap_size();
        self.shards.heap_size() + ground + chains + members + parts + reports
    }
}
