//! Contacts: links between parts that touch, with no belt between them.
//!
//! A contact passes an item from a source or station straight to a sink or station. Like an
//! inserter, it is a watcher of both parts, and sleeps until one of them announces a change or has
//! the credit.

use crate::base::geometry::Direction;
use crate::base::ids::Handle;
use crate::base::memory::HeapSize;
use crate::parts::machine::Inlet;

/// One contact. Its site in the shard's table is the giving tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub giver: Handle,
    pub taker: Handle,
    /// The side of the giving tile that items leave by. `exit` is that side's number among the
    /// giver's exits.
    pub side: Direction,
    pub exit: u32,
    pub inlet: Inlet,
    /// The last tick in which an item crossed it, or 0.
    pub used_at: u64,
}

impl HeapSize for Contact {
    fn heap_size(&self) -> usize {
        0
    }
}
