//! Every setting of a part reads back from the world that it was built in.

use beltwork::Direction::{East, North, South, West};
use beltwork::*;

const ORE: Kind = Kind(3);
const GEAR: Kind = Kind(5);

/// The part as a world with two lanes has it, after a save and a load.
fn built(part: impl Into<Part>) -> Part {
    let mut config = Config::default();
    config.lanes = 2;
    let (mut world, mut bytes) = (World::new(config).unwrap(), Vec::new());
    world.build((0, 0), part).unwrap();
    world.save(&mut bytes);
    World::load(&bytes, &Registry::default()).unwrap().part((0, 0)).unwrap().1.clone()
}

macro_rules! built {
    ($variant:ident, $part:expr) => {
        match built($part) {
            Part::$variant(part) => part,
            other => panic!("{other:?}"),
        }
    };
}

#[test]
fn belts_tunnels_and_crossings() {
    let belt = built!(Belt, Belt::new(West).speed(3.0).join(Join::SideLoad));
    assert_eq!((belt.get_facing(), belt.get_speed()), (Some(West), Some(3.0)));
    assert_eq!((belt.get_join(), Belt::default().get_join()), (Some(Join::SideLoad), None));

    let tunnel = built!(Tunnel, Tunnel::exit(South).speed(4.0).reach(9));
    assert_eq!((tunnel.get_facing(), tunnel.get_speed()), (South, Some(4.0)));
    assert_eq!((tunnel.get_reach(), tunnel.is_exit()), (9, true));
    assert_eq!(built!(Crossing, Crossing::new().speed(1.5)).get_speed(), Some(1.5));
}

#[test]
fn connectors_and_splitters() {
    let it = Connector::new([East, South]).speed(3.0).prefer_in(North).prefer_out(South);
    let it = built!(Connector, it.filter(GEAR, East).filter(ORE, South));
    assert_eq!(Vec::from_iter(it.get_outputs().iter()), [East, South]);
    assert_eq!((it.get_prefer_in(), it.get_prefer_out()), (Some(North), Some(South)));
    assert_eq!(Vec::from_iter(it.get_filter()), [(ORE, South), (GEAR, East)]);
    assert_eq!(it.get_speed(), Some(3.0));

    let it = Splitter::new(North).speed(5.0).prefer_in(Half::Left).prefer_out(Half::Right);
    let it = built!(Splitter, it.filter(ORE, Half::Left));
    assert_eq!((it.get_facing(), it.get_speed()), (North, Some(5.0)));
    assert_eq!((it.get_prefer_in(), it.get_prefer_out()), (Some(Half::Left), Some(Half::Right)));
    assert_eq!(Vec::from_iter(it.get_filter()), [(ORE, Half::Left)]);
}

#[test]
fn sources_sinks_and_inserters() {
    let it = Source::cycling(East, [ORE, GEAR]).rate(2.5).lane(Lane::Right).count(7).delay(0.5);
    let it = built!(Source, it);
    assert_eq!((it.get_facing(), it.get_items()), (Some(East), &[ORE.into(), GEAR.into()][..]));
    assert_eq!((it.get_rate(), it.get_lane()), (Some(2.5), Some(Lane::Right)));
    assert_eq!((it.get_count(), it.get_delay()), (Some(7), 0.5));

    let it = built!(Sink, Sink::new().rate(1.5).lane(Lane::Left));
    assert_eq!((it.get_rate(), it.get_lane()), (Some(1.5), Some(Lane::Left)));

    let it = built!(Inserter, Inserter::new(West).rate(0.5).only(ORE).reach(2));
    assert_eq!((it.get_facing(), it.get_rate()), (West, 0.5));
    assert_eq!((it.get_only(), it.get_reach()), (Some(ORE), 2));
}

#[test]
fn parts_with_machines() {
    let transforms = [Transform::Wait(0.5), Transform::Sell(4)];
    let part = built(Processor::new(South, Transformer::new(transforms)).speed(3.0));
    assert_eq!((part.facing(), part.machine_name()), (Some(South), Some(Transformer::NAME)));
    assert_eq!(part.machine::<Transformer>().unwrap().get_transforms(), transforms);
    assert_eq!(part.machine::<Storage>(), None);
    let processor = built!(Processor, part);
    assert_eq!((processor.get_facing(), processor.get_speed()), (Some(South), Some(3.0)));

    let part = built(Station::sized(2, 1, Storage::new(9)).facing(South).stock(ORE, 4));
    assert_eq!((part.facing(), part.machine::<Storage>().unwrap().get_capacity()), (None, 9));
    let station = built!(Station, part);
    assert_eq!(station.get_exits(), [(Tile::new(1, 0), South), (Tile::new(0, 0), South)]);
    assert_eq!(station.get_stock(), [(ORE.into(), 4)]);
    assert_eq!(built(Sink::new()).machine_name(), None);
}

#[test]
fn recipes_and_credit() {
    let part = built(Station::new(Assembler::new(1.5).needs(GEAR, 1).needs(ORE, 2).makes(GEAR, 3)));
    let it = part.machine::<Assembler>().unwrap();
    assert_eq!((it.get_seconds(), it.get_needs()), (1.5, &[(ORE, 2), (GEAR, 1)][..]));
    assert_eq!(it.get_makes(), [(GEAR.into(), 3)]);

    let part = built(Station::new(Port::new().with_credit(None, 2).with_credit(ORE, 6)));
    let port = part.machine::<Port>().unwrap();
    assert_eq!((port.credit(None), port.credit_by_kind()), (2, &[(ORE, 6)][..]));
}

#[test]
fn fills_and_exits() {
    let fill = Fill::new(ORE).through((1, 2)).pitch(0.5).setback(0.25);
    assert_eq!((fill.get_item(), fill.get_through()), (ORE.into(), Some(Tile::new(1, 2))));
    assert_eq!((fill.get_pitch(), fill.get_setback()), (Some(0.5), 0.25));
    assert_eq!((Exits::only(0) | Exits::only(2)).bits(), 5);
    assert_eq!(Exits::from_bits(u64::MAX), Exits::ANY);
}
