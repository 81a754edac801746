//! The step of lowering that puts items back on the belts of a free-form layout.
//!
//! An item is noted by its belt and its distance along that, and follows the belt through cuts and
//! joins. It is displaced if its belt is removed, or if a new connection brings another too near.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Displaced, Handle, Move};
use crate::base::geometry::Lane;
use crate::base::ids::SegmentId;
use crate::base::item::Stack;
use crate::network::Network;
use crate::sim::kernel::Kernels;
use crate::sim::segments::{Flags, ItemPosition};

#[derive(Clone, Copy)]
struct DetachedItem {
    lane: Option<Lane>,
    /// Its distance counts along its belt.
    at: ItemPosition,
    stack: Stack,
}

/// The items of the belts whose segments have been dissolved.
#[derive(Default)]
pub(super) struct Detached {
    on_belts: BTreeMap<Handle, Vec<DetachedItem>>,
    displaced: Vec<(Handle, DetachedItem)>,
}

impl Detached {
    /// Adds the items of a segment, along which its belt starts at `start`.
    pub fn gather(
        &mut self,
        belt: Handle,
        lane: Option<Lane>,
        (segment, start): (SegmentId, i32),
        network: &Network,
        kernels: &Kernels,
    ) {
        let ((segments, slot), items) =
            (network.locate(segment), self.on_belts.entry(belt).or_default());
        let is_after_connector = segments[slot].has(Flags::AFTER_CONNECTOR);
        segments.visit_all(slot, kernels, |at, stack| {
            // The side that an item came by means nothing at any connector but the one it is in.
            let is_inside = is_after_connector && at.distance <= segments.spacing() / 2;
            let inlet = at.inlet.filter(|_| is_inside);
            items.push(DetachedItem {
                lane,
                at: ItemPosition { distance: at.distance - start, inlet, ..at },
                stack,
            });
        });
    }

    pub fn follow(&mut self, edit: Move) {
        let (belt, past, onto, offset) = match edit {
            Move::Cut { belt, distance, rest } => (belt, distance, Some(rest), -distance),
            Move::Join { belt, onto, offset } => (belt, i32::MIN, Some(onto), offset),
            Move::Remove(belt) => (belt, i32::MIN, None, 0),
        };
        let items = self.on_belts.entry(belt).or_default();
        let mut moved: Vec<_> = items.extract_if(.., |it| it.at.distance > past).collect();
        moved.iter_mut().for_each(|it| it.at.distance += offset);
        match onto {
            Some(onto) => self.on_belts.entry(onto).or_default().append(&mut moved),
            None => self.displaced.extend(moved.into_iter().map(|item| (belt, item))),
        }
    }

    /// Puts the items into the new segments, front to back, so if two are too close, the one ahead
    /// stays. Appends those that have no place to `out`.
    pub fn reinsert(self, network: &mut Network, kernels: &Kernels, out: &mut Vec<Displaced>) {
        let (Self { on_belts, mut displaced }, mut insertions) = (self, Vec::new());
        for (belt, items) in on_belts {
            let (graph, mut last) = (&network.graph, None);
            for item @ DetachedItem { lane, at: ItemPosition { distance, .. }, .. } in items {
                // Most items are on the same segment as the item before them.
                let has_it = |&(on, segment, start, ..): &(_, _, i32, _, _)| {
                    on == lane && (1..=graph.path(segment).length()).contains(&(start + distance))
                };
                let (_, segment, start, chain, offset) =
                    *last.insert(last.filter(has_it).unwrap_or_else(|| {
                        let (segment, start) = graph.locate_piece(belt.span(lane), distance);
                        (lane, segment, start, graph.chain_of(segment), graph.chain_offset(segment))
                    }));
                let at = ItemPosition { distance: start + distance, ..item.at };
                match distance > 0 || graph.path(segment).behind.node().is_some() {
                    true => insertions.push((
                        (chain, Reverse(offset.to_chain_distance(at.distance))),
                        segment,
                        at,
                        (belt, item),
                    )),
                    false => displaced.push((belt, item)),
                }
            }
        }
        insertions.sort_by_key(|it| it.0);
        for (_, segment, at, detached) in insertions {
            if !network.insert(segment, at, detached.1.stack, kernels) {
                displaced.push(detached);
            }
        }
        displaced.sort_by_key(|(belt, it)| (*belt, it.lane, Reverse(it.at.distance)));
        for (handle, DetachedItem { stack, .. }) in displaced {
            out.extend(stack.items().map(|item| Displaced { handle, item }));
        }
    }
}
