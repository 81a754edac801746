//! Putting items into the network and taking them out, between ticks.

use std::ops::Range;

use super::{Chain, Network, Piece};
use crate::geometry::{Site, Tile};
use crate::ids::{ChainId, RunAddress, RunId};
use crate::item::Item;
use crate::kernel::Kernels;
use crate::machine::Works;
use crate::nodes::Node;
use crate::runs::Seat;

/// Evenly spaced copies of an item, from a chain's end backwards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pattern {
    pub item: Item,
    pub pitch: i64,
    pub setback: i64,
}

/// `tile` is any tile, and `part` the north-west tile of the part that covers it.
impl Network {
    /// Places an item if there is room. The chain is then to be [`Self::restart`]ed.
    pub fn insert(&mut self, run: RunId, seat: Seat, item: Item, kernels: &Kernels) -> bool {
        let RunAddress { shard, slot } = self.route(run).address();
        self.shards.get_mut(shard).runs.insert(slot, seat, item, kernels)
    }

    /// Places a pattern's items wherever there is room, and returns how many that was.
    pub fn fill(&mut self, id: ChainId, pattern: Pattern, kernels: &Kernels) -> u64 {
        let &Chain { length, is_ring, entry, .. } = self.chain(id);
        // A ring's highest distances are in its entry run, before the origin.
        let runs: Vec<RunId> =
            is_ring.then_some(entry).into_iter().chain(self.runs_of(id)).collect();
        let most = length / i64::from(self.shards.spacing());
        let wanted = (0..most).map(|index| length - pattern.setback - index * pattern.pitch);
        let mut wanted = wanted.take_while(|&distance| distance > 0).peekable();
        let mut placed = 0;
        for (index, run) in runs.into_iter().enumerate() {
            let start = self.route(run).start + if is_ring && index == 0 { length } else { 0 };
            while let Some(distance) = wanted.next_if(|&distance| distance > start) {
                let seat = Seat::still((distance - start) as i32);
                placed += i64::from(self.insert(run, seat, pattern.item, kernels));
            }
        }
        self.recount(id, placed);
        placed.cast_unsigned()
    }

    /// Places an item at a tile's centre, or gives it to a station. Returns whether there was room.
    pub fn put(
        &mut self,
        (tile, part): (Tile, Tile),
        item: Item,
        tick: u64,
        kernels: &Kernels,
    ) -> bool {
        if matches!(self.node(part), Some(Node::Station(_))) {
            let taken = self.deliver(part, item, tick);
            self.gather_news();
            self.publish(tick);
            return taken;
        }
        let mut inward: Vec<_> =
            self.atlas.on_tile(tile).filter(|it| it.0.from.is_some()).collect();
        inward.sort_unstable_by_key(|(piece, ..)| (piece.lane, piece.from));
        inward.dedup_by_key(|(piece, ..)| piece.lane);
        inward.into_iter().any(|(piece, run, start)| {
            let seat = Seat::still(start + piece.middle(self.shards.spacing()));
            let placed = self.insert(run, seat, item, kernels);
            self.recount(self.route(run).chain(), placed.into());
            placed
        })
    }

    /// Offers a part an item that comes by no belt.
    pub(super) fn deliver(&mut self, part: Tile, item: Item, tick: u64) -> bool {
        let address = self.nodes[&part.into()];
        self.shards.get_mut(address.shard).nodes.receive(address.slot, item, tick)
    }

    /// Changes the works of the station on a tile.
    pub fn operate(&mut self, part: Tile, change: impl FnOnce(&mut Works)) {
        let address = self.nodes[&part.into()];
        self.shards.get_mut(address.shard).nodes.operate(address.slot, change);
    }

    pub fn items_on(&self, (tile, part): (Tile, Tile), kernels: &Kernels) -> Vec<Item> {
        let mut items = Vec::new();
        for (run, indices) in self.slices_on(tile) {
            let RunAddress { shard, slot } = self.route(run).address();
            self.shards[shard].runs.visit(slot, indices, kernels, |_, item| items.push(item));
        }
        let works = Site::both(part).into_iter().filter_map(|site| self.node(site)?.works());
        items.extend(works.flat_map(|(works, with_job)| works.items(with_job)));
        items
    }

    /// Takes out up to `most` of [`Self::items_on`] a tile.
    pub fn take(
        &mut self,
        (tile, part): (Tile, Tile),
        most: usize,
        kernels: &Kernels,
    ) -> Vec<Item> {
        let mut items = Vec::new();
        for piece in 0..self.slices_on(tile).len() {
            // A run may cross a connector's tile twice, so each removal shifts the other slices.
            let (run, indices) = self.slices_on(tile).swap_remove(piece);
            let count = indices.len().min(most - items.len());
            items.extend(self.take_slice(run, indices.start..indices.start + count, kernels));
        }
        for site in Site::both(part) {
            let Some((works, with_job)) = self.node_mut(site).and_then(Node::works_mut) else {
                continue;
            };
            let most = most - items.len();
            items.extend(std::iter::from_fn(|| works.take_item(0, with_job)).take(most));
            self.wake(site);
        }
        items
    }

    /// Takes out the item that has an index among [`Self::items_on`] a tile.
    pub fn take_nth(
        &mut self,
        (tile, part): (Tile, Tile),
        mut index: u64,
        kernels: &Kernels,
    ) -> Option<Item> {
        for (run, mut indices) in self.slices_on(tile) {
            let count = indices.len() as u64;
            if index < count {
                let it = indices.nth(index as usize)?;
                return self.take_slice(run, it..it + 1, kernels).pop();
            }
            index -= count;
        }
        for site in Site::both(part) {
            let (works, with_job) = self.node_mut(site)?.works_mut()?;
            if let Some(item) = works.take_item(index, with_job) {
                self.wake(site);
                return Some(item);
            }
            index -= works.item_count(with_job);
        }
        None
    }

    fn take_slice(&mut self, run: RunId, indices: Range<usize>, kernels: &Kernels) -> Vec<Item> {
        let RunAddress { shard, slot } = self.route(run).address();
        let runs = &mut self.shards.get_mut(shard).runs;
        let has_job = indices.contains(&0) && runs.arrival(slot).is_some();
        let items: Vec<Item> =
            indices.clone().map(|_| runs.remove_item(slot, indices.start, kernels)).collect();
        if let Some(processor) = self.route(run).processor().filter(|_| has_job) {
            self.drop_job(processor);
        }
        self.recount(self.route(run).chain(), -(items.len() as i64));
        items
    }

    /// Tells a processor that the item which it held is gone.
    pub fn drop_job(&mut self, site: Site) {
        if let Some(Node::Processor(processor)) = self.node_mut(site) {
            processor.works.drop_job();
            // The next item may be past its centre already, and then raises no alarm.
            self.wake(site);
        }
    }

    /// The items on each of a tile's belts, by their indices in its run.
    pub fn slices_on(&self, tile: Tile) -> Vec<(RunId, Range<usize>)> {
        let mut pieces: Vec<(Piece, RunId, i32)> = self.atlas.on_tile(tile).collect();
        let is_processor = matches!(self.node(tile), Some(Node::Processor(_)));
        pieces.sort_by_key(|(piece, ..)| {
            (piece.lane, is_processor && piece.to.is_none(), piece.side())
        });
        let slice = |(piece, run, start): (Piece, RunId, i32)| {
            let RunAddress { shard, slot } = self.route(run).address();
            (run, self.shards[shard].runs.between(slot, start, start + piece.length()))
        };
        pieces.into_iter().map(slice).collect()
    }

    /// Readies a chain for the next tick, after it gained or lost items.
    pub(super) fn recount(&mut self, id: ChainId, gained: i64) {
        self.restart(id);
        let shard = self.route(self.chain(id).exit).address().shard;
        self.shards.get_mut(shard).runs.limit_trails();
        if let Some(in_loop) = self.chain(id).in_loop {
            self.release(in_loop, -gained);
        }
    }
}
