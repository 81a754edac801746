//! Why is it stuck? A map for each reason.

use beltwork::Direction::{East, North, South, West};
use beltwork::{Config, Exits, Join, Reason, Rect, Tile, Transform};
use beltwork_tests::{
    Belt, Connector, Edit, Inserter, Pair, Processor, Program, Recipe, Sink, Source, Station,
};

use crate::backend::maps::{COPPER, GRID, IRON, laid, laid_with, transformer};

/// Runs for twenty seconds, and asks about a tile.
fn cause(pair: &mut Pair, tile: (i32, i32)) -> Option<((i32, i32), Reason)> {
    pair.run(1200);
    pair.world.why_stuck(tile).map(|it| ((it.tile.x, it.tile.y), it.reason))
}

fn side_loading() -> Config {
    let mut config = Config::default();
    config.join = Join::SideLoad;
    config
}

#[test]
fn a_line_that_flows_freely_is_never_stuck() {
    let mut pair = laid(
        "S>gT>v..
         .....+>K
         .....K..",
        &[('T', transformer(&[Transform::Become(COPPER)]))],
    );
    for _ in 0..400 {
        pair.run(1);
        for tile in pair.model.layout().tiles().chain([Tile::new(9, 9)]) {
            assert_eq!(pair.world.why_stuck(tile), None, "{tile:?} at tick {}", pair.world.tick());
        }
    }
}

#[test]
fn a_queue_is_followed_through_a_join_and_a_full_storage_to_a_dead_end() {
    let mut pair = laid(
        "S>v...
         S>>C>>",
        &[('C', Station::new(&[East], Program::Storage(3)).into())],
    );
    for tile in [(0, 0), (1, 0), (2, 1), (3, 1), (5, 1)] {
        assert_eq!(cause(&mut pair, tile), Some(((5, 1), Reason::DeadEnd)), "from {tile:?}");
    }
}

#[test]
fn a_source_that_feeds_nothing_is_a_dead_end() {
    assert_eq!(cause(&mut laid("S", &[]), (0, 0)), Some(((0, 0), Reason::DeadEnd)));
}

#[test]
fn a_belt_or_a_sink_without_power_is_blamed() {
    let sink = Sink { power: Some(GRID), ..Sink::default() };
    let mut pair = laid(
        "S>gK
         S>k.",
        &[('k', sink.into())],
    );
    pair.apply(&[Edit::SetPower(GRID, 0.0)]);
    assert_eq!(cause(&mut pair, (1, 0)), Some(((2, 0), Reason::NoPower)));
    assert_eq!(cause(&mut pair, (1, 1)), Some(((2, 1), Reason::NoPower)));
}

#[test]
fn a_queue_that_an_item_on_a_dead_belt_keeps_short_of_it_blames_that_belt() {
    let mut pair = laid("S>gK", &[]);
    pair.run(101);
    pair.apply(&[Edit::SetPower(GRID, 0.0)]);
    for tile in [(0, 0), (1, 0)] {
        assert_eq!(cause(&mut pair, tile), Some(((2, 0), Reason::NoPower)), "from {tile:?}");
    }
}

#[test]
fn an_assembler_that_lacks_an_ingredient_is_full_of_the_other() {
    let needs = vec![(IRON.kind(), 1), (COPPER.kind(), 1)];
    let recipe = Recipe { needs, makes: vec![(IRON, 1)], seconds: 1.0, ..Recipe::default() };
    let mut pair =
        laid("S>A>K", &[('A', Station::new(&[East], Program::Assembler(recipe.into())).into())]);
    assert_eq!(cause(&mut pair, (1, 0)), Some(((2, 0), Reason::MachineFull)));
}

#[test]
fn a_full_processor_that_cannot_place_its_items_blames_the_queue_ahead() {
    let buffer = Processor { speed: Some(20.0), ..Processor::new(East, Program::Storage(2)) };
    let mut pair = laid("S>B>", &[('B', buffer.into())]);
    assert_eq!(cause(&mut pair, (1, 0)), Some(((3, 0), Reason::DeadEnd)));
}

#[test]
fn a_port_without_credit_does_not_want_the_item() {
    let mut pair = laid("S>P", &[]);
    assert_eq!(cause(&mut pair, (1, 0)), Some(((2, 0), Reason::Unwanted)));
    pair.apply(&[Edit::Grant(Tile::new(2, 0), None, 1)]);
    assert_eq!(pair.world.why_stuck((1, 0)), None);
}

#[test]
fn a_filter_that_names_every_output_stops_other_kinds() {
    let filter = Connector { filter: vec![(COPPER.kind(), East)], ..Connector::new([East]) };
    let mut pair = laid("S>F>K", &[('F', filter.into())]);
    assert_eq!(cause(&mut pair, (1, 0)), Some(((2, 0), Reason::Filter)));
}

#[test]
fn a_cycle_that_is_overfilled_through_a_fair_join_is_locked() {
    let join = Belt { join: Some(Join::Fair), ..Belt::new(East) };
    let mut pair = laid(
        "S>Jv
         ..^<",
        &[('J', join.into())],
    );
    assert_eq!(cause(&mut pair, (1, 0)), Some(((2, 0), Reason::LockedLoop)));
}

#[test]
fn a_cycle_is_locked_even_if_its_way_in_is_faster_than_the_rest() {
    let mut pair = laid(
        "S>Jv
         ..^<",
        &[('J', Belt { speed: Some(30.0), ..Belt::new(East) }.into())],
    );
    assert_eq!(cause(&mut pair, (1, 0)), Some(((2, 0), Reason::LockedLoop)));
}

#[test]
fn a_side_load_waits_for_a_place_on_a_full_loop_that_itself_turns() {
    let mut pair = laid_with(
        &side_loading(),
        "Sv.
         >>v
         ^<<",
        &[],
    );
    assert_eq!(cause(&mut pair, (1, 0)), Some(((1, 1), Reason::FullLoop)));
    assert_eq!(pair.world.why_stuck((1, 2)), None);
}

#[test]
fn a_machine_at_work_and_a_slow_sink_are_busy() {
    let sink = Sink { rate: Some(0.07), ..Sink::default() };
    let mut pair = laid(
        "S>W>K
         S>k..",
        &[('W', transformer(&[Transform::Wait(7.0)])), ('k', sink.into())],
    );
    assert_eq!(cause(&mut pair, (1, 0)), Some(((2, 0), Reason::Busy)));
    assert_eq!(cause(&mut pair, (1, 1)), Some(((2, 1), Reason::Busy)));
}

#[test]
fn a_side_load_gives_way_to_a_packed_belt() {
    for (side, rows) in [(South, ".s... .v... S>>>K"), (North, "S>>>K .^... .s...")] {
        let source = Source { delay: 3.0, ..Source::new(side, COPPER) };
        let mut pair = laid_with(&side_loading(), rows, &[('s', source.into())]);
        let join = (1, if side == South { 2 } else { 0 });
        assert_eq!(cause(&mut pair, (1, 1)), Some((join, Reason::GivesWay)));
    }
}

#[test]
fn a_split_with_one_way_open_holds_nothing_up() {
    let split = Connector { prefer_in: Some(West), ..Connector::new([East, South]) };
    let mut pair = laid(
        "S>Y>K
         ..v..",
        &[('Y', split.into())],
    );
    assert_eq!(cause(&mut pair, (1, 0)), None);
    assert_eq!(cause(&mut pair, (2, 1)), Some(((2, 1), Reason::DeadEnd)));
}

#[test]
fn a_queue_at_a_dead_end_is_followed_through_an_inserter_that_takes_from_it() {
    let mut pair = laid(
        "S>>>
         ..i.
         ..C.",
        &[
            ('i', Inserter::new(South, 1.0).into()),
            ('C', Station::new(&[], Program::Storage(25)).into()),
        ],
    );
    assert_eq!(cause(&mut pair, (1, 0)), Some(((2, 1), Reason::Busy)));
    assert_eq!(cause(&mut pair, (1, 0)), Some(((2, 2), Reason::MachineFull)));
    assert_eq!(cause(&mut pair, (3, 0)), Some(((3, 0), Reason::DeadEnd)));
}

#[test]
fn an_inserter_is_held_up_by_what_it_drops_on() {
    let inserter = [('i', Inserter::new(East, 8.0).into())];
    for (row, tile, reason) in [
        ("Si", (1, 0), Reason::DeadEnd),
        ("SiS", (1, 0), Reason::DeadEnd),
        ("Si>>", (3, 0), Reason::DeadEnd),
        ("Sig>K", (2, 0), Reason::NoPower),
        ("SiP", (2, 0), Reason::Unwanted),
    ] {
        let mut pair = laid(row, &inserter);
        pair.apply(&[Edit::SetPower(GRID, 0.0)]);
        assert_eq!(cause(&mut pair, (0, 0)), Some((tile, reason)), "in {row}");
    }
}

#[test]
fn a_slow_source_that_feeds_only_an_inserter_is_not_stuck_between_items() {
    let source = Source { rate: Some(0.33), ..Source::new(East, IRON) };
    let mut pair = laid("siK", &[('s', source.into()), ('i', Inserter::new(East, 8.0).into())]);
    assert_eq!(cause(&mut pair, (0, 0)), None);
}

#[test]
fn full_stores_that_inserters_pass_items_round_are_a_locked_loop() {
    let store =
        Station { size: (1, 2), stock: vec![(IRON, 1)], ..Station::new(&[], Program::Storage(1)) };
    let mut pair = laid(
        "CeC
         .w.",
        &[
            ('C', store.into()),
            ('e', Inserter::new(East, 1.0).into()),
            ('w', Inserter::new(West, 1.0).into()),
        ],
    );
    assert_eq!(cause(&mut pair, (0, 0)), Some(((0, 0), Reason::LockedLoop)));
}

#[test]
fn two_ways_that_meet_before_a_locked_loop_are_not_taken_for_it() {
    let mut pair = laid(
        "S+v...
         .>>>>v
         ....^<",
        &[],
    );
    assert_eq!(cause(&mut pair, (0, 0)), Some(((4, 1), Reason::LockedLoop)));
}

#[test]
fn an_inserter_beside_an_item_that_has_no_power_does_not_give_way() {
    let mut config = Config::default();
    config.items_per_tile = 1;
    let mut pair = laid_with(
        &config,
        ".S.
         .i.
         g>K",
        &[('i', Inserter::new(South, 1.0).into())],
    );
    // On a connector the inserter aims at the centre, which is within a spacing of the item.
    let connector = Edit::build((1, 2), Connector::new([East]));
    pair.apply(&[connector, Edit::SetPower(GRID, 0.0), Edit::Put(Tile::new(0, 2), IRON)]);
    assert_eq!(cause(&mut pair, (1, 1)), Some(((0, 2), Reason::NoPower)));
}

#[test]
fn a_queue_that_shuffles_towards_a_slow_sink_has_that_for_its_cause_at_every_tick() {
    let slow = Sink { rate: Some(7.0), ..Sink::default() };
    let mut pair = laid("S>>>>+>>>Z", &[('Z', slow.into())]);
    assert_eq!(cause(&mut pair, (8, 0)), Some(((9, 0), Reason::Busy)));
    pair.run(3000);
    let mut chunks = Vec::new();
    for _ in 0..120 {
        pair.run(1);
        let cause = pair.world.why_stuck((7, 0)).map(|it| (it.tile, it.reason));
        assert_eq!(cause, Some((Tile::new(9, 0), Reason::Busy)));
        pair.world.summarise(Rect::EVERYWHERE, &mut chunks);
        assert!(chunks.iter().map(|it| it.queued).sum::<u32>() >= 30, "{chunks:?}");
    }
}

#[test]
fn a_port_with_items_to_give_and_no_belt_is_a_dead_end() {
    let mut pair = laid("P", &[]);
    pair.apply(&[Edit::Send(Tile::new(0, 0), IRON, 1, Exits::ANY)]);
    let mut causes = Vec::new();
    pair.world.why_each_stuck(&[Tile::new(0, 0), Tile::new(5, 5)], &mut causes);
    assert!(causes.iter().map(|it| it.map(|it| it.reason)).eq([Some(Reason::DeadEnd), None]));
}
