//! The sparse grid of parts, in either model, and its lowering to the network.

mod edits;
mod grid;
mod links;
mod lower;
mod palette;
mod parts;
mod reseat;
mod shape;
mod survey;

pub(crate) use grid::Grid;
pub(crate) use lower::lower;
pub(crate) use palette::Checked;
pub use survey::{Diagnostic, Oddity};
