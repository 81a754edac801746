//! Totals for each chunk, for a map on which items are too small to see.
//!
//! It counts items from the ranges of their indices in each segment, and places none on the ground.
//! So it costs far less than a view of the same area.

use bytemuck::{Pod, Zeroable};

use super::Rect;
use crate::base::geometry::Tile;
use crate::base::item::Kind;
use crate::graph::on_one_page;
use crate::layout::tiles::Grid;
use crate::network::Network;

/// What is in a square of [`ChunkSummary::SIDE`] tiles each way.
///
/// It is a plain record, whose fields and layout are fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct ChunkSummary {
    /// Its north-west tile, whose coordinates are multiples of the side.
    pub corner: Tile,
    /// How many items are on its belts.
    pub items: u32,
    /// How many of those are packed up to their chain's end, whether they stand or shuffle on.
    pub queued: u32,
    /// How many of its tiles have a part on them.
    pub tiles: u16,
    /// The kind of an item from one of its fuller belts, to colour it by, or else 0.
    pub kind: Kind,
}

impl ChunkSummary {
    /// How many tiles a chunk covers each way.
    pub const SIDE: i32 = Grid::CHUNK_SIDE;
}

pub(crate) fn summarise(grid: &Grid, network: &Network, rect: Rect, out: &mut Vec<ChunkSummary>) {
    out.clear();
    if rect.is_empty() {
        return;
    }
    let (min, max) = rect.tiles(0);
    grid.visit_chunks(min, max, |corner, tiles| {
        let (mut summary, mut most) = (ChunkSummary { corner, tiles, ..Zeroable::zeroed() }, 0);
        for entry in network.graph.spatial_index.entries(corner).iter().filter(|it| it.opens_page())
        {
            let legs = &network.graph.path(entry.segment).legs[entry.leg.into()..];
            let more = legs[1..].iter().take_while(|leg| on_one_page(leg.tile, corner)).count();
            let (segments, slot) = network.locate(entry.segment);
            let indices = segments.between(slot, legs[0].start, legs[more].end());
            let queued =
                indices.start..indices.start + segments.count_in_line(slot, indices.clone());
            summary.items += segments.count_items(slot, indices.clone()) as u32;
            summary.queued += segments.count_items(slot, queued) as u32;
            if indices.len() > most {
                (summary.kind, most) = (segments.item(slot, indices.start).kind(), indices.len());
            }
        }
        out.push(summary);
    });
}
