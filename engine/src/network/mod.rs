//! The graph that a layout lowers to: chains of runs, between nodes.
//!
//! The shards hold what a tick needs. The rest is here: where runs lie, and what they add up to.

mod atlas;
mod chains;
mod contacts;
mod inserters;
mod items;
mod journal;
mod loops;
mod path;
mod power;
mod rewire;
mod save;
mod stuck;
mod taps;
mod validate;

use std::sync::Arc;

use slab::Slab;

use crate::digest::Digest;
use crate::geometry::{Site, Tile};
use crate::ids::{ChainId, NodeAddress, Role, RunAddress, RunId, Socket};
use crate::kernel::Kernels;
use crate::memory::{Edition, HeapSize, Map};
use crate::nodes::{Flow, Node};
use crate::part::PowerGroup;
use crate::shards::{Shard, Shards, Span};
use crate::units::{Speed, TILE};

pub(crate) use atlas::Atlas;
pub(crate) use chains::Chain;
pub(crate) use contacts::Contact;
pub(crate) use inserters::{Grip, Target};
pub(crate) use items::Pattern;
pub(crate) use journal::hand_over;
pub(crate) use path::{Form, Leg, Piece, leg_at, piece_at};
pub(crate) use rewire::Rewiring;
pub use stuck::{Reason, Stuck};

/// What one end of a run meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    None,
    Run(RunId),
    /// One socket of a node.
    Node(Site, Socket),
}

impl Joint {
    fn run(self) -> Option<RunId> {
        match self {
            Self::Run(run) => Some(run),
            _ => None,
        }
    }
}

/// What moves a run's items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Drive {
    /// At full power.
    pub speed: Speed,
    pub power: Option<PowerGroup>,
}

/// The side of a run that no tick reads.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub legs: Arc<[Leg]>,
    drive: Drive,
    behind: Joint,
    ahead: Joint,
    /// Its chain and its place in a shard. A new run has none until its edit assembles the chains.
    home: Option<(ChainId, RunAddress)>,
    /// The distance in its chain at which it starts.
    start: i64,
    /// How many tiles it comes onto by a side, and how many its chain does before it.
    tiles: u16,
    tiles_before: u32,
}

impl Route {
    pub fn chain(&self) -> ChainId {
        self.home.expect("the chains are assembled").0
    }

    pub fn address(&self) -> RunAddress {
        self.home.expect("the chains are assembled").1
    }

    /// The run ahead in its chain.
    pub fn next(&self) -> Option<RunId> {
        self.ahead.run()
    }

    /// The run behind in its chain.
    pub fn previous(&self) -> Option<RunId> {
        self.behind.run()
    }

    /// Its legs from one that opens a page of the atlas to the one that closes it.
    #[inline]
    pub fn legs_in_page(&self, first: Leg) -> &[Leg] {
        let legs = &self.legs[self.legs.partition_point(|leg| leg.start < first.start)..];
        &legs[..=legs.iter().position(|leg| leg.closes_page).unwrap_or(0)]
    }

    /// How many tiles it comes onto by a side before a distance.
    fn tiles_up_to(&self, distance: i32) -> u32 {
        let legs = self.legs.iter().filter(|leg| leg.first.from.is_some() && leg.start < distance);
        let begun = |leg: &Leg| ((distance - leg.start - 1) / TILE + 1).min(leg.tiles.into());
        legs.map(begun).sum::<i32>().cast_unsigned()
    }

    pub fn last_piece(&self) -> Piece {
        self.legs[self.legs.len() - 1].last()
    }

    /// The processor at whose centre it ends.
    fn processor(&self) -> Option<Site> {
        let last = self.last_piece();
        (last.to.is_none() && self.next().is_some()).then_some(last.site())
    }

    pub fn length(&self) -> i32 {
        self.legs.last().map_or(0, |leg| leg.end())
    }
}

pub(crate) struct Network {
    pub shards: Shards,
    pub journal: journal::Journal,
    pub taps: taps::Taps,
    pub inserters: inserters::Inserters,
    loops: loops::Loops,
    contacts: contacts::Contacts,
    power: power::Power,
    /// Of the fields below, which only a [`Rewiring`] changes.
    edition: Edition,
    pub atlas: Atlas,
    routes: Slab<Route>,
    chains: Slab<Chain>,
    nodes: Map<Site, NodeAddress>,
    /// The parts that give or take items by no belt.
    touched: Map<Tile, ()>,
    connectors: usize,
}

impl Clone for Network {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.shards.spacing());
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { shards, journal, taps, inserters, loops, contacts, power, edition, .. } = source;
        self.shards.clone_from(shards);
        self.journal.clone_from(journal);
        self.taps.clone_from(taps);
        self.inserters.clone_from(inserters);
        self.loops.clone_from(loops);
        self.contacts.clone_from(contacts);
        self.power.clone_from(power);
        if self.edition != *edition {
            self.atlas.clone_from(&source.atlas);
            self.routes.clone_from(&source.routes);
            self.chains.clone_from(&source.chains);
            self.nodes.clone_from(&source.nodes);
            self.touched.clone_from(&source.touched);
            (self.connectors, self.edition) = (source.connectors, edition.clone());
        }
    }
}

impl Network {
    pub fn new(spacing: i32) -> Self {
        Self {
            shards: Shards::new(spacing),
            journal: journal::Journal::default(),
            taps: taps::Taps::default(),
            inserters: inserters::Inserters::default(),
            loops: loops::Loops::default(),
            contacts: contacts::Contacts::default(),
            power: power::Power::default(),
            edition: Edition::default(),
            atlas: Atlas::default(),
            routes: Slab::new(),
            chains: Slab::new(),
            nodes: Map::default(),
            touched: Map::default(),
            connectors: 0,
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

    pub fn node(&self, site: impl Into<Site>) -> Option<&Node> {
        self.nodes.get(&site.into()).map(|&address| self.shards.node(address))
    }

    fn node_mut(&mut self, site: Site) -> Option<&mut Node> {
        let node = self.nodes.get(&site)?;
        Some(&mut self.shards.get_mut(node.shard).nodes[node.slot])
    }

    /// Has the node on a site called in the next tick, if there is one.
    fn wake(&mut self, site: Site) {
        let Some(&node) = self.nodes.get(&site) else { return };
        let runs = self.shards.node(node).runs();
        if node.role == Role::Other && runs.iter().all(|&(flow, _)| flow != Flow::Through) {
            return self.shards.get_mut(node.shard).nodes.wake(node.slot);
        }
        // One of its runs is enough, and inputs come first.
        if let Some(&(flow, RunAddress { shard, slot })) = runs.first() {
            let mut run = self.shards.get_mut(shard).runs.get_mut(slot);
            if flow == Flow::Out { run.call_behind_in(1) } else { run.call_ahead_in(1) }
        }
    }

    /// Ends a tick, with what nodes left for when the whole world is at hand.
    pub fn follow_up(&mut self, tick: u64, kernels: &Kernels) {
        let has_notes = |it: &Shard| !it.nodes.notes.is_empty() || !it.runs.passes.is_empty();
        if !self.inserters.is_empty() || self.shards.iter().any(has_notes) {
            self.free_loop_places();
            self.run_inserters(tick, kernels);
            self.try_contacts(tick);
            self.count_passes();
            self.gather_news();
        }
    }

    /// The state of all contacts, inserters and power groups, once `tick` ticks have run.
    pub fn digest(&self, tick: u64) -> Digest {
        let mut sum = self.contacts.digest();
        sum += self.inserters.digest(tick);
        sum += self.power.digest();
        sum
    }

    /// In no order.
    pub fn nodes(&self) -> impl Iterator<Item = (Site, &Node)> {
        self.shards.iter().flat_map(|shard| shard.nodes.iter())
    }

    pub fn connector_count(&self) -> usize {
        self.connectors
    }
}

impl HeapSize for Network {
    fn heap_size(&self) -> usize {
        let legs: usize = self.routes.iter().map(|(_, route)| route.legs.heap_size()).sum();
        let shared = self.loops.heap_size() + self.contacts.heap_size() + self.power.heap_size();
        let graph = self.routes.heap_size()
            + self.chains.heap_size()
            + self.nodes.heap_size()
            + self.touched.heap_size();
        let reports = self.journal.heap_size() + self.taps.heap_size() + self.inserters.heap_size();
        self.shards.heap_size() + reports + self.atlas.heap_size() + shared + graph + legs
    }
}
