//! Shelf packing, which gives separate blocks of parts their places in a square.

use beltwork::Tile;

/// Places blocks from west to east, and starts a new shelf when one is full.
pub(super) struct Shelves {
    width: i32,
    next: Tile,
    /// The first row that is clear of every block so far.
    bottom: i32,
}

impl Shelves {
    /// Shelves that make a square once blocks cover about this many tiles.
    pub fn new(area: u64) -> Self {
        Self { width: area.isqrt() as i32, next: Tile::new(0, 0), bottom: 0 }
    }

    /// Returns the north-west tile of a new block. One empty tile parts it from its neighbours.
    pub fn place(&mut self, width: i32, height: i32) -> Tile {
        if self.next.x > self.width {
            self.next = Tile::new(0, self.bottom);
        }
        let corner = self.next;
        self.next.x += width + 1;
        self.bottom = self.bottom.max(corner.y + height + 1);
        corner
    }
}
