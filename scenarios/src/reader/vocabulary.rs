//! The items and power groups that a file names.

use std::collections::BTreeSet;

use beltwork::{Item, Kind, PowerGroup};

use super::value::Value;
use crate::error::{Error, quoted};
use crate::limits;
use crate::names::Names;

#[derive(Default)]
pub(crate) struct Vocabulary {
    pub items: Names,
    pub groups: Names,
    made: BTreeSet<Kind>,
    /// Each item that a filter or a recipe asks for, with the place.
    wanted: Vec<(Kind, String)>,
}

impl Vocabulary {
    /// Goes on from the names that a world has.
    pub fn new(items: Names, groups: Names) -> Self {
        Self { items, groups, ..Self::default() }
    }

    /// The kind of an item that something creates, named by a value.
    pub(super) fn made(&mut self, name: Value) -> Result<Kind, Error> {
        let kind = Kind(number(&mut self.items, name.string()?).map_err(|why| name.error(why))?);
        self.made.insert(kind);
        Ok(kind)
    }

    /// An item that something creates: a name, or a table with a name and a payload.
    pub(super) fn item(&mut self, item: Value) -> Result<Item, Error> {
        if !item.is_table() {
            return self.made(item).map(Item::from);
        }
        let fields = item.fields("an item")?;
        fields.allow(&["name", "payload"])?;
        let payload = fields.optional("payload", |it| it.whole(0..=u64::MAX))?;
        Ok(Item::new(self.made(fields.require("name")?)?).with_payload(payload.unwrap_or(0)))
    }

    /// The kind of an item that something creates, named by a key.
    pub(super) fn made_key(&mut self, entry: Value) -> Result<Kind, Error> {
        let kind = self.key(entry)?;
        self.made.insert(kind);
        Ok(kind)
    }

    /// The kind of an item that something waits for, named by a key.
    pub(super) fn wanted_key(&mut self, entry: Value) -> Result<Kind, Error> {
        let kind = self.key(entry)?;
        self.wanted.push((kind, entry.text.place(entry.key_at)));
        Ok(kind)
    }

    /// The kind of an item that something waits for, named by a value.
    pub(super) fn wanted(&mut self, name: Value) -> Result<Kind, Error> {
        let kind = Kind(number(&mut self.items, name.string()?).map_err(|why| name.error(why))?);
        self.wanted.push((kind, name.text.place(name.span().start)));
        Ok(kind)
    }

    /// The group that a part joins.
    pub(super) fn group(&mut self, name: Value) -> Result<PowerGroup, Error> {
        let group = number(&mut self.groups, name.string()?).map_err(|why| name.error(why))?;
        Ok(PowerGroup(group.into()))
    }

    /// A group that some part has joined.
    pub(super) fn known_group(&self, name: Value) -> Result<PowerGroup, Error> {
        let group = self.groups.find(name.string()?).map(|group| PowerGroup(group.into()));
        let unknown = quoted(name.string()?);
        group.ok_or_else(|| name.error(format!("no part has {unknown} for its `power`")))
    }

    /// A filter that nothing can match shuts an output, which is allowed but may be a slip.
    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        let unmade = self.wanted.iter().filter(|(kind, _)| !self.made.contains(kind));
        unmade.map(|(kind, place)| {
            format!("{place}: nothing makes {}", quoted(&self.items.name(kind.0)))
        })
    }

    fn key(&mut self, entry: Value) -> Result<Kind, Error> {
        number(&mut self.items, entry.key).map(Kind).map_err(|why| entry.key_error(why))
    }
}

fn number(names: &mut Names, name: &str) -> Result<u16, String> {
    if name.trim().is_empty() {
        return Err("a name cannot be blank".to_owned());
    }
    if name.len() > limits::NAME_BYTES {
        return Err(format!("a name may be at most {} bytes long", limits::NAME_BYTES));
    }
    names.number(name).ok_or_else(|| match names.goes_by_number {
        true => "a game's own save has no names; write a number, as in `#7`".to_owned(),
        false => "a scenario may have at most 65,536 such names".to_owned(),
    })
}
