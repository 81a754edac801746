//! Takes records out of their shards for an edit, and puts them back afterwards.
//!
//! Within a shard, records refer to each other by slot, and a slot means nothing elsewhere. So a
//! record that an edit changes or moves is first made *loose*: it is lifted out of its shard, and
//! its references are turned into ids, sites and tiles. Every node, inserter and contact that
//! refers to it is lifted too, while a segment just has its link cleared.
//! [`placement`](super::placement) then chooses a shard for each loose record. New records start
//! loose, so building, editing and balancing the shards all use the same code.

use super::Rewiring;
use super::records::Loose;
use crate::base::geometry::Site;
use crate::base::ids::{Address, Handle, Role, SegmentId, ShardId, Slot};
use crate::base::item::Stack;
use crate::parts::machine::Exits;
use crate::sim::clocks::RateClockKey;
use crate::sim::nodes::{Flow, Node, SegmentRef};
use crate::sim::segments::{End, ItemPosition, Link};
use crate::sim::shard::Shard;

impl Rewiring<'_> {
    /// Borrows a shard that is about to gain or lose a record, and marks it for balancing.
    pub(super) fn shard_mut(&mut self, id: ShardId) -> &mut Shard {
        if self.changed_shards.last() != Some(&id) {
            self.changed_shards.push(id);
        }
        &mut self.network.state.shards[id]
    }

    /// Lists a record as loose, and returns its index.
    pub(super) fn loosen(&mut self, record: Loose) -> usize {
        let index = self.loose.len();
        let address = |role| Address::new(ShardId::LOOSE, role, Slot(index as u32));
        match &record {
            &Loose::Segment { id, .. } => {
                self.network.graph.path_mut(id).home = address(Role::Segment)
            }
            Loose::Node { site, node, .. } => {
                _ = self.network.graph.nodes.insert(*site, address(node.role()))
            }
            Loose::Inserter(it) => {
                _ = self.network.graph.inserters.insert(it.tile, address(Role::Inserter))
            }
        }
        self.loose.push(Some(record));
        index
    }

    /// Lifts a record of any role. Does nothing if the record has already been lifted.
    pub(super) fn lift(&mut self, Address { shard: id, handle }: Address) {
        let (shard, slot) = (&self.network.state.shards[id], handle.slot());
        match handle.role() {
            _ if !shard.contains(handle) => {}
            Role::Segment => self.lift_segment(shard.segments.id(slot)),
            Role::Inserter => _ = self.lift_inserter(shard.inserters.site(slot).tile),
            Role::Contact => self.lift_contact(id, slot),
            _ => _ = self.lift_node(shard.nodes.site(handle)),
        }
    }

    pub(super) fn lift_shard(&mut self, id: ShardId) {
        let shard = &self.network.state.shards[id];
        let segments = shard.segments.slots().map(|slot| Handle::new(Role::Segment, slot));
        let inserters = shard.inserters.iter().map(|(slot, _)| Handle::new(Role::Inserter, slot));
        let all: Vec<_> =
            inserters.chain(shard.nodes.iter().map(|it| it.0)).chain(segments).collect();
        all.into_iter().for_each(|handle| self.lift(Address { shard: id, handle }));
    }

    fn lift_segment(&mut self, id: SegmentId) {
        let (segments, slot) = self.network.locate(id);
        let mut items = Vec::with_capacity(segments[slot].len());
        segments.visit_all(slot, self.kernels, |at, item| items.push((at, item)));
        self.evict(id);
        self.loosen(Loose::Segment { id, items });
    }

    /// Takes a segment out of its shard, and drops its items. The nodes and inserters that refer to
    /// the segment are lifted first.
    pub(super) fn evict(&mut self, id: SegmentId) {
        let home = self.network.graph.path(id).home;
        let (segments, slot) = self.network.locate(id);
        let at_end = |end| {
            let link: Link = segments[slot].link(end);
            let shard = if link.is_border() { ShardId::BORDER } else { home.shard };
            link.node().map(|handle| Address { shard, handle })
        };
        let processor =
            segments.processor(slot).map(|it| Address::new(home.shard, Role::Processor, it));
        for node in [at_end(End::Entry), at_end(End::Exit), processor].into_iter().flatten() {
            self.lift(node);
        }
        let watchers = self.shard_mut(home.shard).segments.take_watchers(slot);
        for watcher in watchers {
            self.lift(Address::new(home.shard, Role::Inserter, watcher.inserter));
        }
        self.shard_mut(home.shard).segments.remove(slot);
    }

    /// Lifts the node on a site, if it is not loose, and returns its index among the loose records.
    pub(super) fn lift_node(&mut self, site: Site) -> Option<usize> {
        let Address { shard: id, handle } = *self.network.graph.nodes.get(&site)?;
        if id == ShardId::LOOSE {
            return Some(handle.slot().index());
        }
        let watchers = self.shard_mut(id).nodes.get_mut(handle).watchers_mut().map(std::mem::take);
        watchers.into_iter().flatten().for_each(|handle| self.lift(Address { shard: id, handle }));

        let shard = self.shard_mut(id);
        let mut node = shard.nodes.remove(handle);
        let clock_key = node.state().detach(&mut shard.segments);
        let network = &mut *self.network;
        node.state().map_ports(&mut |port| {
            network.segment_at(id, port).map_or(SegmentRef::NONE, SegmentRef::global)
        });
        for (flow, port) in node.state().ports(Exits::ANY) {
            let Some((shard, slot)) = port.id().map(|it| network.locate_mut(it)) else { continue };
            match flow {
                Flow::In => shard.segments.set_link(slot, End::Exit, Link::NONE),
                Flow::Out => shard.segments.set_link(slot, End::Entry, Link::NONE),
                Flow::Through => shard.segments.set_processor(slot, None),
            }
        }
        Some(self.loosen(Loose::Node { site, node, clock_key }))
    }

    /// The node on a site, lifted if need be.
    pub(super) fn loose_node(&mut self, site: Site) -> Option<&mut Node> {
        let index = self.lift_node(site)?;
        if let Some(Loose::Node { node, .. }) = &mut self.loose[index] { Some(node) } else { None }
    }

    /// Puts a segment in a shard. Call [`Self::link_segment`] once all segments have been put.
    pub(super) fn put_segment(
        &mut self,
        shard: ShardId,
        id: SegmentId,
        items: &[(ItemPosition, Stack)],
    ) {
        let (length, drive) =
            (self.network.graph.path(id).length(), self.network.graph.path(id).drive());
        let level = self.network.state.levels.of(drive.power);
        let segments = &mut self.shard_mut(shard).segments;
        let slot = segments.add(id, length, drive, level);
        items.iter().for_each(|&(at, item)| segments.append(slot, at, item));
        self.network.graph.path_mut(id).home = Address::new(shard, Role::Segment, slot);
    }

    /// Links a segment to its neighbours, and copies into it what a tick needs from the graph:
    /// whether it starts a ring, which loop it is on, and whether it is tapped.
    pub(super) fn link_segment(&mut self, id: SegmentId) {
        let network = &mut *self.network;
        let (path, chain) =
            (network.graph.path(id), network.graph.chain(network.graph.chain_of(id)));
        let (is_seam, in_loop) = (chain.is_ring && chain.entry == id, chain.in_loop);
        let pairs = [path.previous().map(|it| (it, id)), path.next().map(|it| (id, it))];
        for (behind, ahead) in pairs.into_iter().flatten() {
            let (behind, ahead) = (network.graph.path(behind).home, network.graph.path(ahead).home);
            let segments = &mut network.state.shards[behind.shard].segments;
            segments.set_link(behind.slot(), End::Exit, Link::local(ahead.handle));
            segments.set_link(ahead.slot(), End::Entry, Link::local(behind.handle));
        }
        let (shard, slot) = network.locate_mut(id);
        shard.segments.set_seam(slot, is_seam);
        shard.segments.set_loop(slot, in_loop);
        network.state.taps.tap(id, &network.graph, &mut network.state.shards);
    }

    /// Puts a node in the shard that has all its segments, or in the border shard if they lie in
    /// several. A node with no segments goes in the shard `otherwise`.
    pub(super) fn put_node(
        &mut self,
        otherwise: Option<ShardId>,
        site: Site,
        mut node: Node,
        clock_key: RateClockKey,
    ) {
        let network = &*self.network;
        let ports = node.state().ports(Exits::ANY);
        let mut homes =
            ports.iter().filter_map(|it| Some(network.graph.path(it.1.id()?).home.shard));
        let id = match homes.next().or(otherwise) {
            Some(first) if homes.all(|home| home == first) => first,
            _ => ShardId::BORDER,
        };
        if id != ShardId::BORDER {
            let slot_of = |segment| SegmentRef::local(network.graph.path(segment).home.slot());
            node.state().map_ports(&mut |port| port.id().map_or(SegmentRef::NONE, slot_of));
        }
        let connector = if let Node::Connector(it) = &node { Some(it) } else { None };
        let min_room = connector.map(|it| it.min_room()).unwrap_or_default();
        self.unsettled_loops
            .extend(connector.and_then(|it| it.membership()).map(|membership| membership.id));

        let level = network.state.levels.of(clock_key.power);
        let shard = self.shard_mut(id);
        node.state().attach(&mut shard.segments, clock_key, level);
        if let Some((machine, _)) = node.state().machine_mut() {
            machine.subscribe(shard.reports.topics);
            // Counts a new machine's stock as created items.
            machine.flush(&mut shard.reports.ledger, &mut shard.reports.production, |_| {});
        }
        let handle = shard.nodes.insert(site, node);
        shard.segments.timers.add(handle);
        self.network.graph.nodes.insert(site, Address { shard: id, handle });

        let link = if id == ShardId::BORDER { Link::border(handle) } else { Link::local(handle) };
        for (flow, port) in ports {
            let Some((shard, slot)) = port.id().map(|it| self.network.locate_mut(it)) else {
                continue;
            };
            match flow {
                Flow::In => shard.segments.set_link(slot, End::Exit, link),
                Flow::Out => {
                    shard.segments.set_link(slot, End::Entry, link);
                    shard.segments.set_min_room(slot, min_room);
                }
                Flow::Through => shard.segments.set_processor(slot, Some(handle.slot())),
            }
        }
    }
}
