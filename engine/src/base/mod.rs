//! The lowest layer: the plain values that all the others share.
//!
//! Nothing here knows of belts or machines. It has units, tiles, items, ids and errors, and the
//! helpers that hash a value, encode it as bytes and count its memory.

pub(crate) mod digest;
pub(crate) mod error;
pub(crate) mod event;
pub(crate) mod geometry;
pub(crate) mod ids;
pub(crate) mod item;
pub(crate) mod ledger;
pub(crate) mod memory;
pub(crate) mod production;
pub(crate) mod runs;
pub(crate) mod units;
pub(crate) mod wire;
