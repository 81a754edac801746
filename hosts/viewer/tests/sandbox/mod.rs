//! The sandbox as a player uses it, with no window.

mod building;
mod edges;
mod files;
mod free_form;
mod layout;
mod player;
mod watching;
