//! Tests that count the turns in a tick, which the public API does not show.
//!
//! They check that a part with nothing to do stays asleep.

use crate::Direction::{East, North, South, West};
use crate::{
    Assembler, Belt, Command, Config, Connector, Inserter, Kind, PowerGroup, Processor, Sink,
    Source, Station, Transform, Transformer, World,
};

const ORE: Kind = Kind(0);

/// ```text
/// S>>P>>>+>>+>>K     The sink has no power, and the inserters have a full assembler,
///   i i  ^  v        an assembler of another recipe, and a jammed belt to drop on.
///   A A  S  viS
/// ```
#[test]
fn nothing_has_a_turn_in_a_factory_that_has_come_to_a_stop() {
    let mut world = World::new(Config::default()).unwrap();
    let belt = |x: i32| Command::build((x, 0), Belt::new(East).speed([3.75, 1.0][x as usize % 2]));
    let assembler = |kind| Station::new(Assembler::new(0.5).needs(kind, 1).makes(Kind(2), 1));
    let mut batch: Vec<_> = (1..13).map(belt).collect();
    batch.extend([
        Command::build((0, 0), Source::new(East, ORE)),
        Command::build((3, 0), Processor::new(East, Transformer::new([Transform::Wait(0.1)]))),
        Command::build((2, 1), Inserter::new(South)),
        Command::build((2, 2), assembler(ORE)),
        Command::build((4, 1), Inserter::new(South)),
        Command::build((4, 2), assembler(Kind(1))),
        Command::build((7, 1), Belt::new(North)),
        Command::build((7, 2), Source::new(North, ORE).rate(2.0)),
        Command::build((10, 0), Connector::new([East, South])),
        Command::build((10, 1), Belt::new(South)),
        Command::build((10, 2), Belt::new(South)),
        Command::build((11, 2), Inserter::new(West)),
        Command::build((12, 2), Source::new(South, ORE)),
        Command::build((13, 0), Sink::new().power(PowerGroup(1))),
        Command::SetPower(PowerGroup(1), 0.0),
    ]);
    world.apply(&batch).unwrap();
    let mut turns_in = |ticks| {
        let turns = (0..ticks).map(|_| {
            world.step();
            world.sim.scheduler.last_work()
        });
        turns.sum::<u64>()
    };
    assert!(turns_in(6000) > 100);
    assert_eq!(turns_in(6000), 0);
}
