//! Adjusting, routing and recipes. Each case's first line says what it shows.

use super::case::{Case, assert_about, assert_near};

fn open(name: &str) -> Case {
    Case::open(&format!("production/{name}"))
}

#[test]
fn an_adjusted_source_keeps_its_count() {
    assert_eq!(open("adjust-keeps-count").got(3000, "Z", None), 10);
}

#[test]
fn an_adjusted_craft_keeps_the_share_that_is_done() {
    let case = open("adjust-keeps-progress");
    assert_eq!([590, 630].map(|tick| case.got(tick, "Z", None)), [0, 1]);
}

#[test]
fn a_kind_may_have_several_outputs() {
    let case = open("filter-to-two-sides");
    assert_eq!(["X", "Y", "Z"].map(|sink| case.flow_of(sink, "iron")), [120, 120, 0]);
    assert_about(case.flow_of("Z", "coal"), 240);
}

#[test]
fn the_overflow_takes_what_an_output_cannot() {
    let case = open("overflow");
    assert_about(case.flow_of("Y", "coal"), 60);
    assert_near(case.flow_of("Z", "coal") as f64, 180.0, 3.0);
    assert_near(case.flow_of("Z", "iron") as f64, 240.0, 2.0);
}

#[test]
fn a_preferred_input_wins_under_back_pressure() {
    let case = open("preferred-input-backed-up");
    assert_eq!(case.flow_of("Z", "other"), 0);
    assert_near(case.flow("Z") as f64, 1800.0, 4.0);
}

#[test]
fn productivity_gives_products_that_use_no_ingredients() {
    let case = open("productivity");
    assert_about(case.flow("Z"), 84);
    assert_about(case.stats(5400).consumed - case.stats(1800).consumed, 60 + 84);
}

#[test]
fn a_station_that_lists_its_inputs_takes_from_no_other_side() {
    let case = open("shut-sides");
    assert_eq!(["coal", "iron"].map(|kind| case.flow_of("Z", kind)), [0, 60]);
}
