//! The methods of [`World`] that tell a game what to draw.
//!
//! The work is done in [`query::view`](crate::query::view). These methods only read the world, so
//! several threads may call them at once.

use super::World;
use crate::base::geometry::Tile;
use crate::query::space::{self, Bounds, VisibleItem3};
use crate::query::view::{
    self, ChunkSummary, Picked, Rect, VisibleArm, VisibleItem, VisibleStack, VisibleTile,
};

impl World {
    /// Replaces the contents of `out` with the items whose centres are in a rectangle, in no set
    /// order. The cost follows the belts and items there, and not its area or the world's size.
    ///
    /// They are drawn a `fraction` of the way from where they were a tick ago, at 0, to where they
    /// are, at 1. Pass the share of a tick's time that has gone by since the last step. A fraction
    /// out of range counts as the nearer end, and one that is no number as 1.
    ///
    /// A stack is one record. [`World::view_stacks`] also tells its size.
    pub fn view(&self, rect: Rect, fraction: f32, out: &mut Vec<VisibleItem>) {
        view::view(&self.sim.network, &self.sim.kernels, rect, fraction, out);
    }

    /// As [`World::view`], for a game that has stacks. Each record also has its stack's size.
    pub fn view_stacks(&self, rect: Rect, fraction: f32, out: &mut Vec<VisibleStack>) {
        view::view(&self.sim.network, &self.sim.kernels, rect, fraction, out);
    }

    /// Replaces the contents of `out` with the items on the [paths](crate::Link::path) of links
    /// whose centres are in a box, in no set order. These are the items between the centres of a
    /// link's two ends, which [`World::view`] leaves out. `fraction` is as for that.
    pub fn view_links(&self, bounds: Bounds, fraction: f32, out: &mut Vec<VisibleItem3>) {
        space::view_links(
            &self.grid,
            (&self.sim.network, &self.sim.kernels),
            bounds,
            fraction,
            out,
        );
    }

    /// Replaces the contents of `out` with the entrances of the links whose paths may pass through
    /// a box, in reading order. A game draws their bridges.
    pub fn links_near(&self, bounds: Bounds, out: &mut Vec<Tile>) {
        out.clear();
        self.grid.link_paths().near(bounds.corners(), 0.0, |stretch, _| out.push(stretch.owner));
        out.sort_unstable();
        out.dedup();
    }

    /// Replaces the contents of `out` with the arms of the inserters whose tiles a rectangle
    /// overlaps, in no set order. `fraction` is as for [`World::view`]. To get the arms that reach
    /// in from outside too, widen the rectangle by the game's longest reach.
    pub fn view_arms(&self, rect: Rect, fraction: f32, out: &mut Vec<VisibleArm>) {
        view::view_arms(&self.grid, &self.sim.network, rect, fraction, out);
    }

    /// Replaces the contents of `out` with the built tiles that a rectangle overlaps, in no set
    /// order.
    pub fn view_tiles(&self, rect: Rect, out: &mut Vec<VisibleTile>) {
        view::view_tiles(&self.grid, &self.sim.network, rect, out);
    }

    /// Replaces the contents of `out` with those of some tiles that are built on, such as the ones
    /// that a batch has [reshaped](crate::Applied::reshaped).
    pub fn view_each_tile(&self, tiles: &[Tile], out: &mut Vec<VisibleTile>) {
        out.clear();
        out.extend(
            tiles.iter().filter_map(|&tile| view::describe(&self.grid, &self.sim.network, tile)),
        );
    }

    /// Replaces the contents of `out` with totals for the chunks that a rectangle overlaps and that
    /// have a part, in no set order. It places no item, so it costs far less than a view.
    pub fn summarise(&self, rect: Rect, out: &mut Vec<ChunkSummary>) {
        view::summarise(&self.grid, &self.sim.network, rect, out);
    }

    /// The least rectangle that has every built tile, to point a camera at, or `None` if there are
    /// none. This visits every chunk.
    pub fn bounds(&self) -> Option<Rect> {
        const NOTHING: [Tile; 2] = [Tile::LAST, Tile::FIRST];
        let widen = |[min, max]: [Tile; 2], Tile { x, y }| {
            [Tile::new(min.x.min(x), min.y.min(y)), Tile::new(max.x.max(x), max.y.max(y))]
        };
        let mut chunks = Vec::new();
        self.grid.visit_chunks(Tile::FIRST, Tile::LAST, |corner, _| chunks.push(corner));
        // Only the outermost rows and columns of chunks can have an outermost tile.
        let rim = chunks.iter().copied().fold(NOTHING, widen);
        chunks.retain(|corner| rim.iter().any(|end| end.x == corner.x || end.y == corner.y));
        let (mut found, across) = (NOTHING, ChunkSummary::SIDE - 1);
        for corner in chunks {
            let last = corner.plus(Tile::new(across, across));
            self.grid.visit_tiles(corner, last, |tile| found = widen(found, tile));
        }
        let [min, max] = found;
        let [x0, y0, x1, y1] = [min.x, min.y, max.x + 1, max.y + 1].map(f64::from);
        Rect::new(x0, y0, x1, y1).ok().filter(|_| found != NOTHING)
    }

    /// The item that [`World::view`] draws nearest to a point, if its centre is within `radius`.
    /// The point and the radius are in tiles.
    pub fn pick(&self, point: [f64; 2], radius: f64, fraction: f32) -> Option<Picked> {
        view::pick(&self.sim.network, &self.sim.kernels, point, radius, fraction)
    }
}
