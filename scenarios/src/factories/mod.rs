//! Large factories for benchmarks, generated from a fixed seed and filled as in their steady state.

mod lanes;
mod lines;
mod megabase;
mod mesh;
mod path;
mod rows;
mod shelves;

use std::fmt;
use std::str::FromStr;

use beltwork::{Command, Config, Kind};

use crate::error::{Error, quoted, suggestion};
use crate::memory;
use crate::scenario::Scenario;

pub use lines::Line;

const SEED: u64 = 0xbe17_3012;

/// The names of the items, by kind.
const ITEMS: [&str; 8] = ["iron", "copper", "coal", "stone", "log", "plank", "gear", "wire"];
const IRON: Kind = Kind(0);
const COPPER: Kind = Kind(1);
const COAL: Kind = Kind(2);
const STONE: Kind = Kind(3);
const LOG: Kind = Kind(4);
const PLANK: Kind = Kind(5);
const GEAR: Kind = Kind(6);
const WIRE: Kind = Kind(7);

/// What every generated sink is called.
const SINK_LABEL: &str = "Z";

/// A generated factory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Factory {
    /// Packed belts of 25 tiles, each from a source to a sink.
    Lines,
    /// The same belts with an item on every other tile.
    Sparse,
    /// Packed belts of 4 tiles.
    Short,
    /// `Lines` without the sinks.
    Jammed,
    /// One connected factory, with every kind of part.
    Megabase,
    /// Buses with two lanes, and with splitters, tunnels, side-loads and inserters.
    Lanes,
    /// Rows of machines that inserters load from belts and unload onto belts, with two lanes.
    Rows,
    /// Buses of 16 belts, which staggered splitters mix every few tiles.
    Mesh,
    /// `Lines` with three kinds of item on every belt.
    Mixed,
    /// `Rows` with swinging inserters.
    Arms,
    /// `Rows` whose items have payloads, which the machines carry through.
    Payloads,
}

impl Factory {
    /// Every factory.
    pub const ALL: &[Self] = &[
        Self::Lines,
        Self::Sparse,
        Self::Short,
        Self::Jammed,
        Self::Megabase,
        Self::Lanes,
        Self::Rows,
        Self::Mesh,
        Self::Mixed,
        Self::Arms,
        Self::Payloads,
    ];

    /// How many items a factory holds unless it is scaled.
    pub const DEFAULT_ITEMS: u64 = 1_000_000;

    /// The most items that it can be scaled to, which take up to about 6 GB.
    pub fn max_items(self) -> u64 {
        match self {
            Self::Lines | Self::Jammed => 400_000_000,
            Self::Short | Self::Megabase | Self::Lanes => 100_000_000,
            Self::Rows | Self::Mesh | Self::Mixed | Self::Arms | Self::Payloads => 100_000_000,
            Self::Sparse => 50_000_000,
        }
    }

    /// About how much memory each item takes, with its share of the belts and machines.
    fn bytes_an_item(self) -> u64 {
        match self {
            Self::Jammed => 17,
            Self::Lines | Self::Mixed => 19,
            Self::Mesh => 35,
            Self::Lanes => 38,
            Self::Rows => 52,
            Self::Short | Self::Megabase | Self::Arms | Self::Payloads => 62,
            Self::Sparse => 160,
        }
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Sparse => "sparse",
            Self::Short => "short",
            Self::Jammed => "jammed",
            Self::Megabase => "megabase",
            Self::Lanes => "lanes",
            Self::Rows => "rows",
            Self::Mesh => "mesh",
            Self::Mixed => "mixed",
            Self::Arms => "arms",
            Self::Payloads => "payloads",
        }
    }

    /// The settings that all factories share, except that [`Factory::Lanes`] has two lanes, and
    /// [`Factory::Rows`] and its variants have two faster ones.
    pub fn config() -> Config {
        let mut config = Config::default();
        config.speed = 1.875;
        config
    }

    /// Builds the factory with about this many items.
    ///
    /// # Errors
    /// If `items` is 0 or above [`Factory::max_items`], or the factory would not fit in memory.
    pub fn generate(self, items: u64) -> Result<Scenario, Error> {
        self.generate_with_progress(items, |_| {})
    }

    /// Likewise, and tells `progress` now and then how many items are in place.
    ///
    /// # Errors
    /// As [`Factory::generate`].
    pub fn generate_with_progress(
        self,
        items: u64,
        mut progress: impl FnMut(u64),
    ) -> Result<Scenario, Error> {
        if !(1..=self.max_items()).contains(&items) {
            let most = self.max_items();
            return Err(Error::new(self, format!("holds from 1 to {most} items, and not {items}")));
        }
        memory::check(items * self.bytes_an_item(), &format!("building it with {items} items"))
            .map_err(|why| Error::new(self, why))?;
        let mut config = Self::config();
        let has_rows = matches!(self, Self::Rows | Self::Arms | Self::Payloads);
        config.lanes = if has_rows || self == Self::Lanes { 2 } else { 1 };
        if has_rows {
            config.speed = rows::SPEED;
        }
        let mut scenario = Scenario::new(config).map_err(|error| Error::new(self, error))?;
        for name in ITEMS {
            scenario.names.number(name);
        }
        for name in megabase::GROUPS.into_iter().filter(|_| self == Self::Megabase) {
            scenario.groups.number(name);
        }
        let build = |commands: &[Command], placed| {
            scenario.apply(commands, |_| SINK_LABEL);
            progress(placed);
        };
        match self.lines(items) {
            Some(lines) => lines::lay(&lines, build),
            None if self == Self::Lanes => lanes::lay(items, build),
            None if has_rows => rows::lay(items, self, build),
            None if self == Self::Mesh => mesh::lay(items, build),
            None => drop(megabase::lay(items, build)),
        }
        Ok(scenario)
    }

    /// The belts of a factory that has nothing but separate lines, for other engines to simulate.
    pub fn lines(self, items: u64) -> Option<Vec<Line>> {
        let (tiles, period, has_sink) = match self {
            Self::Lines | Self::Mixed => (25, lines::PACKED, true),
            Self::Sparse => (25, 8 * lines::PACKED, true),
            Self::Short => (4, lines::PACKED, true),
            Self::Jammed => (25, lines::PACKED, false),
            Self::Megabase | Self::Lanes | Self::Mesh => return None,
            Self::Rows | Self::Arms | Self::Payloads => return None,
        };
        let mut lines = lines::plan(items, tiles, period, has_sink);
        if self == Self::Mixed {
            lines.iter_mut().for_each(|line| line.kinds = [IRON, COAL, STONE]);
        }
        Some(lines)
    }

    pub(crate) fn suggestion(name: &str) -> String {
        suggestion(name, &Self::ALL.iter().map(|factory| factory.name()).collect::<Vec<_>>())
    }
}

fn random_kind(rng: &mut fastrand::Rng) -> Kind {
    Kind(rng.u16(..ITEMS.len() as u16))
}

impl fmt::Display for Factory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// From its name, in any letter case.
impl FromStr for Factory {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|factory| factory.name().eq_ignore_ascii_case(name));
        let unknown =
            || Error::new(quoted(name), format!("is no factory; {}", Self::suggestion(name)));
        found.copied().ok_or_else(unknown)
    }
}
