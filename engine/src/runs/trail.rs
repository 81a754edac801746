//! Where items stood a tick ago, for drawing between ticks. Nothing here decides a result.
//!
//! An item that has kept its run stood at `min(stored + odometer, front + lag - index * spacing)`
//! less the speed, where the lag is all that was taken off the front since the vector pass. So only
//! the items that changed runs, and the runs that were written back, need a trail: the former
//! distances of the run's last items. Mostly that is one distance, which the run keeps itself.

use std::ops::Range;

use super::rack::Marks;
use super::{Inlets, Link, RunMut, Runs, Seat};
use crate::geometry::Direction;
use crate::ids::Slot;
use crate::item::Item;
use crate::kernel::Kernels;
use crate::memory::{HeapSize, clone_in_place};
use crate::pool::{BATCH, Slice};

/// The lists are packed, or after a tick freed, only once edits have added this much to them.
const SLACK: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Trails {
    /// Where each trail that a run cannot keep lies among the distances. None is empty.
    records: Vec<Range<u32>>,
    distances: Vec<i32>,
    /// The size of the lists when they were last packed, if that was since the tick.
    packed_size: usize,
}

clone_in_place!(Trails { records, distances, packed_size });

impl Trails {
    pub fn begin_tick(&mut self) {
        if self.packed_size > 0 {
            *self = Self::default();
        }
        self.records.clear();
        self.distances.clear();
    }

    fn size(&self) -> usize {
        self.records.len() + self.distances.len()
    }

    /// Makes the distances from `start` on a record, and returns its index.
    fn close(&mut self, start: usize) -> i32 {
        self.records.push(start as u32..self.distances.len() as u32);
        self.records.len() as i32 - 1
    }

    fn range(&self, record: i32) -> Range<usize> {
        let Range { start, end } = self.records[record as usize];
        start as usize..end as usize
    }
}

impl Marks {
    fn forget(&mut self, lane: usize) {
        for set in [&mut self.single, &mut self.listed, &mut self.still] {
            *set &= !(1 << lane);
        }
    }
}

impl HeapSize for Trails {
    fn heap_size(&self) -> usize {
        self.records.heap_size() + self.distances.heap_size()
    }
}

impl Runs {
    /// Puts an item at a run's back, and notes where it stood. Both count from the run's start.
    #[inline(always)]
    pub fn admit(
        &mut self,
        slot: Slot,
        distance: i32,
        former: i32,
        inlet: Option<Direction>,
        item: Item,
    ) {
        let mut run = self.get_mut(slot);
        run.give(distance, item);
        let RunMut { run, marks, lane, .. } = run;
        run.inlets.insert(0, inlet);
        if (marks.single | marks.listed) & 1 << lane == 0 {
            marks.single |= 1 << lane;
            run.trail = former;
        } else {
            self.extend_trail(slot, former);
        }
    }

    #[inline(never)]
    fn extend_trail(&mut self, slot: Slot, former: i32) {
        let start = self.trails.distances.len();
        match self.record(slot) {
            Some(earlier) if earlier.end == start => {
                let record = self[slot].trail as usize;
                self.trails.records[record].end += 1;
                return self.trails.distances.push(former);
            }
            Some(earlier) => self.trails.distances.extend_from_within(earlier),
            None => self.trails.distances.push(self[slot].trail),
        }
        self.trails.distances.push(former);
        self.close_trail(slot, start);
    }

    /// Makes the distances from `start` on a run's trail.
    fn close_trail(&mut self, slot: Slot, start: usize) {
        if start == self.trails.distances.len() {
            return self.forget_trail(slot);
        }
        let record = self.trails.close(start);
        let RunMut { run, marks, lane, .. } = self.get_mut(slot);
        marks.forget(lane);
        marks.listed |= 1 << lane;
        run.trail = record;
    }

    pub(super) fn forget_trail(&mut self, slot: Slot) {
        let (rack, lane) = self.rack_mut(slot);
        rack.marks.forget(lane);
    }

    /// Where a run's trail lies among the distances, if it is there.
    #[inline]
    fn record(&self, slot: Slot) -> Option<Range<usize>> {
        let (rack, lane) = self.rack(slot);
        (rack.marks.listed & 1 << lane != 0).then(|| self.trails.range(rack.runs[lane].trail))
    }

    #[inline]
    fn trail(&self, slot: Slot) -> &[i32] {
        let (rack, lane) = self.rack(slot);
        match self.record(slot) {
            Some(record) => &self.trails.distances[record],
            None => {
                let len = usize::from(rack.marks.single & 1 << lane != 0);
                &std::slice::from_ref(&rack.runs[lane].trail)[..len]
            }
        }
    }

    /// Places an item that is known to be a spacing behind all others, between ticks or in Act.
    pub fn append(&mut self, slot: Slot, seat: Seat, item: Item) {
        // An item that waits inside a connector is not drawn where it stands.
        if seat.moved == 0 && seat.distance >= 0 && (self[slot].len() == 0 || self.is_still(slot)) {
            self.hold_still(slot);
            self.get_mut(slot).give(seat.distance, item);
            return self.inlets_mut(slot).insert(0, seat.inlet);
        }
        if self.is_still(slot) {
            let (start, least) = (self.trails.distances.len(), self.least_drawn(slot));
            for index in 0..self[slot].len() {
                self.trails.distances.push(self.distance(slot, index).max(least));
            }
            self.close_trail(slot, start);
        }
        self.admit(slot, seat.distance, seat.distance - seat.moved, seat.inlet, item);
    }

    /// Has all of a run's items drawn where they stand, until the next tick.
    pub fn hold_still(&mut self, slot: Slot) {
        let RunMut { marks, lane, .. } = self.get_mut(slot);
        marks.forget(lane);
        marks.still |= 1 << lane;
    }

    #[inline]
    fn is_still(&self, slot: Slot) -> bool {
        let (rack, lane) = self.rack(slot);
        rack.marks.still & 1 << lane != 0
    }

    pub fn inlets_mut(&mut self, slot: Slot) -> &mut Inlets {
        &mut self.run_mut(slot).inlets
    }

    /// Where a run's first item stood, from the run's end.
    pub(super) fn former_first(&mut self, slot: Slot) -> i32 {
        let (run, trail) = (&self[slot], self.trail(slot));
        match trail.len().checked_sub(run.len()) {
            Some(gone) => trail[gone] - run.length,
            None if self.is_still(slot) => self.distance(slot, 0) - run.length,
            None => self.get_mut(slot).former_front(),
        }
    }

    /// Calls `visit` with some items a batch at a time, front to back: with the index of the first,
    /// their distances, and where they were drawn from a tick ago. It may write over the latter.
    #[inline(always)]
    pub fn visit_moves(
        &self,
        slot: Slot,
        indices: Range<usize>,
        kernels: &Kernels,
        mut visit: impl FnMut(usize, &[i32], &mut [i32], Slice),
    ) {
        let (run, trail) = (&self[slot], self.trail(slot));
        let (len, spacing, least) = (run.len(), self.spacing, self.least_drawn(slot));
        // A still item's former distance is its present one, which bounds all others too.
        let shift = run.length - if self.is_still(slot) { 0 } else { run.speed.units() };
        let odometer = run.odometer(self.clock).wrapping_add(shift);
        let front = self.front(slot) + self.lag(slot) + shift;

        let mut buffer = [0; BATCH];
        self.visit_slices(slot, indices, kernels, |first, distances, slice| {
            let (formers, mut limit) =
                (&mut buffer[..distances.len()], front - first as i32 * spacing);
            for ((former, stored), &distance) in formers.iter_mut().zip(slice.stored).zip(distances)
            {
                *former = stored.wrapping_add(odometer).min(limit).min(distance).max(least);
                limit -= spacing;
            }
            for index in first.max(len.saturating_sub(trail.len()))..first + formers.len() {
                formers[index - first] = trail[index + trail.len() - len];
            }
            visit(first, distances, formers, slice);
        });
    }

    /// An item that waits inside a connector is drawn where it stood when it was taken, or it
    /// would be seen to back up.
    pub fn least_drawn(&self, slot: Slot) -> i32 {
        match self[slot].behind {
            Link::Node(node) if node.role.is_connector() => 0,
            _ => i32::MIN,
        }
    }

    /// Records all of a run's items, since the formula is about to stop holding for them.
    /// `amend` is to do to the record what will be done to the items.
    pub(super) fn record_all(
        &mut self,
        slot: Slot,
        kernels: &Kernels,
        amend: impl FnOnce(&mut Vec<i32>, usize),
    ) {
        let (start, len) = (self.trails.distances.len(), self[slot].len());
        for first in (0..len).step_by(BATCH) {
            let (mut buffer, end) = ([0; BATCH], len.min(first + BATCH));
            self.visit_moves(slot, first..end, kernels, |index, _, formers, _| {
                buffer[index - first..][..formers.len()].copy_from_slice(formers);
            });
            self.trails.distances.extend(&buffer[..end - first]);
        }
        amend(&mut self.trails.distances, start);
        // Clearing or filling a run comes here for each item, and must not leave a record for each.
        let is_empty = start == self.trails.distances.len();
        match self.record(slot).filter(|earlier| earlier.end == start && !is_empty) {
            Some(earlier) => {
                let record = self[slot].trail as usize;
                self.trails.distances.drain(earlier);
                self.trails.records[record].end = self.trails.distances.len() as u32;
            }
            None => self.close_trail(slot, start),
        }
    }

    /// Keeps edits between two ticks from piling up records.
    pub fn limit_trails(&mut self) {
        if self.trails.size() < 2 * self.trails.packed_size + SLACK {
            return;
        }
        let mut packed = Trails::default();
        for slot in self.slots() {
            if let Some(record) = self.record(slot) {
                let start = packed.distances.len();
                packed.distances.extend(&self.trails.distances[record]);
                self.run_mut(slot).trail = packed.close(start);
            }
        }
        self.trails = Trails { packed_size: packed.size().max(1), ..packed };
    }

    #[inline(always)]
    fn lag(&self, slot: Slot) -> i32 {
        let (rack, lane) = self.rack(slot);
        rack.lags[lane].into()
    }

    /// Forgets the last reach, which must not count against a stop that is about to move.
    #[inline(always)]
    pub(super) fn settle(&mut self, slot: Slot) {
        let (rack, lane) = self.rack_mut(slot);
        rack.hold_front(lane, rack.block.stop[lane]);
    }
}
