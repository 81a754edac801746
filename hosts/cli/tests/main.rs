//! The `beltwork` command, as a user calls it.

mod blueprints;
mod render;
mod run;
mod save;
mod strangers;
