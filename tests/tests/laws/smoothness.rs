//! From frame to frame no item jumps, jitters or moves backwards. Each has a serial number here.

use std::collections::BTreeMap;

use beltwork::{Rect, Tile, VisibleItem, World};
use beltwork_tests::model::{Drawn, Path, TILE};
use beltwork_tests::random::{Dice, Scripts, Theme, check};
use beltwork_tests::{Model, Pair, Part, apply};

use crate::laws::drawing::looks_like;
use crate::laws::numbered::numbered;
use crate::laws::sight::{picture, view};

/// In tiles: a few units, for rounding on curves.
const ERROR: f64 = 1e-4;
const FRAMES: u32 = 4;

/// The items in view, by serial number.
type Frame = BTreeMap<u64, VisibleItem>;

fn frame(world: &World, fraction: f32) -> Frame {
    view(world, Rect::EVERYWHERE, fraction).into_iter().map(|it| (it.payload, it)).collect()
}

/// Calls `look` after each of an act's first ticks, with the last frame before that tick.
fn watch(cases: u32, look: impl Fn(&Frame, &Pair)) {
    check(cases, Scripts(Theme::MIX), |script| {
        let mut pair = Pair::new(&script.config);
        for act in numbered(script).acts {
            pair.apply(&act.edits);
            for _ in 0..act.ticks.min(30) {
                let before = frame(&pair.world, 1.0);
                pair.run(1);
                look(&before, &pair);
            }
        }
    });
}

/// The items whose way the rules follow: not those out of a station or an inserter, nor a flood at
/// a connector.
fn followed(model: &Model) -> impl Iterator<Item = Drawn> {
    let is_dropped = |item| model.turns().iter().flat_map(|it| &it.moves).any(|it| it.item == item);
    model
        .draw(0.0)
        .into_iter()
        .filter(move |it| !it.is_emerging && !it.is_guessed && !is_dropped(it.item))
}

#[test]
fn a_tick_begins_where_the_last_one_ended() {
    watch(150, |before, Pair { world, model, .. }| {
        let after = frame(world, 0.0);
        for serial in followed(model).map(|it| it.item.payload()) {
            let Some(was) = before.get(&serial) else { continue };
            assert_eq!(after[&serial], *was, "it jumps as tick {} begins", world.tick());
        }
    });
}

#[test]
fn between_ticks_items_are_where_the_model_draws_them() {
    watch(100, |_, Pair { world, model, .. }| {
        for fraction in [0.0, 0.25, 0.875] {
            let (shown, drawn) = (frame(world, fraction), model.draw(fraction.into()));
            assert_eq!(shown.len(), drawn.len());
            for drawn in drawn.iter().filter(|it| !it.is_emerging) {
                let visible = &shown[&drawn.item.payload()];
                assert!(looks_like(visible, drawn), "at {fraction}, {visible:?} is not {drawn:?}");
            }
        }
    });
}

#[test]
fn within_a_tick_an_item_moves_only_forwards_and_no_faster_than_its_belt() {
    watch(100, |_, Pair { world, model, .. }| {
        let frames: Vec<Frame> =
            (0..=FRAMES).map(|index| frame(world, index as f32 / FRAMES as f32)).collect();
        let mut drawn = BTreeMap::<u64, Vec<Drawn>>::new();
        let mut turns = BTreeMap::new();
        for index in 0..=FRAMES {
            for it in model.draw(f64::from(index) / f64::from(FRAMES)) {
                turns.insert((it.item.payload(), index as usize), it.turn);
                drawn.entry(it.item.payload()).or_default().push(it);
            }
        }
        for (serial, drawn) in &drawn {
            let pace = drawn.iter().map(|it| it.pace).fold(1.0, f64::max);
            let most = pace * drawn[0].moved as f64 / TILE as f64 / f64::from(FRAMES);
            // A half that leans into a turn may lead away from the heading that comes after it.
            let leans = drawn.iter().any(|it| it.path == Path::Slant);
            for (index, pair) in frames.windows(2).enumerate() {
                let [Some(from), Some(to)] = [0, 1].map(|it| pair[it].get(serial)) else {
                    continue;
                };
                // A link's length is its own, so a short one takes an item to its exit at once.
                let is_link =
                    |tile| matches!(model.layout().parts().get(&tile), Some(Part::Link(_)));
                if from.tile != to.tile && is_link(from.tile) && is_link(to.tile) {
                    continue;
                }
                let [east, south] = [0, 1].map(|axis| to.position()[axis] - from.position()[axis]);
                let [before, after] = [(from, index), (to, index + 1)].map(|(it, index)| {
                    let way = f64::from(it.heading) - turns.get(&(*serial, index)).unwrap_or(&0.0);
                    east * way.cos() + south * way.sin()
                });
                let forwards = if leans { before.max(after) } else { before.min(after) };
                assert!(east.hypot(south) <= most + ERROR, "{from:?} leaps to {to:?}");
                assert!(forwards >= -ERROR, "{from:?} backs to {to:?}");
            }
        }
    });
}

#[test]
fn a_batch_between_frames_moves_no_item_away_from_the_tiles_that_it_reshapes() {
    check(150, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let mut world = World::new(script.config.clone()).unwrap();
        for act in numbered(script).acts {
            let fraction = dice.pick(&[0.0, 0.5]);
            let before = frame(&world, fraction);
            let reshaped = apply(&mut world, &act.edits).reshaped;
            // A centre is up to a tile behind its leading edge, and two more if that waits.
            let is_near = |tile: Tile| {
                reshaped.iter().any(|it| (it.x - tile.x).abs() + (it.y - tile.y).abs() <= 3)
            };
            for (serial, now) in frame(&world, fraction) {
                if let Some(was) = before.get(&serial).filter(|was| !is_near(was.tile)) {
                    assert_eq!(now, *was, "at {fraction} of tick {}", world.tick());
                }
            }
            world.step_by(act.ticks.into());
        }
    });
}

#[test]
fn a_view_of_a_rectangle_is_that_part_of_a_view_of_everywhere() {
    check(150, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let mut world = World::new(script.config).unwrap();
        for act in script.acts {
            apply(&mut world, &act.edits);
            world.step_by(act.ticks.into());
            let fraction = dice.pick(&[0.0, 0.0, 0.3, 0.9]);
            let all = view(&world, Rect::EVERYWHERE, fraction);
            let units = |tiles: f64| (tiles * TILE as f64).round();
            for _ in 0..6 {
                // The smaller it is, the more of its items stand on tiles outside it.
                let Some(centre) = dice.choose(&all).map(VisibleItem::position) else { break };
                let mut margin = || dice.pick(&[0.0, 0.01, 0.5, 1.0, 3.7, 40.0]);
                let ([x0, y0], [x1, y1]) =
                    (centre.map(|it| it - margin()), centre.map(|it| it + margin()));
                let is_inside = |it: &&VisibleItem| {
                    let [x, y] = it.position().map(units);
                    (units(x0)..units(x1)).contains(&x) && (units(y0)..units(y1)).contains(&y)
                };
                let shown = view(&world, Rect::new(x0, y0, x1, y1).unwrap(), fraction);
                assert_eq!(picture(shown), picture(all.iter().filter(is_inside).copied()));
            }
        }
    });
}

#[test]
fn a_billion_tiles_out_every_frame_is_the_same_to_the_bit() {
    const FAR: i32 = 1_000_000_007;
    check(60, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let [mut here, mut there] = [(); 2].map(|()| World::new(script.config.clone()).unwrap());
        let around = |x: f64, y: f64| Rect::new(x - 3.25, y - 2.5, x + 4.125, y + 3.0).unwrap();
        for (act, far_act) in script.acts.iter().zip(script.clone().moved(FAR, -FAR).acts) {
            for (world, act) in [(&mut here, act), (&mut there, &far_act)] {
                apply(world, &act.edits);
                world.step_by(act.ticks.into());
            }
            let fraction = dice.fraction() as f32;
            let mut far = view(&there, around(FAR.into(), (-FAR).into()), fraction);
            for it in &mut far {
                let from_camera = it.position_from(Tile::new(FAR, -FAR));
                it.tile = Tile::new(it.tile.x - FAR, it.tile.y + FAR);
                assert_eq!(from_camera, it.position_from(Tile::default()));
            }
            assert_eq!(picture(far), picture(view(&here, around(0.0, 0.0), fraction)));
        }
    });
}
