//! Two lanes: their lengths, side-loading, and parts that meet just one.

use beltwork::Direction::{East, North, South};
use beltwork::Lane::{self, Left, Right};
use beltwork::{Item, Tile, Transform, UNITS_PER_TILE};
use beltwork_tests::{Edit, Pair, Part, Processor, Program, Sink, Source, Tunnel};

use crate::backend::maps::{COPPER, IRON, flows, laid_with, two_lanes};

fn laid(rows: &str, legend: &[(char, Part)]) -> Pair {
    let copper = |lane| Source { lane, ..Source::new(South, COPPER) }.into();
    let usual = [('C', copper(None)), ('L', copper(Some(Left))), ('R', copper(Some(Right)))];
    laid_with(&two_lanes(), rows, &[legend, &usual].concat())
}

/// The items on each lane of the chains over a tile.
fn lanes(pair: &Pair, tile: (i32, i32)) -> [Vec<Item>; 2] {
    [Left, Right].map(|lane| {
        let chains = pair.world.chains_at(tile).into_iter().filter(|it| it.0.lane() == Some(lane));
        chains.flat_map(|(chain, _)| chain.items()).map(|(_, item)| item).collect()
    })
}

#[test]
fn the_inside_of_a_curve_is_shorter_and_carries_as_much() {
    let mut pair = laid(
        "Sv
         .K",
        &[],
    );
    let chains = pair.world.chains_at((1, 0));
    let in_256ths = chains.iter().map(|it| it.0.length() * 256 / i64::from(UNITS_PER_TILE));
    assert!(in_256ths.eq([295, 106]));
    assert_eq!(flows(&mut pair, [(1, 1)]), [[160, 0]]);
}

#[test]
fn both_lanes_of_a_feeder_load_the_near_lane() {
    let mut pair = laid(
        ".C..
         .v..
         >>>K",
        &[],
    );
    assert_eq!(flows(&mut pair, [(3, 2)]), [[0, 80]]);
    assert_eq!(lanes(&pair, (2, 2)).map(|it| it.is_empty()), [false, true]);
}

#[test]
fn the_belt_behind_goes_before_a_side_load() {
    let mut pair = laid(
        "..C..
         ..v..
         S>>>K",
        &[],
    );
    assert_eq!(flows(&mut pair, [(4, 2)]), [[160, 0]]);
}

#[test]
fn an_entrance_lets_in_the_upstream_lane_of_a_feeder_and_an_exit_the_other() {
    let ends = [('[', Tunnel::entrance(East).into()), (']', Tunnel::exit(East).into())];
    for (top, coppers) in [("R..", 80), ("L..", 0), ("..R", 0), ("..L", 80)] {
        let rows = format!(
            "{top}
             v.v.
             [.]K"
        );
        assert_eq!(flows(&mut laid(&rows, &ends), [(3, 2)]), [[0, coppers]], "under {top}");
    }
}

#[test]
fn a_sink_of_one_lane_leaves_the_other_to_back_up() {
    let sink = Sink { lane: Some(Lane::Right), ..Sink::default() };
    let mut pair = laid("S>>k", &[('k', sink.into())]);
    pair.apply(&[Edit::Meter(Tile::new(2, 0), true)]);
    assert_eq!(flows(&mut pair, [(3, 0)]), [[80, 0]]);
    assert_eq!(pair.world.meter_on((2, 0), Left), Some(0));
}

#[test]
fn the_left_lanes_arrivals_at_a_processor_come_first() {
    let source = Source { items: vec![IRON, COPPER], count: Some(2), ..Source::new(East, IRON) };
    for facing in [North, East, South] {
        let port = Processor::new(facing, Program::Transformer(vec![Transform::Deliver]));
        let mut pair = laid("sp", &[('s', source.clone().into()), ('p', port.into())]);
        pair.run(60);
        assert_eq!(pair.reports.arrivals, [IRON, COPPER].map(|item| (16, Tile::new(1, 0), item)));
    }
}

#[test]
fn a_side_load_that_becomes_a_curve_keeps_the_items_that_came_by_its_flank() {
    let mut pair = laid(
        ".v
         >>",
        &[],
    );
    // A put tries the left lane, and then the right. Here both come by the north first.
    let join = Tile::new(1, 1);
    pair.apply(&[Edit::Put(join, IRON), Edit::Put(join, COPPER), Edit::pack(IRON)]);
    let displaced = pair.apply(&[Edit::Remove(Tile::new(0, 1))]).displaced;
    assert!(displaced.iter().all(|&(_, item)| item == IRON), "{displaced:?}");
    assert!(lanes(&pair, (1, 1))[1].contains(&COPPER));
}
