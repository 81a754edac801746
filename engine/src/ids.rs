//! The names that the engine's pieces have for each other. None of them is public or decides a
//! result.

use crate::geometry::Lane;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub u32);

        impl $name {
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A run, wherever it is stored.
    RunId,
    /// A run's place in its shard. Packed, as [`NodeAddress`] is.
    #[repr(Rust, packed)]
    Slot,
    /// A node's place in its shard.
    NodeSlot,
    ShardId,
    ChainId,
    LoopId,
}

/// Where a chain meets a node: one of a connector's four, or a lane at a side on a part's border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Socket(pub u16);

impl Socket {
    /// From the side's place in clockwise order.
    pub fn new(place: u16, lane: Option<Lane>) -> Self {
        Self(2 * place + lane.unwrap_or_default() as u16)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RunAddress {
    pub shard: ShardId,
    pub slot: Slot,
}

/// Packed, so that a run with one at each end fits a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed)]
pub(crate) struct NodeAddress {
    pub shard: ShardId,
    pub slot: NodeSlot,
    /// Where in the tree of shards the node is called.
    pub level: Level,
    pub role: Role,
}

/// The sorts of node. A tick calls those of one sort together, so that they branch alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A sink with one chain and nothing else to mind.
    Sink,
    /// A connector with one output.
    Join,
    /// Any other connector.
    Split,
    /// A source with one chain and no contact.
    Source,
    /// Any other source or sink, or a machine.
    Other,
}

impl Role {
    pub fn is_connector(self) -> bool {
        matches!(self, Self::Join | Self::Split)
    }
}

/// A height in the binary tree that the shards' keys form. At level `n`, a thread holds all shards
/// whose keys differ in their last `n` bits alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Level(u8);

impl Level {
    pub const LOCAL: Self = Self(0);

    /// The lowest level that holds both shards.
    pub fn spanning(key: u64, other: u64) -> Self {
        Self((u64::BITS - (key ^ other).leading_zeros()) as u8)
    }

    pub fn is_local(self) -> bool {
        self == Self::LOCAL
    }

    /// The level's bit in a set of levels.
    pub fn bit(self) -> u64 {
        1 << self.0
    }

    /// The set of this level and all lower ones.
    pub fn and_below(self) -> u64 {
        self.bit() | (self.bit() - 1)
    }
}
