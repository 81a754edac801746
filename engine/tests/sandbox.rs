//! What an editor asks of a world, to frame it and to show its edges.

use beltwork::Direction::{East, West};
use beltwork::{Belt, Command, Config, Kind, Model, Rect, Sink, Source, Tile, World};

#[test]
fn the_bounds_follow_the_outermost_tiles() {
    let mut world = World::new(Config::default()).unwrap();
    let edges = |world: &World| world.bounds().map(|it| it.edges());
    assert_eq!(edges(&world), None);

    world.build((-3, 14), Sink::new().size(2, 5)).unwrap();
    assert_eq!(edges(&world), Some([-3.0, 14.0, -1.0, 19.0]));

    let far = [(Tile::LIMIT, 17), (40, -Tile::LIMIT)];
    world.apply(&far.map(|tile| Command::build(tile, Belt::new(East)))).unwrap();
    assert_eq!(edges(&world), Some([-3.0, -2e9, 2e9 + 1.0, 19.0]));

    world.remove((-3, 14)).unwrap();
    assert_eq!(edges(&world), Some([40.0, -2e9, 2e9 + 1.0, 18.0]));
    world.apply(&far.map(|tile| Command::Remove(tile.into()))).unwrap();
    assert_eq!(edges(&world), None);
}

#[test]
fn a_rectangle_gives_its_edges_in_order_whichever_corners_made_it() {
    assert_eq!(Rect::new(4.0, -1.5, 0.25, 2.0).unwrap().edges(), [0.25, -1.5, 4.0, 2.0]);
}

#[test]
fn an_edge_that_links_nothing_can_still_be_read() {
    let mut config = Config::default();
    config.model = Model::Edges;
    let mut world = World::new(config).unwrap();
    // A<o
    world.build((0, 0), Source::new(None, Kind(0))).unwrap();
    world.build((1, 0), Belt::default()).unwrap();
    world.apply(&[Command::Connect(Tile::new(1, 0), West)]).unwrap();
    assert_eq!(world.children((1, 0)), []);
    assert_eq!([world.flows_out((1, 0), West), world.flows_out((0, 0), East)], [true, false]);
}
