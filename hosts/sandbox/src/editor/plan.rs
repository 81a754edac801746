//! An edit that is yet to be made.

use std::collections::BTreeSet;

use beltwork::{Command, Direction, Part, Tile, Tunnel, World};

use super::tools::Settings;
use super::trail::ways;
use crate::hover::{name, the_part_at};

/// What letting go of the button would do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// The batch.
    pub commands: Vec<Command>,
    /// Why the editor would refuse it.
    pub obstacle: Option<String>,
}

impl From<Vec<Command>> for Plan {
    fn from(commands: Vec<Command>) -> Self {
        Self { commands, obstacle: None }
    }
}

impl Plan {
    /// A part may take the place of belts, or of its like on the same tiles, and of nothing else.
    pub(super) fn careful(world: &World, commands: Vec<Command>) -> Self {
        let in_the_way = |command: &Command| {
            let Command::Build(corner, new) = command else { return None };
            tiles(*corner, new).find(|&tile| match world.part(tile) {
                None | Some((_, Part::Belt(_))) => false,
                Some((at, old)) => (at, name(old), old.size()) != (*corner, name(new), new.size()),
            })
        };
        let obstacle = commands.iter().find_map(in_the_way);
        let obstacle = obstacle.map(|tile| format!("{} is in the way", the_part_at(world, tile)));
        Self { commands, obstacle }
    }

    /// Removes the parts that cover any of some tiles.
    pub(super) fn removal(world: &World, tiles: &[Tile]) -> Self {
        let corners = BTreeSet::from_iter(tiles.iter().filter_map(|&it| Some(world.part(it)?.0)));
        Vec::from_iter(corners.into_iter().map(Command::Remove)).into()
    }

    /// A drag builds both ends. A click builds an exit if an entrance behind it lacks one, and
    /// otherwise an entrance.
    pub(super) fn tunnel(world: &World, start: Tile, end: Tile, settings: &Settings) -> Self {
        let (way, speed) = (ways(start, end).next(), settings.speed(world.config()));
        let facing = way.unwrap_or(settings.facing);
        let [entrance, exit] = [Tunnel::entrance, Tunnel::exit].map(|it| it(facing).speed(speed));
        let line = |way: Direction| {
            let tiles = std::iter::successors(Some(start), move |it| Some(it.neighbour(way)));
            tiles.skip(1).take(entrance.get_reach() as usize)
        };
        let waits = |tile: Tile| {
            matches!(world.part(tile), Some((_, Part::Tunnel(it))) if !it.is_exit()
                && it.get_facing() == facing
                && it.get_speed().unwrap_or(world.config().speed) == speed)
                && world.children(tile).is_empty()
        };
        let commands = match way {
            Some(way) => {
                let nearest = line(way).min_by_key(|it| {
                    u64::from(it.x.abs_diff(end.x)) + u64::from(it.y.abs_diff(end.y))
                });
                vec![Command::build(start, entrance), Command::build(nearest.unwrap_or(end), exit)]
            }
            None if line(facing.opposite()).any(waits) => vec![Command::build(start, exit)],
            None => vec![Command::build(start, entrance)],
        };
        Self::careful(world, commands)
    }
}

/// The tiles that a part covers.
pub fn tiles(corner: Tile, part: &Part) -> impl Iterator<Item = Tile> + use<> {
    let (width, height) = part.size();
    let tile = move |x, y| {
        Tile::new(corner.x.saturating_add_unsigned(x), corner.y.saturating_add_unsigned(y))
    };
    (0..height).flat_map(move |y| (0..width).map(move |x| tile(x, y)))
}
