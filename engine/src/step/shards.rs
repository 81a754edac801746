//! The collection of a world's shards.
//!
//! The ordinary shards lie in one slice, which threads can divide among them. The border shard is
//! kept apart: its nodes have chains in several shards, and reach them through [`BorderAccess`]
//! while no other shard is being stepped.

use slab::Slab;

use crate::base::event::Topics;
use crate::base::ids::{ShardId, Slot};
use crate::base::ledger::Ledger;
use crate::base::memory::{self, HeapSize, clone_in_place};
use crate::base::production::ProductionCounts;
use crate::graph::{Graph, SegmentPath};
use crate::sim::kernel::Kernels;
use crate::sim::nodes::{Nodes, SegmentAccess, SegmentRef};
use crate::sim::reports::Reports;
use crate::sim::segments::Segments;
use crate::sim::shard::{Lists, Shard};
use crate::sim::timers::Ticks;

pub(crate) struct Shards {
    /// In no order, and without the border shard.
    list: Vec<Shard>,
    /// Maps a shard's id to its index in `list`.
    indices: Slab<u32>,
    /// Its ledger also has the counts of the shards that are gone.
    border: Shard,
    /// A light shard. It takes small new islands that have no neighbour, and other light shards are
    /// merged into it.
    pub spare: Option<ShardId>,
    /// The lower bound on the target weight of a shard.
    pub least_weight: usize,
}

clone_in_place!(Shards { list, indices, border, spare, least_weight });

impl Shards {
    /// With lighter shards, the fixed cost of each shard in every tick would be noticeable.
    pub const USUAL_LEAST_WEIGHT: usize = 512;

    pub fn new(spacing: i32, tick: u64) -> Self {
        Self {
            list: Vec::new(),
            indices: Slab::new(),
            border: Shard::new(ShardId::BORDER, spacing, tick, Topics::NONE),
            spare: None,
            least_weight: Self::USUAL_LEAST_WEIGHT,
        }
    }

    pub fn spacing(&self) -> i32 {
        self.border.segments.spacing()
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.border.tick()
    }

    /// How many there are beside the border shard.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// All but the border shard.
    pub fn as_mut_slice(&mut self) -> &mut [Shard] {
        &mut self.list
    }

    pub fn border(&self) -> &Shard {
        &self.border
    }

    pub fn iter(&self) -> impl Iterator<Item = &Shard> {
        self.list.iter().chain([&self.border])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Shard> {
        self.list.iter_mut().chain([&mut self.border])
    }

    pub fn contains(&self, id: ShardId) -> bool {
        self.indices.contains(id.index())
    }

    pub fn add(&mut self) -> ShardId {
        let id = ShardId(memory::insert(&mut self.indices, self.list.len() as u32));
        let shard = Shard::new(id, self.spacing(), self.tick(), self.border.reports.topics);
        memory::reserve(&mut self.list, 1);
        self.list.push(shard);
        id
    }

    /// Drops a shard that is empty.
    pub fn remove(&mut self, id: ShardId) {
        let index = self.indices.remove(id.index());
        let reports = self.list.swap_remove(index as usize).reports;
        self.border.reports.ledger += reports.ledger;
        self.border.reports.production.merge(&reports.production);
        if let Some(moved) = self.list.get(index as usize) {
            self.indices[moved.id.index()] = index;
        }
        self.spare.take_if(|spare| *spare == id);
    }

    pub fn set_ledger(&mut self, total: Ledger) {
        self.iter_mut().for_each(|shard| shard.reports.ledger = Ledger::default());
        self.border.reports.ledger = total;
    }

    /// The counts of all the shards together.
    pub fn production(&self) -> ProductionCounts {
        let mut total = ProductionCounts::default();
        self.iter().for_each(|shard| total.merge(&shard.reports.production));
        total
    }

    /// Loads the counts into a world that has none.
    pub fn set_production(&mut self, total: ProductionCounts) {
        self.border.reports.production = total;
    }

    pub fn ledger(&self) -> Ledger {
        let mut total = Ledger::default();
        self.iter().for_each(|shard| total += shard.reports.ledger);
        total
    }
}

impl std::ops::Index<ShardId> for Shards {
    type Output = Shard;

    #[inline]
    fn index(&self, id: ShardId) -> &Shard {
        if id == ShardId::BORDER {
            &self.border
        } else {
            &self.list[self.indices[id.index()] as usize]
        }
    }
}

impl std::ops::IndexMut<ShardId> for Shards {
    #[inline]
    fn index_mut(&mut self, id: ShardId) -> &mut Shard {
        match id {
            ShardId::BORDER => &mut self.border,
            _ => &mut self.list[self.indices[id.index()] as usize],
        }
    }
}

impl HeapSize for Shards {
    fn heap_size(&self) -> usize {
        let owned: usize = self.iter().map(Shard::heap_size).sum();
        self.list.heap_size() + self.indices.heap_size() + owned
    }
}

/// Finds the segments of the border shard's nodes, whose ports hold ids.
pub(crate) struct BorderAccess<'a> {
    home: &'a mut Segments,
    list: &'a mut [Shard],
    indices: &'a Slab<u32>,
    paths: &'a Slab<SegmentPath>,
}

impl Shards {
    /// Splits the borrow of the shards into what the border nodes need for their turns.
    pub fn lend_border<'a>(
        &'a mut self,
        graph: &'a Graph,
    ) -> (BorderAccess<'a>, &'a mut Nodes, &'a mut Reports, &'a mut Lists) {
        let Self { list, indices, border, .. } = self;
        let Shard { segments: home, nodes, reports, scratch, .. } = border;
        (BorderAccess { home, list, indices, paths: &graph.paths }, nodes, reports, &mut scratch.0)
    }
}

impl BorderAccess<'_> {
    /// Begins the border shard's tick, and sets the timers that the other shards have asked for.
    pub fn begin_tick(&mut self, kernels: &Kernels) {
        self.home.begin_tick(0, kernels);
        let tick = self.home.tick();
        for shard in self.list.iter_mut() {
            for (node, due) in shard.segments.border_wakes.drain(..) {
                self.home.timers.wake(node, due.saturating_sub(tick) as Ticks);
            }
        }
    }

    /// The index of a port's shard, and its slot there.
    #[inline(always)]
    fn find(&self, port: SegmentRef) -> Option<(usize, Slot)> {
        let home = self.paths[port.id()?.index()].home;
        Some((self.indices[home.shard.index()] as usize, home.slot()))
    }
}

impl SegmentAccess for BorderAccess<'_> {
    #[inline(always)]
    fn home(&mut self) -> &mut Segments {
        self.home
    }

    #[inline]
    fn at(&mut self, port: SegmentRef) -> (&mut Segments, Slot) {
        match self.find(port) {
            Some((index, slot)) => (&mut self.list[index].segments, slot),
            None => (self.home, port.slot()),
        }
    }

    #[inline]
    fn peek(&self, port: SegmentRef) -> (&Segments, Slot) {
        match self.find(port) {
            Some((index, slot)) => (&self.list[index].segments, slot),
            None => (self.home, port.slot()),
        }
    }
}
