//! Meters and jam detection.
//!
//! Both need to know when an item passes some point, so they *tap* the segment that ends there,
//! which then reports each item that leaves it. Untapped segments report nothing. A meter's
//! segments are always tapped. For jams, a periodic *look* taps the segments whose front item has
//! stopped, and reports a jam if none has passed by the next look.

use super::journal::Journal;
use super::shards::Shards;
use crate::base::event::{Happening, News};
use crate::base::geometry::Tile;
use crate::base::ids::SegmentId;
use crate::base::memory::{HeapSize, Map, clone_in_place};
use crate::graph::{Graph, Path, Piece};

/// A possible jam: an item was waiting at the end of a piece at the last look, and no item has
/// passed there since.
#[derive(Clone, Copy)]
pub(crate) struct Halt {
    /// The halt has lasted for two looks, and counts as a jam.
    pub is_jam: bool,
    /// Set during a look if an item still waits there. Halts without it are then removed.
    pub is_seen: bool,
}

#[derive(Default)]
pub(crate) struct Taps {
    /// How many items have left each metered tile, by lane.
    pub meters: Map<Tile, [u64; 2]>,
    pub halts: Map<Piece, Halt>,
    /// Buffers that are reused from call to call.
    segments: Vec<SegmentId>,
    passes: Vec<(SegmentId, u8)>,
}

clone_in_place!(Taps { meters, halts, segments, passes });

impl Taps {
    /// Whether a meter counts the items that leave this piece. If so, a segment must end with it.
    pub fn is_metered(&self, piece: Piece) -> bool {
        !self.meters.is_empty() && piece.to.is_some() && self.meters.contains_key(&piece.tile)
    }

    pub fn forget_halts(&mut self) {
        self.halts.clear();
    }
}

impl HeapSize for Taps {
    fn heap_size(&self) -> usize {
        self.meters.heap_size()
            + self.halts.heap_size()
            + self.segments.heap_size()
            + self.passes.heap_size()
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

impl Taps {
    /// Taps a segment if its end has a meter or a halt, and untaps it otherwise.
    pub fn tap(&self, segment: SegmentId, graph: &Graph, shards: &mut Shards) {
        let piece = graph.path(segment).last_piece().identity();
        let tapped = self.is_metered(piece) || self.halts.contains_key(&piece);
        let home = graph.path(segment).home;
        shards[home.shard].segments.set_tapped(home.slot(), tapped);
    }

    /// Counts the items that passed the ends of tapped segments in this tick.
    pub fn count_passes(&mut self, graph: &Graph, shards: &mut Shards, journal: &mut Journal) {
        let mut passes = std::mem::take(&mut self.passes);
        shards.iter_mut().for_each(|shard| passes.append(&mut shard.segments.passes));
        for (segment, items) in passes.drain(..) {
            let piece = graph.path(segment).last_piece().identity();
            let meter = self.meters.get_mut(&piece.tile).filter(|_| piece.to.is_some());
            let is_metered = meter.is_some();
            if let Some(counts) = meter {
                counts[piece.site().lane as usize] += u64::from(items);
            }
            let has_halts = !self.halts.is_empty() && can_halt(graph, graph.path(segment));
            if has_halts && self.halts.remove(&piece).is_some_and(|halt| halt.is_jam) {
                journal.note(piece.tile, jam_news(piece, false));
            }
            if !is_metered {
                self.tap(segment, graph, shards);
            }
        }
        self.passes = passes;
    }

    /// Records a halt wherever an item waits. A halt that is left from the last look becomes a jam.
    pub fn look_for_jams(&mut self, graph: &Graph, shards: &mut Shards, journal: &mut Journal) {
        let mut halted = std::mem::take(&mut self.segments);
        for shard in shards.iter() {
            let segments = shard.segments.halted().map(|slot| shard.segments.id(slot));
            halted.extend(segments.filter(|&segment| can_halt(graph, graph.path(segment))));
        }
        for segment in halted.drain(..) {
            let piece = graph.path(segment).last_piece().identity();
            let old = self.halts.get(&piece).copied();
            self.halts.insert(piece, Halt { is_jam: old.is_some(), is_seen: true });
            match old {
                None => self.tap(segment, graph, shards),
                Some(Halt { is_jam: false, .. }) => {
                    journal.note(piece.tile, jam_news(piece, true));
                }
                Some(_) => {}
            }
        }
        self.segments = halted;
        self.halts.retain(|&piece, halt| {
            if halt.is_jam && !halt.is_seen {
                journal.note(piece.tile, jam_news(piece, false));
            }
            std::mem::take(&mut halt.is_seen)
        });
    }
}

/// Whether a jam may be reported at a segment's end: at a chain's end, a processor's centre, or
/// a border between power groups. Other cuts do not count, since they must not affect a result.
fn can_halt(graph: &Graph, path: Path) -> bool {
    let other_group = |next| graph.path(next).power != path.power;
    path.processor().is_some() || path.next().is_none_or(other_group)
}
