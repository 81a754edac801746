//! Belts and connectors.

use beltwork::{Direction, Join, Kind, PowerGroup};

use super::plain::{Plain, Port, Turn, sides};

/// See [`beltwork::Belt`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Belt {
    /// Its declared output.
    pub facing: Option<Direction>,
    /// Tiles a second, if not the world's.
    pub speed: Option<f64>,
    /// How it merges, if not as the world does.
    pub join: Option<Join>,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

impl Belt {
    /// A belt with the world's speed and way of joining.
    pub fn new(facing: Direction) -> Self {
        Self { facing: Some(facing), ..Self::default() }
    }
}

impl Plain for Belt {
    fn to_engine(&self) -> beltwork::Part {
        let mut part = self.facing.map(beltwork::Belt::new).unwrap_or_default();
        part = self.speed.into_iter().fold(part, beltwork::Belt::speed);
        self.join.into_iter().fold(part, beltwork::Belt::join).into()
    }

    fn speed(&self) -> Option<f64> {
        self.speed
    }

    fn declared(&self) -> Vec<Port> {
        sides(self.facing)
    }

    fn map_sides(&mut self, turn: &Turn) {
        self.facing = self.facing.map(turn.side);
    }
}

/// See [`beltwork::Connector`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Connector {
    /// Its declared outputs.
    pub outputs: Vec<Direction>,
    /// Tiles a second, if not the world's.
    pub speed: Option<f64>,
    /// The input that wins ties.
    pub prefer_in: Option<Direction>,
    /// The output that is tried first.
    pub prefer_out: Option<Direction>,
    /// Kinds, each named once, and the outputs that they are bound to.
    pub filter: Vec<(Kind, Direction)>,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

impl Connector {
    /// A connector with no preference and no filter.
    pub fn new(outputs: impl Into<Vec<Direction>>) -> Self {
        Self { outputs: outputs.into(), ..Self::default() }
    }
}

impl Plain for Connector {
    fn to_engine(&self) -> beltwork::Part {
        let mut part = beltwork::Connector::new(self.outputs.clone());
        part = self.speed.into_iter().fold(part, beltwork::Connector::speed);
        part = self.prefer_in.into_iter().fold(part, beltwork::Connector::prefer_in);
        part = self.prefer_out.into_iter().fold(part, beltwork::Connector::prefer_out);
        let bindings = self.filter.iter();
        bindings.fold(part, |part, &(kind, side)| part.filter(kind, side)).into()
    }

    fn speed(&self) -> Option<f64> {
        self.speed
    }

    fn declared(&self) -> Vec<Port> {
        sides(self.outputs.clone())
    }

    fn map_sides(&mut self, turn: &Turn) {
        let Self { outputs, prefer_in, prefer_out, filter, .. } = self;
        let bound = filter.iter_mut().map(|(_, side)| side);
        for side in bound.chain(outputs).chain(prefer_in).chain(prefer_out) {
            *side = (turn.side)(*side);
        }
    }
}
