//! A slow, obvious model of `docs/rules.md`, and the tools that hold the engine to it.
//!
//! | To | Use |
//! |---|---|
//! | describe parts and edits as plain data | [`Part`], [`Edit`], [`Script`] |
//! | write a layout as a map | [`map`] |
//! | learn what the rules say | [`Model`] |
//! | run the engine beside the model | [`Pair`], [`Snapshot`] |
//! | make up layouts, settings and edits | [`random`] |

pub mod model;
pub mod random;

mod maps;
mod pair;
mod part;
mod script;
mod snapshot;

pub use maps::map;
pub use model::Model;
pub use pair::Pair;
pub use part::{Belt, Connector, Part, Sink, Source};
pub use script::{Act, Edit, Fill, Script, apply};
pub use snapshot::{ChainSnapshot, Snapshot, Totals};

/// Runs the README's example.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
