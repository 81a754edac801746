//! Worlds that run for days, and for years.

use beltwork::Direction::{East, South};
use beltwork::{
    Assembler, Belt, Command, Config, Connector, Inserter, Kind, PowerGroup, Processor, Rect,
    Registry, Sink, Source, Station, Topics, Transform, Transformer, World,
};

const ORE: Kind = Kind(0);
const GEAR: Kind = Kind(1);
const DAY: u64 = 24 * 60 * 60 * 60;
const OUTLET: PowerGroup = PowerGroup(1);

/// Every sort of timer, credit and odometer, at up to the greatest speed, and all jammed behind a
/// sink without power.
///
/// ```text
/// S>>>P>>C>>K
///  i     v  K
///  A>>>>>>>>K
/// ```
fn jammed_works() -> World {
    let mut world = World::new(Config::default()).unwrap();
    let belts = (1..10).flat_map(|x| [(x, 0), (x, 2)]);
    let speed = |x: i32| [30.0, 2.0, 7.5][x as usize / 2 % 3];
    let mut batch: Vec<_> =
        belts.map(|tile| Command::build(tile, Belt::new(East).speed(speed(tile.0)))).collect();
    let assembler = Assembler::new(0.41).needs(ORE, 1).makes(GEAR, 1);
    batch.extend([
        Command::build((0, 0), Source::new(East, ORE).rate(19.19)),
        Command::build((4, 0), Processor::new(East, Transformer::new([Transform::Wait(0.13)]))),
        Command::build((7, 0), Connector::new([East, South])),
        Command::build((7, 1), Belt::new(South)),
        Command::build((1, 1), Inserter::new(South).rate(1.7)),
        Command::build((1, 2), Station::new(assembler).facing(East)),
        Command::build((10, 0), Sink::new().size(1, 3).rate(7.3).power(OUTLET)),
        Command::SetPower(OUTLET, 0.0),
    ]);
    world.apply(&batch).unwrap();
    world.step_by(6000);
    world
}

/// What is seen and delivered in each second of the minute after the sink gets power.
fn aftermath(mut world: World) -> Vec<String> {
    world.subscribe(Topics::ALL);
    world.apply(&[Command::SetPower(OUTLET, 1.0)]).unwrap();
    let (start, mut seen, mut events) = (world.tick(), Vec::new(), Vec::new());
    let second = |_| {
        world.step_by(60);
        assert_eq!(world.validate(), Ok(()));
        world.view(Rect::EVERYWHERE, 0.5, &mut seen);
        let mut seen: Vec<_> = seen.iter().map(|item| format!("{item:?}")).collect();
        seen.sort();
        world.take_events(&mut events);
        let events: Vec<_> = events.iter().map(|it| (it.tick - start, it.tile, it.what)).collect();
        format!("{seen:?} {events:?} {:?}", world.delivered((10, 0)))
    };
    let seconds = (0..60).map(second).collect();
    assert!(world.stats().consumed > 400, "the jam has not cleared");
    seconds
}

fn assert_a_jam_changes_nothing(ticks: u64) {
    let mut world = jammed_works();
    let expected = aftermath(world.clone());
    world.step_by(ticks);
    let mut bytes = Vec::new();
    world.save(&mut bytes);
    assert_eq!(aftermath(World::load(&bytes, &Registry::default()).unwrap()), expected);
    assert_eq!(aftermath(world), expected);
}

#[test]
fn a_jam_of_two_days_clears_as_one_of_a_minute_does() {
    assert_a_jam_changes_nothing(2 * DAY);
}

#[test]
#[ignore = "takes minutes"]
fn a_jam_of_over_four_billion_ticks_clears_as_one_of_a_minute_does() {
    assert_a_jam_changes_nothing(829 * DAY);
}

/// A save that has another tick. The tick follows the settings, in seven bits to a byte.
fn aged(world: &World, tick: u64) -> World {
    let number = |mut rest: u64| {
        let mut bytes = Vec::new();
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        [bytes, vec![rest as u8]].concat()
    };
    let (old, new, mut bytes) = (number(world.tick()), number(tick), Vec::new());
    world.save(&mut bytes);
    let at = 28 + bytes[28..].windows(old.len()).position(|it| it == old).unwrap();
    bytes.splice(at..at + old.len(), new.iter().copied());
    // The lengths of the file, and of its body.
    for length in bytes[12..28].as_chunks_mut().0 {
        *length = (u64::from_le_bytes(*length) + (new.len() - old.len()) as u64).to_le_bytes();
    }
    World::load(&crate::seal::sealed(bytes), &Registry::default()).unwrap()
}

#[test]
fn a_busy_world_runs_on_as_its_tick_passes_the_powers_of_two() {
    let world = jammed_works();
    let expected = aftermath(world.clone());
    for power in [31, 32, 53] {
        // Jams are looked for on whole seconds.
        let tick = ((1u64 << power) - 1000) / 60 * 60;
        let old = aged(&world, tick);
        assert_eq!(old.tick(), tick);
        assert_eq!(aftermath(old), expected, "about 2^{power}");
    }
}
