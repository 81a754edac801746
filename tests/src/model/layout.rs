//! What stands where, and which sides are outputs.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Config, Direction, Model, PowerGroup, Tile};

use super::numbers::{self, FULL_POWER};
use crate::part::{Part, Port};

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

    /// Whether an edge flows out of a side, whether or not that links anything.
    pub fn has_edge(&self, port: Port) -> bool {
        self.edges.contains(&port)
    }

    /// A group's power level, in millionths. A part of no group has full power.
    pub fn level(&self, group: Option<PowerGroup>) -> i64 {
        group.and_then(|group| self.levels.get(&group).copied()).unwrap_or(FULL_POWER)
    }

    /// The power level of the part that covers a tile.
    pub fn level_at(&self, tile: Tile) -> i64 {
        self.level(self.parts.get(&tile).unwrap_or_else(|| &self.parts[&self.cover[&tile]]).power())
    }

    /// Units a tick of the belt on a tile, at full power.
    pub(super) fn full_speed(&self, tile: Tile) -> i64 {
        numbers::speed(self.parts[&self.cover[&tile]].speed(), &self.config)
    }

    /// Units a tick of the belt on a tile, at its power level.
    pub(super) fn speed(&self, tile: Tile) -> i64 {
        numbers::powered(self.full_speed(tile), self.level_at(tile))
    }

    /// The sides of a tile that are outputs, linked or not, clockwise from north.
    pub fn outputs(&self, tile: Tile) -> Vec<Direction> {
        let Some((at, part)) = self.part(tile) else { return Vec::new() };
        let (declared, linked) = (part.declared(at), self.linked_outputs(tile));
        let declared_count = match part {
            _ if !self.has_edges() => true,
            Part::Connector(_) | Part::Splitter(_) | Part::Tunnel(_) | Part::Link(_) => true,
            Part::Belt(_) | Part::Processor(_) => linked.is_empty(),
            _ => false,
        };
        let is_output = |&side: &Direction| {
            let is_declared = declared_count && declared.contains(&(tile, side));
            let is_crossed = matches!(part, Part::Crossing(_))
                && self.backward((tile, side.opposite())).is_some();
            linked.contains(&side)
                || is_crossed
                || (is_declared && !self.feeds(across((tile, side))))
        };
        Direction::ALL.into_iter().filter(is_output).collect()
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
