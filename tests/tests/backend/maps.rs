//! One legend for all the maps.

use beltwork::Direction::{East, South};
use beltwork::{Config, Item, Kind, PowerGroup, Transform};
use beltwork_tests::{
    Belt, Connector, Credits, Pair, Part, Processor, Program, Sink, Source, Station, map,
};

pub const IRON: Item = Item::new(Kind(0));
pub const COPPER: Item = Item::new(Kind(1));
pub const GRID: PowerGroup = PowerGroup(1);

/// A world with the default settings: belts carry 8 items a second, and take 30 ticks a tile.
pub fn laid(rows: &str, legend: &[(char, Part)]) -> Pair {
    laid_with(&Config::default(), rows, legend)
}

/// Besides a legend's own parts, `S` is a source of iron, `K` a sink, `P` a port, `+` a split to
/// the east and south, and `g` a belt on the grid. All of them lead east.
pub fn laid_with(config: &Config, rows: &str, legend: &[(char, Part)]) -> Pair {
    let usual = [
        ('S', Source::new(East, IRON).into()),
        ('K', Sink::default().into()),
        ('P', Station::new(&[East], Program::Port(Credits::default())).into()),
        ('+', Connector::new([East, South]).into()),
        ('g', Belt { power: Some(GRID), ..Belt::new(East) }.into()),
    ];
    let mut pair = Pair::new(config);
    assert_eq!(pair.apply(&map(rows, &[legend, &usual].concat())).refused, None);
    pair
}

/// A source of so many irons.
pub fn source_of(count: u64) -> Part {
    Source { count: Some(count), ..Source::new(East, IRON) }.into()
}

pub fn transformer(transforms: &[Transform]) -> Part {
    Processor::new(East, Program::Transformer(transforms.to_vec())).into()
}

/// The default settings, with two lanes.
pub fn two_lanes() -> Config {
    let mut config = Config::default();
    config.lanes = 2;
    config
}

/// How many irons and coppers a sink has taken.
pub fn taken(pair: &Pair, sink: (i32, i32)) -> [u64; 2] {
    let counts = pair.world.delivered(sink).expect("it is a sink");
    [IRON, COPPER].map(|item| counts.iter().find(|it| it.0 == item.kind()).map_or(0, |it| it.1))
}

/// How many irons and coppers each of some sinks takes in ten seconds, once the flow has settled.
pub fn flows<const N: usize>(pair: &mut Pair, sinks: [(i32, i32); N]) -> [[u64; 2]; N] {
    pair.run(600);
    let before = sinks.map(|sink| taken(pair, sink));
    pair.run(600);
    std::array::from_fn(|i| [0, 1].map(|kind| taken(pair, sinks[i])[kind] - before[i][kind]))
}
