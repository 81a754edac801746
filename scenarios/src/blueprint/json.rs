//! A blueprint's lists of entities, read within limits.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::book::cause;
use crate::limits::NAME_BYTES;

/// Far beyond the game's own map, and far enough inside the engine's for any reach.
const MAX_COORDINATE: f64 = 1e9;

/// Of entities, and of floor tiles.
const MAX_ELEMENTS: usize = 2_000_000;

/// A longer setting, such as a combinator's signals, is only noted to be there.
const MAX_SETTING_BYTES: usize = 16 << 10;

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Entity {
    pub name: String,
    pub position: Position,
    #[serde(skip)]
    pub settings: Map<String, Value>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a position")]
pub(super) struct Position {
    pub x: f64,
    pub y: f64,
}

impl Entity {
    pub fn parse(raw: &RawValue) -> Result<Self, String> {
        let mut entity: Self = parse(raw)?;
        let Position { x, y } = entity.position;
        if x.abs().max(y.abs()) > MAX_COORDINATE {
            return Err(format!("its position is beyond coordinate {MAX_COORDINATE}"));
        }
        for (key, raw) in parse::<BTreeMap<String, &RawValue>>(raw)? {
            let value = (raw.get().len() <= MAX_SETTING_BYTES).then(|| parse(raw)).transpose()?;
            let has_names = matches!(&*key, "filter" | "filters" | "items" | "infinity_settings");
            if has_names && value.as_ref().is_none_or(has_long_text) {
                return Err(format!(
                    "`{key}` is too long; it may take {MAX_SETTING_BYTES} bytes, \
                     and a name in it {NAME_BYTES}"
                ));
            }
            entity.settings.insert(key, value.unwrap_or(Value::Bool(true)));
        }
        Ok(entity)
    }
}

fn has_long_text(value: &Value) -> bool {
    match value {
        Value::String(text) => text.len() > NAME_BYTES,
        Value::Array(values) => values.iter().any(has_long_text),
        Value::Object(values) => values.values().any(has_long_text),
        _ => false,
    }
}

pub(super) fn names(list: Option<&RawValue>) -> Result<Vec<String>, String> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object")]
    struct Named {
        name: String,
    }
    elements(list)?.into_iter().map(|raw| parse(raw).map(|it: Named| it.name)).collect()
}

pub(super) fn elements(list: Option<&RawValue>) -> Result<Vec<&RawValue>, String> {
    // Lua has one empty table for both lists and objects.
    let Some(list) = list.filter(|it| it.get() != "{}") else { return Ok(Vec::new()) };
    // Counting takes no memory.
    if parse::<Vec<IgnoredAny>>(list)?.len() > MAX_ELEMENTS {
        return Err(format!("there may be at most {MAX_ELEMENTS}"));
    }
    parse(list)
}

fn parse<'a, T: Deserialize<'a>>(raw: &'a RawValue) -> Result<T, String> {
    serde_json::from_str(raw.get()).map_err(|it| cause(&it))
}
