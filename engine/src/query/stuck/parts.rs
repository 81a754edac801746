//! The steps of the `why_stuck` search that look at parts: why one takes no item, or cannot pass
//! one on.
//!
//! Each step blames the part, finds that items can flow, or adds what the part waits for to the
//! search. The steps for belts are in [`belts`](super::belts).

use super::inserters::Obstacle;
use super::{Dependency, Reason, Search};
use crate::base::geometry::{Site, Tile};
use crate::base::ids::{Address, Handle, Role, SegmentId};
use crate::base::item::Item;
use crate::parts::machine::{Exits, Inlet, MachineState, Port};
use crate::sim::inserters::{Dropoff, Pickup};
use crate::sim::nodes::Flow;
use crate::sim::segments::{Grip, MinRoom};
use crate::sim::shard::Shard;

impl Search<'_> {
    pub(super) fn taker(&mut self, part: Site, item: Item, inlet: Inlet) {
        let Some(Address { shard, handle }) = self.network.graph.address(part) else {
            return self.blame(part, Reason::DeadEnd);
        };
        let Shard { nodes, segments, .. } = &self.network.state.shards[shard];
        let (node, clocks) = (nodes.get(handle), &segments.clocks);
        match (node.machine(), self.network.sink(part.tile)) {
            (Some(_), _) if !node.is_on(clocks) => self.blame(part, Reason::NoPower),
            (Some((machine, _)), _) => self.machine(part, machine, item, inlet),
            (_, Some(sink)) if !sink.intake.limiter.is_earning(clocks) => {
                self.blame(part, Reason::NoPower)
            }
            (_, Some(sink)) if sink.has_rate(clocks) => self.blame(part, Reason::Busy),
            (_, Some(_)) => self.flows = true,
            _ => self.blame(part, Reason::DeadEnd),
        }
    }

    fn machine(&mut self, part: Site, machine: &MachineState, item: Item, inlet: Inlet) {
        if machine.has_job() {
            self.blame(part, Reason::Busy);
        } else if machine.is_free() && machine.accepts(item, inlet) {
            self.flows = true;
        } else if machine.is_free() && !machine.would_accept_if_empty(item, inlet) {
            self.blame(part, Reason::Unwanted);
        } else if machine.store().alarm_is_set() {
            self.blame(part, Reason::Busy);
        } else if machine.outgoing().is_some() {
            self.giver(part);
        } else {
            self.blame(part, Reason::MachineFull);
        }
    }

    pub(super) fn inserter(&mut self, tile: Tile, item: Item) {
        let Some((shard, slot)) = self.network.inserter(tile) else { return };
        let (inserter, item) = (&shard.inserters[slot], shard.item_to_drop(slot).unwrap_or(item));
        if !inserter.state.limiter.is_earning(&shard.segments.clocks) {
            return self.blame(tile, Reason::NoPower);
        }
        if shard.can_move(slot, self.tick) {
            return self.blame(tile, Reason::Busy);
        }
        if !self.is_new(tile.into(), None) {
            return;
        }
        match inserter.dropoff {
            Dropoff::Part(part) if part.role() != Role::Source => {
                self.taker(shard.nodes.site(part), item, Inlet::default())
            }
            Dropoff::Part(_) | Dropoff::Nothing => self.blame(tile, Reason::DeadEnd),
            Dropoff::Belt(grip) => match shard.obstacle(grip) {
                None => self.flows = true,
                Some(Obstacle::NoGap) => self.gap(tile, grip.on(shard.segments.id(grip.segment))),
                Some(Obstacle::FullLoop) => self.blame(tile, Reason::FullLoop),
            },
        }
    }

    /// Adds to the search the inserters that want an item on a segment, beyond the distance
    /// `start`. They are added in order along the belt, and in reading order if they share a piece.
    pub(super) fn inserters_at(&mut self, segment: SegmentId, start: i32) {
        let home = self.network.graph.path(segment).home;
        let shard = &self.network.state.shards[home.shard];
        let pickers =
            shard.segments.watchers(home.slot()).iter().filter(|it| !it.drops && it.end > start);
        let with_item = pickers.filter_map(|it| {
            let grip = Grip::new(home.slot(), it.start, it.end);
            let item = shard.segments.find_item(grip, |item| shard.wants(it.inserter, item))?;
            Some((it.end, shard.inserters.site(it.inserter).tile, item))
        });
        let mut found: Vec<_> = with_item.collect();
        found.sort_unstable();
        self.frontier
            .extend(found.into_iter().map(|(_, tile, item)| Dependency::Inserter(tile, item)));
    }

    pub(super) fn giver(&mut self, part: Site) {
        let network = self.network;
        let Some(Address { shard: id, handle }) = network.graph.address(part) else { return };
        let shard = &network.state.shards[id];
        let node = shard.nodes.get(handle);
        if !node.is_on(&shard.segments.clocks) {
            return self.blame(part, Reason::NoPower);
        }
        let leavers: Vec<(Item, Exits)> = match node.machine() {
            Some((machine, _)) => machine.leavers().map(|(item, exits, _)| (item, exits)).collect(),
            None => {
                Vec::from_iter(shard.nodes.next_item(handle, 0).map(|(_, it)| (it, Exits::ANY)))
            }
        };
        let Some(&(item, _)) = leavers.first().filter(|_| self.is_new(part, None)) else { return };
        let exits = leavers.iter().fold(Exits::from_bits(0), |all, it| all | it.1);
        let before = self.frontier.len();
        for (flow, port) in node.ports(exits) {
            self.frontier.extend(network.segment_at(id, port).and_then(|segment| match flow {
                Flow::In => None,
                Flow::Out => Some(Dependency::Entry(segment, MinRoom::Zero)),
                Flow::Through => Some(Dependency::Outlet(segment)),
            }));
        }
        self.contacts_of(shard, handle);
        self.inserters_of(shard, handle, item);
        if self.frontier.len() == before {
            let is_port = node.machine().is_some_and(|it| it.0.downcast::<Port>().is_some());
            let is_origin = is_port || handle.role() == Role::Source;
            self.blame(part, if is_origin { Reason::DeadEnd } else { Reason::MachineFull });
        }
    }

    /// Follows the contacts that a part has an item for, in reading order.
    fn contacts_of(&mut self, shard: &Shard, giver: Handle) {
        let watchers =
            shard.nodes.get(giver).watchers().iter().filter(|it| it.role() == Role::Contact);
        let contacts =
            watchers.map(|it| (shard.contacts.site(it.slot()), shard.contacts[it.slot()]));
        let mut found: Vec<_> = contacts.filter(|(_, it)| it.giver == giver).collect();
        found.sort_unstable_by_key(|(site, contact)| (*site, contact.side));
        self.frontier.extend(found.into_iter().filter_map(|(_, it)| {
            let (_, item) = shard.nodes.next_item(giver, it.exit)?;
            Some(Dependency::Taker(shard.nodes.site(it.taker), item, it.inlet))
        }));
    }

    /// Follows the inserters that want one of a part's items, in reading order.
    fn inserters_of(&mut self, shard: &Shard, giver: Handle, next: Item) {
        let watchers =
            shard.nodes.get(giver).watchers().iter().filter(|it| it.role() == Role::Inserter);
        let with_item = watchers.filter_map(|watcher| {
            let inserter = &shard.inserters[watcher.slot()];
            let item = match giver.role() {
                _ if !matches!(inserter.pickup, Pickup::Part(part) if part == giver) => None,
                // A source that is held to its rate has the item, though it does not offer it yet.
                Role::Source => Some(next).filter(|&item| shard.wants(watcher.slot(), item)),
                _ => shard.find_item(watcher.slot(), self.tick, |_| true),
            };
            Some((shard.inserters.site(watcher.slot()).tile, item?))
        });
        let mut found: Vec<_> = with_item.collect();
        found.sort_unstable();
        found.dedup();
        self.frontier
            .extend(found.into_iter().map(|(tile, item)| Dependency::Inserter(tile, item)));
    }
}
