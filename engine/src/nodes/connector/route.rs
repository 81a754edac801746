//! A connector's turn: which item goes which way.

use std::hint::select_unpredictable;

use super::Connector;
use crate::geometry::{Direction, Sides};
use crate::ids::RunAddress;
use crate::item::Kind;
use crate::ledger::Ledger;
use crate::nodes::Lender;
use crate::nodes::turns::Turns;
use crate::runs::{Floor, Taken};

/// The `N` inputs or outputs of a connector, each with a distance: an offer, or room above the
/// floor.
struct Gauges<const N: usize> {
    sides: [Direction; N],
    distances: [i32; N],
}

impl<const N: usize> Gauges<N> {
    #[inline(always)]
    fn new(mut among: Sides, mut measure: impl FnMut(Direction) -> i32) -> Self {
        let mut gauges = Self { sides: [Direction::North; N], distances: [0; N] };
        for place in 0..N {
            let side = among.take_first();
            (gauges.sides[place], gauges.distances[place]) = (side, measure(side));
        }
        gauges
    }

    #[inline(always)]
    fn any_positive(&self) -> bool {
        self.distances.iter().fold(0, |most, &it| most.max(it)) > 0
    }
}

/// The best of some candidates: the one that gets furthest, and among equals by their claims.
#[derive(Clone, Copy)]
struct Leader<T> {
    score: i32,
    candidate: T,
}

impl<T: Copy + Default> Leader<T> {
    #[inline(always)]
    fn new() -> Self {
        Self { score: i32::MIN, candidate: T::default() }
    }

    #[inline(always)]
    fn enter(&mut self, candidate: T, qualifies: bool, distance: i32, claim: i32) {
        let score = distance.wrapping_mul(Turns::CLAIMS).wrapping_add(claim);
        let leads = qualifies & (score > self.score);
        *self = select_unpredictable(leads, Self { score, candidate }, *self);
    }

    #[inline(always)]
    fn exists(self) -> bool {
        self.score > i32::MIN
    }
}

impl Connector {
    /// Moves all that can move, and sets timers for what cannot. Side items that enter a loop are
    /// taken off the `allowance`. Returns how many items left the loop.
    #[inline(always)]
    pub fn route(
        &mut self,
        lender: &mut impl Lender,
        tick: u64,
        allowance: &mut i64,
        ledger: &mut Ledger,
    ) -> i64 {
        // Each shape has code of its own, in which the loops over the sides are unrolled.
        match (self.inputs.count(), self.outputs.count()) {
            (2, 1) => self.route_as::<2, 1>(lender, tick, allowance, ledger),
            (1, 2) => self.route_as::<1, 2>(lender, tick, allowance, ledger),
            (2, 2) => self.route_as::<2, 2>(lender, tick, allowance, ledger),
            (1, 1) => self.route_as::<1, 1>(lender, tick, allowance, ledger),
            (3, 1) => self.route_as::<3, 1>(lender, tick, allowance, ledger),
            (1, 3) => self.route_as::<1, 3>(lender, tick, allowance, ledger),
            // No side is both an input and an output, so it lacks one or the other.
            _ => 0,
        }
    }

    #[inline(never)]
    fn route_as<const INPUTS: usize, const OUTPUTS: usize>(
        &mut self,
        lender: &mut impl Lender,
        tick: u64,
        allowance: &mut i64,
        ledger: &mut Ledger,
    ) -> i64 {
        let mut offers = Gauges::<INPUTS>::new(self.inputs, |side| {
            let RunAddress { shard, slot } = self.sockets[side];
            lender.runs(shard).offer(slot)
        });
        if !offers.any_positive() {
            return 0;
        }
        let spacing = lender.runs(self.sockets[offers.sides[0]].shard).spacing();
        let floor = Floor::behind(INPUTS > 1, OUTPUTS > 1);
        let depth = floor.units(spacing);
        let mut rooms = Gauges::<OUTPUTS>::new(self.outputs, |side| {
            let RunAddress { shard, slot } = self.sockets[side];
            lender.runs(shard).intake(slot) - depth
        });

        let mut released = 0;
        while let Some((giver, taker)) = self.choose(lender, &offers, &rooms, depth, *allowance) {
            let (giver, taker) = (giver.min(INPUTS - 1), taker.min(OUTPUTS - 1));
            let (from, to) = (offers.sides[giver], rooms.sides[taker]);
            let (input, output) = (self.sockets[from], self.sockets[to]);
            let distance = offers.distances[giver].min(rooms.distances[taker] + depth);
            let Taken { item, former, next_offer } = lender.runs(input.shard).take(input.slot);
            lender.runs(output.shard).admit(output.slot, distance, former, Some(from), item);
            offers.distances[giver] = next_offer;
            rooms.distances[taker] = distance - spacing - depth;
            if !self.is_ranked {
                self.turns.serve(from);
                self.turns.serve(to);
            }
            ledger.hand_overs += 1;

            if let Some(loop_output) = self.loop_output {
                match (self.through_side().contains(from), to == loop_output) {
                    (true, false) => released += 1,
                    (false, true) => (*allowance, self.admitted_at) = (*allowance - 1, tick),
                    _ => {}
                }
            }
        }
        if offers.any_positive() {
            let wanted = (0..INPUTS).fold(Sides::NONE, |wanted, giver| {
                wanted | self.allowed_offer(lender, &offers, giver, *allowance)
            });
            for (side, room) in rooms.sides.into_iter().zip(rooms.distances) {
                if wanted.contains(side) {
                    let RunAddress { shard, slot } = self.sockets[side];
                    lender.runs(shard).get_mut(slot).await_room(room + depth, floor);
                }
            }
        }
        released
    }

    /// The next move, as the places of its input and output among the gauges.
    #[inline(always)]
    fn choose<const INPUTS: usize, const OUTPUTS: usize>(
        &self,
        lender: &mut impl Lender,
        offers: &Gauges<INPUTS>,
        rooms: &Gauges<OUTPUTS>,
        depth: i32,
        allowance: i64,
    ) -> Option<(usize, usize)> {
        if !(offers.any_positive() & rooms.any_positive()) {
            return None;
        }
        let claim = |rivals: usize, side, preferred| match rivals {
            1 => 0,
            _ => self.turns.claim(side, preferred),
        };
        let mut furthest = Leader::new();
        for giver in 0..INPUTS {
            let allowed = self.allowed_offer(lender, offers, giver, allowance);
            let (offer, mut roomiest) = (offers.distances[giver], Leader::new());
            for taker in 0..OUTPUTS {
                let (to, room) = (rooms.sides[taker], rooms.distances[taker]);
                let (is_open, claim) = (room > 0, claim(OUTPUTS, to, self.prefer_out));
                roomiest.enter(
                    (taker, room),
                    allowed.contains(to) & is_open,
                    offer.min(room),
                    claim,
                );
            }
            let (taker, room) = roomiest.candidate;
            let claim = claim(INPUTS, offers.sides[giver], self.prefer_in);
            furthest.enter((giver, taker), roomiest.exists(), offer.min(room + depth), claim);
        }
        furthest.exists().then_some(furthest.candidate)
    }

    /// The outputs that the offer at an input may take, which are none if there is no offer.
    #[inline(always)]
    fn allowed_offer<const INPUTS: usize>(
        &self,
        lender: &mut impl Lender,
        offers: &Gauges<INPUTS>,
        giver: usize,
        allowance: i64,
    ) -> Sides {
        let (from, has_offer) = (offers.sides[giver], offers.distances[giver] > 0);
        let RunAddress { shard, slot } = self.sockets[from];
        let kind = || if has_offer { lender.runs(shard).first_item(slot).kind() } else { Kind(0) };
        select_unpredictable(has_offer, self.allowed(from, kind, allowance), Sides::NONE)
    }
}

impl Sides {
    /// How many sides there are, from a table of sixteen nibbles.
    #[inline(always)]
    fn count(self) -> u64 {
        0x4332_3221_3221_2110 >> (4 * (self.bits() & 0b1111)) & 0b1111
    }

    /// Takes out the first side. There must be one.
    #[inline(always)]
    fn take_first(&mut self) -> Direction {
        let bits = self.bits();
        *self = Self::from_bits(bits & bits.wrapping_sub(1));
        Direction::from_index(u32::from(bits).trailing_zeros() as usize)
    }
}
