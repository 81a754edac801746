//! Carries out the commands that change the grid: build, remove, rotate, reconfigure, adjust and
//! connect.
//!
//! Each edit updates the tiles and their links, and marks them as changed for
//! [lowering](mod@super::lower).
//!
//! Each edit also pushes the commands that would undo it onto `undo`, last command first. Reversing
//! the whole list then gives the inverse of the batch.

use super::{CheckedPart, Grid};
use crate::base::geometry::{Direction, Size, Tile};
use crate::layout::command::Command;
use crate::layout::renewal::Change;
use crate::parts::config::Model;

impl Grid {
    pub fn build(&mut self, corner: Tile, part: CheckedPart, undo: &mut Vec<Command>) {
        let footprint = part.spec.size.tiles(corner);
        let mut replaced: Vec<Tile> =
            footprint.clone().filter_map(|it| self.corner_of(it)).collect();
        replaced.sort_unstable();
        replaced.dedup();
        let mut vacated = Vec::new();
        for &old in &replaced {
            self.note_edges(old, undo);
        }
        for old in replaced {
            vacated.extend(self.take_off(old, undo));
        }
        undo.push(Command::Remove(corner));
        self.place(corner, part, Change::Rebuilt);
        self.settle(footprint.chain(vacated));
    }

    pub fn remove(&mut self, tile: Tile, undo: &mut Vec<Command>) {
        if let Some(corner) = self.corner_of(tile) {
            self.note_edges(corner, undo);
            let vacated = self.take_off(corner, undo);
            self.settle(vacated);
        }
    }

    pub fn rotate(&mut self, tile: Tile, undo: &mut Vec<Command>) {
        let Some((corner, part)) = self.part_at(tile) else { return };
        let (size, part) = (part.extent(), part.turned_in_place());
        let turned =
            CheckedPart::new(&part, &self.config).expect("a turned part is as good as it was");
        self.note_edges(corner, undo);
        let turns_edges = size == Size::ONE && self.config.model == Model::Edges;
        // Three more turns might not restore the edges, so the undo sets them explicitly.
        undo.extend(
            Direction::ALL
                .iter()
                .filter(|_| turns_edges)
                .map(|&side| Command::Disconnect(corner, side)),
        );
        undo.extend(std::iter::repeat_n(Command::Rotate(corner), 3));
        self.unplace(corner, Change::Rotated);
        self.place(corner, turned, Change::Rotated);
        self.settle(size.tiles(corner).chain(part.extent().tiles(corner)));
        if turns_edges {
            self.turn_edges(corner);
        }
    }

    pub fn reconfigure(&mut self, tile: Tile, part: CheckedPart, undo: &mut Vec<Command>) {
        let Some((corner, old)) = self.part_at(tile) else { return };
        // An undo may build the part just before this, and would then create the stock.
        undo.push(Command::Reconfigure(corner, old.clone().without_stock()));
        self.swap_part(corner, part, Change::Reconfigured);
    }

    pub fn adjust(&mut self, tile: Tile, part: CheckedPart, undo: &mut Vec<Command>) {
        let Some((corner, old)) = self.part_at(tile) else { return };
        undo.push(Command::Adjust(corner, old.clone().without_stock()));
        self.swap_part(corner, part, Change::Adjusted);
    }

    fn swap_part(&mut self, corner: Tile, part: CheckedPart, change: Change) {
        let footprint = part.spec.size.tiles(corner);
        self.unplace(corner, change);
        self.place(corner, part, change);
        self.settle(footprint);
    }

    /// Makes an edge flow out of a tile, or with `flows` false, not flow at all.
    pub fn connect(&mut self, tile: Tile, side: Direction, flows: bool, undo: &mut Vec<Command>) {
        undo.push(self.edge_command(tile, side).unwrap_or(Command::Disconnect(tile, side)));
        self.set_edge(tile, side, flows.then_some(side));
    }

    /// The command that would set an edge as it is, if it flows.
    fn edge_command(&self, tile: Tile, side: Direction) -> Option<Command> {
        let way = self.edge(tile, side)?;
        Some(Command::Connect(if way == side { tile } else { tile.neighbour(side) }, way))
    }

    fn note_edges(&self, corner: Tile, undo: &mut Vec<Command>) {
        if let Some((_, spec)) = self.spec_at(corner).filter(|_| self.config.model == Model::Edges)
        {
            let edge = |(offset, side)| self.edge_command(corner.plus(offset), side);
            undo.extend(spec.size.border().filter_map(edge));
        }
    }

    /// Takes a part off the grid, and returns the tiles that it covered.
    fn take_off(
        &mut self,
        corner: Tile,
        undo: &mut Vec<Command>,
    ) -> impl Iterator<Item = Tile> + use<> {
        let part = self.part_at(corner).expect("the caller found it").1;
        let footprint = part.extent().tiles(corner);
        undo.push(Command::Build(corner, part.clone().without_stock()));
        self.unplace(corner, Change::Rebuilt);
        footprint
    }

    /// Clears the edges that no longer lie between two parts, and renews the links.
    fn settle(&mut self, tiles: impl Iterator<Item = Tile>) {
        for tile in tiles {
            for side in Direction::ALL {
                if self.config.model == Model::Edges && !self.divides_parts(tile, side) {
                    self.set_edge(tile, side, None);
                }
            }
            self.relink(tile);
        }
    }

    pub(super) fn divides_parts(&self, tile: Tile, side: Direction) -> bool {
        self.corner_of(tile).zip(self.corner_of(tile.neighbour(side))).is_some_and(|(a, b)| a != b)
    }

    /// Moves each edge that flows out of a tile on to the next side that can have one.
    fn turn_edges(&mut self, tile: Tile) {
        let can_flow_out = |&side: &Direction| {
            self.divides_parts(tile, side) && self.edge(tile, side) != Some(side.opposite())
        };
        let sides: Vec<Direction> = Direction::ALL.into_iter().filter(can_flow_out).collect();
        let flowing: Vec<bool> =
            sides.iter().map(|&side| self.edge(tile, side).is_some()).collect();
        for (&side, flows) in sides.iter().cycle().skip(1).zip(flowing) {
            self.set_edge(tile, side, flows.then_some(side));
        }
    }
}
