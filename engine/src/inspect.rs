//! Read-only looks at a world's chains and totals.

use std::cmp::Reverse;
use std::fmt;

use crate::geometry::{Direction, Tile};
use crate::ids::ChainId;
use crate::item::Item;
use crate::kernel::Kernels;
use crate::network::Network;

/// Totals for a world. At all times `created == consumed + removed + live`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// How many chains there are.
    pub chains: u64,
    /// How many joins and connectors there are.
    pub connectors: u64,
    /// How many times an item has left a chain by its end.
    pub hand_overs: u64,
    /// Items made by sources and fills.
    pub created: u64,
    /// Items taken by sinks.
    pub consumed: u64,
    /// Items handed back by edits.
    pub removed: u64,
    /// Items in the world, counted where they are.
    pub live: u64,
}

/// A series of belts with one start and one end, or a closed ring.
///
/// Distances are in [`UNITS_PER_TILE`](crate::UNITS_PER_TILE)ths of a tile from its start.
#[derive(Clone, Copy)]
pub struct Chain<'a> {
    pub(crate) network: &'a Network,
    pub(crate) kernels: &'a Kernels,
    pub(crate) id: ChainId,
}

impl Chain<'_> {
    /// The tile that it starts on. For a ring, that is its first in reading order.
    pub fn first_tile(&self) -> Tile {
        self.network.chain(self.id).origin.tile
    }

    /// The side by which it comes onto its first tile, or `None` if it starts at the connector
    /// in that tile's centre.
    pub fn enters_by(&self) -> Option<Direction> {
        self.network.chain(self.id).origin.from
    }

    /// The way that items travel at its start.
    pub fn heading(&self) -> Direction {
        self.network.chain(self.id).origin.heading()
    }

    /// Whether it is closed, with no connector in it.
    pub fn is_ring(&self) -> bool {
        self.network.chain(self.id).is_ring
    }

    /// The distance of its end.
    pub fn length(&self) -> i64 {
        self.network.chain(self.id).length
    }

    /// Its items, front to back, each with the distance of its leading edge. One at zero or less
    /// is waiting inside the source or connector that the chain starts at.
    pub fn items(&self) -> Vec<(i64, Item)> {
        let mut items = Vec::with_capacity(self.network.item_count(self.id));
        self.network.visit_chain(self.id, self.kernels, |at, item| items.push((at, item)));
        if self.is_ring() {
            items.sort_by_key(|&(distance, _)| Reverse(distance));
        }
        items
    }
}

impl fmt::Debug for Chain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chain")
            .field("first_tile", &self.first_tile())
            .field("heading", &self.heading())
            .field("length", &self.length())
            .finish_non_exhaustive()
    }
}
