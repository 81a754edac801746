//! Four routers from other games, each as one connector. Items come in from the west.

use beltwork::Direction::{East, North, South};
use beltwork::{Belt, Command, Config, Connector, Filter, Kind, Sink, Source, World};

const IRON: Kind = Kind(0);
const COAL: Kind = Kind(1);

fn three_ways() -> Connector {
    Connector::new([North, East, South])
}

/// Mindustry's sorter: one kind goes straight on, and all others go to the sides in turn.
fn sorter(kind: Kind) -> Connector {
    three_ways().filter(kind, East)
}

/// Mindustry's overflow gate: items go to the sides only while the way ahead is backed up.
fn overflow_gate() -> Connector {
    three_ways().prefer_out(East)
}

/// Mindustry's underflow gate: items go straight on only while both sides are backed up.
fn underflow_gate() -> Connector {
    three_ways().overflow(East)
}

/// Satisfactory's smart splitter, set to one kind on the left, "any undefined" in the centre and
/// "overflow" on the right.
fn smart_splitter(kind: Kind) -> Connector {
    three_ways().route(North, Filter::only([kind])).overflow(South)
}

/// Feeds a router 4 iron and 4 coal a second. Each of its sinks, to the north, east and south,
/// takes up to so many items a second. Returns the iron and the coal a second that each then gets.
fn flows(router: Connector, rates: [f64; 3]) -> Result<[[f64; 2]; 3], beltwork::Error> {
    let sinks = [(2, -1), (3, 0), (2, 1)];
    let mut world = World::new(Config::default())?;
    world.apply(&[
        Command::build((0, 0), Source::cycling(East, [IRON, COAL])),
        Command::build((1, 0), Belt::new(East)),
        Command::build((2, 0), router),
    ])?;
    for (tile, rate) in sinks.into_iter().zip(rates) {
        world.build(tile, Sink::new().rate(rate))?;
    }
    world.step_by(60 * 1000);
    Ok(sinks.map(|sink| {
        let counts = world.delivered(sink).unwrap_or_default();
        let count = |kind| counts.iter().find(|it| it.0 == kind).map_or(0, |it| it.1);
        [IRON, COAL].map(|kind| (count(kind) as f64 / 100.0).round() / 10.0)
    }))
}

fn totals(flows: [[f64; 2]; 3]) -> [f64; 3] {
    flows.map(|[iron, coal]| (iron + coal).round())
}

fn main() -> Result<(), beltwork::Error> {
    const FREE: f64 = 100.0;

    assert_eq!(flows(sorter(IRON), [FREE; 3])?, [[0.0, 2.0], [4.0, 0.0], [0.0, 2.0]]);

    assert_eq!(totals(flows(overflow_gate(), [FREE; 3])?), [0.0, 8.0, 0.0]);
    assert_eq!(totals(flows(overflow_gate(), [FREE, 2.0, FREE])?), [3.0, 2.0, 3.0]);

    assert_eq!(totals(flows(underflow_gate(), [FREE; 3])?), [4.0, 0.0, 4.0]);
    assert_eq!(totals(flows(underflow_gate(), [1.0, FREE, 2.0])?), [1.0, 5.0, 2.0]);

    assert_eq!(flows(smart_splitter(IRON), [FREE; 3])?, [[4.0, 0.0], [0.0, 4.0], [0.0, 0.0]]);
    let backed_up = flows(smart_splitter(IRON), [1.0, FREE, FREE])?;
    assert_eq!(backed_up, [[1.0, 0.0], [0.0, 4.0], [3.0, 0.0]]);
    println!("With its left output backed up, the smart splitter sends on {backed_up:?}.");
    Ok(())
}

#[test]
fn each_routes_as_in_its_game() {
    main().unwrap();
}
