//! Inserters: what they take, where they drop, whose turn it is, and waking from long sleeps.

use beltwork::Direction::{East, North, South, West};
use beltwork::{Config, Exits, Half, Join, Lane, Oddity, Splitter, Tile};
use beltwork_tests::{Edit, Inserter, Kinds, Pair, Part, Sink, Source};

use crate::backend::maps::{COPPER, GRID, IRON, flows, laid, laid_with, taken, two_lanes};

/// Longer than any timer of the engine's, and than the time between its rewrites of a belt.
const AGES: u32 = 20_000;

/// `n e s w` are inserters that face those ways.
fn inserters(rate: f64) -> [(char, Part); 4] {
    [('n', North), ('e', East), ('s', South), ('w', West)]
        .map(|(glyph, facing)| (glyph, Inserter::new(facing, rate).into()))
}

#[test]
fn an_inserter_takes_its_kind_at_its_rate_and_lets_the_rest_pass() {
    let mixed = Source { items: vec![IRON, COPPER], ..Source::new(East, IRON) };
    let inserter = Inserter { kinds: Kinds::Only(COPPER.kind()), ..Inserter::new(South, 1.5) };
    let mut pair = laid(
        "M>>K
         ..i.
         ..K.",
        &[('M', mixed.into()), ('i', inserter.into())],
    );
    assert_eq!(flows(&mut pair, [(3, 0), (2, 2)]), [[40, 25], [0, 15]]);
}

#[test]
fn an_inserter_takes_from_the_near_lane_and_drops_on_the_far_one() {
    let mut pair = laid_with(
        &two_lanes(),
        "S>
         .s
         K<",
        &inserters(2.0),
    );
    pair.apply(&[Edit::pack(COPPER), Edit::Clear(Tile::new(1, 2))]);
    pair.apply(&[Edit::Meter(Tile::new(1, 2), true)]);
    pair.run(600);
    let coppers = |lane: usize| {
        let items = pair.world.chains_at((1, 0))[lane].0.items();
        items.iter().filter(|it| it.1 == COPPER).count()
    };
    assert_eq!([0, 1].map(coppers), [4, 0]);
    assert_eq!(
        [Lane::Left, Lane::Right].map(|it| pair.world.meter_on((1, 2), it)),
        [Some(20), Some(0)]
    );
}

#[test]
fn inserters_that_want_the_same_items_take_turns() {
    let slow = Source { rate: Some(2.0), ..Source::new(East, IRON) };
    let mut pair = laid(
        ".K
         .n
         R>
         .s
         .K",
        &[&inserters(60.0)[..], &[('R', slow.into())]].concat(),
    );
    assert_eq!(flows(&mut pair, [(1, 0), (1, 4)]), [[10, 0], [10, 0]]);
}

#[test]
fn a_quick_inserter_packs_a_belt() {
    assert_eq!(flows(&mut laid("Se>>K", &inserters(60.0)), [(4, 0)]), [[80, 0]]);
}

#[test]
fn an_item_is_moved_by_one_inserter_a_tick() {
    let mut pair = laid(">e>e>eK", &inserters(60.0));
    pair.apply(&[Edit::Put(Tile::new(0, 0), IRON)]);
    for x in [2, 4] {
        pair.run(1);
        assert_eq!(pair.world.items_on((x, 0)), [IRON]);
    }
}

#[test]
fn an_item_that_waits_inside_its_source_can_be_taken_from_the_first_tile() {
    let fifth = Source { items: vec![IRON, IRON, IRON, IRON, COPPER], ..Source::new(East, IRON) };
    let mut pair = laid(
        "F>P
         ...
         .K.",
        &[('F', Source { count: Some(5), ..fifth }.into())],
    );
    pair.run(100);
    assert_eq!(pair.world.chains_at((1, 0))[0].0.items().last(), Some(&(0, COPPER)));
    let inserter = Inserter { kinds: Kinds::Only(COPPER.kind()), ..Inserter::new(South, 1.0) };
    pair.apply(&[Edit::build((1, 1), inserter)]);
    pair.run(1);
    assert_eq!(taken(&pair, (1, 2)), [0, 1]);
}

#[test]
fn a_belt_that_ends_at_an_inserter_points_nowhere() {
    let listed = laid(">w", &inserters(1.0)).world.diagnostics();
    assert!(listed.iter().map(|it| it.oddity).eq([Oddity::PointsNowhere]), "{listed:?}");
}

/// Lets a world sleep, and then checks that a batch sets it going again. The model looks at every
/// inserter in every tick, so the pair also shows that none wakes late.
#[track_caller]
fn assert_wakes(mut pair: Pair, edits: &[Edit]) {
    pair.run(AGES);
    let is_idle = |pair: &Pair| pair.model.turns().iter().all(|it| it.moves.is_empty());
    assert!(is_idle(&pair));
    pair.apply(edits);
    let wakes = (0..300).any(|_| {
        pair.run(1);
        !is_idle(&pair)
    });
    assert!(wakes, "{edits:?} leaves it asleep");
    pair.run(300);
}

#[test]
fn an_inserter_wakes_after_ages_without_an_item() {
    assert_wakes(laid(">>>eK", &inserters(1.0)), &[Edit::Put(Tile::new(0, 0), IRON)]);
    assert_wakes(laid("PeK", &inserters(1.0)), &[Edit::Send(Tile::new(0, 0), IRON, 1, Exits::ANY)]);
}

#[test]
fn an_inserter_wakes_after_ages_without_room() {
    assert_wakes(laid("Se>>>", &inserters(8.0)), &[Edit::build((5, 0), Sink::default())]);
    assert_wakes(laid("Se>>>", &inserters(8.0)), &[Edit::Take(Tile::new(4, 0))]);
    assert_wakes(laid("SeP", &inserters(8.0)), &[Edit::Grant(Tile::new(2, 0), None, 1)]);
}

#[test]
fn an_inserter_wakes_after_ages_without_power() {
    let own = Inserter { power: Some(GRID), ..Inserter::new(East, 1.0) };
    for row in ["SiK", "SegK", "SgeK"] {
        let mut pair = laid(row, &[&inserters(1.0)[..], &[('i', own.clone().into())]].concat());
        pair.apply(&[Edit::SetPower(GRID, 0.0), Edit::pack(IRON)]);
        assert_wakes(pair, &[Edit::SetPower(GRID, 1.0)]);
    }
}

#[test]
fn an_inserter_wakes_after_ages_at_a_full_loop() {
    let mut config = Config::default();
    config.join = Join::SideLoad;
    let mut pair = laid_with(
        &config,
        "...v.
         Se>>v
         ..^<<",
        &inserters(60.0),
    );
    pair.apply(&[Edit::pack(IRON), Edit::Clear(Tile::new(3, 0)), Edit::Clear(Tile::new(3, 1))]);
    assert_wakes(pair, &[Edit::Clear(Tile::new(4, 2))]);
}

#[test]
fn an_inserter_with_minutes_between_items_keeps_its_rate() {
    let mut pair = laid("SeK", &inserters(0.01));
    pair.run(3 * 6000);
    assert_eq!(taken(&pair, (2, 0)), [3, 0]);
    pair.run(1);
    assert_eq!(taken(&pair, (2, 0)), [4, 0]);
}

#[test]
fn what_is_dropped_on_an_unfed_splitter_is_filtered() {
    let sorter = Splitter::new(East).filter(IRON.kind(), Half::Right);
    let mut world = laid("S.\n..\n.K\n.K", &[]).world;
    world.build((0, 1), beltwork::Inserter::new(South).rate(2.0)).unwrap();
    world.build((0, 2), sorter).unwrap();
    world.step_by(600);
    let taken = [2, 3].map(|y| world.delivered((1, y)).unwrap());
    assert_eq!(taken, [vec![], vec![(IRON.kind(), 20)]]);
}
