//! Commands with extreme values.

use beltwork::Direction::East;
use beltwork::{
    Assembler, Command, Config, Inserter, Kind, Machine, Processor, Registry, Sink, Source,
    Station, Tile, Transform, Transformer, World,
};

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

#[test]
fn a_recipe_has_at_most_256_ingredients_and_as_many_products() {
    let _alone = Alone::wait();
    for (setting, add) in
        [("needs", Assembler::needs as fn(_, _, _) -> _), ("makes", Assembler::makes)]
    {
        let recipe = |kinds| (0..kinds).fold(Assembler::new(1.0), |it, n| add(it, Kind(n), 1));
        assert_eq!(recipe(256).check(), Ok(()));
        assert_eq!(recipe(257).check().unwrap_err().setting(), setting);
    }
}

#[test]
fn a_processor_whose_item_is_picked_goes_on_as_a_loaded_one_does() {
    let _alone = Alone::wait();
    let mut config = Config::default();
    config.speed = 30.0;
    let mut running = World::new(config).unwrap();
    running.build((0, 0), Source::new(East, Kind(0))).unwrap();
    running.build((1, 0), Processor::new(East, Transformer::new([Transform::Wait(0.5)]))).unwrap();
    running.build((2, 0), Sink::new().rate(1.0)).unwrap();
    for (tick, nth) in (0..60).flat_map(|tick| [(tick, 0), (tick, 1)]) {
        let (mut world, mut bytes) = (running.clone(), Vec::new());
        world.step_by(tick);
        world.apply(&[Command::TakeNth(Tile::new(1, 0), nth)]).unwrap();
        world.save(&mut bytes);
        let mut loaded = World::load(&bytes, &Registry::default()).unwrap();
        [&mut world, &mut loaded].into_iter().for_each(World::step);
        assert_eq!(world.state_hash(), loaded.state_hash(), "item {nth} at tick {tick}");
    }
}
