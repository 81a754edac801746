//! `beltwork run --save`, and running a save.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// More ticks than could be run, for a command that must fail before it starts on them.
const FOR_EVER: &str = "--ticks 1e15";

/// A folder that has a scenario, `world.toml`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        let scenario = include_str!("../../../scenarios/files/roadworks.toml");
        fs::write(folder.path("world.toml"), scenario).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_beltwork"));
        command.current_dir(&self.0).arg("run").args(arguments.split(' '));
        command
    }

    fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    fn printed(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.run(arguments);
        assert_eq!((status.code(), String::from_utf8(stderr).unwrap()), (Some(0), String::new()));
        String::from_utf8(stdout).unwrap()
    }

    fn report(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.printed(&format!("{arguments} --json"))).unwrap()
    }

    fn assert_refuses(&self, arguments: &str, expected: &str) {
        let Output { status, stdout, stderr } = self.run(arguments);
        let message = String::from_utf8(stderr).unwrap();
        assert_eq!((status.code(), stdout.len()), (Some(2), 0), "{arguments}");
        assert!(message.contains(expected), "{arguments}: {message}");
    }
}

#[test]
fn a_run_in_three_parts_reports_what_one_run_does() {
    let folder = Folder::new();
    folder.report("world.toml --ticks 100 --save part.toml");
    folder.report("part.toml --ticks 900 --save part.toml");
    let parts = folder.report("part.toml --ticks 2000 --view=-9,-9,99,99");
    let whole = folder.report("world.toml --ticks 3000 --view=-9,-9,99,99");
    for field in ["tick", "hash", "chains", "hand_overs", "items", "sinks", "sold", "visible"] {
        assert_eq!(parts[field], whole[field], "{field}");
    }
    assert_eq!([&parts["ticks_run"], &whole["ticks_run"]], [2000, 3000]);
    assert_eq!(folder.files(), 2);
}

#[test]
fn the_summary_of_a_save_times_only_the_ticks_that_were_run() {
    let folder = Folder::new();
    folder.report("lines --items 8000 --ticks 120 --save a");
    let (looked_at, continued) = (folder.printed("a --ticks 0"), folder.printed("a --ticks 60"));
    assert!(looked_at.contains("600 a second") && !looked_at.contains("µs"), "{looked_at}");
    for expected in ["180 ticks, 3 s of game time, continued from tick 120", "600 a second", "µs"]
    {
        assert!(continued.contains(expected), "{expected:?} is not in:\n{continued}");
    }
}

#[test]
fn a_bad_destination_is_refused_before_the_run() {
    let folder = Folder::new();
    fs::write(folder.path("locked"), "precious").unwrap();
    let mut permissions = fs::metadata(folder.path("locked")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked"), permissions).unwrap();
    for (destination, expected) in [
        ("missing/a", "--save: cannot write missing/a: no file can be made in missing"),
        (".", "it is a folder"),
        ("new/", "it is a folder"),
        ("-", "a save cannot be printed; name a file"),
        ("locked", "it is read-only"),
        ("./world.toml", "it is the scenario itself"),
        (&"long".repeat(100), "--save: cannot write"),
    ] {
        folder.assert_refuses(&format!("world.toml {FOR_EVER} --save {destination}"), expected);
    }
    assert_eq!(folder.files(), 2);
}

#[test]
fn a_scenario_on_standard_input_is_not_written_over() {
    let folder = Folder::new();
    let save_as = |name: &str| {
        let input = File::open(folder.path("world.toml")).unwrap();
        folder.command(&format!("- --ticks 3 --save {name}")).stdin(input).output().unwrap()
    };
    let message = String::from_utf8(save_as("world.toml").stderr).unwrap();
    assert!(message.contains("it is the scenario itself"), "{message}");

    fs::write(folder.path("other"), "not the input").unwrap();
    assert!(save_as("other").status.success());
    assert_eq!(folder.report("other --ticks 0")["tick"], 3);
}

#[test]
fn a_save_is_written_and_replaced_at_a_path_of_over_260_characters() {
    let folder = Folder::new();
    let deep = PathBuf::from_iter(vec!["é-deep".repeat(10); 5]);
    fs::create_dir_all(folder.0.path().join(&deep)).unwrap();
    let save = deep.join("a.save").display().to_string();
    folder.report(&format!("world.toml --ticks 1 --save {save}"));
    folder.report(&format!("{save} --ticks 2 --save {save}"));
    assert_eq!(folder.report(&format!("{save} --ticks 0"))["tick"], 3);
    assert_eq!(fs::read_dir(folder.0.path().join(deep)).unwrap().count(), 1);
}

#[cfg(windows)]
#[test]
fn a_name_that_windows_forbids_or_takes_for_the_scenario_is_refused() {
    let folder = Folder::new();
    let absolute = folder.path("world.toml").canonicalize().unwrap();
    for (destination, expected) in [
        ("what?", "--save: cannot write what?"),
        ("NUL", "--save: cannot write NUL"),
        (r"new\", "it is a folder"),
        (r".\WORLD.TOML", "it is the scenario itself"),
        ("world.toml.", "it is the scenario itself"),
        (absolute.to_str().unwrap(), "it is the scenario itself"),
    ] {
        let output = folder.command("world.toml --ticks 1 --save").arg(destination).output();
        let Output { status, stderr, .. } = output.unwrap();
        let message = String::from_utf8(stderr).unwrap();
        assert!(status.code() == Some(2) && message.contains(expected), "{destination}: {message}");
    }
    assert_eq!(folder.files(), 1);
}

#[cfg(windows)]
#[test]
fn a_save_that_another_program_has_locked_stays_and_the_new_one_is_kept_beside_it() {
    use std::os::windows::fs::OpenOptionsExt;

    /// How C's `fopen` shares a file: others may read and write it, but not replace it.
    const SHARE_READ_AND_WRITE: u32 = 3;

    let folder = Folder::new();
    folder.report("world.toml --ticks 5 --save a");
    let reader = File::options().read(true).share_mode(SHARE_READ_AND_WRITE).open(folder.path("a"));
    let _reader = reader.unwrap();
    let Output { status, stderr, .. } = folder.run("a --ticks 1 --save a");
    assert_eq!(status.code(), Some(1));
    let message = String::from_utf8(stderr).unwrap();
    let (_, kept) = message.trim_end().split_once("the new save is in ").unwrap();
    fs::rename(kept, folder.path("b")).unwrap();
    let tick = |name| folder.report(&format!("{name} --ticks 0"))["tick"].clone();
    assert_eq!(["a", "b"].map(tick), [5, 6]);
}

#[test]
fn a_spoilt_save_is_bad_input_and_replaces_nothing() {
    let folder = Folder::new();
    folder.report("world.toml --ticks 100 --save good");
    let good = fs::read(folder.path("good")).unwrap();
    let mut damaged = good.clone();
    damaged[50] ^= 1;
    for (bytes, expected) in [(&good[..50], "cut short"), (&damaged[..], "damaged")] {
        fs::write(folder.path("bad"), bytes).unwrap();
        let expected = format!("bad: cannot load this save: the file is {expected}");
        folder.assert_refuses("bad --save good", &expected);
    }
    assert_eq!((fs::read(folder.path("good")).unwrap(), folder.files()), (good, 3));
}

#[test]
fn a_save_with_the_name_of_a_factory_is_pointed_out() {
    let folder = Folder::new();
    folder.report("world.toml --ticks 7 --save lines");
    let warning = String::from_utf8(folder.run("lines --items 1 --ticks 0").stderr).unwrap();
    assert!(warning.contains("write ./lines to open the file"), "{warning}");
    assert_eq!(folder.report("./lines --ticks 0")["tick"], 7);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_file_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    fs::create_dir(folder.path("slots")).unwrap();
    symlink("first", folder.path("slots/latest")).unwrap();
    folder.report("world.toml --ticks 1 --save slots/latest");
    assert_eq!(mode("slots/first"), mode("world.toml"));

    fs::set_permissions(folder.path("slots/first"), PermissionsExt::from_mode(0o640)).unwrap();
    folder.report("world.toml --ticks 2 --save slots/latest");
    assert!(folder.path("slots/latest").is_symlink());
    assert_eq!(mode("slots/first"), 0o640);
    assert_eq!(folder.report("slots/first --ticks 0")["tick"], 2);

    symlink("cycle", folder.path("cycle")).unwrap();
    folder.assert_refuses(&format!("world.toml {FOR_EVER} --save cycle"), "cannot write cycle");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_keeps_the_old_save_and_the_report() {
    let folder = Folder::new();
    folder.report("world.toml --ticks 5 --save a");
    // A limit on the size of files stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" run lines --items 9000 --ticks 1 --save a";
    let mut shell = Command::new("sh");
    shell.current_dir(&folder.0).args(["-c", script, env!("CARGO_BIN_EXE_beltwork")]);
    let Output { status, stdout, stderr } = shell.output().unwrap();
    assert_eq!(status.code(), Some(1));
    assert!(String::from_utf8(stderr).unwrap().contains("--save: cannot write a"));
    assert!(String::from_utf8(stdout).unwrap().contains("hash"));
    assert_eq!((&folder.report("a --ticks 0")["tick"], folder.files()), (&5.into(), 2));
}
