//! Scenario files that describe a free-form world: named parts at points, and named belts.
//!
//! Parts and then belts get their handles in the file's order, and a part's ports go to its belts
//! in that order too. So a file needs no numbers, and a connector's filters name belts.

pub(crate) mod commands;
mod events;
mod layout;
mod parts;

use std::collections::BTreeSet;

use beltwork::free::{Command, World};
use beltwork::{Fill, Model};

use self::layout::Layout;
use super::value::{Fields, Value};
use super::vocabulary::Vocabulary;
use super::{config, config_refusal, lanes};
use crate::error::Error;
use crate::free::FreeScenario;
use crate::limits::Copies;
use crate::memory::Estimate;

const KEYS: &[&str] =
    &["tick_rate", "items_per_tile", "speed", "lanes", "fill", "parts", "belts", "at"];

pub(super) fn read(mut fields: Fields) -> Result<FreeScenario, Error> {
    fields.owner = "a free-form scenario";
    fields.allow(KEYS)?;
    let config = config(&fields, Model::Edges)?;
    let mut world = World::new(config.clone()).map_err(|error| config_refusal(&fields, &error))?;
    let mut words = Vocabulary::default();
    let layout = Layout::read(&fields, &config, &mut words)?;

    let (mut standing, mut copies) = (BTreeSet::new(), Copies::new(&config));
    let (mut commands, mut need) =
        (Vec::new(), Estimate::new(&config, fields.get("fill").is_some()));
    for handle in layout.handles().filter(|&it| !layout.is_later(it)) {
        for command in layout.build(handle, &mut standing) {
            copies.count_free(&command).map_err(|why| layout.error(handle, why))?;
            need.add_free(&command);
            commands.push(command);
        }
    }
    need.check().map_err(|why| fields.error(why))?;
    layout.apply(&mut world, &commands)?;
    let fill = fields.optional("fill", |name| words.made(name))?;

    let listed = fields.get("at").map(Value::list).unwrap_or_default();
    let events = events::read(&listed, &layout, standing, &mut words, Copies::new(&config))?;
    // The events that change the layout are rehearsed, so that what is wrong with them is found
    // now.
    let changes = events.iter().map(|it| &it.commands[..]);
    let changes = changes.filter(|it| {
        matches!(it, [Command::Place(..) | Command::Lay(..) | Command::Remove(_), ..])
    });
    let changes = Vec::from_iter(changes.flatten().cloned());
    layout.check(&mut world, changes)?;
    let fill = Vec::from_iter(fill.map(|kind| Command::Fill(None, Fill::new(kind))));
    world.apply(&fill).map_err(|error| fields.refusal(&error))?;

    let mut scenario = FreeScenario::from(world);
    scenario.warnings.extend(lanes::warnings(&fields, "parts", &config)?);
    scenario.warnings.extend(words.warnings().chain(layout.warnings()));
    (scenario.names, scenario.groups) = (words.items, words.groups);
    scenario.labels = layout.handles().map(|it| (it, layout.name(it).to_owned())).collect();
    scenario.schedule(events);
    Ok(scenario)
}
