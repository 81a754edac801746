//! The ports at which chains meet a source, sink or station.
//!
//! A part serves its ports in round-robin order: it tries them from the front of a list, and moves
//! the port that it has served to the back. [`SegmentAccess`] lets the same code run for a node in
//! an ordinary shard and for one in the border shard.

use smallvec::SmallVec;

use crate::base::digest::Digest;
use crate::base::ids::{SegmentId, Slot, Socket};
use crate::base::item::{Item, Stack};
use crate::base::memory::{HeapSize, clone_in_place};
use crate::base::wire::{Read, Reader, Wire, require};
use crate::parts::machine::{Exits, Inlet};
use crate::sim::segments::{Gauge, Segments};
use crate::sim::timers::{NEVER, Ticks};

/// A node's reference to a segment. A node in the same shard as all its segments stores their
/// slots. A node that is in the border shard, or is loose, stores their ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SegmentRef(u32);

impl SegmentRef {
    /// No segment. Read as a slot, it is that of the sentinel `Segment::CLOSED`, which every shard
    /// has.
    pub const NONE: Self = Self(0);

    pub const fn local(slot: Slot) -> Self {
        Self(slot.0)
    }

    pub const fn global(id: SegmentId) -> Self {
        Self(id.0 + 1)
    }

    #[inline(always)]
    pub const fn slot(self) -> Slot {
        Slot(self.0)
    }

    #[inline(always)]
    pub fn id(self) -> Option<SegmentId> {
        self.0.checked_sub(1).map(SegmentId)
    }
}

/// How a segment meets a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    In,
    Out,
    /// It ends at a processor's centre, and its chain goes on.
    Through,
}

pub(crate) type PortList = SmallVec<[(Flow, SegmentRef); 4]>;

/// Finds a node's segments during its turn.
pub(crate) trait SegmentAccess {
    /// The segments of the node's own shard, which also hold the node's clock and timer.
    fn home(&mut self) -> &mut Segments;

    fn at(&mut self, port: SegmentRef) -> (&mut Segments, Slot);

    /// As [`Self::at`], for reading.
    fn peek(&self, port: SegmentRef) -> (&Segments, Slot);
}

/// For a node whose chains are all in its own shard.
impl SegmentAccess for Segments {
    #[inline(always)]
    fn home(&mut self) -> &mut Segments {
        self
    }

    #[inline(always)]
    fn at(&mut self, port: SegmentRef) -> (&mut Segments, Slot) {
        (self, port.slot())
    }

    #[inline(always)]
    fn peek(&self, port: SegmentRef) -> (&Segments, Slot) {
        (self, port.slot())
    }
}

/// Where chains meet a part, as its layout has it. Both lists are in clockwise order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Border {
    pub inputs: Vec<(Socket, Inlet)>,
    /// Each with the number of its exit.
    pub outputs: Vec<(Socket, u32)>,
    /// How many exits there are, linked or not.
    pub exits: u32,
    /// Resets the round-robin order.
    pub is_new: bool,
}

#[derive(Clone, Copy, Debug)]
struct BeltPort {
    port: SegmentRef,
    socket: Socket,
    /// An output's exit, or the bits of an input's [`Inlet`].
    label: u16,
    /// An output's room, during its node's turn.
    room: i32,
}

impl BeltPort {
    #[inline(always)]
    fn is_among(&self, exits: Exits) -> bool {
        exits.contains(self.label.into())
    }

    #[inline(always)]
    fn inlet(&self) -> Inlet {
        Inlet::from_bits(self.label)
    }
}

/// A part's inputs or its outputs, from the one served longest ago to the one served last. The two
/// lanes of one belt are stored inline.
#[derive(Debug, Default)]
pub(crate) struct BeltPorts(SmallVec<[BeltPort; 2]>);

clone_in_place!(BeltPorts { 0 });

impl BeltPorts {
    pub fn renew_inputs(&mut self, border: &Border) {
        self.renew(
            border.inputs.iter().map(|&(socket, inlet)| (socket, inlet.bits().into())),
            border.is_new,
        );
    }

    pub fn renew_outputs(&mut self, border: &Border) {
        self.renew(border.outputs.iter().copied(), border.is_new);
    }

    /// Replaces the sockets. Those that remain keep their segments. The round-robin order is kept
    /// only if the set of sockets is the same and `reset` is false.
    fn renew(&mut self, sockets: impl Iterator<Item = (Socket, u32)>, reset: bool) {
        let place = |socket| self.0.iter().position(|old| old.socket == socket);
        let renewed = |(socket, label): (Socket, u32)| {
            let port = place(socket).map_or(SegmentRef::NONE, |place| self.0[place].port);
            BeltPort { port, socket, label: label as u16, room: 0 }
        };
        let mut ports: SmallVec<_> = sockets.map(renewed).collect();
        let is_same = ports.len() == self.0.len()
            && ports.iter().all(|it: &BeltPort| place(it.socket).is_some());
        if is_same && !reset {
            ports.sort_by_key(|it| place(it.socket));
        }
        self.0 = ports;
    }

    /// The inlet of the input at a socket.
    pub fn inlet(&self, socket: Socket) -> Option<Inlet> {
        self.0.iter().find(|it| it.socket == socket).map(BeltPort::inlet)
    }

    pub fn plug(&mut self, socket: Socket, port: SegmentRef) {
        self.0.iter_mut().filter(|it| it.socket == socket).for_each(|it| it.port = port);
    }

    pub fn rename(&mut self, rename: &mut dyn FnMut(SegmentRef) -> SegmentRef) {
        self.0.iter_mut().for_each(|it| it.port = rename(it.port));
    }

    /// The ports at some exits, in clockwise order.
    pub fn list(&self, flow: Flow, exits: Exits) -> PortList {
        let mut ports = self.0.clone();
        ports.retain(|it| it.is_among(exits));
        ports.sort_unstable_by_key(|it| it.socket.0);
        ports.iter().map(|it| (flow, it.port)).collect()
    }

    /// Calls `visit` with the first two ports. Most parts have no more.
    #[inline(always)]
    pub fn visit_first(&self, visit: impl Fn(SegmentRef)) {
        if let [first, rest @ ..] = &self.0[..] {
            visit(first.port);
            if let Some(second) = rest.first() {
                visit(second.port);
            }
        }
    }

    #[inline(always)]
    pub fn lend(&mut self) -> LentPorts<'_> {
        LentPorts(&mut self.0)
    }

    /// Calls `turn` with the ports. It is compiled separately for one port and for two, the usual
    /// cases, so that the compiler can unroll its loops.
    #[inline(always)]
    pub fn with_unrolled<T>(&mut self, mut turn: impl FnMut(LentPorts) -> T) -> T {
        match &mut self.0[..] {
            ports @ [_] => turn(LentPorts(ports)),
            ports @ [_, _] => turn(LentPorts(ports)),
            ports => turn(LentPorts(ports)),
        }
    }

    /// The sockets in round-robin order. It is empty if there is only one, since then there is no
    /// choice to hash or save.
    fn order(&self) -> impl Iterator<Item = u16> {
        self.0.iter().filter(|_| self.0.len() > 1).map(|it| it.socket.0)
    }

    pub fn digest(&self) -> Digest {
        self.order().fold(Digest::default(), Digest::and)
    }

    pub fn save(&self, bytes: &mut Vec<u8>) {
        self.order().for_each(|socket| socket.put(bytes));
    }

    pub fn load(&mut self, reader: &mut Reader) -> Read<()> {
        for place in 0..self.order().count() {
            let socket = Socket(reader.get()?);
            let found = self.0[place..].iter().position(|it| it.socket == socket);
            require(found.is_some(), "an order of turns")?;
            self.0.swap(place, place + found.unwrap_or(0));
        }
        Ok(())
    }
}

/// [`BeltPorts`] during their node's turn.
pub(crate) struct LentPorts<'a>(&'a mut [BeltPort]);

impl LentPorts<'_> {
    /// Calls `take` with the chain of the first offer that is `wanted`, and with that offer.
    #[inline(always)]
    pub fn take<T>(
        &mut self,
        access: &mut impl SegmentAccess,
        wanted: impl Fn(Item, Inlet) -> bool,
        take: impl FnOnce(&mut Segments, Slot, &mut Gauge) -> T,
    ) -> Option<(T, Inlet)> {
        let ports = &mut *self.0;
        for place in 0..ports.len() {
            let ((segments, slot), inlet) = (access.at(ports[place].port), ports[place].inlet());
            let mut offer = segments.offer(slot);
            if offer.distance > 0 && wanted(segments.first_item(slot), inlet) {
                send_to_back(&mut ports[place..]);
                return Some((take(segments, slot, &mut offer), inlet));
            }
        }
        None
    }

    /// Whether [`Self::take`] would find an item.
    pub fn has_offer(
        &self,
        access: &impl SegmentAccess,
        wanted: impl Fn(Item, Inlet) -> bool,
    ) -> bool {
        self.0.iter().any(|it| {
            let (segments, slot) = access.peek(it.port);
            segments.offer(slot).distance > 0 && wanted(segments.first_item(slot), it.inlet())
        })
    }

    /// Whether [`Self::give`] would find an open chain.
    pub fn has_room(&self, exits: Exits) -> bool {
        self.0.iter().any(|it| it.room > 0 && it.is_among(exits))
    }

    /// The fewest ticks until an input has an offer. With `is_new`, the offers that are there now
    /// have been refused, and do not count.
    #[inline(always)]
    pub fn await_offer(&self, access: &mut impl SegmentAccess, is_new: bool) -> Ticks {
        let mut ticks = NEVER;
        for it in &*self.0 {
            let (segments, slot) = access.at(it.port);
            if !(is_new && segments.offer(slot).distance > 0) {
                ticks = ticks.min(segments.await_offer(slot));
            }
        }
        ticks
    }

    /// Notes each output's room. A turn that gives items begins with this.
    #[inline(always)]
    pub fn measure_room(&mut self, access: &mut impl SegmentAccess) {
        for it in &mut *self.0 {
            let (segments, slot) = access.at(it.port);
            it.room = segments.room(slot).distance;
        }
    }

    /// Gives an item to the first open chain at one of some exits. Returns that chain's socket, if
    /// there was one.
    #[inline(always)]
    pub fn give(
        &mut self,
        access: &mut impl SegmentAccess,
        stack: impl FnOnce(Socket) -> Stack,
        exits: Exits,
    ) -> Option<Socket> {
        let ports = &mut *self.0;
        let is_open = |it: &BeltPort| it.room > 0 && it.is_among(exits);
        let place = ports.iter().position(is_open)?;
        let ((segments, slot), socket) = (access.at(ports[place].port), ports[place].socket);
        ports[place].room = segments.give(slot, ports[place].room, stack(socket));
        send_to_back(&mut ports[place..]);
        Some(socket)
    }

    /// The fewest ticks until a chain at one of some exits is open.
    #[inline(always)]
    pub fn await_room(&self, access: &mut impl SegmentAccess, exits: Exits) -> Ticks {
        let mut ticks = NEVER;
        for it in self.0.iter().filter(|it| it.is_among(exits)) {
            let (segments, slot) = access.at(it.port);
            ticks = ticks.min(if it.room > 0 { 1 } else { segments.await_room(slot, it.room, 0) });
        }
        ticks
    }
}

#[inline(always)]
fn send_to_back(ports: &mut [BeltPort]) {
    for place in 1..ports.len() {
        ports.swap(place - 1, place);
    }
}

impl HeapSize for BeltPorts {
    fn heap_size(&self) -> usize {
        self.0.heap_size()
    }
}
