//! Layouts that are as lopsided as they can be, to show that no shape costs more than its size.

use beltwork::Direction::{East, North, South, West};
use beltwork::{
    Belt, Command, Connector, Direction, Fill, Filter, Inserter, Kind, Link, Processor, Sink,
    Source, Splitter, Storage, Tile,
};

const ORE: Kind = Kind(0);

/// A layout that can be made in any size.
#[derive(Clone, Copy, Debug)]
pub enum Extreme {
    /// One packed belt from a source to a sink.
    Belt,
    /// One packed ring.
    Ring,
    /// A square of connectors that each deal east and south, fed along two of its sides.
    Connectors,
    /// One belt whose speed changes at every tile.
    Speeds,
    /// One belt, with inserters that load it and unload it by turns.
    Inserters,
    /// One belt, with processors that each take every item off it and put it back.
    Processors,
    /// As [`Self::Inserters`], but they swing, and make stacks.
    Arms,
    /// One chain of links.
    Links,
    /// A jammed bus of sorters, each with a tap that is a dead end.
    Taps,
    /// Two jammed belts, with a splitter across them at every other tile.
    Splitters,
    /// Two belts of one tile, far apart.
    FarApart,
}

impl Extreme {
    /// Each, with its name and what its size counts, and its size beside a million tiles of belt.
    pub const ALL: [(Self, &str, i32); 11] = [
        (Self::Belt, "one belt, by tiles", 1_000_000),
        (Self::Ring, "one ring, by tiles", 1_000_000),
        (Self::Connectors, "a field of connectors", 100_000),
        (Self::Speeds, "a new speed at every tile", 100_000),
        (Self::Inserters, "inserters on one belt", 1_000),
        (Self::Processors, "processors in one belt", 1_000),
        (Self::Arms, "swinging inserters on one belt", 10_000),
        (Self::Links, "links in one chain", 100_000),
        (Self::Taps, "sorters on a jammed bus", 10_000),
        (Self::Splitters, "splitters on a jammed bus", 30_000),
        (Self::FarApart, "two tiles, by distance", 1_000_000_000),
    ];

    /// The batch that builds and fills it, and a tile in its middle.
    pub fn lay(self, size: i32) -> (Vec<Command>, Tile) {
        let (mut batch, middle): (Vec<Command>, _) = match self {
            Self::Belt => (line(size, |_| Belt::new(East)).collect(), (size / 2, 0)),
            Self::Ring => (ring(size / 2).collect(), (size / 4, 0)),
            Self::Connectors => {
                (field(size.isqrt()).collect(), (size.isqrt() / 2, size.isqrt() / 2))
            }
            Self::Speeds => {
                let belt = |x| Belt::new(East).speed([1.875, 3.75, 5.625][x as usize % 3]);
                (line(size, belt).collect(), (size / 2, 0))
            }
            Self::Inserters | Self::Arms => {
                let kind = if matches!(self, Self::Arms) { swinging } else { instant };
                let arms = (0..size).flat_map(|x| arm_of(kind, x, x % 2 == 0));
                (line(size, |_| Belt::new(East)).chain(arms).collect(), (size / 2, 0))
            }
            Self::Links => {
                let link = |x| {
                    let (entrance, exit) =
                        (Link::entrance(East, (1, 0)), Link::exit(East, (-1, 0)));
                    [
                        Command::build((2 * x, 0), entrance.length(5.0)),
                        Command::build((2 * x + 1, 0), exit),
                    ]
                };
                (
                    line(2 * size, |_| Belt::new(East)).chain((0..size).flat_map(link)).collect(),
                    (size, 0),
                )
            }
            Self::Taps => {
                let sorter = Connector::new([East, North]).route(North, Filter::only([ORE]));
                let tap = |x| {
                    [
                        Command::build((2 * x, 0), sorter.clone()),
                        Command::build((2 * x, -1), Belt::new(North)),
                    ]
                };
                (jammed(2 * size, 0).chain((0..size).flat_map(tap)).collect(), (size + 1, 0))
            }
            Self::Splitters => {
                let splitters = (0..size).map(|x| Command::build((2 * x, 0), Splitter::new(East)));
                (
                    jammed(2 * size, 0).chain(jammed(2 * size, 1)).chain(splitters).collect(),
                    (size + 1, 0),
                )
            }
            Self::Processors => {
                let buffer = |x| Command::build((4 * x, 0), Processor::new(East, Storage::new(2)));
                let belt = line(4 * size, |_| Belt::new(East));
                (belt.chain((0..size).map(buffer)).collect(), (2 * size + 1, 0))
            }
            Self::FarApart => {
                ([0, size].map(|it| Command::build((it, it), Belt::new(East))).into(), (0, 0))
            }
        };
        let pitch = if matches!(self, Self::Inserters | Self::Arms | Self::Processors) {
            1.0
        } else {
            0.25
        };
        batch.push(Fill::new(ORE).pitch(pitch).into());
        (batch, middle.into())
    }
}

/// A belt that runs east from the origin, with its source and its sink.
pub(crate) fn line(tiles: i32, belt: impl Fn(i32) -> Belt) -> impl Iterator<Item = Command> {
    let ends =
        [Command::build((-1, 0), Source::new(East, ORE)), Command::build((tiles, 0), Sink::new())];
    (0..tiles).map(move |x| Command::build((x, 0), belt(x))).chain(ends)
}

/// A belt that runs east along a row, from a source to a dead end.
fn jammed(tiles: i32, y: i32) -> impl Iterator<Item = Command> {
    let source = Command::build((-1, y), Source::new(East, ORE));
    (0..tiles).map(move |x| Command::build((x, y), Belt::new(East))).chain([source])
}

/// Two rows.
fn ring(width: i32) -> impl Iterator<Item = Command> {
    (0..width).flat_map(move |x| {
        let out = if x + 1 < width { East } else { South };
        let back = if x > 0 { West } else { North };
        [Command::build((x, 0), Belt::new(out)), Command::build((x, 1), Belt::new(back))]
    })
}

fn field(side: i32) -> impl Iterator<Item = Command> {
    let inside = (0..side * side)
        .map(move |it| Command::build((it % side, it / side), Connector::new([East, South])));
    let source = |tile, facing: Direction| Command::build(tile, Source::new(facing, ORE));
    inside.chain((0..side).flat_map(move |it| {
        let sinks = [(side, it), (it, side)].map(|tile| Command::build(tile, Sink::new()));
        sinks.into_iter().chain([source((-1, it), East), source((it, -1), South)])
    }))
}

/// An inserter south of a belt's tile, with the sink that it feeds or the source that feeds it.
pub(crate) fn arm(x: i32, unloads: bool) -> [Command; 2] {
    arm_of(instant, x, unloads)
}

fn instant(facing: Direction) -> Inserter {
    Inserter::new(facing).rate(2.0)
}

fn swinging(facing: Direction) -> Inserter {
    Inserter::new(facing).swing(1.0).hand(4).stack(2)
}

fn arm_of(kind: fn(Direction) -> Inserter, x: i32, unloads: bool) -> [Command; 2] {
    let (inserter, end) = if unloads {
        (kind(South), Command::build((x, 2), Sink::new()))
    } else {
        (kind(North), Command::build((x, 2), Source::new(North, ORE)))
    };
    [Command::build((x, 1), inserter), end]
}
