//! The parts that take items across and under belts.

use beltwork::{Direction, Half, Kind, PowerGroup, Tile};

use super::Filter;
use super::plain::{Plain, Port, Turn, sides};

/// See [`beltwork::Splitter`].
#[derive(Clone, Debug, PartialEq)]
pub struct Splitter {
    /// The way that items pass through it.
    pub facing: Direction,
    /// Tiles a second, if not the world's.
    pub speed: Option<f64>,
    /// The input that wins ties.
    pub prefer_in: Option<Half>,
    /// The output that is tried first.
    pub prefer_out: Option<Half>,
    /// Kinds, each named once, and the outputs that they are bound to.
    pub filter: Vec<(Kind, Half)>,
    /// Outputs, and the items that each takes.
    pub routes: Vec<(Half, Filter)>,
    /// The output that takes what the other cannot.
    pub overflow: Option<Half>,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

impl Splitter {
    /// A splitter with no preference and no filter.
    pub fn new(facing: Direction) -> Self {
        let (speed, prefer_in, prefer_out, filter, routes, overflow, power) = Default::default();
        Self { facing, speed, prefer_in, prefer_out, filter, routes, overflow, power }
    }
}

impl Plain for Splitter {
    fn to_engine(&self) -> beltwork::Part {
        let mut part = beltwork::Splitter::new(self.facing);
        part = self.speed.into_iter().fold(part, beltwork::Splitter::speed);
        part = self.prefer_in.into_iter().fold(part, beltwork::Splitter::prefer_in);
        part = self.prefer_out.into_iter().fold(part, beltwork::Splitter::prefer_out);
        part = self.overflow.into_iter().fold(part, beltwork::Splitter::overflow);
        part = self.routes.iter().fold(part, |part, (half, it)| part.route(*half, it.to_engine()));
        self.filter.iter().fold(part, |part, &(kind, half)| part.filter(kind, half)).into()
    }

    fn speed(&self) -> Option<f64> {
        self.speed
    }

    fn size(&self) -> (i32, i32) {
        if matches!(self.facing, Direction::North | Direction::South) { (2, 1) } else { (1, 2) }
    }

    fn declared(&self) -> Vec<Port> {
        let (width, height) = self.size();
        vec![(Tile::default(), self.facing), (Tile::new(width - 1, height - 1), self.facing)]
    }

    fn map_sides(&mut self, turn: &Turn) {
        let Self { facing, prefer_in, prefer_out, filter, routes, overflow, .. } = self;
        *facing = (turn.side)(*facing);
        let bound =
            filter.iter_mut().map(|(_, half)| half).chain(routes.iter_mut().map(|it| &mut it.0));
        bound
            .chain(prefer_in)
            .chain(prefer_out)
            .chain(overflow)
            .for_each(|half| *half = turn.half(*half));
    }
}

/// See [`beltwork::Tunnel`].
#[derive(Clone, Debug, PartialEq)]
pub struct Tunnel {
    /// The way that items travel.
    pub facing: Direction,
    /// Whether items come up here.
    pub is_exit: bool,
    /// How many tiles away its other end may be.
    pub reach: i32,
    /// Tiles a second, if not the world's.
    pub speed: Option<f64>,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

impl Tunnel {
    /// An entrance with the world's speed, and a reach of 5.
    pub fn entrance(facing: Direction) -> Self {
        Self { facing, is_exit: false, reach: 5, speed: None, power: None }
    }

    /// An exit that pairs with such an entrance.
    pub fn exit(facing: Direction) -> Self {
        Self { is_exit: true, ..Self::entrance(facing) }
    }
}

impl Plain for Tunnel {
    fn to_engine(&self) -> beltwork::Part {
        let end = if self.is_exit { beltwork::Tunnel::exit } else { beltwork::Tunnel::entrance };
        let part = end(self.facing).reach(self.reach as u32);
        self.speed.into_iter().fold(part, beltwork::Tunnel::speed).into()
    }

    fn speed(&self) -> Option<f64> {
        self.speed
    }

    fn declared(&self) -> Vec<Port> {
        sides([self.facing])
    }

    fn map_sides(&mut self, turn: &Turn) {
        self.facing = (turn.side)(self.facing);
    }
}

/// See [`beltwork::Crossing`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crossing {
    /// Tiles a second, if not the world's.
    pub speed: Option<f64>,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

impl Plain for Crossing {
    fn to_engine(&self) -> beltwork::Part {
        self.speed.into_iter().fold(beltwork::Crossing::new(), beltwork::Crossing::speed).into()
    }

    fn speed(&self) -> Option<f64> {
        self.speed
    }
}

/// See [`beltwork::Link`].
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The way that items travel on its tile.
    pub facing: Direction,
    /// Whether items leave it here.
    pub is_exit: bool,
    /// Its other end, counted from its own tile.
    pub other_end: Tile,
    /// Tiles from the entrance's back to the exit's front. An exit's is 1.
    pub length: f64,
    /// Tiles a second, if not the world's.
    pub speed: Option<f64>,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

impl Link {
    /// An entrance of length 1 with the world's speed.
    pub fn entrance(facing: Direction, other_end: Tile) -> Self {
        Self { facing, is_exit: false, other_end, length: 1.0, speed: None, power: None }
    }

    /// An exit with the world's speed.
    pub fn exit(facing: Direction, other_end: Tile) -> Self {
        Self { is_exit: true, ..Self::entrance(facing, other_end) }
    }
}

impl Plain for Link {
    fn to_engine(&self) -> beltwork::Part {
        let end = if self.is_exit { beltwork::Link::exit } else { beltwork::Link::entrance };
        let part = end(self.facing, self.other_end).length(self.length);
        self.speed.into_iter().fold(part, beltwork::Link::speed).into()
    }

    fn speed(&self) -> Option<f64> {
        self.speed
    }

    fn declared(&self) -> Vec<Port> {
        sides([self.facing])
    }

    fn map_sides(&mut self, turn: &Turn) {
        self.facing = (turn.side)(self.facing);
        self.other_end = (turn.tile)(self.other_end);
    }
}
