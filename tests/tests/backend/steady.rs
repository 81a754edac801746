//! A queue that creeps has the same cause at every tick, and a belt that flows freely has none.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use beltwork::Direction::{East, North, South};
use beltwork::{
    Assembler, Belt, Command, Config, Connector, Curve, Direction, Inserter, Item, Join, Kind,
    Machine, Part, Processor, Reason, Sink, Source, Splitter, Station, Storage, Store, Tile,
    Transform, Transformer, Transforms, World, free,
};

const ORE: Kind = Kind(0);
const COAL: Kind = Kind(1);
const GEAR: Kind = Kind(2);

fn waiter(seconds: f64) -> Transformer {
    Transformer::new([Transform::Wait(seconds)])
}

fn gears(seconds: f64, ore: u32) -> Assembler {
    Assembler::new(seconds).needs(ORE, ore).makes(GEAR, 1)
}

fn station(machine: impl Machine) -> Station {
    Station::new(machine).facing(East)
}

fn config(lanes: u32) -> Config {
    let mut config = Config::default();
    config.lanes = lanes;
    config
}

/// A map in which `S` is a source, `s` a slow one, `K` a sink and `k` a slow one. `X` and `Y` are
/// the `parts`.
fn laid(lanes: u32, rows: &str, parts: &[Part]) -> World {
    let part = |glyph| -> Part {
        match glyph {
            'S' => Source::new(East, ORE).into(),
            's' => Source::new(East, COAL).rate(1.7).into(),
            'K' => Sink::new().into(),
            'k' => Sink::new().rate(1.3).into(),
            'X' => parts[0].clone(),
            'Y' => parts[1].clone(),
            _ => Belt::new(Direction::ALL["^>v<".find(glyph).unwrap()]).into(),
        }
    };
    let mut world = World::new(config(lanes)).unwrap();
    for (y, row) in (0..).zip(rows.split_whitespace()) {
        for (x, glyph) in (0..).zip(row.chars()).filter(|it| it.1 != '.') {
            world.build((x, y), part(glyph)).unwrap();
        }
    }
    world
}

type Cause = Option<((i32, i32), Reason)>;

/// All the causes that the first three tiles are given in ten seconds, once the flow has settled.
fn causes(mut world: World) -> HashSet<Cause> {
    let (tiles, mut found, mut all) = ([0, 1, 2].map(|x| Tile::new(x, 0)), vec![], HashSet::new());
    world.step_by(1800);
    for _ in 0..600 {
        world.step();
        world.why_each_stuck(&tiles, &mut found);
        all.extend(found.iter().map(|it| it.map(|it| ((it.tile.x, it.tile.y), it.reason))));
    }
    all
}

/// Checks each case with one lane and with two, and reports all that fail.
fn assert_steady(cases: &[(&str, Vec<Part>, Cause)]) {
    let mut faults = Vec::new();
    for (index, (rows, parts, cause)) in cases.iter().enumerate() {
        for lanes in [1, 2] {
            let found = causes(laid(lanes, rows, parts));
            if found != HashSet::from([*cause]) {
                faults.push(format!("case {index}, {rows:?} with {lanes} lanes: {found:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_queue_at_a_merge_gives_way_at_every_tick() {
    let (merge, cause) = (|| Connector::new([East]).into(), Some(((3, 0), Reason::GivesWay)));
    let side_load = || Belt::new(South).join(Join::SideLoad).into();
    assert_steady(&[
        ("S>>X>K S>>^..", vec![merge()], cause),
        ("S>>X>K s>>^..", vec![merge()], cause),
        ("S>>X>K S>>.>.", vec![Splitter::new(East).into()], cause),
        ("S>>X>K S>>.>k", vec![Splitter::new(East).into()], cause),
    ]);
    for lanes in [1, 2] {
        let mut world = laid(lanes, "S>>X ...v ...K", &[side_load()]);
        world.build((3, -2), Source::new(South, COAL).rate(3.4)).unwrap();
        world.build((3, -1), Belt::new(South)).unwrap();
        assert_eq!(causes(world), HashSet::from([cause]), "with {lanes} lanes");
    }
}

#[test]
fn a_queue_at_a_slow_part_is_busy_at_every_tick() {
    let busy = |x, y| Some(((x, y), Reason::Busy));
    let (merge, split) = (Connector::new([East]), Connector::new([East, South]));
    assert_steady(&[
        ("S>>X>K", vec![Processor::new(East, waiter(0.4)).into()], busy(3, 0)),
        ("S>>X>K", vec![Processor::new(East, waiter(0.03)).into()], busy(3, 0)),
        ("S>>X>K", vec![Processor::new(East, gears(1.0, 3)).into()], busy(3, 0)),
        ("S>>X>K", vec![station(waiter(0.4)).into()], busy(3, 0)),
        ("S>>X>K", vec![station(gears(1.0, 1)).into()], busy(3, 0)),
        ("S>>X>K", vec![station(gears(2.0, 5)).into()], busy(3, 0)),
        ("S>>X>K", vec![station(gears(1.0, 1).makes(COAL, 4)).into()], busy(3, 0)),
        ("S>>X>K", vec![station(gears(0.1, 1).makes(COAL, 4)).into()], busy(3, 0)),
        ("S>>X", vec![Sink::new().rate(7.5).into()], busy(3, 0)),
        ("S>>X>K S>>^..", vec![station(Storage::new(4)).into()], busy(3, 0)),
        ("S>>X>Y>K", [0.2, 0.5].map(|it| station(waiter(it)).into()).into(), busy(5, 0)),
        ("S>>X>Y>K", [0.5, 0.2].map(|it| station(waiter(it)).into()).into(), busy(3, 0)),
        (
            "S>>X>Y>K",
            [0.2, 0.5].map(|it| Processor::new(East, waiter(it)).into()).into(),
            busy(5, 0),
        ),
        ("S>>X>k", vec![station(gears(0.3, 1)).into()], busy(5, 0)),
        ("S>>X>k S>>^..", vec![merge.into()], busy(5, 0)),
        ("S>>X>k ...v..", vec![split.into()], busy(5, 0)),
        ("S>>X>k", vec![station(Storage::new(3)).into()], busy(5, 0)),
        ("S>>X>k", vec![station(waiter(0.0)).into()], busy(5, 0)),
        ("S>>X>k", vec![Processor::new(East, waiter(0.0)).into()], busy(5, 0)),
    ]);
}

#[test]
fn a_queue_that_inserters_take_from_is_busy_at_every_tick() {
    let busy = |x, y| Some(((x, y), Reason::Busy));
    let (instant, arm) = (Inserter::new(South).rate(1.5), Inserter::new(South).swing(1.2).hand(3));
    let chest = || Station::new(Storage::new(4)).into();
    let furnace = || Station::new(gears(1.5, 1)).facing(South).into();
    assert_steady(&[
        ("S>>> ...X ...K", vec![instant.clone().into()], busy(3, 1)),
        ("S>>> ...X ...K", vec![arm.clone().into()], busy(3, 1)),
        ("S>>>>> ...X.. ...K..", vec![arm.clone().into()], busy(3, 1)),
        ("S>>Y ...X ...K", vec![instant.clone().into(), chest()], busy(3, 1)),
        ("S>>Y ...X ...K", vec![arm.clone().into(), chest()], busy(3, 1)),
        ("S>>> ...X ...Y ...K", vec![instant.into(), furnace()], busy(3, 2)),
        ("S>>> ...X ...Y ...K", vec![arm.into(), furnace()], busy(3, 2)),
    ]);
}

#[test]
fn an_assembler_that_is_short_of_another_ingredient_always_has_a_cause() {
    let assembler = station(gears(0.2, 3).needs(COAL, 1));
    let found = causes(laid(1, "S>>X>K s>>^..", &[assembler.into()]));
    let expected = [Reason::Busy, Reason::MachineFull].map(|it| Some(((3, 0), it)));
    assert_eq!(found, HashSet::from(expected));
}

#[test]
fn a_packed_belt_into_parts_that_keep_pace_is_never_stuck() {
    assert_steady(&[
        ("S>>X", vec![Sink::new().rate(16.0).into()], None),
        ("S>>X>K", vec![Processor::new(East, waiter(0.0)).into()], None),
        ("S>>X>K", vec![station(waiter(0.0)).into()], None),
        ("S>>X>K", vec![station(gears(0.1, 2)).into()], None),
        ("S>>X>K", vec![station(Storage::new(4)).into()], None),
        ("S>>X", vec![Station::new(Storage::new(10_000)).into()], None),
        ("S>>X>K S>>.>K", vec![Splitter::new(East).into()], None),
        ("S>>X>K ....>k", vec![Splitter::new(East).into()], None),
        ("S>>>>K ...X.. ...K..", vec![Inserter::new(South).swing(1.0).into()], None),
        ("S>>> ...X ...K", vec![Inserter::new(South).rate(60.0).into()], None),
    ]);
}

#[test]
fn a_machine_that_only_just_keeps_pace_is_told_from_one_that_only_just_does_not() {
    // Items come every 0.125 seconds.
    for (seconds, cause) in [(0.11, None), (0.13, Some(((3, 0), Reason::Busy)))] {
        let world = laid(1, "S>>X>K", &[station(waiter(seconds)).into()]);
        assert_eq!(causes(world), HashSet::from([cause]), "with jobs of {seconds} s");
    }
}

#[test]
fn a_free_form_queue_has_its_cause_at_every_tick() {
    for lanes in [1, 2] {
        let mut world = free::World::new(config(lanes)).unwrap();
        let parts: [free::Part; 7] = [
            Source::new(None, ORE).into(),
            Source::new(None, ORE).into(),
            free::Connector::new().into(),
            Sink::new().into(),
            Source::new(None, ORE).into(),
            Station::new(gears(1.0, 3)).into(),
            Sink::new().into(),
        ];
        let mut places = (0..).map(|n| [3.3 * f64::from(n), f64::from(n % 2), 0.0]);
        let at = parts.map(|part| world.place(places.next().unwrap(), part).unwrap());
        let ends = [(0, 2, 0), (1, 2, 1), (2, 3, 0), (4, 5, 0), (5, 6, 0)];
        let belts = ends.map(|(from, to, port)| {
            let [start, end] = [from, to].map(|it| world.point(at[it]).unwrap());
            let belt = free::Belt::new(Curve::line(start, end));
            world.lay(at[from].port(2), belt, at[to].port(port)).unwrap()
        });
        let (merge, busy) = (Some((at[2], Reason::GivesWay)), Some((at[5], Reason::Busy)));
        let mut found = Vec::new();
        world.step_by(1800);
        for _ in 0..600 {
            world.step();
            world.why_each_stuck(&belts, &mut found);
            let found = Vec::from_iter(found.iter().map(|it| it.map(|it| (it.handle, it.reason))));
            assert_eq!(found, [merge, merge, None, busy, None], "at tick {}", world.tick());
        }
    }
}

/// Refuses every item, and counts how often it is asked.
#[derive(Clone)]
struct Doorman(Arc<AtomicU64>);

impl Machine for Doorman {
    const NAME: &str = "test/doorman";

    fn accepts(&self, _: Item, _: &Store) -> bool {
        self.0.fetch_add(1, Ordering::Relaxed);
        false
    }

    fn progress(&mut self, _: Item) -> Transforms {
        Transforms::default()
    }

    fn save(&self, _: &mut Vec<u8>) {}

    fn load(_: &[u8], _: u32) -> Option<Self> {
        None
    }
}

#[test]
fn asking_about_a_whole_jammed_bus_looks_at_each_tap_as_often_whatever_its_length() {
    let questions_a_tap = |taps: i32| {
        let (asked, mut world) = (Arc::default(), World::new(config(1)).unwrap());
        let machine = Part::from(Station::new(Doorman(Arc::clone(&asked))));
        let tap = |x| {
            let split = Command::build((x, 0), Connector::new([East, North]));
            [split, Command::build((x, -1), machine.clone())]
        };
        world.apply(&Vec::from_iter((0..taps).flat_map(tap))).unwrap();
        world.build((-1, 0), Belt::new(East)).unwrap();
        world.apply(&[beltwork::Fill::new(ORE).into()]).unwrap();
        world.step_by(60);

        let (tiles, mut found) = (Vec::from_iter((0..taps).map(|x| Tile::new(x, 0))), Vec::new());
        asked.store(0, Ordering::Relaxed);
        world.why_each_stuck(&tiles, &mut found);
        assert!(found.iter().all(Option::is_some));
        asked.load(Ordering::Relaxed) as f64 / f64::from(taps)
    };
    assert!(questions_a_tap(20) > 0.0);
    assert_eq!(questions_a_tap(200), questions_a_tap(20));
}
