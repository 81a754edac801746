//! Reading a world without changing it: what to draw, what a chain holds, and why a queue is stuck.
//!
//! Positions on the ground are computed here, and only for the items that are asked for.

pub(crate) mod inspect;
pub(crate) mod space;
pub(crate) mod stuck;
pub(crate) mod view;
