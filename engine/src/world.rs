//! The type that a game holds.

use std::fmt;

use crate::command::{Applied, Checked, Command, Displaced};
use crate::config::Config;
use crate::digest::Digest;
use crate::error::{Error, Problem};
use crate::geometry::Tile;
use crate::ids::ChainId;
use crate::inspect::{Chain, Stats};
use crate::item::Kind;
use crate::kernel::{Kernel, Kernels};
use crate::memory::HeapSize;
use crate::network::{Network, Pattern};
use crate::nodes::Node;
use crate::part::Part;
use crate::tick::Scheduler;
use crate::tiles::{self, Grid};
use crate::view::{self, Rect, VisibleItem};

/// A factory: its parts, the items on them, and the tick that it has come to.
///
/// The same commands at the same ticks give the same world, on any processor and any threads.
#[derive(Clone)]
pub struct World {
    config: Config,
    grid: Grid,
    network: Network,
    kernels: Kernels,
    scheduler: Scheduler,
    tick: u64,
    filled: u64,
    removed: u64,
}

impl World {
    /// An empty world.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(config: Config) -> Result<Self, Error> {
        config.check()?;
        Ok(Self {
            grid: Grid::default(),
            network: Network::new(config.spacing()),
            kernels: Kernels::fastest(),
            scheduler: Scheduler::default(),
            tick: 0,
            filled: 0,
            removed: 0,
            config,
        })
    }

    /// The settings that it was made with.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Makes a batch of changes, in order. A large batch is much quicker than its commands singly,
    /// and items are displaced only by where it ends up, not by the layouts on the way.
    ///
    /// # Errors
    /// If any command has a bad value. None is then carried out.
    pub fn apply(&mut self, commands: &[Command]) -> Result<Applied, Error> {
        let check = |(index, command): (usize, &Command)| {
            command.check(&self.config).map_err(|error| error.in_command(index))
        };
        let checked = commands.iter().enumerate().map(check).collect::<Result<Vec<_>, _>>()?;
        Ok(self.carry_out(checked))
    }

    /// Builds a part, in place of whatever is on the tile.
    ///
    /// # Errors
    /// If the tile is out of range, or the part has a bad value.
    pub fn build(
        &mut self,
        tile: impl Into<Tile>,
        part: impl Into<Part>,
    ) -> Result<Applied, Error> {
        self.apply_one(&Command::build(tile, part))
    }

    /// Clears a tile, if anything is on it.
    ///
    /// # Errors
    /// If the tile is out of range.
    pub fn remove(&mut self, tile: impl Into<Tile>) -> Result<Applied, Error> {
        self.apply_one(&Command::Remove(tile.into()))
    }

    /// Turns the part on a tile, if there is one, a quarter turn clockwise.
    ///
    /// # Errors
    /// If the tile is out of range.
    pub fn rotate(&mut self, tile: impl Into<Tile>) -> Result<Applied, Error> {
        self.apply_one(&Command::Rotate(tile.into()))
    }

    /// Runs one tick. A busy world spreads it over the rayon pool that this is called in.
    pub fn step(&mut self) {
        self.tick += 1;
        self.scheduler.step(&mut self.network, &self.kernels, self.tick);
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Replaces the contents of `out` with the items whose centres are in a rectangle, in no set
    /// order. The cost follows the belts and items there, and not its area or the world's size.
    pub fn view(&self, rect: Rect, out: &mut Vec<VisibleItem>) {
        view::view(&self.network, &self.kernels, rect, out);
    }

    /// Whether a part stands on a tile.
    pub fn is_occupied(&self, tile: impl Into<Tile>) -> bool {
        self.grid.is_occupied(tile.into())
    }

    /// How many items of each kind the sink on a tile has taken, sorted by kind, if one is there.
    pub fn delivered(&self, sink: impl Into<Tile>) -> Option<Vec<(Kind, u64)>> {
        match self.network.node(sink.into())? {
            Node::Sink(sink) => Some(sink.counts()),
            _ => None,
        }
    }

    /// Every chain, in no set order.
    pub fn chains(&self) -> impl ExactSizeIterator<Item = Chain<'_>> {
        let (network, kernels) = (&self.network, &self.kernels);
        network.chain_ids().map(move |id| Chain { network, kernels, id })
    }

    /// Counts of parts and items. This visits every chain.
    pub fn stats(&self) -> Stats {
        let ledger = self.network.shards.ledger();
        Stats {
            chains: self.network.chain_ids().len() as u64,
            connectors: self.network.connector_count() as u64,
            hand_overs: ledger.hand_overs,
            created: ledger.created + self.filled,
            consumed: ledger.consumed,
            removed: self.removed,
            live: self.network.shards.iter().map(|shard| shard.runs.item_count()).sum(),
        }
    }

    /// A hash of the tick and all that decides the future, and of nothing about how it is stored.
    /// Peers in a lockstep game compare it to learn that they still agree.
    pub fn state_hash(&self) -> u64 {
        let mut sum = self.grid.digest();
        for chain in self.network.chain_ids() {
            let origin = self.network.chain(chain).origin.digest();
            self.network.visit_chain(chain, &self.kernels, |distance, item| {
                sum += origin.and(distance.cast_unsigned()).and(item.kind().0).and(item.payload());
            });
        }
        for (tile, node) in self.network.nodes() {
            sum += node.digest(self.tick).and(tile.to_bits());
        }
        let Config { tick_rate, items_per_tile, .. } = self.config;
        Digest::of("world").and(tick_rate).and(items_per_tile).and(self.tick).and(sum).into()
    }

    /// About how many bytes the world has allocated, spare capacity included.
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>() + self.grid.heap_size() + self.network.heap_size()
    }

    /// The kernel in use.
    pub fn kernel(&self) -> Kernel {
        self.kernels.kernel
    }

    /// Uses another kernel than the fastest. Results stay the same.
    ///
    /// # Errors
    /// If this processor cannot run it.
    pub fn set_kernel(&mut self, kernel: Kernel) -> Result<(), Error> {
        self.kernels = Kernels::new(kernel).ok_or(Error::new("kernel", Problem::Unsupported))?;
        Ok(())
    }

    /// Sets how busy a tick must be for the next to use several threads, roughly in parts that act.
    /// The default is 600.
    /// With 0 every tick does, if its parts span several regions. Results stay the same.
    pub fn set_parallel_threshold(&mut self, work: u64) {
        self.scheduler.threshold = work;
    }

    /// How many ticks were spread over several threads.
    pub fn parallel_ticks(&self) -> u64 {
        self.scheduler.parallel_ticks
    }

    fn apply_one(&mut self, command: &Command) -> Result<Applied, Error> {
        Ok(self.carry_out([command.check(&self.config)?]))
    }

    fn carry_out(&mut self, commands: impl IntoIterator<Item = Checked>) -> Applied {
        let mut applied = Applied::default();
        for command in commands {
            match command {
                Checked::Replace(tile, spec) => self.grid.replace(tile, spec),
                Checked::Rotate(tile) => self.grid.rotate(tile),
                Checked::Fill(through, pattern) => {
                    self.lower(&mut applied);
                    self.fill(through, pattern);
                }
            }
        }
        self.lower(&mut applied);
        applied
    }

    fn lower(&mut self, applied: &mut Applied) {
        let displaced = tiles::lower(&mut self.grid, &mut self.network, &self.kernels, self.tick);
        self.removed += displaced.len() as u64;
        applied
            .displaced
            .extend(displaced.into_iter().map(|(tile, item)| Displaced { tile, item }));
    }

    fn fill(&mut self, through: Option<Tile>, pattern: Pattern) {
        let network = &mut self.network;
        let chain_of = |(_, run, _)| network.route(run).chain();
        let chains: Vec<ChainId> = match through {
            Some(tile) => network.atlas.on_tile(tile).map(chain_of).collect(),
            None => network.chain_ids().collect(),
        };
        for chain in chains {
            self.filled += network.fill(chain, pattern, &self.kernels);
        }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("config", &self.config)
            .field("tick", &self.tick)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
