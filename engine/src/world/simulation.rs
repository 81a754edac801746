//! What both sorts of world have besides their layout: the network, and all that runs it.

use crate::base::error::{Error, Problem, ensure};
use crate::base::event::Topics;
use crate::base::geometry::{Site, Tile};
use crate::base::ids::ChainId;
use crate::base::production::{Production, Tag};
use crate::network::{FillPattern, Network};
use crate::parts::config::Config;
use crate::query::inspect::{Fault, Stats};
use crate::sim::kernel::{Kernel, Kernels};
use crate::sim::nodes::NodeState;
use crate::sim::shard::Shard;
use crate::step::Scheduler;

pub(super) struct Simulation {
    pub network: Network,
    pub kernels: Kernels,
    pub scheduler: Scheduler,
    pub tick: u64,
    tick_rate: u32,
    /// The time from one look for jams to the next.
    pub jam_seconds: u32,
    /// How many items commands have created. `removed` counts those that they have handed back.
    pub created: u64,
    pub removed: u64,
    /// Set while a tick, a batch or a copy is under way, and so left set if one panics.
    is_poisoned: bool,
}

impl Clone for Simulation {
    fn clone(&self) -> Self {
        Self { network: self.network.clone(), scheduler: self.scheduler.clone(), ..*self }
    }

    /// A game's machine can panic as it is cloned, so the copy is poisoned until it is whole.
    fn clone_from(&mut self, source: &Self) {
        let Self {
            network,
            kernels,
            scheduler,
            tick,
            tick_rate,
            jam_seconds,
            created,
            removed,
            is_poisoned,
        } = source;
        self.is_poisoned = true;
        self.network.clone_from(network);
        self.scheduler.clone_from(scheduler);
        (self.kernels, self.tick, self.tick_rate) = (*kernels, *tick, *tick_rate);
        (self.jam_seconds, self.created, self.removed) = (*jam_seconds, *created, *removed);
        self.is_poisoned = *is_poisoned;
    }
}

impl Simulation {
    /// An empty one, once `tick` ticks have run. `z_order` is as for [`Network::new`].
    pub fn new(config: &Config, tick: u64, z_order: fn(Tile) -> u64) -> Result<Self, Error> {
        config.check()?;
        Ok(Self {
            network: Network::new(config.spacing(), tick, z_order),
            kernels: Kernels::fastest(),
            scheduler: Scheduler::default(),
            tick,
            tick_rate: config.tick_rate,
            jam_seconds: 1,
            created: 0,
            removed: 0,
            is_poisoned: false,
        })
    }

    /// Makes a change to a world, which `sim` finds this in. If the change panics, the world is
    /// left poisoned.
    pub fn guard<W>(world: &mut W, sim: fn(&mut W) -> &mut Self, change: impl FnOnce(&mut W)) {
        let was_poisoned = std::mem::replace(&mut sim(world).is_poisoned, true);
        change(world);
        sim(world).is_poisoned = was_poisoned;
    }

    pub fn is_poisoned(&self) -> bool {
        self.is_poisoned
    }

    pub fn step(&mut self) {
        Self::guard(self, |it| it, Self::run_tick);
    }

    fn run_tick(&mut self) {
        self.tick += 1;
        self.scheduler.step(&self.network.graph, &mut self.network.state, &self.kernels);
        if self.topics().contains(Topics::JAMS)
            && self.tick.is_multiple_of((self.tick_rate * self.jam_seconds).into())
        {
            self.network.state.look_for_jams(&self.network.graph);
        }
        self.network.state.publish();
    }

    pub fn topics(&self) -> Topics {
        self.network.state.journal.topics()
    }

    pub fn set_kernel(&mut self, kernel: Kernel) -> Result<(), Error> {
        self.kernels = Kernels::new(kernel).ok_or(Error::new("kernel", Problem::Unsupported))?;
        Ok(())
    }

    pub fn set_parallel_threshold(&mut self, work: u64) {
        self.scheduler.threshold = work;
        self.network.set_least_shard_weight(work, &self.kernels);
    }

    pub fn set_jam_seconds(&mut self, seconds: u32) -> Result<(), Error> {
        Error::check_range("seconds", seconds.into(), 1.0, 3600.0)?;
        self.jam_seconds = seconds;
        Ok(())
    }

    /// Becomes a copy of another, but keeps the settings that are the host's and not the game's.
    pub fn restore(&mut self, from: &Self) {
        let (kernels, threshold) = (self.kernels, self.scheduler.threshold);
        let (topics, jam_seconds) = (self.topics(), self.jam_seconds);
        self.clone_from(from);
        (self.kernels, self.jam_seconds) = (kernels, jam_seconds);
        if self.topics() != topics {
            self.network.state.subscribe(topics);
        }
        self.set_parallel_threshold(threshold);
    }

    /// Fills the chains of the pieces that have a key, or else all.
    pub fn fill(&mut self, through: Option<Tile>, pattern: FillPattern) {
        let network = &mut self.network;
        let chain_of = |(_, segment, _)| network.graph.chain_of(segment);
        let mut chains: Vec<ChainId> = match through {
            Some(key) => network.graph.on_tile(key).map(chain_of).collect(),
            None => network.graph.chain_ids().collect(),
        };
        chains.dedup();
        for chain in chains {
            self.created += network.fill(chain, pattern, &self.kernels);
        }
    }

    pub fn production(&self, tag: Option<Tag>, out: &mut Vec<Production>) {
        out.clear();
        out.extend(self.network.state.shards.production().by_kind(tag));
    }

    /// In the order of their keys.
    pub fn faults(&self) -> Vec<Fault> {
        let fault = |(site, node): (Site, &dyn NodeState)| {
            let (machine, first, count) = node.machine()?.0.faults()?;
            Some((site, Fault { tile: site.tile, machine, first, count }))
        };
        let mut faults: Vec<_> = self.network.nodes().filter_map(fault).collect();
        faults.sort_unstable_by_key(|&(site, _)| site);
        faults.into_iter().map(|(_, fault)| fault).collect()
    }

    pub fn stats(&self) -> Stats {
        let shards = &self.network.state.shards;
        let ledger = shards.ledger();
        Stats {
            chains: self.network.graph.chain_ids().len() as u64,
            connectors: self.network.graph.connectors as u64,
            hand_overs: ledger.hand_overs,
            created: ledger.created + self.created,
            consumed: ledger.consumed,
            removed: self.removed,
            live: shards.iter().map(Shard::item_count).sum(),
            sold: ledger.sold,
        }
    }

    /// The network checks its own tables. This adds the conservation of items: every item that was
    /// created is live, consumed or removed.
    pub fn validate(&self) -> Result<(), Error> {
        ensure(!self.is_poisoned, "was left half changed by a panic")?;
        self.network.validate(&self.kernels)?;
        let stats = self.stats();
        let accounted = stats.consumed.checked_add(stats.removed + stats.live);
        ensure(accounted == Some(stats.created), "has lost or gained items")
    }
}
