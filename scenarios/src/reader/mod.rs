//! Scenario files, as `docs/scenarios.md` describes them.
//!
//! The file is walked as a tree and not deserialised in one go, so that keys may be in any letter
//! case and every complaint, the engine's too, has a line and a column.

pub(crate) mod commands;
mod estimate;
mod events;
pub(crate) mod free;
mod lanes;
mod legend;
mod links;
mod machines;
mod map;
mod parts;
mod routes;
mod settings;
mod syntax;
mod text;
mod value;
mod vocabulary;

use beltwork::{Config, Fill, Model};

use self::legend::Legend;
use self::links::Ends;
use self::text::Text;
use self::value::{Fields, Value};
pub(crate) use self::vocabulary::Vocabulary;
use crate::error::Error;
use crate::limits::{self, Copies};
use crate::open::AnyScenario;
use crate::scenario::Scenario;

const KEYS: &[&str] = &[
    "tick_rate",
    "items_per_tile",
    "speed",
    "lanes",
    "join",
    "origin",
    "fill",
    "map",
    "edge_map",
    "legend",
    "at",
];

pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<AnyScenario, Error> {
    let text = Text::decode(name, bytes)?;
    let document = syntax::parse(&text)?;
    let fields = Value::root(&text, &document).fields("a scenario")?;
    let has = |keys: [&str; 2]| keys.into_iter().any(|key| fields.get(key).is_some());
    match has(["parts", "belts"]) && !has(["map", "edge_map"]) {
        true => free::read(fields).map(AnyScenario::from),
        false => on_grid(&fields).map(AnyScenario::from),
    }
}

fn on_grid(fields: &Fields) -> Result<Scenario, Error> {
    fields.allow(KEYS)?;
    let (key, map) = fields.one_of(&["map", "edge_map"], "keep one of the two")?;
    let config = config(fields, if key == "map" { Model::Tiles } else { Model::Edges })?;
    let mut scenario = Scenario::new(config).map_err(|error| config_refusal(fields, &error))?;
    let mut words = Vocabulary::default();
    let legend = Legend::read(fields.get("legend"), scenario.world().config(), &mut words)?;
    let origin = fields.optional("origin", Value::tile)?.unwrap_or_default();
    let mut ends = Ends::new(scenario.world().config());
    let is_filled = fields.get("fill").is_some();
    let mut drawing =
        map::read(map, origin, &legend, scenario.world().config(), is_filled, &mut ends)?;
    drawing
        .commands
        .extend(fields.optional("fill", |name| Ok(Fill::new(words.made(name)?).into()))?);
    let listed = fields.get("at").map(Value::list).unwrap_or_default();
    let copies = Copies::new(scenario.world().config());
    let (events, listed): (Vec<_>, Vec<_>) =
        events::read_all(&listed, &legend, &mut words, &mut ends, copies)?.into_iter().unzip();

    scenario.warnings.extend(lanes::warnings(fields, "legend", scenario.world().config())?);
    scenario.warnings.extend(words.warnings().chain(ends.warnings()));
    (scenario.names, scenario.groups) = (words.items, words.groups);
    scenario.apply(&drawing.commands, |index| drawing.symbols[index]);
    limits::check_events(events.iter().map(|event| &event.command), scenario.world())
        .map_err(|(index, why)| listed[index].error(why))?;
    scenario.warnings.extend(drawing.warnings(scenario.world()));
    scenario.schedule(events);
    Ok(scenario)
}

fn config(fields: &Fields, model: Model) -> Result<Config, Error> {
    let mut config = Config::default();
    config.model = model;
    let whole =
        |key, range, default| Ok(fields.optional(key, |it| it.whole(range))?.unwrap_or(default));
    config.tick_rate = whole("tick_rate", 1..=10_000, config.tick_rate)?;
    config.items_per_tile = whole("items_per_tile", 1..=256, config.items_per_tile)?;
    config.speed = fields.optional("speed", Value::number)?.unwrap_or(config.speed);
    config.join = fields.optional("join", Value::join)?.unwrap_or(config.join);
    config.lanes = whole("lanes", 1..=2, config.lanes)?;
    Ok(config)
}

/// The engine's complaint about the settings, placed at the key that caused it.
fn config_refusal(fields: &Fields, error: &beltwork::Error) -> Error {
    match (fields.get("speed"), fields.get("tick_rate")) {
        (None, Some(rate)) => rate.error(format!("at this tick rate, {error} by default; set it")),
        _ => fields.refusal(error),
    }
}
