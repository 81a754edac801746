//! Corner cases of the rules, each on a small map.

use beltwork::Direction::{East, South, West};
use beltwork::{Config, Item, Kind, Tile};
use beltwork_tests::random::Dice;
use beltwork_tests::{
    Belt, Connector, Edit, Fill, Happening, Inserter, Link, Pair, Processor, Program, Rogue, Sink,
    Source, Splitter, Station, assert_has_layout, map,
};

const IRON: Item = Item::new(Kind(0));

#[test]
fn a_processor_that_becomes_a_station_cuts_its_chain_and_touches_its_source() {
    let mut pair = Pair::new(&Config::default());
    pair.apply(&map(
        "...
         SP>",
        &[
            ('S', Source::new(East, IRON).into()),
            ('P', Processor::new(East, Program::Storage(9)).into()),
        ],
    ));
    pair.apply(&[Edit::build((1, 0), Belt::new(South))]);
    pair.run(1);
    assert_eq!((pair.world.stats().chains, pair.world.items_on((1, 1))), (2, vec![IRON]));

    pair.apply(&[Edit::Remove(Tile::new(1, 0))]);
    pair.run(60);
    assert_eq!(pair.world.stats().chains, 1);
}

#[test]
fn removing_the_last_parts_of_an_area_reshapes_every_tile() {
    let mut pair = Pair::new(&Config::default());
    pair.apply(&map(">>", &[]));
    let tiles = [Tile::new(0, 0), Tile::new(1, 0)];
    assert_eq!(pair.apply(&tiles.map(Edit::Remove)).reshaped, tiles);
}

#[test]
fn an_item_can_be_put_on_an_empty_ring_with_a_processor() {
    let mut pair = Pair::new(&Config::default());
    pair.apply(&map(
        "Pv
         ^<",
        &[('P', Processor::new(East, Program::Storage(9)).into())],
    ));
    assert_eq!(pair.apply(&[Edit::Put(Tile::new(1, 1), IRON)]).no_room, [0; 0]);
}

#[test]
fn a_rated_sink_keeps_taking_by_contact_while_its_belts_on_two_sides_sleep() {
    let mut pair = Pair::new(&Config::default());
    let edits = map(
        ".v.
         >KS",
        &[
            ('S', Source::new(West, IRON).into()),
            ('K', Sink { rate: Some(6.0), ..Sink::default() }.into()),
        ],
    );
    pair.apply(&edits.into_iter().map(|edit| edit.moved(-1, -1)).collect::<Vec<_>>());
    pair.run(95);
    assert_eq!(pair.world.stats().consumed, 10);
}

#[test]
fn a_processor_built_over_a_connector_gives_up_its_own_item_and_not_its_neighbours() {
    let mut config = Config::default();
    config.items_per_tile = 1;
    let (mut pair, tile) = (Pair::new(&config), Tile::new(1, 0));
    pair.apply(&map(">+>", &[('+', Connector::new([East]).into())]));
    // One item at the end of the first tile, and one a tenth of a tile past the connector's centre.
    let one =
        |x, setback| Fill { item: IRON, through: Some(Tile::new(x, 0)), pitch: None, setback };
    pair.apply(&[Edit::Fill(one(0, 0.5)), Edit::Fill(one(2, 1.4))]);

    let processor = Processor::new(East, Program::Storage(9));
    assert_eq!(pair.apply(&[Edit::build(tile, processor)]).displaced, [(tile, IRON)]);
}

#[test]
fn a_belt_that_names_the_worlds_speed_is_told_from_one_that_names_none() {
    let config = Config::default();
    let mut pair = Pair::new(&config);
    pair.apply(&map(">b", &[('b', Belt { speed: Some(config.speed), ..Belt::new(East) }.into())]));
    assert_has_layout(&pair.world, pair.model.layout(), []);
}

#[test]
fn undoing_the_removal_of_a_reconfigured_station_creates_no_stock() {
    let (mut pair, tile) = (Pair::new(&Config::default()), Tile::new(0, 0));
    let chest = Station { stock: vec![(IRON, 5)], ..Station::new(&[], Program::Storage(9)) };
    pair.apply(&map("C", &[('C', chest.clone().into())]));
    let batch = [Edit::Reconfigure(tile, chest.into()), Edit::Remove(tile)];
    let undo = pair.world.apply(&batch.map(|edit| edit.to_engine())).unwrap().inverse;
    pair.world.apply(&undo).unwrap();
    assert_eq!(pair.world.items_on(tile), []);
}

#[test]
fn a_station_deals_from_the_start_again_when_a_contact_gives_way_to_a_chain() {
    let mut pair = Pair::new(&Config::default());
    let dealer = Station::new(&[East, South, West], Program::Storage(9));
    pair.apply(&map(
        "xD>
         .v.",
        &[('D', dealer.into()), ('x', Station::new(&[], Program::Storage(0)).into())],
    ));
    let put = || Edit::Put(Tile::new(1, 0), IRON);
    pair.apply(&[put()]);
    pair.run(20);
    pair.apply(&[Edit::build((0, 0), Belt::new(West)), put()]);
    pair.run(1);
    assert_eq!(pair.world.items_on((2, 0)), [IRON; 2]);
}

#[test]
fn a_contact_counts_as_unused_once_a_larger_part_is_built_over_its_taker() {
    let mut pair = Pair::new(&Config::default());
    pair.apply(&map(
        "...
         SKs",
        &[
            ('S', Source::new(East, IRON).into()),
            ('K', Sink::default().into()),
            ('s', Source { delay: 1.0 / 60.0, ..Source::new(West, Kind(1)) }.into()),
        ],
    ));
    pair.run(1);
    let chest = Station { size: (1, 2), ..Station::new(&[], Program::Storage(1)) };
    pair.apply(&[Edit::build((1, 0), chest)]);
    pair.run(1);
    assert_eq!(pair.world.items_on((1, 0)), [IRON]);
}

#[test]
fn clearing_a_connector_that_one_chain_starts_and_ends_at_takes_its_own_items() {
    let mut pair = Pair::new(&Config::default());
    pair.apply(&map(
        ">>v
         .^<",
        &[],
    ));
    let fill = |n: u32| {
        let (item, setback) = (IRON.with_payload(n.into()), f64::from(n) / 4.0);
        Edit::Fill(Fill { item, through: Some(Tile::new(2, 1)), pitch: Some(9.0), setback })
    };
    pair.apply(&(0..16).map(fill).collect::<Vec<_>>());
    let cleared = pair.apply(&[Edit::Clear(Tile::new(1, 0))]).displaced;
    assert_eq!(cleared.iter().map(|it| it.1.payload()).collect::<Vec<_>>(), [0, 1, 14, 15]);
}

#[test]
fn a_station_that_is_built_over_a_source_takes_over_its_contact() {
    let mut pair = Pair::new(&Config::default());
    pair.apply(&[
        Edit::build((1, 1), Source::new(East, IRON)),
        Edit::build((2, 1), Sink::default()),
    ]);
    let mut station = Station::new(&[], Program::Storage(9));
    (station.size, station.stock) = ((2, 2), vec![(IRON, 3)]);
    station.exits = vec![(Tile::new(1, 1), East)];
    pair.apply(&[Edit::build((0, 0), station)]);
    pair.run(9);
    assert_eq!(pair.world.delivered((2, 1)), Some(vec![(IRON.kind(), 3)]));
}

#[test]
fn the_items_of_a_processor_that_becomes_a_splitter_give_way_to_those_ahead() {
    let mut config = Config::default();
    (config.lanes, config.items_per_tile) = (2, 3);
    let mut pair = Pair::new(&config);
    pair.apply(&map(
        ".P...
         .>>>^",
        &[('P', Processor::new(South, Program::Storage(9)).into())],
    ));
    pair.apply(&[Edit::Fill(Fill { item: IRON, through: None, pitch: None, setback: 0.0 })]);
    let outcome = pair.apply(&[(0, 0), (0, 1)].map(|at| Edit::build(at, Splitter::new(South))));
    assert_eq!(Vec::from_iter(outcome.displaced.iter().map(|it| it.0.y)), [0, 0, 1, 1]);
}

#[test]
fn a_station_that_feeds_itself_is_given_an_item_before_that_leaves_its_queue() {
    let mut moves = 0;
    for seed in 0..200 {
        let rogue = Rogue { dice: Dice::new(seed), tick: 1.0 / 60.0, is_restless: false };
        let mut station = Station::new(&[], Program::Rogue(rogue));
        (station.size, station.stock) = ((2, 1), vec![(IRON, 5)]);
        let mut inserter = Inserter::new(East, 30.0);
        (inserter.pickup_at, inserter.drop_at) = (Some(Tile::new(0, -1)), Some(Tile::new(1, -1)));
        let mut pair = Pair::new(&Config::default());
        pair.apply(&[Edit::build((0, 0), station), Edit::build((0, 1), inserter)]);
        pair.run(60);
        moves +=
            pair.reports.events.iter().filter(|it| matches!(it.2, Happening::Dropped(..))).count();
    }
    assert!(moves > 20, "{moves}");
}

#[test]
fn a_link_that_gets_shorter_brings_no_two_items_nearer_than_a_spacing() {
    let end = |is_exit, other_end, length| Link {
        facing: East,
        is_exit,
        other_end: Tile::new(other_end, 0),
        length,
        speed: None,
        power: None,
    };
    let mut config = Config::default();
    config.items_per_tile = 1;
    let mut pair = Pair::new(&config);
    pair.apply(&[
        Edit::build((0, 0), Belt::new(East)),
        Edit::build((1, 0), end(false, 1, 2.0)),
        Edit::build((2, 0), end(true, -1, 1.0)),
        Edit::Fill(Fill { item: IRON, through: None, pitch: Some(1.6), setback: 0.4 }),
    ]);
    let outcome = pair.apply(&[Edit::Reconfigure(Tile::new(1, 0), end(false, 1, 1.125).into())]);
    assert_eq!(outcome.displaced, [(Tile::new(0, 0), IRON)]);
}
