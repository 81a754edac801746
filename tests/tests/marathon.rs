//! Millions of random commands, on worlds that are saved, loaded and rolled back as they run.
//!
//! On a grid, the model checks every batch and every tick. It knows a free-form world only as the
//! twin of a layout on the grid. So free-form worlds are built as twins and checked against the
//! model, and those that are edited are checked against a copy that is never saved or rolled back.

use std::collections::BTreeMap;

use beltwork::{Snapshot, Topics, World, free};
use beltwork_tests::random::{Dice, Palette, Theme};
use beltwork_tests::{Act, Edit, Pair, Part, apply, registry};

use crate::laws::free_twin::twinnable;

/// How often each thing was done. Commands count only if their batch was applied.
#[derive(Debug, Default)]
struct Counts(BTreeMap<String, u64>);

impl Counts {
    fn add(&mut self, what: &str, count: usize) {
        *self.0.entry(what.to_owned()).or_default() += count as u64;
    }

    fn of(&self, what: &str) -> u64 {
        self.0.get(what).copied().unwrap_or(0)
    }

    #[track_caller]
    fn assert_has(&self, all: &[&str]) {
        println!("{self:#?}");
        assert_eq!(Vec::from_iter(all.iter().filter(|it| self.of(it) == 0)), [&""; 0]);
    }
}

/// Loads the world from its save, or plays an act and rolls that back. The model does neither.
fn disturb(world: &mut World, next: &Act, dice: &mut Dice, counts: &mut Counts) {
    if dice.percent(10) {
        let mut bytes = Vec::new();
        world.save(&mut bytes);
        *world = World::load(&bytes, &registry()).unwrap();
        counts.add("loads", 1);
    } else if dice.percent(10) {
        let mut snapshot = Snapshot::default();
        world.snapshot(&mut snapshot);
        apply(world, &next.edits);
        world.step_by(dice.pick(&[0, 1, 20]));
        world.restore(&snapshot).unwrap();
        counts.add("rollbacks", 1);
    }
}

fn on_a_grid(seed: u64, commands: u64) {
    let (mut dice, mut counts) = (Dice::new(seed), Counts::default());
    while counts.of("commands") < commands {
        let palette = Palette::new(&mut dice, &[1, 2, 3, 4, 4, 8]);
        let script = dice.pick(Theme::MIX).script_from(palette, Dice::new(dice.bits()));
        // The model's ticks take most of the time, so most games cut their waits short.
        let longest_wait = if dice.percent(5) { 200 } else { 3 };
        let mut pair = Pair::new(&script.config);
        for act in &script.acts {
            disturb(&mut pair.world, act, &mut dice, &mut counts);
            if pair.apply(&act.edits).refused.is_some() {
                counts.add("refused batches", 1);
                continue;
            }
            counts.add("commands", act.edits.len());
            for edit in &act.edits {
                if let Edit::Build(_, part) = edit {
                    counts.add(part.to_engine().keyword(), 1);
                }
            }
            pair.run(act.ticks.min(longest_wait));
        }
        counts.add("ticks", pair.world.tick() as usize);
        counts.add("worlds", 1);
    }
    counts.assert_has(&["loads", "rollbacks", "refused batches", "inserter", "station", "link-in"]);
}

/// As [`disturb`]. `play` is what is rolled back.
fn disturb_free(
    world: &mut free::World,
    play: impl FnOnce(&mut free::World),
    dice: &mut Dice,
    counts: &mut Counts,
) {
    if dice.percent(10) {
        let mut bytes = Vec::new();
        world.save(&mut bytes);
        *world = free::World::load(&bytes, &registry()).unwrap();
        counts.add("loads", 1);
    } else if dice.percent(10) {
        let mut snapshot = free::Snapshot::default();
        world.snapshot(&mut snapshot);
        play(world);
        world.restore(&snapshot).unwrap();
        counts.add("rollbacks", 1);
    }
}

fn twins(seed: u64, commands: u64) {
    let (mut dice, mut counts) = (Dice::new(seed), Counts::default());
    while counts.of("commands") < commands {
        let (config, mut model) = twinnable(&dice.pick(Theme::MIX).script(Dice::new(dice.bits())));
        let (mut twin, (batch, handles)) = (free::World::new(config).unwrap(), model.free_twin());
        twin.apply(&batch).unwrap();
        counts.add("commands", batch.len());
        let groups = Vec::from_iter(model.layout().parts().values().filter_map(Part::power));
        for round in 0..20 {
            for &group in &groups {
                let level = if round == 0 { 1.0 } else { dice.pick(&[0.0, 0.4, 1.0, 1.0, 1.0]) };
                model.apply(&[Edit::SetPower(group, level)]);
                twin.apply(&[free::Command::SetPower(group, level)]).unwrap();
            }
            disturb_free(&mut twin, |it| it.step_by(20), &mut dice, &mut counts);
            for _ in 0..10 {
                model.step();
                twin.step();
                for sink in model.sinks() {
                    assert_eq!(twin.delivered(handles[&sink]), model.delivered(sink), "{batch:?}");
                }
            }
        }
        counts.add("items consumed", twin.stats().consumed as usize);
        counts.add("ticks", twin.tick() as usize);
        counts.add("worlds", 1);
    }
    counts.assert_has(&["loads", "rollbacks", "items consumed"]);
}

fn free_form(seed: u64, commands: u64) {
    let (mut dice, mut counts) = (Dice::new(seed), Counts::default());
    while counts.of("commands") < commands {
        let palette = Palette::new(&mut dice, &[1, 2, 3, 4, 4, 8]);
        let mut steady = free::World::new(palette.config.clone()).unwrap();
        steady.subscribe(Topics::ALL);
        let mut restless = steady.clone();
        for _ in 0..300 {
            let (batch, ticks) =
                (palette.free_batch(&mut dice, &steady), dice.pick(&[0, 1, 3, 25]));
            let play = |world: &mut free::World| {
                let (applied, mut events) = (world.apply(&batch), Vec::new());
                world.step_by(ticks);
                world.take_events(&mut events);
                assert_eq!(world.validate(), Ok(()), "after {batch:?}");
                (applied.map(|it| it.displaced), events, world.stats(), world.state_hash())
            };
            disturb_free(&mut restless, |it| drop(play(it)), &mut dice, &mut counts);
            let expected = play(&mut steady);
            assert_eq!(play(&mut restless), expected, "after {batch:?}");
            match expected.0 {
                Ok(_) => counts.add("commands", batch.len()),
                Err(_) => counts.add("refused batches", 1),
            }
        }
        counts.add("ticks", steady.tick() as usize);
        counts.add("worlds", 1);
    }
    counts.assert_has(&["loads", "rollbacks", "refused batches"]);
}

#[test]
fn a_short_stretch_of_each() {
    on_a_grid(0, 50_000);
    twins(0, 2000);
    free_form(0, 10_000);
}

#[test]
#[ignore = "takes many minutes"]
fn five_million_commands_on_a_grid_follow_the_model() {
    on_a_grid(1, 5_000_000);
}

#[test]
#[ignore = "takes many minutes"]
fn five_million_more_do_too() {
    on_a_grid(2, 5_000_000);
}

#[test]
#[ignore = "takes minutes"]
fn a_million_free_form_commands_survive_loads_and_rollbacks() {
    free_form(3, 1_000_000);
}

#[test]
#[ignore = "takes minutes"]
fn a_million_commands_build_free_form_worlds_that_follow_the_model() {
    twins(4, 1_000_000);
}
