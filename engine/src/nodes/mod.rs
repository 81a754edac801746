//! Nodes: the parts that end and start chains, and perform the Hand over step.
//!
//! A node is called when it gets a new offer, or when a timer that it set runs out. It moves all
//! that it can, so a call too many changes nothing. Taking from a chain leaves the chain's room as
//! it was, and giving leaves its offers, so nodes may be called in any order.

mod connector;
mod gate;
mod sink;
mod source;
mod turns;

use crate::digest::Digest;
use crate::geometry::{Direction, Sides};
use crate::ids::{LoopId, NodeSlot, Role, RunAddress, ShardId};
use crate::kernel::prefetch;
use crate::memory::{self, HeapSize};
use crate::runs::Runs;

pub(crate) use connector::{Connector, LoopSeat};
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

/// Counts of what nodes have done.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ledger {
    pub created: u64,
    pub consumed: u64,
    pub hand_overs: u64,
}

impl std::ops::AddAssign for Ledger {
    fn add_assign(&mut self, other: Self) {
        self.created += other.created;
        self.consumed += other.consumed;
        self.hand_overs += other.hand_overs;
    }
}

/// What a connector on a loop leaves for the end of the tick, when the loop is at hand.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LoopNote {
    /// It has moved nothing yet, since it wants one of the loop's free places.
    Claim(NodeSlot),
    /// It let this many items out of the loop.
    Released(LoopId, i64),
}

/// The chains at a node's sides.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ports([RunAddress; 4]);

impl std::ops::Index<Direction> for Ports {
    type Output = RunAddress;

    fn index(&self, side: Direction) -> &RunAddress {
        &self.0[side.index()]
    }
}

/// Which way items pass a port, as its node sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    In,
    Out,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Connector(Connector),
    Source(Source),
    Sink(Sink),
}

/// A node on a cache line of its own.
#[derive(Clone)]
#[repr(align(64))]
struct Aligned(Option<Node>);

impl Node {
    pub fn as_connector(&self) -> Option<&Connector> {
        match self {
            Self::Connector(connector) => Some(connector),
            _ => None,
        }
    }

    pub fn role(&self) -> Role {
        match self {
            Self::Source(_) => Role::Source,
            Self::Sink(_) => Role::Sink,
            Self::Connector(connector) if connector.outputs().has_several() => Role::Split,
            Self::Connector(_) => Role::Join,
        }
    }

    fn is_on_loop(&self) -> bool {
        self.as_connector().and_then(Connector::seat).is_some()
    }

    /// Plugs a run into a side, or pulls it out.
    pub fn plug(&mut self, side: Direction, run: Option<RunAddress>) {
        let (ports, plugged) = match self {
            Self::Source(source) => return source.output = run,
            Self::Connector(connector) => (&mut connector.ports, None),
            Self::Sink(sink) => (&mut sink.ports, Some(&mut sink.inputs)),
        };
        ports.0[side.index()] = run.unwrap_or_default();
        if let Some(plugged) = plugged {
            plugged.set(side, run.is_some());
        }
    }

    /// The runs at the node. A connector has one on every side in use, except in mid-edit.
    pub fn ports(&self) -> impl Iterator<Item = (Flow, RunAddress)> + Clone + use<> {
        let (ports, inputs, outputs) = match self {
            Self::Connector(it) => (it.ports, it.inputs(), it.outputs()),
            Self::Sink(it) => (it.ports, it.inputs, Sides::NONE),
            Self::Source(it) => {
                let output = it.output.map(|_| Direction::North);
                (Ports([it.output.unwrap_or_default(); 4]), Sides::NONE, output.into())
            }
        };
        let flow = move |side| if inputs.contains(side) { Flow::In } else { Flow::Out };
        (inputs | outputs).iter().map(move |side| (flow(side), ports[side]))
    }

    /// The state that decides what the node does after `tick`.
    pub fn digest(&self, tick: u64) -> Digest {
        match self {
            Self::Connector(connector) => connector.digest(),
            Self::Source(source) => source.digest(tick),
            Self::Sink(sink) => sink.digest(tick),
        }
    }
}

const VACANT: &str = "nothing keeps the address of a node that is gone";

/// The nodes of one shard.
#[derive(Clone, Default)]
pub(crate) struct Nodes {
    /// `None` in the slots that are vacant.
    nodes: Vec<Aligned>,
    vacant: Vec<NodeSlot>,
    pub ledger: Ledger,
    pub loop_notes: Vec<LoopNote>,
    /// How many of the nodes are on loops.
    seats: usize,
}

impl Nodes {
    pub fn is_empty(&self) -> bool {
        self.nodes.len() == self.vacant.len()
    }

    pub fn add(&mut self, node: Node) -> NodeSlot {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            memory::reserve(&mut self.nodes, 1);
            self.nodes.push(Aligned(None));
            NodeSlot(self.nodes.len() as u32 - 1)
        });
        self.nodes[slot.index()].0 = Some(node);
        self.count_in(slot);
        slot
    }

    pub fn remove(&mut self, slot: NodeSlot) -> Node {
        self.count_out(slot);
        self.vacant.push(slot);
        self.nodes[slot.index()].0.take().expect(VACANT)
    }

    /// Puts a connector on a loop, or takes it off.
    pub fn set_seat(&mut self, slot: NodeSlot, seat: Option<LoopSeat>) {
        self.count_out(slot);
        if let Node::Connector(connector) = &mut self[slot] {
            connector.set_seat(seat);
        }
        self.count_in(slot);
    }

    fn count_in(&mut self, slot: NodeSlot) {
        self.seats += usize::from(self[slot].is_on_loop());
        // A connector is called at most once from each side, and leaves a note each time.
        memory::reserve(&mut self.loop_notes, 4 * self.seats);
    }

    fn count_out(&mut self, slot: NodeSlot) {
        self.seats -= usize::from(self[slot].is_on_loop());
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
                    sink.consume(lender, now.tick, &mut ledger);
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
        }
        self.ledger = ledger;
    }

    /// A connector whose side items could enter a loop waits for the end of the tick instead.
    fn call_connector(&mut self, slot: NodeSlot, lender: &mut impl Lender, now: Moment) {
        let Some(connector) = self[slot].as_connector() else { return };
        let has_places = |seat: LoopSeat| now.free_places[seat.id.index()] > 0;
        if connector.seat().is_some_and(has_places) && connector.has_side_offer(lender) {
            self.loop_notes.push(LoopNote::Claim(slot));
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
            self.loop_notes.push(LoopNote::Released(seat.id, released));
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
        let owned = |Aligned(node): &Aligned| match node {
            Some(Node::Sink(sink)) => sink.heap_size(),
            _ => 0,
        };
        let lists = self.nodes.heap_size() + self.vacant.heap_size() + self.loop_notes.heap_size();
        lists + self.nodes.iter().map(owned).sum::<usize>()
    }
}

#[cfg(test)]
#[test]
fn a_node_fills_one_cache_line() {
    assert_eq!(size_of::<Aligned>(), 64);
}
