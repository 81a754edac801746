//! The source node, which creates items.
//!
//! In its turn a source gives items to its chains for as long as they have room and its
//! [`RateLimiter`] has credit. Inserters and contacts take items from its [`Feed`] directly.

use std::sync::Arc;

use super::ports::BeltPorts;
use super::{Border, Flow, NodeState, PortList, SegmentAccess, SegmentRef, Watchers};
use crate::base::digest::Digest;
use crate::base::error::LoadError;
use crate::base::event::Topics;
use crate::base::ids::{Handle, Socket};
use crate::base::item::{Item, Stack};
use crate::base::ledger::MAX_TOTAL;
use crate::base::memory::{HeapSize, clone_in_place};
use crate::base::production::Column;
use crate::base::units::PowerLevel;
use crate::base::wire::{Read, Reader, Wire};
use crate::parts::machine::{Exits, MachineTable, MachineTableWriter};
use crate::parts::part::SourceSpec;
use crate::sim::clocks::{Clocks, RateClockKey};
use crate::sim::kernel::{prefetch, prefetch_element};
use crate::sim::rate_limiter::RateLimiter;
use crate::sim::reports::Reports;
use crate::sim::segments::{Events, Segments};
use crate::sim::timers::{NEVER, Ticks, finite};

#[derive(Debug)]
pub(crate) struct Source {
    pub outputs: BeltPorts,
    pub feed: Feed,
}

/// What a source gives, and when: all its state except its ports.
#[derive(Debug)]
pub(crate) struct Feed {
    spec: Arc<SourceSpec>,
    /// How many it has given, towards its count.
    given: u64,
    /// The last tick of its delay.
    idle_until: u64,
    limiter: RateLimiter,
    /// The index of the next item in the spec's list.
    next: u16,
    /// How many of that item it has given so far, towards a whole stack.
    of_stack: u8,
    watchers: Watchers,
}

clone_in_place!(Source { outputs, feed });
clone_in_place!(Feed { spec, given, idle_until, limiter, next, of_stack, watchers });

impl Source {
    /// A source that is built once `tick` ticks have run.
    pub fn new(spec: Arc<SourceSpec>, tick: u64) -> Self {
        let feed = Feed {
            given: 0,
            idle_until: tick + spec.delay,
            limiter: RateLimiter::default(),
            next: 0,
            of_stack: 0,
            watchers: Watchers::new(),
            spec,
        };
        Self { outputs: BeltPorts::default(), feed }
    }

    /// Gives a source that is in no shard other settings, once `tick` ticks have run.
    pub fn adjust(&mut self, spec: Arc<SourceSpec>, tick: u64) {
        let feed = &mut self.feed;
        let old = std::mem::replace(&mut feed.spec, spec);
        if old.rate.and(feed.spec.rate).is_none() {
            feed.limiter = RateLimiter::default();
        }
        if old.count.and(feed.spec.count).is_none() {
            feed.given = 0;
        }
        if (&old.items, old.stack) != (&feed.spec.items, feed.spec.stack) {
            (feed.next, feed.of_stack) = (0, 0);
        }
        feed.idle_until = feed.idle_until.min(tick + feed.spec.delay);
    }

    /// Feeds its chains, and returns the fewest ticks until it can again. `me` is its own handle.
    #[inline(always)]
    pub fn turn(
        &mut self,
        access: &mut impl SegmentAccess,
        me: Handle,
        reports: &mut Reports,
    ) -> Ticks {
        self.outputs.with_unrolled(
            #[inline(always)]
            |mut outputs| {
                outputs.measure_room(access);
                loop {
                    let ticks = self.feed.await_item(access.home(), me);
                    if ticks == 0
                        && let Some(to) = outputs.give(access, |to| self.feed.stack(to), Exits::ANY)
                    {
                        self.feed.gave(Some(to), access.home(), reports);
                    } else {
                        return ticks.max(outputs.await_room(access, Exits::ANY));
                    }
                }
            },
        )
    }
}

impl Feed {
    /// The item that it gives next, unless it is spent.
    #[inline(always)]
    pub fn next_item(&self) -> Option<Item> {
        (self.left() > 0).then(|| self.item())
    }

    /// How many more it may give. An endless source has more than it can ever give.
    #[inline(always)]
    fn left(&self) -> u64 {
        self.spec.count.unwrap_or(u64::MAX).saturating_sub(self.given)
    }

    /// How many it has given beyond its count, which it can have only if that was lowered.
    fn surplus(&self) -> u64 {
        self.given.saturating_sub(self.spec.count.unwrap_or(u64::MAX))
    }

    #[inline(always)]
    fn item(&self) -> Item {
        self.spec.items[usize::from(self.next)]
    }

    /// How many items it puts on a belt next: the rest of a stack, if it has that many.
    #[inline(always)]
    fn stack_size(&self) -> u8 {
        self.left().min((self.spec.stack - self.of_stack).into()) as u8
    }

    #[inline(always)]
    fn item_for(&self, chain: Socket) -> Item {
        match self.spec.first_lane {
            Some(first) => self.spec.items[usize::from(chain.lane() != first)],
            None => self.item(),
        }
    }

    #[inline(always)]
    fn stack(&self, chain: Socket) -> Stack {
        Stack::new(self.item_for(chain), self.stack_size())
    }

    #[inline(always)]
    pub fn prefetch_spec(&self) {
        prefetch(&raw const self.spec.items);
    }

    #[inline(always)]
    pub fn prefetch_item(&self) {
        prefetch_element(&self.spec.items, self.next.into());
    }

    /// Whether it may give an item in a tick, if it has one.
    #[inline(always)]
    pub fn is_open(&self, clocks: &Clocks, tick: u64) -> bool {
        tick > self.idle_until && self.limiter.is_open(clocks, tick)
    }

    /// The fewest ticks until it may give an item, which are 0 if it may now.
    #[inline(always)]
    pub fn await_item(&self, segments: &mut Segments, waiter: Handle) -> Ticks {
        if self.left() == 0 {
            NEVER
        } else if segments.tick() <= self.idle_until {
            finite(self.idle_until + 1 - segments.tick())
        } else {
            self.limiter.await_credit(segments, waiter)
        }
    }

    /// Notes that it has given a stack to a chain, or else one item to an inserter or a contact.
    #[inline(always)]
    pub fn gave(&mut self, chain: Option<Socket>, segments: &mut Segments, reports: &mut Reports) {
        let count = chain.map_or(1, |_| self.stack_size());
        self.limiter.pass(&segments.clocks, segments.tick(), count);
        if reports.topics.contains(Topics::PRODUCTION) {
            let item = chain.map_or(self.item(), |it| self.item_for(it));
            reports.production.add(self.spec.tag, item.kind(), Column::Made, count.into());
        }
        self.of_stack += count;
        if self.of_stack == self.spec.stack {
            let is_last = usize::from(self.next) + 1 == self.spec.items.len();
            (self.next, self.of_stack) = (if is_last { 0 } else { self.next + 1 }, 0);
        }
        self.given += u64::from(count);
        reports.ledger.created += u64::from(count);
        segments.announce(&self.watchers, Events::MAY_GIVE);
    }

    fn count(&self) -> Option<u64> {
        self.spec.count.map(|_| self.left())
    }
}

impl NodeState for Source {
    fn ports(&self, _: Exits) -> PortList {
        self.outputs.list(Flow::Out, Exits::ANY)
    }

    fn map_ports(&mut self, rename: &mut dyn FnMut(SegmentRef) -> SegmentRef) {
        self.outputs.rename(rename);
    }

    fn plug(&mut self, socket: Socket, port: SegmentRef) {
        self.outputs.plug(socket, port);
    }

    fn set_border(&mut self, border: &Border) {
        self.outputs.renew_outputs(border);
    }

    fn attach(&mut self, segments: &mut Segments, clock_key: RateClockKey, level: PowerLevel) {
        self.feed.limiter.attach(segments, clock_key, level);
    }

    fn detach(&mut self, segments: &mut Segments) -> RateClockKey {
        self.feed.limiter.detach(segments)
    }

    fn is_on(&self, clocks: &Clocks) -> bool {
        self.feed.limiter.clock(clocks).is_on
    }

    fn watchers(&self) -> &[Handle] {
        &self.feed.watchers
    }

    fn watchers_mut(&mut self) -> Option<&mut Watchers> {
        Some(&mut self.feed.watchers)
    }

    fn digest(&self, segments: &Segments, _: &mut Vec<u8>) -> Digest {
        let delay = self.feed.idle_until.saturating_sub(segments.tick());
        // During its delay it earns nothing.
        let credit = self.feed.limiter.credit(&segments.clocks, segments.tick() + 1);
        let credit = credit.map(|it| {
            if delay > 0 { self.feed.limiter.carried_credit(segments) } else { it.cast_unsigned() }
        });
        let digest = self
            .outputs
            .digest()
            .and(delay)
            .and_maybe(credit)
            .and_maybe(self.feed.count())
            .and(self.feed.next);
        let added = (self.feed.of_stack, self.feed.surplus());
        if added == (0, 0) { digest } else { digest.and(added.0).and(added.1) }
    }

    fn save(&self, segments: &Segments, _: &mut MachineTableWriter, bytes: &mut Vec<u8>) {
        let delay = self.feed.idle_until.saturating_sub(segments.tick());
        (self.feed.limiter.carried_credit(segments), delay).put(bytes);
        (self.feed.count(), self.feed.next).put(bytes);
        self.outputs.save(bytes);
    }

    fn load(&mut self, reader: &mut Reader, segments: &Segments, _: &MachineTable) -> Read<()> {
        self.feed.idle_until =
            segments.tick() + self.feed.limiter.load(reader, segments, self.feed.spec.delay)?;
        let is_as_built = |left: &Option<u64>| left.is_some() == self.feed.spec.count.is_some();
        let left = reader.get_if("a source's count", is_as_built)?;
        let given = self.feed.spec.count.unwrap_or(0).checked_sub(left.unwrap_or(0));
        self.feed.given = given.ok_or(LoadError::Invalid("a source's count"))?;
        let is_listed = |&next: &u16| usize::from(next) < self.feed.spec.items.len();
        self.feed.next = reader.get_if("a source's next item", is_listed)?;
        self.outputs.load(reader)
    }

    fn save_added(&self, segments: &Segments, bytes: &mut Vec<u8>) {
        ((self.feed.of_stack, self.feed.limiter.debt(segments)), self.feed.surplus()).put(bytes);
    }

    fn load_added(&mut self, reader: &mut Reader, segments: &Segments) -> Read<()> {
        let feed = &mut self.feed;
        feed.of_stack = reader.get_if("a source's stack", |&it| it < feed.spec.stack)?;
        feed.limiter.load_debt(reader, &segments.clocks)?;
        let is_sound = |&it: &u64| it == 0 || (feed.left() == 0 && it.max(feed.given) <= MAX_TOTAL);
        feed.given += reader.get_if("a source's count", is_sound)?;
        Ok(())
    }
}

impl HeapSize for Source {
    fn heap_size(&self) -> usize {
        self.outputs.heap_size() + self.feed.watchers.heap_size()
    }
}
