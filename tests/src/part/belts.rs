//! Belts and connectors.

use beltwork::{Direction, Join, Kind, PowerGroup};

use super::Filter;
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
    /// The inputs that it prefers after the first.
    pub then_prefer_in: Vec<Direction>,
    /// The outputs that it prefers after the first.
    pub then_prefer_out: Vec<Direction>,
    /// Outputs, and the items that each takes.
    pub routes: Vec<(Direction, Filter)>,
    /// The output that takes what the others cannot.
    pub overflow: Option<Direction>,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

impl Connector {
    /// A connector with no preference and no filter.
    pub fn new(outputs: impl Into<Vec<Direction>>) -> Self {
        Self { outputs: outputs.into(), ..Self::default() }
    }

    /// Its preferred inputs, from the most preferred.
    pub fn input_order(&self) -> Vec<Direction> {
        self.prefer_in.iter().chain(&self.then_prefer_in).copied().collect()
    }

    /// Its preferred outputs, from the most preferred.
    pub fn output_order(&self) -> Vec<Direction> {
        self.prefer_out.iter().chain(&self.then_prefer_out).copied().collect()
    }
}

impl Plain for Connector {
    fn to_engine(&self) -> beltwork::Part {
        let mut part = beltwork::Connector::new(self.outputs.clone());
        part = self.speed.into_iter().fold(part, beltwork::Connector::speed);
        part = part.input_order(self.input_order()).output_order(self.output_order());
        part = self.overflow.into_iter().fold(part, beltwork::Connector::overflow);
        part = self.routes.iter().fold(part, |part, (side, it)| part.route(*side, it.to_engine()));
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
        let bound = self
            .filter
            .iter_mut()
            .map(|it| &mut it.1)
            .chain(self.routes.iter_mut().map(|it| &mut it.0));
        let lists = [&mut self.outputs, &mut self.then_prefer_in, &mut self.then_prefer_out];
        let singles = [&mut self.prefer_in, &mut self.prefer_out, &mut self.overflow];
        for side in bound.chain(lists.into_iter().flatten()).chain(singles.into_iter().flatten()) {
            *side = (turn.side)(*side);
        }
    }
}
