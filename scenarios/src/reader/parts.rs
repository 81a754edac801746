//! The parts that a legend describes.
//!
//! A part's keys are the names of its settings in the engine, so [`settings`](super::settings)
//! reads every sort alike. Only the [parts that have a machine](super::machines) have keys of their
//! own.

use beltwork::{Config, Model, Part, Setting};

use super::machines::MACHINES;
use super::settings::{Reader, key_of};
use super::value::Value;
use super::vocabulary::Vocabulary;
use crate::error::Error;

pub(super) fn read(entry: Value, config: &Config, words: &mut Vocabulary) -> Result<Part, Error> {
    let mut fields = entry.fields("a legend entry")?;
    let sort = fields.require("part")?.keyword(&Vec::from_iter(keywords().map(|it| (it, it))))?;
    let machine = MACHINES.iter().find(|it| it.keyword == sort);
    let mut blank = Part::BLANKS.iter().find(|it| it.0 == sort).map(|it| it.1());

    let (mut keys, mut always_faces) = (vec!["part"], false);
    if let Some(part) = &mut blank {
        part.visit_settings(|name, setting| {
            always_faces |= name == "facing" && matches!(setting, Setting::Direction(_));
            keys.extend(key_of(name, &setting).filter(|key| !keys.contains(key)));
        });
    }
    keys.extend(machine.iter().flat_map(|it| it.keys.concat()));
    let noun = sort.split('-').next().unwrap_or(sort);
    let owner =
        format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" });
    fields.owner = &owner;
    fields.allow(&keys)?;
    if let Some(key) = fields.get("facing").or(fields.get("outputs"))
        && config.model == Model::Edges
        && !always_faces
    {
        return Err(key.key_error("in an `edge_map` the arrows say where items go; leave this out"));
    }
    if fields.get("swing").is_some() {
        fields.one_of(&["swing", "rate"], "it either swings or has a rate, so keep one")?;
    }

    let mut reader = Reader::new(fields, config.model, words);
    let part = match (machine, blank) {
        (Some(machine), _) => (machine.read)(&mut reader)?,
        (None, blank) => reader.fill(blank.expect("a keyword has a machine or a blank"))?,
    };
    config.check_part(&part).map_err(|error| reader.fields.refusal(&error))?;
    Ok(part)
}

/// The values that `part` can have.
fn keywords() -> impl Iterator<Item = &'static str> {
    let has_no_machine = |it: &&(_, fn() -> Part)| it.1().machine_name().is_none();
    let plain = Part::BLANKS.iter().filter(has_no_machine).map(|it| it.0);
    plain.chain(MACHINES.iter().map(|it| it.keyword))
}
