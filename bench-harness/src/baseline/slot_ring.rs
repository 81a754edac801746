//! The `slot-ring` baseline: a line is a ring of slots, a spacing apart, which turns by whole
//! slots.
//!
//! An item has no position between slots, so all the work falls on the tick in which a belt has
//! moved a spacing. The slot that leaves the end is the one that comes in at the start.

use beltwork_scenarios::Line;

use super::{Baseline, Cycle, Gauge, no_deliveries};

/// One more than an item's kind, or [`EMPTY`].
type Slot = u16;

const EMPTY: Slot = 0;

struct Ring {
    /// Where its slots start in the column, and how many it has.
    base: u32,
    len: u16,
    /// The slot at the line's end.
    head: u16,
    /// So many items stand still at a dead end.
    queued: u16,
    source: Cycle,
    /// Turns until the source may give, and the least from one of its items to the next.
    wait: u8,
    period: u8,
    has_sink: bool,
}

pub struct SlotRing {
    /// Those that are not full and stopped.
    active: Vec<Ring>,
    slots: Vec<Slot>,
    /// Whether any line has several kinds. The others are spared the work of taking turns.
    is_mixed: bool,
    ticks_per_turn: u32,
    ticks_since_turn: u32,
    /// By slot. The empty ones are counted too, which spares a branch.
    taken: Vec<u64>,
}

impl Ring {
    /// Returns whether it can ever move again.
    #[inline]
    fn turn<const MIXED: bool>(&mut self, slots: &mut [Slot], taken: &mut [u64]) -> bool {
        if !self.has_sink && !self.hold_back(slots) {
            return false;
        }
        let slot = &mut slots[self.base as usize + usize::from(self.head)];
        taken[usize::from(*slot)] += 1;
        let gives = self.wait == 0;
        let kind = if MIXED && gives { self.source.take() } else { self.source.peek() };
        *slot = std::hint::select_unpredictable(gives, kind.0 + 1, EMPTY);
        self.wait = std::hint::select_unpredictable(gives, self.period, self.wait) - 1;
        self.head = if self.head + 1 == self.len { 0 } else { self.head + 1 };
        true
    }

    /// Moves the queue at a dead end a slot back, so that the turn leaves it where it was. Returns
    /// whether there was a slot for that.
    #[cold]
    fn hold_back(&mut self, slots: &mut [Slot]) -> bool {
        let cell = |index| self.base as usize + usize::from((self.head + index) % self.len);
        let Some(queued) = (self.queued..self.len).find(|&index| slots[cell(index)] == EMPTY)
        else {
            return false;
        };
        (0..queued).rev().for_each(|index| slots.swap(cell(index), cell(index + 1)));
        self.queued = queued;
        true
    }
}

impl SlotRing {
    pub fn new(lines: &[Line]) -> Self {
        let gauge = Gauge::new();
        let ticks_per_turn = (gauge.spacing / gauge.speed).cast_unsigned();
        let (mut active, mut slots) = (Vec::with_capacity(lines.len()), Vec::new());
        for line in lines {
            let (base, len) = (slots.len(), gauge.capacity(line));
            slots.resize(base + len, EMPTY);
            for (distance, index) in gauge.distances(line).zip(0..) {
                let item = line.kind(index).0 + 1;
                slots[base + len - 1 - ((distance - 1) / gauge.spacing) as usize] = item;
            }
            active.push(Ring {
                base: base as u32,
                len: len as u16,
                head: 0,
                queued: 0,
                source: Cycle::of(line),
                wait: (line.delay() / ticks_per_turn) as u8,
                period: (line.period / ticks_per_turn) as u8,
                has_sink: line.has_sink,
            });
        }
        let taken = vec![0; 1 + no_deliveries(lines).len()];
        let is_mixed = lines.iter().any(|line| line.is_mixed());
        Self { active, slots, is_mixed, ticks_per_turn, ticks_since_turn: 0, taken }
    }
}

impl Baseline for SlotRing {
    fn step(&mut self) {
        self.ticks_since_turn += 1;
        if self.ticks_since_turn == self.ticks_per_turn {
            self.ticks_since_turn = 0;
            let (slots, taken) = (&mut self.slots[..], &mut self.taken[..]);
            if self.is_mixed {
                self.active.retain_mut(|ring| ring.turn::<true>(slots, taken));
            } else {
                self.active.retain_mut(|ring| ring.turn::<false>(slots, taken));
            }
        }
    }

    fn delivered(&self) -> &[u64] {
        &self.taken[1..]
    }

    fn carried(&self) -> usize {
        self.slots.iter().filter(|&&slot| slot != EMPTY).count()
    }

    fn is_up_to_date(&self) -> bool {
        self.ticks_since_turn == 0
    }
}
