//! The items that belts carry.
//!
//! An item is a plain value with no identity: a 16-bit kind, which filters and recipes look at, and
//! a 64-bit payload, which belongs to the game.

/// The type of an item, which filters see. The game chooses what each number means.
///
/// It is that number and no more, with a fixed layout.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    bytemuck::Pod,
    bytemuck::Zeroable,
)]
#[repr(transparent)]
pub struct Kind(pub u16);

/// One thing on a belt: a kind, and 64 bits that are the game's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item {
    kind: Kind,
    payload: u64,
}

impl Item {
    /// An item with a payload of zero, which takes no memory.
    pub const fn new(kind: Kind) -> Self {
        Self { kind, payload: 0 }
    }

    /// This item with another payload. The engine carries it and never looks inside.
    #[must_use]
    pub const fn with_payload(self, payload: u64) -> Self {
        Self { payload, ..self }
    }

    /// The item's type.
    pub const fn kind(self) -> Kind {
        self.kind
    }

    /// The game's own data.
    pub const fn payload(self) -> u64 {
        self.payload
    }
}

impl From<Kind> for Item {
    fn from(kind: Kind) -> Self {
        Self::new(kind)
    }
}

/// What takes one place on a belt: from 1 to 255 equal items. It is no larger than an [`Item`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stack {
    kind: Kind,
    /// How many items it has beside the first. Storing that lets zeroed memory mean single items.
    pub extra: u8,
    payload: u64,
}

impl Stack {
    #[inline(always)]
    pub const fn new(Item { kind, payload }: Item, count: u8) -> Self {
        Self { kind, extra: count - 1, payload }
    }

    #[inline(always)]
    pub const fn item(self) -> Item {
        Item { kind: self.kind, payload: self.payload }
    }

    #[inline(always)]
    pub const fn count(self) -> u8 {
        self.extra + 1
    }

    pub fn items(self) -> impl ExactSizeIterator<Item = Item> {
        std::iter::repeat_n(self.item(), self.count().into())
    }
}

impl From<Item> for Stack {
    #[inline(always)]
    fn from(item: Item) -> Self {
        Self::new(item, 1)
    }
}

/// A one-byte Bloom filter of kinds, in which kind `k` sets bit `k % 8`. It can give false
/// positives, but no false negatives. It lets an inserter rule out a whole belt without looking at
/// its items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindMask(u8);

impl KindMask {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);

    #[inline(always)]
    pub const fn of(kind: Kind) -> Self {
        Self(1 << (kind.0 % 8))
    }

    #[inline(always)]
    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl std::ops::BitOr for KindMask {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitAnd for KindMask {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
