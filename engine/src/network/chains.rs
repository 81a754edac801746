//! Chains: runs strung together in one shard.

use std::iter::successors;

use super::{Drive, Joint, Leg, Network, Piece, Route};
use crate::geometry::{Direction, Tile};
use crate::ids::{ChainId, LoopId, RunAddress, RunId, ShardId};
use crate::item::Item;
use crate::kernel::Kernels;
use crate::memory::{self, Map};
use crate::nodes::Node;
use crate::runs::{Link, Seat};

#[derive(Clone, Debug)]
pub(crate) struct Chain {
    /// The piece at whose start distances begin. A ring's is its first in reading order, wherever
    /// its runs are cut, and so its entry run may start before zero.
    pub origin: Piece,
    pub length: i64,
    /// How many tiles it comes onto by a side, and how many of those lie before its origin.
    tiles: u32,
    tiles_before_origin: u32,
    pub is_ring: bool,
    pub(super) entry: RunId,
    pub(super) exit: RunId,
    pub(super) in_loop: Option<LoopId>,
}

/// Turns distances along a run into ones along its chain.
#[derive(Clone, Copy)]
pub(crate) struct Ruler {
    start: i64,
    /// A ring's length, or else 0.
    lap: i64,
}

impl Ruler {
    #[inline]
    pub fn measure(self, distance: i32) -> i64 {
        let distance = self.start + i64::from(distance);
        if distance <= 0 { distance + self.lap } else { distance }
    }
}

impl Network {
    /// A chain's runs, from its end to its start.
    pub fn runs_of(&self, chain: ChainId) -> impl Iterator<Item = RunId> + Clone {
        let &Chain { entry, exit, .. } = self.chain(chain);
        successors(Some(exit), move |&run| self.route(run).behind.run().filter(|_| run != entry))
    }

    pub fn item_count(&self, chain: ChainId) -> usize {
        self.runs_of(chain).map(|run| self.shards.run(self.route(run).address()).len()).sum()
    }

    /// The index among its chain's tiles of the one that a run is on up to a distance.
    pub fn tile_index(&self, run: RunId, end: i32) -> u32 {
        let route = self.route(run);
        let chain = self.chain(route.chain());
        let count = route.tiles_before + route.tiles_up_to(end);
        (count + 2 * chain.tiles - chain.tiles_before_origin - 1) % chain.tiles
    }

    pub fn ruler(&self, run: RunId) -> Ruler {
        let route = self.route(run);
        let chain = self.chain(route.chain());
        Ruler { start: route.start, lap: if chain.is_ring { chain.length } else { 0 } }
    }

    /// The last run of the chain that comes in by a side of the connector behind a run, if any
    /// does.
    pub fn came_by(&self, entry: RunAddress, side: Direction) -> Option<RunId> {
        let Link::Node(node) = self.shards.run(entry).behind() else { return None };
        let Node::Connector(connector) = self.shards.node(node) else { return None };
        connector.inputs().contains(side).then(|| self.shards.run_id(connector.run_at(side)))
    }

    /// Calls `visit` with each item of a run and its place in it, front to back.
    pub fn visit_run(&self, run: RunId, kernels: &Kernels, visit: impl FnMut(Seat, Item)) {
        let RunAddress { shard, slot } = self.route(run).address();
        self.shards[shard].runs.visit_all(slot, kernels, visit);
    }

    /// Calls `visit` with each item of a chain and its distance along it.
    pub fn visit_chain(&self, chain: ChainId, kernels: &Kernels, mut visit: impl FnMut(i64, Item)) {
        for run in self.runs_of(chain) {
            let ruler = self.ruler(run);
            self.visit_run(run, kernels, |seat, item| visit(ruler.measure(seat.distance), item));
        }
    }

    /// Makes a chain of the runs that are joined to `member`, with no links to nodes yet.
    pub(super) fn assemble(&mut self, member: RunId, kernels: &Kernels) -> ChainId {
        let behind = |&run: &RunId| self.route(run).behind.run().filter(|&run| run != member);
        let entry = successors(Some(member), behind).last().unwrap_or(member);
        let is_ring = self.route(entry).behind.run().is_some();
        let ahead = |&run: &RunId| self.route(run).ahead.run().filter(|&run| run != entry);
        let mut runs: Vec<RunId> = successors(Some(entry), ahead).collect();

        let mut origin = self.route(entry).legs[0];
        if is_ring {
            // The first tile in reading order is a corner, and a corner starts a leg.
            let mut first = 0;
            for (index, &run) in runs.iter().enumerate() {
                for &leg in self.route(run).legs.iter() {
                    let order = |leg: Leg| (leg.first.tile, leg.first.from.is_none());
                    if order(leg) < order(origin) {
                        (first, origin) = (index, leg);
                    }
                }
            }
            runs.rotate_left(first);
        }

        let chain = Chain {
            origin: origin.first,
            length: runs.iter().map(|&run| i64::from(self.route(run).length())).sum(),
            tiles: runs.iter().map(|&run| u32::from(self.route(run).tiles)).sum(),
            tiles_before_origin: self.route(runs[0]).tiles_up_to(origin.start),
            is_ring,
            entry: runs[0],
            exit: runs[runs.len() - 1],
            in_loop: None,
        };
        let id = ChainId(memory::insert(&mut self.chains, chain));
        let shard = self.shard_for(&runs);
        let (mut start, mut tiles) = (-i64::from(origin.start), 0);
        for &run in &runs {
            let address = self.bring(run, shard, kernels);
            let route = self.route_mut(run);
            (route.home, route.start, route.tiles_before) = (Some((id, address)), start, tiles);
            tiles += u32::from(route.tiles);
            start += i64::from(route.length());
        }
        for &run in &runs {
            let route = self.route(run);
            if let Some(ahead) = route.ahead.run() {
                let (slot, ahead) = (route.address().slot, self.route(ahead).address().slot);
                let runs = &mut self.shards.edit(shard).runs;
                runs.link_ahead(slot, Link::Run(ahead));
                runs.link_behind(ahead, Link::Run(slot));
            }
        }
        id
    }

    /// The shard that has most of the runs already, or else that of any one's region. Long chains
    /// that run side by side choose different ones, and so spread over threads.
    fn shard_for(&mut self, runs: &[RunId]) -> ShardId {
        let mut votes = Map::<ShardId, usize>::default();
        for (_, address) in runs.iter().filter_map(|&run| self.route(run).home) {
            *votes.entry(address.shard).or_default() += 1;
        }
        match votes.into_iter().max_by_key(|&(shard, votes)| (votes, shard)) {
            Some((shard, _)) => shard,
            None => {
                let start = |run| self.route(run).legs[0].first;
                let any = u64::from(start(runs[0]).digest()) % runs.len() as u64;
                self.shards.at(start(runs[any as usize]).tile)
            }
        }
    }

    /// Sees that a run is stored in a shard, with its items, and detached.
    fn bring(&mut self, run: RunId, shard: ShardId, kernels: &Kernels) -> RunAddress {
        let route = self.route(run);
        let (length, speed) =
            (route.length(), route.drive.speed.at(self.power.level(route.drive.power)));
        let mut items = Vec::new();
        match route.home {
            Some((_, address)) if address.shard == shard => {
                self.shards.edit(shard).runs.detach(address.slot);
                return address;
            }
            Some((_, address)) => {
                self.visit_run(run, kernels, |seat, item| items.push((seat, item)));
                self.shards.edit(address.shard).runs.remove(address.slot);
            }
            None => {}
        }
        let runs = &mut self.shards.edit(shard).runs;
        let slot = runs.add(run, length, speed);
        items.into_iter().for_each(|(seat, item)| runs.append(slot, seat, item));
        RunAddress { shard, slot }
    }

    /// Lists the runs of a newly assembled chain that can catch up with a slower one, at any power.
    pub(super) fn pace(&mut self, id: ChainId) {
        // In a ring a slow item holds up those behind it for up to a lap, wherever the list begins.
        let laps = if self.chain(id).is_ring { 2 } else { 1 };
        let lap = self.runs_of(id).map(|run| self.route(run));
        let mut slowest = self.route(self.chain(id).exit).drive.speed;
        // The first power group ahead, and whether there is a second.
        let (mut group, mut several_groups) = (None, false);
        let mut paced = Vec::new();
        for route in std::iter::repeat_n(lap, laps).flatten() {
            let Drive { speed, power } = route.drive;
            if speed > slowest || several_groups || (group.is_some() && group != power) {
                paced.push(route.address());
            }
            slowest = slowest.min(speed);
            group = group.or(power);
            several_groups |= power.is_some() && power != group;
        }
        for RunAddress { shard, slot } in paced {
            self.shards.get_mut(shard).runs.pace(slot);
        }
    }

    /// Readies a chain for the next tick, after its items, speeds or ends changed.
    pub(super) fn restart(&mut self, id: ChainId) {
        let RunAddress { shard, slot } = self.route(self.chain(id).exit).address();
        self.shards.get_mut(shard).runs.restop_chain(slot);
    }

    pub fn ends_at_connector(&self, id: ChainId) -> bool {
        self.meets_connector(self.route(self.chain(id).exit).ahead)
    }

    /// Whether a piece of a run leads to a connector, or away from one.
    pub fn is_at_connector(&self, run: RunId, piece: Piece) -> bool {
        let Route { behind, ahead, .. } = *self.route(run);
        !piece.is_whole() && self.meets_connector(if piece.to.is_none() { ahead } else { behind })
    }

    fn meets_connector(&self, joint: Joint) -> bool {
        matches!(joint, Joint::Node(site, _) if matches!(self.node(site), Some(Node::Connector(_))))
    }

    /// The tiles of the nodes at a chain's start and end.
    pub fn ends(&self, id: ChainId) -> [Option<Tile>; 2] {
        let &Chain { entry, exit, .. } = self.chain(id);
        [self.route(entry).behind, self.route(exit).ahead].map(|joint| match joint {
            Joint::Node(site, _) => Some(site.tile),
            _ => None,
        })
    }
}
