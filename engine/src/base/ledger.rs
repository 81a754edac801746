//! Counts of what has happened to items.

/// The most that a count in a save may be. No run gets near it, and sums of such do not overflow.
pub(crate) const MAX_TOTAL: u64 = 1 << 62;

/// Each shard keeps its own, so that threads share nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ledger {
    pub created: u64,
    pub consumed: u64,
    pub hand_overs: u64,
    /// The sum of all prices, which are the game's to choose and so may wrap.
    pub sold: u64,
}

impl std::ops::AddAssign for Ledger {
    fn add_assign(&mut self, other: Self) {
        self.created += other.created;
        self.consumed += other.consumed;
        self.hand_overs += other.hand_overs;
        self.sold = self.sold.wrapping_add(other.sold);
    }
}
