//! Nodes: the parts that end and start chains, and perform the Hand over step.
//!
//! A node is called when it gets a new offer, or when a timer that it set runs out. It moves all
//! that it can, so a call too many changes nothing. Taking from a chain leaves the chain's room as
//! it was, and giving leaves its offers, so nodes may be called in any order.

mod berths;
mod calls;
mod clocks;
mod connector;
mod gate;
mod machines;
mod node;
mod sink;
mod source;
mod turns;

use self::clocks::Clocks;
use crate::event::{News, Topics};
use crate::geometry::{Direction, Site, Tile};
use crate::ids::{LoopId, NodeAddress, NodeSlot, RunAddress, ShardId};
use crate::ledger::Ledger;
use crate::memory::{self, HeapSize, clone_in_place};
use crate::runs::Runs;

pub(crate) use berths::Border;
pub(crate) use clocks::Clock;
pub(crate) use connector::{Connector, LoopSeat};
pub(crate) use gate::Gate;
pub(crate) use machines::{Processor, Station};
pub(crate) use node::{Flow, Node};
pub(crate) use sink::Sink;
pub(crate) use source::Source;

/// Lends a node the runs of the shards that its chains are in.
pub(crate) trait Lender {
    fn runs(&mut self, shard: ShardId) -> &mut Runs;
}

/// For a node whose chains are all in one shard.
impl Lender for Runs {
    #[inline]
    fn runs(&mut self, _: ShardId) -> &mut Runs {
        self
    }
}

/// What a node may know of the world during a tick.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    /// The tick under way. The first is 1.
    pub tick: u64,
    /// By loop, how many more items it could hold when the tick began.
    pub free_places: &'a [i64],
}

/// What nodes leave for the end of the tick, when the whole world is at hand.
#[derive(Default)]
pub(crate) struct Notes {
    /// Connectors that have moved nothing yet, since they want one of a loop's free places.
    pub claims: Vec<NodeSlot>,
    /// How many items have left a loop.
    pub releases: Vec<(LoopId, i64)>,
    /// The nodes whose contacts and inserters are worth trying.
    pub contacts: Vec<Tile>,
    /// What the game is to be told.
    pub news: Vec<(Site, News)>,
}

clone_in_place!(Notes { claims, releases, contacts, news });

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.claims.len() + self.releases.len() + self.contacts.len() + self.news.len() == 0
    }
}

/// The chains at a connector's sides.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sockets([RunAddress; 4]);

impl std::ops::Index<Direction> for Sockets {
    type Output = RunAddress;

    fn index(&self, side: Direction) -> &RunAddress {
        &self.0[side.index()]
    }
}

/// A node on a cache line of its own.
#[repr(align(64))]
struct Aligned(Option<Node>);

clone_in_place!(Aligned { 0 });

const VACANT: &str = "nothing keeps the address of a node that is gone";

/// The nodes of one shard.
#[derive(Default)]
pub(crate) struct Nodes {
    /// `None` in the slots that are vacant.
    nodes: Vec<Aligned>,
    sites: Vec<Site>,
    vacant: Vec<NodeSlot>,
    pub ledger: Ledger,
    pub notes: Notes,
    clocks: Clocks,
    topics: Topics,
}

clone_in_place!(Nodes { nodes, sites, vacant, ledger, notes, clocks, topics });

impl Nodes {
    pub fn is_empty(&self) -> bool {
        self.nodes.len() == self.vacant.len()
    }

    /// How many items its machines have.
    pub fn item_count(&self) -> u64 {
        let machines = self.nodes.iter().filter_map(|it| it.0.as_ref()?.works());
        machines.map(|(works, with_job)| works.item_count(with_job)).sum()
    }

    /// Each node with its site, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (Site, &Node)> {
        self.sites.iter().zip(&self.nodes).filter_map(|(&site, it)| Some((site, it.0.as_ref()?)))
    }

    pub fn site(&self, slot: NodeSlot) -> Site {
        self.sites[slot.index()]
    }

    pub fn subscribe(&mut self, topics: Topics) {
        self.topics = topics;
        let machines = self.nodes.iter_mut().filter_map(|it| it.0.as_mut()?.works_mut());
        machines.for_each(|(works, _)| works.subscribe(topics));
    }

    /// `topics` are those of the whole world, which a new shard has yet to learn.
    pub fn add(&mut self, site: Site, mut node: Node, topics: Topics) -> NodeSlot {
        self.topics = topics;
        if let Some((works, _)) = node.works_mut() {
            works.subscribe(topics);
            self.ledger += works.take_ledger();
        }
        let slot = self.vacant.pop().unwrap_or_else(|| {
            memory::reserve(&mut self.nodes, 1);
            memory::reserve(&mut self.sites, 1);
            self.nodes.push(Aligned(None));
            self.sites.push(site);
            NodeSlot(self.nodes.len() as u32 - 1)
        });
        (self.nodes[slot.index()].0, self.sites[slot.index()]) = (Some(node), site);
        slot
    }

    pub fn remove(&mut self, slot: NodeSlot) -> Node {
        self.clocks.set(slot, None);
        self.vacant.push(slot);
        self.nodes[slot.index()].0.take().expect(VACANT)
    }

    /// Gives a node of [`Role::Other`](crate::ids::Role::Other) its timer, or with `None` takes it
    /// from any other.
    pub fn set_clock(&mut self, slot: NodeSlot, clock: Option<Clock>) {
        self.clocks.set(slot, clock);
    }

    /// Has a node with a timer called in the next tick.
    pub fn wake(&mut self, slot: NodeSlot) {
        self.clocks.call_in(slot, 1);
    }

    /// Counts a tick off every timer, and passes on the nodes whose timers ran out.
    pub fn tick_clocks(&mut self, ran_out: impl FnMut(NodeAddress)) {
        self.clocks.tick(ran_out);
    }
}

impl std::ops::Index<NodeSlot> for Nodes {
    type Output = Node;

    fn index(&self, slot: NodeSlot) -> &Node {
        self.nodes[slot.index()].0.as_ref().expect(VACANT)
    }
}

impl std::ops::IndexMut<NodeSlot> for Nodes {
    fn index_mut(&mut self, slot: NodeSlot) -> &mut Node {
        self.nodes[slot.index()].0.as_mut().expect(VACANT)
    }
}

impl HeapSize for Nodes {
    fn heap_size(&self) -> usize {
        let Notes { claims, releases, contacts, news } = &self.notes;
        let notes =
            claims.heap_size() + releases.heap_size() + contacts.heap_size() + news.heap_size();
        let owned: usize = self.nodes.iter().flat_map(|it| &it.0).map(Node::heap_size).sum();
        self.nodes.heap_size()
            + self.sites.heap_size()
            + self.vacant.heap_size()
            + self.clocks.heap_size()
            + notes
            + owned
    }
}

#[cfg(test)]
#[test]
fn a_node_fills_one_cache_line() {
    assert_eq!(size_of::<Aligned>(), 64);
}
