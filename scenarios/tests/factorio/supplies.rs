//! Which inputs a factory is fed at, with what, and where it is drained.

use beltwork_scenarios::{Basis, Given};
use serde_json::json;

use crate::factorio::works::{Works, assembler, assert_near, label, named};

fn bases(works: &Works) -> Vec<Basis> {
    works.blueprint().unwrap().import().unwrap().supplies.iter().map(|it| it.basis).collect()
}

fn drains(works: &Works) -> Vec<(i32, i32)> {
    works
        .blueprint()
        .unwrap()
        .import()
        .unwrap()
        .drains
        .iter()
        .map(|it| (it.tile.x, it.tile.y))
        .collect()
}

/// A belt, a machine below it, and a belt below that. `1` stands before the first, and `2` after
/// the second.
fn cell(legend: [serde_json::Value; 3]) -> Works {
    Works::new("1>>>>. ..↓... ...... ..0... ...... ..↓... .>>>>2", &legend)
}

fn plain(machine: serde_json::Value) -> Works {
    Works::new(".>>>>. ..↓... ...... ..0... ...... ..↓... .>>>>.", &[machine])
}

#[test]
fn the_belt_of_ingredients_is_fed_and_only_that_of_products_is_drained() {
    let works = plain(assembler(1, "iron-gear-wheel"));
    assert_eq!(works.inputs(), ["1,0=iron-plate"]);
    assert_eq!(bases(&works), [Basis::Needed]);
    assert_eq!(drains(&works), [(4, 6)]);
}

#[test]
fn two_ingredients_share_a_belt_and_that_is_a_guess() {
    let works = plain(assembler(1, "electronic-circuit"));
    assert_eq!(works.inputs(), ["1,0=copper-cable,iron-plate"]);
    assert_eq!(bases(&works), [Basis::Guessed]);
    assert_near(works.makes("electronic-circuit"), 1.0, 0.02);
}

#[test]
fn a_belt_that_one_machine_depends_on_gets_its_item_and_the_other_gets_the_rest() {
    let map = ">>>>>>>> .↓...↓.. ........ .0...1.. ........ .....↑.. >>>>>>>>";
    let works =
        Works::new(map, &[assembler(1, "iron-gear-wheel"), assembler(1, "electronic-circuit")]);
    assert_eq!(works.inputs(), ["0,0=iron-plate", "0,6=copper-cable"]);
}

#[test]
fn what_the_factory_makes_itself_is_neither_fed_nor_drained() {
    let map = ">>>......... .↓.......... ............ .0.→>>>>>>>> ......↓..... ............ ......1.→#.. ............ ......↑..... >>>>>>>.....";
    let mut works =
        Works::new(map, &[assembler(1, "copper-cable"), assembler(1, "electronic-circuit")]);
    assert_eq!(works.inputs(), ["0,0=copper-plate", "0,9=iron-plate"]);
    assert_eq!(drains(&works), [(9, 6)]);
    assert_eq!(works.blueprint().unwrap().import().unwrap().omissions.undrained, [(11, 3).into()]);
    works.options.drains.push((8, 3).into());
    assert_eq!(drains(&works), [(11, 3), (9, 6)]);
}

#[test]
fn a_lane_that_inserters_load_is_not_fed_even_with_a_label() {
    for start in ["", "1"] {
        let map = format!("{start:.>1}>>>>> ..↓↑.. ...... ..0... ......");
        let works = Works::new(&map, &[assembler(1, "iron-gear-wheel"), label(&["iron-plate"])]);
        assert_eq!(works.inputs(), ["1,0=-,iron-plate"]);
        let items = works.measure().items;
        assert_near(items["iron-gear-wheel"].delivered, 1.0, 0.02);
        assert_eq!(items["iron-plate"].delivered, 0.0);
    }
}

#[test]
fn labels_at_either_end_tell_a_furnace_what_to_smelt() {
    let furnace = || named("electric-furnace");
    let unlabelled = plain(furnace());
    assert_eq!(
        (unlabelled.inputs(), bases(&unlabelled)),
        (vec!["1,0=iron-ore".into()], vec![Basis::Guessed])
    );
    let by_input = cell([furnace(), label(&["stone"]), label(&[])]);
    assert_eq!(
        (by_input.inputs(), bases(&by_input)),
        (vec!["1,0=stone".into()], vec![Basis::Label])
    );
    assert_near(by_input.makes("stone-brick"), 0.625, 0.02);
    let by_output = Works::new(
        ".>>>>. ..↓... ...... ..0... ...... ..↓... .>>>>1",
        &[furnace(), label(&["copper-plate"])],
    );
    assert_eq!(by_output.inputs(), ["1,0=copper-ore"]);
    assert_eq!(drains(&by_output), [(4, 6)]);
}

#[test]
fn a_label_of_version_1_is_read_too() {
    let filters = json!([{ "signal": { "type": "item", "name": "copper-ore" }, "count": 1 }]);
    let old = json!({ "name": "constant-combinator", "control_behavior": { "filters": filters } });
    assert_eq!(
        cell([named("electric-furnace"), old, label(&[])]).version([1, 1, 0]).inputs(),
        ["1,0=copper-ore"]
    );
}

#[test]
fn a_label_that_names_only_the_ore_leaves_a_lane_for_fuel() {
    let furnace = json!({ "name": "stone-furnace", "even": "xy" });
    let works =
        Works::new("1>>>> ..↓.. ..0.. ..... ..↓.. ..#..", &[furnace, label(&["copper-ore"])]);
    assert_eq!(works.inputs(), ["1,0=copper-ore,coal"]);
}

#[test]
fn furnaces_smelt_what_the_machines_after_them_need() {
    let legend = [named("electric-furnace"), assembler(1, "steel-chest")];
    let works = Works::new("v............. v→.0.→.0.→.1.. v.............", &legend);
    assert_eq!(works.inputs(), ["0,0=iron-ore"]);
    assert_eq!(bases(&works), [Basis::Needed]);
}

#[test]
fn a_chest_that_nothing_fills_is_stocked_only_for_a_machine_that_needs_it() {
    let works = Works::new("......... #→.0.→#.# .........", &[assembler(1, "electronic-circuit")]);
    assert_eq!(works.inputs(), ["0,1=copper-cable,iron-plate"]);
    assert_near(works.makes("electronic-circuit"), 1.0, 0.02);
}

#[test]
fn a_feed_overrides_what_is_worked_out_and_may_name_any_tile_of_the_belt() {
    let works = plain(named("electric-furnace")).feed("3,0=-,copper-ore");
    assert_eq!(
        (works.inputs(), bases(&works)),
        (vec!["1,0=-,copper-ore".into()], vec![Basis::Given])
    );
    assert_eq!(plain(assembler(1, "pipe")).feed("1,0=-").inputs(), [""; 0]);
    assert_eq!(Works::new(">>> >>>", &[]).feed("0,1=coal,wood").inputs(), ["0,1=coal,wood"]);
}

#[test]
fn a_feed_that_cannot_be_is_refused_with_the_cause() {
    for (feeds, expected) in [
        (&["1,0=iron-plat"][..], "there is no item `iron-plat`; did you mean `iron-plate`?"),
        (&["1,0=Iron Plate"], "did you mean `iron-plate`?"),
        (&["9,0=coal"], "the nearest belt is at [4, 0]"),
        (&["2,3=coal"], "a machine stands there"),
        (&["1,0=coal", "2,0=wood"], "given twice"),
    ] {
        let works = feeds.iter().fold(plain(assembler(1, "pipe")), |works, it| works.feed(it));
        let message = works.blueprint().unwrap().import().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    for text in ["", "1,2", "1=coal", "1,2=", "1,2=a,b,c", "1.5,2=coal"] {
        assert!(text.parse::<Given>().is_err(), "{text}");
    }
    assert_eq!("[1, -2] = coal , -".parse::<Given>(), "1,-2=coal,-".parse());
}

#[test]
fn what_is_given_for_one_drill_is_given_for_all_on_its_lane() {
    let drill = json!({ "name": "electric-mining-drill", "direction": 8 });
    let works = Works::new("....... .0..0.. ....... >>>>>>>", &[drill]).feed("1,1=coal");
    assert_eq!((works.inputs(), bases(&works)), (vec!["1,1=coal".into()], vec![Basis::Given]));
}
