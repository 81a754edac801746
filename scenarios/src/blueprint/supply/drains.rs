//! Finding where a factory's products leave.
//!
//! A *product* is what a machine makes if no machine that it can reach uses it. Anything else stays
//! on its belt: a sink past the last machine for circuits would carry off their cable.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Lane, Tile};

use super::graph::{Node, Spread, Way};
use super::{Drain, Planner};
use crate::blueprint::omissions::Omissions;
use crate::blueprint::piece::{LANES, Name};

#[derive(Default)]
pub(super) struct Drains {
    pub report: Vec<Drain>,
    /// The last tile of each belt that is drained.
    pub belts: Vec<Tile>,
    /// By those of them that have only one lane drained.
    pub lanes: BTreeMap<Tile, Lane>,
    pub products: BTreeSet<Name>,
}

impl Planner<'_> {
    /// `ends` are as in [`Openings`](crate::blueprint::ends::Openings), and `labels` are by end.
    pub(super) fn drain(
        &mut self,
        ends: &[(Tile, bool)],
        labels: &BTreeMap<Tile, Vec<Name>>,
        omissions: &mut Omissions,
    ) -> Drains {
        let graph = &self.graph;
        let uses = self.all_machines().flat_map(|(index, machine)| {
            let ingredients = machine.crafts.iter().flat_map(|it| &it.needs);
            ingredients.chain(&machine.fuels).map(move |it| (graph.inlet(index), &it.0))
        });
        let used = Spread::of(graph, Way::Upstream, uses);
        let made: Vec<_> = self
            .all_machines()
            .flat_map(|(index, it)| {
                it.crafts.iter().flat_map(|it| it.gains()).map(move |it| (graph.outlet(index), it))
            })
            .collect();
        let unused: Vec<_> =
            made.iter().copied().filter(|&(node, item)| !used.has(node, item)).collect();
        let mut drains = Drains {
            products: unused.iter().map(|it| it.1.clone()).collect(),
            ..Drains::default()
        };
        let [made, unused] = [made, unused].map(|it| Spread::of(graph, Way::Downstream, it));
        let items_at = |nodes: &[Node]| {
            let items: BTreeSet<_> = nodes.iter().flat_map(|&it| self.present.at(it)).collect();
            items.into_iter().map(Name::to_string).collect()
        };

        let mut ends: BTreeMap<_, _> = ends.iter().copied().collect();
        ends.extend(self.told.drained_belts.iter().map(|&tile| (tile, false)));
        for (tile, is_blocked) in ends {
            let label = labels.get(&tile).map_or(&[][..], Vec::as_slice);
            let is_drained = |node| {
                self.told.drained_belts.contains(&tile)
                    || label.iter().any(|it| made.has(node, it))
                    || !unused.at(node).is_empty() && (!is_blocked || self.is_at_a_combinator(tile))
            };
            let nodes = LANES.map(|lane| graph.lane(tile, lane));
            let drained: Vec<_> = nodes.into_iter().filter(|&it| is_drained(it)).collect();
            match drained[..] {
                [] if nodes.iter().all(|&it| made.at(it).is_empty()) => continue,
                [] if is_blocked && nodes.iter().any(|&it| !unused.at(it).is_empty()) => {
                    omissions.blocked_outputs.push(tile);
                }
                [] if !is_blocked && self.leads_out(tile, nodes) => omissions.undrained.push(tile),
                [only] if nodes.iter().all(|&it| !self.present.at(it).is_empty()) => {
                    drains.lanes.insert(tile, LANES[usize::from(only == nodes[1])]);
                }
                _ => {}
            }
            if !drained.is_empty() {
                drains.belts.push(tile);
                drains.report.push(Drain { tile, items: items_at(&drained) });
            }
        }

        let mut emptied = Vec::new();
        for (index, building) in self.layout.buildings.iter().enumerate() {
            let (Some(chest), node) = (building.chest(), graph.inlet(index)) else { continue };
            let is_last = graph.neighbours(node, Way::Downstream).next().is_none();
            if self.told.drained_chests.contains(&index)
                || is_last && !unused.at(node).is_empty()
                || chest.is_emptied && chest.stock.is_empty() && !self.present.at(node).is_empty()
            {
                emptied.push(index);
                drains.report.push(Drain { tile: building.body.first, items: items_at(&[node]) });
            }
        }
        for index in emptied {
            self.layout.buildings[index]
                .chest_mut()
                .into_iter()
                .for_each(|it| it.is_emptied = true);
        }
        drains.report.sort_by_key(|it| it.tile);
        drains
    }

    /// Whether an end could be meant as an output, and is not just where a row's last inserter is.
    fn leads_out(&self, end: Tile, lanes: [Node; 2]) -> bool {
        let is_last_stop = self.graph.neighbours(lanes[0], Way::Downstream).next().is_some();
        !is_last_stop
            && self
                .layout
                .conveyor(end)
                .is_some_and(|(facing, _)| self.layout.is_clear(end, facing))
    }

    /// A player takes such a label away to join the belt to the rest of the base.
    fn is_at_a_combinator(&self, end: Tile) -> bool {
        let ahead = self.layout.conveyor(end).map(|(facing, _)| end.neighbour(facing));
        ahead.is_some_and(|it| self.layout.labels.contains_key(&it))
    }
}
