//! `why_stuck`: follows a queue to its cause.
//!
//! This is a breadth-first search of a wait-for graph. For example, a queue waits for a machine,
//! which waits for room on its output belt, which has a dead end. If any branch can move, the queue
//! is at most giving way. Otherwise the most useful of the causes found is reported.

mod belts;
mod inserters;
mod parts;

use std::collections::VecDeque;

use crate::base::geometry::{Site, Tile};
use crate::base::ids::SegmentId;
use crate::base::item::Item;
use crate::base::memory::Set;
use crate::network::Network;
use crate::parts::machine::Inlet;
use crate::sim::segments::{MinRoom, Segments};

/// Where the cause of a queue is, and what it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stuck {
    /// A belt's tile, or the north-west tile of a larger part.
    pub tile: Tile,
    /// What holds items up there.
    pub reason: Reason,
}

/// What holds a queue up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The tile leads to nothing that takes items.
    DeadEnd,
    /// The part's power level is 0, or too low to move anything.
    NoPower,
    /// The machine has all that it will hold of the next item, or cannot be rid of what it has.
    MachineFull,
    /// The machine would not take the next item even if it were empty. A port needs credit.
    Unwanted,
    /// The connector's filter leaves the next item no way out.
    Filter,
    /// The queue waits for itself, round a cycle that passes this part.
    LockedLoop,
    /// The loop that this connector or inserter would put the next item on has no free place.
    FullLoop,
    /// The machine is at work, or the sink or inserter is held to its rate. This passes by itself.
    Busy,
    /// Other traffic has the right of way at this connector or inserter, or has its turn.
    GivesWay,
    /// The swinging inserter waits at its pickup for an item that it wants.
    NoItem,
}

/// Something that items wait for: a vertex of the wait-for graph.
#[derive(Clone, Copy)]
enum Dependency {
    /// The front of the queue on a piece, given as a segment and the distance at which the piece
    /// starts.
    Queue(SegmentId, i32),
    /// Room at the start of a chain.
    Entry(SegmentId, MinRoom),
    /// Room for the processor at the end of a segment to place an item.
    Outlet(SegmentId),
    /// A part that has to take this item.
    Taker(Site, Item, Inlet),
    /// A part that has to pass on its next item.
    Giver(Site),
    /// An inserter that has to move this item.
    Inserter(Tile, Item),
}

/// The state of one search. It stops as soon as it finds a way for items to flow.
struct Search<'a> {
    network: &'a Network,
    /// The next tick.
    tick: u64,
    frontier: VecDeque<Dependency>,
    /// The queues, givers and inserters that have been followed.
    seen: Set<(Site, Option<SegmentId>)>,
    /// Whether a queue counts as waiting even while it moves up a place, as it does before a slow
    /// machine.
    is_lenient: bool,
    flows: bool,
    causes: Vec<Stuck>,
    /// The dead ends of belts that inserters take from. These are usually intended, so they lose
    /// ties with other causes.
    inserter_ends: Vec<Stuck>,
}

impl Network {
    /// `part` is the north-west tile of the part that covers the tile.
    pub fn why_stuck(&self, (tile, part): (Tile, Tile)) -> Option<Stuck> {
        let tick = self.state.shards.tick();
        let search = |is_lenient| self.search((tile, part), tick, is_lenient);
        search(false).or_else(|| search(true).filter(|stuck| stuck.reason == Reason::Busy))
    }

    fn search(&self, (tile, part): (Tile, Tile), tick: u64, is_lenient: bool) -> Option<Stuck> {
        let mut frontier = Vec::new();
        for (segment, start, indices) in self.pieces_on(tile) {
            let (segments, slot) = self.locate(segment);
            if segments.speed(slot) == 0 {
                return Some(Stuck { tile, reason: Reason::NoPower });
            }
            let waits = if is_lenient { Segments::is_in_line } else { Segments::is_stuck };
            if !indices.is_empty() && waits(segments, slot, indices.start) {
                frontier.push(Dependency::Queue(segment, start));
            }
        }
        frontier.extend(Site::both(part).map(Dependency::Giver));
        if let Some((shard, slot)) = self.inserter(tile) {
            if !shard.inserters[slot].state.limiter.is_earning(&shard.segments.clocks) {
                return Some(Stuck { tile, reason: Reason::NoPower });
            }
            let wanted = shard.item_to_drop(slot).or(shard.find_item(slot, tick + 1, |_| true));
            match shard.swinging_arm(slot) {
                Some(_) if shard.can_move(slot, tick + 1) => return None,
                Some(_) if wanted.is_none() => return Some(Stuck { tile, reason: Reason::NoItem }),
                _ => {}
            }
            frontier.extend(wanted.map(|item| Dependency::Inserter(tile, item)));
        }
        frontier.into_iter().find_map(|dependency| {
            let search = |next| {
                let (frontier, (seen, flows, causes, inserter_ends)) =
                    ([dependency].into(), Default::default());
                let (network, tick) = (self, tick + 1);
                Search { network, tick, frontier, seen, is_lenient, flows, causes, inserter_ends }
                    .follow(next)
            };
            match search(VecDeque::pop_front)? {
                // A breadth-first search also meets a part twice where two branches rejoin, which
                // need not be on the cycle. So search again, depth first.
                Stuck { reason: Reason::LockedLoop, .. } => search(VecDeque::pop_back),
                cause => Some(cause),
            }
        })
    }
}

impl Search<'_> {
    fn follow(
        mut self,
        next: fn(&mut VecDeque<Dependency>) -> Option<Dependency>,
    ) -> Option<Stuck> {
        while let Some(dependency) = next(&mut self.frontier).filter(|_| !self.flows) {
            match dependency {
                Dependency::Queue(segment, start) => self.queue(segment, start),
                Dependency::Entry(segment, min_room) => self.entry(segment, min_room),
                Dependency::Outlet(segment) => self.outlet(segment),
                Dependency::Taker(part, item, inlet) => self.taker(part, item, inlet),
                Dependency::Giver(part) => self.giver(part),
                Dependency::Inserter(tile, item) => self.inserter(tile, item),
            }
        }
        // A cause that passes by itself explains a queue best. A cycle ranks last, since it is
        // locked only if it has no way out.
        let rank = |cause: &&Stuck| match cause.reason {
            Reason::GivesWay => 0,
            Reason::Busy => 1,
            Reason::LockedLoop => 3,
            _ => 2,
        };
        let causes = self.causes.iter().chain(&self.inserter_ends);
        let causes = causes.filter(|it| self.flows == (it.reason == Reason::GivesWay));
        causes.min_by_key(rank).copied()
    }

    fn blame(&mut self, at: impl Into<Site>, reason: Reason) {
        self.causes.push(Stuck { tile: at.into().tile, reason });
    }

    fn is_new(&mut self, tile: Site, segment: Option<SegmentId>) -> bool {
        let is_new = self.seen.insert((tile, segment));
        if !is_new {
            self.blame(tile, Reason::LockedLoop);
        }
        is_new
    }
}
