//! The sparse grid of parts, in either model, and its lowering to the network.

mod course;
mod distant;
mod edits;
mod grid;
mod inserters;
mod links;
mod lower;
mod palette;
mod parts;
mod reseat;
mod save;
mod shape;
mod survey;

pub(crate) use grid::Grid;
pub(crate) use lower::lower;
pub(crate) use palette::Checked;
pub(crate) use shape::{Plan, Shape};
pub use survey::{Diagnostic, Oddity};
