//! What stands between the belts of a row. The lines are those of the map in `rows.rs`.

use std::ops::RangeInclusive;

use beltwork::{Direction, Tile};

use super::palette::KINDS;
use super::rows::Row;
use super::site::Site;
use crate::machines::{Program, Recipe};
use crate::part::{Inserter, Station};
use crate::script::{Edit, Fill};

impl Site {
    /// Builds any cell from a row's step 0, and returns how many steps it takes, which is 1 to 3.
    pub(super) fn cell(&mut self, row: Row) -> i32 {
        let width = self.dice.roll(1..=3);
        match self.dice.below(15) {
            0..=3 => self.machine_cell(row, width),
            4 | 5 => (0..width).for_each(|step| self.machines_in_series(row.starting_at(step))),
            6 => {
                let (at, size) = footprint(row, width, 2..=4);
                let sink = self.palette.sink(&mut self.dice, size);
                self.build(at, sink);
                (0..width).for_each(|step| self.load(row.starting_at(step)));
            }
            7 | 8 => (0..width).for_each(|step| self.shared_source(row.starting_at(step))),
            9..=11 => {
                self.small_loop(row);
                return 3;
            }
            _ => (0..width).for_each(|step| self.bridges(row.starting_at(step))),
        }
        width
    }

    /// A rate of one item in so many ticks.
    pub(super) fn per_second(&mut self, ticks: RangeInclusive<i32>) -> f64 {
        f64::from(self.palette.config.tick_rate) / f64::from(self.dice.roll(ticks))
    }

    /// One station, with up to three inserters on each side.
    fn machine_cell(&mut self, row: Row, width: i32) {
        let (at, size) = footprint(row, width, 2..=4);
        let station = self.row_station(&[]);
        self.build(at, Station { size, ..station });
        for step in 0..width {
            self.load(row.starting_at(step));
            if step == 0 || self.dice.percent(60) {
                self.unload(row.starting_at(step));
            }
        }
    }

    /// A station that feeds another, by an inserter or by a contact.
    fn machines_in_series(&mut self, row: Row) {
        let by_contact = self.dice.percent(50);
        let exits: &[Direction] = if by_contact { &[row.across] } else { &[] };
        let first = self.row_station(exits);
        self.build(row.tile(0, 2), first);
        let (at, size) = footprint(row, 1, if by_contact { 3..=4 } else { 4..=4 });
        let second = self.row_station(&[]);
        self.build(at, Station { size, ..second });
        if !by_contact {
            self.row_inserter(row.tile(0, 3), row.across, 1);
        }
        self.row_inserter(row.tile(0, 1), row.across, 1);
        self.row_inserter(row.tile(0, 5), row.across, 1);
    }

    /// A source from which one inserter feeds the near input, and another the near output.
    fn shared_source(&mut self, row: Row) {
        let source = self.source_of_every_kind(row.way);
        self.build(row.tile(0, 2), source);
        self.row_inserter(row.tile(0, 1), row.across.opposite(), 1);
        self.row_inserter(row.tile(0, 4), row.across, 2);
    }

    /// A cycle of three tiles by three, which only inserters fill and empty. Connectors cut it into
    /// the chains of a loop. It often starts packed, so that inserters wait for a free place.
    fn small_loop(&mut self, row: Row) {
        let mut tiles = Vec::new();
        let mut tile = row.tile(0, 2);
        for facing in [row.way, row.across, row.way.opposite(), row.across.opposite()] {
            for is_corner in [true, false] {
                if is_corner && self.dice.percent(35) {
                    let connector = self.palette.connector(&mut self.dice, vec![facing]);
                    self.build(tile, connector);
                } else {
                    self.belt(tile, facing);
                }
                tiles.push(tile);
                tile = tile.neighbour(facing);
            }
        }
        if self.dice.percent(50) {
            self.rivals_for_a_place(row);
        } else {
            (0..3).for_each(|step| self.load(row.starting_at(step)));
            self.unload(row);
        }
        if self.dice.percent(70) {
            for tile in tiles {
                let item = self.palette.item(&mut self.dice);
                self.push(Edit::Fill(Fill {
                    item,
                    through: Some(tile),
                    pitch: None,
                    setback: 0.0,
                }));
            }
        }
    }

    /// A slow inserter frees one place at a time on a small loop, and two quick ones drop on one
    /// tile: one from the input, and one that takes a short cut from the loop's far side.
    fn rivals_for_a_place(&mut self, row: Row) {
        let (slow, quick) = (self.per_second(10..=40), self.per_second(1..=3));
        for (tile, facing, rate) in [
            (row.tile(0, 5), row.across, slow),
            (row.tile(1, 1), row.across, quick),
            (row.tile(1, 3), row.across.opposite(), quick),
        ] {
            let power = self.palette.group(&mut self.dice);
            self.build(tile, Inserter { power, ..Inserter::new(facing, rate) });
        }
    }

    /// An inserter from belt to belt, either way, and often a rival route through a storage.
    fn bridges(&mut self, row: Row) {
        let facing = self.dice.pick(&[row.across, row.across, row.across.opposite()]);
        self.row_inserter(row.tile(0, 3), facing, 3);
        if self.dice.percent(50) {
            let store = Station::new(&[], Program::Storage(self.dice.pick(&[1, 5])));
            self.build(row.tile(0, 2), store);
            self.row_inserter(row.tile(0, 1), facing, 1);
            self.row_inserter(row.tile(0, 4), facing, 2);
        }
    }

    /// An inserter from the near input, or a long one from the far input if there is one.
    fn load(&mut self, row: Row) {
        let is_long = !self.is_free(row.tile(0, -1)) && self.dice.percent(40);
        self.row_inserter(row.tile(0, 1), row.across, 1 + i32::from(is_long));
    }

    /// An inserter to the near output, or a long one to the far output if there is one.
    fn unload(&mut self, row: Row) {
        let is_long = !self.is_free(row.tile(0, 7)) && self.dice.percent(40);
        self.row_inserter(row.tile(0, 5), row.across, 1 + i32::from(is_long));
    }

    /// Half have one of a few round rates, so that they are ready in the same ticks and contend.
    fn row_inserter(&mut self, tile: Tile, facing: Direction, reach: i32) {
        let mut inserter = Inserter { reach, ..self.palette.inserter(&mut self.dice, facing) };
        if self.dice.percent(50) {
            let per_tick = self.dice.pick(&[0.125, 0.25, 1.0]);
            inserter.rate = per_tick * f64::from(self.palette.config.tick_rate);
        }
        self.build(tile, inserter);
    }

    /// A station of one tile: mostly an assembler, or else a storage or any other machine.
    fn row_station(&mut self, exits: &[Direction]) -> Station {
        let program = match self.dice.below(10) {
            0 => self.palette.program(&mut self.dice, exits.len() as u32),
            1 | 2 => Program::Storage(self.dice.pick(&[1, 2, 5, 20])),
            3 => Program::Assembler(self.palette.tuned_assembler(&mut self.dice)),
            _ => Program::Assembler(self.row_recipe().into()),
        };
        Station { power: self.palette.group(&mut self.dice), ..Station::new(exits, program) }
    }

    /// A recipe of one to three ingredients.
    fn row_recipe(&mut self) -> Recipe {
        let Self { dice, palette, .. } = self;
        let mut kinds = KINDS;
        dice.shuffle(&mut kinds);
        let kinds = &kinds[..=dice.below(3)];
        Recipe {
            needs: kinds.iter().map(|&kind| (kind, dice.pick(&[1, 1, 2]))).collect(),
            makes: vec![(palette.item(dice), dice.pick(&[1, 1, 2, 3]))],
            seconds: palette.time(dice) * dice.pick(&[1.0, 1.0, 4.0]),
            ..Recipe::default()
        }
    }
}

/// The north-west tile and the size of a part that covers some lines, from a row's step 0.
fn footprint(row: Row, width: i32, lines: RangeInclusive<i32>) -> (Tile, (i32, i32)) {
    let (one, other) = (row.tile(0, *lines.start()), row.tile(width - 1, *lines.end()));
    let at = Tile::new(one.x.min(other.x), one.y.min(other.y));
    (at, ((one.x - other.x).abs() + 1, (one.y - other.y).abs() + 1))
}
