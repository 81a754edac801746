//! What can stand on a tile.
//!
//! `fields` has all that is particular to a part. `parse` and `describe` convert a part setting by
//! setting, and know only the types that settings have.

mod describe;
mod fields;
mod parse;

pub use fields::{BwDropLane, BwExit, BwFigure, BwFilter, BwHalf, BwPart, BwPartType};
