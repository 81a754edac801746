//! A queue of items in a machine.

use std::collections::VecDeque;

use super::Exits;
use super::tally::Tally;
use crate::digest::Digest;
use crate::item::{Item, Kind};
use crate::kernel::prefetch_at;
use crate::ledger::MAX_TOTAL;
use crate::memory::{HeapSize, clone_in_place};
use crate::wire::{Read, Reader, Wire, wire_fields};

/// A queue with more lots than this keeps a tally, so that counting a kind need not visit them all.
const SHORT: usize = 32;

/// Items in a row that are all alike.
#[derive(Clone, Copy, Debug)]
struct Lot {
    item: Item,
    exits: Exits,
    count: u64,
}

/// A queue of items, in which a million of one kind take no more memory than one.
#[derive(Debug, Default)]
pub(super) struct Queue {
    lots: VecDeque<Lot>,
    len: u64,
    tally: Tally,
}

clone_in_place!(Queue { lots, len, tally });
wire_fields!(Lot { item, exits, count });

impl Queue {
    pub fn push(&mut self, item: Item, exits: Exits, count: u64) {
        self.len += count;
        self.tally.add(item.kind(), count);
        match self.lots.back_mut() {
            Some(lot) if (lot.item, lot.exits) == (item, exits) => lot.count += count,
            _ if count > 0 => self.lots.push_back(Lot { item, exits, count }),
            _ => {}
        }
        if self.lots.len() > SHORT && self.tally.counts().is_none() {
            self.tally = Tally::of(self.lots.iter().map(|lot| (lot.item.kind(), lot.count)));
        }
    }

    pub fn prefetch(&self) {
        self.lots.front().inspect(|lot| prefetch_at(*lot));
    }

    pub fn first(&self) -> Option<(Item, Exits)> {
        self.lots.front().map(|lot| (lot.item, lot.exits))
    }

    /// The first item that passes a test, with how many are ahead of it.
    pub fn find(&self, test: impl Fn(Item, Exits) -> bool) -> Option<(u64, Item)> {
        let index = self.lots.iter().position(|lot| test(lot.item, lot.exits))?;
        Some((self.lots.range(..index).map(|lot| lot.count).sum(), self.lots[index].item))
    }

    /// Removes the first item of a kind.
    pub fn pop(&mut self, kind: Kind) -> Option<Item> {
        let index = self.lots.iter().position(|lot| lot.item.kind() == kind)?;
        self.take_from(index)
    }

    /// Removes the item that has so many ahead of it.
    pub fn remove(&mut self, mut place: u64) -> Option<Item> {
        let has_it = |lot: &Lot| place.checked_sub(lot.count).map(|rest| place = rest).is_none();
        let index = self.lots.iter().position(has_it)?;
        self.take_from(index)
    }

    fn take_from(&mut self, index: usize) -> Option<Item> {
        let lot = self.lots.get_mut(index)?;
        let item = lot.item;
        (lot.count, self.len) = (lot.count - 1, self.len - 1);
        self.tally.subtract(item.kind(), 1);
        if lot.count == 0 {
            self.lots.remove(index);
            self.close_gap(index);
        }
        Some(item)
    }

    /// Joins a lot to the one ahead if they are alike, or picking one kind out of a mixture would
    /// leave ever more lots to pass over.
    fn close_gap(&mut self, index: usize) {
        if index > 0
            && let Some(&Lot { item, exits, count }) = self.lots.get(index)
            && let ahead = &mut self.lots[index - 1]
            && (ahead.item, ahead.exits) == (item, exits)
        {
            ahead.count += count;
            self.lots.remove(index);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Item> {
        self.lots.iter().flat_map(|lot| (0..lot.count).map(|_| lot.item))
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn count(&self, kind: Kind) -> u64 {
        match self.tally.counts() {
            Some(counts) => counts.get(&kind).copied().unwrap_or(0),
            None => self.lots.iter().filter(|it| it.item.kind() == kind).map(|it| it.count).sum(),
        }
    }

    /// Removes up to so many items of a kind from the front, and returns how many that was.
    pub fn discard(&mut self, kind: Kind, most: u64) -> u64 {
        let mut left = most;
        self.lots.retain_mut(|lot| {
            let taken = if lot.item.kind() == kind { lot.count.min(left) } else { 0 };
            (lot.count, left) = (lot.count - taken, left - taken);
            lot.count > 0
        });
        self.len -= most - left;
        self.tally.subtract(kind, most - left);
        most - left
    }

    /// Moves the items of some kinds to the back of another queue, to leave by any exit.
    pub fn move_kinds(&mut self, test: impl Fn(Kind) -> bool, other: &mut Self) {
        if self.tally.counts().is_some_and(|counts| !counts.keys().any(|&kind| test(kind))) {
            return;
        }
        self.lots.retain(|lot| {
            let moves = test(lot.item.kind());
            if moves {
                other.push(lot.item, Exits::ANY, lot.count);
                self.len -= lot.count;
                self.tally.subtract(lot.item.kind(), lot.count);
            }
            !moves
        });
    }

    /// Moves all its items to the back of another queue, to leave by some exits.
    pub fn drain_into(&mut self, other: &mut Self, exits: Exits) {
        self.lots.drain(..).for_each(|lot| other.push(lot.item, exits, lot.count));
        self.len = 0;
        self.tally.clear();
    }

    pub fn digest(&self) -> Digest {
        self.merged().fold(Digest::default(), |digest, Lot { item, exits, count }| {
            digest.and(item.kind().0).and(item.payload()).and(exits.0).and(count)
        })
    }

    /// Its lots, with those that have come to be neighbours and are alike as one.
    fn merged(&self) -> impl Iterator<Item = Lot> {
        let mut lots = self.lots.iter().copied().peekable();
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
            let fits = |lot: &Lot| lot.count <= MAX_TOTAL - queue.len;
            let Lot { item, exits, count } = reader.get_if("a machine's store", fits)?;
            queue.push(item, exits, count);
        }
        Ok(queue)
    }
}

impl HeapSize for Queue {
    fn heap_size(&self) -> usize {
        self.lots.capacity() * size_of::<Lot>() + self.tally.heap_size()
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
        assert_eq!((queue.lots.len(), queue.len()), (1, 500));
    }

    #[test]
    fn a_long_queue_counts_its_kinds_through_every_change() {
        let changes: [fn(&mut Queue, &mut Queue); 7] = [
            |queue, _| _ = queue.pop(Kind(1)),
            |queue, _| _ = queue.remove(40),
            |queue, _| _ = queue.discard(Kind(2), 7),
            |queue, other| queue.move_kinds(|kind| kind == Kind(3), other),
            |queue, _| queue.push(Kind(3).into(), Exits::ANY, 9),
            |queue, other| queue.drain_into(other, Exits::ANY),
            |queue, other| queue.clone_from(other),
        ];
        let mut queues = [mixture(4, 200), Queue::default()];
        for change in changes {
            let [queue, other] = &mut queues;
            change(queue, other);
            assert!(queue.tally.counts().is_some());
            for (queue, kind) in queues.iter().flat_map(|it| (0..4).map(move |n| (it, Kind(n)))) {
                let counted = queue.iter().filter(|item| item.kind() == kind).count();
                assert_eq!(queue.count(kind), counted as u64);
            }
        }
    }
}
