//! The Reach and Hand over steps: belts move, and nodes take and give items.
//!
//! Nodes may have their turns in any order. Those that take go before those that give, so that a
//! full chain has mostly been taken from before its source looks for room.

use super::prefetch::{Depth, for_each_prefetched};
use super::shards::Shards;
use crate::base::geometry::Site;
use crate::base::ids::{Handle, Role, Slot};
use crate::graph::Graph;
use crate::sim::kernel::{Kernels, prefetch};
use crate::sim::loops::Loops;
use crate::sim::nodes::{
    Connector, LoopTraffic, Nodes, SegmentAccess, SegmentRef, Sink, Source, Station,
};
use crate::sim::reports::Reports;
use crate::sim::segments::Segments;
use crate::sim::shard::{Lists, Shard};
use crate::sim::table::Table;
use crate::sim::timers::{DueList, NEVER, Ticks};

/// Returns how many records had a turn.
pub(super) fn step_shard(shard: &mut Shard, kernels: &Kernels) -> usize {
    shard.find_holds();
    let Shard { id, segments, nodes, loops, reports, scratch, .. } = shard;
    segments.begin_tick(id.index().wrapping_mul(4099), kernels);
    scratch.0.holds.drain(..).for_each(|hold| segments.hold(hold, kernels));
    let reached = reach(segments, &mut scratch.0.due, kernels);
    let turns = run_nodes(segments, nodes, loops, reports, &mut scratch.0, kernels);
    // Cross now, while the segments are still in cache. Border nodes may let a few more items cross
    // later.
    reached + turns + cross(segments)
}

/// As [`step_shard`] for the border shard, once all the others have had theirs.
pub(super) fn step_border(graph: &Graph, shards: &mut Shards, kernels: &Kernels) -> usize {
    let (mut access, nodes, reports, lists) = shards.lend_border(graph);
    access.begin_tick(kernels);
    // The border shard has no connector that is on a loop.
    let loops = &mut Loops::default();
    run_nodes(&mut access, nodes, loops, reports, lists, kernels)
}

/// Looks at the segments whose front item may pass their end, or catch up with another.
fn reach(segments: &mut Segments, list: &mut DueList, kernels: &Kernels) -> usize {
    let due = segments.timers.take_due(Role::Segment, kernels, list);
    // Slots mostly rise along a chain, and a segment is limited by those ahead of it.
    due.reverse();
    for_each_prefetched(
        segments,
        due,
        #[inline(always)]
        |segments: &Segments, slot, depth| match depth {
            Depth::Record => segments.prefetch(slot),
            Depth::Neighbours => segments.prefetch_neighbours(slot),
            Depth::Items => {}
        },
        Segments::reach,
    );
    due.len()
}

/// Moves items past the ends of segments. Returns how many segments had any.
#[inline(never)]
pub(super) fn cross(segments: &mut Segments) -> usize {
    let mut count = 0;
    loop {
        let list = segments.take_transfers();
        for_each_prefetched(
            segments,
            &list,
            #[inline(always)]
            |segments, slot, depth| match depth {
                Depth::Record => segments.prefetch(slot),
                Depth::Neighbours => segments.prefetch_neighbours(slot),
                Depth::Items => segments.prefetch_transfer(slot),
            },
            Segments::cross_front,
        );
        let crossed = list.len();
        segments.return_transfers(list);
        if crossed == 0 {
            return count;
        }
        count += crossed;
    }
}

fn run_nodes<A: SegmentAccess>(
    access: &mut A,
    nodes: &mut Nodes,
    loops: &mut Loops,
    reports: &mut Reports,
    lists: &mut Lists,
    kernels: &Kernels,
) -> usize {
    let due = access.home().timers.take_due(Role::Sink, kernels, &mut lists.due);
    let mut work = run_due(access, &mut nodes.sinks, reports, due);

    let due = access.home().timers.take_due(Role::Connector, kernels, &mut lists.due);
    work += run_due(access, &mut nodes.connectors, reports, due);
    if !loops.is_empty() {
        let on_loops = due.iter().filter_map(|&slot| {
            let connector =
                nodes.connectors.get(Slot(slot)).filter(|it| it.membership().is_some())?;
            Some((connector.admitted_at(), nodes.connectors.site(Slot(slot)), Slot(slot)))
        });
        lists.claims.extend(on_loops);
        share_out_loops(access, &mut nodes.connectors, loops, reports, lists);
    }

    let due = access.home().timers.take_due(Role::Station, kernels, &mut lists.due);
    work += run_due(access, &mut nodes.stations, reports, due);
    let due = access.home().timers.take_due(Role::Source, kernels, &mut lists.due);
    work + run_due(access, &mut nodes.sources, reports, due)
}

/// A sort of node that has its turn in the Hand over step.
trait HandsOver {
    const ROLE: Role;

    /// Prefetches what its turn will most likely touch.
    fn prefetch(&self, access: &impl SegmentAccess, depth: Depth);

    /// Returns the fewest ticks until it needs another turn.
    fn run(
        &mut self,
        access: &mut impl SegmentAccess,
        me: (Handle, &Site),
        reports: &mut Reports,
    ) -> Ticks;
}

/// Gives some nodes of one sort their turns, and returns how many they were.
#[inline(never)]
fn run_due<A: SegmentAccess, N: HandsOver>(
    access: &mut A,
    nodes: &mut Table<N>,
    reports: &mut Reports,
    due: &[u32],
) -> usize {
    for_each_prefetched(
        &mut (access, nodes),
        due,
        #[inline(always)]
        |(access, nodes), slot, depth| match depth {
            Depth::Record => nodes.prefetch(slot),
            _ => {
                if let Some(node) = nodes.get(slot) {
                    node.prefetch(*access, depth);
                }
            }
        },
        #[inline(always)]
        |(access, nodes), slot| {
            if let Some((node, site)) = nodes.get_with_site(slot) {
                let ticks = node.run(*access, (Handle::new(N::ROLE, slot), site), reports);
                access.home().timers.sleep(N::ROLE, slot, ticks);
            }
        },
    );
    due.len()
}

/// Prefetches a segment, or at the next depth, what a node will take from it or give to it.
#[inline(always)]
fn prefetch_port(access: &impl SegmentAccess, port: SegmentRef, is_input: bool, depth: Depth) {
    let (segments, slot) = access.peek(port);
    match depth {
        Depth::Items if is_input => segments.prefetch_exit(slot),
        Depth::Items => segments.prefetch_entry(slot),
        _ => segments.prefetch(slot),
    }
}

impl HandsOver for Sink {
    const ROLE: Role = Role::Sink;

    #[inline(always)]
    fn prefetch(&self, access: &impl SegmentAccess, depth: Depth) {
        if let Depth::Neighbours = depth {
            self.intake.prefetch_counts();
        }
        self.inputs.visit_first(
            #[inline(always)]
            |port| prefetch_port(access, port, true, depth),
        );
    }

    #[inline(always)]
    fn run(
        &mut self,
        access: &mut impl SegmentAccess,
        me: (Handle, &Site),
        reports: &mut Reports,
    ) -> Ticks {
        self.turn(access, me, reports)
    }
}

impl HandsOver for Source {
    const ROLE: Role = Role::Source;

    #[inline(always)]
    fn prefetch(&self, access: &impl SegmentAccess, depth: Depth) {
        match depth {
            Depth::Items => self.feed.prefetch_item(),
            _ => self.feed.prefetch_spec(),
        }
        self.outputs.visit_first(
            #[inline(always)]
            |port| prefetch_port(access, port, false, depth),
        );
    }

    #[inline(always)]
    fn run(
        &mut self,
        access: &mut impl SegmentAccess,
        (me, _): (Handle, &Site),
        reports: &mut Reports,
    ) -> Ticks {
        self.turn(access, me, reports)
    }
}

impl HandsOver for Station {
    const ROLE: Role = Role::Station;

    #[inline(always)]
    fn prefetch(&self, access: &impl SegmentAccess, depth: Depth) {
        // Its belts are behind a pointer, so their segments come a step later than other nodes'.
        match (depth, self.belts.as_deref()) {
            (Depth::Neighbours, Some(belts)) => prefetch(belts),
            (Depth::Items, Some(belts)) => {
                for ports in [&belts.inputs, &belts.outputs] {
                    ports.visit_first(|port| prefetch_port(access, port, true, Depth::Neighbours));
                }
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn run(
        &mut self,
        access: &mut impl SegmentAccess,
        me: (Handle, &Site),
        reports: &mut Reports,
    ) -> Ticks {
        self.turn(access, me, reports)
    }
}

impl HandsOver for Connector {
    const ROLE: Role = Role::Connector;

    #[inline(always)]
    fn prefetch(&self, access: &impl SegmentAccess, depth: Depth) {
        for (place, port) in self.places().into_iter().enumerate() {
            prefetch_port(access, port, place < 2, depth);
        }
    }

    /// A connector on a loop does nothing here, and has its turn in [`share_out_loops`].
    #[inline(always)]
    fn run(
        &mut self,
        access: &mut impl SegmentAccess,
        _: (Handle, &Site),
        reports: &mut Reports,
    ) -> Ticks {
        match self.membership() {
            None => self.route(access, &mut LoopTraffic::default(), &mut reports.ledger),
            Some(_) => NEVER,
        }
    }
}

/// Gives the connectors on loops their turns, in the order in which they get the free places. The
/// places of the items that leave are freed only afterwards.
#[inline(never)]
fn share_out_loops(
    access: &mut impl SegmentAccess,
    connectors: &mut Table<Connector>,
    loops: &mut Loops,
    reports: &mut Reports,
    lists: &mut Lists,
) {
    lists.claims.sort_unstable();
    for (.., slot) in lists.claims.drain(..) {
        let connector = &mut connectors[slot];
        let Some(membership) = connector.membership() else { continue };
        let free_places = loops.free_places(membership.id);
        let mut traffic = LoopTraffic { free_places, released: 0 };
        let ticks = connector.route(access, &mut traffic, &mut reports.ledger);
        let timers = &mut access.home().timers;
        timers.sleep(Role::Connector, slot, ticks);
        if traffic.free_places < free_places {
            loops.release(membership.id, traffic.free_places - free_places, timers);
        }
        if traffic.free_places <= 0 && connector.inputs().has_several() {
            loops.await_place(membership.id, Handle::new(Role::Connector, slot));
        }
        lists.releases.extend((traffic.released > 0).then_some((membership.id, traffic.released)));
    }
    for (id, places) in lists.releases.drain(..) {
        loops.release(id, places, &mut access.home().timers);
    }
}
