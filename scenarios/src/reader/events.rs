//! The edits that a scenario makes as it runs.

use beltwork::{Command, Model};

use super::legend::{Legend, Meaning};
use super::value::Value;
use super::vocabulary::Vocabulary;
use crate::error::{Error, quoted};
use crate::limits::Copies;
use crate::scenario::Event;

/// Each action, and the other key that goes with it.
const ACTIONS: [(&str, Option<&str>); 8] = [
    ("build", Some("as")),
    ("remove", None),
    ("rotate", None),
    ("take", None),
    ("put", Some("item")),
    ("power", Some("level")),
    ("connect", Some("side")),
    ("disconnect", Some("side")),
];

pub(super) fn read(
    event: Value,
    legend: &Legend,
    words: &mut Vocabulary,
    copies: &mut Copies,
) -> Result<Event, Error> {
    let fields = event.fields("an event")?;
    let actions = ACTIONS.map(|(action, _)| action);
    let details = ["as", "item", "level", "side"];
    fields.allow(&[&["tick"], &actions[..], &details].concat())?;
    let tick = fields.require("tick")?.whole(0..=u64::MAX)?;
    let (action, at) = fields.one_of(&actions, "give this an [[at]] of its own")?;
    for key in details.into_iter().filter(|&key| !ACTIONS.contains(&(action, Some(key)))) {
        if let Some(stray) = fields.get(key) {
            return Err(stray.key_error(format!("{} does not go with `{action}`", quoted(key))));
        }
    }

    let mut label = "";
    let command = match action {
        "build" => {
            let symbol = fields.require("as")?;
            match legend.look_up(symbol.string()?).map_err(|why| symbol.error(why))? {
                Some(Meaning { label: spelling, part }) => {
                    label = spelling;
                    copies.count(part).map_err(|why| symbol.error(why))?;
                    Command::Build(at.tile()?, part.clone())
                }
                None => Command::Remove(at.tile()?),
            }
        }
        "remove" => Command::Remove(at.tile()?),
        "rotate" => Command::Rotate(at.tile()?),
        "take" => Command::Clear(at.tile()?),
        "put" => Command::Put(at.tile()?, words.made(fields.require("item")?)?.into()),
        "power" => {
            let level = fields.require("level")?;
            let fraction = Some(level.number()?).filter(|level| (0.0..=1.0).contains(level));
            Command::SetPower(
                words.known_group(at)?,
                fraction.ok_or_else(|| level.must_be("from 0 to 1"))?,
            )
        }
        _ if legend.model == Model::Tiles => {
            return Err(at.key_error(format!("`{action}` needs an `edge_map`")));
        }
        "connect" => Command::Connect(at.tile()?, fields.require("side")?.direction()?),
        _ => Command::Disconnect(at.tile()?, fields.require("side")?.direction()?),
    };
    Ok(Event { tick, command, label: label.to_owned(), place: at.text.place(at.key_at) })
}
