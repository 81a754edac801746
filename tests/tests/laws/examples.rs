//! Corners of the rules that are easy to get wrong, each on a small map with its exact outcome.

use beltwork::Direction::East;
use beltwork::{Config, Join, Kind, Tile};
use beltwork_tests::{Connector, Edit, Pair, Sink, Source, map};

const IRON: Kind = Kind(0);

#[test]
fn a_chain_shorter_than_a_spacing_opens_as_soon_as_it_is_empty() {
    let mut config = Config::default();
    (config.items_per_tile, config.speed) = (1, 7.5);
    let mut pair = Pair::new(&config);
    pair.apply(&map(
        "S+K",
        &[
            ('S', Source::new(East, IRON).into()),
            ('+', Connector::new([East]).into()),
            ('K', Sink::default().into()),
        ],
    ));

    // At an eighth of a tile a tick, the first item leaves its half tile of belt in tick 5.
    pair.run(5);
    assert_eq!((pair.world.stats().created, pair.world.stats().hand_overs), (1, 1));
    pair.run(1);
    assert_eq!(pair.world.stats().created, 2);
}

#[test]
fn a_loop_and_its_side_line_can_be_cut_in_one_batch() {
    let mut config = Config::default();
    config.join = Join::SideLoad;
    let mut pair = Pair::new(&config);
    // The first part to be built is removed before the cut, so nothing may still refer to it.
    pair.apply(&[Edit::build((-500, 0), Sink::default())]);
    pair.apply(&map(
        ".v.
         >>v
         ^<<",
        &[],
    ));
    pair.apply(&[Edit::Remove(Tile::new(-500, 0)), Edit::pack(IRON)]);
    assert_eq!(pair.world.stats().live, 24 + 6);

    let displaced =
        pair.apply(&[Edit::Remove(Tile::new(1, 0)), Edit::Remove(Tile::new(2, 2))]).displaced;
    assert_eq!(displaced.len(), 4 + 4 + 2);
    pair.run(10);
}
