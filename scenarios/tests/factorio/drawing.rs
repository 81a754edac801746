//! Blueprints made from small maps.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use beltwork_scenarios::{Blueprint, Blueprints, Import};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};

pub const VERSION_1: u64 = 1 << 48 | 1 << 32;
pub const VERSION_2: u64 = 2 << 48;

/// The entities of a map, as version 2 writes them.
///
/// Arrows are belts. `S` is a splitter on two rows, and `U` and `u` are an entrance and an exit,
/// all facing east; `w` and `W` are an entrance and an exit that face west, and `N` a splitter on
/// two columns that faces north. `#` is a chest, `M` the middle of an assembler, `P` a pole, `?` a
/// mod's machine and `L` a lane splitter that faces east. `i` and `l` are a fast and a long-handed
/// inserter that move items south.
pub fn entities(map: &str) -> Vec<Value> {
    let mut rows: Vec<Vec<char>> = map.split_whitespace().map(|it| it.chars().collect()).collect();
    let mut entities = Vec::new();
    for y in 0..rows.len() {
        for x in 0..rows[y].len() {
            let (mut at, symbol) = ([x as f64 + 0.5, y as f64 + 0.5], rows[y][x]);
            let (name, direction) = match symbol {
                '^' => ("transport-belt", 0),
                '>' => ("transport-belt", 4),
                'v' => ("transport-belt", 8),
                '<' => ("transport-belt", 12),
                'U' | 'u' => ("underground-belt", 4),
                'W' | 'w' => ("underground-belt", 12),
                'S' => {
                    (rows[y + 1][x], at[1]) = ('.', at[1] + 0.5);
                    ("splitter", 4)
                }
                'N' => {
                    (rows[y][x + 1], at[0]) = ('.', at[0] + 0.5);
                    ("splitter", 0)
                }
                '#' => ("wooden-chest", 0),
                'M' => ("assembling-machine-1", 0),
                'P' => ("small-electric-pole", 0),
                '?' => ("modded-machine", 0),
                'L' => ("lane-splitter", 4),
                'i' => ("fast-inserter", 0),
                'l' => ("long-handed-inserter", 0),
                _ => continue,
            };
            let position = json!({ "x": at[0], "y": at[1] });
            let mut entity = json!({ "name": name, "position": position, "direction": direction });
            if name == "underground-belt" {
                entity["type"] =
                    json!(if matches!(symbol, 'U' | 'w') { "input" } else { "output" });
            }
            entities.push(entity);
        }
    }
    entities
}

/// Gives the entities of one name more settings, or another name.
pub fn with(mut entities: Vec<Value>, name: &str, settings: Value) -> Vec<Value> {
    for entity in entities.iter_mut().filter(|it| it["name"] == name) {
        entity.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    }
    entities
}

pub fn sheet(entities: Vec<Value>) -> Value {
    json!({ "blueprint": { "version": VERSION_2, "entities": entities } })
}

pub fn pack(json: &[u8]) -> String {
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(json).unwrap();
    format!("0{}", STANDARD.encode(zlib.finish().unwrap()))
}

pub fn string(root: &Value) -> String {
    pack(root.to_string().as_bytes())
}

pub fn blueprint(root: &Value) -> Blueprint {
    Blueprints::parse("test", string(root).as_bytes()).unwrap().blueprint(&[]).unwrap()
}

pub fn import(entities: Vec<Value>) -> Import {
    blueprint(&sheet(entities)).import().unwrap()
}

/// The rows of the scenario's map, with a space between them.
pub fn map_of(import: &Import) -> String {
    import.text.split("'''").nth(1).unwrap().trim().replace('\n', " ")
}

/// What each sink takes in a second once the belts have filled, to a tenth.
pub fn rates(mut import: Import) -> Vec<f64> {
    let mut totals_after = |ticks| -> Vec<u64> {
        (0..ticks).for_each(|_| import.scenario.step());
        import.scenario.deliveries().values().map(|it| it.values().sum()).collect()
    };
    let (before, after) = (totals_after(1200), totals_after(6000));
    before
        .iter()
        .zip(after)
        .map(|(before, after)| ((after - before) as f64 / 10.0).round() / 10.0)
        .collect()
}

/// Lines that run east, with a splitter between each of these pairs in turn. The lower line of a
/// pair climbs to the upper and back, and those between pass under it.
pub fn network(lines: usize, pairs: &[(usize, usize)]) -> String {
    let row = |y: usize| {
        let stage = |&(upper, lower): &(usize, usize)| match y {
            _ if y < upper || y > lower => ">>>>>",
            _ if y == upper || lower == upper + 1 => ">>S>>",
            _ if y == upper + 1 => "U>Svu",
            _ if y == lower => ">^.>>",
            _ => "U^.vu",
        };
        pairs.iter().map(stage).collect::<String>()
    };
    (0..lines).map(row).collect::<Vec<_>>().join(" ")
}

/// For each of these distances, a splitter between every two of eight lines that far apart.
pub fn eight_by_eight(distances: &[usize]) -> String {
    let layer =
        |&apart: &usize| (0..8).filter(move |it| it & apart == 0).map(move |it| (it, it + apart));
    network(8, &distances.iter().flat_map(layer).collect::<Vec<_>>())
}
