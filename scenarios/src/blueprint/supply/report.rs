//! What a player is told of a factory's inputs and outputs.

use beltwork::Tile;

use crate::blueprint::piece::Name;

/// A place where items enter a factory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Supply {
    /// The first tile of the belt, the chest, or the middle of the first drill.
    pub tile: Tile,
    /// What stands there.
    pub origin: Origin,
    /// For a belt, the items of its left and right lanes. Otherwise, all its items.
    pub items: Vec<Option<String>>,
    /// How the items were chosen.
    pub basis: Basis,
}

/// What a [`Supply`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// A belt that is fed all that it will take.
    Belt,
    /// A chest that never runs out.
    Chest,
    /// This many drills, which mine onto one lane.
    Drills(usize),
}

/// How the items of a [`Supply`] were chosen, from the most certain way to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Basis {
    /// They are in [`Options::feeds`](crate::Options::feeds).
    Given,
    /// A constant combinator or a chest's own settings name them.
    Label,
    /// The machines downstream need them, and nothing upstream makes them.
    Needed,
    /// Other items would have fitted as well.
    Guessed,
}

/// A place where products leave a factory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drain {
    /// The last tile of a belt, or a chest that is kept empty.
    pub tile: Tile,
    /// What can get there.
    pub items: Vec<String>,
}

impl Supply {
    pub(super) fn new(tile: Tile, origin: Origin, items: &[Option<Name>], basis: Basis) -> Self {
        let items = items.iter().map(|it| it.as_deref().map(str::to_owned)).collect();
        Self { tile, origin, items, basis }
    }

    /// Its items as a [`Given`](crate::Given) has them, as in `iron-ore`, `iron-ore,coal` or
    /// `-,coal`.
    pub fn cargo(&self) -> String {
        let mut items: Vec<_> = self.items.iter().map(|it| it.as_deref().unwrap_or("-")).collect();
        items.dedup();
        items.join(",")
    }
}
