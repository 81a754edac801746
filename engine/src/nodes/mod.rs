//! Nodes: the parts that end and start chains, and perform the Hand over step.
//!
//! A node is called when it gets a new offer, or when a timer that it set runs out. It moves all
//! that it can, so a call too many changes nothing. Taking from a chain leaves the chain's room as
//! it was, and giving leaves its offers, so nodes may be called in any order.

mod clocks;
mod connector;
mod gate;
mod machines;
mod node;
mod ports;
mod sink;
mod source;
mod turns;

use self::clocks::Clocks;
use crate::geometry::{Direction, Tile};
use crate::ids::{LoopId, NodeAddress, NodeSlot, Role, RunAddress, ShardId};
use crate::kernel::{Kernels, prefetch};
use crate::ledger::Ledger;
use crate::memory::{self, HeapSize};
use crate::runs::Runs;

pub(crate) use clocks::Clock;
pub(crate) use connector::{Connector, LoopSeat};
pub(crate) use machines::{Processor, Station};
pub(crate) use node::{Flow, Node};
pub(crate) use ports::Border;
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
#[derive(Clone, Default)]
pub(crate) struct Notes {
    /// Connectors that have moved nothing yet, since they want one of a loop's free places.
    pub claims: Vec<NodeSlot>,
    /// How many items have left a loop.
    pub releases: Vec<(LoopId, i64)>,
    /// The nodes whose contacts are worth trying.
    pub contacts: Vec<Tile>,
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.claims.is_empty() && self.releases.is_empty() && self.contacts.is_empty()
    }
}

/// The chains at a connector's sides.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ports([RunAddress; 4]);

impl std::ops::Index<Direction> for Ports {
    type Output = RunAddress;

    fn index(&self, side: Direction) -> &RunAddress {
        &self.0[side.index()]
    }
}

/// A node on a cache line of its own.
#[derive(Clone)]
#[repr(align(64))]
struct Aligned(Option<Node>);

const VACANT: &str = "nothing keeps the address of a node that is gone";

/// The nodes of one shard.
#[derive(Clone, Default)]
pub(crate) struct Nodes {
    /// `None` in the slots that are vacant.
    nodes: Vec<Aligned>,
    vacant: Vec<NodeSlot>,
    pub ledger: Ledger,
    pub notes: Notes,
    clocks: Clocks,
}

impl Nodes {
    pub fn is_empty(&self) -> bool {
        self.nodes.len() == self.vacant.len()
    }

    /// How many items its machines have.
    pub fn item_count(&self) -> u64 {
        let machines = self.nodes.iter().filter_map(|it| it.0.as_ref()?.works());
        machines.map(|(works, with_job)| works.item_count(with_job)).sum()
    }

    pub fn add(&mut self, node: Node) -> NodeSlot {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            memory::reserve(&mut self.nodes, 1);
            self.nodes.push(Aligned(None));
            NodeSlot(self.nodes.len() as u32 - 1)
        });
        self.nodes[slot.index()].0 = Some(node);
        slot
    }

    pub fn remove(&mut self, slot: NodeSlot) -> Node {
        self.clocks.set(slot, None);
        self.vacant.push(slot);
        self.nodes[slot.index()].0.take().expect(VACANT)
    }

    /// Gives a node of [`Role::Other`] its timer, or with `None` takes it from any other.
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

    /// A node, with the ledger that it writes in.
    pub fn with_ledger(&mut self, slot: NodeSlot) -> (&mut Node, &mut Ledger) {
        (self.nodes[slot.index()].0.as_mut().expect(VACANT), &mut self.ledger)
    }

    /// The Act step of the processors.
    pub fn act(&mut self, runs: &mut Runs, kernels: &Kernels, tick: u64) {
        runs.act(|runs, slot, post| {
            let (Node::Processor(it), ledger) = self.with_ledger(post.node) else { return false };
            let (taken, placed) = it.turn((runs, slot), kernels, tick, ledger);
            self.notes
                .releases
                .extend(post.in_loop.filter(|_| taken != placed).map(|id| (id, taken - placed)));
            taken + placed > 0
        });
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: NodeSlot) {
        prefetch(&self.nodes, slot.index());
    }

    /// Calls some nodes that all have one role.
    #[inline(never)]
    pub fn call(&mut self, role: Role, slots: &[NodeSlot], lender: &mut impl Lender, now: Moment) {
        let (nodes, mut ledger) = (&mut self.nodes[..], self.ledger);
        match role {
            Role::Sink => {
                for slot in slots {
                    let Some(Node::Sink(sink)) = &mut nodes[slot.index()].0 else { continue };
                    sink.consume(lender, &mut ledger);
                }
            }
            Role::Source => {
                for slot in slots {
                    let Some(Node::Source(source)) = &mut nodes[slot.index()].0 else { continue };
                    source.emit(lender, now.tick, &mut ledger);
                }
            }
            Role::Join | Role::Split => {
                return slots.iter().for_each(|&slot| self.call_connector(slot, lender, now));
            }
            Role::Other => {
                return slots.iter().for_each(|&slot| self.call_other(slot, lender, now.tick));
            }
        }
        self.ledger = ledger;
    }

    fn call_other(&mut self, slot: NodeSlot, lender: &mut impl Lender, tick: u64) {
        let wait = match self.with_ledger(slot) {
            (Node::Source(source), ledger) => source.deal(lender, tick, ledger),
            (Node::Sink(sink), ledger) => sink.consume_in_turn(lender, tick, ledger),
            (Node::Station(station), ledger) => station.turn(lender, tick, ledger),
            _ => None,
        };
        wait.into_iter().for_each(|ticks| self.clocks.call_in(slot, ticks));
        self.notes.contacts.extend(self.clocks.get(slot).and_then(|clock| clock.contacts_at));
    }

    /// A connector whose side items could enter a loop waits for the end of the tick instead.
    fn call_connector(&mut self, slot: NodeSlot, lender: &mut impl Lender, now: Moment) {
        let Some(connector) = self[slot].as_connector() else { return };
        let has_places = |seat: LoopSeat| now.free_places[seat.id.index()] > 0;
        if connector.seat().is_some_and(has_places) && connector.has_side_offer(lender) {
            self.notes.claims.push(slot);
        } else {
            self.route(slot, lender, now.tick, &mut 0);
        }
    }

    /// Calls a connector, which may let up to `allowance` side items into a loop.
    pub fn route(
        &mut self,
        slot: NodeSlot,
        lender: &mut impl Lender,
        tick: u64,
        allowance: &mut i64,
    ) {
        let Some(Node::Connector(connector)) = &mut self.nodes[slot.index()].0 else { return };
        let released = connector.route(lender, tick, allowance, &mut self.ledger);
        if let Some(seat) = connector.seat().filter(|_| released > 0) {
            self.notes.releases.push((seat.id, released));
        }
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
        let Notes { claims, releases, contacts } = &self.notes;
        let notes = claims.heap_size() + releases.heap_size() + contacts.heap_size();
        let owned: usize = self.nodes.iter().flat_map(|it| &it.0).map(Node::heap_size).sum();
        self.nodes.heap_size() + self.vacant.heap_size() + self.clocks.heap_size() + notes + owned
    }
}

#[cfg(test)]
#[test]
fn a_node_fills_one_cache_line() {
    assert_eq!(size_of::<Aligned>(), 64);
}
