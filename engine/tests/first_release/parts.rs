//! Each part gives back the settings that it was given.

use beltwork::Direction::{East, North, South, West};
use beltwork::*;

use crate::{COAL, INGOT, MAINS, ORE};

/// Checks what every part tells of itself, and that a world of two lanes would take it.
#[track_caller]
fn checked(part: impl Into<Part>, facing: Option<Direction>, size: (u32, u32)) -> Part {
    let (part, config) = (part.into(), crate::two_lanes());
    assert_eq!((part.facing(), part.size(), part.power_group()), (facing, size, Some(MAINS)));
    assert_eq!(config.check_part(&part), Ok(()));
    part
}

#[test]
fn a_belt_has_its_settings() {
    let belt = Belt::new(East).speed(3.0).join(Join::SideLoad).power(MAINS);
    assert_eq!(belt.get_facing(), Some(East));
    assert_eq!((belt.get_speed(), belt.get_join()), (Some(3.0), Some(Join::SideLoad)));
    assert_eq!(checked(belt.clone(), Some(East), (1, 1)), Part::Belt(belt));

    let part = Part::from(Belt::default());
    assert_eq!((part.facing(), part.power_group(), part.machine_name()), (None, None, None));
    assert_eq!(part.power(MAINS).power_group(), Some(MAINS));
}

#[test]
fn a_connector_has_its_settings() {
    let connector = Connector::new([East, South])
        .speed(3.0)
        .prefer_in(West)
        .prefer_out(East)
        .filter(COAL, South)
        .power(MAINS);
    assert_eq!(connector.get_outputs(), Sides::from_iter([East, South]));
    assert_eq!(connector.get_speed(), Some(3.0));
    assert_eq!((connector.get_prefer_in(), connector.get_prefer_out()), (Some(West), Some(East)));
    assert_eq!(Vec::from_iter(connector.get_filter()), [(COAL, South)]);
    assert_eq!(checked(connector.clone(), None, (1, 1)), Part::Connector(connector));
}

#[test]
fn a_source_has_its_settings() {
    let source = Source::new(North, ORE).rate(2.0).lane(Lane::Right).count(5).delay(1.5);
    assert_eq!((source.get_facing(), source.get_lane()), (Some(North), Some(Lane::Right)));
    assert_eq!((source.get_rate(), source.get_count()), (Some(2.0), Some(5_u64)));
    assert_eq!(source.get_delay(), 1.5);

    let source = Source::cycling(Some(East), [ORE, COAL]).power(MAINS);
    assert_eq!(source.get_items(), [Item::new(ORE), Item::new(COAL)]);
    assert_eq!(checked(source.clone(), Some(East), (1, 1)), Part::Source(source));
}

#[test]
fn a_sink_has_its_settings() {
    let sink = Sink::new().rate(2.0).lane(Lane::Left).size(2, 3).power(MAINS);
    assert_eq!((sink.get_rate(), sink.get_lane()), (Some(2.0), Some(Lane::Left)));
    assert_eq!(checked(sink.clone(), None, (2, 3)), Part::Sink(sink));
}

#[test]
fn a_processor_has_its_settings() {
    let transformer = Transformer::new([Transform::Destroy]);
    let processor = Processor::new(West, transformer.clone()).speed(3.0).power(MAINS);
    assert_eq!((processor.get_facing(), processor.get_speed()), (Some(West), Some(3.0)));

    let part = checked(processor.clone(), Some(West), (1, 1));
    assert_eq!(part.machine::<Transformer>(), Some(&transformer));
    assert_eq!(part.machine_name(), Some("beltwork/transformer"));
    assert_eq!(part, Part::Processor(processor));
}

#[test]
fn a_station_has_its_settings() {
    let station =
        Station::sized(2, 1, Storage::new(9)).facing(East).exit((0, 0), South).stock(ORE, 4);
    assert_eq!(station.get_exits(), [(Tile::new(1, 0), East), (Tile::new(0, 0), South)]);
    assert_eq!(station.get_stock(), [(Item::new(ORE), 4_u32)]);

    let station = Station::new(Port::new()).power(MAINS);
    assert_eq!(checked(station.clone(), None, (1, 1)), Part::Station(station));
}

#[test]
fn a_splitter_has_its_settings() {
    let splitter = Splitter::new(East)
        .speed(3.0)
        .prefer_in(Half::Left)
        .prefer_out(Half::Right)
        .filter(COAL, Half::Left)
        .power(MAINS);
    assert_eq!((splitter.get_facing(), splitter.get_speed()), (East, Some(3.0)));
    assert_eq!(splitter.get_prefer_in(), Some(Half::Left));
    assert_eq!(splitter.get_prefer_out(), Some(Half::Right));
    assert_eq!(Vec::from_iter(splitter.get_filter()), [(COAL, Half::Left)]);
    assert_eq!(checked(splitter.clone(), Some(East), (1, 2)), Part::Splitter(splitter));
}

#[test]
fn a_tunnel_has_its_settings() {
    let tunnel = Tunnel::entrance(South).speed(3.0).reach(9).power(MAINS);
    assert_eq!((tunnel.get_facing(), tunnel.get_speed()), (South, Some(3.0)));
    assert_eq!((tunnel.get_reach(), Tunnel::exit(South).get_reach()), (9_u32, 5));
    assert_eq!((tunnel.is_exit(), Tunnel::exit(South).is_exit()), (false, true));
    assert_eq!(checked(tunnel.clone(), Some(South), (1, 1)), Part::Tunnel(tunnel));
}

#[test]
fn a_crossing_has_its_settings() {
    let crossing = Crossing::new().speed(3.0).power(MAINS);
    assert_eq!(crossing.get_speed(), Some(3.0));
    assert_eq!(checked(crossing.clone(), None, (1, 1)), Part::Crossing(crossing));
}

#[test]
fn an_inserter_has_its_settings() {
    let inserter = Inserter::new(North).rate(2.5).only(COAL).reach(2).power(MAINS);
    assert_eq!((inserter.get_facing(), inserter.get_rate()), (North, 2.5));
    assert_eq!((inserter.get_only(), inserter.get_reach()), (Some(COAL), 2_u32));
    assert_eq!(checked(inserter.clone(), Some(North), (1, 1)), Part::Inserter(inserter));
}

#[test]
fn the_built_in_machines_have_their_settings() {
    assert_eq!(Storage::new(9).get_capacity(), 9_u64);

    let assembler = Assembler::new(1.5).needs(COAL, 1).needs(ORE, 2).makes(INGOT, 3);
    assert_eq!(assembler.get_seconds(), 1.5);
    assert_eq!(assembler.get_needs(), [(ORE, 2_u32), (COAL, 1)]);
    assert_eq!(assembler.get_makes(), [(Item::new(INGOT), 3_u32)]);

    let port = Port::new().with_credit(ORE, 2).with_credit(None, 5);
    assert_eq!((port.credit(ORE), port.credit(None)), (2_u64, 5));
    assert_eq!(port.credit_by_kind(), [(ORE, 2)]);

    let burn = [Transform::Destroy];
    let transformer = Transformer::selective().rule(COAL, 3..8, burn);
    assert_eq!(Vec::from_iter(transformer.get_rules()), [(COAL, 3..=7_u64, &burn[..])]);
    assert!(transformer.is_selective());
    assert_eq!(Transformer::new(burn).get_transforms(), burn);
}
