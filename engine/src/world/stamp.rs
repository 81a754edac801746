//! Stamps: copying a rectangle of the layout, and pasting it elsewhere.
//!
//! A stamp holds parts and flows, but no items on belts or running state. Pasting turns it into an
//! ordinary batch of commands, so a paste is checked and undone like any other edit.

use std::collections::BTreeSet;

use super::World;
use crate::base::error::Error;
use crate::base::geometry::Direction::{self, East, South};
use crate::base::geometry::{Size, Tile};
use crate::layout::command::{Applied, Command};
use crate::parts::config::{Config, Model};
use crate::parts::part::{Part, Reorientation};

/// A copy of a rectangle's parts, as they were built, and of the ways that items flow between them.
///
/// A stamp from either model can be pasted into the edge model.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    size: Size,
    /// In reading order. Tiles count from the stamp's north-west one, and are read as unsigned.
    parts: Vec<(Tile, Part)>,
    /// Each edge that flows, by the tile that it flows out of.
    flows: Vec<(Tile, Direction)>,
}

impl Stamp {
    /// How many tiles it covers: from west to east, and from north to south.
    pub fn size(&self) -> (u32, u32) {
        (self.size.width, self.size.height)
    }

    /// The stamp a quarter turn clockwise.
    #[must_use]
    pub fn rotated(&self) -> Self {
        self.reoriented(Reorientation::Clockwise)
    }

    /// The stamp with east and west swapped.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        self.reoriented(Reorientation::Mirror)
    }

    /// The batch that builds it in a world of some model, with its north-west corner on a tile.
    pub fn commands(&self, at: impl Into<Tile>, model: Model) -> Vec<Command> {
        let at = at.into();
        let build = |(tile, part): &(Tile, Part)| Command::Build(shifted(*tile, at), part.clone());
        let mut commands: Vec<Command> = self.parts.iter().map(build).collect();
        if model == Model::Edges {
            // Building keeps the edges that were there. Between the stamp's own parts, clear them
            // first, so that only the stamp's flows remain.
            let tiles = |(tile, part): &(Tile, Part)| part.extent().tiles(shifted(*tile, at));
            let covered: BTreeSet<Tile> = self.parts.iter().flat_map(tiles).collect();
            let edges = covered.iter().flat_map(|&tile| [(tile, East), (tile, South)]);
            let inner = edges.filter(|&(tile, side)| covered.contains(&tile.neighbour(side)));
            commands.extend(inner.map(|(tile, side)| Command::Disconnect(tile, side)));
            commands.extend(
                self.flows.iter().map(|&(tile, way)| Command::Connect(shifted(tile, at), way)),
            );
        }
        commands
    }

    fn reoriented(&self, how: Reorientation) -> Self {
        let part = |(tile, part): &(Tile, Part)| {
            (how.corner(*tile, part.extent(), self.size), part.clone().reoriented(how))
        };
        let flow = |&(tile, way): &_| (how.corner(tile, Size::ONE, self.size), how.direction(way));
        Self::new(
            how.size(self.size),
            self.parts.iter().map(part).collect(),
            self.flows.iter().map(flow).collect(),
        )
    }

    fn new(size: Size, mut parts: Vec<(Tile, Part)>, mut flows: Vec<(Tile, Direction)>) -> Self {
        parts.sort_by_key(|&(tile, _)| tile.to_bits());
        flows.sort_unstable_by_key(|&(tile, way)| (tile.to_bits(), way));
        Self { size, parts, flows }
    }
}

fn shifted(offset: Tile, at: Tile) -> Tile {
    let shift = |at: i32, offset: i32| at.saturating_add_unsigned(offset.cast_unsigned());
    Tile::new(shift(at.x, offset.x), shift(at.y, offset.y))
}

impl World {
    /// Copies the parts that lie wholly in the rectangle that has these two tiles at opposite
    /// corners.
    pub fn copy(&self, corner: impl Into<Tile>, opposite: impl Into<Tile>) -> Stamp {
        let in_range = |n: i32| n.clamp(-Tile::LIMIT, Tile::LIMIT);
        let [a, b] =
            [corner.into(), opposite.into()].map(|it| Tile::new(in_range(it.x), in_range(it.y)));
        let (min, max) =
            (Tile::new(a.x.min(b.x), a.y.min(b.y)), Tile::new(a.x.max(b.x), a.y.max(b.y)));
        let parts = self.grid.parts_within(min, max);
        let is_copied = |tile| {
            let corner = self.grid.corner_of(tile);
            corner.is_some_and(|it| parts.binary_search_by_key(&it, |&(tile, _)| tile).is_ok())
        };
        let border = |&(corner, part): &(Tile, &Part)| {
            part.extent().border().map(move |(it, side)| (corner.plus(it), side))
        };
        let flows = parts.iter().flat_map(border);
        let flows = flows.filter(|&(tile, side)| {
            self.grid.flows_out(tile, side) && is_copied(tile.neighbour(side))
        });
        Stamp::new(
            Size { width: a.x.abs_diff(b.x) + 1, height: a.y.abs_diff(b.y) + 1 },
            parts.iter().map(|&(tile, part)| (tile.minus(min), part.clone())).collect(),
            flows.map(|(tile, side)| (tile.minus(min), side)).collect(),
        )
    }

    /// Whether a stamp could be pasted with its north-west corner on a tile, and build over
    /// nothing.
    pub fn fits(&self, stamp: &Stamp, at: impl Into<Tile>) -> bool {
        let at = at.into();
        stamp.parts.iter().all(|(tile, part)| {
            let mut tiles = part.extent().tiles(shifted(*tile, at));
            self.config().check_part(part).is_ok()
                && tiles.all(|tile| tile.check().is_ok() && self.part(tile).is_none())
        })
    }

    /// Builds a stamp with its north-west corner on a tile, as one batch.
    ///
    /// # Errors
    /// If a part would be out of range, or does not suit this world's settings.
    pub fn paste(&mut self, stamp: &Stamp, at: impl Into<Tile>) -> Result<Applied, Error> {
        self.apply(&stamp.commands(at, self.config().model))
    }

    /// A new world of the edge model with this one's parts, links and power levels. It behaves as
    /// this one did when it was built.
    pub fn to_edge_model(&self) -> Self {
        let mut commands = self.copy(Tile::FIRST, Tile::LAST).commands(Tile::FIRST, Model::Edges);
        commands.extend(
            self.sim
                .network
                .state
                .levels
                .iter()
                .map(|(group, it)| Command::SetPower(group, it.fraction())),
        );
        let converted = Self::new(Config { model: Model::Edges, ..self.config().clone() });
        let converted = converted.and_then(|mut world| world.apply(&commands).map(|_| world));
        converted.expect("the edge model allows all that the tile model does")
    }
}
