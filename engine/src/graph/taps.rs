//! Meters and jam detection.
//!
//! Both need to know when an item passes some point, so they *tap* the segment that ends there,
//! which then reports each item that leaves it. Untapped segments report nothing. A meter's
//! segments are always tapped. For jams, a periodic *look* taps the segments whose front item has
//! stopped, and reports a jam if none has passed by the next look.

use super::{Network, Path, Piece};
use crate::base::event::{Happening, News};
use crate::base::geometry::Tile;
use crate::base::ids::SegmentId;
use crate::base::memory::{HeapSize, Map, clone_in_place};

/// A possible jam: an item was waiting at the end of a piece at the last look, and no item has
/// passed there since.
#[derive(Clone, Copy)]
pub(super) struct Halt {
    /// The halt has lasted for two looks, and counts as a jam.
    pub is_jam: bool,
    /// Set during a look if an item still waits there. Halts without it are then removed.
    pub is_seen: bool,
}

#[derive(Default)]
pub(crate) struct Taps {
    /// How many items have left each metered tile, by lane.
    pub meters: Map<Tile, [u64; 2]>,
    pub(super) halts: Map<Piece, Halt>,
    /// A buffer that is reused from call to call.
    segments: Vec<SegmentId>,
}

clone_in_place!(Taps { meters, halts, segments });

impl Taps {
    /// Whether a meter counts the items that leave this piece. If so, a segment must end with it.
    pub fn is_metered(&self, piece: Piece) -> bool {
        !self.meters.is_empty() && piece.to.is_some() && self.meters.contains_key(&piece.tile)
    }

    pub(super) fn forget_halts(&mut self) {
        self.halts.clear();
    }
}

impl HeapSize for Taps {
    fn heap_size(&self) -> usize {
        self.meters.heap_size() + self.halts.heap_size() + self.segments.heap_size()
    }
}

fn jam_news(piece: Piece, begins: bool) -> News {
    let (heading, lane) = (piece.way_out(), piece.lane);
    News::Event(if begins {
        Happening::Jammed { heading, lane }
    } else {
        Happening::Flowing { heading, lane }
    })
}

impl Network {
    /// Taps a segment if its end has a meter or a halt, and untaps it otherwise.
    pub(super) fn tap(&mut self, segment: SegmentId) {
        let piece = self.path(segment).last_piece().identity();
        let tapped = self.taps.is_metered(piece) || self.taps.halts.contains_key(&piece);
        let (shard, slot) = self.locate_mut(segment);
        shard.segments.set_tapped(slot, tapped);
    }

    /// Counts the items that passed the ends of tapped segments in this tick.
    pub(super) fn count_passes(&mut self) {
        let mut passes = std::mem::take(&mut self.taps.segments);
        self.shards.iter_mut().for_each(|shard| passes.append(&mut shard.segments.passes));
        for segment in passes.drain(..) {
            let piece = self.path(segment).last_piece().identity();
            if let Some(count) = self.taps.meters.get_mut(&piece.tile) {
                count[piece.site().lane as usize] += u64::from(piece.to.is_some());
            }
            if self.can_halt(self.path(segment))
                && self.taps.halts.remove(&piece).is_some_and(|halt| halt.is_jam)
            {
                self.journal.note(piece.tile, jam_news(piece, false));
            }
            self.tap(segment);
        }
        self.taps.segments = passes;
    }

    /// Records a halt wherever an item waits. A halt that is left from the last look becomes a jam.
    pub fn look_for_jams(&mut self) {
        let mut halted = std::mem::take(&mut self.taps.segments);
        for shard in self.shards.iter() {
            let segments = shard.segments.halted().map(|slot| shard.segments.id(slot));
            halted.extend(segments.filter(|&segment| self.can_halt(self.path(segment))));
        }
        for segment in halted.drain(..) {
            let piece = self.path(segment).last_piece().identity();
            let old = self.taps.halts.get(&piece).copied();
            self.taps.halts.insert(piece, Halt { is_jam: old.is_some(), is_seen: true });
            match old {
                None => self.tap(segment),
                Some(Halt { is_jam: false, .. }) => {
                    self.journal.note(piece.tile, jam_news(piece, true));
                }
                Some(_) => {}
            }
        }
        self.taps.segments = halted;
        self.taps.halts.retain(|&piece, halt| {
            if halt.is_jam && !halt.is_seen {
                self.journal.note(piece.tile, jam_news(piece, false));
            }
            std::mem::take(&mut halt.is_seen)
        });
    }

    /// Whether a jam may be reported at a segment's end: at a chain's end, a processor's centre, or
    /// a border between power groups. Other cuts do not count, since they must not affect a result.
    fn can_halt(&self, path: Path) -> bool {
        let other_group = |next| self.path(next).power != path.power;
        path.processor().is_some() || path.next().is_none_or(other_group)
    }
}
