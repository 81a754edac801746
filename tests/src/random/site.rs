//! A building site, on which layouts are grown.

use std::mem;

use beltwork::{Direction, Join, Tile};

use super::dice::Dice;
use super::palette::Palette;
use crate::model::{Layout, across};
use crate::part::{Belt, Part, Port};
use crate::script::Edit;

pub struct Site {
    pub dice: Dice,
    pub palette: Palette,
    /// The layout after all edits so far, which lets the next be aimed.
    pub(super) layout: Layout,
    pub(super) batch: Vec<Edit>,
    /// What tampering has replaced, so that it can be mended and jams can clear.
    pub(super) damage: Vec<(Tile, Option<Part>)>,
}

impl Site {
    pub fn new(dice: Dice, palette: Palette) -> Self {
        let layout = Layout::new(palette.config.clone());
        Self { dice, palette, layout, batch: Vec::new(), damage: Vec::new() }
    }

    /// The edits since the last batch.
    pub fn take_batch(&mut self) -> Vec<Edit> {
        mem::take(&mut self.batch)
    }

    /// A tile at most so far from the origin, where four of the engine's chunks meet.
    pub fn spot(&mut self, radius: i32) -> Tile {
        Tile::new(self.dice.roll(-radius..=radius), self.dice.roll(-radius..=radius))
    }

    /// A source, and a path from it that turns at so many tiles in a hundred.
    pub fn line(&mut self, start: Tile, length: i32, turns: usize) {
        if let Some(facing) = self.free_side(start) {
            let source = self.palette.source(&mut self.dice, facing);
            self.build(start, source);
            self.grow_forwards(start.neighbour(facing), facing, length, turns);
        }
    }

    /// A closed rectangle of belts about a tile, and its tiles.
    pub fn cycle(&mut self, centre: Tile, width: i32, height: i32) -> Vec<Tile> {
        use Direction::{East, North, South, West};
        let mut legs = [(East, width), (South, height), (West, width), (North, height)];
        if self.dice.percent(50) {
            legs = [(South, height), (East, width), (North, height), (West, width)];
        }
        let mut tile = Tile::new(centre.x - (width + 1) / 2, centre.y - (height + 1) / 2);
        let mut tiles = Vec::new();
        for (facing, length) in legs {
            for _ in 0..length {
                self.belt(tile, facing);
                tiles.push(tile);
                tile = tile.neighbour(facing);
            }
        }
        tiles
    }

    /// A path from a new source into a free side of a tile.
    pub fn feeder(&mut self, tile: Tile) {
        if let Some(side) = self.free_side(tile) {
            self.feeder_at(tile, side);
        }
    }

    /// A path from a new source into a side of a tile, if that is free.
    pub(super) fn feeder_at(&mut self, mut tile: Tile, mut side: Direction) {
        if !self.is_free(tile.neighbour(side)) {
            return;
        }
        for _ in 0..self.dice.roll(0..=3) {
            let next = tile.neighbour(side);
            let Some(onwards) = self.free_side(next) else { break };
            self.belt(next, side.opposite());
            (tile, side) = (next, onwards);
        }
        let source = self.palette.source(&mut self.dice, side.opposite());
        self.build(tile.neighbour(side), source);
    }

    /// Makes a belt or connector prefer the input that it has, so that a feeder side-loads it.
    pub fn give_way(&mut self, tile: Tile) {
        let [input] = self.layout.linked_inputs(tile)[..] else { return };
        let Some((_, part)) = self.layout.part(tile) else { return };
        let mut connector = match part.clone() {
            Part::Belt(belt) if belt.facing == Some(input.opposite()) => {
                return self.build(tile, Belt { join: Some(Join::SideLoad), ..belt });
            }
            Part::Belt(Belt { facing: Some(facing), .. }) => {
                self.palette.connector(&mut self.dice, vec![facing])
            }
            Part::Connector(connector) if !connector.outputs.contains(&input) => connector,
            _ => return,
        };
        connector.prefer_in = Some(input);
        connector.then_prefer_in.retain(|&side| side != input);
        self.build(tile, connector);
    }

    /// Gives a part one more output, and a path from it. Only with edges can any part have one.
    pub fn branch(&mut self, tile: Tile) {
        let Some(side) = self.free_side(tile) else { return };
        let by_edge = self.layout.has_edges() && self.dice.percent(60);
        if !by_edge {
            let Some((_, Part::Belt(_) | Part::Connector(_))) = self.layout.part(tile) else {
                return;
            };
            let mut outputs = self.layout.outputs(tile);
            if !outputs.contains(&side) {
                outputs.push(side);
            }
            let connector = self.palette.connector(&mut self.dice, outputs);
            self.build(tile, connector);
        }
        let length = self.dice.roll(0..=6);
        self.grow_forwards(tile.neighbour(side), side, length, 40);
        self.push(Edit::Connect(tile, side));
    }

    /// A station that covers a free tile, with feeders on it and paths from its exits.
    pub fn station(&mut self, tile: Tile) {
        let (at, size) = self.plot(tile);
        let station = Part::from(self.palette.station(&mut self.dice, size));
        self.build(at, station.clone());
        for port in station.declared(at) {
            let length = self.dice.pick(&[0, 0, 1, 2, 4]);
            self.grow_forwards(across(port).0, port.1, length, 30);
        }
        for _ in 0..self.dice.roll(0..=2) {
            let tile = self.dice.choose(station.tiles(at));
            self.feeder(tile.unwrap_or(at));
        }
    }

    /// Leaves some parts' outputs to their edges alone.
    pub fn undeclare(&mut self, percent: usize) {
        for (at, part) in self.layout.parts().clone() {
            if self.dice.percent(percent) {
                self.push(Edit::Build(at, part.undeclared()));
            }
        }
    }

    /// Adds a feeder, a branch or both to some part, or feeds a sink from one more side. Or it
    /// adds a fitting.
    pub fn extend(&mut self) {
        if self.dice.percent(self.palette.inserters) {
            return self.add_inserter();
        }
        if self.dice.percent(self.palette.routing) {
            return self.add_routing();
        }
        let tile = self.occupied();
        match self.dice.below(7) {
            0 | 1 => self.branch(tile),
            2 | 3 => self.feeder(tile),
            4 | 5 => {
                self.branch(tile);
                self.feeder(tile);
            }
            _ => {
                let sinks = self
                    .layout
                    .tiles()
                    .filter(|&it| matches!(self.layout.part(it), Some((_, Part::Sink(_)))));
                let sink = self.dice.choose(sinks);
                self.feeder(sink.unwrap_or(tile));
            }
        }
    }

    /// Builds any part at all.
    pub fn litter(&mut self, tile: Tile) {
        let part = self.palette.part(&mut self.dice);
        self.build(tile, part);
    }

    /// Lays belts until they are so many or run into something, and mostly ends them in a sink
    /// or station.
    pub(super) fn grow_forwards(
        &mut self,
        mut tile: Tile,
        mut facing: Direction,
        length: i32,
        turns: usize,
    ) {
        for _ in 0..length {
            if !self.is_free(tile) {
                return;
            }
            if self.dice.percent(turns) {
                facing = self.dice.pick(&[facing.clockwise(), facing.clockwise().opposite()]);
            }
            self.belt(tile, facing);
            tile = tile.neighbour(facing);
        }
        if !self.is_free(tile) {
            return;
        }
        // A station has under two exits on average, so at these odds the growth dies out.
        if self.dice.percent((3 * self.palette.machines).min(45)) {
            self.station(tile);
        } else if self.dice.percent(85) {
            let (at, size) = self.plot(tile);
            let sink = self.palette.sink(&mut self.dice, size);
            self.build(at, sink);
        }
    }

    /// The north-west tile and size of a free rectangle that covers a free tile.
    fn plot(&mut self, tile: Tile) -> (Tile, (i32, i32)) {
        let (width, height) = self.palette.size(&mut self.dice);
        let (x, y) =
            (tile.x - self.dice.roll(0..=width - 1), tile.y - self.dice.roll(0..=height - 1));
        let is_free =
            (x..x + width).all(|x| (y..y + height).all(|y| self.is_free(Tile::new(x, y))));
        if is_free { (Tile::new(x, y), (width, height)) } else { (tile, (1, 1)) }
    }

    pub(super) fn occupied(&mut self) -> Tile {
        self.dice.choose(self.layout.tiles()).unwrap_or_default()
    }

    pub(super) fn is_free(&self, tile: Tile) -> bool {
        self.layout.part(tile).is_none()
    }

    pub(super) fn free_side(&mut self, tile: Tile) -> Option<Direction> {
        let is_free = |side: &Direction| self.layout.part(tile.neighbour(*side)).is_none();
        self.dice.choose(Direction::ALL.into_iter().filter(is_free))
    }

    pub(super) fn belt(&mut self, tile: Tile, facing: Direction) {
        let part: Part = if self.dice.percent(self.palette.machines) {
            self.palette.processor(&mut self.dice, facing).into()
        } else {
            self.palette.belt(&mut self.dice, facing).into()
        };
        self.build(tile, part);
    }

    /// Builds a part. With edges, it also connects every declared output of it or towards it.
    pub(super) fn build(&mut self, at: Tile, part: impl Into<Part>) {
        let part = part.into();
        self.push(Edit::Build(at, part.clone()));
        for (tile, side) in part.border(at).flat_map(|port| [across(port), port]) {
            if self.layout.has_edges() && self.is_declared((tile, side)) {
                self.push(Edit::Connect(tile, side));
            }
        }
    }

    fn is_declared(&self, port: Port) -> bool {
        self.layout.part(port.0).is_some_and(|(at, part)| part.declared(at).contains(&port))
    }

    /// Adds an edit to the batch, unless it would have the batch refused.
    pub(super) fn push(&mut self, edit: Edit) {
        if self.layout.allows(&edit) {
            self.layout.change(&edit);
            self.batch.push(edit);
        }
    }
}
