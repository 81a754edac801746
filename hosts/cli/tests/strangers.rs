//! Files that someone else wrote.

use std::fs;
use std::process::Command;

use beltwork::Direction::East;
use beltwork::{
    Belt, Config, Happening, Kind, Port, Registry, Sink, Source, Station, Topics, World,
};
use serde_json::{Value, json};
use tempfile::TempDir;

const HOSTILE: &str = "a\"\\\u{1b}[2J\r\u{7f}\u{9b}\u{202e}\u{2066}é";

/// What a command writes to standard output, once it is known that neither stream can steer a
/// terminal.
fn printed(folder: &TempDir, arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beltwork"));
    let output = command.current_dir(folder).args(arguments).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    let both = format!("{out}{errors}");
    let is_active = |it: char| it != '\n' && it.is_control() || "\u{202e}\u{2066}".contains(it);
    assert!(!both.is_empty() && !both.contains(is_active), "{arguments:?}: {both:?}");
    out
}

#[test]
fn names_stay_text_in_reports_and_after_a_save() {
    let folder = TempDir::new().unwrap();
    let item: String = HOSTILE.chars().map(|it| format!("\\u{:04x}", u32::from(it))).collect();
    let file = format!(
        r#"map = "A>\u202e"
        legend.A = {{ part = "source", item = "{item}", facing = "east" }}
        legend."\u202e" = {{ part = "sink" }}"#
    );
    fs::write(folder.path().join("a.toml"), file).unwrap();
    printed(&folder, &["run", "a.toml", "--view=0,0,9,9", "--save", "a.save"]);
    printed(&folder, &["run", "a.save", "--view=0,0,9,9"]);
    let report = printed(&folder, &["run", "a.save", "--view=0,0,9,9", "--json"]);
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!(report["visible"][0]["item"], HOSTILE);
    assert!(report["sinks"]["\u{202e}"][HOSTILE].is_u64());
}

#[test]
fn the_names_of_files_and_of_a_blueprints_contents_stay_text() {
    let folder = TempDir::new().unwrap();
    // Windows allows none of these in a file's name.
    let stem = HOSTILE.replace(|it| cfg!(windows) && matches!(it, ..' ' | '"' | '\\'), "");
    let [blueprint, scenario, missing] = ["json", "toml", "x/y"].map(|it| format!("{stem}.{it}"));
    let entity = |name: &str, x: i32| json!({ "name": name, "position": { "x": x, "y": 0 } });
    let entities = [entity("transport-belt", 0), entity(&format!("{HOSTILE}belt"), 5)];
    let json = json!({ "blueprint": { "label": HOSTILE, "entities": entities } });
    fs::write(folder.path().join(&blueprint), json.to_string()).unwrap();

    assert!(printed(&folder, &["import", &blueprint, "-o", &scenario]).contains("1 input"));
    assert!(printed(&folder, &["run", &scenario]).contains("deliveries"));
    assert!(printed(&folder, &["balance", &blueprint]).contains("output balanced"));
    printed(&folder, &["balance", &blueprint, "--json"]);
    for refused in
        [&["run", &missing][..], &["run", &blueprint], &["run", &scenario, "--save", &missing]]
    {
        assert_eq!(printed(&folder, refused), "");
    }
}

#[test]
fn what_ports_take_is_kept_for_the_game_in_a_save_and_otherwise_takes_no_memory() {
    let (folder, mut bytes) = (TempDir::new().unwrap(), Vec::new());
    let mut world = World::new(Config::default()).unwrap();
    world.build((0, 0), Source::new(East, Kind(0))).unwrap();
    world.build((1, 0), Station::new(Port::new().with_credit(None, u64::MAX))).unwrap();
    world.save(&mut bytes);
    fs::write(folder.path().join("game"), bytes).unwrap();
    let report = |options: &[&str]| -> Value {
        let arguments = [&["run", "game", "--json", "--ticks"], options].concat();
        serde_json::from_str(&printed(&folder, &arguments)).unwrap()
    };

    let (short, long) = (report(&["100"]), report(&["10000"]));
    assert_eq!(short["memory_bytes"], long["memory_bytes"]);
    assert_eq!(report(&["10000", "--save", "later"])["hash"], long["hash"]);
    let (later, mut arrivals) = (fs::read(folder.path().join("later")).unwrap(), Vec::new());
    World::load(&later, &Registry::default()).unwrap().take_arrivals(&mut arrivals);
    assert!(arrivals.len() > 1000 && long["items"]["consumed"] == arrivals.len());
}

#[test]
fn a_game_that_was_told_of_a_jam_finds_its_end_in_the_save() {
    let (folder, mut bytes) = (TempDir::new().unwrap(), Vec::new());
    let mut world = World::new(Config::default()).unwrap();
    world.subscribe(Topics::ALL);
    world.build((0, 0), Source::new(East, Kind(0))).unwrap();
    world.build((1, 0), Belt::new(East)).unwrap();
    world.step_by(300);
    world.build((2, 0), Sink::new()).unwrap();
    world.save(&mut bytes);
    fs::write(folder.path().join("game"), bytes).unwrap();
    printed(&folder, &["run", "game", "--save", "game"]);

    let later = fs::read(folder.path().join("game")).unwrap();
    let later = World::load(&later, &Registry::default()).unwrap();
    let told: Vec<_> = later.events().iter().map(|event| event.what).collect();
    assert!(matches!(told[..], [Happening::Jammed { .. }, Happening::Flowing { .. }]), "{told:?}");
    assert_eq!(later.topics(), Topics::ALL);
}
