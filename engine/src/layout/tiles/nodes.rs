//! The step of lowering that renews the nodes on changed tiles.
//!
//! A tile's part and shape decide which node it needs: a connector, source, sink, station or
//! processor, or none. The tile's [`Change`] decides how much of the old node's state is kept. For
//! example, a reconfigured station keeps its items, while a rebuilt one hands them back.

use super::Grid;
use super::grid::Change;
use super::shape::{Plan, Shape};
use crate::base::geometry::{Direction, Lane, Site, Tile};
use crate::base::ids::Socket;
use crate::base::item::Item;
use crate::network::{Contact, Rewiring};
use crate::parts::machine::{Inlet, MACHINE_TIME, MachineState, Prototype};
use crate::parts::part::{Part, PartType};
use crate::parts::spec::Spec;
use crate::sim::clocks::RateClockKey;
use crate::sim::nodes::{Border, Node, Processor, Source, Station};

/// Renews the nodes on a tile. Returns the items that were in them and no longer have a place.
pub(super) fn renew_nodes(grid: &Grid, edit: &mut Rewiring, tile: Tile) -> Vec<Item> {
    let plan = grid.plan(tile).filter(|plan| plan.corner == tile);
    let sites = grid.lanes().iter().map(|&lane| Site::new(tile, lane));
    if plan.is_none_or(|plan| matches!(plan.shape, Shape::Belt { .. }))
        && sites.clone().all(|site| !edit.has_node(site))
    {
        return Vec::new();
    }
    let change = grid.change(tile);
    let is_relinked = |plan: Plan| plan.spec.size.tiles(tile).any(|it| grid.is_relinked(it));
    let is_new = change > Change::Adjusted || plan.is_none_or(is_relinked);
    let mut renewal = Renewal {
        grid,
        tick: edit.network.state.shards.tick(),
        change,
        had_rate: false,
        lost: Vec::new(),
    };
    let mut contacts = Vec::new();
    for site in sites {
        // A source, sink or station has one node for both lanes.
        let is_terminal = plan.is_some_and(|plan| matches!(plan.shape, Shape::Terminal));
        let plan = plan.filter(|_| !is_terminal || site == tile.into());
        let (mut old, old_clock) = edit.take_node(site).unzip();
        renewal.had_rate = old_clock.is_some_and(|it| it.rate.is_some());
        if let Some(mut old) = old.take_if(|_| plan.is_none() || change == Change::Rebuilt) {
            let items =
                old.state().machine().into_iter().flat_map(|(it, with_job)| it.items(with_job));
            renewal.lost.extend(items);
        }
        let Some(plan) = plan else { continue };
        let Some(mut node) = renewal.node(site, plan, old, is_new) else { continue };
        grid.label(&mut node, plan);
        if is_terminal {
            let border = Border { is_new, ..grid.border(tile, plan.spec, &mut contacts) };
            node.state().set_border(&border);
        }
        edit.add_node(site, node, clock_key(plan.spec));
    }
    edit.set_contacts(tile, &contacts, is_new);
    renewal.lost
}

/// The clock that a part's node runs by.
fn clock_key(spec: &Spec) -> RateClockKey {
    let rate = match &spec.part_type {
        PartType::Source(source) => source.rate,
        &PartType::Sink(rate) => rate,
        _ => Some(MACHINE_TIME),
    };
    RateClockKey { power: spec.power, rate }
}

struct Renewal<'a> {
    grid: &'a Grid,
    tick: u64,
    change: Change,
    /// Whether the old node ran by a rate.
    had_rate: bool,
    lost: Vec<Item>,
}

impl Renewal<'_> {
    /// The node that a site needs now, if any. `old` is the node that the same part had before.
    fn node(&mut self, site: Site, plan: Plan, old: Option<Node>, is_new: bool) -> Option<Node> {
        let (is_same, is_adjusted) =
            (self.change < Change::Reconfigured, self.change == Change::Adjusted);
        Some(match (&plan.spec.part_type, plan.shape, old) {
            (.., Some(Node::Connector(old))) if !is_new && is_adjusted => {
                Node::Connector(self.grid.connector(site)?.succeed(&old))
            }
            (.., Some(old @ Node::Connector(_))) if !is_new => old,
            (PartType::Source(spec), _, Some(Node::Source(mut old))) if is_adjusted => {
                old.adjust(spec.clone(), self.tick);
                Node::Source(old)
            }
            // Without a rate, a sink has no credit, and the order of its inputs is no part of its
            // state.
            (PartType::Sink(rate), _, Some(Node::Sink(old)))
                if is_adjusted && !(self.had_rate && rate.is_some()) =>
            {
                Node::Sink(old.reconfigured().into())
            }
            (PartType::Source(_) | PartType::Sink(_), _, Some(old)) if is_same => old,
            (PartType::Source(source), ..) => {
                Node::Source(Source::new(source.clone(), self.tick).into())
            }
            (PartType::Sink(_), _, Some(Node::Sink(old))) => Node::Sink(old.reconfigured().into()),
            (PartType::Sink(_), ..) => Node::Sink(Box::default()),

            (PartType::Processor(()) | PartType::Station(_), shape, old) => {
                let (_, part) = self.grid.part_at(site.tile)?;
                let machine = part.prototype()?;
                match (shape, part) {
                    (Shape::Processor { from, .. }, _) => {
                        let lane = (self.grid.config.lanes == 2).then_some(site.lane);
                        self.processor(old, machine, Inlet::new(from, lane, None))
                    }
                    (_, Part::Station(station)) => self.station(old, machine, &station.stock),
                    _ => self.station(old, machine, &[]),
                }
            }
            _ => Node::Connector(self.grid.connector(site)?),
        })
    }

    fn processor(&mut self, old: Option<Node>, machine: &Prototype, inlet: Inlet) -> Node {
        let was_station = matches!(old, Some(Node::Station(_)));
        let mut state = self.state(old, machine, &[]);
        self.lost.extend(was_station.then(|| state.drop_job()).flatten());
        Node::Processor(Processor::new(state, inlet).into())
    }

    fn station(&mut self, old: Option<Node>, machine: &Prototype, stock: &[(Item, u32)]) -> Node {
        match old {
            Some(Node::Station(mut station)) => {
                self.reconfigure(&mut station.machine.state, machine);
                Node::Station(station)
            }
            // A processor's belt is gone, and with it the item of its job unless that was peeled.
            old => {
                let mut state = self.state(old, machine, stock);
                state.drop_job_on_belt();
                state.set_peeled(false);
                Node::Station(Station::new(state).into())
            }
        }
    }

    fn state(
        &mut self,
        old: Option<Node>,
        machine: &Prototype,
        stock: &[(Item, u32)],
    ) -> MachineState {
        let mut state = match old {
            Some(Node::Station(it)) => it.machine.state,
            Some(Node::Processor(it)) => it.machine.state,
            _ => return MachineState::new(machine, stock, self.grid.config.tick_rate),
        };
        self.reconfigure(&mut state, machine);
        state
    }

    fn reconfigure(&mut self, state: &mut MachineState, machine: &Prototype) {
        match self.change {
            Change::Reconfigured => state.reconfigure(machine),
            Change::Adjusted => self.lost.extend(state.adjust(machine)),
            _ => {}
        }
    }
}

impl Grid {
    /// Gives a sink or a machine those of its part's settings that it keeps a copy of.
    fn label(&self, node: &mut Node, plan: Plan) {
        let tag = || self.part_at(plan.corner).map(|(_, part)| part.tag()).unwrap_or_default();
        if let Node::Sink(sink) = node {
            sink.intake.tag = tag();
        } else if let Some((machine, _)) = node.state().machine_mut() {
            let backlog =
                if let PartType::Station(it) = &plan.spec.part_type { it.backlog } else { None };
            machine.set_part(tag(), backlog);
        }
    }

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
            let sockets =
                self.lanes().iter().filter(is_met).map(|&lane| (Socket::new(place, lane), lane));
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
