//! The parts that a legend describes.
//!
//! A part's keys are the names of its settings in the engine, so [`settings`](super::settings)
//! reads every sort alike. Only the [parts that have a machine](super::machines) have keys of their
//! own.

use beltwork::{Config, Model, Part, Setting};

use super::links;
use super::machines::{self, MACHINES};
use super::settings::{Reader, key_of};
use super::value::{Fields, Value};
use super::vocabulary::Vocabulary;
use crate::error::Error;

pub(super) fn read(entry: Value, config: &Config, words: &mut Vocabulary) -> Result<Part, Error> {
    let mut fields =
        entry.fields(if entry.text.is_command { "a part" } else { "a legend entry" })?;
    let sort = Sort::of(&fields, keywords())?;
    let (keys, always_faces) = sort.keys();
    let owner = sort.noun();
    fields.owner = &owner;
    fields.allow(&keys)?;
    if let Some(key) = fields.get("facing").or(fields.get("outputs"))
        && config.model == Model::Edges
        && !always_faces
    {
        return Err(key.key_error(match fields.is_command() {
            true => {
                format!("in the edge model, `connect` says where items go; leave out `{}`", key.key)
            }
            false => "in an `edge_map` the arrows say where items go; leave this out".to_owned(),
        }));
    }
    sort.read(&mut Reader::new(fields, config.model, words), config)
}

/// The value of an entry's `part`.
#[derive(Clone, Copy)]
pub(super) struct Sort(pub &'static str);

impl Sort {
    pub fn of(
        fields: &Fields,
        keywords: impl IntoIterator<Item = &'static str>,
    ) -> Result<Self, Error> {
        // A port does nothing until a game grants it credit, which a file cannot.
        let keywords = keywords.into_iter().filter(|&it| it != "port" || fields.is_command());
        let choices = Vec::from_iter(keywords.map(|it| (it, Self(it))));
        fields.require("part")?.keyword(&choices)
    }

    /// As in "an inserter".
    pub fn noun(self) -> String {
        let noun = self.0.split('-').next().unwrap_or(self.0);
        format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
    }

    /// Its keys on a grid, and whether it has a `facing` in the edge model too.
    pub fn keys(self) -> (Vec<&'static str>, bool) {
        let (mut keys, mut always_faces) = (vec!["part"], false);
        match self.blank() {
            Some(Part::Link(end)) => return (links::keys(&end).to_vec(), true),
            Some(mut part) => part.visit_settings(|name, setting| {
                always_faces |= name == "facing" && matches!(setting, Setting::Direction(_));
                keys.extend(key_of(name, &setting).filter(|key| !keys.contains(key)));
            }),
            None => {}
        }
        keys.extend(self.machine().iter().flat_map(|it| it.keys.concat()));
        (keys, always_faces)
    }

    /// Reads and checks an entry whose keys are allowed.
    pub fn read(self, reader: &mut Reader, config: &Config) -> Result<Part, Error> {
        if reader.fields.get("swing").is_some() {
            reader
                .fields
                .one_of(&["swing", "rate"], "it either swings or has a rate, so keep one")?;
        }
        let part = match (self.machine(), self.blank()) {
            (Some(machine), _) => (machine.read)(reader)?,
            (None, blank) => reader.fill(blank.expect("a keyword has a machine or a blank"))?,
        };
        config.check_part(&part).map_err(|error| reader.fields.refusal(&error))?;
        Ok(part)
    }

    fn blank(self) -> Option<Part> {
        Part::BLANKS.iter().find(|it| it.0 == self.0).map(|it| it.1())
    }

    fn machine(self) -> Option<&'static machines::Sort> {
        MACHINES.iter().find(|it| it.keyword == self.0)
    }
}

/// The values that `part` can have.
fn keywords() -> impl Iterator<Item = &'static str> {
    let has_no_machine = |it: &&(_, fn() -> Part)| it.1().machine_name().is_none();
    let plain = Part::BLANKS.iter().filter(has_no_machine).map(|it| it.0);
    plain.chain(MACHINES.iter().map(|it| it.keyword))
}
