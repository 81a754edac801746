//! Building in the tile model.

use beltwork::Direction::{East, North, South, West};
use beltwork::{Config, Figure, Kind, Model, Part, Tile};
use beltwork_sandbox::{Action, Button, Ghost, Input, Tool};
use beltwork_scenarios::Scenario;
use beltwork_viewer::{Control, SaveFile};

use crate::sandbox::player::{Player, WINDOW, scenario};

fn after_dragging(map: &str, tiles: &[(i32, i32)]) -> String {
    Player::on(map).takes(Tool::Belt).drags(tiles).sees()
}

#[test]
fn a_drag_from_a_source_to_a_sink_turns_its_corners_and_delivers() {
    let mut player = Player::on("A.... ..... ....Z");
    player.takes(Tool::Belt).drags(&[(0, 0), (2, 0), (2, 2), (4, 2)]);
    assert_eq!(player.sees(), "A>v.. ..v.. ..>>Z");
    assert!(player.waits(5).delivered() > 0);
}

#[test]
fn a_quick_drag_keeps_to_its_line_and_then_turns_once() {
    assert_eq!(after_dragging(".", &[(0, 0), (0, 1), (3, 2)]), "v... v... >>>>");
}

#[test]
fn dragging_back_takes_belts_off_the_plan() {
    assert_eq!(after_dragging(".", &[(0, 0), (4, 0), (4, 2), (4, 0), (2, 0)]), ">>>");
}

#[test]
fn a_drag_back_to_its_start_closes_a_ring() {
    let mut player = Player::on(".");
    player.takes(Tool::Belt).drags(&[(0, 0), (2, 0), (2, 1), (0, 1), (0, 0)]);
    assert_eq!(player.sees(), ">>v ^<<");
    assert!(player.0.world().chain_at((0, 0)).unwrap().0.is_ring());
}

#[test]
fn a_drag_crosses_a_belt_that_it_cuts_and_joins_one_that_it_ends_on() {
    assert_eq!(after_dragging("... >>> >>>", &[(1, 0), (1, 2)]), ".v. >+> >>>");
    assert_eq!(after_dragging(".", &[(0, 1), (2, 1), (2, 0), (1, 0), (1, 2)]), ".v< >+^ .v.");
}

#[test]
fn a_drag_reverses_the_belts_that_it_runs_against() {
    assert_eq!(after_dragging(">>>", &[(2, 0), (0, 0)]), "<<<");
}

#[test]
fn a_drag_turns_the_source_that_it_starts_on() {
    let mut player = Player::on("N..Z");
    player.takes(Tool::Belt).drags(&[(0, 0), (3, 0)]);
    assert_eq!(player.0.world().outputs((0, 0)), [East]);
    player.key(Action::Undo);
    assert_eq!((player.sees().as_str(), player.0.world().outputs((0, 0))), ("A..Z", vec![North]));
}

#[test]
fn the_preview_has_true_shapes_and_changes_nothing() {
    let mut player = Player::on(">");
    player.takes(Tool::Belt).holds(Button::Left, &[(1, 0), (1, 1), (2, 1)]);
    let (ghost, mut tiles) =
        (Ghost::new(player.0.world(), &player.0.preview().commands), Vec::new());
    let ghost = ghost.unwrap();
    ghost.world.view_each_tile(&ghost.tiles, &mut tiles);
    let figures = Vec::from_iter(tiles.iter().map(|tile| tile.figure()));
    assert_eq!(figures, [Figure::CurveRight, Figure::CurveLeft, Figure::Straight]);
    assert_eq!(player.sees(), ">");
}

#[test]
fn escape_or_the_other_button_gives_a_drag_up() {
    for input in [Input::Key(Action::Cancel), Input::Pressed(Button::Right)] {
        let mut player = Player::on("Z");
        player.takes(Tool::Belt).holds(Button::Left, &[(3, 0), (0, 0)]).does(input);
        player.does(Input::Released(Button::Right)).does(Input::Released(Button::Left));
        assert_eq!((player.sees().as_str(), player.0.editor().tool()), ("Z", Some(Tool::Belt)));
    }
}

#[test]
fn rotating_turns_what_is_in_hand_or_else_what_is_pointed_at() {
    let mut player = Player::on(">>");
    player.hovers((0, 0)).key(Action::Rotate(1)).hovers((1, 0)).key(Action::Rotate(3));
    assert_eq!(player.sees(), "v^");
    player.takes(Tool::Belt).key(Action::Rotate(2)).drags(&[(2, 0)]);
    assert_eq!((player.sees().as_str(), player.0.editor().settings().facing), ("v^<", West));
}

#[test]
fn the_right_button_removes_all_along_its_drag_as_one_edit() {
    let mut player = Player::on(">>H>Z ..H..");
    assert_eq!(player.removes(&[(1, 0), (3, 0)]).sees(), ">...Z");
    assert_eq!(player.key(Action::Undo).sees(), ">>H>Z ..H..");
    assert_eq!(player.key(Action::Redo).sees(), ">...Z");
}

#[test]
fn a_new_edit_ends_redo_and_one_that_does_nothing_is_no_step_of_undo() {
    let mut player = Player::on(".");
    player.takes(Tool::Belt).drags(&[(0, 0), (1, 0)]).drags(&[(3, 0)]).key(Action::Undo);
    player.drags(&[(2, 0)]).drags(&[(2, 0)]).removes(&[(5, 5)]).key(Action::Redo);
    assert_eq!(player.sees(), ">>>");
    assert_eq!(player.key(Action::Undo).sees(), ">>");
}

#[test]
fn every_slot_of_the_toolbar_builds_its_part_in_every_sort_of_world() {
    for (model, lanes) in
        [(Model::Tiles, 1), (Model::Tiles, 2), (Model::Edges, 1), (Model::Edges, 2)]
    {
        let mut config = Config::default();
        (config.model, config.lanes) = (model, lanes);
        let empty = Scenario::empty(config, &[]).unwrap();
        let mut player = Player::of(empty, SaveFile::called("test".as_ref()));
        player.key(Action::NextFilter).key(Action::NextTier);
        let slots = Control::all(WINDOW).filter(|it| matches!(it.action, Action::Take(_)));
        for (place, slot) in (0..).zip(slots) {
            player.does(Input::Moved(slot.area.centre())).clicks();
            player.drags(&[(place % 4 * 3, place / 4 * 3)]);
            assert_eq!(player.error(), None, "{slot:?} in {model:?}");
        }
        let parts = player.0.world().parts();
        let sorts = parts.iter().map(|&(_, part)| std::mem::discriminant(part));
        assert_eq!((parts.len(), std::collections::HashSet::<_>::from_iter(sorts).len()), (12, 10));
    }
}

#[test]
fn the_chosen_items_make_a_recipe_that_works() {
    let mut player = Player::on("A>..>Z");
    player.takes(Tool::Assembler).key(Action::NextItem).points([3.0, 1.0]).clicks();
    assert_eq!(player.sees(), "A>HH>Z ..HH..");
    let delivered = player.waits(6).0.world().delivered((5, 0)).unwrap();
    assert!(matches!(delivered[..], [(Kind(1), 3..)]), "{delivered:?}");
}

#[test]
fn a_tunnel_is_built_by_two_clicks_or_by_a_drag_as_far_as_it_reaches() {
    let mut player = Player::on(".");
    player.takes(Tool::Tunnel).drags(&[(0, 0)]).drags(&[(2, 0)]).drags(&[(4, 0)]);
    player.drags(&[(7, 1), (-2, 1)]);
    assert_eq!(player.sees(), "(.).(... ..)....(");
    assert_eq!(player.0.world().children((7, 1)), [Tile::new(2, 1)]);
}

#[test]
fn a_part_replaces_belts_but_nothing_that_holds_items() {
    let mut player = Player::on(">H .H");
    player.takes(Tool::Sink).drags(&[(0, 0)]).hovers((1, 1));
    assert!(player.0.preview().obstacle.is_some());
    assert_eq!(
        player.clicks().error(),
        Some("Nothing was done: the storage at 1, 1 is in the way")
    );
    assert_eq!(player.sees(), "ZH .H");
}

#[test]
fn an_edit_that_the_engine_refuses_says_why_and_changes_nothing() {
    let mut player = Player::of(scenario("speed = 20", "H> H."), SaveFile::called("test".as_ref()));
    let hash = player.0.world().state_hash();
    player.hovers((0, 0)).key(Action::Rotate(1));
    assert_eq!(player.error(), Some("Nothing was done: rotate would overlap another part"));
    player.takes(Tool::Belt).key(Action::NextTier).drags(&[(3, 0), (5, 0)]);
    assert!(player.error().unwrap().ends_with("to 30, but is 40"));
    assert_eq!(player.0.world().state_hash(), hash);
}

#[test]
fn a_copy_is_pasted_about_the_pointer_and_can_be_turned_and_mirrored() {
    let mut player = Player::on("A>v");
    player.key(Action::Copy).drags(&[(2, 0), (0, 0)]).drags(&[(1, 1)]);
    player.key(Action::Cancel).key(Action::Paste).key(Action::Mirror).drags(&[(1, 2)]);
    player.key(Action::Paste).key(Action::Rotate(1)).drags(&[(4, 1)]);
    assert_eq!(player.sees(), "A>v.A A>v.v v<A.<");
    assert_eq!(player.0.world().outputs((4, 0)), [South]);
    assert_eq!(player.key(Action::Undo).sees(), "A>v A>v v<A");
}

#[test]
fn a_cut_takes_only_the_parts_that_it_copied() {
    let mut player = Player::on(">>H ..H");
    player.key(Action::Cut).drags(&[(0, 0), (2, 0)]).drags(&[(1, 2)]);
    assert_eq!(player.sees(), "..H ..H >>.");
}

#[test]
fn an_empty_copy_keeps_the_last_one() {
    let mut player = Player::on("Z");
    assert_eq!(
        player.key(Action::Paste).error(),
        Some("Cannot paste: nothing has been copied yet")
    );
    player.key(Action::Copy).drags(&[(0, 0)]).key(Action::Copy).drags(&[(4, 4), (6, 6)]);
    assert!(player.error().unwrap().contains("no part lies wholly in that rectangle"));
    assert_eq!(player.key(Action::Paste).drags(&[(1, 0)]).sees(), "ZZ");
}

#[test]
fn picking_a_part_builds_its_like() {
    let mut player = Player::on("N");
    player.hovers((0, 0)).key(Action::Pick).drags(&[(2, 0)]);
    let part = |x| player.0.world().part((x, 0)).map(|(_, part)| Part::clone(part));
    assert_eq!((part(2).is_some(), part(2)), (true, part(0)));
}

#[test]
fn nothing_is_built_or_removed_on_a_map() {
    let mut player = Player::on(">>>");
    player.holds(Button::Right, &[(0, 0), (2, 0)]).does(Input::Scrolled(-20.0));
    player.does(Input::Released(Button::Right)).takes(Tool::Sink).drags(&[(40, 0)]);
    assert_eq!(
        (player.sees().as_str(), player.error()),
        (">>>", Some("Zoom in to build or remove"))
    );
}

#[test]
fn the_eraser_removes_with_the_left_button_and_an_interrupted_drag_does_nothing() {
    let mut player = Player::on("A>>>Z");
    player.key(Action::Erase).holds(Button::Left, &[(1, 0), (3, 0)]).does(Input::Interrupted);
    assert_eq!(player.does(Input::Released(Button::Left)).sees(), "A>>>Z");
    assert_eq!(player.drags(&[(1, 0), (2, 0)]).sees(), "A..>Z");
    assert!(player.0.is_on(Action::Erase) && player.0.is_on(Action::Undo));
    assert_eq!(player.key(Action::Undo).sees(), "A>>>Z");
    assert!(player.0.is_on(Action::Redo) && !player.0.is_on(Action::Undo));
}
