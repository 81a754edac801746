//! Building in the edge model.

use beltwork::Direction::{East, West};
use beltwork::{Config, Model, Tile};
use beltwork_sandbox::{Action, Button, Ghost, Tool};
use beltwork_scenarios::Scenario;
use beltwork_viewer::SaveFile;

use crate::sandbox::player::Player;

/// In an empty world, with the belt tool in hand.
fn player() -> Player {
    let mut config = Config::default();
    config.model = Model::Edges;
    let empty = Scenario::empty(config, &["log", "plank"]).unwrap();
    let mut player = Player::of(empty, SaveFile::called("test".as_ref()));
    player.takes(Tool::Belt);
    player
}

#[test]
fn a_click_in_a_tile_cycles_its_part() {
    let mut player = player();
    let seen = [(); 6].map(|()| player.hovers((0, 0)).clicks().sees());
    assert_eq!(seen, ["o", "m", "A", "Z", "", "o"]);
}

#[test]
fn a_click_on_an_edge_cycles_its_flow_from_either_side() {
    let mut player = player();
    player.drags(&[(0, 0)]).drags(&[(1, 0)]);
    let flows = [0.9, 1.1, 0.9, 1.1].map(|x| {
        let world = player.points([x, 0.5]).clicks().0.world();
        (world.flows_out((0, 0), East), world.flows_out((1, 0), West))
    });
    assert_eq!(flows, [(true, false), (false, true), (false, false), (true, false)]);
    assert_eq!(player.sees(), "oo");
}

#[test]
fn drags_set_the_edges_along_them_and_so_can_split_a_belt() {
    let mut player = player();
    player.takes(Tool::Source).drags(&[(0, 0)]).takes(Tool::Sink).drags(&[(3, 0)]).drags(&[(1, 2)]);
    player.takes(Tool::Belt).drags(&[(0, 0), (3, 0)]).drags(&[(1, 0), (1, 2)]);
    assert_eq!(player.sees(), "AooZ .o.. .Z..");
    let deliveries = player.waits(5).0.scenario().deliveries();
    assert!(deliveries["3,0"]["log"] > 0 && deliveries["1,2"]["log"] > 0);

    player.key(Action::Undo);
    assert_eq!(player.0.world().children((1, 0)), [Tile::new(2, 0)]);
}

#[test]
fn a_drag_through_a_large_part_leads_in_and_out_of_it() {
    let mut player = player();
    player
        .takes(Tool::Storage)
        .points([2.0, 1.0])
        .clicks()
        .takes(Tool::Belt)
        .drags(&[(0, 0), (3, 0)]);
    assert_eq!((player.sees().as_str(), player.error()), ("oHHo .HH.", None));
    assert!([0, 2].iter().all(|&x| player.0.world().flows_out((x, 0), East)));
}

#[test]
fn a_preview_keeps_the_edges_that_it_does_not_set() {
    let mut player = player();
    player.drags(&[(0, 0), (2, 0)]).holds(Button::Left, &[(1, 0), (1, 1)]);
    let ghost = Ghost::new(player.0.world(), &player.0.preview().commands).unwrap();
    assert_eq!(ghost.world.children((1, 0)), [Tile::new(2, 0), Tile::new(1, 1)]);
    assert_eq!(ghost.world.parents((1, 0)), [Tile::new(0, 0)]);
}
