//! A connector's turn: which item goes which way.
//!
//! The connector reads each input's offer and each output's room, and makes the move in which an
//! item gets furthest. It repeats that until no item can move. Which input and output win is close
//! to random, so the choice uses conditional moves and not branches, which the CPU would
//! mispredict.
//!
//! A connector has four *places* for chains, with the inputs first. A place's *claim* is its rank
//! among equals: highest for a preferred side, and then for the side that was served longest ago.

use std::hint::select_unpredictable;

use super::round_robin::{CLAIM_BITS, RANK_SHIFT};
use super::{Connector, SegmentAccess};
use crate::base::geometry::Direction;
use crate::base::ids::{Socket, Sockets};
use crate::base::ledger::Ledger;
use crate::sim::segments::{Gauge, Taken};
use crate::sim::timers::{NEVER, Ticks};

/// What a connector's turn does to the count of free places on its loop.
#[derive(Default)]
pub(crate) struct LoopTraffic {
    /// How many side items it may still let in.
    pub free_places: i64,
    /// How many items have left the loop by it.
    pub released: i64,
}

/// A move: the places of its input and its output, and how far the item gets.
#[derive(Clone, Copy)]
struct Choice {
    giver: usize,
    taker: usize,
    distance: i32,
}

/// Packs a candidate into one number, so that `max` picks the best: the greatest distance, and
/// among equals the greatest claim.
#[inline(always)]
fn bid(distance: i32, claim: u8) -> i64 {
    i64::from(distance) << CLAIM_BITS | i64::from(claim)
}

impl Connector {
    /// Moves all that can move, and returns the fewest ticks until more can.
    #[inline(always)]
    pub fn route(
        &mut self,
        access: &mut impl SegmentAccess,
        traffic: &mut LoopTraffic,
        ledger: &mut Ledger,
    ) -> Ticks {
        match (self.input_places, self.extras.is_some()) {
            (2, false) => self.route_as::<2, true>(access, traffic, ledger),
            _ => self.route_any(access, traffic, ledger),
        }
    }

    #[inline(never)]
    fn route_any(
        &mut self,
        access: &mut impl SegmentAccess,
        traffic: &mut LoopTraffic,
        ledger: &mut Ledger,
    ) -> Ticks {
        match self.input_places {
            1 => self.route_as::<1, false>(access, traffic, ledger),
            2 => self.route_as::<2, false>(access, traffic, ledger),
            3 => self.route_as::<3, false>(access, traffic, ledger),
            _ if self.wide().is_some() => self.route_wide(access, traffic, ledger),
            // It lacks either inputs or outputs.
            _ => NEVER,
        }
    }

    /// [`Self::route`], specialised at compile time. `INPUTS` is the number of places for inputs,
    /// and `PLAIN` means that there is no filter, no loop and no reserved buffer.
    #[inline(always)]
    fn route_as<const INPUTS: usize, const PLAIN: bool>(
        &mut self,
        access: &mut impl SegmentAccess,
        traffic: &mut LoopTraffic,
        ledger: &mut Ledger,
    ) -> Ticks {
        let spacing = access.home().spacing();
        let min_room = self.min_room().units(spacing);
        // By place: an input's offer, or an output's room.
        let mut gauges = [Gauge::default(); 4];
        for (place, gauge) in gauges.iter_mut().enumerate() {
            let (segments, slot) = access.at(self.ports[place]);
            *gauge = if place < INPUTS { segments.offer(slot) } else { segments.room(slot) };
        }

        while let Some(Choice { giver, taker, distance }) =
            self.choose::<INPUTS, PLAIN>(access, &gauges, min_room, traffic)
        {
            let (from, to) = (self.side(giver), self.side(taker));
            let (segments, slot) = access.at(self.ports[giver]);
            let Taken { stack, former } = segments.take(slot, &mut gauges[giver]);
            let (segments, slot) = access.at(self.ports[taker]);
            segments.admit(slot, distance, former, Direction::from_index(from.0.into()), stack);
            gauges[taker].distance = distance - spacing;
            let order = self.order.after(giver).after(taker);
            self.order = select_unpredictable(self.is_ranked, self.order, order);
            ledger.hand_overs += u64::from(stack.count());

            if !PLAIN {
                self.count_on_loop([from, to], access.home().tick(), traffic);
            }
        }
        self.await_move::<INPUTS, PLAIN>(access, &gauges, min_room, traffic)
    }

    /// Counts a move between two sockets, if it leaves the connector's loop or enters it.
    #[inline(always)]
    pub(super) fn count_on_loop(
        &mut self,
        [from, to]: [Socket; 2],
        tick: u64,
        traffic: &mut LoopTraffic,
    ) {
        let Some(membership) = self.membership() else { return };
        match (self.through_side().contains(from), to == membership.output) {
            (true, false) => traffic.released += 1,
            (false, true) => {
                traffic.free_places -= 1;
                self.extras.get_or_insert_default().admitted_at = tick;
            }
            _ => {}
        }
    }

    /// The next move.
    #[inline(always)]
    fn choose<const INPUTS: usize, const PLAIN: bool>(
        &self,
        access: &mut impl SegmentAccess,
        gauges: &[Gauge; 4],
        min_room: i32,
        traffic: &LoopTraffic,
    ) -> Option<Choice> {
        let most =
            |gauges: &[Gauge]| gauges.iter().fold(i32::MIN, |most, it| most.max(it.distance));
        if (most(&gauges[..INPUTS]) <= 0) | (most(&gauges[INPUTS..]) <= min_room) {
            return None;
        }
        let claims = self.order.claims(self.ranks);
        // The greatest of the inputs' bids, with the place of its output in two more bits.
        let mut furthest = i64::MIN;
        for (giver, &Gauge { distance: offer, .. }) in gauges.iter().enumerate().take(INPUTS) {
            let mut roomiest = i64::MIN;
            if PLAIN {
                for (taker, room) in gauges.iter().enumerate().skip(INPUTS) {
                    roomiest =
                        roomiest.max(bid(offer.min(room.distance - min_room), claims[taker]));
                }
            } else if offer > 0 {
                roomiest = self.best_output::<INPUTS>(access, gauges, (giver, claims), traffic);
            }
            // The best bid has a distance above zero only if the input has an offer and an output
            // is open.
            let (taker, can_move) = (roomiest & 3, roomiest >= bid(1, 0));
            let own = bid(offer.min(gauges[taker as usize].distance), claims[giver]) << 2 | taker;
            furthest = furthest.max(select_unpredictable(can_move, own, i64::MIN));
        }
        (PLAIN || furthest > i64::MIN).then_some(Choice {
            giver: (furthest >> 2 & 3) as usize,
            taker: (furthest & 3) as usize,
            distance: (furthest >> (2 + CLAIM_BITS)) as i32,
        })
    }

    /// The best bid among the outputs that the offer at an input may take.
    #[inline(always)]
    fn best_output<const INPUTS: usize>(
        &self,
        access: &mut impl SegmentAccess,
        gauges: &[Gauge; 4],
        (giver, claims): (usize, [u8; 4]),
        traffic: &LoopTraffic,
    ) -> i64 {
        let (offer, allowed) = (gauges[giver].distance, self.allowed_at(access, giver, traffic));
        let min_room = self.min_room_for(self.side(giver)).units(access.home().spacing());
        let key = |taker: usize| {
            let room = gauges[taker].distance;
            // A reserved buffer is topped up where it is emptiest, or another input would get in.
            let need = if self.reserves_buffer() { offer.min(room) } else { 0 };
            (offer.min(room - min_room), claims[taker] >> RANK_SHIFT, need, claims[taker])
        };
        let takers = (INPUTS..4).filter(|&taker| allowed.contains(self.side(taker)));
        takers.map(key).max().map_or(i64::MIN, |(distance, .., claim)| bid(distance, claim))
    }

    /// The outputs that the front item at an input may take, whether or not it is on offer yet.
    #[inline(always)]
    fn allowed_at(
        &self,
        access: &mut impl SegmentAccess,
        place: usize,
        traffic: &LoopTraffic,
    ) -> Sockets {
        let (segments, slot) = access.at(self.ports[place]);
        if !self.inputs.contains(self.side(place)) || segments[slot].is_empty() {
            return Sockets::NONE;
        }
        self.allowed(self.side(place), segments.first_item(slot), traffic.free_places)
    }

    /// The fewest ticks until an input has an offer and an output that it may take is open.
    #[inline(always)]
    fn await_move<const INPUTS: usize, const PLAIN: bool>(
        &self,
        access: &mut impl SegmentAccess,
        gauges: &[Gauge; 4],
        min_room: i32,
        traffic: &LoopTraffic,
    ) -> Ticks {
        let waits = [
            self.await_place::<INPUTS>(access, 0, gauges[0], min_room),
            self.await_place::<INPUTS>(access, 1, gauges[1], min_room),
            self.await_place::<INPUTS>(access, 2, gauges[2], min_room),
            self.await_place::<INPUTS>(access, 3, gauges[3], min_room),
        ];
        let for_input = |giver: usize| {
            let allowed =
                if PLAIN { self.outputs } else { self.allowed_at(access, giver, traffic) };
            let is_barred = !PLAIN && self.min_room_for(self.side(giver)) != self.min_room();
            let for_output = |taker: usize| match is_barred {
                true => self.await_place::<INPUTS>(access, taker, gauges[taker], 0),
                false => waits[taker],
            };
            let outputs = (INPUTS..4).filter(|&taker| PLAIN || allowed.contains(self.side(taker)));
            waits[giver].max(outputs.map(for_output).fold(NEVER, Ticks::min))
        };
        (0..INPUTS).map(for_input).fold(NEVER, Ticks::min)
    }

    /// The fewest ticks until the input at a place has an offer, or the output there is open.
    #[inline(always)]
    fn await_place<const INPUTS: usize>(
        &self,
        access: &mut impl SegmentAccess,
        place: usize,
        gauge: Gauge,
        min_room: i32,
    ) -> Ticks {
        match gauge.ticks_to_exceed(if place < INPUTS { 0 } else { min_room }) {
            Some(ticks) => ticks,
            None => match access.at(self.ports[place]) {
                (segments, slot) if place < INPUTS => segments.await_offer(slot),
                (segments, slot) => segments.await_room(slot, gauge.distance, min_room),
            },
        }
    }
}
