//! Editing a scenario as it runs.

use beltwork::{Command, Config, Kind, Sink, Tile};
use beltwork_scenarios::{Edit, Scenario};

const SINK: Tile = Tile::new(2, 0);

/// Ten items are made, and six have been delivered.
fn line() -> Scenario {
    let file = r#"
        map = "A>Z"
        legend.A = { part = "source", item = "iron", facing = "east", rate = 1, count = 10 }
        legend.Z = { part = "sink" }
    "#;
    let mut scenario = Scenario::parse("line.toml", file.as_bytes()).unwrap();
    while scenario.world().stats().consumed < 6 {
        scenario.step();
    }
    scenario
}

/// Runs it to its end, and lists the iron by label as its save has it.
fn finish(mut scenario: Scenario) -> Vec<(String, u64)> {
    (0..600).for_each(|_| scenario.step());
    let mut save = Vec::new();
    scenario.save(&mut save);
    let deliveries = Scenario::parse("line.save", &save).unwrap().deliveries();
    deliveries.into_iter().map(|(label, counts)| (label, counts["iron"])).collect()
}

#[test]
fn a_sink_that_is_removed_and_brought_back_keeps_its_label_and_its_count() {
    let mut scenario = line();
    let undo = scenario.edit(&vec![Command::Remove(SINK)].into()).unwrap();
    assert_eq!((scenario.label(SINK), scenario.deliveries()["Z"]["iron"]), (None, 6));
    scenario.edit(&undo).unwrap();
    assert_eq!(scenario.label(SINK), Some("Z"));
    assert_eq!(finish(scenario), [("Z".to_owned(), 10)]);
}

#[test]
fn a_sink_that_is_built_over_its_like_goes_on_counting() {
    let mut scenario = line();
    scenario.edit(&vec![Command::build(SINK, Sink::new())].into()).unwrap();
    assert_eq!(finish(scenario), [("Z".to_owned(), 10)]);
}

#[test]
fn a_new_sink_is_called_by_its_tile_and_nothing_is_counted_twice() {
    let mut scenario = line();
    scenario.edit(&vec![Command::build((2, -1), Sink::new().size(2, 2))].into()).unwrap();
    assert_eq!(finish(scenario), [("2,-1".to_owned(), 4), ("Z".to_owned(), 6)]);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut scenario = line();
    let bad = vec![Command::Remove(SINK), Command::build((5, 5), Sink::new().size(0, 1))];
    assert_eq!(scenario.edit(&Edit::from(bad)).unwrap_err().setting(), "size");
    assert_eq!(finish(scenario), [("Z".to_owned(), 10)]);
}

#[test]
fn an_empty_scenario_has_the_names_that_it_is_given() {
    let mut scenario = Scenario::empty(Config::default(), &["log", "plank"]).unwrap();
    assert_eq!(Vec::from_iter(scenario.kinds()), [Kind(0), Kind(1)]);
    assert_eq!(scenario.name_of(Kind(1)), "plank");
    let mains = scenario.name_power_group("mains").unwrap();
    assert_eq!(scenario.name_power_group("mains"), Some(mains));
    assert_eq!(Vec::from_iter(scenario.power_groups()), [mains]);
}
