//! What belts carry.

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
