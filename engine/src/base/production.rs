//! Counts of what parts have made and used, by tag and kind.
//!
//! Each shard counts in its own [`ProductionCounts`], so threads share no counter, and only while
//! the game subscribes to [`Topics::PRODUCTION`](crate::Topics::PRODUCTION).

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
pub struct Production {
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
pub(crate) struct ProductionCounts(Map<(Tag, Kind), [u64; 2]>);

clone_in_place!(ProductionCounts { 0 });

impl ProductionCounts {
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
    pub fn by_kind(&self, tag: Option<Tag>) -> impl Iterator<Item = Production> {
        let mut by_kind = BTreeMap::new();
        for (&(_, kind), &[made, used]) in
            self.0.iter().filter(|it| tag.is_none_or(|tag| it.0.0 == tag))
        {
            let entry = by_kind.entry(kind).or_insert(Production { kind, made: 0, used: 0 });
            entry.made = entry.made.saturating_add(made);
            entry.used = entry.used.saturating_add(used);
        }
        by_kind.into_values()
    }
}

impl Wire for ProductionCounts {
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

impl HeapSize for ProductionCounts {
    fn heap_size(&self) -> usize {
        self.0.heap_size()
    }
}
