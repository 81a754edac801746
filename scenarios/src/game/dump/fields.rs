//! Reading the fields of a dump's prototypes.
//!
//! Most of a dump describes pictures and sounds, so a field is parsed only when it is asked for.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeOwned, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::quoted;
use crate::limits::NAME_BYTES;

/// Of any one table: the types, the prototypes of a type, or the fields of a prototype.
const MAX_ENTRIES: usize = 200_000;

/// Of a field that is read.
const MAX_FIELD_BYTES: usize = 1 << 20;

/// A Lua table with named entries, whose values are still text.
#[derive(Default)]
pub(super) struct Fields<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

pub(super) type Read<T> = Result<T, String>;

impl<'a> Fields<'a> {
    pub fn raw(&self, key: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|it| it.0 == key && it.1.get() != "null").map(|it| it.1)
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Read<Option<T>> {
        let parse = |raw: &RawValue| match raw.get().len() > MAX_FIELD_BYTES {
            true => Err(format!("`{key}` may take {MAX_FIELD_BYTES} bytes")),
            false => serde_json::from_str(raw.get()).map_err(|_| wrong(key, raw)),
        };
        self.raw(key).map(parse).transpose()
    }

    /// A number that is not negative. With no `default` it is required.
    pub fn amount(&self, key: &str, default: impl Into<Option<f64>>) -> Read<f64> {
        let amount = self.get(key)?.or(default.into()).ok_or_else(|| format!("it has no `{key}`"));
        amount.and_then(|it: f64| match (0.0..=1e15).contains(&it) {
            true => Ok(it),
            false => Err(format!("`{key}` cannot be {it:e}")),
        })
    }

    pub fn flag(&self, key: &str) -> Read<bool> {
        Ok(self.get(key)?.unwrap_or(false))
    }

    /// Empty if there is none.
    pub fn table(&self, key: &str) -> Read<Self> {
        let parse = |raw: &'a RawValue| Self::parse(raw).map_err(|_| wrong(key, raw));
        self.raw(key).map_or(Ok(Self::default()), parse)
    }

    /// The elements of a list. One that Lua has left with gaps is written as a table.
    pub fn list(&self, key: &str) -> Read<Vec<Value>> {
        match self.get(key)? {
            None => Ok(Vec::new()),
            Some(Value::Array(values)) => Ok(values),
            Some(Value::Object(values)) => Ok(values.into_iter().map(|it| it.1).collect()),
            Some(_) => Err(format!("`{key}` is no list")),
        }
    }

    /// The names in the first of these fields that is there, which has one name or a list.
    pub fn names(&self, keys: &[&str]) -> Read<Option<Vec<String>>> {
        let Some(key) = keys.iter().find(|key| self.raw(key).is_some()) else { return Ok(None) };
        let values = self.get(key).map_or_else(
            |_| self.list(key),
            |it: Option<String>| Ok(it.into_iter().map(Value::String).collect()),
        )?;
        let names: Option<_> = values.iter().map(name).collect();
        names.map(Some).ok_or_else(|| format!("`{key}` is no list of names"))
    }

    pub fn vector(&self, key: &str) -> Read<Option<[f64; 2]>> {
        let read = |it| vector(&it).ok_or_else(|| format!("`{key}` is no position"));
        self.get::<Value>(key)?.map(read).transpose()
    }

    /// In joules or watts, from text such as `4MJ` or `90kW`.
    pub fn energy(&self, key: &str) -> Read<Option<f64>> {
        let read = |text: String| {
            let number = text.strip_suffix(['J', 'W']).and_then(|it| {
                let prefix = it.chars().next_back()?.to_ascii_uppercase();
                Some(match "KMGTPEZYRQ".find(prefix) {
                    Some(at) => {
                        it[..it.len() - 1].parse::<f64>().ok()? * 1e3f64.powi(at as i32 + 1)
                    }
                    None => it.parse().ok()?,
                })
            });
            let number = number.filter(|it| it.is_finite() && *it >= 0.0);
            number.ok_or_else(|| format!("`{key}` cannot be {}", quoted(&text)))
        };
        self.get(key)?.map(read).transpose()
    }

    pub fn parse(raw: &'a RawValue) -> serde_json::Result<Self> {
        serde_json::from_str(raw.get())
    }
}

pub(super) fn name(value: &Value) -> Option<String> {
    value.as_str().filter(|it| !it.trim().is_empty() && it.len() <= NAME_BYTES).map(str::to_owned)
}

/// A position, which the game writes as `[1, 2]` or as `{ "x": 1, "y": 2 }`.
pub(crate) fn vector(value: &Value) -> Option<[f64; 2]> {
    let part =
        |at: usize, key| value.get(at).or(value.get(key))?.as_f64().filter(|it| it.abs() <= 1e6);
    Some([part(0, "x")?, part(1, "y")?])
}

fn wrong(key: &str, raw: &RawValue) -> String {
    format!("`{key}` cannot be {}", quoted(raw.get()))
}

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Bounded)
    }
}

struct Bounded;

impl<'de> Visitor<'de> for Bounded {
    type Value = Fields<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        #[derive(Deserialize)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);
        let mut entries = Vec::new();
        while let Some((Key(key), value)) = map.next_entry()? {
            if entries.len() == MAX_ENTRIES {
                return Err(A::Error::custom(format!("a table may have {MAX_ENTRIES} entries")));
            }
            entries.push((key, value));
        }
        Ok(Fields(entries))
    }

    /// Lua has one empty table for both lists and objects.
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        match list.next_element::<&RawValue>()? {
            None => Ok(Fields::default()),
            Some(_) => Err(A::Error::custom("a list stands where a table belongs")),
        }
    }
}
