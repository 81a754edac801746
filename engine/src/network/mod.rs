//! The running factory: the [`Graph`] and the [`StepState`] together.
//!
//! This layer has the jobs that need both. [`rewire`] changes them in an edit, [`items`] adds and
//! removes items for commands, and [`save`], [`hash`] and [`validate`] go over all the state.

mod hash;
mod items;
mod rewire;
mod save;
mod validate;

use crate::base::geometry::{Direction, Site, Tile};
use crate::base::ids::{ChainId, Role, SegmentId, ShardId, Slot, Socket, Sockets};
use crate::base::item::Stack;
use crate::base::memory::{HeapSize, Scratch, clone_in_place};
use crate::graph::{Graph, Path};
use crate::parts::machine::{Activity, Inlet, SharedPrograms};
use crate::sim::kernel::Kernels;
use crate::sim::nodes::{Connector, NodeState, SegmentRef, Sink};
use crate::sim::segments::{End, Segments};
use crate::sim::shard::Shard;
use crate::step::StepState;

pub(crate) use items::FillPattern;
pub(crate) use rewire::{Contact, Renewed, Rewiring, Target};

/// What a layout lowers to. An edit changes both halves, and a tick changes only `state`.
pub(crate) struct Network {
    pub graph: Graph,
    pub state: StepState,
    programs: Scratch<SharedPrograms>,
    /// The Morton code of the place that a node's key stands for, by which neighbours are put in
    /// the same shard. The network only compares and hashes its keys otherwise, so a layout that
    /// has no tiles can pack keys of its own into [`Tile`]s.
    z_order: fn(Tile) -> u64,
}

clone_in_place!(Network { graph, state, programs, z_order });

impl Network {
    /// An empty network, once `tick` ticks have run.
    pub fn new(spacing: i32, tick: u64, z_order: fn(Tile) -> u64) -> Self {
        let state = StepState::new(spacing, tick);
        Self { graph: Graph::default(), state, programs: Scratch::default(), z_order }
    }

    /// The segments of the shard that a segment is in, and its slot among them.
    #[inline]
    pub fn locate(&self, segment: SegmentId) -> (&Segments, Slot) {
        let home = self.graph.path(segment).home;
        (&self.state.shards[home.shard].segments, home.slot())
    }

    fn locate_mut(&mut self, segment: SegmentId) -> (&mut Shard, Slot) {
        let home = self.graph.path(segment).home;
        (&mut self.state.shards[home.shard], home.slot())
    }

    /// The segment at a port of a node in `shard`. A port holds a slot, except that the ports of
    /// border nodes and loose nodes hold ids.
    pub fn segment_at(&self, shard: ShardId, port: SegmentRef) -> Option<SegmentId> {
        match shard {
            ShardId::BORDER | ShardId::LOOSE => port.id(),
            _ => (port != SegmentRef::NONE)
                .then(|| self.state.shards[shard].segments.id(port.slot())),
        }
    }

    pub fn node(&self, site: impl Into<Site>) -> Option<&dyn NodeState> {
        self.graph
            .nodes
            .get(&site.into())
            .map(|it| self.state.shards[it.shard].nodes.get(it.handle))
    }

    pub fn connector(&self, site: Site) -> Option<(ShardId, &Connector)> {
        let node = self.graph.find(site, Role::Connector)?;
        Some((node.shard, &self.state.shards[node.shard].nodes.connectors[node.slot()]))
    }

    pub fn sink(&self, tile: Tile) -> Option<&Sink> {
        self.graph
            .find(tile, Role::Sink)
            .map(|node| &self.state.shards[node.shard].nodes.sinks[node.slot()])
    }

    /// Every node with its site, in no set order.
    pub fn nodes(&self) -> impl Iterator<Item = (Site, &dyn NodeState)> {
        self.state
            .shards
            .iter()
            .flat_map(|shard| shard.nodes.iter())
            .map(|(_, site, node)| (site, node))
    }

    /// What the machine at a site is doing.
    pub fn activity(&self, site: Site) -> Option<Activity> {
        let address = self.graph.address(site)?;
        let shard = &self.state.shards[address.shard];
        shard.nodes.get(address.handle).activity(&shard.segments)
    }

    /// How the machine at a site sees an item that comes in at a socket.
    pub fn inlet(&self, site: Site, socket: Socket) -> Inlet {
        self.node(site).and_then(|node| node.inlet(socket)).unwrap_or_default()
    }

    /// The shard of the inserter on a tile, and its slot there.
    pub fn inserter(&self, tile: Tile) -> Option<(&Shard, Slot)> {
        let address = self.graph.inserters.get(&tile)?;
        Some((&self.state.shards[address.shard], address.slot()))
    }

    /// How many places of a chain are taken. A stack takes one.
    pub fn places_taken(&self, chain: ChainId) -> usize {
        let segments = self.graph.segments_of(chain).map(|segment| self.locate(segment));
        segments.map(|(segments, slot)| segments[slot].len()).sum()
    }

    /// Given a segment that starts at a connector, returns the segment that feeds that connector
    /// from `side`, if there is one. The eight sockets of a wide connector are remembered as four
    /// sides, so there is none if both that a side stands for are inputs.
    pub fn came_by(&self, entry: Path, side: Direction) -> Option<SegmentId> {
        // Following the segment's link is quicker than a hash lookup by site.
        let link = self.state.shards[entry.home.shard].segments[entry.home.slot()].link(End::Entry);
        let node = link.node().filter(|node| node.role() == Role::Connector)?;
        let shard = if link.is_border() { ShardId::BORDER } else { entry.home.shard };
        let connector = &self.state.shards[shard].nodes.connectors[node.slot()];
        let inputs = connector.inputs() & Sockets(0b1_0001 << side.index());
        let socket = inputs.iter().next().filter(|_| !inputs.has_several())?;
        self.segment_at(shard, connector.port(socket))
    }

    /// Calls `visit` with each item of a chain and its distance along it.
    pub fn visit_chain(
        &self,
        chain: ChainId,
        kernels: &Kernels,
        mut visit: impl FnMut(i64, Stack),
    ) {
        for (segment, chain_offset) in self.graph.offsets_of(chain) {
            let (segments, slot) = self.locate(segment);
            segments.visit_batches(
                slot,
                0..segments[slot].len(),
                kernels,
                |_, distances, batch| {
                    for (index, &distance) in distances.iter().enumerate() {
                        visit(chain_offset.to_chain_distance(distance), batch.stack(index));
                    }
                },
            );
        }
    }
}

impl HeapSize for Network {
    fn heap_size(&self) -> usize {
        self.graph.heap_size() + self.state.heap_size() + self.programs.0.heap_size()
    }
}
