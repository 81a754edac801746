//! A stretch of belt and the items on it.

use beltwork::{Direction, Item};

use super::numbers::TILE;
use super::piece::{Piece, Site};
use crate::part::Port;

/// What a chain starts at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Nothing feeds it, or it is a ring.
    Nothing,
    /// A source or station, by one of its sides.
    Terminal(Port),
    /// A connector, by its name for the output.
    Connector(Site, Direction),
}

/// What a chain ends at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// An output that is not linked, or a lane that is not met.
    Dead,
    /// Its own start.
    Ring,
    /// A sink or station, by one of its sides.
    Terminal(Port),
    /// A connector, by its name for the input.
    Connector(Site, Direction),
}

/// An item on a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rider {
    /// Its distance.
    pub at: i64,
    /// What it is.
    pub item: Item,
    /// How many of that item it has. More than one is a stack.
    pub count: usize,
    /// How it stands with the processor on its tile.
    pub stage: Stage,
    /// The input by which it came into the connector that its chain starts at.
    pub came_by: Option<Direction>,
    /// How far behind where it is drawn it was drawn a tick ago. The rules leave that open for one
    /// that has just come from a source or station.
    pub moved: Option<i64>,
    /// Whether an inserter has dropped it in this tick.
    pub(super) is_dropped: bool,
}

/// What an item has to do with a processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Nothing: it has not passed a centre, or has moved on.
    Riding,
    /// It has passed the centre, and its job has not begun.
    Due,
    /// It is the item of the job.
    InJob,
}

impl Rider {
    /// Its items, one by one.
    pub fn singles(&self) -> impl Iterator<Item = Item> + use<> {
        std::iter::repeat_n(self.item, self.count)
    }

    pub(super) fn new(at: i64, item: Item) -> Self {
        Self {
            at,
            item,
            count: 1,
            stage: Stage::Riding,
            came_by: None,
            moved: Some(0),
            is_dropped: false,
        }
    }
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
    /// Its items, front to back.
    pub items: Vec<Rider>,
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

    /// Where an item at a distance is drawn.
    pub fn drawn_at(&self, distance: i64) -> i64 {
        if matches!(self.start, Start::Connector(..)) { distance.max(0) } else { distance }
    }

    /// Its whole belts and the first halves of its processors, from start to end.
    pub fn listed(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|it| it.is_whole() || it.leads_to_machine())
    }

    /// The index of the first item that has passed a processor's centre and not moved on.
    pub fn held_at(&self, centre: i64) -> Option<usize> {
        let is_on_tile = |at| (centre + 1..=centre + TILE / 2).contains(&at);
        self.items.iter().position(|it| it.stage != Stage::Riding && is_on_tile(it.at))
    }

    /// Takes some items off the rider at an index, and removes it if it has no more.
    pub(super) fn take_off(&mut self, index: usize, count: usize) {
        self.items[index].count -= count;
        if self.items[index].count == 0 {
            self.items.remove(index);
        }
    }

    /// Each item's index and distance, from the front. A ring's items also come a lap ahead and a
    /// lap behind.
    pub(super) fn laps(&self) -> impl Iterator<Item = (usize, i64)> {
        let lap = self.length();
        let laps = if self.end == End::Ring { vec![lap, 0, -lap] } else { vec![0] };
        laps.into_iter().flat_map(|lap| self.items.iter().map(move |it| it.at + lap).enumerate())
    }

    /// Adds an item, whatever is near it.
    pub(super) fn insert(&mut self, rider: Rider) {
        let ahead = self.items.partition_point(|other| other.at > rider.at);
        self.items.insert(ahead, rider);
    }

    /// Whether a distance is a spacing from every item. In a ring that goes both ways round.
    pub(super) fn is_clear(&self, distance: i64, spacing: i64) -> bool {
        let around = (self.end == End::Ring).then(|| self.length());
        self.items.iter().all(|other| {
            let apart = (other.at - distance).abs();
            apart >= spacing && around.is_none_or(|length| length - apart >= spacing)
        })
    }

    /// Places an outgoing item of the processor at a centre. If it can, it returns the pieces whose
    /// ends lie between.
    pub(super) fn emit(&mut self, centre: i64, item: Item, spacing: i64) -> Option<Vec<Piece>> {
        let length = self.length();
        let wrapped =
            |at: i64| if self.end == End::Ring { (at - 1).rem_euclid(length) + 1 } else { at };
        let to_go =
            self.items.iter().map(|it| wrapped(centre + 1 - it.at) - 1).filter(|&it| it >= 0);
        let next = self
            .held_at(centre)
            .map(|held| self.items[held].at - centre)
            .or(to_go.min().map(|it| -it));
        let past = next.map_or(1, |next| (next + spacing).max(1));

        let at = wrapped(centre + past);
        let is_between = |it: &&Piece| (1..past).contains(&wrapped(it.ends() - centre));
        let between: Vec<Piece> = self.pieces.iter().filter(is_between).copied().collect();
        let skips_one = between.iter().any(Piece::leads_to_machine);
        (!skips_one && at <= length && self.place(at, item, spacing)).then_some(between)
    }

    /// Whether there is room to place an item.
    pub(super) fn has_room(&self, at: i64, spacing: i64) -> bool {
        let piece = self.piece_at(at);
        let is_past_centre = piece.is_processor && piece.from.is_none();
        let jumps_queue = is_past_centre
            && self.held_at(piece.begins).is_some_and(|held| self.items[held].at > at);
        self.is_clear(at, spacing) && !jumps_queue
    }

    /// Adds an item if there is room to place it, and says whether there was.
    pub(super) fn place(&mut self, at: i64, item: Item, spacing: i64) -> bool {
        let has_room = self.has_room(at, spacing);
        if has_room {
            self.insert(Rider::new(at, item));
        }
        has_room
    }
}
