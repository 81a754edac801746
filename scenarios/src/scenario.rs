//! A world, with the names that people know its parts by and the edits that are to come.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use beltwork::{Command, Config, Kind, Lane, Log, Part, PowerGroup, Storage, Tile, World};

use crate::limits;
use crate::names::Names;

/// How many items were taken, by the sink's label and then by the item's name.
pub type Deliveries = BTreeMap<String, BTreeMap<String, u64>>;

/// An edit that waits for its tick.
#[derive(Clone, Debug)]
pub(crate) struct Event {
    pub tick: u64,
    pub command: Command,
    /// The legend character of what it builds.
    pub label: String,
    /// Where the file says so.
    pub place: String,
}

/// A running world that came from a scenario file, a save or a [`Factory`](crate::Factory).
#[derive(Clone, Debug)]
pub struct Scenario {
    world: World,
    /// Of the kinds of item.
    pub(crate) names: Names,
    pub(crate) groups: Names,
    /// The label of each sink that stands.
    pub(crate) sinks: BTreeMap<Tile, String>,
    /// What the sinks that are gone had taken.
    pub(crate) banked: Deliveries,
    /// Soonest first.
    pub(crate) events: VecDeque<Event>,
    pub(crate) warnings: Vec<String>,
    /// The extra bytes of a game's own save, which has no names or events to keep in their place.
    pub(crate) games_extra: Option<Vec<u8>>,
}

impl Scenario {
    /// The world as it stands.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to tune or to edit. A sink that is built this way has no label, and so no
    /// entry in [`Scenario::deliveries`].
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Runs one tick, and then the events that were waiting for it.
    pub fn step(&mut self) {
        self.world.step();
        self.run_due_events();
    }

    /// The events that are still to come, each as a batch by player 0, for a host that has only
    /// the world to replay.
    pub fn pending_log(&self) -> Log {
        let mut log = Log::default();
        for Event { tick, command, .. } in &self.events {
            log.record(*tick, 0, [command.clone()]);
        }
        log
    }

    /// What the scenario calls a kind of item. One that it has no name for is as in `#7`.
    pub fn name_of(&self, kind: Kind) -> Cow<'_, str> {
        self.names.name(kind.0)
    }

    /// The power group that the scenario calls so.
    pub fn power_group(&self, name: &str) -> Option<PowerGroup> {
        self.groups.find(name).map(|group| PowerGroup(group.into()))
    }

    /// What the sinks have taken, those that have since been removed included.
    pub fn deliveries(&self) -> Deliveries {
        let mut deliveries = self.banked.clone();
        for (&tile, label) in &self.sinks {
            add_deliveries(
                &mut deliveries,
                &self.names,
                label,
                self.world.delivered(tile).unwrap_or_default(),
            );
        }
        deliveries
    }

    /// Takes the messages about things that were allowed, but probably not meant.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    pub(crate) fn new(config: Config) -> Result<Self, beltwork::Error> {
        World::new(config).map(Self::unnamed)
    }

    pub(crate) fn unnamed(world: World) -> Self {
        Self {
            world,
            names: Names::default(),
            groups: Names::default(),
            sinks: BTreeMap::new(),
            banked: Deliveries::new(),
            events: VecDeque::new(),
            warnings: Vec::new(),
            games_extra: None,
        }
    }

    /// Applies commands that are known to be good, and build over no sink. `label` names the sink
    /// that one of them builds.
    pub(crate) fn apply<'a>(&mut self, commands: &[Command], label: impl Fn(usize) -> &'a str) {
        for (index, command) in commands.iter().enumerate() {
            if let Command::Build(tile, Part::Sink(_)) = command {
                self.sinks.insert(*tile, label(index).to_owned());
            }
        }
        self.world.apply(commands).expect("the commands were checked when they were made");
    }

    /// Takes the events, soonest first.
    pub(crate) fn schedule(&mut self, events: Vec<Event>) {
        self.events = events.into();
        self.run_due_events();
    }

    fn run_due_events(&mut self) {
        while self.events.front().is_some_and(|event| event.tick <= self.world.tick()) {
            let Some(event) = self.events.pop_front() else { break };
            if let Err(why) = self.run_event(&event) {
                self.warnings.push(format!("{}: at tick {}, {why}", event.place, event.tick));
            }
        }
    }

    /// Fails with the reason why the event did nothing.
    fn run_event(&mut self, Event { command, label, .. }: &Event) -> Result<(), String> {
        use Command::{Adjust, Clear, Put, PutAt, Remove, Replace, Rotate};
        if let Remove(at)
        | Rotate(at)
        | Clear(at)
        | Put(at, _)
        | PutAt(at, ..)
        | Adjust(at, _)
        | Replace(at, ..) = *command
            && self.world.part(at).is_none()
        {
            return Err(format!("nothing stands at [{}, {}]", at.x, at.y));
        }
        if let Put(at, _) | PutAt(at, ..) = *command
            && let Some((_, Part::Source(_) | Part::Sink(_) | Part::Inserter(_))) =
                self.world.part(at)
        {
            return Err(format!("there is no belt or machine at [{}, {}]", at.x, at.y));
        }
        let parts = self.parts_under(command);
        let held = match command {
            Adjust(tile, part) => {
                self.held_by(*tile).saturating_sub(part.machine().map_or(0, Storage::get_capacity))
            }
            _ => parts.iter().fold(0, |sum, &part| self.held_by(part).saturating_add(sum)),
        };
        limits::check_handing_back(held, || self.world.stats().removed)?;
        let sinks = parts.into_iter().filter(|_| !matches!(command, Command::Clear(_)));
        let doomed: Vec<_> = sinks.filter_map(|it| Some((it, self.world.delivered(it)?))).collect();
        let applied = self.world.apply(std::slice::from_ref(command));
        let applied = applied.map_err(|error| {
            format!("this cannot be done: `{}` {}", error.setting(), error.problem())
        })?;
        for (sink, counts) in doomed {
            if let Some(label) = self.sinks.remove(&sink) {
                add_deliveries(&mut self.banked, &self.names, &label, counts);
            }
        }
        if let Command::Build(tile, Part::Sink(_)) = command {
            self.sinks.insert(*tile, label.clone());
        }
        match (&applied.no_room[..], &applied.no_target[..]) {
            ([], []) => Ok(()),
            ([], _) => Err("there is no item to replace".to_owned()),
            _ => Err("there is no room for the item".to_owned()),
        }
    }

    /// How many items the machines of a part have in their stores.
    fn held_by(&self, part: Tile) -> u64 {
        let has_two = self.world.config().lanes == 2
            && matches!(self.world.part(part), Some((_, Part::Processor(_))));
        let lanes = [Lane::Left].into_iter().chain(has_two.then_some(Lane::Right));
        let stores = lanes.filter_map(|lane| self.world.store_on(part, lane));
        stores.fold(0, |sum, it| it.held().saturating_add(sum))
    }

    /// The north-west tiles of the parts that a command would do away with, or empty.
    pub(crate) fn parts_under(&self, command: &Command) -> BTreeSet<Tile> {
        let (corner, (width, height)) = match command {
            Command::Build(corner, part) => (*corner, part.size()),
            Command::Remove(tile) | Command::Clear(tile) => (*tile, (1, 1)),
            _ => return BTreeSet::new(),
        };
        let tiles = (0..width * height).map(|n| {
            (
                corner.x.saturating_add_unsigned(n % width),
                corner.y.saturating_add_unsigned(n / width),
            )
        });
        tiles.filter_map(|tile| Some(self.world.part(tile)?.0)).collect()
    }
}

pub(crate) fn add_deliveries(
    deliveries: &mut Deliveries,
    names: &Names,
    label: &str,
    counts: Vec<(Kind, u64)>,
) {
    let totals = deliveries.entry(label.to_owned()).or_default();
    for (kind, count) in counts {
        let total = totals.entry(names.name(kind.0).into_owned()).or_default();
        *total = total.saturating_add(count);
    }
}
