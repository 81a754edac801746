//! Reading and placing a run's items between ticks. Here distances count from the run's start.

use std::ops::Range;

use super::{Awaited, EMPTY, Link, Rack, RunMut, Runs};
use crate::geometry::Direction;
use crate::ids::Slot;
use crate::item::Item;
use crate::kernel::{Clamp, Kernels};
use crate::pool::{BATCH, Slice};
use crate::units::{HALF_TILE, Speed};

/// Where in a run an item stands, and how far it came in the last tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub distance: i32,
    pub moved: i32,
    /// The side by which it came into the connector behind the run, if that is remembered.
    pub inlet: Option<Direction>,
}

impl Seat {
    pub fn still(distance: i32) -> Self {
        Self { distance, moved: 0, inlet: None }
    }
}

/// How many indices pass a test that, once failed, all later ones fail too.
#[inline]
fn count_while(indices: Range<usize>, test: impl Fn(usize) -> bool) -> usize {
    // Most questions are about a whole run, and are answered at one end.
    if indices.is_empty() || test(indices.end - 1) {
        return indices.len();
    }
    let Range { start: mut low, end: mut high } = indices;
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if test(middle) { (middle + 1, high) } else { (low, middle) };
    }
    low - indices.start
}

impl Runs {
    /// Calls `visit` with some items a batch at a time, front to back: with the index of the first,
    /// and their distances.
    #[inline(always)]
    pub fn visit_slices(
        &self,
        slot: Slot,
        indices: Range<usize>,
        kernels: &Kernels,
        mut visit: impl FnMut(usize, &[i32], Slice),
    ) {
        let mut buffer = [0; BATCH];
        self.pool.visit(&self[slot].ring, indices, |first, slice| {
            let distances = &mut buffer[..slice.stored.len()];
            kernels.clamp(slice.stored, self.standing(slot, first), distances);
            visit(first, distances, slice);
        });
    }

    /// Calls `visit` with the distance of each of some items, front to back.
    #[inline]
    pub fn visit(
        &self,
        slot: Slot,
        indices: Range<usize>,
        kernels: &Kernels,
        mut visit: impl FnMut(i32, Item),
    ) {
        self.visit_slices(slot, indices, kernels, |_, distances, slice| {
            distances.iter().zip(slice.items()).for_each(|(&distance, item)| visit(distance, item));
        });
    }

    /// Calls `visit` with every item, front to back, with its distance and how far it last moved.
    pub fn visit_all(&self, slot: Slot, kernels: &Kernels, mut visit: impl FnMut(Seat, Item)) {
        self.visit_moves(slot, 0..self[slot].len(), kernels, |first, distances, formers, slice| {
            for (index, (&distance, former)) in distances.iter().zip(&*formers).enumerate() {
                let inlet = self[slot].inlet(first + index);
                visit(Seat { distance, moved: distance - former, inlet }, slice.item(index));
            }
        });
    }

    pub fn item(&self, slot: Slot, index: usize) -> Item {
        self.pool.item(&self[slot].ring, index)
    }

    /// How many items stand further than `distance`.
    pub fn count_beyond(&self, slot: Slot, distance: i32) -> usize {
        if distance >= self[slot].length && !self[slot].has_machine() {
            return 0;
        }
        let (ring, Clamp { odometer, front, spacing }) = (&self[slot].ring, self.standing(slot, 0));
        // Each of the clamp's terms falls from item to item, and one of them falls evenly.
        let by_front = (front.saturating_sub(distance).max(0) + spacing - 1) / spacing;
        let by_front = ring.len().min(by_front as usize);
        count_while(0..by_front, |it| self.pool.stored(ring, it).wrapping_add(odometer) > distance)
    }

    /// The items past `start` and up to `end`. At the run's own ends, those beyond are among them.
    #[inline]
    pub fn between(&self, slot: Slot, start: i32, end: i32) -> Range<usize> {
        let first = if end == self[slot].length { 0 } else { self.count_beyond(slot, end) };
        first..if start == 0 { self[slot].len() } else { self.count_beyond(slot, start) }
    }

    /// How many of some items are [in line](Self::is_in_line).
    pub fn count_queued(&self, slot: Slot, indices: Range<usize>) -> usize {
        count_while(indices, |index| self.is_in_line(slot, index))
    }

    /// Places an item, unless another in the chain is nearer than a spacing. The clearances of the
    /// runs behind are then wrong, until they are set again.
    pub fn insert(&mut self, slot: Slot, seat: Seat, item: Item, kernels: &Kernels) -> bool {
        let (distance, former) = (seat.distance, seat.distance - seat.moved);
        let Some(index) = self.index_for(slot, distance) else { return false };
        let behind = self[slot].len() - index;
        if behind == 0 {
            self.append(slot, seat, item);
            return true;
        }
        self.inlets_mut(slot).insert(behind, seat.inlet);
        self.get_mut(slot).stir(Awaited::ITEM);
        // The front holds items back by their index, which is about to change.
        self.record_all(slot, kernels, |record, start| record.insert(start + index, former));
        self.settle(slot);
        self.rebase(slot, kernels);
        let RunMut { run, block, lane, pool, odometer, .. } = self.get_mut(slot);
        let from_end = distance - run.length;
        pool.insert(&mut run.ring, index, from_end.wrapping_sub(odometer), item);
        if index == 0 {
            block.front[lane] = from_end;
        }
        true
    }

    /// The index that an item would have at a distance, if there is room for one.
    fn index_for(&self, slot: Slot, distance: i32) -> Option<usize> {
        let index = self.count_beyond(slot, distance);
        let ahead = self.item_ahead(slot, index, distance);
        let has_room = ahead.is_none_or(|(.., ahead)| ahead - distance >= self.spacing)
            && self.shortfall_behind(slot, index, distance) == 0;
        has_room.then_some(index)
    }

    /// Where the processor at a run's end would place an item: just past its centre, and ahead of
    /// the next item to come, which may be waiting for this one to leave.
    pub fn outlet(&self, slot: Slot) -> Option<(Slot, i32)> {
        let Link::Run(mut slot) = self[slot].ahead else { return None };
        let mut distance = 1 + self.shortfall_behind(slot, self[slot].len(), 1);
        while distance > self[slot].length {
            match self[slot].ahead {
                Link::Run(ahead) if !self[slot].has_machine() => {
                    (distance, slot) = (distance - self[slot].length, ahead);
                }
                _ => return None,
            }
        }
        Some((slot, distance))
    }

    /// Places an item at the [outlet](Self::outlet) of a run's processor, if there is room.
    pub fn emit(&mut self, slot: Slot, item: Item, kernels: &Kernels) -> bool {
        let (Link::Run(mut first), Some((slot, distance))) = (self[slot].ahead, self.outlet(slot))
        else {
            return false;
        };
        if self.index_for(slot, distance).is_none() {
            return false;
        }
        // A stale clearance must not hold back an item for which there is room.
        self.unbind(slot);
        self.mark_stale(slot);
        // There may be runs between this one and the processor's.
        while let Link::Run(ahead) = self[first].ahead
            && first != slot
        {
            self.note_passes(first, 1);
            first = ahead;
        }
        self.insert(slot, Seat::still(distance), item, kernels)
    }

    /// Takes out an item. The clearances of the runs behind are then to be set again.
    pub fn remove_item(&mut self, slot: Slot, index: usize, kernels: &Kernels) -> Item {
        self.get_mut(slot).stir(Awaited::ROOM);
        self.record_all(slot, kernels, |record, start| _ = record.remove(start + index));
        self.settle(slot);
        self.rebase(slot, kernels);
        let RunMut { run, block, lane, pool, odometer, .. } = self.get_mut(slot);
        let item = pool.remove(&mut run.ring, index);
        run.inlets.remove(run.len() - index);
        match run.len() {
            0 => block.stop[lane] = EMPTY,
            _ => block.front[lane] = pool.first_stored(&run.ring).wrapping_add(odometer),
        }
        item
    }

    /// Changes a run's speed. The clearances of its chain are then to be set again.
    pub fn set_speed(&mut self, slot: Slot, speed: Speed, kernels: &Kernels) {
        self.get_mut(slot).stir(Awaited::ANYTHING);
        self.record_all(slot, kernels, |_, _| {});
        self.settle(slot);
        self.rewrite(slot, speed, kernels);
        let RunMut { block, lane, .. } = self.get_mut(slot);
        block.speed[lane] = speed.narrow();
    }

    /// The item before `index`, or in a run ahead that starts within a spacing of `distance`: its
    /// run, its index, and its distance from the start of this one.
    pub(super) fn item_ahead(
        &self,
        mut slot: Slot,
        mut index: usize,
        distance: i32,
    ) -> Option<(Slot, usize, i32)> {
        let mut start = 0;
        while index == 0 {
            start += self[slot].length;
            match self[slot].ahead {
                Link::Run(ahead) if distance + self.spacing > start => slot = ahead,
                _ => return None,
            }
            index = self[slot].len();
        }
        Some((slot, index - 1, start + self.distance(slot, index - 1)))
    }

    /// By how much `distance` is short of a spacing ahead of the item at `index`, or in a run
    /// behind.
    pub(super) fn shortfall_behind(
        &self,
        mut slot: Slot,
        mut index: usize,
        mut distance: i32,
    ) -> i32 {
        while index == self[slot].len() {
            let Link::Run(behind) = self[slot].behind else { return 0 };
            // A processor's items can stand half a tile into the run ahead of their own.
            let overhang = if self[behind].has_machine() { HALF_TILE } else { 0 };
            if distance >= self.spacing + overhang {
                return 0;
            }
            slot = behind;
            distance += self[slot].length;
            index = 0;
        }
        (self.distance(slot, index) + self.spacing - distance).max(0)
    }

    /// Writes the items' reaches back, so that the front no longer holds any of them.
    pub(super) fn rebase(&mut self, slot: Slot, kernels: &Kernels) {
        self.rewrite(slot, self[slot].speed, kernels);
    }

    /// Writes them back against the odometer of a speed, which becomes the run's.
    fn rewrite(&mut self, slot: Slot, speed: Speed, kernels: &Kernels) {
        let (rack, lane) = slot.split();
        let Rack { runs, block, .. } = &mut self.racks[rack];
        let (run, front) = (&mut runs[lane], block.front[lane]);
        let terms = Clamp { odometer: run.odometer(self.clock), front, spacing: self.spacing };
        run.speed = speed;
        let odometer = run.odometer(self.clock);
        self.pool.rewrite(&mut run.ring, terms, odometer, kernels);
    }

    pub fn distance(&self, slot: Slot, index: usize) -> i32 {
        let terms = self.standing(slot, index);
        self.pool.stored(&self[slot].ring, index).wrapping_add(terms.odometer).min(terms.front)
    }

    /// The terms that give where items stand, from `first` on.
    #[inline]
    fn standing(&self, slot: Slot, first: usize) -> Clamp {
        let run = &self[slot];
        let front = self.standing_front(slot) - first as i32 * self.spacing;
        Clamp {
            odometer: run.odometer(self.clock).wrapping_add(run.length),
            front: front + run.length,
            spacing: self.spacing,
        }
    }
}
