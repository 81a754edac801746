//! The step of lowering that renews the nodes on changed tiles.
//!
//! A tile's part and shape decide which node it needs: a connector, source, sink, station or
//! processor, or none. A [`Renewal`] decides how much of the old node's state is kept.

use super::Grid;
use super::shape::{Plan, Shape};
use crate::base::geometry::{Direction, Lane, Site, Tile};
use crate::base::ids::Socket;
use crate::base::runs::Run;
use crate::layout::renewal::{Change, Renewal, add_node};
use crate::network::{Contact, Rewiring};
use crate::parts::machine::Inlet;
use crate::parts::part::PartType;
use crate::parts::spec::Spec;
use crate::sim::nodes::{Border, Node};

/// Renews the nodes on a tile. Returns the items that were in them and no longer have a place.
pub(super) fn renew_nodes(grid: &Grid, edit: &mut Rewiring, tile: Tile) -> Vec<Run> {
    let plan = grid.plan(tile).filter(|plan| plan.corner == tile);
    let sites = grid.config.each_lane().iter().map(|&lane| Site::new(tile, lane));
    if plan.is_none_or(|plan| matches!(plan.shape, Shape::Belt { .. }))
        && sites.clone().all(|site| !edit.has_node(site))
    {
        return Vec::new();
    }
    let change = grid.change(tile);
    let is_relinked = |plan: Plan| plan.spec.size.tiles(tile).any(|it| grid.is_relinked(it));
    let is_new = change > Change::Adjusted || plan.is_none_or(is_relinked);
    let (mut renewal, mut contacts) =
        (Renewal::new(edit, grid.config.tick_rate, change), Vec::new());
    for site in sites {
        // A source, sink or station has one node for both lanes.
        let is_terminal = plan.is_some_and(|plan| matches!(plan.shape, Shape::Terminal));
        let plan = plan.filter(|_| !is_terminal || site == tile.into());
        let old = renewal.take(edit, site, plan.is_some());
        let Some((plan, (_, part))) = plan.zip(grid.part_at(tile)) else { continue };
        let node = match (plan.shape, old) {
            (Shape::Terminal, old) => renewal.terminal(part, plan.spec, old),
            (Shape::Processor { from, .. }, old) => {
                let inlet = Inlet::new(from, (grid.config.lanes == 2).then_some(site.lane), None);
                part.prototype().map(|machine| renewal.processor(old, machine, inlet))
            }
            (_, Some(Node::Connector(old))) if !is_new && change == Change::Adjusted => {
                grid.connector(site).map(|it| Node::Connector(it.succeed(&old)))
            }
            (_, Some(old @ Node::Connector(_))) if !is_new => Some(old),
            _ => grid.connector(site).map(Node::Connector),
        };
        let Some(mut node) = node else { continue };
        if is_terminal {
            let border = Border { is_new, ..grid.border(tile, plan.spec, &mut contacts) };
            node.state().set_border(&border);
        }
        add_node(edit, site, node, part, plan.spec);
    }
    edit.set_contacts(tile, &contacts, is_new);
    renewal.lost
}

impl Grid {
    /// How a machine sees an item that comes in at a side of one of its tiles.
    fn inlet(&self, tile: Tile, side: Direction, lane: Option<Lane>) -> Inlet {
        let input = self.spec_at(tile).and_then(|(corner, spec)| match &spec.part_type {
            PartType::Station(it) => {
                it.inputs.as_ref()?.iter().position(|&it| it == (tile.minus(corner), side))
            }
            _ => None,
        });
        Inlet::new(side, lane, input)
    }

    /// Works out the sockets at which chains meet a source, sink or station. Also appends to
    /// `contacts` those by which the part gives.
    fn border(&self, corner: Tile, spec: &Spec, contacts: &mut Vec<Contact>) -> Border {
        let mut exits: Vec<(Tile, Direction)> = match &spec.part_type {
            PartType::Station(station) => station.exits.to_vec(),
            _ => self
                .links(corner)
                .ways_out(spec)
                .iter()
                .map(|side| (Tile::default(), side))
                .collect(),
        };
        let mut border = Border::default();
        for ((offset, side), place) in spec.size.border().zip(0..) {
            let tile = corner.plus(offset);
            let (links, neighbour) = (self.cell(tile).links, tile.neighbour(side));
            let gives = links.outputs().contains(side);
            if !gives && !links.inputs().contains(side) {
                continue;
            }
            let exit = gives.then(|| {
                exits.iter().position(|&exit| exit == (offset, side)).unwrap_or_else(|| {
                    exits.push((offset, side));
                    exits.len() - 1
                }) as u32
            });
            let touched = self
                .corner_of(neighbour)
                .filter(|_| matches!(self.shape(neighbour), Some(Shape::Terminal)));
            // A tunnel's hood may cover one of the two lanes that would feed it.
            let is_met = |&&lane: &&_| {
                let enters = || self.plan(neighbour)?.entering(side.opposite(), lane);
                spec.serves(lane) && (!gives || enters().is_some())
            };
            let sockets = self
                .config
                .each_lane()
                .iter()
                .filter(is_met)
                .map(|&lane| (Socket::new(place, lane), lane));
            match (exit, touched) {
                (Some(exit), Some(taker)) => {
                    let inlet = self.inlet(neighbour, side.opposite(), None);
                    contacts.push(Contact { key: (tile, side), giver: corner, taker, exit, inlet })
                }
                (Some(exit), None) => border.outputs.extend(sockets.map(|(it, _)| (it, exit))),
                (None, None) => border
                    .inputs
                    .extend(sockets.map(|(it, lane)| (it, self.inlet(tile, side, lane)))),
                (None, Some(_)) => {}
            }
        }
        Border { exits: exits.len() as u32, ..border }
    }
}
