//! `why_stuck`: follows a queue to its cause.
//!
//! This is a search of a wait-for graph. For example, a queue waits for a machine, which waits for
//! room on its output belt, which has a dead end. If any branch can move, the queue is at most
//! giving way. Otherwise the most useful of the causes found is reported. All the tiles that are
//! asked about share one graph, so each part is looked at once.

mod belts;
mod graph;
mod inserters;
mod pace;
mod parts;
mod queues;

use crate::base::geometry::{Site, Tile};
use crate::base::ids::SegmentId;
use crate::base::item::Item;
use crate::network::Network;
use crate::parts::machine::{Exits, Feed, Inlet};
use crate::sim::segments::MinRoom;

use graph::{Rank, WaitGraph};
use queues::Queues;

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

/// Which items count as waiting. A queue is searched in the first mode, and then in the second if
/// that gives no answer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mode {
    /// Those of a queue that moves up now and then, as it does before a slow machine. A part holds
    /// such a queue up if it cannot keep pace with it, even in a tick in which it takes an item.
    Creeping,
    /// Those that cannot move in the next tick.
    Standing,
}

impl Mode {
    /// Whether a search in this mode may give a reason. The others promise that the items stand.
    fn reports(self, reason: Reason) -> bool {
        self == Self::Standing
            || matches!(reason, Reason::Busy | Reason::GivesWay | Reason::MachineFull)
    }
}

/// Something that items wait for: a vertex of the wait-for graph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Dependency {
    /// The queue on a piece, given as a segment and the distance at which the piece starts.
    Queue(SegmentId, i32),
    /// Whatever stops the front item of a queue, at the end of this segment.
    Front(SegmentId),
    /// The inserters that take from a queue, from the one at this index of a segment's list on.
    Pickers(SegmentId, usize),
    /// Room at the start of a chain.
    Entry(SegmentId, MinRoom),
    /// Room for the processor at the end of a segment to place an item.
    Outlet(SegmentId),
    /// A part that has to take this item at a contact.
    Taker(Site, Item, Inlet, Backlog),
    /// A part that has to pass on its next item, or else the one that a trial run says it will
    /// have.
    Giver(Site, Option<(Item, Exits)>),
    /// An inserter that has to move this item.
    Inserter(Tile, Item, Backlog),
}

/// Whether more items are known to be waiting behind one.
type Backlog = bool;

/// Builds the wait-for graph of one mode.
struct Search<'a, 'b> {
    network: &'a Network,
    queues: &'b mut Queues<'a>,
    mode: Mode,
    /// The next tick.
    tick: u64,
    graph: WaitGraph<Dependency>,
}

impl Network {
    /// The cause of the queue on each of some tiles. With each tile comes the north-west tile of
    /// the part that covers it. A place that is `None` has no part, and so no cause.
    pub fn why_stuck(
        &self,
        places: impl Iterator<Item = Option<(Tile, Tile)>>,
        out: &mut Vec<Option<Stuck>>,
    ) {
        out.clear();
        let (mut queues, mut questions) = (Queues::new(self), Vec::new());
        for (index, place) in places.enumerate() {
            let mut ask = |subject| questions.push((index, subject, None));
            out.push(place.and_then(|place| self.subjects_on(place, &mut ask)));
        }
        for mode in [Mode::Creeping, Mode::Standing] {
            let (tick, graph) = (self.state.shards.tick() + 1, WaitGraph::default());
            let mut search = Search { network: self, queues: &mut queues, mode, tick, graph };
            let open = questions.iter_mut().filter(|(.., answer)| answer.is_none());
            let roots: Vec<_> =
                open.filter_map(|(_, it, answer)| Some((search.add_root(*it)?, answer))).collect();
            let causes = search.run();
            for (root, answer) in roots {
                *answer = causes[root].filter(|it| mode.reports(it.reason));
            }
        }
        for (index, _, answer) in questions {
            out[index] = out[index].or(answer);
        }
    }

    /// Calls `ask` with each thing on a tile that may be stuck, in the order in which their answers
    /// count. Returns the cause instead, if that needs no search.
    fn subjects_on(
        &self,
        (tile, part): (Tile, Tile),
        ask: &mut dyn FnMut(Subject),
    ) -> Option<Stuck> {
        if let Some((shard, slot)) = self.inserter(tile) {
            if !shard.inserters[slot].state.limiter.is_earning(&shard.segments.clocks) {
                return Some(Stuck { tile, reason: Reason::NoPower });
            }
            let tick = self.state.shards.tick() + 1;
            let swings = shard.swinging_arm(slot).is_some();
            match shard.item_to_drop(slot).or(shard.find_item(slot, tick, |_| true)) {
                _ if swings && shard.can_move(slot, tick) => {}
                Some(item) => ask(Subject::Part(Dependency::Inserter(tile, item, false))),
                None => return swings.then_some(Stuck { tile, reason: Reason::NoItem }),
            }
            return None;
        }
        for (segment, start, indices) in self.pieces_on(tile) {
            let (segments, slot) = self.locate(segment);
            if segments.speed(slot) == 0 {
                return Some(Stuck { tile, reason: Reason::NoPower });
            }
            if !indices.is_empty() {
                ask(Subject::Item { segment, start, index: indices.start });
            }
        }
        for site in Site::both(part).into_iter().filter(|&it| self.node(it).is_some()) {
            ask(Subject::Part(Dependency::Giver(site, None)));
        }
        None
    }
}

/// Something on a tile that may be stuck.
#[derive(Clone, Copy)]
enum Subject {
    /// The item at an index of a segment, which is the first on the piece that begins at `start`.
    Item {
        segment: SegmentId,
        start: i32,
        index: usize,
    },
    Part(Dependency),
}

impl Search<'_, '_> {
    /// Adds the vertex for a subject, unless it is an item that is not waiting.
    fn add_root(&mut self, subject: Subject) -> Option<usize> {
        let dependency = match subject {
            Subject::Item { segment, start, index } => {
                let waits = self.queues.waits(self.mode, segment, index);
                waits.then_some(Dependency::Queue(segment, start))?
            }
            Subject::Part(dependency) => dependency,
        };
        Some(self.graph.add(dependency))
    }

    /// Follows all that the roots wait for, and returns the cause for each vertex.
    fn run(mut self) -> Vec<Option<Stuck>> {
        while let Some(dependency) = self.graph.visit_next() {
            match dependency {
                Dependency::Queue(segment, start) => self.queue(segment, start),
                Dependency::Front(segment) => self.front(segment),
                Dependency::Pickers(segment, index) => self.pickers(segment, index),
                Dependency::Entry(segment, min_room) => self.entry(segment, min_room),
                Dependency::Outlet(segment) => self.outlet(segment),
                Dependency::Taker(part, item, inlet, backlog) => {
                    // A contact passes an item a tick.
                    let feed = backlog.then_some(Feed { item, inlet, due: 0.0, period: 1.0 });
                    self.taker(part, item, inlet, feed.as_slice())
                }
                Dependency::Giver(part, expected) => self.giver(part, expected),
                Dependency::Inserter(tile, item, backlog) => self.inserter(tile, item, backlog),
            }
        }
        self.graph.causes()
    }

    fn blame(&mut self, at: impl Into<Site>, reason: Reason) {
        let rank = if reason == Reason::Busy { Rank::Passing } else { Rank::Lasting };
        self.graph.blame(Stuck { tile: at.into().tile, reason }, rank);
    }
}
