//! Where an item came into a machine.

use std::fmt;

use crate::base::geometry::{Direction, Lane};

/// The way by which an item comes into a machine. An item from an inserter or from a
/// [put](crate::Command::Put) has no side, lane or input.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Inlet(
    /// From the lowest bits: 3 for the side, 2 for the lane, and 11 for the input. Each holds its
    /// value plus one, or zero for none.
    u16,
);

impl Inlet {
    pub(crate) fn new(side: Direction, lane: Option<Lane>, input: Option<usize>) -> Self {
        let lane = lane.map_or(0, |lane| lane as u16 + 1);
        let input = input.map_or(0, |input| input as u16 + 1);
        Self((side as u16 + 1) | lane << 3 | input << 5)
    }

    /// That of a port in a free-form world, which has a number and no side.
    pub(crate) fn of_port(number: u8, lane: Option<Lane>) -> Self {
        Self(Self::new(Direction::North, lane, Some(number.into())).0 & !7)
    }

    pub(crate) fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    pub(crate) fn bits(self) -> u16 {
        self.0
    }

    /// The side of the machine at which it comes in. One from a belt that runs east comes in at the
    /// west.
    pub fn side(self) -> Option<Direction> {
        (self.0 & 7).checked_sub(1).map(|index| Direction::from_index(index.into()))
    }

    /// Its lane, if it comes by a belt that has two.
    pub fn lane(self) -> Option<Lane> {
        (self.0 >> 3 & 3).checked_sub(1).map(|index| [Lane::Left, Lane::Right][usize::from(index)])
    }

    /// The number of the [input](crate::Station::input), if the station lists its inputs. Unlike
    /// the side, this stays the same when the station is rotated. In a free-form world it is the
    /// number of the port, and there is no side.
    pub fn input(self) -> Option<u32> {
        (self.0 >> 5).checked_sub(1).map(u32::from)
    }
}

impl fmt::Debug for Inlet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Inlet");
        fields.field("side", &self.side()).field("lane", &self.lane());
        fields.field("input", &self.input()).finish()
    }
}
