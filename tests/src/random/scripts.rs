//! Whole games, each of which leans towards one kind of trouble.

use beltwork::Tile;

use super::dice::Dice;
use super::palette::Palette;
use super::site::Site;
use crate::script::{Act, Script};

/// A kind of game. All are laid about the origin, and so across four of the engine's chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// A few paths that cross, merge and split.
    Tangle,
    /// Parts of every kind side by side, edited all the time.
    Jumble,
    /// Rings with items on them, which edits open, feed and close again.
    Rings,
    /// Cycles with side-loads and splits.
    Loops,
    /// Little is edited, so parts sleep through jams and crawls of hundreds of ticks.
    Lull,
    /// Chains and rings so long that the engine cuts them into several segments.
    Long,
    /// Many more chains than the engine has timers in one block.
    Crowd,
    /// Stations with belts and processors between them.
    Factory,
    /// Processors side by side, in lines, rings and loops.
    Workshop,
    /// Stations, sources and sinks that touch, and are edited all the time.
    Huddle,
    /// Ports, with belts between them or none, that the game keeps busy.
    Harbour,
    /// Splitters, tunnels and crossings in paths and cycles, or jumbled together.
    Interchange,
    /// Inserters between belts, loops and machines, often several at one tile.
    Depot,
    /// Rows of machines between long belts, whose inserters contend, and which edits join and cut.
    Rows,
    /// Power levels that change every tick or few, over chains of mixed speeds and groups.
    Brownout,
}

impl Theme {
    /// Every theme, the cheap ones more than once.
    pub const MIX: &[Self] = {
        use Theme::{
            Brownout, Crowd, Depot, Factory, Harbour, Huddle, Interchange, Jumble, Long, Loops,
            Lull, Rings, Rows, Tangle, Workshop,
        };
        &[
            Tangle,
            Tangle,
            Jumble,
            Jumble,
            Rings,
            Loops,
            Loops,
            Loops,
            Lull,
            Long,
            Crowd,
            Factory,
            Factory,
            Workshop,
            Workshop,
            Huddle,
            Huddle,
            Harbour,
            Interchange,
            Interchange,
            Interchange,
            Depot,
            Depot,
            Depot,
            Rows,
            Brownout,
        ]
    };

    /// A game of this kind.
    pub fn script(self, mut dice: Dice) -> Script {
        let items_per_tile: &[u32] = match self {
            Self::Long | Self::Crowd | Self::Lull => &[1, 2, 3, 4, 7, 8],
            Self::Rows => &[1, 1, 2, 2, 3, 4, 4, 7],
            Self::Brownout => &[1, 1, 1, 1, 2, 2, 3, 4, 4, 7, 8, 13],
            _ => &[1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 7, 7, 8, 8, 13, 32, 100, 256],
        };
        let palette = Palette::new(&mut dice, items_per_tile);
        self.script_from(palette, dice)
    }

    /// A game of this kind, with a palette's settings.
    pub fn script_from(self, mut palette: Palette, mut dice: Dice) -> Script {
        match self {
            Self::Lull => (palette.trickles, palette.inserters) = (80, dice.pick(&[0, 30, 30])),
            Self::Factory => palette.machines = 15,
            Self::Workshop | Self::Huddle => palette.machines = dice.pick(&[25, 50]),
            Self::Harbour => (palette.machines, palette.ports) = (15, 70),
            Self::Interchange => palette.routing = 60,
            Self::Depot => {
                (palette.inserters, palette.machines) = (50, dice.pick(&[0, 10, 20]));
                palette.routing = dice.pick(&[0, 30, 60]);
            }
            Self::Rows => {
                (palette.machines, palette.own_speeds) =
                    dice.pick(&[(0, 0), (0, 0), (0, 5), (2, 2)]);
                palette.powered = dice.pick(&[0, 0, 0, 5]);
            }
            Self::Brownout => {
                palette.powered = dice.pick(&[50, 75, 75, 100]);
                palette.groups = &palette.groups[..dice.pick(&[2, 3])];
                palette.inserters = dice.pick(&[0, 0, 15, 30]);
            }
            _ => {}
        }
        if self == Self::Workshop && dice.percent(30) {
            palette.powered = 60;
        }
        let config = palette.config.clone();
        let mut site = Site::new(dice, palette);
        self.lay_out(&mut site);
        // A fitting would break most of the full rings that a brownout is to have.
        if site.dice.percent(if self == Self::Brownout { 40 } else { 80 }) {
            site.add_fittings();
        }
        if site.layout.has_edges() {
            let percent = site.dice.pick(&[0, 30, 100]);
            site.undeclare(percent);
        }
        (0..site.dice.roll(0..=2)).for_each(|_| site.fill());

        let (batches, pauses): (i32, &[u32]) = match self {
            Self::Rows => return Script { config, acts: site.run_rows() },
            Self::Brownout => return Script { config, acts: site.run_brownout() },
            Self::Tangle | Self::Rings | Self::Loops => (8, &[0, 1, 7, 30, 90]),
            Self::Factory | Self::Workshop | Self::Harbour | Self::Interchange | Self::Depot => {
                (12, &[0, 1, 3, 10, 30, 60])
            }
            Self::Jumble | Self::Huddle => (25, &[0, 1, 2, 5, 15]),
            Self::Lull => (4, &[3, 260, 300, 600]),
            Self::Long | Self::Crowd => (8, &[0, 1, 5, 20, 40, 90]),
        };
        let mut acts = Vec::new();
        for _ in 0..site.dice.roll(2..=batches) {
            acts.push(Act { edits: site.take_batch(), ticks: site.dice.pick(pauses) });
            if site.dice.percent(8) {
                acts.push(Act { edits: site.bad_batch(), ticks: site.dice.pick(&[0, 2]) });
            }
            // Packing a loop that has been running is what overfills it.
            if self == Self::Loops && site.dice.percent(30) {
                site.fill();
            }
            (0..site.dice.pick(&[1, 1, 2, 3, 6])).for_each(|_| site.tamper());
            (0..site.dice.pick(&[0, 1, 4])).for_each(|_| site.operate_port());
            (0..site.dice.pick(&[0, 0, 1, 3])).for_each(|_| site.meter());
        }
        Script { config, acts }
    }

    fn lay_out(self, site: &mut Site) {
        match self {
            Self::Tangle => tangle(site, 3, 4),
            Self::Jumble => {
                for _ in 0..site.dice.roll(10..=40) {
                    let tile = site.spot(2);
                    site.litter(tile);
                }
            }
            Self::Rings => {
                small_cycle(site);
                site.fill();
            }
            Self::Lull if site.dice.percent(70) => tangle(site, 2, 4),
            Self::Loops | Self::Lull => {
                let tiles = small_cycle(site);
                side_load(site, &tiles);
            }
            Self::Long if site.dice.percent(60) => {
                let (width, height) = (site.dice.roll(62..=140), site.dice.roll(1..=8));
                let centre = site.spot(70);
                let tiles = site.cycle(centre, width, height);
                if site.dice.percent(40) {
                    side_load(site, &tiles);
                }
                site.fill();
            }
            Self::Long => {
                let (start, length) = (site.spot(3), site.dice.roll(129..=300));
                let turns = site.dice.pick(&[0, 1, 3]);
                site.line(start, length, turns);
                site.fill();
            }
            Self::Crowd => tangle(site, 50, 22),
            Self::Factory => {
                site.station(Tile::default());
                tangle(site, 2, 4);
            }
            Self::Workshop => {
                let like = site.dice.pick(&[Self::Tangle, Self::Rings, Self::Loops]);
                like.lay_out(site);
            }
            Self::Interchange if site.dice.percent(25) => site.subway(),
            Self::Interchange => {
                site.dice
                    .pick(&[Self::Tangle, Self::Tangle, Self::Loops, Self::Rings, Self::Jumble])
                    .lay_out(site);
            }
            Self::Depot if site.dice.percent(20) => {
                let tiles = small_cycle(site);
                site.carousel(&tiles);
            }
            Self::Depot => {
                let likes = [Self::Tangle, Self::Rings, Self::Loops, Self::Factory, Self::Huddle];
                site.dice.pick(&likes).lay_out(site);
            }
            Self::Rows => site.any_rows(),
            Self::Brownout => brownout(site),
            Self::Harbour => site.dice.pick(&[Self::Factory, Self::Huddle]).lay_out(site),
            Self::Huddle => {
                for _ in 0..site.dice.roll(3..=8) {
                    let tile = site.spot(2);
                    site.station(tile);
                }
            }
        }
    }
}

/// Up to so many lines, which start within a radius, and feeders and branches on them.
fn tangle(site: &mut Site, lines: i32, radius: i32) {
    let lines = site.dice.roll((lines + 1) / 2..=lines);
    // Off centre, a crowd lies unevenly about the origin.
    let centre = site.spot(radius - 3);
    for _ in 0..lines {
        let (spot, length) = (site.spot(radius), site.dice.roll(1..=14));
        site.line(Tile::new(centre.x + spot.x, centre.y + spot.y), length, 30);
    }
    (0..lines * site.dice.roll(1..=3)).for_each(|_| site.extend());
}

/// A striped line, ring or loop, a row of machines, or a factory with inserters. Most start packed.
fn brownout(site: &mut Site) {
    match site.dice.below(12) {
        0..=2 => site.striped_line(),
        3..=6 => drop(site.striped_cycle()),
        7 => {
            let tiles = site.striped_cycle();
            side_load(site, &tiles);
        }
        8 | 9 => {
            let length = site.dice.roll(4..=9);
            return site.rows(1, length, 100);
        }
        _ => {
            (site.palette.inserters, site.palette.machines) = (40, 15);
            Theme::Depot.lay_out(site);
            site.add_fittings();
        }
    }
    if site.dice.percent(75) {
        site.pack_or_nearly();
    }
}

fn small_cycle(site: &mut Site) -> Vec<Tile> {
    let (width, height) = (site.dice.roll(1..=5), site.dice.roll(1..=4));
    site.cycle(Tile::default(), width, height)
}

/// Gives a cycle feeders and branches. Now and then one joins fairly, so that it is no loop.
fn side_load(site: &mut Site, tiles: &[Tile]) {
    for _ in 0..site.dice.roll(1..=5) {
        let tile = site.dice.pick(tiles);
        if site.dice.percent(25) {
            site.branch(tile);
        }
        if site.dice.percent(93) {
            site.give_way(tile);
        }
        if site.dice.percent(90) {
            site.feeder(tile);
        }
    }
}
