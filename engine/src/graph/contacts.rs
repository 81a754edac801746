//! Moves contacts out of shards and back during an edit, and hashes and saves them.
//!
//! A contact passes items directly between two parts that touch. In a shard it refers to its parts
//! by handle, as [`sim::contacts`](crate::sim::contacts) describes. While it is
//! [loose](super::loose), it refers to them by tile.

use super::{Network, Rewiring};
use crate::base::digest::Digest;
use crate::base::geometry::{Direction, Tile};
use crate::base::ids::{Handle, Role, ShardId, Slot};
use crate::base::memory::Map;
use crate::base::wire::{Read, Reader, Wire};
use crate::sim::contacts as placed;
use crate::sim::shard::Shard;

/// Identifies a contact: the tile that gives, and the side that items leave it by.
type Key = (Tile, Direction);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub key: Key,
    /// The north-west tiles of the two parts.
    pub giver: Tile,
    pub taker: Tile,
    pub exit: u32,
}

/// The contacts that are in no shard. Each has at least one part that is loose too.
#[derive(Default)]
pub(super) struct LooseContacts {
    /// Each with the last tick in which it was used, or 0.
    all: Map<Key, (Contact, u64)>,
    /// For each part that has loose contacts, those by which it gives or takes.
    of_part: Map<Tile, Vec<Key>>,
}

impl LooseContacts {
    pub fn iter(&self) -> impl Iterator<Item = &Contact> {
        self.all.values().map(|(contact, _)| contact)
    }

    /// Replaces the contacts by which a part gives. With `forget`, all of its contacts count as
    /// never used.
    pub fn renew(&mut self, part: Tile, outgoing: &[Contact], forget: bool) {
        if outgoing.is_empty() && !self.of_part.contains_key(&part) {
            return;
        }
        let mut used_at = Map::default();
        for key in self.of_part.get(&part).cloned().unwrap_or_default() {
            let Some((contact, used)) = self.all.get_mut(&key) else { continue };
            *used = if forget { 0 } else { *used };
            if contact.giver == part {
                used_at.insert((key, contact.taker), *used);
                self.remove(key);
            }
        }
        for &contact in outgoing {
            // The tile may have belonged to another part, whose contacts have not been renewed yet.
            self.remove(contact.key);
            let used = used_at.get(&(contact.key, contact.taker)).copied().unwrap_or(0);
            self.add(contact, used);
        }
    }

    fn add(&mut self, contact: Contact, used_at: u64) {
        self.all.insert(contact.key, (contact, used_at));
        for end in [contact.giver, contact.taker] {
            self.of_part.entry(end).or_default().push(contact.key);
        }
    }

    fn remove(&mut self, key: Key) {
        let Some((contact, _)) = self.all.remove(&key) else { return };
        for end in [contact.giver, contact.taker] {
            let keys = self.of_part.entry(end).or_default();
            keys.retain(|&other| other != key);
            if keys.is_empty() {
                self.of_part.remove(&end);
            }
        }
    }
}

impl Rewiring<'_> {
    pub(super) fn lift_contact(&mut self, id: ShardId, slot: Slot) {
        let shard = self.shard_mut(id);
        let tile = shard.contacts.site(slot).tile;
        let placed::Contact { giver, taker, side, exit, used_at } = shard.contacts.remove(slot);
        let [giver, taker] = [giver, taker].map(|part| {
            shard.nodes.unwatch(part, Handle::new(Role::Contact, slot));
            shard.nodes.site(part).tile
        });
        self.contacts.add(Contact { key: (tile, side), giver, taker, exit }, used_at);
    }

    /// Puts each loose contact in the shard that its parts are in.
    pub(super) fn put_contacts(&mut self) {
        let mut all: Vec<_> = std::mem::take(&mut self.contacts).all.into_values().collect();
        all.sort_unstable_by_key(|(contact, _)| contact.key);
        for (Contact { key: (tile, side), giver, taker, exit }, used_at) in all {
            let [giver, taker] = [giver, taker].map(|part| self.network.nodes[&part.into()]);
            let shard = self.shard_mut(giver.shard);
            let (giver, taker) = (giver.handle, taker.handle);
            let contact = placed::Contact { giver, taker, side, exit, used_at };
            let handle = Handle::new(Role::Contact, shard.contacts.insert(tile.into(), contact));
            shard.segments.add_waiter(handle);
            [giver, taker].into_iter().for_each(|part| shard.nodes.watch(part, handle));
        }
    }
}

pub(super) fn digest(shard: &Shard) -> Digest {
    let mut sum = Digest::default();
    for (slot, contact) in shard.contacts.iter() {
        let tile = shard.contacts.site(slot).tile;
        sum +=
            Digest::of("contact").and(tile.to_bits()).and(contact.side as u8).and(contact.used_at);
    }
    sum
}

impl Network {
    fn contacts_in_order(&self) -> impl Iterator<Item = (ShardId, Slot)> + use<> {
        let mut all = Vec::new();
        for Shard { id, contacts, .. } in self.shards.iter() {
            all.extend(
                contacts.iter().map(|(slot, it)| (contacts.site(slot).tile, it.side, *id, slot)),
            );
        }
        all.sort_unstable();
        all.into_iter().map(|(.., shard, slot)| (shard, slot))
    }

    pub(super) fn save_contacts(&self, bytes: &mut Vec<u8>) {
        self.contacts_in_order()
            .for_each(|(shard, slot)| self.shards[shard].contacts[slot].used_at.put(bytes));
    }

    pub(super) fn load_contacts(&mut self, reader: &mut Reader) -> Read<()> {
        for (shard, slot) in self.contacts_in_order() {
            self.shards[shard].contacts[slot].used_at = reader.get()?;
        }
        Ok(())
    }
}
