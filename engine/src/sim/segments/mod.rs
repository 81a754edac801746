//! Segments: the stretches of belt that hold items.
//!
//! A chain is cut into segments where its speed or power group changes, at processors and meters,
//! and so that none is very long. It is not cut at inserters. A segment's items are not touched
//! while they travel: the [gap clamp](super::kernel) gives each one's place from its belt's
//! odometer and the place of the *front* item, the one furthest along.
//!
//! | Module | What it does |
//! |---|---|
//! | [`hand_over`] | Gives nodes the offers and the room at the ends of chains. |
//! | [`limits`] | Works out how far each front item can go behind the items ahead. |
//! | [`transfer`] | Moves items from one segment to the next, and past processors. |
//! | [`reading`], [`placing`] | Find, add and remove items in mid-belt. |
//! | [`watchers`], [`gaps`] | Tell inserters when an item or a gap will reach them. |
//! | [`squeeze`], [`holds`] | Find the narrow gaps that swinging inserters use, and widen them. |
//! | [`history`] | Tells where items were a tick ago, for drawing. |
//! | [`queues`] | Answers questions about jams. |
//!
//! The methods of [`Segments`] count distances from a segment's start, unless they say otherwise.

mod gaps;
mod hand_over;
mod history;
mod holds;
mod inlets;
mod limits;
mod placing;
mod queues;
mod reading;
mod segment;
mod squeeze;
mod transfer;
mod validate;
mod waits;
mod watchers;

use self::waits::{ListId, WatcherLists};
use super::clocks::{BeltClock, Clocks, Drive};
use super::items::ItemStore;
use super::kernel::prefetch_element;
use super::timers::{NEVER, Ticks, Timers};
use crate::base::ids::{Handle, LoopId, Role, SegmentId, Slot};
use crate::base::memory::{self, HeapSize, clone_in_place};
use crate::base::units::PowerLevel;

pub(crate) use gaps::Grip;
pub(crate) use hand_over::{Gauge, MinRoom, Taken};
pub(crate) use history::ItemPosition;
pub(crate) use holds::Hold;
pub(crate) use inlets::Inlets;
pub(crate) use segment::{End, Flags, Link, Segment};
pub(crate) use waits::{Events, Wait, Watcher};

/// The most tiles in a segment, except that a tunnel may run over. It is a trade-off: edits and
/// inserters' moves cost more on long segments, while an item costs something each time that it
/// changes segments.
pub(crate) const MAX_TILES: usize = 128;

/// What a tick seldom needs to know of a segment.
#[derive(Clone, Copy, Default)]
struct Details {
    id: SegmentId,
    /// `processor` and `in_loop` are valid only with the flags `PROCESSOR` and `ON_LOOP`.
    processor: Slot,
    in_loop: LoopId,
    watchers: ListId,
}

/// The segments of one shard, with the clocks and timers that all its records share. All segments
/// of a chain are in the same shard.
pub(crate) struct Segments {
    /// Slot 0 holds [`Segment::CLOSED`].
    segments: Vec<Segment>,
    details: Vec<Details>,
    watchers: WatcherLists,
    vacant: Vec<Slot>,
    items: ItemStore,
    pub clocks: Clocks,
    pub timers: Timers,
    /// What each inserter and each contact waits for, by its slot.
    waits: [Vec<Wait>; 2],
    /// The segments that have the flag `DIRTY`. `transfers` is the same for `TRANSFER_DUE`.
    dirty: Vec<Slot>,
    transfers: Vec<u32>,
    /// One entry for each item that has passed the end of a tapped segment in this tick, with the
    /// size of its stack.
    pub passes: Vec<(SegmentId, u8)>,
    /// Requests to wake nodes of the border shard, each with the tick in which it is due.
    pub border_wakes: Vec<(Handle, u64)>,
    /// How many ends of segments meet nodes of the border shard.
    border_links: usize,
    spacing: i32,
}

clone_in_place!(Segments {
    segments,
    details,
    watchers,
    vacant,
    items,
    clocks,
    timers,
    waits,
    dirty,
    transfers,
    passes,
    border_wakes,
    border_links,
    spacing
});

impl std::ops::Index<Slot> for Segments {
    type Output = Segment;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Segment {
        &self.segments[slot.index()]
    }
}

impl Segments {
    pub fn new(spacing: i32, tick: u64) -> Self {
        Self {
            segments: vec![Segment::CLOSED],
            details: vec![Details::default()],
            watchers: WatcherLists::default(),
            vacant: Vec::new(),
            items: ItemStore::default(),
            clocks: Clocks::default(),
            timers: Timers::new(tick),
            waits: Default::default(),
            dirty: Vec::new(),
            transfers: Vec::new(),
            passes: Vec::new(),
            border_wakes: Vec::new(),
            border_links: 0,
            spacing,
        }
    }

    pub fn len(&self) -> usize {
        self.segments.len() - 1 - self.vacant.len()
    }

    #[inline(always)]
    pub fn spacing(&self) -> i32 {
        self.spacing
    }

    #[inline(always)]
    pub fn tick(&self) -> u64 {
        self.timers.tick()
    }

    pub fn has_border_links(&self) -> bool {
        self.border_links > 0
    }

    pub fn id(&self, slot: Slot) -> SegmentId {
        self.details[slot.index()].id
    }

    /// The processor at a segment's end.
    #[inline]
    pub fn processor(&self, slot: Slot) -> Option<Slot> {
        self[slot].has(Flags::PROCESSOR).then(|| self.details[slot.index()].processor)
    }

    #[inline]
    pub fn in_loop(&self, slot: Slot) -> Option<LoopId> {
        self[slot].has(Flags::ON_LOOP).then(|| self.details[slot.index()].in_loop)
    }

    #[inline(always)]
    fn clock(&self, slot: Slot) -> &BeltClock {
        self.clocks.belt(self[slot].clock)
    }

    /// A segment's speed with the power that it has.
    #[inline(always)]
    pub fn speed(&self, slot: Slot) -> i32 {
        self.clock(slot).speed
    }

    pub fn contains(&self, slot: Slot) -> bool {
        slot.0 > 0 && self[slot].length > 0
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        (1..self.segments.len() as u32).map(Slot).filter(|&slot| self.contains(slot))
    }

    /// How many single items its belts hold.
    pub fn item_count(&self) -> u64 {
        self.slots().map(|slot| self.count_items(slot, 0..self[slot].len()) as u64).sum()
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: Slot) {
        prefetch_element(&self.segments, slot.index());
    }

    /// Adds an empty segment that is linked to nothing. `level` is that of the drive's group.
    pub fn add(&mut self, id: SegmentId, length: i32, drive: Drive, level: PowerLevel) -> Slot {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            memory::reserve(&mut self.segments, 1);
            memory::reserve(&mut self.details, 1);
            self.segments.push(Segment::VACANT);
            self.details.push(Details::default());
            Slot(self.segments.len() as u32 - 1)
        });
        self.details[slot.index()].id = id;
        let segment = &mut self.segments[slot.index()];
        (segment.length, segment.clock) = (length, self.clocks.acquire_belt(drive, level));
        self.timers.add(Handle::new(Role::Segment, slot));
        self.mark_dirty(slot);
        slot
    }

    /// Drops a segment with its items. Its nodes and inserters must have let go of it.
    pub fn remove(&mut self, slot: Slot) {
        let Segment { ahead, behind, .. } = self[slot];
        for (neighbour, end) in [(ahead, End::Entry), (behind, End::Exit)] {
            if let Some(neighbour) = neighbour.segment() {
                self.set_link(neighbour, end, Link::NONE);
            }
        }
        let segment = &mut self.segments[slot.index()];
        self.items.release(segment.ring);
        self.clocks.release_belt(segment.clock);
        // It stays on the list of dirty segments, so it keeps that flag.
        let flags = if segment.has(Flags::DIRTY) { Flags::DIRTY } else { Flags::NONE };
        *segment = Segment { flags, ..Segment::VACANT };
        self.watchers.take(&mut self.details[slot.index()].watchers);
        self.details[slot.index()] = Details::default();
        self.vacant.push(slot);
    }

    /// Says what lies beyond one end of a segment. Its items stay where they stand.
    pub fn set_link(&mut self, slot: Slot, end: End, link: Link) {
        self.unbind(slot);
        let segment = &mut self.segments[slot.index()];
        let place = if end == End::Exit { &mut segment.ahead } else { &mut segment.behind };
        self.border_links += usize::from(link.is_border());
        self.border_links -= usize::from(std::mem::replace(place, link).is_border());
        if end == End::Entry {
            let is_connector = link.node().is_some_and(|node| node.role() == Role::Connector);
            segment.flags.set(Flags::FOLLOWED, link.segment().is_some());
            // An edit unlinks a connector while it is loose. Keep the flag then, so that items are
            // drawn as before.
            if link != Link::NONE {
                segment.flags.set(Flags::AFTER_CONNECTOR, is_connector);
            }
        }
    }

    pub fn set_processor(&mut self, slot: Slot, processor: Option<Slot>) {
        self.unbind(slot);
        self.set_flag(slot, Flags::PROCESSOR, processor.is_some());
        self.details[slot.index()].processor = processor.unwrap_or_default();
    }

    pub fn set_loop(&mut self, slot: Slot, in_loop: Option<LoopId>) {
        self.set_flag(slot, Flags::ON_LOOP, in_loop.is_some());
        self.details[slot.index()].in_loop = in_loop.unwrap_or_default();
    }

    pub fn set_seam(&mut self, slot: Slot, is_seam: bool) {
        if self[slot].has(Flags::SEAM) != is_seam {
            self.set_flag(slot, Flags::SEAM, is_seam);
            self.mark_dirty(slot);
        }
    }

    pub fn set_tapped(&mut self, slot: Slot, is_tapped: bool) {
        self.set_flag(slot, Flags::TAPPED, is_tapped);
    }

    #[inline(always)]
    fn set_flag(&mut self, slot: Slot, flags: Flags, on: bool) {
        self.segments[slot.index()].flags.set(flags, on);
    }

    /// Packs the item store, if edits have left it with too many holes.
    pub fn compact(&mut self) {
        self.items.compact(self.segments.iter_mut().map(|segment| &mut segment.ring));
    }

    /// Wakes the node that a link leads to, if any, in `ticks` ticks.
    #[inline(always)]
    fn wake_node(&mut self, link: Link, ticks: Ticks) {
        match link.node() {
            Some(node) if !link.is_border() => self.timers.wake(node, ticks),
            Some(node) if ticks < NEVER => {
                let due = self.timers.tick() + u64::from(ticks);
                memory::push_to_set(&mut self.border_wakes, (node, due));
            }
            _ => {}
        }
    }

    /// Asks for a segment to be [resumed](Self::resume) when its power returns. Returns [`NEVER`],
    /// for the caller to sleep by.
    #[cold]
    fn stall(&mut self, slot: Slot) -> Ticks {
        self.clocks.stall(self.clock(slot).drive.power, Handle::new(Role::Segment, slot));
        NEVER
    }

    /// Wakes a record that was stalled for lack of power. For a segment, it wakes the nodes and
    /// inserters that work at the segment.
    pub fn resume(&mut self, handle: Handle) {
        if handle.role() != Role::Segment {
            return self.timers.wake(handle, 1);
        }
        let slot = handle.slot();
        self.mark_dirty(slot);
        self.wake_node(self[slot].ahead, 1);
        self.wake_node(self[slot].behind, 1);
        for watcher in self.watchers.get(self.details[slot.index()].watchers) {
            self.timers.wake(Handle::new(Role::Inserter, watcher.inserter), 1);
        }
    }
}

impl HeapSize for Segments {
    fn heap_size(&self) -> usize {
        let records =
            self.segments.heap_size() + self.details.heap_size() + self.watchers.heap_size();
        let shared = self.items.heap_size() + self.clocks.heap_size() + self.timers.heap_size();
        let slots = [self.vacant.heap_size(), self.dirty.heap_size(), self.transfers.heap_size()];
        let waits = self.waits.iter().map(Vec::heap_size);
        let notes = self.passes.heap_size() + self.border_wakes.heap_size();
        records + shared + notes + waits.chain(slots).sum::<usize>()
    }
}
