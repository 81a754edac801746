//! The cold data: the graph that a layout lowers to, of chains of segments between nodes.
//!
//! The [shards](crate::sim) hold what a tick needs. The rest is here: where each segment lies,
//! which chain and loop it is in, and which shard each record is in. Only an edit changes the
//! graph. A tick reads it for the few things that span shards, such as border nodes and meters.

mod chain;
mod chain_tree;
mod legs;
mod path;
mod piece;
mod spatial_index;
mod walk;

use slab::Slab;

use crate::base::geometry::{Site, Tile};
use crate::base::ids::{Address, ChainId, Role, SegmentId};
use crate::base::memory::{HeapSize, Map, Revision};
use crate::base::units::TILE;

pub(crate) use chain::{Chain, ChainOffset, Loop};
pub(crate) use chain_tree::SegmentSummary;
pub(crate) use legs::{Leg, leg_at, piece_at};
pub(crate) use path::{Joint, Path, SegmentPath};
pub(crate) use piece::{Form, Piece};
pub(crate) use spatial_index::{SpatialIndex, on_one_page};

/// How a world's segments, nodes and inserters fit together, and where each is stored.
#[derive(Default)]
pub(crate) struct Graph {
    /// Each edit bumps this. A snapshot skips the whole graph if its revision is the same.
    pub revision: Revision,
    pub spatial_index: SpatialIndex,
    pub paths: Slab<SegmentPath>,
    pub legs: legs::LegStore,
    pub tree: chain_tree::ChainTree,
    pub chains: Slab<Chain>,
    pub loops: Slab<Loop>,
    pub nodes: Map<Site, Address>,
    pub inserters: Map<Tile, Address>,
    /// How many tiles have a connector, on either lane.
    pub connectors: usize,
}

impl Clone for Graph {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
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

impl Graph {
    #[inline]
    pub fn path(&self, segment: SegmentId) -> Path<'_> {
        let stored = &self.paths[segment.index()];
        Path { legs: self.legs.get(stored.leg_list), stored }
    }

    pub fn path_mut(&mut self, segment: SegmentId) -> &mut SegmentPath {
        &mut self.paths[segment.index()]
    }

    pub fn chain(&self, chain: ChainId) -> &Chain {
        &self.chains[chain.index()]
    }

    pub fn chain_ids(&self) -> impl ExactSizeIterator<Item = ChainId> {
        self.chains.iter().map(|(index, _)| ChainId(index as u32))
    }

    /// The address of the node on a site.
    pub fn address(&self, site: Site) -> Option<Address> {
        self.nodes.get(&site).copied()
    }

    /// The address of the node on a site, if the node has this role.
    pub fn find(&self, site: impl Into<Site>, role: Role) -> Option<Address> {
        self.address(site.into()).filter(|node| node.role() == role)
    }

    /// Each piece on a tile, with its segment and how far along that segment it starts. A span is
    /// listed once for each of its segments, from its start to its end.
    pub fn on_tile(&self, tile: Tile) -> impl Iterator<Item = (Piece, SegmentId, i32)> {
        self.spatial_index.covering(tile).filter_map(move |entry| {
            let leg = self.path(entry.segment).legs[usize::from(entry.leg)];
            let index = leg.index_of(tile)?;
            Some((leg.piece(index), entry.segment, leg.start + index * TILE))
        })
    }

    /// The segment that a laid piece is in, and the distance along it at which the piece starts.
    /// For a span, `offset` says which of its segments is meant: the one that has that distance
    /// along the span, or else the nearest.
    pub fn locate_piece(&self, piece: Piece, offset: i32) -> (SegmentId, i32) {
        let mut places = self.on_tile(piece.tile).filter(|&(other, ..)| other == piece);
        let first = places.next().expect("the piece has been laid");
        let is_begun = |it: &(Piece, SegmentId, i32)| -it.2 < offset;
        let later = (piece.form == Form::Span).then(|| places.take_while(is_begun).last());
        let (_, segment, start) = later.flatten().unwrap_or(first);
        (segment, start)
    }

    /// The length of a span that has been laid.
    pub fn span_length(&self, piece: Piece) -> i32 {
        self.path(self.locate_piece(piece, i32::MAX).0).legs[0].length()
    }
}

impl HeapSize for Graph {
    fn heap_size(&self) -> usize {
        let members: usize = self.loops.iter().map(|(_, it)| it.heap_size()).sum();
        let ground =
            self.spatial_index.heap_size() + self.paths.heap_size() + self.legs.heap_size();
        let chains = self.tree.heap_size() + self.chains.heap_size() + self.loops.heap_size();
        ground + chains + members + self.nodes.heap_size() + self.inserters.heap_size()
    }
}
