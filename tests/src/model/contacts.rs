//! Items that pass straight from a source or station to a sink or station.

use std::collections::BTreeMap;

use beltwork::{Item, Tile};

use super::Model;
use crate::part::Port;

/// A link with no belt in it.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The giving tile and its side.
    pub port: Port,
    /// The tile that the giver stands on.
    pub giver: Tile,
    /// The tile that the taker stands on.
    pub taker: Tile,
    /// The tick in which an item last crossed it.
    pub last_used: Option<u64>,
}

impl Model {
    pub(super) fn cross_contacts(&mut self) {
        let mut allowances: BTreeMap<Tile, usize> =
            self.machines.iter().map(|(&tile, it)| (tile, it.store.outgoing.len())).collect();
        self.contacts.sort_by_key(|contact| (contact.last_used, contact.port));
        for index in 0..self.contacts.len() {
            let Contact { port, giver, taker, .. } = self.contacts[index];
            let item = match self.sources.get(&giver) {
                _ if self.layout.level_at(giver) == 0 => None,
                Some(source) => source.next(),
                None => {
                    self.machines[&giver].store.next_by(port).filter(|_| allowances[&giver] > 0)
                }
            };
            if !item.is_some_and(|item| self.deliver(taker, item)) {
                continue;
            }
            self.sources.entry(giver).and_modify(|source| source.give(&mut self.ledger));
            self.machines.entry(giver).and_modify(|station| _ = station.give());
            allowances.entry(giver).and_modify(|allowance| *allowance -= 1);
            self.contacts[index].last_used = Some(self.tick);
        }
    }

    /// Has a sink or station take an item if it can, and says whether it did.
    pub(super) fn deliver(&mut self, taker: Tile, item: Item) -> bool {
        if self.layout.level_at(taker) == 0 {
            return false;
        }
        if let Some(sink) = self.sinks.get_mut(&taker).filter(|sink| sink.can_take()) {
            sink.take(item, &mut self.ledger);
        } else if let Some(station) = self.machines.get_mut(&taker).filter(|it| it.can_take(item)) {
            station.take(item);
        } else {
            return false;
        }
        true
    }
}
