//! From parts on tiles to links and chains.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Config, Direction, Join, Tile};

use super::chain::{Chain, End, Piece, Start};
use super::numbers;
use crate::part::{Belt, Connector, Part};

/// What stands where.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The parts, in reading order.
    pub parts: BTreeMap<Tile, Part>,
}

impl Layout {
    /// Whether this side of a tile is an output that touches an input.
    pub fn feeds(&self, tile: Tile, side: Direction) -> bool {
        let next = tile.neighbour(side);
        self.parts.get(&tile).is_some_and(|part| part.has_output(side))
            && self.parts.get(&next).is_some_and(|part| part.has_input(side.opposite()))
    }

    /// The sides of a tile that are linked inputs.
    pub fn linked_inputs(&self, tile: Tile) -> Vec<Direction> {
        let is_fed = |side: &Direction| self.feeds(tile.neighbour(*side), side.opposite());
        Direction::ALL.into_iter().filter(is_fed).collect()
    }

    /// The linked inputs of a tile, and its linked outputs.
    pub(super) fn links(&self, tile: Tile) -> [Vec<Direction>; 2] {
        let outputs = Direction::ALL.into_iter().filter(|&side| self.feeds(tile, side));
        [self.linked_inputs(tile), outputs.collect()]
    }

    /// The connector on a tile: a connector part, or what a join amounts to.
    pub(super) fn connector(&self, tile: Tile, config: &Config) -> Option<Connector> {
        match self.parts.get(&tile)? {
            Part::Connector(connector) => Some(connector.clone()),
            &Part::Belt(Belt { facing, speed, join }) if self.linked_inputs(tile).len() > 1 => {
                let side_loads = join.unwrap_or(config.join) == Join::SideLoad;
                let prefer_in = side_loads.then_some(facing.opposite());
                Some(Connector { speed, prefer_in, ..Connector::new([facing]) })
            }
            _ => None,
        }
    }

    /// Every chain, empty.
    pub(super) fn chains(&self, config: &Config) -> Vec<Chain> {
        let pieces: BTreeMap<Tile, Vec<Piece>> =
            self.parts.keys().map(|&tile| (tile, self.pieces(tile, config))).collect();
        let mut chains = Vec::new();
        for &piece in pieces.values().flatten() {
            if let Some(start) = self.start_before(piece) {
                chains.push(self.trace(start, piece, &pieces));
            }
        }
        // Belt that no start leads to is in a ring, and is met here in reading order.
        let tiles = |chain: &Chain| chain.pieces.iter().map(|piece| piece.tile).collect::<Vec<_>>();
        let mut traced: BTreeSet<Tile> = chains.iter().flat_map(tiles).collect();
        for &piece in pieces.values().flatten() {
            if !traced.contains(&piece.tile) {
                let ring = self.trace(Start::Nothing, piece, &pieces);
                traced.extend(tiles(&ring));
                chains.push(ring);
            }
        }
        chains
    }

    /// The belt on a tile.
    fn pieces(&self, tile: Tile, config: &Config) -> Vec<Piece> {
        let inputs = self.linked_inputs(tile);
        let piece = |from, to, speed| {
            let speed = numbers::speed(speed, config);
            Piece { tile, from, to, speed, begins: 0 }
        };
        if let Some(Connector { outputs, speed, .. }) = self.connector(tile, config) {
            let inward = inputs.iter().map(|&side| piece(Some(side), None, speed));
            inward.chain(outputs.iter().map(|&side| piece(None, Some(side), speed))).collect()
        } else if let Part::Belt(belt) = &self.parts[&tile] {
            let from = inputs.first().copied().unwrap_or(belt.facing.opposite());
            vec![piece(Some(from), Some(belt.facing), belt.speed)]
        } else {
            Vec::new()
        }
    }

    /// What lies before a piece, unless that is more belt.
    fn start_before(&self, piece: Piece) -> Option<Start> {
        let Some(side) = piece.from else {
            return Some(Start::Connector(piece.tile, piece.first_heading()));
        };
        let behind = piece.tile.neighbour(side);
        if !self.feeds(behind, side.opposite()) {
            return Some(Start::Nothing);
        }
        matches!(self.parts[&behind], Part::Source(_)).then_some(Start::Source(behind))
    }

    fn trace(&self, start: Start, first: Piece, belt: &BTreeMap<Tile, Vec<Piece>>) -> Chain {
        let mut pieces = vec![first];
        let end = loop {
            let last = pieces[pieces.len() - 1];
            let Some(side) = last.to else {
                break End::Connector(last.tile, last.first_heading().opposite());
            };
            if !self.feeds(last.tile, side) {
                break End::Dead;
            }
            let (tile, from) = (last.tile.neighbour(side), side.opposite());
            match belt[&tile].iter().find(|piece| piece.from == Some(from)) {
                None => break End::Sink(tile, from),
                Some(&next) if next == first => break End::Ring,
                Some(&next) => pieces.push(Piece { begins: last.ends(), ..next }),
            }
        };
        Chain { pieces, start, end, items: Vec::new() }
    }
}
