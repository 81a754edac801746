//! The keys of a legend's entry for each piece.

use beltwork::{Direction, DropLane, Half, Lane, Tile};

use super::toml::{Keys, compass, list, string, table};
use crate::blueprint::piece::{Arm, Cargo, Filter, Name, Routing, TICK_RATE};
use crate::blueprint::position;

/// What a filter is set to where no item can match it.
pub(super) const NOTHING: &str = "(nothing)";

/// `rate` is that of a whole belt.
pub(super) fn source(cargo: &Cargo, rate: Option<f64>) -> Keys {
    let (mut keys, lanes) = match cargo {
        [Some(left), Some(right)] if left != right => (
            vec![("item", list([string(left), string(right)])), ("first_lane", lane(Lane::Left))],
            2.0,
        ),
        [Some(item), Some(_)] => (vec![("item", string(item))], 2.0),
        [Some(item), None] => (vec![("item", string(item)), ("lane", lane(Lane::Left))], 1.0),
        [None, item] => {
            let item = item.as_deref().unwrap_or(NOTHING);
            (vec![("item", string(item)), ("lane", lane(Lane::Right))], 1.0)
        }
    };
    keys.extend(rate.map(|it| ("rate", (it * lanes / 2.0).to_string())));
    keys
}

/// `rate` is that of a whole belt.
pub(super) fn sink(only: Option<Lane>, rate: Option<f64>) -> Keys {
    let share = if only.is_some() { 0.5 } else { 1.0 };
    let rate = rate.map(|it| ("rate", (it * share).to_string()));
    rate.into_iter().chain(only.map(|it| ("lane", lane(it)))).collect()
}

pub(super) fn splitter(Routing { prefer_in, prefer_out, filter }: &Routing) -> Keys {
    let side = |half| lane(if half == Half::Left { Lane::Left } else { Lane::Right });
    let mut keys = Keys::new();
    keys.extend(prefer_in.map(|it| ("prefer_in", side(it))));
    keys.extend(prefer_out.map(|it| ("prefer_out", side(it))));
    if let Some((filter, half)) = filter {
        // To send everything one way is to keep the other way for an item that does not exist.
        let other = if *half == Half::Left { Half::Right } else { Half::Left };
        let to = side(if *filter == Filter::ALL { other } else { *half });
        let item = filter.names().first().map_or(NOTHING, |it| it);
        keys.push(("filter", table([(string(item), to)])));
    }
    keys
}

pub(super) fn inserter(tile: Tile, arm: &Arm) -> Keys {
    let mut keys = vec![("swing", (f64::from(arm.ticks) / TICK_RATE).to_string())];
    keys.extend((arm.hand > 1).then(|| ("hand", arm.hand.to_string())));
    keys.extend(arm.waits_for_full_hand.then(|| ("full_hand", true.to_string())));
    keys.extend((arm.stack > 1).then(|| ("stack", arm.stack.to_string())));

    let [from, to] = [arm.from, arm.to].map(|it| Tile::new(it.x - tile.x, it.y - tile.y));
    let reach = from.x.abs().max(from.y.abs());
    let along = |way: Direction| Tile::new(way.offset().0 * reach, way.offset().1 * reach);
    keys.extend((reach > 1).then(|| ("reach", reach.to_string())));
    keys.extend((from != along(arm.facing.opposite())).then(|| ("pickup_at", position(from))));
    keys.extend((to != along(arm.facing)).then(|| ("drop_at", position(to))));
    keys.extend(match arm.lane {
        DropLane::Near => Some(("drop_lane", string("near"))),
        DropLane::Left => Some(("drop_lane", lane(Lane::Left))),
        DropLane::Right => Some(("drop_lane", lane(Lane::Right))),
        _ => None,
    });
    keys.extend(match &arm.filter {
        Filter::Only(names) if names.is_empty() => Some(("only", string(NOTHING))),
        Filter::Only(names) => Some(("only", items(names))),
        Filter::Except(names) => (!names.is_empty()).then(|| ("except", items(names))),
    });
    keys
}

pub(super) fn facing(direction: Direction) -> (&'static str, String) {
    ("facing", compass(direction))
}

fn items(names: &[Name]) -> String {
    match names {
        [name] => string(name),
        _ => list(names.iter().map(|it| string(it))),
    }
}

fn lane(lane: Lane) -> String {
    string(if lane == Lane::Left { "left" } else { "right" })
}
