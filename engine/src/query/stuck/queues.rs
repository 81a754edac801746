//! What lies ahead of a segment in its queue: the stop, the free length, and the inserters.
//!
//! Finding that out takes a walk to the queue's front. The result is memoised for each segment on
//! the way, so that all the tiles of a long queue share one walk.

use super::Mode;
use crate::base::geometry::Tile;
use crate::base::ids::{SegmentId, Socket};
use crate::base::item::Item;
use crate::base::memory::Map;
use crate::network::Network;
use crate::sim::segments::Grip;

/// What lies between a segment's end and the stop of its queue.
#[derive(Clone, Copy)]
pub(super) struct Ahead {
    /// The segment whose end is the stop.
    pub head: SegmentId,
    /// How far past the segment's end its front item could go if those ahead closed up.
    clearance: i64,
    /// The speed of the slowest belt, its own included.
    pub slowest: i32,
    /// The nearest segment ahead that has pickers.
    with_pickers: Option<SegmentId>,
}

/// An inserter that has an item to move off a segment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Picker {
    /// Where its grip ends.
    end: i32,
    pub tile: Tile,
    pub item: Item,
    /// The gaps that it and the segment's later pickers may have left in a creeping queue.
    gaps: i64,
}

pub(super) struct Queues<'a> {
    network: &'a Network,
    /// `None` in a ring that nothing stops.
    ahead: Map<(Mode, SegmentId), Option<Ahead>>,
    pickers: Map<(Mode, SegmentId), Vec<Picker>>,
}

impl<'a> Queues<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self { network, ahead: Map::default(), pickers: Map::default() }
    }

    /// Whether the item at an index of a segment is waiting. In a creeping queue it is if it has
    /// less than a spacing to go, which stays true while the queue moves up a place.
    pub fn waits(&mut self, mode: Mode, segment: SegmentId, index: usize) -> bool {
        let (segments, slot) = self.network.locate(segment);
        let distance = segments.distance(slot, index);
        let slack = self.place(mode, segment, index, distance) - i64::from(distance);
        slack < if mode == Mode::Creeping { segments.spacing().into() } else { 1 }
    }

    /// The room at a segment's start once its items and those ahead have closed up.
    pub fn packed_room(&mut self, mode: Mode, segment: SegmentId) -> i64 {
        let (segments, slot) = self.network.locate(segment);
        self.place(mode, segment, segments[slot].len(), 0)
    }

    /// Where the item at an index of a segment would stand in a packed queue. The gaps that pickers
    /// leave beyond the distance `from` count as filled.
    fn place(&mut self, mode: Mode, segment: SegmentId, index: usize, from: i32) -> i64 {
        let Some(ahead) = self.ahead(mode, segment) else { return i64::from(i32::MAX) };
        let pickers = self.pickers(mode, segment);
        let gaps = pickers.get(pickers.partition_point(|it| it.end < from)).map_or(0, |it| it.gaps);
        ahead.clearance + self.free_length(segment, index) - gaps
    }

    /// What is left of a segment's length once so many items are packed on it.
    fn free_length(&self, segment: SegmentId, items: usize) -> i64 {
        let (segments, slot) = self.network.locate(segment);
        i64::from(segments[slot].length()) - items as i64 * i64::from(segments.spacing())
    }

    pub fn ahead(&mut self, mode: Mode, start: SegmentId) -> Option<Ahead> {
        let network = self.network;
        let (mut walked, mut last) = (Vec::new(), start);
        let mut ahead = loop {
            if let Some(&known) = self.ahead.get(&(mode, last)) {
                break known;
            }
            if let Some(stop) = self.stop(mode, last) {
                self.ahead.insert((mode, last), Some(stop));
                break Some(stop);
            }
            walked.push(last);
            match network.graph.path(last).next().filter(|&next| next != start) {
                Some(next) => last = next,
                None => break None,
            }
        };
        for segment in walked.into_iter().rev() {
            ahead = ahead.map(|next| {
                let (segments, slot) = network.locate(segment);
                let has_pickers = !self.pickers(mode, last).is_empty();
                Ahead {
                    head: next.head,
                    clearance: self.packed_room(mode, last),
                    slowest: next.slowest.min(segments.speed(slot)),
                    with_pickers: has_pickers.then_some(last).or(next.with_pickers),
                }
            });
            self.ahead.insert((mode, segment), ahead);
            last = segment;
        }
        ahead
    }

    /// What lies ahead of a segment, if its own end stops the queue.
    fn stop(&mut self, mode: Mode, head: SegmentId) -> Option<Ahead> {
        let (segments, slot) = self.network.locate(head);
        let clearance = match segments.own_stop(slot) {
            Some(stop) => stop - segments.overhang(slot).unwrap_or(0),
            None if mode == Mode::Creeping && self.is_about_to_hold(head) => 0,
            None => return None,
        };
        let slowest = segments.speed(slot);
        Some(Ahead { head, clearance: clearance.into(), slowest, with_pickers: None })
    }

    /// Whether a segment ends at a processor that holds no item, but will hold up those that come.
    fn is_about_to_hold(&mut self, segment: SegmentId) -> bool {
        let network = self.network;
        let Some(site) = network.graph.path(segment).processor() else { return false };
        let feed = network.traffic(segment).map(|it| it.feed(network.inlet(site, Socket(0))));
        feed.is_some_and(|feed| {
            self.ahead(Mode::Standing, segment).is_none_or(|it| it.clearance > 0)
                && network.trial(site, &[feed], f64::INFINITY).is_some()
        })
    }

    /// The first picker of a queue whose grip ends beyond the distance `start` along a segment. It
    /// is given as a segment and an index in that segment's [`Self::pickers`].
    pub fn first_picker(
        &mut self,
        mode: Mode,
        segment: SegmentId,
        start: i32,
    ) -> Option<(SegmentId, usize)> {
        let index = self.pickers(mode, segment).partition_point(|it| it.end <= start);
        self.picker_from(mode, segment, index)
    }

    /// The picker at an index of a segment's list, or else the first further along the queue.
    pub fn picker_from(
        &mut self,
        mode: Mode,
        segment: SegmentId,
        index: usize,
    ) -> Option<(SegmentId, usize)> {
        match index < self.pickers(mode, segment).len() {
            true => Some((segment, index)),
            false => Some((self.ahead(mode, segment)?.with_pickers?, 0)),
        }
    }

    /// A segment's pickers, in order along the belt, and in reading order if they share a piece.
    pub fn pickers(&mut self, mode: Mode, segment: SegmentId) -> &[Picker] {
        let home = self.network.graph.path(segment).home;
        let shard = &self.network.state.shards[home.shard];
        let watchers = shard.segments.watchers(home.slot());
        if watchers.is_empty() {
            return &[];
        }
        self.pickers.entry((mode, segment)).or_insert_with(|| {
            let pickers = watchers.iter().filter(|it| !it.drops).filter_map(|it| {
                let grip = Grip::new(home.slot(), it.start, it.end);
                let item = shard.segments.find_item(grip, |item| shard.wants(it.inserter, item));
                let (item, gap) = match mode {
                    Mode::Standing => (item, 0),
                    Mode::Creeping => {
                        let held = shard.swinging_arm(it.inserter).and_then(|arm| arm.hand.first());
                        let load = i32::from(shard.hand_size(it.inserter));
                        (item.or(held), (load * shard.segments.spacing()).min(it.end - it.start))
                    }
                };
                let tile = shard.inserters.site(it.inserter).tile;
                Some(Picker { end: it.end, tile, item: item?, gaps: gap.into() })
            });
            let mut pickers: Vec<_> = pickers.collect();
            pickers.sort_unstable();
            for index in (1..pickers.len()).rev() {
                pickers[index - 1].gaps += pickers[index].gaps;
            }
            pickers
        })
    }
}
