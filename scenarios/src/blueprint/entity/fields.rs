//! An entity's settings that are read alike for every sort of entity.

use beltwork::{Direction, Tile};
use serde_json::Value;

use crate::blueprint::building::Area;
use crate::blueprint::json::{Entity, Position};
use crate::blueprint::piece::{Filter, Name};
use crate::game::Table;

/// How an entity is approximated.
pub(super) type Notes = Vec<&'static str>;

impl Position {
    pub(super) fn tile(self) -> Tile {
        // The game counts in 256ths, and tools that move blueprints leave rounding errors.
        let floor = |it: f64| (it + 1.0 / 512.0).floor() as i32;
        Tile::new(floor(self.x), floor(self.y))
    }
}

impl Entity {
    pub(super) fn get(&self, key: &str) -> Option<&Value> {
        self.settings.get(key).filter(|it| !it.is_null())
    }

    /// What lies under a key and then under a JSON pointer, such as `/sections/0`.
    pub(super) fn within(&self, key: &str, pointer: &str) -> &Value {
        self.get(key).and_then(|it| it.pointer(pointer)).unwrap_or(&Value::Null)
    }

    pub(super) fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    pub(super) fn number(&self, key: &str) -> Option<u64> {
        self.get(key)?.as_f64().filter(|it| it.fract() == 0.0 && *it >= 0.0).map(|it| it as u64)
    }

    pub(super) fn is_set(&self, key: &str) -> bool {
        self.get(key) == Some(&Value::Bool(true))
    }

    /// From version 2 there are 16 directions, and before it 8. `None` if it is a diagonal.
    pub(super) fn facing(&self, is_version_2: bool) -> Option<Direction> {
        let step = if is_version_2 { 4 } else { 2 };
        let direction = self.get("direction").map_or(Some(0), |_| self.number("direction"));
        let found = (0..).zip(Direction::ALL).find(|&(n, _)| Some(n * step) == direction);
        found.map(|(_, facing)| facing)
    }

    /// Whether an underground or a loader is where items come out. `None` if its type is neither.
    pub(super) fn is_output(&self) -> Option<bool> {
        match self.text("type") {
            None | Some("input") => Some(false),
            Some("output") => Some(true),
            Some(_) => None,
        }
    }

    /// The tiles that it covers, given its size when it faces north.
    pub(super) fn area(&self, [across, along]: [u32; 2], facing: Direction) -> Area {
        let is_turned = matches!(facing, Direction::East | Direction::West);
        let [width, height] =
            if is_turned { [along, across] } else { [across, along] }.map(u32::cast_signed);
        let Position { x, y } = self.position;
        let edge = |centre: f64, tiles: i32| centre - f64::from(tiles - 1) / 2.0;
        let first = Position { x: edge(x, width), y: edge(y, height) }.tile();
        Area { first, last: Tile::new(first.x + width - 1, first.y + height - 1) }
    }

    /// The level of its quality.
    pub(super) fn level(&self, table: &Table, notes: &mut Notes) -> f64 {
        level(self.text("quality"), table, notes)
    }
}

pub(super) fn level(quality: Option<&str>, table: &Table, notes: &mut Notes) -> f64 {
    let Some(quality) = quality.filter(|&it| it != "normal") else { return 0.0 };
    let level = table.qualities.get(quality).copied();
    notes.extend(level.is_none().then_some("unknown quality taken as normal"));
    level.map_or(0.0, f64::from)
}

/// What a level of quality multiplies a speed or a module's gain by.
pub(super) fn boost(level: f64) -> f64 {
    1.0 + 0.3 * level
}

/// A position that is given for an entity facing north, when it faces another way.
pub(super) fn turned([x, y]: [f64; 2], facing: Direction) -> [f64; 2] {
    match facing {
        Direction::North => [x, y],
        Direction::East => [-y, x],
        Direction::South => [-x, -y],
        Direction::West => [y, -x],
    }
}

/// Empty if it is no list.
pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The items that one slot of a filter matches, which is a name or, from version 2, an object.
/// `None` if the slot is empty. All items here are of normal quality.
pub(super) fn filter(slot: &Value, table: &Table) -> Option<Filter> {
    let name = slot.as_str().or(slot["name"].as_str()).filter(|it| !it.trim().is_empty());
    let quality = slot["quality"].as_str();
    name.or(quality)?;
    let matches_normal = quality.is_none_or(|quality| {
        let is_normal = quality == "normal" || table.qualities.get(quality) == Some(&0);
        match slot["comparator"].as_str().unwrap_or("=") {
            "≤" | "<=" => true,
            ">" => false,
            "<" | "≠" | "!=" => !is_normal,
            _ => is_normal,
        }
    });
    Some(match name {
        _ if !matches_normal => Filter::Only(Vec::new()),
        Some(name) => Filter::Only(vec![name.into()]),
        None => Filter::ALL,
    })
}

/// The known items among a combinator's signals or a chest's requests, in order and each once. Up
/// to 1.1 these are a plain list, and from 2.0 they come in sections.
pub(super) fn signals(plain: &Value, sections: &Value, table: &Table) -> Vec<Name> {
    let slots = list(plain).iter().chain(list(sections).iter().flat_map(|it| list(&it["filters"])));
    let mut items: Vec<Name> = Vec::new();
    for signal in slots.map(|slot| slot.get("signal").unwrap_or(slot)) {
        let is_item = signal["type"].as_str().is_none_or(|it| it == "item");
        if let Some(name) = signal["name"].as_str().filter(|it| is_item && table.has_item(it))
            && !items.iter().any(|it| &**it == name)
        {
            items.push(name.into());
        }
    }
    items
}
