//! Events and arrivals.

use bevy_app::FixedUpdate;
use bevy_beltwork::beltwork::Direction::East;
use bevy_beltwork::beltwork::{Curve, Port, Source, Station, Topics, World, free};
use bevy_beltwork::{BeltArrival, BeltEvent, BeltWorld, BeltworkSystems};
use bevy_ecs::prelude::{IntoScheduleConfigs, MessageReader, Res, ResMut, Resource};

use crate::game::{Game, ORE, config, empty_world, line};

fn port() -> Station {
    Station::new(Port::new().with_credit(None, 4))
}

/// A line to a sink, and a source beside a port that takes four items.
fn reporting_world() -> World {
    let mut world = empty_world();
    world.subscribe(Topics::ALL);
    world.apply(&line()).unwrap();
    world.build((0, 2), Source::new(East, ORE)).unwrap();
    world.build((1, 2), port()).unwrap();
    world
}

#[test]
fn every_event_and_arrival_becomes_one_message_in_order() {
    let mut direct = reporting_world();
    let mut game = Game::new(direct.clone());
    game.listen::<BeltEvent>();
    game.listen::<BeltArrival>();
    game.frames(20, 200);
    game.frames(200, 5);

    direct.step_by(250);
    let (mut events, mut arrivals) = (Vec::new(), Vec::new());
    direct.take_events(&mut events);
    direct.take_arrivals(&mut arrivals);
    assert!(events.len() > 20 && arrivals.len() == 4);
    assert_eq!(Vec::from_iter(game.heard::<BeltEvent>().iter().map(|it| it.0)), events);
    assert_eq!(Vec::from_iter(game.heard::<BeltArrival>().iter().map(|it| it.0)), arrivals);
    assert!(game.world().events().is_empty() && game.world().arrivals().is_empty());
}

#[test]
fn a_system_after_the_step_hears_of_that_same_tick() {
    #[derive(Resource, Default)]
    struct Delays(Vec<u64>);

    fn measure(
        mut events: MessageReader<BeltEvent>,
        world: Res<BeltWorld>,
        mut delays: ResMut<Delays>,
    ) {
        delays.0.extend(events.read().map(|event| world.tick() - event.tick));
    }

    let mut game = Game::new(reporting_world());
    game.app.init_resource::<Delays>();
    game.app.add_systems(FixedUpdate, measure.after(BeltworkSystems::Step));
    game.frames(20, 200);
    assert_eq!(game.get::<Delays>().0.iter().max(), Some(&0));
}

#[test]
fn a_free_form_world_reports_by_handle() {
    let mut world = free::World::new(config()).unwrap();
    world.subscribe(Topics::ARRIVED);
    let (start, end) = ([0.0; 3], [0.0, 2.0, 0.0]);
    let mine = world.place(start, Source::new(None, ORE)).unwrap();
    let dock = world.place(end, port()).unwrap();
    world.lay(mine.port(0), free::Belt::new(Curve::line(start, end)), dock.port(0)).unwrap();

    let mut game = Game::new(world);
    game.listen::<BeltEvent<free::World>>();
    game.listen::<BeltArrival<free::World>>();
    game.frames(20, 200);
    let events = game.heard::<BeltEvent<free::World>>().iter().map(|it| it.handle);
    let arrivals = game.heard::<BeltArrival<free::World>>().iter().map(|it| it.handle);
    assert_eq!(Vec::from_iter(events), [dock; 4]);
    assert_eq!(Vec::from_iter(arrivals), [dock; 4]);
}
