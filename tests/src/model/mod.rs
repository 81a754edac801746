//! The reference model: `docs/rules.md`, one item at a time.
//!
//! It shares no logic with the engine, and is written to be checked against the rules by eye.
//! Every tick moves every item, and every edit traces every chain anew.

mod chain;
mod connector;
mod credit;
mod draw;
mod edit;
mod layout;
mod loops;
mod numbers;
mod reseat;
mod sink;
mod source;
mod tick;
mod turns;

use std::collections::BTreeMap;

use beltwork::{Config, Kind, Tile};

pub use chain::{Chain, End, Piece, Start};
pub use draw::Drawn;
pub use layout::Layout;
pub use loops::Loop;
pub use numbers::TILE;

use crate::snapshot::Totals;
use connector::ConnectorState;
use sink::SinkState;
use source::SourceState;

/// A world that follows the rules to the letter.
#[derive(Clone, Debug)]
pub struct Model {
    config: Config,
    tick: u64,
    layout: Layout,
    chains: Vec<Chain>,
    loops: Vec<Loop>,
    connectors: BTreeMap<Tile, ConnectorState>,
    sources: BTreeMap<Tile, SourceState>,
    sinks: BTreeMap<Tile, SinkState>,
    /// The totals that accumulate. The others are counted when they are asked for.
    ledger: Totals,
}

impl Model {
    /// An empty world.
    pub fn new(config: Config) -> Self {
        Self {
            config,
            tick: 0,
            layout: Layout::default(),
            chains: Vec::new(),
            loops: Vec::new(),
            connectors: BTreeMap::new(),
            sources: BTreeMap::new(),
            sinks: BTreeMap::new(),
            ledger: Totals::default(),
        }
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The least distance between two items of a chain.
    pub fn spacing(&self) -> i64 {
        numbers::spacing(&self.config)
    }

    /// The parts.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Every chain.
    pub fn chains(&self) -> &[Chain] {
        &self.chains
    }

    /// Every loop.
    pub fn loops(&self) -> &[Loop] {
        &self.loops
    }

    /// Every sink, with how many items of each kind it has taken.
    pub fn deliveries(&self) -> impl Iterator<Item = (Tile, Vec<(Kind, u64)>)> {
        self.sinks.iter().map(|(&tile, sink)| (tile, sink.counts()))
    }

    /// The counts of parts and items.
    pub fn totals(&self) -> Totals {
        Totals {
            chains: self.chains.len() as u64,
            connectors: self.connectors.len() as u64,
            live: self.chains.iter().map(|chain| chain.items.len() as u64).sum(),
            ..self.ledger
        }
    }
}
