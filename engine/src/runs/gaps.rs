//! What an inserter needs of a run: a gap to drop an item in, and word of a change.

use super::Runs;
use crate::ids::Slot;

/// A set of changes to a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Awaited(pub(super) u8);

impl Awaited {
    pub const NOTHING: Self = Self(0);
    /// An item has come into it.
    pub const ITEM: Self = Self(1);
    /// An item has been taken from it, or its queue may move up.
    pub const ROOM: Self = Self(2);
    pub const ANYTHING: Self = Self(3);
}

impl Runs {
    /// Has a run listed in [`Runs::stirred`] at its next such change.
    pub fn await_change(&mut self, slot: Slot, what: Awaited) {
        self.run_mut(slot).awaited.0 |= what.0;
    }

    /// Where an item can be dropped: at `distance`, or else a spacing behind the item ahead, less
    /// than a tick's travel back. Fails with the ticks that must pass first, unless
    /// [`Awaited::ROOM`] comes about. That is `None` if nothing else will do.
    pub fn find_gap(&self, slot: Slot, distance: i32) -> Result<i32, Option<u64>> {
        let speed = self[slot].speed.units();
        if speed == 0 {
            return Err(None);
        }
        let least = (distance - speed).max(0) + 1;
        let index = self.count_beyond(slot, least - 1);
        let mut place = distance;
        if let Some((run, index, ahead)) = self.item_ahead(slot, index, distance) {
            place = place.min(ahead - self.spacing);
            let is_parked = self[run].speed.units() == 0 || self.is_queued(run, index);
            // Beyond this run the item ahead may be quicker.
            let stays = least + self.spacing <= self[slot].length;
            match least - place {
                ..=0 => {}
                _ if is_parked => return Err(None),
                short if stays => {
                    return Err(Some(short.cast_unsigned().div_ceil(speed as u32).into()));
                }
                _ => return Err(Some(1)),
            }
        }
        if self.shortfall_behind(slot, index, place) > 0 { Err(Some(1)) } else { Ok(place) }
    }
}
