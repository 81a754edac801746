//! Questions about queues, asked between ticks. Their answers do not depend on where runs are cut.

use super::{Bound, Floor, Link, Runs};
use crate::ids::Slot;
use crate::units::TILE;

impl Runs {
    /// Between ticks, the room that a chain's items leave where they stand, up to a tile.
    pub fn standing_room(&self, entry: Slot) -> i32 {
        let near = self.onward(entry).take_while(|&(_, start)| start < 2 * i64::from(TILE));
        let mut rooms = near.filter_map(|(slot, start)| {
            Some(start as i32 + self.distance(slot, self[slot].len().checked_sub(1)?))
        });
        rooms.next().map_or(TILE, |last| TILE.min(last - self.spacing))
    }

    /// The room at a run's start once its items and those ahead have closed up.
    pub fn packed_room(&self, slot: Slot) -> i64 {
        let run = &self[slot];
        let clearance = run.clearance - self.overhang(slot).unwrap_or(0);
        clearance + i64::from(run.length) - run.len() as i64 * i64::from(self.spacing)
    }

    /// Whether a chain stays closed once its items have closed up, until one leaves or is let go.
    /// [`Run::is_full`](super::Run::is_full) is quicker, but may miss this where speeds differ.
    pub fn is_closed_when_packed(&self, entry: Slot, floor: Floor) -> bool {
        let (run, spacing) = (&self[entry], i64::from(self.spacing));
        let room = self.packed_room(entry);
        let lack = i64::from(floor.units(self.spacing)) - room;
        // A queue whose first item is on offer reaches as far ahead as its slowest item does.
        let is_too_slow = |(slot, start): (Slot, i64)| {
            let last = if slot == entry { 0 } else { start + spacing - (start - room) % spacing };
            last <= start + i64::from(self[slot].length)
                && i64::from(self[slot].speed.units()) <= lack
        };
        lack >= 0 && (run.bound != Bound::Soft || self.onward(entry).any(is_too_slow))
    }

    /// If a run's queue ends at belt without power, how far short of that the items on it keep it.
    /// The clearances leave this out.
    pub fn overhang(&self, slot: Slot) -> Option<i64> {
        let head = self.head_of_queue(slot);
        let Link::Run(ahead) = self[head].ahead else { return None };
        let is_barred = self[ahead].speed.units() == 0 && self.past_centre(head).is_none();
        is_barred.then(|| (-self.standing_room(ahead)).max(0).into())
    }

    /// As [`Self::is_queued`], but for any [overhang](Self::overhang) too.
    pub fn is_stuck(&self, slot: Slot, index: usize) -> bool {
        self.slack(slot, index) <= self.overhang(slot).unwrap_or(0)
    }

    /// Whether an item is in a queue that reaches what stops it, even if that is moving up a place.
    pub fn is_in_line(&self, slot: Slot, index: usize) -> bool {
        self.slack(slot, index) < self.spacing.into()
    }

    /// How far an item can go before another leaves the chain or is let go.
    fn slack(&self, slot: Slot, index: usize) -> i64 {
        let run = &self[slot];
        let packed = run.clearance - index as i64 * i64::from(self.spacing);
        packed - i64::from(self.distance(slot, index) - run.length)
    }

    /// The run that has the first item of those up to a run's end, if there is one.
    pub fn first_occupied(&self, head: Slot) -> Option<Slot> {
        let behind = |&slot: &Slot| match self[slot].behind {
            Link::Run(behind) if self[behind].bound != Bound::Own => Some(behind),
            _ => None,
        };
        // Any two runs are at least a spacing long, and an item further back is not in line.
        std::iter::successors(Some(head), behind).take(3).find(|&slot| self[slot].len() > 0)
    }

    /// A run and those ahead of it, each with how far from the first one's start it starts.
    fn onward(&self, first: Slot) -> impl Iterator<Item = (Slot, i64)> {
        std::iter::successors(Some((first, 0)), move |&(slot, start)| match self[slot].ahead {
            Link::Run(ahead) if ahead != first => {
                Some((ahead, start + i64::from(self[slot].length)))
            }
            _ => None,
        })
    }

    /// Whether the item at an index can go no further until another leaves the chain or is let go.
    pub fn is_queued(&self, slot: Slot, index: usize) -> bool {
        self.slack(slot, index) <= 0
    }

    /// The run whose end stops a queue: this one, or one ahead.
    pub fn head_of_queue(&self, start: Slot) -> Slot {
        let mut slot = start;
        while let (None, Link::Run(ahead)) = (self.own_stop(slot), self[slot].ahead)
            && ahead != start
        {
            slot = ahead;
        }
        slot
    }

    /// The runs at whose ends an item waits.
    pub fn halted(&self) -> impl Iterator<Item = Slot> {
        self.slots().filter(|&slot| {
            let run = &self[slot];
            match run.ahead {
                _ if run.has_machine() => self.past_centre(slot).is_some(),
                Link::Run(_) if run.bound != Bound::Own => false,
                Link::Run(_) => self.overhang(slot).is_some_and(|short| {
                    let limit = run.length - short as i32;
                    self.shortfall_behind(slot, 0, limit + self.spacing - 1) > 0
                }),
                _ => run.len() > 0 && self.front(slot) >= 0,
            }
        })
    }
}
