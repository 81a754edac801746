//! Swinging inserters and stacks. Each case's first line says what it shows.

use super::case::{Case, assert_about, assert_near};

fn open(name: &str) -> Case {
    Case::open(&format!("inserters/{name}"))
}

#[test]
fn a_swing_keeps_its_average_and_the_first_item_takes_half_of_one() {
    let case = open("swing");
    assert_near(case.flow("Z") as f64, 60.0 / 0.43, 1.0);
    assert_eq!([13, 14].map(|tick| case.got(tick, "Z", None)), [0, 1]);
}

#[test]
fn a_whole_hand_passes_between_stores_at_once() {
    assert_eq!(open("hand").flow("Z"), 450);
}

#[test]
fn lists_allow_and_refuse_kinds() {
    let case = open("lists");
    let flows = |sink| ["a", "b", "c", "d"].map(|kind| case.flow_of(sink, kind));
    assert_eq!(["X", "Y", "Z"].map(flows), [[30, 30, 0, 0], [0, 0, 0, 30], [0, 0, 30, 0]]);
}

#[test]
fn narrow_gaps_take_items_and_the_lane_loses_no_flow() {
    let case = open("narrow-gaps");
    assert!(case.flow_of("Z", "dropped") >= 100, "{}", case.flow_of("Z", "dropped"));
    assert_about(case.flow_of("Z", "side"), 240);
}

#[test]
fn a_packed_lane_admits_nothing_and_is_not_slowed() {
    let case = open("packed-lane");
    assert_eq!(["dropped", "iron"].map(|kind| case.flow_of("Z", kind)), [0, 450]);
}

#[test]
fn a_row_of_inserters_packs_its_lane() {
    assert_about(open("row-packs-a-lane").flow("Z"), 450);
}

#[test]
fn power_stops_and_slows_the_swing() {
    let case = open("power-cut");
    assert_eq!(case.got(699, "Z", None), case.got(101, "Z", None));
    assert_about(case.flow("Z"), 75);
}

#[test]
fn a_removed_inserter_hands_back_what_it_holds() {
    let case = open("removed-mid-swing");
    let counts = |tick| (case.stats(tick).live, case.stats(tick).removed);
    assert_eq!([29, 31].map(counts), [(3, 0), (0, 3)]);
    assert_eq!(case.got(600, "Z", None), 0);
}

#[test]
fn a_store_gives_to_its_belt_and_its_inserter_in_turn() {
    let case = open("store-shared-with-a-belt");
    assert_eq!(["Y", "Z"].map(|sink| case.flow(sink)), [60, 60]);
}

#[test]
fn one_inserter_feeds_two_ingredients_and_is_never_stuck() {
    let case = open("two-ingredients");
    assert!(case.flow("Z") >= 55);
    assert!(case.got(21_600, "Z", None) - case.got(18_000, "Z", None) >= 55);
}

#[test]
fn stacks_carry_more_than_single_items_could() {
    let flow = open("stacks-built").flow("Z");
    assert!(flow >= 800, "{flow}");
}

#[test]
fn a_hand_of_one_takes_single_items_from_stacks() {
    let case = open("stacks-nibbled");
    assert_near((case.flow("Y") + case.flow("Z")) as f64, 1800.0, 4.0);
    assert_about(case.flow("Z"), 150);
}

#[test]
fn a_stack_passes_a_split_whole_and_counts_as_all_its_items() {
    let case = open("stacks-split");
    assert_eq!(["Y", "Z"].map(|sink| case.flow(sink)), [900, 900]);
}
