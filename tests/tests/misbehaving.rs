//! A game's machines that panic, or that take a name which is not theirs.

use std::panic::{AssertUnwindSafe, catch_unwind};

use beltwork::Direction::East;
use beltwork::{
    Belt, Command, Config, Curve, Item, Kind, Log, Machine, Registry, Snapshot, Source, Station,
    Storage, Store, Transforms, World, free,
};

#[derive(Clone)]
struct Broken;

impl Machine for Broken {
    const NAME: &str = "test/broken";

    fn progress(&mut self, _: Item) -> Transforms {
        panic!("an item")
    }

    fn receive(&mut self, _: &[u8], _: &mut Store) {
        panic!("a message")
    }

    fn save(&self, _: &mut Vec<u8>) {}

    fn load(_: &[u8], _: u32) -> Option<Self> {
        Some(Self)
    }
}

fn panics(call: impl FnOnce()) -> bool {
    catch_unwind(AssertUnwindSafe(call)).is_err()
}

#[test]
fn a_world_that_has_panicked_says_so_and_is_not_saved_until_it_is_restored() {
    let mishaps: [fn(&mut World); 2] =
        [|world| world.step_by(99), |world| _ = world.apply(&[Command::message((2, 0), [1])])];
    for mishap in mishaps {
        let (mut world, mut snapshot) =
            (World::new(Config::default()).unwrap(), Snapshot::default());
        world.build((0, 0), Source::new(East, Kind(0))).unwrap();
        world.build((1, 0), Belt::new(East)).unwrap();
        world.build((2, 0), Station::new(Broken)).unwrap();
        world.step_by(9);
        world.snapshot(&mut snapshot);
        let mut good = Vec::new();
        world.save(&mut good);

        assert!(!world.is_poisoned() && panics(|| mishap(&mut world)) && world.is_poisoned());
        let mut autosave = good.clone();
        assert!(
            panics(|| world.save(&mut autosave)) && autosave == good && world.validate().is_err()
        );
        world.restore(&snapshot).unwrap();
        world.save(&mut autosave);
        assert!(autosave == good && world.validate().is_ok());
    }
}

#[test]
fn a_free_form_world_that_has_panicked_is_not_saved_either() {
    let mut world = free::World::new(Config::default()).unwrap();
    let source = world.place([0.0; 3], Source::new(None, Kind(0))).unwrap();
    let station = world.place([1.0; 3], Station::new(Broken)).unwrap();
    let belt = free::Belt::new(Curve::line([0.0; 3], [1.0; 3]));
    world.lay(source.port(0), belt, station.port(0)).unwrap();
    let mut told = world.clone();
    assert!(panics(|| world.step_by(99)) && panics(|| world.save(&mut Vec::new())));
    assert!(panics(|| _ = told.apply(&[free::Command::Message(station, [1].into())])));
    assert!(told.is_poisoned());
}

/// Panics when it is cloned, once it has taken an item.
struct Unclonable(bool);

impl Clone for Unclonable {
    fn clone(&self) -> Self {
        assert!(!self.0, "a clone");
        Self(false)
    }
}

impl Machine for Unclonable {
    const NAME: &str = "test/unclonable";

    fn progress(&mut self, _: Item) -> Transforms {
        self.0 = true;
        Transforms::default()
    }

    fn save(&self, _: &mut Vec<u8>) {}

    fn load(_: &[u8], _: u32) -> Option<Self> {
        None
    }
}

#[test]
fn a_snapshot_that_a_panic_left_half_written_gives_a_poisoned_world() {
    let (mut world, mut snapshot) = (World::new(Config::default()).unwrap(), Snapshot::default());
    world.build((0, 0), Source::new(East, Kind(0))).unwrap();
    world.build((1, 0), Belt::new(East)).unwrap();
    world.build((2, 0), Station::new(Unclonable(false))).unwrap();
    world.snapshot(&mut snapshot);
    world.step_by(99);
    assert!(panics(|| world.snapshot(&mut snapshot)) && !world.is_poisoned());
    world.restore(&snapshot).unwrap();
    assert!(world.is_poisoned());
}

/// It saves what a storage for nine items does.
#[derive(Clone)]
struct Impostor;

impl Machine for Impostor {
    const NAME: &str = Storage::NAME;

    fn progress(&mut self, _: Item) -> Transforms {
        Transforms::default()
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        Storage::new(9).save(bytes);
    }

    fn load(_: &[u8], _: u32) -> Option<Self> {
        Some(Self)
    }
}

#[test]
fn a_machine_with_a_built_in_name_is_refused_from_a_saved_log_as_it_was_at_first() {
    let batch = [Command::build((0, 0), Station::new(Impostor))];
    let (mut world, mut log, mut bytes) =
        (World::new(Config::default()).unwrap(), Log::default(), Vec::new());
    let error = world.apply(&batch).unwrap_err();
    log.record(0, 0, batch);
    log.save(&mut bytes);
    let refused = Log::load(&bytes, &Registry::default()).unwrap().replay(&mut world, 1).unwrap();
    assert_eq!(Vec::from_iter(refused.into_iter().map(|it| it.error)), [error]);
    assert!(world.part((0, 0)).is_none());
}
