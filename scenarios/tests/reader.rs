//! Scenario files: those that are read alike however they are saved, and those that are refused.

use beltwork::Rect;
use beltwork_scenarios::{AnyScenario, Scenario};

const PLAIN: &str = r#"speed = 2
join = "side-load"
map = '''
B>>v
A>>>>S>>Y
.....v
.....>>>Z
'''

[legend]
A = { part = "source", item = "iron", facing = "east", rate = 3 }
B = { part = "source", item = "copper", facing = "east", count = 50 }
S = { part = "connector", outputs = ["east", "south"], filter = { copper = "south" } }
Y = { part = "sink" }
Z = { part = "sink" }

[[at]]
tick = 500
remove = [1, 1]
"#;

fn run(contents: impl AsRef<[u8]>, ticks: u32) -> Scenario {
    let mut scenario = Scenario::parse("test.toml", contents.as_ref()).unwrap();
    (0..ticks).for_each(|_| scenario.step());
    scenario
}

fn refusal(contents: impl AsRef<[u8]>) -> String {
    Scenario::parse("test.toml", contents.as_ref()).unwrap_err().to_string()
}

#[test]
fn a_file_is_read_alike_however_it_was_saved() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{PLAIN}").encode_utf16().flat_map(bytes).collect()
    };
    let variants: [(&str, Vec<u8>); 18] = [
        ("byte-order mark", format!("\u{feff}{PLAIN}").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("CRLF", PLAIN.replace('\n', "\r\n").into()),
        ("CR", PLAIN.replace('\n', "\r").into()),
        ("converted twice", PLAIN.replace('\n', "\r\r\n").into()),
        ("NEL", format!("# A mill\n{PLAIN}").replace('\n', "\u{85}").into()),
        ("line separators", PLAIN.replace('\n', "\u{2028}").into()),
        ("LF CR", PLAIN.replace('\n', "\n\r").into()),
        ("Ctrl-Z on a line", format!("{PLAIN}\x1a\r\n").into()),
        ("Ctrl-Z", format!("{PLAIN}\x1a").into()),
        ("trailing spaces", PLAIN.replace('\n', "  \n").into()),
        ("indented", PLAIN.replace('\n', "\n    ").into()),
        ("spaces for dots", PLAIN.replace(".....", "     ").into()),
        ("arrows", PLAIN.replace('>', "→").replace("v\n", "↓\n").into()),
        ("keywords", PLAIN.replace("east", "East").replace("sink", "SINK").into()),
        ("keys", PLAIN.replace("facing", "Facing").replace("legend", "LEGEND").into()),
        ("decimals", PLAIN.replace("= 50 ", "= 50.0 ").replace("500", "5e2").into()),
    ];
    let outcome = |scenario: Scenario| (scenario.world().state_hash(), scenario.deliveries());
    let expected = outcome(run(PLAIN, 1000));
    assert_eq!(expected.1["Z"]["copper"], 50);
    for (name, contents) in variants {
        assert_eq!(outcome(run(contents, 1000)), expected, "{name}");
    }
}

#[test]
fn names_and_legend_characters_may_be_in_any_script() {
    // The item's accent is one character in the source, and two in the filter.
    let scenario = run(
        "map = '矿>Ф>🗑️'
        [legend]
        '矿' = { part = 'source', item = 'caf\u{e9} 铁', facing = 'east', count = 2 }
        'Ф' = { part = 'connector', outputs = ['east'], filter = { 'cafe\u{301} 铁' = 'east' } }
        '🗑️' = { part = 'sink' }",
        300,
    );
    assert_eq!(scenario.deliveries()["🗑️"].values().collect::<Vec<_>>(), [&2]);
}

#[test]
fn how_accents_are_composed_changes_nothing() {
    // `é` sorts after `f` as one character, and before it as two.
    let file = "map = '''\né>Ü\nf>@\n..%%\n'''
        at = { tick = 60, build = [2, 0], as = '@' }
        [legend]
        'é' = { part = 'source', item = 'tin', facing = 'east', count = 2, delay = 2 }
        'f' = { part = 'source', item = 'ore', facing = 'east', count = 3 }
        'Ü' = { part = 'sink' }
        'ñ' = { part = 'sink', size = [2, 1] }";
    let outcome = |[e, u, n]: [&str; 3]| {
        let file = file.replace('é', e).replace("f>@", &format!("f>{u}")).replace("%%", n);
        let scenario = run(file.replace("'@'", &format!("'{u}'")), 300);
        (scenario.world().state_hash(), scenario.deliveries())
    };
    let expected = outcome(["é", "Ü", "ññ"]);
    assert_eq!(expected.1["Ü"].values().collect::<Vec<_>>(), [&3, &2]);
    assert_eq!(outcome(["e\u{301}", "U\u{308}", "ñn\u{303}"]), expected);

    let twice = "map = ''\nlegend.C = { part = 'storage', capacity = 9, stock = { 'é' = 1, 'e\u{301}' = 2 } }";
    assert!(refusal(twice).ends_with("is given twice; keep one"));
}

#[test]
fn a_put_says_where_it_can_never_succeed() {
    let file = "map = 'Z'\nlegend.Z.part = 'sink'\nat = { tick = 0, put = [0, 0], item = 'a' }";
    assert!(run(file, 0).take_warnings()[0].ends_with("there is no belt or machine at [0, 0]"));
}

#[test]
fn a_character_that_only_looks_like_a_known_one_is_named_with_its_twin() {
    for (map, expected) in [
        (">＞", "`＞` is not in the legend; did you mean `>`?"),
        (">→\u{fe0f}", "did you mean `→`?"),
        (">\u{a0}>", "it is a special space"),
        (">\u{3000}>", "it is a special space"),
    ] {
        let message = refusal(format!("map = '{map}'"));
        assert!(message.starts_with("test.toml:1:9: ") && message.contains(expected), "{message}");
    }
}

#[test]
fn a_code_fence_that_was_pasted_with_the_file_is_named() {
    for file in [format!("```toml\n{PLAIN}```\n"), format!("{PLAIN}```\n")] {
        assert!(refusal(file).ends_with("this line is a Markdown code fence; delete it"));
    }
}

#[test]
fn the_origin_is_the_tile_of_the_first_character() {
    let scenario =
        run("origin = [-7, 1_000_000_000]\nfill = 'x'\nitems_per_tile = 1\nmap = '.>'", 0);
    let mut visible = Vec::new();
    scenario.world().view(Rect::EVERYWHERE, 1.0, &mut visible);
    assert_eq!(visible.iter().map(|it| it.position()).collect::<Vec<_>>(), [[-5.5, 1e9 + 0.5]]);
}

#[test]
fn a_refusal_names_the_place_the_cause_and_the_cure() {
    for (from, to, message) in [
        ("speed", "sped", "1:1: a scenario has no key `sped`; did you mean `speed`?"),
        ("= 2\n", "= 2\nSPEED = 3\n", "2:1: `SPEED` is given twice"),
        ("= 2\n", "= 31\n", "1:9: `speed` must be from 0.001041667 to 30, but is 31"),
        ("= 2\n", "= nan\n", "1:9: `speed` must be from 0.001041667 to 30, but is NaN"),
        ("= 2\n", "= 'fast'\n", "1:9: `speed` must be a number, but is `'fast'`"),
        ("= 2\n", "= 2 2\n", "1:9: this is not valid TOML"),
        ("= 2", "=\u{a0}2", "1:8: this is not valid TOML: there is a special space here"),
        ("\"side-load\"", "“fair”", "2:8: this is not valid TOML: there is a curly quote here"),
        ("speed = 2", "tick_rate = 59.94", "1:13: `tick_rate` must be a whole number from 1 to"),
        ("speed = 2", "tick_rate = 2", "1:13: at this tick rate, `speed` must be from"),
        ("speed = 2", "origin = [1]", "1:10: `origin` must be a tile, written as [x, y]"),
        ("speed = 2", "origin = [2e9, 0]", "4:2: this tile is beyond coordinate 2000000000"),
        ("side-load", "zip", "2:8: `join` cannot be `zip`; expected `fair` or `side-load`"),
        (">>Y", ">?Y", "5:8: `?` is not in the legend; add it to [legend]"),
        (">>v", ">>V", "4:4: `V` is not in the legend; did you mean `v`?"),
        (">>Y", ">\u{a0}Y", "5:8: `\\u{a0}` is not in the legend"),
        (".....v", "\tv", "6:1: a map cannot hold a tab"),
        ("Y = ", "v = ", "14:1: `v` already has a meaning in a map"),
        ("Y = ", "fill = 'x'\nY = ", "14:1: `fill` is a setting; move it above [legend]"),
        ("= 2\n", "= 1e-300\n", "1:9: `speed` must be from 0.001041667 to 30, but is 1e-300"),
        ("Y = ", "YY = ", "14:1: the legend's key `YY` must be one character"),
        ("\"sink\"", "\"sunk\"", "14:14: `part` cannot be `sunk`; did you mean `sink`?"),
        ("rate = 3", "rate = 0", "11:63: `rate` must be from 0.000000001 to 1000000, but is 0"),
        ("rate = 3", "speed = 3", "11:56: a source has no key `speed`"),
        (", item = \"iron\"", "", "11:5: a source needs the key `item`"),
        ("\"iron\"", "[]", "11:31: `item` needs at least one entry"),
        ("\"iron\"", "''", "11:31: a name cannot be blank"),
        ("= 50 ", "= -1 ", "12:66: `count` must be a whole number from 0 to"),
        ("= \"south\"", "= \"west\"", "13:76: `copper` cannot leave by `west`, which is not in"),
        ("remove = [1, 1]", "", "17:1: an event needs `build`, `adjust`, `remove`, `rotate`"),
        ("remove", "build", "17:1: an event needs the key `as`"),
        ("remove", "as = '>'\nremove", "19:1: `as` does not go with `remove`"),
        ("remove", "as = '!'\nbuild", "19:6: `!` is not in the legend"),
        ("remove", "rotate = [0, 0]\nremove", "20:1: an event already has `rotate`"),
    ] {
        let refusal = refusal(PLAIN.replacen(from, to, 1));
        assert!(refusal.starts_with(&format!("test.toml:{message}")), "{refusal}");
    }
}

const MILL: &str = r#"edge_map = '''
A>m>S.S>o>M>Z
........v
....S.S.o
'''
[legend]
A = { part = "source", item = "log", power = "grid" }
m = { part = "machine", transforms = [{ wait = 0.1 }, { become = "plank" }] }
S = { part = "storage", size = [2, 2], capacity = 9, stock = { plank = 4 } }
M = { part = "assembler", needs = { plank = 2 }, makes = { chair = 1 }, seconds = 1 }
Z = { part = "sink" }
[[at]]
tick = 600
power = "grid"
level = 0.5
"#;

#[test]
fn a_refusal_about_machines_or_edges_names_the_place_too() {
    assert_eq!(run(MILL, 600).deliveries()["Z"]["chair"], 9);
    for (from, to, message) in [
        ("edge_map", "map = '>'\nedge_map", "2:1: a scenario already has `map`"),
        ("A>m", "Amm", "2:2: tiles stand on even rows and columns"),
        ("A>m", "A>>", "2:3: in an `edge_map` an arrow stands between two tiles"),
        ("A>m", "Avm", "2:2: this arrow must lead from one part to another"),
        ("S.S>", "S>S>", "2:6: this arrow must lead from one part to another"),
        (">Z", ">.", "2:12: this arrow must lead from one part to another"),
        ("S.S.o", "S...o", "2:5: `S` has size [2, 2]; write it on all of its tiles"),
        ("item =", "facing = 'east', item =", "7:24: in an `edge_map` the arrows say where"),
        ("0.1", "-1", "8:48: `wait` must be from 0 to 1000000, but is -1"),
        ("0.1", "1, sell = 2", "8:51: a transform already has `wait`"),
        ("wait = 0.1", "destroy = false", "8:51: `destroy` must be true, but is `false`"),
        ("{ wait = 0.1 }, ", &"{ wait = 1 }, ".repeat(8), "8:38: `transforms` may have at most 8"),
        ("[2, 2]", "[2, 0]", "9:36: `size` must be a whole number from 1 to 256"),
        ("plank = 4", "plank = 10", "9:72: this makes a stock of 10, but `capacity` is 9"),
        ("seconds = 1", "seconds = -1", "10:83: `seconds` must be from 0 to 1000000"),
        ("0.5", "2", "15:9: `level` must be from 0 to 1, but is `2`"),
        ("\"grid\"\n", "'gird'\n", "14:9: no part has `gird` for its `power`"),
    ] {
        let refusal = refusal(MILL.replacen(from, to, 1));
        assert!(refusal.starts_with(&format!("test.toml:{message}")), "{refusal}");
    }
}

#[test]
fn an_event_that_cannot_be_done_is_a_warning_and_changes_nothing() {
    let file = "edge_map = 'o>o'
        fill = 'log'
        at = [
            { tick = 0, put = [0, 0], item = 'log' },
            { tick = 0, connect = [1, 0], side = 'east' },
        ]";
    let mut scenario = run(file, 0);
    let stats = scenario.world().stats();
    assert_eq!((stats.created, stats.chains), (8, 1));
    let [put, connect] = &scenario.take_warnings()[..] else { panic!("not two warnings") };
    assert_eq!(put, "test.toml:4:25: at tick 0, there is no room for the item");
    assert!(
        connect
            .starts_with("test.toml:5:25: at tick 0, this cannot be done: `connect` needs a part"),
        "{connect}"
    );
}

#[test]
fn a_file_that_is_no_scenario_is_refused() {
    assert_eq!(refusal(""), "test.toml: the file is empty");
    assert_eq!(refusal("\n"), "test.toml:1:1: a scenario needs `map` or `edge_map`");
    assert!(refusal(b"map = ''\n# caf\xe9").starts_with("test.toml:2:6: this is not UTF-8 text"));
    assert!(
        refusal(r#"map = ">>\n>?""#).starts_with("test.toml:1:7: in row 2, column 2 of the map")
    );
    assert!(refusal("[".repeat(100_000)).contains("not valid TOML"));
}

#[test]
fn no_cut_or_swap_of_a_byte_causes_a_panic() {
    let mut refused = 0;
    for (file, at) in [PLAIN, MILL].into_iter().flat_map(|it| (0..it.len()).map(move |at| (it, at)))
    {
        let (before, after) = (&file[..at], &file[at + 1..]);
        let swaps =
            ["", "'", "\"", "é", "\n", "-", "9e99", "["].map(|it| [before, it, after].concat());
        for contents in swaps.iter().map(String::as_str).chain([before]) {
            if let Err(error) = Scenario::parse("test.toml", contents.as_bytes()) {
                assert!(error.to_string().starts_with("test.toml:"), "{error}");
                refused += 1;
            }
        }
    }
    assert!(refused > PLAIN.len());
}

#[test]
fn events_happen_once_their_tick_has_run_in_the_files_order() {
    let file = "map = '>>>'
        at = [
            { tick = 5, remove = [1, 0] },
            { tick = 5, build = [1, 0], as = '>' },
            { tick = 0, remove = [1, 0] },
        ]";
    assert_eq!([0, 4, 5].map(|tick| run(file, tick).world().stats().chains), [2, 2, 1]);
    assert_eq!(
        run(file, 5).take_warnings(),
        ["test.toml:3:25: at tick 5, nothing stands at [1, 0]"]
    );
}

#[test]
fn a_sink_that_is_replaced_keeps_its_place_in_the_deliveries() {
    let file = "map = 'A>Y'
        legend.A = { part = 'source', item = 'log', facing = 'east', rate = 1, count = 5 }
        legend.Y = { part = 'sink' }
        legend.Z = { part = 'sink' }
        at = [{ tick = 120, build = [2, 0], as = 'Z' }]";
    let deliveries = run(file, 600).deliveries();
    assert_eq!([deliveries["Y"]["log"], deliveries["Z"]["log"]], [2, 3]);
}

#[test]
fn a_filter_for_an_item_that_nothing_makes_is_a_warning() {
    let mut scenario = run(PLAIN.replace("{ copper", "{ Copper"), 0);
    assert_eq!(scenario.take_warnings(), ["test.toml:13:67: nothing makes `Copper`"]);
}

#[test]
fn every_example_delivers_to_each_of_its_sinks_without_a_warning() {
    let examples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/files")).unwrap();
    for path in examples.map(|entry| entry.unwrap().path()) {
        let mut scenario = AnyScenario::open(&path).unwrap();
        (0..3600).for_each(|_| scenario.step());
        let (warnings, deliveries) = match scenario {
            AnyScenario::Grid(mut it) => (it.take_warnings(), it.deliveries()),
            AnyScenario::Free(mut it) => (it.take_warnings(), it.deliveries()),
        };
        assert!(deliveries.values().all(|it| it.values().sum::<u64>() > 50), "{path:?}");
        assert_eq!(warnings, [""; 0], "{path:?}");
    }
}
