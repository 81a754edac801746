//! Inserters: how fast they swing, how much they hold, and where exactly they take and drop.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use beltwork::{Direction, DropLane, Tile};

use super::Game;
use super::fields::{self, Notes};
use super::version::Version;
use crate::blueprint::building::{Area, Building, Chest, Sort};
use crate::blueprint::json::Entity;
use crate::blueprint::layout::Layout;
use crate::blueprint::piece::{Arm, Filter, Piece};
use crate::game::{self, Inserter};

/// The size of a hand at each level of research.
const HANDS: [u32; 8] = [1, 1, 2, 2, 2, 2, 2, 3];
const BULK_HANDS: [u32; 8] = [2, 3, 4, 5, 6, 8, 10, 12];

/// Space Age's last research for belts adds one more to an ordinary hand.
const LARGEST_HAND: u32 = 4;

/// The engine's limit on each axis, less the tile by which [`settle`] may move an end.
const MAX_REACH: f64 = 63.0;

/// `direction` is the game's, which points at the tile that it takes from.
pub(super) fn arm(
    entity: &Entity,
    prototype: &Inserter,
    direction: Direction,
    game: &Game,
    notes: &mut Notes,
) -> Arm {
    let [pickup, drop] = [("pickup_position", prototype.pickup), ("drop_position", prototype.drop)]
        .map(|(key, usual)| {
            entity.get(key).and_then(game::vector).unwrap_or(fields::turned(usual, direction))
        });
    let own = entity.position.tile();
    let [from, to] = [pickup, drop].map(|point| {
        let [x, y] = point.map(|it| (it + 0.5).floor().clamp(-MAX_REACH, MAX_REACH) as i32);
        Tile::new(own.x + x, own.y + y)
    });
    notes.extend(entity.get("spoil_priority").map(|_| "spoil priority ignored"));
    notes.extend(prototype.burns_fuel.then_some("needs no fuel"));

    let angle = (pickup[1].atan2(pickup[0]) - drop[1].atan2(drop[0])).abs() / TAU;
    let speed = prototype.turns_a_tick * fields::boost(entity.level(game.table, notes));
    let one_way = (angle.min(1.0 - angle) / speed.max(1e-6) - 1e-9).ceil() as u32;
    // From 2.0 the tick in which it takes or drops is part of the swing.
    let ticks = 2 * one_way.saturating_sub(u32::from(game.table.is_version_2)).max(1);
    Arm {
        facing: direction.opposite(),
        from,
        to,
        ticks,
        hand: hand(entity, prototype, game, notes),
        waits_for_full_hand: prototype.waits_for_full_hand,
        stack: prototype.belt_stack.clamp(1, game.options.belt_stack),
        filter: filter(entity, prototype, game, notes),
        // It counts only where the belt runs along the arm, which `settle` finds out.
        lane: if entity.is_set("mirror") { DropLane::Left } else { DropLane::Far },
    }
}

/// A stack size in the blueprint shows that its author had the research for it.
fn hand(entity: &Entity, prototype: &Inserter, game: &Game, notes: &mut Notes) -> u32 {
    let research = game.options.research as usize;
    let (usual, largest) = match prototype.is_bulk {
        true => (BULK_HANDS[research], BULK_HANDS[7]),
        false if game.table.is_version_2 => (HANDS[research], LARGEST_HAND),
        false => (HANDS[research], HANDS[7]),
    };
    let [usual, largest] =
        [usual, largest].map(|it| it.saturating_add(prototype.hand_bonus).min(255));
    let Some(wanted) = entity.number("override_stack_size").filter(|&it| it > 0) else {
        return usual;
    };
    notes.extend((wanted > largest.into()).then_some("stack size cut to what all research gives"));
    wanted.min(largest.into()) as u32
}

fn filter(entity: &Entity, prototype: &Inserter, game: &Game, notes: &mut Notes) -> Filter {
    // Up to 1.1, an inserter that has filters has no switch for them.
    let is_of_version_1 =
        !game.table.is_version_2 && game.table.entities.contains_key(&entity.name);
    let always_filters = prototype.has_filters && is_of_version_1 || entity.name.contains("filter");
    if !always_filters && !entity.is_set("use_filters") {
        return Filter::ALL;
    }
    let control = |pointer| entity.within("control_behavior", pointer);
    if *control("/circuit_set_filters") == true || *control("/circuit_mode_of_operation") == 1 {
        notes.push("filters that a circuit sets are taken to match everything");
        return Filter::ALL;
    }
    let slots = fields::list(entity.within("filters", "")).iter();
    let slots: Vec<_> = slots.filter_map(|slot| fields::filter(slot, game.table)).collect();
    let listed = match slots.contains(&Filter::ALL) {
        true => Filter::ALL,
        false => Filter::Only(slots.iter().flat_map(Filter::names).cloned().collect()),
    };
    if entity.text("filter_mode") == Some("blacklist") { listed.inverted() } else { listed }
}

/// Finishes each inserter, now that what stands at its ends is known. `moved` has the tiles that
/// buildings have given up, each with the building's nearest tile.
pub(super) fn settle(layout: &mut Layout, moved: &BTreeMap<Tile, Tile>, version: Version) {
    let arms: Vec<_> = layout.arms().map(|(tile, arm)| (tile, arm.clone())).collect();
    let pickups: BTreeSet<_> = arms.iter().map(|it| it.1.from).collect();
    for (tile, mut arm) in arms {
        [arm.from, arm.to] = [arm.from, arm.to].map(|it| *moved.get(&it).unwrap_or(&it));
        if let Some((facing, _)) = layout.conveyor(arm.to) {
            aim(&mut arm, facing, layout, version);
        } else {
            (arm.lane, arm.stack) = (DropLane::Far, 1);
        }
        // An item that is dropped on the ground lies there for the next inserter.
        let is_bare = layout.get(arm.to).is_none() && !layout.solid.contains(&arm.to);
        if is_bare && pickups.contains(&arm.to) {
            let heap = Chest { capacity: arm.hand.into(), ..Chest::default() };
            layout.add(Building::new(Area::of(arm.to), Sort::Chest(heap)));
        }
        layout.pieces.insert(tile, Piece::Inserter(Box::new(arm)));
    }
}

/// For an inserter that drops on a belt that runs this way.
fn aim(arm: &mut Arm, facing: Direction, layout: &Layout, version: Version) {
    arm.stack = arm.stack.min(arm.hand);
    arm.hand -= arm.hand % arm.stack;
    let is_in_line = facing == arm.facing || facing == arm.facing.opposite();
    arm.lane = match arm.lane {
        DropLane::Left if !is_in_line => DropLane::Far,
        DropLane::Near if is_in_line => DropLane::Right,
        lane => lane,
    };
    // Before 2.1.7, a drop from behind a splitter lands past the split.
    if version < Version([2, 1, 7])
        && facing == arm.facing
        && layout.twin(arm.to).is_some()
        && let Some(next) = layout.next(arm.to)
    {
        arm.lane = if layout.side_loads(arm.to, next) { DropLane::Near } else { DropLane::Right };
        arm.to = next;
    }
}
