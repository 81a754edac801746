//! Logs and saves that go over a network, and what a restore leaves alone.

use beltwork::Transform::Wait;
use beltwork::{
    Assembler, Command, Config, Kind, Log, Registry, Snapshot, Station, Storage, Tile, Topics,
    Transformer, World,
};

use crate::backend::maps::laid;

fn packet(tick: u64, player: u32) -> Log {
    let mut log = Log::default();
    for x in [1, 2] {
        log.record(tick, player, [Command::Take(Tile::new(x, 0))]);
    }
    log
}

#[test]
fn a_packet_that_comes_twice_or_too_late_is_no_news() {
    let mut log = Log::default();
    let news = [packet(7, 1), packet(7, 1), packet(7, 0)].map(|it| log.merge(it));
    assert_eq!(news, [Some(7), None, Some(7)]);
    assert!(log.batches().map(|(_, player, _)| player).eq([0, 0, 1, 1]));
    log.forget_before(8);
    assert_eq!((log.merge(packet(7, 1)), log.batches().len()), (None, 0));
}

#[test]
fn a_peer_refuses_the_bad_machines_that_the_sender_does() {
    let stations = [
        Station::new(Transformer::new([Wait(0.1); 9])),
        Station::new(Transformer::new([Wait(-1.0)])),
        Station::new(Transformer::selective()),
        Station::new(Transformer::selective().rule(Kind(0), .., [Wait(0.1); 20])),
        Station::new(Transformer::selective().rule(Kind(0), 5..5, [])),
        Station::new(Assembler::new(f64::INFINITY)),
        Station::new(Assembler::new(1.0).needs(Kind(0), 0)),
        Station::new(Assembler::new(1.0).makes(Kind(0), u32::MAX)),
    ];
    let (mut sent, mut packet) = (Log::default(), Vec::new());
    stations.iter().for_each(|it| sent.record(0, 0, [Command::build((0, 0), it.clone())]));
    sent.save(&mut packet);
    let received = Log::load(&packet, &Registry::default()).unwrap();
    let [ours, theirs] =
        [sent, received].map(|log| log.replay(&mut World::new(Config::default()).unwrap(), 1));
    assert_eq!(ours, theirs);
    assert_eq!(theirs.unwrap().len(), stations.len());
}

#[test]
fn a_log_refuses_to_replay_ticks_that_it_has_forgotten() {
    let (mut world, mut log) = (laid("S>>K", &[]).world, packet(3, 0));
    log.forget_before(5);
    assert!(log.replay(&mut world, 10).is_err());
    assert_eq!(world.tick(), 0);
}

#[test]
fn a_restore_keeps_what_the_game_has_subscribed_to_since() {
    let (mut world, mut snapshot, mut events) =
        (laid("S>K", &[]).world, Snapshot::default(), vec![]);
    world.subscribe(Topics::NONE);
    world.snapshot(&mut snapshot);
    world.subscribe(Topics::ARRIVED);
    world.restore(&snapshot).unwrap();
    world.step_by(120);
    world.take_events(&mut events);
    assert!(!events.is_empty() && events.len() as u64 == world.stats().consumed);
}

#[test]
fn a_row_of_like_machines_saves_alike_whether_or_not_they_were_made_as_one() {
    let station = || Station::new(Storage::new(3));
    let shared = station();
    let [apart, as_one] = [[station(), station()], [shared.clone(), shared]].map(|[one, other]| {
        let (mut world, mut bytes) = (World::new(Config::default()).unwrap(), Vec::new());
        world.apply(&[Command::build((0, 0), one), Command::build((1, 0), other)]).unwrap();
        world.save(&mut bytes);
        bytes
    });
    assert_eq!(apart, as_one);
}
