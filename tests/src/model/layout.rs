//! What stands where, and which tiles are linked.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Config, Direction, Join, Model, PowerGroup, Tile};

use super::numbers::{self, FULL_POWER};
use crate::part::{Connector, Part, Port};

/// The parts, edges and power levels of a world: all that a batch's inverse restores.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(super) config: Config,
    /// Each part, by its north-west tile.
    pub(super) parts: BTreeMap<Tile, Part>,
    /// The north-west tile of the part that covers each tile.
    pub(super) cover: BTreeMap<Tile, Tile>,
    /// Each edge that flows, as the side that it flows out of.
    pub(super) edges: BTreeSet<Port>,
    /// In millionths.
    pub(super) levels: BTreeMap<PowerGroup, i64>,
}

/// The same edge, from its other side.
pub fn across((tile, side): Port) -> Port {
    (tile.neighbour(side), side.opposite())
}

impl Layout {
    /// An empty grid.
    pub fn new(config: Config) -> Self {
        let (parts, cover, edges, levels) = Default::default();
        Self { config, parts, cover, edges, levels }
    }

    /// The parts by their north-west tiles, in reading order.
    pub fn parts(&self) -> &BTreeMap<Tile, Part> {
        &self.parts
    }

    /// Every tile that a part covers, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.cover.keys().copied()
    }

    /// The part that covers a tile, and the tile that it stands on.
    pub fn part(&self, tile: Tile) -> Option<(Tile, &Part)> {
        self.cover.get(&tile).map(|at| (*at, &self.parts[at]))
    }

    /// Whether it has the edge model.
    pub fn has_edges(&self) -> bool {
        self.config.model == Model::Edges
    }

    /// A group's power level, in millionths. A part of no group has full power.
    pub fn level(&self, group: Option<PowerGroup>) -> i64 {
        group.and_then(|group| self.levels.get(&group).copied()).unwrap_or(FULL_POWER)
    }

    /// The power level of the part that stands on a tile.
    pub fn level_at(&self, tile: Tile) -> i64 {
        self.level(self.parts[&tile].power())
    }

    /// Units a tick of the belt on a tile, at its power level.
    pub(super) fn speed(&self, tile: Tile) -> i64 {
        let full = numbers::speed(self.parts[&tile].speed(), &self.config);
        numbers::powered(full, self.level_at(tile))
    }

    /// Whether a tile is linked onward by a side.
    pub fn feeds(&self, port: Port) -> bool {
        let Some((from, giver)) = self.part(port.0) else { return false };
        let Some((to, taker)) = self.part(across(port).0) else { return false };
        if matches!(giver, Part::Sink(_)) || matches!(taker, Part::Source(_)) {
            false
        } else if self.has_edges() {
            self.edges.contains(&port)
        } else {
            giver.declared(from).contains(&port) && !taker.declared(to).contains(&across(port))
        }
    }

    /// The sides of a tile that are linked inputs, clockwise from north.
    pub fn linked_inputs(&self, tile: Tile) -> Vec<Direction> {
        Direction::ALL.into_iter().filter(|&side| self.feeds(across((tile, side)))).collect()
    }

    /// The sides by which a tile is linked onward, clockwise from north.
    pub fn linked_outputs(&self, tile: Tile) -> Vec<Direction> {
        Direction::ALL.into_iter().filter(|&side| self.feeds((tile, side))).collect()
    }

    /// The linked inputs of a tile, and its linked outputs.
    pub(super) fn links(&self, tile: Tile) -> [Vec<Direction>; 2] {
        [self.linked_inputs(tile), self.linked_outputs(tile)]
    }

    /// The sides of a tile that are outputs, linked or not, clockwise from north.
    pub fn outputs(&self, tile: Tile) -> Vec<Direction> {
        let Some((at, part)) = self.part(tile) else { return Vec::new() };
        let (declared, linked) = (part.declared(at), self.linked_outputs(tile));
        let declared_count = match part {
            _ if !self.has_edges() => true,
            Part::Connector(_) => true,
            Part::Belt(_) | Part::Processor(_) => linked.is_empty(),
            Part::Source(_) | Part::Sink(_) | Part::Station(_) => false,
        };
        let is_output = |&side: &Direction| {
            let is_declared = declared_count && declared.contains(&(tile, side));
            linked.contains(&side) || (is_declared && !self.feeds(across((tile, side))))
        };
        Direction::ALL.into_iter().filter(is_output).collect()
    }

    /// The sides that a plain belt or a processor in a chain runs from and to.
    pub fn course(&self, tile: Tile) -> Option<(Direction, Direction)> {
        if !matches!(self.parts.get(&tile)?, Part::Belt(_) | Part::Processor(_)) {
            return None;
        }
        match (&self.linked_inputs(tile)[..], &self.outputs(tile)[..]) {
            ([], []) => Some((Direction::West, Direction::East)),
            (&[from], []) => Some((from, from.opposite())),
            ([], &[to]) => Some((to.opposite(), to)),
            (&[from], &[to]) => Some((from, to)),
            _ => None,
        }
    }

    /// The connector on a tile, with all its outputs: a connector part, a join or a split.
    pub(super) fn connector(&self, tile: Tile) -> Option<Connector> {
        match self.parts.get(&tile)? {
            Part::Connector(it) => Some(Connector { outputs: self.outputs(tile), ..it.clone() }),
            Part::Belt(belt) if self.course(tile).is_none() => {
                let outputs = self.outputs(tile);
                let side_loads = belt.join.unwrap_or(self.config.join) == Join::SideLoad;
                let prefer_in = (side_loads && outputs.len() == 1).then(|| outputs[0].opposite());
                Some(Connector { prefer_in, ..Connector::new(outputs) })
            }
            _ => None,
        }
    }

    /// Whether chains end at a tile's edge: it is of a source, a sink or a station.
    pub fn is_terminal(&self, tile: Tile) -> bool {
        match self.part(tile) {
            Some((_, Part::Source(_) | Part::Sink(_) | Part::Station(_))) => true,
            Some((_, Part::Processor(_))) => self.course(tile).is_none(),
            _ => false,
        }
    }

    /// The exits of the machine that stands on a tile, in the order of their numbers.
    pub(super) fn exits(&self, at: Tile) -> Vec<Port> {
        if let Some((_, to)) = self.course(at) {
            return vec![(at, to)];
        }
        let part @ Part::Station(_) = &self.parts[&at] else {
            return self.outputs(at).into_iter().map(|side| (at, side)).collect();
        };
        let declared = part.declared(at);
        let others = part.border(at).filter(|port| self.feeds(*port) && !declared.contains(port));
        declared.iter().copied().chain(others).collect()
    }
}
