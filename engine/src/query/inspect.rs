//! The types with which a game inspects a world: its statistics, faults and chains.
//!
//! A [`Chain`] borrows the network, and presents a chain as the rules define it, with no sign of
//! the segments that it is stored in. The methods of `World` that return these are in
//! `world/queries.rs`.

use std::cmp::Reverse;
use std::fmt;

use crate::base::geometry::{Direction, Lane, Tile};
use crate::base::ids::ChainId;
use crate::base::item::Item;
use crate::graph::Leg;
use crate::network::Network;
use crate::parts::machine::Misbehaviour;
use crate::sim::kernel::Kernels;

/// Totals for a world. At all times `created == consumed + removed + live`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// How many chains there are.
    pub chains: u64,
    /// How many joins, connectors and splitters there are, whatever their lanes.
    pub connectors: u64,
    /// How many times an item has left a chain by its end.
    pub hand_overs: u64,
    /// Items made by sources, machines, fills and puts, and the stock of stations.
    pub created: u64,
    /// Items taken by sinks, or sold, destroyed or used up by machines.
    pub consumed: u64,
    /// Items handed back by edits.
    pub removed: u64,
    /// Items in the world, counted where they are.
    pub live: u64,
    /// The sum of the prices of all items sold. It wraps.
    pub sold: u64,
}

/// A machine that has misbehaved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fault {
    /// The north-west tile of its part.
    pub tile: Tile,
    /// Its [`Machine::NAME`](crate::Machine::NAME).
    pub machine: &'static str,
    /// The first thing that it did wrong.
    pub first: Misbehaviour,
    /// How many things it has done wrong.
    pub count: u64,
}

/// What a chain starts or ends at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChainEnd {
    /// Nothing: it is not fed, or has a dead end.
    Open,
    /// Its own other end.
    Ring,
    /// The connector, source, sink or station that has this north-west tile. Anything else about
    /// the part can be looked up by the tile, so this variant will gain no field.
    Part(Tile),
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
        self.network.graph.origin(self.id).tile
    }

    /// The side by which it comes onto its first tile, or `None` if it starts at the connector
    /// in that tile's centre.
    pub fn enters_by(&self) -> Option<Direction> {
        self.network.graph.origin(self.id).from
    }

    /// The way that items travel at its start.
    pub fn heading(&self) -> Direction {
        self.network.graph.origin(self.id).heading()
    }

    /// Which of two lanes it is, or `None` in a world with one lane.
    pub fn lane(&self) -> Option<Lane> {
        self.network.graph.origin(self.id).lane
    }

    /// What it starts at.
    pub fn start(&self) -> ChainEnd {
        self.end_at(0)
    }

    /// What it ends at.
    pub fn end(&self) -> ChainEnd {
        self.end_at(1)
    }

    fn end_at(&self, end: usize) -> ChainEnd {
        let otherwise = if self.is_ring() { ChainEnd::Ring } else { ChainEnd::Open };
        self.network.graph.ends(self.id)[end].map_or(otherwise, ChainEnd::Part)
    }

    /// Its tiles, from start to end. Those of the connectors at its ends are not among them, nor
    /// those that a tunnel passes under.
    pub fn tiles(&self) -> Vec<Tile> {
        let segments: Vec<_> = self.network.graph.segments_of(self.id).collect();
        let legs = segments
            .into_iter()
            .rev()
            .flat_map(|segment| self.network.graph.path(segment).entered_legs());
        // Each of the chain's tiles has one piece that enters by a side. A connector at the chain's
        // end has one too, which is dropped below.
        let pieces: Vec<_> = legs.flat_map(Leg::pieces).collect();
        let ends_at_connector = pieces.last().is_some_and(|it| it.to.is_none())
            && self.network.graph.ends_at_connector(self.id);
        let pieces = &pieces[..pieces.len() - usize::from(ends_at_connector)];
        let first =
            pieces.iter().position(|piece| piece.tile == self.first_tile() && self.is_ring());
        let (before, after) = pieces.split_at(first.unwrap_or(0));
        after.iter().chain(before).map(|piece| piece.tile).collect()
    }

    /// Whether it is closed, with no connector in it.
    pub fn is_ring(&self) -> bool {
        self.network.graph.chain(self.id).is_ring
    }

    /// The distance of its end.
    pub fn length(&self) -> i64 {
        self.network.graph.chain(self.id).length
    }

    /// How many places its items take, where a stack takes one. It is much quicker than listing
    /// them.
    pub fn places_taken(&self) -> usize {
        self.network.places_taken(self.id)
    }

    /// Its items, front to back, each with the distance of its leading edge. One at zero or less
    /// is waiting inside the source or connector that the chain starts at. The items of a stack
    /// are listed one by one, with the same distance.
    pub fn items(&self) -> Vec<(i64, Item)> {
        let mut items = Vec::with_capacity(self.network.places_taken(self.id));
        self.network.visit_chain(self.id, self.kernels, |at, stack| {
            items.extend(stack.items().map(|item| (at, item)));
        });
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
