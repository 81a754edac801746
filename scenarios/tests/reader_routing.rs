//! Lanes, splitters, tunnels, crossings and inserters in scenario files.

use beltwork::Direction::{East, South};
use beltwork::{Crossing, Half, Inserter, Kind, Lane, Part, Sink, Source, Splitter, Tile, Tunnel};
use beltwork_scenarios::Scenario;

const YARD: &str = r#"lanes = 2
map = '''
A>S>i.....o>X>Y
..S>>>Z
...I
...Z
'''
[legend]
A = { part = "source", item = ["iron", "coal"], facing = "east", lane = "right" }
S = { part = "splitter", facing = "east", speed = 3, prefer_in = "left", prefer_out = "right", filter = { iron = "left" } }
i = { part = "tunnel-in", facing = "east", speed = 4, reach = 6 }
o = { part = "tunnel-out", facing = "east", speed = 4, reach = 6 }
X = { part = "crossing", speed = 5 }
I = { part = "inserter", facing = "south", rate = 0.5, only = "coal", reach = 1 }
Y = { part = "sink", lane = "right" }
Z = { part = "sink" }
"#;

const EDGES: &str = r#"edge_map = '''
A>S>i...u>X>Y
..........v
..S>o>Z...W

....I

....W
'''
[legend]
A = { part = "source", item = "iron", count = 40 }
S = { part = "splitter", facing = "east" }
i = { part = "tunnel-in", facing = "east" }
u = { part = "tunnel-out", facing = "east" }
X = { part = "crossing" }
I = { part = "inserter", facing = "south" }
W = { part = "sink" }
Y = { part = "sink" }
Z = { part = "sink" }
"#;

fn run(contents: &str, ticks: u32) -> Scenario {
    let mut scenario = Scenario::parse("test.toml", contents.as_bytes()).unwrap();
    (0..ticks).for_each(|_| scenario.step());
    scenario
}

fn got(scenario: &Scenario, sink: &str) -> u64 {
    scenario.deliveries()[sink].values().sum()
}

/// Each change to the file is refused with a message that starts so.
fn assert_refusals(file: &str, changes: &[(&str, &str, &str)]) {
    for (from, to, message) in changes {
        let refusal = Scenario::parse("test.toml", file.replacen(from, to, 1).as_bytes());
        let refusal = refusal.expect_err(message).to_string();
        assert!(refusal.starts_with(&format!("test.toml:{message}")), "{refusal}");
    }
}

#[test]
fn every_key_reaches_its_part() {
    let mut scenario = run(YARD, 0);
    assert_eq!(scenario.take_warnings(), [""; 0]);
    let kind = |name| (0..2).map(Kind).find(|&kind| scenario.name_of(kind) == name).unwrap();
    let (iron, coal) = (kind("iron"), kind("coal"));
    let splitter = Splitter::new(East).speed(3.0).prefer_in(Half::Left).prefer_out(Half::Right);
    let expected: [(_, Part); 7] = [
        ((0, 0), Source::cycling(East, [iron, coal]).lane(Lane::Right).into()),
        ((2, 0), splitter.filter(iron, Half::Left).into()),
        ((4, 0), Tunnel::entrance(East).speed(4.0).reach(6).into()),
        ((10, 0), Tunnel::exit(East).speed(4.0).reach(6).into()),
        ((12, 0), Crossing::new().speed(5.0).into()),
        ((14, 0), Sink::new().lane(Lane::Right).into()),
        ((3, 2), Inserter::new(South).rate(0.5).only(coal).into()),
    ];
    assert_eq!(scenario.world().config().lanes, 2);
    for (tile, part) in expected {
        assert_eq!(scenario.world().part(tile), Some((tile.into(), &part)));
    }
}

#[test]
fn an_inserter_with_a_reach_takes_and_drops_that_far_away() {
    let file = "map = 'A.I.Z'
        legend.A = { part = 'source', item = 'log', facing = 'north', count = 3 }
        legend.I = { part = 'inserter', facing = 'east', reach = 2 }
        legend.Z = { part = 'sink' }";
    assert_eq!(got(&run(file, 300), "Z"), 3);
}

#[test]
fn a_refusal_about_these_parts_names_the_place_the_cause_and_the_cure() {
    assert_refusals(
        YARD,
        &[
            ("= 2", "= 3", "1:9: `lanes` must be a whole number from 1 to 2, but is `3`"),
            ("lanes", "lane", "1:1: a scenario has no key `lane`; did you mean `lanes`?"),
            ("\"right\"", "'south'", "9:73: `lane` cannot be `south`; expected `left` or `right`"),
            ("\"left\"", "'west'", "10:66: `prefer_in` cannot be `west`; expected `left` or"),
            (
                "iron = \"left\"",
                "iron = 'east'",
                "10:114: `iron` cannot be `east`; expected `left`",
            ),
            ("facing = \"east\", speed = 3,", "", "10:5: a splitter needs the key `facing`"),
            ("speed = 3", "size = [1, 2]", "10:43: a splitter has no key `size`"),
            (
                "tunnel-in",
                "tunnel_in",
                "11:14: `part` cannot be `tunnel_in`; did you mean `tunnel-in`",
            ),
            ("= 6", "= 65", "11:63: `reach` must be a whole number from 1 to 64, but is `65`"),
            ("= 4", "= 31", "11:52: `speed` must be from 0.001041667 to 30, but is 31"),
            ("speed = 5", "facing = 'east'", "13:26: a crossing has no key `facing`"),
            ("rate = 0.5", "speed = 1", "14:44: an inserter has no key `speed`"),
            ("= 0.5", "= 0", "14:51: `rate` must be from 0.000000001 to 60000, but is 0"),
            ("only = \"coal\"", "only = [7]", "14:64: `only` must be text in quotes"),
            ("reach = 1", "reach = 0", "14:79: `reach` must be a whole number from 1 to 64"),
        ],
    );
}

#[test]
fn a_splitter_that_is_drawn_wrongly_is_refused_with_how_to_draw_it() {
    let south =
        "`S` is a splitter that faces east or west; write it on this tile and the one south";
    let east =
        "`S` is a splitter that faces north or south; write it on this tile and the one east";
    assert_refusals(
        YARD,
        &[
            ("..S>", "...>", &format!("3:3: {south}")),
            ("S>i.....o>X>Y\n..S", "SSi.....o>X>Y\n...", &format!("3:3: {south}")),
            ("...I", "..SI", &format!("5:3: {south}")),
            ("\"east\", speed = 3", "'north'", &format!("3:3: {east}")),
        ],
    );
}

#[test]
fn splitters_that_touch_are_told_apart_from_the_north_west() {
    let file = "map = '''\nSS\nSS\nSS\nSS'''\nlegend.S = { part = 'splitter', facing = 'west' }";
    let scenario = run(file, 0);
    assert_eq!(scenario.world().stats().connectors, 4);
    assert_eq!(scenario.world().part((1, 3)).map(|it| it.0), Some(Tile::new(1, 2)));
}

#[test]
fn an_event_turns_a_splitter_about_its_north_west_tile_unless_that_would_cover_a_part() {
    let file = "map = '''\nS>\nS'''
        legend.S = { part = 'splitter', facing = 'east' }
        at = [
            { tick = 1, rotate = [0, 1] },
            { tick = 2, remove = [1, 0] },
            { tick = 2, rotate = [0, 1] },
        ]";
    let mut scenario = run(file, 1);
    assert_eq!(
        scenario.take_warnings(),
        ["test.toml:6:25: at tick 1, this cannot be done: `rotate` would overlap another part"]
    );
    assert_eq!(scenario.world().outputs((0, 1)), [East]);
    scenario.step();
    let turned = Part::from(Splitter::new(South));
    assert_eq!(scenario.world().part((1, 0)), Some((Tile::new(0, 0), &turned)));
    assert_eq!(scenario.world().part((0, 1)), None);
}

#[test]
fn a_fair_join_with_two_lanes_is_a_warning_and_changes_nothing() {
    let file = |join: &str| {
        format!(
            "lanes = 2\njoin = '{join}'\nmap = '''\n.A\nBJ>Z'''
            legend.J = {{ part = 'belt', facing = 'east', join = '{join}' }}
            legend.A = {{ part = 'source', item = 'coal', facing = 'south' }}
            legend.B = {{ part = 'source', item = 'iron', facing = 'east' }}
            legend.Z = {{ part = 'sink' }}"
        )
    };
    let (mut fair, mut side_load) = (run(&file("fair"), 600), run(&file("side-load"), 600));
    let why = "two lanes always side-load; use a splitter to merge fairly";
    assert_eq!(fair.take_warnings(), ["2:1", "6:58"].map(|at| format!("test.toml:{at}: {why}")));
    assert_eq!(side_load.take_warnings(), [""; 0]);
    assert_eq!(fair.deliveries(), side_load.deliveries());
    assert!(got(&fair, "Z") > 100);
}

#[test]
fn a_lane_in_a_scenario_with_one_is_a_warning() {
    let mut scenario = run(&YARD.replace("lanes = 2", "lanes = 1"), 600);
    let warning = |at| format!("test.toml:{at}: `lane` has no effect without `lanes = 2`");
    assert_eq!(scenario.take_warnings(), ["9:66", "15:22"].map(warning));
    assert!(got(&scenario, "Y") > 10);
}

#[test]
fn an_inserter_for_an_item_that_nothing_makes_is_a_warning() {
    let mut scenario = run(&YARD.replace("only = \"coal\"", "only = 'cole'"), 0);
    assert_eq!(scenario.take_warnings(), ["test.toml:14:63: nothing makes `cole`"]);
}

#[test]
fn these_parts_work_in_an_edge_map_with_either_number_of_lanes() {
    for lanes in [1, 2] {
        let mut scenario = run(&format!("lanes = {lanes}\n{EDGES}"), 1200);
        assert_eq!(scenario.take_warnings(), [""; 0]);
        let [lifted, crossed, passed] = ["W", "Y", "Z"].map(|sink| got(&scenario, sink));
        assert_eq!((crossed, lifted + passed), (20, 20), "with {lanes}");
        assert!(lifted > 0 && passed > 0, "with {lanes}");
    }
}

#[test]
fn in_an_edge_map_these_parts_still_face_a_way() {
    assert_refusals(
        EDGES,
        &[
            (", facing = \"east\"", "", "12:5: a splitter needs the key `facing`"),
            ("in\", facing = \"east\"", "in\"", "13:5: a tunnel needs the key `facing`"),
            (", facing = \"south\"", "", "16:5: an inserter needs the key `facing`"),
            ("..S>o", "....o", "2:3: `S` is a splitter that faces east or west"),
            (
                "\n..........v",
                "\n..v.......v",
                "3:3: this arrow must lead from one part to another",
            ),
        ],
    );
}

#[test]
fn an_arrow_by_which_no_item_can_pass_is_a_warning() {
    for (from, to, at) in [
        ("A>S>i", "A>S<i", "2:4"),
        ("W\n\n....I", "W\n....v\n....I", "5:5"),
        ("i...u", "i.o>u", "2:8"),
        ("A>S", "A<S", "2:2"),
    ] {
        let why = "no item can follow this arrow, since a part does not give or take by that side";
        let warnings = run(&EDGES.replacen(from, to, 1), 0).take_warnings();
        assert_eq!(warnings, [format!("test.toml:{at}: {why}")]);
    }
}

#[test]
fn no_cut_or_swap_of_a_byte_causes_a_panic() {
    let mut accepted = 0;
    for (file, at) in [YARD, EDGES].into_iter().flat_map(|it| (0..it.len()).map(move |at| (it, at)))
    {
        for swap in ["", "S", "i", "X", "I", "v", "9"] {
            let contents = [&file[..at], swap, &file[at + 1..]].concat();
            match Scenario::parse("test.toml", contents.as_bytes()) {
                Ok(mut scenario) => {
                    (0..120).for_each(|_| scenario.step());
                    let stats = scenario.world().stats();
                    assert_eq!(stats.created, stats.consumed + stats.live, "{contents}");
                    accepted += 1;
                }
                Err(error) => assert!(error.to_string().starts_with("test.toml:"), "{error}"),
            }
        }
    }
    assert!(accepted > 200, "{accepted}");
}

/// What each sink has taken after a minute.
fn deliveries_of(text: &str) -> String {
    let mut scenario = Scenario::parse("a.toml", text.as_bytes()).unwrap();
    (0..3600).for_each(|_| scenario.step());
    assert_eq!(scenario.take_warnings(), [""; 0]);
    format!("{:?}", scenario.deliveries())
}

#[test]
fn routes_test_kinds_and_payloads_and_preferences_are_lists() {
    let text = r#"
        map = """
        .X
        ASY
        .Z"""
        [legend]
        A = { part = "source", facing = "east", count = 30, item = [
            "ore", { name = "ore", payload = 0x13 }, "coal"] }
        S = { part = "connector", outputs = ["north", "east", "south"], prefer_out = ["south", "east"], routes = [
            { to = "north", except = "coal", payloads = [1, 7], mask = 15 }] }
        X = { part = "sink" }
        Y = { part = "sink" }
        Z = { part = "sink", tag = 4 }
    "#;
    assert_eq!(deliveries_of(text), r#"{"X": {"ore": 10}, "Y": {}, "Z": {"coal": 10, "ore": 10}}"#);
}

const FURNACE: &str = r#"
    map = "AF>Z"
    [legend]
    A = { part = "source", facing = "east", count = 9, item = ["coal", "ore", "sand"] }
    Z = { part = "sink" }
    [legend.F]
    part = "assembler"
    facing = "east"
    inputs = "west"
    independent_exits = 2
    speed = 2
    productivity = 1
    input_limit = 3
    output_limit = 0
    seed = 5
    fuel = { coal = 1 }
    recipes = [
        { needs = { ore = 1 }, makes = { plate = 1, gem = 1 }, chance = { gem = 0 }, seconds = 1 },
        { needs = { sand = 1 }, makes = { glass = 1 }, carries = "sand", seconds = 1 },
    ]
    [[at]]
    tick = 3000
    put = [2, 0]
    item = "ore"
    position = 0.25
    [[at]]
    tick = 3000
    replace = [2, 0]
    item = "rust"
"#;

#[test]
fn a_furnace_has_recipes_and_fuel_and_events_put_and_replace_items() {
    assert_eq!(deliveries_of(FURNACE), r#"{"Z": {"glass": 6, "plate": 6, "rust": 1}}"#);
}

#[test]
fn keys_that_contradict_each_other_are_refused_at_their_place() {
    for (old, new, expected) in [
        ("seed = 5", "seconds = 5", "15:5: `seconds` belongs in each of the `recipes`"),
        ("chance = { gem", "chance = { gold", "`gold` is not in `makes`"),
        ("gem = 0 }", "gem = 2 }", "`gem` must be from 0 to 1"),
        ("{ coal = 1 }", "{ ore = 1 }", "16:12: `fuel` cannot be an ingredient too"),
        ("inputs = \"west", "inputs = \"east", "9:14: `inputs` cannot have a side that is an exit"),
        ("carries = \"sand", "carries = \"ore", "`carries` must be an ingredient"),
        ("position = 0.25", "lane = \"left\"", "`lane` needs a `position`"),
    ] {
        let text = FURNACE.replace(old, new);
        let message = Scenario::parse("a.toml", text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
