//! Factorio's blueprints, as `docs/factorio.md` describes them.
//!
//! A file is unpacked to a book. One page's entities become a layout of pieces, whose open ends get
//! sources and sinks, and that is written as a scenario file. A world is only ever built from that
//! file, so what is judged is what would be imported.

mod book;
mod catalogue;
mod chests;
pub(crate) mod ends;
mod entity;
mod json;
pub(crate) mod layout;
pub(crate) mod omissions;
pub(crate) mod stands;
mod symbols;
mod unpack;
pub(crate) mod write;

use std::collections::BTreeMap;

use beltwork::Tile;

pub use self::book::{Blueprints, Contents, Page};
use self::ends::Ends;
use self::layout::{Layout, Piece};
pub use self::omissions::Omissions;
use self::stands::Stands;
use crate::error::Error;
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
}

/// An entity that became a piece.
#[derive(Clone, Debug)]
struct Placed {
    name: String,
    tile: Tile,
    is_conveyor: bool,
    /// How it is approximated.
    notes: Vec<&'static str>,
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

    /// Writes it as a scenario, with a source at each open input and a sink at each open output.
    ///
    /// # Errors
    /// If it is more than a scenario file can hold.
    pub fn import(&self) -> Result<Import, Error> {
        let (mut layout, mut omissions) = (self.layout.clone(), self.omissions.clone());
        let ends = Ends::find(&mut layout, &mut omissions);
        let stands = Stands::place(&mut layout, &ends, &mut omissions);
        let simulated = self.tally(&layout, &mut omissions);
        let text = write::scenario(&layout, self.label(), &omissions)
            .map_err(|why| Error::new(&self.name, why))?;
        Ok(Import {
            scenario: Scenario::parse(&self.name, text.as_bytes())?,
            text,
            inputs: stands.sources.into_keys().collect(),
            outputs: stands.sinks.into_keys().collect(),
            simulated,
            omissions,
        })
    }

    /// Counts the entities that a finished layout simulates, and adds the rest to the omissions.
    /// A belt counts even if a source or sink does its work.
    pub(crate) fn tally(
        &self,
        layout: &Layout,
        omissions: &mut Omissions,
    ) -> BTreeMap<String, u64> {
        let mut simulated = BTreeMap::new();
        for Placed { name, tile, is_conveyor, notes } in &self.placed {
            let stands =
                matches!(layout.get(*tile), Some(Piece::Chest { .. } | Piece::Inserter { .. }));
            if *is_conveyor || stands {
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
