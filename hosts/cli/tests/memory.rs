//! Worlds that do not fit in memory, under a limit on the address space.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Megabytes that suffice for the program itself and a small world.
const LITTLE: u64 = 80;

fn capped(folder: &TempDir, megabytes: u64, arguments: &str) -> Output {
    let script = format!("ulimit -v {} && exec \"$0\" {arguments}", megabytes * 1_000_000 / 1024);
    let mut command = Command::new("sh");
    // glibc would set aside 64 MiB of addresses for each thread.
    command.current_dir(folder).env("MALLOC_ARENA_MAX", "1");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_beltwork")]).output().unwrap()
}

/// The megabytes that the refusal asks for, which must be for this task.
fn refused(folder: &TempDir, arguments: &str, task: &str) -> u64 {
    let Output { status, stderr, .. } = capped(folder, LITTLE, arguments);
    let message = String::from_utf8(stderr).unwrap();
    assert_eq!(status.code(), Some(2), "{message}");
    let (_, rest) = message.split_once(&format!("{task} needs about ")).expect(&message);
    rest.split_once(" MB of memory").expect(&message).0.parse().unwrap()
}

fn folder_with(contents: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("file"), contents).unwrap();
    folder
}

fn map(settings: &str, row: &str, rows: usize) -> String {
    let legend = r#"legend.C = { part = "connector", outputs = ["east", "south"] }"#;
    format!("{settings}\n{legend}\nmap = '''\n{}'''", format!("{row}\n").repeat(rows))
}

fn free_form(settings: &str, belts: usize, length: usize) -> String {
    let belt = |y| format!("b{y} = {{ from = [0, {y}], to = [{length}, {y}] }}\n");
    format!("{settings}\n[belts]\n{}", String::from_iter((0..belts).map(belt)))
}

const RUN: &str = "run file --ticks 1 --threads 1";

#[test]
fn a_scenario_that_is_refused_opens_with_what_it_asked_for() {
    let filled = "lanes = 2\nitems_per_tile = 32\nfill = 'iron'";
    for file in [
        map("lanes = 2", &"C".repeat(250), 250),
        map("", &">".repeat(600), 500),
        map(filled, &">".repeat(400), 300),
        free_form(filled, 150, 1000),
    ] {
        let folder = folder_with(&file);
        let need = refused(&folder, RUN, "building this world");
        let Output { status, stderr, .. } = capped(&folder, LITTLE + need, RUN);
        assert!(status.success(), "{need} MB: {}", String::from_utf8_lossy(&stderr));
    }
}

#[test]
fn a_factory_asks_for_little_more_than_it_holds() {
    let folder = TempDir::new().unwrap();
    let run = "run sparse --items 600000 --ticks 1 --threads 1 --json";
    let need = refused(&folder, run, "building it with 600000 items");
    let report: Value =
        serde_json::from_slice(&capped(&folder, LITTLE + need, run).stdout).unwrap();
    let held = report["memory_bytes"].as_u64().unwrap() / 1_000_000;
    assert!((held..held * 3 / 2).contains(&need), "{need} MB for {held}");
}

#[test]
fn a_file_that_is_too_large_even_to_read_is_refused() {
    refused(&folder_with(&map("", &">".repeat(2000), 2000)), RUN, "reading this map");
    refused(&folder_with(&free_form("", 30_000, 8)), RUN, "reading this file");
    let belt = |x| json!({ "name": "transport-belt", "position": { "x": x, "y": 0 } });
    let entities = Vec::from_iter((0..200_000).map(belt));
    let folder = folder_with(&json!({ "blueprint": { "entities": entities } }).to_string());
    refused(&folder, "import file -o -", "this blueprint");
}
