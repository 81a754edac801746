//! The methods of a free-form [`World`] that look up parts, belts, machines, items and statistics.

use super::World;
use crate::base::item::{Item, Kind};
use crate::layout::free::{Handle, Port, Spot};
use crate::parts::free::{Belt, Part};
use crate::parts::machine::{Activity, Machine, MachineState, Misbehaviour, Store};
use crate::parts::part::PowerGroup;
use crate::query::inspect::{self, Stats};
use crate::sim::nodes::Sink;

/// A machine that has misbehaved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fault {
    /// Its station.
    pub handle: Handle,
    /// Its [`Machine::NAME`].
    pub machine: &'static str,
    /// The first thing that it did wrong.
    pub first: Misbehaviour,
    /// How many things it has done wrong.
    pub count: u64,
}

impl World {
    /// The handle of every part and belt, in order.
    pub fn handles(&self) -> impl ExactSizeIterator<Item = Handle> {
        self.layout.handles()
    }

    /// A part as it was placed or last adjusted, and the point at which it stands.
    pub fn part(&self, handle: Handle) -> Option<([f64; 3], &Part)> {
        self.layout.part(handle).map(|it| (it.position.tiles(), &it.design.part))
    }

    /// A belt as it is now. Its path is a polyline, and its points, length and speed are as the
    /// engine has rounded them.
    pub fn belt(&self, handle: Handle) -> Option<Belt> {
        self.layout.belt(handle).map(|laid| laid.describe(self.config()))
    }

    /// The point at a spot, unless that is beyond a belt's end.
    pub fn point(&self, spot: impl Into<Spot>) -> Option<[f64; 3]> {
        let spot = spot.into();
        let of_part = self.part(spot.handle).map(|(position, _)| position);
        of_part.or_else(|| self.layout.point_of(self.layout.target(spot).ok()?))
    }

    /// Each connection of a belt or a part, as the port that gives and the port that takes. A
    /// belt's start comes first, and a part's are in the order of its ports.
    pub fn connections(&self, handle: Handle) -> Vec<(Port, Port)> {
        self.layout.connections(handle)
    }

    /// Where an inserter takes, and where it drops.
    pub fn aim(&self, inserter: Handle) -> [Option<Spot>; 2] {
        self.layout
            .part(inserter)
            .map(|it| it.aim().map(|it| it.map(Spot::from)))
            .unwrap_or_default()
    }

    /// A station's machine as it is now, if it is of this type.
    pub fn machine<M: Machine>(&self, station: Handle) -> Option<&M> {
        self.machine_state(station)?.downcast()
    }

    /// The store of a station's machine.
    pub fn store(&self, station: Handle) -> Option<&Store> {
        self.machine_state(station).map(MachineState::store)
    }

    /// What a station's machine is doing, and how far along it is.
    pub fn activity(&self, station: Handle) -> Option<Activity> {
        self.sim.network.activity(self.layout.key_of(station)?.into())
    }

    fn machine_state(&self, station: Handle) -> Option<&MachineState> {
        Some(self.sim.network.node(self.layout.key_of(station)?)?.machine()?.0)
    }

    /// The items in a machine or a hand, or those whose leading edges are on a belt. A belt's are
    /// listed lane by lane, from front to back. A machine's list ends at 2²⁴ items.
    pub fn items_on(&self, handle: Handle) -> Vec<Item> {
        self.layout
            .key_of(handle)
            .map(|key| self.sim.network.items_on((key, key)))
            .unwrap_or_default()
    }

    /// How many items of each kind a sink has taken, sorted by kind.
    pub fn delivered(&self, sink: Handle) -> Option<Vec<(Kind, u64)>> {
        self.sim.network.sink(self.layout.key_of(sink)?).map(Sink::counts)
    }

    /// A group's power level, from 0 to 1.
    pub fn power(&self, group: PowerGroup) -> f64 {
        self.sim.network.state.level(group).fraction()
    }

    /// The machines that have misbehaved since they were placed. This visits every machine.
    pub fn faults(&self) -> Vec<Fault> {
        let faults = self.sim.faults().into_iter();
        let named = faults.filter_map(|inspect::Fault { tile, machine, first, count }| {
            Some(Fault { handle: self.layout.handle_of(tile)?, machine, first, count })
        });
        named.collect()
    }

    /// Counts of parts and items. This visits every chain and machine.
    pub fn stats(&self) -> Stats {
        self.sim.stats()
    }
}
