//! The sandbox as a player uses it, with no window.

mod building;
mod edges;
mod files;
mod layout;
mod player;
mod watching;
