//! The commands and settings that a program gives as text, for a world on a grid. They have the
//! words of a scenario file, but describe a part in place of naming its character.

use beltwork::{Command, Config, Exits, Fill, Item, Kind, Model, Part, PowerGroup, free};

use super::events::{self, Entry};
use super::links::{Ends, Plan};
use super::text::Text;
use super::value::{Fields, Value};
use super::vocabulary::Vocabulary;
use super::{config, config_refusal, parts, syntax};
use crate::error::Error;
use crate::free::FreeScenario;
use crate::limits::Copies;
use crate::open::AnyScenario;
use crate::scenario::Scenario;

/// Each action, and the other keys that go with it.
const ACTIONS: [(&str, &[&str]); 14] = [
    ("build", &["as"]),
    ("adjust", &["as"]),
    ("remove", &[]),
    ("rotate", &[]),
    ("connect", &["side"]),
    ("disconnect", &["side"]),
    ("put", &["item", "lane", "position"]),
    ("take", &["index"]),
    ("replace", &["item", "index"]),
    ("fill", &["through", "pitch", "setback"]),
    ("power", &["level"]),
    ("meter", &["on"]),
    ("grant", &["item", "count"]),
    ("send", &["item", "count", "exits"]),
];

/// What messages call the command with this index.
pub(crate) fn name(index: usize) -> String {
    format!("command {index}")
}

/// An empty world with some settings.
pub(crate) fn empty_world(settings: &str) -> Result<AnyScenario, Error> {
    with_table("settings".to_owned(), settings, |table| {
        let fields = table.fields("a world")?;
        fields.allow(&[
            "model",
            "tick_rate",
            "items_per_tile",
            "speed",
            "lanes",
            "join",
            "items",
        ])?;
        let models =
            [("tiles", Some(Model::Tiles)), ("edges", Some(Model::Edges)), ("free-form", None)];
        let model =
            fields.optional("model", |it| it.keyword(&models))?.unwrap_or(Some(Model::Tiles));
        let (config, mut words) =
            (config(&fields, model.unwrap_or(Model::Edges))?, Vocabulary::default());
        for (number, name) in
            fields.get("items").map(Value::list).unwrap_or_default().into_iter().enumerate()
        {
            if usize::from(words.made(name)?.0) != number {
                return Err(name.must_be("a list that has each name once"));
            }
        }
        let refuse = |error| config_refusal(&fields, &error);
        let mut world: AnyScenario = match model {
            Some(_) => Scenario::new(config).map_err(refuse)?.into(),
            None => FreeScenario::from(free::World::new(config).map_err(refuse)?).into(),
        };
        *world.names_mut().0 = words.items;
        Ok(world)
    })
}

/// Reads a batch. Each of the engine's commands comes with the index of the text that it is from,
/// since the second end of a link also adjusts the first.
pub(crate) fn read(
    texts: &[impl AsRef<str>],
    config: &Config,
    words: &mut Vocabulary,
) -> Result<Vec<(usize, Command)>, Error> {
    let read = each(texts, &ACTIONS, |entry| command(entry, config, words))?;
    let (commands, plans): (Vec<_>, Vec<_>) = read.into_iter().unzip();
    let (mut ends, mut copies, mut batch) = (Ends::new(config), Copies::new(config), Vec::new());
    for (index, (mut command, plan)) in commands.into_iter().zip(&plans).enumerate() {
        let other_end = ends.follow(&mut command, plan.as_ref(), &mut copies);
        let other_end = other_end.map_err(|why| Error::new(name(index), why))?;
        batch.extend(other_end.into_iter().chain([command]).map(|it| (index, it)));
    }
    let refusal = |place| Error::new(place, "give both ends of a link in one batch");
    let unpaired = ends.unpaired().next().map(|(_, place)| refusal(place));
    unpaired.map_or(Ok(batch), Err)
}

/// Reads each text as a table with one of some actions.
pub(super) fn each<T>(
    texts: &[impl AsRef<str>],
    actions: &[(&'static str, &[&str])],
    mut read: impl FnMut(&Entry) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let one = |(index, text): (usize, _)| {
        with_table(name(index), text, |table| read(&Entry::read(table, actions)?))
    };
    texts.iter().map(AsRef::as_ref).enumerate().map(one).collect()
}

fn with_table<T>(
    name: String,
    text: &str,
    read: impl FnOnce(Value) -> Result<T, Error>,
) -> Result<T, Error> {
    let text = Text::command(name, text);
    read(Value::root(&text, &syntax::parse(&text)?))
}

fn command(
    entry: &Entry,
    config: &Config,
    words: &mut Vocabulary,
) -> Result<(Command, Option<Plan>), Error> {
    let (Entry { fields, at, .. }, mut plan) = (entry, None);
    let command = match entry.action {
        action @ ("build" | "adjust") => {
            let description = fields.require("as")?;
            let part = parts::read(description, config, words)?;
            if matches!(part, Part::Link(_)) {
                plan = Some(Plan::read(&description.fields("a link")?)?);
            }
            (if action == "build" { Command::Build } else { Command::Adjust })(at.tile()?, part)
        }
        "fill" => {
            let through = fields.optional("through", Value::tile)?;
            through.into_iter().fold(fill(entry, words)?, Fill::through).into()
        }
        "power" => power(entry, words).map(|(group, level)| Command::SetPower(group, level))?,
        "meter" => Command::Meter(at.tile()?, is_on(fields)?),
        "grant" => {
            let (kind, count) = grant(fields, words)?;
            Command::Grant(at.tile()?, kind, count)
        }
        "send" => {
            let (item, count, exits) = send(fields, words)?;
            Command::Send(at.tile()?, item, count, exits)
        }
        _ => events::on_tile(entry, words)?,
    };
    Ok((command, plan))
}

pub(super) fn fill(entry: &Entry, words: &mut Vocabulary) -> Result<Fill, Error> {
    let number = |key| entry.fields.optional(key, Value::number);
    let fill = number("pitch")?.into_iter().fold(Fill::new(words.item(entry.at)?), Fill::pitch);
    Ok(number("setback")?.into_iter().fold(fill, Fill::setback))
}

pub(super) fn power(entry: &Entry, words: &mut Vocabulary) -> Result<(PowerGroup, f64), Error> {
    Ok((words.group(entry.at)?, entry.fields.require("level")?.fraction()?))
}

pub(super) fn is_on(fields: &Fields) -> Result<bool, Error> {
    Ok(fields.optional("on", Value::flag)?.unwrap_or(true))
}

pub(super) fn grant(fields: &Fields, words: &mut Vocabulary) -> Result<(Option<Kind>, i64), Error> {
    let kind = fields.optional("item", |name| words.wanted(name))?;
    Ok((kind, fields.require("count")?.whole(i64::MIN..=i64::MAX)?))
}

pub(super) fn send(fields: &Fields, words: &mut Vocabulary) -> Result<(Item, u32, Exits), Error> {
    let exits = fields.optional("exits", |list| {
        let add = |bits: u64, exit: Value| Ok(bits | 1 << exit.whole(0..=63_u32)?);
        list.list().into_iter().try_fold(0, add).map(Exits::from_bits)
    })?;
    let count = fields.optional("count", |it| it.whole(0..=1_000_000))?;
    Ok((words.item(fields.require("item")?)?, count.unwrap_or(1), exits.unwrap_or(Exits::ANY)))
}
