//! Saves and loads the items of one chain.
//!
//! Items are saved by their distances along the chain, so the bytes do not depend on where its
//! segments are cut. Distances are delta-encoded: each is written as the free space ahead of the
//! item, which is zero in a packed queue.

use crate::base::geometry::Direction;
use crate::base::ids::ChainId;
use crate::base::item::{Item, Kind, Stack};
use crate::base::units::{HALF_TILE, TILE};
use crate::base::wire::{Read, Reader, Wire, require};
use crate::graph::Chain;
use crate::network::Network;
use crate::sim::kernel::Kernels;
use crate::sim::segments::{Flags, ItemPosition};

/// The items of one chain as columns, front item first.
#[derive(Default)]
pub(super) struct ChainItems {
    distances: Vec<i64>,
    kinds: Vec<Kind>,
    /// One for each item, or none if all are zero.
    payloads: Vec<u64>,
    /// Likewise, each one's [`Stack::extra`].
    extras: Vec<u8>,
    /// The indices of the items that processors hold.
    held: Vec<usize>,
    /// For the items that are still drawn inside the connector at the chain's start, the side by
    /// which each came in. The rearmost item is first.
    inlets: Vec<Option<Direction>>,
}

impl ChainItems {
    pub fn gather(&mut self, network: &Network, id: ChainId, kernels: &Kernels) {
        let Self { distances, kinds, payloads, extras, held, inlets } = self;
        distances.clear();
        kinds.clear();
        payloads.clear();
        extras.clear();
        held.clear();
        inlets.clear();
        for (segment, chain_offset) in network.graph.offsets_of(id) {
            let (segments, slot) = network.locate(segment);
            held.extend(segments.arrival(slot).map(|_| distances.len()));
            segments.visit_batches(slot, 0..segments[slot].len(), kernels, |_, along, batch| {
                distances
                    .extend(along.iter().map(|&distance| chain_offset.to_chain_distance(distance)));
                append_sparse(payloads, kinds.len(), batch.payloads);
                append_sparse(extras, kinds.len(), batch.extras);
                kinds.extend(batch.kinds);
            });
            if segment == network.graph.chain(id).entry
                && segments[slot].has(Flags::AFTER_CONNECTOR)
            {
                let inside =
                    segments.count_beyond(slot, segments.spacing() / 2)..segments[slot].len();
                inlets.extend(inside.rev().map(|index| segments[slot].inlet(index)));
            }
        }
        finish_sparse(payloads, kinds.len());
        finish_sparse(extras, kinds.len());
        if network.graph.chain(id).is_ring {
            let wrap = distances.windows(2).position(|pair| pair[0] < pair[1]);
            self.rotate(wrap.map_or(0, |index| index + 1));
        }
    }

    pub fn save(&self, network: &Network, id: ChainId, bytes: &mut Vec<u8>) {
        self.distances.len().put(bytes);
        if self.distances.is_empty() {
            return;
        }
        let mut limit = network.graph.chain(id).length;
        for distance in &self.distances {
            (limit - distance).cast_unsigned().put(bytes);
            limit = distance - i64::from(network.state.shards.spacing());
        }
        bytes.extend(self.kinds.iter().flat_map(|kind| kind.0.to_le_bytes()));
        self.payloads.put(bytes);
        self.held.put(bytes);
        self.inlets.put(bytes);
        self.extras.put(bytes);
    }

    pub fn load(
        &mut self,
        network: &Network,
        id: ChainId,
        reader: &mut Reader,
        version: u32,
    ) -> Read<()> {
        let (&Chain { length, is_ring, .. }, count) = (network.graph.chain(id), reader.count()?);
        let spacing = i64::from(network.state.shards.spacing());
        let waits = network.graph.ends(id)[0].is_some();
        let floor = if waits { -spacing - i64::from(HALF_TILE) } else { 0 };
        self.distances.clear();
        let mut limit = length;
        for _ in 0..count {
            let distance = limit.saturating_sub_unsigned(reader.get()?);
            require(distance > floor, "an item's distance")?;
            self.distances.push(distance);
            limit = distance - spacing;
        }
        let Some(&first) = self.distances.first() else { return Ok(()) };
        require(!is_ring || first - length <= limit, "an item's distance")?;

        let kinds = reader.take(2 * count)?.as_chunks().0.iter();
        self.kinds.clear();
        self.kinds.extend(kinds.map(|&bytes| Kind(u16::from_le_bytes(bytes))));
        let is_whole = |it: &Vec<_>| it.is_empty() || it.len() == count;
        self.payloads = reader.get_if("a list of payloads", is_whole)?;
        let in_order = |it: &Vec<usize>| it.iter().chain([&count]).is_sorted_by(|a, b| a < b);
        self.held = reader.get_if("a held item", in_order)?;
        self.inlets = reader.get()?;
        let is_sound =
            |it: &Vec<u8>| (it.is_empty() || it.len() == count) && !it.contains(&u8::MAX);
        self.extras = if version >= 2 { reader.get_if("a stack", is_sound)? } else { Vec::new() };
        Ok(())
    }

    /// Puts the items into an empty chain, and returns how many single items they are.
    pub fn insert_into(&mut self, network: &mut Network, id: ChainId) -> Read<u64> {
        let (&Chain { length, is_ring, entry, exit, .. }, count) =
            (network.graph.chain(id), self.distances.len());
        if count == 0 {
            return Ok(0);
        }
        if is_ring {
            // The entry segment starts before the origin, and so has the highest distances too.
            let start = length + network.graph.chain_offset(entry).start;
            let unheld = &mut self.distances[..self.held.first().copied().unwrap_or(count)];
            let wrapped = unheld.partition_point(|&distance| distance > start);
            unheld[..wrapped].iter_mut().for_each(|distance| *distance -= length);
            self.rotate(wrapped);
        }

        let (mut next, mut held) = (0, self.held.iter().copied().peekable());
        let (mut segment, mut start) =
            (Some(exit), length + network.graph.chain_offset(entry).start);
        while let Some(id) = segment {
            let path = network.graph.path(id);
            start -= i64::from(path.length());
            // The segment before a processor's centre keeps the held item, and those behind it.
            let past_end = self.distances.get(next).map(|it| it - start - i64::from(path.length()));
            if past_end.is_some_and(|it| it > 0) {
                let is_held = held.next() == Some(next) && path.processor().is_some();
                require(is_held && past_end <= Some(HALF_TILE.into()), "a held item")?;
            }
            segment = path.previous().filter(|_| id != entry);
            let floor = if segment.is_some() { start } else { start - 2 * i64::from(TILE) };
            let end = held.peek().copied().unwrap_or(count).max(next);
            let end = next + self.distances[next..end].partition_point(|&it| it > floor);
            let (shard, slot) = network.locate_mut(id);
            for index in next..end {
                let payload = self.payloads.get(index).copied().unwrap_or(0);
                let item = Item::new(self.kinds[index]).with_payload(payload);
                let at = ItemPosition::still((self.distances[index] - start) as i32);
                let count = 1 + self.extras.get(index).copied().unwrap_or(0);
                shard.segments.append(slot, at, Stack::new(item, count));
            }
            if id == entry {
                shard.segments.set_inlets(slot, &self.inlets);
            }
            next = end;
        }
        require(next == count, "a held item")?;
        network.count_on_loop(entry, count as i64);
        Ok(count as u64 + self.extras.iter().map(|&it| u64::from(it)).sum::<u64>())
    }

    /// Moves the first `items` items to the back.
    fn rotate(&mut self, items: usize) {
        let count = self.distances.len();
        self.distances.rotate_left(items);
        self.kinds.rotate_left(items);
        if !self.payloads.is_empty() {
            self.payloads.rotate_left(items);
        }
        if !self.extras.is_empty() {
            self.extras.rotate_left(items);
        }
        self.held.iter_mut().for_each(|index| *index = (*index + count - items) % count);
        self.held.sort_unstable();
    }
}

/// Appends values to a column that leaves out its zeros so far. `before` items came before them.
fn append_sparse<T: Copy + Default>(column: &mut Vec<T>, before: usize, values: &[T]) {
    if !values.is_empty() {
        column.resize(before, T::default());
        column.extend(values);
    }
}

/// Gives such a column an entry for each item, or none if all are zero.
fn finish_sparse<T: Copy + Default + PartialEq>(column: &mut Vec<T>, items: usize) {
    let is_zero = column.iter().all(|&it| it == T::default());
    column.resize(if is_zero { 0 } else { items }, T::default());
}
