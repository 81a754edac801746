//! A game's own machines.

use beltwork::Direction::{East, South};
use beltwork::*;

use crate::{COAL, INGOT, ORE, at, belt, row, row_with, two_lanes};

/// Numbers the items that pass. It has only what the trait requires.
#[derive(Clone)]
pub struct Counter(pub u8);

impl Machine for Counter {
    const NAME: &str = "game/counter";

    fn progress(&mut self, item: Item) -> Transforms {
        self.0 += 1;
        [Transform::Become(item.with_payload(self.0.into())), Transform::MoveOn(Exits::ANY)].into()
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.0);
    }

    fn load(bytes: &[u8], version: u32) -> Option<Self> {
        bytes.first().filter(|_| version == 1).map(|&count| Self(count))
    }
}

/// Has every method of the trait, and leaves each to the machine inside it.
#[derive(Clone)]
struct Shell<M>(M);

impl<M: Machine> Machine for Shell<M> {
    const NAME: &str = "game/shell";
    const VERSION: u32 = <M as Machine>::VERSION;

    fn progress(&mut self, item: Item) -> Transforms {
        Machine::progress(&mut self.0, item)
    }

    fn accepts(&self, item: Item, store: &Store) -> bool {
        Machine::accepts(&self.0, item, store)
    }

    fn update(&mut self, store: &mut Store) {
        Machine::update(&mut self.0, store);
    }

    fn wake(&mut self, store: &mut Store) {
        Machine::wake(&mut self.0, store);
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        Machine::save(&self.0, bytes);
    }

    fn load(bytes: &[u8], version: u32) -> Option<Self> {
        Machine::load(bytes, version).map(Self)
    }

    fn check(&self) -> Result<(), Error> {
        Machine::check(&self.0)
    }
}

/// Smelts two ore into an ingot, which leaves by exit 0. All else leaves by exit 1.
#[derive(Clone)]
struct Furnace {
    seconds: f64,
}

impl Machine for Furnace {
    const NAME: &str = "game/furnace";
    const VERSION: u32 = 2;

    fn accepts(&self, _: Item, store: &Store) -> bool {
        !store.alarm_is_set() && store.outgoing() == 0
    }

    fn progress(&mut self, _: Item) -> Transforms {
        [Transform::Store].into()
    }

    fn update(&mut self, store: &mut Store) {
        while store.release(COAL, Exits::only(1)).is_some() {}
        if store.count(ORE) == 0 {
            store.release_all(Exits::only(1));
        } else if store.count(ORE) == 2 && !store.alarm_is_set() {
            store.wake_in(self.seconds);
        }
    }

    fn wake(&mut self, store: &mut Store) {
        while store.consume(ORE).is_some() {}
        store.make(INGOT, 1, Exits::only(0));
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.seconds.to_le_bytes());
    }

    fn load(bytes: &[u8], _: u32) -> Option<Self> {
        Some(Self { seconds: f64::from_le_bytes(bytes.try_into().ok()?) })
    }

    fn check(&self) -> Result<(), Error> {
        if self.seconds > 0.0 { Ok(()) } else { Err(Error::invalid("seconds", "is too short")) }
    }
}

/// Answers every item alike, however wrongly.
#[derive(Clone)]
struct Parrot(Transforms);

impl Machine for Parrot {
    const NAME: &str = "game/parrot";

    fn progress(&mut self, _: Item) -> Transforms {
        self.0
    }

    fn save(&self, _: &mut Vec<u8>) {}

    fn load(_: &[u8], _: u32) -> Option<Self> {
        None
    }
}

#[test]
fn a_machine_works_on_its_store() {
    let furnace = Station::new(Shell(Furnace { seconds: 0.5 })).facing(East).facing(South);
    let source = Source::cycling(East, [Kind(9), ORE, COAL, ORE]).count(6);
    let mut world = row([source.into(), belt(), furnace.into(), Sink::new().into()]);
    world.build((2, 1), Sink::new()).unwrap();
    world.step_by(600);
    assert_eq!(world.delivered((3, 0)), Some(vec![(INGOT, 1_u64)]));
    assert_eq!(world.delivered((2, 1)), Some(vec![(COAL, 1), (Kind(9), 2)]));

    let store: &Store = world.store(at(2)).unwrap();
    assert_eq!((store.stored(), Vec::from_iter(store.items())), (1_u64, vec![ORE.into()]));
    assert_eq!(store.outgoing_items().next(), None::<Item>);
}

#[test]
fn a_machine_refuses_its_own_bad_settings() {
    let error = row([]).build(at(0), Station::new(Shell(Furnace { seconds: 0.0 }))).unwrap_err();
    assert_eq!(error.setting(), "seconds");
    assert!(matches!(error.problem(), Problem::Invalid { reason: "is too short", .. }));
}

#[test]
fn a_processor_has_a_machine_for_each_lane() {
    let source = Source::new(East, ORE).lane(Lane::Right).count(3);
    let counter = Processor::new(East, Counter(0));
    let mut world = row_with(two_lanes(), [source.into(), counter.into(), Sink::new().into()]);
    world.step_by(120);
    assert_eq!(world.machine::<Counter>(at(1)).map(|it| it.0), Some(0));
    assert_eq!(world.machine_on::<Counter>(at(1), Lane::Right).map(|it| it.0), Some(3));
    assert_eq!(world.store_on(at(1), Lane::Right).map(Store::stored), Some(0));
}

#[test]
fn a_machine_that_misbehaves_is_listed() {
    let name = <Parrot as Machine>::NAME;
    for (answer, misbehaviour) in [
        (std::iter::repeat(Transform::Wait(0.0)).collect(), Misbehaviour::TooManyTransforms),
        ([Transform::Wait(-1.0)].into(), Misbehaviour::TimeOutOfRange),
        ([Transform::MoveOn(Exits::only(7))].into(), Misbehaviour::NoSuchExit),
    ] {
        let (source, parrot) = (Source::new(East, ORE).count(2), Parrot(answer));
        let mut world = row([source.into(), Processor::new(East, parrot).into(), belt()]);
        world.step_by(120);
        let Fault { tile, machine, first, count, .. } = world.faults()[0];
        assert_eq!((tile, machine, first, count), (at(1), name, misbehaviour, 2_u64));
    }
}
