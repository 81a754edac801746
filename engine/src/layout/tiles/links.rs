//! Decides which neighbouring tiles are linked, so that items pass from one to the other.
//!
//! Each tile has [`Openings`]: the sides by which it could give and take. Two tiles are linked
//! where one gives and the other takes, and in the edge model the edge must also flow that way.
//! Lowering reads the resulting [`Links`], so the graph does not know which model a world uses.

use super::Grid;
use super::grid::{Links, Openings};
use crate::base::geometry::{Direction, Sides, Tile};
use crate::layout::renewal::Change;
use crate::parts::config::Model;

impl Grid {
    /// Brings the links of a tile whose part has changed up to date.
    pub(super) fn relink(&mut self, tile: Tile) {
        let own = self.openings(tile, self.cell(tile));
        let mut links = Links::default();
        for side in Direction::ALL {
            let (input, output) = self.link_neighbour(tile, own, side).unwrap_or_default();
            links.set(side, input, output);
        }
        *self.touch(tile, Change::Neighbour) = links;
    }

    /// Brings up to date the link across an edge that has changed.
    pub(super) fn relink_side(&mut self, tile: Tile, side: Direction) {
        let own = self.openings(tile, self.cell(tile));
        if let Some((input, output)) = self.link_neighbour(tile, own, side) {
            self.touch(tile, Change::Neighbour).set(side, input, output);
        }
    }

    /// Updates the neighbour's end of the link across a side. Returns whether the side is now an
    /// input of `tile`, and whether it is an output, or `None` if it neither is nor was linked.
    fn link_neighbour(
        &mut self,
        tile: Tile,
        own: Openings,
        side: Direction,
    ) -> Option<(bool, bool)> {
        let (neighbour, back) = (tile.neighbour(side), side.opposite());
        let cell = self.cell(neighbour);
        let theirs = self.openings(neighbour, cell);
        let flows = |way| self.config.model == Model::Tiles || self.edge(tile, side) == Some(way);
        let input = theirs.feeds(own, back) && flows(back);
        let output = own.feeds(theirs, side) && flows(side);
        let was_linked = (cell.links.inputs() | cell.links.outputs()).contains(back);
        (input || output || was_linked).then(|| {
            self.touch(neighbour, Change::Neighbour).set(back, output, input);
            (input, output)
        })
    }

    /// The sides by which a tile would give, if its neighbours were willing.
    pub(super) fn gives(&self, tile: Tile) -> Sides {
        self.openings(tile, self.cell(tile)).gives
    }
}
