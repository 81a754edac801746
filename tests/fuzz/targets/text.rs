//! Commands that a host gives as text are refused in plain words and change nothing, or they apply.
//!
//! The first line has the world's settings. Each later line is a batch, with `|` between its
//! commands. A `;` stands for a line break.

#![no_main]

use beltwork_fuzz::laws::{assert_plain, play};
use beltwork_scenarios::{AnyScenario, either};

fn saved(world: &AnyScenario) -> Vec<u8> {
    let mut bytes = Vec::new();
    either!(world, it => it.save(&mut bytes));
    bytes
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut lines = input.lines().map(|line| line.replace(';', "\n"));
    let mut world = match AnyScenario::with_settings(&lines.next().unwrap_or_default()) {
        Ok(world) => world,
        Err(error) => return assert_plain(&error.to_string()),
    };
    for batch in lines {
        if either!(&world, it => it.world().memory_bytes()) > 1 << 20 {
            return;
        }
        let before = saved(&world);
        match world.apply(&Vec::from_iter(batch.split('|'))) {
            Ok((_, undo)) => drop(world.clone().undo(&undo).expect("a batch can be undone")),
            Err(error) => {
                assert_plain(&error.to_string());
                assert!(saved(&world) == before, "{error} changed the world");
            }
        }
        world.step();
    }
    match world {
        AnyScenario::Grid(scenario) => play(*scenario),
        AnyScenario::Free(scenario) => beltwork_fuzz::free::play(*scenario),
    }
});
