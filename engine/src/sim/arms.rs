//! The arm of a swinging inserter: where it is in its cycle, and what its hand holds.
//!
//! Arms are kept in a column beside the [inserters](super::inserters), which a shard allocates only
//! once it has one. So instant inserters pay nothing for them. An arm's timer is its inserter's
//! [`RateLimiter`].

use std::sync::Arc;

use super::kernel::prefetch_element;
use super::rate_limiter::RateLimiter;
use crate::base::digest::Digest;
use crate::base::ids::Slot;
use crate::base::item::{Item, Kind, Stack};
use crate::base::memory::{self, HeapSize, clone_in_place};
use crate::base::units::TILE;
use crate::base::wire::{Read, Reader, Wire, require, wire_variants};
use crate::parts::part::{InserterSpec, Swing};

/// Where a swinging inserter is in its cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u8)]
pub enum ArmPhase {
    /// It waits for items, or is filling its hand. An instant inserter is always here.
    #[default]
    AtPickup = 0,
    /// It is on its way to its drop.
    SwingingOut = 1,
    /// It is emptying its hand, or waits for room to.
    AtDrop = 2,
    /// It is on its way back to its pickup.
    SwingingBack = 3,
}

wire_variants!(ArmPhase, "an arm's phase" {
    0 => AtPickup,
    1 => SwingingOut,
    2 => AtDrop,
    3 => SwingingBack,
});

impl ArmPhase {
    pub(crate) const ALL: [Self; 4] =
        [Self::AtPickup, Self::SwingingOut, Self::AtDrop, Self::SwingingBack];

    #[inline(always)]
    pub(crate) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    #[inline(always)]
    pub(crate) fn is_swinging(self) -> bool {
        matches!(self, Self::SwingingOut | Self::SwingingBack)
    }
}

/// Some items of one kind, which leave in the order that they came.
#[derive(Debug, Default)]
pub(crate) struct Hand {
    kind: Kind,
    count: u8,
    /// One for each item, or none while all are zero.
    payloads: Vec<u64>,
}

clone_in_place!(Hand { kind, count, payloads });

impl Hand {
    #[inline(always)]
    pub fn count(&self) -> u8 {
        self.count
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Item {
        Item::new(self.kind).with_payload(self.payloads.get(index).copied().unwrap_or(0))
    }

    #[inline(always)]
    pub fn first(&self) -> Option<Item> {
        (self.count > 0).then(|| self.get(0))
    }

    pub fn items(&self) -> impl Iterator<Item = Item> {
        (0..self.count.into()).map(|index| self.get(index))
    }

    #[inline(always)]
    pub fn add(&mut self, stack: Stack) {
        let (item, before) = (stack.item(), usize::from(self.count));
        (self.kind, self.count) = (item.kind(), self.count + stack.count());
        if item.payload() != 0 || !self.payloads.is_empty() {
            self.payloads.resize(before, 0);
            self.payloads.resize(self.count.into(), item.payload());
        }
    }

    /// Puts another item at an index, and gives the rest its kind. Returns those that this changed.
    pub fn replace(&mut self, index: u8, new: Item) -> Vec<Item> {
        let (old, mut changed) = (std::mem::take(self), Vec::new());
        for (item, place) in old.items().zip(0..=u8::MAX) {
            let kept = Item::new(new.kind()).with_payload(item.payload());
            changed.extend((place == index || kept != item).then_some(item));
            self.add(Stack::from(if place == index { new } else { kept }));
        }
        changed
    }

    /// Takes out the item at an index, and the equal ones that follow it, up to `most` in all.
    #[inline(always)]
    pub fn take(&mut self, index: u8, most: u8) -> Stack {
        let (start, item) = (usize::from(index), self.get(index.into()));
        let mut count = most.min(self.count - index);
        if !self.payloads.is_empty() {
            let wanted = &self.payloads[start..][..count.into()];
            count = wanted.iter().take_while(|&&it| it == item.payload()).count() as u8;
            self.payloads.drain(start..start + usize::from(count));
        }
        self.count -= count;
        Stack::new(item, count)
    }
}

/// What an inserter has beyond its record, if it swings or has a list of kinds. It is one cache
/// line.
#[derive(Debug)]
#[repr(align(64))]
pub(crate) struct Arm {
    pub spec: Arc<InserterSpec>,
    pub hand: Hand,
    pub phase: ArmPhase,
    /// By how much its last swing ended before the end of a tick. The next swing is that much
    /// shorter.
    pub carry: u32,
    /// For how many ticks in a row it has seen a narrow gap. This counts round and round.
    pub squeezed: u32,
    /// If it holds an item back in the next tick, how far short of its drop point.
    pub barrier: Option<i32>,
    /// The low bits of the tick in which its last swing ended. Only drawing uses it.
    pub arrived_at: u32,
}

const _: () = assert!(size_of::<Option<Arm>>() == 64);

clone_in_place!(Arm { spec, hand, phase, carry, squeezed, barrier, arrived_at });

impl Arm {
    /// The arm of a new inserter, if it needs one.
    pub fn of(spec: &Arc<InserterSpec>) -> Option<Self> {
        let (hand, phase, carry, squeezed, barrier) = Default::default();
        let needs_one = spec.swing.is_some() || spec.filter.is_some();
        needs_one.then(|| Self {
            spec: spec.clone(),
            hand,
            phase,
            carry,
            squeezed,
            barrier,
            arrived_at: u32::MAX,
        })
    }

    /// Whether its list of kinds and its hand allow it to take an item.
    #[inline(always)]
    pub fn wants(&self, item: Item) -> bool {
        (self.hand.count == 0 || self.hand.kind == item.kind()) && self.allows(item.kind())
    }

    /// Whether its list of kinds has a kind.
    #[inline(always)]
    pub fn allows(&self, kind: Kind) -> bool {
        self.spec.filter.as_ref().is_none_or(|filter| filter.passes(kind))
    }

    /// Gives a swinging arm other settings. It keeps the share of its swing that is done, which
    /// `timer` tells, and returns the items that no longer fit in its hand.
    pub fn adjust(&mut self, spec: &Arc<InserterSpec>, timer: &mut RateLimiter) -> Vec<Item> {
        let old = std::mem::replace(&mut self.spec, Arc::clone(spec));
        let Some((old, new)) = old.swing.zip(spec.swing) else { return Vec::new() };
        if self.phase.is_swinging() {
            timer.scale_detached(old.half, new.half);
        }
        let is_allowed =
            spec.only.is_none_or(|it| it == self.hand.kind) && self.allows(self.hand.kind);
        let (held, kept) = (std::mem::take(&mut self.hand), if is_allowed { new.hand } else { 0 });
        held.items().take(kept.into()).for_each(|item| self.hand.add(item.into()));
        held.items().skip(kept.into()).collect()
    }

    /// `left` is the time that its timer has left.
    pub fn digest(&self, left: u64) -> Digest {
        let barrier = self.barrier.map(i32::cast_unsigned);
        let state = Digest::default().and(self.phase as u8).and(left).and(self.carry);
        let with_item = |digest: Digest, it: Item| digest.and(it.kind().0).and(it.payload());
        self.hand.items().fold(state.and(self.squeezed).and_maybe(barrier), with_item)
    }

    pub fn save(&self, left: u64, bytes: &mut Vec<u8>) {
        ((self.phase, left), (self.carry, self.squeezed)).put(bytes);
        (self.barrier, Vec::from_iter(self.hand.items())).put(bytes);
    }

    /// Loads a saved state into a new arm. Returns the time that its timer has left.
    pub fn load(&mut self, reader: &mut Reader, swing: Swing) -> Read<u64> {
        let left;
        ((self.phase, left), (self.carry, self.squeezed)) = reader.get()?;
        let is_timed =
            left <= swing.half.max(swing.linger) && (left > 0 || !self.phase.is_swinging());
        require(is_timed && u64::from(self.carry) < Swing::TICK, "an arm's time")?;
        let is_near = |it: &Option<i32>| it.is_none_or(|it| (0..=3 * TILE).contains(&it));
        self.barrier = reader.get_if("a barrier", is_near)?;
        let items = reader.get_if("a hand", |items: &Vec<Item>| {
            let is_one_kind = items.iter().all(|it| it.kind() == items[0].kind());
            let most = if self.phase == ArmPhase::SwingingBack { 0 } else { swing.hand.into() };
            is_one_kind && items.len() <= most
        })?;
        items.into_iter().for_each(|item| self.hand.add(item.into()));
        Ok(left)
    }
}

/// The arms of a shard, by their inserters' slots.
#[derive(Default)]
pub(crate) struct Arms {
    column: Vec<Option<Arm>>,
    /// The inserters that may have a barrier.
    pub holders: Vec<Slot>,
}

clone_in_place!(Arms { column, holders });

impl Arms {
    /// Whether the shard has never had an arm.
    #[inline(always)]
    pub fn is_unused(&self) -> bool {
        self.column.is_empty()
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> Option<&Arm> {
        self.column.get(slot.index())?.as_ref()
    }

    #[inline(always)]
    pub fn get_mut(&mut self, slot: Slot) -> Option<&mut Arm> {
        self.column.get_mut(slot.index())?.as_mut()
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: Slot) {
        if slot.index() < self.column.len() {
            prefetch_element(&self.column, slot.index());
        }
    }

    pub fn insert(&mut self, slot: Slot, arm: Arm) {
        let missing = (slot.index() + 1).saturating_sub(self.column.len());
        memory::reserve(&mut self.column, missing);
        self.column.resize_with(self.column.len() + missing, || None);
        self.holders.extend(arm.barrier.map(|_| slot));
        self.column[slot.index()] = Some(arm);
    }

    pub fn remove(&mut self, slot: Slot) -> Option<Arm> {
        self.column.get_mut(slot.index())?.take()
    }

    /// How many items all the hands hold.
    pub fn item_count(&self) -> u64 {
        self.column.iter().flatten().map(|arm| u64::from(arm.hand.count)).sum()
    }
}

impl HeapSize for Arms {
    fn heap_size(&self) -> usize {
        let hands: usize =
            self.column.iter().flatten().map(|it| it.hand.payloads.heap_size()).sum();
        self.column.heap_size() + self.holders.heap_size() + hands
    }
}
