//! Any stream of calls leaves a world sound. A twin, which is given the batches through a log
//! and is never loaded, must keep the same hash.

#![no_main]

use std::hint::black_box;

use arbitrary::Unstructured;
use beltwork::{Belt, Command, Kernel, Log, Model, Rect, Snapshot, Topics, World};
use beltwork_fuzz::laws::{MANY_ITEMS, assert_sound, draw, is_large, query, reloaded};
use beltwork_fuzz::registry;
use beltwork_fuzz::wild::Wild;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut wild = Wild(Unstructured::new(input));
    let Ok(world) = World::new(wild.config()) else { return };
    let mut game = Game { twin: world.clone(), world, past: None, snapshot: Snapshot::default() };
    game.twin.set_kernel(Kernel::Scalar).expect("every processor runs it");
    while !wild.0.is_empty() && !is_large(&game.world) && game.world.stats().live < MANY_ITEMS {
        game.act(&mut wild);
        assert_sound(&game.world);
        assert_eq!(game.world.state_hash(), game.twin.state_hash());
    }
    assert_eq!(game.world.stats(), game.twin.stats());
});

struct Game {
    world: World,
    twin: World,
    snapshot: Snapshot,
    /// The twin, as it was when the snapshot was taken.
    past: Option<World>,
}

impl Game {
    fn act(&mut self, wild: &mut Wild) {
        match wild.below(20) {
            0..4 => self.apply(&[wild.command()]),
            4 | 5 => self.apply(&Vec::from_iter((0..wild.below(6)).map(|_| wild.command()))),
            6..9 => self.apply(&path(wild, &self.world)),
            9..13 => {
                let ticks = wild.pick(&[1, 2, 7, 30, 70, 300]);
                self.world.step_by(ticks);
                self.twin.step_by(ticks);
            }
            13 => self.look(wild),
            14 => self.world = reloaded(&self.world),
            15 => {
                self.world.snapshot(&mut self.snapshot);
                self.past = Some(self.twin.clone());
            }
            16 => {
                assert_eq!(self.world.restore(&self.snapshot).is_ok(), self.past.is_some());
                self.past.iter().for_each(|past| self.twin = past.clone());
            }
            17 => self.paste(wild),
            18 => {
                self.world.subscribe(wild.pick(&[Topics::ALL, Topics::JAMS, Topics::NONE]));
                _ = self.world.set_jam_seconds(wild.pick(&[1, 2, 0, u32::MAX]));
                self.world.take_events(&mut Vec::new());
                self.world.take_arrivals(&mut Vec::new());
            }
            _ => {
                let Ok(applied) = self.world.clone().apply(&[wild.command()]) else { return };
                self.apply(&applied.inverse);
            }
        }
    }

    /// The twin gets its batch through a log, as a peer would.
    fn apply(&mut self, batch: &[Command]) {
        let (mut log, mut packet) = (Log::default(), Vec::new());
        log.record(0, 0, batch);
        log.save(&mut packet);
        let log = Log::load(&packet, &registry()).expect("what was saved loads");
        let twins = self.twin.apply(log.at(0).next().expect("it has a batch").1);

        let (mut before, mut after) = (Vec::new(), Vec::new());
        self.world.save(&mut before);
        let Ok(applied) = self.world.apply(batch) else {
            assert!(twins.is_err(), "a peer took a batch that was refused");
            self.world.save(&mut after);
            return assert!(before == after, "a refused batch changed the world");
        };
        let twins = twins.expect("a peer takes what the sender does");
        assert_eq!(applied.displaced.len(), twins.displaced.len());
        assert_eq!((applied.no_room, applied.no_port), (twins.no_room, twins.no_port));
    }

    fn look(&self, wild: &mut Wild) {
        let (x, y, fraction) = (wild.number(), wild.number(), wild.number() as f32);
        draw(&self.world, Rect::new(-x, -y, x, y).unwrap_or(Rect::EVERYWHERE), fraction);
        black_box(self.world.pick([x, y], wild.number(), fraction));
        query(&self.world, wild.tile());
        self.world.parts().iter().take(32).for_each(|&(tile, _)| query(&self.world, tile));
    }

    fn paste(&mut self, wild: &mut Wild) {
        let (stamp, at) = (self.world.copy(wild.tile(), wild.tile()), wild.tile());
        let stamp = match wild.below(3) {
            0 => stamp,
            1 => stamp.rotated(),
            _ => stamp.mirrored(),
        };
        black_box(self.world.fits(&stamp, at));
        self.apply(&stamp.commands(at, self.world.config().model));
        if !is_large(&self.world) {
            assert_sound(&self.world.to_edge_model());
        }
    }
}

/// A winding belt, since parts that are dropped at random seldom form a chain.
fn path(wild: &mut Wild, world: &World) -> Vec<Command> {
    let (mut tile, mut batch, mut behind) = (wild.tile(), Vec::new(), None);
    if tile.x.unsigned_abs().max(tile.y.unsigned_abs()) > 1 << 30 {
        return batch;
    }
    for _ in 0..=wild.below(5) {
        let way = wild.direction();
        for _ in 0..wild.pick(&[1, 1, 2, 2, 3, 3, 4, 140]) {
            batch.push(Command::build(tile, Belt::new(way)));
            if world.config().model == Model::Edges {
                batch.extend(behind.replace(Command::Connect(tile, way)));
            }
            tile = tile.neighbour(way);
        }
    }
    batch
}
