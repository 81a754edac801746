//! A furnace that smelts whichever ore it is fed, burns coal, and is upgraded while it works.

use beltwork::Direction::{East, South};
use beltwork::{Assembler, Command, Config, Kind, MachineStatus, Recipe, Sink, Source, Station};
use beltwork::{Topics, World};

const IRON_ORE: Kind = Kind(0);
const COPPER_ORE: Kind = Kind(1);
const COAL: Kind = Kind(2);
const IRON: Kind = Kind(3);
const COPPER: Kind = Kind(4);

const FURNACE: (i32, i32) = (1, 1);

fn furnace(speed: f64) -> Station {
    let machine = Assembler::from(Recipe::new(4.0).needs(IRON_ORE, 1).makes(IRON, 1))
        .or(Recipe::new(4.0).needs(COPPER_ORE, 1).makes(COPPER, 1))
        .fuel(COAL, 10.0)
        .speed(speed);
    Station::new(machine).facing(East)
}

fn main() -> Result<(), beltwork::Error> {
    //  C
    // AFZ
    let mut world = World::new(Config::default())?;
    world.subscribe(Topics::PRODUCTION);
    world.apply(&[
        Command::build((0, 1), Source::cycling(East, [IRON_ORE, COPPER_ORE])),
        Command::build((1, 0), Source::new(South, COAL).count(2)),
        Command::build(FURNACE, furnace(1.0)),
        Command::build((2, 1), Sink::new()),
    ])?;
    let activity = |world: &World| world.activity(FURNACE).expect("it has a machine");

    // Halfway through its first craft, the upgrade keeps the half that is done.
    world.step_by(122);
    world.apply(&[Command::adjust(FURNACE, furnace(2.0))])?;
    assert_eq!(activity(&world).status, MachineStatus::Working);
    assert!((activity(&world).progress - 0.5).abs() < 0.01);
    world.step_by(62);
    assert_eq!(world.delivered((2, 1)), Some(vec![(IRON, 1)]));

    // Two lumps of coal last for 20 seconds. The first craft burnt 4, as it began at the old speed,
    // which leaves enough for eight more.
    world.step_by(3000);
    assert_eq!(activity(&world).status, MachineStatus::ShortOf(COAL));
    assert_eq!(world.delivered((2, 1)), Some(vec![(IRON, 5), (COPPER, 4)]));

    let mut production = Vec::new();
    world.production(None, &mut production);
    for counts in production {
        println!("kind {}: {} made, {} used", counts.kind.0, counts.made, counts.used);
    }
    Ok(())
}

#[test]
fn it_smelts_until_the_coal_runs_out() {
    main().unwrap();
}
