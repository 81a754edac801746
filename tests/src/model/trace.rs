//! From linked tiles to chains.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::Tile;

use super::chain::{Chain, End, Piece, Start};
use super::layout::{Layout, across};
use crate::part::Part;

impl Layout {
    /// Every chain, empty.
    pub(super) fn chains(&self) -> Vec<Chain> {
        let pieces: BTreeMap<Tile, Vec<Piece>> =
            self.tiles().map(|tile| (tile, self.pieces(tile))).collect();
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
    fn pieces(&self, tile: Tile) -> Vec<Piece> {
        let is_processor = matches!(self.parts.get(&tile), Some(Part::Processor(_)));
        let piece =
            |from, to| Piece { tile, from, to, speed: self.speed(tile), begins: 0, is_processor };
        match self.course(tile) {
            Some((from, to)) if is_processor => {
                vec![piece(Some(from), None), piece(None, Some(to))]
            }
            Some((from, to)) => vec![piece(Some(from), Some(to))],
            None if self.is_terminal(tile) => Vec::new(),
            None => {
                let inward = self.linked_inputs(tile).into_iter().map(|it| piece(Some(it), None));
                let outward = self.outputs(tile).into_iter().map(|it| piece(None, Some(it)));
                inward.chain(outward).collect()
            }
        }
    }

    /// What lies before a piece, unless that is more belt.
    fn start_before(&self, piece: Piece) -> Option<Start> {
        let Some(side) = piece.from else {
            let connector = Start::Connector(piece.tile, piece.first_heading());
            return (!piece.is_processor).then_some(connector);
        };
        let behind = across((piece.tile, side));
        if !self.feeds(behind) {
            return Some(Start::Nothing);
        }
        self.is_terminal(behind.0).then_some(Start::Terminal(behind))
    }

    fn trace(&self, start: Start, first: Piece, belt: &BTreeMap<Tile, Vec<Piece>>) -> Chain {
        let mut pieces = vec![first];
        let end = loop {
            let last = pieces[pieces.len() - 1];
            let next = match last.to {
                None if last.is_processor => belt[&last.tile][1],
                None => break End::Connector(last.tile, last.first_heading().opposite()),
                Some(side) if !self.feeds((last.tile, side)) => break End::Dead,
                Some(side) => {
                    let (tile, from) = across((last.tile, side));
                    match belt[&tile].iter().find(|piece| piece.from == Some(from)) {
                        None => break End::Terminal((tile, from)),
                        Some(&next) if next == first => break End::Ring,
                        Some(&next) => next,
                    }
                }
            };
            pieces.push(Piece { begins: last.ends(), ..next });
        };
        Chain { pieces, start, end, items: Vec::new() }
    }
}
