//! The gap lists: one for each lane of belt from one node to the next.

mod slots;

use std::ops::Range;

use beltwork::UNITS_PER_TILE;

pub use self::slots::{Barrier, Slot};
use super::KIND_BITS;
use super::active::Awake;
use crate::baseline::Gauge;

pub const HALF_TILE: i32 = UNITS_PER_TILE / 2;

/// The longest line, whose gaps still fit in a [`Cell`].
pub const MAX_LENGTH: i32 = (u32::MAX >> KIND_BITS).cast_signed() - UNITS_PER_TILE;

/// Stands for the node of a line that has none at that end.
const NO_NODE: u32 = u32::MAX;

/// An item: its kind, and how much more than a spacing it is behind the item ahead.
#[derive(Clone, Copy, Default)]
struct Cell(u32);

impl Cell {
    #[inline(always)]
    fn new(gap: i32, kind: u8) -> Self {
        Self(gap.cast_unsigned() << KIND_BITS | u32::from(kind))
    }

    #[inline(always)]
    fn gap(self) -> i32 {
        (self.0 >> KIND_BITS).cast_signed()
    }

    #[inline(always)]
    fn kind(self) -> u8 {
        (self.0 % (1 << KIND_BITS)) as u8
    }

    #[inline(always)]
    fn set_gap(&mut self, gap: i32) {
        *self = Self::new(gap, self.kind());
    }
}

/// How a line stands with inserters.
#[derive(Clone, Copy, PartialEq)]
enum Served {
    No,
    Yes,
    /// One of them sleeps until the line moves.
    Watched,
}

#[repr(align(32))]
struct Line {
    /// How far its first item is past its end. Above zero, that item is on offer.
    front: i32,
    /// How far its last item is from its start.
    tail: i32,
    /// The nodes at its start and at its end.
    feeder: u32,
    consumer: u32,
    /// It owns a ring buffer of `capacity` cells from `base` on, where its `len` items begin at
    /// `offset`. If inserters reach it, its items never wrap round, so that they are one slice.
    base: u32,
    capacity: u16,
    offset: u16,
    len: u16,
    /// Before this item every gap is closed. It is at least 1, since the first item has no gap.
    first_open: u16,
    half_tiles: u16,
    is_asleep: bool,
    served: Served,
}

const _: () = assert!(size_of::<Line>() == 32);

impl Line {
    #[inline(always)]
    fn length(&self) -> i32 {
        i32::from(self.half_tiles) * HALF_TILE
    }

    #[inline(always)]
    fn cell(&self, index: u16) -> usize {
        self.base as usize + usize::from(self.wrap(self.offset + index))
    }

    #[inline(always)]
    fn wrap(&self, offset: u16) -> u16 {
        // The difference underflows to a large number unless the offset is past the end.
        offset.min(offset.wrapping_sub(self.capacity))
    }

    /// The cells of the items of a line that inserters reach.
    #[inline(always)]
    fn slice(&self) -> Range<usize> {
        let start = self.cell(0);
        start..start + usize::from(self.len)
    }

    /// Puts a first item that is past the end back there. The open gaps behind it take up the
    /// difference, and this returns how far the last item had to go back all the same.
    #[inline(always)]
    fn hold_back(&mut self, cells: &mut [Cell]) -> i32 {
        let mut excess = std::mem::take(&mut self.front);
        while excess > 0 && self.first_open < self.len {
            let cell = &mut cells[self.cell(self.first_open)];
            let closed = excess.min(cell.gap());
            cell.set_gap(cell.gap() - closed);
            excess -= closed;
            self.first_open += u16::from(cell.gap() == 0);
        }
        self.tail -= excess;
        excess
    }

    /// Moves its items to the start of its cells, if they must not wrap and one more would.
    #[inline(always)]
    fn make_space(&mut self, cells: &mut [Cell]) {
        if self.served != Served::No && self.offset + self.len == self.capacity {
            cells.copy_within(self.slice(), self.base as usize);
            self.offset = 0;
        }
    }
}

pub struct Lines {
    lines: Vec<Line>,
    cells: Vec<Cell>,
    /// For each line, the inserters that reach it.
    inserters: Vec<Vec<u32>>,
    pub gauge: Gauge,
    /// It is kept here since lines wake parts of every sort.
    pub awake: Awake,
}

impl Lines {
    pub fn new(gauge: Gauge) -> Self {
        let (lines, cells, inserters, awake) = Default::default();
        Self { lines, cells, inserters, gauge, awake }
    }

    /// Adds an empty line between two nodes, and returns its index.
    pub fn add(&mut self, length: i32, [feeder, consumer]: [Option<u32>; 2]) -> u32 {
        // A few items may wait before its start. The rest is slack, to make copying rare.
        let capacity = (length / self.gauge.spacing + 4) * 17 / 16;
        self.lines.push(Line {
            front: 0,
            tail: 0,
            feeder: feeder.unwrap_or(NO_NODE),
            consumer: consumer.unwrap_or(NO_NODE),
            base: self.cells.len() as u32,
            capacity: capacity as u16,
            offset: 0,
            len: 0,
            first_open: 1,
            half_tiles: (length / HALF_TILE) as u16,
            is_asleep: false,
            served: Served::No,
        });
        self.cells.resize(self.cells.len() + capacity as usize, Cell::default());
        self.inserters.push(Vec::new());
        let id = self.lines.len() as u32 - 1;
        self.awake.lines.grow_and_insert(id);
        id
    }

    pub fn attach_inserter(&mut self, line: u32, inserter: u32) {
        self.lines[line as usize].served = Served::Yes;
        self.inserters[line as usize].push(inserter);
    }

    pub fn item_count(&self) -> usize {
        self.lines.iter().map(|line| usize::from(line.len)).sum()
    }

    /// Moves every line that is awake, and wakes the nodes that are offered an item.
    ///
    /// An item that its node refuses stays past the end until the next tick, since the room that
    /// a feeder sees is measured before items are held back.
    pub fn advance(&mut self) {
        let (speed, cells) = (self.gauge.speed, &mut self.cells[..]);
        for word in self.awake.lines.words() {
            for id in self.awake.lines.indices(word) {
                let line = &mut self.lines[id as usize];
                let mut has_stopped = line.len == 0;
                if line.front > 0 {
                    has_stopped = line.hold_back(cells) == speed;
                }
                if line.len > 0 {
                    line.front += speed;
                    line.tail += speed;
                }
                if line.front > 0 {
                    match line.consumer {
                        NO_NODE => has_stopped = line.hold_back(cells) == speed,
                        node => self.awake.nodes.insert(node),
                    }
                }
                if has_stopped {
                    line.is_asleep = true;
                    self.awake.lines.remove(id);
                }
            }
        }
    }

    #[inline(always)]
    pub fn is_asleep(&self, id: u32) -> bool {
        self.lines[id as usize].is_asleep
    }

    /// Has a sleeping line wake its inserters when it wakes.
    pub fn watch(&mut self, id: u32) {
        self.lines[id as usize].served = Served::Watched;
    }

    /// Wakes a line whose items have changed, and whatever waits for it to move.
    #[inline(always)]
    fn wake(&mut self, id: u32) {
        let line = &mut self.lines[id as usize];
        if std::mem::take(&mut line.is_asleep) {
            self.awake.lines.insert(id);
            if line.feeder != NO_NODE {
                self.awake.nodes.insert(line.feeder);
            }
            if line.served == Served::Watched {
                line.served = Served::Yes;
                self.inserters[id as usize].iter().for_each(|&it| self.awake.inserters.insert(it));
            }
        }
    }

    /// How far a line's first item is past its end. It is on offer if that is above zero.
    #[inline(always)]
    pub fn overshoot(&self, id: u32) -> i32 {
        self.lines[id as usize].front
    }

    /// The furthest that an item could enter a line.
    #[inline(always)]
    pub fn room(&self, id: u32) -> i32 {
        let line = &self.lines[id as usize];
        if line.len == 0 { UNITS_PER_TILE } else { line.tail - self.gauge.spacing }
    }

    /// Reads a line's first item, to bring it into the cache. The result means nothing.
    #[inline(always)]
    pub fn read_ahead(&self, id: u32) -> u32 {
        self.cells[self.lines[id as usize].cell(0)].0
    }

    /// Takes a line's first item.
    #[inline(always)]
    pub fn pop(&mut self, id: u32) -> u8 {
        let line = &mut self.lines[id as usize];
        let kind = self.cells[line.cell(0)].kind();
        (line.offset, line.len) = (line.wrap(line.offset + 1), line.len - 1);
        line.first_open = (line.first_open - 1).max(1);
        line.front = match line.len {
            0 => 0,
            _ => line.front - self.gauge.spacing - self.cells[line.cell(0)].gap(),
        };
        self.wake(id);
        kind
    }

    /// Adds an item behind all the others of a line.
    #[inline(always)]
    pub fn push(&mut self, id: u32, at: i32, kind: u8) {
        let line = &mut self.lines[id as usize];
        debug_assert!(line.len < line.capacity);
        line.make_space(&mut self.cells);
        let gap = if line.len == 0 {
            line.front = at - line.length();
            0
        } else {
            line.tail - self.gauge.spacing - at
        };
        self.cells[line.cell(line.len)] = Cell::new(gap, kind);
        (line.tail, line.len) = (at, line.len + 1);
        self.wake(id);
    }

    /// A line's items between ticks, from the front, each with its distance.
    #[cfg(test)]
    pub fn items(&self, id: u32) -> Vec<(i64, u8)> {
        let (line, spacing) = (&self.lines[id as usize], self.gauge.spacing);
        let (mut reach, mut limit) = (line.length() + line.front, line.length());
        let item = |index| {
            let cell = self.cells[line.cell(index)];
            reach -= if index == 0 { 0 } else { spacing + cell.gap() };
            let at = reach.min(limit);
            limit = at - spacing;
            (at.into(), cell.kind())
        };
        (0..line.len).map(item).collect()
    }
}
