//! The connector node, at which chains merge and split.
//!
//! Joins, splits, side-loads, splitters and the `Connector` part all run as this node, one for each
//! lane. This module has its 32-byte record, and [`route`](super::route) has its turn.

use std::sync::Arc;

use super::round_robin::RoundRobin;
use super::{Flow, NodeState, PortList, SegmentRef};
use crate::base::digest::Digest;
use crate::base::geometry::{Direction, Sides};
use crate::base::ids::{LoopId, Socket};
use crate::base::item::Item;
use crate::base::memory::{HeapSize, clone_in_place};
use crate::base::wire::{Read, Reader, Wire};
use crate::parts::machine::{Exits, MachineTable, MachineTableWriter};
use crate::parts::part::{Policy, Routes};
use crate::sim::segments::{MinRoom, Segments};

/// A connector has four *places* for chains. The inputs come first and the outputs last, and a side
/// that is neither has [`SegmentRef::NONE`]. Thus a join, a split and a splitter all have two
/// places for inputs and two for outputs, and share one piece of code that has no loops.
#[derive(Debug)]
#[repr(align(32))]
pub(crate) struct Connector {
    pub(super) ports: [SegmentRef; 4],
    /// The side at each place, in two bits each.
    sides: u8,
    pub(super) inputs: Sides,
    pub(super) outputs: Sides,
    /// The most preferred of its inputs, if any is preferred.
    prefer_in: Sides,
    /// Two bits for each place: 3 for the most preferred, 2 for the next, 1 for any other, and 0
    /// for an overflow.
    pub(super) ranks: u8,
    pub(super) order: RoundRobin,
    /// Whether its sides have a fixed order of priority, as a side-load's do, in place of
    /// round-robin.
    pub(super) is_ranked: bool,
    /// How many of its places are for inputs.
    pub(super) input_places: u8,
    pub(super) extras: Option<Box<Extras>>,
}

const _: () = assert!(size_of::<Option<Connector>>() == 32);

/// The fields that few connectors need. They are boxed to keep the record small.
#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    routes: Option<Arc<Routes>>,
    membership: Option<LoopMembership>,
    /// The last tick in which it let a side item into a loop, or 0.
    pub admitted_at: u64,
}

clone_in_place!(Connector {
    ports,
    sides,
    inputs,
    outputs,
    prefer_in,
    ranks,
    order,
    is_ranked,
    input_places,
    extras
});

/// The loop that a connector is on. The loop comes in by the through line, and leaves by `output`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoopMembership {
    pub id: LoopId,
    pub output: Direction,
}

impl Connector {
    pub fn new(inputs: Sides, outputs: Sides, policy: Policy) -> Self {
        let places =
            inputs.iter().chain((Sides::ALL - inputs - outputs).iter()).chain(outputs.iter());
        let (input_count, output_count) = (inputs.iter().count(), outputs.iter().count());
        let Policy { mut prefer_in, mut prefer_out, routes } = policy;
        prefer_in.retain(|side| inputs.contains(*side));
        prefer_out.retain(|side| outputs.contains(*side));
        let mut connector = Self {
            ports: [SegmentRef::NONE; 4],
            sides: places.zip(0..).map(|(side, place)| (side as u8) << (2 * place)).sum(),
            inputs,
            outputs,
            prefer_in: Sides::of(prefer_in.first().copied()),
            ranks: 0,
            order: RoundRobin::of([0, 1, 2, 3]),
            is_ranked: false,
            input_places: 2.clamp(input_count, 4 - output_count) as u8,
            extras: None,
        };
        let overflow =
            routes.as_ref().and_then(|it| it.overflow).filter(|&it| outputs.contains(it));
        for side in Direction::ALL {
            let listed = [&prefer_in, &prefer_out]
                .iter()
                .find_map(|it| it.iter().position(|&it| it == side));
            let rank =
                listed.map_or(u8::from(overflow != Some(side)), |index| 3 - index.min(2) as u8);
            connector.ranks |= rank << (2 * connector.place(side));
        }
        if routes.is_some() || connector.reserves_buffer() {
            connector.extras = Some(Box::new(Extras { routes, ..Extras::default() }));
        }
        connector.set_order(Direction::ALL);
        connector
    }

    /// A side-load. The first of its sides is the through line, and the last is its output.
    pub fn ranked(inputs: Sides, order: [Direction; 4]) -> Self {
        let policy = Policy { prefer_in: order[..1].into(), ..Policy::default() };
        let mut plain = Self::new(inputs, Sides::only(order[3]), policy);
        plain.set_order(order);
        Self { is_ranked: true, ..plain }
    }

    /// Takes over the state of the connector that its part had before it was adjusted.
    pub fn succeed(mut self, old: &Self) -> Self {
        if !self.is_ranked {
            self.set_order(old.order.order().map(|place| old.side(place)));
        }
        if old.admitted_at() > 0 {
            self.extras.get_or_insert_default().admitted_at = old.admitted_at();
        }
        self
    }

    fn set_order(&mut self, sides: [Direction; 4]) {
        self.order = RoundRobin::of(sides.map(|side| self.place(side)));
    }

    /// The round-robin order in terms of sides and not places, which is how hashes and saves store
    /// it.
    fn order_of_sides(&self) -> u8 {
        RoundRobin::of(self.order.order().map(|place| self.side(place).index())).bits()
    }

    pub fn inputs(&self) -> Sides {
        self.inputs
    }

    pub fn outputs(&self) -> Sides {
        self.outputs
    }

    pub fn prefer_in(&self) -> Sides {
        self.prefer_in
    }

    #[inline(always)]
    pub fn min_room(&self) -> MinRoom {
        // Only an overflow has a rank of 0.
        let has_overflow = (self.ranks | self.ranks >> 1) & 0x55 != 0x55;
        let has_buffer = (self.inputs.has_several() | has_overflow) & self.outputs.has_several();
        if has_buffer { MinRoom::MinusOneSpacing } else { MinRoom::Zero }
    }

    /// Whether it has a buffer that only its preferred input may use. That input can then keep the
    /// outputs topped up, before any of them has room for another's item.
    #[inline(always)]
    pub(super) fn reserves_buffer(&self) -> bool {
        !self.prefer_in.is_empty() && matches!(self.min_room(), MinRoom::MinusOneSpacing)
    }

    /// [`Self::min_room`] for the items of one input.
    #[inline(always)]
    pub fn min_room_for(&self, input: Direction) -> MinRoom {
        let is_barred = self.reserves_buffer() && !self.prefer_in.contains(input);
        if is_barred { MinRoom::Zero } else { self.min_room() }
    }

    #[inline(always)]
    pub(super) fn side(&self, place: usize) -> Direction {
        Direction::from_index(usize::from(self.sides) >> (2 * place))
    }

    fn place(&self, side: Direction) -> usize {
        (0..4).find(|&place| self.side(place) == side).expect("each side has a place")
    }

    pub fn port(&self, side: Direction) -> SegmentRef {
        self.ports[self.place(side)]
    }

    /// The segments at its places. Those of inputs come first.
    #[inline(always)]
    pub fn places(&self) -> [SegmentRef; 4] {
        self.ports
    }

    pub fn admitted_at(&self) -> u64 {
        self.extras.as_ref().map_or(0, |extras| extras.admitted_at)
    }

    /// The input that has the right of way: the preferred one, or the only one.
    #[inline]
    pub(super) fn through_side(&self) -> Sides {
        if self.inputs.has_several() { self.prefer_in } else { self.inputs }
    }

    /// The last segment of the chain that has the right of way.
    pub fn through_line(&self) -> Option<SegmentRef> {
        self.through_side().first().map(|side| self.port(side))
    }

    #[inline(always)]
    pub fn membership(&self) -> Option<LoopMembership> {
        self.extras.as_ref()?.membership
    }

    pub fn set_membership(&mut self, membership: Option<LoopMembership>) {
        if membership.is_some() || self.extras.is_some() {
            self.extras.get_or_insert_default().membership = membership;
        }
    }

    /// The outputs that an item from the input `from` may take. `free_places` is that of
    /// the connector's loop, if it is on one.
    #[inline]
    pub fn allowed(&self, from: Direction, item: Item, free_places: i64) -> Sides {
        let Some(Extras { routes, membership, .. }) = self.extras.as_deref() else {
            return self.outputs;
        };
        let allowed = routes.as_ref().map_or(Sides::ALL, |it| it.outputs_for(item)) & self.outputs;
        let is_barred = free_places <= 0 && !self.through_side().contains(from);
        allowed - Sides::of(membership.filter(|_| is_barred).map(|membership| membership.output))
    }
}

impl NodeState for Connector {
    fn ports(&self, _: Exits) -> PortList {
        let inputs = self.inputs.iter().map(|side| (Flow::In, self.port(side)));
        inputs.chain(self.outputs.iter().map(|side| (Flow::Out, self.port(side)))).collect()
    }

    fn map_ports(&mut self, rename: &mut dyn FnMut(SegmentRef) -> SegmentRef) {
        self.ports = self.ports.map(rename);
    }

    fn plug(&mut self, socket: Socket, port: SegmentRef) {
        self.ports[self.place(Direction::from_index(socket.0.into()))] = port;
    }

    fn digest(&self, _: &Segments, _: &mut Vec<u8>) -> Digest {
        Digest::default().and(self.order_of_sides()).and(self.admitted_at())
    }

    fn save(&self, _: &Segments, _: &mut MachineTableWriter, bytes: &mut Vec<u8>) {
        (self.order_of_sides(), self.admitted_at()).put(bytes);
    }

    fn load(&mut self, reader: &mut Reader, _: &Segments, _: &MachineTable) -> Read<()> {
        let is_order = |&bits: &u8| RoundRobin::from_bits(bits).is_some();
        if let Some(sides) = RoundRobin::from_bits(reader.get_if("an order of turns", is_order)?) {
            self.set_order(sides.order().map(Direction::from_index));
        }
        let admitted_at = reader.get()?;
        if admitted_at > 0 {
            self.extras.get_or_insert_default().admitted_at = admitted_at;
        }
        Ok(())
    }
}

impl HeapSize for Connector {
    fn heap_size(&self) -> usize {
        self.extras.as_deref().map_or(0, size_of_val)
    }
}
