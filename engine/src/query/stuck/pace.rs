//! How fast items come to a part, and whether it keeps pace with them.
//!
//! A packed belt that flows freely looks just like a queue that is moving up a place. What tells
//! them apart is whether the part ahead will go on taking items as fast as they come.

use std::iter::successors;

use smallvec::SmallVec;

use crate::base::geometry::Site;
use crate::base::ids::{Role, SegmentId};
use crate::base::item::Stack;
use crate::base::units::TILE;
use crate::graph::Joint;
use crate::network::Network;
use crate::parts::machine::{Exits, Feed, Inlet, MachineState};
use crate::sim::nodes::Flow;

/// How much of a belt is looked at to estimate its traffic.
const WINDOW: i32 = 8 * TILE;

/// The items that are coming to the end of a segment.
#[derive(Clone, Copy)]
pub(super) struct Traffic {
    pub first: Stack,
    /// How far that is from the end.
    pub to_go: i32,
    speed: i32,
    /// How many places a tick they will fill, if nothing holds them up.
    pub flow: f64,
}

impl Traffic {
    pub fn feed(self, inlet: Inlet) -> Feed {
        Feed {
            item: self.first.item(),
            inlet,
            due: f64::from(self.to_go.max(0)) / f64::from(self.speed),
            period: 1.0 / (self.flow * f64::from(self.first.count())),
        }
    }
}

impl Network {
    /// The traffic on the last [`WINDOW`] of belt before a segment's end, if there is any.
    pub(super) fn traffic(&self, segment: SegmentId) -> Option<Traffic> {
        let (segments, head) = self.locate(segment);
        let spacing = segments.spacing();
        // Each segment, with how far its start is from the end.
        let stretch = successors(Some((head, segments[head].length())), |&(slot, start)| {
            let is_open = |&it: &_| it != head && segments.own_stop(it).is_none();
            let behind = segments[slot].previous().filter(is_open).filter(|_| start < WINDOW)?;
            Some((behind, start + segments[behind].length()))
        });
        let (mut length, mut slowest, mut count) = (0, i32::MAX, 0);
        let mut leaders = SmallVec::<[(i32, Stack); 2]>::new();
        for (slot, start) in stretch.filter(|&(slot, _)| segments.speed(slot) > 0) {
            let near = segments.count_beyond(slot, start - WINDOW);
            let leader = |it| (start - segments.distance(slot, it), segments.stack(slot, it));
            leaders.extend((0..near.min(2 - leaders.len())).map(leader));
            (length, count) = (start.min(WINDOW), count + near as i32);
            slowest = slowest.min(segments.speed(slot));
        }
        let &(to_go, first) = leaders.first().filter(|_| segments.speed(head) > 0)?;
        // Two items that touch are taken for the front of a queue.
        let pitch = match leaders.get(1) {
            Some(second) if second.0 - to_go == spacing => spacing,
            _ => (length / count).max(spacing),
        };
        let flow = f64::from(slowest) / f64::from(pitch);
        Some(Traffic { first, to_go, speed: segments.speed(head), flow })
    }

    /// What a part's input belts bring, leaving out the one that ends with `except`.
    pub(super) fn other_feeds(&self, part: Site, except: SegmentId) -> impl Iterator<Item = Feed> {
        let feed = move |segment| {
            let Joint::Node(.., socket) = self.graph.path(segment).ahead else { return None };
            Some(self.traffic(segment)?.feed(self.inlet(part, socket)))
        };
        let mut inputs = self.belts_of(part, Flow::In);
        inputs.retain(|it| *it != except);
        // The order of a node's ports is its round-robin order, which changes with every item.
        inputs.sort_unstable_by_key(|&it| self.graph.path(it).ahead.node().map(|it| it.1.0));
        inputs.into_iter().filter_map(feed)
    }

    /// The segments by which items come into a part, or leave it.
    pub(super) fn belts_of(&self, part: Site, flow: Flow) -> SmallVec<[SegmentId; 4]> {
        let Some(address) = self.graph.address(part) else { return SmallVec::new() };
        let ports = self.state.shards[address.shard].nodes.get(address.handle).ports(Exits::ANY);
        let ports = ports.into_iter().filter(|it| it.0 == flow);
        ports.filter_map(|(_, port)| self.segment_at(address.shard, port)).collect()
    }

    /// Gives the machine at a site a [trial run](MachineState::trial), if there is one. Returns its
    /// state when it first holds up the first feed.
    pub(super) fn trial(&self, part: Site, feeds: &[Feed], drain: f64) -> Option<MachineState> {
        let address = self.graph.address(part)?;
        let shard = &self.state.shards[address.shard];
        let machine = match address.role() {
            Role::Station => &shard.nodes.stations[address.slot()].machine,
            Role::Processor => &shard.nodes.processors[address.slot()].machine,
            _ => return None,
        };
        machine.trial(&shard.segments, address.role() == Role::Station, feeds, drain)
    }
}
