//! The tile model: parts that face a way, on a sparse grid, and their lowering to the network.

mod grid;
mod lower;
mod palette;
mod reseat;
mod shape;

pub(crate) use grid::Grid;
pub(crate) use lower::lower;
