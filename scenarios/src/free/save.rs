//! A free-form scenario as a save: its world, and all else in the extra bytes.

use beltwork::free::{Command, Handle, Log, World};
use beltwork::{LoadError, Registry};
use serde::{Deserialize, Serialize};

use super::{Event, FreeScenario};
use crate::limits::{self, Copies};
use crate::names::Names;
use crate::save::{BAD_EVENT, BAD_EXTRA, bare, pack, unpack};
use crate::scenario::Deliveries;

/// The order and types of these fields are the format.
#[derive(Serialize, Deserialize)]
struct Extra {
    items: Vec<String>,
    groups: Vec<String>,
    labels: Vec<(u32, String)>,
    banked: Deliveries,
    /// Where the file has each pending event.
    places: Vec<String>,
    /// A [`Log`] with the commands of each, as a batch by the player whose number is its index.
    commands: Vec<u8>,
}

impl FreeScenario {
    /// Replaces the contents of `bytes` with a save, as [on a grid](crate::Scenario::save).
    pub fn save(&self, bytes: &mut Vec<u8>) {
        if let Some(extra) = &self.games_extra {
            return self.world.save_with(extra, bytes);
        }
        let mut extra = Extra {
            items: self.names.spellings().to_vec(),
            groups: self.groups.spellings().to_vec(),
            labels: self.labels.iter().map(|(handle, label)| (handle.0, label.clone())).collect(),
            banked: self.banked.clone(),
            places: self.events.iter().map(|event| bare(&event.place)).collect(),
            commands: Vec::new(),
        };
        let mut log = Log::default();
        (0..)
            .zip(&self.events)
            .for_each(|(index, it)| log.record(it.tick, index, it.commands.clone()));
        log.save(&mut extra.commands);
        self.world.save_with(&pack(&extra), bytes);
    }
}

pub(crate) fn read(bytes: &[u8]) -> Result<FreeScenario, String> {
    let (world, extra) =
        World::load_with(bytes, &Registry::default()).map_err(|it| it.to_string())?;
    let scenario = FreeScenario::from(world);
    match unpack(extra)? {
        Some(extra) => named(scenario, extra).map_err(|error| error.to_string()),
        None => Ok(FreeScenario {
            games_extra: Some(extra.to_vec()),
            names: Names::by_number(),
            groups: Names::by_number(),
            ..scenario
        }),
    }
}

fn named(scenario: FreeScenario, extra: Extra) -> Result<FreeScenario, LoadError> {
    let names = extra.labels.iter().map(|it| &it.1).chain(&extra.items);
    if names.into_iter().any(|name| name.len() > limits::NAME_BYTES) {
        return Err(LoadError::Invalid("the length of a name"));
    }
    let log = Log::load(&extra.commands, &Registry::default())?;
    let mut copies = Copies::new(scenario.world.config());
    let mut is_allowed =
        |batch: &[Command]| is_event(batch) && batch.iter().all(|it| copies.count_free(it).is_ok());
    if log.batches().len() != extra.places.len() || !log.batches().all(|it| is_allowed(it.2)) {
        return Err(BAD_EVENT);
    }
    let events = log.batches().zip(&extra.places);
    Ok(FreeScenario {
        names: Names::from_spellings(&extra.items).ok_or(BAD_EXTRA)?,
        groups: Names::from_spellings(&extra.groups).ok_or(BAD_EXTRA)?,
        labels: extra.labels.into_iter().map(|(number, label)| (Handle(number), label)).collect(),
        banked: extra.banked,
        events: events
            .map(|((tick, _, batch), place)| Event {
                tick,
                commands: batch.to_vec(),
                place: bare(place),
            })
            .collect(),
        ..scenario
    })
}

/// Whether a scenario file could have asked for it. Others, such as a fill, have no limits here.
fn is_event(batch: &[Command]) -> bool {
    use Command::{Aim, Clear, Connect, Lay, Place, Put, Remove, SetPower};
    match batch {
        [Remove(_) | Clear(_) | Put(..) | SetPower(..)] => true,
        [Place(..) | Lay(..), rest @ ..] => {
            rest.iter().all(|it| matches!(it, Connect(..) | Aim(..)))
        }
        _ => false,
    }
}
