//! Moves contacts out of shards and back during an edit.
//!
//! A contact passes items directly between two parts that touch. In a shard it refers to its parts
//! by handle, as [`sim::contacts`](crate::sim::contacts) describes. While it is
//! [loose](super::loose), it refers to them by tile.

use super::{Contact, Rewiring};
use crate::base::ids::{Handle, Role, ShardId, Slot};
use crate::sim::contacts as placed;

impl Rewiring<'_> {
    pub(super) fn lift_contact(&mut self, id: ShardId, slot: Slot) {
        let shard = self.shard_mut(id);
        let tile = shard.contacts.site(slot).tile;
        let placed::Contact { giver, taker, side, exit, inlet, used_at } =
            shard.contacts.remove(slot);
        let [giver, taker] = [giver, taker].map(|part| {
            shard.nodes.unwatch(part, Handle::new(Role::Contact, slot));
            shard.nodes.site(part).tile
        });
        // A larger part that has been built over the giver may already have its contact there.
        if !self.contacts.all.contains_key(&(tile, side)) {
            self.contacts.add(Contact { key: (tile, side), giver, taker, exit, inlet }, used_at);
        }
    }

    /// Puts each loose contact in the shard that its parts are in.
    pub(super) fn put_contacts(&mut self) {
        let mut all: Vec<_> = std::mem::take(&mut self.contacts).all.into_values().collect();
        all.sort_unstable_by_key(|(contact, _)| contact.key);
        for (Contact { key: (tile, side), giver, taker, exit, inlet }, used_at) in all {
            let [giver, taker] = [giver, taker].map(|part| self.network.graph.nodes[&part.into()]);
            let shard = self.shard_mut(giver.shard);
            let (giver, taker) = (giver.handle, taker.handle);
            let contact = placed::Contact { giver, taker, side, exit, inlet, used_at };
            let handle = Handle::new(Role::Contact, shard.contacts.insert(tile.into(), contact));
            shard.segments.add_waiter(handle);
            [giver, taker].into_iter().for_each(|part| shard.nodes.watch(part, handle));
        }
    }
}
