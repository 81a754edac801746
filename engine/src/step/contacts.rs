//! The contacts' turns, in which items pass straight between parts that touch.

use std::cmp::Reverse;

use crate::base::ids::{Handle, Role, Slot};
use crate::base::item::Item;
use crate::sim::contacts::Contact;
use crate::sim::segments::{Events, Wait};
use crate::sim::shard::{ContactTurn, Shard};
use crate::sim::timers::NEVER;

/// Tries the due contacts once each, least recently used first. An item that passes one contact may
/// let an item pass a later contact in the same tick, so the other contacts of the two parts then
/// join the queue.
#[inline(never)]
pub(super) fn run_contacts(shard: &mut Shard, due: &[u32]) {
    let turn_of = |shard: &Shard, slot: Slot| -> Option<ContactTurn> {
        let contact = shard.contacts.get(slot)?;
        Some((contact.used_at, shard.contacts.site(slot).tile, contact.side, slot))
    };
    let mut queue = std::mem::take(&mut shard.scratch.0.contacts);
    queue.extend(due.iter().filter_map(|&slot| turn_of(shard, Slot(slot))).map(Reverse));
    let (tick, mut last) = (shard.tick(), None);
    while let Some(Reverse(turn @ (.., slot))) = queue.pop() {
        if last.replace(turn) == Some(turn) {
            continue;
        }
        if let Some((place, item)) = shard.item_to_pass(slot) {
            let contact = &mut shard.contacts[slot];
            contact.used_at = tick;
            let Contact { giver, taker, inlet, .. } = *contact;
            shard.deliver(taker, item, inlet);
            shard.withdraw(giver, place);
            let others =
                [giver, taker].into_iter().flat_map(|part| shard.nodes.get(part).watchers());
            let others = others.filter(|other| other.role() == Role::Contact);
            let turns = others.filter_map(|other| turn_of(shard, other.slot()));
            queue.extend(turns.filter(|&other| other > turn && other.0 != tick).map(Reverse));
        }
        shard.rest_contact(slot);
    }
    shard.scratch.0.contacts = queue;
}

impl Shard {
    /// The item that can cross a contact now, with its place in the giver's queue.
    #[inline]
    fn item_to_pass(&self, slot: Slot) -> Option<(u64, Item)> {
        let (Contact { giver, taker, exit, inlet, .. }, tick) = (self.contacts[slot], self.tick());
        let (nodes, clocks) = (&self.nodes, &self.segments.clocks);
        nodes.next_item(giver, exit).filter(|&(place, item)| {
            place < nodes.quota(giver, clocks, tick)
                && nodes.would_take(taker, item, inlet, clocks, tick)
        })
    }

    /// Puts a contact to sleep until an item could cross it.
    fn rest_contact(&mut self, slot: Slot) {
        let Self { nodes, segments, contacts, .. } = self;
        let Contact { giver, taker, exit, inlet, .. } = contacts[slot];
        let me = Handle::new(Role::Contact, slot);
        let item = nodes.next_item(giver, exit);
        if !item.is_some_and(|(_, item)| nodes.accepts(taker, item, inlet)) {
            let events = Events::MAY_GIVE.or(Events::MAY_TAKE.when(item.is_some()));
            return segments.sleep(Role::Contact, slot, NEVER, Wait::until(events));
        }
        let ticks =
            nodes.await_ready(giver, me, segments).max(nodes.await_ready(taker, me, segments));
        segments.sleep(Role::Contact, slot, ticks.max(1), Wait::default());
    }
}
