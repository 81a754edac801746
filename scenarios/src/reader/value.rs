//! TOML values that know their place in the file, read as the types that a scenario has.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use beltwork::{Direction, Join, Lane, Tile};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::Spanned;
use toml::de::DeValue;
use unicode_normalization::UnicodeNormalization;

use super::text::Text;
use crate::error::{Error, alternatives, quoted, suggestion};

/// The value of a key, or an element of one.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub text: &'a Text,
    pub key: &'a str,
    /// The offset of the key.
    pub key_at: usize,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub fn root(text: &'a Text, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { text, key: "", key_at: 0, value }
    }

    pub fn span(self) -> Range<usize> {
        self.value.span()
    }

    pub fn error(self, message: impl Display) -> Error {
        self.text.error(self.span().start, message)
    }

    pub fn key_error(self, message: impl Display) -> Error {
        self.text.error(self.key_at, message)
    }

    fn given_twice(self) -> Error {
        self.key_error(format!("{} is given twice; keep one", quoted(self.key)))
    }

    pub fn must_be(self, expected: impl Display) -> Error {
        let found = match self.value.get_ref() {
            DeValue::Table(_) => "a table".to_owned(),
            _ => quoted(self.text.contents.get(self.span()).unwrap_or_default()),
        };
        self.error(format!("{} must be {expected}, but is {found}", quoted(self.key)))
    }

    pub fn string(self) -> Result<&'a str, Error> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    pub fn number(self) -> Result<f64, Error> {
        self.deserialize().ok_or_else(|| self.must_be("a number"))
    }

    /// A whole number, which may be written as a decimal.
    pub fn whole<T>(self, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        let decimal = || self.deserialize::<f64>().filter(|n| n.fract() == 0.0).map(|n| n as i128);
        let whole = self.deserialize::<i128>().or_else(decimal).and_then(|n| n.try_into().ok());
        whole.filter(|n| range.contains(n)).ok_or_else(|| {
            self.must_be(format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// One of some words, in any letter case.
    pub fn keyword<T: Copy>(self, choices: &[(&str, T)]) -> Result<T, Error> {
        let word = self.string()?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            let advice = suggestion(word, &names);
            self.error(format!("{} cannot be {}; {advice}", quoted(self.key), quoted(word)))
        })
    }

    pub fn direction(self) -> Result<Direction, Error> {
        use Direction::*;
        self.keyword(&[("north", North), ("east", East), ("south", South), ("west", West)])
    }

    pub fn directions(self) -> Result<Vec<Direction>, Error> {
        self.list().into_iter().map(Self::direction).collect()
    }

    pub fn lane(self) -> Result<Lane, Error> {
        self.keyword(&[("left", Lane::Left), ("right", Lane::Right)])
    }

    /// A number from 0 to 1.
    pub fn fraction(self) -> Result<f64, Error> {
        let number = Some(self.number()?).filter(|number| (0.0..=1.0).contains(number));
        number.ok_or_else(|| self.must_be("from 0 to 1"))
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn join(self) -> Result<Join, Error> {
        self.keyword(&[("fair", Join::Fair), ("side-load", Join::SideLoad)])
    }

    pub fn tile(self) -> Result<Tile, Error> {
        self.pair(-Tile::LIMIT..=Tile::LIMIT, "a tile, written as [x, y]").map(Tile::from)
    }

    /// A point in 3D, whose height may be left out.
    pub fn point(self) -> Result<[f64; 3], Error> {
        let numbers = self.list().into_iter().map(|it| it.deserialize::<f64>());
        match numbers.collect::<Option<Vec<_>>>().as_deref() {
            Some(&[x, y]) => Ok([x, y, 0.0]),
            Some(&[x, y, z]) => Ok([x, y, z]),
            _ => Err(self.must_be("a point, written as [x, y, z]")),
        }
    }

    /// A list of points, or a single one.
    pub fn points(self) -> Result<Vec<[f64; 3]>, Error> {
        match self.list().first() {
            Some(first) if !first.is_list() => Ok(vec![self.point()?]),
            _ => self.list().into_iter().map(Self::point).collect(),
        }
    }

    pub fn is_list(self) -> bool {
        self.value.get_ref().is_array()
    }

    /// Two whole numbers in a list.
    pub fn pair<T>(self, range: RangeInclusive<T>, expected: &str) -> Result<(T, T), Error>
    where
        T: TryFrom<i128> + PartialOrd + Display + Clone,
    {
        match self.list()[..] {
            [one, other] => Ok((one.whole(range.clone())?, other.whole(range)?)),
            _ => Err(self.must_be(expected)),
        }
    }

    pub fn flag(self) -> Result<bool, Error> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub fn is_true(self) -> bool {
        self.value.get_ref().as_bool() == Some(true)
    }

    /// The elements of a list. Any other value is a list of one.
    pub fn list(self) -> Vec<Self> {
        match self.value.get_ref().as_array() {
            Some(array) => array.iter().map(|value| Self { value, ..self }).collect(),
            None => vec![self],
        }
    }

    /// The entries of a table whose keys are the file's own, sorted by key however their accents
    /// are composed.
    pub fn entries(self) -> Result<Vec<Self>, Error> {
        let table = self.value.get_ref().as_table();
        let table = table.ok_or_else(|| self.must_be("a table, such as { key = value }"))?;
        let mut entries: Vec<Self> = table
            .iter()
            .map(|(key, value)| Self {
                key: key.get_ref(),
                key_at: key.span().start,
                value,
                ..self
            })
            .collect();
        entries.sort_by_cached_key(|entry| (String::from_iter(entry.key.nfc()), entry.key_at));
        match entries.windows(2).find(|pair| pair[0].key.nfc().eq(pair[1].key.nfc())) {
            Some([_, twin]) => Err(twin.given_twice()),
            _ => Ok(entries),
        }
    }

    /// A table with keywords for keys. `owner` says what it describes, as in "a belt".
    pub fn fields(self, owner: &'a str) -> Result<Fields<'a>, Error> {
        let mut entries = self.entries()?;
        entries.sort_by_key(|entry| entry.key_at);
        Ok(Fields { table: self, owner, entries })
    }

    fn deserialize<T: Deserialize<'a>>(self) -> Option<T> {
        T::deserialize(self.value.clone().into_deserializer()).ok()
    }
}

/// The entries of a table whose keys are keywords, in any letter case.
pub(super) struct Fields<'a> {
    table: Value<'a>,
    pub owner: &'a str,
    entries: Vec<Value<'a>>,
}

impl<'a> Fields<'a> {
    /// Whether they are in a command, and not in a file.
    pub fn is_command(&self) -> bool {
        self.table.text.is_command
    }

    /// Refuses a key that is unknown, or given twice.
    pub fn allow(&self, keys: &[&str]) -> Result<(), Error> {
        for entry in &self.entries {
            let key = quoted(entry.key);
            if !keys.iter().any(|known| known.eq_ignore_ascii_case(entry.key)) {
                let advice = suggestion(entry.key, keys);
                return Err(entry.key_error(format!("{} has no key {key}; {advice}", self.owner)));
            }
            if self.get(entry.key).is_some_and(|first| first.key_at != entry.key_at) {
                return Err(entry.given_twice());
            }
        }
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key)).copied()
    }

    pub fn require(&self, key: &str) -> Result<Value<'a>, Error> {
        self.get(key).ok_or_else(|| self.error(format!("{} needs the key `{key}`", self.owner)))
    }

    /// The one of some keys that is given. `advice` is for a second.
    pub fn one_of<'k>(
        &self,
        keys: &[&'k str],
        advice: &str,
    ) -> Result<(&'k str, Value<'a>), Error> {
        let mut given: Vec<_> =
            keys.iter().filter_map(|&key| Some((key, self.get(key)?))).collect();
        given.sort_by_key(|(_, value)| value.key_at);
        match given[..] {
            [] => Err(self.error(format!("{} needs {}", self.owner, alternatives(keys)))),
            [only] => Ok(only),
            [(first, _), (_, extra), ..] => {
                Err(extra.key_error(format!("{} already has `{first}`; {advice}", self.owner)))
            }
        }
    }

    /// The entries of the table at a key, in the file's order. There are none if the key is
    /// missing.
    pub fn table(&self, key: &str) -> Result<Vec<Value<'a>>, Error> {
        let mut entries = self.optional(key, Value::entries)?.unwrap_or_default();
        entries.sort_by_key(|entry| entry.key_at);
        Ok(entries)
    }

    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(Value<'a>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.get(key).map(read).transpose()
    }

    pub fn error(&self, message: impl Display) -> Error {
        self.table.error(message)
    }

    /// The engine's complaint, placed at the key that it is about.
    pub fn refusal(&self, error: &beltwork::Error) -> Error {
        self.get(error.setting()).unwrap_or(self.table).error(error)
    }
}
