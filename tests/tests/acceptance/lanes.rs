//! Two lanes, splitters, tunnels, crossings and inserters.

use crate::acceptance::case::{Case, assert_about, assert_near};

/// A count of two lanes, or of two takers, is right to within an item for each.
#[track_caller]
fn assert_within_two(count: u64, expected: u64) {
    assert_near(count as f64, expected as f64, 2.0);
}

/// There are items east of `x`, and the y of each passes a test.
#[track_caller]
fn assert_all_past(mut seen: Vec<[f64; 2]>, x: f64, test: fn(f64) -> bool) {
    seen.retain(|centre| centre[0] > x);
    assert!(!seen.is_empty() && seen.iter().all(|centre| test(centre[1])), "{seen:?}");
}

#[test]
fn two_lanes_carry_twice_as_much_round_corners_too() {
    assert_within_two(Case::open("lanes/two-lanes").flow("Z"), 900);
}

#[test]
fn a_side_load_feeds_the_near_lane_only() {
    let case = Case::open("lanes/side-load-one-lane");
    assert_about(case.flow_of("Z", "copper"), 450);
    assert_all_past(case.seen(2000), 4.0, |y| y < 1.5);
}

#[test]
fn feeds_from_both_sides_take_a_lane_each() {
    let case = Case::open("lanes/two-sides");
    assert_about(case.flow_of("Z", "copper"), 450);
    assert_about(case.flow_of("Z", "coal"), 450);
    assert_all_past(case.seen_of(2000, Some("coal")), 4.0, |y| y > 1.5);
}

#[test]
fn the_outer_lane_of_a_ring_that_is_kept_topped_up_keeps_turning() {
    let case = Case::open("lanes/side-loaded-ring");
    let moving: Vec<_> = (3000..3008).map(|tick| case.moving(tick)).collect();
    assert!(moving.iter().all(|&items| items >= 38), "{moving:?}");
}

#[test]
fn a_splitter_passes_two_packed_belts() {
    let case = Case::open("lanes/splitter");
    assert_within_two(case.flow("Y"), 900);
    assert_within_two(case.flow("Z"), 900);
}

#[test]
fn a_splitter_deals_evenly_and_moves_no_item_to_the_other_lane() {
    let case = Case::open("lanes/splitter-keeps-lanes");
    assert_within_two(case.flow("Y"), 225);
    assert_within_two(case.flow("Z"), 225);
    assert_all_past(case.seen(2000), 6.0, |y| y.fract() < 0.5);
}

#[test]
fn a_splitters_preferred_input_goes_first() {
    let case = Case::open("lanes/splitter-priority-in");
    assert_within_two(case.flow_of("Y", "copper"), 900);
    assert_eq!(case.flow_of("Y", "iron"), 0);
}

#[test]
fn a_tunnel_carries_full_flow_unseen_under_another_belt() {
    let case = Case::open("lanes/tunnel");
    assert_about(case.flow_of("Z", "iron"), 480);
    assert_about(case.flow_of("Y", "copper"), 480);
    assert!(!case.seen_of(2000, Some("iron")).iter().any(|[x, _]| (3.0..7.0).contains(x)));
}

#[test]
fn an_exit_beyond_a_tunnels_reach_is_not_paired() {
    let case = Case::open("lanes/tunnel-too-far");
    assert_eq!(case.got(3000, "Z", None), 0);
    assert_eq!(case.stats(3000).live, case.stats(3000).created);
}

#[test]
fn removing_a_tunnels_exit_hands_back_what_was_under_ground() {
    assert_near(Case::open("lanes/tunnel-removed").stats(1000).removed as f64, 16.0, 4.0);
}

#[test]
fn two_flows_cross_without_mixing_or_slowing() {
    let case = Case::open("lanes/crossing");
    assert_about(case.flow_of("Z", "iron"), 480);
    assert_about(case.flow_of("Y", "copper"), 480);
}

#[test]
fn an_inserter_takes_its_kind_from_a_passing_belt_at_its_rate() {
    let case = Case::open("lanes/inserter-takes");
    assert_about(case.flow_of("Y", "copper"), 90);
    assert_within_two(case.flow_of("Z", "copper"), 150);
    assert_about(case.flow_of("Z", "iron"), 240);
    assert_eq!(case.got(5400, "Y", Some("iron")), 0);
}

#[test]
fn two_inserters_never_take_the_same_item() {
    let case = Case::open("lanes/inserters-contend");
    assert_eq!(["X", "Y", "Z"].map(|sink| case.got(3000, sink, None)).iter().sum::<u64>(), 20);
    assert_eq!(case.stats(3000).live, 0);
}
