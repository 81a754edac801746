//! Blueprints from bytes. Mutated JSON seldom stays JSON, and so would try few layouts.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};

/// The first byte of an input that lists entities. No text has it.
pub const LIST: u8 = 0xf8;

const NAMES: [&str; 32] = [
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
    "fast-inserter",
    "bulk-inserter",
    "stack-inserter",
    "inserter",
    "assembling-machine-3",
    "chemical-plant",
    "stone-furnace",
    "electric-furnace",
    "burner-mining-drill",
    "electric-mining-drill",
    "lab",
    "beacon",
    "infinity-chest",
    "requester-chest",
    "constant-combinator",
    "loader-1x1",
];

const RECIPES: [&str; 8] = [
    "iron-gear-wheel",
    "copper-cable",
    "electronic-circuit",
    "automation-science-pack",
    "sulfuric-acid",
    "battery",
    "kovarex-enrichment-process",
    "uranium-processing",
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
    let (name, facing) = (NAMES[usize::from(sort % 16 + sort / 128 * 16)], sort / 16 % 4);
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
    let item = ["iron-plate", "iron-ore", "coal", "copper-cable"][usize::from(settings % 4)];
    let signals = json!({ "sections": [{ "filters": [{ "name": item }] }] });
    entity["recipe"] = json!(RECIPES[usize::from(settings % 8)]);
    if sort & 64 != 0 {
        entity["items"] = json!({ "speed-module-3": 1, "productivity-module": 1 });
        entity["infinity_settings"] = json!({ "filters": [{ "name": item, "count": 50 }] });
        entity["control_behavior"] = json!({ "sections": signals });
        entity["request_filters"] = signals;
    }
    for (bit, (key, value)) in choices.into_iter().enumerate() {
        if settings >> bit & 1 == 1 {
            entity[key] = value;
        }
    }
    entity
}
