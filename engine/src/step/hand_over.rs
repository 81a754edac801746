//! The Reach and Hand over steps: belts move, and nodes take and give items.
//!
//! Nodes may have their turns in any order. Those that take go before those that give, so that a
//! full chain has mostly been taken from before its source looks for room.

use super::prefetch::{Depth, for_each_prefetched};
use crate::graph::Network;
use crate::ids::{Handle, Role};
use crate::sim::kernel::Kernels;
use crate::sim::loops::Loops;
use crate::sim::nodes::{LoopTraffic, Nodes, Port, SegmentAccess};
use crate::sim::segments::Segments;
use crate::sim::shard::{Lists, Reports, Shard};
use crate::sim::timers::DueList;

/// Returns how many records had a turn.
pub(super) fn step_shard(shard: &mut Shard, kernels: &Kernels) -> usize {
    let Shard { id, segments, nodes, loops, reports, scratch, .. } = shard;
    segments.begin_tick(id.index().wrapping_mul(4099), kernels);
    let reached = reach(segments, &mut scratch.0.due, kernels);
    reached + HandOver { access: segments, nodes, loops, reports }.run(&mut scratch.0, kernels)
}

/// As [`step_shard`] for the border shard, once all the others have had theirs.
pub(super) fn step_border(network: &mut Network, kernels: &Kernels) -> usize {
    let (mut access, nodes, reports, lists) = network.lend_border();
    access.begin_tick(kernels);
    // No loop has a connector there.
    let loops = &mut Loops::default();
    HandOver { access: &mut access, nodes, loops, reports }.run(lists, kernels)
}

/// Looks at the segments whose front item may pass their end, or catch up with another.
fn reach(segments: &mut Segments, list: &mut DueList, kernels: &Kernels) -> usize {
    let due = segments.timers.take_due(Role::Segment, kernels, list);
    // Slots mostly rise along a chain, and a segment is limited by those ahead of it.
    due.reverse();
    let prefetch = |segments: &Segments, slot, depth| match depth {
        Depth::Record => segments.prefetch(slot),
        Depth::Neighbours => segments.prefetch_neighbours(slot),
        Depth::Items => segments.prefetch_crossing(slot),
    };
    for_each_prefetched(segments, due, prefetch, Segments::reach);
    due.len()
}

struct HandOver<'a, A> {
    access: &'a mut A,
    nodes: &'a mut Nodes,
    loops: &'a mut Loops,
    reports: &'a mut Reports,
}

impl<A: SegmentAccess> HandOver<'_, A> {
    fn run(mut self, lists: &mut Lists, kernels: &Kernels) -> usize {
        self.sinks(&mut lists.due, kernels)
            + self.connectors(lists, kernels)
            + self.stations(&mut lists.due, kernels)
            + self.sources(&mut lists.due, kernels)
    }

    /// Prefetches a segment, or at the next depth, what a node will take from it or give to it.
    #[inline(always)]
    fn prefetch_port(&self, port: Port, is_input: bool, depth: Depth) {
        let (segments, slot) = self.access.peek(port);
        match depth {
            Depth::Items if is_input => segments.prefetch_front(slot),
            Depth::Items => segments.prefetch_back(slot),
            _ => segments.prefetch(slot),
        }
    }

    #[inline(never)]
    fn sinks(&mut self, list: &mut DueList, kernels: &Kernels) -> usize {
        let due = self.access.home().timers.take_due(Role::Sink, kernels, list);
        let prefetch = |it: &Self, slot, depth| match (depth, it.nodes.sinks.get(slot)) {
            (Depth::Record, _) => it.nodes.sinks.prefetch(slot),
            (_, Some(sink)) => it.prefetch_port(sink.first_input(), true, depth),
            _ => {}
        };
        for_each_prefetched(self, due, prefetch, |it, slot| {
            let Some((sink, site)) = it.nodes.sinks.get_with_site(slot) else { return };
            let ticks = sink.turn(it.access, (Handle::new(Role::Sink, slot), site), it.reports);
            it.access.home().timers.sleep(Role::Sink, slot, ticks);
        });
        due.len()
    }

    #[inline(never)]
    fn sources(&mut self, list: &mut DueList, kernels: &Kernels) -> usize {
        let due = self.access.home().timers.take_due(Role::Source, kernels, list);
        let prefetch = |it: &Self, slot, depth| match (depth, it.nodes.sources.get(slot)) {
            (Depth::Record, _) => it.nodes.sources.prefetch(slot),
            (_, Some(source)) => it.prefetch_port(source.first_output(), false, depth),
            _ => {}
        };
        for_each_prefetched(self, due, prefetch, |it, slot| {
            let Some(source) = it.nodes.sources.get_mut(slot) else { return };
            let ticks =
                source.turn(it.access, Handle::new(Role::Source, slot), &mut it.reports.ledger);
            it.access.home().timers.sleep(Role::Source, slot, ticks);
        });
        due.len()
    }

    #[inline(never)]
    fn stations(&mut self, list: &mut DueList, kernels: &Kernels) -> usize {
        let due = self.access.home().timers.take_due(Role::Station, kernels, list);
        let prefetch = |it: &Self, slot, depth| {
            if let Depth::Record = depth {
                it.nodes.stations.prefetch(slot);
            }
        };
        for_each_prefetched(self, due, prefetch, |it, slot| {
            let Some((station, site)) = it.nodes.stations.get_with_site(slot) else { return };
            let ticks =
                station.turn(it.access, (Handle::new(Role::Station, slot), site), it.reports);
            it.access.home().timers.sleep(Role::Station, slot, ticks);
        });
        due.len()
    }

    #[inline(never)]
    fn connectors(&mut self, lists: &mut Lists, kernels: &Kernels) -> usize {
        let due = self.access.home().timers.take_due(Role::Connector, kernels, &mut lists.due);
        let prefetch = |it: &Self, slot, depth| match (depth, it.nodes.connectors.get(slot)) {
            (Depth::Record, _) => it.nodes.connectors.prefetch(slot),
            (_, Some(connector)) => {
                for (place, port) in connector.places().into_iter().enumerate() {
                    it.prefetch_port(port, place < 2, depth);
                }
            }
            _ => {}
        };
        for_each_prefetched(self, due, prefetch, |it, slot| {
            let Some((connector, site)) = it.nodes.connectors.get_with_site(slot) else { return };
            if connector.seat().is_some() {
                return lists.turns.push((connector.admitted_at(), *site, slot));
            }
            let ticks =
                connector.route(it.access, &mut LoopTraffic::default(), &mut it.reports.ledger);
            it.access.home().timers.sleep(Role::Connector, slot, ticks);
        });
        let count = due.len();
        if !lists.turns.is_empty() {
            self.share_out_loops(lists);
        }
        count
    }

    /// Gives the connectors on loops their turns, in the order in which they get the free places.
    /// The places of the items that leave are freed only afterwards.
    #[inline(never)]
    fn share_out_loops(&mut self, lists: &mut Lists) {
        lists.turns.sort_unstable();
        for (.., slot) in lists.turns.drain(..) {
            let connector = &mut self.nodes.connectors[slot];
            let Some(seat) = connector.seat() else { continue };
            let free_places = self.loops.free_places(seat.id);
            let mut traffic = LoopTraffic { free_places, released: 0 };
            let ticks = connector.route(self.access, &mut traffic, &mut self.reports.ledger);
            let timers = &mut self.access.home().timers;
            timers.sleep(Role::Connector, slot, ticks);
            self.loops.release(seat.id, traffic.free_places - free_places, timers);
            if traffic.free_places <= 0 && connector.inputs().has_several() {
                self.loops.await_place(seat.id, Handle::new(Role::Connector, slot));
            }
            lists.releases.extend((traffic.released > 0).then_some((seat.id, traffic.released)));
        }
        for (id, places) in lists.releases.drain(..) {
            self.loops.release(id, places, &mut self.access.home().timers);
        }
    }
}
