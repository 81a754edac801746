//! Every way to lay belts on a 3 × 3 grid, against the model.
//!
//! A sample runs by default. `.ci/long` runs all of them.

use beltwork::{Config, Direction, Item, Join, Kind, Tile};
use beltwork_tests::random::Dice;
use beltwork_tests::{Belt, Edit, Fill, Pair};
use rayon::prelude::*;

/// Each of nine tiles is empty or faces one of four ways.
const LAYOUTS: usize = 5usize.pow(9);

/// Long enough to go once round the grid's edge, at 0.45 tiles a tick.
const TICKS: u32 = 18;

#[test]
fn a_sample_of_the_small_layouts_follows_the_model() {
    let mut dice = Dice::new(0);
    let sample: Vec<usize> = (0..10_000).map(|_| dice.below(LAYOUTS)).collect();
    sample.into_par_iter().for_each(check);
}

#[test]
#[ignore = "runs two million layouts twice, which takes minutes even in release"]
fn every_small_layout_follows_the_model() {
    (0..LAYOUTS).into_par_iter().for_each(check);
}

fn check(layout: usize) {
    let edits = edits(layout);
    for join in [Join::Fair, Join::SideLoad] {
        let outcome = std::panic::catch_unwind(|| {
            let mut config = Config::default();
            (config.items_per_tile, config.speed, config.join) = (2, 27.0, join);
            let mut pair = Pair::new(&config);
            pair.apply(&edits);
            pair.run(TICKS);
        });
        assert!(outcome.is_ok(), "layout {layout} differs with {join:?} joins: {edits:?}");
    }
}

/// A layout's digits in base five are its tiles. They lie across the corner of four chunks.
fn edits(layout: usize) -> Vec<Edit> {
    let digit = |index: i32| layout / 5usize.pow(index as u32) % 5;
    let belt =
        |index| Some((Tile::new(index % 3 - 1, index / 3 - 1), *Direction::ALL.get(digit(index))?));
    let belts = (0..9).filter_map(belt);

    // Fills through different tiles lay different items, so that joins show whom they served.
    // They leave every other place free, or nothing would move but rings.
    let fills = belts.clone().zip(1..).map(|((tile, _), serial)| {
        let item = Item::new(Kind(serial)).with_payload(serial.into());
        Edit::Fill(Fill { item, through: Some(tile), pitch: Some(1.0), setback: 0.0 })
    });
    belts.map(|(tile, facing)| Edit::build(tile, Belt::new(facing))).chain(fills).collect()
}
