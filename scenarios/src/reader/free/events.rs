//! The edits that a free-form scenario makes as it runs.

use std::collections::BTreeSet;

use beltwork::Lane;
use beltwork::free::{Command, Handle};

use super::layout::Layout;
use crate::error::{Error, quoted};
use crate::free::Event;
use crate::limits::{self, Copies};
use crate::reader::events::Entry;
use crate::reader::value::Value;
use crate::reader::vocabulary::Vocabulary;

/// Each action, and the other keys that go with it.
const ACTIONS: [(&str, &[&str]); 5] = [
    ("build", &[]),
    ("remove", &[]),
    ("take", &[]),
    ("put", &["item", "lane"]),
    ("power", &["level"]),
];

/// Returns them in the order that they happen. `standing` has what is built at the start.
pub(super) fn read(
    listed: &[Value],
    layout: &Layout,
    mut standing: BTreeSet<Handle>,
    words: &mut Vocabulary,
    mut copies: Copies,
) -> Result<Vec<Event>, Error> {
    if let Some(extra) = listed.get(limits::EVENTS) {
        return Err(extra.error(format!("a scenario may have at most {} events", limits::EVENTS)));
    }
    let entries = listed.iter().map(|&event| Entry::read(event, &ACTIONS));
    let mut entries: Vec<Entry> = entries.collect::<Result<_, _>>()?;
    entries.sort_by_key(|entry| entry.tick);
    let event = |entry: &Entry| {
        let Entry { ref fields, tick, action, at } = *entry;
        let is_built = |handle, expected| match standing.contains(&handle) {
            stands if stands == expected => Ok(handle),
            stands => {
                let state = if stands {
                    "already stands; give it `later = true`"
                } else {
                    "does not stand"
                };
                Err(at.error(format!("at tick {tick}, {} {state}", quoted(layout.name(handle)))))
            }
        };
        let commands = match action {
            "build" => layout.build(is_built(layout.find(at)?, false)?, &mut standing),
            "remove" => {
                let handle = is_built(layout.find(at)?, true)?;
                standing.remove(&handle);
                vec![Command::Remove(handle)]
            }
            "take" => vec![Command::Clear(is_built(layout.find(at)?, true)?)],
            "put" => {
                let (spot, lane) = (layout.spot(at)?, fields.optional("lane", Value::lane)?);
                is_built(spot.handle, true)?;
                vec![Command::Put(
                    spot,
                    lane.unwrap_or(Lane::Left),
                    words.item(fields.require("item")?)?,
                )]
            }
            _ => vec![Command::SetPower(
                words.known_group(at)?,
                fields.require("level")?.fraction()?,
            )],
        };
        commands.iter().try_for_each(|it| copies.count_free(it)).map_err(|why| at.error(why))?;
        Ok(Event { tick, commands, place: entry.place() })
    };
    entries.iter().map(event).collect()
}
