//! Copies a world into gap lists, through the engine's public API.
//!
//! It accepts straight belts of the world's speed, sources, sinks, plain splitters that are linked
//! on all four sides, and assemblers of one product. Inserters may load those from belts, unload
//! them onto other belts, and pass items between them. They must be all instant or all swinging. It
//! refuses anything else, and says what.

mod inserters;
mod machines;

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use beltwork::Direction::{East, North};
use beltwork::{Belt, Chain, ChainEnd, Item, Lane, Part, Tile, World};

use self::machines::machine;
use super::arms::{Arms, Swing};
use super::inserters::Inserters;
use super::lines::{Lines, MAX_LENGTH};
use super::machines::Machines;
use super::nodes::{Node, Nodes, Source, Splitter, Terminal};
use super::rate_limiter::RateLimiter;
use super::{ConnectedGapList, KIND_BITS};
use crate::baseline::Gauge;

impl ConnectedGapList {
    /// The same parts and items as a world has.
    ///
    /// # Errors
    /// If the world has run, since the API does not show timers or credit, or if it has a part
    /// that this baseline lacks.
    pub fn new(world: &World) -> Result<Self> {
        ensure!(world.tick() == 0, "the world has run already");
        let gauge = Gauge::of(world.config());
        // Then a line hands over one item a tick at most, and its length fits its fields.
        let is_usual = gauge.speed < gauge.spacing && world.config().items_per_tile == 4;
        ensure!(is_usual, "it needs 4 items a tile, and belts that move less than that in a tick");
        let mut builder = Builder {
            world,
            list: Self {
                tick: 0,
                lines: Lines::new(gauge),
                nodes: Nodes {
                    nodes: Vec::new(),
                    delivered: vec![0; 1 << KIND_BITS],
                    due: Vec::new(),
                },
                machines: Machines::default(),
                inserters: Inserters::default(),
                arms: Arms::default(),
            },
            indices: HashMap::new(),
            lines: HashMap::new(),
            links: Vec::new(),
            kinds_on_line: Vec::new(),
            swings: Vec::new(),
        };
        let at = |tile: Tile| move || format!("at [{}, {}]", tile.x, tile.y);
        let parts = world.parts();
        let mut in_strips = parts.clone();
        in_strips.sort_by_key(|&(tile, _)| strip_order(tile));
        for (tile, part) in in_strips {
            builder.add_part(tile, part).with_context(at(tile))?;
        }
        for chain in chains_in_order(world) {
            builder.add_line(chain).with_context(at(chain.first_tile()))?;
        }
        for &(tile, part) in &parts {
            builder.link_part(tile, part).with_context(at(tile))?;
        }
        builder.find_rivals()?;
        builder.make_arms()?;
        Ok(builder.list)
    }
}

/// Sorts tiles column by column within strips of 32 rows, which keeps neighbours near in memory.
fn strip_order(tile: Tile) -> (i32, i32, i32) {
    (tile.y.div_euclid(32), tile.x, tile.y)
}

/// A world's chains in the order of their lines, where those that end at one node are together.
pub(super) fn chains_in_order(world: &World) -> Vec<Chain<'_>> {
    let mut chains: Vec<_> = world.chains().collect();
    chains.sort_by_cached_key(|chain| {
        let first = chain.first_tile();
        let end = if let ChainEnd::Part(tile) = chain.end() { tile } else { first };
        (strip_order(end), strip_order(first), lane_index(chain))
    });
    chains
}

struct Builder<'a> {
    world: &'a World,
    list: ConnectedGapList,
    /// The index of each machine and node, by its north-west tile. A splitter has a node for each
    /// lane, and this is the first.
    indices: HashMap<Tile, u32>,
    /// The index of each line, by its first tile and its lane.
    lines: HashMap<(Tile, usize), u32>,
    /// For each node, the lines that start there and those that end there, the left one first.
    links: Vec<[[Option<u32>; 2]; 2]>,
    /// For each line, the kinds that it starts with or may be fed, with a bit for each.
    kinds_on_line: Vec<u64>,
    /// For each inserter, if they swing.
    swings: Vec<Swing>,
}

impl Builder<'_> {
    fn limiter(&self, rate: Option<f64>, delay: f64) -> RateLimiter {
        RateLimiter::new(rate, delay, self.world.config().tick_rate)
    }

    /// Adds a machine or a node, with no lines yet.
    fn add_part(&mut self, tile: Tile, part: &Part) -> Result<()> {
        ensure!(part.power_group().is_none(), "a part is in a power group");
        let terminal = |rate, delay| Terminal { lanes: [0; 2], limiter: self.limiter(rate, delay) };
        let nodes = match part {
            Part::Inserter(_) => return Ok(()),
            Part::Belt(belt) if belt.get_facing().is_some_and(|it| *belt == Belt::new(it)) => {
                return Ok(());
            }
            Part::Station(station) => {
                let assembler = part.machine().context("a machine is no assembler")?;
                let machine = machine(station, assembler, self.world.config().tick_rate)?;
                self.indices.insert(tile, self.list.machines.add(machine));
                return Ok(());
            }
            Part::Source(source) if source.get_count().is_none() && source.get_stack() == 1 => {
                let kinds = source.get_items().iter().map(|&it| kind(it)).collect::<Result<_>>()?;
                let terminal = terminal(source.get_rate(), source.get_delay());
                vec![Node::Source(Box::new(Source { terminal, kinds, next: 0 }))]
            }
            Part::Sink(sink) => vec![Node::Sink(Box::new(terminal(sink.get_rate(), 0.0)))],
            Part::Splitter(it) if *it == beltwork::Splitter::new(it.get_facing()) => {
                let lanes = 0..self.world.config().lanes;
                lanes.map(|_| Node::Splitter(Splitter::default())).collect()
            }
            _ => bail!("it lacks this part or its settings"),
        };
        self.indices.insert(tile, self.links.len() as u32);
        for node in nodes {
            self.list.lines.awake.nodes.grow_and_insert(self.links.len() as u32);
            self.list.nodes.nodes.push(node);
            self.links.push(Default::default());
        }
        Ok(())
    }

    fn add_line(&mut self, chain: Chain) -> Result<()> {
        let faces_ahead = |&tile: &Tile| {
            self.world.part(tile).is_some_and(|(_, part)| part.facing() == Some(chain.heading()))
        };
        ensure!(chain.tiles().iter().all(faces_ahead), "a belt has a curve");
        ensure!(chain.length() <= MAX_LENGTH.into(), "a belt is too long");
        let ends = [self.node_at(chain.start(), &chain)?, self.node_at(chain.end(), &chain)?];
        let lines = &mut self.list.lines;
        let id = lines.add(chain.length() as i32, ends.map(|end| Some(end?.0)));
        self.lines.insert((chain.first_tile(), lane_index(&chain)), id);
        for (end, (node, side)) in (0..2).filter_map(|end| Some((end, ends[end]?))) {
            let was_free = self.links[node as usize][end][side].replace(id).is_none();
            ensure!(was_free, "a source or sink meets several belts");
        }

        let mut kinds = match ends[0].map(|(node, _)| &self.list.nodes.nodes[node as usize]) {
            Some(Node::Source(source)) => source.kinds.iter().fold(0, |all, it| all | 1 << it),
            Some(_) => u64::MAX,
            None => 0,
        };
        for (at, item) in chain.items() {
            lines.push(id, at as i32, kind(item)?);
            kinds |= 1 << kind(item)?;
        }
        self.kinds_on_line.push(kinds);
        Ok(())
    }

    /// The node at one end of a chain, and which of the node's two lines the chain is.
    fn node_at(&self, end: ChainEnd, chain: &Chain) -> Result<Option<(u32, usize)>> {
        let ChainEnd::Part(corner) = end else { return Ok(None) };
        Ok(Some(match self.world.part(corner) {
            Some((_, Part::Source(_) | Part::Sink(_))) => {
                (self.indices[&corner], lane_index(chain))
            }
            Some((_, Part::Splitter(_))) => {
                let (heading, first) = (chain.heading(), chain.first_tile());
                let is_level = heading.offset().1 == 0;
                let meets_corner = if is_level { first.y == corner.y } else { first.x == corner.x };
                let is_left = meets_corner == matches!(heading, North | East);
                (self.indices[&corner] + lane_index(chain) as u32, usize::from(!is_left))
            }
            _ => bail!("a belt meets a machine or another belt's side"),
        }))
    }

    /// Gives a node its lines, or adds an inserter.
    fn link_part(&mut self, tile: Tile, part: &Part) -> Result<()> {
        let count = match part {
            Part::Inserter(inserter) => return self.add_inserter(tile, inserter),
            Part::Splitter(_) => self.world.config().lanes,
            Part::Source(_) | Part::Sink(_) => 1,
            _ => 0,
        };
        if matches!(part, Part::Source(_) | Part::Station(_)) {
            self.refuse_contacts(tile, part)?;
        }
        let both = |[left, right]: [Option<u32>; 2]| {
            left.zip(right).map(<[u32; 2]>::from).context("a splitter lacks a belt")
        };
        let either = |[left, right]: [Option<u32>; 2]| {
            both([left.or(right), right.or(left)]).ok().context("a source or sink has no belt")
        };
        for id in (0..count).map(|lane| (self.indices[&tile] + lane) as usize) {
            let [outputs, inputs] = self.links[id];
            match &mut self.list.nodes.nodes[id] {
                Node::Splitter(it) => (it.inputs, it.outputs) = (both(inputs)?, both(outputs)?),
                Node::Source(source) => source.terminal.lanes = either(outputs)?,
                Node::Sink(sink) => sink.lanes = either(inputs)?,
            }
        }
        Ok(())
    }

    /// Fails if a source or station gives straight to a machine or sink that touches it.
    fn refuse_contacts(&self, corner: Tile, part: &Part) -> Result<()> {
        let (width, height) = part.size();
        let tile = |n| Tile::new(corner.x + (n % width) as i32, corner.y + (n / width) as i32);
        for child in (0..width * height).flat_map(|n| self.world.children(tile(n))) {
            let is_belt =
                matches!(self.world.part(child), Some((_, Part::Belt(_) | Part::Splitter(_))));
            ensure!(is_belt, "a part gives straight to a machine or sink");
        }
        Ok(())
    }
}

/// 0 for the left lane or the only one, and 1 for the right.
fn lane_index(chain: &Chain) -> usize {
    usize::from(chain.lane() == Some(Lane::Right))
}

fn kind(item: impl Into<Item>) -> Result<u8> {
    let kind = item.into().kind().0;
    ensure!(kind < 1 << KIND_BITS, "there are over {} kinds", 1 << KIND_BITS);
    Ok(kind as u8)
}
