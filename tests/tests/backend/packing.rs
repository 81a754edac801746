//! Packed belts between plain sources and sinks, and edits that break their pattern, while no one
//! listens for arrivals.

use beltwork::Direction::{East, North, South};
use beltwork::{Config, Item, Rect, Tile, Topics, World};
use beltwork_tests::random::{Dice, check};
use beltwork_tests::{Belt, Edit, Inserter, Pair, Sink, Source, registry};

use crate::backend::maps::{COPPER, GRID, IRON, laid_with, taken};

#[test]
fn a_sink_counts_past_sixteen_bits_one_item_a_tick() {
    let mut config = Config::default();
    (config.items_per_tile, config.speed) = (2, 30.0);
    let mut pair = laid_with(&config, "S>>K", &[]);
    pair.subscribe(Topics::NONE);
    pair.apply(&[Edit::pack(IRON)]);
    pair.run(66_000);
    assert_eq!(taken(&pair, (3, 0)), [66_000, 0]);
}

/// Something that breaks a line's pattern, or mends it.
fn upset(dice: &mut Dice, length: i32) -> Vec<Edit> {
    let x = dice.roll(1..=length);
    let (tile, sink) = (Tile::new(x, 0), Tile::new(length + 1, 0));
    let item: Item = dice.pick(&[IRON, COPPER, IRON.with_payload(7)]);
    let rate = dice.pick(&[0.5, 7.0, 60.0]);
    match dice.roll(0..=11) {
        0 => vec![Edit::Take(tile)],
        1 => vec![Edit::Clear(tile), Edit::Put(tile, item)],
        2 => vec![Edit::SetPower(GRID, dice.pick(&[0.0, 0.3, 0.5, 1.0, 1.0]))],
        3 => vec![Edit::Meter(Tile::new(dice.pick(&[x, length]), 0), dice.percent(60))],
        4 => vec![Edit::Remove(sink)],
        5 | 6 => vec![Edit::build(sink, Sink::default())],
        7 => vec![Edit::build((0, 0), Source::new(East, item))],
        8 => vec![
            Edit::build((x, 1), Inserter::new(South, rate)),
            Edit::build((x, 2), Sink::default()),
        ],
        9 => {
            let x = dice.pick(&[x, sink.x]);
            vec![
                Edit::build((x, 1), Inserter::new(North, rate)),
                Edit::build((x, 2), Source::new(North, item)),
            ]
        }
        10 => (1..=sink.x).map(|x| Edit::Remove(Tile::new(x, 1))).collect(),
        _ => vec![Edit::pack(item)],
    }
}

/// Compares how far east the items are drawn.
fn assert_is_drawn_as_in_the_model(pair: &Pair, fraction: f32) {
    let mut visible = Vec::new();
    pair.world.view(Rect::EVERYWHERE, fraction, &mut visible);
    let mut shown: Vec<f64> = visible.iter().map(|it| it.position()[0]).collect();
    let drawn = pair.model.draw(fraction.into());
    let mut expected: Vec<f64> = drawn.iter().map(|it| it.centre[0]).collect();
    shown.sort_by(f64::total_cmp);
    expected.sort_by(f64::total_cmp);
    let agree = shown.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-4);
    assert!(agree && shown.len() == expected.len(), "{shown:?} is not {expected:?}");
}

#[test]
fn a_packed_line_that_is_upset_and_left_to_pack_again_follows_the_model() {
    check(100, Dice::any(), |mut dice| {
        let mut config = Config::default();
        config.items_per_tile = dice.pick(&[1, 3, 4, 4, 7, 16]);
        config.speed = dice.pick(&[1.875, 7.5, 11.0, 15.0, 30.0]);
        let length = dice.pick(&[1, 2, 5, 9]);
        let belt = Belt { power: dice.pick(&[None, Some(GRID)]), ..Belt::new(East) };
        let row = format!("S{}K", "b".repeat(length as usize));
        let mut pair = laid_with(&config, &row, &[('b', belt.into())]);
        pair.subscribe(dice.pick(&[Topics::NONE, Topics::JAMS]));
        pair.apply(&[Edit::SetPower(GRID, 1.0), Edit::pack(IRON)]);
        for _ in 0..10 {
            for _ in 0..dice.pick(&[1, 5, 30, 120]) {
                pair.run(1);
                assert_is_drawn_as_in_the_model(&pair, 0.0);
            }
            let mut bytes = Vec::new();
            pair.world.save(&mut bytes);
            let loaded = World::load(&bytes, &registry()).unwrap();
            assert_eq!(loaded.state_hash(), pair.world.state_hash());
            assert_eq!(loaded.delivered((length + 1, 0)), pair.world.delivered((length + 1, 0)));
            pair.apply(&upset(&mut dice, length));
        }
    });
}
