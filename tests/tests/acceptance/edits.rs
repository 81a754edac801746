//! Editing a running factory.

use crate::acceptance::case::{Case, assert_about, assert_near};

#[test]
fn a_loaded_chain_turns_while_it_is_closed_into_a_ring() {
    let case = Case::open("edits/close-a-ring");
    assert_eq!(case.seen(50), case.seen(51));
    assert_ne!(case.seen(150), case.seen(151));
    assert_eq!(case.seen(900), case.seen(901));
    assert_eq!(case.stats(150).live, 28);
}

#[test]
fn a_line_that_is_mended_is_one_chain_at_full_flow() {
    let case = Case::open("edits/mend");
    assert_eq!(case.got(900, "Z", None), case.got(1190, "Z", None));
    assert_eq!(case.stats(1200).chains, 1);
    assert_about(case.flow("Z"), 1080);
}

#[test]
fn a_belt_built_into_a_running_line_makes_a_join() {
    let case = Case::open("edits/new-join");
    assert_about(case.flow_of("Z", "iron"), 240);
    assert_about(case.flow_of("Z", "copper"), 240);
    assert_eq!(case.stats(5400).removed, 0);
}

#[test]
fn an_item_put_in_mid_chain_keeps_its_place_in_the_order() {
    let case = Case::open("edits/put");
    assert_eq!(case.stats(30).created, 2);
    assert_eq!(case.seen_of(600, Some("copper")), [[7.875, 0.5]]);
    assert_eq!(case.seen_of(600, Some("iron")), [[7.625, 0.5]]);
}

#[test]
fn removing_a_belt_hands_back_its_items_and_disturbs_no_other() {
    let case = Case::open("edits/remove");
    assert_eq!(case.stats(10).chains, 2);
    assert_eq!(case.stats(10).removed, 4);
    let mut others = case.seen(9);
    others.retain(|[x, _]| !(3.0..4.0).contains(x));
    assert_eq!(case.seen(10), others);
}

#[test]
fn rotating_a_loaded_belt_sends_the_flow_the_new_way() {
    let case = Case::open("edits/rotate");
    assert_about(case.flow("Z"), 480);
    assert_eq!(case.flow("Y"), 0);
    assert!(case.stats(600).removed <= 4);
}

#[test]
fn a_gap_in_a_queue_closes_at_the_belts_speed() {
    let case = Case::open("edits/take-from-a-queue");
    assert_eq!(case.stats(10).removed, 4);
    let mut others = case.seen(9);
    others.retain(|[x, _]| !(3.0..4.0).contains(x));
    assert_eq!(case.seen(10), others);
    assert_near(case.seen(25)[0][0], 0.625, 0.002);
    let queue: Vec<_> = (0..24).map(|i| [1.125 + f64::from(i) / 4.0, 0.5]).collect();
    assert_eq!(case.seen(60), queue);
}
