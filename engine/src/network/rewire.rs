//! Changing the network: runs are dissolved, new ones laid, and the chains about them made anew.

use super::{Joint, Leg, Network, Route};
use crate::geometry::Tile;
use crate::ids::{ChainId, Level, NodeAddress, RunAddress, RunId};
use crate::kernel::Kernels;
use crate::memory::{self, Map};
use crate::nodes::{Flow, Node};
use crate::runs::Link;
use crate::units::Speed;

/// An edit under way. Its steps come in the order of the methods here: all dissolving, then nodes,
/// then laying and connecting, [`Self::assemble`], placing items, and [`Self::finish`].
pub(crate) struct Rewiring<'a> {
    pub network: &'a mut Network,
    /// A run of each chain to be assembled, and perhaps some that are gone.
    loose_runs: Vec<RunId>,
    /// The tiles of the nodes whose runs or loops have changed.
    loose_nodes: Vec<Tile>,
    new_chains: Vec<ChainId>,
}

impl<'a> Rewiring<'a> {
    pub fn new(network: &'a mut Network) -> Self {
        Self { network, loose_runs: Vec::new(), loose_nodes: Vec::new(), new_chains: Vec::new() }
    }

    /// Removes a run with its items, and returns its legs.
    pub fn dissolve(&mut self, run: RunId) -> Box<[Leg]> {
        self.break_chain(self.network.route(run).chain());
        let route = self.network.routes.remove(run.index());
        self.network.atlas.remove(run, &route.legs);
        let RunAddress { shard, slot } = route.address();
        self.network.shards.edit(shard).runs.remove(slot);

        for joint in [route.behind, route.ahead] {
            self.plug(joint, None);
            if let Some(neighbour) = joint.run().filter(|&neighbour| neighbour != run) {
                let Route { behind, ahead, .. } = self.network.route_mut(neighbour);
                for end in [behind, ahead].into_iter().filter(|end| **end == Joint::Run(run)) {
                    *end = Joint::None;
                }
                self.loose_runs.push(neighbour);
            }
        }
        route.legs
    }

    /// Replaces the node on a tile, all of whose runs have been dissolved.
    pub fn set_node(&mut self, tile: Tile, node: Option<Node>) {
        let network = &mut *self.network;
        if let Some(old) = network.nodes.remove(&tile) {
            let old = network.shards.edit(old.shard).nodes.remove(old.slot);
            network.connectors -= usize::from(old.as_connector().is_some());
        }
        if let Some(node) = node {
            network.connectors += usize::from(node.as_connector().is_some());
            let (shard, role) = (network.shards.at(tile), node.role());
            let slot = network.shards.edit(shard).nodes.add(node);
            network.nodes.insert(tile, NodeAddress { shard, slot, level: Level::LOCAL, role });
        }
    }

    pub fn node_mut(&mut self, tile: Tile) -> Option<&mut Node> {
        let node = self.network.nodes.get(&tile)?;
        Some(&mut self.network.shards.get_mut(node.shard).nodes[node.slot])
    }

    /// Adds an empty run.
    pub fn lay(&mut self, legs: &[Leg], speed: Speed) -> RunId {
        let (behind, ahead) = (Joint::None, Joint::None);
        let route = Route { legs: legs.into(), speed, behind, ahead, home: None, start: 0 };
        let run = RunId(memory::insert(&mut self.network.routes, route));
        self.network.atlas.add(run, legs);
        self.loose_runs.push(run);
        run
    }

    /// Lets items pass from one thing to the next.
    pub fn connect(&mut self, behind: Joint, ahead: Joint) {
        if let Joint::Run(run) = behind {
            self.network.route_mut(run).ahead = ahead;
        }
        if let Joint::Run(run) = ahead {
            self.network.route_mut(run).behind = behind;
        }
    }

    /// Strings the loose runs into chains, and links those to their nodes.
    pub fn assemble(&mut self, kernels: &Kernels) {
        let mut assembled = Map::<RunId, ()>::default();
        for run in std::mem::take(&mut self.loose_runs) {
            if !self.network.routes.contains(run.index()) || assembled.contains_key(&run) {
                continue;
            }
            let id = self.network.assemble(run, kernels);
            assembled.extend(self.network.runs_of(id).map(|run| (run, ())));
            self.new_chains.push(id);

            let chain = self.network.chain(id);
            let (entry, exit) = (self.network.route(chain.entry), self.network.route(chain.exit));
            for (joint, run) in [(entry.behind, entry.address()), (exit.ahead, exit.address())] {
                self.plug(joint, Some(run));
            }
        }
        let mut tiles = std::mem::take(&mut self.loose_nodes);
        tiles.sort_unstable();
        tiles.dedup();
        tiles.into_iter().for_each(|tile| self.link_node(tile));
    }

    pub fn finish(self) {
        for &chain in &self.new_chains {
            self.network.restart(chain);
            self.network.pace(chain);
        }
        self.network.find_loops(&self.new_chains);
        self.network.shards.tidy();
    }

    fn break_chain(&mut self, id: ChainId) {
        if let Some(in_loop) = self.network.chains.get(id.index()).and_then(|it| it.in_loop) {
            // Its connectors may have turned side items away, and must look at them again.
            self.loose_nodes.extend(self.network.remove_loop(in_loop));
        }
        self.network.chains.try_remove(id.index());
    }

    fn plug(&mut self, joint: Joint, run: Option<RunAddress>) {
        if let Joint::Node(tile, side) = joint
            && let Some(node) = self.node_mut(tile)
        {
            node.plug(side, run);
            self.loose_nodes.push(tile);
        }
    }

    /// Moves a node to a shard that has one of its runs, and tells the runs where it is.
    fn link_node(&mut self, tile: Tile) {
        let Network { nodes, shards, .. } = &mut *self.network;
        let Some(node) = nodes.get_mut(&tile) else { return };
        let ports = shards.node(*node).ports();
        let mut homes = ports.clone().map(|(_, run)| run.shard);
        if homes.clone().all(|home| home != { node.shard })
            && let Some(home) = homes.next()
        {
            let moved = shards.edit(node.shard).nodes.remove(node.slot);
            (node.shard, node.slot) = (home, shards.edit(home).nodes.add(moved));
        }
        node.level = homes.map(|home| shards.level(node.shard, home)).max().unwrap_or(Level::LOCAL);

        // It is called next tick, since it may have been waiting on a run that is gone.
        for (flow, RunAddress { shard, slot }) in ports {
            let runs = &mut shards.edit(shard).runs;
            match flow {
                Flow::In => {
                    runs.link_ahead(slot, Link::Node(*node));
                    runs.get_mut(slot).call_ahead_in(1);
                }
                Flow::Out => runs.link_behind(slot, Link::Node(*node)),
            }
        }
    }
}
