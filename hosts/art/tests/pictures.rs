//! What pictures show, read from their quads and pixels.

use std::collections::HashSet;

use beltwork::{Command, Fill, Kind, Rect};
use beltwork_art::colour::GROUND;
use beltwork_art::{Camera, Looks, Map, Painter, Quad, Scene, Sprite, Studio, Style};
use beltwork_scenarios::{AnyScenario, Scenario};

fn scenario(file: &str) -> Scenario {
    Scenario::parse("test.toml", file.as_bytes()).unwrap()
}

fn camera(origin: [f64; 2], scale: f64) -> Camera {
    Camera { origin, scale, size: [400.0, 200.0] }
}

/// The quads of one sprite at 100 pixels to a tile, with the overlay if it is one of its signs.
fn quads(scenario: &Scenario, fraction: f32, sprite: Sprite) -> Vec<Quad> {
    let (world, camera) = (scenario.world(), camera([0.0; 2], 100.0));
    let (mut painter, mut scene, oddities) =
        (Painter::default(), Scene::default(), world.diagnostics());
    painter.look(world, &camera, fraction);
    let style = Style {
        overlay: matches!(sprite, Sprite::Ring | Sprite::Warning).then_some(&oddities),
        opacity: 1.0,
    };
    painter.paint(&mut scene, world, &Looks::new(scenario), &camera, style);
    scene.quads.retain(|quad| quad.sprite == sprite);
    scene.quads
}

#[test]
fn every_sprite_has_a_shape_of_its_own() {
    let shapes = HashSet::<_>::from_iter(Sprite::ALL.iter().map(|sprite| sprite.pixels(32)));
    assert_eq!(shapes.len(), Sprite::ALL.len());
    assert!(shapes.iter().all(|bytes| bytes.iter().any(|&byte| byte > 0)));
}

#[test]
fn items_and_the_marks_on_their_belt_move_together_between_ticks() {
    let mut belt =
        scenario("map = '>>>>'\ntick_rate = 10\nat = [{ tick = 0, put = [1, 0], item = 'log' }]");
    belt.step();
    for sprite in [Sprite::Log, Sprite::Chevron] {
        let [early, late] =
            [0.25, 0.75].map(|fraction| quads(&belt, fraction, sprite)[0].centre[0]);
        // Half a tick is a tenth of a tile.  Marks are half a tile apart.
        let moved = (late - early).rem_euclid(50.0);
        assert!((moved - 10.0).abs() < 0.01, "{sprite:?} moved {moved} pixels");
    }
}

#[test]
fn the_marks_on_a_curve_lie_on_its_arc_and_point_along_it() {
    // Each turns about the point (1, 1): one to the right, and one to the left.
    for (map, is_clockwise) in [(">v\n.v", true), ("<<\n.^", false)] {
        let marks = quads(&scenario(&format!("map = '''{map}'''")), 0.5, Sprite::Chevron);
        let on_curve = marks.iter().filter(|it| it.centre[0] > 100.0 && it.centre[1] < 100.0);
        let checked = on_curve.inspect(|Quad { centre: [x, y], axis, .. }| {
            let (east, south) = (x - 100.0, y - 100.0);
            let turning = east * axis[1] - south * axis[0];
            assert!((turning - if is_clockwise { 50.0 } else { -50.0 }).abs() < 0.01, "{map}");
        });
        assert_eq!(checked.count(), 2);
    }
}

#[test]
fn two_lanes_of_items_lie_side_by_side_on_their_belt() {
    let items = quads(&scenario("map = '>'\nlanes = 2\nfill = 'iron'"), 1.0, Sprite::Ingot);
    let rows = items.iter().map(|it| it.centre[1]);
    assert_eq!([25.0, 75.0].map(|row| rows.clone().filter(|&y| y == row).count()), [4, 4]);
    assert!(items.iter().all(|it| it.size[1] < 50.0));
}

#[test]
fn the_overlay_marks_joins_and_dead_ends() {
    let join = scenario("map = '''>>>\n.^.'''");
    let centres = |sprite| Vec::from_iter(quads(&join, 1.0, sprite).iter().map(|it| it.centre));
    assert_eq!(centres(Sprite::Ring), [[150.0, 50.0]]);
    assert_eq!(centres(Sprite::Warning), [[250.0, 50.0]]);
}

#[test]
fn a_large_part_is_drawn_when_its_corner_is_out_of_view() {
    let map = ["ZZZZZZZZ"; 8].join("\n");
    let sink =
        scenario(&format!("map = '''{map}'''\nlegend.Z = {{ part = 'sink', size = [8, 8] }}"));
    let whole = Studio::new(Camera { size: [128.0; 2], ..camera([0.0; 2], 16.0) })
        .shoot(&sink, 1.0)
        .to_vec();
    let mut corner = Studio::new(Camera { size: [32.0; 2], ..camera([6.0; 2], 16.0) });
    let expected = Vec::from_iter(whole.chunks(128).skip(96).flat_map(|row| &row[96..]).copied());
    assert!(corner.shoot(&sink, 1.0) == expected && expected[0] != GROUND.0);
}

#[test]
fn a_picture_is_the_same_anywhere_on_the_grid() {
    let [near, far] = [0.0, 1_999_999_000.0].map(|at| {
        let ring = scenario(&format!("origin = [{at}, {at}]\nmap = '''>>v\n^<<'''\nfill = 'log'"));
        Studio::new(camera([at, at], 64.0)).shoot(&ring, 1.0).to_vec()
    });
    assert!(near == far && near.iter().any(|&pixel| pixel != GROUND.0));
}

#[test]
fn a_map_shows_the_layout_in_the_colour_of_its_density() {
    let rows = ">".repeat(16) + "....>";
    let mut block =
        scenario(&format!("origin = [-16, -16]\nmap = '''{}'''", [&rows[..]; 16].join("\n")));
    let fills = (-16..0).map(|y| Command::from(Fill::new(Kind(0)).through((-1, y))));
    block.edit(&Vec::from_iter(fills).into()).unwrap();

    let mut map = Map::default();
    map.survey(block.world(), Rect::EVERYWHERE, 1);
    assert_eq!((map.size(), map.placement(&camera([-20.0; 2], 2.0))), ([32, 16], ([8.0; 2], 2.0)));
    let [packed, bare, empty] = [0, 17, 20].map(|x| map.pixels()[x]);
    assert_eq!([packed, empty], [1.0, 0.0].map(|density| Map::colour(density).0));
    assert_ne!(bare, empty);
}

#[test]
fn the_higher_of_two_belts_hides_the_items_of_the_lower() {
    let centre = |over: f64, fill: &str| {
        let file = format!(
            "belts.a = {{ from = [0, 1, {over}], to = [4, 1, {over}] }}
            belts.b = {{ from = [2, -2, 2], to = [2, 4, 2] }}
            at = [{fill}]"
        );
        let Ok(AnyScenario::Free(world)) = AnyScenario::parse("a.toml", file.as_bytes()) else {
            panic!("{file}")
        };
        Studio::new(camera([0.0; 2], 100.0)).shoot_free(&world, 1.0)[100 * 400 + 200]
    };
    let item = "{ tick = 0, put = ['b', 3], item = 'gold' }";
    assert_eq!(centre(4.0, item), centre(4.0, ""));
    assert_ne!(centre(0.0, item), centre(0.0, ""));
}

#[test]
fn the_items_on_a_bridge_are_drawn_and_those_in_a_lift_are_not() {
    let logs = |via: &str| {
        let legend = format!(
            "legend.L = {{ part = 'link-in', facing = 'east', name = 'a'{via} }}
            legend.O = {{ part = 'link-out', facing = 'east', name = 'a' }}"
        );
        quads(&scenario(&format!("map = 'L..O'\nfill = 'log'\n{legend}")), 1.0, Sprite::Log).len()
    };
    assert_eq!(logs(", via = []") - logs(""), 12);
}
