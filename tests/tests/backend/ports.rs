//! Machines that live in the game's own code.

use beltwork::Direction::{East, South};
use beltwork::{Command, Exits, Item, Port, Tile};
use beltwork_tests::{Credits, Edit, Pair, Program, Source, Station};

use crate::backend::maps::{COPPER, IRON, laid};

fn arrived(pair: &Pair) -> Vec<Item> {
    pair.reports.arrivals.iter().map(|&(_, _, item)| item).collect()
}

#[test]
fn a_port_takes_as_many_items_as_it_is_granted() {
    let (mut pair, port) = (laid("S>P", &[]), Tile::new(2, 0));
    pair.run(100);
    assert_eq!(arrived(&pair), []);
    pair.apply(&[Edit::Grant(port, None, 5), Edit::Grant(port, None, -2)]);
    pair.run(100);
    assert_eq!(arrived(&pair), [IRON; 3]);
    assert_eq!(pair.reports.arrivals[0], (101, port, IRON));
}

#[test]
fn a_port_spends_a_kinds_own_credit_before_that_for_any() {
    let mixed = Source { items: vec![IRON, COPPER], ..Source::new(East, IRON) };
    let (mut pair, port) = (laid("M>P", &[('M', mixed.into())]), Tile::new(2, 0));
    pair.apply(&[Edit::Grant(port, Some(IRON.kind()), 9), Edit::Grant(port, None, 1)]);
    pair.run(200);
    assert_eq!(arrived(&pair), [IRON, COPPER, IRON]);
    assert_eq!(pair.world.machine::<Port>(port).unwrap().credit(IRON.kind()), 7);
}

#[test]
fn sent_items_leave_in_order_by_their_exits() {
    let fork = Station::new(&[East, South], Program::Port(Credits::default()));
    let mut pair = laid(
        "F>K
         v..
         K..",
        &[('F', fork.into())],
    );
    let (port, mut states) = (Tile::new(0, 0), Vec::new());
    pair.apply(&[
        Edit::Send(port, IRON, 3, Exits::only(1)),
        Edit::Send(port, COPPER, 2, Exits::only(0)),
    ]);
    pair.apply(&[Edit::Grant(port, None, 2), Edit::Grant(port, Some(IRON.kind()), 1)]);
    pair.world.ports(&[port, Tile::new(1, 0), Tile::new(9, 9)], &mut states);
    let states: Vec<_> = states.iter().map(|it| it.map(|it| (it.backlog, it.credit))).collect();
    assert_eq!(states, [Some((5, 3)), None, None]);
    pair.run(100);
    assert_eq!(pair.world.delivered((0, 2)), Some(vec![(IRON.kind(), 3)]));
    assert_eq!(pair.world.delivered((2, 0)), Some(vec![(COPPER.kind(), 2)]));
}

#[test]
fn a_grant_or_a_send_where_there_is_no_port_does_not_spoil_its_batch() {
    let mut world = laid("S>P", &[]).world;
    let lost = [Command::grant((1, 0), None, 1), Command::send((5, 5), IRON, 1)];
    let batch = [&lost[..], &[Command::send((2, 0), IRON, 1)]].concat();
    assert_eq!(world.apply(&batch).unwrap().no_port, [0, 1]);
    assert_eq!(world.stats().created, 1);
}
