//! A world's self-check, for tests and bug reports.
//!
//! The network checks its own tables. This module adds the conservation of items: every item that
//! was created is live, consumed or removed.

use super::World;
use crate::base::error::{Error, ensure};

impl World {
    /// Checks that every item is accounted for and keeps its distance, and that the engine's tables
    /// agree with each other. It visits the whole world, and so is for tests and bug reports.
    ///
    /// # Errors
    /// The first thing that is wrong, which is a bug in the engine.
    pub fn validate(&self) -> Result<(), Error> {
        self.network.validate(&self.kernels)?;
        let stats = self.stats();
        let accounted = stats.consumed.checked_add(stats.removed + stats.live);
        ensure(accounted == Some(stats.created), "has lost or gained items")
    }
}
