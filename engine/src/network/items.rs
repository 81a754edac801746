//! Adds, lists and removes items between ticks, for commands such as `Fill`, `Put` and `Take`.
//!
//! Commands name tiles, so these methods first use the spatial index to find the segments there.
//! They also keep the free places of loops and the jobs of processors in step with the items.

use std::ops::Range;

use super::Network;
use crate::base::geometry::{Site, Tile};
use crate::base::ids::{ChainId, Role, SegmentId};
use crate::base::item::{Item, Stack};
use crate::base::runs::{MAX_LISTED, Run};
use crate::graph::{Chain, Form, Piece};
use crate::parts::machine::{Inlet, MachineState};
use crate::sim::arms::Arm;
use crate::sim::kernel::Kernels;
use crate::sim::segments::ItemPosition;

/// Evenly spaced copies of an item, from a chain's end backwards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FillPattern {
    pub item: Item,
    pub pitch: i64,
    pub setback: i64,
}

/// Where one of a tile's items is, with its index there.
enum Holder {
    Belt(SegmentId, usize),
    Hand(u8),
    Machine(Site, u64),
}

/// Where a method takes `(tile, part)`, `part` is the north-west tile of the part that covers
/// `tile`.
impl Network {
    /// Places an item if there is room. It is not counted against a loop's free places.
    pub fn insert(
        &mut self,
        segment: SegmentId,
        at: ItemPosition,
        stack: Stack,
        kernels: &Kernels,
    ) -> bool {
        let (shard, slot) = self.locate_mut(segment);
        shard.segments.insert(slot, at, stack, kernels)
    }

    /// Updates the free places of a segment's loop, if it is on one. `gained` is negative for a
    /// loss.
    pub(super) fn count_on_loop(&mut self, segment: SegmentId, gained: i64) {
        let (shard, slot) = self.locate_mut(segment);
        shard.count_on_loop(slot, gained);
    }

    /// Places a pattern's items wherever there is room, and returns how many that was.
    pub fn fill(&mut self, id: ChainId, pattern: FillPattern, kernels: &Kernels) -> u64 {
        let &Chain { length, is_ring, entry, .. } = self.graph.chain(id);
        // A ring's highest distances are in its entry segment, before the origin.
        let wrapped = is_ring.then(|| (entry, self.graph.chain_offset(entry).start + length));
        let starts =
            self.graph.offsets_of(id).map(|(segment, chain_offset)| (segment, chain_offset.start));
        let starts: Vec<(SegmentId, i64)> = wrapped.into_iter().chain(starts).collect();
        let most = length / i64::from(self.state.shards.spacing());
        let wanted = (0..most).map(|index| length - pattern.setback - index * pattern.pitch);
        let mut wanted = wanted.take_while(|&distance| distance > 0).peekable();
        let mut placed = 0;
        for (segment, start) in starts {
            let (shard, slot) = self.locate_mut(segment);
            while let Some(distance) = wanted.next_if(|&distance| distance > start) {
                let at = ItemPosition::still((distance - start) as i32);
                placed += i64::from(shard.segments.insert(slot, at, pattern.item.into(), kernels));
            }
        }
        self.count_on_loop(entry, placed);
        placed.cast_unsigned()
    }

    /// Places an item at a tile's centre, or gives it to a station. Returns whether there was room.
    pub fn put(&mut self, (tile, part): (Tile, Tile), item: Item, kernels: &Kernels) -> bool {
        if let Some(station) = self.graph.find(part, Role::Station) {
            let (tick, shard) = (self.state.shards.tick(), &mut self.state.shards[station.shard]);
            let is_taken = shard.nodes.would_take(
                station.handle,
                item,
                Inlet::default(),
                &shard.segments.clocks,
                tick,
            );
            if is_taken {
                shard.deliver(station.handle, item, Inlet::default());
                self.state.journal.gather(shard);
                self.state.publish();
            }
            return is_taken;
        }
        let pieces = self.graph.on_tile(tile);
        let mut inward: Vec<_> = pieces.filter(|it| it.0.from.is_some() && it.2 >= 0).collect();
        inward.sort_unstable_by_key(|(piece, ..)| (piece.lane, piece.from));
        inward.dedup_by_key(|(piece, ..)| piece.lane);
        inward.into_iter().any(|(piece, segment, start)| {
            self.put_on(segment, start + piece.middle(self.state.shards.spacing()), item, kernels)
        })
    }

    /// Places an item on a lane, a share of the way across a tile. Returns whether there was room.
    pub fn put_at(&mut self, site: Site, across: f64, item: Item, kernels: &Kernels) -> bool {
        let is_past_centre = across > 0.5;
        let has_it = |it: &Piece| {
            it.site() == site && if is_past_centre { it.to.is_some() } else { it.from.is_some() }
        };
        let pieces = self.graph.on_tile(site.tile).filter(|it| has_it(&it.0) && it.2 >= 0);
        let first = pieces.min_by_key(|(it, ..)| if is_past_centre { it.to } else { it.from });
        let Some((piece, segment, start)) = first else { return false };
        let share =
            if piece.is_whole() { across } else { 2.0 * across - f64::from(is_past_centre) };
        let distance = ((share * f64::from(piece.above_ground())).round() as i32).max(1);
        self.put_on(segment, start + distance, item, kernels)
    }

    /// Places an item at a distance along a segment. Returns whether there was room.
    pub fn put_on(&mut self, segment: SegmentId, at: i32, item: Item, kernels: &Kernels) -> bool {
        let placed = self.insert(segment, ItemPosition::still(at), item.into(), kernels);
        self.count_on_loop(segment, placed.into());
        placed
    }

    /// Gives a message to the machines of the part on a tile. Returns whether it has any.
    pub fn tell(&mut self, part: Tile, message: &[u8]) -> bool {
        let mut is_found = false;
        for site in Site::both(part) {
            if self.operate(site, |machine, _| machine.receive(message)).is_some() {
                is_found = true;
                self.state.journal.gather(&mut self.state.shards[self.graph.nodes[&site].shard]);
            }
        }
        self.state.publish();
        is_found
    }

    /// Calls `change` on the machine at a site, if there is one, and wakes the records that the
    /// change may affect. The flag that `change` gets is true for a station, which holds its job's
    /// item itself, and false for a processor, whose job's item is on the belt.
    pub fn operate<T>(
        &mut self,
        site: Site,
        change: impl FnOnce(&mut MachineState, bool) -> T,
    ) -> Option<T> {
        let node = *self.graph.nodes.get(&site)?;
        let shard = &mut self.state.shards[node.shard];
        if node.role() == Role::Station {
            return Some(shard.operate(node.handle, 0, |machine| change(machine, true)));
        }
        let machine = &mut shard
            .nodes
            .processors
            .get_mut(node.slot())
            .filter(|_| node.role() == Role::Processor)?
            .machine;
        Some(machine.operate(&mut shard.segments, (node.handle, &site), &mut shard.reports, |it| {
            change(it, false)
        }))
    }

    pub fn items_on(&self, (tile, part): (Tile, Tile)) -> Vec<Item> {
        let mut items = Vec::new();
        for (segment, indices) in self.slices_on(tile) {
            let (segments, slot) = self.locate(segment);
            items.extend(indices.flat_map(|index| segments.stack(slot, index).items()));
        }
        let machines = Site::both(part).into_iter().filter_map(|site| self.node(site)?.machine());
        for (item, count) in machines.flat_map(|(machine, with_job)| machine.items(with_job)) {
            let room = MAX_LISTED.saturating_sub(items.len());
            items.extend(std::iter::repeat_n(item, count.min(room as u64) as usize));
        }
        let arm = self.inserter(tile).and_then(|(shard, slot)| shard.arms.get(slot));
        items.extend(arm.into_iter().flat_map(|arm| arm.hand.items()));
        items
    }

    /// Takes out all the items on a tile, in the order of [`Self::items_on`].
    pub fn clear(&mut self, (tile, part): (Tile, Tile), kernels: &Kernels) -> Vec<Run> {
        let mut items = Vec::new();
        for piece in 0..self.slices_on(tile).len() {
            // A segment may cross a connector's tile twice, so a removal shifts the other slices.
            let (segment, indices) = self.slices_on(tile).swap_remove(piece);
            for _ in indices.clone() {
                let stack = self.take_at(segment, indices.start, u8::MAX, kernels);
                items.push((stack.item(), stack.count().into()));
            }
        }
        items.extend(std::iter::from_fn(|| self.take_from_hand(tile, 0)).map(|item| (item, 1)));
        for site in Site::both(part) {
            self.operate(site, |machine, with_job| items.extend(machine.take_all(with_job)));
        }
        items
    }

    /// Takes out the item that has an index among [`Self::items_on`] a tile.
    pub fn take_nth(&mut self, tiles: (Tile, Tile), index: u64, kernels: &Kernels) -> Option<Item> {
        match self.find_nth(tiles, index)? {
            Holder::Belt(segment, place) => Some(self.take_at(segment, place, 1, kernels).item()),
            Holder::Hand(index) => self.take_from_hand(tiles.0, index),
            Holder::Machine(site, index) => {
                self.operate(site, |it, with_job| it.take_item(index, with_job))?
            }
        }
    }

    /// Changes the item at an index in [`Self::items_on`] a tile. Returns the items that it
    /// changed.
    pub fn replace(&mut self, tiles: (Tile, Tile), index: u64, new: Item) -> Vec<Item> {
        match self.find_nth(tiles, index) {
            None => Vec::new(),
            Some(Holder::Belt(segment, place)) => {
                let (shard, slot) = self.locate_mut(segment);
                let is_held = place == 0 && shard.segments.arrival(slot).is_some();
                let old = shard.segments.replace(slot, place, new);
                if let Some(site) = self.graph.path(segment).processor().filter(|_| is_held) {
                    self.operate(site, |it, _| {
                        if !it.is_peeled() {
                            it.replace_job_item(new);
                        }
                    });
                }
                old.items().collect()
            }
            Some(Holder::Hand(index)) => {
                self.arm_mut(tiles.0).map(|arm| arm.hand.replace(index, new)).unwrap_or_default()
            }
            Some(Holder::Machine(site, index)) => {
                let old = self.operate(site, |it, with_job| it.replace_item(index, with_job, new));
                Vec::from_iter(old.flatten())
            }
        }
    }

    /// Where the item at an index in [`Self::items_on`] a tile is.
    fn find_nth(&self, (tile, part): (Tile, Tile), mut index: u64) -> Option<Holder> {
        let mut has_it = |count: u64| {
            let own = index;
            index = index.saturating_sub(count);
            (own < count).then_some(own)
        };
        for (segment, indices) in self.slices_on(tile) {
            let (segments, slot) = self.locate(segment);
            for place in indices {
                if has_it(segments.stack(slot, place).count().into()).is_some() {
                    return Some(Holder::Belt(segment, place));
                }
            }
        }
        if let Some(arm) = self.inserter(tile).and_then(|(shard, slot)| shard.arms.get(slot)) {
            return has_it(arm.hand.count().into()).map(|index| Holder::Hand(index as u8));
        }
        Site::both(part).into_iter().find_map(|site| {
            let (machine, with_job) = self.node(site)?.machine()?;
            has_it(machine.item_count(with_job)).map(|index| Holder::Machine(site, index))
        })
    }

    /// Takes up to `most` single items from one place on a segment.
    fn take_at(&mut self, segment: SegmentId, index: usize, most: u8, kernels: &Kernels) -> Stack {
        let (shard, slot) = self.locate_mut(segment);
        let is_held = index == 0 && shard.segments.arrival(slot).is_some();
        let (stack, was_all) = shard.segments.take_from(slot, index, most, kernels);
        shard.count_on_loop(slot, -i64::from(was_all));
        if let Some(processor) = self.graph.path(segment).processor().filter(|_| is_held && was_all)
        {
            self.drop_job(processor);
        }
        stack
    }

    /// Takes the item at an index from the hand of the inserter on a tile.
    fn take_from_hand(&mut self, tile: Tile, index: u8) -> Option<Item> {
        let arm = self.arm_mut(tile).filter(|arm| index < arm.hand.count())?;
        Some(arm.hand.take(index, 1).item())
    }

    /// The arm of the inserter on a tile, which is woken so that its hand may be changed.
    fn arm_mut(&mut self, tile: Tile) -> Option<&mut Arm> {
        let address = *self.graph.inserters.get(&tile)?;
        let shard = &mut self.state.shards[address.shard];
        shard.segments.timers.wake(address.handle, 1);
        shard.arms.get_mut(address.slot())
    }

    /// Tells a processor that the item which it held is gone.
    pub fn drop_job(&mut self, site: Site) {
        if self.graph.find(site, Role::Processor).is_some() {
            self.operate(site, |machine, _| machine.drop_job_on_belt());
        }
    }

    /// For each piece on a tile, its segment and the range of that segment's items that are on it.
    pub fn slices_on(&self, tile: Tile) -> Vec<(SegmentId, Range<usize>)> {
        self.pieces_on(tile).into_iter().map(|(segment, _, indices)| (segment, indices)).collect()
    }

    /// As [`Self::slices_on`], with the distance along its segment at which each piece starts.
    pub fn pieces_on(&self, tile: Tile) -> Vec<(SegmentId, i32, Range<usize>)> {
        let mut pieces: Vec<(Piece, SegmentId, i32)> = self.graph.on_tile(tile).collect();
        let is_processor = self.graph.find(tile, Role::Processor).is_some();
        pieces.sort_by_key(|&(piece, _, start)| {
            (piece.lane, is_processor && piece.to.is_none(), piece.side(), start)
        });
        let slice = |(piece, segment, start): (Piece, SegmentId, i32)| {
            let (segments, slot) = self.locate(segment);
            match piece.form {
                Form::Span => (segment, 0, 0..segments[slot].len()),
                _ => (segment, start, segments.between(slot, start, start + piece.length())),
            }
        };
        pieces.into_iter().map(slice).collect()
    }
}
