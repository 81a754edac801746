//! A table of a shard's records of one role, such as its connectors or its inserters.
//!
//! It is a slab with a free list, so a record keeps its [`Slot`] until it is removed. The slot is
//! also the index of the record's timer.

use super::kernel::prefetch_element;
use crate::base::geometry::Site;
use crate::base::ids::Slot;
use crate::base::memory::{self, HeapSize};

const VACANT: &str = "nothing keeps the slot of a part that is gone";

pub(crate) struct Table<T> {
    records: Vec<Option<T>>,
    /// Where each part stands. A tick seldom needs that, so it is a column of its own.
    sites: Vec<Site>,
    vacant: Vec<Slot>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { records: Vec::new(), sites: Vec::new(), vacant: Vec::new() }
    }
}

impl<T: Clone> Clone for Table<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.records.clone_from(&source.records);
        self.sites.clone_from(&source.sites);
        self.vacant.clone_from(&source.vacant);
    }
}

impl<T> Table<T> {
    pub fn len(&self) -> usize {
        self.records.len() - self.vacant.len()
    }

    pub fn insert(&mut self, site: Site, record: T) -> Slot {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            memory::reserve(&mut self.records, 1);
            memory::reserve(&mut self.sites, 1);
            self.records.push(None);
            self.sites.push(site);
            Slot(self.records.len() as u32 - 1)
        });
        (self.records[slot.index()], self.sites[slot.index()]) = (Some(record), site);
        slot
    }

    pub fn remove(&mut self, slot: Slot) -> T {
        self.vacant.push(slot);
        self.records[slot.index()].take().expect(VACANT)
    }

    /// `None` if the slot is vacant. A timer can fire for a slot whose record has been removed.
    #[inline(always)]
    pub fn get(&self, slot: Slot) -> Option<&T> {
        self.records.get(slot.index())?.as_ref()
    }

    #[inline(always)]
    pub fn get_mut(&mut self, slot: Slot) -> Option<&mut T> {
        self.records.get_mut(slot.index())?.as_mut()
    }

    #[inline(always)]
    pub fn site(&self, slot: Slot) -> Site {
        self.sites[slot.index()]
    }

    /// A record and its site. The site is returned by reference, so that it causes no cache miss
    /// unless it is read.
    #[inline(always)]
    pub fn with_site(&mut self, slot: Slot) -> (&mut T, &Site) {
        self.get_with_site(slot).expect(VACANT)
    }

    #[inline(always)]
    pub fn get_with_site(&mut self, slot: Slot) -> Option<(&mut T, &Site)> {
        Some((self.records.get_mut(slot.index())?.as_mut()?, &self.sites[slot.index()]))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Slot, &T)> {
        self.records.iter().zip(0..).filter_map(|(it, slot)| Some((Slot(slot), it.as_ref()?)))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.records.iter_mut().flatten()
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: Slot) {
        prefetch_element(&self.records, slot.index());
    }

    #[inline(always)]
    pub fn prefetch_site(&self, slot: Slot) {
        prefetch_element(&self.sites, slot.index());
    }
}

impl<T> std::ops::Index<Slot> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &T {
        self.get(slot).expect(VACANT)
    }
}

impl<T> std::ops::IndexMut<Slot> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        self.get_mut(slot).expect(VACANT)
    }
}

/// Includes the heap memory that the records own.
impl<T: HeapSize> HeapSize for Table<T> {
    fn heap_size(&self) -> usize {
        let owned: usize = self.records.iter().flatten().map(T::heap_size).sum();
        self.records.heap_size() + self.sites.heap_size() + self.vacant.heap_size() + owned
    }
}
