//! Inserters and loaders, against the rates that the game's wiki publishes.

use serde_json::{Value, json};

use crate::factorio::works::{Works, assert_near, endless, named};

const OLD: [u64; 3] = [1, 1, 110];
const NEW: [u64; 3] = [2, 0, 77];

/// The rate of the one inserter of a map, whose `0` is an infinity chest.
fn rate(map: &str, version: [u64; 3], belt: &str, settings: Value) -> f64 {
    let works =
        Works::new(map, &[endless("coal")]).version(version).with("fast-inserter", settings);
    works.with("transport-belt", json!({ "name": format!("{belt}transport-belt") })).delivers()
}

fn sort(name: &str, hand: u32) -> Value {
    json!({ "name": name, "override_stack_size": hand })
}

#[test]
fn from_chest_to_chest_each_sort_is_within_1_percent() {
    for (version, name, hand, expected) in [
        (OLD, "burner-inserter", 1, 0.6),
        (OLD, "inserter", 3, 2.5),
        (OLD, "long-handed-inserter", 1, 1.2),
        (OLD, "stack-inserter", 12, 27.69),
        (NEW, "burner-inserter", 2, 1.58),
        (NEW, "inserter", 4, 3.43),
        (NEW, "fast-inserter", 1, 2.5),
        (NEW, "bulk-inserter", 12, 30.0),
        (NEW, "stack-inserter", 16, 40.0),
    ] {
        let map = if name.starts_with("long") { "0.→.#" } else { "0→#" };
        assert_near(rate(map, version, "", sort(name, hand)), expected, 0.01);
    }
}

#[test]
fn onto_a_belt_each_sort_is_within_6_percent() {
    for (version, name, hand, belt, expected) in [
        (OLD, "fast-inserter", 3, "", 5.29),
        (OLD, "stack-inserter", 12, "express-", 13.85),
        (NEW, "burner-inserter", 1, "", 0.78),
        (NEW, "bulk-inserter", 12, "fast-", 11.23),
        (NEW, "stack-inserter", 16, "", 24.0),
        (NEW, "stack-inserter", 16, "fast-", 30.0),
    ] {
        assert_near(rate("0.. ↓.. >>>", version, belt, sort(name, hand)), expected, 0.06);
    }
}

#[test]
fn research_sets_the_hands_that_the_blueprint_does_not() {
    for (research, settings, hand) in [
        (0, json!({}), 1.0),
        (2, json!({}), 2.0),
        (7, json!({}), 3.0),
        (0, named("bulk-inserter"), 2.0),
        (5, named("stack-inserter"), 12.0),
        (0, sort("bulk-inserter", 12), 12.0),
        (7, sort("bulk-inserter", 200), 12.0),
    ] {
        let mut works = Works::new("0→#", &[endless("coal")]).with("fast-inserter", settings);
        works.options.research = research;
        assert_near(works.delivers(), 2.5 * hand, 0.01);
    }
}

#[test]
fn a_legendary_fast_inserter_swings_in_8_ticks() {
    let settings = json!({ "quality": "legendary", "override_stack_size": 1 });
    assert_near(rate("0→#", NEW, "", settings), 7.5, 0.01);
}

#[test]
fn stacks_on_a_belt_are_as_high_as_research_allows() {
    for (belt_stack, least, most) in [(1, 6.0, 7.5), (2, 11.0, 15.0), (4, 22.0, 30.0)] {
        let mut works = Works::new("0.. ↓.. >>>", &[endless("coal")])
            .with("fast-inserter", named("stack-inserter"));
        works.options.belt_stack = belt_stack;
        assert!((least..=most).contains(&works.delivers()), "{belt_stack}");
    }
}

#[test]
fn filters_are_a_whitelist_or_a_blacklist_of_several_items() {
    let slots = |names: &[&str]| names.iter().map(|it| json!({ "name": it })).collect::<Value>();
    for (mode, filters, passes) in [
        ("whitelist", slots(&["wood", "stone", "coal"]), true),
        ("whitelist", slots(&["wood"]), false),
        ("whitelist", slots(&[]), false),
        ("whitelist", json!([{ "quality": "normal", "comparator": "=" }]), true),
        ("whitelist", json!([{ "name": "coal", "quality": "rare", "comparator": "=" }]), false),
        ("blacklist", slots(&["wood", "coal"]), false),
        ("blacklist", slots(&["wood"]), true),
        ("blacklist", slots(&[]), true),
    ] {
        let settings = json!({ "use_filters": true, "filter_mode": mode, "filters": filters });
        assert_eq!(rate("0→#", NEW, "", settings.clone()) > 0.0, passes, "{settings}");
    }
    assert!(rate("0→#", NEW, "", json!({ "filters": slots(&["wood"]) })) > 0.0);
    assert_eq!(rate("0→#", OLD, "", json!({ "name": "filter-inserter" })), 0.0);
}

#[test]
fn a_mirrored_inserter_drops_on_the_other_lane_of_a_belt_in_line() {
    // Only the right lane gets past the hood of the entrance.
    let entrance = json!({ "name": "underground-belt", "type": "input" });
    let exit = json!({ "name": "underground-belt", "type": "output" });
    for (mirror, passes) in [(false, true), (true, false)] {
        let works =
            Works::new("....^ ....2 0→>>1", &[endless("coal"), entrance.clone(), exit.clone()]);
        let works = works.version([2, 1, 7]).with("fast-inserter", json!({ "mirror": mirror }));
        assert_eq!(works.delivers() > 0.0, passes);
    }
}

#[test]
fn a_drop_from_behind_a_splitter_lands_past_the_split_before_2_1_7() {
    for (version, lower_gets_it) in [(NEW, false), ([2, 1, 7], true)] {
        let works = Works::new("0→S>> ..S>>", &[endless("coal")]).version(version);
        let works = works.with("splitter", json!({ "output_priority": "right" }));
        let works = works.with("fast-inserter", sort("fast-inserter", 1));
        let scenario = works.measure().import.scenario;
        let [upper, lower] =
            [0, 1].map(|y| !scenario.world().delivered((5, y)).unwrap().is_empty());
        assert_eq!([upper, lower], [!lower_gets_it, lower_gets_it]);
    }
}

#[test]
fn inserters_pass_items_by_a_chest_or_by_bare_ground() {
    assert_near(rate("0→#→#", NEW, "", sort("inserter", 1)), 0.857, 0.01);
    assert_near(rate("0→.→#", NEW, "", sort("inserter", 1)), 0.857, 0.01);
    assert_eq!(rate("0→P→#", NEW, "", sort("inserter", 1)), 0.0);
}

#[test]
fn an_inserter_with_its_own_pickup_turns_less_and_is_faster() {
    let settings = json!({ "override_stack_size": 1, "pickup_position": [0, -1] });
    // A quarter turn takes 7 ticks, less one.
    assert_near(rate(".0. .→#", NEW, "", settings), 5.0, 0.01);
}

#[test]
fn loaders_move_a_whole_belt_and_join_belts_only_end_on() {
    let loader =
        |sort| json!({ "name": "express-loader", "direction": 4, "type": sort, "even": "x" });
    let legend = [endless("coal"), loader("output"), loader("input")];
    let express =
        |map| Works::new(map, &legend).with("transport-belt", named("express-transport-belt"));
    assert_near(express("01.>>2.#").delivers(), 45.0, 0.001);
    assert_eq!(express("v... v... 2.#.").feed("0,0=wood").measure().items.get("wood"), None);
}
