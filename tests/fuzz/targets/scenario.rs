//! A scenario file is refused in plain words, or it runs.

#![no_main]

use beltwork_fuzz::laws::{assert_plain, play};
use beltwork_scenarios::Scenario;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match Scenario::parse("input", input) {
        Ok(scenario) => play(scenario),
        Err(error) => assert_plain(&error.to_string()),
    }
});
