//! What `measure` says holds a factory back.

use beltwork_scenarios::{Bottleneck, Measuring};
use serde_json::json;

use crate::factorio::works::{Works, assembler, assert_near, endless, modules, named};

fn worst(works: &Works) -> String {
    works.measure().causes.first().map(ToString::to_string).unwrap_or_default()
}

fn slow() -> serde_json::Value {
    json!({ "name": "inserter", "direction": 12, "override_stack_size": 1 })
}

#[test]
fn an_inserter_that_is_too_slow_is_named_at_either_side_of_a_machine() {
    let legend = [assembler(3, "iron-gear-wheel"), endless("iron-plate"), slow()];
    let starved = Works::new("....... 12.0.→# .......", &legend);
    assert_eq!(worst(&starved), "the inserter at [1, 1] is too slow for iron-plate");
    let measurement = starved.measure();
    assert_near(measurement.machines[0].busy, 0.857 / 5.0, 0.3);
    assert_near(measurement.causes[0].idle_machines, 1.0 - 0.857 / 5.0, 0.1);

    let blocked = Works::new("....... 1→.0.2# .......", &legend);
    assert_eq!(worst(&blocked), "the inserter at [5, 1] is too slow for iron-gear-wheel");
}

/// Three machines between two belts, with inserters that never hold them back.
fn row(recipe: &str) -> Works {
    let map = ">>>>>>>>>>>> .↓↓.↓↓.↓↓... ............ .0..0..0.... ............ .↓↓.↓↓.↓↓... >>>>>>>>>>>>";
    Works::new(map, &[assembler(3, recipe)]).with("fast-inserter", named("bulk-inserter"))
}

#[test]
fn an_input_that_carries_all_it_can_is_short() {
    let works = row("iron-gear-wheel").feed("0,0=-,iron-plate");
    assert_near(works.makes("iron-gear-wheel"), 3.75, 0.02);
    assert_eq!(worst(&works), "the iron-plate input at [0, 0] is short: it can carry no more");
}

#[test]
fn a_lane_that_the_products_fill_is_named_with_its_side() {
    let measurement = row("copper-cable").measure();
    assert_near(measurement.items["copper-cable"].made, 7.5, 0.02);
    let cause = &measurement.causes[0];
    assert_eq!(cause.bottleneck, Bottleneck::LaneFull);
    assert!(
        cause.places.iter().all(|(tile, lane)| tile.y == 6 && *lane == Some(beltwork::Lane::Right))
    );
}

#[test]
fn a_machine_that_waits_for_a_busy_one_has_too_few_of_those() {
    let legend = [
        assembler(1, "copper-cable"),
        assembler(3, "electronic-circuit"),
        endless("copper-plate"),
        endless("iron-plate"),
    ];
    let works = Works::new("........... 2→.0.→.1.→# ........... .......↑... .......3...", &legend);
    assert_eq!(worst(&works), "too few machines make copper-cable, at [3, 1]");

    // With the cable made faster than it is used, nothing is at fault.
    let works = works.with("assembling-machine-3", named("assembling-machine-2"));
    let works = works.with("assembling-machine-1", named("assembling-machine-3"));
    let works = works.with("assembling-machine-3", modules("speed-module-3", "normal", 1));
    let causes = works.with("fast-inserter", named("bulk-inserter")).measure().causes;
    assert_eq!(causes.iter().map(|it| it.bottleneck).collect::<Vec<_>>(), [Bottleneck::Surplus]);
}

#[test]
fn a_cause_is_followed_through_the_machines_that_it_starves() {
    let legend = [
        assembler(3, "copper-cable"),
        assembler(3, "electronic-circuit"),
        endless("copper-plate"),
        endless("iron-plate"),
        slow(),
    ];
    let works = Works::new("........... 24.0.→.1.→# ........... .......↑... .......3...", &legend);
    let causes = works.measure().causes;
    assert_eq!(causes.len(), 1);
    assert_eq!(causes[0].to_string(), "the inserter at [1, 1] is too slow for copper-plate");
    assert_eq!(causes[0].recipes, ["copper-cable", "electronic-circuit"]);
}

#[test]
fn a_missing_connection_is_named() {
    let legend = [assembler(1, "pipe"), endless("iron-plate")];
    assert_eq!(
        worst(&Works::new("..... 1→.0. .....", &legend)),
        "nothing takes pipe from the machine at [3, 1]"
    );
    assert_eq!(
        worst(&Works::new("..... .0.→# .....", &legend)),
        "nothing brings iron-plate to the machine at [1, 1]"
    );
}

#[test]
fn a_factory_whose_belts_are_still_filling_is_not_steady() {
    let map = format!("..... 1→.0.→{}P .....", ">".repeat(300));
    let blueprint =
        Works::new(&map, &[assembler(1, "pipe"), endless("iron-plate")]).blueprint().unwrap();
    let after = |minutes| Measuring::new(&blueprint, minutes).unwrap().finish();
    assert!(!after(4).is_steady);
    let settled = after(60);
    assert!(settled.is_steady);
    assert!(settled.items["pipe"].made < 0.01);
}

#[test]
fn a_full_lane_is_named_once_however_many_machines_load_it() {
    let machines = 8;
    let rows = [">>>", ".↓↓", "...", ".0.", "...", ".↓↓", ">>>"];
    let map = rows.map(|it| it.repeat(machines + usize::from(it == ">>>"))).join(" ");
    let works = Works::new(&map, &[assembler(3, "copper-cable")]);
    let causes = works.with("fast-inserter", named("bulk-inserter")).measure().causes;
    assert_eq!((causes[0].bottleneck, causes[0].places.len()), (Bottleneck::LaneFull, 1));
}

#[test]
fn a_busy_inserter_is_not_blamed_if_it_moves_all_that_is_made() {
    let cable = json!({ "name": "assembling-machine-1", "recipe": "copper-cable" });
    let busy = json!({ "name": "fast-inserter", "direction": 12, "override_stack_size": 1 });
    let legend = [
        cable,
        assembler(3, "electronic-circuit"),
        endless("copper-plate"),
        endless("iron-plate"),
        busy,
    ];
    let works = Works::new("........... 2→.0.4.1.→# ........... .......↑... .......3...", &legend);
    // It moves 2 cables a second, and could move 2.3.
    assert_eq!(worst(&works.version([1, 1, 0])), "too few machines make copper-cable, at [3, 1]");
}

#[test]
fn a_lane_is_full_if_the_slower_belt_ahead_takes_no_more() {
    let map = ".000000000> .↑↑.↑↑....3 ..........# .1..1...... ........... .↑↑.↑↑..... .22.22.....";
    let fast = json!({ "name": "express-transport-belt", "direction": 4 });
    let taker = json!({ "name": "inserter", "direction": 0, "override_stack_size": 1 });
    let legend = [fast, assembler(3, "copper-cable"), endless("copper-plate"), taker];
    let works = Works::new(map, &legend).with("fast-inserter", named("bulk-inserter"));
    assert_eq!(works.measure().causes[0].bottleneck, Bottleneck::LaneFull);
}
