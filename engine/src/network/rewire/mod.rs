//! Edits the network: removes segments, adds new ones, and rebuilds their chains.
//!
//! A [`Rewiring`] lasts for one edit, and the [layout](crate::layout) drives it. Its other methods
//! are in the modules below: [`loose`] moves records out of shards and back, [`placement`] chooses
//! their shards, and [`loops`] finds loops.

mod contacts;
mod inserters;
mod islands;
mod loops;
mod loose;
mod placement;
mod records;

use self::records::{Loose, LooseContacts};
use super::Network;
use crate::base::geometry::{Site, Tile};
use crate::base::ids::{ChainId, LoopId, Role, SegmentId, ShardId, Socket};
use crate::base::memory;
use crate::graph::{Joint, Leg, Piece, SegmentPath, SegmentSummary};
use crate::sim::clocks::{Drive, RateClockKey};
use crate::sim::kernel::Kernels;
use crate::sim::nodes::{Node, SegmentRef};

pub(crate) use inserters::Renewed;
pub(crate) use records::{Contact, Target};

/// An edit under way. Its steps come in this order:
///
/// 1. [`Self::dissolve`] the segments that change.
/// 2. Take the nodes that change, and add their successors.
/// 3. [`Self::lay`] and [`Self::connect`] new segments, and [`Self::assemble`] the chains.
/// 4. Add, remove and aim inserters.
/// 5. [`Self::place`] all that is new or was disturbed in shards.
/// 6. Put the items of the dissolved segments back, and [`Self::finish`].
pub(crate) struct Rewiring<'a> {
    pub network: &'a mut Network,
    kernels: &'a Kernels,
    /// The records that are in no shard. A loose record's address has its index here as the slot.
    loose: Vec<Option<Loose>>,
    contacts: LooseContacts,
    /// At least one segment of each chain that is to be assembled. Some may have been dissolved
    /// since.
    unchained: Vec<SegmentId>,
    new_chains: Vec<ChainId>,
    /// The loops that may be new, or in another shard than they were.
    unsettled_loops: Vec<LoopId>,
    /// The shards that have gained or lost records.
    changed_shards: Vec<ShardId>,
}

impl<'a> Rewiring<'a> {
    pub fn new(network: &'a mut Network, kernels: &'a Kernels) -> Self {
        network.graph.revision.bump();
        Self {
            network,
            kernels,
            loose: Vec::new(),
            contacts: LooseContacts::default(),
            unchained: Vec::new(),
            new_chains: Vec::new(),
            unsettled_loops: Vec::new(),
            changed_shards: Vec::new(),
        }
    }

    /// Removes a segment with its items.
    pub fn dissolve(&mut self, segment: SegmentId) {
        self.break_chain(segment);
        self.evict(segment);
        let network = &mut *self.network;
        network.graph.tree.cut_out(segment);
        let path = network.graph.paths.remove(segment.index());
        network.graph.spatial_index.remove(segment, network.graph.legs.get(path.leg_list));
        network.graph.legs.remove(path.leg_list);
        if let Some(behind) = path.previous().filter(|&it| it != segment) {
            network.graph.path_mut(behind).ahead = Joint::None;
            self.unchained.push(behind);
        }
        if let Some(ahead) = path.next().filter(|&it| it != segment) {
            network.graph.path_mut(ahead).behind = Joint::None;
            self.unchained.push(ahead);
        }
    }

    pub fn has_node(&self, site: Site) -> bool {
        self.network.graph.nodes.contains_key(&site)
    }

    /// Takes the node off a site, with the key of the clock that it ran by.
    pub fn take_node(&mut self, site: Site) -> Option<(Node, RateClockKey)> {
        let index = self.lift_node(site)?;
        self.network.graph.connectors -= usize::from(self.is_sole_connector(site));
        self.network.graph.nodes.remove(&site);
        let Some(Loose::Node { node, clock_key, .. }) = self.loose[index].take() else {
            return None;
        };
        Some((node, clock_key))
    }

    /// Puts a node on a site that has none. `clock_key` says which clock it runs by.
    pub fn add_node(&mut self, site: Site, mut node: Node, clock_key: RateClockKey) {
        if let Some((machine, _)) = node.state().machine_mut() {
            machine.share_program(&mut self.network.programs.0);
        }
        self.loosen(Loose::Node { site, node, clock_key });
        self.network.graph.connectors += usize::from(self.is_sole_connector(site));
    }

    /// Whether a site has a connector, and the other lane of its tile has none. The statistics
    /// count the two lanes' connectors as one.
    fn is_sole_connector(&self, site: Site) -> bool {
        let is_connector = |site| self.network.graph.find(site, Role::Connector).is_some();
        is_connector(site) && !is_connector(Site { lane: site.lane.other(), ..site })
    }

    /// Replaces the contacts by which a part gives items. The part's node must have been taken.
    /// With `forget`, all the part's contacts count as never used, which resets their round-robin
    /// order.
    pub fn set_contacts(&mut self, part: Tile, outgoing: &[Contact], forget: bool) {
        self.contacts.renew(part, outgoing, forget);
    }

    /// Adds an empty segment.
    pub fn lay(&mut self, legs: &[Leg], drive: Drive) -> SegmentId {
        let path = SegmentPath::new(self.network.graph.legs.add(legs), drive);
        let id = SegmentId(memory::insert(&mut self.network.graph.paths, path));
        let path = self.network.graph.path(id);
        let own = SegmentSummary {
            length: path.length(),
            tiles: path.entered_legs().map(|leg| leg.tiles().cast_unsigned()).sum(),
            first_tile: path.entered_legs().map(|leg| leg.tile).min().unwrap_or(Tile::LAST),
        };
        self.network.graph.tree.add(id, own);
        self.network.graph.spatial_index.add(id, legs);
        self.loosen(Loose::Segment { id, items: Vec::new() });
        self.unchained.push(id);
        id
    }

    /// Adds the empty segments of a span, and connects them to each other. Returns the first and
    /// the last.
    pub fn lay_span(&mut self, piece: Piece, length: i32, drive: Drive) -> [Joint; 2] {
        let mut ends = None;
        for leg in Leg::of_span(piece, length) {
            let segment = Joint::Segment(self.lay(&[leg], drive));
            let [first, last] = ends.unwrap_or([segment, Joint::None]);
            self.connect(last, segment);
            ends = Some([first, segment]);
        }
        ends.expect("a span has a length")
    }

    /// Connects two joints, so that items pass from `behind` to `ahead`.
    pub fn connect(&mut self, behind: Joint, ahead: Joint) {
        if let Joint::Segment(segment) = behind {
            self.network.graph.path_mut(segment).ahead = ahead;
            self.plug(ahead, segment);
            let processor = self.network.graph.path(segment).processor();
            self.plug(
                processor.map_or(Joint::None, |site| Joint::at_node(site, Socket(0))),
                segment,
            );
        }
        if let Joint::Segment(segment) = ahead {
            self.network.graph.path_mut(segment).behind = behind;
            self.plug(behind, segment);
        }
    }

    fn plug(&mut self, joint: Joint, segment: SegmentId) {
        if let Some((site, socket)) = joint.node()
            && let Some(node) = self.loose_node(site)
        {
            node.state().plug(socket, SegmentRef::global(segment));
        }
    }

    /// Groups the segments into chains, and finds the loops that the new chains form.
    pub fn assemble(&mut self) {
        for member in std::mem::take(&mut self.unchained) {
            if self.network.graph.paths.contains(member.index())
                && self.network.graph.tree.chain(member).is_none()
            {
                self.join_neighbours(member);
                self.new_chains.push(self.network.graph.add_chain(member));
            }
        }
        self.find_loops();
    }

    /// Merges into one tree all the segments that are connected to `member`.
    fn join_neighbours(&mut self, member: SegmentId) {
        loop {
            let network = &*self.network;
            let [entry, exit] = network.graph.tree.ends(member);
            let is_apart = |&other: &SegmentId| !network.graph.tree.are_joined(member, other);
            let (before, after) = match network.graph.path(exit).next().filter(is_apart) {
                Some(next) => (member, next),
                None => match network.graph.path(entry).previous().filter(is_apart) {
                    Some(previous) => (previous, member),
                    None => return,
                },
            };
            self.break_chain(if before == member { after } else { before });
            self.network.graph.tree.join(before, after);
        }
    }

    /// Removes the chain that a segment is in, if it still has one, and the loop that the chain is
    /// on. The segments stay.
    fn break_chain(&mut self, segment: SegmentId) {
        let Some(id) = self.network.graph.tree.chain(segment) else { return };
        if let Some(in_loop) = self.network.graph.chain(id).in_loop {
            self.remove_loop(in_loop);
        }
        self.network.graph.tree.set_chain(segment, None);
        let chain = self.network.graph.chains.remove(id.index());
        if chain.is_ring {
            let (shard, slot) = self.network.locate_mut(chain.entry);
            shard.segments.set_seam(slot, false);
        }
    }

    /// Ends the edit: counts the free places of new loops, and evens out the shards.
    pub fn finish(mut self) {
        self.settle_loops();
        self.balance_shards();
    }
}
