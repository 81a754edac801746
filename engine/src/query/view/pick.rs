//! Picking: finds the item that is drawn nearest to a point, such as the mouse pointer.
//!
//! It takes an ordinary view of a small square, so it always agrees with what is drawn. It then
//! finds which tile has the item, so that a command can take it.

use super::items::{ItemDrawer, reach};
use super::{Rect, VisibleItem, view};
use crate::base::geometry::{Size, Tile};
use crate::layout::command::Command;
use crate::network::Network;
use crate::sim::kernel::Kernels;

/// An item that has been [picked](crate::World::pick).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picked {
    /// As it is drawn.
    pub drawn: VisibleItem,
    /// The tile that the item belongs to. That is decided by its leading edge, so the tile may be
    /// ahead of where the item is drawn.
    pub tile: Tile,
    /// Its place among that tile's [items](crate::World::items_on).
    pub index: u32,
}

impl Picked {
    /// The command that takes it, or one item of a stack, as long as the world has not changed.
    pub fn take(&self) -> Command {
        Command::TakeNth(self.tile, self.index)
    }
}

pub(crate) fn pick(
    network: &Network,
    kernels: &Kernels,
    [x, y]: [f64; 2],
    radius: f64,
    fraction: f32,
) -> Option<Picked> {
    // A `Rect` excludes its south and east edges, so make it slightly larger.
    let half = radius + 0.001;
    let (rect, mut near) = (Rect::new(x - half, y - half, x + half, y + half).ok()?, Vec::new());
    view(network, kernels, rect, fraction, &mut near);
    let square = |item: &VisibleItem| {
        let [east, south] = item.position();
        (east - x) * (east - x) + (south - y) * (south - y)
    };
    // A view's order is arbitrary, so break ties by the items' fields. Peers then pick the same
    // item.
    let rest = |it: &VisibleItem| {
        (it.tile, it.offset.map(f32::to_bits), it.kind, it.payload, it.heading.to_bits())
    };
    let drawn = *near
        .iter()
        .min_by(|a, b| square(a).total_cmp(&square(b)).then_with(|| rest(a).cmp(&rest(b))))
        .filter(|item| radius >= 0.0 && square(item) <= radius * radius)?;

    // A view does not say which tile an item belongs to. So draw the nearby items again one by one,
    // until one matches.
    let reach = reach(network);
    let side = 2 * reach.cast_unsigned() + 1;
    let corner = drawn.tile.plus(Tile::new(-reach, -reach));
    let (graph, tiles) = (&network.graph, || Size { width: side, height: side }.tiles(corner));

    // An item that is drawn at a short link's entrance may belong to a tile past its exit.
    let mut at_link = None;
    let paths = tiles().flat_map(|tile| graph.on_tile(tile)).map(|it| graph.path(it.1));
    for span in paths.filter(|path| path.is_span()) {
        let mut drawer = ItemDrawer::new(network, kernels, rect, fraction, &mut near);
        drawer.draw_link_entrance(span, |it, record| {
            at_link = at_link.or((record == Some(&drawn)).then_some((it.segment, it.index)));
        });
    }
    let legs = at_link.into_iter().flat_map(|(segment, _)| graph.path(segment).legs);
    let far_tiles = legs.flat_map(|leg| leg.pieces()).map(|piece| piece.tile);

    tiles().chain(far_tiles).find_map(|tile| {
        let slices = network.slices_on(tile).into_iter();
        let mut items =
            slices.flat_map(|(segment, indices)| indices.map(move |index| (segment, index)));
        let mut before = 0;
        items.find(|&(segment, index)| {
            ItemDrawer::new(network, kernels, rect, fraction, &mut near)
                .draw(segment, index..index + 1);
            let is_it = near.first() == Some(&drawn) || at_link == Some((segment, index));
            let (segments, slot) = network.locate(segment);
            before += if is_it { 0 } else { segments.stack(slot, index).count().into() };
            is_it
        })?;
        Some(Picked { drawn, tile, index: before })
    })
}
