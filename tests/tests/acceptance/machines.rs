//! Machines, power and the edge model.

use crate::acceptance::case::{Case, assert_about, assert_near};

#[test]
fn an_assembler_crafts_at_exactly_its_rate() {
    let case = Case::open("machines/assembler");
    assert_about(case.flow_of("Z", "gear"), 120);
}

#[test]
fn the_scarcest_ingredient_sets_the_pace() {
    let case = Case::open("machines/assembler-starved");
    assert_about(case.flow_of("Z", "wire"), 60);
}

#[test]
fn a_large_assembler_has_many_inputs_and_outputs() {
    let case = Case::open("machines/large-assembler");
    assert_about(case.flow_of("X", "chair"), 120);
    assert_about(case.flow_of("Y", "chair"), 120);
    assert_about(case.flow_of("Z", "chair"), 120);
}

#[test]
fn a_machine_changes_items_at_full_flow_without_cutting_its_chain() {
    let case = Case::open("machines/become");
    assert_about(case.flow_of("Z", "plank"), 480);
    assert_eq!(case.got(5400, "Z", Some("log")), 0);
    assert_eq!(case.stats(0).chains, 1);
}

#[test]
fn a_queue_forms_behind_an_item_that_waits() {
    let case = Case::open("machines/wait");
    assert_near(case.flow_of("Z", "plank") as f64, 96.0, 4.0);
    assert!(case.closest(3000) >= 0.248);
}

#[test]
fn every_item_sold_earns_its_price_once() {
    let case = Case::open("machines/sell");
    assert_near((case.stats(5400).sold - case.stats(1800).sold) as f64, 480.0 * 3.0, 3.0);
    assert_eq!(case.stats(5400).sold, 3 * case.stats(5400).consumed);
}

#[test]
fn a_storage_gives_its_stock_and_no_more() {
    let case = Case::open("machines/storage");
    assert_eq!(case.got(3000, "Z", None), 50);
    assert_eq!(case.stats(3000).live, 0);
}

#[test]
fn a_storage_takes_full_flow_until_it_is_full() {
    let case = Case::open("machines/storage-buffers");
    assert_near(case.stats(1200).created as f64, 160.0, 2.0);
    assert_near(case.stats(9000).live as f64, 200.0 + 6.0 * 4.0, 3.0);
}

#[test]
fn at_half_power_a_belt_runs_at_half_speed() {
    let case = Case::open("machines/brown-out");
    assert_about(case.flow("Z"), 240);
}

#[test]
fn without_power_items_stand_still_until_it_is_back() {
    let case = Case::open("machines/power-cut");
    assert_eq!(case.seen(1200), case.seen(1500));
    assert_eq!(case.got(1200, "Z", None), case.got(1500, "Z", None));
    assert_about(case.flow("Z"), 480);
}

#[test]
fn one_tick_of_power_is_one_tick_of_travel() {
    let case = Case::open("machines/one-tick-of-power");
    assert_near(case.seen(300)[0][0] - case.seen(100)[0][0], 2.0 / 60.0, 0.002);
}

#[test]
fn one_tile_joins_two_flows_and_splits_them() {
    let case = Case::open("machines/edges-join-and-split");
    assert_about(case.flow("Y"), 480);
    assert_about(case.flow("Z"), 480);
}

#[test]
fn tiles_that_touch_exchange_nothing_without_an_edge() {
    let case = Case::open("machines/edges-neighbours");
    assert_about(case.flow_of("Y", "iron"), 480);
    assert_about(case.flow_of("Z", "copper"), 480);
    assert_eq!(case.stats(0).chains, 2);
}

#[test]
fn a_tile_that_points_nowhere_is_a_dead_end() {
    let case = Case::open("machines/edges-pointing-nowhere");
    let (early, late) = (case.stats(600), case.stats(1200));
    assert!(early.live > 0);
    assert_eq!([late.live, late.created], [early.live, early.live]);
}

#[test]
fn a_tile_with_three_outgoing_edges_deals_to_each() {
    let case = Case::open("machines/edges-three-way-split");
    assert_about(case.flow("X"), 160);
    assert_about(case.flow("Y"), 160);
    assert_about(case.flow("Z"), 160);
    assert_eq!(case.stats(0).connectors, 1);
}
