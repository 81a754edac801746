//! The command, as far as it goes with no window.

use std::process::Command;

#[test]
fn bad_input_is_reported_before_a_window_opens() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, expected) in [
        ("missing.toml", "missing.toml: cannot be read"),
        ("--view=1,1,1,5", "has no area"),
        ("--view=3e9,0,4e9,9", "lies off the grid"),
        ("--save nowhere/mill.save", "--save: cannot write"),
        ("--items 5", "need a WORLD"),
        ("megabase --new edges", "cannot be used with"),
    ] {
        let mut viewer = Command::new(env!("CARGO_BIN_EXE_beltwork-viewer"));
        viewer.args(arguments.split(' ')).current_dir(&folder).env_remove("DISPLAY");
        let output = viewer.output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(expected), "{arguments}: {message}");
        assert_eq!(output.status.code(), Some(2), "{arguments}");
    }
}
