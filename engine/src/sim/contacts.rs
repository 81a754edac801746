//! Contacts: links between parts that touch, with no belt between them.
//!
//! A contact passes an item from a source or station straight to a sink or station. Like an
//! inserter, it is a watcher of both parts, and sleeps until one of them announces a change or has
//! the credit.

use super::segments::{Events, Wait};
use super::shard::Shard;
use super::timers::NEVER;
use crate::base::geometry::Direction;
use crate::base::ids::{Handle, Role, Slot};
use crate::base::item::Item;
use crate::base::memory::HeapSize;

/// One contact. Its site in the shard's table is the giving tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub giver: Handle,
    pub taker: Handle,
    /// The side of the giving tile that items leave by. `exit` is that side's number among the
    /// giver's exits.
    pub side: Direction,
    pub exit: u32,
    /// The last tick in which an item crossed it, or 0.
    pub used_at: u64,
}

impl HeapSize for Contact {
    fn heap_size(&self) -> usize {
        0
    }
}

impl Shard {
    /// The item that can cross a contact now.
    #[inline]
    pub fn find_crossing(&self, slot: Slot) -> Option<Item> {
        let (Contact { giver, taker, exit, .. }, tick) = (self.contacts[slot], self.tick());
        let (nodes, clocks) = (&self.nodes, &self.segments.clocks);
        let item = nodes.next_item(giver, exit).filter(|_| nodes.quota(giver, clocks, tick) > 0)?;
        nodes.would_take(taker, item, clocks, tick).then_some(item)
    }

    /// Puts a contact to sleep until an item could cross it.
    pub fn rest_contact(&mut self, slot: Slot) {
        let Self { nodes, segments, contacts, .. } = self;
        let Contact { giver, taker, exit, .. } = contacts[slot];
        let me = Handle::new(Role::Contact, slot);
        let item = nodes.next_item(giver, exit);
        if !item.is_some_and(|item| nodes.accepts(taker, item)) {
            let events = Events::MAY_GIVE.or(Events::MAY_TAKE.when(item.is_some()));
            return segments.sleep(Role::Contact, slot, NEVER, Wait::until(events));
        }
        let ticks =
            nodes.await_ready(giver, me, segments).max(nodes.await_ready(taker, me, segments));
        segments.sleep(Role::Contact, slot, ticks.max(1), Wait::default());
    }
}
