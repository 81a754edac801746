//! A scenario as a save: its world, and all else in the extra bytes that `docs/saves.md` describes.

use std::collections::BTreeMap;

use beltwork::{ChunkSummary, Command, Figure, LoadError, Log, Rect, Registry, Tile, World};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::edit::label_at;
use crate::error::printable;
use crate::limits;
use crate::names::Names;
use crate::scenario::{Deliveries, Event, Scenario};

/// Tells a scenario's extra bytes from a game's own.
const TAG: &[u8] = b"beltwork/scenario\0";

/// The version of [`Extra`] that is written. All earlier ones are read.
const VERSION: u32 = 1;

pub(crate) const BAD_EXTRA: LoadError = LoadError::Invalid("the scenario's data");
pub(crate) const BAD_EVENT: LoadError = LoadError::Invalid("a pending event");

/// The order and types of these fields are the format.
#[derive(Serialize, Deserialize)]
struct Extra {
    items: Vec<String>,
    groups: Vec<String>,
    sinks: BTreeMap<String, Vec<(i32, i32)>>,
    banked: Deliveries,
    events: Vec<Pending>,
    /// A [`Log`] with a batch for each of the events.
    commands: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Pending {
    tick: u64,
    label: String,
    place: String,
}

impl Scenario {
    /// Replaces the contents of `bytes` with a save, which has the scenario's names, its deliveries
    /// and its pending events. [`Scenario::parse`] reads it, and [`World::load`] its world.
    ///
    /// One that came from a game's own save keeps that game's extra bytes instead.
    pub fn save(&self, bytes: &mut Vec<u8>) {
        if let Some(extra) = &self.games_extra {
            return self.world().save_with(extra, bytes);
        }
        let mut extra = Extra {
            items: self.names.spellings().to_vec(),
            groups: self.groups.spellings().to_vec(),
            sinks: BTreeMap::new(),
            banked: self.banked.clone(),
            events: Vec::new(),
            commands: Vec::new(),
        };
        for (tile, label) in &self.sinks {
            extra.sinks.entry(label.clone()).or_default().push((tile.x, tile.y));
        }
        for Event { tick, label, place, .. } in &self.events {
            extra.events.push(Pending { tick: *tick, label: label.clone(), place: bare(place) });
        }
        self.pending_log().save(&mut extra.commands);
        self.world().save_with(&pack(&extra), bytes);
    }
}

/// The extra bytes for a scenario of either sort.
pub(crate) fn pack(extra: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(&(VERSION, extra), TAG.to_vec()).expect("every list knows its length")
}

/// The inverse of [`pack`]. `None` if the bytes are a game's own.
pub(crate) fn unpack<T: DeserializeOwned>(extra: &[u8]) -> Result<Option<T>, String> {
    let Some(extra) = extra.strip_prefix(TAG) else { return Ok(None) };
    match postcard::take_from_bytes(extra) {
        Ok((VERSION, rest)) => match postcard::take_from_bytes(rest) {
            Ok((extra, [])) => Ok(Some(extra)),
            _ => Err(BAD_EXTRA.to_string()),
        },
        Ok((newer, _)) if newer > VERSION => {
            Err(format!("the scenario's data has version {newer}, and needs a newer Beltwork"))
        }
        _ => Err(BAD_EXTRA.to_string()),
    }
}

/// A place without its folders, since saves are passed around, or anything that a terminal acts on.
pub(crate) fn bare(place: &str) -> String {
    printable(place.rsplit(['/', '\\']).next().unwrap_or(place))
}

pub(crate) fn read(bytes: &[u8]) -> Result<Scenario, String> {
    let explain = |error: LoadError| error.to_string();
    let (world, extra) = World::load_with(bytes, &Registry::default()).map_err(explain)?;
    match unpack(extra)? {
        Some(extra) => named(world, extra).map_err(explain),
        None => Ok(labelled_by_tile(world, extra)),
    }
}

fn named(world: World, extra: Extra) -> Result<Scenario, LoadError> {
    let labels = extra.sinks.keys().chain(extra.events.iter().map(|event| &event.label));
    if labels.chain(&extra.items).any(|name| name.len() > limits::NAME_BYTES) {
        return Err(LoadError::Invalid("the length of a name"));
    }
    let log = Log::load(&extra.commands, &Registry::default())?;
    let mut scenario = Scenario::unnamed(world);
    scenario.events = events(&extra.events, &log, scenario.world())?.into();
    scenario.names = Names::from_spellings(&extra.items).ok_or(BAD_EXTRA)?;
    scenario.groups = Names::from_spellings(&extra.groups).ok_or(BAD_EXTRA)?;
    scenario.banked = extra.banked;
    for (label, tiles) in extra.sinks {
        scenario.sinks.extend(tiles.into_iter().map(|tile| (tile.into(), label.clone())));
    }
    Ok(scenario)
}

fn events(pending: &[Pending], log: &Log, world: &World) -> Result<Vec<Event>, LoadError> {
    if !pending.is_sorted_by_key(|event| event.tick) {
        return Err(BAD_EVENT);
    }
    let mut events = Vec::new();
    for of_a_tick in pending.chunk_by(|a, b| a.tick == b.tick) {
        let mut commands = log.at(of_a_tick[0].tick).flat_map(|(_, batch)| batch).cloned();
        for Pending { tick, label, place } in of_a_tick {
            let command = commands.next().filter(is_event).ok_or(BAD_EVENT)?;
            // The tiles under a part are visited before the world has checked its size.
            if let Command::Build(_, part) | Command::Adjust(_, part) = &command {
                world.config().check_part(part).map_err(|_| BAD_EVENT)?;
            }
            events.push(Event { tick: *tick, command, label: label.clone(), place: bare(place) });
        }
    }
    let checked = limits::check_events(events.iter().map(|event| &event.command), world);
    checked.map(|()| events).map_err(|_| LoadError::Invalid("the size of the pending events"))
}

/// Whether a scenario file could have asked for it. Others, such as a fill, have no limits here.
fn is_event(command: &Command) -> bool {
    use Command::{Adjust, Build, Clear, Connect, Disconnect, Remove, Rotate, SetPower};
    matches!(command, Build(..) | Adjust(..) | Remove(_) | Rotate(_) | Clear(_))
        || matches!(command, Command::Put(..) | Command::PutAt(..) | Command::Replace(..))
        || matches!(command, SetPower(..) | Connect(..) | Disconnect(..))
}

/// A game's own save, in which each sink is called by its tile.
fn labelled_by_tile(world: World, extra: &[u8]) -> Scenario {
    let mut scenario = Scenario::unnamed(world);
    scenario.games_extra = Some(extra.to_vec());
    (scenario.names, scenario.groups) = (Names::by_number(), Names::by_number());
    let (mut chunks, mut tiles) = (Vec::new(), Vec::new());
    scenario.world().summarise(Rect::EVERYWHERE, &mut chunks);
    // A chunk at a time, as a record for every tile may be larger than the world.
    for ChunkSummary { corner: Tile { x, y }, .. } in chunks {
        let [x, y, side] = [x, y, ChunkSummary::SIDE].map(f64::from);
        let chunk = Rect::new(x, y, x + side, y + side).expect("the corners are numbers");
        scenario.world().view_tiles(chunk, &mut tiles);
        let sinks = tiles.iter().filter(|it| it.figure() == Figure::Sink && it.offset == [0, 0]);
        scenario.sinks.extend(sinks.map(|it| (it.tile, label_at(it.tile))));
    }
    scenario
}
