//! Batches and their outcomes.

use bevy_app::{FixedUpdate, Update};
use bevy_beltwork::beltwork::Direction::{East, South};
use bevy_beltwork::beltwork::{Belt, Command, Curve, Log, Sink, Source, Tile, free};
use bevy_beltwork::{Batch, BatchOutcome, BeltWorld, BeltworkSystems};
use bevy_ecs::prelude::{Commands, IntoScheduleConfigs, MessageWriter, Res, run_once};
use bevy_time::{Time, Virtual};

use crate::game::{Game, ORE, config, empty_world, line};

fn game_with_outcomes() -> Game {
    let mut game = Game::new(empty_world());
    game.listen::<BatchOutcome>();
    game
}

fn belt_with_an_item() -> Batch {
    Batch::new([Command::build((0, 0), Belt::new(East)), Command::Put(Tile::new(0, 0), ORE.into())])
}

#[test]
fn the_plugin_and_the_engine_reach_the_same_hash_with_uneven_frames() {
    let (mut game, mut direct) = (Game::new(empty_world()), empty_world());
    game.send(Batch::new(line()));
    direct.apply(&line()).unwrap();

    let mut elapsed = 0;
    for frame in 0..200 {
        if frame % 7 == 6 {
            let edit = [Command::Rotate(Tile::new(3, 0))];
            direct.apply(&edit).unwrap();
            game.send(Batch::new(edit));
        }
        let milliseconds = [3, 70, 0, 16, 41][frame % 5];
        game.frame(milliseconds);
        elapsed += milliseconds;
        direct.step_by(elapsed / 20 - direct.tick());
        assert_eq!(game.world().state_hash(), direct.state_hash(), "frame {frame}");
    }
    assert_eq!(game.world().tick(), 260);
    assert!(game.world().delivered((4, 0)).unwrap()[0].1 > 0);
}

#[test]
fn a_free_form_world_reaches_the_same_hash_as_the_engine() {
    let mut direct = free::World::new(config()).unwrap();
    let (low, high) = ([0.0; 3], [4.0, 0.0, 3.0]);
    let mine = direct.place(low, Source::new(None, ORE)).unwrap();
    let depot = direct.place(high, Sink::new()).unwrap();
    let belt = free::Belt::new(Curve::line(low, high));
    let ramp = direct.lay(mine.port(0), belt, depot.port(0)).unwrap();
    let rebuild = direct.remove(ramp).inverse;

    let mut game = Game::new(direct.clone());
    game.listen::<BatchOutcome<free::World>>();
    game.send(Batch::free(rebuild.clone()));
    game.frames(50, 100);
    let applied = direct.apply(&rebuild);
    direct.step_by(250);

    let world = game.get::<BeltWorld<free::World>>();
    assert_eq!(world.state_hash(), direct.state_hash());
    assert!(world.delivered(depot).unwrap()[0].1 > 0);
    assert_eq!(game.heard::<BatchOutcome<free::World>>()[0].result, applied);
}

#[test]
fn batches_are_applied_once_and_in_order() {
    let mut game = game_with_outcomes();
    game.send(Batch::new([Command::build((0, 0), Belt::new(East))]).with_id(8));
    game.send(Batch::new([Command::Rotate(Tile::new(0, 0))]).with_id(5));
    game.frames(4, 50);

    let ids = Vec::from_iter(game.heard::<BatchOutcome>().iter().map(|it| it.batch.id));
    assert_eq!(ids, [8, 5]);
    assert_eq!(game.world().part((0, 0)).unwrap().1.facing(), Some(South));
}

#[test]
fn a_refused_batch_changes_nothing_and_does_not_stop_the_next() {
    let mut game = game_with_outcomes();
    let bad = [
        Command::build((5, 5), Belt::new(East)),
        Command::build((6, 5), Belt::new(East).speed(f64::NAN)),
    ];
    game.send(Batch::new(bad));
    game.send(belt_with_an_item());
    game.frame(20);

    let [refused, accepted] = game.heard::<BatchOutcome>() else { panic!("two were sent") };
    assert_eq!(refused.result.as_ref().unwrap_err().command(), Some(1));
    assert_eq!(refused.batch.commands.len(), 2);
    assert!(accepted.result.is_ok());
    assert_eq!(game.world().parts().len(), 1);
}

#[test]
fn an_outcome_has_the_displaced_items_and_the_undo() {
    let mut game = game_with_outcomes();
    game.send(belt_with_an_item());
    game.send(Batch::new([Command::Remove(Tile::new(0, 0))]));
    game.frame(20);
    let removal = game.heard::<BatchOutcome>()[1].result.clone().unwrap();
    assert_eq!(Vec::from_iter(removal.displaced.iter().map(|it| it.item.kind())), [ORE]);
    assert!(game.world().part((0, 0)).is_none());

    game.send(Batch::new(removal.inverse));
    game.frame(20);
    assert!(game.world().part((0, 0)).is_some());
}

#[test]
fn a_batch_with_no_world_is_handed_back_with_an_error() {
    let mut game = Game::without_a_world();
    game.listen::<BatchOutcome>();
    game.send(Batch::new(line()));
    game.frame(100);

    let [outcome] = game.heard::<BatchOutcome>() else { panic!("one was sent") };
    let error = outcome.result.as_ref().unwrap_err();
    assert_eq!(error.to_string(), "`BeltWorld` must be inserted before a batch is sent");
    assert_eq!(outcome.batch.commands, line());
}

#[test]
fn a_batch_sent_through_commands_is_applied_while_paused() {
    let mut game = Game::new(empty_world());
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    let build = |mut commands: Commands| _ = commands.write_message(Batch::new(line()));
    game.app.add_systems(Update, build.run_if(run_once));
    game.frames(2, 100);
    assert_eq!((game.world().tick(), game.world().parts().len()), (0, 5));
}

#[test]
fn a_batch_from_fixed_update_is_applied_before_that_ticks_step() {
    let mut game = game_with_outcomes();
    let send = |world: Res<BeltWorld>, mut batches: MessageWriter<Batch>| {
        batches.write(Batch::new([]).with_id(world.tick()));
    };
    game.app.add_systems(FixedUpdate, send.before(BeltworkSystems::Apply));
    game.frame(60);

    let ticks = game.heard::<BatchOutcome>().iter().map(|it| (it.batch.id, it.tick));
    assert_eq!(Vec::from_iter(ticks), [(0, 0), (1, 1), (2, 2)]);
}

#[test]
fn a_log_of_the_outcomes_replays_the_game() {
    let mut game = game_with_outcomes();
    for command in line() {
        game.send(Batch::new([command]));
        game.frames(9, 33);
    }
    let mut log = Log::default();
    for outcome in game.heard::<BatchOutcome>() {
        log.record(outcome.tick, 0, outcome.batch.commands.clone());
    }
    let mut replay = empty_world();
    log.replay(&mut replay, game.world().tick()).unwrap();
    assert_eq!(replay.state_hash(), game.world().state_hash());
}
