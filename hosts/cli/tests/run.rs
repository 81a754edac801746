//! `beltwork run`, as a user calls it.

use std::process::{Command, Output};

use serde_json::{Value, json};

fn beltwork(arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beltwork"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    command.args(arguments.split(' ')).output().unwrap()
}

fn printed(arguments: &str) -> String {
    let Output { status, stdout, stderr } = beltwork(arguments);
    assert_eq!((status.code(), String::from_utf8(stderr).unwrap()), (Some(0), String::new()));
    String::from_utf8(stdout).unwrap()
}

fn report(arguments: &str) -> Value {
    serde_json::from_str(&printed(&format!("{arguments} --json"))).unwrap()
}

#[test]
fn the_json_report_counts_what_happened() {
    let report = report("run tests/cases/belts/straight.toml --ticks 600 --view=-1,0,1.5,1");
    assert_eq!(report["items"], json!({ "created": 80, "consumed": 48, "removed": 0, "live": 32 }));
    assert_eq!(report["sinks"], json!({ "Z": { "iron": 48 } }));
    let counts = ["tick", "chains", "connectors", "hand_overs", "sold"].map(|field| &report[field]);
    assert_eq!(counts, [600, 1, 0, 48, 0]);
    let at = |x: f64| json!({ "x": x, "y": 0.5, "item": "iron" });
    assert_eq!(report["visible"], json!([at(1.125), at(1.375)]));
    let times = ["median", "p99", "max"].map(|field| report["tick_us"][field].as_f64().unwrap());
    assert!(times.is_sorted() && report["tick_us"]["mean"].is_number());
}

#[test]
fn the_summary_names_each_figure() {
    let summary = printed("run lines --items 8000 --ticks 120 --threads 1 --kernel Scalar");
    for expected in [
        "lines: 120 ticks, 2 s of game time",
        "items       8,000",
        "chains      80",
        "deliveries  600 a second",
        "at the 99th percentile",
        "× real time",
        "bytes an item",
        "kernel      scalar",
        "threads     1",
    ] {
        assert!(summary.contains(expected), "{expected:?} is not in:\n{summary}");
    }
}

#[test]
fn threads_and_kernels_leave_the_hash_alone() {
    let run = |flags: &str| report(&format!("run megabase --ticks 40 {flags}"));
    let (serial, parallel) = (run("--threads 1 --kernel scalar"), run("--threads 3"));
    assert_eq!(serial["hash"], parallel["hash"]);
    assert_eq!([&serial["parallel_ticks"], &parallel["parallel_ticks"]], [0, 39]);
}

#[test]
fn bad_input_is_explained_and_exits_with_2() {
    for (arguments, expected) in [
        ("run megabse", "did you mean `megabase`?"),
        ("run missing.toml", "missing.toml: cannot be read"),
        ("run ./docs", "./docs: cannot be read"),
        ("run Cargo.toml", "Cargo.toml:1:2: a scenario has no key `workspace`"),
        ("run scenarios/files/sushi.toml --items 5", "only a generated factory can be scaled"),
        ("run lines --items 0", "--items"),
        ("run lines --threads 0", "--threads"),
        ("run lines --ticks -1", "--ticks"),
        ("run lines --kernel neon", "possible values: auto, scalar, wide, avx2, avx512"),
        ("run lines --view=0,0,1", "four numbers"),
        ("run lines --view=0,0,1,nan", "four numbers"),
    ] {
        let Output { status, stdout, stderr } = beltwork(arguments);
        let message = String::from_utf8(stderr).unwrap();
        assert_eq!((status.code(), stdout.len()), (Some(2), 0), "{arguments}");
        assert!(message.contains(expected), "{arguments}: {message}");
    }
}
