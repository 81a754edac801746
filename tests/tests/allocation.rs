//! What the engine asks of the allocator. The counts are for the whole process, so this file has
//! a single test.

use std::alloc::System;

use beltwork::Direction::{East, South};
use beltwork::{
    Belt, Command, Config, Inserter, Kind, Port, Rect, Sink, Snapshot, Source, Station, Storage,
    Tile, Topics, World,
};
use beltwork_scenarios::Factory;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, Stats, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn counted(job: impl FnOnce()) -> Stats {
    let region = Region::new(ALLOCATOR);
    job();
    region.change()
}

#[track_caller]
fn assert_allocates_nothing(job: impl FnOnce()) {
    let stats = counted(job);
    assert_eq!((stats.allocations, stats.reallocations), (0, 0));
}

#[test]
fn a_world_in_a_steady_state_allocates_nothing() {
    ticks_and_views_allocate_nothing_and_edits_reuse_what_they_free();
    snapshots_and_restores_reuse_their_memory();
    idle_ports_and_reading_reports_allocate_nothing();
    inserters_at_work_allocate_nothing();
}

fn inserters_at_work_allocate_nothing() {
    let mut config = Config::default();
    config.lanes = 2;
    let mut world = World::new(config).unwrap();
    world.set_parallel_threshold(u64::MAX);
    // S>>>>K, and down from each of its belts: an inserter, a storage, another, and a row >>>>K.
    for top in (0..500).step_by(5) {
        let mut block = vec![Command::build((0, top), Source::new(East, Kind(0)))];
        block.extend([0, 4].map(|y| Command::build((5, top + y), Sink::new().rate(6.0))));
        for x in 1..5 {
            block.extend([0, 4].map(|y| Command::build((x, top + y), Belt::new(East))));
            let inserter = |y| Inserter::new(South).rate(f64::from(x + y));
            block.extend([1, 3].map(|y| Command::build((x, top + y), inserter(y))));
            block.push(Command::build((x, top + 2), Station::new(Storage::new(5))));
        }
        world.apply(&block).unwrap();
    }
    world.step_by(3000);
    let before = world.delivered((5, 4)).unwrap()[0].1;
    assert_allocates_nothing(|| world.step_by(600));
    assert_eq!(world.delivered((5, 4)).unwrap()[0].1 - before, 60);
}

fn snapshots_and_restores_reuse_their_memory() {
    let mut world = Factory::Megabase.generate(20_000).unwrap().world().clone();
    world.set_parallel_threshold(u64::MAX);
    world.step_by(20_000);
    let mut snapshot = Snapshot::default();
    let mut roll_back = |rounds| {
        for _ in 0..rounds {
            world.snapshot(&mut snapshot);
            world.step_by(5);
            world.restore(&snapshot).unwrap();
            world.step_by(7);
        }
    };
    roll_back(300);
    assert_allocates_nothing(|| roll_back(50));
}

fn idle_ports_and_reading_reports_allocate_nothing() {
    let mut world = World::new(Config::default()).unwrap();
    world.set_parallel_threshold(u64::MAX);
    world.subscribe(Topics::ALL);
    // Each row is S>P, but for the first, which is S>K. Only the second has credit.
    for y in 0..2000 {
        let port = Port::new().with_credit(None, if y == 1 { u64::MAX } else { 0 });
        let row = [
            Command::build((0, y), Source::new(East, Kind(0))),
            Command::build((1, y), Belt::new(East)),
            Command::build((2, y), Station::new(port)),
        ];
        world.apply(&row).unwrap();
    }
    world
        .apply(&[Command::build((2, 0), Sink::new()), Command::Meter(Tile::new(1, 0), true)])
        .unwrap();

    let (mut events, mut arrivals, mut meters) = Default::default();
    let mut play = |ticks| {
        let mut read = [0; 2];
        for _ in 0..ticks {
            world.step();
            world.take_events(&mut events);
            world.take_arrivals(&mut arrivals);
            world.meters(&mut meters);
            read = [read[0] + events.len(), read[1] + arrivals.len()];
        }
        read
    };
    play(300);
    assert_allocates_nothing(|| assert_eq!(play(300), [160, 40]));
}

fn ticks_and_views_allocate_nothing_and_edits_reuse_what_they_free() {
    let mut world = Factory::Megabase.generate(100_000).unwrap().world().clone();
    world.set_parallel_threshold(u64::MAX);
    let mut visible = Vec::with_capacity(200_000);
    // A sink makes room to count a kind when it first meets it, which by now all have done.
    (0..20_000).for_each(|_| world.step());
    assert_allocates_nothing(|| {
        (0..500).for_each(|_| world.step());
        world.view(Rect::EVERYWHERE, 1.0, &mut visible);
    });

    let roam = |world: &mut World, round: i32| {
        for step in 0..200 {
            let far = (10_000 * round, 1000 + 300 * step);
            world.build(far, Belt::new(East)).unwrap();
            world.remove(far).unwrap();
            // A splitter has no room to turn.
            let is_single = world.part((step, 7)).is_none_or(|(_, part)| part.size() == (1, 1));
            for _ in (0..4).filter(|_| is_single) {
                world.rotate((step, 7)).unwrap();
            }
        }
    };
    (0..3).for_each(|round| roam(&mut world, round));
    let settled = world.memory_bytes();
    (3..10).for_each(|round| roam(&mut world, round));
    assert!(
        world.memory_bytes() <= settled + settled / 100,
        "{settled} grew to {}",
        world.memory_bytes()
    );

    let claimed = world.memory_bytes();
    let freed = counted(|| drop(world)).bytes_deallocated;
    assert!(claimed.abs_diff(freed) < freed / 20, "it claimed {claimed} bytes, and freed {freed}");
}
