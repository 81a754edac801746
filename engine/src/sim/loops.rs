//! Counts the free places on each of a shard's loops.
//!
//! A loop that is overfilled would lock up, so connectors and inserters add an item only while it
//! has a free place. All of a loop's chains and connectors are in one shard. The network's `loops`
//! module finds the loops.

use super::timers::Timers;
use crate::base::ids::{Handle, LoopId};
use crate::base::memory::{self, DeepMap, HeapSize, clone_in_place};

struct Loop {
    /// `⌊length / spacing⌋`, less the items that it holds.
    free_places: i64,
    /// The connectors and inserters that it has turned away.
    waiters: Vec<Handle>,
}

#[derive(Default)]
pub(crate) struct Loops(DeepMap<LoopId, Loop>);

clone_in_place!(Loop { free_places, waiters });
clone_in_place!(Loops { 0 });

impl Loops {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, id: LoopId, free_places: i64) {
        self.0.insert(id, Loop { free_places, waiters: Vec::new() });
    }

    pub fn remove(&mut self, id: LoopId, timers: &mut Timers) {
        let waiters = self.0.remove(&id).into_iter().flat_map(|it| it.waiters);
        waiters.for_each(|waiter| timers.wake(waiter, 1));
    }

    pub fn free_places(&self, id: LoopId) -> i64 {
        self.0[&id].free_places
    }

    /// Asks for a connector or an inserter to be woken when a loop has a free place.
    pub fn await_place(&mut self, id: LoopId, waiter: Handle) {
        memory::push_to_set(&mut self.get_mut(id).waiters, waiter);
    }

    /// Whether an item may be added to a belt that is on this loop, or on none. If not, `waiter` is
    /// woken when it may.
    #[inline(always)]
    pub fn admits(&mut self, id: Option<LoopId>, waiter: Handle) -> bool {
        let full = id.filter(|&id| self.free_places(id) <= 0);
        full.map(|id| self.await_place(id, waiter)).is_none()
    }

    /// Adds `places` to a loop's free places, and wakes its waiters if it then has any. `places` is
    /// negative when items have come onto the loop.
    pub fn release(&mut self, id: LoopId, places: i64, timers: &mut Timers) {
        let Loop { free_places, waiters } = self.get_mut(id);
        *free_places += places;
        if *free_places > 0 {
            waiters.drain(..).for_each(|waiter| timers.wake(waiter, 0));
        }
    }

    fn get_mut(&mut self, id: LoopId) -> &mut Loop {
        self.0.get_mut(&id).expect("a loop is in the shard of its chains")
    }
}

impl HeapSize for Loops {
    fn heap_size(&self) -> usize {
        self.0.heap_size() + self.0.values().map(|it| it.waiters.heap_size()).sum::<usize>()
    }
}
