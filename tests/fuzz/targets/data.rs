//! A dump of the game's data is refused in plain words, or a blueprint can be read with it.
//!
//! The first line is what the player says enters at an input. The rest is the dump.

#![no_main]

use beltwork_fuzz::laws::{assert_plain, assert_sound};
use beltwork_scenarios::{Blueprints, GameData, Measuring, Options};

const BLUEPRINT: &[u8] = include_bytes!("../seeds/press.json");

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (feed, dump) = input.split_at(input.iter().position(|&it| it == b'\n').unwrap_or(0));
    let mut options = Options::default();
    match String::from_utf8_lossy(feed).parse() {
        Ok(given) => options.feeds.push(given),
        Err(why) => assert_plain(&why),
    }
    match GameData::parse("dump", dump) {
        Ok(data) => options.data = Some(data),
        Err(error) => return assert_plain(&error.to_string()),
    }
    let file = Blueprints::parse("press", BLUEPRINT).expect("it is well formed");
    let outcome = file.blueprint_with(&[], &options).and_then(|blueprint| {
        assert_sound(blueprint.import()?.scenario.world());
        Ok(Measuring::new(&blueprint, 1)?.finish())
    });
    match outcome {
        Ok(measurement) => measurement.causes.iter().for_each(|it| assert_plain(&it.to_string())),
        Err(error) => assert_plain(&error.to_string()),
    }
});
