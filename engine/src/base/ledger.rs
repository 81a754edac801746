//! Counters of the items that have been created, consumed, handed over and sold.
//!
//! Each shard counts in its own [`Ledger`], so threads share no counter. `World::stats` adds the
//! ledgers up.

/// The largest count that a save may hold. No real game gets near it, and it is small enough that
/// adding a few counts cannot overflow.
pub(crate) const MAX_TOTAL: u64 = 1 << 62;

/// One shard's counters, or the sum of all shards' counters.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ledger {
    pub created: u64,
    pub consumed: u64,
    pub hand_overs: u64,
    /// The sum of the prices of all items sold. The game chooses the prices, so the sum may wrap.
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
