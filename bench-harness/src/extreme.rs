//! Layouts that are as lopsided as they can be, to show that no shape costs more than its size.

use beltwork::Direction::{East, North, South, West};
use beltwork::{
    Belt, Command, Connector, Direction, Fill, Inserter, Kind, Processor, Sink, Source, Storage,
    Tile,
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
    /// Two belts of one tile, far apart.
    FarApart,
}

impl Extreme {
    /// Each, with its name and what its size counts, and its size beside a million tiles of belt.
    pub const ALL: [(Self, &str, i32); 7] = [
        (Self::Belt, "one belt, by tiles", 1_000_000),
        (Self::Ring, "one ring, by tiles", 1_000_000),
        (Self::Connectors, "a field of connectors", 100_000),
        (Self::Speeds, "a new speed at every tile", 100_000),
        (Self::Inserters, "inserters on one belt", 1_000),
        (Self::Processors, "processors in one belt", 1_000),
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
            Self::Inserters => (
                line(size, |_| Belt::new(East))
                    .chain((0..size).flat_map(|x| arm(x, x % 2 == 0)))
                    .collect(),
                (size / 2, 0),
            ),
            Self::Processors => {
                let buffer = |x| Command::build((4 * x, 0), Processor::new(East, Storage::new(2)));
                let belt = line(4 * size, |_| Belt::new(East));
                (belt.chain((0..size).map(buffer)).collect(), (2 * size + 1, 0))
            }
            Self::FarApart => {
                ([0, size].map(|it| Command::build((it, it), Belt::new(East))).into(), (0, 0))
            }
        };
        let pitch = if matches!(self, Self::Inserters | Self::Processors) { 1.0 } else { 0.25 };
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
    let (inserter, end) = if unloads {
        (Inserter::new(South), Command::build((x, 2), Sink::new()))
    } else {
        (Inserter::new(North), Command::build((x, 2), Source::new(North, ORE)))
    };
    [Command::build((x, 1), inserter.rate(2.0)), end]
}
