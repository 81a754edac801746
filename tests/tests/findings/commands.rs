//! Commands with extreme values.

use beltwork::Direction::East;
use beltwork::{Assembler, Config, Inserter, Kind, Sink, Source, Station, Tile, World};

use crate::Alone;

#[test]
fn an_assembler_sorts_a_vast_store_by_lots_and_not_by_items() {
    let _alone = Alone::wait();
    let recipe = Assembler::new(0.0).needs(Kind(0), 1_000_000).makes(Kind(2), 1);
    let station = Station::new(recipe).stock(Kind(0), 4_500_000).stock(Kind(1), 5_000_000);
    let mut world = World::new(Config::default()).unwrap();
    world.build((0, 0), station).unwrap();
    world.step();
    let store = world.store((0, 0)).unwrap();
    assert_eq!((store.stored(), store.outgoing()), (4_500_000, 5_000_000));
}

#[test]
fn tiles_sort_in_reading_order_however_far_out_they_are() {
    let _alone = Alone::wait();
    let coordinates = [i32::MIN, -1, 0, 1, i32::MAX];
    let tiles = coordinates.map(|y| coordinates.map(|x| Tile::new(x, y)));
    assert!(tiles.as_flattened().is_sorted_by(|a, b| a < b));
}

#[test]
fn an_inserter_moves_at_most_a_thousand_items_a_tick() {
    let _alone = Alone::wait();
    let mut world = World::new(Config::default()).unwrap();
    world.build((0, 0), Source::new(East, Kind(0))).unwrap();
    world.build((2, 0), Sink::new()).unwrap();
    let error = world.build((1, 0), Inserter::new(East).rate(60_001.0)).unwrap_err();
    assert_eq!(error.to_string(), "`rate` must be from 0.000000001 to 60000, but is 60001");
    world.build((1, 0), Inserter::new(East).rate(60_000.0)).unwrap();
    world.step_by(3);
    assert!((1..=3000).contains(&world.stats().consumed));
}
