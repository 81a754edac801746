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
    /// The sides in the order of their claims: the preferred one, then by how long each has waited.
    pub fn order(&self, preferred: Option<Direction>) -> impl Iterator<Item = Direction> {
        let others = self.0.iter().copied().filter(move |&side| Some(side) != preferred);
        preferred.into_iter().chain(others)
    }

    pub fn serve(&mut self, side: Direction) {
        self.0.retain(|&other| other != side);
        self.0.push(side);
    }
}
