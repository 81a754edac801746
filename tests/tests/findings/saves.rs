//! Short saves that stand for much. They are written here byte by byte, as `docs/saves.md` says.

use beltwork::Direction::East;
use beltwork::{
    Assembler, Command, Config, Kind, LoadError, Log, Registry, Sink, Station, Tile, World,
};
use beltwork_scenarios::Scenario;

use crate::Alone;
use crate::seal::sealed;

const TOO_SHORT: Option<LoadError> = Some(LoadError::Invalid("its length, for so large a world,"));

/// With no power group: one that faces east, and one that leads east and south.
const BELT: &[u8] = &[0, 0, 1, 1, 0, 0];
const CONNECTOR: &[u8] = &[1, 0, 6, 0, 0, 0, 0];

fn uint(mut number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

fn blob(bytes: &[u8]) -> Vec<u8> {
    [&uint(bytes.len()), bytes].concat()
}

fn saved(world: &World) -> Vec<u8> {
    let mut bytes = Vec::new();
    world.save(&mut bytes);
    bytes
}

/// A save with the default settings and no history, whose body goes on so.
fn forged(layout: &[u8], machines: &[u8]) -> Vec<u8> {
    let empty = saved(&World::new(Config::default()).unwrap());
    // Its counts of chunks, production, machines and extra bytes are dropped, and its checksum.
    let body = [&empty[28..empty.len() - 8], layout, &[0]].concat();
    let lengths = [28 + body.len() + machines.len() + 5, body.len()];
    let [whole, length] = lengths.map(|it| (it as u64).to_le_bytes());
    sealed([&empty[..12], &whole, &length, &body, machines, &[0; 5]].concat())
}

/// A row of chunks, so many apart, each of which starts with so many tiles of one part.
fn row(chunks: usize, apart: usize, tiles: usize, part: &[u8]) -> Vec<u8> {
    let mut layout = uint(chunks);
    for chunk in 0..chunks {
        layout.extend(uint(2 * chunk * apart));
        layout.extend([0, (tiles - 1) as u8, 1]);
        layout.extend(if chunk == 0 { part } else { &[] });
        layout.extend((tiles < 256).then(|| [(255 - tiles) as u8, 0]).into_iter().flatten());
    }
    layout
}

fn refusal(file: &[u8]) -> Option<LoadError> {
    World::load(file, &Registry::default()).err()
}

#[test]
fn a_small_world_that_is_written_here_loads() {
    let _alone = Alone::wait();
    let file = forged(&[row(2, 1, 256, BELT), vec![0; 16]].concat(), &[0]);
    let world = World::load(&file, &Registry::default()).unwrap();
    assert_eq!((world.parts().len(), world.stats().chains), (512, 16));
    assert_eq!(saved(&world), file);
}

#[test]
fn a_short_save_cannot_stand_for_millions_of_belts() {
    let alone = Alone::wait();
    let file = forged(&[row(20_000, 1, 256, BELT), vec![0; 16]].concat(), &[0]);
    assert_eq!(alone.within(32, || refusal(&file)), TOO_SHORT);
}

#[test]
fn a_short_save_cannot_have_room_for_a_vast_number_of_items() {
    let alone = Alone::wait();
    let mut file = forged(&[row(1000, 1, 256, BELT), vec![0; 32]].concat(), &[0]);
    // Items a tile, and lanes.
    file[29..31].copy_from_slice(&[127, 2]);
    let file = sealed(file);
    assert_eq!(alone.within(4, || refusal(&file)), TOO_SHORT);
}

#[test]
fn a_short_save_cannot_stand_for_many_large_parts() {
    let alone = Alone::wait();
    let sink = [3, 0, 0x80, 2, 0x80, 2, 0, 0];
    let file = forged(&[row(1000, 16, 1, &sink), vec![0; 1000]].concat(), &[0]);
    assert_eq!(alone.within(64, || refusal(&file)), TOO_SHORT);
}

#[test]
fn connectors_without_their_state_are_refused_before_they_are_made() {
    let alone = Alone::wait();
    let file = forged(&row(1000, 1, 256, CONNECTOR), &[0]);
    assert_eq!(alone.within(32, || refusal(&file)), Some(LoadError::Invalid("a length")));
}

#[test]
fn a_long_list_or_machine_counts_for_each_of_its_copies() {
    let alone = Alone::wait();
    let port = |kinds: usize| {
        let credits = (0..kinds).flat_map(|kind| [uint(kind), vec![1]].concat());
        let state: Vec<u8> = [vec![0], uint(kinds)].concat().into_iter().chain(credits).collect();
        [blob(b"beltwork/port"), vec![1], blob(&state)].concat()
    };
    let machines = [vec![2], port(0), port(10_000)].concat();
    let stock = [uint(10_000), [0, 0, 1, 1, 0, 1].repeat(5000)].concat();
    let station = |stock: &[u8], machine| [&[5, 0, 1, 1, 0], stock, &[machine]].concat();
    for (part, machine_now) in
        [(station(&stock, 0), 0), (station(&[0], 1), 0), (station(&[0], 0), 1)]
    {
        let works = [&[machine_now][..], &[0; 14]].concat();
        let file = forged(&[row(16, 1, 256, &part), works.repeat(4096)].concat(), &machines);
        assert_eq!(alone.within(100, || refusal(&file)), TOO_SHORT);
    }
}

#[test]
fn a_vast_world_that_would_save_too_short_is_padded_and_loads() {
    let _alone = Alone::wait();
    let mut world = World::new(Config::default()).unwrap();
    let sink = |place: i32| Command::build((256 * place, 0), Sink::new().size(256, 256));
    world.apply(&Vec::from_iter((0..22).map(sink))).unwrap();
    let file = saved(&world);
    assert_eq!(file.len(), 28 + (22 * 65_536 - (1 << 20)) / 8 + 6);
    assert_eq!(World::load(&file, &Registry::default()).unwrap().state_hash(), world.state_hash());

    let (mut spoilt, last) = (file.clone(), file.len() - 7);
    spoilt[last] = 1;
    assert_eq!(refusal(&sealed(spoilt)), Some(LoadError::Invalid("a length")));
}

#[test]
fn padding_that_is_not_needed_and_a_chunk_that_is_out_of_place_are_refused() {
    let _alone = Alone::wait();
    assert_eq!(refusal(&forged(&[0, 0], &[0])), Some(LoadError::Invalid("a length")));
    let twice = forged(&row(2, 0, 1, BELT), &[0]);
    assert_eq!(refusal(&twice), Some(LoadError::Invalid("the order of chunks")));
    let beyond = forged(&row(2, 1 << 30, 1, BELT), &[0]);
    assert_eq!(refusal(&beyond), Some(LoadError::Invalid("a chunk's place")));
}

#[test]
fn an_endless_source_cannot_have_a_count_of_items_left() {
    let _alone = Alone::wait();
    let source = [&[2, 0, 1, 1, 1][..], &[0; 13]].concat();
    let with_state = |state: &[u8]| forged(&[&row(1, 1, 1, &source), state].concat(), &[0]);
    assert_eq!(refusal(&with_state(&[0; 7])), None);
    let spent = with_state(&[0, 0, 1, 0, 0, 0, 0, 0]);
    assert_eq!(refusal(&spent), Some(LoadError::Invalid("a source's count")));
}

/// A scenario's save with one name, and with these commands pending.
fn with_events(name: &str, commands: &[Command]) -> Result<Scenario, String> {
    let (mut log, mut packed, mut file) = (Log::default(), Vec::new(), Vec::new());
    commands.iter().for_each(|command| log.record(1, 0, [command.clone()]));
    log.save(&mut packed);
    let names = [&b"beltwork/scenario\0\x01\x01"[..], &blob(name.as_bytes()), &[0; 3]].concat();
    let extra = [names, uint(commands.len()), [1, 0, 0].repeat(commands.len()), blob(&packed)];
    World::new(Config::default()).unwrap().save_with(&extra.concat(), &mut file);
    Scenario::parse("a", &file).map_err(|error| error.to_string())
}

#[test]
fn a_scenarios_save_is_held_to_the_limits_of_its_file() {
    let _alone = Alone::wait();
    let sink = Command::build((0, 0), Sink::new().size(256, 256));
    let good = [sink.clone(), Command::Connect(Tile::new(0, 0), East)];
    assert_eq!(with_events("ore", &good).map(|it| it.pending_events()), Ok(2));
    for (name, commands, expected) in [
        ("ore", vec![sink; 100], "the size of the pending events"),
        ("ore", vec![beltwork::Fill::new(Kind(0)).into()], "a pending event"),
        ("ore", vec![Command::send((0, 0), Kind(0), 1_000_000)], "a pending event"),
        (&"x".repeat(1025), vec![], "the length of a name"),
    ] {
        let message = with_events(name, &commands).unwrap_err();
        assert!(message.contains(expected), "{expected:?} is not in {message:?}");
    }
}

#[test]
fn a_built_in_machine_cannot_have_come_to_settings_that_it_could_not_be_built_with() {
    let _alone = Alone::wait();
    let mut world = World::new(Config::default()).unwrap();
    world.build((0, 0), Station::new(Assembler::new(1.0))).unwrap();
    let file = saved(&world);
    let body = &file[..27 + usize::from(file[20])];
    let layout = &body[saved(&World::new(Config::default()).unwrap()).len() - 8..];
    // Its state has 15 bytes, of which the first is the number of its machine as it is now.
    let mut layout = layout.to_vec();
    let works = layout.len() - 15;
    layout[works] = 1;
    let assembler = |seconds: f64| {
        let state = [&[0, 0][..], &seconds.to_le_bytes()].concat();
        [blob(b"beltwork/assembler"), vec![1], blob(&state)].concat()
    };
    let with = |now| refusal(&forged(&layout, &[vec![2], assembler(1.0), assembler(now)].concat()));
    assert_eq!((with(2.0), with(-1.0)), (None, Some(LoadError::Invalid("a machine's settings"))));
}
