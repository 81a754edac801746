//! A first-in, first-out queue of the items in a machine.
//!
//! A [`Store`](super::Store) has two: its stored items and its outgoing items. The queue is
//! run-length encoded. This module has the operations on items, and [`lots`](super::lots) stores
//! the runs.

use super::Exits;
use super::lots::{Lot, Lots};
use crate::base::digest::Digest;
use crate::base::item::{Item, Kind};
use crate::base::ledger::MAX_TOTAL;
use crate::base::memory::{HeapSize, clone_in_place};
use crate::base::runs::Run;
use crate::base::wire::{Read, Reader, Wire, wire_fields};

/// A queue of items, in which a million of one kind take no more memory than one.
#[derive(Debug, Default)]
pub(super) struct Queue(Lots);

clone_in_place!(Queue { 0 });
wire_fields!(Lot { item, exits, count });

impl Queue {
    #[inline]
    pub fn push(&mut self, item: Item, exits: Exits, count: u64) {
        if count > 0 {
            self.0.push(Lot { item, exits, count });
        }
    }

    #[inline]
    pub fn first(&self) -> Option<(Item, Exits)> {
        self.0.get(0).map(|lot| (lot.item, lot.exits))
    }

    /// The first item that passes a test, with how many are ahead of it.
    #[inline]
    pub fn find(&self, test: impl Fn(Item, Exits) -> bool) -> Option<(u64, Item)> {
        let mut ahead = 0;
        for lot in self.0.iter() {
            if test(lot.item, lot.exits) {
                return Some((ahead, lot.item));
            }
            ahead += lot.count;
        }
        None
    }

    /// Removes the first item of a kind.
    pub fn pop(&mut self, kind: Kind) -> Option<Item> {
        let index = self.0.iter().position(|lot| lot.item.kind() == kind)?;
        Some(self.0.take_one(index))
    }

    /// Removes the item at index `place`, counting from the front.
    #[inline]
    pub fn remove(&mut self, mut place: u64) -> Option<Item> {
        let has_it = |lot: Lot| place.checked_sub(lot.count).map(|rest| place = rest).is_none();
        let index = self.0.iter().position(has_it)?;
        Some(self.0.take_one(index))
    }

    pub fn iter(&self) -> impl Iterator<Item = Item> {
        self.0.iter().flat_map(|lot| (0..lot.count).map(move |_| lot.item))
    }

    #[inline]
    pub fn len(&self) -> u64 {
        self.0.total()
    }

    #[inline]
    pub fn count(&self, kind: Kind) -> u64 {
        self.0.count(kind)
    }

    /// Removes the first `most` items of a kind, or all if there are fewer. Calls `gone` with each
    /// item and how many of it, and returns how many it removed in all.
    #[inline]
    pub fn discard(&mut self, kind: Kind, most: u64, mut gone: impl FnMut(Item, u64)) -> u64 {
        let mut left = most;
        self.0.take_from_each(|lot| {
            let taken = if lot.item.kind() == kind { lot.count.min(left) } else { 0 };
            left -= taken;
            if taken > 0 {
                gone(lot.item, taken);
            }
            taken
        });
        most - left
    }

    /// Moves the items of some kinds to the back of another queue, to leave by any exit.
    #[inline]
    pub fn move_kinds(&mut self, test: impl Fn(Kind) -> bool, other: &mut Self) {
        let has_any = match self.0.tally() {
            Some(counts) => counts.keys().any(|&kind| test(kind)),
            None => self.0.iter().any(|lot| test(lot.item.kind())),
        };
        if has_any {
            self.move_lots(|lot| test(lot.item.kind()), other, Exits::ANY);
        }
    }

    /// Removes the items of some kinds, and returns them.
    pub fn remove_kinds(&mut self, test: impl Fn(Kind) -> bool) -> Vec<Run> {
        let mut removed = Self::default();
        self.move_kinds(test, &mut removed);
        removed.items().collect()
    }

    /// Removes all but the first `count` items, and returns them.
    pub fn split_off(&mut self, mut count: u64) -> Vec<Run> {
        let mut removed = Self::default();
        self.0.take_from_each(|lot| {
            let kept = lot.count.min(count);
            count -= kept;
            removed.push(lot.item, lot.exits, lot.count - kept);
            lot.count - kept
        });
        removed.items().collect()
    }

    /// Its items, as runs that do not depend on its history.
    pub fn items(&self) -> impl Iterator<Item = Run> {
        self.merged().map(|lot| (lot.item, lot.count))
    }

    /// Puts another item at index `place`, and returns the one that was there.
    pub fn replace(&mut self, place: u64, new: Item) -> Option<Item> {
        let (old, mut start, mut replaced) = (std::mem::take(self), 0, None);
        for Lot { item, exits, count } in old.0.iter() {
            if (start..start + count).contains(&place) {
                self.push(item, exits, place - start);
                self.push(new, exits, 1);
                self.push(item, exits, start + count - place - 1);
                replaced = Some(item);
            } else {
                self.push(item, exits, count);
            }
            start += count;
        }
        replaced
    }

    /// Each run of equal items, with its exits and its length.
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = (Item, Exits, u64)> {
        self.0.iter().map(|lot| (lot.item, lot.exits, lot.count))
    }

    /// Moves all its items to the back of another queue, to leave by some exits.
    pub fn drain_into(&mut self, other: &mut Self, exits: Exits) {
        self.move_lots(|_| true, other, exits);
    }

    fn move_lots(&mut self, test: impl Fn(Lot) -> bool, other: &mut Self, exits: Exits) {
        self.0.take_from_each(|lot| {
            let taken = if test(lot) { lot.count } else { 0 };
            other.push(lot.item, exits, taken);
            taken
        });
    }

    pub fn digest(&self) -> Digest {
        self.merged().fold(Digest::default(), |digest, Lot { item, exits, count }| {
            digest.and(item.kind().0).and(item.payload()).and(exits.0).and(count)
        })
    }

    /// The lots, with equal neighbours merged. Hashes and saves use this canonical form, so they do
    /// not depend on the queue's history.
    fn merged(&self) -> impl Iterator<Item = Lot> {
        let mut lots = self.0.iter().peekable();
        std::iter::from_fn(move || {
            let mut lot = lots.next()?;
            while let Some(next) = lots.next_if(|it| (it.item, it.exits) == (lot.item, lot.exits)) {
                lot.count += next.count;
            }
            Some(lot)
        })
    }
}

impl Wire for Queue {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.merged().count().put(bytes);
        self.merged().for_each(|lot| lot.put(bytes));
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        let mut queue = Self::default();
        for _ in 0..reader.count()? {
            let fits = |lot: &Lot| lot.count <= MAX_TOTAL - queue.len();
            let Lot { item, exits, count } = reader.get_if("a machine's store", fits)?;
            queue.push(item, exits, count);
        }
        Ok(queue)
    }
}

impl HeapSize for Queue {
    fn heap_size(&self) -> usize {
        self.0.heap_size()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mixture(kinds: u16, items: u16) -> Queue {
        let mut queue = Queue::default();
        (0..items).for_each(|n| queue.push(Kind(n % kinds).into(), Exits::ANY, 1));
        queue
    }

    #[test]
    fn picking_one_kind_out_of_two_leaves_one_lot() {
        let mut queue = mixture(2, 1000);
        while queue.pop(Kind(1)).is_some() {}
        assert_eq!((queue.0.len(), queue.len()), (1, 500));
    }

    #[test]
    fn a_long_queue_counts_its_kinds_through_every_change() {
        let changes: [fn(&mut Queue, &mut Queue); 7] = [
            |queue, _| _ = queue.pop(Kind(1)),
            |queue, _| _ = queue.remove(40),
            |queue, _| _ = queue.discard(Kind(2), 7, |_, _| {}),
            |queue, other| queue.move_kinds(|kind| kind == Kind(3), other),
            |queue, _| queue.push(Kind(3).into(), Exits::ANY, 9),
            |queue, other| queue.drain_into(other, Exits::ANY),
            |queue, other| queue.clone_from(other),
        ];
        let mut queues = [mixture(4, 200), Queue::default()];
        for change in changes {
            let [queue, other] = &mut queues;
            change(queue, other);
            assert!(queue.0.tally().is_some());
            for (queue, kind) in queues.iter().flat_map(|it| (0..4).map(move |n| (it, Kind(n)))) {
                let counted = queue.iter().filter(|item| item.kind() == kind).count();
                assert_eq!(queue.count(kind), counted as u64);
            }
        }
    }
}
