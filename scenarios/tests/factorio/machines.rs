//! What each sort of machine makes.

use serde_json::{Value, json};

use crate::factorio::works::{Works, assembler, assert_near, endless, modules, named};

/// A machine of three by three tiles between two chests, with inserters that never hold it back.
/// There is room for beacons, which are `2`, in its reach below.
fn between_chests(machine: Value, input: &str, below: &str, beacon: Value) -> Works {
    let map = format!("....... 1→.0.→# ....... ....... {below}");
    let works = Works::new(&map, &[machine, endless(input), beacon]);
    works.with("fast-inserter", named("bulk-inserter"))
}

fn gears(tier: u32) -> Works {
    between_chests(assembler(tier, "iron-gear-wheel"), "iron-plate", "", Value::Null)
}

#[test]
fn an_assembler_crafts_at_its_speed_and_uses_its_ingredients() {
    for (tier, rate) in [(1, 1.0), (2, 1.5), (3, 2.5)] {
        let measurement = gears(tier).measure();
        let [gear, plate] = ["iron-gear-wheel", "iron-plate"].map(|it| measurement.items[it]);
        for measured in
            [gear.made, gear.could_make, gear.delivered, plate.used / 2.0, plate.supplied / 2.0]
        {
            assert_near(measured, rate, 0.02);
        }
        assert!(measurement.is_steady && measurement.causes.is_empty());
    }
}

#[test]
fn modules_and_quality_change_speed_and_productivity() {
    for (settings, expected) in [
        (modules("speed-module", "normal", 4), 2.5 * 1.8),
        (modules("speed-module", "legendary", 1), 2.5 * 1.5),
        (modules("productivity-module-3", "normal", 4), 2.5 * 0.4 * 1.4),
        (modules("productivity-module-3", "legendary", 4), 2.5 * 0.4 * 2.0),
        (json!({ "items": { "speed-module-2": 2 } }), 2.5 * 1.6),
        (json!({ "quality": "rare" }), 2.5 * 1.6),
    ] {
        assert_near(
            gears(3).with("assembling-machine-3", settings).makes("iron-gear-wheel"),
            expected,
            0.01,
        );
    }
}

#[test]
fn productivity_works_only_on_the_recipes_that_allow_it() {
    let works = between_chests(assembler(3, "pipe"), "iron-plate", "", Value::Null);
    let works = works.with("assembling-machine-3", modules("productivity-module-3", "normal", 4));
    assert_near(works.makes("pipe"), 1.0, 0.01);
}

#[test]
fn beacons_reach_three_tiles_and_weaken_each_other_from_2_0() {
    let beacon = json!({ "name": "beacon", "items": { "speed-module-3": 2 } });
    for (version, tier, below, bonus) in [
        ([1, 1, 0], 2, ".2..2", 1.0),
        ([2, 0, 0], 2, ".2...", 1.5),
        ([2, 0, 0], 2, ".2..2", 1.5 * 2.0_f64.sqrt()),
        ([2, 0, 0], 2, ". . .2", 1.5),
        ([2, 0, 0], 2, ". . . .2", 0.0),
        ([2, 0, 0], 1, ".2...", 0.0),
    ] {
        let works =
            between_chests(assembler(tier, "iron-gear-wheel"), "iron-plate", below, beacon.clone());
        let plain = if tier == 1 { 1.0 } else { 1.5 };
        assert_near(works.version(version).makes("iron-gear-wheel"), plain * (1.0 + bonus), 0.01);
    }
}

#[test]
fn a_furnace_smelts_what_it_is_fed_and_burns_fuel_while_it_works() {
    let furnace = json!({ "name": "steel-furnace", "even": "xy" });
    for (feed, product, rate, fuel, burnt) in [
        ("0,0=copper-ore,coal", "copper-plate", 0.625, "coal", 0.0225),
        ("0,0=wood,stone", "stone-brick", 0.625, "wood", 0.045),
    ] {
        let items = Works::new(">>> .↓. .0. ... .↓. .#.", std::slice::from_ref(&furnace))
            .feed(feed)
            .measure()
            .items;
        assert_near(items[product].made, rate, 0.02);
        assert_near(items[fuel].used, burnt, 0.2);
    }
    let unfuelled = Works::new(">>> .↓. .0. ... .↓. .#.", &[furnace]).feed("0,0=iron-ore");
    assert_eq!(unfuelled.makes("iron-plate"), 0.0);
}

#[test]
fn a_drill_drops_on_the_near_lane_or_into_a_machine() {
    let drill = json!({ "name": "electric-mining-drill", "direction": 8 });
    let works = Works::new("... .0. ... >>>", std::slice::from_ref(&drill)).feed("1,1=stone");
    let mut measurement = works.measure();
    assert_near(measurement.items["stone"].delivered, 0.5, 0.02);
    let world = measurement.import.scenario.world_mut();
    assert!(world.meter_on((1, 3), beltwork::Lane::Left) > Some(0));
    assert_eq!(world.meter_on((1, 3), beltwork::Lane::Right), Some(0));

    let works =
        Works::new("..... .0... ..... ..... .1.→# .....", &[drill, named("electric-furnace")]);
    assert_near(works.makes("iron-plate"), 0.5, 0.02);
}

#[test]
fn a_lab_uses_up_all_that_it_gets() {
    let works = Works::new("..... 1→.0. .....", &[named("lab"), endless("chemical-science-pack")]);
    assert_near(works.measure().items["chemical-science-pack"].used, 7.5, 0.01);
}

#[test]
fn a_lab_gets_the_packs_of_both_lanes_from_one_inserter() {
    let packs = ["automation-science-pack", "logistic-science-pack"];
    for inserter in ["inserter", "fast-inserter", "bulk-inserter"] {
        let works = Works::new(">>>>> ..↓.. ..... ..0.. .....", &[named("lab")]);
        let works = works.with("fast-inserter", named(inserter));
        let rates = works.feed(&format!("0,0={}", packs.join(","))).measure().items;
        assert!(rates[packs[0]].used > 0.8);
        assert_near(rates[packs[1]].used, rates[packs[0]].used, 0.05);
    }
}

#[test]
fn a_process_that_breeds_its_ingredient_starts_with_some() {
    let legend = [
        json!({ "name": "centrifuge", "recipe": "kovarex-enrichment-process" }),
        endless("uranium-238"),
    ];
    let import = Works::new("....... 1→.0.→# .......", &legend).blueprint().unwrap().import();
    let mut scenario = import.unwrap().scenario;
    let world = scenario.world_mut();
    world.step_by(60);
    assert_eq!(world.activity((2, 0)).unwrap().status, beltwork::MachineStatus::Working);
}

#[test]
fn machines_do_not_win_their_chances_together() {
    let legend =
        [json!({ "name": "centrifuge", "recipe": "uranium-processing" }), endless("uranium-ore")];
    let works = Works::new(&"....... 1→.0.→# ....... ".repeat(200), &legend);
    assert_near(works.makes("uranium-235"), 200.0 * 0.007 / 12.0, 0.5);
}

#[test]
fn a_furnace_earns_exactly_its_productivity() {
    let two = modules("productivity-module-3", "normal", 2);
    let works = between_chests(named("electric-furnace"), "iron-ore", "", Value::Null);
    let plates = &works.with("electric-furnace", two).measure().items["iron-plate"];
    assert_near(plates.made, plates.could_make, 0.01);
}

#[test]
fn products_come_by_their_chance() {
    let centrifuge = json!({ "name": "centrifuge", "recipe": "uranium-processing" });
    let rates = between_chests(centrifuge, "uranium-ore", "", Value::Null).measure().items;
    assert_near(rates["uranium-238"].made, 0.993 / 12.0, 0.06);
    assert_near(rates["uranium-235"].could_make, 0.007 / 12.0, 1e-6);
}

#[test]
fn fluids_are_always_there_but_back_up() {
    let plant = |recipe| json!({ "name": "chemical-plant", "recipe": recipe });
    assert_near(
        between_chests(plant("plastic-bar"), "coal", "", Value::Null).makes("plastic-bar"),
        2.0,
        0.01,
    );

    // One plant for batteries uses 5 acid a second, and one for acid could make 50.
    let map = "....... 1→.0.←2 ....... ....... ...3...";
    let works = Works::new(
        map,
        &[plant("sulfuric-acid"), endless("sulfur"), endless("iron-plate"), plant("battery")],
    );
    assert_near(works.measure().items["sulfur"].used, 0.5, 0.05);
}

#[test]
fn what_is_unknown_is_named_and_left_out() {
    for (settings, name, is_running) in [
        (json!({ "recipe": "warp-drive" }), "`warp-drive`", false),
        (json!({ "name": "assembling-machine-9" }), "`assembling-machine-9`", false),
        (json!({ "name": "biochamber" }), "`biochamber`", false),
        (modules("god-module", "normal", 1), "`god-module`", true),
    ] {
        let measurement = gears(2).with("assembling-machine-2", settings).measure();
        let warnings = measurement.import.omissions.warnings.join("\n");
        assert!(warnings.contains(name) && warnings.contains("--data"), "{warnings}");
        assert_eq!(measurement.import.omissions.left_out.len(), 1);
        assert_eq!(measurement.items.contains_key("iron-gear-wheel"), is_running);
    }
}

#[test]
fn a_tiled_blueprint_has_about_so_many_items_and_every_copy_works() {
    let works = Works::new(
        ">>>>>>>> .↓...... ........ .0.→#... ........",
        &[assembler(1, "iron-gear-wheel")],
    );
    let mut scenario = works.blueprint().unwrap().tiled(640).unwrap();
    let on_belts: usize = scenario.world().chains().map(|it| it.items().len()).sum();
    assert_near(on_belts as f64, 640.0, 0.1);
    let world = scenario.world_mut();
    let assemblers =
        world.parts().iter().filter(|it| it.1.machine::<beltwork::Assembler>().is_some()).count();
    world.subscribe(beltwork::Topics::PRODUCTION);
    world.step_by(3600);
    let mut tallies = Vec::new();
    world.production(beltwork::Tag(1), &mut tallies);
    assert_near(tallies.iter().map(|it| it.made as f64).sum(), 60.0 * assemblers as f64, 0.02);
    assert!(Works::new("#", &[]).blueprint().unwrap().tiled(100).is_err());
}
