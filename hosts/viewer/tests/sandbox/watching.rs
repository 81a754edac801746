//! The camera, the clock, the power switch and the card for a tile.

use std::time::Duration;

use beltwork::{Command, Tile};
use beltwork_sandbox::{Action, Button, Input, Margins, Sandbox, Tool};
use beltwork_viewer::{Area, STATUS_HEIGHT, SaveFile, Viewer};

use crate::sandbox::player::{Player, WINDOW, scenario};

fn with(settings: &str, map: &str) -> Player {
    Player::of(scenario(settings, map), SaveFile::called("test".as_ref()))
}

fn card(player: &Player) -> Vec<String> {
    let hover = player.0.hover().unwrap();
    let rows = hover.rows.iter().map(|(name, text)| format!("{name}: {text}"));
    [hover.title.clone()].into_iter().chain(rows).collect()
}

#[test]
fn zooming_keeps_the_point_under_the_pointer_even_far_from_the_origin() {
    let far = scenario("origin = [1999999990, -1999999990]", ">>>");
    let mut player = Player(Viewer::new(far, SaveFile::called("test".as_ref()), WINDOW));
    let point = [1_999_999_991.25, -1_999_999_989.5];
    let pixel = player.0.camera().pixel(point);
    player.points(point);
    for notches in [3.0, 100.0, -30.0, -1000.0] {
        let now = player.does(Input::Scrolled(notches)).0.camera().pixel(point);
        let drift = (now[0] - pixel[0]).hypot(now[1] - pixel[1]);
        assert!(drift < 0.01, "{drift} pixels after {notches} notches");
    }
    assert_eq!(player.does(Input::Scrolled(1000.0)).0.camera().scale, 400.0);
}

#[test]
fn the_middle_button_or_an_empty_hand_drags_the_world_along() {
    for button in [Button::Middle, Button::Left] {
        let mut player = Player::on(">");
        let [x, y] = player.0.camera().pixel([0.0, 0.0]);
        player.does(Input::Moved([900.0, 700.0])).does(Input::Pressed(button));
        player.does(Input::Moved([950.0, 600.0])).does(Input::Released(button));
        player.does(Input::Moved([0.0, 0.0]));
        assert_eq!(player.0.camera().pixel([0.0, 0.0]), [x + 50.0, y - 100.0]);
    }
}

#[test]
fn fitting_shows_every_part_clear_of_the_panels() {
    for far in [(30, 9), (2_000_000_000, -2_000_000_000)] {
        let mut world = scenario("", ">");
        world.edit(&vec![Command::build(far, beltwork::Sink::new())].into()).unwrap();
        let sandbox = Viewer::new(world, SaveFile::called("test".as_ref()), WINDOW);
        for (x, y) in [(0, 0), far] {
            let [x, y] = sandbox.camera().pixel([x, y].map(|it| f64::from(it) + 0.5));
            assert!((Area::KEYS.size[0]..WINDOW[0]).contains(&x), "{x}");
            assert!((STATUS_HEIGHT..Area::toolbar(WINDOW).corner[1]).contains(&y), "{y}");
        }
    }
}

#[test]
fn a_new_size_of_window_is_fitted_again_until_the_player_moves_the_view() {
    let small = [1000.0, 620.0];
    let open =
        |size| Viewer::new(scenario("", &">".repeat(40)), SaveFile::called("test".as_ref()), size);
    let mut whole = Player(open(WINDOW));
    assert_eq!(
        whole.does(Input::Panned([0.0; 2])).does(Input::Resized(small)).0.camera(),
        open(small).camera()
    );

    let mut chosen = Player::on(">");
    assert_eq!(chosen.does(Input::Resized([1200.0, 900.0])).0.camera().scale, 37.0);
    chosen.does(Input::Panned([5.0, 0.0]));
    assert_eq!(chosen.does(Input::Resized(WINDOW)).0.camera().scale, 37.0);
}

#[test]
fn a_click_on_a_panel_builds_nothing_under_it() {
    let mut player = Player::on("Z");
    player.takes(Tool::Belt);
    for pixel in [[5.0, 5.0], Area::KEYS.centre(), Area::toolbar(WINDOW).corner] {
        player.does(Input::Moved(pixel)).clicks();
    }
    assert_eq!(player.0.world().parts().len(), 1);
}

#[test]
fn time_runs_at_the_chosen_speed_and_stands_or_steps_when_paused() {
    let mut player = Player::on(">");
    let start = player.waits(1).0.world().tick();
    let since = |player: &mut Player| player.waits(2).0.world().tick() - start;
    assert_eq!(since(&mut player), 120);
    assert_eq!(since(player.key(Action::Faster)), 360);
    assert_eq!(since(player.key(Action::Slower).key(Action::Slower)), 420);
    assert_eq!(since(player.key(Action::Pause)), 420);
    assert_eq!(since(player.key(Action::Pause).key(Action::Step).key(Action::Step)), 422);
    assert_eq!(player.0.clock().fraction(), 1.0);
}

#[test]
fn the_picture_moves_on_evenly_between_slow_ticks() {
    let mut player = with("tick_rate = 8", ">");
    let moments = [(); 12].map(|()| {
        player.0.advance(1.0 / 32.0, Duration::MAX);
        player.0.world().tick() as f32 + player.0.clock().fraction()
    });
    assert!(moments.windows(2).all(|pair| pair[1] - pair[0] == 0.25), "{moments:?}");
}

#[test]
fn the_power_switch_stops_every_group_and_brings_their_levels_back() {
    let mut player = with("at = [{ tick = 0, power = 'mill', level = 0.5 }]", "A>Z .>Z");
    player.takes(Tool::Source).drags(&[(0, 1)]).key(Action::Power);
    assert_eq!((player.waits(3).delivered(), player.0.is_on(Action::Power)), (0, false));
    let before = player.key(Action::Power).waits(2).delivered();
    assert_eq!(player.waits(5).delivered() - before, 5 * (2 + 4));
}

#[test]
fn the_power_switch_leaves_a_dark_group_dark_unless_all_are() {
    for (before, after) in [([0.0, 0.5], [0.0, 0.5]), ([0.0, 0.0], [1.0, 1.0])] {
        let mut world = scenario("", "A>Z");
        let groups = ["mill", "yard"].map(|name| world.name_power_group(name).unwrap());
        world
            .world_mut()
            .apply(&[0, 1].map(|it| Command::SetPower(groups[it], before[it])))
            .unwrap();
        let mut player = Player::of(world, SaveFile::called("test".as_ref()));
        player.key(Action::Power).key(Action::Power);
        assert_eq!(groups.map(|group| player.0.world().power(group)), after);
    }
}

#[test]
fn the_card_gives_a_belts_chain_and_its_measured_flow() {
    let mut player = Player::on("A>>>Z");
    player.waits(3).hovers((2, 0));
    assert!(card(&player).contains(&"Flow: measuring…".to_owned()));
    let expected = [
        "belt at 2, 0",
        "Chain: tile 2 of 3, with 6 items",
        ": from the source at 0, 0 to the sink at 4, 0",
        "Flow: 4.0 items a second",
        "Stuck: no",
    ];
    assert_eq!(card(player.waits(6)), expected);
    assert!(card(player.hovers((4, 0)).waits(6)).contains(&expected[3].to_owned()));
}

#[test]
fn the_card_follows_a_queue_to_its_cause() {
    let mut player = with("lanes = 2", "A>>H ...H");
    let card = card(player.hovers((1, 0)).waits(20));
    assert!(card[1].starts_with("Left lane") && card[3].starts_with("Right lane"), "{card:?}");
    assert_eq!(card[5..], ["Flow: 0.0 items a second", "Stuck: the storage at 3, 0 is full"]);
    assert_eq!(player.0.hover().unwrap().cause, Some(Tile::new(3, 0)));
}

#[test]
fn the_card_names_a_join_as_the_place_where_chains_end() {
    let mut player = Player::on(">>> .^.");
    assert_eq!(card(player.hovers((1, 0)))[..2], ["join at 1, 0", "Chain: none runs through here"]);
    assert_eq!(card(player.hovers((2, 0)))[2], ": from the join at 1, 0 to a dead end");
}

#[test]
fn hovering_takes_its_own_meter_away_and_leaves_the_worlds() {
    let mut world = scenario("", "A>>>Z");
    world.edit(&vec![Command::Meter(Tile::new(1, 0), true)].into()).unwrap();
    let mut player = Player::of(world, SaveFile::called("test".as_ref()));
    player.hovers((1, 0)).waits(1).hovers((2, 0)).waits(1).hovers((9, 9)).waits(1);
    assert_eq!([1, 2].map(|x| player.0.world().meter((x, 0)).is_some()), [true, false]);
}

#[test]
fn an_event_counts_as_a_change_of_layout_and_its_warning_is_shown() {
    let mut player = with("at = [{ tick = 90, remove = [7, 7] }]", ">");
    let revision = player.waits(1).0.revision();
    assert!(player.waits(1).error().unwrap().contains("nothing stands at [7, 7]"));
    assert_ne!(player.0.revision(), revision);
}

const PRESS: &str = r#"
    map = "APZ"
    [legend]
    A = { part = "source", item = "log", facing = "east", rate = 1, count = 20 }
    P = { part = "assembler", facing = "east", needs = { log = 1 }, makes = { plank = 3 }, seconds = 0.5 }
    Z = { part = "sink" }
"#;

fn at_the_press() -> Player {
    let press = beltwork_scenarios::Scenario::parse("press.toml", PRESS.as_bytes()).unwrap();
    Player::of(press, SaveFile::called("test".as_ref()))
}

#[test]
fn the_card_says_what_a_machine_is_doing() {
    let mut player = at_the_press();
    player.hovers((1, 0));
    (0..16).for_each(|_| _ = player.key(Action::Step));
    assert!(card(&player).contains(&"Status: working, 50% done".to_owned()), "{:?}", card(&player));
    player.key(Action::Pause).waits(30);
    assert!(card(&player).contains(&"Status: short of log".to_owned()), "{:?}", card(&player));
}

#[test]
fn the_graph_has_each_kinds_rates_and_leaves_the_topics_as_they_were() {
    let mut player = at_the_press();
    assert_eq!(player.0.graph(), None);
    let curves = player.key(Action::Graph).waits(10).0.graph().unwrap();
    let last = |it: &beltwork_sandbox::Curve| {
        (player.0.scenario().name_of(it.kind).into_owned(), it.made[8], it.used[8], it.made.len())
    };
    assert_eq!(
        Vec::from_iter(curves.iter().map(last)),
        [("plank".to_owned(), 3.0, 3.0, 9), ("log".to_owned(), 1.0, 1.0, 9)]
    );
    let curves = player.waits(60).0.graph().unwrap();
    assert_eq!((curves[0].made.len(), curves[0].made[59]), (60, 0.0));
    assert_eq!(player.key(Action::Graph).0.world().topics(), beltwork::Topics::NONE);
}

/// The viewer has no touch, and says itself where the pointer is covered, so this has no viewer.
#[test]
fn a_tap_opens_a_card_only_with_an_empty_hand() {
    let mut sandbox = Sandbox::new(scenario("", "A>>>Z"), WINDOW, Margins::default());
    let belt = sandbox.camera().pixel([2.5, 0.5]);
    let mut has_card_after = |action| {
        let finger = [Input::Moved(belt), Input::Covered(false), Input::Pressed(Button::Left)];
        sandbox.handle(Input::Key(action));
        finger.into_iter().for_each(|it| sandbox.handle(it));
        sandbox.handle(Input::Released(Button::Left));
        sandbox.handle(Input::Tapped);
        sandbox.hover().is_some()
    };
    assert!(!has_card_after(Action::Take(Tool::Sink)));
    assert!(has_card_after(Action::Cancel));
}
