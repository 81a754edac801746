//! The sink node, which consumes items and counts them by kind.
//!
//! In its turn a sink takes the items that its chains offer, for as long as its [`RateLimiter`] has
//! credit. Inserters and contacts give items to its [`Intake`] directly.

use smallvec::SmallVec;

use super::ports::BeltPorts;
use super::{Border, Flow, NodeState, PortList, SegmentAccess, SegmentRef, Watchers};
use crate::base::digest::Digest;
use crate::base::event::Topics;
use crate::base::geometry::Site;
use crate::base::ids::{Handle, Socket};
use crate::base::item::{Kind, Stack};
use crate::base::ledger::MAX_TOTAL;
use crate::base::memory::{HeapSize, clone_in_place};
use crate::base::production::Tag;
use crate::base::units::PowerLevel;
use crate::base::wire::{Read, Reader, Wire};
use crate::parts::machine::{Exits, MachineTable, MachineTableWriter};
use crate::sim::clocks::{Clocks, RateClockKey};
use crate::sim::kernel::prefetch_element;
use crate::sim::rate_limiter::RateLimiter;
use crate::sim::reports::Reports;
use crate::sim::segments::{Segments, Taken};
use crate::sim::timers::Ticks;

/// How many items of one kind a sink has taken.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(2))]
struct Count {
    kind: Kind,
    items: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Sink {
    pub inputs: BeltPorts,
    pub intake: Intake,
}

/// When a sink takes items, and what it has taken: all its state except its ports.
#[derive(Debug, Default)]
pub(crate) struct Intake {
    pub limiter: RateLimiter,
    pub tag: Tag,
    /// Sorted by kind. Most sinks see only a few, whose counts are stored inline.
    counts: SmallVec<[Count; 3]>,
    watchers: Watchers,
}

clone_in_place!(Sink { inputs, intake });
clone_in_place!(Intake { limiter, tag, counts, watchers });

impl Sink {
    /// A new sink with this one's counts.
    pub fn reconfigured(self) -> Self {
        Self {
            intake: Intake { counts: self.intake.counts, ..Intake::default() },
            ..Self::default()
        }
    }

    /// How many it has taken of each kind, by kind.
    pub fn counts(&self) -> Vec<(Kind, u64)> {
        self.intake.counts.iter().map(|it| (it.kind, it.items)).collect()
    }

    fn has_rate(&self, clocks: &Clocks) -> bool {
        self.intake.limiter.clock(clocks).clock_key.rate.is_some()
    }

    /// Takes its chains' offers, and returns the fewest ticks until it can again. `me` is its own
    /// handle.
    #[inline(always)]
    pub fn turn(
        &mut self,
        access: &mut impl SegmentAccess,
        (me, site): (Handle, &Site),
        reports: &mut Reports,
    ) -> Ticks {
        self.inputs.with_unrolled(
            #[inline(always)]
            |mut inputs| loop {
                let ticks = self.intake.limiter.await_credit(access.home(), me);
                if ticks == 0
                    && let Some((Taken { stack, .. }, _)) = inputs.take(
                        access,
                        |_, _| true,
                        #[inline(always)]
                        |segments, slot, offer| segments.take(slot, offer),
                    )
                {
                    reports.ledger.hand_overs += u64::from(stack.count());
                    self.intake.took(stack, access.home(), site, reports);
                } else {
                    return ticks.max(inputs.await_offer(access, false));
                }
            },
        )
    }
}

impl Intake {
    #[inline(always)]
    pub fn prefetch_counts(&self) {
        if self.counts.spilled() {
            prefetch_element(&self.counts, self.counts.len() / 2);
        }
    }

    #[inline(always)]
    pub fn took(&mut self, stack: Stack, segments: &Segments, site: &Site, reports: &mut Reports) {
        let (kind, items) = (stack.item().kind(), u64::from(stack.count()));
        self.limiter.pass(&segments.clocks, segments.tick(), stack.count());
        match self.counts.binary_search_by_key(&kind, |it| it.kind) {
            Ok(index) => self.counts[index].items += items,
            Err(index) => self.counts.insert(index, Count { kind, items }),
        }
        reports.ledger.consumed += items;
        if reports.topics != Topics::NONE {
            stack.items().for_each(|item| reports.sank(*site, self.tag, item));
        }
    }
}

impl NodeState for Sink {
    fn ports(&self, _: Exits) -> PortList {
        self.inputs.list(Flow::In, Exits::ANY)
    }

    fn map_ports(&mut self, rename: &mut dyn FnMut(SegmentRef) -> SegmentRef) {
        self.inputs.rename(rename);
    }

    fn plug(&mut self, socket: Socket, port: SegmentRef) {
        self.inputs.plug(socket, port);
    }

    fn set_border(&mut self, border: &Border) {
        self.inputs.renew_inputs(border);
    }

    fn attach(&mut self, segments: &mut Segments, clock_key: RateClockKey, level: PowerLevel) {
        self.intake.limiter.attach(segments, clock_key, level);
    }

    fn detach(&mut self, segments: &mut Segments) -> RateClockKey {
        self.intake.limiter.detach(segments)
    }

    fn is_on(&self, clocks: &Clocks) -> bool {
        self.intake.limiter.clock(clocks).is_on
    }

    fn watchers(&self) -> &[Handle] {
        &self.intake.watchers
    }

    fn watchers_mut(&mut self) -> Option<&mut Watchers> {
        Some(&mut self.intake.watchers)
    }

    /// Without a rate, the order of a sink's sides decides nothing.
    fn digest(&self, segments: &Segments, _: &mut Vec<u8>) -> Digest {
        let credit = self.intake.limiter.credit(&segments.clocks, segments.tick() + 1);
        credit.map(|credit| self.inputs.digest().and(credit.cast_unsigned())).unwrap_or_default()
    }

    fn save(&self, segments: &Segments, _: &mut MachineTableWriter, bytes: &mut Vec<u8>) {
        self.counts().put(bytes);
        if self.has_rate(&segments.clocks) {
            (self.intake.limiter.carried_credit(segments), 0u64).put(bytes);
            self.inputs.save(bytes);
        }
    }

    fn load(&mut self, reader: &mut Reader, segments: &Segments, _: &MachineTable) -> Read<()> {
        let counts = reader.get_if("a sink's counts", |counts: &Vec<(Kind, u64)>| {
            let in_range = counts.iter().all(|it| (1..=MAX_TOTAL).contains(&it.1));
            in_range && counts.is_sorted_by(|a, b| a.0 < b.0)
        })?;
        self.intake.counts =
            counts.into_iter().map(|(kind, items)| Count { kind, items }).collect();
        if self.has_rate(&segments.clocks) {
            self.intake.limiter.load(reader, segments, 0)?;
            self.inputs.load(reader)?;
        }
        Ok(())
    }

    fn save_added(&self, segments: &Segments, bytes: &mut Vec<u8>) {
        self.intake.limiter.debt(segments).put(bytes);
    }

    fn load_added(&mut self, reader: &mut Reader, segments: &Segments) -> Read<()> {
        self.intake.limiter.load_debt(reader, &segments.clocks)
    }
}

impl HeapSize for Sink {
    fn heap_size(&self) -> usize {
        self.inputs.heap_size() + self.intake.counts.heap_size() + self.intake.watchers.heap_size()
    }
}
