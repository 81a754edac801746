//! Rows of machines between long belts, and the edits that join and cut them.
//!
//! A row is nine lines of tiles. Its belts all run the same way, unless its inputs form a cycle.
//!
//! ```text
//! line -1   S>>>>>>>>>K   the far input, which only long inserters reach
//! line  0   S>>>>>>>>>K   the near input
//! line  1     ii  i       inserters
//! line 2-4    AA  B       cells: stations, sources, sinks and small cycles
//! line  5      i  i       inserters
//! line  6   >>>>>>>>>>K   the near output
//! line  7   >>>>>>>>>>K   the far output, which lies beside the next row's far input
//! ```

use std::mem;
use std::ops::Range;

use beltwork::{Direction, Item, Tile};

use super::dice::Dice;
use super::palette::KINDS;
use super::site::Site;
use crate::part::{Inserter, Part, Sink, Source, ahead};
use crate::script::{Act, Edit, Fill};

/// Rows have cells at the multiples of this, and one that is longer has several segments.
const CELL_STRIDE: i32 = 128;
/// How many lines a row has.
const PITCH: i32 = 9;
/// The density of most long rows. It leaves long stretches with no inserter, and the model is slow.
const SPARSE: usize = 2;

/// A row's own coordinates: steps along its belts, and lines across them.
#[derive(Clone, Copy)]
pub(super) struct Row {
    origin: Tile,
    /// The way that its belts run.
    pub way: Direction,
    /// The way from its inputs to its outputs.
    pub across: Direction,
}

impl Row {
    pub fn tile(self, step: i32, line: i32) -> Tile {
        ahead(ahead(self.origin, self.way, step), self.across, line)
    }

    /// The same row, with its steps counted from another.
    pub fn starting_at(self, step: i32) -> Self {
        Self { origin: self.tile(step, 0), ..self }
    }
}

impl Site {
    /// One long row or a few short ones.
    pub(super) fn any_rows(&mut self) {
        let (rows, lengths, density) = match self.dice.below(20) {
            0 | 1 => (1, 258..=280, SPARSE),
            2 | 3 => (1, 130..=150, SPARSE),
            4 => (1, 200..=280, 100),
            5 | 6 => (1, 50..=140, 100),
            _ => (self.dice.pick(&[1, 2, 2, 3]), 6..=18, 100),
        };
        let length = self.dice.roll(lengths);
        self.rows(rows, length, density);
    }

    /// Rows side by side across the origin, with items on their belts. They have cells at their
    /// ends and at multiples of [`CELL_STRIDE`], and at `density` steps in a hundred elsewhere.
    pub(super) fn rows(&mut self, rows: i32, length: i32, density: usize) {
        let way = self.dice.maybe(50, |dice| dice.direction()).unwrap_or(Direction::East);
        let across = self.dice.pick(&[way.clockwise(), way.clockwise().opposite()]);
        let first_step = -self.dice.roll(1..=length - 1);
        let first_line = -self.dice.roll(0..=PITCH * rows - 2);
        let steps = first_step..first_step + length;
        for index in 0..rows {
            let origin = ahead(Tile::default(), across, first_line + PITCH * index);
            let row = Row { origin, way, across };
            self.row_belts(row, &steps, index > 0, index + 1 < rows);
            self.row_cells(row, &steps, density);
        }
        (0..self.dice.roll(0..=rows - 1)).for_each(|_| self.join_belts());
        if self.dice.percent(85) {
            self.fill_with_every_kind();
        }
    }

    /// Busy spells with a few edits each, and long spells that end in a single change.
    pub(super) fn run_rows(&mut self) -> Vec<Act> {
        let mut acts = Vec::new();
        // The model tries every inserter in every tick, so a crowded row runs for fewer ticks.
        let inserters = self.layout.parts().values().filter(|it| matches!(it, Part::Inserter(_)));
        let (most_acts, quiet_chance) = if inserters.count() > 60 { (4, 0) } else { (7, 40) };
        let count = self.dice.roll(3..=most_acts);
        let quiet = self.dice.maybe(quiet_chance, |dice| dice.roll(0..=count - 2));
        for index in 0..count {
            let edits = self.take_batch();
            if quiet == Some(index) {
                acts.push(Act { edits, ticks: self.dice.roll(260..=400) as u32 });
                self.disturb();
            } else {
                let needs_time = index == 0 || quiet == Some(index - 1);
                let pauses: &[u32] = if needs_time { &[20, 40] } else { &[0, 1, 3, 10, 25, 50] };
                acts.push(Act { edits, ticks: self.dice.pick(pauses) });
                (0..self.dice.pick(&[1, 1, 2, 3])).for_each(|_| self.edit_rows());
            }
        }
        acts
    }

    fn row_belts(&mut self, row: Row, steps: &Range<i32>, follows_row: bool, precedes_row: bool) {
        let is_long = steps.len() > CELL_STRIDE as usize;
        if !follows_row && self.dice.percent(25) {
            self.input_cycle(row, steps);
        } else {
            self.input(row, steps, 0);
            if follows_row || self.dice.percent(if is_long { 20 } else { 60 }) {
                self.input(row, steps, -1);
            }
        }
        self.run_of_belts(row, steps, 6);
        if precedes_row || (!is_long && self.dice.percent(30)) {
            self.run_of_belts(row, steps, 7);
        }
    }

    fn row_cells(&mut self, row: Row, steps: &Range<i32>, density: usize) {
        // As in a real base, a row often repeats one cell, so that its inserters act in step.
        let pattern = self.dice.maybe(40, |dice| Dice::new(dice.bits()));
        let mut step = steps.start;
        while step + 3 <= steps.end {
            let is_at_stride = (step + 5).rem_euclid(CELL_STRIDE) < 8;
            let is_at_end = step < steps.start + 2 || step + 5 > steps.end;
            if is_at_stride || is_at_end || self.dice.percent(density) {
                let cell_dice = pattern.clone().unwrap_or_else(|| Dice::new(self.dice.bits()));
                let own_dice = mem::replace(&mut self.dice, cell_dice);
                step += self.cell(row.starting_at(step));
                self.dice = own_dice;
            }
            step += 1;
        }
    }

    /// A belt from a source, which may starve it.
    fn input(&mut self, row: Row, steps: &Range<i32>, line: i32) {
        let mut source = self.source_of_every_kind(row.way);
        match self.dice.below(6) {
            0 => source.count = Some(self.dice.below(12) as u64),
            1 => source.rate = Some(self.per_second(20..=300)),
            2 | 3 => {}
            _ => (source.rate, source.count, source.delay) = (None, None, 0.0),
        }
        self.build(row.tile(steps.start - 1, line), source);
        self.run_of_belts(row, steps, line);
    }

    /// Belts that end in a sink, or back up behind a slow sink or a dead end.
    fn run_of_belts(&mut self, row: Row, steps: &Range<i32>, line: i32) {
        steps.clone().for_each(|step| self.belt(row.tile(step, line), row.way));
        let sink = match self.dice.below(5) {
            0 | 1 => return,
            2 => Sink { rate: Some(self.per_second(5..=300)), ..Sink::default() },
            _ => self.palette.sink(&mut self.dice, (1, 1)),
        };
        self.build(row.tile(steps.end, line), sink);
    }

    /// Both inputs as one ring, or as a loop that a source side-loads.
    fn input_cycle(&mut self, row: Row, steps: &Range<i32>) {
        for step in steps.clone() {
            let out = if step + 1 == steps.end { row.across.opposite() } else { row.way };
            let back = if step == steps.start { row.across } else { row.way.opposite() };
            self.belt(row.tile(step, 0), out);
            self.belt(row.tile(step, -1), back);
        }
        if self.dice.percent(65) {
            let step = self.dice.roll(steps.start + 1..=steps.end - 2);
            self.give_way(row.tile(step, -1));
            let source = self.source_of_every_kind(row.across);
            self.build(row.tile(step, -2), source);
        }
    }

    pub(super) fn source_of_every_kind(&mut self, facing: Direction) -> Source {
        let mut source = self.palette.source(&mut self.dice, facing);
        source.items.extend(KINDS.map(Item::new));
        source.first_lane = None;
        source
    }

    /// Lays the kinds in turn along every chain, so that machines far from a source start at once.
    fn fill_with_every_kind(&mut self) {
        let spacings = self.dice.pick(&[1.0, 1.0, 1.5, 4.0, 15.0]);
        let gap = spacings / f64::from(self.palette.config.items_per_tile);
        for (place, kind) in [0.0, 1.0, 2.0].into_iter().zip(KINDS) {
            let (pitch, setback) = (Some(3.0 * gap), place * gap);
            self.push(Edit::Fill(Fill { item: kind.into(), through: None, pitch, setback }));
        }
    }

    fn edit_rows(&mut self) {
        match self.dice.below(10) {
            8 | 9 => self.tie_belts(),
            0 | 1 => self.join_belts(),
            2 => self.part_belts(),
            3 => self.cut_belt(),
            4 => self.disturb(),
            _ => self.tamper(),
        }
    }

    /// Builds a splitter across two belts that run side by side.
    fn join_belts(&mut self) {
        let pairs = self.layout.tiles().filter_map(|tile| {
            let way = self.straight(tile)?;
            let twin = tile.neighbour(way.clockwise());
            (self.straight(twin) == Some(way)).then_some((tile.min(twin), way))
        });
        if let Some((at, way)) = self.dice.choose(pairs.collect::<Vec<_>>()) {
            let splitter = self.palette.splitter(&mut self.dice, way);
            self.build(at, splitter);
        }
    }

    /// Builds an inserter that reaches from any belt to any other, which may be in another shard.
    fn tie_belts(&mut self) {
        let belts = Vec::from_iter(self.layout.tiles().filter(|&it| self.straight(it).is_some()));
        let [Some(&from), Some(&to)] = [(); 2].map(|()| self.dice.choose(&belts)) else { return };
        let near = (1..9).flat_map(|steps| Direction::ALL.map(|side| ahead(from, side, steps)));
        let Some(at) = near.into_iter().find(|&it| self.layout.part(it).is_none()) else { return };
        let [pickup_at, drop_at] = [from, to].map(|it| Some(Tile::new(it.x - at.x, it.y - at.y)));
        if (to.x - at.x).abs().max((to.y - at.y).abs()) <= 64 {
            let inserter = self.palette.inserter(&mut self.dice, Direction::East);
            self.build(at, Inserter { pickup_at, drop_at, ..inserter });
        }
    }

    /// Replaces a splitter with two belts.
    fn part_belts(&mut self) {
        let splitters = self.layout.parts().iter().filter_map(|(&at, part)| match part {
            Part::Splitter(it) => Some((part.tiles(at), it.facing)),
            _ => None,
        });
        if let Some((tiles, way)) = self.dice.choose(splitters) {
            tiles.for_each(|tile| self.belt(tile, way));
        }
    }

    /// Removes a belt, which later tampering may build again.
    fn cut_belt(&mut self) {
        let belts = self.layout.parts().iter().filter(|(_, part)| matches!(part, Part::Belt(_)));
        if let Some((&tile, belt)) = self.dice.choose(belts) {
            self.damage.push((tile, Some(belt.clone())));
            self.push(Edit::Remove(tile));
        }
    }
}
