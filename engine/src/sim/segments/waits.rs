//! Who waits at a segment, and for what. [`watchers`](super::watchers) wakes them.

use std::num::NonZeroU32;

use crate::base::ids::Slot;
use crate::base::item::KindMask;
use crate::base::memory::{self, HeapSize, clone_in_place};

/// An inserter that takes from a segment or drops on it, past `start` and up to `end`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Watcher {
    pub inserter: Slot,
    pub start: i32,
    pub end: i32,
    pub drops: bool,
    /// See [`Grip::squeezes`](super::Grip::squeezes).
    pub squeezes: bool,
}

/// The index of a segment's list of watchers, plus one. Most segments have no list.
#[derive(Clone, Copy, Default)]
pub(super) struct ListId(Option<NonZeroU32>);

/// The lists of the segments that have watchers, with a free list.
#[derive(Default)]
pub(super) struct WatcherLists {
    lists: Vec<Vec<Watcher>>,
    vacant: Vec<NonZeroU32>,
}

clone_in_place!(WatcherLists { lists, vacant });

impl WatcherLists {
    #[inline(always)]
    pub fn get(&self, id: ListId) -> &[Watcher] {
        id.0.map_or(&[], |number| &self.lists[number.get() as usize - 1])
    }

    /// A segment's list, which is created if the segment has none.
    pub fn get_mut(&mut self, id: &mut ListId) -> &mut Vec<Watcher> {
        let number = id.0.get_or_insert_with(|| {
            self.vacant.pop().unwrap_or_else(|| {
                memory::reserve(&mut self.lists, 1);
                self.lists.push(Vec::new());
                NonZeroU32::MIN.saturating_add(self.lists.len() as u32 - 1)
            })
        });
        &mut self.lists[number.get() as usize - 1]
    }

    pub fn take(&mut self, id: &mut ListId) -> Vec<Watcher> {
        let Some(number) = id.0.take() else { return Vec::new() };
        self.vacant.push(number);
        std::mem::take(&mut self.lists[number.get() as usize - 1])
    }
}

impl HeapSize for WatcherLists {
    fn heap_size(&self) -> usize {
        let lists: usize = self.lists.iter().map(Vec::heap_size).sum();
        self.lists.heap_size() + self.vacant.heap_size() + lists
    }
}

/// A set of the changes that an inserter or a contact can wait for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Events(u8);

impl Events {
    pub const NONE: Self = Self(0);
    /// The queue on a belt has moved up, or may.
    pub const QUEUE_MOVED: Self = Self(1);
    /// An item has been taken from the belt that it drops on.
    pub const GAP: Self = Self(2);
    /// The part that it gives to may take an item that it refused.
    pub const MAY_TAKE: Self = Self(4);
    /// The part that it takes from may have another item to give.
    pub const MAY_GIVE: Self = Self(8);

    #[inline(always)]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub const fn when(self, condition: bool) -> Self {
        Self(if condition { self.0 } else { 0 })
    }

    #[inline(always)]
    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// What wakes an inserter or a contact before its timer does.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wait {
    pub events: Events,
    /// The kinds that wake an inserter if such an item comes onto a belt that it takes from, at or
    /// behind its grip.
    pub kinds: KindMask,
    /// How long after a queue moves the inserter is woken: one less than the ticks of travel that
    /// it still needs then.
    pub delay: u8,
}

impl Wait {
    #[inline(always)]
    pub const fn until(events: Events) -> Self {
        Self { events, kinds: KindMask::NONE, delay: 0 }
    }
}
