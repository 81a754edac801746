//! What a game reads back of its layout.

use beltwork::Direction::{East, South};
use beltwork::{Belt, Command, Config, Model, Tile, World};

#[test]
fn a_belt_that_feeds_nothing_still_tells_the_way_that_it_leads() {
    let mut world = World::new(Config::default()).unwrap();
    world.build((0, 0), Belt::new(East)).unwrap();
    world.rotate((0, 0)).unwrap();
    assert_eq!((world.outputs((0, 0)), world.children((0, 0))), (vec![South], vec![]));
}

#[test]
fn a_stamp_replaces_the_edges_between_the_tiles_that_it_is_pasted_over() {
    let mut config = Config::default();
    config.model = Model::Edges;
    let mut world = World::new(config).unwrap();
    // o>o
    // o>o
    let belts = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|tile| Command::build(tile, Belt::default()));
    world.apply(&belts).unwrap();
    world.apply(&[0, 1].map(|y| Command::Connect(Tile::new(0, y), East))).unwrap();

    let turned = world.copy((0, 0), (1, 1)).rotated();
    world.paste(&turned, (0, 0)).unwrap();
    assert_eq!(world.children((0, 0)), [Tile::new(0, 1)]);
    assert_eq!(world.copy((0, 0), (1, 1)), turned);
}
