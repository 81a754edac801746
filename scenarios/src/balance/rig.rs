//! A balancer with a source, a sink and a meter at each end, ready to be run in any way.

use std::collections::BTreeSet;

use beltwork::{Command, Kind, Lane, Sink, Source, Tile, World};

use super::shorten::shorten;
use super::steady::{self, Gauge, Pace};
use super::{Feed, Port, Trial, no_room};
use crate::blueprint::ends::Ends;
use crate::blueprint::layout::Layout;
use crate::blueprint::omissions::first_few;
use crate::blueprint::piece::Piece;
use crate::blueprint::stands::Stands;
use crate::blueprint::{Blueprint, Omissions, position, write};
use crate::error::Error;

/// The most belts in, and the most out. Each adds trials, and makes every trial longer.
const MAX_BELTS: usize = 128;

pub(super) struct Terminal {
    pub port: Port,
    /// The tile of its source or sink.
    pub stand: Tile,
    /// A tile that all of its items leave by a belt, and no others do.
    meter: Tile,
}

pub(super) struct Rig {
    pub world: World,
    pub layout: Layout,
    pub inputs: Vec<Terminal>,
    pub outputs: Vec<Terminal>,
    pub omissions: Omissions,
    cargo: Kind,
    pace: Pace,
}

impl Rig {
    pub fn new(blueprint: &Blueprint, feed: Feed) -> Result<Self, Error> {
        let refuse = |why: String| Error::new(&blueprint.name, why);
        let (mut layout, mut omissions) = (blueprint.layout.clone(), blueprint.omissions.clone());
        layout.remove_machines();
        let ends = Ends::find(&mut layout, &mut omissions);
        for (what, count) in [("input", ends.inputs.len()), ("output", ends.outputs.len())] {
            if count == 0 {
                let blocked: Vec<_> =
                    omissions.blocked_outputs.iter().copied().map(position).collect();
                let hint = if what == "output" && !blocked.is_empty() {
                    format!(
                        "; belts end at entities that are not simulated: {}",
                        first_few(&blocked)
                    )
                } else {
                    omissions.warnings.first().map_or(String::new(), |it| format!("; {it}"))
                };
                return Err(refuse(format!("this is no balancer: it has no open {what}{hint}")));
            } else if count > MAX_BELTS {
                let why = format!("it has {count} open {what}s, and the limit is {MAX_BELTS}");
                return Err(refuse(why));
            }
        }
        let bare = layout.clone();
        let leads: Vec<_> = ends.inputs.iter().map(|&it| lead_in(&mut layout, it)).collect();
        let fed = Ends { inputs: leads.clone(), outputs: ends.outputs.clone() };
        let stands = Stands::place(&mut layout, &fed, &mut omissions);
        blueprint.tally(&layout, &mut omissions);

        let mut taken = BTreeSet::new();
        let mut terminals = |tile: Tile, is_input, found: Option<(Tile, Tile)>| {
            let (stand, meter) = found
                .filter(|&(it, _)| taken.insert(it))
                .ok_or_else(|| refuse(no_room::explain(&blueprint.layout, tile, is_input)))?;
            let rate = bare.conveyor(tile).map_or(0.0, |(_, tier)| tier.rate());
            let lanes = match feed {
                Feed::Belts => vec![None],
                Feed::Lanes => vec![Some(Lane::Left), Some(Lane::Right)],
            };
            let capacity = rate / lanes.len() as f64;
            let terminal = |lane| Terminal { port: Port { tile, lane, capacity }, stand, meter };
            Ok::<Vec<_>, Error>(lanes.into_iter().map(terminal).collect())
        };
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for (&tile, lead) in ends.inputs.iter().zip(&leads) {
            let found = stands.sources.get(lead).and_then(|&it| Some((it, after(&layout, it)?)));
            inputs.extend(terminals(tile, true, found)?);
        }
        for &tile in &ends.outputs {
            let found = stands.sinks.get(&tile).and_then(|&it| Some((it, before(&layout, it)?)));
            outputs.extend(terminals(tile, false, found)?);
        }

        let meters: BTreeSet<_> = inputs.iter().chain(&outputs).map(|it| it.meter).collect();
        let mut shortened = layout.clone();
        let mut commands = shorten(&mut shortened, &meters);
        commands.extend(meters.into_iter().map(|it| Command::Meter(it, true)));
        let text = write::scenario(&shortened, None, &Omissions::default()).map_err(refuse)?;
        let scenario = blueprint.read_back(&text)?;
        let cargo = Kind(scenario.names.find(&write::cargo(&layout)).unwrap_or_default());
        let mut world = scenario.world().clone();
        world.apply(&commands).expect("the tiles are in the world");
        let pace = Pace::of(&world, &layout);
        Ok(Self { world, layout, inputs, outputs, omissions, cargo, pace })
    }

    pub fn run(&self, fed: &[usize], drained: &[usize]) -> Trial {
        let mut commands = Vec::new();
        for (stand, lanes) in switches(&self.inputs, fed) {
            let Some(&Piece::Source { facing, rate }) = self.layout.get(stand) else { continue };
            let source = Source::new(facing, self.cargo);
            // One that is off still stands, as the belt that it feeds might curve without it.
            let source = match (&lanes[..], rate) {
                ([], _) => source.count(0),
                (&[Some(lane)], Some(rate)) => source.lane(lane).rate(rate / 2.0),
                (&[Some(lane)], None) => source.lane(lane),
                _ => continue,
            };
            commands.push(Command::build(stand, source));
        }
        for (stand, lanes) in switches(&self.outputs, drained) {
            let Some(&Piece::Sink { rate }) = self.layout.get(stand) else { continue };
            commands.push(match (&lanes[..], rate) {
                ([], _) => Command::Remove(stand),
                (&[Some(lane)], Some(rate)) => {
                    Command::build(stand, Sink::new().lane(lane).rate(rate / 2.0))
                }
                (&[Some(lane)], None) => Command::build(stand, Sink::new().lane(lane)),
                _ => continue,
            });
        }
        let mut world = self.world.clone();
        world.apply(&commands).expect("these parts differ from those built only by a lane");

        let all = self.inputs.iter().chain(&self.outputs);
        let gauges: Vec<_> = all.map(|it| Gauge { tile: it.meter, lane: it.port.lane }).collect();
        let mut flows = steady::measure(&mut world, &gauges, self.pace);
        Trial {
            fed: fed.to_vec(),
            drained: drained.to_vec(),
            carried: flows.rates.split_off(self.inputs.len()),
            drawn: flows.rates,
            capacity: self.capacity(fed, drained),
            is_steady: flows.is_steady,
            ticks: world.tick(),
        }
    }

    pub fn capacity(&self, fed: &[usize], drained: &[usize]) -> f64 {
        let sum = |all: &[Terminal], chosen: &[usize]| -> f64 {
            chosen.iter().map(|&it| all[it].port.capacity).sum()
        };
        sum(&self.inputs, fed).min(sum(&self.outputs, drained))
    }
}

/// Each source's or sink's tile, with those of its ports that are chosen.
fn switches(all: &[Terminal], chosen: &[usize]) -> Vec<(Tile, Vec<Option<Lane>>)> {
    let lanes = |stand| {
        let on = chosen.iter().map(|&it| &all[it]).filter(|it| it.stand == stand);
        on.map(|it| it.port.lane).collect()
    };
    all.chunk_by(|a, b| a.stand == b.stand).map(|it| (it[0].stand, lanes(it[0].stand))).collect()
}

/// Gives a splitter's input a belt to be measured on, and returns the input's first tile.
fn lead_in(layout: &mut Layout, input: Tile) -> Tile {
    let Some(&Piece::Splitter { facing, tier, .. }) = layout.get(input) else { return input };
    let behind = input.neighbour(facing.opposite());
    if layout.get(behind).is_some() || layout.givers(behind).next().is_some() {
        return input;
    }
    layout.pieces.insert(behind, Piece::Belt { facing, tier });
    behind
}

/// The tile that a source feeds, if its items leave that as they came and unmixed.
fn after(layout: &Layout, source: Tile) -> Option<Tile> {
    let tile = layout.next(source)?;
    let is_plain = match (layout.get(tile)?, layout.get(source)?) {
        (Piece::Belt { .. }, _) => true,
        (Piece::Tunnel { facing, .. }, Piece::Source { facing: heading, .. }) => facing == heading,
        _ => false,
    };
    (is_plain && layout.feeders(tile) == [source]).then_some(tile)
}

/// The tile that feeds a sink, if there is only one.
fn before(layout: &Layout, sink: Tile) -> Option<Tile> {
    let [tile] = layout.feeders(sink)[..] else { return None };
    layout.conveyor(tile).map(|_| tile)
}
