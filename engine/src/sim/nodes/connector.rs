//! The connector node, at which chains merge and split.
//!
//! Joins, splits, side-loads, splitters and the `Connector` part all run as this node, one for each
//! lane. This module has its 32-byte record, and [`route`](super::route) has its turn.

use std::sync::Arc;

use super::round_robin::RoundRobin;
use super::wide::Wide;
use super::{Flow, NodeState, PortList, SegmentRef};
use crate::base::digest::Digest;
use crate::base::geometry::{Direction, Sides};
use crate::base::ids::{LoopId, Socket, Sockets};
use crate::base::item::Item;
use crate::base::memory::{HeapSize, clone_in_place};
use crate::base::wire::{Read, Reader, Wire};
use crate::parts::machine::{Exits, MachineTable, MachineTableWriter};
use crate::parts::part::{Policy, Routes};
use crate::sim::segments::{MinRoom, Segments};

/// A connector has four *places* for chains. The inputs come first and the outputs last, and a side
/// that is neither has [`SegmentRef::NONE`]. Thus a join, a split and a splitter all have two
/// places for inputs and two for outputs, and share one piece of code that has no loops. A
/// connector that uses a higher socket than the fourth leaves its places empty, and is [`Wide`].
#[derive(Debug)]
#[repr(align(32))]
pub(crate) struct Connector {
    pub(super) ports: [SegmentRef; 4],
    /// The side at each place, in two bits each.
    sides: u8,
    pub(super) inputs: Sockets,
    pub(super) outputs: Sockets,
    /// The most preferred of its inputs, if any is preferred.
    prefer_in: Sockets,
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

/// The sockets that fit in its four places.
const FOUR: Sockets = Sockets(0b1111);

/// The fields that few connectors need. They are boxed to keep the record small.
#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    routes: Option<Arc<Routes>>,
    membership: Option<LoopMembership>,
    wide: Option<Box<Wide>>,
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
    pub output: Socket,
}

impl Connector {
    pub fn new(inputs: impl Into<Sockets>, outputs: impl Into<Sockets>, policy: Policy) -> Self {
        let (inputs, outputs) = (inputs.into(), outputs.into());
        let Policy { mut prefer_in, mut prefer_out, routes } = policy;
        prefer_in.retain(|side| inputs.contains(*side));
        prefer_out.retain(|side| outputs.contains(*side));
        let overflow =
            routes.as_ref().and_then(|it| it.overflow).filter(|&it| outputs.contains(it));
        // `top` is the rank of the most preferred, and an overflow has 0.
        let rank = |side: Socket, top: u8| {
            let mut lists = [&prefer_in, &prefer_out].into_iter();
            let listed = lists.find_map(|it| it.iter().position(|&it| it == side));
            listed.map_or(u8::from(overflow != Some(side)), |index| (top - index as u8).max(1))
        };
        let mut connector = Self {
            ports: [SegmentRef::NONE; 4],
            sides: 0,
            inputs,
            outputs,
            prefer_in: Sockets::of(prefer_in.first().copied()),
            ranks: if overflow.is_some() { 0 } else { u8::MAX },
            order: RoundRobin::of([0, 1, 2, 3]),
            is_ranked: false,
            input_places: 0,
            extras: None,
        };
        let is_wide = !((inputs | outputs) - FOUR).is_empty();
        let wide = is_wide.then(|| Box::new(Wide::new(|side| rank(side, u8::MAX))));
        if !is_wide {
            let places =
                inputs.iter().chain((FOUR - inputs - outputs).iter()).chain(outputs.iter());
            let two_bits = |(place, bits): (usize, u8)| bits << (2 * place);
            connector.sides = places.clone().map(|it| it.0 as u8).enumerate().map(two_bits).sum();
            connector.ranks = places.map(|it| rank(it, 3)).enumerate().map(two_bits).sum();
            connector.input_places =
                2.clamp(inputs.iter().count(), 4 - outputs.iter().count()) as u8;
            connector.set_order(Direction::ALL.map(Socket::from));
        }
        if routes.is_some() || is_wide || connector.reserves_buffer() {
            connector.extras = Some(Box::new(Extras { routes, wide, ..Extras::default() }));
        }
        connector
    }

    /// A side-load. The first of its sides is the through line, and the last is its output.
    pub fn ranked(inputs: Sides, order: [Direction; 4]) -> Self {
        let policy = Policy { prefer_in: [order[0].into()][..].into(), ..Policy::default() };
        let mut plain = Self::new(inputs, Sides::only(order[3]), policy);
        plain.set_order(order.map(Socket::from));
        Self { is_ranked: true, ..plain }
    }

    /// Takes over the state of the connector that its part had before it was adjusted.
    pub fn succeed(mut self, old: &Self) -> Self {
        if let Some((wide, old)) = self.wide_mut().zip(old.wide()) {
            wide.order = old.order;
        } else if !self.is_ranked {
            self.set_order(old.order.order().map(|place| old.side(place)));
        }
        if old.admitted_at() > 0 {
            self.extras.get_or_insert_default().admitted_at = old.admitted_at();
        }
        self
    }

    pub(super) fn wide(&self) -> Option<&Wide> {
        self.extras.as_ref()?.wide.as_deref()
    }

    pub(super) fn wide_mut(&mut self) -> Option<&mut Wide> {
        self.extras.as_mut()?.wide.as_deref_mut()
    }

    fn set_order(&mut self, sides: [Socket; 4]) {
        self.order = RoundRobin::of(sides.map(|side| self.place(side)));
    }

    /// The round-robin order in terms of sides and not places, which is how hashes and saves store
    /// it.
    fn order_of_sides(&self) -> u8 {
        RoundRobin::of(self.order.order().map(|place| self.side(place).0.into())).bits()
    }

    pub fn inputs(&self) -> Sockets {
        self.inputs
    }

    pub fn outputs(&self) -> Sockets {
        self.outputs
    }

    pub fn prefer_in(&self) -> Sockets {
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
    pub fn min_room_for(&self, input: Socket) -> MinRoom {
        let is_barred = self.reserves_buffer() && !self.prefer_in.contains(input);
        if is_barred { MinRoom::Zero } else { self.min_room() }
    }

    #[inline(always)]
    pub(super) fn side(&self, place: usize) -> Socket {
        Socket((self.sides >> (2 * place) & 3).into())
    }

    fn place(&self, side: Socket) -> usize {
        (0..4).find(|&place| self.side(place) == side).expect("each side has a place")
    }

    pub fn port(&self, side: Socket) -> SegmentRef {
        self.wide().map_or_else(|| self.ports[self.place(side)], |it| it.ports[usize::from(side.0)])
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
    pub(super) fn through_side(&self) -> Sockets {
        if self.inputs.has_several() { self.prefer_in } else { self.inputs }
    }

    /// The last segment of the chain that has the right of way.
    pub fn through_line(&self) -> Option<SegmentRef> {
        self.through_side().iter().next().map(|side| self.port(side))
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
    pub fn allowed(&self, from: Socket, item: Item, free_places: i64) -> Sockets {
        let Some(Extras { routes, membership, .. }) = self.extras.as_deref() else {
            return self.outputs;
        };
        let allowed =
            routes.as_ref().map_or(Sockets::ALL, |it| it.outputs_for(item)) & self.outputs;
        let is_barred = free_places <= 0 && !self.through_side().contains(from);
        allowed - Sockets::of(membership.filter(|_| is_barred).map(|membership| membership.output))
    }
}

impl NodeState for Connector {
    fn ports(&self, _: Exits) -> PortList {
        let inputs = self.inputs.iter().map(|side| (Flow::In, self.port(side)));
        inputs.chain(self.outputs.iter().map(|side| (Flow::Out, self.port(side)))).collect()
    }

    fn map_ports(&mut self, rename: &mut dyn FnMut(SegmentRef) -> SegmentRef) {
        match self.wide_mut() {
            Some(wide) => wide.ports = wide.ports.map(rename),
            None => self.ports = self.ports.map(rename),
        }
    }

    fn plug(&mut self, socket: Socket, port: SegmentRef) {
        match self.wide_mut() {
            Some(wide) => wide.ports[usize::from(socket.0)] = port,
            None => self.ports[self.place(socket)] = port,
        }
    }

    fn digest(&self, _: &Segments, _: &mut Vec<u8>) -> Digest {
        let order =
            self.wide().map_or(self.order_of_sides().into(), |it| u64::from_le_bytes(it.order));
        Digest::default().and(order).and(self.admitted_at())
    }

    fn save(&self, _: &Segments, _: &mut MachineTableWriter, bytes: &mut Vec<u8>) {
        match self.wide() {
            Some(wide) => bytes.extend(wide.order),
            None => self.order_of_sides().put(bytes),
        }
        self.admitted_at().put(bytes);
    }

    fn load(&mut self, reader: &mut Reader, _: &Segments, _: &MachineTable) -> Read<()> {
        let is_order = |&bits: &u8| RoundRobin::from_bits(bits).is_some();
        if let Some(wide) = self.wide_mut() {
            wide.load(reader)?;
        } else if let Some(sides) =
            RoundRobin::from_bits(reader.get_if("an order of turns", is_order)?)
        {
            self.set_order(sides.order().map(|side| Socket(side as u16)));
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
        self.extras.as_deref().map_or(0, size_of_val) + self.wide().map_or(0, size_of_val)
    }
}
