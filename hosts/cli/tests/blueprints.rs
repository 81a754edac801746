//! `beltwork measure`, `import` and `balance`, as a user calls them.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder with a splitter that prefers its left output, and a book that holds it.
fn folder() -> TempDir {
    let splitter = json!({ "blueprint": { "label": "left\u{1b}[31m first", "entities": [
        { "name": "splitter", "position": { "x": 1, "y": 0.5 }, "output_priority": "left" },
        { "name": "small-lamp", "position": { "x": 5.5, "y": 0.5 } },
    ] } });
    let pages =
        json!([{ "upgrade_planner": {} }, { "blueprint_book": { "blueprints": [splitter] } }]);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("one.txt"), splitter.to_string()).unwrap();
    let book = json!({ "blueprint_book": { "blueprints": pages } });
    fs::write(folder.path().join("book.txt"), book.to_string()).unwrap();
    folder
}

/// The exit status, the output and the messages. Standard input holds the book.
fn beltwork(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let input = Stdio::from(fs::File::open(folder.path().join("book.txt")).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_beltwork"));
    let done =
        command.current_dir(folder).stdin(input).args(arguments.split(' ')).output().unwrap();
    let [out, messages] = [done.stdout, done.stderr].map(|it| String::from_utf8(it).unwrap());
    (done.status.code().unwrap(), out, messages)
}

fn assert_prints(folder: &TempDir, arguments: &str, expected: &[&str]) -> String {
    let (status, out, messages) = beltwork(folder, arguments);
    assert_eq!(status, 0, "{messages}");
    assert!(!out.contains('\u{1b}'));
    for expected in expected {
        assert!(out.contains(expected), "{expected:?} is not in:\n{out}");
    }
    out
}

#[test]
fn an_imported_blueprint_runs() {
    let folder = folder();
    let summary = ["2 inputs, 2 outputs", "1  splitter", "Not simulated\n        1  small-lamp"];
    assert_prints(&folder, "import one.txt -o one.toml", &summary);
    assert_prints(&folder, "run one.toml", &["sink a: 89", "sink b: 89"]);
}

#[test]
fn a_page_from_standard_input_can_go_to_standard_output() {
    let folder = folder();
    assert_prints(&folder, "import one.txt -o one.toml", &[]);
    let scenario = assert_prints(&folder, "import - --page 1/0 -o -", &["lanes = 2"]);
    assert_eq!(scenario, fs::read_to_string(folder.path().join("one.toml")).unwrap());
}

#[test]
fn a_book_lists_its_pages() {
    let pages =
        ["0     upgrade planner", "book of 1 page", "1/0   2 entities, 1 belt  left\\u{1b}"];
    assert_prints(&folder(), "import book.txt", &pages);
}

#[test]
fn a_no_names_the_input_and_outputs_that_show_it() {
    let no = "no: with input [0, 0] fed, output [0, 0] carries 15.00 and [1, 0] carries 0.00";
    let row = "[1, 0]    15.00     0.00    15.00";
    assert_prints(&folder(), "balance one.txt", &[no, "input balanced        yes", row]);
}

#[test]
fn the_json_report_counts_belts_and_lists_lanes() {
    let out = assert_prints(&folder(), "balance book.txt --page 1/0 --lanes --json", &[]);
    let report: Value = serde_json::from_str(&out).unwrap();
    assert_eq!([&report["inputs"], &report["outputs"]], [2, 2]);
    let verdicts = ["output_balanced", "input_balanced", "full_throughput", "throughput_unlimited"];
    assert_eq!(verdicts.map(|it| &report[it]), [false, false, true, false]);
    assert_eq!(
        report["input_ports"][1],
        json!({ "x": 0, "y": 0, "lane": "right", "capacity": 7.5 })
    );
    assert_eq!(
        report["counterexamples"]["output_balanced"]["carried"],
        json!([7.5, 0.0, 0.0, 0.0])
    );
    assert_eq!(report["not_simulated"], json!({ "small-lamp": 1 }));
    assert!(report["choices"].is_u64() && report["approximated"] == json!([]));
}

#[test]
fn a_blueprint_that_comes_by_standard_input_is_not_written_over() {
    let (status, _, message) = beltwork(&folder(), "import - --page 1/0 -o book.txt");
    assert!(status == 2 && message.contains("it is the blueprint itself"), "{message}");
}

#[test]
fn both_commands_name_stubs_blocked_ends_and_unpaired_undergrounds() {
    let at = |name, x, y, direction| {
        let position = json!({ "x": x, "y": y });
        json!({ "name": name, "position": position, "direction": direction })
    };
    let mut entities: Vec<_> = (0..9).map(|x| at("transport-belt", x, 0, 2)).collect();
    entities.extend([
        at("transport-belt", 3, 1, 0),
        at("transport-belt", 0, 3, 2),
        at("lab", 2, 3, 0),
        at("underground-belt", 0, 6, 2),
    ]);
    let folder = folder();
    let blueprint = json!({ "blueprint": { "entities": entities } });
    fs::write(folder.path().join("odd.txt"), blueprint.to_string()).unwrap();
    let stub = "1  taken as a stub, with no source\n             [3, 1]\n";
    let blocked =
        "1  ending at an entity that is not simulated, with no sink\n             [0, 3]\n";
    for arguments in ["import odd.txt -o odd.toml", "balance odd.txt"] {
        let (_, out, messages) = beltwork(&folder, arguments);
        assert!(out.contains(stub) && out.contains(blocked), "{out}{messages}");
        assert!(
            messages.contains("pair with nothing, so no items pass them: [0, 6]"),
            "{messages}"
        );
    }
    let out = assert_prints(&folder, "balance odd.txt --json", &[]);
    let report: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(report["stubs"], json!([{ "x": 3, "y": 1 }]));
    assert_eq!(report["blocked_outputs"], json!([{ "x": 0, "y": 3 }]));
}

#[test]
fn bad_input_is_explained_and_spoils_no_file() {
    let folder = folder();
    fs::write(folder.path().join("old.toml"), "old").unwrap();
    for (arguments, expected) in [
        ("import book.txt -o old.toml", "choose a page with --page"),
        ("import book.txt --page 0 -o old.toml", "page 0: this is an upgrade planner"),
        ("import book.txt --page 1/3 -o old.toml", "there is no page 1/3"),
        ("import book.txt --page -1 -o old.toml", "expected a number from 0 up"),
        ("import old.toml -o new.toml", "this is no blueprint"),
        ("import missing.txt -o old.toml", "missing.txt: cannot be read"),
        ("import one.txt", "-o FILE"),
        ("import one.txt -o one.txt", "it is the blueprint itself"),
        ("import one.txt -o nowhere/new.toml", "-o: cannot write"),
        ("balance - --json", "1/0"),
        ("run one.txt", "`beltwork import` makes a scenario of it"),
    ] {
        let (status, out, message) = beltwork(&folder, arguments);
        assert_eq!((status, &*out), (2, ""), "{arguments}");
        assert!(message.contains(expected), "{arguments}: {message}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("old.toml")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

/// A folder that also has the README's factory.
fn with_circuits() -> TempDir {
    let folder = folder();
    let circuits = include_str!("../../../scenarios/blueprints/circuits.json");
    fs::write(folder.path().join("circuits.json"), circuits).unwrap();
    folder
}

#[test]
fn measure_prints_what_the_readme_shows() {
    let readme = include_str!("../../../README.md");
    let shown = readme.split("```").find_map(|it| it.strip_prefix("text\nItems")).unwrap();
    assert_prints(
        &with_circuits(),
        "measure circuits.json",
        &[shown, "steady after", "Trains and robots"],
    );
}

#[test]
fn measure_takes_what_a_blueprint_does_not_record_and_reports_in_json() {
    let arguments =
        "measure circuits.json --json --minutes 4 --research 0 --feed 0,10=-,iron-plate";
    let report: Value =
        serde_json::from_str(&assert_prints(&with_circuits(), arguments, &[])).unwrap();
    // Four plain inserters each pass on one cable in 70 ticks, and a circuit takes three.
    let made = report["made"]["electronic-circuit"].as_f64().unwrap();
    assert!((made - 4.0 * 60.0 / 70.0 / 3.0).abs() < 0.02, "{made}");
    assert_eq!(report["could_make"]["electronic-circuit"], 3.0);
    assert_eq!(report["causes"][0]["cause"], "inserter-too-slow");
    let fed = json!({ "x": 0, "y": 10, "origin": "belt", "items": [null, "iron-plate"], "basis": "given" });
    assert_eq!(report["inputs"][1], fed);
    assert!(report["steady"].is_boolean() && report["used"]["copper-cable"].is_f64());
}

#[test]
fn bad_options_for_a_factory_are_refused_with_the_cause() {
    let folder = with_circuits();
    for (arguments, expected) in [
        ("measure circuits.json --research 8", "from 0 to 7"),
        ("measure circuits.json --belt-stack 0", "from 1 to 4"),
        ("measure circuits.json --feed -3,0=coal", "the nearest belt is at [0, 0]"),
        ("measure circuits.json --feed 0,0", "X,Y=ITEM"),
        ("measure circuits.json --drain 4,3", "no belt or chest"),
        ("measure circuits.json --data one.txt", "one.txt: this is no game data"),
        ("measure book.txt", "choose a page"),
        ("render rows --research 1 -o a.png", "only a blueprint takes"),
    ] {
        let (status, out, messages) = beltwork(&folder, arguments);
        assert!(
            status == 2 && out.is_empty() && messages.contains(expected),
            "{arguments}: {messages}"
        );
    }
}

#[test]
fn render_colours_idle_machines_red_and_busy_ones_green() {
    let folder = with_circuits();
    let colour = |options: &str| {
        let arguments =
            format!("render circuits.json --busy --view=4,3,5,4 --size 16 -o a.png{options}");
        assert_prints(&folder, &arguments, &[]);
        let bytes = std::io::Cursor::new(fs::read(folder.path().join("a.png")).unwrap());
        let mut pixels = [0; 16 * 16 * 3];
        png::Decoder::new(bytes).read_info().unwrap().next_frame(&mut pixels).unwrap();
        [0, 1].map(|channel| {
            pixels.iter().skip(channel).step_by(3).map(|&it| u32::from(it)).sum::<u32>()
        })
    };
    for ticks in ["", " --ticks 1200"] {
        let [red, green] = colour(ticks);
        assert!(green > red);
        let [red, green] = colour(&format!("{ticks} --feed 0,0=-"));
        assert!(red > green);
    }
}
