//! Random settings, layouts and edits, the same on every run.
//!
//! Belts that face at random make little but short dead chains, so layouts are grown instead: paths
//! and cycles first, then feeders and branches on them.

mod brownout;
mod cells;
mod dice;
mod fittings;
mod free;
mod palette;
mod programs;
mod rows;
mod scripts;
mod shrink;
mod site;
mod stripes;
mod tamper;

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

pub use dice::Dice;
pub use palette::Palette;
pub use scripts::Theme;
pub use shrink::Scripts;

/// How many of a test's random cases to run: all if `BELTWORK_ALL_CASES` is set, as `.ci/long`
/// does, and otherwise the first quarter.
pub fn share_of(cases: u32) -> u32 {
    if std::env::var_os("BELTWORK_ALL_CASES").is_some() { cases } else { cases.div_ceil(4) }
}

/// Runs a test, which fails by panicking, on a [share](share_of) of `cases` values, or on as many
/// as `PROPTEST_CASES` says. They are the same on every run, unless `PROPTEST_RNG_SEED` gives
/// another seed. A failure is reported with the simplest value found that still fails.
#[track_caller]
pub fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let from_environment = Config::default();
    let is_overridden = std::env::var_os("PROPTEST_CASES").is_some();
    let config = Config {
        cases: if is_overridden { from_environment.cases } else { share_of(cases) },
        rng_seed: match from_environment.rng_seed {
            RngSeed::Random => RngSeed::Fixed(0xbe17),
            chosen => chosen,
        },
        failure_persistence: None,
        max_shrink_iters: 4000,
        ..from_environment
    };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}
