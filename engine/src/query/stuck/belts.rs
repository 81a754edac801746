//! The steps of the `why_stuck` search that look at belts and connectors.
//!
//! A queue is followed to its front item, and from there to whatever that item waits for: a part,
//! or room on a connector's outputs. The steps for parts are in [`parts`](super::parts).

use std::iter::{once, successors};

use smallvec::SmallVec;

use super::graph::Rank;
use super::pace::Traffic;
use super::{Dependency, Mode, Reason, Search, Stuck};
use crate::base::geometry::{Site, Tile};
use crate::base::ids::{SegmentId, ShardId, Socket};
use crate::graph::{Joint, piece_at};
use crate::network::Network;
use crate::parts::machine::Feed;
use crate::sim::nodes::Connector;
use crate::sim::segments::{Grip, MinRoom};

impl Search<'_, '_> {
    /// Follows a queue to its front and its pickers, from the piece that starts at distance `start`
    /// along `tail`.
    pub(super) fn queue(&mut self, tail: SegmentId, start: i32) {
        let Some(head) = self.queues.ahead(self.mode, tail).map(|it| it.head) else {
            return self.graph.flow();
        };
        let picker = self.queues.first_picker(self.mode, tail, start);
        let (path, (segments, slot)) = (self.network.graph.path(head), self.network.locate(head));
        let is_dead_end = path.ahead == Joint::None && segments.speed(slot) > 0;
        if picker.is_some() && is_dead_end && !self.front_is_moving(head) {
            let cause = Stuck { tile: path.last_piece().tile, reason: Reason::DeadEnd };
            self.graph.blame(cause, Rank::Intended);
        } else {
            self.graph.wait_for(Dependency::Front(head));
        }
        if let Some((segment, index)) = picker {
            self.graph.wait_for(Dependency::Pickers(segment, index));
        }
    }

    pub(super) fn pickers(&mut self, segment: SegmentId, index: usize) {
        let picker = self.queues.pickers(self.mode, segment)[index];
        self.graph.wait_for(Dependency::Inserter(picker.tile, picker.item, false));
        if let Some((segment, index)) = self.queues.picker_from(self.mode, segment, index + 1) {
            self.graph.wait_for(Dependency::Pickers(segment, index));
        }
    }

    /// Whether a queue that should be standing has yet to reach its stop.
    fn front_is_moving(&self, head: SegmentId) -> bool {
        self.mode == Mode::Standing && self.network.traffic(head).is_none_or(|it| it.to_go > 0)
    }

    pub(super) fn front(&mut self, head: SegmentId) {
        let (network, (segments, slot)) = (self.network, self.network.locate(head));
        let path = network.graph.path(head);
        let site = path.last_piece().site();
        if segments.speed(slot) == 0 {
            return self.blame(site, Reason::NoPower);
        }
        let is_barred = segments.own_stop(slot).is_some() && segments.overhang(slot).is_some();
        if let Some(next) = path.next().filter(|_| is_barred) {
            return self.blame(network.graph.path(next).legs[0].tile, Reason::NoPower);
        }
        self.graph.locate(site.tile);
        match (path.ahead, network.traffic(head)) {
            _ if self.front_is_moving(head) => self.graph.flow(),
            (Joint::None, _) => self.blame(site, Reason::DeadEnd),
            (_, None) => self.graph.flow(),
            (Joint::Segment(_), Some(traffic)) => {
                let feed = traffic.feed(network.inlet(site, Socket(0)));
                // A processor that holds an item needs no trial.
                let coming = segments.own_stop(slot).is_none().then_some(feed);
                self.taker(site, feed.item, feed.inlet, coming.as_slice())
            }
            (Joint::Node(tile, lane, socket), Some(traffic)) => {
                let part = Site { tile, lane };
                if let Some(connector) = network.connector(part) {
                    return self.connector(part, connector, socket, traffic);
                }
                // This bounds the work for each belt of a part that has very many.
                const MOST_FEEDS: usize = 16;
                let feed = traffic.feed(network.inlet(part, socket));
                let feeds = once(feed).chain(network.other_feeds(part, head)).take(MOST_FEEDS);
                self.taker(part, feed.item, feed.inlet, &feeds.collect::<SmallVec<[Feed; 4]>>())
            }
        }
    }

    /// Waits for the queue that is at a distance along a segment.
    fn wait_for_queue_at(&mut self, segment: SegmentId, distance: i32) {
        let start = distance - piece_at(self.network.graph.path(segment).legs, distance).1;
        self.graph.wait_for(Dependency::Queue(segment, start));
    }

    /// Whether a queue reaches back to the start of a chain.
    pub(super) fn is_backed_up(&mut self, entry: SegmentId, min_room: MinRoom) -> bool {
        let (segments, slot) = self.network.locate(entry);
        let room = self.queues.packed_room(self.mode, entry);
        match self.mode {
            Mode::Creeping => room <= segments.spacing().into(),
            Mode::Standing => segments.is_closed_when_packed(slot, room, min_room),
        }
    }

    /// How many places a tick a chain can carry off from its start.
    pub(super) fn capacity(&mut self, entry: SegmentId) -> f64 {
        let speed = self.queues.ahead(Mode::Standing, entry).map_or(0, |it| it.slowest);
        f64::from(speed) / f64::from(self.network.state.shards.spacing())
    }

    pub(super) fn entry(&mut self, entry: SegmentId, min_room: MinRoom) {
        let (segments, slot) = self.network.locate(entry);
        if segments.speed(slot) == 0 {
            self.blame(self.network.graph.path(entry).legs[0].tile, Reason::NoPower);
        } else if self.is_backed_up(entry, min_room) {
            self.graph.wait_for(Dependency::Queue(entry, 0));
        } else {
            self.graph.flow();
        }
    }

    pub(super) fn outlet(&mut self, segment: SegmentId) {
        let (network, (segments, slot)) = (self.network, self.network.locate(segment));
        let Some((slot, distance)) = segments.outlet(slot) else {
            return self.blame(network.graph.path(segment).last_piece().tile, Reason::MachineFull);
        };
        let outlet = segments.id(slot);
        let margin = if self.mode == Mode::Creeping { segments.spacing() } else { 0 };
        if segments.speed(slot) == 0 && segments.standing_room(slot) < distance {
            self.blame(network.graph.path(outlet).legs[0].tile, Reason::NoPower);
        } else if self.queues.packed_room(self.mode, outlet) < (distance + margin).into() {
            self.wait_for_queue_at(outlet, distance);
        } else {
            self.graph.flow();
        }
    }

    /// Follows the item that keeps an inserter from dropping another.
    pub(super) fn gap(&mut self, inserter: Tile, grip: Grip<SegmentId>) {
        let network = self.network;
        let tile_at =
            |segment, distance| piece_at(network.graph.path(segment).legs, distance).0.tile;
        let (segments, slot) = network.locate(grip.segment);
        if segments.speed(slot) == 0 {
            return self.blame(tile_at(grip.segment, grip.end), Reason::NoPower);
        }
        let Some((segment, index)) = network.in_the_way(grip) else { return self.graph.flow() };
        let (segments, slot) = network.locate(segment);
        let distance = segments.distance(slot, index);
        if segments.speed(slot) == 0 {
            return self.blame(tile_at(segment, distance), Reason::NoPower);
        }
        self.graph.contest(inserter, f64::INFINITY);
        match self.queues.waits(self.mode, segment, index) {
            true => self.wait_for_queue_at(segment, distance),
            false => self.graph.flow(),
        }
    }

    fn connector(
        &mut self,
        site: Site,
        (shard, connector): (ShardId, &Connector),
        from: Socket,
        traffic: Traffic,
    ) {
        let (network, item) = (self.network, traffic.first.item());
        let free_places = connector
            .membership()
            .map_or(0, |it| network.state.shards[shard].loops.free_places(it.id));
        let allowed = connector.allowed(from, item, free_places);
        if allowed.is_empty() {
            let reason = match connector.allowed(from, item, 1).is_empty() {
                _ if connector.outputs().is_empty() => Reason::DeadEnd,
                true => Reason::Filter,
                false => Reason::FullLoop,
            };
            return self.blame(site, reason);
        }

        let at = |side| network.segment_at(shard, connector.port(side));
        let min_room = connector.min_room_for(from);
        let others = || connector.inputs().iter().filter(|&side| side != from);
        let demand = match self.mode {
            Mode::Creeping => {
                let rival_flow = |side| {
                    let traffic = network.traffic(at(side)?)?;
                    let its_own = connector.allowed(side, traffic.first.item(), free_places);
                    (!(its_own & allowed).is_empty()).then_some(traffic.flow)
                };
                let rivals: f64 = others().filter_map(rival_flow).sum();
                let has_rivals = rivals > 0.0 && !connector.prefer_in().contains(from);
                has_rivals.then_some(traffic.flow + rivals)
            }
            Mode::Standing => {
                let opens = |entry| {
                    let (segments, slot) = network.locate(entry);
                    let (speed, floor) = (segments.speed(slot), min_room.units(segments.spacing()));
                    speed > 0 && segments.standing_room(slot) + speed > floor
                };
                let is_near = |exit| {
                    let (segments, slot) = network.locate(exit);
                    segments.count_beyond(slot, segments[slot].length() - segments.speed(slot)) > 0
                };
                let mut rivals = others().filter(|&it| connector.prefer_in().contains(it));
                let must_wait = !allowed.iter().filter_map(at).any(opens)
                    || rivals.any(|side| at(side).is_some_and(is_near));
                (connector.inputs().has_several() && must_wait).then_some(f64::INFINITY)
            }
        };
        if let Some(demand) = demand {
            self.graph.contest(site.tile, demand);
        }
        for entry in allowed.iter().filter_map(at) {
            let capacity = self.capacity(entry);
            self.graph.wait_for_output(Dependency::Entry(entry, min_room), capacity);
        }
    }
}

impl Network {
    /// The item that blocks an inserter's drop, as its segment and its index there. This is the
    /// item ahead of the drop point if that is too near, and otherwise the item behind.
    fn in_the_way(
        &self,
        Grip { segment, start, end, squeezes, .. }: Grip<SegmentId>,
    ) -> Option<(SegmentId, usize)> {
        // How many segments to search each way. A spacing spans at most two, and a processor keeps
        // its items for half a tile beyond its segment.
        const NEAR: usize = 4;
        let (segments, slot) = self.locate(segment);
        let short = match squeezes {
            true => segments.window_start(start, end, segments.speed(slot)),
            false => (end - segments.speed(slot)).max(start),
        };
        let ahead = successors(Some((slot, 0)), |&(slot, start)| {
            Some((segments[slot].next()?, start + segments[slot].length()))
        });
        let behind = successors(Some((slot, 0)), |&(slot, start)| {
            segments[slot].previous().map(|it| (it, start - segments[it].length()))
        });
        let near = || {
            let near = ahead.clone().take(NEAR).chain(behind.clone().take(NEAR));
            near.map(|(slot, start)| (slot, start, segments.count_beyond(slot, short - start)))
        };
        let leaders = near().filter_map(|(slot, start, count)| {
            Some((start + segments.distance(slot, count.checked_sub(1)?), slot, count - 1))
        });
        let followers = near().filter_map(|(slot, start, count)| {
            let index = (count..segments[slot].len()).next()?;
            Some((start + segments.distance(slot, index), slot, index))
        });
        let leader = leaders.min_by_key(|it| it.0).filter(|it| it.0 - segments.spacing() <= short);
        let found = leader.or_else(|| followers.max_by_key(|it| it.0));
        found.map(|(_, slot, index)| (segments.id(slot), index))
    }
}
