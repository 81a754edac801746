//! Counts of what parts have made and used, by tag and kind.
//!
//! Each shard counts in its own [`Production`], so threads share no counter, and only while the
//! game subscribes to [`Topics::PRODUCTION`](crate::Topics::PRODUCTION).

use std::collections::BTreeMap;

use super::item::Kind;
use super::ledger::MAX_TOTAL;
use super::memory::{HeapSize, Map, clone_in_place};
use super::wire::{Read, Reader, Wire, put_list, require, wire_fields};

/// A number of the game's choosing, by which it can ask what some of its parts have made and used.
/// It might stand for a player, a planet or a district. Parts have the tag 0 by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(pub u16);

wire_fields!(Tag { 0 });

/// How many items of one kind have been made, and how many used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tally {
    /// The kind.
    pub kind: Kind,
    /// By sources and machines.
    pub made: u64,
    /// By sinks and machines.
    pub used: u64,
}

/// Whether items were made or used.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Column {
    Made,
    Used,
}

#[derive(Default)]
pub(crate) struct Production(Map<(Tag, Kind), [u64; 2]>);

clone_in_place!(Production { 0 });

impl Production {
    #[inline(never)]
    pub fn add(&mut self, tag: Tag, kind: Kind, column: Column, count: u64) {
        self.0.entry((tag, kind)).or_default()[column as usize] += count;
    }

    pub fn merge(&mut self, other: &Self) {
        for (&(tag, kind), &[made, used]) in &other.0 {
            self.add(tag, kind, Column::Made, made);
            self.add(tag, kind, Column::Used, used);
        }
    }

    /// The counts of one tag or of all, in order of kind.
    pub fn tallies(&self, tag: Option<Tag>) -> impl Iterator<Item = Tally> {
        let mut by_kind = BTreeMap::new();
        for (&(_, kind), &[made, used]) in
            self.0.iter().filter(|it| tag.is_none_or(|tag| it.0.0 == tag))
        {
            let tally = by_kind.entry(kind).or_insert(Tally { kind, made: 0, used: 0 });
            tally.made = tally.made.saturating_add(made);
            tally.used = tally.used.saturating_add(used);
        }
        by_kind.into_values()
    }
}

impl Wire for Production {
    fn put(&self, bytes: &mut Vec<u8>) {
        let sorted = BTreeMap::from_iter(&self.0);
        put_list(sorted.into_iter().map(|(&key, &[made, used])| (key, (made, used))), bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        let mut production = Self::default();
        for (key, (made, used)) in reader.get::<Vec<(_, (u64, u64))>>()? {
            require(made.max(used) <= MAX_TOTAL, "a count of production")?;
            production.0.insert(key, [made, used]);
        }
        Ok(production)
    }
}

impl HeapSize for Production {
    fn heap_size(&self) -> usize {
        self.0.heap_size()
    }
}
