//! The round-robin order of a connector's four places: the least recently served goes first.
//!
//! The whole order fits in a byte, so lookup tables give each place's priority and the order after
//! a move, with no branch.

/// The numbers 0 to 3, from the one served longest ago to the one served last, two bits each.
///
/// A single rotating pointer would not do: it starves a side once another is preferred or filtered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RoundRobin(u8);

/// How many bits a [claim](RoundRobin::claims) has.
pub(super) const CLAIM_BITS: u32 = 6;

/// A claim has its rank above this many bits.
pub(super) const RANK_SHIFT: u32 = 4;

/// For each order, the claims of the four places if all have rank 0.
static CLAIMS: [[u8; 4]; 256] = {
    let (mut table, mut entry) = ([[0; 4]; 256], 0);
    while entry < 256 * 4 {
        let (order, turn) = (entry / 4, entry % 4);
        let place = RoundRobin(order as u8).at(turn);
        table[order][place] = ((3 - turn) << 2 | place) as u8;
        entry += 1;
    }
    table
};

/// For each byte of four ranks, those ranks where the four claims have them.
static RANKS: [[u8; 4]; 256] = {
    let (mut table, mut entry) = ([[0; 4]; 256], 0);
    while entry < 256 * 4 {
        let (ranks, place) = (entry / 4, entry % 4);
        table[ranks][place] = ((ranks >> (2 * place) & 3) << RANK_SHIFT) as u8;
        entry += 1;
    }
    table
};

/// For each order and each place, the new order once that place has been served.
static SERVED: [[RoundRobin; 4]; 256] = {
    let (mut table, mut entry) = ([[RoundRobin(0); 4]; 256], 0);
    while entry < 256 * 4 {
        let (order, place) = ((entry / 4) as u8, (entry % 4) as u8);
        let differs = order ^ (place * 0b01_01_01_01);
        let before = (!(differs | differs >> 1) & 0b01_01_01_01).wrapping_sub(1);
        table[entry / 4][entry % 4] =
            RoundRobin(order & before | order >> 2 & !before | place << 6);
        entry += 1;
    }
    table
};

impl RoundRobin {
    /// `order` has each number once.
    pub fn of(order: [usize; 4]) -> Self {
        Self(order.into_iter().rfold(0, |bits, number| bits << 2 | number as u8))
    }

    /// `None` unless the bits hold each number once.
    pub fn from_bits(bits: u8) -> Option<Self> {
        let order = Self(bits).order();
        (0..4).all(|number| order.contains(&number)).then_some(Self(bits))
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn order(self) -> [usize; 4] {
        [0, 1, 2, 3].map(|turn| self.at(turn))
    }

    /// Each place's *claim* to go next, as a number: the greatest wins. `ranks` has two bits for
    /// each place. A higher rank wins, and among equals the place that was served longest ago. A
    /// claim's low two bits are its place, so the greatest claim also says which place won.
    #[inline(always)]
    pub fn claims(self, ranks: u8) -> [u8; 4] {
        let [turns, ranks] =
            [CLAIMS[usize::from(self.0)], RANKS[usize::from(ranks)]].map(u32::from_le_bytes);
        (turns | ranks).to_le_bytes()
    }

    /// The order once a place has gone to the back of the queue.
    #[inline(always)]
    pub fn after(self, place: usize) -> Self {
        SERVED[usize::from(self.0)][place % 4]
    }

    const fn at(self, turn: usize) -> usize {
        self.0 as usize >> (2 * turn) & 3
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_that_is_served_goes_to_the_back() {
        let (mut order, mut queue) = (RoundRobin::of([0, 1, 2, 3]), vec![0, 1, 2, 3]);
        for place in [1, 0, 0, 3, 2, 1, 3, 1, 2, 0] {
            order = order.after(place);
            queue.retain(|&other| other != place);
            queue.push(place);
            assert_eq!(order.order(), queue[..]);
        }
    }

    #[test]
    fn a_preferred_place_jumps_the_queue() {
        let ranking = |preferred| {
            let mut claims = RoundRobin::of([0, 2, 3, 1]).claims(preferred);
            claims.sort_unstable_by(|a, b| b.cmp(a));
            assert!(claims[0] < 1 << CLAIM_BITS);
            claims.map(|claim| claim % 4)
        };
        assert_eq!(ranking(0), [0, 2, 3, 1]);
        assert_eq!(ranking(0b00_00_01_00), [1, 0, 2, 3]);
        assert_eq!(ranking(0b01_01_00_00), [2, 3, 0, 1]);
        assert_eq!(ranking(0b11_01_10_00), [3, 1, 2, 0]);
    }
}
