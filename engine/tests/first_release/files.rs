//! Saves, snapshots and logs.

use beltwork::Direction::East;
use beltwork::*;

use crate::machines::Counter;
use crate::{MAINS, ORE, at, belt, row};

/// Has the name of [`Counter`], and a later version.
#[derive(Clone)]
struct Successor;

impl Machine for Successor {
    const NAME: &str = Counter::NAME;
    const VERSION: u32 = 2;

    fn progress(&mut self, _: Item) -> Transforms {
        Transforms::default()
    }

    fn save(&self, _: &mut Vec<u8>) {}

    fn load(_: &[u8], _: u32) -> Option<Self> {
        Some(Self)
    }
}

fn running(machine: impl Machine) -> World {
    let processor = Processor::new(East, machine);
    let mut world = row([Source::new(East, ORE).into(), processor.into(), belt()]);
    world.step_by(30);
    world
}

fn saved(world: &World) -> Vec<u8> {
    let mut bytes = Vec::new();
    world.save(&mut bytes);
    bytes
}

fn registry() -> Registry {
    Registry::default().with::<Counter>()
}

#[test]
fn a_loaded_world_goes_on_as_the_saved_one_does() {
    let (mut world, mut bytes) = (running(Counter(0)), Vec::new());
    world.save_with(b"score", &mut bytes);
    assert!(World::is_save(&bytes));
    let (mut loaded, extra) = World::load_with(&bytes, &registry()).unwrap();
    world.step_by(30);
    loaded.step_by(30);
    assert_eq!((saved(&loaded), extra), (saved(&world), &b"score"[..]));
}

#[test]
fn a_file_that_is_not_sound_is_refused() {
    let bytes = saved(&running(Counter(0)));
    let error = |bytes: &[u8]| World::load(bytes, &registry()).unwrap_err();
    assert_eq!(error(b"map = \"A>>>Z\"\n# This is a scenario.\n"), LoadError::WrongFormat);
    assert_eq!(error(&bytes[..bytes.len() / 2]), LoadError::Truncated);
    assert_eq!(error(&[&bytes[..], b"more"].concat()), LoadError::Damaged);
    assert!(LoadError::Newer(77).to_string().contains("77"));
    assert!(LoadError::Invalid("the score").to_string().contains("the score"));
}

#[test]
fn a_machine_that_cannot_be_loaded_is_named() {
    let bytes = saved(&running(Successor));
    let error = |registry| World::load(&bytes, &registry).unwrap_err();
    assert!(matches!(
        error(Registry::default()),
        LoadError::UnknownMachines { names, .. } if names == [Counter::NAME]
    ));
    assert!(matches!(
        error(registry()),
        LoadError::BadMachine { name, version: 2_u32, .. } if name == Counter::NAME
    ));
    assert!(matches!(
        error(registry().with::<Successor>()),
        LoadError::AmbiguousMachine { name, .. } if name == Counter::NAME
    ));
}

#[test]
fn a_restored_world_is_as_it_was() {
    let (mut world, mut snapshot) = (running(Counter(0)), Snapshot::default());
    assert!(world.restore(&snapshot).is_err());
    let hash: u64 = world.state_hash();
    world.snapshot(&mut snapshot);
    world.step_by(30);
    world.restore(&snapshot).unwrap();
    assert_eq!((snapshot.tick(), world.state_hash()), (Some(30), hash));
}

#[test]
fn a_log_is_sent_merged_and_replayed() {
    let (build, bad) = ([Command::build(at(0), belt())], [Command::SetPower(MAINS, 2.0)]);
    let (mut log, mut theirs, mut bytes) = (Log::default(), Log::default(), Vec::new());
    log.record(3, 0, build.clone());
    theirs.record(5, 1, bad.to_vec());
    Log::save(&theirs, &mut bytes);
    assert_eq!(log.merge(Log::load(&bytes, &registry()).unwrap()), Some(5));
    assert_eq!(Vec::from_iter(log.batches()), [(3_u64, 0_u32, &build[..]), (5, 1, &bad[..])]);
    assert_eq!(Vec::from_iter(log.at(3)), [(0_u32, &build[..])]);

    let mut world = row([]);
    let refusal: Refusal = log.replay(&mut world, 10).unwrap().remove(0);
    assert_eq!((refusal.tick, refusal.player, refusal.error.command()), (5_u64, 1_u32, Some(0)));
    assert_eq!((world.tick(), world.parts().len()), (10, 1));

    log.forget_before(4);
    assert_eq!(log.first_tick(), Some(5));
}
