//! A transformer with rules, which is how a host without Rust defines a machine.

use beltwork::Direction::{East, South};
use beltwork::Transform::{Become, Destroy, MoveOn, Sell, Wait};
use beltwork::*;

const LOG: Kind = Kind(0);
const PLANK: Kind = Kind(1);
const STONE: Kind = Kind(2);

fn sawmill() -> Transformer {
    Transformer::selective()
        .rule(PLANK, .., [Sell(3)])
        .rule(LOG, 30.., [Wait(0.2), Become(PLANK.into()), MoveOn(Exits::only(0))])
        .rule(LOG, .., [MoveOn(Exits::only(1))])
}

fn log(girth: u64) -> Item {
    Item::new(LOG).with_payload(girth)
}

/// ```text
/// A>MY
///   Z
/// ```
fn yard(machine: Transformer, items: &[Item]) -> World {
    let mut world = World::new(Config::default()).unwrap();
    let batch = [
        Command::build((0, 0), Source::cycling(East, items.to_vec()).count(items.len() as u64)),
        Command::build((1, 0), Belt::new(East)),
        Command::build((2, 0), Station::new(machine).facing(East).facing(South)),
        Command::build((3, 0), Sink::new()),
        Command::build((2, 1), Sink::new()),
    ];
    world.apply(&batch).unwrap();
    world
}

#[test]
fn the_first_rule_that_covers_an_item_counts() {
    let mut world =
        yard(sawmill(), &[log(29), log(30), log(u64::MAX), PLANK.into(), log(0), log(31)]);
    world.step_by(300);
    assert_eq!(world.delivered((3, 0)), Some(vec![(PLANK, 3)]));
    assert_eq!(world.delivered((2, 1)), Some(vec![(LOG, 2)]));
    assert_eq!(world.stats().sold, 3);
}

#[test]
fn a_selective_one_refuses_what_no_rule_covers() {
    let mut world = yard(sawmill(), &[log(40), STONE.into(), log(40)]);
    world.step_by(300);
    assert_eq!(world.delivered((3, 0)), Some(vec![(PLANK, 1)]));
    assert_eq!(world.why_stuck((1, 0)).map(|it| it.reason), Some(Reason::Unwanted));
}

#[test]
fn any_other_has_transforms_for_what_no_rule_covers() {
    let sieve = Transformer::new([MoveOn(Exits::only(1))]).rule(LOG, 5..10, [Destroy]);
    let mut world = yard(sieve, &[log(4), log(5), log(9), log(10), STONE.into()]);
    world.step_by(300);
    assert_eq!(world.delivered((2, 1)), Some(vec![(LOG, 2), (STONE, 1)]));
    assert_eq!((world.delivered((3, 0)), world.stats().live), (Some(vec![]), 0));
}

#[test]
fn rules_are_saved_and_hashed() {
    let (mut world, mut bytes) = (yard(sawmill(), &[log(40), log(4), log(50)]), Vec::new());
    let other = yard(sawmill().rule(STONE, .., []), &[log(40), log(4), log(50)]);
    assert_ne!(world.state_hash(), other.state_hash());

    world.step_by(35);
    world.save(&mut bytes);
    let mut loaded = World::load(&bytes, &Registry::default()).unwrap();
    let machine = loaded.machine::<Transformer>((2, 0)).unwrap();
    assert_eq!((machine, machine.is_selective()), (&sawmill(), true));
    let heads = Vec::from_iter(machine.get_rules().map(|(kind, payloads, _)| (kind, payloads)));
    assert_eq!(heads, [(LOG, 30..=u64::MAX), (LOG, 0..=u64::MAX), (PLANK, 0..=u64::MAX)]);

    world.step_by(200);
    loaded.step_by(200);
    assert_eq!(loaded.state_hash(), world.state_hash());
    assert_eq!(loaded.delivered((3, 0)), Some(vec![(PLANK, 2)]));
}

#[test]
fn the_bytes_are_those_of_the_format() {
    let mut bytes = Vec::new();
    Transformer::new([Destroy]).save(&mut bytes);
    assert_eq!(bytes, [1, 5]);
    bytes.clear();
    Transformer::selective().rule(STONE, 3..=4, [Sell(9)]).save(&mut bytes);
    assert_eq!(bytes, [0, 1, 1, 2, 3, 4, 1, 4, 9]);

    let unsorted = &[0, 1, 2, 2, 0, 0, 0, 1, 0, 0, 0];
    let needless_rules = &[0, 0, 0];
    for bad in [&unsorted[..], needless_rules, &bytes[..5]] {
        assert_eq!(Transformer::load(bad, 1), None, "{bad:?}");
    }
    // A log keeps these, and it is the world that refuses them.
    let (no_rules, empty_range) = (&[0, 1, 0][..], &[0, 1, 1, 2, 4, 3, 0]);
    for bad in [no_rules, empty_range] {
        assert!(Transformer::load(bad, 1).unwrap().check().is_err(), "{bad:?}");
    }
}

#[test]
fn bad_rules_are_refused() {
    let with = |payloads, transforms| Transformer::new([]).rule(LOG, payloads, transforms);
    for (machine, message) in [
        (Transformer::selective(), "`rules` needs at least one entry"),
        (with(0..0, vec![]), "`payloads` must not be an empty range"),
        (with(7..7, vec![]), "`payloads` must not be an empty range"),
        (with(0..9, vec![Destroy; 9]), "`transforms` may have at most 8 entries"),
        (with(0..9, vec![Wait(-1.0)]), "`wait` must be from 0 to 1000000, but is -1"),
    ] {
        assert_eq!(machine.check().unwrap_err().to_string(), message);
    }
}
