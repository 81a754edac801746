//! The sparse grid of parts, in either model, and its lowering to the network.

mod diagnostics;
mod edits;
mod grid;
mod inserters;
mod links;
mod lower;
mod nodes;
mod palette;
mod reinsert;
mod remote;
mod save;
mod shape;
mod traversal;

pub use diagnostics::{Diagnostic, Oddity};
pub(crate) use grid::Grid;
pub(crate) use lower::lower;
pub(crate) use palette::CheckedPart;
pub(crate) use shape::{Plan, Shape};
