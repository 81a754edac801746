//! Modules and beacons.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::Tile;
use serde_json::Value;

use super::Game;
use super::fields::{self, Notes};
use crate::blueprint::building::Area;
use crate::blueprint::json::Entity;
use crate::blueprint::layout::Layout;
use crate::blueprint::piece::Piece;
use crate::game::{self, Effect};

/// A beacon that stands in the blueprint.
pub(super) struct Beacon<'a> {
    prototype: &'a game::Beacon,
    reach: Area,
    /// What a machine gets from it, before the count of beacons is allowed for.
    effect: Effect,
}

impl Effect {
    fn add(&mut self, other: Self, times: f64) {
        self.speed += other.speed * times;
        self.productivity += other.productivity * times;
        self.consumption += other.consumption * times;
        self.quality += other.quality * times;
    }

    /// Quality raises only what is good about a module, in whole percents.
    fn at_level(self, level: f64) -> Self {
        let gain = |it: f64| match it > 0.0 && level > 0.0 {
            true => (it * fields::boost(level) * 100.0 + 1e-6).floor() / 100.0,
            false => it,
        };
        Self {
            speed: gain(self.speed),
            productivity: gain(self.productivity),
            consumption: -gain(-self.consumption),
            quality: self.quality,
        }
    }
}

/// The sum of an entity's modules. Those that the game's data lacks go in `unknown`.
pub(super) fn of_modules(
    entity: &Entity,
    slots: u32,
    game: &Game,
    notes: &mut Notes,
    unknown: &mut Vec<String>,
) -> Effect {
    let (mut sum, mut free) = (Effect::default(), f64::from(slots));
    for (name, quality, count) in requested(entity) {
        let name = game.version.name_in(game.table, name);
        match game.table.modules.get(name) {
            Some(module) => {
                notes.extend((count > free).then_some("modules beyond its slots left out"));
                sum.add(
                    module.at_level(fields::level(quality, game.table, notes)),
                    count.min(free),
                );
                free -= count.min(free);
            }
            None if game.table.has_item(name) => notes.push("contents left out"),
            None => unknown.push(name.to_owned()),
        }
    }
    sum
}

/// The name, quality and count of each item that a blueprint asks to have put in an entity.
fn requested(entity: &Entity) -> Vec<(&str, Option<&str>, f64)> {
    let count = |it: &Value| it.as_f64().unwrap_or(1.0).clamp(0.0, 1e6).floor();
    match entity.within("items", "") {
        // Up to 1.1.
        Value::Object(counts) => counts.iter().map(|(name, n)| (&**name, None, count(n))).collect(),
        plans => {
            let plans = fields::list(plans).iter().filter_map(|plan| {
                let slots = fields::list(&plan["items"]["in_inventory"]).iter();
                let total = slots.map(|slot| count(&slot["count"])).sum();
                Some((plan["id"]["name"].as_str()?, plan["id"]["quality"].as_str(), total))
            });
            plans.collect()
        }
    }
}

impl<'a> Beacon<'a> {
    pub fn new(prototype: &'a game::Beacon, area: Area, level: f64, modules: Effect) -> Self {
        let tiles = prototype.reach.ceil() as i32;
        let grown = |it: Tile, by: i32| Tile::new(it.x + by, it.y + by);
        let reach = Area { first: grown(area.first, -tiles), last: grown(area.last, tiles) };
        let mut effect = Effect::default();
        effect.add(modules, prototype.strength + prototype.strength_a_level * level);
        Self { prototype, reach, effect }
    }
}

/// Adds the beacons' effects to the machines that they reach.
pub(super) fn transmit(beacons: &[Beacon], layout: &mut Layout) {
    let mut in_reach: BTreeMap<usize, Vec<&Beacon>> = BTreeMap::new();
    for beacon in beacons {
        let pieces = beacon.reach.rows().flat_map(|row| layout.pieces.range(row));
        let buildings: BTreeSet<_> = pieces
            .filter_map(|(_, piece)| match *piece {
                Piece::Building(index) => Some(index),
                _ => None,
            })
            .collect();
        buildings.into_iter().for_each(|index| in_reach.entry(index).or_default().push(beacon));
    }
    for (index, beacons) in in_reach {
        let machine = layout.buildings[index].machine_mut();
        let Some(machine) = machine.filter(|it| it.prototype.uses_beacons) else { continue };
        for beacon in &beacons {
            let profile = &beacon.prototype.profile;
            let share = profile.get(beacons.len() - 1).or(profile.last()).unwrap_or(&1.0);
            machine.effect.add(beacon.effect, *share);
        }
    }
}
