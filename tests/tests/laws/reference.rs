//! The engine equals the model, item for item, at every tick.

use std::cell::Cell;

use beltwork::{Config, Direction::East, Item, Kind};
use beltwork_tests::random::{Dice, Scripts, Theme, check};
use beltwork_tests::{Edit, Pair, Sink, Source, map};

use crate::laws::threads::pool;
use crate::laws::worlds::any_topics;

/// Every other case runs on the parallel path, so that both paths answer to the model directly.
fn agree(cases: u32, themes: &'static [Theme]) {
    let pool = pool(2);
    let parallel_ticks = Cell::new(0);
    check(cases, (Scripts(themes), Dice::any()), |(script, mut dice)| {
        let is_parallel = dice.percent(50);
        let mut pair = Pair::new(&script.config);
        pair.world.set_parallel_threshold(if is_parallel { 0 } else { u64::MAX });
        pool.install(|| {
            for act in &script.acts {
                if dice.percent(15) {
                    pair.subscribe(any_topics(&mut dice));
                }
                pair.apply(&act.edits);
                pair.run(act.ticks);
            }
        });
        parallel_ticks.update(|ticks| ticks + pair.world.parallel_ticks());
    });
    assert!(parallel_ticks.get() > 0, "no tick took the parallel path");
}

#[test]
fn paths_that_merge_and_split_follow_the_model() {
    agree(800, &[Theme::Tangle]);
}

#[test]
fn parts_jumbled_together_and_always_edited_follow_the_model() {
    agree(800, &[Theme::Jumble]);
}

#[test]
fn rings_follow_the_model() {
    agree(400, &[Theme::Rings]);
}

#[test]
fn side_loaded_loops_follow_the_model() {
    agree(800, &[Theme::Loops]);
}

#[test]
fn long_waits_follow_the_model() {
    agree(150, &[Theme::Lull]);
}

#[test]
fn long_chains_edited_under_load_follow_the_model() {
    agree(150, &[Theme::Long]);
}

#[test]
fn hundreds_of_chains_follow_the_model() {
    agree(50, &[Theme::Crowd]);
}

#[test]
fn stations_and_the_belts_between_them_follow_the_model() {
    agree(600, &[Theme::Factory]);
}

#[test]
fn processors_in_lines_rings_and_loops_follow_the_model() {
    agree(800, &[Theme::Workshop]);
}

#[test]
fn parts_that_touch_follow_the_model() {
    agree(600, &[Theme::Huddle]);
}

#[test]
fn ports_follow_the_model() {
    agree(400, &[Theme::Harbour]);
}

#[test]
fn splitters_tunnels_and_crossings_follow_the_model() {
    agree(320, &[Theme::Interchange]);
}

#[test]
fn inserters_follow_the_model() {
    agree(320, &[Theme::Depot]);
}

#[test]
fn rows_of_machines_with_contending_inserters_follow_the_model() {
    agree(80, &[Theme::Rows]);
}

#[test]
fn power_that_keeps_changing_follows_the_model() {
    agree(350, &[Theme::Brownout]);
}

/// At half a tile a tick, 32 bits of travel overflow after 74,566 ticks.
#[test]
fn jams_and_rings_at_top_speed_outlast_32_bits_of_travel() {
    let mut config = Config::default();
    (config.speed, config.items_per_tile) = (30.0, 3);
    let items = (0..7).map(|payload| Item::new(Kind(0)).with_payload(payload)).collect();
    let mut pair = Pair::new(&config);
    pair.apply(&map(
        "S>>>.
         S>>>k
         S>>>K
         >>v..
         ^<<..",
        &[
            ('S', Source { items, ..Source::new(East, Kind(0)) }.into()),
            ('k', Sink { rate: Some(7.0), ..Sink::default() }.into()),
            ('K', Sink::default().into()),
        ],
    ));
    pair.apply(&[Edit::pack(Kind(1))]);
    pair.run(160_000);

    pair.apply(&[Edit::build((4, 0), Sink::default())]);
    pair.run(20);
    assert_eq!(pair.world.delivered((4, 0)), Some(vec![(Kind(0), 21), (Kind(1), 9)]));
}
