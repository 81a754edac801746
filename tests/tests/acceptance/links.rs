//! Links.

use crate::acceptance::case::{Case, assert_about};

#[test]
fn a_link_holds_what_a_belt_of_its_length_would() {
    assert_eq!(Case::open("links/backs-up").stats(3000).live, 38);
}

#[test]
fn items_keep_their_lane_through_a_link() {
    assert_about(Case::open("links/lanes").flow("Z"), 450);
}

#[test]
fn a_link_is_as_long_as_it_says_and_carries_a_full_belt() {
    let case = Case::open("links/length");
    assert_eq!([960, 961].map(|tick| case.got(tick, "Z", None)), [0, 1]);
    assert_about(case.flow("Z"), 480);
}
