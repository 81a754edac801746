//! Inserters.

use beltwork::{Direction, Kind, PowerGroup};

use super::plain::{Plain, Turn};

/// See [`beltwork::Inserter`].
#[derive(Clone, Debug, PartialEq)]
pub struct Inserter {
    /// The way that it moves items.
    pub facing: Direction,
    /// Items a second.
    pub rate: f64,
    /// The one kind that it moves, if not all.
    pub only: Option<Kind>,
    /// How many tiles behind it takes, and ahead it drops.
    pub reach: i32,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

impl Inserter {
    /// An inserter that moves items of any kind between its neighbours.
    pub fn new(facing: Direction, rate: f64) -> Self {
        Self { facing, rate, only: None, reach: 1, power: None }
    }
}

impl Plain for Inserter {
    fn to_engine(&self) -> beltwork::Part {
        let part = beltwork::Inserter::new(self.facing).rate(self.rate).reach(self.reach as u32);
        self.only.into_iter().fold(part, beltwork::Inserter::only).into()
    }

    fn map_sides(&mut self, turn: &Turn) {
        self.facing = (turn.side)(self.facing);
    }
}
