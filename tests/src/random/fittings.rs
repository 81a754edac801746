//! Splitters, tunnels, links, crossings and inserters, fitted into paths that are already there.

use beltwork::{Direction, DropLane, Half, Tile};

use super::dice::Dice;
use super::palette::{KINDS, Palette, routes};
use super::site::Site;
use crate::machines::Program;
use crate::part::{Arm, Crossing, Inserter, Kinds, Link, Part, Splitter, Station, Tunnel, ahead};
use crate::script::Edit;

impl Palette {
    /// Any splitter that faces this way.
    pub fn splitter(&self, dice: &mut Dice, facing: Direction) -> Splitter {
        let half = |dice: &mut Dice| dice.pick(&[Half::Left, Half::Right]);
        let bound = if dice.percent(25) { dice.below(3) + 1 } else { 0 };
        let prefer_out = dice.maybe(35, half);
        Splitter {
            facing,
            routes: routes(dice, &[Half::Left, Half::Right]),
            overflow: dice.maybe(15, half).filter(|&it| Some(it) != prefer_out),
            speed: self.own_speed(dice),
            prefer_in: dice.maybe(40, half),
            prefer_out,
            filter: KINDS[..bound].iter().map(|&kind| (kind, half(dice))).collect(),
            power: self.group(dice),
        }
    }

    /// Either end of any tunnel that faces this way.
    pub fn tunnel(&self, dice: &mut Dice, facing: Direction) -> Tunnel {
        let (speed, reach) = dice.pick(&self.tiers);
        Tunnel { facing, is_exit: dice.percent(50), reach, speed, power: self.group(dice) }
    }

    /// Any entrance of a link. A few are so long that the engine divides them.
    pub fn link(&self, dice: &mut Dice, facing: Direction, other_end: Tile) -> Link {
        let any = 1.0 + 5.0 * dice.fraction();
        let length = dice.maybe(4, |_| 140.0).unwrap_or(dice.pick(&[1.0, 1.125, 2.0, any, any]));
        let (speed, power) = (self.own_speed(dice), self.group(dice));
        Link { length, speed, power, ..Link::entrance(facing, other_end) }
    }

    /// Any crossing.
    pub fn crossing(&self, dice: &mut Dice) -> Crossing {
        Crossing { speed: self.own_speed(dice), power: self.group(dice) }
    }

    /// Any inserter that faces this way.
    pub fn inserter(&self, dice: &mut Dice, facing: Direction) -> Inserter {
        let flood = dice.maybe(10, |_| 8.0 * f64::from(self.config.tick_rate));
        let some_kinds = |dice: &mut Dice| KINDS.into_iter().filter(|_| dice.percent(55)).collect();
        let offset = |dice: &mut Dice| {
            Tile::new(dice.below(5) as i32 - 2, dice.pick(&[-2, -1, -1, 1, 1, 2]))
        };
        let arm = dice.maybe(50, |dice| self.arm(dice));
        Inserter {
            facing,
            rate: if arm.is_some() { 1.0 } else { flood.unwrap_or_else(|| self.rate(dice)) },
            arm,
            kinds: match dice.below(20) {
                0..4 => Kinds::Only(dice.pick(&KINDS)),
                4 => Kinds::AnyOf(some_kinds(dice)),
                5 => Kinds::Except(some_kinds(dice)),
                _ => Kinds::All,
            },
            reach: dice.pick(&[1, 1, 1, 1, 1, 2, 2, 3]),
            pickup_at: dice.maybe(5, offset),
            drop_at: dice.maybe(5, offset),
            drop_lane: dice
                .maybe(20, |dice| dice.pick(&[DropLane::Near, DropLane::Left, DropLane::Right]))
                .unwrap_or_default(),
            power: self.group(dice),
        }
    }

    /// Any arm. Most swing in a few ticks, and not in a whole number of them.
    pub fn arm(&self, dice: &mut Dice) -> Arm {
        let ticks = 2.0 + dice.pick(&[0.0, 2.0, 6.0, 20.0]) * dice.fraction();
        Arm {
            swing: ticks / f64::from(self.config.tick_rate),
            hand: dice.pick(&[1, 1, 2, 3, 4, 12]),
            stack: dice.pick(&[1, 1, 1, 2, 4]),
            full_hand: dice.percent(15),
        }
    }
}

impl Site {
    /// Adds as many as suit the palette.
    pub fn add_fittings(&mut self) {
        (0..self.dice.below(self.palette.routing / 8 + 1)).for_each(|_| self.add_routing());
        (0..self.dice.below(self.palette.inserters / 5 + 1)).for_each(|_| self.add_inserter());
    }

    /// Puts a splitter, a tunnel, a link or a crossing into a straight stretch.
    pub(super) fn add_routing(&mut self) {
        if self.dice.percent(25) {
            self.intrude();
        }
        let straight = self.layout.tiles().filter_map(|tile| Some((tile, self.straight(tile)?)));
        let Some((tile, way)) = self.dice.choose(straight.collect::<Vec<_>>()) else { return };
        let side = self.dice.pick(&[way.clockwise(), way.clockwise().opposite()]);
        match self.dice.below(9) {
            0 | 1 => self.split(tile, way, side),
            2 | 3 => self.cross(tile, side),
            4 | 5 => self.link(tile, way),
            _ => self.bury(tile, way, side),
        }
    }

    /// Builds an end of a tunnel's own tier between its two, which pairs them anew or not at all.
    fn intrude(&mut self) {
        let between = self.layout.parts().iter().filter_map(|(&at, part)| {
            let (Part::Tunnel(end), Some(other)) = (part, self.layout.partner(at)) else {
                return None;
            };
            let middle = Tile::new(at.x.midpoint(other.x), at.y.midpoint(other.y));
            (middle != at && middle != other).then(|| (middle, end.clone()))
        });
        if let Some((middle, end)) = self.dice.choose(between) {
            self.damage.push((middle, None));
            self.build(middle, end);
        }
    }

    /// A ring, or a loop with no side line, so that only inserters and edits vie for its places.
    pub(super) fn carousel(&mut self, tiles: &[Tile]) {
        let connector = self.palette.connector(&mut self.dice, self.layout.outputs(tiles[0]));
        if self.dice.percent(60) {
            self.build(tiles[0], connector);
        }
        for _ in 0..self.dice.roll(2..=6) {
            let tile = self.dice.pick(tiles);
            self.inserter_at(tile);
        }
        self.push(Edit::pack(KINDS[0]));
    }

    /// A long cycle that goes under ground from its second tile.
    pub(super) fn subway(&mut self) {
        let width = self.dice.roll(4..=30);
        let second = self.cycle(Tile::default(), width, width.min(4))[1];
        if let Some(way) = self.straight(second) {
            self.bury(second, way, way.clockwise());
        }
        self.fill();
    }

    /// The way that a tile runs, if it is straight.
    pub(super) fn straight(&self, tile: Tile) -> Option<Direction> {
        self.layout.course(tile).filter(|&(from, to)| from == to.opposite()).map(|(_, to)| to)
    }

    /// A splitter on a tile and the one at its side, which mostly gets a path of its own.
    fn split(&mut self, tile: Tile, way: Direction, side: Direction) {
        let twin = tile.neighbour(side);
        let splitter = self.palette.splitter(&mut self.dice, way);
        self.build(tile.min(twin), splitter);
        if self.dice.percent(65) {
            self.feeder_at(twin, way.opposite());
        }
        if self.dice.percent(80) {
            self.lead_away(twin, way);
        }
    }

    /// A row of crossings from a tile to its side, and a path through them.
    fn cross(&mut self, tile: Tile, side: Direction) {
        let count = self.dice.pick(&[1, 1, 2, 3]);
        for step in 0..count {
            let crossing = self.palette.crossing(&mut self.dice);
            self.build(ahead(tile, side, step), crossing);
            self.push(Edit::Connect(ahead(tile, side, step - 1), side));
        }
        self.feeder_at(tile, side.opposite());
        self.lead_away(ahead(tile, side, count - 1), side);
    }

    /// A tunnel from a tile to one further along its stretch, with feeders on some of its flanks.
    fn bury(&mut self, tile: Tile, way: Direction, side: Direction) {
        let end = self.palette.tunnel(&mut self.dice, way);
        let is_along = |&step: &i32| self.straight(ahead(tile, way, step)) == Some(way);
        let steps: Vec<i32> = (1..=end.reach + 1).filter(is_along).collect();
        let steps = self.dice.choose(steps).unwrap_or_else(|| self.dice.roll(1..=end.reach.min(4)));
        if self.dice.percent(50) {
            (1..steps).for_each(|step| self.push(Edit::Remove(ahead(tile, way, step))));
        }
        for (at, is_exit) in [(tile, false), (ahead(tile, way, steps), true)] {
            let power = self.palette.group(&mut self.dice);
            self.build(at, Tunnel { is_exit, power, ..end.clone() });
            for flank in [side, side.opposite()] {
                if self.dice.percent(15) {
                    self.feeder_at(at, flank);
                }
            }
        }
        self.lead_away(ahead(tile, way, steps), way);
    }

    /// A link from a tile to any other straight belt, which may be behind it in the same chain.
    fn link(&mut self, tile: Tile, way: Direction) {
        let others = self.layout.tiles().filter(|&other| other != tile);
        let straight: Vec<_> = others.filter_map(|it| Some((it, self.straight(it)?))).collect();
        let next = (tile.neighbour(way), way);
        let (exit, way_out) =
            self.dice.choose(straight).filter(|_| self.dice.percent(50)).unwrap_or(next);
        let offset = |from: Tile, to: Tile| Tile::new(to.x - from.x, to.y - from.y);
        let entrance = self.palette.link(&mut self.dice, way, offset(tile, exit));
        let (speed, power) = (entrance.speed, self.palette.group(&mut self.dice));
        self.build(tile, entrance);
        self.build(exit, Link { speed, power, ..Link::exit(way_out, offset(exit, tile)) });
        self.lead_away(exit, way_out);
    }

    fn lead_away(&mut self, tile: Tile, way: Direction) {
        let length = self.dice.roll(0..=4);
        self.grow_forwards(tile.neighbour(way), way, length, 30);
        self.push(Edit::Connect(tile, way));
    }

    /// An inserter at some part, and often at a connector or where another already is.
    pub(super) fn add_inserter(&mut self) {
        let handled = self.layout.parts().iter().filter_map(|(&at, part)| match part {
            Part::Inserter(it) => Some([it.pickup(at), it.drop(at)]),
            _ => None,
        });
        let contested = self.dice.choose(handled.flatten());
        let is_hub =
            |&tile: &Tile| self.layout.course(tile).is_none() && !self.layout.is_terminal(tile);
        let hub = self.dice.choose(self.layout.tiles().filter(is_hub));
        let tile = self.dice.pick(&[contested, contested, hub, None, None]);
        let tile = tile.unwrap_or_else(|| self.occupied());
        self.inserter_at(tile);
    }

    /// One or two inserters that take from a tile, or drop on it.
    fn inserter_at(&mut self, tile: Tile) {
        let (facing, takes) = (self.dice.direction(), self.dice.percent(50));
        let inserter = self.palette.inserter(&mut self.dice, facing);
        // Twins are ready in the same ticks, and so vie for one item or gap.
        for _ in 0..self.dice.pick(&[1, 1, 2]) {
            if let Some(side) = self.free_side(tile) {
                let facing = if takes { side } else { side.opposite() };
                self.arm(tile, side, Inserter { facing, ..inserter.clone() });
            }
        }
    }

    /// Builds an inserter to one side of a tile, and something at its other end.
    fn arm(&mut self, tile: Tile, side: Direction, inserter: Inserter) {
        let takes = inserter.facing == side;
        let [at, other] = [1, 2].map(|arms| ahead(tile, side, arms * inserter.reach));
        if !self.is_free(at) {
            return;
        }
        self.build(at, inserter);
        if !self.is_free(other) || self.dice.percent(5) {
            return;
        }
        let facing = self.dice.pick(&[side, side.clockwise(), side.clockwise().opposite()]);
        if self.dice.percent(20) {
            self.station(other);
        } else if takes {
            let length = self.dice.pick(&[0, 0, 1, 3]);
            self.grow_forwards(other, facing, length, 30);
        } else if self.dice.percent(30) {
            let stock = (0..8).map(|_| (self.palette.item(&mut self.dice), 2)).collect();
            self.build(other, Station { stock, ..Station::new(&[], Program::Storage(20)) });
        } else if self.dice.percent(60) {
            let source = self.palette.source(&mut self.dice, facing);
            self.build(other, source);
        } else {
            self.belt(other, facing);
            self.feeder_at(other, facing.opposite());
            self.lead_away(other, facing);
        }
    }
}
