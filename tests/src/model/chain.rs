//! A stretch of belt and the items on it.

use beltwork::{Direction, Item, Tile};

use super::numbers::TILE;

/// The belt of one chain on one tile: a whole tile of it, or half a tile at a connector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Where it lies.
    pub tile: Tile,
    /// The side that it comes from, or `None` for the centre.
    pub from: Option<Direction>,
    /// The side that it leads to, or `None` for the centre.
    pub to: Option<Direction>,
    /// Units a tick.
    pub speed: i64,
    /// The distance along its chain at which it begins.
    pub begins: i64,
}

impl Piece {
    /// Whether it is a plain belt, which crosses its whole tile.
    pub fn is_plain(&self) -> bool {
        self.from.is_some() && self.to.is_some()
    }

    /// The distance along its chain at which it ends.
    pub fn ends(&self) -> i64 {
        self.begins + if self.is_plain() { TILE } else { TILE / 2 }
    }

    /// The way that items travel where it begins.
    pub fn first_heading(&self) -> Direction {
        self.from.map(Direction::opposite).or(self.to).expect("a piece touches a side")
    }

    /// How far across its tile it begins.
    pub(super) fn inset(&self) -> i64 {
        if self.from.is_some() { 0 } else { TILE / 2 }
    }
}

/// What a chain starts at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Nothing feeds it, or it is a ring.
    Nothing,
    /// The source on a tile.
    Source(Tile),
    /// The connector on a tile, by one of that tile's sides.
    Connector(Tile, Direction),
}

/// What a chain ends at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// An output that is not linked.
    Dead,
    /// Its own start.
    Ring,
    /// The sink on a tile, by one of that tile's sides.
    Sink(Tile, Direction),
    /// The connector on a tile, by one of that tile's sides.
    Connector(Tile, Direction),
}

/// A stretch of belt with one start and one end, or a ring.
#[derive(Clone, Debug)]
pub struct Chain {
    /// Its belt, from start to end.
    pub pieces: Vec<Piece>,
    /// What it starts at.
    pub start: Start,
    /// What it ends at.
    pub end: End,
    /// Its items and their distances, front to back.
    pub items: Vec<(i64, Item)>,
}

impl Chain {
    /// The distance of its end.
    pub fn length(&self) -> i64 {
        self.pieces[self.pieces.len() - 1].ends()
    }

    /// The piece that a distance is on: at a border the one behind, and before the start the first.
    pub fn piece_at(&self, distance: i64) -> &Piece {
        &self.pieces[self.pieces.partition_point(|piece| piece.ends() < distance)]
    }

    /// Adds an item, whatever is near it.
    pub(super) fn insert(&mut self, distance: i64, item: Item) {
        let ahead = self.items.partition_point(|&(other, _)| other > distance);
        self.items.insert(ahead, (distance, item));
    }

    /// Whether a distance is a spacing from every item. In a ring that goes both ways round.
    pub(super) fn is_clear(&self, distance: i64, spacing: i64) -> bool {
        let around = (self.end == End::Ring).then(|| self.length());
        self.items.iter().all(|&(other, _)| {
            let apart = (other - distance).abs();
            apart >= spacing && around.is_none_or(|length| length - apart >= spacing)
        })
    }
}
