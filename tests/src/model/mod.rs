//! The reference model: `docs/rules.md`, one item at a time.
//!
//! It shares no logic with the engine, and is written to be checked against the rules by eye.
//! Every tick moves every item, and every edit traces every chain anew.

mod arms;
mod chain;
mod commands;
mod connector;
mod contacts;
mod credit;
mod dock;
mod draw;
mod edit;
mod events;
mod flow;
mod inserters;
mod items;
mod layout;
mod links;
mod loops;
mod machine;
mod numbers;
mod piece;
mod queries;
mod reseat;
mod shape;
mod sink;
mod source;
mod stops;
mod store;
mod tick;
mod timer;
mod trace;
mod turns;
mod twin;
mod wiring;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use beltwork::{Config, Kind, Lane, MachineStatus, Tag, Tile, Topics};

pub use arms::{ArmState, Phase};
pub use chain::{Chain, End, Rider, Stage, Start};
pub use contacts::Contact;
pub use draw::{Drawn, Path};
pub use inserters::{Hitch, Move, Spot, Turn};
pub use layout::{Layout, across};
pub use loops::Loop;
pub use numbers::{FULL_POWER, TILE};
pub use piece::{Piece, Site};

use crate::machines::Program;
use crate::reports::{Happening, Reports};
use crate::snapshot::Totals;
use connector::ConnectorState;
use dock::Dock;
use inserters::InserterState;
use machine::MachineState;
use piece::Name;
use sink::SinkState;
use source::SourceState;
use stops::Halt;

/// A world that follows the rules to the letter. Parts are known by their north-west tiles.
#[derive(Clone, Debug)]
pub struct Model {
    tick: u64,
    layout: Layout,
    chains: Vec<Chain>,
    /// The pieces on each tile, with the index of each one's chain.
    belt: BTreeMap<Tile, Vec<(usize, Piece)>>,
    loops: Vec<Loop>,
    contacts: Vec<Contact>,
    connectors: BTreeMap<Site, ConnectorState>,
    sources: BTreeMap<Tile, SourceState>,
    sinks: BTreeMap<Tile, SinkState>,
    machines: BTreeMap<Site, MachineState>,
    inserters: BTreeMap<Tile, InserterState>,
    turns: Vec<Turn>,
    /// One for each source, sink and station.
    docks: BTreeMap<Tile, Dock>,
    /// The totals that accumulate, but for those of machines that still stand.
    ledger: Totals,
    /// The counts of the left lane and the right.
    meters: BTreeMap<Tile, [u64; 2]>,
    topics: Topics,
    /// What has been made and used: under each tag, and under `None` in all.
    production: BTreeMap<Option<Tag>, BTreeMap<Kind, [u64; 2]>>,
    halts: BTreeMap<Name, Halt>,
    /// What belts and inserters have to report of this tick.
    news: Vec<(Tile, Happening)>,
    /// The events and arrivals that have not been read.
    unread: Reports,
}

impl Model {
    /// An empty world.
    pub fn new(config: Config) -> Self {
        Self {
            tick: 0,
            layout: Layout::new(config),
            chains: Vec::new(),
            belt: BTreeMap::new(),
            loops: Vec::new(),
            contacts: Vec::new(),
            connectors: BTreeMap::new(),
            sources: BTreeMap::new(),
            sinks: BTreeMap::new(),
            machines: BTreeMap::new(),
            inserters: BTreeMap::new(),
            turns: Vec::new(),
            docks: BTreeMap::new(),
            ledger: Totals::default(),
            meters: BTreeMap::new(),
            topics: Topics::NONE,
            production: BTreeMap::new(),
            halts: BTreeMap::new(),
            news: Vec::new(),
            unread: Reports::default(),
        }
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The least distance between two items of a chain.
    pub fn spacing(&self) -> i64 {
        numbers::spacing(&self.layout.config)
    }

    /// A machine's status, and the share of its work that is done.
    pub fn activity(&self, site: Site) -> (MachineStatus, f64) {
        let (status, progress) = self.machines[&site].activity();
        (if self.layout.level_at(site.0) == 0 { MachineStatus::NoPower } else { status }, progress)
    }

    /// The parts, edges and power levels.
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

    /// Every contact.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// The tile of every sink.
    pub fn sinks(&self) -> impl Iterator<Item = Tile> {
        self.sinks.keys().copied()
    }

    /// The site of every machine.
    pub fn machines(&self) -> impl Iterator<Item = Site> {
        self.machines.keys().copied()
    }

    /// The settings and state of the machine at a site.
    pub fn program(&self, site: Site) -> Option<&Program> {
        self.machines.get(&site).map(|machine| &machine.program)
    }

    /// The arm of each inserter. An instant one's never moves.
    pub fn arms(&self) -> impl Iterator<Item = (Tile, &ArmState)> {
        self.inserters.iter().map(|(&tile, it)| (tile, &it.arm))
    }

    /// Whether a machine that stands on a tile has a job.
    pub fn has_job(&self, tile: Tile) -> bool {
        self.machines.range(sites(tile)).any(|(_, machine)| machine.job.is_some())
    }

    /// The counts of parts and items.
    pub fn totals(&self) -> Totals {
        let riding: usize =
            self.chains.iter().flat_map(|chain| &chain.items).map(|it| it.count).sum();
        let held: usize = self.inserters.values().map(|it| it.arm.hand.len()).sum();
        let inside: usize = self.machines.values().map(|machine| machine.items().len()).sum();
        let connectors: BTreeSet<Tile> = self.connectors.keys().map(|site| site.0).collect();
        Totals {
            chains: self.chains.len() as u64,
            connectors: connectors.len() as u64,
            live: (riding + held + inside) as u64,
            ..self.machines.values().fold(self.ledger, |sum, machine| sum + machine.store.ledger)
        }
    }
}

/// The sites of a tile, the left lane's first.
fn sites(tile: Tile) -> RangeInclusive<Site> {
    (tile, Lane::Left)..=(tile, Lane::Right)
}
