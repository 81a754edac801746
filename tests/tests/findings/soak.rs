//! One world through a great many random commands, with its memory counted.

use beltwork::{Belt, Command, Direction, PowerGroup, Snapshot, Topics, World};
use beltwork_tests::random::{Dice, Palette, Theme};
use beltwork_tests::{Act, Reports, apply, registry};

use crate::{ALLOCATOR, Alone};

/// Two worlds that get the same commands.
struct Twins {
    /// Never saved or rolled back, so that it keeps whatever it may leak.
    steady: World,
    restless: World,
    snapshot: Snapshot,
    dice: Dice,
    commands: usize,
}

impl Twins {
    /// A belt far out on each side keeps the world from emptying while the rest comes and goes.
    const ANCHORS: [(i32, i32); 4] = [(120, 120), (-120, 120), (120, -120), (-120, -120)];

    fn new(palette: &Palette, dice: Dice) -> Self {
        let mut steady = World::new(palette.config.clone()).unwrap();
        steady.subscribe(Topics::ALL);
        let anchor = |tile| Command::build(tile, Belt::new(Direction::East));
        steady.apply(&Self::ANCHORS.map(anchor)).unwrap();
        Self { restless: steady.clone(), steady, snapshot: Snapshot::default(), dice, commands: 0 }
    }

    fn play(&mut self, act: &Act) {
        let play = |world: &mut World| {
            let outcome = apply(world, &act.edits);
            world.step_by(act.ticks.into());
            assert_eq!(world.validate(), Ok(()));
            (outcome, Reports::take(world), world.state_hash())
        };
        match self.dice.below(8) {
            0 => {
                let mut bytes = Vec::new();
                self.restless.save(&mut bytes);
                self.restless = World::load(&bytes, &registry()).unwrap();
            }
            1 => {
                self.restless.snapshot(&mut self.snapshot);
                play(&mut self.restless);
                self.restless.restore(&self.snapshot).unwrap();
            }
            _ => {}
        }
        let (expected, found) = (play(&mut self.steady), play(&mut self.restless));
        self.commands += if expected.0.refused.is_none() { act.edits.len() } else { 0 };
        assert_eq!(found, expected, "after {} commands", self.commands);
    }

    fn clear(&mut self) {
        let is_anchor = |tile| Self::ANCHORS.iter().any(|&anchor| tile == anchor.into());
        let parts = self.steady.parts().into_iter().filter(|&(tile, _)| !is_anchor(tile));
        let mut batch: Vec<_> = parts.map(|(tile, _)| Command::Remove(tile)).collect();
        batch.extend(
            Reports::take(&mut self.steady).meters.iter().map(|it| Command::Meter(it.0, false)),
        );
        batch.extend((0..8).map(|group| Command::SetPower(PowerGroup(group), 1.0)));
        Reports::take(&mut self.restless);
        for world in [&mut self.steady, &mut self.restless] {
            world.apply(&batch).unwrap();
        }
    }
}

fn bytes_in_use() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

/// Plays game after game on the same ground, and clears that now and then. Returns the bytes that
/// the steady world holds when it is clear, after each tenth of the commands.
fn soak(seed: u64, commands: usize) -> [usize; 10] {
    let mut dice = Dice::new(seed);
    let palette = Palette::new(&mut dice, &[2, 4, 7]);
    let mut twins = Twins::new(&palette, Dice::new(dice.bits()));
    let before = bytes_in_use();
    std::array::from_fn(|tenth| {
        while twins.commands < (tenth + 1) * commands / 10 {
            let script = dice.pick(Theme::MIX).script_from(palette.clone(), Dice::new(dice.bits()));
            script.acts.iter().for_each(|act| twins.play(act));
            if dice.percent(70) {
                twins.clear();
            }
        }
        twins.clear();
        let (mut bytes, empty) = (Vec::new(), Snapshot::default());
        twins.steady.save(&mut bytes);
        (twins.restless, twins.snapshot) = (World::load(&bytes, &registry()).unwrap(), empty);
        bytes_in_use() - bytes.capacity() - before
    })
}

/// Lists keep the room that the busiest game needed, so memory rises at first and then levels off.
fn assert_stays_sound_and_flat(seed: u64, commands: usize) {
    let _alone = Alone::wait();
    let bytes = soak(seed, commands);
    println!("seed {seed}, bytes after each tenth of {commands} commands: {bytes:?}");
    let [early, late] = [&bytes[..5], &bytes[5..]].map(|half| *half.iter().max().unwrap());
    assert!(late <= early * 3 / 2, "{bytes:?}");
}

#[test]
fn a_world_stays_sound_and_flat_through_many_commands() {
    (0..2).for_each(|seed| assert_stays_sound_and_flat(seed, 40_000));
}

#[test]
#[ignore = "takes minutes"]
fn a_world_stays_sound_and_flat_through_a_million_commands() {
    (2..6).for_each(|seed| assert_stays_sound_and_flat(seed, 1_000_000));
}
