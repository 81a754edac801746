//! The parts on the toolbar.

use beltwork::{
    Assembler, Belt, Config, Connector, Crossing, Direction, Half, Inserter, Kind, Model, Part,
    PowerGroup, Processor, Sink, Source, Splitter, Station, Storage, Transform, Transformer,
    Tunnel,
};
use beltwork_scenarios::Scenario;
use serde::{Deserialize, Serialize};

use crate::input::Action;

/// How many speeds there are. Each is that many times the first.
const TIERS: u8 = 3;

/// How many numbered kinds there are to choose from in a world that names fewer than two.
const NAMELESS: u16 = 8;

/// Something to build with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tool {
    /// Belts along a drag.
    Belt,
    /// Either end of a tunnel, or both by a drag.
    Tunnel,
    /// A splitter.
    Splitter,
    /// A connector that leads ahead and to both sides.
    Connector,
    /// A crossing.
    Crossing,
    /// A swinging inserter, whose hand grows with the tier.
    Inserter,
    /// A source.
    Source,
    /// A sink.
    Sink,
    /// A processor that turns any item into the chosen one.
    Machine,
    /// A processor that sells any item.
    Market,
    /// A storage of two tiles each way.
    Storage,
    /// An assembler of two tiles each way.
    Assembler,
}

impl Tool {
    /// In the order of the toolbar.
    pub const ALL: [Self; 12] = [
        Self::Belt,
        Self::Tunnel,
        Self::Splitter,
        Self::Connector,
        Self::Crossing,
        Self::Inserter,
        Self::Source,
        Self::Sink,
        Self::Machine,
        Self::Market,
        Self::Storage,
        Self::Assembler,
    ];

    /// What it builds with some settings. Machines draw power from the mains, and belts need none.
    pub fn part(self, settings: &Settings, config: &Config) -> Part {
        let Settings { facing, item, filter, mains, .. } = *settings;
        let (tier, speed) = (f64::from(settings.tier), settings.speed(config));
        // In the edge model, the edges decide where most parts lead.
        let way = (config.model == Model::Tiles).then_some(facing);
        let processor = |transforms: &[Transform]| {
            let machine = Transformer::new(transforms.iter().copied());
            Processor::new(way, machine).speed(speed).power(mains).into()
        };
        let station = |it: Station| way.into_iter().fold(it, Station::facing);
        match self {
            Self::Belt => settings.belt(way, config).into(),
            Self::Tunnel => Tunnel::entrance(facing).speed(speed).into(),
            Self::Splitter => {
                let sort = |it: Splitter, kind| it.filter(kind, Half::Right);
                filter.into_iter().fold(Splitter::new(facing).speed(speed), sort).into()
            }
            Self::Connector => {
                let right = facing.clockwise();
                let outputs = way.map(|_| [right.opposite(), facing, right]);
                let connector = Connector::new(outputs.into_iter().flatten()).speed(speed);
                filter.into_iter().fold(connector, |it, kind| it.filter(kind, right)).into()
            }
            Self::Crossing => Crossing::new().speed(speed).into(),
            Self::Inserter => {
                let swing = 0.5_f64.max(2.0 / f64::from(config.tick_rate));
                let inserter =
                    Inserter::new(facing).swing(swing).hand(settings.tier.into()).power(mains);
                filter.into_iter().fold(inserter, Inserter::only).into()
            }
            Self::Source => Source::new(way, item).rate(4.0 * tier).power(mains).into(),
            Self::Sink => Sink::new().into(),
            Self::Machine => {
                processor(&[Transform::Wait(0.2 / tier), Transform::Become(item.into())])
            }
            Self::Market => processor(&[Transform::Sell(1)]),
            Self::Storage => station(Station::sized(2, 2, Storage::new(100))).into(),
            Self::Assembler => {
                let recipe =
                    Assembler::new(1.0 / tier).needs(settings.ingredient(), 2).makes(item, 1);
                station(Station::sized(2, 2, recipe)).power(mains).into()
            }
        }
    }

    /// Its name, and each of its settings with the action that changes it.
    pub(super) fn describe(
        self,
        settings: &Settings,
        scenario: &Scenario,
    ) -> (String, Vec<(Action, String)>) {
        let with = |verb, kind| format!("{verb} {}", scenario.name_of(kind));
        let item = (Action::NextItem, with("makes", settings.item));
        let filter = |verb, otherwise: &str| {
            let phrase = settings.filter.map_or(otherwise.to_owned(), |kind| with(verb, kind));
            (Action::NextFilter, phrase)
        };
        let tier = (Action::NextTier, format!("speed ×{}", settings.tier));
        let needs = (Action::NextFilter, with("needs", settings.ingredient()));
        let mut phrases = match self {
            Self::Belt | Self::Tunnel | Self::Crossing | Self::Market => vec![tier],
            Self::Splitter | Self::Connector => vec![filter("sorts out", "no filter"), tier],
            Self::Inserter => vec![filter("moves only", "moves any item"), tier],
            Self::Source | Self::Machine => vec![item, tier],
            Self::Assembler => vec![needs, item, tier],
            Self::Sink | Self::Storage => Vec::new(),
        };
        let config = scenario.world().config();
        let has_edges = config.model == Model::Edges;
        if self.part(settings, config).facing().is_some() || self == Self::Connector && !has_edges {
            phrases
                .push((Action::Rotate(1), format!("faces {:?}", settings.facing).to_lowercase()));
        }
        match self {
            Self::Belt if has_edges => ("Drag to set edges, or click to cycle".to_owned(), phrases),
            _ => (format!("{self:?}"), phrases),
        }
    }
}

/// What all tools build with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The way that parts face.
    pub facing: Direction,
    /// What sources and machines make.
    pub item: Kind,
    /// What filters are for, and assemblers need.
    pub filter: Option<Kind>,
    /// How many times as fast as the slowest.
    pub tier: u8,
    mains: PowerGroup,
    /// The greatest number of a kind to choose from.
    last_kind: u16,
}

impl Settings {
    pub(crate) fn new(scenario: &Scenario, mains: PowerGroup) -> Self {
        let last_kind = scenario.kinds().skip(1).last().map_or(NAMELESS - 1, |kind| kind.0);
        Self { facing: Direction::East, item: Kind(0), filter: None, tier: 1, mains, last_kind }
    }

    pub(crate) fn next_item(&mut self) {
        self.item = self.after(self.item).unwrap_or_default();
    }

    pub(crate) fn next_filter(&mut self) {
        self.filter = self.filter.map_or(Some(Kind(0)), |kind| self.after(kind));
    }

    pub(crate) fn next_tier(&mut self) {
        self.tier = self.tier % TIERS + 1;
    }

    pub(super) fn speed(&self, config: &Config) -> f64 {
        config.speed * f64::from(self.tier)
    }

    /// One of the first tier names no speed, and so is the same part as a scenario's.
    pub(super) fn belt(&self, way: Option<Direction>, config: &Config) -> Belt {
        let belt = way.map_or_else(Belt::default, Belt::new);
        if self.tier == 1 { belt } else { belt.speed(self.speed(config)) }
    }

    fn ingredient(&self) -> Kind {
        self.filter.unwrap_or(Kind(self.item.0.checked_sub(1).unwrap_or(self.last_kind)))
    }

    fn after(&self, Kind(number): Kind) -> Option<Kind> {
        (number < self.last_kind).then(|| Kind(number + 1))
    }
}
