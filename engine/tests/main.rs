//! The API as a game calls it.

mod by_tile;
mod machines;
mod refusals;
mod rules;
mod sandbox;
mod settings;
mod upkeep;
