//! The `gap-list` baseline: the method that Factorio describes in its Friday Facts 176.
//!
//! A line stores the gaps between its items. To move them all it shrinks one gap, the first that is
//! not closed, and a line that has stopped leaves the list of active ones.

use beltwork::Kind;
use beltwork_scenarios::Line;

use super::{Baseline, Cycle, Gauge, length, no_deliveries};

/// What every tick reads and writes of a line.
#[derive(Clone, Copy)]
struct Active {
    line: u32,
    /// From the first item to the line's end.
    lead: i32,
    /// From the line's start to a spacing behind the last item.
    room: i32,
    /// Ticks until the source may give.
    wait: u16,
    speed: u16,
}

/// What is needed only when an item comes, goes or queues.
struct Queue {
    /// The line's ring buffer in the columns: where it starts, and its size less one.
    base: u32,
    mask: u16,
    head: u16,
    len: u16,
    /// Before this item every gap is closed.
    first_open: u16,
    source: Cycle,
    /// The least ticks from one of the source's items to the next.
    period: u16,
    has_sink: bool,
}

impl Queue {
    fn cell(&self, index: u16) -> usize {
        self.base as usize + usize::from(self.head.wrapping_add(index) & self.mask)
    }
}

pub struct GapList {
    active: Vec<Active>,
    queues: Vec<Queue>,
    /// For each item, how much more than a spacing it is behind the one ahead.
    gaps: Vec<i32>,
    kinds: Vec<Kind>,
    spacing: i32,
    delivered: Vec<u64>,
}

impl GapList {
    pub fn new(lines: &[Line]) -> Self {
        let gauge @ Gauge { speed, spacing } = Gauge::new();
        let mut list = Self {
            active: Vec::new(),
            queues: Vec::new(),
            gaps: Vec::new(),
            kinds: Vec::new(),
            spacing,
            delivered: no_deliveries(lines),
        };
        for (line, index) in lines.iter().zip(0..) {
            let capacity = (gauge.capacity(line) + 1).next_power_of_two();
            let base = list.gaps.len();
            let pitch = line.period.cast_signed() * speed;
            list.gaps.resize(base + capacity, pitch - spacing);
            list.kinds.extend((0..capacity as u32).map(|index| line.kind(index)));

            let lead = line.phase.cast_signed() * speed;
            let room = length(line) - lead - (line.items().cast_signed() - 1) * pitch - spacing;
            let wait = line.delay() as u16;
            list.active.push(Active { line: index, lead, room, wait, speed: speed as u16 });
            list.queues.push(Queue {
                base: base as u32,
                mask: (capacity - 1) as u16,
                head: 0,
                len: line.items() as u16,
                first_open: 1,
                source: Cycle::of(line),
                period: line.period as u16,
                has_sink: line.has_sink,
            });
        }
        list
    }

    /// Deals with a first item that has passed the end. Returns whether any item moved.
    #[inline]
    fn arrive(&mut self, line: &mut Active) -> bool {
        let queue = &mut self.queues[line.line as usize];
        if queue.has_sink {
            // Every generated line is long enough to have a next item.
            self.delivered[usize::from(self.kinds[queue.cell(0)].0)] += 1;
            line.lead += self.spacing + self.gaps[queue.cell(1)];
            queue.head = queue.head.wrapping_add(1);
            queue.len -= 1;
            return true;
        }
        let mut excess = -std::mem::take(&mut line.lead);
        while excess > 0 && queue.first_open < queue.len {
            let gap = &mut self.gaps[queue.cell(queue.first_open)];
            let closed = excess.min(*gap);
            (*gap, excess) = (*gap - closed, excess - closed);
            queue.first_open += u16::from(*gap == 0);
        }
        line.room -= excess;
        excess < line.speed.into()
    }

    #[inline]
    fn emit(&mut self, line: &mut Active) {
        let queue = &mut self.queues[line.line as usize];
        let distance = line.room.min(line.speed.into());
        let cell = queue.cell(queue.len);
        (self.gaps[cell], self.kinds[cell]) = (line.room - distance, queue.source.take());
        queue.len += 1;
        (line.room, line.wait) = (distance - self.spacing, queue.period - 1);
    }
}

impl Baseline for GapList {
    fn step(&mut self) {
        let mut active = std::mem::take(&mut self.active);
        active.retain_mut(|line| {
            let speed = i32::from(line.speed);
            line.lead -= speed;
            line.room += speed;
            let moved = line.lead >= 0 || self.arrive(line);
            if line.wait > 0 {
                line.wait -= 1;
            } else if line.room > 0 {
                self.emit(line);
                // The new item may have a gap to close, though all the others stand.
                return true;
            }
            moved || line.room > 0
        });
        self.active = active;
    }

    fn delivered(&self) -> &[u64] {
        &self.delivered
    }

    fn carried(&self) -> usize {
        self.queues.iter().map(|queue| usize::from(queue.len)).sum()
    }
}

#[cfg(test)]
#[test]
fn jammed_lines_leave_the_active_list() {
    let mut baseline = GapList::new(&beltwork_scenarios::Factory::Jammed.lines(3000).unwrap());
    baseline.step();
    assert_eq!((baseline.active.len(), baseline.delivered.iter().sum::<u64>()), (0, 0));
}
