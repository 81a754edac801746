//! Factories made from small maps, and measuring them.

use beltwork_scenarios::{Blueprint, Blueprints, Error, Measurement, Measuring, Options};
use serde_json::{Value, json};

use crate::factorio::drawing::{VERSION_2, entities};

/// A map as [`entities`] reads it, with more characters. `↑`, `→`, `↓` and `←` are fast inserters
/// that move items that way. A digit is that entry of `legend`, with its middle on the tile.
pub struct Works {
    entities: Vec<Value>,
    version: u64,
    pub options: Options,
}

impl Works {
    pub fn new(map: &str, legend: &[Value]) -> Self {
        let mut entities = entities(map);
        for (y, row) in map.split_whitespace().enumerate() {
            for (x, symbol) in row.chars().enumerate() {
                let mut entity =
                    match ("↓←↑→".chars().position(|it| it == symbol), symbol.to_digit(10))
                    {
                        (Some(way), _) => json!({ "name": "fast-inserter", "direction": 4 * way }),
                        (_, Some(number)) => legend[number as usize].clone(),
                        _ => continue,
                    };
                // One that is two tiles long has the tile as its north-west one.
                let half = |axis: &str| {
                    if entity["even"].as_str().is_some_and(|it| it.contains(axis)) {
                        1.0
                    } else {
                        0.5
                    }
                };
                entity["position"] =
                    json!({ "x": x as f64 + half("x"), "y": y as f64 + half("y") });
                entities.push(entity);
            }
        }
        Self { entities, version: VERSION_2, options: Options::default() }
    }

    /// Before version 2, directions count in eighths.
    pub fn version(mut self, [major, minor, patch]: [u64; 3]) -> Self {
        for entity in self.entities.iter_mut().filter(|_| major < 2) {
            entity["direction"] = json!(entity["direction"].as_u64().unwrap_or(0) / 2);
        }
        Self { version: major << 48 | minor << 32 | patch << 16, ..self }
    }

    /// Gives the entities of one name more settings, or another name.
    pub fn with(self, name: &str, settings: Value) -> Self {
        Self { entities: super::drawing::with(self.entities, name, settings), ..self }
    }

    pub fn feed(mut self, given: &str) -> Self {
        self.options.feeds.push(given.parse().unwrap());
        self
    }

    pub fn blueprint(&self) -> Result<Blueprint, Error> {
        let root = json!({ "blueprint": { "version": self.version, "entities": self.entities } });
        Blueprints::parse("test", root.to_string().as_bytes())?.blueprint_with(&[], &self.options)
    }

    pub fn measure(&self) -> Measurement {
        Measuring::new(&self.blueprint().unwrap(), 8).unwrap().finish()
    }

    /// Each input, as `--feed` would give it.
    pub fn inputs(&self) -> Vec<String> {
        let supplies = self.blueprint().unwrap().import().unwrap().supplies;
        supplies.iter().map(|it| format!("{},{}={}", it.tile.x, it.tile.y, it.cargo())).collect()
    }

    /// Items a second.
    pub fn makes(&self, item: &str) -> f64 {
        self.measure().items.get(item).map_or(0.0, |it| it.made)
    }

    /// Items a second, of all kinds.
    pub fn delivers(&self) -> f64 {
        self.measure().items.values().map(|it| it.delivered).sum()
    }
}

pub fn assembler(tier: u32, recipe: &str) -> Value {
    json!({ "name": format!("assembling-machine-{tier}"), "recipe": recipe })
}

pub fn named(name: &str) -> Value {
    json!({ "name": name })
}

pub fn endless(item: &str) -> Value {
    json!({ "name": "infinity-chest", "infinity_settings": { "filters": [{ "name": item, "count": 50 }] } })
}

/// A constant combinator, as version 2 writes it.
pub fn label(items: &[&str]) -> Value {
    let filters: Vec<_> = items.iter().map(|name| json!({ "name": name, "count": 1 })).collect();
    json!({ "name": "constant-combinator", "control_behavior": { "sections": { "sections": [{ "filters": filters }] } } })
}

/// An entity's modules, as version 2 writes them.
pub fn modules(name: &str, quality: &str, count: usize) -> Value {
    let slots: Vec<_> = (0..count).map(|it| json!({ "inventory": 4, "stack": it })).collect();
    json!({ "items": [{ "id": { "name": name, "quality": quality }, "items": { "in_inventory": slots } }] })
}

#[track_caller]
pub fn assert_near(measured: f64, expected: f64, share: f64) {
    assert!((measured - expected).abs() <= share * expected, "{measured} is not {expected}");
}
