//! The `beltwork` command, as a user calls it.

mod blueprints;
mod pipes;
mod render;
mod run;
mod save;
mod strangers;
