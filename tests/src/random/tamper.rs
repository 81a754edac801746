//! The changes that a player makes to a running factory.

use beltwork::{Direction, Exits, Item, Lane, PowerGroup, Tile};

use super::site::Site;
use crate::machines::Program;
use crate::part::{Belt, Inserter, Link, Part, Processor, Sink, Station, Tunnel};
use crate::script::{Edit, Fill};

impl Site {
    pub fn fill(&mut self) {
        let through = self.dice.percent(50).then(|| self.occupied());
        let mut fill = self.palette.fill(&mut self.dice, through);
        if self.dice.percent(30) {
            (fill.through, fill.pitch, fill.setback) = (None, None, 0.0);
        }
        self.push(Edit::Fill(fill));
    }

    /// Makes one change of any kind.
    pub fn tamper(&mut self) {
        match self.dice.below(16) {
            0 => self.fill(),
            1 => self.extend(),
            13 if self.dice.percent(2 * self.palette.routing) => self.add_routing(),
            2..=5 if !self.damage.is_empty() => {
                match self.damage.swap_remove(self.dice.below(self.damage.len())) {
                    (tile, Some(part)) => self.build(tile, part),
                    (tile, None) => self.push(Edit::Remove(tile)),
                }
            }
            6 | 7 => self.handle_items(),
            8..=10 if self.palette.powered > 0 => {
                let change = self.palette.power_change(&mut self.dice);
                self.push(change);
            }
            11 | 12 if self.layout.has_edges() => self.rewire(),
            _ => self.vandalise(),
        }
    }

    /// Makes one small change, of a sort that has to wake parts that have long been idle: it puts
    /// an item, takes one, or builds a sink, at a dead end if there is one.
    pub(super) fn disturb(&mut self) {
        let tile = self.target();
        match self.dice.below(3) {
            0 => {
                let item = self.palette.item(&mut self.dice);
                self.push(Edit::Put(tile, item));
            }
            1 => self.push(Edit::Take(tile)),
            _ => {
                let exits = self.layout.parts().iter().flat_map(|(&at, part)| part.declared(at));
                let ahead = exits.map(|(tile, side)| tile.neighbour(side));
                let dead_ends: Vec<Tile> = ahead.filter(|&tile| self.is_free(tile)).collect();
                let end = self.dice.choose(dead_ends).unwrap_or(tile);
                self.build(end, Sink::default());
            }
        }
    }

    /// Grants or sends at a port, if there is one, and now and then somewhere else.
    pub fn operate_port(&mut self) {
        let ports = self.layout.tiles().filter(|&tile| self.layout.is_port(tile));
        if let Some(port) = self.dice.choose(ports) {
            let tile = if self.dice.percent(10) { self.target() } else { port };
            let command = self.palette.port_command(&mut self.dice, tile);
            self.push(command);
        }
    }

    /// Starts or stops a meter.
    pub fn meter(&mut self) {
        let meter = Edit::Meter(self.target(), self.dice.percent(75));
        self.push(meter);
    }

    /// A batch of good edits with a bad one among them, which leaves the site as it was.
    pub fn bad_batch(&mut self) -> Vec<Edit> {
        let before = (self.layout.clone(), self.damage.clone());
        (0..self.dice.roll(0..=3)).for_each(|_| self.tamper());
        let bad = self.bad_edit();
        self.batch.push(bad);
        (0..self.dice.roll(0..=1)).for_each(|_| self.tamper());
        (self.layout, self.damage) = before;
        self.take_batch()
    }

    fn bad_edit(&mut self) -> Edit {
        loop {
            let (tile, side) = (self.target(), self.dice.direction());
            let edit = match self.dice.below(20) {
                0 => Edit::SetPower(PowerGroup(0), self.dice.pick(&[-0.1, 1.1])),
                1 => Edit::Fill(Fill { setback: -1.0, ..Fill::default() }),
                2 => Edit::build(tile, Belt { speed: Some(0.0), ..Belt::new(side) }),
                3 => Edit::build(
                    tile,
                    Sink { size: (self.dice.pick(&[0, 257]), 1), ..Sink::default() },
                ),
                4 => {
                    let exits = vec![(Tile::default(), Direction::East)];
                    Edit::build(
                        tile,
                        Station {
                            exits,
                            inputs: None,
                            ..self.palette.station(&mut self.dice, (2, 1))
                        },
                    )
                }
                5 => Edit::build(tile, Belt::default()),
                6 => Edit::Disconnect(tile, side),
                7 | 8 => Edit::Connect(tile, side),
                9 | 10 => Edit::Reconfigure(tile, self.palette.part(&mut self.dice)),
                14 => Edit::Adjust(tile, self.palette.part(&mut self.dice)),
                11 | 12 => {
                    let faults = [(1_000_001, Exits::ANY), (1, Exits::only(64))];
                    let (count, exits) = self.dice.pick(&faults);
                    Edit::Send(tile, Item::default(), count, exits)
                }
                13 => {
                    let reach = self.dice.pick(&[0, 65]);
                    let tunnel = Tunnel { reach, ..Tunnel::entrance(side) }.into();
                    let inserter = Inserter { reach, ..Inserter::new(side, 1.0) }.into();
                    let length = self.dice.pick(&[0.5, 10_001.0]);
                    let link = Link { length, ..Link::entrance(side, Tile::new(1, 0)) }.into();
                    Edit::Build(tile, self.dice.pick(&[tunnel, inserter, link]))
                }
                _ => Edit::Rotate(tile),
            };
            if !self.layout.allows(&edit) {
                return edit;
            }
        }
    }

    /// A tile of a part or beside one. Machines have the most state to lose, and splitters,
    /// tunnels, links and inserters reach furthest, so they get more.
    fn target(&mut self) -> Tile {
        let is_choice = |&tile: &Tile| {
            self.layout.part(tile).is_some_and(|(_, it)| {
                it.program().is_some()
                    || matches!(
                        it,
                        Part::Splitter(_) | Part::Tunnel(_) | Part::Inserter(_) | Part::Link(_)
                    )
            })
        };
        let choice = self.dice.choose(self.layout.tiles().filter(is_choice));
        let mut tile = choice.filter(|_| self.dice.percent(30)).unwrap_or_else(|| self.occupied());
        // Edits that fall together find what single ones do not.
        if let Some(&(last, _)) = self.damage.last().filter(|_| self.dice.percent(30)) {
            tile = last;
        }
        if self.dice.percent(25) { tile.neighbour(self.dice.direction()) } else { tile }
    }

    fn handle_items(&mut self) {
        let tile = self.target();
        for nth in 0..self.dice.roll(1..=3) {
            let (item, anywhere) = (self.palette.item(&mut self.dice), self.dice.fraction());
            let (put, lane) =
                (Edit::Put(tile, item), self.dice.pick(&[Lane::Left, Lane::Left, Lane::Right]));
            let across = self.dice.pick(&[0.0, 0.5, 1.0, anywhere, anywhere]);
            // A station is seldom in the middle of a job, so it is taken from more often.
            let is_station = matches!(self.layout.part(tile), Some((_, Part::Station(_))));
            let edit = self.dice.pick(&[
                if is_station { Edit::Take(tile) } else { put.clone() },
                put,
                Edit::Take(tile),
                Edit::TakeNth(tile, nth as u32),
                Edit::Clear(tile),
                Edit::Replace(tile, nth as u32, item),
                if is_station && across != 0.5 {
                    Edit::Take(tile)
                } else {
                    Edit::PutAt(tile, lane, across, item)
                },
                Edit::Message(tile, vec![nth as u8; 2]),
            ]);
            self.push(edit);
        }
    }

    fn rewire(&mut self) {
        let tile = self.target();
        for _ in 0..self.dice.roll(1..=3) {
            let (side, connects) = (self.dice.direction(), self.dice.percent(70));
            self.push(if connects {
                Edit::Connect(tile, side)
            } else {
                Edit::Disconnect(tile, side)
            });
        }
    }

    fn vandalise(&mut self) {
        let tile = self.target();
        let old = self.layout.part(tile).map(|(at, part)| (at, part.clone()));
        self.damage.push(old.clone().map_or((tile, None), |(at, part)| (at, Some(part))));
        let change = self.dice.pick::<fn(_, _) -> _>(&[Edit::Reconfigure, Edit::Adjust]);
        match (self.dice.below(13), old) {
            (0 | 1, _) => self.push(Edit::Remove(tile)),
            (2, Some((at, Part::Splitter(it)))) => {
                // In a path it would not fit once turned, unless way is made.
                let is_wide = it.facing.offset().0 == 0;
                self.push(Edit::Remove(at.neighbour(if is_wide {
                    Direction::South
                } else {
                    Direction::East
                })));
                self.push(Edit::Rotate(tile));
            }
            (2 | 3, _) => {
                (0..self.dice.pick(&[1, 1, 2, 3, 4])).for_each(|_| self.push(Edit::Rotate(tile)));
            }
            (4, Some((at, same))) => self.build(at, same),
            (5, Some((_, Part::Belt(belt)))) => {
                let speed = Some(self.palette.speed(&mut self.dice));
                self.build(tile, Belt { speed, ..belt });
            }
            (5..=7, Some((at, old))) => {
                let mut new = self.palette.part_like(&mut self.dice, &old);
                // Mostly it is turned to keep its outputs, if it can be.
                for _ in 0..self.dice.pick(&[0, 4, 4]) {
                    if new.declared(at) != old.declared(at) {
                        new.rotate();
                    }
                }
                self.push(change(tile, new));
            }
            (8, Some((_, same))) => self.push(change(tile, same)),
            (9 | 10, Some((_, old))) => {
                let new = self.tweaked(old);
                self.push(Edit::Adjust(tile, new));
            }
            _ => self.litter(tile),
        }
    }

    /// The same part at another pace, so that an adjustment has much of its state to keep.
    fn tweaked(&mut self, mut part: Part) -> Part {
        let Self { palette, dice, .. } = self;
        match &mut part {
            Part::Source(it) => {
                it.rate = it.rate.map(|_| palette.rate(dice));
                it.count = it.count.map(|_| dice.below(40) as u64);
            }
            Part::Sink(it) => it.rate = it.rate.map(|_| palette.rate(dice)),
            Part::Inserter(Inserter { arm: Some(arm), .. }) => *arm = palette.arm(dice),
            Part::Inserter(it) => it.rate = palette.rate(dice),
            Part::Station(Station { program, .. }) | Part::Processor(Processor { program, .. }) => {
                match program {
                    Program::Assembler(it) => {
                        it.speed = dice.pick(&[0.3, 1.0, 4.0]);
                        it.productivity = dice.pick(&[0.0, 0.4, 1.5]);
                    }
                    Program::Storage(capacity) => *capacity = dice.below(5) as u64,
                    _ => {}
                }
            }
            _ => {}
        }
        part
    }
}
