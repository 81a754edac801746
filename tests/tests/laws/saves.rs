//! Saving, loading and continuing changes nothing. Nor does looking, or how ticks are asked for.

use std::hint::black_box;

use beltwork::{Rect, Topics, World};
use beltwork_tests::random::{Dice, Scripts, Theme, check};
use beltwork_tests::{Edit, Reports, Snapshot, apply, registry};

use crate::laws::sight::{assert_answer_alike, assert_look_alike, saved, tiles, view};
use crate::laws::twins::assert_unnoticed;

#[test]
fn a_loaded_world_continues_as_the_saved_one_and_saves_the_same_bytes() {
    check(200, (Scripts(Theme::MIX), Dice::any()), |(script, dice)| {
        assert_unnoticed(&script, dice, |world, _| {
            let bytes = saved(world);
            *world = World::load(&bytes, &registry()).unwrap();
            assert!(saved(world) == bytes, "the loaded world saves other bytes");
        });
    });
}

#[test]
fn viewing_and_querying_change_nothing() {
    check(100, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let mut plain = World::new(script.config.clone()).unwrap();
        for act in &script.acts {
            apply(&mut plain, &act.edits);
            plain.step_by(act.ticks.into());
        }
        let mut watched = World::new(script.config.clone()).unwrap();
        for act in &script.acts {
            apply(&mut watched, &act.edits);
            for _ in 0..act.ticks {
                if dice.percent(20) {
                    let fraction = dice.fraction() as f32;
                    watched.summarise(Rect::EVERYWHERE, &mut Vec::new());
                    black_box((view(&watched, Rect::EVERYWHERE, fraction), saved(&watched)));
                    black_box((Snapshot::of_engine(&watched), watched.state_hash()));
                    black_box(watched.pick([0.5, 0.5], 3.0, fraction));
                    for it in tiles(&watched, Rect::EVERYWHERE) {
                        black_box(watched.why_stuck(it.tile));
                    }
                }
                watched.step();
            }
        }
        assert_look_alike(&watched, &plain, 0.5);
        assert!(saved(&watched) == saved(&plain), "the saves differ");
    });
}

#[test]
fn meters_and_subscriptions_change_nothing_else() {
    check(100, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let [mut watched, mut plain] = [(); 2].map(|()| World::new(script.config.clone()).unwrap());
        watched.subscribe(Topics::ALL);
        for mut act in script.acts {
            act.edits.retain(|edit| !matches!(edit, Edit::Meter(..)));
            assert_eq!(apply(&mut watched, &act.edits), apply(&mut plain, &act.edits));
            for tick in 0..act.ticks.min(60) {
                watched.step();
                plain.step();
                if tick % 16 == 0 {
                    let built = tiles(&plain, Rect::EVERYWHERE);
                    let meter = |_| Some(Edit::Meter(dice.choose(&built)?.tile, dice.percent(70)));
                    let meters: Vec<Edit> = (0..4).filter_map(meter).collect();
                    assert_eq!(apply(&mut watched, &meters), Default::default());
                    assert_answer_alike(&watched, &plain);
                }
                assert_look_alike(&watched, &plain, dice.pick(&[0.0, 0.4, 1.0]));
            }
        }
        let [reports, unsubscribed] = [&mut watched, &mut plain].map(Reports::take);
        assert_eq!(reports.arrivals, unsubscribed.arrivals);
        assert_eq!(unsubscribed.events, []);
    });
}

#[test]
fn stepping_by_many_ticks_is_stepping_so_many_times() {
    check(100, Scripts(Theme::MIX), |script| {
        let mut twins = [(); 2].map(|()| World::new(script.config.clone()).unwrap());
        twins.iter_mut().for_each(|world| world.subscribe(Topics::ALL));
        for act in &script.acts {
            twins.iter_mut().for_each(|world| _ = apply(world, &act.edits));
            let [world, plain] = &mut twins;
            world.step_by(act.ticks.into());
            (0..act.ticks).for_each(|_| plain.step());
            assert_look_alike(world, plain, 0.3);
            assert_eq!(Reports::take(world), Reports::take(plain));
        }
    });
}
