//! Scenario files, as `docs/scenarios.md` describes them.
//!
//! The file is walked as a tree and not deserialised in one go, so that keys may be in any letter
//! case and every complaint, the engine's too, has a line and a column.

mod events;
mod lanes;
mod legend;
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
use self::text::Text;
use self::value::{Fields, Value};
use self::vocabulary::Vocabulary;
use crate::error::Error;
use crate::limits::{self, Copies};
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
    "edge_map",
    "legend",
    "at",
];

pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<Scenario, Error> {
    let text = Text::decode(name, bytes)?;
    let document = syntax::parse(&text)?;
    let fields = Value::root(&text, &document).fields("a scenario")?;
    fields.allow(KEYS)?;

    let (key, map) = fields.one_of(&["map", "edge_map"], "keep one of the two")?;
    let mut scenario =
        empty_scenario(&fields, if key == "map" { Model::Tiles } else { Model::Edges })?;
    let mut words = Vocabulary::default();
    let legend = Legend::read(fields.get("legend"), scenario.world().config(), &mut words)?;
    let origin = fields.optional("origin", Value::tile)?.unwrap_or_default();
    let mut drawing = map::read(map, origin, &legend, scenario.world().config())?;
    drawing
        .commands
        .extend(fields.optional("fill", |name| Ok(Fill::new(words.made(name)?).into()))?);
    let listed = fields.get("at").map(Value::list).unwrap_or_default();
    let mut copies = Copies::new(scenario.world().config());
    let events = listed.iter().map(|&event| events::read(event, &legend, &mut words, &mut copies));
    let events: Vec<Event> = events.collect::<Result<_, _>>()?;

    scenario.warnings.extend(lanes::warnings(&fields, scenario.world().config())?);
    scenario.warnings.extend(words.warnings());
    (scenario.names, scenario.groups) = (words.items, words.groups);
    scenario.apply(&drawing.commands, |index| drawing.symbols[index]);
    limits::check_events(events.iter().map(|event| &event.command), scenario.world())
        .map_err(|(index, why)| listed[index].error(why))?;
    scenario.warnings.extend(drawing.warnings(scenario.world()));
    scenario.schedule(events);
    Ok(scenario)
}

fn empty_scenario(fields: &Fields, model: Model) -> Result<Scenario, Error> {
    let mut config = Config::default();
    config.model = model;
    let whole =
        |key, range, default| Ok(fields.optional(key, |it| it.whole(range))?.unwrap_or(default));
    config.tick_rate = whole("tick_rate", 1..=10_000, config.tick_rate)?;
    config.items_per_tile = whole("items_per_tile", 1..=256, config.items_per_tile)?;
    config.speed = fields.optional("speed", Value::number)?.unwrap_or(config.speed);
    config.join = fields.optional("join", Value::join)?.unwrap_or(config.join);
    config.lanes = whole("lanes", 1..=2, config.lanes)?;
    Scenario::new(config).map_err(|error| match (fields.get("speed"), fields.get("tick_rate")) {
        (None, Some(rate)) => rate.error(format!("at this tick rate, {error} by default; set it")),
        _ => fields.refusal(&error),
    })
}
