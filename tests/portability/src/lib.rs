//! Checks that every platform and host comes to the same hashes.
//!
//! `pins.txt` lists the scenarios, each of which is a [`Case`]. `docs/contributing/checks.md`
//! describes the files by which hosts in other languages take part.

mod cases;
mod depot;
mod free;
mod pin;
mod play;

pub use free::play_free_form;
pub use pin::{PINS, Pin};
pub use play::{Case, Setup};
