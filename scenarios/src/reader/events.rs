//! The edits that a scenario makes as it runs.

use beltwork::{Command, Lane, Model};

use super::legend::{Legend, Meaning};
use super::value::Value;
use super::vocabulary::Vocabulary;
use crate::error::{Error, quoted};
use crate::limits::Copies;
use crate::scenario::Event;

/// Each action, and the other keys that go with it.
const ACTIONS: [(&str, &[&str]); 10] = [
    ("build", &["as"]),
    ("adjust", &["as"]),
    ("remove", &[]),
    ("rotate", &[]),
    ("take", &[]),
    ("put", &["item", "lane", "position"]),
    ("replace", &["item"]),
    ("power", &["level"]),
    ("connect", &["side"]),
    ("disconnect", &["side"]),
];

pub(super) fn read(
    event: Value,
    legend: &Legend,
    words: &mut Vocabulary,
    copies: &mut Copies,
) -> Result<Event, Error> {
    let fields = event.fields("an event")?;
    let actions = ACTIONS.map(|(action, _)| action);
    let details = ["as", "item", "lane", "position", "level", "side"];
    fields.allow(&[&["tick"], &actions[..], &details].concat())?;
    let tick = fields.require("tick")?.whole(0..=u64::MAX)?;
    let (action, at) = fields.one_of(&actions, "give this an [[at]] of its own")?;
    let goes_with = |key: &&str| ACTIONS.iter().any(|it| it.0 == action && it.1.contains(key));
    for key in details.into_iter().filter(|key| !goes_with(key)) {
        if let Some(stray) = fields.get(key) {
            return Err(stray.key_error(format!("{} does not go with `{action}`", quoted(key))));
        }
    }

    let mut label = "";
    let command = match action {
        "build" | "adjust" => {
            let symbol = fields.require("as")?;
            match legend.look_up(symbol.string()?).map_err(|why| symbol.error(why))? {
                Some(Meaning { label: spelling, part }) => {
                    label = spelling;
                    copies.count(part).map_err(|why| symbol.error(why))?;
                    let command = if action == "build" { Command::Build } else { Command::Adjust };
                    command(at.tile()?, part.clone())
                }
                None if action == "build" => Command::Remove(at.tile()?),
                None => return Err(symbol.must_be("the character of a part")),
            }
        }
        "remove" => Command::Remove(at.tile()?),
        "rotate" => Command::Rotate(at.tile()?),
        "take" => Command::Clear(at.tile()?),
        "put" => {
            let (tile, item) = (at.tile()?, words.item(fields.require("item")?)?);
            let lane = fields.optional("lane", Value::lane)?;
            match fields.optional("position", Value::fraction)? {
                Some(position) => Command::PutAt(tile, lane.unwrap_or(Lane::Left), position, item),
                None if lane.is_some() => return Err(fields.error("`lane` needs a `position`")),
                None => Command::Put(tile, item),
            }
        }
        "replace" => Command::Replace(at.tile()?, 0, words.item(fields.require("item")?)?),
        "power" => {
            let level = fields.require("level")?.fraction()?;
            Command::SetPower(words.known_group(at)?, level)
        }
        _ if legend.model == Model::Tiles => {
            return Err(at.key_error(format!("`{action}` needs an `edge_map`")));
        }
        "connect" => Command::Connect(at.tile()?, fields.require("side")?.direction()?),
        _ => Command::Disconnect(at.tile()?, fields.require("side")?.direction()?),
    };
    Ok(Event { tick, command, label: label.to_owned(), place: at.text.place(at.key_at) })
}
