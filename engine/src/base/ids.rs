//! The ids and indices by which the engine's records refer to each other.
//!
//! A [`Slot`] is an index into one table of a shard. A [`Handle`] adds the [`Role`], which says
//! which table, and an [`Address`] adds the shard. These change when an edit moves a record to
//! another shard, while a [`SegmentId`] lasts as long as its segment. No id is public or affects a
//! result.

use crate::base::geometry::{Direction, Lane, Sides};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub u32);

        impl $name {
            #[inline(always)]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A segment, whichever shard it is in.
    SegmentId,
    /// A record's index in one of a shard's tables.
    Slot,
    ShardId,
    ChainId,
    LoopId,
}

impl ShardId {
    /// The shard of the nodes whose chains lie in several others. It has no segments.
    pub const BORDER: Self = Self(u32::MAX);
    /// Stands for no shard, in the address of a record that an edit has yet to place.
    pub const LOOSE: Self = Self(u32::MAX - 1);
}

/// Where a chain attaches to a node. For a connector this is one of its four sides, or in a
/// free-form world one of its eight ports. For a source, sink or station it is one lane of one tile
/// side on the part's border, or of one port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Socket(pub u16);

impl Socket {
    /// `place` is the side's index on the part's border, counted clockwise.
    pub fn new(place: u16, lane: Option<Lane>) -> Self {
        Self(2 * place + lane.unwrap_or_default() as u16)
    }

    /// The lane of a source's, sink's or station's socket. A world's only lane counts as the left.
    #[inline(always)]
    pub fn lane(self) -> Lane {
        if self.0.is_multiple_of(2) { Lane::Left } else { Lane::Right }
    }
}

impl From<Direction> for Socket {
    #[inline(always)]
    fn from(side: Direction) -> Self {
        Self(side as u16)
    }
}

/// A set of a connector's sockets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sockets(pub u8);

impl Sockets {
    /// How many sockets a connector can have.
    pub const MOST: usize = 8;

    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);

    #[inline(always)]
    pub fn of(socket: Option<Socket>) -> Self {
        Self(socket.map_or(0, |socket| 1 << socket.0))
    }

    #[inline(always)]
    pub fn contains(self, socket: Socket) -> bool {
        self.0 >> socket.0 & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// From the lowest.
    pub fn iter(self) -> impl Iterator<Item = Socket> + Clone {
        (0..Self::MOST as u16).map(Socket).filter(move |&socket| self.contains(socket))
    }
}

impl From<Sides> for Sockets {
    fn from(sides: Sides) -> Self {
        Self(sides.bits())
    }
}

impl FromIterator<Socket> for Sockets {
    fn from_iter<I: IntoIterator<Item = Socket>>(sockets: I) -> Self {
        sockets.into_iter().fold(Self::NONE, |all, socket| all | Self::of(Some(socket)))
    }
}

impl std::ops::BitOr for Sockets {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitAnd for Sockets {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl std::ops::Sub for Sockets {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The sorts of record that a shard holds. It has a table and a column of timers for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Segment,
    Connector,
    Source,
    Sink,
    Station,
    Processor,
    Inserter,
    Contact,
}

impl Role {
    pub const ALL: [Self; 8] = [
        Self::Segment,
        Self::Connector,
        Self::Source,
        Self::Sink,
        Self::Station,
        Self::Processor,
        Self::Inserter,
        Self::Contact,
    ];
}

/// A record of any role in one shard: the slot in 28 bits, and above it the role in three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Handle(pub u32);

impl Handle {
    pub const SLOT_BITS: u32 = 28;

    #[inline(always)]
    pub const fn new(role: Role, slot: Slot) -> Self {
        assert!(slot.0 < 1 << Self::SLOT_BITS, "memory runs out before a shard's slots do");
        Self((role as u32) << Self::SLOT_BITS | slot.0)
    }

    #[inline(always)]
    pub const fn role(self) -> Role {
        Role::ALL[(self.0 >> Self::SLOT_BITS) as usize % Role::ALL.len()]
    }

    #[inline(always)]
    pub const fn slot(self) -> Slot {
        Slot(self.0 & ((1 << Self::SLOT_BITS) - 1))
    }
}

/// A record anywhere in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Address {
    pub shard: ShardId,
    pub handle: Handle,
}

impl Address {
    pub const fn new(shard: ShardId, role: Role, slot: Slot) -> Self {
        Self { shard, handle: Handle::new(role, slot) }
    }

    #[inline(always)]
    pub const fn role(self) -> Role {
        self.handle.role()
    }

    #[inline(always)]
    pub const fn slot(self) -> Slot {
        self.handle.slot()
    }
}
