//! Islands: the groups of records that must be in one shard. This module finds them among the loose
//! records with union-find, and [`placement`](super::placement) then gives each a shard.
//!
//! These are *bound* together, because the order of their turns can matter:
//!
//! - the segments of a chain, and the processors in it;
//! - an inserter or a contact, and all that it takes from or gives to;
//! - a node and all its chains, if it has an inserter or a contact, or is on a loop.
//!
//! Any other node only hands items over, in whatever order, and so may lie between shards.

use super::Rewiring;
use super::records::Loose;
use crate::base::ids::{Address, Handle, Role, ShardId, Slot};
use crate::base::memory::Set;
use crate::parts::machine::Exits;
use crate::sim::nodes::Node;
use crate::sim::segments::End;
use crate::sim::shard::Shard;

/// Disjoint sets of the loose records, by their indices.
#[derive(Clone)]
pub(super) struct UnionFind(Vec<u32>);

impl UnionFind {
    /// The root of a record's set. The search shortens the path as it goes (path halving).
    pub fn find(&mut self, mut index: usize) -> usize {
        while self.0[index] as usize != index {
            self.0[index] = self.0[self.0[index] as usize];
            index = self.0[index] as usize;
        }
        index
    }

    fn unite(&mut self, one: usize, other: usize) {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other)] = one.min(other) as u32;
    }
}

/// How the loose records are grouped.
pub(super) struct Islands {
    pub islands: UnionFind,
    /// Larger groups, in which islands that meet at any node are merged. A cluster that lies in one
    /// shard needs no border nodes.
    pub clusters: UnionFind,
    /// For each loose record, whether it is a *floating* node: one that has chains but is not bound
    /// to them.
    pub is_floating: Vec<bool>,
    /// Pairs of an island's root and a record that the island is bound to and that is still in a
    /// shard. The island must go in that shard. Sorted by root.
    pub anchors: Vec<(usize, Address)>,
}

impl Rewiring<'_> {
    /// Finds the islands, and lifts more records until none is bound to two shards.
    pub(super) fn gather_islands(&mut self) -> Islands {
        let on_border =
            self.bonds_to_parts().map(|bond| bond.1).filter(|it| it.shard == ShardId::BORDER);
        on_border.collect::<Vec<_>>().into_iter().for_each(|node| self.lift(node));
        loop {
            let (found, loose) = (self.find_islands(), self.loose.len());
            for anchors in found.anchors.chunk_by(|a, b| a.0 == b.0) {
                self.keep_largest(anchors);
            }
            if self.loose.len() == loose {
                return found;
            }
        }
    }

    /// What the loose inserters and contacts bind together, as pairs of a loose record's index and
    /// another record's address.
    fn bonds_to_parts(&self) -> impl Iterator<Item = (usize, Address)> {
        let network = &*self.network;
        let inserters = self.loose.iter().enumerate().filter_map(|(index, record)| match record {
            Some(Loose::Inserter(inserter)) => Some((index, inserter)),
            _ => None,
        });
        let of_inserters = inserters.flat_map(move |(index, inserter)| {
            inserter
                .targets
                .iter()
                .flat_map(|it| it.addresses(&network.graph))
                .map(move |it| (index, it))
        });
        let of_contacts = self.contacts.iter().flat_map(|contact| {
            let ends = [contact.giver, contact.taker].map(|it| network.graph.nodes[&it.into()]);
            let loose = ends[usize::from(ends[0].shard != ShardId::LOOSE)].slot().index();
            ends.map(|end| (loose, end))
        });
        of_inserters.chain(of_contacts)
    }

    fn find_islands(&mut self) -> Islands {
        let count = self.loose.len();
        let (mut islands, mut anchors) = (UnionFind((0..count as u32).collect()), Vec::new());
        let mut bind = |index: usize, other: Address| match other.shard {
            ShardId::LOOSE => islands.unite(index, other.slot().index()),
            _ => anchors.push((index, other)),
        };
        let mut is_bound = vec![false; count];
        for (index, other) in self.bonds_to_parts() {
            bind(index, other);
            if other.shard == ShardId::LOOSE {
                is_bound[other.slot().index()] = true;
            }
        }
        let (network, mut is_floating, mut meetings) =
            (&*self.network, vec![false; count], Vec::new());
        for (index, record) in self.loose.iter_mut().enumerate() {
            match record {
                Some(Loose::Segment { id, .. }) => {
                    let neighbours =
                        [network.graph.path(*id).previous(), network.graph.path(*id).next()];
                    neighbours
                        .into_iter()
                        .flatten()
                        .for_each(|it| bind(index, network.graph.path(it).home));
                }
                Some(Loose::Node { node, .. }) => {
                    let is_bound = is_bound[index]
                        || matches!(node, Node::Processor(_))
                        || matches!(node, Node::Connector(it) if it.membership().is_some());
                    let segments =
                        node.state().ports(Exits::ANY).into_iter().filter_map(|it| it.1.id());
                    for home in segments.map(|segment| network.graph.path(segment).home) {
                        is_floating[index] = !is_bound;
                        if is_bound {
                            bind(index, home);
                        } else if home.shard == ShardId::LOOSE {
                            meetings.push((index as u32, home.slot()));
                        }
                    }
                }
                _ => {}
            }
        }
        let mut clusters = islands.clone();
        meetings.into_iter().for_each(|(node, chain)| clusters.unite(node as usize, chain.index()));
        anchors.iter_mut().for_each(|anchor| anchor.0 = islands.find(anchor.0));
        anchors.sort_unstable();
        anchors.dedup();
        Islands { islands, clusters, is_floating, anchors }
    }

    /// Resolves an island that is bound to records in several shards. One shard keeps its share,
    /// and the shares in the others are lifted.
    ///
    /// Two shares are explored in turn with a limit that doubles, and the first to be explored in
    /// full is lifted. So the cost follows the smaller share, however large the other is.
    fn keep_largest(&mut self, anchors: &[(usize, Address)]) {
        let mut by_shard = anchors.chunk_by(|a, b| a.1.shard == b.1.shard);
        let Some(mut kept) = by_shard.next() else { return };
        for mut other in by_shard {
            let within = |anchors: &[(usize, Address)], limit| {
                let starts = anchors.iter().map(|it| it.1.handle);
                self.network.state.shards[anchors[0].1.shard].island(starts, limit)
            };
            let mut limit = 16;
            let smaller = loop {
                if let Some(island) = within(other, limit) {
                    break island;
                }
                (kept, other, limit) = (other, kept, 2 * limit);
            };
            let shard = other[0].1.shard;
            smaller.into_iter().for_each(|handle| self.lift(Address { shard, handle }));
        }
    }
}

impl Shard {
    /// The records `starts` and all that are bound to them, sorted. Returns `None` if there are
    /// more than `limit`.
    fn island(&self, starts: impl Iterator<Item = Handle>, limit: usize) -> Option<Vec<Handle>> {
        let mut unseen: Vec<Handle> = starts.filter(|&it| self.contains(it)).collect();
        let mut seen = Set::default();
        while let Some(handle) = unseen.pop() {
            if seen.insert(handle) {
                (seen.len() <= limit).then(|| self.add_bonds(handle, &mut unseen))?;
            }
        }
        let mut island: Vec<Handle> = seen.into_iter().collect();
        island.sort_unstable();
        Some(island)
    }

    fn add_bonds(&self, handle: Handle, bonds: &mut Vec<Handle>) {
        let (slot, segment) = (handle.slot(), |slot: Slot| Handle::new(Role::Segment, slot));
        match handle.role() {
            Role::Segment => {
                let links = [End::Entry, End::Exit].map(|end| self.segments[slot].link(end));
                bonds.extend(links.iter().filter_map(|link| link.segment()).map(segment));
                let nodes =
                    links.iter().filter(|link| !link.is_border()).filter_map(|it| it.node());
                bonds.extend(nodes.filter(|&node| self.is_bound(node)));
                bonds.extend(
                    self.segments.processor(slot).map(|it| Handle::new(Role::Processor, it)),
                );
                let watchers = self.segments.watchers(slot).iter();
                bonds.extend(watchers.map(|it| Handle::new(Role::Inserter, it.inserter)));
            }
            Role::Inserter => bonds.extend(self.inserters[slot].targets()),
            Role::Contact => bonds.extend([self.contacts[slot].giver, self.contacts[slot].taker]),
            _ => {
                let node = self.nodes.get(handle);
                let segments = node.ports(Exits::ANY).into_iter().map(|it| segment(it.1.slot()));
                bonds.extend(segments.filter(|&it| self.contains(it)));
                bonds.extend(node.watchers());
            }
        }
    }

    fn is_bound(&self, node: Handle) -> bool {
        match node.role() {
            Role::Connector => self.nodes.connectors[node.slot()].membership().is_some(),
            _ => !self.nodes.get(node).watchers().is_empty(),
        }
    }
}
