//! Belts, undergrounds, splitters and loaders.

use beltwork::{Direction, Half, Tile};
use serde_json::Value;

use super::fields::{self, Notes};
use crate::blueprint::building::Area;
use crate::blueprint::json::Entity;
use crate::blueprint::piece::{Piece, Routing, Tier};
use crate::game::{Role, Table};

/// The longest tunnel that the engine has.
const MAX_REACH: u32 = 64;

/// The piece on each tile that it covers. `None` if its type is impossible.
pub(super) fn pieces(
    entity: &Entity,
    role: &Role,
    (area, facing): (Area, Direction),
    table: &Table,
    notes: &mut Notes,
) -> Option<Vec<(Tile, Piece)>> {
    let tier = tier(role, notes)?;
    let piece = match *role {
        Role::Underground { reach, .. } => {
            notes.extend((reach > MAX_REACH).then_some("reach cut to 64 tiles"));
            let (is_exit, reach) = (entity.is_output()?, reach.clamp(2, MAX_REACH));
            Piece::Tunnel { facing, tier, is_exit, reach }
        }
        Role::Splitter { .. } => {
            let routing = routing(entity, table, notes);
            let left_is_first = matches!(facing, Direction::North | Direction::East);
            let left = if left_is_first { area.first } else { area.last };
            let half = |half| Piece::Splitter { facing, tier, half, routing: routing.clone() };
            let right = left.neighbour(facing.clockwise());
            return Some(vec![(left, half(Half::Left)), (right, half(Half::Right))]);
        }
        Role::LaneSplitter { .. } => {
            notes.push("taken as a plain belt, so items keep their lanes");
            Piece::Belt { facing, tier }
        }
        Role::Loader { .. } => {
            entity.is_output()?;
            let has_filters = !fields::list(entity.within("filters", "")).is_empty();
            notes.extend(has_filters.then_some("filters ignored"));
            Piece::Belt { facing, tier }
        }
        _ => Piece::Belt { facing, tier },
    };
    Some(area.tiles().map(|tile| (tile, piece.clone())).collect())
}

fn tier(role: &Role, notes: &mut Notes) -> Option<Tier> {
    let (Role::Belt { speed }
    | Role::Underground { speed, .. }
    | Role::Splitter { speed }
    | Role::LaneSplitter { speed }
    | Role::Loader { speed }) = role
    else {
        return None;
    };
    // The game rounds down too.
    let tier = Tier(((speed * 256.0 + 1e-6) as u32).max(1));
    notes.extend((tier > Tier::FASTEST).then_some("slowed to 240 items a second"));
    Some(tier.min(Tier::FASTEST))
}

fn routing(entity: &Entity, table: &Table, notes: &mut Notes) -> Routing {
    let mut side = |key| match entity.get(key).map(Value::as_str) {
        None | Some(Some("none")) => None,
        Some(Some("left")) => Some(Half::Left),
        Some(Some("right")) => Some(Half::Right),
        Some(_) => {
            notes.push("unknown priority ignored");
            None
        }
    };
    let (prefer_in, prefer_out) = (side("input_priority"), side("output_priority"));
    match entity.get("filter").and_then(|slot| fields::filter(slot, table)) {
        Some(filter) => {
            let filter = Some((filter, prefer_out.unwrap_or(Half::Left)));
            Routing { prefer_in, prefer_out: None, filter }
        }
        None => Routing { prefer_in, prefer_out, filter: None },
    }
}
