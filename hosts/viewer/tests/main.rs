//! The viewer, as far as it goes with no window.

mod command;
mod overwriting;
mod sandbox;
