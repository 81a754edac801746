//! A world, with the names that people know its parts by and the edits that are to come.

use std::collections::{BTreeMap, VecDeque};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use beltwork::{Command, Config, Kind, Part, Tile, World};

use crate::error::{Error, quoted};
use crate::factories::Factory;
use crate::names::Names;
use crate::reader;

/// The largest scenario file. A map of this size is sixteen million tiles.
const MAX_FILE_BYTES: u64 = 16 << 20;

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

/// A running world that came from a scenario file or a [`Factory`].
#[derive(Clone, Debug)]
pub struct Scenario {
    world: World,
    pub(crate) names: Names,
    /// The label of each sink that stands.
    sinks: BTreeMap<Tile, String>,
    /// What the sinks that are gone had taken.
    banked: Deliveries,
    /// Soonest first.
    events: VecDeque<Event>,
    pub(crate) warnings: Vec<String>,
}

impl Scenario {
    /// Generates the [`Factory`] of this name, or else reads the file. `items` scales a factory,
    /// and `progress` is told how many of how many items are in place.
    ///
    /// # Errors
    /// If it is neither, if `items` is given for a file, or as [`Scenario::open`].
    pub fn load(
        world: &Path,
        items: Option<u64>,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<Self, Error> {
        let name = world.to_string_lossy();
        match name.parse::<Factory>() {
            Ok(factory) => {
                let items = items.unwrap_or(Factory::DEFAULT_ITEMS);
                factory.generate_with_progress(items, |placed| progress(placed, items))
            }
            // A bare word may have been meant as either.
            Err(_) if !name.contains(['.', '/', '\\']) && !world.exists() => {
                let advice = Factory::suggestion(&name);
                Err(Error::new(quoted(&name), format!("is no file and no factory; {advice}")))
            }
            Err(_) if items.is_some() => {
                Err(Error::new(name, "only a generated factory can be scaled; leave out --items"))
            }
            Err(_) => Self::open(world),
        }
    }

    /// Reads a scenario file.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`Scenario::parse`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| Error::new(&name, format!("cannot be read: {error}")))?;
        Self::parse(&name, &bytes)
    }

    /// Builds the scenario in a file's contents. `name` is what messages call the file.
    ///
    /// # Errors
    /// The first thing that is wrong, with its line and column.
    pub fn parse(name: &str, contents: &[u8]) -> Result<Self, Error> {
        if contents.len() as u64 > MAX_FILE_BYTES {
            let most = MAX_FILE_BYTES >> 20;
            return Err(Error::new(name, format!("a scenario file may be at most {most} MiB")));
        }
        reader::read(name, contents)
    }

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

    /// What the scenario calls a kind of item.
    pub fn name_of(&self, kind: Kind) -> &str {
        self.names.name(kind.0)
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
        Ok(Self {
            world: World::new(config)?,
            names: Names::default(),
            sinks: BTreeMap::new(),
            banked: Deliveries::new(),
            events: VecDeque::new(),
            warnings: Vec::new(),
        })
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

    pub(crate) fn schedule(&mut self, mut events: Vec<Event>) {
        events.sort_by_key(|event| event.tick);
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
        if let Command::Remove(at) | Command::Rotate(at) | Command::Clear(at) | Command::Put(at, _) =
            *command
            && self.world.part(at).is_none()
        {
            return Err(format!("nothing stands at [{}, {}]", at.x, at.y));
        }
        let doomed = self.sinks_under(command);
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
        applied
            .no_room
            .is_empty()
            .then_some(())
            .ok_or_else(|| "there is no room for the item".to_owned())
    }

    /// The sinks that a command would do away with, and what each has taken.
    fn sinks_under(&self, command: &Command) -> BTreeMap<Tile, Vec<(Kind, u64)>> {
        let (corner, (width, height)) = match command {
            Command::Build(corner, part) => (*corner, part.size()),
            Command::Remove(tile) => (*tile, (1, 1)),
            _ => return BTreeMap::new(),
        };
        let tiles = (0..width * height)
            .map(|n| (corner.x + (n % width) as i32, corner.y + (n / width) as i32));
        tiles
            .filter_map(|tile| Some((self.world.part(tile)?.0, self.world.delivered(tile)?)))
            .collect()
    }
}

fn add_deliveries(
    deliveries: &mut Deliveries,
    names: &Names,
    label: &str,
    counts: Vec<(Kind, u64)>,
) {
    let totals = deliveries.entry(label.to_owned()).or_default();
    for (kind, count) in counts {
        *totals.entry(names.name(kind.0).to_owned()).or_default() += count;
    }
}
