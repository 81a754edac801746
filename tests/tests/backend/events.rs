//! Events and meters.

use beltwork::Direction::East;
use beltwork::{Command, Config, Port, Station, Tile, Topics, Transform};
use beltwork_tests::Happening::{Arrived, Crafted, Ended, Flowing, Jammed, Sold};
use beltwork_tests::{Edit, Processor, Program, Recipe, Reports, Sink};

use crate::backend::maps::{COPPER, GRID, IRON, laid, laid_with, source_of, transformer};

#[test]
fn the_events_of_a_tick_come_by_tile_and_then_by_sort() {
    let shop = transformer(&[Transform::Become(COPPER), Transform::Sell(7)]);
    let mut pair = laid(
        "1$.
         1.K",
        &[('1', source_of(1)), ('$', shop)],
    );
    pair.run(15);
    pair.apply(&[Edit::build((1, 1), Sink::default())]);
    pair.run(1);
    let (shop, sink) = (Tile::new(1, 0), Tile::new(1, 1));
    let expected = [
        (16, shop, Crafted(COPPER, 1)),
        (16, shop, Sold(COPPER, 7)),
        (16, shop, Ended(IRON, 1)),
        (16, shop, Ended(COPPER, 1)),
        (16, sink, Arrived(IRON)),
        (16, sink, Ended(IRON, 1)),
    ];
    assert_eq!(pair.reports.events, expected);
}

#[test]
fn unread_events_are_never_dropped() {
    let mut world = laid("SK", &[]).world;
    world.step_by(100_000);
    assert_eq!(Reports::take(&mut world).events.len(), 2 * 100_000);
    assert_eq!(Reports::take(&mut world).events, []);
}

#[test]
fn a_backlog_of_events_and_arrivals_takes_no_memory_once_it_is_read() {
    let mut world = laid("S", &[]).world;
    world.build((1, 0), Station::new(Port::new().with_credit(None, u64::MAX))).unwrap();
    let before = world.memory_bytes();
    world.step_by(100_000);
    let backlog = world.memory_bytes() - before;
    let reports = Reports::take(&mut world);
    assert_eq!((reports.events.len(), reports.arrivals.len()), (2 * 100_000, 100_000));
    assert!(world.memory_bytes() - before < backlog / 100);
}

#[test]
fn a_jam_is_told_once_and_so_is_its_end() {
    let mut pair = laid("S>g>K", &[]);
    pair.subscribe(Topics::JAMS);
    pair.apply(&[Edit::SetPower(GRID, 0.0)]);
    pair.run(600);
    pair.apply(&[Edit::SetPower(GRID, 1.0)]);
    pair.run(600);
    let tile = Tile::new(1, 0);
    assert_eq!(
        pair.reports.events,
        [(120, tile, Jammed(East, None)), (601, tile, Flowing(East, None))]
    );
}

#[test]
fn an_item_at_the_centre_of_a_processor_without_power_is_not_held_by_it() {
    let dead = Processor { power: Some(GRID), ..Processor::new(East, Program::Storage(1)) };
    let mut pair = laid("D", &[('D', dead.into())]);
    pair.apply(&[Edit::SetPower(GRID, 0.0), Edit::pack(IRON)]);
    pair.run(120);
    assert_eq!(pair.reports.events, [(120, Tile::new(0, 0), Jammed(East, None))]);
}

#[test]
fn a_queue_that_creeps_is_no_jam() {
    let mut pair = laid("S>>k", &[('k', Sink { rate: Some(1.5), ..Sink::default() }.into())]);
    pair.subscribe(Topics::JAMS);
    pair.run(600);
    assert_eq!(pair.reports.events, []);
}

#[test]
fn a_meter_counts_what_leaves_its_tile_by_any_side() {
    let mut pair = laid(
        "9>+K
         ..K.",
        &[('9', source_of(9))],
    );
    pair.apply(&[0, 1, 2].map(|x| Edit::Meter(Tile::new(x, 0), true)));
    pair.run(300);
    assert_eq!([0, 1, 2, 3].map(|x| pair.world.meter((x, 0))), [Some(0), Some(9), Some(9), None]);
}

#[test]
fn a_meter_on_a_processor_counts_what_it_releases_onto_a_packed_belt() {
    let buffer = Processor::new(East, Program::Storage(2));
    let mut pair = laid("9>B>K", &[('9', source_of(9)), ('B', buffer.into())]);
    pair.apply(&[Edit::Meter(Tile::new(2, 0), true)]);
    pair.run(400);
    assert_eq!((pair.world.meter((2, 0)), pair.world.stats().consumed), (Some(9), 9));
}

#[test]
fn a_meter_on_a_processor_counts_what_it_places_on_the_next_tile() {
    let mut config = Config::default();
    (config.items_per_tile, config.speed) = (1, 30.0);
    let recipe =
        Recipe { needs: Vec::new(), makes: vec![(COPPER, 1)], seconds: 0.5, ..Recipe::default() };
    let maker = Processor::new(East, Program::Assembler(recipe.into()));
    let mut pair = laid_with(&config, "1>M>K", &[('1', source_of(1)), ('M', maker.into())]);
    pair.apply(&[Edit::Meter(Tile::new(2, 0), true)]);
    pair.run(170);
    assert_eq!((pair.world.meter((2, 0)), pair.world.stats().consumed), (Some(5), 5));
}

#[test]
fn the_inverse_of_a_batch_restores_its_meters() {
    let mut world = laid("S>>K", &[]).world;
    let (old, new) = (Tile::new(1, 0), Tile::new(2, 0));
    world.apply(&[Command::Meter(old, true)]).unwrap();
    let undo =
        world.apply(&[Command::Meter(old, false), Command::Meter(new, true)]).unwrap().inverse;
    world.apply(&undo).unwrap();
    assert_eq!(Reports::take(&mut world).meters, [(old, 0)]);
}

#[test]
fn a_slow_machine_is_no_jam_if_the_looks_are_further_apart_than_its_jobs() {
    let jams = |seconds| {
        let slow = transformer(&[Transform::Wait(3.0)]);
        let (mut world, mut events) = (laid("S>M>K", &[('M', slow)]).world, Vec::new());
        world.subscribe(Topics::JAMS);
        world.set_jam_seconds(seconds).unwrap();
        world.step_by(1800);
        world.take_events(&mut events);
        events.len()
    };
    assert!(jams(1) > 10);
    assert_eq!(jams(4), 0);
}
