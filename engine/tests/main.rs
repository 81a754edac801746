//! The API as a game calls it.

mod arms;
mod by_tile;
mod fixed_types;
mod machines;
mod production;
mod refusals;
mod rules;
mod sandbox;
mod settings;
mod upkeep;
