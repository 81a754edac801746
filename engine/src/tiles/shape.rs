//! The shape that a tile's part and links give it, and the way from each piece to the next.

use super::Grid;
use crate::geometry::{Direction, Sides, Tile};
use crate::network::Piece;
use crate::spec::Spec;

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Empty,
    /// Straight or curved.
    Belt(Piece),
    /// A node at the centre, with half a tile of belt on each side in use.
    Connector {
        inputs: Sides,
        outputs: Sides,
    },
    /// A node that chains meet at the tile's edge.
    Terminal,
}

/// What lies beyond one end of a piece.
#[derive(Clone, Copy, Debug)]
pub(super) enum Beyond {
    Nothing,
    Piece(Piece),
    Node(Tile, Direction),
}

impl Grid {
    pub(super) fn shape(&self, tile: Tile) -> Shape {
        let cell = self.cell(tile);
        let inputs = cell.links.inputs();
        match self.spec(cell) {
            None => Shape::Empty,
            Some(Spec::Source { .. } | Spec::Sink { .. }) => Shape::Terminal,
            Some(&Spec::Belt { facing, .. }) if !inputs.has_several() => {
                let from = inputs.first().unwrap_or(facing.opposite());
                Shape::Belt(Piece { tile, from: Some(from), to: Some(facing) })
            }
            Some(spec) => Shape::Connector { inputs, outputs: spec.outputs() },
        }
    }

    pub(super) fn pieces(&self, tile: Tile) -> impl Iterator<Item = Piece> + use<> {
        let (whole, inputs, outputs) = match self.shape(tile) {
            Shape::Belt(piece) => (Some(piece), Sides::NONE, Sides::NONE),
            Shape::Connector { inputs, outputs } => (None, inputs, outputs),
            Shape::Empty | Shape::Terminal => (None, Sides::NONE, Sides::NONE),
        };
        let inward = inputs.iter().map(move |side| Piece { tile, from: Some(side), to: None });
        let outward = outputs.iter().map(move |side| Piece { tile, from: None, to: Some(side) });
        whole.into_iter().chain(inward).chain(outward)
    }

    pub(super) fn is_laid(&self, piece: Piece) -> bool {
        self.cell(piece.tile).laid.contains(piece.side())
    }

    pub(super) fn ahead_of(&self, piece: Piece) -> Beyond {
        let linked = self.cell(piece.tile).links.outputs();
        self.beyond(piece, piece.to, linked, |tile, side| Piece { tile, from: side, to: None })
    }

    pub(super) fn behind(&self, piece: Piece) -> Beyond {
        let linked = self.cell(piece.tile).links.inputs();
        self.beyond(piece, piece.from, linked, |tile, side| Piece { tile, from: None, to: side })
    }

    fn beyond(
        &self,
        piece: Piece,
        end: Option<Direction>,
        linked: Sides,
        half: impl Fn(Tile, Option<Direction>) -> Piece,
    ) -> Beyond {
        let Some(side) = end else { return Beyond::Node(piece.tile, piece.side()) };
        let (tile, back) = (piece.tile.neighbour(side), side.opposite());
        match if linked.contains(side) { self.shape(tile) } else { Shape::Empty } {
            Shape::Empty => Beyond::Nothing,
            Shape::Belt(next) => Beyond::Piece(next),
            Shape::Connector { .. } => Beyond::Piece(half(tile, Some(back))),
            Shape::Terminal => Beyond::Node(tile, back),
        }
    }
}
