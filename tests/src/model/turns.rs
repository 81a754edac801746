//! Which side was served longest ago.

use beltwork::Direction;

/// The four sides, from the one served longest ago to the one served last.
#[derive(Clone, Debug)]
pub struct Turns(Vec<Direction>);

impl Default for Turns {
    fn default() -> Self {
        Self(Direction::ALL.to_vec())
    }
}

impl Turns {
    /// How many sides have waited longer than this one.
    pub fn place(&self, side: Direction) -> usize {
        self.0.iter().position(|&it| it == side).expect("it has every side")
    }

    pub fn serve(&mut self, side: Direction) {
        self.0.retain(|&other| other != side);
        self.0.push(side);
    }
}
