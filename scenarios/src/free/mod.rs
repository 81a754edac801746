//! A free-form world, with the names that people know its parts by and the edits that are to come.

mod save;

use std::borrow::Cow;
use std::collections::{BTreeMap, VecDeque};

use beltwork::free::{Applied, Command, Handle, Log, World};
use beltwork::{Kind, PowerGroup, Store};

pub(crate) use self::save::read as read_save;
use crate::limits;
use crate::names::Names;
use crate::scenario::{Deliveries, add_deliveries};

/// A batch that waits for its tick.
#[derive(Clone, Debug)]
pub(crate) struct Event {
    pub tick: u64,
    pub commands: Vec<Command>,
    /// Where the file says so.
    pub place: String,
}

/// As a [`Scenario`](crate::Scenario), for a world with no grid.
/// [`AnyScenario`](crate::AnyScenario) reads one.
#[derive(Clone, Debug)]
pub struct FreeScenario {
    world: World,
    /// Of the kinds of item.
    pub(crate) names: Names,
    pub(crate) groups: Names,
    /// Of the parts and belts, whether they stand or not.
    pub(crate) labels: BTreeMap<Handle, String>,
    /// What the sinks that are gone had taken.
    banked: Deliveries,
    /// Soonest first.
    events: VecDeque<Event>,
    pub(crate) warnings: Vec<String>,
    /// The extra bytes of a game's own save, which has no names or events to keep in their place.
    games_extra: Option<Vec<u8>>,
}

/// With no names and no events.
impl From<World> for FreeScenario {
    fn from(world: World) -> Self {
        let (names, groups, labels, banked, events, warnings, games_extra) = Default::default();
        Self { world, names, groups, labels, banked, events, warnings, games_extra }
    }
}

impl FreeScenario {
    /// The world as it stands.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to tune or to edit.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Runs one tick, and then the events that were waiting for it.
    pub fn step(&mut self) {
        self.world.step();
        self.run_due_events();
    }

    /// The events that are still to come, each as a batch by player 0.
    pub fn pending_log(&self) -> Log {
        let mut log = Log::default();
        self.events.iter().for_each(|event| log.record(event.tick, 0, event.commands.clone()));
        log
    }

    /// What the scenario calls a kind of item. One that it has no name for is as in `#7`.
    pub fn name_of(&self, kind: Kind) -> Cow<'_, str> {
        self.names.name(kind.0)
    }

    /// The kinds of item that have names, in order.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.names.numbers().map(Kind)
    }

    /// The power group that the scenario calls so.
    pub fn power_group(&self, name: &str) -> Option<PowerGroup> {
        self.groups.find(name).map(|group| PowerGroup(group.into()))
    }

    /// What the scenario calls a part or a belt. One that it has no name for is as in `#7`.
    pub fn label(&self, handle: Handle) -> Cow<'_, str> {
        self.labels.get(&handle).map_or_else(|| handle.to_string().into(), Cow::from)
    }

    /// The part or the belt that the scenario calls so. This looks at every name.
    pub fn handle(&self, label: &str) -> Option<Handle> {
        self.labels.iter().find(|it| it.1 == label).map(|it| *it.0)
    }

    /// What the sinks have taken, those that events have removed included.
    pub fn deliveries(&self) -> Deliveries {
        let mut deliveries = self.banked.clone();
        for handle in self.world.handles() {
            if let Some(counts) = self.world.delivered(handle) {
                add_deliveries(&mut deliveries, &self.names, &self.label(handle), counts);
            }
        }
        deliveries
    }

    /// Takes the messages about things that were allowed, but probably not meant.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Applies a batch. What a sink had taken stays in the deliveries when it goes.
    pub(crate) fn edit(&mut self, commands: &[Command]) -> Result<Applied, beltwork::Error> {
        let sinks = BTreeMap::from_iter(commands.iter().filter_map(|command| match *command {
            Command::Remove(handle) => Some((handle, self.world.delivered(handle)?)),
            _ => None,
        }));
        let applied = self.world.apply(commands)?;
        for (handle, counts) in sinks {
            let label = self.label(handle).into_owned();
            add_deliveries(&mut self.banked, &self.names, &label, counts);
        }
        Ok(applied)
    }

    /// Takes the events, soonest first.
    pub(crate) fn schedule(&mut self, events: Vec<Event>) {
        self.events = events.into();
        self.run_due_events();
    }

    fn run_due_events(&mut self) {
        while self.events.front().is_some_and(|event| event.tick <= self.world.tick()) {
            let Some(Event { tick, commands, place }) = self.events.pop_front() else { break };
            if let Err(why) = self.run_event(&commands) {
                self.warnings.push(format!("{place}: at tick {tick}, {why}"));
            }
        }
    }

    /// Fails with the reason why the event did nothing.
    fn run_event(&mut self, commands: &[Command]) -> Result<(), String> {
        if let [Command::Remove(handle) | Command::Clear(handle)] = *commands {
            let held = self.world.store(handle).map_or(0, Store::held);
            limits::check_handing_back(held, || self.world.stats().removed)?;
        }
        let applied = self.edit(commands).map_err(|error| {
            format!("this cannot be done: `{}` {}", error.setting(), error.problem())
        })?;
        applied
            .no_effect
            .is_empty()
            .then_some(())
            .ok_or_else(|| "there is no room for the item".to_owned())
    }
}
