//! Connectors with up to eight sides, which only a free-form world has.
//!
//! They follow the same rule as [`route`](super::route), with plain loops in place of its tables
//! and conditional moves. Their state does not fit in a connector's record, so it lies behind a
//! pointer.

use std::cmp::Reverse;

use super::{Connector, LoopTraffic, SegmentAccess, SegmentRef};
use crate::base::geometry::Direction;
use crate::base::ids::{Socket, Sockets};
use crate::base::ledger::Ledger;
use crate::base::wire::{Read, Reader, require};
use crate::sim::segments::{Gauge, Taken};
use crate::sim::timers::{NEVER, Ticks};

/// By socket: an input's offer, or an output's room.
type Gauges = [Gauge; Sockets::MOST];

#[derive(Clone, Debug)]
pub(super) struct Wide {
    /// By socket.
    pub ports: [SegmentRef; Sockets::MOST],
    /// By socket. A higher rank is preferred.
    ranks: [u8; Sockets::MOST],
    /// The sockets, from the one served longest ago to the one served last.
    pub order: [u8; Sockets::MOST],
}

impl Wide {
    pub fn new(rank: impl Fn(Socket) -> u8) -> Self {
        let order = std::array::from_fn(|socket| socket as u8);
        let ranks = order.map(|socket| rank(Socket(socket.into())));
        Self { ports: [SegmentRef::NONE; Sockets::MOST], ranks, order }
    }

    pub fn load(&mut self, reader: &mut Reader) -> Read<()> {
        self.order.copy_from_slice(reader.take(Sockets::MOST)?);
        let has_each = (0..Sockets::MOST as u8).all(|socket| self.order.contains(&socket));
        require(has_each, "an order of turns")
    }

    fn turn(&self, socket: Socket) -> usize {
        self.order.iter().position(|&it| u16::from(it) == socket.0).unwrap_or(0)
    }

    /// A socket's rank, and its claim among those of that rank. The greatest wins.
    fn claim(&self, socket: Socket) -> (u8, Reverse<usize>) {
        (self.ranks[usize::from(socket.0)], Reverse(self.turn(socket)))
    }

    fn send_to_back(&mut self, socket: Socket) {
        let turn = self.turn(socket);
        self.order[turn..].rotate_left(1);
    }
}

impl Connector {
    /// Moves all that can move, and returns the fewest ticks until more can.
    #[inline(never)]
    pub(super) fn route_wide(
        &mut self,
        access: &mut impl SegmentAccess,
        traffic: &mut LoopTraffic,
        ledger: &mut Ledger,
    ) -> Ticks {
        let (spacing, mut gauges) = (access.home().spacing(), Gauges::default());
        for socket in (self.inputs | self.outputs).iter() {
            let (segments, slot) = access.at(self.port(socket));
            gauges[usize::from(socket.0)] = if self.inputs.contains(socket) {
                segments.offer(slot)
            } else {
                segments.room(slot)
            };
        }
        while let Some(([from, to], distance)) = self.choose_wide(access, &gauges, traffic) {
            let (segments, slot) = access.at(self.port(from));
            let Taken { stack, former } = segments.take(slot, &mut gauges[usize::from(from.0)]);
            let (segments, slot) = access.at(self.port(to));
            segments.admit(slot, distance, former, Direction::from_index(from.0.into()), stack);
            gauges[usize::from(to.0)].distance = distance - spacing;
            if let Some(wide) = self.wide_mut() {
                [from, to].into_iter().for_each(|socket| wide.send_to_back(socket));
            }
            ledger.hand_overs += u64::from(stack.count());
            self.count_on_loop([from, to], access.home().tick(), traffic);
        }
        self.inputs
            .iter()
            .map(|from| self.await_input(access, from, &gauges, traffic))
            .fold(NEVER, Ticks::min)
    }

    /// The sockets of the next move, and how far the item gets.
    fn choose_wide(
        &self,
        access: &mut impl SegmentAccess,
        gauges: &Gauges,
        traffic: &LoopTraffic,
    ) -> Option<([Socket; 2], i32)> {
        let (wide, spacing) = (self.wide()?, access.home().spacing());
        let gauge = |socket: Socket| gauges[usize::from(socket.0)].distance;
        let moves = self.inputs.iter().filter(|&from| gauge(from) > 0).filter_map(|from| {
            let (offer, min_room) = (gauge(from), self.min_room_for(from).units(spacing));
            let open =
                self.allowed_for(access, from, traffic).iter().filter(|&to| gauge(to) > min_room);
            let to = open.max_by_key(|&to| {
                let (rank, turn) = wide.claim(to);
                let need = if self.reserves_buffer() { offer.min(gauge(to)) } else { 0 };
                (offer.min(gauge(to) - min_room), rank, need, turn)
            })?;
            Some(([from, to], offer.min(gauge(to))))
        });
        moves.max_by_key(|&([from, _], distance)| (distance, wide.claim(from)))
    }

    /// The outputs that the front item at an input may take, whether or not it is on offer yet.
    fn allowed_for(
        &self,
        access: &impl SegmentAccess,
        from: Socket,
        traffic: &LoopTraffic,
    ) -> Sockets {
        match access.peek(self.port(from)) {
            (segments, slot) if segments[slot].is_empty() => Sockets::NONE,
            (segments, slot) => self.allowed(from, segments.first_item(slot), traffic.free_places),
        }
    }

    /// The fewest ticks until an input has an offer and an output that it may take is open.
    fn await_input(
        &self,
        access: &mut impl SegmentAccess,
        from: Socket,
        gauges: &Gauges,
        traffic: &LoopTraffic,
    ) -> Ticks {
        let (segments, slot) = access.at(self.port(from));
        let min_room = self.min_room_for(from).units(segments.spacing());
        let offer = gauges[usize::from(from.0)].ticks_to_exceed(0);
        let offer = offer.unwrap_or_else(|| segments.await_offer(slot));
        let rooms = self.allowed_for(access, from, traffic).iter().map(|to| {
            let (gauge, (segments, slot)) = (gauges[usize::from(to.0)], access.at(self.port(to)));
            let ticks = gauge.ticks_to_exceed(min_room);
            ticks.unwrap_or_else(|| segments.await_room(slot, gauge.distance, min_room))
        });
        offer.max(rooms.fold(NEVER, Ticks::min))
    }
}
