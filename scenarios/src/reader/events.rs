//! The edits that a scenario makes as it runs.

use beltwork::{Command, Lane, Model};

use super::legend::{Legend, Meaning};
use super::links::{Ends, Plan};
use super::value::{Fields, Value};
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

/// An `[[at]]` table or a command, whose keys suit its action. A command has no tick.
pub(super) struct Entry<'a> {
    pub fields: Fields<'a>,
    pub tick: u64,
    pub action: &'static str,
    /// The value of the action's key.
    pub at: Value<'a>,
}

impl<'a> Entry<'a> {
    /// `actions` has each action, and the other keys that go with it.
    pub fn read(event: Value<'a>, actions: &[(&'static str, &[&str])]) -> Result<Self, Error> {
        let (owner, timing, advice) = match event.text.is_command {
            true => ("a command", &[][..], "give this a command of its own"),
            false => ("an event", &["tick"][..], "give this an [[at]] of its own"),
        };
        let (fields, names) = (event.fields(owner)?, Vec::from_iter(actions.iter().map(|it| it.0)));
        let mut details = Vec::new();
        for key in actions.iter().flat_map(|it| it.1) {
            details.extend((!details.contains(key)).then_some(*key));
        }
        fields.allow(&[timing, &names[..], &details].concat())?;
        let tick = timing.first().map_or(Ok(0), |key| fields.require(key)?.whole(0..=u64::MAX))?;
        let (action, at) = fields.one_of(&names, advice)?;
        let goes_with = |key: &&str| actions.iter().any(|it| it.0 == action && it.1.contains(key));
        for key in details.into_iter().filter(|key| !goes_with(key)) {
            if let Some(stray) = fields.get(key) {
                return Err(stray.key_error(format!("{} does not go with `{action}`", quoted(key))));
            }
        }
        Ok(Self { fields, tick, action, at })
    }

    /// The file, line and column.
    pub fn place(&self) -> String {
        self.at.text.place(self.at.key_at)
    }
}

/// Reads the events, and returns them in the order that they happen, each with its table. `ends`
/// has the links of the map.
pub(super) fn read_all<'a, 'v>(
    listed: &[Value<'v>],
    legend: &'a Legend,
    words: &mut Vocabulary,
    ends: &mut Ends<'a>,
    mut copies: Copies,
) -> Result<Vec<(Event, Value<'v>)>, Error> {
    let mut read_one = |&table| Ok((read(table, legend, words, &mut copies)?, table));
    let mut unsorted: Vec<_> = listed.iter().map(&mut read_one).collect::<Result<_, Error>>()?;
    unsorted.sort_by_key(|((event, _), _)| event.tick);
    let mut events = Vec::new();
    for ((mut event, link), table) in unsorted {
        let other_end =
            ends.follow(&mut event.command, link, &mut copies).map_err(|why| table.error(why))?;
        // The other end goes first, so that a link which is adjusted has both its ends throughout.
        events.extend(other_end.map(|command| (Event { command, ..event.clone() }, table)));
        events.push((event, table));
    }
    Ok(events)
}

fn read<'a>(
    event: Value,
    legend: &'a Legend,
    words: &mut Vocabulary,
    copies: &mut Copies,
) -> Result<(Event, Option<&'a Plan>), Error> {
    let entry = Entry::read(event, &ACTIONS)?;
    let Entry { ref fields, tick, action, at } = entry;
    let (mut label, mut plan) = ("", None);
    let command = match action {
        "build" | "adjust" => {
            let symbol = fields.require("as")?;
            match legend.look_up(symbol.string()?).map_err(|why| symbol.error(why))? {
                Some(Meaning { label: spelling, part, link }) => {
                    (label, plan) = (spelling, link.as_ref());
                    copies.count(part).map_err(|why| symbol.error(why))?;
                    let command = if action == "build" { Command::Build } else { Command::Adjust };
                    command(at.tile()?, part.clone())
                }
                None if action == "build" => Command::Remove(at.tile()?),
                None => return Err(symbol.must_be("the character of a part")),
            }
        }
        "power" => {
            let level = fields.require("level")?.fraction()?;
            Command::SetPower(words.known_group(at)?, level)
        }
        "connect" | "disconnect" if legend.model == Model::Tiles => {
            return Err(at.key_error(format!("`{action}` needs an `edge_map`")));
        }
        _ => on_tile(&entry, words)?,
    };
    Ok((Event { tick, command, label: label.to_owned(), place: entry.place() }, plan))
}

/// The actions on a tile that an event and a command write alike.
pub(super) fn on_tile(entry: &Entry, words: &mut Vocabulary) -> Result<Command, Error> {
    let (fields, tile) = (&entry.fields, entry.at.tile()?);
    let index = fields.optional("index", |it| it.whole(0..=u32::MAX))?;
    Ok(match entry.action {
        "remove" => Command::Remove(tile),
        "rotate" => Command::Rotate(tile),
        "take" => index.map_or(Command::Clear(tile), |index| Command::TakeNth(tile, index)),
        "put" => {
            let item = words.item(fields.require("item")?)?;
            let lane = fields.optional("lane", Value::lane)?;
            match fields.optional("position", Value::fraction)? {
                Some(position) => Command::PutAt(tile, lane.unwrap_or(Lane::Left), position, item),
                None if lane.is_some() => return Err(fields.error("`lane` needs a `position`")),
                None => Command::Put(tile, item),
            }
        }
        "replace" => {
            Command::Replace(tile, index.unwrap_or(0), words.item(fields.require("item")?)?)
        }
        "connect" => Command::Connect(tile, fields.require("side")?.direction()?),
        _ => Command::Disconnect(tile, fields.require("side")?.direction()?),
    })
}
