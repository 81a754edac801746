//! Links and free-form worlds in scenario files.

use beltwork::{Part, Tile};
use beltwork_scenarios::{AnyScenario, FreeScenario, Scenario};

const LEGEND: &str = r#"
[legend]
A = { part = "source", item = "ore", facing = "east" }
L = { part = "link-in", facing = "east", name = "lift", speed = 4, power = "mains" }
O = { part = "link-out", facing = "east", name = "lift" }
Y = { part = "sink" }
Z = { part = "sink" }
"#;

fn linked(map: &str, events: &str) -> Result<Scenario, String> {
    let file = format!("map = \"{map}\"\nat = [{events}]\n{LEGEND}");
    Scenario::parse("a.toml", file.as_bytes()).map_err(|error| error.to_string())
}

fn free(file: &str) -> Result<FreeScenario, String> {
    match AnyScenario::parse("a.toml", file.as_bytes()).map_err(|error| error.to_string())? {
        AnyScenario::Free(scenario) => Ok(*scenario),
        AnyScenario::Grid(_) => panic!("it has a grid"),
    }
}

#[test]
fn a_link_is_as_long_as_its_ends_are_apart_and_its_exit_runs_as_its_entrance_does() {
    let scenario = linked("AL..OZ", "").unwrap();
    let [entrance, exit] = [1, 4].map(|x| scenario.world().part((x, 0)).unwrap().1);
    assert!(
        matches!(entrance, Part::Link(it) if it.get_length() == 4.0 && it.get_path().is_none())
    );
    assert!(matches!(exit, Part::Link(it) if it.get_speed() == Some(4.0)));
    assert_eq!(exit.power_group(), scenario.power_group("mains"));
}

#[test]
fn an_end_that_is_built_later_or_elsewhere_pairs_by_its_name() {
    let events = r#"{ tick = 900, build = [6, 0], as = "O" }, { tick = 300, build = [3, 0], as = "O" },
        { tick = 600, remove = [3, 0] }, { tick = 700, rotate = [1, 0] }, { tick = 700, rotate = [1, 0] },
        { tick = 700, rotate = [1, 0] }, { tick = 950, rotate = [1, 0] }"#;
    let mut scenario = linked("AL..Y..Z", events).unwrap();
    let mut children_at = |tick| {
        (scenario.world().tick()..tick).for_each(|_| scenario.step());
        scenario.world().children((1, 0))
    };
    assert_eq!(
        [299, 300, 600, 1500].map(&mut children_at),
        [vec![], vec![Tile::new(3, 0)], vec![], vec![Tile::new(6, 0)]]
    );
    assert!(scenario.deliveries().values().all(|it| it["ore"] > 20));
    assert_eq!(scenario.take_warnings(), [""; 0]);
}

#[test]
fn a_link_with_two_entrances_or_too_long_a_way_is_refused() {
    assert_eq!(
        linked("ALLO", "").unwrap_err(),
        "a.toml:1:10: the link `lift` already has its entrance at [1, 0]; give each link its own name"
    );
    let far = linked("AL", r#"{ tick = 5, build = [20000, 0], as = "O" }"#).unwrap_err();
    assert!(far.starts_with("a.toml:2:7: in the link `lift`, `length` must be"), "{far}");
}

#[test]
fn the_spiral_sorts_its_items_and_goes_on_alike_from_its_save() {
    let mut scenario = free(include_str!("../files/spiral.toml")).unwrap();
    (0..2000).for_each(|_| scenario.step());
    let mut save = Vec::new();
    scenario.save(&mut save);
    let mut loaded = AnyScenario::parse("a.save", &save).unwrap();
    for _ in 0..2000 {
        scenario.step();
        loaded.step();
    }
    let deliveries = scenario.deliveries();
    assert!(matches!(loaded, AnyScenario::Free(it) if it.deliveries() == deliveries));
    let kinds = deliveries
        .iter()
        .map(|(sink, it)| (sink.as_str(), Vec::from_iter(it.keys().map(String::as_str))));
    assert_eq!(
        Vec::from_iter(kinds),
        [
            ("coal", vec!["coal"]),
            ("copper", vec!["copper ore"]),
            ("gears", vec!["gear"]),
            ("iron", vec!["iron ore"])
        ]
    );
    assert_eq!(scenario.take_warnings(), [""; 0]);
    let error = Scenario::parse("a.save", &save).unwrap_err().to_string();
    assert_eq!(error, "a.save: this is a free-form world, and one on a grid is needed");
}

#[test]
fn a_sink_that_is_removed_and_built_again_keeps_its_count_and_gets_its_belt_back() {
    let mut scenario = free(
        r#"
        at = [{ tick = 600, remove = "z" }, { tick = 900, build = "z" }]
        parts.a = { part = "source", item = "ore", at = [0, 0], count = 100 }
        parts.z = { part = "sink", at = [4, 0] }
        belts.b = { from = "a", to = "z" }
        "#,
    )
    .unwrap();
    (0..2000).for_each(|_| scenario.step());
    assert_eq!(scenario.deliveries()["z"]["ore"], 100);
}

#[test]
fn each_mistake_in_a_free_form_file_is_named_at_its_place() {
    let parts = r#"parts.a = { part = "source", item = "ore", at = [0, 0] }
parts.c = { part = "connector", at = [5, 0] }
"#;
    let nine = String::from_iter(
        (0..9).map(|n| format!("belts.b{n} = {{ from = \"c\", to = [9, {n}] }}\n")),
    );
    let rests = [
        r#"belts.b = { from = "a", to = "x" }"#,
        r#"belts.b = { from = "c", to = "a" }"#,
        r#"belts.b = { from = "a", to = [nan, 0, 0] }"#,
        r#"belts.b = { from = "a", to = [0.1, 0, 0] }"#,
        r#"belts.b = { from = "a", to = "b" }"#,
        r#"belts.b = { from = "a", to = [1, 2, 3, 4] }"#,
        r#"belts.a = { from = "a", to = "c" }"#,
        r#"parts.d = { part = "sink", at = [5, 0, 0] }"#,
        r#"parts.d = { part = "sink", at = [9, 0], size = [2, 2] }"#,
        r#"parts.d = { part = "connector", at = [9, 0], overflow = "b" }"#,
        r#"parts.d = { part = "inserter", at = [9, 0], from = "a", to = "c" }"#,
        r#"at = [{ tick = 3, build = "a" }]"#,
        &nine,
    ];
    let messages = rests.map(|rest| free(&format!("{parts}{rest}")).unwrap_err());
    assert_eq!(
        messages,
        [
            "a.toml:3:30: no part or belt is called `x`",
            "a.toml:3:7: `b` cannot feed `a`: a port is of a source, which takes nothing",
            "a.toml:3:7: `b` cannot be built: its path has a coordinate that is not finite",
            "a.toml:3:7: `b` cannot be built: its length must be from 0.5 to 10000, but is 0.1",
            "a.toml:3:30: to join two belts, end the first at a point, and give the second `from` with the first's name",
            "a.toml:3:30: `to` must be a point, written as [x, y, z], but is `[1, 2, 3, 4]`",
            "a.toml:3:7: `a` is the name of a part too; choose another",
            "a.toml:3:7: `d` cannot be built: its position would overlap another part",
            "a.toml:3:41: a sink in a free-form world has no key `size`; expected `part`, `rate`, `lane`, `tag`, `power`, `at` or `later`",
            "a.toml:3:57: no belt called `b` starts at this connector",
            "a.toml:3:7: `d` cannot be aimed: a spot must be of a belt, a source, a sink or a station",
            "a.toml:3:27: at tick 3, `a` already stands; give it `later = true`",
            "a.toml:2:7: `c` has 9 belts, but only 8 ports"
        ]
    );
}

#[test]
fn a_belt_can_be_replaced_and_one_that_could_not_be_is_refused_at_once() {
    let file = r#"
        at = [{ tick = 100, remove = "slow" }, { tick = 100, build = "fast" }]
        parts.m = { part = "source", item = "ore", at = [0, 0] }
        parts.z = { part = "sink", at = [10, 0] }
        belts.first = { from = "m", to = [5, 0], speed = 4 }
        belts.slow = { from = "first", to = "z", speed = 0.1 }
        belts.fast = { from = "first", to = "z", speed = 4, later = true }
    "#;
    let mut scenario = free(file).unwrap();
    (0..600).for_each(|_| scenario.step());
    assert!(scenario.deliveries()["z"]["ore"] > 100);
    let error = free(&file.replace("100, remove", "101, remove")).unwrap_err();
    assert_eq!(error, "a.toml:7:15: `first` cannot feed `fast`: a port is already connected");
}

#[test]
fn ends_that_were_probably_meant_to_meet_get_a_warning() {
    let belts =
        "belts.a = { from = [0, 0], to = [5, 0] }\nbelts.b = { from = [5, 0, 0], to = [9, 0] }";
    assert_eq!(
        free(belts).unwrap().take_warnings(),
        ["a.toml:2:7: `b` starts where `a` ends; to connect them, give it that name as its `from`"]
    );
    let file = format!("map = 'ALOZ'\n{}", LEGEND.replace("\"lift\" }", "\"lfit\" }"));
    assert_eq!(
        Scenario::parse("a.toml", file.as_bytes()).unwrap().take_warnings(),
        [
            "a.toml:5:49: the link `lift` never has both its ends, so it is a dead end",
            "a.toml:6:50: the link `lfit` never has both its ends, so it is a dead end"
        ]
    );
}
