//! Shards: the portions of a world that threads tick on their own.
//!
//! A shard is named after a square region of the grid, and owns whole chains and nodes from
//! thereabouts. Which shard holds what changes the speed of a tick, and never its result.

use slab::Slab;

use crate::geometry::Tile;
use crate::ids::{Level, NodeAddress, Role, RunAddress, RunId, ShardId};
use crate::ledger::Ledger;
use crate::memory::{self, HeapSize, Map, clone_in_place};
use crate::nodes::{Lender, Node, Nodes};
use crate::runs::{End, Run, Runs};

/// A region is `2^REGION_BITS` tiles a side: few chains cross its border, and a factory of a
/// million items still has dozens.
const REGION_BITS: u32 = 7;

pub(crate) struct Shard {
    /// The region's index in Z order.
    pub key: u64,
    pub id: ShardId,
    pub runs: Runs,
    pub nodes: Nodes,
    /// This tick's calls to nodes that need other shards too.
    pub calls: Vec<NodeAddress>,
}

pub(crate) struct Shards {
    /// Sorted by key, except in mid-edit.
    list: Vec<Shard>,
    /// By id, the shard's index in the list.
    ranks: Slab<usize>,
    by_key: Map<u64, ShardId>,
    /// The shards that the edit under way has changed.
    changed: Vec<ShardId>,
    /// The list has changed, and is to be sorted.
    disordered: bool,
    /// The ledgers of shards that are gone.
    retired: Ledger,
    spacing: i32,
}

clone_in_place!(Shard { key, id, runs, nodes, calls });
clone_in_place!(Shards { list, ranks, by_key, changed, disordered, retired, spacing });

/// Some neighbouring shards, lent to a thread.
pub(crate) struct Span<'a> {
    pub shards: &'a mut [Shard],
    /// The index of the first of them in the whole list.
    offset: usize,
    ranks: &'a Slab<usize>,
}

impl Shards {
    pub fn new(spacing: i32) -> Self {
        Self {
            list: Vec::new(),
            ranks: Slab::new(),
            by_key: Map::default(),
            changed: Vec::new(),
            disordered: false,
            retired: Ledger::default(),
            spacing,
        }
    }

    pub fn span(&mut self) -> Span<'_> {
        Span { shards: &mut self.list, offset: 0, ranks: &self.ranks }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Shard> {
        self.list.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Shard> {
        self.list.iter_mut()
    }

    /// The shard of a tile's region, made if need be.
    pub fn at(&mut self, tile: Tile) -> ShardId {
        let key = tile.z_order(REGION_BITS);
        *self.by_key.entry(key).or_insert_with(|| {
            let id = ShardId(memory::insert(&mut self.ranks, self.list.len()));
            let (runs, nodes) = (Runs::new(self.spacing), Nodes::default());
            self.list.push(Shard { key, id, runs, nodes, calls: Vec::new() });
            self.disordered = true;
            id
        })
    }

    pub fn spacing(&self) -> i32 {
        self.spacing
    }

    /// A shard in which an edit is about to add, remove or link something.
    pub fn edit(&mut self, id: ShardId) -> &mut Shard {
        if self.changed.last() != Some(&id) {
            self.changed.push(id);
        }
        self.get_mut(id)
    }

    pub fn get_mut(&mut self, id: ShardId) -> &mut Shard {
        &mut self.list[self.ranks[id.index()]]
    }

    /// Ends an edit: drops the shards that it emptied, and packs the others' items if need be.
    pub fn tidy(&mut self) {
        let mut changed = std::mem::take(&mut self.changed);
        changed.sort_unstable();
        changed.dedup();
        for id in changed {
            let shard = &mut self.list[self.ranks[id.index()]];
            shard.runs.compact();
            if shard.runs.is_empty() && shard.nodes.is_empty() {
                self.retired += shard.nodes.ledger;
                self.by_key.remove(&shard.key);
                self.ranks.remove(id.index());
                self.disordered = true;
            }
        }
        if std::mem::take(&mut self.disordered) {
            self.list.retain(|shard| self.ranks.contains(shard.id.index()));
            self.list.sort_by_key(|shard| shard.key);
            for (rank, shard) in self.list.iter().enumerate() {
                self.ranks[shard.id.index()] = rank;
            }
        }
    }

    pub fn level(&self, one: ShardId, other: ShardId) -> Level {
        Level::spanning(self[one].key, self[other].key)
    }

    pub fn run(&self, address: RunAddress) -> &Run {
        &self[address.shard].runs[address.slot]
    }

    /// Has the node at one end of a run do its own work again, if the run stands in for it.
    pub fn take_back(&mut self, RunAddress { shard, slot }: RunAddress, end: End) {
        let Shard { runs, nodes, .. } = self.get_mut(shard);
        nodes.take_back(runs, slot, end, shard);
    }

    /// As [`Self::take_back`], from a node's side.
    pub fn take_back_node(&mut self, address: NodeAddress) {
        let end = match address.role {
            Role::Source => End::Entry,
            Role::Sink => End::Exit,
            _ => return,
        };
        self.node(address).runs().into_iter().for_each(|(_, run)| self.take_back(run, end));
    }

    /// How many items a node's run has taken for it, which it has not counted.
    pub fn drained(&self, node: &Node) -> u64 {
        let Node::Sink(sink) = node else { return 0 };
        sink.only_run().map_or(0, |run| self[run.shard].runs.drained(run.slot))
    }

    pub fn run_id(&self, address: RunAddress) -> RunId {
        self[address.shard].runs.id(address.slot)
    }

    pub fn node(&self, address: NodeAddress) -> &Node {
        &self[address.shard].nodes[address.slot]
    }

    pub fn set_ledger(&mut self, total: Ledger) {
        self.iter_mut().for_each(|shard| shard.nodes.ledger = Ledger::default());
        self.retired = total;
    }

    pub fn ledger(&self) -> Ledger {
        let mut total = self.retired;
        self.iter().for_each(|shard| total += shard.nodes.ledger);
        total
    }
}

impl std::ops::Index<ShardId> for Shards {
    type Output = Shard;

    fn index(&self, id: ShardId) -> &Shard {
        &self.list[self.ranks[id.index()]]
    }
}

impl HeapSize for Shards {
    fn heap_size(&self) -> usize {
        let owned = |it: &Shard| it.runs.heap_size() + it.nodes.heap_size() + it.calls.heap_size();
        let tables = self.list.heap_size() + self.ranks.heap_size() + self.by_key.heap_size();
        tables + self.iter().map(owned).sum::<usize>()
    }
}

impl Span<'_> {
    /// The lowest level of the tree that holds all its shards.
    pub fn level(&self) -> Level {
        let [first, .., last] = &*self.shards else { return Level::LOCAL };
        Level::spanning(first.key, last.key)
    }

    /// Its two halves in the tree, if it has several shards.
    pub fn halves(&mut self) -> Option<(Span<'_>, Span<'_>)> {
        let [first, _, ..] = &*self.shards else { return None };
        let (first, level) = (first.key, self.level());
        let middle = self.shards.partition_point(|it| Level::spanning(first, it.key) < level);
        let (low, high) = self.shards.split_at_mut(middle);
        let low = Span { shards: low, offset: self.offset, ranks: self.ranks };
        let high = Span { shards: high, offset: self.offset + middle, ranks: self.ranks };
        Some((low, high))
    }

    #[inline]
    pub fn shard(&mut self, id: ShardId) -> &mut Shard {
        &mut self.shards[self.ranks[id.index()] - self.offset]
    }

    /// Lends out one shard's nodes together with the runs of all.
    #[inline]
    pub fn with_nodes(&mut self, id: ShardId, act: impl FnOnce(&mut Nodes, &mut Self)) {
        let mut nodes = std::mem::take(&mut self.shard(id).nodes);
        act(&mut nodes, self);
        self.shard(id).nodes = nodes;
    }
}

impl Lender for Span<'_> {
    #[inline]
    fn runs(&mut self, shard: ShardId) -> &mut Runs {
        &mut self.shard(shard).runs
    }
}
