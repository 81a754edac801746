//! Restoring a snapshot changes nothing, and a log replays to the same world.

use beltwork::{Command, Log, Snapshot, Topics, World};
use beltwork_tests::random::{Dice, Scripts, Theme, check};
use beltwork_tests::{Edit, Script, apply, registry};

use crate::laws::sight::{assert_look_alike, saved};
use crate::laws::twins::assert_unnoticed;

/// Plays some of a script on a world, whatever is there. Batches that do not suit it are refused.
fn stray(world: &mut World, script: &Script, dice: &mut Dice) {
    for _ in 0..dice.roll(0..=2) {
        if let Some(act) = dice.choose(&script.acts).filter(|_| dice.percent(70)) {
            apply(world, &act.edits);
        }
        world.subscribe(dice.pick(&[Topics::NONE, Topics::ALL]));
        world.step_by(dice.pick(&[0, 1, 9]));
    }
}

#[test]
fn a_restore_undoes_any_ticks_and_edits() {
    check(100, (Scripts(Theme::MIX), Dice::any()), |(script, dice)| {
        let mut snapshot = Snapshot::default();
        assert_unnoticed(&script, dice, |world, dice| {
            let before = world.clone();
            world.snapshot(&mut snapshot);
            assert_eq!(snapshot.tick(), Some(world.tick()));
            for _ in 0..2 {
                stray(world, &script, dice);
                world.subscribe(before.topics());
                world.restore(&snapshot).unwrap();
                assert_look_alike(world, &before, 0.5);
            }
        });
    });
}

#[test]
fn a_snapshot_and_a_world_that_held_another_layout_keep_nothing_of_it() {
    let scripts = (Scripts(Theme::MIX), Scripts(Theme::MIX), Dice::any());
    check(60, scripts, |(script, other_script, dice)| {
        let mut stranger = World::new(other_script.config.clone()).unwrap();
        other_script.acts.iter().for_each(|act| _ = apply(&mut stranger, &act.edits));
        let mut snapshot = Snapshot::default();
        assert_unnoticed(&script, dice, |world, dice| {
            let mut other = stranger.clone();
            stray(&mut other, &other_script, dice);
            other.snapshot(&mut snapshot);
            world.snapshot(&mut snapshot);
            other.subscribe(world.topics());
            other.restore(&snapshot).unwrap();
            *world = other;
        });
    });
}

/// Two worlds that part ways at a clone have made equally many edits, which are not the same.
#[test]
fn a_snapshot_tells_the_layouts_of_two_branches_apart() {
    check(60, (Scripts(Theme::MIX), Dice::any()), |(script, dice)| {
        let mut snapshot = Snapshot::default();
        let mut branch = World::new(script.config.clone()).unwrap();
        assert_unnoticed(&script, dice, |world, dice| {
            stray(&mut branch, &script, dice);
            branch.snapshot(&mut snapshot);
            world.snapshot(&mut snapshot);
            branch.subscribe(world.topics());
            branch.restore(&snapshot).unwrap();
            std::mem::swap(world, &mut branch);
        });
    });
}

#[test]
fn a_log_that_is_recorded_in_any_order_saved_and_loaded_replays_to_the_same_world() {
    check(120, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let mut world = World::new(script.config.clone()).unwrap();
        let (mut batches, mut refusals) = (Vec::new(), Vec::new());
        for (player, act) in (0..).zip(&script.acts) {
            let commands: Vec<Command> = act.edits.iter().map(Edit::to_engine).collect();
            refusals
                .extend(world.apply(&commands).err().map(|error| (world.tick(), player, error)));
            batches.push((world.tick(), player, commands));
            world.step_by(act.ticks.into());
        }
        world.step();

        dice.shuffle(&mut batches);
        let mut logs = [Log::default(), Log::default()];
        for (tick, player, commands) in batches {
            logs[dice.below(2)].record(tick, player, commands);
        }
        let ([mut log, other], mut bytes, mut again) = (logs, Vec::new(), Vec::new());
        log.merge(other);
        log.save(&mut bytes);
        let loaded = Log::load(&bytes, &registry()).unwrap();
        loaded.save(&mut again);
        assert!(again == bytes, "the loaded log saves other bytes");

        // A peer joins on the way, from a save and the rest of the log.
        let mut replayed = World::new(script.config).unwrap();
        let halfway = dice.below(world.tick() as usize) as u64;
        let mut refused = loaded.replay(&mut replayed, halfway).unwrap();
        log.forget_before(halfway);
        let mut joiner = World::load(&saved(&replayed), &registry()).unwrap();
        log.replay(&mut joiner, world.tick()).unwrap();
        refused.extend(loaded.replay(&mut replayed, world.tick()).unwrap());

        let refused: Vec<_> =
            refused.into_iter().map(|it| (it.tick, it.player, it.error)).collect();
        assert_eq!(refused, refusals);
        for peer in [replayed, joiner] {
            assert_look_alike(&peer, &world, 0.5);
            assert!(saved(&peer) == saved(&world), "the saves differ");
        }
    });
}
