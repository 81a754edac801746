//! A connector's turn: which item goes which way.
//!
//! Which input has an offer, and which output wins it, are all but random. So the choice is made
//! with selects and not with branches, which the processor would mispredict.

use std::hint::select_unpredictable;

use super::round_robin::RoundRobin;
use super::{Connector, SegmentAccess};
use crate::geometry::Sides;
use crate::ledger::Ledger;
use crate::sim::segments::Taken;
use crate::sim::timers::{NEVER, Ticks};

/// A connector's dealings with its loop during a turn.
#[derive(Default)]
pub(crate) struct LoopTraffic {
    /// How many side items it may still let in.
    pub free_places: i64,
    /// How many items have left the loop by it.
    pub released: i64,
}

/// The best of some candidates: the one that gets furthest, and among equals by their claims.
#[derive(Clone, Copy)]
struct Best {
    score: i32,
    /// The places of an input and an output.
    places: (usize, usize),
    distance: i32,
}

impl Best {
    const NONE: Self = Self { score: i32::MIN, places: (0, 0), distance: 0 };

    #[inline(always)]
    fn enter(&mut self, candidate: Self, qualifies: bool) {
        *self = select_unpredictable(qualifies & (candidate.score > self.score), candidate, *self);
    }

    #[inline(always)]
    fn exists(self) -> bool {
        self.score > i32::MIN
    }
}

#[inline(always)]
fn score(distance: i32, claim: i32) -> i32 {
    distance.wrapping_mul(RoundRobin::CLAIMS).wrapping_add(claim)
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
            // It lacks either inputs or outputs.
            _ => NEVER,
        }
    }

    /// `INPUTS` is its number of places for inputs. If it is `PLAIN`, it has no filter and no loop.
    #[inline(always)]
    fn route_as<const INPUTS: usize, const PLAIN: bool>(
        &mut self,
        access: &mut impl SegmentAccess,
        traffic: &mut LoopTraffic,
        ledger: &mut Ledger,
    ) -> Ticks {
        let spacing = access.home().spacing();
        let floor = self.min_room().units(spacing);
        // By place: an input's offer, or an output's room.
        let mut gauges = [0; 4];
        for (place, gauge) in gauges.iter_mut().enumerate() {
            let (segments, slot) = access.at(self.ports[place]);
            *gauge = if place < INPUTS { segments.offer(slot) } else { segments.room(slot) };
        }

        while let Some(best) = self.choose::<INPUTS, PLAIN>(access, &gauges, floor, traffic) {
            let (giver, taker) = (best.places.0 % 4, best.places.1 % 4);
            let (from, to) = (self.side(giver), self.side(taker));
            let (segments, slot) = access.at(self.ports[giver]);
            let Taken { item, former, next_offer } = segments.take(slot);
            let (segments, slot) = access.at(self.ports[taker]);
            segments.admit(slot, best.distance, former, from, item);
            (gauges[giver], gauges[taker]) = (next_offer, best.distance - spacing);
            let mut order = self.order;
            order.serve(from);
            order.serve(to);
            self.order = if self.is_ranked { self.order } else { order };
            ledger.hand_overs += 1;

            if !PLAIN && let Some(seat) = self.seat() {
                match (self.through_side().contains(from), to == seat.output) {
                    (true, false) => traffic.released += 1,
                    (false, true) => {
                        traffic.free_places -= 1;
                        self.extras.get_or_insert_default().admitted_at = access.home().tick();
                    }
                    _ => {}
                }
            }
        }
        self.await_move::<INPUTS, PLAIN>(access, &gauges, traffic)
    }

    /// The next move.
    #[inline(always)]
    fn choose<const INPUTS: usize, const PLAIN: bool>(
        &self,
        access: &mut impl SegmentAccess,
        gauges: &[i32; 4],
        floor: i32,
        traffic: &LoopTraffic,
    ) -> Option<Best> {
        let most = |gauges: &[i32]| gauges.iter().fold(i32::MIN, |most, &it| most.max(it));
        if (most(&gauges[..INPUTS]) <= 0) | (most(&gauges[INPUTS..]) <= floor) {
            return None;
        }
        let mut furthest = Best::NONE;
        for (giver, &offer) in gauges.iter().enumerate().take(INPUTS) {
            let allowed = self.allowed_at::<PLAIN>(access, giver, traffic);
            let mut roomiest = Best::NONE;
            for (taker, &room) in gauges.iter().enumerate().skip(INPUTS) {
                let (to, places) = (self.side(taker), (giver, taker));
                let score = score(offer.min(room - floor), self.order.claim(to, self.prefer_out));
                let is_open = (room > floor) & (PLAIN || allowed.contains(to));
                roomiest.enter(Best { score, places, distance: offer.min(room) }, is_open);
            }
            let score =
                score(roomiest.distance, self.order.claim(self.side(giver), self.prefer_in));
            furthest.enter(Best { score, ..roomiest }, roomiest.exists() & (offer > 0));
        }
        (PLAIN || furthest.exists()).then_some(furthest)
    }

    /// The outputs that the front item at an input may take, whether or not it is on offer yet.
    #[inline(always)]
    fn allowed_at<const PLAIN: bool>(
        &self,
        access: &mut impl SegmentAccess,
        place: usize,
        traffic: &LoopTraffic,
    ) -> Sides {
        if PLAIN {
            return self.outputs;
        }
        let (segments, slot) = access.at(self.ports[place]);
        if !self.inputs.contains(self.side(place)) || segments[slot].is_empty() {
            return Sides::NONE;
        }
        self.allowed(self.side(place), segments.first_item(slot).kind(), traffic.free_places)
    }

    /// The fewest ticks until an input has an offer and an output that it may take is open.
    #[inline(always)]
    fn await_move<const INPUTS: usize, const PLAIN: bool>(
        &self,
        access: &mut impl SegmentAccess,
        gauges: &[i32; 4],
        traffic: &LoopTraffic,
    ) -> Ticks {
        let mut waits = [NEVER; 4];
        for (place, wait) in waits.iter_mut().enumerate() {
            let (segments, slot) = access.at(self.ports[place]);
            *wait = match place < INPUTS {
                true => segments.await_offer(slot),
                false => segments.await_room(slot, gauges[place], self.min_room()),
            };
        }
        let for_input = |giver: usize| {
            let allowed = self.allowed_at::<PLAIN>(access, giver, traffic);
            let outputs = (INPUTS..4).filter(|&taker| PLAIN || allowed.contains(self.side(taker)));
            waits[giver].max(outputs.fold(NEVER, |soonest, taker| soonest.min(waits[taker])))
        };
        (0..INPUTS).map(for_input).fold(NEVER, Ticks::min)
    }
}
