//! What must hold of the network between ticks.

use super::{Chain, Joint, Network};
use crate::error::{Error, ensure};
use crate::ids::{ChainId, RunAddress, RunId};
use crate::kernel::Kernels;
use crate::memory::Map;
use crate::nodes::Flow;
use crate::runs::{End, Link};
use crate::units::HALF_TILE;

impl Network {
    pub fn validate(&self, kernels: &Kernels) -> Result<(), Error> {
        let (mut runs, mut loops) = (0, Map::<_, (i64, i64)>::default());
        for id in self.chain_ids() {
            for run in self.runs_of(id) {
                self.validate_run(id, run)?;
                runs += 1;
            }
            self.validate_items(id, kernels)?;
            if let Some(in_loop) = self.chain(id).in_loop {
                let (length, items) = loops.entry(in_loop).or_default();
                *length += self.chain(id).length;
                *items += self.item_count(id) as i64;
            }
        }
        ensure(runs == self.routes.len(), "has a run that is in no chain")?;
        let spacing = i64::from(self.shards.spacing());
        for (id, (length, items)) in loops {
            let is_right = self.loops.free_places()[id.index()] == length / spacing - items;
            ensure(is_right, "has miscounted the free places of a loop")?;
        }
        ensure(self.nodes().count() == self.nodes.len(), "has a node that is on no tile")
    }

    /// The run, its route, and what they lead to must all name each other.
    fn validate_run(&self, chain: ChainId, run: RunId) -> Result<(), Error> {
        let route = self.route(run);
        let address @ RunAddress { shard, slot } = route.address();
        let runs = &self.shards[shard].runs;
        let names = (route.chain(), runs.id(slot), runs[slot].length());
        ensure(names == (chain, run, route.length()), "has a run that is not its route's")?;
        runs.validate(slot, self.chain(chain).is_ring)?;

        let ends = [(End::Entry, route.behind, Flow::Out), (End::Exit, route.ahead, Flow::In)];
        for (end, joint, flow) in ends {
            let is_right = match (joint, runs[slot].link(end)) {
                (Joint::None, Link::None) => true,
                (Joint::Run(other), Link::Run(slot)) => {
                    self.route(other).address() == RunAddress { shard, slot }
                }
                (Joint::Node(site, _), Link::Node(_) | Link::Spring(_) | Link::Drain(_)) => {
                    self.node(site).is_some_and(|node| node.runs().contains(&(flow, address)))
                }
                _ => false,
            };
            ensure(is_right, "has a run that is linked to the wrong thing")?;
        }
        Ok(())
    }

    fn validate_items(&self, id: ChainId, kernels: &Kernels) -> Result<(), Error> {
        let (&Chain { length, is_ring, .. }, spacing) = (self.chain(id), self.shards.spacing());
        let (mut first, mut limit, mut is_spaced) = (None, length, true);
        for route in self.runs_of(id).map(|run| self.route(run)) {
            let RunAddress { shard, slot } = route.address();
            let runs = &self.shards[shard].runs;
            runs.visit(slot, 0..runs[slot].len(), kernels, |distance, _| {
                let distance = route.start + i64::from(distance);
                is_spaced &= distance <= limit || (is_ring && first.is_none());
                first.get_or_insert(distance);
                limit = distance - i64::from(spacing);
            });
        }
        let floor = match first {
            Some(first) if is_ring => first - length,
            _ => -i64::from(2 * spacing + HALF_TILE),
        };
        ensure(is_spaced && limit >= floor, "has items that are nearer than a spacing")
    }
}
