//! The steps of the `why_stuck` search that look at belts and connectors.
//!
//! A queue is followed to its front item, and from there to whatever that item waits for: a part,
//! or room on a connector's outputs. The steps for parts are in [`parts`](super::parts).

use std::iter::successors;

use super::{Dependency, Reason, Search, Stuck};
use crate::base::geometry::{Site, Tile};
use crate::base::ids::{SegmentId, ShardId, Socket};
use crate::base::item::Item;
use crate::graph::{Joint, piece_at};
use crate::network::Network;
use crate::sim::nodes::Connector;
use crate::sim::segments::{Grip, MinRoom, Segments};

impl Search<'_> {
    /// Follows a queue to its front, from the piece that starts at distance `start` along `tail`.
    pub(super) fn queue(&mut self, tail: SegmentId, start: i32) {
        let (network, (segments, slot)) = (self.network, self.network.locate(tail));
        let slot = segments.head_of_queue(slot);
        let (head, before) = (segments.id(slot), self.frontier.len());
        let ahead = |&it: &_| network.graph.path(it).next().filter(|_| it != head);
        for segment in successors(Some(tail), ahead) {
            self.inserters_at(segment, if segment == tail { start } else { 0 });
        }
        let has_inserters = self.frontier.len() > before;

        let path = network.graph.path(head);
        let tile = path.last_piece().site();
        if segments.speed(slot) == 0 {
            return self.blame(tile, Reason::NoPower);
        }
        if let (Some(_), Some(next)) = (segments.overhang(slot), path.next()) {
            return self.blame(network.graph.path(next).legs[0].tile, Reason::NoPower);
        }
        let waits = if self.is_lenient { Segments::is_in_line } else { Segments::is_queued };
        let Some(first) = segments.first_occupied(slot).filter(|&it| waits(segments, it, 0)) else {
            return self.flows = true;
        };
        if !self.is_new(tile, Some(head)) {
            return;
        }
        let item = segments.first_item(first);
        match path.ahead {
            Joint::None if has_inserters => {
                self.inserter_ends.push(Stuck { tile: tile.tile, reason: Reason::DeadEnd })
            }
            Joint::None => self.blame(tile, Reason::DeadEnd),
            Joint::Segment(_) => self.taker(tile, item, network.inlet(tile, Socket(0))),
            Joint::Node(tile, lane, socket) => {
                let part = Site { tile, lane };
                match network.connector(part) {
                    Some(it) => self.connector(part, it, socket, item),
                    None => self.taker(part, item, network.inlet(part, socket)),
                }
            }
        }
    }

    /// Follows the queue that is at a distance along a segment.
    fn queue_at(&mut self, segment: SegmentId, distance: i32) {
        self.queue(segment, distance - piece_at(self.network.graph.path(segment).legs, distance).1);
    }

    pub(super) fn entry(&mut self, entry: SegmentId, min_room: MinRoom) {
        let (segments, slot) = self.network.locate(entry);
        if segments.speed(slot) == 0 {
            self.blame(self.network.graph.path(entry).legs[0].tile, Reason::NoPower);
        } else if segments.is_closed_when_packed(slot, min_room)
            || (self.is_lenient && segments.packed_room(slot) <= segments.spacing())
        {
            self.queue(entry, 0);
        } else {
            self.flows = true;
        }
    }

    pub(super) fn outlet(&mut self, segment: SegmentId) {
        let (network, (segments, slot)) = (self.network, self.network.locate(segment));
        let Some((slot, distance)) = segments.outlet(slot) else {
            return self.blame(network.graph.path(segment).last_piece().tile, Reason::MachineFull);
        };
        if segments.speed(slot) == 0 && segments.standing_room(slot) < distance {
            self.blame(network.graph.path(segments.id(slot)).legs[0].tile, Reason::NoPower);
        } else if segments.packed_room(slot) < distance {
            self.queue_at(segments.id(slot), distance);
        } else {
            self.flows = true;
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
        let Some((segment, index)) = network.in_the_way(grip) else { return self.flows = true };
        let (segments, slot) = network.locate(segment);
        let distance = segments.distance(slot, index);
        if segments.speed(slot) == 0 {
            self.blame(tile_at(segment, distance), Reason::NoPower);
        } else if segments.is_stuck(slot, index) {
            self.queue_at(segment, distance);
        } else {
            self.blame(inserter, Reason::GivesWay);
            self.flows = true;
        }
    }

    fn connector(
        &mut self,
        tile: Site,
        (shard, connector): (ShardId, &Connector),
        from: Socket,
        item: Item,
    ) {
        let network = self.network;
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
            return self.blame(tile, reason);
        }

        let at = |side| network.segment_at(shard, connector.port(side));
        let opens = |entry| {
            let (segments, slot) = network.locate(entry);
            let floor = connector.min_room_for(from).units(segments.spacing());
            segments.speed(slot) > 0 && segments.standing_room(slot) + segments.speed(slot) > floor
        };
        let is_near = |exit| {
            let (segments, slot) = network.locate(exit);
            segments.count_beyond(slot, segments[slot].length() - segments.speed(slot)) > 0
        };
        let mut rivals = connector.prefer_in().iter().filter(|&side| side != from).filter_map(at);
        if connector.inputs().has_several()
            && (!allowed.iter().filter_map(at).any(opens) || rivals.any(is_near))
        {
            self.blame(tile, Reason::GivesWay);
        }
        let entries = allowed.iter().filter_map(at);
        self.frontier
            .extend(entries.map(|entry| Dependency::Entry(entry, connector.min_room_for(from))));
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
