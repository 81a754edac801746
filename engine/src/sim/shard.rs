//! Shards: the portions of a world that threads step on their own.
//!
//! Which shard holds what changes the speed of a tick, and never its result. The network decides
//! that: see its `placement` module.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::arms::Arms;
use super::contacts::Contact;
use super::inserters::{Inserter, Move};
use super::loops::Loops;
use super::nodes::Nodes;
use super::reports::Reports;
use super::segments::{Hold, Segments};
use super::table::Table;
use super::timers::DueList;
use crate::base::event::Topics;
use crate::base::geometry::{Direction, Site, Tile};
use crate::base::ids::{Handle, LoopId, Role, ShardId, Slot};
use crate::base::memory::{HeapSize, Scratch, Set, clone_in_place};

pub(crate) struct Shard {
    pub id: ShardId,
    pub segments: Segments,
    pub nodes: Nodes,
    pub inserters: Table<Inserter>,
    pub arms: Arms,
    pub contacts: Table<Contact>,
    pub loops: Loops,
    pub reports: Reports,
    /// It is not split again until it is heavier than this.
    pub split_at: usize,
    pub scratch: Scratch<Lists>,
}

/// Working lists that a tick fills and empties. They are kept so that it need not allocate.
#[derive(Default)]
pub(crate) struct Lists {
    pub due: DueList,
    pub holds: Vec<Hold>,
    /// The connectors on loops that have a turn, each after its sort key: `admitted_at`, and its
    /// site.
    pub claims: Vec<(u64, Site, Slot)>,
    /// The inserters that can move an item, each with that move.
    pub moves: Vec<(Slot, Move)>,
    /// The sort key of each entry of `moves`, with the entry's index.
    pub order: Vec<(u128, u32)>,
    /// How many items have left each loop in this tick. Their places are freed after all connectors
    /// have had their turns.
    pub releases: Vec<(LoopId, i64)>,
    /// The segments of processors whose turns wait for those behind them.
    pub waiting: Vec<Slot>,
    /// Where inserters have dropped items in this tick. Other inserters may not take those until
    /// the next.
    pub dropped: Set<(Slot, i32)>,
    pub contacts: BinaryHeap<Reverse<ContactTurn>>,
}

/// A contact's sort key, and then its slot. The key is the tick when it was last used, its tile and
/// its side.
pub(crate) type ContactTurn = (u64, Tile, Direction, Slot);

clone_in_place!(Shard {
    id,
    segments,
    nodes,
    inserters,
    arms,
    contacts,
    loops,
    reports,
    split_at,
    scratch
});

impl Shard {
    /// An empty shard, made once `tick` ticks have run.
    pub fn new(id: ShardId, spacing: i32, tick: u64, topics: Topics) -> Self {
        Self {
            id,
            segments: Segments::new(spacing, tick),
            nodes: Nodes::default(),
            inserters: Table::default(),
            arms: Arms::default(),
            contacts: Table::default(),
            loops: Loops::default(),
            reports: Reports { topics, ..Reports::default() },
            split_at: 0,
            scratch: Scratch::default(),
        }
    }

    #[inline(always)]
    pub fn tick(&self) -> u64 {
        self.segments.tick()
    }

    /// Whether a slot has a record.
    pub fn contains(&self, handle: Handle) -> bool {
        match handle.role() {
            Role::Segment => self.segments.contains(handle.slot()),
            Role::Inserter => self.inserters.get(handle.slot()).is_some(),
            Role::Contact => self.contacts.get(handle.slot()).is_some(),
            _ => self.nodes.contains(handle),
        }
    }

    /// How many records it has, which stands for the work of stepping it.
    pub fn weight(&self) -> usize {
        self.segments.len() + self.nodes.len() + self.inserters.len()
    }

    pub fn item_count(&self) -> u64 {
        let machines = self.nodes.iter().filter_map(|(.., node)| node.machine());
        let in_machines: u64 = machines.map(|(it, with_job)| it.item_count(with_job)).sum();
        self.segments.item_count() + in_machines + self.arms.item_count()
    }

    /// Notes that a segment has gained items, or lost them, other than by a connector.
    #[inline(always)]
    pub fn count_on_loop(&mut self, segment: Slot, gained: i64) {
        if let Some(id) = self.segments.in_loop(segment) {
            self.loops.release(id, -gained, &mut self.segments.timers);
        }
    }

    pub fn subscribe(&mut self, topics: Topics) {
        self.reports.topics = topics;
        self.nodes.machines_mut().for_each(|machine| machine.subscribe(topics));
    }
}

impl HeapSize for Shard {
    fn heap_size(&self) -> usize {
        let Lists { due, holds, claims, moves, order, releases, waiting, dropped, contacts } =
            &self.scratch.0;
        let lists = due.heap_size()
            + holds.heap_size()
            + claims.heap_size()
            + moves.heap_size()
            + order.heap_size()
            + releases.heap_size()
            + waiting.heap_size();
        let scratch = lists + dropped.heap_size() + contacts.capacity() * size_of::<ContactTurn>();
        let parts = self.nodes.heap_size() + self.inserters.heap_size() + self.contacts.heap_size();
        let rest = self.arms.heap_size()
            + self.loops.heap_size()
            + self.reports.news.heap_size()
            + self.reports.production.heap_size();
        self.segments.heap_size() + parts + rest + scratch
    }
}
