//! Reads a part's settings from a legend entry, each by its type.

use std::ops::RangeInclusive;

use beltwork::{Direction, DropLane, Half, Kind, Model, Part, Setting, Sides};

use super::value::{Fields, Value};
use super::vocabulary::Vocabulary;
use crate::error::{Error, quoted};

/// The key for a setting, if a file can give it.
pub(super) fn key_of(name: &'static str, setting: &Setting) -> Option<&'static str> {
    match setting {
        Setting::Fixed | Setting::Exits(_) | Setting::Inputs(_) | Setting::Path(_) => None,
        Setting::Items(_) => Some("item"),
        // These hold the lists that do not fit in an older setting, and they share its key.
        Setting::OptionalKinds(_) => Some("only"),
        Setting::Order(_) => name.strip_prefix("then_"),
        _ => Some(name),
    }
}

pub(super) struct Reader<'a, 'v> {
    pub fields: Fields<'a>,
    model: Model,
    pub words: &'v mut Vocabulary,
    /// The `outputs` that have been read, which a filter must keep to.
    outputs: Sides,
    /// In a free-form world, the belt at each of the part's ports, and whether it starts there.
    pub ports: Option<&'v [(&'v str, bool)]>,
}

impl<'a, 'v> Reader<'a, 'v> {
    pub fn new(fields: Fields<'a>, model: Model, words: &'v mut Vocabulary) -> Self {
        Self { fields, model, words, outputs: Sides::default(), ports: None }
    }

    /// Changes each of a part's settings that the entry has a key for.
    pub fn fill(&mut self, part: impl Into<Part>) -> Result<Part, Error> {
        let (mut part, mut outcome) = (part.into(), Ok(()));
        part.visit_settings(|name, setting| {
            if let Some(key) = key_of(name, &setting).filter(|_| outcome.is_ok()) {
                outcome = self.read(key, setting);
            }
        });
        outcome.map(|()| part)
    }

    fn read(&mut self, key: &str, setting: Setting) -> Result<(), Error> {
        let is_needed = match setting {
            Setting::SideRoutes(it) => return self.routes(Self::output).map(|read| *it = read),
            Setting::HalfRoutes(it) => return self.routes(|_, to| half(to)).map(|read| *it = read),
            Setting::Direction(_) => self.ports.is_none(),
            Setting::Items(_) => true,
            // In the edge model the arrows say where items go.
            _ => self.model == Model::Tiles && ["facing", "outputs"].contains(&key),
        };
        let value = if is_needed { Some(self.fields.require(key)?) } else { self.fields.get(key) };
        let Some(value) = value else { return Ok(()) };
        match setting {
            Setting::Flag(it) => *it = value.flag()?,
            Setting::Number(it) => *it = value.number()?,
            Setting::OptionalNumber(it) => *it = Some(value.number()?),
            Setting::Whole(it, range) => *it = value.whole(range)?,
            Setting::Count(it) => *it = Some(value.whole(0..=u64::MAX)?),
            Setting::Size { width, height } => (*width, *height) = size(value)?,
            Setting::Direction(it) => *it = value.direction()?,
            Setting::OptionalDirection(it) if key.starts_with("prefer_") => {
                *it = value.directions()?.first().copied();
            }
            Setting::OptionalDirection(it) => *it = Some(value.direction()?),
            Setting::Order(it) => it.extend(value.directions()?.iter().skip(1)),
            Setting::Tag(it) => it.0 = value.whole(0..=u16::MAX)?,
            Setting::Backlog(it) => *it = Some(value.whole(0..=10_000)?),
            Setting::Sides(it) => {
                *it = value.directions()?.into_iter().collect();
                self.outputs = *it;
            }
            Setting::Half(it) => *it = Some(half(value)?),
            Setting::Lane(it) => *it = Some(value.lane()?),
            Setting::Join(it) => *it = Some(value.join()?),
            Setting::Power(it) => *it = Some(self.words.group(value)?),
            Setting::DropLane(it) => *it = value.keyword(&DROP_LANES)?,
            Setting::Offset(it) => *it = Some(value.pair(-64..=64, "[east, south]")?.into()),
            Setting::Kind(it) => {
                if let [only] = value.list()[..] {
                    *it = Some(self.words.wanted(only)?);
                }
            }
            Setting::OptionalKinds(_) if value.list().len() == 1 => {}
            Setting::OptionalKinds(it) => *it = Some(self.kinds(value)?),
            Setting::Kinds(it) => *it = self.kinds(value)?,
            Setting::Items(it) => {
                for name in value.list() {
                    it.push(self.words.item(name)?);
                }
            }
            Setting::SideFilter(it) => *it = self.bindings(value, Self::output)?,
            Setting::HalfFilter(it) => *it = self.bindings(value, |_, to| half(to))?,
            Setting::Stock(it) => {
                for (entry, count) in counts(&self.fields, key, STOCK)? {
                    it.push((self.words.made_key(entry)?.into(), count));
                }
            }
            Setting::Fixed | Setting::Exits(_) | Setting::Inputs(_) | Setting::Path(_) => {}
            Setting::SideRoutes(_) | Setting::HalfRoutes(_) => {}
        }
        Ok(())
    }

    pub fn kinds(&mut self, value: Value) -> Result<Box<[Kind]>, Error> {
        value.list().into_iter().map(|name| self.words.wanted(name)).collect()
    }

    /// An output of a connector, as a filter or a route names it.
    fn output(&self, to: Value) -> Result<Direction, Error> {
        let side = to.direction()?;
        if self.model == Model::Tiles && !self.outputs.contains(side) {
            let item = if to.key == "to" { "an item".to_owned() } else { quoted(to.key) };
            let side = quoted(to.string()?);
            let message = format!("{item} cannot leave by {side}, which is not in `outputs`");
            return Err(to.error(message));
        }
        Ok(side)
    }
}

/// A table from item to count, in the file's order.
pub(super) fn counts<'a>(
    fields: &Fields<'a>,
    key: &str,
    range: RangeInclusive<u32>,
) -> Result<Vec<(Value<'a>, u32)>, Error> {
    let entries = fields.table(key)?.into_iter();
    entries.map(|entry| Ok((entry, entry.whole(range.clone())?))).collect()
}

const DROP_LANES: [(&str, DropLane); 4] = [
    ("far", DropLane::Far),
    ("near", DropLane::Near),
    ("left", DropLane::Left),
    ("right", DropLane::Right),
];

/// How many of one item a station may be stocked with.
pub(super) const STOCK: RangeInclusive<u32> = 0..=10_000_000;

pub(super) fn size(value: Value) -> Result<(u32, u32), Error> {
    value.pair(1..=256, "[width, height]")
}

fn half(value: Value) -> Result<Half, Error> {
    value.keyword(&[("left", Half::Left), ("right", Half::Right)])
}
