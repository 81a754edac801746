//! Saving, loading and quitting.

use std::fs;
use std::path::{Path, PathBuf};

use beltwork::Direction::East;
use beltwork::{Belt, Command, Config, Kind, Port, Sink, Source, Station, Topics, World};
use beltwork_sandbox::{Action, Tool};
use beltwork_scenarios::Scenario;
use beltwork_viewer::SaveFile;
use tempfile::TempDir;

use crate::sandbox::player::{Player, scenario};

/// Has joined a source to a sink, and not yet saved.
fn builder() -> (Player, PathBuf, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("line.save");
    let file = SaveFile::named(&path, Path::new("line.toml")).unwrap();
    let mut player = Player::of(scenario("", "A.."), file);
    player.takes(Tool::Sink).drags(&[(2, 0)]).takes(Tool::Belt).drags(&[(0, 0), (2, 0)]);
    (player, path, folder)
}

#[test]
fn a_save_has_the_deliveries_and_no_trace_of_the_pointer() {
    let (mut player, path, _folder) = builder();
    player.hovers((1, 0)).waits(5).key(Action::Save);
    let saved = Scenario::open(path).unwrap();
    assert_eq!(saved.deliveries()["2,0"]["log"], player.delivered());
    assert_eq!(saved.world().state_hash(), player.0.world().state_hash());
    assert_eq!(saved.world().meter((1, 0)), None);
}

#[test]
fn a_games_save_keeps_all_that_the_game_has_yet_to_read() {
    let mut game = World::new(Config::default()).unwrap();
    game.subscribe(Topics::ARRIVED | Topics::JAMS);
    game.apply(&[
        Command::build((0, 0), Source::new(East, Kind(0))),
        Command::build((1, 0), Belt::new(East)),
        Command::build((2, 0), Station::new(Port::new()).facing(East)),
        Command::build((3, 0), Sink::new()),
        Command::grant((2, 0), Kind(0), 20),
    ])
    .unwrap();
    (0..120).for_each(|_| game.step());
    let (folder, mut bytes) = (tempfile::tempdir().unwrap(), Vec::new());
    let path = folder.path().join("game.save");
    game.save(&mut bytes);
    fs::write(&path, bytes).unwrap();

    let mut player = Player::of(Scenario::open(&path).unwrap(), SaveFile::after(&path));
    player.waits(5).key(Action::Save);
    (game.tick()..player.0.world().tick()).for_each(|_| game.step());
    let unread = |world: &mut World| {
        let (mut arrivals, mut events) = (Vec::new(), Vec::new());
        world.take_arrivals(&mut arrivals);
        world.take_events(&mut events);
        (arrivals, events)
    };
    let saved = unread(Scenario::open(&path).unwrap().world_mut());
    assert_eq!(saved.0.len(), 20);
    assert_eq!(saved, unread(&mut game));
}

#[test]
fn loading_asks_before_it_loses_edits() {
    let (mut player, _path, _folder) = builder();
    player.key(Action::Save).removes(&[(2, 0)]).key(Action::Load);
    assert!(player.error().unwrap().contains("unsaved edits"));
    assert_eq!(player.key(Action::Pause).key(Action::Load).sees(), "A>");
    assert_eq!(player.key(Action::Load).sees(), "A>Z");
    assert_eq!(player.key(Action::Undo).sees(), "A>Z");
}

#[test]
fn a_named_save_is_replaced_at_once_only_by_the_world_that_came_from_it() {
    let (mut player, path, _folder) = builder();
    player.key(Action::Save);
    let work = fs::read(&path).unwrap();
    let start =
        |world: &Path| Player::of(scenario("", ">"), SaveFile::named(&path, world).unwrap());

    let mut player = start(Path::new("line.toml"));
    assert!(player.key(Action::Save).error().unwrap().contains("Save again to replace it"));
    assert_eq!(fs::read(&path).unwrap(), work);
    assert_eq!(player.key(Action::Load).key(Action::Save).error(), None);
    assert_eq!(start(&path).key(Action::Save).error(), None);
    assert_ne!(fs::read(&path).unwrap(), work);
}

#[test]
fn quitting_asks_only_while_there_are_unsaved_edits() {
    let (mut player, _path, _folder) = builder();
    assert!(!player.key(Action::Quit).waits(10).key(Action::Quit).0.is_on(Action::Quit));
    assert!(player.key(Action::Save).key(Action::Quit).0.is_on(Action::Quit));
}

#[test]
fn a_load_that_fails_keeps_the_world_and_its_undo() {
    let (mut player, path, _folder) = builder();
    assert!(player.key(Action::Load).error().unwrap().contains("cannot be read"));
    player.key(Action::Save);
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    assert!(player.key(Action::Load).error().unwrap().ends_with("the file is cut short"));
    assert_eq!(player.key(Action::Undo).sees(), "A.Z");
}

#[test]
fn a_save_that_fails_says_so_and_leaves_the_edits_unsaved() {
    let (mut player, path, _folder) = builder();
    fs::create_dir(path).unwrap();
    let error = player.key(Action::Save).error().unwrap();
    assert!(error.starts_with("Not saved: cannot write") && error.contains("it is a folder"));
    assert!(!player.key(Action::Quit).0.is_on(Action::Quit));
}

#[test]
fn only_a_save_is_ever_written_over_by_its_own_world() {
    let (mut player, save, folder) = builder();
    player.key(Action::Save);
    assert_eq!(SaveFile::after(&save).path(), save);

    let blueprint = r#"{ "blueprint": { "entities": [] } }"#;
    for (name, contents, instead, sort) in [
        ("mill.toml", "map = '>'", "mill.save", "scenario"),
        ("mill.save", blueprint, "mill.save.save", "blueprint"),
    ] {
        let world = folder.path().join(name);
        fs::write(&world, contents).unwrap();
        assert_eq!(SaveFile::after(&world).path(), Path::new(instead));
        let refusal = format!("{:#}", SaveFile::named(&world, &world).unwrap_err());
        assert!(refusal.contains(&format!("it is the {sort} itself")), "{refusal}");
    }
}
