//! Parts that sleep wake on time, in the cases that short random scripts seldom reach. A [`Pair`]
//! holds the engine to the model after every tick.

use beltwork::Direction::{East, South};
use beltwork::Transform::Wait;
use beltwork::{Config, Item, Kind, PowerGroup, Tile};
use beltwork_tests::{Belt, Edit, Inserter, Pair, Processor, Program, Sink, Source, Station, map};

const IRON: Item = Item::new(Kind(0));

#[test]
fn an_item_that_is_put_past_an_inserter_does_not_stop_it_waiting_for_the_next() {
    let mut pair = Pair::new(&Config::default());
    pair.apply(&map(
        "S>>>>K
         ..i...
         ..C...",
        &[
            ('S', Source { delay: 1.0, count: Some(1), ..Source::new(East, IRON) }.into()),
            ('K', Sink::default().into()),
            ('i', Inserter::new(South, 10.0).into()),
            ('C', Station::new(&[], Program::Storage(9)).into()),
        ],
    ));
    pair.run(20);
    pair.apply(&[Edit::Put(Tile::new(4, 0), IRON)]);
    pair.run(200);
    assert_eq!(pair.world.items_on((2, 2)), [IRON]);
}

/// A timer holds about 16,000 ticks and wraps at twice that. These waits are 18,000 to 36,000.
#[test]
fn waits_that_are_longer_than_a_timer_end_on_the_right_tick() {
    let mut pair = Pair::new(&Config::default());
    let once_in = |seconds: f64| Some(1.0 / seconds);
    pair.apply(&map(
        "D>K.S>k
         .......
         S>P>K..
         .......
         S>b>K.S
         ......i
         ......K",
        &[
            ('D', Source { delay: 600.0, rate: once_in(300.0), ..Source::new(East, IRON) }.into()),
            ('S', Source::new(East, IRON).into()),
            ('K', Sink::default().into()),
            ('k', Sink { rate: once_in(400.0), ..Sink::default() }.into()),
            ('P', Processor::new(East, Program::Transformer(vec![Wait(550.0)])).into()),
            ('b', Belt { speed: Some(1.0 / 480.0), ..Belt::new(East) }.into()),
            ('i', Inserter::new(South, 1.0 / 500.0).into()),
        ],
    ));
    pair.run(70_000);
    let delivered = [(2, 0), (6, 0), (4, 2), (6, 6)].map(|sink| pair.world.delivered(sink));
    assert_eq!(delivered, [2, 3, 2, 3].map(|count| Some(vec![(Kind(0), count)])));
}

/// Stored distances are rewritten every 16,384 ticks, which must leave all the limits right.
#[test]
fn a_queue_over_several_speeds_stands_for_minutes_and_then_moves_off() {
    let (mut pair, outlet) = (Pair::new(&Config::default()), PowerGroup(1));
    let belt = |speed| Belt { speed: Some(speed), ..Belt::new(East) }.into();
    pair.apply(&map(
        "Sffssf>>ss>K",
        &[
            ('S', Source::new(East, IRON).into()),
            ('f', belt(7.5)),
            ('s', belt(0.5)),
            ('K', Sink { power: Some(outlet), ..Sink::default() }.into()),
        ],
    ));
    for level in [1.0, 0.0, 1.0] {
        pair.apply(&[Edit::SetPower(outlet, level)]);
        let before = pair.world.stats().consumed;
        pair.run(17_000);
        assert_eq!(pair.world.stats().consumed - before > 500, level > 0.0);
    }
}

#[test]
fn an_item_stops_at_a_belt_that_has_lost_its_power_since_it_set_out() {
    let (mut pair, group) = (Pair::new(&Config::default()), PowerGroup(1));
    pair.apply(&map(">>b>", &[('b', Belt { power: Some(group), ..Belt::new(East) }.into())]));
    pair.apply(&[Edit::Put(Tile::new(0, 0), IRON)]);
    pair.run(10);
    pair.apply(&[Edit::SetPower(group, 0.0)]);
    pair.run(100);
    assert_eq!(pair.world.items_on((1, 0)), [IRON]);
}

/// In some of these the inserter looks just as the last item closes up on the queue.
#[test]
fn an_inserter_drops_behind_a_queue_as_soon_as_that_has_moved_past() {
    for (delay, count) in (60..180).flat_map(|ticks| [(ticks, 10), (ticks, 11)]) {
        let (mut pair, outlet) = (Pair::new(&Config::default()), PowerGroup(1));
        let late = Source { delay: f64::from(delay) / 60.0, ..Source::new(East, Kind(1)) };
        pair.apply(&map(
            "..L....
             ..i....
             S>>>>K.",
            &[
                ('L', late.into()),
                ('i', Inserter::new(South, 60.0).into()),
                (
                    'S',
                    Source { count: Some(count), rate: Some(5.0), ..Source::new(East, IRON) }
                        .into(),
                ),
                ('K', Sink { power: Some(outlet), ..Sink::default() }.into()),
            ],
        ));
        pair.apply(&[Edit::SetPower(outlet, 0.0)]);
        pair.run(220);
        pair.apply(&[Edit::SetPower(outlet, 1.0)]);
        pair.run(60);
        assert!(pair.world.items_on((2, 2)).contains(&Kind(1).into()));
    }
}
