//! The tick rate, pausing and interpolation.

use bevy_app::{App, FixedUpdate};
use bevy_beltwork::beltwork::{Registry, World};
use bevy_beltwork::{BeltWorld, BeltworkPlugin, BeltworkSystems, TickFraction};
use bevy_ecs::prelude::{IntoScheduleConfigs, Res};
use bevy_time::{Fixed, Time, Virtual};

use crate::game::{Game, config, empty_world, line};

fn world_at(tick_rate: u32) -> World {
    let mut config = config();
    (config.tick_rate, config.speed) = (tick_rate, 0.5);
    World::new(config).unwrap()
}

fn percent(game: &Game) -> f32 {
    (game.get::<TickFraction>().get() * 100.0).round()
}

#[test]
fn a_second_has_as_many_ticks_as_the_tick_rate() {
    for tick_rate in [1, 30, 60, 144] {
        let mut game = Game::new(world_at(tick_rate));
        game.frames(100, 10);
        assert_eq!(game.world().tick(), u64::from(tick_rate));
    }
}

#[test]
fn a_loaded_save_runs_at_its_own_tick_rate() {
    let (mut saved, mut bytes) = (world_at(20), Vec::new());
    saved.apply(&line()).unwrap();
    saved.step_by(7);
    saved.save(&mut bytes);

    let mut game = Game::new(empty_world());
    game.frames(10, 100);
    game.app.insert_resource(BeltWorld(World::load(&bytes, &Registry::default()).unwrap()));
    game.frames(10, 100);
    saved.step_by(20);
    assert_eq!((game.world().tick(), game.world().state_hash()), (27, saved.state_hash()));
}

#[test]
fn time_left_over_from_a_slow_world_does_not_rush_a_fast_one() {
    let mut game = Game::new(world_at(1));
    game.frames(9, 100);
    game.app.insert_resource(BeltWorld(empty_world()));
    game.frame(20);
    assert_eq!(game.world().tick(), 1);
}

#[test]
fn the_timestep_is_left_alone_while_there_is_no_world() {
    let mut game = Game::without_a_world();
    game.app.insert_resource(Time::<Fixed>::from_hz(4.0));
    game.frames(3, 200);
    assert_eq!(game.get::<Time<Fixed>>().timestep().as_millis(), 250);
}

#[test]
fn virtual_time_pauses_and_speeds_up_the_world() {
    let mut game = Game::new(empty_world());
    game.frame(45);
    assert_eq!((game.world().tick(), percent(&game)), (2, 25.0));

    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.frames(5, 33);
    assert_eq!((game.world().tick(), percent(&game)), (2, 25.0));

    let mut time = game.app.world_mut().resource_mut::<Time<Virtual>>();
    time.unpause();
    time.set_relative_speed(2.0);
    game.frame(55);
    assert_eq!((game.world().tick(), percent(&game)), (7, 75.0));
}

#[test]
fn the_fraction_rests_at_one_while_a_condition_holds_the_step_back() {
    let mut game = Game::new(empty_world());
    let is_early = |world: Res<BeltWorld>| world.tick() < 2;
    game.app.configure_sets(FixedUpdate, BeltworkSystems::Step.run_if(is_early));
    game.frame(40);

    let percents = [(); 5].map(|()| {
        game.frame(8);
        percent(&game)
    });
    assert_eq!((game.world().tick(), percents), (2, [40.0, 80.0, 100.0, 100.0, 100.0]));
}

#[test]
#[should_panic(expected = "BeltworkPlugin needs Bevy's TimePlugin")]
fn an_app_with_no_clock_is_refused() {
    App::new().add_plugins(BeltworkPlugin).finish();
}
