//! What each entity becomes.

use serde_json::{Value, json};

use crate::factorio::drawing::{VERSION_1, blueprint, entities, import, map_of, rates, with};

fn of_tier(map: &str, prefix: &str) -> Vec<Value> {
    ["transport-belt", "underground-belt", "splitter"].iter().fold(entities(map), |all, name| {
        with(all, name, json!({ "name": format!("{prefix}{name}") }))
    })
}

#[test]
fn each_tier_has_its_rate_and_reach() {
    for (prefix, rate, reach) in
        [("", 15.0, 5), ("fast-", 30.0, 7), ("express-", 45.0, 9), ("turbo-", 60.0, 11)]
    {
        let apart = |tiles: usize| format!(">U{}u>", ".".repeat(tiles - 1));
        assert_eq!(rates(import(of_tier(&apart(reach), prefix))), [rate]);
        assert_eq!(rates(import(of_tier(&apart(reach + 1), prefix))), [0.0]);
    }
}

#[test]
fn the_slowest_belt_of_a_line_sets_its_rate() {
    let mixed = import([of_tier(">>.>>", "turbo-"), of_tier("..>", "fast-")].concat());
    assert_eq!(map_of(&mixed), "A>>⇒>>a");
    assert_eq!(rates(mixed), [30.0]);
}

#[test]
fn older_versions_count_directions_in_eighths_and_may_stand_on_whole_coordinates() {
    let new = entities(">Sv .S> NN. ^^.");
    let mut old = new.clone();
    for entity in &mut old {
        entity["direction"] = json!(entity["direction"].as_u64().unwrap() / 2);
        for axis in ["x", "y"] {
            entity["position"][axis] = json!(entity["position"][axis].as_f64().unwrap() - 7.5);
        }
    }
    let expected = map_of(&import(new));
    for version in [json!(15_u64 << 32), json!(VERSION_1), Value::Null] {
        let root = json!({ "blueprint": { "version": version, "entities": old } });
        assert_eq!(map_of(&blueprint(&root).import().unwrap()), expected);
    }
}

#[test]
fn a_splitter_keeps_its_priorities_and_its_filter_in_either_format() {
    for (settings, expected) in [
        (json!({}), [7.5, 7.5]),
        (json!({ "output_priority": "left" }), [15.0, 0.0]),
        (json!({ "output_priority": "right" }), [0.0, 15.0]),
        (json!({ "filter": "raw-fish" }), [0.0, 15.0]),
        (json!({ "filter": "item" }), [0.0, 15.0]),
        (json!({ "filter": { "name": "coal" }, "output_priority": "right" }), [15.0, 0.0]),
    ] {
        let all = with(entities(">S> .S>"), "splitter", settings.clone());
        assert_eq!(rates(import(all)), expected, "{settings}");
    }
}

#[test]
fn a_filter_by_quality_matches_all_items_or_none_as_they_are_all_normal() {
    for (filter, expected) in [
        (json!({ "quality": "normal", "comparator": "=" }), [0.0, 15.0]),
        (json!({ "quality": "rare", "comparator": "<" }), [0.0, 15.0]),
        (json!({ "quality": "normal", "comparator": ">" }), [15.0, 0.0]),
        (json!({ "quality": "rare", "comparator": "=" }), [15.0, 0.0]),
    ] {
        let settings = json!({ "filter": filter, "output_priority": "right" });
        let all = with(entities(">S> .S>"), "splitter", settings.clone());
        assert_eq!(rates(import(all)), expected, "{settings}");
    }
}

#[test]
fn a_belt_ends_at_a_chest_and_does_not_fill_it() {
    for (map, chest) in [(">v .#", (1, 1)), (">>#", (2, 0)), (">S# .S.", (2, 0))] {
        let mut import = import(entities(map));
        (0..1200).for_each(|_| import.scenario.step());
        assert!(import.scenario.world().stats().created > 0, "{map}");
        assert_eq!(import.scenario.world().store(chest).unwrap().held(), 0, "{map}");
        assert!(import.omissions.warnings.is_empty(), "{map}");
    }
}

#[test]
fn every_entity_of_the_game_is_solid() {
    for (name, x, y) in
        [("tesla-turret", 5.0, 1.0), ("straight-rail", 4.0, 1.0), ("foundry", 5.5, 0.5)]
    {
        let mut all = entities(">>>");
        all.push(json!({ "name": name, "position": { "x": x, "y": y } }));
        let import = import(all);
        assert_eq!(import.omissions.blocked_outputs, [(2, 0).into()], "{name}");
    }
}

#[test]
fn names_that_only_version_2_has_tell_the_version() {
    for name in ["turbo-transport-belt", "transport-belt"] {
        let all = with(entities(">>>"), "transport-belt", json!({ "name": name }));
        let import = blueprint(&json!({ "blueprint": { "entities": all } })).import().unwrap();
        let is_east = map_of(&import) == "A>>>a";
        assert_eq!(is_east, name.starts_with("turbo"));
        assert_eq!(import.omissions.warnings.is_empty(), is_east);
    }
}

#[test]
fn a_lane_splitter_carries_items_as_a_belt_of_its_tier() {
    for (name, rate) in [("lane-splitter", 15.0), ("fast-lane-splitter", 30.0)] {
        let import =
            import(with(of_tier(">>L>>", "turbo-"), "lane-splitter", json!({ "name": name })));
        let note = format!("{name}: taken as a plain belt, so items keep their lanes");
        assert_eq!(json!(import.omissions.approximated), json!({ note: 1 }));
        assert!(import.omissions.warnings.is_empty());
        assert_eq!(rates(import), [rate]);
    }
}

#[test]
fn all_that_is_not_simulated_is_counted_by_name() {
    let wired = json!({ "control_behavior": { "circuit_enabled": true } });
    let mut all = with(entities(">>v ..U ... MM."), "transport-belt", wired);
    let at = json!({ "x": 8.5, "y": 0.5 });
    all.extend([
        json!({ "name": "ultra-fast-transport-belt", "position": at }),
        json!({ "name": "mini-loader", "position": at }),
        json!({ "name": "fast-transport-belt", "position": at, "direction": 3 }),
        json!({ "name": "splitter", "position": { "x": 0, "y": 0.5 } }),
    ]);
    let tiles = json!([{ "name": "concrete", "position": at }]);
    let root = json!({ "blueprint": { "version": 2_u64 << 48, "entities": all, "tiles": tiles } });
    let import = blueprint(&root).import().unwrap();

    assert_eq!(json!(import.simulated), json!({ "transport-belt": 3, "underground-belt": 1 }));
    assert_eq!(
        json!(import.omissions.left_out),
        json!({
            "assembling-machine-1": 2, "concrete": 1, "fast-transport-belt": 1,
            "mini-loader": 1, "splitter": 1, "ultra-fast-transport-belt": 1,
        })
    );
    let approximated = json!({ "transport-belt: circuit condition counts as true": 3 });
    assert_eq!(json!(import.omissions.approximated), approximated);
    let warnings = import.omissions.warnings.join("\n");
    for expected in
        ["belt`, `mini-loader`", "overlap", "`splitter` at [0, 0]", "direction", "no recipe"]
    {
        assert!(warnings.contains(expected), "{expected:?} is not in:\n{warnings}");
    }
    assert!(import.text.contains("#   2 `assembling-machine-1`"));
}

#[test]
fn only_a_control_behavior_that_can_change_what_an_entity_does_is_a_circuit_condition() {
    let condition = json!({ "comparator": "<", "constant": 5 });
    for (behavior, count) in [
        (json!({}), 0),
        (json!([]), 0),
        (json!({ "circuit_enable_disable": false, "circuit_read_hand_contents": true }), 0),
        (json!({ "circuit_enabled": false, "circuit_condition": condition }), 0),
        (json!({ "circuit_condition": condition }), 1),
        (json!({ "circuit_enabled": false, "connect_to_logistic_network": true }), 1),
    ] {
        let all = with(entities(">>"), "transport-belt", json!({ "control_behavior": behavior }));
        assert_eq!(import(all).omissions.approximated.len(), count, "{behavior}");
    }
}

#[test]
fn every_different_filter_gets_a_character() {
    let mut all = entities(&["S".repeat(700), "S".repeat(700)].join(" "));
    all.iter_mut().zip(0..).for_each(|(it, n)| it["filter"] = json!(format!("part-{n}")));
    assert_eq!(import(all).scenario.world().stats().connectors, 700);
}
