//! What stops a run's items, and the processors at the ends of runs.
//!
//! A run that ends at a processor's centre keeps the items that pass it until the processor lets
//! them go. So a held item is the first of its run, and holding it is just another clearance.

use super::{Bound, Link, Machine, Rack, RunMut, Runs, Seat, UNBOUNDED};
use crate::ids::{LoopId, NodeSlot, Slot};
use crate::item::Item;
use crate::kernel::LANES;
use crate::memory;

/// The processor at the end of a run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Post {
    pub node: NodeSlot,
    /// Greater for each processor further along a chain.
    pub order: i64,
    pub in_loop: Option<LoopId>,
}

impl Runs {
    /// Between ticks, works out the clearances of the whole chain that ends with a run.
    pub fn restop_chain(&mut self, exit: Slot) {
        self.restop(exit, true);
    }

    /// Works out the clearances of a run and those that depend on it, and has the node behind the
    /// chain look again if it may have more room. The items stay where they stand.
    fn restop(&mut self, slot: Slot, whole_chain: bool) {
        let mut head = slot;
        let mut stop = loop {
            match (self.own_stop(head), self[head].ahead) {
                (Some(stop), _) => break stop,
                (None, Link::Run(ahead)) if ahead != slot => head = ahead,
                _ => break (UNBOUNDED, Bound::Soft),
            }
        };
        let (mut at, mut passed) = (head, false);
        loop {
            self.set_clearance(at, stop.0, stop.1);
            passed |= at == slot;
            let run = &self[at];
            let Link::Run(behind) = run.behind else { return self.reopen(at) };
            let own = self.own_stop(behind);
            let unchanged = own.is_some() && self[behind].bound == Bound::Own;
            if behind == head || (unchanged && passed && !whole_chain) {
                return;
            }
            let free = i64::from(run.length) - run.len() as i64 * i64::from(self.spacing);
            stop = own.unwrap_or((stop.0 + free, stop.1.min(Bound::Hard)));
            at = behind;
        }
    }

    /// The clearance of a run that does not depend on the items ahead of it.
    pub(super) fn own_stop(&self, slot: Slot) -> Option<(i64, Bound)> {
        match (self.past_centre(slot), self[slot].ahead) {
            (Some(distance), _) => Some((distance.into(), Bound::Own)),
            (None, Link::Node(_) | Link::Drain(_)) => Some((0, Bound::Soft)),
            (None, Link::Run(ahead)) if self[ahead].speed.units() > 0 => None,
            (None, _) => Some((0, Bound::Own)),
        }
    }

    fn reopen(&mut self, entry: Slot) {
        let run = &self[entry];
        let speed = match run.ahead {
            // Any two runs are at least a spacing long.
            Link::Run(ahead) if run.length < self.spacing => run.speed.max(self[ahead].speed),
            _ => run.speed,
        };
        let mut entry = self.get_mut(entry);
        entry.run.entry_speed = speed.at_least_a_unit();
        entry.call_behind_in(1);
    }

    pub(super) fn set_clearance(&mut self, slot: Slot, clearance: i64, bound: Bound) {
        self.settle(slot);
        let mut run = self.get_mut(slot);
        (run.run.clearance, run.run.bound, run.run.starved) = (clearance, bound, None);
        run.add_clearance(0);
    }

    /// Lifts a run's clearance until it is worked out again, so that it may be given a held item.
    pub fn unbind(&mut self, slot: Slot) {
        self.set_clearance(slot, UNBOUNDED, Bound::Soft);
    }

    /// Puts a processor at the end of a run.
    pub fn post(&mut self, slot: Slot, node: NodeSlot, order: i64) {
        if self.posts.len() <= slot.index() {
            self.posts.resize(self.racks.capacity() * LANES, Post::default());
        }
        let in_loop = self.posts[slot.index()].in_loop.filter(|_| self[slot].has_machine());
        self.posts[slot.index()] = Post { node, order, in_loop };
        self.relink(slot, |run| run.machine = Machine::Idle);
    }

    pub fn set_post_loop(&mut self, slot: Slot, in_loop: Option<LoopId>) {
        if self[slot].has_machine() {
            self.posts[slot.index()].in_loop = in_loop;
        }
    }

    /// Gives the processor at a run's end a turn in this tick's Act step.
    pub fn make_due(&mut self, slot: Slot) {
        if std::mem::replace(&mut self.run_mut(slot).machine, Machine::Due) == Machine::Idle {
            memory::reserve(&mut self.due, 1);
            self.due.push(slot);
        }
    }

    pub fn has_due(&self) -> bool {
        !self.due.is_empty()
    }

    /// The processors that are due, each with its run.
    pub fn due(&self) -> impl Iterator<Item = (Slot, NodeSlot)> {
        self.due.iter().map(|&slot| (slot, self.posts[slot.index()].node))
    }

    /// Calls `turn` for each processor that is due, those of a chain from its start to its end.
    /// It returns whether it put an item on the belt or took one off.
    pub fn act(&mut self, mut turn: impl FnMut(&mut Self, Slot, Post) -> bool) {
        let mut due = std::mem::take(&mut self.due);
        due.sort_unstable_by_key(|slot| self.posts[slot.index()].order);
        for slot in due.drain(..) {
            self.settle(slot);
            let run = self.get_mut(slot);
            run.run.machine = Machine::Idle;
            let held = run.run.bound == Bound::Own;
            let changed = turn(self, slot, self.posts[slot.index()]);
            if changed || held || self.past_centre(slot).is_some() {
                self.mark_stale(slot);
            }
        }
        self.due = due;
        // From the ends of the chains, so that one walk back serves all the runs that it passes.
        while let Some(slot) = self.stale.pop() {
            if self[slot].bound == Bound::Stale {
                self.restop(slot, false);
            }
        }
    }

    /// Has a run's clearance worked out again once all processors have had their turns.
    pub(super) fn mark_stale(&mut self, slot: Slot) {
        self.run_mut(slot).bound = Bound::Stale;
        memory::reserve(&mut self.stale, 1);
        self.stale.push(slot);
    }

    /// How far past a processor's centre the first item of its run stands, if it does.
    pub(super) fn past_centre(&self, slot: Slot) -> Option<i32> {
        let front = self.standing_front(slot);
        (front > 0 && self[slot].has_machine()).then_some(front)
    }

    /// Where a run's first item stands, from the run's end. In an empty run that is far behind.
    #[inline(always)]
    pub(super) fn standing_front(&self, slot: Slot) -> i32 {
        let (Rack { block, .. }, lane) = self.rack(slot);
        block.front[lane].min(block.stop[lane])
    }

    /// The first item that has passed a processor's centre and not moved on.
    pub fn arrival(&self, slot: Slot) -> Option<Item> {
        self.past_centre(slot).map(|_| self.first_item(slot))
    }

    /// Puts another item in the arrival's place.
    pub fn relabel(&mut self, slot: Slot, item: Item) {
        let RunMut { run, pool, .. } = self.get_mut(slot);
        pool.relabel_first(&mut run.ring, item);
    }

    /// Takes the arrival off the belt, or with `onward`, lets it go on as that item.
    pub fn dismiss(&mut self, slot: Slot, onward: Option<Item>) {
        let (distance, former) = (self.front(slot), self.former_first(slot));
        let mut run = self.get_mut(slot);
        run.pop();
        run.add_clearance(-1);
        if let (Some(item), Link::Run(ahead)) = (onward, run.run.ahead) {
            self.append(ahead, Seat { distance, moved: distance - former, inlet: None }, item);
        }
        self.note_passes(slot, 1);
    }
}
