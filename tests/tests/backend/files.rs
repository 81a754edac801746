//! Saves and logs that are cut short, damaged, newer or forged.

use std::hint::black_box;

use beltwork::Direction::{East, North, South};
use beltwork::{
    Command, Config, Exits, Join, LoadError, Log, Machine, Rect, Registry, Snapshot, Tile,
    Transform, Transforms, World,
};
use beltwork_tests::random::{Dice, Scripts, Theme, check};
use beltwork_tests::{
    Edit, Pair, Processor, Program, Recipe, Rogue, Sink, Sorter, Station, apply, registry,
};

use crate::backend::maps::{COPPER, GRID, IRON, laid, laid_with, transformer};
use crate::seal::sealed;

const VERSION: std::ops::Range<usize> = 8..12;
const LENGTH: std::ops::Range<usize> = 12..20;
/// The bytes of the magic that name the sort of file.
const NAME: std::ops::Range<usize> = 0..6;

fn factory() -> Pair {
    let mut config = Config::default();
    (config.join, config.items_per_tile) = (Join::SideLoad, 2);
    let recipe = Recipe {
        needs: vec![(IRON.kind(), 2)],
        makes: vec![(COPPER, 1)],
        seconds: 0.4,
        ..Recipe::default()
    };
    let rogue = Rogue { dice: Dice::new(1), tick: 0.1, is_restless: false };
    laid_with(
        &config,
        "S+gWAk
         .O>P..
         .v..>v
         >>v.R<
         ^<<...",
        &[
            ('W', transformer(&[Transform::Wait(0.7), Transform::Become(IRON.with_payload(9))])),
            ('A', Station::new(&[East], Program::Assembler(recipe.into())).into()),
            ('k', Sink { rate: Some(0.5), ..Sink::default() }.into()),
            ('O', Station::new(&[East, South], Program::Sorter(Sorter::new(1, 0.1, 0.3))).into()),
            ('R', Processor::new(North, Program::Rogue(rogue)).into()),
        ],
    )
}

/// A command of every sort that the tile model has.
fn commands() -> Vec<Command> {
    let (port, belt, spare) = (Tile::new(3, 1), Tile::new(2, 1), Tile::new(0, 2));
    let edits = [
        Edit::pack(IRON),
        Edit::SetPower(GRID, 0.5),
        Edit::Grant(port, Some(IRON.kind()), 2),
        Edit::Send(port, COPPER, 2, Exits::ANY),
        Edit::Meter(belt, true),
        Edit::Take(belt),
        Edit::Clear(belt),
        Edit::Put(belt, IRON),
        Edit::build(spare, Station::new(&[], Program::Sorter(Sorter::new(1, 0.0, 0.0)))),
        Edit::Reconfigure(spare, Station::new(&[], Program::Storage(1)).into()),
        Edit::Rotate(spare),
        Edit::Remove(spare),
    ];
    edits.iter().map(Edit::to_engine).collect()
}

/// The factory in mid-flow, with jams, jobs and unread events.
fn save() -> Vec<u8> {
    let (mut world, mut bytes) = (factory().world, Vec::new());
    world.apply(&commands()).unwrap();
    world.step_by(200);
    world.save_with(b"names", &mut bytes);
    bytes
}

fn log() -> Vec<u8> {
    let (mut log, mut bytes) = (Log::default(), Vec::new());
    log.record(1, 0, commands());
    log.record(
        2,
        1,
        [Command::Connect(Tile::new(0, 0), East), Command::Disconnect(Tile::new(0, 0), East)],
    );
    log.save(&mut bytes);
    bytes
}

type Loader = fn(&[u8], &Registry) -> Option<LoadError>;

/// The save and the log, each with a way to learn why it does not load.
fn files() -> [(Vec<u8>, Loader); 2] {
    [
        (save(), |bytes, registry| World::load(bytes, registry).err()),
        (log(), |bytes, registry| Log::load(bytes, registry).err()),
    ]
}

#[test]
fn a_whole_file_loads_and_ends_with_its_crc_32() {
    for (bytes, load) in files() {
        assert_eq!(load(&bytes, &registry()), None);
        assert_eq!(sealed(bytes.clone()), bytes);
    }
    assert_eq!(World::load_with(&save(), &registry()).unwrap().1, b"names");
}

#[test]
fn a_file_that_is_cut_anywhere_is_truncated() {
    for (bytes, load) in files() {
        for length in 0..bytes.len() {
            assert_eq!(load(&bytes[..length], &registry()), Some(LoadError::Truncated), "{length}");
        }
    }
}

#[test]
fn a_file_with_any_bit_flipped_or_a_byte_added_is_refused() {
    for (bytes, load) in files() {
        for (index, bit) in (0..bytes.len()).flat_map(|index| (0..8).map(move |bit| (index, bit))) {
            let mut flipped = bytes.clone();
            flipped[index] ^= 1 << bit;
            let expected = match index {
                _ if NAME.contains(&index) => LoadError::WrongFormat,
                _ if LENGTH.contains(&index) && flipped[index] > bytes[index] => {
                    LoadError::Truncated
                }
                _ => LoadError::Damaged,
            };
            assert_eq!(load(&flipped, &registry()), Some(expected), "bit {bit} of byte {index}");
        }
        assert_eq!(load(&[&bytes[..], &[0]].concat(), &registry()), Some(LoadError::Damaged));
    }
}

#[test]
fn a_file_of_another_sort_is_told_from_a_damaged_one() {
    let [(save, load_save), (log, load_log)] = files();
    for error in [
        load_save(&log, &registry()),
        load_log(&save, &registry()),
        load_save(b"map = 1", &registry()),
    ] {
        assert_eq!(error, Some(LoadError::WrongFormat));
    }
    assert_eq!([&save[..], &log, b""].map(World::is_save), [true, false, false]);
}

#[test]
fn a_file_from_a_later_release_names_its_version() {
    for (mut bytes, load) in files() {
        bytes[VERSION].copy_from_slice(&77u32.to_le_bytes());
        assert_eq!(load(&sealed(bytes), &registry()), Some(LoadError::Newer(77)));
    }
}

#[test]
fn every_type_of_machine_that_is_not_registered_is_named() {
    let unknown = |error| match error {
        Some(LoadError::UnknownMachines { names, .. }) => names,
        other => panic!("{other:?}"),
    };
    let [(save, load_save), (log, load_log)] = files();
    assert_eq!(unknown(load_save(&save, &Registry::default())), [Rogue::NAME, Sorter::NAME]);
    assert_eq!(unknown(load_save(&save, &Registry::default().with::<Rogue>())), [Sorter::NAME]);
    assert_eq!(unknown(load_log(&log, &Registry::default())), [Sorter::NAME]);
}

#[test]
fn a_machine_that_is_newer_than_the_registered_one_is_named() {
    let (mut bytes, name) = (save(), Sorter::NAME.as_bytes());
    let version = bytes.windows(name.len()).position(|it| it == name).unwrap() + name.len();
    bytes[version] += 1;
    let error = World::load(&sealed(bytes), &registry()).unwrap_err();
    assert!(
        matches!(error, LoadError::BadMachine { name, version: 2, .. } if name == Sorter::NAME)
    );
}

#[test]
fn an_item_that_a_processor_without_power_holds_is_loaded_where_it_stood() {
    let wait = Program::Transformer(vec![Transform::Wait(9.0)]);
    let press = Processor { power: Some(GRID), ..Processor::new(East, wait) };
    let (mut pair, mut bytes) = (laid("S>W>K", &[('W', press.into())]), Vec::new());
    pair.run(100);
    pair.apply(&[Edit::SetPower(GRID, 0.0)]);
    pair.world.save(&mut bytes);
    pair.world = World::load(&bytes, &registry()).unwrap();
    pair.apply(&[Edit::SetPower(GRID, 1.0)]);
    pair.run(600);
    assert_eq!(pair.world.delivered((4, 0)), Some(vec![(IRON.kind(), 1)]));
}

#[test]
fn an_empty_snapshot_is_refused_and_changes_nothing() {
    let mut world = factory().world;
    let hash = world.state_hash();
    assert!(world.restore(&Snapshot::default()).is_err());
    assert_eq!(world.state_hash(), hash);
}

/// Uses a world as a game would, and panics unless it keeps its items and can be saved again.
fn exercise(mut world: World) {
    let (mut tiles, mut bytes) = (Vec::new(), Vec::new());
    world.view_tiles(Rect::EVERYWHERE, &mut tiles);
    tiles.truncate(50);
    for ticks in [0, 1, 12] {
        world.step_by(ticks);
        world.view(Rect::EVERYWHERE, 0.5, &mut Vec::new());
        world.summarise(Rect::EVERYWHERE, &mut Vec::new());
        tiles.iter().for_each(|it| _ = black_box(world.why_stuck(it.tile)));
    }
    world.validate().unwrap();
    let stats = world.stats();
    assert_eq!(stats.created, stats.consumed + stats.removed + stats.live);
    world.save(&mut bytes);
    assert_eq!(World::load(&bytes, &registry()).map(|it| it.state_hash()), Ok(world.state_hash()));
}

/// Each byte of a file in turn, changed in a few ways and sealed.
fn forgeries(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..bytes.len() - 4).flat_map(move |index| {
        let byte = bytes[index];
        [0, 0x7f, 0xff, byte.wrapping_add(1), byte.wrapping_sub(1)].map(|forged| {
            let mut bytes = bytes.to_vec();
            bytes[index] = forged;
            sealed(bytes)
        })
    })
}

#[test]
fn a_save_with_any_byte_forged_is_refused_or_runs() {
    let (bytes, registry) = (save(), registry());
    let worlds = forgeries(&bytes).filter_map(|it| World::load(&it, &registry).ok());
    assert!(worlds.map(exercise).count() > 100, "too few forgeries load");
}

#[test]
fn a_log_with_any_byte_forged_is_refused_or_replays() {
    let (bytes, registry, start) = (log(), registry(), factory().world);
    let replay = |log: Log| {
        let mut world = start.clone();
        // It may claim to have forgotten these ticks.
        _ = log.replay(&mut world, 4);
        exercise(world);
    };
    let logs = forgeries(&bytes).filter_map(|it| Log::load(&it, &registry).ok());
    assert!(logs.map(replay).count() > 100, "too few forgeries load");
}

#[test]
fn a_save_of_any_world_with_a_few_bytes_forged_is_refused_or_runs() {
    use Theme::{Depot, Factory, Harbour, Huddle, Interchange, Jumble, Loops, Rings, Workshop};
    let scripts =
        Scripts(&[Depot, Factory, Harbour, Huddle, Interchange, Jumble, Loops, Rings, Workshop]);
    check(130, (scripts, Dice::any()), |(script, mut dice)| {
        let (mut world, mut bytes) = (World::new(script.config).unwrap(), Vec::new());
        for act in script.acts {
            apply(&mut world, &act.edits);
            world.step_by(act.ticks.into());
        }
        world.save(&mut bytes);
        for _ in 0..40 {
            let mut forged = bytes.clone();
            for _ in 0..dice.pick(&[1, 1, 2, 4]) {
                let (index, any) = (dice.below(bytes.len()), dice.bits() as u8);
                forged[index] = dice.pick(&[0, 1, 0xff, any, bytes[index] ^ 1 << (any % 8)]);
            }
            World::load(&sealed(forged), &registry()).into_iter().for_each(exercise);
        }
    });
}

#[test]
fn a_machine_that_has_taken_a_built_in_ones_name_is_neither_built_nor_loaded() {
    #[derive(Clone)]
    struct Impostor;
    impl Machine for Impostor {
        const NAME: &str = <beltwork::Port as Machine>::NAME;
        fn progress(&mut self, _: beltwork::Item) -> Transforms {
            Transforms::default()
        }
        fn save(&self, _: &mut Vec<u8>) {}
        fn load(_: &[u8], _: u32) -> Option<Self> {
            Some(Self)
        }
    }
    let (mut world, mut bytes) = (laid("P", &[]).world, Vec::new());
    let error = world.build((0, 0), beltwork::Station::new(Impostor)).unwrap_err();
    assert_eq!(error.setting(), "NAME");
    world.save(&mut bytes);
    assert!(World::load(&bytes, &Registry::default().with::<beltwork::Port>()).is_ok());
    let error = World::load(&bytes, &Registry::default().with::<Impostor>()).err();
    let Some(LoadError::AmbiguousMachine { name, .. }) = error else { panic!("{error:?}") };
    assert_eq!(name, "beltwork/port");
}
