//! The lists of what is awake.

/// How many parts have their data read ahead at a time. Those reads do not wait for each other, so
/// their cache misses overlap, as they would with prefetch instructions.
pub const BATCH: usize = 64;

/// A set of indices with a bit for each. It is visited in the order of memory.
#[derive(Default)]
pub struct BitSet(Vec<u64>);

impl BitSet {
    /// Adds an index, and grows if it has to.
    pub fn grow_and_insert(&mut self, index: u32) {
        self.0.resize(self.0.len().max(index as usize / 64 + 1), 0);
        self.insert(index);
    }

    #[inline(always)]
    pub fn insert(&mut self, index: u32) {
        self.0[index as usize / 64] |= 1 << (index % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, index: u32) {
        self.0[index as usize / 64] &= !(1 << (index % 64));
    }

    /// The set is visited a word of 64 indices at a time, so that the visitor may change it.
    pub fn words(&self) -> std::ops::Range<usize> {
        0..self.0.len()
    }

    /// The indices that a word has now.
    #[inline(always)]
    pub fn indices(&self, word: usize) -> impl Iterator<Item = u32> + use<> {
        ones(self.0[word]).map(move |bit| word as u32 * 64 + bit)
    }

    /// Those of [`BitSet::indices`] that are in another set too.
    #[inline(always)]
    pub fn shared_indices(&self, other: &Self, word: usize) -> impl Iterator<Item = u32> + use<> {
        ones(self.0[word] & other.0[word]).map(move |bit| word as u32 * 64 + bit)
    }
}

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// The parts that each tick updates.
#[derive(Default)]
pub struct Awake {
    pub lines: BitSet,
    pub nodes: BitSet,
    pub inserters: BitSet,
}

/// Busy parts, each with the ticks that it has left. The count is kept in the list, so that a tick
/// does not read the part itself until it is done.
#[derive(Default)]
pub struct Countdowns(Vec<(u32, u32)>);

impl Countdowns {
    #[inline(always)]
    pub fn start(&mut self, part: u32, ticks: u32) {
        self.0.push((part, ticks));
    }

    /// Counts a tick. `finish` is called for each part that is done, and may start it again.
    #[inline(always)]
    pub fn tick(&mut self, mut finish: impl FnMut(u32) -> Option<u32>) {
        let mut next = 0;
        let count = |(_, left): &mut (u32, u32)| {
            *left -= 1;
            *left == 0
        };
        while let Some(skipped) = self.0[next..].iter_mut().position(count) {
            next += skipped;
            if let Some(ticks) = finish(self.0[next].0) {
                self.0[next].1 = ticks;
                next += 1;
            } else {
                self.0.swap_remove(next);
            }
        }
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
