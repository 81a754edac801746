//! A save by the default name. This changes the current folder, so no other test of the viewer may
//! use a relative path.

use std::fs;

use beltwork::{Config, World};
use beltwork_sandbox::{Action, Input};
use beltwork_scenarios::Scenario;
use beltwork_viewer::{SaveFile, Viewer};

#[test]
fn a_file_that_the_player_never_named_is_replaced_only_when_asked_twice() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    fs::write("mill.save", "last week's work").unwrap();
    let scenario = Scenario::empty(Config::default(), &[]).unwrap();
    let mut sandbox = Viewer::new(scenario, SaveFile::after("mill.toml".as_ref()), [800.0, 600.0]);

    let outcomes = [(); 3].map(|()| {
        sandbox.handle(Input::Key(Action::Save));
        (World::is_save(&fs::read("mill.save").unwrap()), sandbox.notice().unwrap().is_error)
    });
    assert_eq!(outcomes, [(false, true), (true, false), (true, false)]);
}
