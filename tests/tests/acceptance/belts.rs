//! Belts, connectors, sources and sinks.

use crate::acceptance::case::{Case, assert_about, assert_near};

#[test]
fn connectors_that_touch_lose_no_flow() {
    let case = Case::open("belts/chained-splits");
    assert_about(case.flow("W"), 240);
    assert_about(case.flow("X"), 120);
    assert_about(case.flow("Y"), 60);
    assert_about(case.flow("Z"), 60);
}

#[test]
fn corners_cost_no_flow() {
    let case = Case::open("belts/curves");
    assert_about(case.flow("Z"), 480);
    assert_eq!(case.stats(0).chains, 1);
}

#[test]
fn items_queue_a_spacing_apart_and_stay_visible() {
    let case = Case::open("belts/dead-end");
    let queue: Vec<_> = (0..20).map(|i| [0.125 + f64::from(i) / 4.0, 0.5]).collect();
    assert_eq!(case.seen(1), queue);
    assert_eq!(case.seen(900), case.seen(1));
}

#[test]
fn belts_that_face_each_other_are_two_dead_ends() {
    let case = Case::open("belts/facing-belts");
    assert_eq!(case.stats(600).live, 16);
    assert_eq!(case.seen(600), case.seen(0));
    assert_eq!(case.stats(0).chains, 2);
}

#[test]
fn two_packed_belts_share_a_join_equally() {
    let case = Case::open("belts/fair-join");
    assert_about(case.flow_of("Z", "iron"), 240);
    assert_about(case.flow_of("Z", "copper"), 240);
    assert_eq!(case.stats(0).connectors, 1);
    assert_eq!(case.stats(0).chains, 3);
}

#[test]
fn a_filter_sorts_at_full_flow() {
    let case = Case::open("belts/filter");
    assert_about(case.flow_of("Y", "iron"), 320);
    assert_about(case.flow_of("Z", "copper"), 160);
    assert_eq!([case.got(5400, "Y", Some("copper")), case.got(5400, "Z", Some("iron"))], [0, 0]);
}

#[test]
fn a_full_ring_keeps_turning() {
    let case = Case::open("belts/full-ring");
    assert_eq!([case.stats(0).live, case.stats(5000).live], [16, 16]);
    assert_ne!(case.seen(7), case.seen(8));
    assert_eq!(case.seen(7), case.seen(127));
}

#[test]
fn items_that_queue_for_hours_stand_where_they_should() {
    let case = Case::open("belts/long-wait");
    let queue: Vec<_> = (0..10).rev().map(|i| [3.875 - f64::from(i) / 4.0, 0.5]).collect();
    assert_eq!(case.seen(1_500_000), queue);
}

#[test]
fn the_slowest_tile_sets_the_flow() {
    let case = Case::open("belts/mixed-speeds");
    assert_about(case.flow("Z"), 240);
    assert_eq!(case.stats(0).chains, 1);
    assert!((2000..2008).all(|tick| case.closest(tick) >= 0.248));
}

#[test]
fn an_item_moves_at_its_belts_speed_and_stops_in_the_last_tile() {
    let case = Case::open("belts/one-item");
    let x = |tick| case.seen(tick)[0][0];
    assert_near(x(120) - x(60), 2.0, 0.002);
    assert_near(x(61) - x(60), 2.0 / 60.0, 0.002);
    assert_eq!(case.seen(600), [[8.875, 0.5]]);
}

#[test]
fn a_preferred_output_that_keeps_up_leaks_nothing() {
    let case = Case::open("belts/priority-out");
    assert_about(case.flow("Y"), 1151);
    assert_eq!(case.flow("Z"), 0);
}

#[test]
fn what_the_preferred_output_cannot_take_goes_to_the_other() {
    let case = Case::open("belts/priority-overflow");
    assert_about(case.flow("Y"), 180);
    assert_near(case.flow("Z") as f64, 300.0, 2.0);
}

#[test]
fn several_items_pass_a_connector_in_one_tick() {
    let case = Case::open("belts/several-a-tick");
    assert_about(case.flow("Y"), 7200);
    assert_about(case.flow("Z"), 7200);
}

#[test]
fn a_side_load_fills_every_gap() {
    let case = Case::open("belts/side-load-fills");
    assert_about(case.flow_of("Z", "iron"), 300);
    assert_about(case.flow_of("Z", "copper"), 180);
}

#[test]
fn a_side_load_never_slows_a_packed_line() {
    let case = Case::open("belts/side-load-packed");
    assert_about(case.flow_of("Z", "iron"), 480);
    assert_eq!(case.flow_of("Z", "copper"), 0);
}

#[test]
fn a_ring_that_is_kept_topped_up_keeps_turning() {
    let case = Case::open("belts/side-loaded-ring");
    assert_eq!(case.stats(3000).live, case.stats(6000).live);
    assert!((3000..3008).all(|tick| case.moving(tick) >= 38));
}

#[test]
fn a_topped_up_ring_of_uneven_length_keeps_turning() {
    let case = Case::open("belts/side-loaded-ring-uneven");
    assert!((3000..3008).all(|tick| case.moving(tick) >= 68));
}

#[test]
fn two_side_loads_share_what_the_main_line_leaves() {
    let case = Case::open("belts/side-loads-share");
    assert_about(case.flow_of("Z", "iron"), 240);
    assert_about(case.flow_of("Z", "copper"), 120);
    assert_about(case.flow_of("Z", "coal"), 120);
}

#[test]
fn a_sinks_rate_sets_the_flow() {
    let case = Case::open("belts/slow-sink");
    assert_about(case.flow("Z"), 42);
    assert!(case.closest(4000) >= 0.248);
}

#[test]
fn a_connector_deals_to_its_outputs_in_turn() {
    let case = Case::open("belts/split");
    assert_about(case.flow("Y"), 240);
    assert_about(case.flow("Z"), 240);
}

#[test]
fn a_blocked_output_sends_everything_the_other_way() {
    let case = Case::open("belts/split-blocked");
    assert_about(case.flow("Y"), 480);
    assert_eq!(case.stats(5400).removed, 0);
}

#[test]
fn a_belt_delivers_its_rated_flow() {
    let case = Case::open("belts/straight");
    assert_about(case.flow("Z"), 480);
    assert_eq!(case.stats(0).chains, 1);
    assert_near(case.closest(2000), 0.25, 0.002);
}

#[test]
fn three_packed_belts_share_a_join_equally() {
    let case = Case::open("belts/three-way-join");
    assert_about(case.flow_of("Z", "iron"), 160);
    assert_about(case.flow_of("Z", "copper"), 160);
    assert_about(case.flow_of("Z", "coal"), 160);
}

#[test]
fn the_flow_is_exact_at_144_ticks_a_second() {
    let case = Case::open("belts/tick-rate-144");
    assert_about(case.flow("Z"), 1440);
}

#[test]
fn the_flow_is_exact_at_30_ticks_a_second() {
    let case = Case::open("belts/tick-rate-30");
    assert_about(case.flow("Z"), 1440);
}

#[test]
fn a_fair_join_gives_a_thin_input_all_it_brings() {
    let case = Case::open("belts/uneven-join");
    assert_about(case.flow_of("Z", "copper"), 90);
    assert_about(case.flow_of("Z", "iron"), 390);
}
