//! What the characters of a map stand for.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Belt, Config, Connector, Direction, Kind, Part, Sink, Source};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::value::{Fields, Value};
use crate::error::{Error, quoted};
use crate::names::Names;

const ARROWS: [(&str, &str, Direction); 4] = [
    ("^", "↑", Direction::North),
    (">", "→", Direction::East),
    ("v", "↓", Direction::South),
    ("<", "←", Direction::West),
];

/// The part that each character builds, or `None` for the empty ones.
pub(super) struct Legend(BTreeMap<String, Option<Part>>);

impl Legend {
    pub fn read(table: Option<Value>, config: &Config, items: &mut Items) -> Result<Self, Error> {
        let mut parts = BTreeMap::from([(".".to_owned(), None), (" ".to_owned(), None)]);
        for (plain, arrow, facing) in ARROWS {
            parts.extend([plain, arrow].map(|it| (it.to_owned(), Some(Belt::new(facing).into()))));
        }
        for entry in table.map(Value::entries).transpose()?.unwrap_or_default() {
            let symbol = quoted(entry.key);
            if entry.key.graphemes(true).count() != 1 {
                return Err(
                    entry.key_error(format!("the legend's key {symbol} must be one character"))
                );
            }
            let part = read_part(entry, config, items)?;
            if parts.insert(entry.key.nfc().collect(), Some(part)).is_some() {
                let message = format!("{symbol} already has a meaning in a map; choose another");
                return Err(entry.key_error(message));
            }
        }
        Ok(Self(parts))
    }

    /// What a character builds, or why it cannot.
    pub fn part(&self, symbol: &str) -> Result<Option<&Part>, String> {
        let found = self.0.get(symbol).or_else(|| self.0.get(&symbol.nfc().collect::<String>()));
        found.map(Option::as_ref).ok_or_else(|| {
            let twin = self.0.keys().find(|known| known.to_lowercase() == symbol.to_lowercase());
            let advice = match twin {
                Some(twin) => format!("did you mean {}?", quoted(twin)),
                None => "add it to [legend], or use `>`, `<`, `^`, `v` or `.`".to_owned(),
            };
            format!("{} is not in the legend; {advice}", quoted(symbol))
        })
    }
}

/// The items that a file names.
#[derive(Default)]
pub(super) struct Items {
    pub names: Names,
    made: BTreeSet<Kind>,
    /// Each mention in a filter, with its place.
    filtered: Vec<(Kind, String)>,
}

impl Items {
    /// The kind of an item that something creates.
    pub fn made(&mut self, value: Value) -> Result<Kind, Error> {
        let kind = self.kind(value.string()?).map_err(|why| value.error(why))?;
        self.made.insert(kind);
        Ok(kind)
    }

    fn filtered(&mut self, entry: Value) -> Result<Kind, Error> {
        let kind = self.kind(entry.key).map_err(|why| entry.key_error(why))?;
        self.filtered.push((kind, entry.text.place(entry.key_at)));
        Ok(kind)
    }

    fn kind(&mut self, name: &str) -> Result<Kind, &'static str> {
        if name.trim().is_empty() {
            return Err("an item's name cannot be blank");
        }
        self.names.kind(name).ok_or("a scenario may name at most 65,536 items")
    }

    /// A filter that nothing can match shuts an output, which is allowed but may be a slip.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.filtered.iter().filter(|(kind, _)| !self.made.contains(kind)).map(|(kind, place)| {
            format!("{place}: nothing makes {}", quoted(self.names.name(*kind)))
        })
    }
}

type PartReader = fn(&mut Fields, &mut Items) -> Result<Part, Error>;

fn read_part(entry: Value, config: &Config, items: &mut Items) -> Result<Part, Error> {
    let readers: [(&str, PartReader); 4] =
        [("belt", belt), ("connector", connector), ("source", source), ("sink", sink)];
    let mut fields = entry.fields("a legend entry")?;
    let part = fields.require("part")?.keyword(&readers)?(&mut fields, items)?;
    config.check_part(&part).map_err(|error| fields.refusal(&error))?;
    Ok(part)
}

/// Applies a builder's method if there is a value for it.
fn with<P, T>(part: P, value: Option<T>, set: fn(P, T) -> P) -> P {
    value.into_iter().fold(part, set)
}

fn belt(fields: &mut Fields, _: &mut Items) -> Result<Part, Error> {
    fields.owner = "a belt";
    fields.allow(&["part", "facing", "speed", "join"])?;
    let mut belt = Belt::new(fields.require("facing")?.direction()?);
    belt = with(belt, fields.optional("speed", Value::number)?, Belt::speed);
    belt = with(belt, fields.optional("join", Value::join)?, Belt::join);
    Ok(belt.into())
}

fn connector(fields: &mut Fields, items: &mut Items) -> Result<Part, Error> {
    fields.owner = "a connector";
    fields.allow(&["part", "outputs", "speed", "prefer_in", "prefer_out", "filter"])?;
    let outputs = fields.require("outputs")?.list().into_iter().map(Value::direction);
    let mut it = Connector::new(outputs.collect::<Result<Vec<_>, _>>()?);
    it = with(it, fields.optional("speed", Value::number)?, Connector::speed);
    it = with(it, fields.optional("prefer_in", Value::direction)?, Connector::prefer_in);
    it = with(it, fields.optional("prefer_out", Value::direction)?, Connector::prefer_out);
    for entry in fields.optional("filter", Value::entries)?.unwrap_or_default() {
        it = it.filter(items.filtered(entry)?, entry.direction()?);
    }
    Ok(it.into())
}

fn source(fields: &mut Fields, items: &mut Items) -> Result<Part, Error> {
    fields.owner = "a source";
    fields.allow(&["part", "facing", "item", "rate", "count", "delay"])?;
    let kinds = fields.require("item")?.list().into_iter().map(|name| items.made(name));
    let kinds = kinds.collect::<Result<Vec<_>, _>>()?;
    let mut source = Source::cycling(fields.require("facing")?.direction()?, kinds);
    source = with(source, fields.optional("rate", Value::number)?, Source::rate);
    source = with(source, fields.optional("count", |it| it.whole(0..=u64::MAX))?, Source::count);
    source = with(source, fields.optional("delay", Value::number)?, Source::delay);
    Ok(source.into())
}

fn sink(fields: &mut Fields, _: &mut Items) -> Result<Part, Error> {
    fields.owner = "a sink";
    fields.allow(&["part", "rate"])?;
    Ok(with(Sink::new(), fields.optional("rate", Value::number)?, Sink::rate).into())
}
