//! Inserters.

use beltwork::{Direction, DropLane, Kind, PowerGroup, Tile};

use super::plain::{Plain, Turn, ahead, shifted};

/// See [`beltwork::Inserter`].
#[derive(Clone, Debug, PartialEq)]
pub struct Inserter {
    /// The way that it moves items.
    pub facing: Direction,
    /// Items a second, if it is instant.
    pub rate: f64,
    /// Its arm, unless it is instant.
    pub arm: Option<Arm>,
    /// The kinds that it moves.
    pub kinds: Kinds,
    /// How many tiles behind it takes, and ahead it drops.
    pub reach: i32,
    /// The tile that it takes from, counted from its own, if not the one behind.
    pub pickup_at: Option<Tile>,
    /// The tile that it drops on, if not the one ahead.
    pub drop_at: Option<Tile>,
    /// The lane that it drops on.
    pub drop_lane: DropLane,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

/// The settings of an inserter that swings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arm {
    /// The seconds of a whole cycle.
    pub swing: f64,
    /// How many items it carries.
    pub hand: usize,
    /// The largest stack that it puts on a belt.
    pub stack: usize,
    /// Whether it waits for a full hand.
    pub full_hand: bool,
}

/// Which kinds an inserter moves.
#[derive(Clone, Debug, PartialEq)]
pub enum Kinds {
    /// Any.
    All,
    /// Just this one.
    Only(Kind),
    /// Just these.
    AnyOf(Vec<Kind>),
    /// All but these.
    Except(Vec<Kind>),
}

impl Kinds {
    /// Whether it moves this one.
    pub fn has(&self, kind: Kind) -> bool {
        match self {
            Self::All => true,
            Self::Only(only) => kind == *only,
            Self::AnyOf(kinds) => kinds.contains(&kind),
            Self::Except(kinds) => !kinds.contains(&kind),
        }
    }
}

impl Inserter {
    /// An instant inserter that moves items of any kind between its neighbours.
    pub fn new(facing: Direction, rate: f64) -> Self {
        let (arm, pickup_at, drop_at, drop_lane, power) = Default::default();
        Self {
            facing,
            rate,
            arm,
            kinds: Kinds::All,
            reach: 1,
            pickup_at,
            drop_at,
            drop_lane,
            power,
        }
    }

    /// Likewise one that swings, with a hand of this size.
    pub fn swinging(facing: Direction, swing: f64, hand: usize) -> Self {
        let arm = Some(Arm { swing, hand, stack: 1, full_hand: false });
        Self { arm, ..Self::new(facing, 1.0) }
    }

    /// The tile that it takes from, if it stands on `at`.
    pub fn pickup(&self, at: Tile) -> Tile {
        self.pickup_at.map_or(ahead(at, self.facing, -self.reach), |offset| shifted(offset, at))
    }

    /// The tile that it drops on, if it stands on `at`.
    pub fn drop(&self, at: Tile) -> Tile {
        self.drop_at.map_or(ahead(at, self.facing, self.reach), |offset| shifted(offset, at))
    }
}

impl Plain for Inserter {
    fn to_engine(&self) -> beltwork::Part {
        let mut part = beltwork::Inserter::new(self.facing).reach(self.reach as u32);
        part = match self.arm {
            None => part.rate(self.rate),
            Some(Arm { swing, hand, stack, full_hand }) => {
                part.swing(swing).hand(hand as u32).stack(stack as u32).full_hand(full_hand)
            }
        };
        part = match self.kinds.clone() {
            Kinds::All => part,
            Kinds::Only(kind) => part.only(kind),
            Kinds::AnyOf(kinds) => part.any_of(kinds),
            Kinds::Except(kinds) => part.except(kinds),
        };
        part = self.pickup_at.into_iter().fold(part, beltwork::Inserter::pickup_at);
        part = self.drop_at.into_iter().fold(part, beltwork::Inserter::drop_at);
        part.drop_lane(self.drop_lane).into()
    }

    fn map_sides(&mut self, turn: &Turn) {
        self.facing = (turn.side)(self.facing);
        (self.pickup_at, self.drop_at) =
            (self.pickup_at.map(turn.tile), self.drop_at.map(turn.tile));
        self.drop_lane = match self.drop_lane {
            DropLane::Left if turn.is_mirror => DropLane::Right,
            DropLane::Right if turn.is_mirror => DropLane::Left,
            same => same,
        };
    }
}
