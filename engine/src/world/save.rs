//! Saves and loads a world, in the format that `docs/saves.md` describes.
//!
//! The body has the settings and totals, then the grid, then the state of the network. Loading
//! lowers the grid as an edit does, so a file cannot describe a graph that the engine would not
//! build.

use super::simulation::Simulation;
use super::{World, z_order};
use crate::base::error::LoadError;
use crate::base::geometry::Tile;
use crate::base::ledger::{Ledger, MAX_TOTAL};
use crate::base::wire::{Read, Reader, Wire, require, wire_fields, wire_variants};
use crate::layout::tiles::Grid;
use crate::parts::bulk::{self, BulkBudget};
use crate::parts::config::{Config, Model};
use crate::parts::machine::{MachineTable, MachineTableWriter, Registry};
use crate::world::file::{Contents, SAVE};

wire_fields!(Config { tick_rate, items_per_tile, lanes, speed, join, model });
wire_variants!(Model, "a model" { 0 => Tiles, 1 => Edges, });

impl World {
    /// Replaces the contents of `bytes` with a save, which every later release can load. Equal
    /// worlds give equal bytes, whatever their history, threads or platform.
    ///
    /// # Panics
    /// If the world [is poisoned](Self::is_poisoned). `bytes` is then left as it was.
    pub fn save(&self, bytes: &mut Vec<u8>) {
        self.save_with(&[], bytes);
    }

    /// As [`World::save`], with some bytes of the game's own, such as its names for the items.
    ///
    /// # Panics
    /// As [`World::save`].
    pub fn save_with(&self, extra: &[u8], bytes: &mut Vec<u8>) {
        assert!(!self.is_poisoned(), "a world that has panicked cannot be saved");
        SAVE.write(extra, bytes, |machines, bytes| {
            self.sim.save(self.config(), machines, bytes, |machines, bytes| {
                self.grid.save(machines, bytes)
            });
        });
    }

    /// Whether a file that starts with these bytes is meant to be a save.
    pub fn is_save(bytes: &[u8]) -> bool {
        SAVE.starts(bytes)
    }

    /// The world in a save. It goes on exactly as the one that was saved does.
    ///
    /// # Errors
    /// If the save is cut short, damaged or from a newer format, or has a type of machine that is
    /// not registered.
    pub fn load(bytes: &[u8], registry: &Registry) -> Result<Self, LoadError> {
        Self::load_with(bytes, registry).map(|(world, _)| world)
    }

    /// As [`World::load`], with the bytes that [`World::save_with`] was given.
    ///
    /// # Errors
    /// As [`World::load`].
    pub fn load_with<'a>(
        bytes: &'a [u8],
        registry: &Registry,
    ) -> Result<(Self, &'a [u8]), LoadError> {
        let Contents { version, body, machines, extra } = SAVE.read(bytes, registry)?;
        let (sim, grid) =
            Simulation::load((version, body, &machines), z_order, |config, sim, body, budget| {
                let mut grid = Grid::new(config);
                grid.load(body, &machines, budget)?;
                grid.lower_loaded(body, &mut sim.network, &sim.kernels).map(|()| grid)
            })?;
        Ok((Self { grid, sim }, extra))
    }
}

impl Simulation {
    /// Writes the body of a save. `layout` writes the layout, and returns its bulk.
    pub fn save(
        &self,
        config: &Config,
        machines: &mut MachineTableWriter,
        bytes: &mut Vec<u8>,
        layout: impl FnOnce(&mut MachineTableWriter, &mut Vec<u8>) -> u64,
    ) {
        let start = bytes.len();
        let Ledger { created, consumed, hand_overs, sold } = self.network.state.shards.ledger();
        config.put(bytes);
        for total in [self.tick, created + self.created, consumed, self.removed, hand_overs, sold] {
            total.put(bytes);
        }
        self.jam_seconds.put(bytes);
        self.network.save_settings(bytes);
        let bulk = layout(machines, bytes) + self.network.save(&self.kernels, machines, bytes);
        bytes.resize(bytes.len().max(start + bulk::least_length(bulk) as usize), 0);
    }

    /// Reads the body of a save that has a version. `layout` reads the layout, and lowers it.
    pub fn load<L>(
        (version, mut body, machines): (u32, Reader, &MachineTable),
        z_order: fn(Tile) -> u64,
        layout: impl FnOnce(Config, &mut Self, &mut Reader, &mut BulkBudget) -> Read<L>,
    ) -> Read<(Self, L)> {
        let bad_setting = |_| LoadError::Invalid("a setting");
        let (mut budget, config) = (BulkBudget::new(body.0.len()), body.get::<Config>()?);
        config.check().map_err(bad_setting)?;
        let mut total = || body.get_if("a total", |&total: &u64| total <= MAX_TOTAL);
        let (tick, created, consumed, removed, hand_overs) =
            (total()?, total()?, total()?, total()?, total()?);
        let ledger = Ledger { created, consumed, hand_overs, sold: body.get()? };
        let mut sim = Self::new(&config, tick, z_order).map_err(bad_setting)?;
        sim.removed = removed;
        sim.set_jam_seconds(body.get()?).map_err(bad_setting)?;
        sim.network.load_settings(&mut body)?;
        let layout = layout(config, &mut sim, &mut body, &mut budget)?;
        sim.network.state.shards.set_ledger(ledger);
        let live = sim.network.load(&mut body, machines, &mut budget, version)?;
        require(created.checked_sub(consumed + removed) == Some(live), "the count of items")?;
        budget.finish(body.0).map(|()| (sim, layout))
    }
}
