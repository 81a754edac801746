//! An app whose clock the tests drive, and a factory to run in it.

use std::time::Duration;

use bevy_app::{App, Last};
use bevy_beltwork::beltwork::Direction::East;
use bevy_beltwork::beltwork::{Belt, Command, Config, Kind, Sink, Source, World};
use bevy_beltwork::{BeltWorld, BeltworkPlugin, Simulation};
use bevy_ecs::prelude::{Message, MessageReader, ResMut, Resource};
use bevy_time::{TimePlugin, TimeUpdateStrategy};

pub const ORE: Kind = Kind(3);

/// A tick lasts 20 ms in an [`empty_world`].
pub fn config() -> Config {
    let mut config = Config::default();
    config.tick_rate = 50;
    config
}

pub fn empty_world() -> World {
    World::new(config()).unwrap()
}

/// `A>>>Z`
pub fn line() -> Vec<Command> {
    let mut line = vec![Command::build((0, 0), Source::new(East, ORE))];
    line.extend((1..4).map(|x| Command::build((x, 0), Belt::new(East))));
    line.push(Command::build((4, 0), Sink::new()));
    line
}

#[derive(Resource)]
struct Heard<M>(Vec<M>);

pub struct Game {
    pub app: App,
}

impl Game {
    pub fn without_a_world() -> Self {
        let mut app = App::new();
        app.add_plugins((BeltworkPlugin, TimePlugin));
        app.finish();
        let mut game = Self { app };
        // Bevy's first frame takes no time.
        game.frame(0);
        game
    }

    pub fn new<W: Simulation>(world: W) -> Self {
        let mut game = Self::without_a_world();
        game.app.insert_resource(BeltWorld(world));
        game
    }

    /// Runs a frame that takes this long.
    pub fn frame(&mut self, milliseconds: u64) {
        let duration = Duration::from_millis(milliseconds);
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(duration)).update();
    }

    pub fn frames(&mut self, count: usize, milliseconds: u64) {
        (0..count).for_each(|_| self.frame(milliseconds));
    }

    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn world(&self) -> &World {
        self.get::<BeltWorld>()
    }

    /// Reads the messages of a type in each frame from now on, as a game's system would.
    pub fn listen<M: Message + Clone>(&mut self) {
        let read = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
            heard.0.extend(messages.read().cloned());
        };
        self.app.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, read);
    }

    pub fn heard<M: Message>(&self) -> &[M] {
        &self.get::<Heard<M>>().0
    }
}
