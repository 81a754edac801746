//! A slow, obvious model of `docs/rules.md`, and the tools that hold the engine to it.
//!
//! | To | Use |
//! |---|---|
//! | describe parts and edits as plain data | [`Part`], [`Program`], [`Edit`], [`Script`] |
//! | write a layout as a map | [`map`] |
//! | learn what the rules say | [`Model`] |
//! | run the engine beside the model | [`Pair`], [`Snapshot`], [`Reports`] |
//! | make up layouts, settings and edits | [`random`] |

pub mod model;
pub mod random;

mod machines;
mod maps;
mod pair;
mod part;
mod reports;
mod script;
mod snapshot;

pub use machines::{Assembler, Credits, Memory, Program, Recipe, Rogue, Sorter, Way, registry};
pub use maps::map;
pub use model::Model;
pub use pair::{Pair, assert_has_layout};
pub use part::*;
pub use reports::{Happening, Reports};
pub use script::{Act, Edit, Fill, Outcome, Script, apply};
pub use snapshot::{ChainSnapshot, Snapshot, Totals};

/// Runs the manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/building.md")]
#[doc = include_str!("../../docs/embedding.md")]
#[doc = include_str!("../../docs/free-form.md")]
#[doc = include_str!("../../docs/machines.md")]
#[doc = include_str!("../../docs/saves.md")]
struct Manual;

/// Runs the tutorial, whose steps add up to this program. `scenarios/tests/manual.rs` checks that.
#[cfg(doctest)]
#[doc = "```"]
#[doc = include_str!("../../engine/examples/tutorial.rs")]
#[doc = "```"]
struct Tutorial;
