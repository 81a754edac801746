//! Blueprints from bytes. Mutated JSON seldom stays JSON, and so would try few layouts.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};

/// The first byte of an input that lists entities. No text has it.
pub const LIST: u8 = 0xf8;

const NAMES: [&str; 16] = [
    "transport-belt",
    "transport-belt",
    "transport-belt",
    "fast-transport-belt",
    "underground-belt",
    "underground-belt",
    "express-underground-belt",
    "splitter",
    "turbo-splitter",
    "lane-splitter",
    "fast-inserter",
    "long-handed-inserter",
    "wooden-chest",
    "assembling-machine-1",
    "small-electric-pole",
    "loader",
];

/// A blueprint of 16 × 16 tiles, with an entity for every three bytes.
pub fn blueprint(bytes: &[u8]) -> Value {
    let entities: Vec<_> = bytes.as_chunks().0.iter().copied().map(entity).collect();
    json!({ "blueprint": { "label": "Bus", "version": 2u64 << 48, "entities": entities } })
}

/// The blueprint string that holds some JSON.
pub fn pack(json: &[u8]) -> String {
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    let packed = zlib.write_all(json).and_then(|()| zlib.finish()).expect("a vector has room");
    format!("0{}", base64::engine::general_purpose::STANDARD.encode(packed))
}

fn entity([sort, place, settings]: [u8; 3]) -> Value {
    let (name, facing) = (NAMES[usize::from(sort % 16)], sort / 16 % 4);
    let mut centre = [place % 16, place / 16].map(|it| f64::from(it) - 7.5);
    if name.ends_with("splitter") && name != "lane-splitter" {
        centre[usize::from(facing % 2)] += 0.5;
    }
    let position = json!({ "x": centre[0], "y": centre[1] });
    let mut entity = json!({ "name": name, "position": position, "direction": 4 * facing });
    let choices = [
        ("type", json!("output")),
        ("input_priority", json!("left")),
        ("output_priority", json!("right")),
        ("filter", json!({ "name": "item", "quality": "rare" })),
        ("use_filters", json!(true)),
        ("filters", json!([{ "name": "coal" }])),
        ("override_stack_size", json!(2)),
        ("bar", json!(0)),
    ];
    for (bit, (key, value)) in choices.into_iter().enumerate() {
        if settings >> bit & 1 == 1 {
            entity[key] = value;
        }
    }
    entity
}
