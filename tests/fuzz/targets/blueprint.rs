//! A blueprint is refused in plain words, or it becomes a scenario that reads back and runs.

#![no_main]

use beltwork_fuzz::entities::{self, LIST};
use beltwork_fuzz::laws::{assert_plain, assert_sound, is_large};
use beltwork_scenarios::{Balance, Blueprints, Error, Feed, Import, Measuring, Scenario};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [LIST, list @ ..] = input {
        let file = Blueprints::parse("input", entities::blueprint(list).to_string().as_bytes());
        let blueprint = file.and_then(|it| it.blueprint(&[])).expect("it is well formed");
        check(blueprint.import().expect("it fits in a scenario"));
        // Judging takes many trials, so it is kept to small layouts.
        if list.len() <= 60 {
            Balance::judge(&blueprint, Feed::Belts, |_, _| {}).map_or_else(refused, drop);
        }
        let measurement = Measuring::new(&blueprint, 1).expect("it was imported").finish();
        return measurement.causes.iter().for_each(|cause| assert_plain(&cause.to_string()));
    }
    match Blueprints::parse("input", input) {
        Ok(file) => {
            if input.starts_with(b"{") && input.ends_with(b"}") {
                let packed = Blueprints::parse("input", entities::pack(input).as_bytes());
                assert_eq!(packed.map(|it| it.pages(&[])), Ok(file.pages(&[])));
            }
            let pages = file.pages(&[]).unwrap_or_default().into_iter().map(|page| page.path);
            for path in pages.chain([Vec::new()]).take(4) {
                file.blueprint(&path).and_then(|it| it.import()).map_or_else(refused, check);
            }
        }
        Err(error) => refused(error),
    }
});

fn refused(error: Error) {
    let message = error.to_string();
    assert_plain(&message);
    // Only the scenario reader puts a line and a column after the name.
    let place = message.split_once(": ").map_or("", |(place, _)| place);
    assert!(!place.contains(':'), "what was written does not read back: {message}");
}

fn check(Import { text, mut scenario, omissions, .. }: Import) {
    assert_sound(scenario.world());
    omissions.warnings.iter().for_each(|warning| assert_plain(warning));
    if text.len() > 100_000 || is_large(scenario.world()) {
        return;
    }
    text.split('\n').for_each(assert_plain);
    let again = Scenario::parse("written", text.as_bytes()).expect("what was written reads back");
    assert_eq!(again.world().state_hash(), scenario.world().state_hash());
    (0..40).for_each(|_| scenario.step());
    assert_sound(scenario.world());
}
