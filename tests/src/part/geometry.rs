//! The tiles and sides of a part, and how they turn.

use beltwork::Direction::{self, East, North, South, West};
use beltwork::Tile;

use super::Part;
use super::plain::{Port, Turn, shifted};

impl Part {
    /// Its width and height.
    pub fn size(&self) -> (i32, i32) {
        self.plain().size()
    }

    /// The tiles that it covers when it stands on one, in reading order.
    pub fn tiles(&self, at: Tile) -> impl Iterator<Item = Tile> + use<> {
        let (width, height) = self.size();
        (0..height).flat_map(move |y| (0..width).map(move |x| shifted(Tile::new(x, y), at)))
    }

    /// The sides on its border, in clockwise order.
    pub fn border(&self, at: Tile) -> impl Iterator<Item = Port> + use<> {
        let (width, height) = self.size();
        let north = (0..width).map(|x| (x, 0, North));
        let east = (0..height).map(move |y| (width - 1, y, East));
        let south = (0..width).rev().map(move |x| (x, height - 1, South));
        let west = (0..height).rev().map(|y| (0, y, West));
        let sides = north.chain(east).chain(south).chain(west);
        sides.map(move |(x, y, side)| (shifted(Tile::new(x, y), at), side))
    }

    /// The outputs that it declares, in its own order.
    pub fn declared(&self, at: Tile) -> Vec<Port> {
        self.plain().declared().into_iter().map(|(tile, side)| (shifted(tile, at), side)).collect()
    }

    /// Turns it a quarter turn clockwise.
    pub fn rotate(&mut self) {
        let (_, height) = self.size();
        let tile = &|tile: Tile| Tile::new(height - 1 - tile.y, tile.x);
        self.plain_mut().map_sides(&Turn { side: Direction::clockwise, tile, is_mirror: false });
    }

    /// Turns it while all around it stays. An end of a link then goes on naming the same tile.
    pub fn rotate_alone(&mut self) {
        match self {
            Self::Link(link) => link.facing = link.facing.clockwise(),
            other => other.rotate(),
        }
    }

    /// Swaps its east and west, and so its left and right.
    pub fn mirror(&mut self) {
        let (width, _) = self.size();
        let tile = &|tile: Tile| Tile::new(width - 1 - tile.x, tile.y);
        let side =
            |side: Direction| if matches!(side, East | West) { side.opposite() } else { side };
        self.plain_mut().map_sides(&Turn { side, tile, is_mirror: true });
    }
}
