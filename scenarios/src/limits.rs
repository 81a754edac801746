//! How much a scenario may ask for, so that a short file cannot take long or fill the memory.
//! `docs/scenarios.md` lists the same figures.

use beltwork::{
    Assembler, Command, Config, Curve, Filter, Part, Port, Recipe, Transformer, World, free,
};

/// The largest scenario file.
pub(crate) const FILE_BYTES: u64 = 16 << 20;

/// Of the TOML: its words, signs and runs of spaces, and the tables and lists that those open.
pub(crate) const TOKENS: usize = 5_000_000;
pub(crate) const TABLES: u32 = 200_000;
pub(crate) const LISTS: u32 = 300_000;

/// Of lists and tables. The TOML parser has the same limit.
pub(crate) const NESTING: u32 = 80;

/// The characters of a map that are not blank.
pub(crate) const TILES: usize = 5_000_000;

/// The tiles that events build or turn. A few bytes can ask for 65,536.
const EVENT_TILES: usize = 1_000_000;

pub(crate) const LEGEND_ENTRIES: usize = 65_536;

pub(crate) const EVENTS: usize = 100_000;

/// Of a name or a label, which reports repeat for every sink and item.
pub(crate) const NAME_BYTES: usize = 1024;

/// The items that an event may take out of machines, each of which is handed back singly: always,
/// and at most. Between the two, all that the world has ever handed back has a limit.
const FREE_HANDED_BACK: u64 = 1000;
const HANDED_BACK: u64 = 1_000_000;
const EVER_HANDED_BACK: u64 = 10_000_000;

/// The entries that each copy of a part has free, and how many more all copies may have together.
const FREE_ENTRIES: usize = 16;
const ENTRIES: usize = 2_000_000;

/// Likewise for the items that its belts have room for, which take memory even while it is empty.
const FREE_ROOM: u32 = 64;
const ROOM: u64 = 10_000_000;

/// The engine refuses a belt or a path of more tiles.
const LONGEST: f64 = 10_000.0;

/// Counts what a file writes once, and each copy of a part has for itself.
pub(crate) struct Copies {
    room_a_tile: u32,
    entries: usize,
    room: u64,
}

impl Copies {
    pub fn new(config: &Config) -> Self {
        Self { room_a_tile: config.lanes * config.items_per_tile, entries: 0, room: 0 }
    }

    /// Takes a part that has been checked.
    pub fn count(&mut self, part: &Part) -> Result<(), String> {
        self.add(extent(part))
    }

    /// Takes a command that builds part of a free-form world.
    pub fn count_free(&mut self, command: &free::Command) -> Result<(), String> {
        self.add(free_extent(command))
    }

    fn add(&mut self, Extent { entries, tiles }: Extent) -> Result<(), String> {
        self.entries += entries.saturating_sub(FREE_ENTRIES);
        self.room += u64::from((tiles * self.room_a_tile).saturating_sub(FREE_ROOM));
        if self.entries > ENTRIES {
            return Err(format!(
                "parts with long lists are built too often; all their copies may have {ENTRIES} \
                 entries beyond {FREE_ENTRIES} each"
            ));
        }
        if self.room > ROOM {
            return Err(format!(
                "the belts up to here have room for too many items; the limit is {ROOM} beyond \
                 {FREE_ROOM} a part, so lower `items_per_tile`"
            ));
        }
        Ok(())
    }
}

/// What each copy of a part has for itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    /// In its lists.
    pub entries: usize,
    /// Of belt.
    pub tiles: u32,
}

pub(crate) fn extent(part: &Part) -> Extent {
    Extent { entries: entries(part), tiles: belts(part) }
}

pub(crate) fn free_extent(command: &free::Command) -> Extent {
    match command {
        free::Command::Place(.., free::Part::Connector(it)) => {
            Extent { entries: of_routes(it.get_routes()), tiles: 0 }
        }
        free::Command::Place(.., part) => part.on_grid().as_ref().map(extent).unwrap_or_default(),
        free::Command::Lay(_, belt) => {
            let tiles = belt.get_path().length().max(belt.get_length().unwrap_or(0.0));
            Extent { entries: belt.get_path().flattened().len(), tiles: tiles.min(LONGEST) as u32 }
        }
        _ => Extent { entries: FREE_ENTRIES + 1, tiles: 0 },
    }
}

/// About how many tiles of belt it brings.
fn belts(part: &Part) -> u32 {
    match part {
        Part::Source(_) | Part::Sink(_) | Part::Station(_) | Part::Inserter(_) => 0,
        Part::Tunnel(tunnel) if !tunnel.is_exit() => tunnel.get_reach(),
        Part::Link(link) => {
            link.get_path().map_or(0.0, Curve::length).max(link.get_length()).min(LONGEST) as u32
        }
        Part::Connector(_) | Part::Splitter(_) => 4,
        _ => 1,
    }
}

fn of_routes<T>(routes: &[(T, Filter)]) -> usize {
    routes.iter().map(|(_, filter)| 1 + filter.get_kinds().len()).sum()
}

fn entries(part: &Part) -> usize {
    let of_recipe =
        |it: &Recipe| it.get_needs().len() + it.get_makes().len() + it.get_chances().len();
    let of_assembler = |it: &Assembler| {
        it.get_recipes().iter().map(|it| of_recipe(it).max(1)).sum::<usize>() + it.get_fuels().len()
    };
    let own = match part {
        Part::Source(source) => source.get_items().len(),
        Part::Connector(it) => it.get_filter().len() + of_routes(it.get_routes()),
        Part::Splitter(it) => it.get_filter().len() + of_routes(it.get_routes()),
        Part::Link(it) => it.get_path().map_or(0, |path| path.flattened().len()),
        Part::Station(it) => {
            it.get_stock().len() + it.get_exits().len() + it.get_inputs().map_or(0, <[_]>::len)
        }
        _ => 0,
    };
    own + part.machine().map_or(0, of_assembler)
        + part.machine().map_or(0, |it: &Transformer| it.get_rules().len())
        + part.machine().map_or(0, |it: &Port| it.credit_by_kind().len())
}

/// Checks the commands of all the events that are to come. Fails with the index of the first that
/// is too much, and why.
pub(crate) fn check_events<'a>(
    commands: impl Iterator<Item = &'a Command> + Clone,
    world: &World,
) -> Result<(), (usize, String)> {
    let area = |part: &Part| part.size().0 as usize * part.size().1 as usize;
    let built = |command: &'a Command| match command {
        Command::Build(_, part) | Command::Adjust(_, part) => Some(part),
        _ => None,
    };
    let largest = commands.clone().filter_map(built).map(area).max().unwrap_or(1);
    let (mut tiles, mut copies) = (0, Copies::new(world.config()));
    for (index, command) in commands.enumerate() {
        match command {
            Command::Build(_, part) | Command::Adjust(_, part) => {
                copies.count(part).map_err(|why| (index, why))?;
                tiles += area(part);
            }
            // By then, the part on the tile may be any that another event builds.
            Command::Rotate(tile) => {
                tiles += world.part(*tile).map_or(0, |(_, part)| area(part)).max(largest);
            }
            _ => {}
        }
        if index >= EVENTS {
            return Err((index, format!("a scenario may have at most {EVENTS} events")));
        }
        if tiles > EVENT_TILES {
            return Err((
                index,
                format!("events may build or turn at most {EVENT_TILES} tiles in all"),
            ));
        }
    }
    Ok(())
}

/// Checks an event that is about to take so many items out of machines. `removed` counts all that
/// the world has handed back so far.
pub(crate) fn check_handing_back(items: u64, removed: impl Fn() -> u64) -> Result<(), String> {
    let refusal = |why| Err(format!("this would take {items} items out of machines; {why}"));
    if items > HANDED_BACK {
        return refusal(format!("the limit is {HANDED_BACK}"));
    }
    if items > FREE_HANDED_BACK && removed() + items > EVER_HANDED_BACK {
        return refusal(format!("the limit for all events together is {EVER_HANDED_BACK}"));
    }
    Ok(())
}
