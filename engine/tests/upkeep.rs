//! The way that a layout came about does not leave it taking more memory, and what keeps it
//! small loses nothing.

use beltwork::Direction::East;
use beltwork::{Belt, Command, Config, Part, World};

fn built_in_batches(batches: impl Iterator<Item = Vec<(i32, i32)>>) -> World {
    let mut world = World::new(Config::default()).unwrap();
    for tiles in batches {
        let belts: Vec<_> =
            tiles.into_iter().map(|it| Command::build(it, Belt::new(East))).collect();
        world.apply(&belts).unwrap();
    }
    world
}

#[track_caller]
fn assert_as_lean_as_one_batch(batches: impl Iterator<Item = Vec<(i32, i32)>> + Clone) {
    let at_once = built_in_batches([batches.clone().flatten().collect()].into_iter());
    let (by_steps, at_once) = (built_in_batches(batches).memory_bytes(), at_once.memory_bytes());
    assert!(by_steps < at_once * 3 / 2, "{by_steps} bytes, against {at_once}");
}

#[test]
fn a_belt_laid_against_its_flow_leaves_no_trail_of_short_segments() {
    assert_as_lean_as_one_batch((0..2000).rev().map(|x| vec![(x, 0)]));
}

#[test]
fn belts_that_grow_side_by_side_leave_no_holes_in_the_pool() {
    assert_as_lean_as_one_batch((0..250).map(|x| (0..64).map(|y| (x, y)).collect()));
}

#[test]
fn more_distinct_parts_than_sixteen_bits_can_count_are_told_apart() {
    let belt = |n: i32| Part::from(Belt::new(East).speed(1.0 + f64::from(n) / 1e6));
    let tile = |n: i32| (n % 300, n / 300);
    let mut world = World::new(Config::default()).unwrap();
    let belts: Vec<_> = (0..66_000).map(|n| Command::build(tile(n), belt(n))).collect();
    world.apply(&belts).unwrap();
    // The last tile gives up a high number for a low one.
    world.remove(tile(65_999)).unwrap();
    world.build(tile(65_999), belt(0)).unwrap();
    for n in 0..66_000 {
        assert_eq!(world.part(tile(n)).unwrap().1, &belt(n % 65_999));
    }
    world.validate().unwrap();
}
