//! Refusing a world that would not fit in memory, before it is built.
//!
//! Rust ends the process when an allocation fails. So each reader estimates its peak from what it
//! has counted, and asks the allocator for that much first. The figures are in bytes, and were
//! fitted to the peak address space of `beltwork run` on x86-64. `docs/scenarios.md` has the fit.

use beltwork::{Config, Part, free};

use crate::limits::{self, Extent};

/// Fails if so many more bytes cannot be allocated now. `task` is as in "building this world".
pub(crate) fn check(bytes: u64, task: &str) -> Result<(), String> {
    // Less than this is not worth asking for. The program itself takes about as much.
    const TRIFLE: u64 = 50_000_000;
    if bytes < TRIFLE {
        return Ok(());
    }
    // One allocation cannot take over half of the address space, which on wasm32 is only 2 GiB.
    const BLOCK: u64 = usize::MAX as u64 / 16;
    let reserve = |start: u64| {
        let mut block = Vec::<u8>::new();
        block.try_reserve_exact((bytes - start).min(BLOCK) as usize).map(|()| block)
    };
    let blocks: Result<Vec<_>, _> = (0..bytes).step_by(BLOCK as usize).map(reserve).collect();
    // The compiler may otherwise remove an allocation that is never used.
    std::hint::black_box(blocks).map(drop).map_err(|_| {
        let megabytes = bytes.div_ceil(1_000_000);
        format!("{task} needs about {megabytes} MB of memory, which is more than is available")
    })
}

/// Each command, in the lists that reading and applying a batch make. Most of those lists double
/// as they grow, so their part is paid for every command up to the next power of two.
const COMMAND: u64 = 130;
const COMMAND_CAPACITY: u64 = 335;

/// A batch that ends with a fill keeps one more such list while the world is built.
const COMMAND_BEFORE_FILL: u64 = 100;

/// A source, sink, station or inserter.
const NODE: u64 = 650;

/// Each of these is for one lane. A connector's output includes the chain that starts there.
const CHAIN: u64 = 380;
const OUTPUT: u64 = 620;
const PROCESSOR: u64 = 900;
const FREE_BELT: u64 = 800;

/// A tile of a part that has several.
const TILE: u64 = 60;

/// An entry in one of a part's lists.
const ENTRY: u64 = 24;

/// An item that a fill creates.
const ITEM: u64 = 10;

/// An estimate of the memory that building a world takes at its peak.
pub(crate) struct Estimate {
    lanes: u64,
    /// How many items a tile of belt starts with, or `None` if there is no fill.
    fill: Option<u64>,
    commands: u64,
    bytes: u64,
}

/// How many neighbours a part takes from, and how many sides it gives by.
#[derive(Clone, Copy)]
pub(crate) struct Degree {
    pub inputs: u32,
    pub outputs: u32,
}

impl Estimate {
    pub fn new(config: &Config, is_filled: bool) -> Self {
        let fill = is_filled.then(|| (config.lanes * config.items_per_tile).into());
        Self { lanes: config.lanes.into(), fill, commands: 0, bytes: 0 }
    }

    /// Counts one tile of a part on a grid.
    pub fn add_tile(&mut self, part: &Part, Degree { inputs, outputs }: Degree) {
        let junction = OUTPUT * u64::from(outputs.max(1));
        let (a_lane, once) = match part {
            Part::Source(_) | Part::Sink(_) | Part::Station(_) | Part::Inserter(_) => (0, NODE),
            Part::Processor(_) => (PROCESSOR, 0),
            Part::Splitter(_) => (2 * OUTPUT, 0),
            Part::Connector(_) => (junction, 0),
            Part::Crossing(_) => (0, 0),
            Part::Tunnel(end) if end.is_exit() => (0, 0),
            _ if inputs > 1 || outputs > 1 => (junction, 0),
            _ if inputs == 0 => (CHAIN, 0),
            _ => (0, 0),
        };
        let mut extent = limits::extent(part);
        if matches!(part, Part::Connector(_) | Part::Splitter(_)) {
            // The limits count four tiles, but these have only half a tile at each side.
            extent.tiles /= 2;
        }
        let bytes = a_lane * self.lanes + once + self.contents(extent);
        match u64::from(part.size().0) * u64::from(part.size().1) {
            1 => (self.commands, self.bytes) = (self.commands + 1, self.bytes + bytes),
            area => self.bytes += TILE + (COMMAND + COMMAND_CAPACITY + bytes) / area,
        }
    }

    /// Counts an arrow of an edge map.
    pub fn add_edge(&mut self) {
        self.commands += 1;
        self.bytes += TILE;
    }

    /// Counts a command that builds part of a free-form world.
    pub fn add_free(&mut self, command: &free::Command) {
        self.commands += 1;
        self.bytes += match command {
            free::Command::Lay(..) => FREE_BELT * self.lanes,
            free::Command::Place(..) => NODE,
            _ => 0,
        };
        self.bytes += self.contents(limits::free_extent(command));
    }

    /// Fails if the world would not fit.
    pub fn check(&self) -> Result<(), String> {
        let each = COMMAND + self.fill.map_or(0, |_| COMMAND_BEFORE_FILL);
        let lists = each * self.commands + COMMAND_CAPACITY * self.commands.next_power_of_two();
        check(lists + self.bytes, "building this world")
    }

    fn contents(&self, Extent { entries, tiles }: Extent) -> u64 {
        ENTRY * entries as u64 + ITEM * u64::from(tiles) * self.fill.unwrap_or(0)
    }
}
