//! A part once it has been checked: integers only, with the world's defaults filled in.

use std::sync::Arc;

use crate::config::Config;
use crate::digest::Digest;
use crate::error::{Error, Problem};
use crate::geometry::{Direction, Sides};
use crate::item::{Item, Kind};
use crate::part::{Connector, Join, Part};
use crate::units::{self, Rate, Speed};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Spec {
    Belt { facing: Direction, speed: Speed, join: Join },
    Connector { speed: Speed, policy: Policy },
    Source { facing: Direction, supply: Arc<Supply> },
    Sink { rate: Option<Rate> },
}

/// How a connector chooses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Policy {
    pub outputs: Sides,
    pub prefer_in: Option<Direction>,
    pub prefer_out: Option<Direction>,
    pub filter: Option<Arc<Filter>>,
}

/// Kinds that are bound to outputs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Filter {
    /// Sorted by kind.
    bound: Box<[(Kind, Direction)]>,
    /// The outputs for all other kinds.
    others: Sides,
}

/// What a source gives, and when.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Supply {
    pub items: Box<[Item]>,
    pub rate: Option<Rate>,
    pub count: Option<u64>,
    pub delay: u64,
}

impl Spec {
    pub fn new(part: &Part, config: &Config) -> Result<Self, Error> {
        let speed = |own: Option<f64>| Speed::new(own.unwrap_or(config.speed), config.tick_rate);
        let rate = |own: Option<f64>| own.map(|rate| Rate::new(rate, config.tick_rate)).transpose();
        Ok(match part {
            Part::Belt(belt) => Self::Belt {
                facing: belt.facing,
                speed: speed(belt.speed)?,
                join: belt.join.unwrap_or(config.join),
            },
            Part::Connector(connector) => {
                Self::Connector { speed: speed(connector.speed)?, policy: Policy::new(connector)? }
            }
            Part::Source(source) if source.items.is_empty() => {
                return Err(Error::new("item", Problem::Empty));
            }
            Part::Source(source) => Self::Source {
                facing: source.facing,
                supply: Arc::new(Supply {
                    items: source.items.as_slice().into(),
                    rate: rate(source.rate)?,
                    count: source.count,
                    delay: units::ticks("delay", source.delay, config.tick_rate)?,
                }),
            },
            Part::Sink(sink) => Self::Sink { rate: rate(sink.rate)? },
        })
    }

    /// The sides by which items may leave.
    pub fn outputs(&self) -> Sides {
        match self {
            Self::Belt { facing, .. } | Self::Source { facing, .. } => Sides::only(*facing),
            Self::Connector { policy, .. } => policy.outputs,
            Self::Sink { .. } => Sides::NONE,
        }
    }

    /// The sides by which items may come in.
    pub fn inputs(&self) -> Sides {
        match self {
            Self::Source { .. } => Sides::NONE,
            _ => Sides::ALL - self.outputs(),
        }
    }

    /// The speed of a part that carries items.
    pub fn speed(&self) -> Option<Speed> {
        match self {
            Self::Belt { speed, .. } | Self::Connector { speed, .. } => Some(*speed),
            Self::Source { .. } | Self::Sink { .. } => None,
        }
    }

    pub fn clockwise(&self) -> Self {
        let mut turned = self.clone();
        match &mut turned {
            Self::Belt { facing, .. } | Self::Source { facing, .. } => *facing = facing.clockwise(),
            Self::Connector { policy, .. } => *policy = policy.clockwise(),
            Self::Sink { .. } => {}
        }
        turned
    }

    pub fn digest(&self) -> Digest {
        let speed = self.speed().map(|speed| speed.units().cast_unsigned());
        let digest = Digest::default().and(self.outputs().bits()).and_maybe(speed);
        match self {
            Self::Belt { join, .. } => digest.and(0u8).and(*join == Join::SideLoad),
            Self::Connector { policy, .. } => digest.and(1u8).and(policy.digest()),
            Self::Source { supply, .. } => digest.and(2u8).and(supply.digest()),
            Self::Sink { rate } => digest.and(3u8).and_maybe(rate.map(|rate| rate.per_tick)),
        }
    }
}

impl Policy {
    fn new(connector: &Connector) -> Result<Self, Error> {
        let &Connector { outputs, prefer_in, prefer_out, ref filter, .. } = connector;
        let filtered: Sides = filter.values().copied().collect();
        let faults = [
            (outputs.is_empty(), "outputs", Problem::Empty),
            (
                prefer_in.is_some_and(|side| outputs.contains(side)),
                "prefer_in",
                Problem::NotAnInput,
            ),
            (!(Sides::from(prefer_out) - outputs).is_empty(), "prefer_out", Problem::NotAnOutput),
            (!(filtered - outputs).is_empty(), "filter", Problem::NotAnOutput),
        ];
        if let Some((_, setting, problem)) = faults.into_iter().find(|&(found, ..)| found) {
            return Err(Error::new(setting, problem));
        }
        let filter = (!filter.is_empty()).then(|| {
            let bound = filter.iter().map(|(&kind, &side)| (kind, side)).collect();
            Arc::new(Filter { bound, others: outputs - filtered })
        });
        Ok(Self { outputs, prefer_in, prefer_out, filter })
    }

    /// The policy of a belt that is fed from several sides.
    pub fn of_join(facing: Direction, join: Join) -> Self {
        let prefer_in = (join == Join::SideLoad).then_some(facing.opposite());
        Self { outputs: Sides::only(facing), prefer_in, prefer_out: None, filter: None }
    }

    fn clockwise(&self) -> Self {
        let filter = self.filter.as_ref().map(|filter| {
            let bound = filter.bound.iter().map(|&(kind, side)| (kind, side.clockwise())).collect();
            Arc::new(Filter { bound, others: filter.others.clockwise() })
        });
        Self {
            outputs: self.outputs.clockwise(),
            prefer_in: self.prefer_in.map(Direction::clockwise),
            prefer_out: self.prefer_out.map(Direction::clockwise),
            filter,
        }
    }

    fn digest(&self) -> Digest {
        let preferences = Digest::default()
            .and(Sides::from(self.prefer_in).bits())
            .and(Sides::from(self.prefer_out).bits());
        let bound = self.filter.iter().flat_map(|filter| &filter.bound);
        bound.fold(preferences, |digest, &(kind, side)| digest.and(kind.0).and(side as u8))
    }
}

impl Filter {
    /// The outputs that a kind may take.
    pub fn outputs_for(&self, kind: Kind) -> Sides {
        match self.bound.binary_search_by_key(&kind, |&(kind, _)| kind) {
            Ok(index) => Sides::only(self.bound[index].1),
            Err(_) => self.others,
        }
    }
}

impl Supply {
    fn digest(&self) -> Digest {
        let timing = Digest::default()
            .and_maybe(self.rate.map(|rate| rate.per_tick))
            .and_maybe(self.count)
            .and(self.delay);
        self.items.iter().fold(timing, |digest, item| digest.and(item.kind().0).and(item.payload()))
    }
}
