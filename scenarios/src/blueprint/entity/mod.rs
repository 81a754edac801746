//! From a blueprint's entities to the pieces of a layout.
//!
//! Each entity is placed by itself. What depends on its neighbours is done once all are there:
//! beacons, the drops of drills, loaders, and the ends of inserters.

mod buildings;
mod conveyors;
mod effects;
mod fields;
mod fluids;
mod inserters;
mod version;

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Direction, Tile};
use serde_json::Value;

use self::buildings::Unusable;
use self::effects::Beacon;
use self::fields::Notes;
use self::version::Version;
pub(super) use self::version::also_built_in;
use super::book::Sheet;
use super::building::{Area, Building, Sort};
use super::json::{Entity, elements, names};
use super::layout::Layout;
use super::loaders::Loader;
use super::omissions::Omissions;
use super::options::Options;
use super::piece::Piece;
use super::{Blueprint, Placed, Presence, position};
use crate::error::quoted;
use crate::game::{GameData, Prototype, Role, Table};
use crate::{limits, memory};

/// The memory that an entity of a real factory takes, until the scenario has been written.
const ENTITY_BYTES: u64 = 2000;

/// The game that a blueprint is read for.
struct Game<'a> {
    /// The blueprint's own, which may be older than the table's.
    version: Version,
    table: &'a Table,
    options: &'a Options,
}

/// Why an entity, or a part of one, is left out. The order is that of the warnings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Problem {
    UnknownBelt,
    UnknownEntity,
    Unlisted,
    UnknownRecipe,
    UnknownModule,
    NoRecipe,
    Overlap,
    Malformed,
}

impl Problem {
    fn warning(self) -> &'static str {
        match self {
            Self::UnknownBelt => "belts of an unknown sort are left out, which cuts their lines",
            Self::UnknownEntity => "unknown entities are left out; for mods, use --data",
            Self::Unlisted => "Space Age's machines are left out; to run them, use --data",
            Self::UnknownRecipe => {
                "machines with an unknown recipe are left out; for Space Age and mods, use --data"
            }
            Self::UnknownModule => "unknown modules are left out; for mods, use --data",
            Self::NoRecipe => "machines with no recipe are left out",
            Self::Overlap => "entities that overlap an earlier one are left out",
            Self::Malformed => "entities with an impossible direction or type are left out",
        }
    }
}

pub(super) fn read(
    name: &str,
    sheet: &Sheet,
    version: Option<f64>,
    options: &Options,
) -> Result<Blueprint, String> {
    let list =
        elements(sheet.entities.as_deref()).map_err(|why| format!("in `entities`, {why}"))?;
    memory::check(ENTITY_BYTES * list.len() as u64, "laying out this blueprint")?;
    // They are read one at a time, since each takes many times the memory of its JSON.
    let entities = (1..).zip(list).map(|(number, raw)| {
        Entity::parse(raw).map_err(|why| format!("entity {number} cannot be read: {why}"))
    });

    let mut site = Site::default();
    let version = Version::of(version, entities.clone().flatten(), &mut site.omissions);
    let data = options.data.as_ref().unwrap_or_else(|| GameData::built_in(version.is_2()));
    let game = Game { version, table: &data.0, options };
    for entity in entities {
        site.add(&entity?, &game);
        if site.layout.pieces.len() > limits::TILES {
            return Err(format!("its entities may cover at most {} tiles", limits::TILES));
        }
    }
    for tile in names(sheet.tiles.as_deref()).map_err(|why| format!("in `tiles`, {why}"))? {
        site.omissions.leave_out(&tile);
    }
    site.finish(&game);
    let Site { layout, placed, omissions, .. } = site;
    let (name, label, options) = (name.into(), sheet.label.clone(), options.clone());
    Ok(Blueprint { name, label, layout, placed, omissions, data: data.clone(), options })
}

/// Whether a `control_behavior` lets circuits change what an entity does. One may be empty, only
/// read the entity, or have a condition that is switched off.
fn obeys_circuits(behavior: &Value) -> bool {
    let is_set = |value: &Value| match value {
        Value::Null | Value::Bool(false) => false,
        Value::Array(it) => !it.is_empty(),
        Value::Object(it) => !it.is_empty(),
        _ => true,
    };
    let Some(settings) = behavior.as_object() else { return is_set(behavior) };
    // Up to 1.1, an inserter has a mode in place of a switch, and mode 3 is "none".
    let is_off = behavior["circuit_enabled"] == false
        || behavior["circuit_enable_disable"] == false
        || behavior["circuit_mode_of_operation"] == 3;
    settings.iter().filter(|(_, value)| is_set(value)).any(|(key, _)| match key.as_str() {
        "circuit_condition" | "circuit_mode_of_operation" => !is_off,
        _ => !key.contains("read"),
    })
}

/// A layout that is being built.
#[derive(Default)]
struct Site<'a> {
    layout: Layout,
    placed: Vec<Placed>,
    omissions: Omissions,
    /// The names or places of the entities that have each problem.
    problems: BTreeMap<Problem, (Vec<String>, BTreeSet<String>)>,
    /// The entities that are no belt, inserter or chest, and that no belt runs through or into.
    solids: Vec<Area>,
    beacons: Vec<Beacon<'a>>,
    loaders: Vec<Loader>,
    machines: Vec<Unfinished>,
}

/// What is still to be done for a machine.
struct Unfinished {
    building: usize,
    placed: usize,
    recipe: Option<String>,
    drop: Option<Tile>,
}

impl<'a> Site<'a> {
    fn add(&mut self, entity: &Entity, game: &Game<'a>) {
        let known = game.table.entities.get(game.version.name_in(game.table, &entity.name));
        let is_built_in = game.options.data.is_none();
        let other = || also_built_in(game.table, &entity.name).filter(|_| is_built_in);
        let mut notes = Notes::new();
        let outcome = match known.or_else(other) {
            Some(prototype) => self.place(entity, prototype, game, &mut notes),
            None if ["belt", "splitter", "loader"].iter().any(|it| entity.name.contains(it)) => {
                Err(Problem::UnknownBelt)
            }
            None => Err(Problem::UnknownEntity),
        };
        match outcome {
            Ok(Some(presence)) => {
                if entity.get("control_behavior").is_some_and(obeys_circuits) {
                    notes.push("circuit condition counts as true");
                }
                notes.dedup();
                return self.placed.push(Placed { name: entity.name.clone(), presence, notes });
            }
            Ok(None) => {}
            Err(problem @ (Problem::UnknownBelt | Problem::UnknownEntity | Problem::Unlisted)) => {
                self.report(problem, quoted(&entity.name));
            }
            Err(problem) => {
                let place = position(entity.position.tile());
                self.report(problem, format!("{} at {place}", quoted(&entity.name)));
            }
        }
        self.omissions.leave_out(&entity.name);
    }

    /// `None` if it is left out for a reason that needs no warning.
    fn place(
        &mut self,
        entity: &Entity,
        Prototype { size, role }: &'a Prototype,
        game: &Game<'a>,
        notes: &mut Notes,
    ) -> Result<Option<Presence>, Problem> {
        let facing = entity.facing(game.version.is_2());
        let size = if matches!(role, Role::Splitter { .. }) { [2, 1] } else { *size };
        let area = entity.area(size, facing.unwrap_or(Direction::North));
        let mut unknown_modules = Vec::new();
        let presence = match role {
            Role::Loose => None,
            // A diagonal one is a rail.
            Role::Solid if facing.is_none() && size != [1, 1] => None,
            Role::Solid | Role::Unlisted | Role::Label => {
                self.solids.push(area);
                if *role == Role::Label {
                    let control = |pointer| entity.within("control_behavior", pointer);
                    let items = fields::signals(
                        control("/filters"),
                        control("/sections/sections"),
                        game.table,
                    );
                    self.layout.labels.insert(area.first, items);
                }
                return if *role == Role::Unlisted { Err(Problem::Unlisted) } else { Ok(None) };
            }
            Role::Beacon(beacon) => {
                self.solids.push(area);
                let modules = effects::of_modules(
                    entity,
                    beacon.module_slots,
                    game,
                    notes,
                    &mut unknown_modules,
                );
                self.beacons.push(Beacon::new(
                    beacon,
                    area,
                    entity.level(game.table, notes),
                    modules,
                ));
                Some(Presence::Beacon)
            }
            Role::Machine(prototype) => {
                self.solids.push(area);
                match buildings::machine(entity, prototype, game, notes, &mut unknown_modules) {
                    Ok((machine, recipe)) => {
                        let building = self.build(area, Sort::Machine(Box::new(machine)))?;
                        let drop = facing
                            .and_then(|it| buildings::drop_tile(entity, prototype, (area, it)));
                        self.machines.push(Unfinished {
                            building,
                            placed: self.placed.len(),
                            recipe,
                            drop,
                        });
                        Some(Presence::On(area.first))
                    }
                    Err(Unusable::NoItems) => None,
                    Err(Unusable::NoRecipe) => return Err(Problem::NoRecipe),
                    Err(Unusable::UnknownRecipe(name)) => {
                        self.report(Problem::UnknownRecipe, quoted(&name));
                        None
                    }
                }
            }
            Role::Chest { slots } => {
                self.build(area, Sort::Chest(buildings::chest(entity, *slots, game.table, notes)))?;
                Some(Presence::On(area.first))
            }
            Role::InfinityChest => {
                self.build(area, Sort::Chest(buildings::infinity_chest(entity)))?;
                Some(Presence::On(area.first))
            }
            Role::Inserter(prototype) => {
                let arm = inserters::arm(
                    entity,
                    prototype,
                    facing.ok_or(Problem::Malformed)?,
                    game,
                    notes,
                );
                let tile = entity.position.tile();
                if [arm.from, arm.to].contains(&tile) || arm.from == arm.to {
                    return Err(Problem::Malformed);
                }
                self.lay(vec![(tile, Piece::Inserter(Box::new(arm)))])?;
                Some(Presence::On(tile))
            }
            _ => {
                let facing = facing.ok_or(Problem::Malformed)?;
                let pieces = conveyors::pieces(entity, role, (area, facing), game.table, notes);
                self.lay(pieces.ok_or(Problem::Malformed)?)?;
                if matches!(role, Role::Loader { .. }) {
                    self.loaders.push(Loader {
                        area,
                        facing,
                        is_input: entity.is_output() == Some(false),
                    });
                }
                Some(Presence::Conveyor)
            }
        };
        for name in unknown_modules {
            self.report(Problem::UnknownModule, quoted(&name));
            self.omissions.leave_out(&name);
        }
        Ok(presence)
    }

    fn lay(&mut self, pieces: Vec<(Tile, Piece)>) -> Result<(), Problem> {
        if pieces.iter().any(|&(tile, _)| self.layout.get(tile).is_some()) {
            return Err(Problem::Overlap);
        }
        self.layout.pieces.extend(pieces);
        Ok(())
    }

    fn build(&mut self, area: Area, sort: Sort) -> Result<usize, Problem> {
        match area.rows().any(|row| self.layout.pieces.range(row).next().is_some()) {
            true => Err(Problem::Overlap),
            false => Ok(self.layout.add(Building::new(area, sort))),
        }
    }

    fn report(&mut self, problem: Problem, case: String) {
        let (in_order, seen) = self.problems.entry(problem).or_default();
        if seen.insert(case.clone()) {
            in_order.push(case);
        }
    }

    fn finish(&mut self, game: &Game) {
        for (problem, (cases, _)) in &self.problems {
            self.omissions.warn(problem.warning(), cases);
        }
        let layout = &mut self.layout;
        effects::transmit(&self.beacons, layout);
        let mut moved = BTreeMap::new();
        for Unfinished { building, placed, recipe, drop } in &self.machines {
            if let Some((machine, recipe)) =
                layout.buildings[*building].machine_mut().zip(recipe.as_ref())
            {
                machine.learn(recipe, game.table);
            }
            let fits = |&to: &Tile| {
                buildings::fit_chute(layout, *building, to, game.options.belt_stack, &mut moved)
            };
            if !drop.as_ref().is_none_or(fits) {
                self.placed[*placed].notes.push("does not drop its products by itself");
            }
        }
        let slowed = fluids::throttle(&mut layout.buildings, game.table);
        for machine in self.machines.iter().filter(|it| slowed.binary_search(&it.building).is_ok())
        {
            self.placed[machine.placed]
                .notes
                .push("slowed to what other machines can use of its fluid");
        }
        self.loaders.iter().for_each(|loader| loader.connect(layout));
        layout.obstruct(&self.solids);
        inserters::settle(layout, &moved, game.version);
        if layout.has_machines() && !layout.serves_a_machine() {
            layout.remove_machines();
            let why = "no inserter or loader serves any machine, so the machines are left out";
            self.omissions.warnings.push(why.to_owned());
        }
    }
}
