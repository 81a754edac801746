//! Machines, power and edges, each on a small map with an outcome worked out from the rules.

use beltwork::Direction::{East, North, South};
use beltwork::{Config, Item, Kind, PowerGroup, Tile, Transform};
use beltwork_tests::{Belt, Edit, Pair, Processor, Program, Sink, Source, Station, map};

const IRON: Item = Item::new(Kind(0));
const GEAR: Item = Item::new(Kind(1));

/// Ten ticks a second, at a quarter of a tile a tick, with four items a tile.
fn config() -> Config {
    let mut config = Config::default();
    (config.tick_rate, config.speed) = (10, 2.5);
    config
}

fn press(seconds: f64) -> Program {
    Program::Transformer(vec![Transform::Wait(seconds), Transform::Become(GEAR)])
}

#[test]
fn a_stations_waits_lose_no_fraction_of_a_tick() {
    let mut pair = Pair::new(&config());
    pair.apply(&map(
        "S>M>K",
        &[
            ('S', Source::new(East, IRON).into()),
            ('M', Station::new(&[East], press(0.25)).into()),
            ('K', Sink::default().into()),
        ],
    ));
    pair.run(50);
    let before = pair.world.stats().consumed;
    pair.run(100);
    assert_eq!(pair.world.stats().consumed - before, 40);
}

#[test]
fn an_item_crosses_one_contact_a_tick() {
    let mut pair = Pair::new(&config());
    pair.apply(&map(
        "SBBK",
        &[
            ('S', Source { count: Some(1), ..Source::new(East, IRON) }.into()),
            ('B', Station::new(&[East], Program::Storage(5)).into()),
            ('K', Sink::default().into()),
        ],
    ));
    for x in [1, 2] {
        pair.run(1);
        assert_eq!(pair.world.items_on((x, 0)), [IRON]);
    }
    pair.run(1);
    assert_eq!(pair.world.stats().consumed, 1);
}

#[test]
fn items_queue_before_a_belt_with_no_power() {
    let (mut pair, group) = (Pair::new(&config()), PowerGroup(1));
    pair.apply(&[Edit::SetPower(group, 0.0)]);
    pair.apply(&map(
        "S>pK",
        &[
            ('S', Source::new(East, IRON).into()),
            ('p', Belt { power: Some(group), ..Belt::new(East) }.into()),
            ('K', Sink::default().into()),
        ],
    ));
    pair.run(20);
    assert_eq!(pair.world.items_on((1, 0)), [IRON; 4]);
    assert_eq!(pair.world.items_on((2, 0)), []);

    pair.apply(&[Edit::SetPower(group, 1.0)]);
    pair.run(1);
    assert_eq!(pair.world.items_on((2, 0)), [IRON]);
}

#[test]
fn a_station_that_comes_to_lie_in_a_chain_hands_back_the_item_of_its_job() {
    let (mut pair, tile) = (Pair::new(&config()), Tile::new(1, 1));
    pair.apply(&map(
        ".v.
         >P>",
        &[('P', Processor::new(East, press(9.0)).into())],
    ));
    pair.apply(&[Edit::Put(tile, IRON)]);
    pair.run(3);
    assert_eq!(pair.apply(&[Edit::Remove(Tile::new(1, 0))]).displaced, [(tile, IRON)]);
}

#[test]
fn rotating_a_belt_moves_its_edge_past_an_empty_side() {
    let mut config = config();
    config.model = beltwork::Model::Edges;
    let (mut pair, tile) = (Pair::new(&config), Tile::new(1, 0));
    pair.apply(&map(
        "ooo
         .o.",
        &[('o', Belt::default().into())],
    ));
    pair.apply(&[Edit::Connect(Tile::new(0, 0), East), Edit::Connect(tile, South)]);
    pair.apply(&[Edit::Rotate(tile)]);
    assert_eq!(pair.world.children(tile), [Tile::new(2, 0)]);
}

#[test]
fn the_widest_station_deals_to_each_of_its_256_exits() {
    let mut pair = Pair::new(&config());
    let exits = (0..256).map(|x| (Tile::new(x, 0), North)).collect();
    let chest = Station::new(&[], Program::Storage(0));
    let chest = Station { size: (256, 2), exits, stock: vec![(IRON, 256)], ..chest };
    let belts = (-100..156).map(|x| Edit::build((x, -1), Belt::new(North)));
    pair.apply(&belts.chain([Edit::build((-100, 0), chest)]).collect::<Vec<_>>());
    pair.run(3);
    assert!((-100..156).all(|x| pair.world.items_on((x, -1)) == [IRON]));
}
