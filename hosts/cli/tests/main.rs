//! The `beltwork` command, as a user calls it.

mod blueprints;
#[cfg(target_os = "linux")]
mod memory;
mod pipes;
mod render;
mod run;
mod save;
mod strangers;
