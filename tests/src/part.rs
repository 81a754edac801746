//! Parts as plain data, since the engine's own descriptions cannot be read back.

use beltwork::{Direction, Item, Join, Kind};

/// Anything that can be built.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// Carries items.
    Belt(Belt),
    /// Merges, splits and sorts.
    Connector(Connector),
    /// Makes items.
    Source(Source),
    /// Consumes items.
    Sink(Sink),
}

/// See [`beltwork::Belt`].
#[derive(Clone, Debug, PartialEq)]
pub struct Belt {
    /// Its output.
    pub facing: Direction,
    /// Tiles a second, if not the world's.
    pub speed: Option<f64>,
    /// How it merges, if not as the world does.
    pub join: Option<Join>,
}

/// See [`beltwork::Connector`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Connector {
    /// The sides that items leave by.
    pub outputs: Vec<Direction>,
    /// Tiles a second, if not the world's.
    pub speed: Option<f64>,
    /// The input that wins ties.
    pub prefer_in: Option<Direction>,
    /// The output that is tried first.
    pub prefer_out: Option<Direction>,
    /// Kinds, each named once, and the outputs that they are bound to.
    pub filter: Vec<(Kind, Direction)>,
}

/// See [`beltwork::Source`].
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// Its output.
    pub facing: Direction,
    /// What it gives, again and again.
    pub items: Vec<Item>,
    /// Items a second, if limited.
    pub rate: Option<f64>,
    /// Items in all, if limited.
    pub count: Option<u64>,
    /// Seconds before it starts.
    pub delay: f64,
}

/// See [`beltwork::Sink`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sink {
    /// Items a second, if limited.
    pub rate: Option<f64>,
}

impl Belt {
    /// A belt with the world's speed and way of joining.
    pub fn new(facing: Direction) -> Self {
        Self { facing, speed: None, join: None }
    }
}

impl Connector {
    /// A connector with no preference and no filter.
    pub fn new(outputs: impl Into<Vec<Direction>>) -> Self {
        Self { outputs: outputs.into(), ..Self::default() }
    }
}

impl Source {
    /// An endless source of one item.
    pub fn new(facing: Direction, item: impl Into<Item>) -> Self {
        Self { facing, items: vec![item.into()], rate: None, count: None, delay: 0.0 }
    }
}

impl Part {
    /// Whether items leave by this side.
    pub fn has_output(&self, side: Direction) -> bool {
        match self {
            Self::Belt(Belt { facing, .. }) | Self::Source(Source { facing, .. }) => {
                side == *facing
            }
            Self::Connector(connector) => connector.outputs.contains(&side),
            Self::Sink(_) => false,
        }
    }

    /// Whether items may come in by this side.
    pub fn has_input(&self, side: Direction) -> bool {
        !matches!(self, Self::Source(_)) && !self.has_output(side)
    }

    /// Turns every side that the part names a quarter turn clockwise.
    pub fn rotate(&mut self) {
        let turn = |side: &mut Direction| *side = side.clockwise();
        match self {
            Self::Belt(Belt { facing, .. }) | Self::Source(Source { facing, .. }) => turn(facing),
            Self::Connector(Connector { outputs, prefer_in, prefer_out, filter, .. }) => {
                outputs.iter_mut().chain(prefer_in).chain(prefer_out).for_each(turn);
                filter.iter_mut().map(|(_, side)| side).for_each(turn);
            }
            Self::Sink(_) => {}
        }
    }

    /// The same part, as the engine takes it.
    pub fn to_engine(&self) -> beltwork::Part {
        match self {
            Self::Belt(belt) => {
                let mut part = beltwork::Belt::new(belt.facing);
                part = belt.speed.into_iter().fold(part, beltwork::Belt::speed);
                belt.join.into_iter().fold(part, beltwork::Belt::join).into()
            }
            Self::Connector(connector) => {
                let mut part = beltwork::Connector::new(connector.outputs.clone());
                part = connector.speed.into_iter().fold(part, beltwork::Connector::speed);
                part = connector.prefer_in.into_iter().fold(part, beltwork::Connector::prefer_in);
                part = connector.prefer_out.into_iter().fold(part, beltwork::Connector::prefer_out);
                let bindings = connector.filter.iter();
                bindings.fold(part, |part, &(kind, side)| part.filter(kind, side)).into()
            }
            Self::Source(source) => {
                let mut part = beltwork::Source::cycling(source.facing, source.items.clone());
                part = source.rate.into_iter().fold(part, beltwork::Source::rate);
                part = source.count.into_iter().fold(part, beltwork::Source::count);
                part.delay(source.delay).into()
            }
            Self::Sink(sink) => {
                sink.rate.into_iter().fold(beltwork::Sink::new(), beltwork::Sink::rate).into()
            }
        }
    }
}

macro_rules! into_part {
    ($($variant:ident),*) => {$(
        impl From<$variant> for Part {
            fn from(part: $variant) -> Self {
                Self::$variant(part)
            }
        }
    )*};
}
into_part!(Belt, Connector, Source, Sink);
