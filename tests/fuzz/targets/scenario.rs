//! A scenario file is refused in plain words, or it runs.

#![no_main]

use beltwork_fuzz::laws::{assert_plain, play};
use beltwork_scenarios::AnyScenario;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match AnyScenario::parse("input", input) {
        Ok(AnyScenario::Grid(scenario)) => play(*scenario),
        Ok(AnyScenario::Free(scenario)) => beltwork_fuzz::free::play(*scenario),
        Err(error) => assert_plain(&error.to_string()),
    }
});
