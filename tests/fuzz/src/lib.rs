//! What the fuzz targets share. `docs/contributing/checks.md` says how to run them.

pub mod entities;
pub mod free;
pub mod laws;
pub mod sections;
pub mod wild;

#[expect(dead_code, reason = "only its machine is needed")]
#[path = "../../fixtures/make.rs"]
mod fixtures;

/// Every type of machine that the seeds have.
pub fn registry() -> beltwork::Registry {
    beltwork_tests::registry().with::<fixtures::Stamper>()
}
