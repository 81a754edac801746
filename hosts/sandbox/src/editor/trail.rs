//! The tiles that a drag has passed over.

use beltwork::{Direction, Tile};

/// A drag takes no more tiles than this, however far the camera flies.
const LONGEST: usize = 4096;

/// Tiles in order, each next to the one before. It has at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    tiles: Vec<Tile>,
}

impl Trail {
    pub fn new(start: Tile) -> Self {
        Self { tiles: vec![start] }
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn end(&self) -> Tile {
        self.tiles[self.tiles.len() - 1]
    }

    /// Each tile but the last, and the way that the trail leaves it.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = (Tile, Direction)> {
        self.tiles.windows(2).filter_map(|pair| Some((pair[0], ways(pair[0], pair[1]).next()?)))
    }

    /// The way that it came to its last tile.
    pub fn heading(&self) -> Option<Direction> {
        self.steps().next_back().map(|(_, way)| way)
    }

    /// Goes on to a tile with at most one corner, keeping to its line for as long as that leads
    /// nearer. Going back the way that it came takes tiles off.
    pub fn follow(&mut self, target: Tile) {
        loop {
            let (end, heading) = (self.end(), self.heading());
            let is_in_line =
                |way: &Direction| heading.is_some_and(|it| [it, it.opposite()].contains(way));
            match ways(end, target).find(is_in_line).or(ways(end, target).next()) {
                Some(way) if Some(way.opposite()) == heading => drop(self.tiles.pop()),
                Some(way) if self.tiles.len() < LONGEST => self.tiles.push(end.neighbour(way)),
                _ => return,
            }
        }
    }
}

/// The ways that lead from one tile nearer to another, the one with further to go first.
pub fn ways(from: Tile, to: Tile) -> impl Iterator<Item = Direction> {
    let along = |from: i32, to: i32, [back, on]: [Direction; 2]| {
        (from.abs_diff(to), if to < from { back } else { on })
    };
    let across = along(from.x, to.x, [Direction::West, Direction::East]);
    let down = along(from.y, to.y, [Direction::North, Direction::South]);
    let both = if across.0 >= down.0 { [across, down] } else { [down, across] };
    both.into_iter().filter(|&(distance, _)| distance > 0).map(|(_, way)| way)
}
