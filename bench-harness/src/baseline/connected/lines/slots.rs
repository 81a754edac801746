//! How inserters find, take and drop items in the middle of a line.

use beltwork::UNITS_PER_TILE;

use super::{Cell, HALF_TILE, Lines, MAX_LENGTH};
use crate::baseline::Gauge;

/// A place among a line's items.
#[derive(Clone, Copy)]
pub struct Slot {
    line: u32,
    index: u16,
    /// The distance of the item that is there, or that is to go there.
    at: i32,
    /// The distance of the item ahead of it, if there is one.
    ahead: i32,
}

/// A distance on a line, which the items behind it may not pass in one tick.
#[derive(Clone, Copy)]
pub struct Barrier {
    line: u32,
    at: i32,
}

impl Lines {
    /// The first item that is no further along than `limit`. If there is none, the slot is the one
    /// behind the last item, and its distance is far before the start.
    #[inline(always)]
    fn find(&mut self, id: u32, limit: i32) -> Slot {
        const BLOCK: usize = 16;
        const FAR: i32 = 2 * MAX_LENGTH;
        let (line, spacing) = (&mut self.lines[id as usize], self.gauge.spacing);
        // A line with no open gap is left as it is, so that it can be seen to have stopped.
        if line.front > 0 && line.first_open < line.len {
            line.hold_back(&mut self.cells);
        }
        let overshoot = line.front.max(0);
        let (head, tail) = (line.length() + line.front - overshoot, line.tail - overshoot);
        let slot = |index: usize, at, ahead| Slot { line: id, index: index as u16, at, ahead };
        match line.len {
            0 => return slot(0, -FAR, FAR),
            _ if head <= limit => return slot(0, head, FAR),
            len if tail > limit => return slot(len.into(), -FAR, tail),
            _ => {}
        }
        // The closed gaps at the front need not be read.
        let queued = i32::from(line.first_open - 1).min((head - limit - 1) / spacing);
        let (mut index, mut ahead) = (queued as usize + 1, head - queued * spacing);
        let cells = &self.cells[line.slice()];
        if index == usize::from(line.first_open) {
            for block in cells[index..].as_chunks::<BLOCK>().0 {
                let last = ahead - block.iter().map(|cell| cell.gap() + spacing).sum::<i32>();
                if last <= limit {
                    break;
                }
                (index, ahead) = (index + BLOCK, last);
            }
        }
        loop {
            let at = ahead - spacing - cells[index].gap();
            if at <= limit {
                return slot(index, at, ahead);
            }
            (index, ahead) = (index + 1, at);
        }
    }

    /// The first item of one of some kinds on the tile that begins at `start`.
    #[inline(always)]
    fn find_item(&mut self, id: u32, start: i32, kinds: u64) -> Option<Slot> {
        let mut slot = self.find(id, start + UNITS_PER_TILE);
        let line = &self.lines[id as usize];
        // Items that wait before a line's start count as being on its first tile.
        while slot.index < line.len && (slot.at > start || start == 0) {
            if kinds >> self.cells[line.cell(slot.index)].kind() & 1 == 1 {
                return Some(slot);
            }
            (slot.index, slot.ahead) = (slot.index + 1, slot.at);
            slot.at -= self.gauge.spacing + self.cells[line.cell(slot.index)].gap();
        }
        None
    }

    /// The same, on a near lane or else on a far one.
    #[inline(always)]
    pub fn find_item_in(&mut self, [near, far]: [u32; 2], start: i32, kinds: u64) -> Option<Slot> {
        let slot = self.find_item(near, start, kinds);
        if slot.is_none() && far != near { self.find_item(far, start, kinds) } else { slot }
    }

    /// Where an instant inserter can drop an item on the tile that begins at `start`.
    #[inline(always)]
    pub fn find_space(&mut self, id: u32, start: i32) -> Option<Slot> {
        let Gauge { speed, spacing } = self.gauge;
        let aim = start + HALF_TILE + spacing / 2;
        let behind = self.find(id, aim - speed);
        let at = aim.min(behind.ahead - spacing);
        (at > aim - speed && at - behind.at >= spacing).then_some(Slot { at, ..behind })
    }

    /// Likewise for a swinging inserter, whose window is longer by a spacing.
    #[inline(always)]
    pub fn find_space_for_arm(&mut self, id: u32, start: i32) -> Option<Slot> {
        let Gauge { speed, spacing } = self.gauge;
        let aim = start + HALF_TILE + spacing / 2;
        let mut behind = self.find(id, aim);
        let line = &self.lines[id as usize];
        loop {
            let at = aim.min(behind.ahead - spacing);
            if at <= aim - spacing - speed {
                return None;
            } else if at - behind.at >= spacing {
                return Some(Slot { at, ..behind });
            }
            (behind.index, behind.ahead) = (behind.index + 1, behind.at);
            behind.at -= match behind.index < line.len {
                true => spacing + self.cells[line.cell(behind.index)].gap(),
                false => UNITS_PER_TILE,
            };
        }
    }

    /// The barrier that widens a gap at an arm's drop, if there is one that is narrower than an
    /// item.
    #[inline(always)]
    pub fn find_narrow_gap(&mut self, id: u32, start: i32) -> Option<Barrier> {
        let Gauge { speed, spacing } = self.gauge;
        let short = start + HALF_TILE + spacing / 2 - spacing - speed;
        let Slot { at, ahead, .. } = self.find(id, short);
        let is_narrow = at > short - spacing && (spacing + 1..2 * spacing).contains(&(ahead - at));
        is_narrow.then(|| Barrier { line: id, at: at.max(ahead + speed - 2 * spacing) })
    }

    /// Sets back the items behind a barrier, so that the coming move takes them just up to it.
    pub fn hold_behind(&mut self, Barrier { line: id, at }: Barrier) {
        let first = self.find(id, at);
        let line = &mut self.lines[id as usize];
        let mut excess = (first.at + self.gauge.speed - at).max(0);
        let (held, behind) = self.cells[line.cell(first.index)..line.slice().end]
            .split_first_mut()
            .expect("a narrow gap has an item behind it");
        held.set_gap(held.gap() + excess);
        for cell in behind.iter_mut().filter(|cell| cell.gap() > 0) {
            let closed = excess.min(cell.gap());
            cell.set_gap(cell.gap() - closed);
            excess -= closed;
            if excess == 0 {
                break;
            }
        }
        line.tail -= excess;
    }

    /// Takes the item that [`Lines::find_item_in`] found.
    #[inline(always)]
    pub fn remove(&mut self, Slot { line: id, index, at, ahead }: Slot) -> u8 {
        let line = &mut self.lines[id as usize];
        if line.front > 0 {
            line.hold_back(&mut self.cells);
        }
        if index == 0 {
            return self.pop(id);
        }
        let (cell, end) = (line.cell(index), line.slice().end);
        let kind = self.cells[cell].kind();
        if cell + 1 == end {
            line.tail = ahead;
        } else {
            let next = &mut self.cells[cell + 1];
            next.set_gap(next.gap() + ahead - at);
        }
        // The shorter side closes up.
        if index < line.len / 2 {
            self.cells.copy_within(line.cell(0)..cell, line.cell(1));
            line.offset += 1;
        } else {
            self.cells.copy_within(cell + 1..end, cell);
        }
        (line.len, line.first_open) = (line.len - 1, line.first_open.min(index));
        self.wake(id);
        kind
    }

    /// Puts an item in the space that [`Lines::find_space`] found.
    #[inline(always)]
    pub fn insert(&mut self, Slot { line: id, index, at, ahead }: Slot, kind: u8) {
        let (line, spacing) = (&mut self.lines[id as usize], self.gauge.spacing);
        if line.front > 0 {
            line.hold_back(&mut self.cells);
        }
        if index == line.len {
            return self.push(id, at, kind);
        }
        line.make_space(&mut self.cells);
        let cell = line.cell(index);
        let (gap, behind) = if index == 0 {
            let old_head = line.length() + line.front;
            line.front = at - line.length();
            (0, old_head)
        } else {
            (ahead - spacing - at, ahead - spacing - self.cells[cell].gap())
        };
        self.cells[cell].set_gap(at - spacing - behind);
        self.cells.copy_within(cell..line.slice().end, cell + 1);
        self.cells[cell] = Cell::new(gap, kind);
        (line.len, line.first_open) = (line.len + 1, line.first_open.min(index.max(1)));
        self.wake(id);
    }
}
