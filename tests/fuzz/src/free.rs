//! What must hold of any free-form world, whatever file it came from.

use std::hint::black_box;

use beltwork::Bounds;
use beltwork::free::{Command, Log, World};
use beltwork_scenarios::{AnyScenario, FreeScenario};

use crate::laws::{MANY_ITEMS, assert_plain, is_at_limit};
use crate::registry;

/// Loads a save or a log, and runs it.
pub fn open(file: &[u8]) {
    if let Ok(log) = Log::load(file, &registry()) {
        let stage = AnyScenario::parse("stage", include_bytes!("../../fixtures/free.toml"));
        let Ok(AnyScenario::Free(mut stage)) = stage else { panic!("the stage is free-form") };
        return edit(stage.world_mut(), log.batches().flat_map(|it| it.2).cloned());
    }
    match World::load_with(file, &registry()) {
        Ok((mut world, [])) => {
            exercise(&mut world);
            let edits = world.handles().step_by(2).take(8).map(|handle| match handle.0 % 3 {
                0 => Command::Cut(handle, 1.0, world.unused_handle()),
                _ => Command::Remove(handle),
            });
            let edits = Vec::from_iter(edits);
            edit(&mut world, edits.into_iter());
        }
        Ok(_) => match AnyScenario::parse("input", file) {
            Ok(AnyScenario::Free(scenario)) => play(*scenario),
            other => assert_plain(&other.expect_err("it has no grid").to_string()),
        },
        Err(error) => assert_plain(&error.to_string()),
    }
}

/// Runs a scenario and its events.
pub fn play(mut scenario: FreeScenario) {
    (0..if is_large(scenario.world()) { 1 } else { 40 }).for_each(|_| scenario.step());
    scenario.take_warnings().iter().for_each(|warning| assert_plain(warning));
    exercise(scenario.world_mut());
}

fn is_large(world: &World) -> bool {
    world.memory_bytes() > 1 << 20 || world.stats().live > MANY_ITEMS
}

fn edit(world: &mut World, commands: impl Iterator<Item = Command>) {
    for command in commands {
        if is_large(world) {
            break;
        }
        _ = world.apply(&[command]);
        world.step();
    }
    exercise(world);
}

/// Looks at a world, and runs it beside a copy that has been through a save.
fn exercise(world: &mut World) {
    world.validate().expect("the world is sound");
    if is_large(world) {
        return world.step();
    }
    let (mut bytes, mut items) = (Vec::new(), Vec::new());
    world.save(&mut bytes);
    let mut copy = match World::load(&bytes, &registry()) {
        Err(error) if is_at_limit(&error, &bytes) => world.clone(),
        loaded => loaded.expect("what was saved loads"),
    };
    for ticks in [0, 1, 40] {
        world.step_by(ticks);
        copy.step_by(ticks);
        world.validate().expect("the world is sound");
        assert_eq!(world.state_hash(), copy.state_hash(), "a loaded world went another way");
        world.view(Bounds::EVERYWHERE, 0.5, &mut items);
        assert!(
            items.iter().flat_map(|it| [it.position, it.direction]).flatten().all(f32::is_finite)
        );
        world.view_arms(Bounds::EVERYWHERE, 0.5, &mut Vec::new());
    }
    for handle in world.handles().take(24) {
        let point = world.point(handle).expect("it stands");
        black_box((
            world.connections(handle),
            world.why_stuck(handle),
            world.pick(point, [0.0; 3], 0.5, 1.0),
        ));
    }
}
