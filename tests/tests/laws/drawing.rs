//! The engine shows the items that the model draws in a rectangle, each once.

use std::f64::consts::{PI, TAU};

use beltwork::{Item, Rect, VisibleItem, World};
use beltwork_tests::Pair;
use beltwork_tests::model::{Drawn, Path, TILE};
use beltwork_tests::random::{Dice, Scripts, Theme, check};

use crate::laws::sight::item;

/// In tiles. The engine rounds curves and slants to whole units.
const CURVE_ERROR: f64 = 1e-4;
const STRAIGHT_ERROR: f64 = 1e-6;
/// In radians.
const HEADING_ERROR: f64 = 1e-3;

/// West, north, east and south, in tiles that are whole numbers of units.
type Edges = [f64; 4];

fn view(world: &World, [west, north, east, south]: Edges) -> Vec<VisibleItem> {
    let mut visible = Vec::new();
    world.view(Rect::new(west, north, east, south).unwrap(), 1.0, &mut visible);
    visible
}

/// Calls `look` after every batch and every few ticks.
fn watch(cases: u32, look: impl Fn(&World, &[Drawn], &mut Dice)) {
    check(cases, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let mut pair = Pair::new(&script.config);
        for act in script.acts {
            pair.apply(&act.edits);
            for ticks in [0, act.ticks.min(1), act.ticks.saturating_sub(1).min(60)] {
                pair.run(ticks);
                look(&pair.world, &west_to_east(&pair), &mut dice);
            }
        }
    });
}

fn west_to_east(pair: &Pair) -> Vec<Drawn> {
    let mut drawn = pair.model.draw(1.0);
    drawn.sort_by(|a, b| a.centre[0].total_cmp(&b.centre[0]));
    drawn
}

#[test]
fn items_at_connectors_are_where_the_model_draws_them_at_every_tick() {
    check(
        100,
        Scripts(&[Theme::Tangle, Theme::Jumble, Theme::Loops, Theme::Interchange, Theme::Depot]),
        |script| {
            let mut pair = Pair::new(&script.config);
            for act in script.acts {
                pair.apply(&act.edits);
                for tick in 0..=act.ticks.min(30) {
                    pair.run(tick.min(1));
                    compare(&pair.world, &west_to_east(&pair), [-1e6, -1e6, 1e6, 1e6]);
                }
            }
        },
    );
}

#[test]
fn a_view_shows_what_the_model_draws_in_it() {
    watch(200, |world, drawn, dice| {
        compare(world, drawn, [-1e6, -1e6, 1e6, 1e6]);
        for _ in 0..4 {
            let ([x0, y0], [x1, y1]) = (corner(drawn, dice), corner(drawn, dice));
            compare(world, drawn, [x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1)]);
        }
    });
}

/// This holds exactly, even for an item on a curve that is within rounding of a border.
#[test]
fn views_that_tile_the_plane_show_every_item_once() {
    watch(120, |world, drawn, dice| {
        let ([x, y], far) = (corner(drawn, dice), f64::INFINITY);
        let quarters = [[-far, -far, x, y], [x, -far, far, y], [-far, y, x, far], [x, y, far, far]];
        let visible = quarters.into_iter().flat_map(|edges| view(world, edges));
        let mut shown: Vec<Item> = visible.map(|it| item(&it)).collect();
        let mut expected: Vec<Item> = drawn.iter().map(|it| it.item).collect();
        shown.sort_unstable();
        expected.sort_unstable();
        assert_eq!(shown, expected);
    });
}

/// A point on or near an item: borders that pass through centres are the ones that go wrong.
fn corner(drawn: &[Drawn], dice: &mut Dice) -> [f64; 2] {
    let centre = if drawn.is_empty() { [0.0; 2] } else { dice.pick(drawn).centre };
    centre.map(|at| {
        let (unit, aside) = (1.0 / TILE as f64, at + 6.0 * dice.fraction() - 3.0);
        units(dice.pick(&[at, at, at + unit, at.floor(), at.ceil(), aside, aside])) * unit
    })
}

/// The drawn items are sorted from west to east.
fn compare(world: &World, drawn: &[Drawn], edges: Edges) {
    let mut is_shown = vec![false; drawn.len()];
    for visible in view(world, edges) {
        assert!(visible.offset.iter().all(|it| (0.0..=1.0).contains(it)), "{visible:?}");
        assert!((0.0..std::f32::consts::TAU).contains(&visible.heading), "{visible:?}");

        let x = visible.position()[0];
        let first = drawn.partition_point(|it| it.centre[0] < x - CURVE_ERROR);
        let last = drawn.partition_point(|it| it.centre[0] <= x + CURVE_ERROR);
        let twins = (first..last).filter(|&i| !is_shown[i] && looks_like(&visible, &drawn[i]));
        let by_error = |&a: &usize, &b: &usize| {
            error(&visible, &drawn[a]).total_cmp(&error(&visible, &drawn[b]))
        };
        let twin = twins.min_by(by_error);
        is_shown[twin.unwrap_or_else(|| panic!("{visible:?} is doubled or misplaced"))] = true;
    }
    for (item, is_shown) in drawn.iter().zip(is_shown) {
        let doubt = if item.path == Path::Straight { 0.0 } else { CURVE_ERROR };
        if is_shown {
            assert!(contains(edges, doubt, item), "{item:?} is outside {edges:?}");
        } else {
            assert!(!contains(edges, -doubt, item), "{item:?} is missing from {edges:?}");
        }
    }
}

pub fn looks_like(visible: &VisibleItem, drawn: &Drawn) -> bool {
    let turn = (f64::from(visible.heading) - drawn.heading + PI).rem_euclid(TAU) - PI;
    item(visible) == drawn.item
        && error(visible, drawn)
            <= if drawn.path == Path::Straight { STRAIGHT_ERROR } else { CURVE_ERROR }
        && turn.abs() <= HEADING_ERROR
}

fn error(visible: &VisibleItem, drawn: &Drawn) -> f64 {
    let [x, y] = visible.position();
    (x - drawn.centre[0]).hypot(y - drawn.centre[1])
}

/// Whether a rectangle, grown by a margin, holds an item's centre.
fn contains(edges: Edges, margin: f64, item: &Drawn) -> bool {
    (0..2).all(|axis| {
        let span = units(edges[axis] - margin)..units(edges[axis + 2] + margin);
        span.contains(&units(item.centre[axis]))
    })
}

fn units(tiles: f64) -> f64 {
    (tiles * TILE as f64).round()
}
