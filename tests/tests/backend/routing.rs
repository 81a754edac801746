//! Splitters, tunnels and crossings.

use beltwork::Direction::{East, South, West};
use beltwork::{Half, Oddity, Tile};
use beltwork_tests::{Belt, Crossing, Edit, Pair, Part, Source, Splitter, Tunnel};

use crate::backend::maps::{COPPER, IRON, flows, laid};

/// `[` is an entrance and `]` an exit, both to the east, and `(` and `)` are of a longer reach.
fn tunnels(rows: &str) -> Pair {
    let long = |end| Tunnel { reach: 7, ..end }.into();
    let (entrance, exit) = (Tunnel::entrance(East), Tunnel::exit(East));
    let legend = [
        ('[', entrance.clone().into()),
        (']', exit.clone().into()),
        ('(', long(entrance)),
        (')', long(exit)),
        ('C', Source::new(East, COPPER).into()),
    ];
    laid(rows, &legend)
}

fn oddities(pair: &Pair) -> Vec<(i32, Oddity)> {
    pair.world.diagnostics().iter().map(|it| (it.tile.x, it.oddity)).collect()
}

/// A splitter covers the `Y` and the tile below it.
fn split(splitter: Splitter, source: Source) -> [[u64; 2]; 2] {
    let mut pair = laid(
        "s>Y>K
         ...>K",
        &[('Y', splitter.into()), ('s', source.into())],
    );
    flows(&mut pair, [(4, 0), (4, 1)])
}

#[test]
fn a_splitter_deals_evenly_unless_it_prefers_an_output_or_filters() {
    let (fair, iron) = (Splitter::new(East), Source::new(East, IRON));
    assert_eq!(split(fair.clone(), iron.clone()), [[40, 0], [40, 0]]);

    let right = Splitter { prefer_out: Some(Half::Right), ..fair.clone() };
    assert_eq!(split(right, iron.clone()), [[0, 0], [80, 0]]);

    let sorter = Splitter { filter: vec![(COPPER.kind(), Half::Left)], ..fair };
    let mixed = Source { items: vec![IRON, IRON, IRON, COPPER], ..iron };
    assert_eq!(split(sorter, mixed), [[0, 20], [60, 0]]);
}

#[test]
fn tunnels_of_two_tiers_weave_through_each_other() {
    let mut pair = tunnels("S[C(.]K.)K");
    assert_eq!(flows(&mut pair, [(6, 0), (9, 0)]), [[80, 0], [0, 80]]);
}

#[test]
fn ends_that_are_beyond_their_reach_are_unpaired() {
    assert_eq!(oddities(&tunnels("S[....]K")), []);
    assert_eq!(oddities(&tunnels("S[.....]K")), [(1, Oddity::Unpaired), (7, Oddity::Unpaired)]);
}

#[test]
fn an_exit_built_in_between_pairs_anew_and_hands_back_what_was_under_ground() {
    let mut pair = tunnels("S[...]");
    pair.apply(&[Edit::pack(IRON)]);
    let displaced = pair.apply(&[Edit::build((3, 0), Tunnel::exit(East))]).displaced;
    assert_eq!(displaced, [(Tile::new(1, 0), IRON); 3 * 4]);
    assert_eq!(pair.world.children((1, 0)), [Tile::new(3, 0)]);

    pair.apply(&[Edit::Remove(Tile::new(3, 0))]);
    assert_eq!(pair.world.children((1, 0)), [Tile::new(5, 0)]);
}

fn crossings(rows: &str) -> Pair {
    let copper: Part = Source::new(South, COPPER).into();
    laid(rows, &[('#', Crossing::default().into()), ('C', copper)])
}

#[test]
fn flows_that_cross_do_not_mix() {
    let mut pair = crossings(
        ".C..
         S##K
         .K..",
    );
    assert_eq!(flows(&mut pair, [(3, 1), (1, 2)]), [[80, 0], [0, 80]]);
}

#[test]
fn a_row_of_crossings_that_is_fed_from_both_ends_does_not_flow() {
    let mut pair = crossings("S##>");
    assert_eq!(pair.world.children((1, 0)), [Tile::new(2, 0)]);
    pair.apply(&[Edit::build((3, 0), Belt::new(West))]);
    assert_eq!((pair.world.children((0, 0)), pair.world.children((3, 0))), (vec![], vec![]));
}
