//! The engine against the rules. The tests that count allocations are programs of their own.

mod acceptance;
mod ages;
mod backend;
mod exhaustive;
mod fixture;
mod free_form;
mod laws;
mod marathon;
mod misbehaving;
#[path = "findings/seal.rs"]
mod seal;
