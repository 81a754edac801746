//! However finely a tick is shared out among threads, it comes to the same.

use beltwork::Direction::{East, South};
use beltwork::{Config, World};
use beltwork_tests::{Belt, Connector, Edit, Sink, Source, apply};

use crate::backend::maps::{COPPER, IRON};

/// Five belts east and five south, with a connector wherever two meet.
fn lattice() -> World {
    let mut edits = Vec::new();
    for line in (-2..=2).map(|index| 128 * index) {
        for along in -260..260 {
            edits.push(Edit::build((along, line), Belt::new(East)));
            edits.push(Edit::build((line, along), Belt::new(South)));
        }
        edits.push(Edit::build((-261, line), Source::new(East, IRON)));
        edits.push(Edit::build((line, -261), Source::new(South, COPPER)));
        edits.push(Edit::build((260, line), Sink::default()));
        edits.push(Edit::build((line, 260), Sink { rate: Some(5.0), ..Sink::default() }));
    }
    for (x, y) in (-2..=2).flat_map(|x| (-2..=2).map(move |y| (x, y))) {
        edits.push(Edit::build((128 * x, 128 * y), Connector::new([East, South])));
    }
    edits.push(Edit::pack(IRON));
    let mut config = Config::default();
    (config.items_per_tile, config.speed) = (1, 23.0);
    let mut world = World::new(config).unwrap();
    assert_eq!(apply(&mut world, &edits).refused, None);
    world
}

#[test]
fn every_threshold_for_threads_gives_the_same_world() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let start = lattice();
    let after = |threshold| {
        let mut world = start.clone();
        world.set_parallel_threshold(threshold);
        pool.install(|| (0..300).for_each(|_| world.step()));
        assert_eq!(world.validate(), Ok(()));
        (world.state_hash(), world.parallel_ticks() > 0)
    };
    let (hash, _) = after(u64::MAX);
    for threshold in [1, 2, 3, 8, 16, 30] {
        assert_eq!(after(threshold), (hash, true), "with a threshold of {threshold}");
    }
}
