//! The round-robin order of a connector's sides.

use crate::geometry::{Direction, Sides};
use crate::wire::{Read, Reader, Wire};

/// A node's four sides, from the one served longest ago to the one served last, two bits each.
///
/// A single rotating pointer would not do: it starves a side once another is preferred or filtered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RoundRobin(u8);

/// By order, each side's rank in two bits: 3 for the one served longest ago.
static RANKS: [u8; 256] = {
    let (mut table, mut entry) = ([0; 256], 0);
    while entry < 256 * 4 {
        let (turns, place) = (entry / 4, entry % 4);
        table[turns] |= (3 - place as u8) << (2 * RoundRobin(turns as u8).at(place as u32) as u8);
        entry += 1;
    }
    table
};

/// By order and by side, the order once that side has been served.
static SERVED: [[RoundRobin; 4]; 256] = {
    let (mut table, mut entry) = ([[RoundRobin::FIRST; 4]; 256], 0);
    while entry < 256 * 4 {
        let (turns, side) = ((entry / 4) as u8, (entry % 4) as u8);
        let differs = turns ^ (side * 0b01_01_01_01);
        let before = (!(differs | differs >> 1) & 0b01_01_01_01).wrapping_sub(1);
        table[entry / 4][entry % 4] = RoundRobin(turns & before | turns >> 2 & !before | side << 6);
        entry += 1;
    }
    table
};

impl RoundRobin {
    /// North, east, south, west.
    pub const FIRST: Self = Self(0b11_10_01_00);

    pub const CLAIMS: i32 = 8;

    pub fn of(order: [Direction; 4]) -> Self {
        Self(order.into_iter().rfold(0, |bits, side| bits << 2 | side as u8))
    }

    /// A side's claim to go next, below [`Self::CLAIMS`]. The greatest is the preferred side's, and
    /// then that of the one served longest ago.
    #[inline(always)]
    pub fn claim(self, side: Direction, preferred: Sides) -> i32 {
        let rank = RANKS[usize::from(self.0)] >> (2 * side as u8) & 3;
        4 * i32::from(preferred.contains(side)) + i32::from(rank)
    }

    /// Sends a side to the back of the queue.
    #[inline(always)]
    pub fn serve(&mut self, side: Direction) {
        *self = SERVED[usize::from(self.0)][side.index()];
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    const fn at(self, place: u32) -> Direction {
        Direction::from_index(self.0 as usize >> (2 * place))
    }
}

impl Wire for RoundRobin {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.0.put(bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        let sides = |bits: u8| (0..4).map(|place| Self(bits).at(place)).collect::<Sides>();
        reader.get_if("an order of turns", |&bits| sides(bits) == Sides::ALL).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::*;
    use super::*;

    #[test]
    fn a_side_that_is_served_goes_to_the_back() {
        let mut turns = RoundRobin::FIRST;
        let mut queue = Direction::ALL.to_vec();
        for side in [East, North, North, West, South, East, West, East, South, North] {
            turns.serve(side);
            queue.retain(|&other| other != side);
            queue.push(side);
            assert_eq!([0, 1, 2, 3].map(|place| turns.at(place)), queue[..]);
        }
    }

    #[test]
    fn a_preferred_side_jumps_the_queue() {
        let mut turns = RoundRobin::FIRST;
        turns.serve(East);
        let claims = |preferred| Direction::ALL.map(|side| turns.claim(side, preferred));
        assert_eq!(claims(Sides::NONE), [3, 0, 2, 1]);
        assert_eq!(claims(Sides::only(East)), [3, 4, 2, 1]);
    }
}
