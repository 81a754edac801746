//! Finds the loops that must never be overfilled.
//!
//! A connector's *through line* is its preferred input if that is linked, or else its only input. A
//! loop is a cycle of chains, each of which is the through line of the next connector. This module
//! finds loops during an edit, and their shards then [count their free places](crate::sim::loops).
//!
//! A connector has at most one through line, so following through lines backwards never branches.
//! That makes the search a simple walk, and means that no two loops share a chain.

use super::Rewiring;
use super::records::Loose;
use crate::base::geometry::Site;
use crate::base::ids::{ChainId, LoopId, Role, ShardId, Socket};
use crate::base::memory::{self, Map};
use crate::graph::Loop;
use crate::sim::nodes::{LoopMembership, Node};

impl Rewiring<'_> {
    /// Finds the loops that pass through any of the new chains.
    pub(super) fn find_loops(&mut self) {
        let mut reached_from = Map::<ChainId, ChainId>::default();
        for index in 0..self.new_chains.len() {
            let start = self.new_chains[index];
            let mut chain = start;
            while self.network.graph.chain(chain).in_loop.is_none()
                && let Some((before, ..)) = self.chain_before(chain)
            {
                if let Some(earlier) = reached_from.insert(chain, start) {
                    if earlier == start {
                        self.add_loop(chain);
                    }
                    break;
                }
                chain = before;
            }
        }
    }

    /// Steps back from a chain over the connector that it starts at. Returns the connector's
    /// through line, its site, and the socket by which `chain` leaves it.
    fn chain_before(&self, chain: ChainId) -> Option<(ChainId, Site, Socket)> {
        let network = &*self.network;
        let (site, socket) = network.graph.path(network.graph.chain(chain).entry).behind.node()?;
        let node = network.graph.find(site, Role::Connector)?;
        let connector = match self.loose.get(node.slot().index()) {
            Some(Some(Loose::Node { node: Node::Connector(it), .. }))
                if node.shard == ShardId::LOOSE =>
            {
                it
            }
            _ => network.connector(site)?.1,
        };
        let through = network.segment_at(node.shard, connector.through_line()?)?;
        Some((network.graph.chain_of(through), site, socket))
    }

    fn add_loop(&mut self, first: ChainId) {
        let id = LoopId(memory::insert(&mut self.network.graph.loops, Loop::default()));
        let (mut members, mut chain) = (Vec::new(), first);
        while let Some((before, site, output)) = self.chain_before(chain) {
            members.push((chain, site));
            self.set_chain_loop(chain, site, Some(LoopMembership { id, output }));
            chain = before;
            if chain == first {
                break;
            }
        }
        self.network.graph.loops[id.index()].members = members.into();
    }

    /// Forgets a loop, one of whose chains is being edited.
    pub(super) fn remove_loop(&mut self, id: LoopId) {
        self.stop_counting(id);
        let members = self.network.graph.loops.remove(id.index()).members;
        members.iter().for_each(|&(chain, site)| self.set_chain_loop(chain, site, None));
    }

    /// Tells a chain, its segments and the connector that it starts at which loop they are on.
    fn set_chain_loop(&mut self, chain: ChainId, site: Site, membership: Option<LoopMembership>) {
        if let Some(Node::Connector(connector)) = self.loose_node(site) {
            connector.set_membership(membership);
        }
        let (network, in_loop) = (&mut *self.network, membership.map(|membership| membership.id));
        network.graph.chains[chain.index()].in_loop = in_loop;
        let homes: Vec<_> =
            network.graph.segments_of(chain).map(|it| network.graph.path(it).home).collect();
        for home in homes.into_iter().filter(|home| home.shard != ShardId::LOOSE) {
            network.state.shards[home.shard].segments.set_loop(home.slot(), in_loop);
        }
    }

    fn stop_counting(&mut self, id: LoopId) {
        if let Some(shard) = self.network.graph.loops[id.index()].shard.take() {
            let shard = &mut self.network.state.shards[shard];
            shard.loops.remove(id, &mut shard.segments.timers);
        }
    }

    /// Makes each new or moved loop's shard count the loop's free places.
    pub(super) fn settle_loops(&mut self) {
        while let Some(id) = self.unsettled_loops.pop() {
            let network = &*self.network;
            let Loop { members, shard } = &network.graph.loops[id.index()];
            let home = network.graph.nodes[&members[0].1].shard;
            if *shard != Some(home) {
                let length: i64 = members.iter().map(|it| network.graph.chain(it.0).length).sum();
                let items: usize = members.iter().map(|it| network.places_taken(it.0)).sum();
                let places = length / i64::from(network.state.shards.spacing());
                self.stop_counting(id);
                self.network.state.shards[home].loops.add(id, places - items as i64);
                self.network.graph.loops[id.index()].shard = Some(home);
            }
        }
    }
}
