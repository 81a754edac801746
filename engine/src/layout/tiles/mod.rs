//! The sparse grid of parts, and its lowering to the network.
//!
//! A command passes through these modules in order. [`edits`] changes the [`grid`], and [`links`]
//! and [`remote`] work out which tiles feed which. [`geometry`] gives each tile a [`shape`],
//! which has pieces of belt, and [`traversal`] steps from piece to piece. [`lower`](mod@lower) uses
//! those to lay segments, and calls [`nodes`], [`inserters`] and [`reinsert`] for the rest.

mod diagnostics;
mod edits;
mod geometry;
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
pub use geometry::Figure;
pub(crate) use grid::Grid;
pub(crate) use lower::lower;
pub(crate) use palette::CheckedPart;
pub(crate) use remote::centre;
pub(crate) use shape::{Plan, Shape};
