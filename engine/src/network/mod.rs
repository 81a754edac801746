//! The graph that a layout lowers to: chains of runs, between nodes.
//!
//! The shards hold what a tick needs. The rest is here: where runs lie, and what they add up to.

mod atlas;
mod chains;
mod loops;
mod path;
mod rewire;

use slab::Slab;

use crate::geometry::{Direction, Tile};
use crate::ids::{ChainId, NodeAddress, RunAddress, RunId};
use crate::memory::{HeapSize, Map};
use crate::nodes::Node;
use crate::shards::{Shards, Span};
use crate::units::Speed;

pub(crate) use atlas::Atlas;
pub(crate) use chains::{Chain, Pattern};
pub(crate) use path::{Leg, Piece, piece_at};
pub(crate) use rewire::Rewiring;

/// What one end of a run meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    None,
    Run(RunId),
    /// One side of the node on a tile.
    Node(Tile, Direction),
}

impl Joint {
    fn run(self) -> Option<RunId> {
        match self {
            Self::Run(run) => Some(run),
            _ => None,
        }
    }
}

/// The side of a run that no tick reads.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub legs: Box<[Leg]>,
    speed: Speed,
    behind: Joint,
    ahead: Joint,
    /// Its chain and its place in a shard. A new run has none until its edit assembles the chains.
    home: Option<(ChainId, RunAddress)>,
    /// The distance in its chain at which it starts.
    start: i64,
}

impl Route {
    pub fn chain(&self) -> ChainId {
        self.home.expect("the chains are assembled").0
    }

    pub fn address(&self) -> RunAddress {
        self.home.expect("the chains are assembled").1
    }

    fn length(&self) -> i32 {
        self.legs.last().map_or(0, |leg| leg.start + leg.length())
    }
}

#[derive(Clone)]
pub(crate) struct Network {
    pub shards: Shards,
    pub atlas: Atlas,
    routes: Slab<Route>,
    chains: Slab<Chain>,
    nodes: Map<Tile, NodeAddress>,
    connectors: usize,
    loops: loops::Loops,
}

impl Network {
    pub fn new(spacing: i32) -> Self {
        Self {
            shards: Shards::new(spacing),
            atlas: Atlas::default(),
            routes: Slab::new(),
            chains: Slab::new(),
            nodes: Map::default(),
            connectors: 0,
            loops: loops::Loops::default(),
        }
    }

    /// What a tick works on: all shards, and each loop's free places.
    pub fn lend(&mut self) -> (Span<'_>, &[i64]) {
        (self.shards.span(), self.loops.free_places())
    }

    pub fn route(&self, run: RunId) -> &Route {
        &self.routes[run.index()]
    }

    fn route_mut(&mut self, run: RunId) -> &mut Route {
        &mut self.routes[run.index()]
    }

    pub fn chain(&self, chain: ChainId) -> &Chain {
        &self.chains[chain.index()]
    }

    pub fn chain_ids(&self) -> impl ExactSizeIterator<Item = ChainId> {
        self.chains.iter().map(|(index, _)| ChainId(index as u32))
    }

    pub fn node(&self, tile: Tile) -> Option<&Node> {
        self.nodes.get(&tile).map(|&address| self.shards.node(address))
    }

    /// In no order.
    pub fn nodes(&self) -> impl Iterator<Item = (Tile, &Node)> {
        self.nodes.iter().map(|(&tile, &address)| (tile, self.shards.node(address)))
    }

    pub fn connector_count(&self) -> usize {
        self.connectors
    }
}

impl HeapSize for Network {
    fn heap_size(&self) -> usize {
        let legs: usize = self.routes.iter().map(|(_, route)| size_of_val(&*route.legs)).sum();
        let graph = self.routes.heap_size() + self.chains.heap_size() + self.nodes.heap_size();
        self.shards.heap_size() + self.atlas.heap_size() + self.loops.heap_size() + graph + legs
    }
}
