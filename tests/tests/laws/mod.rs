//! The laws of `docs/rules.md`, over random layouts, edits and settings.
//!
//! The cases are the same on every run. `cargo test` runs a quarter of them, and `.ci/long laws`
//! all. For more still: `PROPTEST_CASES=5000 cargo test --release -p beltwork-tests laws::`. For
//! other ones, set `PROPTEST_RNG_SEED` to any number.

mod conservation;
mod coverage;
mod determinism;
mod drawing;
mod edits;
mod examples;
mod free_form;
pub mod free_twin;
mod hash;
mod machine_examples;
mod models;
mod numbered;
mod order;
mod queries;
mod rated_flow;
mod reference;
mod regressions;
mod rollback;
mod saves;
mod sight;
mod smoothness;
mod squeezing;
mod stamps;
mod stuck;
mod surveys;
mod threads;
mod twins;
mod waking;
mod worlds;
