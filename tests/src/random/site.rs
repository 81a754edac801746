//! A building site, on which layouts are grown and then tampered with.

use std::mem;

use beltwork::{Direction, Join, Tile};

use super::dice::Dice;
use super::palette::Palette;
use crate::model::Layout;
use crate::part::{Belt, Part};
use crate::script::Edit;

pub struct Site {
    pub dice: Dice,
    pub palette: Palette,
    /// The layout after all edits so far, which lets the next be aimed.
    layout: Layout,
    batch: Vec<Edit>,
    /// What tampering has replaced, so that it can be mended and jams can clear.
    damage: Vec<(Tile, Option<Part>)>,
}

impl Site {
    pub fn new(dice: Dice, palette: Palette) -> Self {
        Self { dice, palette, layout: Layout::default(), batch: Vec::new(), damage: Vec::new() }
    }

    /// The edits since the last batch.
    pub fn take_batch(&mut self) -> Vec<Edit> {
        mem::take(&mut self.batch)
    }

    /// A tile at most so far from the origin, where four of the engine's regions meet.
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
    pub fn feeder(&mut self, mut tile: Tile) {
        let Some(mut side) = self.free_side(tile) else { return };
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
        let mut connector = match self.layout.parts[&tile].clone() {
            Part::Belt(belt) if belt.facing == input.opposite() => {
                return self.build(tile, Belt { join: Some(Join::SideLoad), ..belt });
            }
            Part::Belt(belt) => self.palette.connector(&mut self.dice, vec![belt.facing]),
            Part::Connector(connector) => connector,
            Part::Source(_) | Part::Sink(_) => return,
        };
        connector.prefer_in = Some(input);
        self.build(tile, connector);
    }

    /// Gives a belt or connector one more output, and a path from it.
    pub fn branch(&mut self, tile: Tile) {
        let Some(side) = self.free_side(tile) else { return };
        let mut outputs = match self.layout.parts.get(&tile) {
            Some(Part::Belt(belt)) => vec![belt.facing],
            Some(Part::Connector(connector)) => connector.outputs.clone(),
            _ => return,
        };
        if !outputs.contains(&side) {
            outputs.push(side);
        }
        let connector = self.palette.connector(&mut self.dice, outputs);
        self.build(tile, connector);
        let length = self.dice.roll(0..=6);
        self.grow_forwards(tile.neighbour(side), side, length, 40);
    }

    /// Adds a feeder, a branch or both to some part, or feeds a sink from one more side.
    pub fn extend(&mut self) {
        let tile = self.occupied();
        match self.dice.below(7) {
            0 | 1 => self.branch(tile),
            2 | 3 => self.feeder(tile),
            4 | 5 => {
                self.branch(tile);
                self.feeder(tile);
            }
            _ => {
                let sinks = self.layout.parts.iter().filter(|(_, it)| matches!(it, Part::Sink(_)));
                let sink = self.dice.choose(sinks.map(|(&tile, _)| tile));
                self.feeder(sink.unwrap_or(tile));
            }
        }
    }

    /// Builds any part at all.
    pub fn litter(&mut self, tile: Tile) {
        let part = self.palette.part(&mut self.dice);
        self.build(tile, part);
    }

    pub fn fill(&mut self) {
        let through = self.dice.percent(50).then(|| self.occupied());
        self.batch.push(Edit::Fill(self.palette.fill(&mut self.dice, through)));
    }

    /// Makes one change of the kind that a player makes to a running factory.
    pub fn tamper(&mut self) {
        match self.dice.below(10) {
            0 => self.fill(),
            1 => self.extend(),
            2..=5 if !self.damage.is_empty() => {
                match self.damage.swap_remove(self.dice.below(self.damage.len())) {
                    (tile, Some(part)) => self.build(tile, part),
                    (tile, None) => self.remove(tile),
                }
            }
            _ => self.vandalise(),
        }
    }

    fn vandalise(&mut self) {
        let mut tile = self.occupied();
        // Edits that fall together find what single ones do not.
        if let Some(&(last, _)) = self.damage.last().filter(|_| self.dice.percent(30)) {
            tile = last;
        }
        if self.dice.percent(25) {
            tile = tile.neighbour(self.dice.direction());
        }
        let old = self.layout.parts.get(&tile).cloned();
        self.damage.push((tile, old.clone()));
        match (self.dice.below(8), old) {
            (0 | 1, _) => self.remove(tile),
            (2 | 3, _) => (0..self.dice.pick(&[1, 1, 2, 3, 4])).for_each(|_| self.rotate(tile)),
            (4, Some(same)) => self.build(tile, same),
            (5, Some(Part::Belt(belt))) => {
                let speed = Some(self.palette.speed(&mut self.dice));
                self.build(tile, Belt { speed, ..belt });
            }
            _ => self.litter(tile),
        }
    }

    /// Lays belts until they are so many or run into something, and mostly ends them in a sink.
    fn grow_forwards(&mut self, mut tile: Tile, mut facing: Direction, length: i32, turns: usize) {
        for _ in 0..length {
            if self.layout.parts.contains_key(&tile) {
                return;
            }
            if self.dice.percent(turns) {
                facing = self.dice.pick(&[facing.clockwise(), facing.clockwise().opposite()]);
            }
            self.belt(tile, facing);
            tile = tile.neighbour(facing);
        }
        if !self.layout.parts.contains_key(&tile) && self.dice.percent(85) {
            let sink = self.palette.sink(&mut self.dice);
            self.build(tile, sink);
        }
    }

    fn occupied(&mut self) -> Tile {
        self.dice.choose(self.layout.parts.keys().copied()).unwrap_or_default()
    }

    fn free_side(&mut self, tile: Tile) -> Option<Direction> {
        let is_free = |side: &Direction| !self.layout.parts.contains_key(&tile.neighbour(*side));
        self.dice.choose(Direction::ALL.into_iter().filter(is_free))
    }

    fn belt(&mut self, tile: Tile, facing: Direction) {
        let belt = self.palette.belt(&mut self.dice, facing);
        self.build(tile, belt);
    }

    fn build(&mut self, tile: Tile, part: impl Into<Part>) {
        let part = part.into();
        self.layout.parts.insert(tile, part.clone());
        self.batch.push(Edit::Build(tile, part));
    }

    fn remove(&mut self, tile: Tile) {
        self.layout.parts.remove(&tile);
        self.batch.push(Edit::Remove(tile));
    }

    fn rotate(&mut self, tile: Tile) {
        self.layout.parts.entry(tile).and_modify(Part::rotate);
        self.batch.push(Edit::Rotate(tile));
    }
}
