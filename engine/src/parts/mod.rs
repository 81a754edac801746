//! What a game describes: a world's settings, its parts, and the machines in them.
//!
//! A game gives a [`Part`](part::Part) in seconds and tiles. Checking it makes a
//! [`Spec`](spec::Spec), which has the same settings as integers. The layers above build running
//! parts from specs, so they meet no bad value and no rounding.

pub(crate) mod bulk;
pub(crate) mod config;
pub(crate) mod free;
pub(crate) mod machine;
pub(crate) mod part;
pub(crate) mod spec;
