//! What a machine is doing, for a game's user interface.

use crate::base::item::Kind;

/// Whether a machine is working, or why it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MachineStatus {
    /// It has nothing to do, and lacks nothing that it can name.
    Idle,
    /// It is crafting, or an item is waiting in it.
    Working,
    /// It needs more of an ingredient or a fuel.
    ShortOf(Kind),
    /// It waits for its products to leave.
    OutputFull,
    /// Its power level is 0.
    NoPower,
}

/// A machine's status, and how far along its work is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Activity {
    /// Whether it is working.
    pub status: MachineStatus,
    /// The share of its craft or wait that is done, from 0 to 1. It is 0 if none is under way.
    pub progress: f32,
}
