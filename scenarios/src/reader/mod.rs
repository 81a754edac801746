//! Scenario files, as `docs/scenarios.md` describes them.
//!
//! The file is walked as a tree and not deserialised in one go, so that keys may be in any letter
//! case and every complaint, the engine's too, has a line and a column.

mod legend;
mod map;
mod text;
mod value;

use beltwork::{Command, Config, Fill};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use self::legend::{Items, Legend};
use self::text::Text;
use self::value::{Fields, Value};
use crate::error::Error;
use crate::scenario::{Event, Scenario};

const KEYS: &[&str] = &[
    "tick_rate",
    "items_per_tile",
    "speed",
    "lanes",
    "join",
    "origin",
    "fill",
    "map",
    "legend",
    "at",
];

pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<Scenario, Error> {
    let text = Text::decode(name, bytes)?;
    let document = DeTable::parse(&text.contents).map_err(|error| {
        let offset = error.span().unwrap_or_default().start;
        let cause = text.lookalike_at(offset).unwrap_or(error.message());
        text.error(offset, format!("this is not valid TOML: {cause}"))
    })?;
    let document = Spanned::new(0..0, DeValue::Table(document.into_inner()));
    let fields = Value::root(&text, &document).fields("a scenario")?;
    fields.allow(KEYS)?;

    let mut scenario = empty_scenario(&fields)?;
    let mut items = Items::default();
    let legend = Legend::read(fields.get("legend"), scenario.world().config(), &mut items)?;
    let origin = fields.optional("origin", Value::tile)?.unwrap_or_default();
    let (mut commands, symbols) = map::read(fields.require("map")?, origin, &legend)?;
    commands.extend(fields.optional("fill", |name| Ok(Fill::new(items.made(name)?).into()))?);
    let events = fields.get("at").map(Value::list).unwrap_or_default().into_iter();
    let events = events.map(|event| read_event(event, &legend)).collect::<Result<_, _>>()?;

    scenario.warnings.extend(items.warnings());
    scenario.names = items.names;
    scenario.apply(&commands, |index| symbols[index]);
    scenario.schedule(events);
    Ok(scenario)
}

fn empty_scenario(fields: &Fields) -> Result<Scenario, Error> {
    let mut config = Config::default();
    let whole =
        |key, range, default| Ok(fields.optional(key, |it| it.whole(range))?.unwrap_or(default));
    config.tick_rate = whole("tick_rate", 1..=10_000, config.tick_rate)?;
    config.items_per_tile = whole("items_per_tile", 1..=256, config.items_per_tile)?;
    config.speed = fields.optional("speed", Value::number)?.unwrap_or(config.speed);
    config.join = fields.optional("join", Value::join)?.unwrap_or(config.join);
    fields.optional("lanes", |lanes| lanes.whole(1..=1).map_err(|_| lanes.must_be(1)))?;
    Scenario::new(config).map_err(|error| match (fields.get("speed"), fields.get("tick_rate")) {
        (None, Some(rate)) => rate.error(format!("at this tick rate, {error} by default; set it")),
        _ => fields.refusal(&error),
    })
}

fn read_event(event: Value, legend: &Legend) -> Result<Event, Error> {
    const ACTIONS: [&str; 3] = ["build", "remove", "rotate"];
    let fields = event.fields("an event")?;
    fields.allow(&["tick", "build", "as", "remove", "rotate"])?;
    let tick = fields.require("tick")?.whole(0..=u64::MAX)?;

    let mut actions = ACTIONS.into_iter().filter_map(|action| Some((action, fields.get(action)?)));
    let (action, at) = match (actions.next(), actions.next()) {
        (Some(only), None) => only,
        (None, _) => return Err(fields.error("an event needs `build`, `remove` or `rotate`")),
        (_, Some((_, extra))) => {
            return Err(extra.key_error("an event does one thing; give this an [[at]] of its own"));
        }
    };
    let tile = at.tile()?;
    let (command, label) = match (action, fields.get("as")) {
        ("build", _) => {
            let symbol = fields.require("as")?;
            let part = legend.part(symbol.string()?).map_err(|why| symbol.error(why))?;
            let build = |part: &_| Command::Build(tile, Clone::clone(part));
            (part.map_or(Command::Remove(tile), build), symbol.string()?)
        }
        (_, Some(symbol)) => return Err(symbol.key_error("`as` goes only with `build`")),
        ("remove", _) => (Command::Remove(tile), ""),
        _ => (Command::Rotate(tile), ""),
    };
    Ok(Event { tick, command, label: label.to_owned(), place: at.text.place(at.key_at) })
}
