//! Where items stood a tick ago, for drawing between ticks. Nothing here decides a result.
//!
//! For most items, the gap clamp gives the old position from last tick's odometer and last tick's
//! front. So an unchanged segment stores no history. The first change in a tick *stamps* the
//! segment, which saves where its front item was.
//!
//! The clamp does not work for an item that came from another segment in this tick, or whose stored
//! distance was written back. Those items are always a segment's last, and they are *recorded*:
//! each stores how far it moved.

use std::ops::Range;

use super::{Flags, Segment, Segments};
use crate::base::geometry::Direction;
use crate::base::ids::Slot;
use crate::base::item::Stack;
use crate::sim::clocks::Clocks;
use crate::sim::items::{BATCH, Batch};
use crate::sim::kernel::Kernels;

/// Where in a segment an item stands, and how it came there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ItemPosition {
    pub distance: i32,
    /// How far it is drawn to have moved in the last tick.
    pub moved: u16,
    /// The side by which it came into the connector behind the segment, if that is remembered.
    pub inlet: Option<Direction>,
}

impl ItemPosition {
    pub fn still(distance: i32) -> Self {
        Self { distance, moved: 0, inlet: None }
    }
}

impl Segment {
    /// Notes where the front item stood a tick ago. Call it before changing the front or a limit.
    #[inline(always)]
    pub(super) fn stamp(&mut self, tick: u64, clocks: &Clocks) {
        if self.stamp != tick as u16 {
            (self.former_front, self.recorded) = self.history(tick, clocks);
            self.stamp = tick as u16;
            self.flags.set(Flags::EMPTIED, false);
        }
    }

    /// Where the front item stood a tick ago, and how many items are recorded.
    #[inline(always)]
    fn history(&self, tick: u64, clocks: &Clocks) -> (i32, u16) {
        if self.stamp == tick as u16 {
            return (self.former_front, self.recorded);
        }
        let former = |stored: i32, clock| {
            let clock = clocks.belt(clock);
            stored.wrapping_add(clock.odometer).wrapping_sub(clock.step)
        };
        (former(self.head, self.clock).min(former(self.lead, self.lead_clock)).min(self.stop), 0)
    }

    /// The least distance at which an item is drawn. An item that waits inside a connector is drawn
    /// at the segment's start, or it would appear to move backwards.
    #[inline(always)]
    pub fn least_drawn(&self) -> i32 {
        if self.has(Flags::AFTER_CONNECTOR) { 0 } else { i32::MIN / 2 }
    }

    /// The side by which an item came into the connector behind, if that is remembered.
    #[inline(always)]
    pub fn inlet(&self, index: usize) -> Option<Direction> {
        self.inlets.get(self.len() - 1 - index)
    }
}

impl Segments {
    /// The position of a segment's front item, if that is `front` past the segment's end. The
    /// segment must have been stamped.
    #[inline(always)]
    pub(super) fn front_position(&self, slot: Slot, front: i32) -> ItemPosition {
        let (segment, clock) = (&self[slot], self.clock(slot));
        let Segment { former_front, recorded, .. } = *segment;
        let cell = self.items.front(segment.ring);
        let drawn = |from_end: i32| (from_end + segment.length).max(segment.least_drawn());
        let free = cell.stored.wrapping_add(clock.odometer);
        let former = match segment.len() > recorded.into() {
            true => drawn((free - clock.step).min(former_front).min(front)),
            false => drawn(free) - i32::from(cell.moved),
        };
        let (distance, moved) = (front + segment.length, (drawn(front) - former) as u16);
        ItemPosition { distance, moved, inlet: segment.inlet(0) }
    }

    /// Like [`Self::visit_batches`], but `visit` also gets the distances at which the items were
    /// drawn a tick ago. It may overwrite those.
    #[inline(always)]
    pub fn visit_moves(
        &self,
        slot: Slot,
        indices: Range<usize>,
        kernels: &Kernels,
        mut visit: impl FnMut(usize, &[i32], &mut [i32], Batch),
    ) {
        let (segment, clock) = (&self[slot], self.clock(slot));
        let (former_front, recorded) = segment.history(self.tick(), &self.clocks);
        let (least, first_recorded) =
            (segment.least_drawn(), segment.len() - usize::from(recorded));
        let odometer = clock.odometer.wrapping_add(segment.length);

        let mut buffer = [0; BATCH];
        self.visit_batches(slot, indices, kernels, |first, distances, batch| {
            let formers = &mut buffer[..distances.len()];
            let mut limit = former_front + segment.length - first as i32 * self.spacing;
            for ((former, stored), &now) in formers.iter_mut().zip(batch.stored).zip(distances) {
                let free = stored.wrapping_add(odometer) - clock.step;
                *former = free.min(limit).min(now).max(least);
                limit -= self.spacing;
            }
            let cells = formers.iter_mut().zip(batch.stored).zip(batch.moved);
            for ((former, stored), &moved) in cells.skip(first_recorded.saturating_sub(first)) {
                *former = stored.wrapping_add(odometer).max(least) - i32::from(moved);
            }
            visit(first, distances, formers, batch);
        });
    }

    /// Calls `visit` with every item of a segment, front to back.
    pub fn visit_all(
        &self,
        slot: Slot,
        kernels: &Kernels,
        mut visit: impl FnMut(ItemPosition, Stack),
    ) {
        let segment = &self[slot];
        self.visit_moves(slot, 0..segment.len(), kernels, |first, distances, formers, batch| {
            for (index, (&distance, former)) in distances.iter().zip(&*formers).enumerate() {
                let moved = (distance.max(segment.least_drawn()) - former) as u16;
                let inlet = segment.inlet(first + index);
                visit(ItemPosition { distance, moved, inlet }, batch.stack(index));
            }
        });
    }
}
