//! A view of a rectangle is the view of the whole world, cut to it.

use beltwork::Direction::East;
use beltwork::{Config, Rect, VisibleItem, World};
use beltwork_tests::random::{Dice, Scripts, Theme, check};
use beltwork_tests::{Edit, Tunnel, apply, map};

use crate::backend::maps::{IRON, laid};

fn view(world: &World, rect: Rect, fraction: f32) -> Vec<VisibleItem> {
    let mut visible = Vec::new();
    world.view(rect, fraction, &mut visible);
    visible
}

fn sorted(mut items: Vec<VisibleItem>) -> Vec<VisibleItem> {
    items.sort_by_key(|it| (it.tile, it.offset.map(f32::to_bits)));
    items
}

/// The edges are west, north, east and south, in whole tiles.
#[track_caller]
fn assert_is_cut_from_the_whole(world: &World, edges: [i32; 4], fraction: f32) {
    let [west, north, east, south] = edges;
    let mut expected = view(world, Rect::EVERYWHERE, fraction);
    expected.retain(|it| (west..east).contains(&it.tile.x) && (north..south).contains(&it.tile.y));
    let rect = Rect::new(west.into(), north.into(), east.into(), south.into()).unwrap();
    let shown = view(world, rect, fraction);
    assert_eq!(sorted(shown), sorted(expected), "in {edges:?}, at tick {}", world.tick());
}

#[test]
fn an_item_that_comes_up_from_a_tunnel_is_in_view_only_where_the_exit_is() {
    let legend = [('(', Tunnel::entrance(East).into()), (')', Tunnel::exit(East).into())];
    let mut pair = laid("S>(....)>K", &legend);
    pair.apply(&[Edit::pack(IRON)]);
    for _ in 0..30 {
        pair.run(1);
        for border in 0..10 {
            for fraction in [0.0, 0.25, 0.5, 0.75, 1.0] {
                assert_is_cut_from_the_whole(&pair.world, [-50, -50, border, 50], fraction);
                assert_is_cut_from_the_whole(&pair.world, [border, -50, 50, 50], fraction);
            }
        }
    }
}

/// The ring is wide enough for whole pages of the spatial index to lie well within a rectangle.
#[test]
fn a_ring_that_leaves_a_wide_view_and_comes_back_by_tunnels_shows_each_item_once() {
    let (width, height) = (70, 20);
    let mut rows = vec![format!("{}v", ">".repeat(width - 1))];
    rows.extend(vec![format!("^{}v", ".".repeat(width - 2)); height - 2]);
    rows.push(format!("^{}", "<".repeat(width - 1)));
    let mut edits = map(&rows.join("\n"), &[]);
    for (entrance, exit) in [(3, 22), (27, 60)] {
        edits.extend((entrance..=exit).map(|x| Edit::Remove((x, 0).into())));
        edits.push(Edit::build((entrance, 0), Tunnel { reach: 64, ..Tunnel::entrance(East) }));
        edits.push(Edit::build((exit, 0), Tunnel { reach: 64, ..Tunnel::exit(East) }));
    }
    edits.push(Edit::pack(IRON));
    let mut config = Config::default();
    (config.items_per_tile, config.speed) = (1, 15.0);
    let mut world = World::new(config).unwrap();
    assert_eq!(apply(&mut world, &edits).refused, None);
    assert_eq!(world.chains_at((0, 0))[0].0.items().len(), 176);

    for _ in 0..4 {
        world.step();
        for west in [-9, 5, 11, 24, 40] {
            for east in [41, 53, 59, 60, 61, 69, 90] {
                for (north, south) in [(-9, 19), (-9, 40), (1, 40), (4, 9)] {
                    assert_is_cut_from_the_whole(&world, [west, north, east, south], 0.0);
                }
            }
        }
    }
}

/// An item's edge can be in one segment or leg while it is drawn on another, and the more so early
/// in a tick.
#[test]
fn any_border_through_any_layout_cuts_the_view_between_ticks() {
    check(60, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let mut world = World::new(script.config.clone()).unwrap();
        for act in &script.acts {
            apply(&mut world, &act.edits);
            for _ in 0..act.ticks.min(12) {
                world.step();
                let mut edges = [-500, -500, 500, 500];
                edges[dice.roll(0..=3) as usize] = dice.roll(-20..=20);
                assert_is_cut_from_the_whole(&world, edges, dice.pick(&[0.0, 0.5]));
            }
        }
    });
}
