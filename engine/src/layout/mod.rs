//! The factory as the game lays it out, and the commands that change it.
//!
//! There are two sorts of layout: [`tiles`] has parts on a grid, and [`free`] has parts at points
//! in 3D with belts between them. After each batch of commands, what changed is *lowered*: the
//! [graph](crate::graph) is brought up to date with it. A tick never reads a layout.

pub(crate) mod command;
pub(crate) mod course_index;
pub(crate) mod free;
mod renewal;
pub(crate) mod tiles;
