//! The steps of the `why_stuck` search that look at parts: why one takes no item, or cannot pass
//! one on.
//!
//! Each step blames the part, finds that items can flow, or adds what the part waits for to the
//! search. The steps for belts are in [`belts`](super::belts).

use super::graph::exceeds;
use super::inserters::Obstacle;
use super::{Backlog, Dependency, Mode, Reason, Search};
use crate::base::geometry::{Site, Tile};
use crate::base::ids::{Address, Handle, Role, Slot};
use crate::base::item::Item;
use crate::parts::machine::{Exits, Feed, Inlet, MachineState, Port};
use crate::sim::inserters::{Dropoff, Pickup};
use crate::sim::nodes::Flow;
use crate::sim::segments::MinRoom;
use crate::sim::shard::Shard;

/// Why a machine does not take an item.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Refusal {
    Own(Reason),
    /// It has to be rid of this outgoing item first.
    Outgoing(Item, Exits),
}

/// How many items a tick can leave a machine.
struct Drain {
    /// By the ways that are not held up themselves.
    open: f64,
    all: f64,
}

const BUSY: Option<Refusal> = Some(Refusal::Own(Reason::Busy));

fn refusal(machine: &MachineState, item: Item, inlet: Inlet) -> Option<Refusal> {
    Some(match machine.outgoing() {
        _ if machine.has_job() => Refusal::Own(Reason::Busy),
        _ if machine.is_free() && machine.accepts(item, inlet) => return None,
        _ if machine.is_free() && !machine.would_accept_if_empty(item, inlet) => {
            Refusal::Own(Reason::Unwanted)
        }
        _ if machine.store().alarm_is_set() => Refusal::Own(Reason::Busy),
        Some((item, exits)) => Refusal::Outgoing(item, exits),
        None => Refusal::Own(Reason::MachineFull),
    })
}

impl Search<'_, '_> {
    /// `feeds` are the streams that come to the part, if they are known, with the item's own first.
    pub(super) fn taker(&mut self, part: Site, item: Item, inlet: Inlet, feeds: &[Feed]) {
        let Some(Address { shard, handle }) = self.network.graph.address(part) else {
            return self.blame(part, Reason::DeadEnd);
        };
        let Shard { nodes, segments, .. } = &self.network.state.shards[shard];
        let (node, clocks) = (nodes.get(handle), &segments.clocks);
        match (node.machine(), self.network.sink(part.tile).map(|it| it.intake.limiter)) {
            (Some(_), _) if !node.is_on(clocks) => self.blame(part, Reason::NoPower),
            (Some((machine, _)), _) => self.machine(part, machine, (item, inlet), feeds),
            (_, Some(limiter)) if !limiter.is_earning(clocks) => self.blame(part, Reason::NoPower),
            (_, Some(limiter)) => {
                let demand: f64 = feeds.iter().map(|it| 1.0 / it.period).sum();
                let is_short = self.mode == Mode::Standing && !limiter.is_open(clocks, self.tick);
                match limiter.items_a_tick(clocks) {
                    Some(rate) if feeds.is_empty() || is_short || exceeds(demand, rate) => {
                        self.blame(part, Reason::Busy)
                    }
                    _ => self.graph.flow(),
                }
            }
            _ => self.blame(part, Reason::DeadEnd),
        }
    }

    fn machine(
        &mut self,
        part: Site,
        machine: &MachineState,
        (item, inlet): (Item, Inlet),
        feeds: &[Feed],
    ) {
        let now = refusal(machine, item, inlet);
        let own = now.filter(|it| matches!(it, Refusal::Own(_)));
        // Work that ends in time for each item holds nothing up. And a machine that takes this
        // item, or will once its last has left, may yet be too slow for the queue behind it.
        let needs_trial = now == BUSY || (own.is_none() && self.mode == Mode::Creeping);
        let outcome = if needs_trial && !feeds.is_empty() {
            let Drain { open, all } = self.drain(part);
            let later = self.network.trial(part, feeds, open);
            later.and_then(|it| match (self.mode, refusal(&it, item, inlet)) {
                (Mode::Creeping, blocked @ Some(Refusal::Outgoing(..))) => {
                    // A packed output belt may yet flow. The machine's own pace then decides.
                    if self.network.trial(part, feeds, all).is_some() {
                        self.graph.bottleneck(part.tile);
                    }
                    blocked
                }
                (_, later) => own.or(later),
            })
        } else {
            now
        };
        match outcome {
            None => self.graph.flow(),
            BUSY if self.mode == Mode::Creeping => self.busy(part),
            Some(Refusal::Own(reason)) => self.blame(part, reason),
            Some(Refusal::Outgoing(item, exits)) => {
                let expected = machine.outgoing().is_none().then_some((item, exits));
                self.graph.wait_for(Dependency::Giver(part, expected))
            }
        }
    }

    /// A machine that is at work may be slower than its input, and still have to wait for a part
    /// further on. So if belts are its only ways out, it is the cause only if one of them is free.
    fn busy(&mut self, part: Site) {
        let Some(address @ Address { shard, handle }) = self.network.graph.address(part) else {
            return;
        };
        let (shard, belts) =
            (&self.network.state.shards[shard], self.belts_out(address, Exits::ANY));
        let mut others = inserters_from(shard, handle).chain(contacts_from(shard, handle));
        if belts.is_empty() || others.next().is_some() {
            return self.blame(part, Reason::Busy);
        }
        self.graph.bottleneck(part.tile);
        belts.into_iter().for_each(|belt| self.graph.wait_for(belt));
    }

    /// The room that a part needs on the belts by which items leave it at some exits.
    fn belts_out(&self, Address { shard, handle }: Address, exits: Exits) -> Vec<Dependency> {
        let ports = self.network.state.shards[shard].nodes.get(handle).ports(exits);
        let room = ports.into_iter().filter_map(|(flow, port)| {
            let segment = self.network.segment_at(shard, port)?;
            match flow {
                Flow::In => None,
                Flow::Out => Some(Dependency::Entry(segment, MinRoom::Zero)),
                Flow::Through => Some(Dependency::Outlet(segment)),
            }
        });
        room.collect()
    }

    fn drain(&mut self, part: Site) -> Drain {
        let network = self.network;
        let Some(Address { shard, handle }) = network.graph.find(part, Role::Station) else {
            return Drain { open: f64::INFINITY, all: f64::INFINITY };
        };
        let shard = &network.state.shards[shard];
        let has_outgoing =
            shard.nodes.get(handle).machine().is_some_and(|it| it.0.outgoing().is_some());
        // Each way out, with whether it is open.
        let mut ways = Vec::new();
        for entry in network.belts_of(part, Flow::Out) {
            ways.push((self.capacity(entry), !self.is_backed_up(entry, MinRoom::Zero)));
        }
        let arm = |it| (shard.items_a_tick(it), !has_outgoing || shard.can_move(it, self.tick));
        ways.extend(inserters_from(shard, handle).map(arm));
        ways.extend(contacts_from(shard, handle).map(|_| (1.0, !has_outgoing)));
        // Rounding must not depend on the order in which the engine happens to list them.
        ways.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let open = ways.iter().filter(|it| it.1).map(|it| it.0).sum();
        Drain { open, all: ways.iter().map(|it| it.0).sum() }
    }

    pub(super) fn inserter(&mut self, tile: Tile, item: Item, backlog: Backlog) {
        let Some((shard, slot)) = self.network.inserter(tile) else { return };
        let (inserter, item) = (&shard.inserters[slot], shard.item_to_drop(slot).unwrap_or(item));
        let inlet = Inlet::default();
        if !inserter.state.limiter.is_earning(&shard.segments.clocks) {
            return self.blame(tile, Reason::NoPower);
        }
        if backlog || shard.can_move(slot, self.tick) {
            // An inserter that is faster than its machine is not the cause, even while it moves.
            let feed = Feed { item, inlet, due: 0.0, period: 1.0 / shard.items_a_tick(slot) };
            let is_slower = |&part: &Site| {
                let later = self.network.trial(part, &[feed], f64::INFINITY);
                later.is_some_and(|it| refusal(&it, item, inlet) == BUSY)
            };
            let taker = match inserter.dropoff {
                Dropoff::Part(part) if self.mode == Mode::Creeping => Some(shard.nodes.site(part)),
                _ => None,
            };
            return self.blame(taker.filter(is_slower).unwrap_or(tile.into()), Reason::Busy);
        }
        self.graph.locate(tile);
        match inserter.dropoff {
            Dropoff::Part(part) if part.role() != Role::Source => {
                self.taker(shard.nodes.site(part), item, inlet, &[])
            }
            Dropoff::Part(_) | Dropoff::Nothing => self.blame(tile, Reason::DeadEnd),
            Dropoff::Belt(grip) => match shard.obstacle(grip) {
                None => self.graph.flow(),
                Some(Obstacle::NoGap) => self.gap(tile, grip.on(shard.segments.id(grip.segment))),
                Some(Obstacle::FullLoop) => self.blame(tile, Reason::FullLoop),
            },
        }
    }

    pub(super) fn giver(&mut self, part: Site, expected: Option<(Item, Exits)>) {
        let network = self.network;
        let Some(Address { shard: id, handle }) = network.graph.address(part) else { return };
        let shard = &network.state.shards[id];
        let node = shard.nodes.get(handle);
        if !node.is_on(&shard.segments.clocks) {
            return self.blame(part, Reason::NoPower);
        }
        let machine = node.machine().map(|it| it.0);
        let leavers: Vec<(Item, Exits)> = match machine {
            Some(it) => {
                it.leavers().map(|(item, exits, _)| (item, exits)).chain(expected).collect()
            }
            None => {
                Vec::from_iter(shard.nodes.next_item(handle, 0).map(|(_, it)| (it, Exits::ANY)))
            }
        };
        let Some(&(item, _)) = leavers.first() else { return };
        self.graph.locate(part.tile);
        let exits = leavers.iter().fold(Exits::from_bits(0), |all, it| all | it.1);
        let belts = self.belts_out(Address { shard: id, handle }, exits).into_iter();
        let backlog = expected.is_some() || machine.is_some_and(|it| it.store().outgoing() > 1);
        let ways: Vec<_> = belts
            .chain(takers_at_contacts(shard, handle, expected, backlog))
            .chain(self.inserters_with_item(shard, handle, item, expected.is_some()))
            .collect();
        if ways.is_empty() {
            let is_port = machine.is_some_and(|it| it.downcast::<Port>().is_some());
            // A machine that is still filling up is not called full before it is.
            let is_dead_end = is_port || machine.is_none() || self.mode == Mode::Creeping;
            self.blame(part, if is_dead_end { Reason::DeadEnd } else { Reason::MachineFull });
        }
        ways.into_iter().for_each(|way| self.graph.wait_for(way));
    }

    /// The inserters that want one of a part's items, in reading order.
    fn inserters_with_item(
        &self,
        shard: &Shard,
        giver: Handle,
        next: Item,
        is_expected: bool,
    ) -> impl Iterator<Item = Dependency> + use<> {
        let with_item = inserters_from(shard, giver).filter_map(|slot| {
            // A source that is held to its rate has the item, though it does not offer it yet.
            let item = match is_expected || giver.role() == Role::Source {
                true => Some(next).filter(|&item| shard.wants(slot, item)),
                false => shard.find_item(slot, self.tick, |_| true),
            };
            Some((shard.inserters.site(slot).tile, item?))
        });
        let mut found: Vec<_> = with_item.collect();
        found.sort_unstable();
        found.into_iter().map(move |(tile, item)| Dependency::Inserter(tile, item, is_expected))
    }
}

/// The parts at the contacts that a part has an item for, in reading order.
fn takers_at_contacts(
    shard: &Shard,
    giver: Handle,
    expected: Option<(Item, Exits)>,
    backlog: Backlog,
) -> impl Iterator<Item = Dependency> {
    let mut contacts: Vec<_> = contacts_from(shard, giver).collect();
    contacts.sort_unstable_by_key(|&it| (shard.contacts.site(it), shard.contacts[it].side));
    contacts.into_iter().map(|it| shard.contacts[it]).filter_map(move |it| {
        let expected = expected.filter(|(_, exits)| exits.contains(it.exit)).map(|it| it.0);
        let item = shard.nodes.next_item(giver, it.exit).map(|it| it.1).or(expected)?;
        Some(Dependency::Taker(shard.nodes.site(it.taker), item, it.inlet, backlog))
    })
}

/// The contacts by which a part gives, in no set order.
fn contacts_from(shard: &Shard, giver: Handle) -> impl Iterator<Item = Slot> {
    watchers(shard, giver, Role::Contact).filter(move |&it| shard.contacts[it].giver == giver)
}

/// The inserters that take from a part, in no set order.
fn inserters_from(shard: &Shard, giver: Handle) -> impl Iterator<Item = Slot> {
    let takes =
        move |&it: &Slot| matches!(shard.inserters[it].pickup, Pickup::Part(it) if it == giver);
    watchers(shard, giver, Role::Inserter).filter(takes)
}

fn watchers(shard: &Shard, part: Handle, role: Role) -> impl Iterator<Item = Slot> {
    let all = shard.nodes.get(part).watchers().iter();
    all.filter(move |it| it.role() == role).map(|it| it.slot())
}
