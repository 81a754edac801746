//! The methods of [`World`] that look up parts, machines, items, chains and statistics.
//!
//! Most take any tile of a part. They ask the grid for the part's north-west tile, and then ask the
//! network for the node there.

use super::World;
use crate::base::geometry::{Direction, Lane, Site, Tile};
use crate::base::item::{Item, Kind};
use crate::layout::tiles::Diagnostic;
use crate::parts::machine::{Activity, Machine, MachineState, Store};
use crate::parts::part::{Part, PowerGroup};
use crate::query::inspect::{Chain, Fault, Stats};
use crate::sim::nodes::Sink;

impl World {
    /// The part that covers a tile, as it was built and has since been turned, and its
    /// north-west tile.
    pub fn part(&self, tile: impl Into<Tile>) -> Option<(Tile, &Part)> {
        self.grid.part_at(tile.into())
    }

    /// Every part with its north-west tile, in reading order. This visits every tile.
    pub fn parts(&self) -> Vec<(Tile, &Part)> {
        self.grid.parts_within(Tile::FIRST, Tile::LAST)
    }

    /// The machine that covers a tile, as it is now, if it is of this type. A processor has a
    /// machine for each lane, and this is the left lane's.
    pub fn machine<M: Machine>(&self, tile: impl Into<Tile>) -> Option<&M> {
        self.machine_on(tile, Lane::Left)
    }

    /// As [`World::machine`], for a lane. A processor has a machine for each, and a station has
    /// one.
    pub fn machine_on<M: Machine>(&self, tile: impl Into<Tile>, lane: Lane) -> Option<&M> {
        self.machine_state(tile.into(), lane)?.downcast()
    }

    /// The store of the machine that covers a tile. For a processor, this is the left lane's.
    pub fn store(&self, tile: impl Into<Tile>) -> Option<&Store> {
        self.store_on(tile, Lane::Left)
    }

    /// As [`World::store`], for the [machine of a lane](World::machine_on).
    pub fn store_on(&self, tile: impl Into<Tile>, lane: Lane) -> Option<&Store> {
        self.machine_state(tile.into(), lane).map(MachineState::store)
    }

    /// What the machine that covers a tile is doing, and how far along it is. For a processor, this
    /// is the left lane's.
    pub fn activity(&self, tile: impl Into<Tile>) -> Option<Activity> {
        self.activity_on(tile, Lane::Left)
    }

    /// As [`World::activity`], for the [machine of a lane](World::machine_on).
    pub fn activity_on(&self, tile: impl Into<Tile>, lane: Lane) -> Option<Activity> {
        let tile = self.grid.corner_of(tile.into())?;
        self.sim
            .network
            .activity(Site { tile, lane })
            .or_else(|| self.sim.network.activity(tile.into()))
    }

    fn machine_state(&self, tile: Tile, lane: Lane) -> Option<&MachineState> {
        let tile = self.grid.corner_of(tile)?;
        Some(
            self.sim
                .network
                .node(Site { tile, lane })
                .or(self.sim.network.node(tile))?
                .machine()?
                .0,
        )
    }

    /// The sides by which a tile leads away, whether or not anything is there, clockwise from
    /// north. With its [`World::parents`], this is its shape.
    pub fn outputs(&self, tile: impl Into<Tile>) -> Vec<Direction> {
        let tile = tile.into();
        (self.grid.leads(tile) | self.grid.links(tile).outputs()).iter().collect()
    }

    /// Whether the edge at one side of a tile is set to flow out of it, even into a part that takes
    /// nothing there. In the tile model, whether the tile feeds its neighbour on that side.
    pub fn flows_out(&self, tile: impl Into<Tile>, side: Direction) -> bool {
        self.grid.flows_out(tile.into(), side)
    }

    /// The tiles that feed a tile, clockwise from north: neighbours, or the entrance of a tunnel or
    /// a link.
    pub fn parents(&self, tile: impl Into<Tile>) -> Vec<Tile> {
        let [parents, _] = self.grid.relatives(tile.into());
        parents
    }

    /// The tiles that a tile feeds, clockwise from north: neighbours, or the exit of a tunnel or a
    /// link.
    pub fn children(&self, tile: impl Into<Tile>) -> Vec<Tile> {
        let [_, children] = self.grid.relatives(tile.into());
        children
    }

    /// The items on a tile's belts, front to back, and then those in the machine that covers it.
    /// The list ends at 2²⁴ items. [`World::store`] counts a store of any size.
    pub fn items_on(&self, tile: impl Into<Tile>) -> Vec<Item> {
        let tile = tile.into();
        self.sim.network.items_on((tile, self.grid.corner_of(tile).unwrap_or(tile)))
    }

    /// How many items of each kind the sink that covers a tile has taken, sorted by kind.
    pub fn delivered(&self, sink: impl Into<Tile>) -> Option<Vec<(Kind, u64)>> {
        self.sim.network.sink(self.grid.corner_of(sink.into())?).map(Sink::counts)
    }

    /// A group's power level, from 0 to 1.
    pub fn power(&self, group: PowerGroup) -> f64 {
        self.sim.network.state.level(group).fraction()
    }

    /// Every chain, in no set order.
    pub fn chains(&self) -> impl ExactSizeIterator<Item = Chain<'_>> {
        let (network, kernels) = (&self.sim.network, &self.sim.kernels);
        network.graph.chain_ids().map(move |id| Chain { network, kernels, id })
    }

    /// The first of [`World::chains_at`] a tile.
    pub fn chain_at(&self, tile: impl Into<Tile>) -> Option<(Chain<'_>, u64)> {
        self.chains_at(tile).into_iter().next()
    }

    /// The chains that a tile is in, left lanes first, each with the tile's index in
    /// [`Chain::tiles`]. A connector is in none, and a crossing in one for each axis and lane.
    pub fn chains_at(&self, tile: impl Into<Tile>) -> Vec<(Chain<'_>, u64)> {
        let (network, kernels) = (&self.sim.network, &self.sim.kernels);
        let mut pieces: Vec<_> = network.graph.on_tile(tile.into()).collect();
        pieces.retain(|&(it, segment, start)| {
            it.from.is_some() && start >= 0 && !network.graph.is_at_connector(segment, it)
        });
        pieces.sort_unstable_by_key(|(piece, ..)| (piece.lane, piece.from));
        let place = |(_, segment, start)| {
            let id = network.graph.chain_of(segment);
            (Chain { network, kernels, id }, network.graph.tile_index(segment, start + 1).into())
        };
        pieces.into_iter().map(place).collect()
    }

    /// The belts that face each other and the tiles that point nowhere, in reading order.
    /// This visits every tile.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.grid.diagnostics()
    }

    /// The machines that have misbehaved since they were built or reconfigured, in reading order.
    /// This visits every machine.
    pub fn faults(&self) -> Vec<Fault> {
        self.sim.faults()
    }

    /// Counts of parts and items. This visits every chain and machine.
    pub fn stats(&self) -> Stats {
        self.sim.stats()
    }
}
