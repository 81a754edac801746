//! Saves and loads the network's state: items, nodes, contacts, inserters, meters and power.
//!
//! The network's structure is not saved, because loading rebuilds it from the layout. State is
//! written in the reading order of tiles, so the bytes do not depend on segments or shards.

mod items;

use super::Network;
use crate::base::event::{Arrival, Event, Happening, Topics};
use crate::base::geometry::Tile;
use crate::base::ids::{Address, ChainId, Role, ShardId, Slot};
use crate::base::ledger::MAX_TOTAL;
use crate::base::memory::Map;
use crate::base::units::PowerLevel;
use crate::base::wire::{Read, Reader, Wire, require, wire_fields, wire_variants};
use crate::graph::{Form, Piece};
use crate::parts::bulk::{self, BulkBudget};
use crate::parts::machine::{MachineTable, MachineTableWriter};
use crate::sim::kernel::Kernels;
use crate::sim::shard::Shard;
use crate::step::Halt;

wire_fields!(Event { tick, tile, what });
wire_fields!(Arrival { tick, tile, item });
wire_variants!(Happening, "an event" {
    0 => Arrived { item },
    1 => Crafted { item, count },
    2 => Sold { item, price },
    3 => Flowing { heading, lane },
    4 => Jammed { heading, lane },
    5 => PickedUp { item, count },
    6 => Dropped { item, count },
    7 => Ended { item, count },
});

/// Only a piece's [identity](Piece::identity) is saved.
impl Wire for Piece {
    fn put(&self, bytes: &mut Vec<u8>) {
        ((self.tile, self.from), (self.to, self.lane)).put(bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        let ((tile, from), (to, lane)) = reader.get()?;
        Ok(Self { tile, from, to, lane, form: Form::Whole, underground: 0 })
    }
}

fn put_sorted<T: Wire + Ord>(entries: impl Iterator<Item = T>, bytes: &mut Vec<u8>) {
    let mut list: Vec<T> = entries.collect();
    list.sort_unstable();
    list.put(bytes);
}

/// The addresses in a map, in the order of their keys.
fn in_order<K: Copy + Ord>(map: &Map<K, Address>) -> impl Iterator<Item = Address> + use<K> {
    let mut all: Vec<_> = map.iter().map(|(&key, &address)| (key, address)).collect();
    all.sort_unstable_by_key(|&(key, _)| key);
    all.into_iter().map(|(_, address)| address)
}

impl Network {
    /// Writes the state that must be loaded before the layout is lowered: power levels, meters,
    /// topics, halts, and unread events and arrivals.
    pub fn save_settings(&self, bytes: &mut Vec<u8>) {
        put_sorted(self.state.levels.iter().map(|(group, level)| (group, level.0)), bytes);
        put_sorted(
            self.state.taps.meters.iter().map(|(&tile, &[left, right])| (tile, (left, right))),
            bytes,
        );
        self.state.journal.topics.0.put(bytes);
        put_sorted(self.state.taps.halts.iter().map(|(&piece, halt)| (piece, halt.is_jam)), bytes);
        self.state.journal.events.put(bytes);
        self.state.journal.arrivals.put(bytes);
    }

    pub fn load_settings(&mut self, reader: &mut Reader) -> Read<()> {
        for (group, level) in reader.get::<Vec<_>>()? {
            require(level <= PowerLevel::FULL.0, "a power level")?;
            self.state.set_level(group, PowerLevel(level));
        }
        for (tile, (left, right)) in reader.get::<Vec<(Tile, (u64, u64))>>()? {
            require(tile.check().is_ok() && left.max(right) <= MAX_TOTAL, "a meter")?;
            self.state.taps.meters.insert(tile, [left, right]);
        }
        self.state
            .subscribe(Topics(reader.get_if("a topic", |&it| Topics::ALL.contains(Topics(it)))?));
        for (piece, is_jam) in reader.get::<Vec<(Piece, bool)>>()? {
            require(piece.from != piece.to, "a jam")?;
            self.state.taps.halts.insert(piece, Halt { is_jam, is_seen: false });
        }
        (self.state.journal.events, self.state.journal.arrivals) = reader.get()?;
        Ok(())
    }

    /// Writes the items of every chain, and the state of every node, contact and inserter. Returns
    /// the bulk of the machines.
    pub fn save(
        &self,
        kernels: &Kernels,
        machines: &mut MachineTableWriter,
        bytes: &mut Vec<u8>,
    ) -> u64 {
        let (mut chain_items, mut bulk) = (items::ChainItems::default(), 0);
        for chain in self.chains_in_order() {
            chain_items.gather(self, chain, kernels);
            chain_items.save(self, chain, bytes);
        }
        for node in in_order(&self.graph.nodes) {
            let shard = &self.state.shards[node.shard];
            let node = shard.nodes.get(node.handle);
            node.save(&shard.segments, machines, bytes);
            node.save_added(&shard.segments, bytes);
            bulk += bulk::of_bytes(machines.take_length());
        }
        self.save_contacts(bytes);
        self.save_inserters(bytes);
        self.state.shards.production().put(bytes);
        bulk
    }

    /// Reads what [`Self::save`] wrote, into a network that has just been lowered. Returns how many
    /// items it loaded.
    pub fn load(
        &mut self,
        reader: &mut Reader,
        machines: &MachineTable,
        budget: &mut BulkBudget,
        version: u32,
    ) -> Read<u64> {
        let (mut chain_items, mut live) = (items::ChainItems::default(), 0u64);
        for chain in self.chains_in_order() {
            chain_items.load(self, chain, reader, version)?;
            live += chain_items.insert_into(self, chain)?;
        }
        for node in in_order(&self.graph.nodes) {
            let Shard { nodes, segments, .. } = &mut self.state.shards[node.shard];
            nodes.get_mut(node.handle).load(reader, segments, machines)?;
            if version >= 2 {
                nodes.get_mut(node.handle).load_added(reader, segments)?;
            }
            budget.spend(bulk::of_bytes(machines.take_length()))?;
            let Some((machine, with_job)) = nodes.get(node.handle).machine() else { continue };
            live = live.saturating_add(machine.item_count(with_job));
            if node.role() == Role::Processor {
                let arrival = segments.arrival(nodes.processors[node.slot()].segment.slot());
                let is_single = arrival.is_some_and(|it| it.count() == 1);
                require(is_single || machine.is_peeled() || !machine.has_job(), "a job")?;
            }
        }
        self.load_contacts(reader)?;
        let held = self.load_inserters(reader)?;
        if version >= 2 {
            self.state.shards.set_production(reader.get()?);
        }
        Ok(live.saturating_add(held))
    }

    fn chains_in_order(&self) -> impl Iterator<Item = ChainId> + use<> {
        let mut chains: Vec<_> =
            self.graph.chain_ids().map(|id| (self.graph.origin(id), id)).collect();
        chains.sort_unstable();
        chains.into_iter().map(|(_, id)| id)
    }

    fn contacts_in_order(&self) -> impl Iterator<Item = (ShardId, Slot)> + use<> {
        let mut all = Vec::new();
        for Shard { id, contacts, .. } in self.state.shards.iter() {
            all.extend(
                contacts.iter().map(|(slot, it)| (contacts.site(slot).tile, it.side, *id, slot)),
            );
        }
        all.sort_unstable();
        all.into_iter().map(|(.., shard, slot)| (shard, slot))
    }

    fn save_contacts(&self, bytes: &mut Vec<u8>) {
        self.contacts_in_order()
            .for_each(|(shard, slot)| self.state.shards[shard].contacts[slot].used_at.put(bytes));
    }

    fn load_contacts(&mut self, reader: &mut Reader) -> Read<()> {
        for (shard, slot) in self.contacts_in_order() {
            self.state.shards[shard].contacts[slot].used_at = reader.get()?;
        }
        Ok(())
    }

    fn save_inserters(&self, bytes: &mut Vec<u8>) {
        for address in in_order(&self.graph.inserters) {
            let shard = &self.state.shards[address.shard];
            let state = shard.inserters[address.slot()].state;
            match shard.arms.get(address.slot()).filter(|arm| arm.spec.swing.is_some()) {
                Some(arm) => {
                    arm.save(state.limiter.time_left(&shard.segments).max(0) as u64, bytes)
                }
                None => (state.limiter.carried_credit(&shard.segments), 0u64).put(bytes),
            }
            state.used_at.put(bytes);
        }
    }

    /// Returns how many items their hands hold.
    fn load_inserters(&mut self, reader: &mut Reader) -> Read<u64> {
        let mut held = 0;
        for address in in_order(&self.graph.inserters) {
            let Shard { inserters, arms, segments, .. } = &mut self.state.shards[address.shard];
            let (slot, state) = (address.slot(), &mut inserters[address.slot()].state);
            match arms.get_mut(slot).and_then(|arm| Some((arm.spec.swing?, arm))) {
                Some((swing, arm)) => {
                    state.limiter.start_timer(segments, arm.load(reader, swing)?);
                    held += u64::from(arm.hand.count());
                    arms.holders.push(slot);
                }
                None => _ = state.limiter.load(reader, segments, 0)?,
            }
            state.used_at = reader.get()?;
        }
        Ok(held)
    }
}
