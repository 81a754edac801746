//! The forms that records have while they are [loose](super::loose).
//!
//! A loose record is in no shard, so it refers to others by id, site or tile, and never by slot.

use smallvec::SmallVec;

use crate::base::geometry::{Direction, Site, Tile};
use crate::base::ids::{Address, SegmentId};
use crate::base::item::Stack;
use crate::base::memory::Map;
use crate::graph::Graph;
use crate::parts::machine::Inlet;
use crate::sim::arms::Arm;
use crate::sim::clocks::RateClockKey;
use crate::sim::inserters::InserterState;
use crate::sim::nodes::Node;
use crate::sim::segments::{Grip, ItemPosition};

/// A record that is in no shard. Loose contacts are kept apart, in [`LooseContacts`].
pub(super) enum Loose {
    Segment { id: SegmentId, items: Vec<(ItemPosition, Stack)> },
    Node { site: Site, node: Node, clock_key: RateClockKey },
    Inserter(Box<LooseInserter>),
}

pub(super) struct LooseInserter {
    pub tile: Tile,
    pub state: InserterState,
    pub arm: Option<Arm>,
    pub clock_key: RateClockKey,
    /// Where it takes, and where it drops.
    pub targets: [Target; 2],
}

/// What is at one end of an inserter.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    /// A source, sink or station, by its north-west tile.
    Part(Tile),
    /// Stretches of belt, in the order in which the inserter tries them. The list may be empty.
    Belts(SmallVec<[Grip<SegmentId>; 2]>),
}

impl Target {
    pub(super) fn nothing() -> Self {
        Self::Belts(SmallVec::new())
    }

    pub(super) fn addresses(&self, graph: &Graph) -> impl Iterator<Item = Address> {
        let (part, grips) = match self {
            &Self::Part(tile) => (Some(graph.nodes[&tile.into()]), &[][..]),
            Self::Belts(grips) => (None, &grips[..]),
        };
        grips.iter().map(|grip| graph.path(grip.segment).home).chain(part)
    }
}

/// Identifies a contact: the tile that gives, and the side that items leave it by.
type Key = (Tile, Direction);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub key: Key,
    /// The north-west tiles of the two parts.
    pub giver: Tile,
    pub taker: Tile,
    pub exit: u32,
    pub inlet: Inlet,
}

/// The contacts that are in no shard. Each has at least one part that is loose too.
#[derive(Default)]
pub(super) struct LooseContacts {
    /// Each with the last tick in which it was used, or 0.
    pub all: Map<Key, (Contact, u64)>,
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

    pub fn add(&mut self, contact: Contact, used_at: u64) {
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
