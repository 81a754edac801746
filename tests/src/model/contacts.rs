//! Items that pass straight from a source or station to a sink or station.

use std::collections::BTreeMap;

use beltwork::{Item, Lane, Tile};

use super::Model;
use super::layout::across;
use crate::machines::Way;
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

/// How many more items each station may give to inserters and contacts in this tick.
pub type Allowances = BTreeMap<Tile, usize>;

impl Model {
    pub(super) fn allowances(&self) -> Allowances {
        let stations = self.machines.iter().filter(|(_, it)| !it.is_in_chain);
        stations.map(|(&(tile, _), it)| (tile, it.store.outgoing.len())).collect()
    }

    pub(super) fn cross_contacts(&mut self, allowances: &mut Allowances) {
        self.contacts.sort_by_key(|contact| (contact.last_used, contact.port));
        for index in 0..self.contacts.len() {
            let Contact { port, giver, taker, .. } = self.contacts[index];
            let found = match self.sources.get(&giver) {
                _ if self.layout.level_at(giver) == 0 => None,
                Some(source) => source.next().map(|item| (0, item)),
                None => {
                    let store = &self.machines[&(giver, Lane::Left)].store;
                    let place = store
                        .leavers()
                        .take(allowances[&giver])
                        .find(|&it| store.may_leave_by(it, port));
                    place.map(|place| (place, store.outgoing[place].item))
                }
            };
            let way = self.layout.way_in(across(port), None);
            if let Some((place, item)) = found.filter(|it| self.would_take(taker, it.1, way)) {
                self.deliver(taker, item, way);
                self.give(giver, place, allowances);
                self.contacts[index].last_used = Some(self.tick);
            }
        }
    }

    /// Has a source let its next item go, or a station the one at a place in its queue.
    pub(super) fn give(&mut self, giver: Tile, place: usize, allowances: &mut Allowances) {
        self.sources.entry(giver).and_modify(|source| source.give(&mut self.ledger));
        self.machines.entry((giver, Lane::Left)).and_modify(|station| _ = station.give(place));
        allowances.entry(giver).and_modify(|allowance| *allowance -= 1);
    }

    /// Whether a sink or station would take an item that comes by no belt.
    pub(super) fn would_take(&self, taker: Tile, item: Item, way: Way) -> bool {
        self.layout.level_at(taker) > 0
            && (self.sinks.get(&taker).is_some_and(|sink| sink.can_take())
                || self.machines.get(&(taker, Lane::Left)).is_some_and(|it| it.can_take(item, way)))
    }

    /// Has a sink or station take an item that it would.
    pub(super) fn deliver(&mut self, taker: Tile, item: Item, way: Way) {
        self.sinks.entry(taker).and_modify(|sink| sink.take(item, &mut self.ledger));
        self.machines
            .entry((taker, Lane::Left))
            .and_modify(|station| station.take(item, way, self.tick));
    }
}
