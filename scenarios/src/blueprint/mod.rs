//! Factorio's blueprints, as `docs/factorio.md` describes them.
//!
//! A file is unpacked to a book. One page's entities become a layout of pieces. Its supplies are
//! worked out, the ends that are in use get sources and sinks, and that is written as a scenario
//! file. A world is only ever built from that file, so what is measured is what would be imported.

mod book;
pub(crate) mod building;
pub(crate) mod ends;
mod entity;
mod json;
pub(crate) mod layout;
mod loaders;
pub(crate) mod omissions;
mod options;
pub(crate) mod piece;
pub(crate) mod stands;
pub(crate) mod supply;
mod tiling;
mod unpack;
pub(crate) mod write;

use std::collections::BTreeMap;

use beltwork::{Lane, Tile};

pub use self::book::{Blueprints, Contents, Page};
pub(crate) use self::book::{cause, json_fault};
use self::layout::Layout;
pub use self::omissions::Omissions;
pub use self::options::{Given, Options};
use self::piece::Piece;
use self::stands::Stands;
pub use self::supply::{Basis, Drain, Origin, Supply};
use self::supply::{Flows, Plan};
use crate::error::Error;
use crate::game::GameData;
use crate::scenario::Scenario;

/// One blueprint, from [`Blueprints::blueprint`].
#[derive(Clone, Debug)]
pub struct Blueprint {
    /// What messages call it.
    pub(crate) name: String,
    label: Option<String>,
    pub(crate) layout: Layout,
    placed: Vec<Placed>,
    pub(crate) omissions: Omissions,
    data: GameData,
    options: Options,
}

/// An entity that has a counterpart.
#[derive(Clone, Debug)]
struct Placed {
    name: String,
    presence: Presence,
    /// How it is approximated.
    notes: Vec<&'static str>,
}

/// How to tell whether a finished layout still simulates an entity.
#[derive(Clone, Copy, Debug)]
enum Presence {
    /// It does, even if a source or sink does the belt's work.
    Conveyor,
    /// It does if it has machines.
    Beacon,
    /// It does if this tile has a piece that is no source or sink.
    On(Tile),
}

/// A blueprint as a scenario file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The file's contents.
    pub text: String,
    /// The world that the file describes, at tick 0.
    pub scenario: Scenario,
    /// The open inputs that were given a source, in reading order.
    pub inputs: Vec<Tile>,
    /// The open outputs that were given a sink, in reading order.
    pub outputs: Vec<Tile>,
    /// Where named items enter, in reading order.
    pub supplies: Vec<Supply>,
    /// Where a factory's products leave, in reading order.
    pub drains: Vec<Drain>,
    /// How many entities of each name are simulated.
    pub simulated: BTreeMap<String, u64>,
    /// Where the scenario differs from the blueprint.
    pub omissions: Omissions,
}

impl Blueprint {
    /// What its author called it, which may be any text.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// Whether it is a factory, and not just belts as a balancer is.
    pub fn has_machines(&self) -> bool {
        self.layout.has_machines()
    }

    /// The names of all the items that its inputs could be [given](Options::feeds), in order.
    pub fn item_names(&self) -> impl Iterator<Item = &str> {
        self.data.0.items.keys().map(String::as_str)
    }

    /// Writes it as a scenario. A factory is fed what its machines need, and its products are
    /// drained. Belts with no machines get a source at each open input and a sink at each open
    /// output.
    ///
    /// # Errors
    /// If it is more than a scenario file can hold, or a feed or a drain in its [`Options`] names
    /// an unknown item or a tile that cannot have one.
    pub fn import(&self) -> Result<Import, Error> {
        self.import_from(self.layout.clone()).map(|(import, ..)| import)
    }

    /// Imports a copy of its layout, and also returns that as it was written.
    pub(crate) fn import_from(
        &self,
        mut layout: Layout,
    ) -> Result<(Import, Layout, Option<Flows>), Error> {
        let refuse = |why| Error::new(&self.name, why);
        let mut omissions = self.omissions.clone();
        let Plan { ends, cargo, drained_lanes, mut supplies, mut drains, flows } =
            Plan::new(&mut layout, &self.data.0, &self.options, &mut omissions).map_err(refuse)?;
        ends.open(&mut layout, &mut omissions);
        let Stands { sources, sinks } = Stands::place(&mut layout, &ends, &mut omissions);
        layout.cargo =
            cargo.into_iter().filter_map(|(end, it)| Some((*sources.get(&end)?, it))).collect();
        // Outputs that share a sink have all their lanes drained.
        let is_alone = |sink: &Tile| layout.givers(*sink).count() == 1;
        let lanes = drained_lanes.into_iter().filter_map(|(end, lane)| {
            sinks.get(&end).copied().filter(is_alone).map(|sink| (sink, lane))
        });
        layout.drained_lanes = lanes.collect();
        supplies.retain(|it| it.origin != Origin::Belt || sources.contains_key(&it.tile));
        drains.retain(|it| layout.building(it.tile).is_some() || sinks.contains_key(&it.tile));

        let simulated = self.tally(&layout, &mut omissions);
        let text = write::scenario(&layout, self.label(), &omissions).map_err(refuse)?;
        let scenario = self.read_back(&text)?;
        let (inputs, outputs) = (sources.into_keys().collect(), sinks.into_keys().collect());
        let import =
            Import { text, scenario, inputs, outputs, supplies, drains, simulated, omissions };
        Ok((import, layout, flows))
    }

    /// Reads a scenario that was written for this blueprint. The player has not seen its lines, so
    /// an error names the blueprint, and the warnings are dropped.
    pub(crate) fn read_back(&self, text: &str) -> Result<Scenario, Error> {
        let mut scenario =
            Scenario::parse(&self.name, text.as_bytes()).map_err(|error| error.at(&self.name))?;
        scenario.take_warnings();
        Ok(scenario)
    }

    /// Counts the entities that a finished layout simulates, and adds the rest to the omissions.
    pub(crate) fn tally(
        &self,
        layout: &Layout,
        omissions: &mut Omissions,
    ) -> BTreeMap<String, u64> {
        let (mut simulated, has_machines) = (BTreeMap::new(), layout.has_machines());
        for Placed { name, presence, notes } in &self.placed {
            let stands = match *presence {
                Presence::Conveyor => true,
                Presence::Beacon => has_machines,
                Presence::On(tile) => matches!(
                    layout.get(tile),
                    Some(Piece::Building(_) | Piece::Inserter(_) | Piece::Obstacle)
                ),
            };
            if stands {
                omissions::count(&mut simulated, name);
                notes.iter().for_each(|how| omissions.approximate(name, how));
            } else {
                omissions.leave_out(name);
            }
        }
        simulated
    }
}

/// A tile, as messages and scenario files write it.
pub(crate) fn position(tile: Tile) -> String {
    format!("[{}, {}]", tile.x, tile.y)
}

/// Likewise, with a lane if there is one.
pub(crate) fn lane_position(tile: Tile, lane: Option<Lane>) -> String {
    match lane {
        Some(Lane::Left) => position(tile) + " left",
        Some(Lane::Right) => position(tile) + " right",
        None => position(tile),
    }
}
