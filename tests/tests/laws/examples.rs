//! Corners of the rules that are easy to get wrong, each on a small map with its exact outcome.

use beltwork::Direction::East;
use beltwork::{Config, Kind};
use beltwork_tests::{Connector, Pair, Sink, Source, map};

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
