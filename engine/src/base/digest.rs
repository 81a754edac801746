//! The mixing function behind the state hash. It gives the same bits on every platform.
//!
//! Each part, item and node makes a [`Digest`] of its own state, and the world adds them up.
//! Addition is commutative, so the order in which things are stored cannot change the hash.

/// A hash of a sequence of words. To hash an unordered set, add the digests of its members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Digest(u64);

impl Digest {
    /// Starts a digest. The tag keeps different sorts of thing apart.
    #[inline]
    pub fn of(tag: &str) -> Self {
        Self(0).and_bytes(tag.as_bytes())
    }

    /// Appends a word, with the SplitMix64 finaliser: flipping one input bit flips about half of
    /// the output bits.
    #[inline]
    pub fn and(self, word: impl Into<u64>) -> Self {
        let mut n = (self.0 ^ word.into()).wrapping_add(0x9e37_79b9_7f4a_7c15);
        n = (n ^ n >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        n = (n ^ n >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(n ^ n >> 31)
    }

    #[inline]
    pub fn and_bytes(self, bytes: &[u8]) -> Self {
        let word = |chunk: &[u8]| chunk.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        bytes.chunks(8).map(word).fold(self.and(bytes.len() as u64), Self::and)
    }

    pub fn and_maybe(self, word: Option<impl Into<u64>>) -> Self {
        word.into_iter().fold(self.and(u64::MAX), Self::and)
    }
}

impl From<Digest> for u64 {
    fn from(digest: Digest) -> Self {
        digest.0
    }
}

impl std::ops::AddAssign for Digest {
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

impl std::ops::SubAssign for Digest {
    fn sub_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_sub(other.0);
    }
}
