//! Saves and loads the grid.
//!
//! The grid is written chunk by chunk, with run-length encoding of equal tiles. Parts are numbered,
//! and each distinct part is written in full only where it first occurs. Loading fills an empty
//! grid, and then lowers it as an edit does.

use super::grid::CHUNK_AREA;
use super::lower::lower_tiles;
use super::palette::PartId;
use super::traversal::Beyond;
use super::{CheckedPart, Grid};
use crate::base::error::LoadError;
use crate::base::geometry::{Direction, Sides, Size, Tile};
use crate::base::memory::Map;
use crate::base::wire::{Read, Reader, Wire, require};
use crate::layout::renewal::Change;
use crate::network::Network;
use crate::parts::bulk::{self, BulkBudget};
use crate::parts::config::{Config, Model};
use crate::parts::machine::{MachineTable, MachineTableWriter};
use crate::parts::part::Part;
use crate::sim::kernel::Kernels;

/// What is written for a tile: the number of the part that stands on it or else 0, and the edges
/// that flow out of it.
type SavedTile = (usize, Sides);

/// Numbers the parts from 1, in the order that they are met. Parts that save the same bytes share a
/// number.
#[derive(Default)]
struct Numbering {
    /// The number of each palette entry, and the bulk of one copy of it.
    by_id: Map<PartId, (usize, u64)>,
    by_bytes: Map<Vec<u8>, usize>,
    /// The bytes of the parts that are numbered but not yet written, by number.
    unwritten: Map<usize, Vec<u8>>,
    /// The total bulk of the parts that have been met.
    bulk: u64,
}

/// A part that has been read.
struct LoadedPart {
    part: Part,
    /// Its entry in the palette, if all its copies share one.
    shared: Option<PartId>,
    /// The bulk of one copy.
    bulk: u64,
}

impl LoadedPart {
    fn load(reader: &mut Reader, machines: &MachineTable, config: &Config) -> Read<Self> {
        let before = reader.0.len();
        let part = Part::load(reader, machines)?;
        require(CheckedPart::new(&part, config).is_ok(), "a part")?;
        let bulk = bulk::of_part(&part, before - reader.0.len() + machines.take_length(), config);
        Ok(Self { part, shared: None, bulk })
    }
}

impl Grid {
    /// Writes the grid, and returns the [bulk] of its parts.
    pub fn save(&self, machines: &mut MachineTableWriter, bytes: &mut Vec<u8>) -> u64 {
        let mut corners = Vec::new();
        self.visit_chunks(Tile::FIRST, Tile::LAST, |corner, _| corners.push(corner));
        corners.sort_unstable();
        corners.len().put(bytes);

        let has_edges = self.config.model == Model::Edges;
        let (mut numbering, mut saved_tiles) = (Numbering::default(), Vec::<SavedTile>::new());
        for corner in corners {
            Tile::new(corner.x / Self::CHUNK_SIDE, corner.y / Self::CHUNK_SIDE).put(bytes);
            saved_tiles.clear();
            saved_tiles.extend(self.chunk(corner).map(|(tile, cell)| {
                let part = cell.part.filter(|&id| self.palette[id].corner(tile) == tile);
                let flows = |&side: &Direction| has_edges && self.flows_out(tile, side);
                let number = part.map_or(0, |id| numbering.number(id, self, machines));
                (number, Direction::ALL.into_iter().filter(flows).collect())
            }));
            for row in saved_tiles.chunk_by(SavedTile::eq) {
                ((row.len() - 1) as u8).put(bytes);
                row[0].0.put(bytes);
                bytes.extend(numbering.unwritten.remove(&row[0].0).unwrap_or_default());
                if has_edges {
                    row[0].1.put(bytes);
                }
            }
        }
        numbering.bulk
    }

    /// Fills an empty grid, which is then to be lowered.
    pub fn load(
        &mut self,
        reader: &mut Reader,
        machines: &MachineTable,
        budget: &mut BulkBudget,
    ) -> Read<()> {
        let (mut parts, mut last_chunk) = (Vec::<LoadedPart>::new(), None);
        let (has_edges, mut edges) = (self.config.model == Model::Edges, Vec::new());
        for _ in 0..reader.count()? {
            let chunk @ Tile { x, y } = reader.get()?;
            require(last_chunk.replace(chunk) < Some(chunk), "the order of chunks")?;
            let [x, y] = [x, y].map(|chunk| chunk.saturating_mul(Self::CHUNK_SIDE));
            let corner = Tile::new(x, y);
            require(corner.check().is_ok(), "a chunk's place")?;
            let is_inner = Self::tile_in_chunk(corner, CHUNK_AREA as i32 - 1).check().is_ok();
            let mut next = 0;
            while next < CHUNK_AREA {
                let end = next + 1 + usize::from(reader.get::<u8>()?);
                require(end <= CHUNK_AREA, "a row of tiles")?;
                let tiles = (next..end).map(|it| Self::tile_in_chunk(corner, it as i32));
                let number: usize =
                    reader.get_if("a part's number", |&it| it <= parts.len() + 1)?;
                if number > parts.len() {
                    parts.push(LoadedPart::load(reader, machines, &self.config)?);
                }
                let loaded = number.checked_sub(1).map(|index| &mut parts[index]);
                budget.spend(loaded.as_ref().map_or(0, |it| it.bulk * tiles.len() as u64))?;
                match loaded {
                    Some(&mut LoadedPart { part: Part::Belt(_), shared: Some(id), .. })
                        if is_inner && !has_edges =>
                    {
                        require(self.place_belts(corner, next..end, id), "a part's place")?;
                    }
                    Some(part) => tiles.clone().try_for_each(|tile| self.load_part(tile, part))?,
                    None => {}
                }
                if has_edges {
                    let flows: Sides = reader.get()?;
                    let is_built = |tile| self.cell(tile).part.is_some();
                    require(flows.is_empty() || tiles.clone().all(is_built), "an edge")?;
                    edges.extend(tiles.flat_map(|tile| flows.iter().map(move |side| (tile, side))));
                }
                next = end;
            }
        }
        for (tile, side) in edges {
            require(self.divides_parts(tile, side), "an edge")?;
            self.set_edge(tile, side, Some(side));
        }
        if !has_edges {
            self.link_all();
        }
        Ok(())
    }

    /// Lowers a grid that has been loaded. It first checks that the rest of the file is long enough
    /// to hold the state of the chains and nodes, so that a forged file cannot make it allocate too
    /// much.
    pub fn lower_loaded(
        &mut self,
        rest: &Reader,
        network: &mut Network,
        kernels: &Kernels,
    ) -> Read<()> {
        let (changed, room) = (self.take_changed(), rest.0.len());
        // Counting is slow, so it is skipped if there is a byte for every changed tile anyway.
        require(changed.len() <= room || self.count_stateful(&changed) <= room, "a length")?;
        lower_tiles(self, changed, network, kernels, &mut Vec::new());
        Ok(())
    }

    /// Counts the tiles that start a chain, or are the corner of a part with no belt. Each has at
    /// least a byte of state in a save, and takes far more memory than a tile in mid-chain.
    fn count_stateful(&self, tiles: &[Tile]) -> usize {
        let mut pieces = Vec::new();
        let is_stateful = |&&tile: &&Tile| {
            self.pieces(tile, &mut pieces);
            pieces.iter().any(|&piece| !matches!(self.behind(piece), Beyond::Piece(_)))
                || self.spec_at(tile).is_some_and(|(at, spec)| at == tile && spec.speed.is_none())
        };
        tiles.iter().filter(is_stateful).count()
    }

    fn load_part(
        &mut self,
        corner: Tile,
        LoadedPart { part, shared, .. }: &mut LoadedPart,
    ) -> Read<()> {
        let id = match *shared {
            Some(id) => self.palette.share(id),
            None => {
                let checked = CheckedPart::new(part, &self.config);
                self.palette.acquire(corner, checked.map_err(|_| LoadError::Invalid("a part"))?)
            }
        };
        let size = part.extent();
        *shared = Some(id).filter(|_| size == Size::ONE);
        let in_range = corner.check().and(size.check_at(corner)).is_ok();
        let is_free = || size.tiles(corner).all(|tile| self.cell(tile).part.is_none());
        require(in_range && is_free(), "a part's place")?;
        self.place_entry(corner, id, Change::Rebuilt);
        Ok(())
    }
}

impl Numbering {
    fn number(&mut self, id: PartId, grid: &Grid, machines: &mut MachineTableWriter) -> usize {
        let &mut (number, bulk) = self.by_id.entry(id).or_insert_with(|| {
            let (mut bytes, next) = (Vec::new(), self.by_bytes.len() + 1);
            let part = &grid.palette[id].part;
            part.save(machines, &mut bytes);
            let bulk = bulk::of_part(part, bytes.len() + machines.take_length(), &grid.config);
            let number = self.by_bytes.entry(bytes).or_insert_with_key(|bytes| {
                self.unwritten.insert(next, bytes.clone());
                next
            });
            (*number, bulk)
        });
        self.bulk += bulk;
        number
    }
}
