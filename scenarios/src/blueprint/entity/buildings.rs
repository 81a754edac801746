//! Chests and machines.

use std::collections::BTreeMap;

use beltwork::{Direction, DropLane, Tile};

use super::Game;
use super::effects;
use super::fields::{self, Notes};
use crate::blueprint::building::{Area, Chest, Machine};
use crate::blueprint::json::Entity;
use crate::blueprint::layout::Layout;
use crate::blueprint::piece::{Arm, Filter, Name, Piece};
use crate::game::{self, Table, Trade};

/// How many items a chest's slot is taken to hold. In the game it depends on the item.
const STACK: u64 = 100;

/// Those of an infinity chest.
const SLOTS: u64 = 48;

/// The engine's limit on a recipe's ingredients, and on its products, some of which count twice.
const MOST_ITEMS: usize = 128;

/// Why a machine is left out.
pub(super) enum Unusable {
    NoRecipe,
    UnknownRecipe(String),
    /// It pumps or refines fluids, which are not simulated.
    NoItems,
}

pub(super) fn chest(entity: &Entity, slots: u64, table: &Table, notes: &mut Notes) -> Chest {
    notes.extend(entity.get("items").map(|_| "contents left out"));
    let slots = entity.number("bar").map_or(slots, |bar| bar.min(slots));
    notes.extend((slots == 0).then_some("holds one item, though all its slots are barred"));
    let requests = |pointer| entity.within("request_filters", pointer);
    Chest {
        capacity: (slots * STACK).max(1),
        requests: fields::signals(requests(""), requests("/sections"), table),
        ..Chest::default()
    }
}

pub(super) fn infinity_chest(entity: &Entity) -> Chest {
    let settings = |pointer| entity.within("infinity_settings", pointer);
    let mut chest = Chest { capacity: SLOTS * STACK, ..Chest::default() };
    chest.is_emptied = *settings("/remove_unfiltered_items") == true;
    for filter in fields::list(settings("/filters")) {
        let Some(name) = filter["name"].as_str().filter(|it| !it.trim().is_empty()) else {
            continue;
        };
        let (name, mode) = (Name::from(name), filter["mode"].as_str().unwrap_or("at-least"));
        chest.is_emptied |= mode != "at-least";
        let is_filled = mode != "at-most" && filter["count"].as_f64().is_some_and(|it| it > 0.0);
        if is_filled && !chest.stock.contains(&name) {
            chest.stock.push(name);
        }
    }
    chest
}

/// The machine, and the recipe that it is set to. It learns that once its beacons are known.
pub(super) fn machine(
    entity: &Entity,
    prototype: &game::Machine,
    game: &Game,
    notes: &mut Notes,
    unknown_modules: &mut Vec<String>,
) -> Result<(Machine, Option<String>), Unusable> {
    let table = game.table;
    let recipe = match prototype.trade {
        Trade::Assembler | Trade::Silo => {
            let name = prototype.fixed_recipe.as_deref().or(entity.text("recipe"));
            let name = game.version.name_in(table, name.ok_or(Unusable::NoRecipe)?);
            let fits = |it: &&game::Recipe| it.needs.len().max(it.makes.len()) <= MOST_ITEMS;
            let recipe = table.recipes.get(name).filter(fits);
            let recipe = recipe.ok_or_else(|| Unusable::UnknownRecipe(name.to_owned()))?;
            if recipe.needs.is_empty() && recipe.makes.is_empty() {
                return Err(Unusable::NoItems);
            }
            Some(name.to_owned())
        }
        Trade::Drill
            if !table.ores.values().any(|it| prototype.categories.contains(&it.category)) =>
        {
            return Err(Unusable::NoItems);
        }
        _ => None,
    };
    let mut prototype = prototype.clone();
    let level = entity.level(table, notes);
    // Quality makes a drill last longer on its patch, and no faster.
    let speed =
        prototype.speed * if prototype.trade == Trade::Drill { 1.0 } else { fields::boost(level) };
    if prototype.trade == Trade::Drill {
        notes.extend(prototype.burner.take().map(|_| "needs no fuel"));
    }
    notes.extend(
        (prototype.trade == Trade::Silo)
            .then_some("builds parts without a pause, and launches nothing"),
    );
    let effect = effects::of_modules(entity, prototype.module_slots, game, notes, unknown_modules);
    let wants_quality = entity.text("recipe_quality").is_some_and(|it| it != "normal");
    notes.extend(
        (effect.quality > 0.0 || wants_quality).then_some("items are all of normal quality"),
    );
    Ok((Machine { prototype, speed, effect, crafts: Vec::new(), fuels: Vec::new() }, recipe))
}

/// The tile on which a machine that covers an area drops its own products, if it does.
pub(super) fn drop_tile(
    entity: &Entity,
    prototype: &game::Machine,
    (area, facing): (Area, Direction),
) -> Option<Tile> {
    let [x, y] = prototype.drop?;
    let point = fields::turned([if entity.is_set("mirror") { -x } else { x }, y], facing);
    let size = area.size();
    let [x, y] = [0, 1].map(|axis| (f64::from(size[axis]) / 2.0 + point[axis]).floor() as i32);
    Some(Tile::new(area.first.x + x, area.first.y + y))
}

/// Gives a machine's front row to an inserter that drops its products on a tile, at once. That
/// leaves the belt's shape alone, and squeezes items in as the game does. The tiles that are given
/// up go in `moved`. Returns whether there was room for it.
pub(super) fn fit_chute(
    layout: &mut Layout,
    index: usize,
    to: Tile,
    belt_stack: u32,
    moved: &mut BTreeMap<Tile, Tile>,
) -> bool {
    let building = &layout.buildings[index];
    let area = building.footprint;
    let inside = |way: Direction| {
        let own = to.neighbour(way.opposite());
        let from = own.neighbour(way.opposite());
        (!area.contains(to) && area.contains(own) && area.contains(from))
            .then_some((way, own, from))
    };
    let found = Direction::ALL.into_iter().find_map(inside).zip(building.machine());
    let Some(((facing, own, from), machine)) = found else { return false };
    let stack = if machine.prototype.stacks { belt_stack } else { 1 };
    let chute = Arm {
        facing,
        from,
        to,
        ticks: 2,
        hand: stack,
        waits_for_full_hand: stack > 1 && machine.prototype.trade == Trade::Drill,
        stack,
        filter: Filter::ALL,
        lane: DropLane::Near,
    };
    for tile in area.tiles().filter(|it| !area.contains(it.neighbour(facing))) {
        moved.insert(tile, tile.neighbour(facing.opposite()));
        layout.pieces.insert(tile, Piece::Obstacle);
    }
    layout.pieces.insert(own, Piece::Inserter(Box::new(chute)));
    let body = &mut layout.buildings[index].body;
    let leading = if matches!(facing, Direction::North | Direction::West) {
        &mut body.first
    } else {
        &mut body.last
    };
    *leading = leading.neighbour(facing.opposite());
    true
}
