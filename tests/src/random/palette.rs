//! Random settings, and random parts that suit them.

use beltwork::{Config, Direction, Item, Join, Kind, Lane, Model, PowerGroup, Tag, Tile};

use super::dice::Dice;
use crate::model::TILE;
use crate::part::{Belt, Connector, Filter, Link, Part, Processor, Sink, Source, Station};
use crate::script::{Edit, Fill};

pub(super) const KINDS: [Kind; 3] = [Kind(0), Kind(1), Kind(u16::MAX)];
const GROUPS: [PowerGroup; 3] = [PowerGroup(0), PowerGroup(1), PowerGroup(u32::MAX)];
const JOINS: [Join; 2] = [Join::Fair, Join::SideLoad];

fn tag(dice: &mut Dice) -> Tag {
    Tag(dice.pick(&[0, 0, 7, u16::MAX]))
}

/// Mostly none, and otherwise a few filters for some of these outputs.
pub(super) fn routes<T: Copy>(dice: &mut Dice, outputs: &[T]) -> Vec<(T, Filter)> {
    let count = dice.maybe(15, |dice| dice.roll(1..=3)).unwrap_or(0);
    let filter = |dice: &mut Dice| Filter {
        kinds: KINDS.into_iter().filter(|_| dice.percent(50)).collect(),
        is_except: dice.percent(50),
        payload: dice.maybe(30, |dice| dice.pick(&[[3, 0, 1], [u64::MAX, 1, u64::MAX], [6, 2, 4]])),
    };
    (0..count).map(|_| (dice.pick(outputs), filter(dice))).collect()
}

/// The settings of one world, and the habits that its parts share.
#[derive(Clone, Debug)]
pub struct Palette {
    /// The settings.
    pub config: Config,
    /// How many rates in a hundred leave hundreds of ticks between items.
    pub(super) trickles: usize,
    /// How many belts in a hundred are processors instead. Stations are more common still.
    pub(super) machines: usize,
    /// How many machines in a hundred are ports.
    pub(super) ports: usize,
    /// How many additions in a hundred are splitters, tunnels, links or crossings.
    pub(super) routing: usize,
    /// How many additions in a hundred are inserters.
    pub(super) inserters: usize,
    /// The speeds and reaches that tunnels have. There are few, so that ends meet their like.
    pub(super) tiers: Vec<(Option<f64>, i32)>,
    /// How many parts in a hundred are in a power group.
    pub(super) powered: usize,
    /// The power groups that parts are in.
    pub(super) groups: &'static [PowerGroup],
    /// How many parts in a hundred have a speed of their own.
    pub(super) own_speeds: usize,
    /// How many items in a hundred have a payload. The engine stores none until it meets one.
    payloads: usize,
}

impl Palette {
    /// Any settings, with one of these numbers of items to a tile.
    pub fn new(dice: &mut Dice, items_per_tile: &[u32]) -> Self {
        let mut config = Config::default();
        config.tick_rate = dice.pick(&[1, 30, 60, 60, 144, 10_000]);
        config.items_per_tile = dice.pick(items_per_tile);
        config.lanes = dice.pick(&[1, 1, 1, 2, 2]);
        config.join = dice.pick(&JOINS);
        config.model = dice.pick(&[Model::Tiles, Model::Tiles, Model::Edges]);
        let (machines, powered) = (dice.pick(&[0, 0, 4, 15]), dice.pick(&[0, 0, 10, 40, 100]));
        let own_speeds = dice.pick(&[0, 0, 5, 25, 100]);
        let mut palette = Self {
            config,
            trickles: 10,
            machines,
            ports: 8,
            routing: dice.pick(&[0, 0, 15, 40]),
            inserters: dice.pick(&[0, 0, 10, 30]),
            tiers: Vec::new(),
            powered,
            groups: &GROUPS,
            own_speeds,
            payloads: dice.pick(&[0, 10, 100]),
        };
        palette.config.speed = palette.speed(dice);
        for _ in 0..dice.roll(1..=3) {
            palette.tiers.push((palette.own_speed(dice), dice.pick(&[1, 2, 3, 5, 5, 9, 30, 64])));
        }
        palette
    }

    /// For more parts in a world whose settings are already chosen.
    pub fn with_config(config: Config) -> Self {
        Self {
            config,
            trickles: 10,
            machines: 20,
            ports: 8,
            routing: 20,
            inserters: 10,
            tiers: vec![(None, 5)],
            powered: 20,
            groups: &GROUPS,
            own_speeds: 25,
            payloads: 10,
        }
    }

    /// Any speed. Round ones make ties and land items on borders, and the others do neither.
    pub fn speed(&self, dice: &mut Dice) -> f64 {
        let units = match dice.below(40) {
            0 => dice.pick(&[1, 2, 100, 225]),
            1..=3 => dice.roll(100..=2000),
            4..=20 => dice.roll(2000..=28_800),
            _ => dice.pick(&[1920, 3600, 7200, 9600, 14_400, 19_200, 28_800, 28_800]),
        };
        f64::from(units) * f64::from(self.config.tick_rate) / TILE as f64
    }

    /// Items a second: from a trickle to more than a belt carries.
    pub fn rate(&self, dice: &mut Dice) -> f64 {
        let belt = self.config.speed * f64::from(self.config.items_per_tile);
        let tick_rate = f64::from(self.config.tick_rate);
        let rate = if dice.percent(self.trickles) {
            tick_rate / f64::from(dice.roll(200..=550))
        } else if dice.percent(30) {
            tick_rate * dice.pick(&[0.1, 0.25, 0.5, 1.0, 2.0])
        } else {
            belt * (0.02 + 1.2 * dice.fraction())
        };
        rate.min(1e6)
    }

    /// Any item.
    pub fn item(&self, dice: &mut Dice) -> Item {
        let payload = dice.maybe(self.payloads, Dice::bits).unwrap_or(0);
        Item::new(dice.pick(&KINDS)).with_payload(payload)
    }

    /// Any belt that faces this way.
    pub fn belt(&self, dice: &mut Dice, facing: Direction) -> Belt {
        Belt {
            facing: Some(facing),
            speed: self.own_speed(dice),
            join: dice.maybe(15, |it| it.pick(&JOINS)),
            power: self.group(dice),
        }
    }

    /// Any connector with these outputs.
    pub fn connector(&self, dice: &mut Dice, outputs: Vec<Direction>) -> Connector {
        let mut inputs =
            Vec::from_iter(Direction::ALL.into_iter().filter(|side| !outputs.contains(side)));
        let mut order = outputs.clone();
        dice.shuffle(&mut inputs);
        dice.shuffle(&mut order);
        let overflow = dice.maybe(15, |_| order.remove(0));
        inputs.truncate(dice.pick(&[0, 0, 0, 0, 0, 0, 1, 1, 1, 3]));
        order.truncate(dice.pick(&[0, 0, 0, 0, 0, 0, 1, 1, 1, 3]));
        let bound = if dice.percent(25) { dice.below(3) + 1 } else { 0 };
        Connector {
            speed: self.own_speed(dice),
            prefer_in: inputs.first().copied(),
            prefer_out: order.first().copied(),
            then_prefer_in: inputs.into_iter().skip(1).collect(),
            then_prefer_out: order.into_iter().skip(1).collect(),
            filter: KINDS[..bound].iter().map(|&kind| (kind, dice.pick(&outputs))).collect(),
            routes: routes(dice, &outputs),
            overflow,
            outputs,
            power: self.group(dice),
        }
    }

    /// Any source that faces this way.
    pub fn source(&self, dice: &mut Dice, facing: Direction) -> Source {
        let longest = f64::from(dice.pick(&[3, 40, 300])) / f64::from(self.config.tick_rate);
        let source = Source {
            facing: Some(facing),
            power: self.group(dice),
            items: (0..dice.roll(1..=5)).map(|_| self.item(dice)).collect(),
            rate: dice.maybe(40, |dice| self.rate(dice)),
            count: dice.maybe(20, |dice| dice.below(40) as u64),
            delay: dice.maybe(20, |dice| longest * dice.fraction()).unwrap_or(0.0),
            stack: dice.maybe(15, |dice| dice.pick(&[2, 3, 4, 7])).unwrap_or(1),
            lane: self.lane(dice),
            first_lane: None,
            tag: tag(dice),
        };
        match source.items.len() {
            2 => Source { first_lane: source.lane, lane: None, ..source },
            _ => source,
        }
    }

    /// Any sink of this size.
    pub fn sink(&self, dice: &mut Dice, size: (i32, i32)) -> Sink {
        let rate = dice.maybe(50, |dice| self.rate(dice));
        Sink { size, rate, lane: self.lane(dice), tag: tag(dice), power: self.group(dice) }
    }

    /// Any processor that faces this way.
    pub fn processor(&self, dice: &mut Dice, facing: Direction) -> Processor {
        let (speed, power) = (self.own_speed(dice), self.group(dice));
        Processor { speed, power, tag: tag(dice), ..Processor::new(facing, self.program(dice, 1)) }
    }

    /// Any station of this size.
    pub fn station(&self, dice: &mut Dice, size: (i32, i32)) -> Station {
        let mut exits: Vec<_> =
            Part::from(Sink { size, ..Sink::default() }).border(Tile::default()).collect();
        dice.shuffle(&mut exits);
        let mut others = exits.split_off(dice.pick(&[0, 1, 1, 1, 2, 2, 2, 3]));
        others.retain(|_| dice.percent(75));
        let lots = dice.pick(&[0, 0, 1, 3]);
        Station {
            program: self.program(dice, exits.len() as u32),
            stock: (0..lots).map(|_| (self.item(dice), dice.pick(&[1, 2, 9]))).collect(),
            power: self.group(dice),
            size,
            exits,
            inputs: dice.percent(20).then_some(others),
            backlog: dice.maybe(25, |dice| dice.pick(&[0, 1, 3, 20])),
            tag: tag(dice),
        }
    }

    /// The size of a sink or station.
    pub fn size(&self, dice: &mut Dice) -> (i32, i32) {
        dice.maybe(35, |dice| (dice.roll(1..=3), dice.roll(1..=3))).unwrap_or((1, 1))
    }

    /// Any part at all.
    pub fn part(&self, dice: &mut Dice) -> Part {
        let facing = dice.direction();
        if dice.percent(self.inserters) {
            return self.inserter(dice, facing).into();
        }
        if dice.percent(self.routing) {
            return match dice.below(4) {
                0 => self.splitter(dice, facing).into(),
                1 => self.crossing(dice).into(),
                _ => self.tunnel(dice, facing).into(),
            };
        }
        let (size, has_machine) = (self.size(dice), dice.percent(2 * self.machines));
        let like = match dice.below(10) {
            0 => Sink { size, ..Sink::default() }.into(),
            1 | 2 => Source::new(Direction::North, KINDS[0]).into(),
            3..=5 if has_machine => return self.station(dice, size).into(),
            3 | 4 => Connector::default().into(),
            _ if has_machine => self.processor(dice, Direction::North).into(),
            _ => Belt::default().into(),
        };
        self.part_like(dice, &like)
    }

    /// Any part of another's sort and size.
    pub fn part_like(&self, dice: &mut Dice, like: &Part) -> Part {
        let mut sides = Direction::ALL;
        dice.shuffle(&mut sides);
        let outputs = dice.pick(&[1, 2, 2, 3]);
        match like {
            Part::Belt(_) => self.belt(dice, sides[0]).into(),
            Part::Connector(_) => self.connector(dice, sides[..outputs].to_vec()).into(),
            Part::Source(_) => self.source(dice, sides[0]).into(),
            Part::Sink(sink) => self.sink(dice, sink.size).into(),
            Part::Processor(_) => self.processor(dice, sides[0]).into(),
            Part::Station(station) => self.station(dice, station.size).into(),
            Part::Splitter(it) => {
                let facing = dice.pick(&[it.facing, it.facing.opposite()]);
                self.splitter(dice, facing).into()
            }
            Part::Tunnel(_) => self.tunnel(dice, sides[0]).into(),
            Part::Link(old) => {
                let facing = dice.pick(&[old.facing, old.facing, sides[0]]);
                let new = self.link(dice, facing, old.other_end);
                let is_exit = old.is_exit != dice.percent(10);
                Link { is_exit, length: if is_exit { 1.0 } else { new.length }, ..new }.into()
            }
            Part::Crossing(_) => self.crossing(dice).into(),
            Part::Inserter(_) => self.inserter(dice, sides[0]).into(),
        }
    }

    /// Any change of a power level. The least above zero stops belts, but not machines.
    pub fn power_change(&self, dice: &mut Dice) -> Edit {
        let levels = [0.0, 0.0, 1e-6, 0.25, 0.5, dice.fraction(), dice.fraction(), 1.0, 1.0, 1.0];
        Edit::SetPower(dice.pick(self.groups), dice.pick(&levels))
    }

    /// Any fill, of every chain or of those over one tile.
    pub fn fill(&self, dice: &mut Dice, through: Option<Tile>) -> Fill {
        let spacing = 1.0 / f64::from(self.config.items_per_tile);
        let spacings = [1.0, 2.0, 1.0 + dice.fraction(), 1.0 + 20.0 * dice.fraction()];
        let setbacks = [0.0, 0.0, 0.5, dice.fraction(), 6.0 * dice.fraction()];
        Fill {
            item: self.item(dice),
            through,
            pitch: dice.maybe(60, |dice| spacing * dice.pick(&spacings)),
            setback: dice.pick(&setbacks),
        }
    }

    /// The lane of a source or sink. A world with one lane is to ignore it.
    fn lane(&self, dice: &mut Dice) -> Option<Lane> {
        dice.maybe(12 * self.config.lanes as usize, |dice| dice.pick(&[Lane::Left, Lane::Right]))
    }

    pub(super) fn group(&self, dice: &mut Dice) -> Option<PowerGroup> {
        dice.maybe(self.powered, |dice| dice.pick(self.groups))
    }

    pub(super) fn own_speed(&self, dice: &mut Dice) -> Option<f64> {
        dice.maybe(self.own_speeds, |dice| self.speed(dice))
    }
}
