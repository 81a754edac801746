//! Striped chains, whose speed and power group change every tile or every few.

use beltwork::{Tile, Transform};

use super::site::Site;
use crate::machines::Program;
use crate::part::{Belt, Part, Processor, ahead};
use crate::script::Edit;

impl Site {
    /// A striped belt across the origin, from a source to a sink or a dead end.
    pub(super) fn striped_line(&mut self) {
        let length = if self.dice.percent(8) { 130..=150 } else { 3..=24 };
        let (length, way) = (self.dice.roll(length), self.dice.direction());
        let start = ahead(Tile::default(), way, -self.dice.roll(1..=length));
        let source = self.palette.source(&mut self.dice, way);
        self.build(start, source);
        let tiles: Vec<Tile> = (1..=length).map(|step| ahead(start, way, step)).collect();
        tiles.iter().for_each(|&tile| self.build(tile, Belt::new(way)));
        self.stripe(&tiles);
        if self.dice.percent(70) {
            let sink = self.palette.sink(&mut self.dice, (1, 1));
            self.build(ahead(start, way, length + 1), sink);
        }
    }

    /// A striped ring about the origin, and its tiles.
    pub(super) fn striped_cycle(&mut self) -> Vec<Tile> {
        let width = if self.dice.percent(6) { 63..=70 } else { 1..=6 };
        let (width, height) = (self.dice.roll(width), self.dice.roll(1..=4));
        let tiles = self.cycle(Tile::default(), width, height);
        self.stripe(&tiles);
        tiles
    }

    /// Packs every chain, and often takes an item or two out again, to leave a ring nearly full.
    pub(super) fn pack_or_nearly(&mut self) {
        let item = self.palette.item(&mut self.dice);
        self.push(Edit::pack(item));
        for _ in 0..self.dice.pick(&[0, 0, 0, 1, 1, 2]) {
            let tile = self.occupied();
            self.push(Edit::Take(tile));
        }
    }

    /// Builds a path again in stripes. Some of its tiles become processors that hold each item.
    fn stripe(&mut self, tiles: &[Tile]) {
        let mut speeds = vec![None];
        speeds.extend((0..self.dice.roll(0..=3)).map(|_| Some(self.palette.speed(&mut self.dice))));
        let longest = self.dice.pick(&[1, 1, 2, 3, 6]);
        let processors = self.dice.pick(&[0, 0, 100, 300]) / tiles.len();
        let (mut speed, mut power, mut tiles_left) = (None, None, 0);
        for &tile in tiles {
            if tiles_left == 0 {
                tiles_left = self.dice.roll(1..=longest);
                (speed, power) = (self.dice.pick(&speeds), self.palette.group(&mut self.dice));
            }
            tiles_left -= 1;
            let facing = self.layout.outputs(tile)[0];
            let part: Part = if self.dice.percent(processors) {
                let wait = Transform::Wait(self.palette.time(&mut self.dice));
                let program = Program::Transformer(vec![wait]);
                Processor { speed, power, ..Processor::new(facing, program) }.into()
            } else {
                Belt { speed, power, ..Belt::new(facing) }.into()
            };
            self.build(tile, part);
        }
    }
}
