//! From a blueprint's entities to the pieces of a layout.

use std::collections::BTreeSet;

use beltwork::{Direction, Half, Tile};
use serde_json::Value;

use super::book::Sheet;
use super::catalogue::{self, Arm, Shape};
use super::json::{Entity, Position, elements, names};
use super::layout::{Layout, Piece, Routing};
use super::omissions::Omissions;
use super::{Blueprint, Placed, chests, position};
use crate::error::quoted;

/// What a filter is set to where no item can match it.
const NOTHING: &str = "(nothing)";

pub(super) fn read(name: &str, sheet: &Sheet, version: Option<f64>) -> Result<Blueprint, String> {
    let list =
        elements(sheet.entities.as_deref()).map_err(|why| format!("in `entities`, {why}"))?;
    // They are read one at a time, since each takes many times the memory of its JSON.
    let entities = (1..).zip(list).map(|(number, raw)| {
        Entity::parse(raw).map_err(|why| format!("entity {number} cannot be read: {why}"))
    });

    let mut omissions = Omissions::default();
    let is_version_2 = is_version_2(version, entities.clone().flatten(), &mut omissions);
    let (mut layout, mut placed) = (Layout::default(), Vec::new());
    let (mut overlapping, mut malformed, mut solids) = (Vec::new(), Vec::new(), Vec::new());
    for entity in entities {
        let entity = entity?;
        solids.extend(entity.footprint(is_version_2));
        let case = || format!("{} at {}", quoted(&entity.name), position(entity.position.tile()));
        let mut notes = Vec::new();
        match entity.piece(is_version_2, &mut notes).map(|it| it.map(|it| entity.cover(it))) {
            Ok(Some(pieces)) if pieces.iter().all(|&(tile, _)| layout.get(tile).is_none()) => {
                let (tile, is_conveyor) = (pieces[0].0, pieces[0].1.conveyor().is_some());
                placed.push(Placed { name: entity.name.clone(), tile, is_conveyor, notes });
                layout.pieces.extend(pieces);
                continue;
            }
            Ok(Some(_)) => overlapping.push(case()),
            Ok(None) => {}
            Err(Malformed) => malformed.push(case()),
        }
        omissions.leave_out(&entity.name);
    }

    let unknown = omissions
        .left_out
        .keys()
        .filter(|name| catalogue::carries_items(name) && catalogue::belt(name).is_none());
    let unknown: Vec<_> = unknown.map(|name| quoted(name)).collect();
    omissions.warn("belts of an unknown sort are left out, which cuts their lines", &unknown);
    omissions.warn("entities that overlap an earlier one are left out", &overlapping);
    omissions.warn("entities with an impossible direction or type are left out", &malformed);
    for tile in names(sheet.tiles.as_deref()).map_err(|why| format!("in `tiles`, {why}"))? {
        omissions.leave_out(&tile);
    }
    layout.obstruct(solids.into_iter());
    chests::shield(&mut layout, &mut omissions);
    Ok(Blueprint { name: name.into(), label: sheet.label.clone(), layout, placed, omissions })
}

/// From version 2 there are 16 directions, and before it 8.
fn is_version_2(
    version: Option<f64>,
    entities: impl Iterator<Item = Entity>,
    omissions: &mut Omissions,
) -> bool {
    if let Some(version) = version.filter(|&it| it != 0.0) {
        return (version as u64) >> 48 >= 2;
    }
    let directions: BTreeSet<u64> = entities.filter_map(|it| it.number("direction")).collect();
    let has = |any: &[u64]| any.iter().any(|it| directions.contains(it));
    let is_version_2 = has(&[8, 12]);
    if !is_version_2 && has(&[4]) && !has(&[2, 6]) {
        let doubt = "there is no `version`, so direction 4 is taken as south; from 2.0 it is east";
        omissions.warnings.push(doubt.to_owned());
    }
    is_version_2
}

/// An entity that is known, with a setting that the game would not have written.
struct Malformed;

type Notes = Vec<&'static str>;

impl Position {
    fn tile(self) -> Tile {
        // The game counts in 256ths, and tools that move blueprints leave rounding errors.
        let floor = |it: f64| (it + 1.0 / 512.0).floor() as i32;
        Tile::new(floor(self.x), floor(self.y))
    }
}

impl Entity {
    fn get(&self, key: &str) -> Option<&Value> {
        self.settings.get(key).filter(|it| !it.is_null())
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    fn number(&self, key: &str) -> Option<u64> {
        self.get(key)?.as_f64().filter(|it| it.fract() == 0.0 && *it >= 0.0).map(|it| it as u64)
    }

    fn facing(&self, is_version_2: bool) -> Result<Direction, Malformed> {
        let step = if is_version_2 { 4 } else { 2 };
        let direction = self.get("direction").map_or(Some(0), |_| self.number("direction"));
        let found = (0..).zip(Direction::ALL).find(|&(n, _)| Some(n * step) == direction);
        found.map(|(_, facing)| facing).ok_or(Malformed)
    }

    /// `None` if it has no counterpart.
    fn piece(&self, is_version_2: bool, notes: &mut Notes) -> Result<Option<Piece>, Malformed> {
        if self.get("control_behavior").is_some() {
            notes.push("circuit condition ignored");
        }
        if self.text("quality").is_some_and(|it| it != "normal") {
            notes.push("quality ignored");
        }
        Ok(if let Some((shape, tier)) = catalogue::belt(&self.name) {
            let facing = self.facing(is_version_2)?;
            Some(match shape {
                Shape::Belt => Piece::Belt { facing, tier },
                Shape::LaneSplitter => {
                    notes.push("taken as a plain belt, so items keep their lanes");
                    Piece::Belt { facing, tier }
                }
                Shape::Underground => {
                    let is_exit = match self.text("type") {
                        None | Some("input") => false,
                        Some("output") => true,
                        Some(_) => return Err(Malformed),
                    };
                    Piece::Tunnel { facing, tier, is_exit, reach: tier.reach() }
                }
                Shape::Splitter => {
                    Piece::Splitter { facing, tier, half: Half::Left, routing: self.routing(notes) }
                }
            })
        } else if let Some(arm) = catalogue::inserter(&self.name, is_version_2) {
            // The game's direction is towards the tile that it takes from.
            Some(self.inserter(self.facing(is_version_2)?.opposite(), &arm, notes))
        } else {
            catalogue::chest_slots(&self.name).map(|slots| self.chest(slots, notes))
        })
    }

    /// The piece on each tile that it covers.
    fn cover(&self, piece: Piece) -> Vec<(Tile, Piece)> {
        let Piece::Splitter { facing, tier, routing, .. } = piece else {
            return vec![(self.position.tile(), piece)];
        };
        let (Position { x, y }, right) = (self.position, facing.clockwise());
        let (dx, dy) = right.offset();
        let left = Position { x: x - f64::from(dx) / 2.0, y: y - f64::from(dy) / 2.0 }.tile();
        let half = |half| Piece::Splitter { facing, tier, half, routing: routing.clone() };
        vec![(left, half(Half::Left)), (left.neighbour(right), half(Half::Right))]
    }

    /// Its north-west and south-east tiles, if it is known to be solid and is not simulated.
    fn footprint(&self, is_version_2: bool) -> Option<(Tile, Tile)> {
        let (across, along) = catalogue::footprint(&self.name)?;
        let (width, height) = match self.facing(is_version_2) {
            Ok(Direction::East | Direction::West) => (along, across),
            _ => (across, along),
        };
        let Position { x, y } = self.position;
        let edge = |centre: f64, tiles: i32| centre - f64::from(tiles - 1) / 2.0;
        let first = Position { x: edge(x, width), y: edge(y, height) }.tile();
        Some((first, Tile::new(first.x + width - 1, first.y + height - 1)))
    }

    fn routing(&self, notes: &mut Notes) -> Routing {
        let mut side = |key| match self.get(key).map(Value::as_str) {
            None | Some(Some("none")) => None,
            Some(Some("left")) => Some(Half::Left),
            Some(Some("right")) => Some(Half::Right),
            Some(_) => {
                notes.push("unknown priority ignored");
                None
            }
        };
        let (prefer_in, prefer_out) = (side("input_priority"), side("output_priority"));
        match self.get("filter").and_then(|filter| item(filter, notes)) {
            Some(item) => {
                let filter = Some((item, prefer_out.unwrap_or(Half::Left)));
                Routing { prefer_in, prefer_out: None, filter }
            }
            None => Routing { prefer_in, prefer_out, filter: None },
        }
    }

    fn inserter(&self, facing: Direction, arm: &Arm, notes: &mut Notes) -> Piece {
        if self.get("pickup_position").or(self.get("drop_position")).is_some() {
            notes.push("custom pickup and drop positions ignored");
        }
        if self.get("spoil_priority").is_some() {
            notes.push("spoil priority ignored");
        }
        let wanted = self.number("override_stack_size").filter(|&it| it > 0).unwrap_or(arm.hand);
        if wanted > arm.hand {
            notes.push("stack size cut to what needs no research");
        }
        let filters = arm.always_filters || self.get("use_filters") == Some(&Value::Bool(true));
        let only = filters.then(|| self.only(notes)).flatten();
        // Hundredths keep the product as short in the file as it is on paper.
        let rate = (arm.swings * wanted.min(arm.hand) as f64 * 100.0).round() / 100.0;
        Piece::Inserter { facing, rate, reach: arm.reach, only }
    }

    fn only(&self, notes: &mut Notes) -> Option<String> {
        let filters = self.get("filters").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        if self.text("filter_mode") == Some("blacklist") {
            notes.extend((!filters.is_empty()).then_some("blacklist ignored"));
            return None;
        }
        notes.extend((filters.len() > 1).then_some("only the first filter kept"));
        Some(filters.iter().find_map(|it| item(it, notes)).unwrap_or_else(|| NOTHING.to_owned()))
    }

    fn chest(&self, slots: u64, notes: &mut Notes) -> Piece {
        if self.get("request_filters").is_some() {
            notes.push("logistic requests ignored");
        }
        if self.get("items").is_some() {
            notes.push("contents left out");
        }
        let slots = self.number("bar").map_or(slots, |bar| bar.min(slots));
        if slots == 0 {
            notes.push("holds one item, though all its slots are barred");
        }
        Piece::Chest { capacity: (slots * catalogue::STACK).max(1) }
    }
}

/// The item of a filter, which is a name or, from version 2, an object.
fn item(filter: &Value, notes: &mut Notes) -> Option<String> {
    let name = filter.as_str().or(filter["name"].as_str()).filter(|it| !it.trim().is_empty());
    let quality = filter["quality"].as_str();
    if name.is_none() && quality.is_some() {
        notes.push("filter by quality alone taken to match nothing");
        return Some(NOTHING.to_owned());
    }
    let is_exact = filter["comparator"].as_str().is_none_or(|it| it == "=");
    if quality.is_some_and(|it| it != "normal" || !is_exact) {
        notes.push("quality in a filter ignored");
    }
    name.map(str::to_owned)
}
