//! A save or a log with a good checksum is refused in plain words, or it runs.

#![no_main]

use std::sync::LazyLock;

use beltwork::{Command, Log, Part, World};
use beltwork_fuzz::laws::{MANY_ITEMS, assert_plain, exercise, is_large, play};
use beltwork_fuzz::registry;
use beltwork_fuzz::sections::seal;
use beltwork_scenarios::Scenario;

/// Where logs are replayed.
static STAGE: LazyLock<Scenario> = LazyLock::new(|| {
    Scenario::parse("stage", include_bytes!("../../fixtures/scenario.toml")).unwrap()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [file, free_file] = seal(input);
    beltwork_fuzz::free::open(&free_file);
    if let Ok(log) = Log::load(&file, &registry()) {
        return replay(&log);
    }
    match World::load_with(&file, &registry()) {
        Ok((mut world, [])) => {
            exercise(&mut world);
            dismantle(&mut world);
        }
        Ok(_) => match Scenario::parse("input", &file) {
            Ok(scenario) => play(scenario),
            Err(error) => assert_plain(&error.to_string()),
        },
        Err(error) => assert_plain(&error.to_string()),
    }
});

fn replay(log: &Log) {
    let (mut bytes, mut again) = (Vec::new(), Vec::new());
    log.save(&mut bytes);
    Log::load(&bytes, &registry()).expect("what was saved loads").save(&mut again);
    assert!(bytes == again, "loading changed the log");

    let mut world = STAGE.world().clone();
    for command in log.batches().flat_map(|(_, _, commands)| commands) {
        if is_large(&world) || world.stats().live > MANY_ITEMS {
            break;
        }
        _ = world.apply(std::slice::from_ref(command));
        world.step();
    }
    exercise(&mut world);
}

/// Edits meet state that a step may never look at.
fn dismantle(world: &mut World) {
    if is_large(world) || world.stats().live > MANY_ITEMS {
        return;
    }
    let edit = |(index, (tile, part)): (usize, (_, &Part))| match index % 4 {
        0 => Command::Remove(tile),
        1 => Command::Rotate(tile),
        2 => Command::Reconfigure(tile, part.clone()),
        _ => Command::Take(tile),
    };
    let edits: Vec<_> = world.parts().into_iter().step_by(3).enumerate().map(edit).collect();
    edits.chunks(1).take(16).for_each(|batch| _ = world.apply(batch));
    exercise(world);
}
