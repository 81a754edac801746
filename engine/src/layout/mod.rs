//! The factory as the game lays it out: parts on a grid, and the commands that change them.
//!
//! After each batch of commands, the tiles that changed are *lowered*: the [graph](crate::graph) is
//! brought up to date with them. A tick never reads the grid.

pub(crate) mod command;
pub(crate) mod tiles;
