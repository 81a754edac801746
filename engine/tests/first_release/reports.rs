//! Ports, events, meters and the causes of queues.

use beltwork::Direction::{East, North, South, West};
use beltwork::*;

use crate::{COAL, INGOT, MAINS, ORE, at, belt, row, row_with, two_lanes};

fn source() -> Part {
    Source::new(East, ORE).into()
}

#[test]
fn a_port_takes_what_it_is_granted_and_gives_what_it_is_sent() {
    let mut world = row([source(), Station::new(Port::new()).facing(East).into()]);
    let applied = world.apply(&[
        Command::grant((1, 0), ORE, 1),
        Command::Grant(at(1), Some(COAL), 4),
        Command::send((1, 0), INGOT, 2),
        Command::Send(at(9), INGOT.into(), 1, Exits::ANY),
    ]);
    let applied = applied.unwrap();
    assert_eq!(applied.no_port, [3_usize]);
    world.step_by(10);

    let (mut arrivals, mut states, unread) = (Vec::new(), Vec::new(), world.arrivals().to_vec());
    world.take_arrivals(&mut arrivals);
    assert_eq!((&arrivals, world.arrivals()), (&unread, &[][..]));
    let [Arrival { tick, tile, item, .. }] = arrivals[..] else { panic!("{arrivals:?}") };
    assert_eq!((tick, tile, item), (1_u64, at(1), ORE.into()));

    world.ports(&[at(0), at(1)], &mut states);
    assert!(matches!(states[..], [None, Some(PortState { backlog: 2_u64, credit: 4_u64, .. })]));
}

#[test]
fn events_tell_what_machines_did() {
    let smelter = Processor::new(East, Transformer::new([Transform::Become(INGOT.into())]));
    let shop = Transformer::new([Transform::Deliver]).rule(INGOT, .., [Transform::Sell(7)]);
    let source = Source::new(East, ORE).count(1);
    let mut world = row([source.into(), smelter.into(), belt(), Station::new(shop).into()]);
    world.subscribe(Topics::ALL);
    world.step_by(120);
    world.apply(&[Command::Put(at(2), COAL.into())]).unwrap();
    world.step_by(60);

    let (mut events, unread) = (Vec::new(), world.events().to_vec());
    world.take_events(&mut events);
    assert_eq!((&events, world.topics()), (&unread, Topics::ALL));
    assert!(events.is_sorted_by_key(|event: &Event| event.tick));
    let told = events.iter().filter_map(|event| match event.what {
        Happening::Crafted { item, count, .. } => Some((event.tile, item.kind(), count.into())),
        Happening::Sold { item, price, .. } => Some((event.tile, item.kind(), price)),
        Happening::Arrived { item, .. } => Some((event.tile, item.kind(), 0)),
        _ => None,
    });
    assert_eq!(Vec::from_iter(told), [(at(1), INGOT, 1_u64), (at(3), INGOT, 7), (at(3), COAL, 0)]);
}

#[test]
fn a_jam_begins_and_ends() {
    let mut world = row([source(), belt()]);
    world.subscribe(Topics::JAMS);
    world.set_jam_seconds(2).unwrap();
    world.step_by(300);
    world.build(at(2), Sink::new()).unwrap();
    world.step_by(300);

    let [first, second] = world.events() else { panic!("{:?}", world.events()) };
    assert!(matches!(first.what, Happening::Jammed { heading: East, lane: None, .. }));
    assert!(matches!(second.what, Happening::Flowing { heading: East, lane: None, .. }));
    assert_eq!(world.jam_seconds(), 2_u32);
}

#[test]
fn a_meter_counts_each_lane() {
    let source = Source::new(East, ORE).lane(Lane::Right).count(3);
    let mut world = row_with(two_lanes(), [source.into(), belt(), Sink::new().into()]);
    world.apply(&[Command::Meter(at(1), true)]).unwrap();
    world.step_by(120);
    assert_eq!((world.meter(at(1)), world.meter_on(at(1), Lane::Left)), (Some(3_u64), Some(0)));

    let mut readings = Vec::new();
    world.meters(&mut readings);
    let [Reading { tile, items, by_lane, .. }] = readings[..] else { panic!("{readings:?}") };
    assert_eq!((tile, items, by_lane), (at(1), 3_u64, [0_u64, 3]));
}

/// Why the queue on tile (1, 0) is stuck, once it has had time to form.
fn reason(mut world: World) -> Option<Reason> {
    let mut causes = Vec::new();
    world.step_by(900);
    world.why_each_stuck(&[at(1)], &mut causes);
    assert_eq!(causes, [world.why_stuck(at(1))]);
    causes[0].map(|stuck: Stuck| stuck.reason)
}

#[test]
fn a_queue_is_held_up_by_the_part_at_its_end() {
    let ends: [(Part, Reason); 5] = [
        (Sink::new().power(MAINS).into(), Reason::NoPower),
        (Sink::new().rate(0.1).into(), Reason::Busy),
        (Station::new(Storage::new(1)).into(), Reason::MachineFull),
        (Station::new(Port::new()).into(), Reason::Unwanted),
        (Connector::new([East]).filter(COAL, East).into(), Reason::Filter),
    ];
    for (end, expected) in ends {
        let mut world = row([source(), belt(), end, Sink::new().into()]);
        world.apply(&[Command::SetPower(MAINS, 0.0)]).unwrap();
        assert_eq!(reason(world), Some(expected));
    }

    let mut world = row([source(), belt(), belt()]);
    world.step_by(300);
    let stuck = world.why_stuck(at(1)).unwrap();
    assert_eq!((stuck.tile, stuck.reason), (at(2), Reason::DeadEnd));
}

#[test]
fn a_queue_is_held_up_by_the_traffic_that_it_joins() {
    //   v<
    // A>v^   The queue joins a ring from the side.
    //   >^
    let ring = |join| {
        let mut world = row([source(), belt(), Belt::new(South).join(join).into()]);
        world.build((2, -1), Belt::new(South)).unwrap();
        for (tile, way) in [((2, 1), East), ((3, 1), North), ((3, 0), North), ((3, -1), West)] {
            world.build(tile, Belt::new(way)).unwrap();
        }
        world
    };
    assert_eq!(reason(ring(Join::SideLoad)), Some(Reason::FullLoop));
    assert_eq!(reason(ring(Join::Fair)), Some(Reason::LockedLoop));

    let mut world = row([source(), belt(), Belt::new(South).join(Join::SideLoad).into()]);
    world.build((2, -2), Source::new(South, COAL)).unwrap();
    world.build((2, -1), Belt::new(South)).unwrap();
    world.build((2, 1), Sink::new()).unwrap();
    assert_eq!(reason(world), Some(Reason::GivesWay));
}
