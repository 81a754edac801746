//! Inserters, and when each is to be looked at.
//!
//! One that cannot move an item sleeps until a run or a part that it handles reports a change, or
//! until a time before which it is sure to fail. A look too many changes nothing.

mod moves;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use slab::Slab;

use super::Network;
use super::power::Consumer;
use crate::digest::Digest;
use crate::geometry::Tile;
use crate::ids::{ChainId, RunId};
use crate::item::Item;
use crate::memory::{self, DeepMap, HeapSize, Map, Set, clone_in_place};
use crate::nodes::Gate;
use crate::part::PowerGroup;
use crate::spec::Arm;
use crate::units::{PowerLevel, Rate};
use crate::wire::{Read, Reader, Wire};

pub(super) use moves::Obstacle;

/// A longer wait is taken in steps, so that the timers of inserters that are gone do not pile up.
const LONGEST_TIMER: u64 = 256;

/// A run on a tile that an inserter handles: with how far along it items can be taken, or with
/// where they are dropped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip {
    pub run: RunId,
    pub distance: i32,
}

/// What is at one end of an inserter.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    /// A source, sink or station, by its north-west tile.
    Part(Tile),
    /// In the order in which they are tried. There may be none.
    Belts(Arc<[Grip]>),
}

#[derive(Clone)]
pub(super) struct Inserter {
    pub tile: Tile,
    arm: Arm,
    /// Where it takes, and where it drops.
    pub targets: [Target; 2],
    level: PowerLevel,
    gate: Gate,
    /// The last tick in which it moved an item, or 0.
    used_at: u64,
    /// The tick of its next look, if it has a timer.
    due: Option<u64>,
    /// It has no credit until then, whatever else happens.
    is_resting: bool,
    awaits_loop: bool,
}

impl Inserter {
    pub fn rate(&self) -> Rate {
        self.arm.rate.at(self.level)
    }

    pub fn wants(&self, item: Item) -> bool {
        self.arm.only.is_none_or(|kind| kind == item.kind())
    }

    /// The tiles whose news concerns it. Some may be the same.
    fn watched(&self) -> impl Iterator<Item = Tile> {
        let parts = self.targets.iter().filter_map(|target| match target {
            &Target::Part(corner) => Some(corner),
            Target::Belts(_) => None,
        });
        self.arm.ends(self.tile).into_iter().chain(parts)
    }
}

#[derive(Default)]
pub(crate) struct Inserters {
    all: Slab<Inserter>,
    by_tile: Map<Tile, u32>,
    watchers: DeepMap<Tile, Vec<u32>>,
    /// An entry counts only if its inserter is due then.
    timers: BinaryHeap<Reverse<(u64, u32)>>,
    /// Those that a full loop has turned away.
    awaiting_loop: Vec<u32>,
    /// Scratch: those that can move in this tick, in order, and where they have dropped items.
    ready: Vec<(u64, Tile, u32)>,
    dropped: Set<(RunId, i32)>,
    /// The chains that have gained or lost items in this tick, whose clearances are stale.
    disturbed: Vec<ChainId>,
}

clone_in_place!(Inserters {
    all,
    by_tile,
    watchers,
    timers,
    awaiting_loop,
    ready,
    dropped,
    disturbed
});

impl Inserters {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(super) fn on(&self, tile: Tile) -> Option<&Inserter> {
        self.by_tile.get(&tile).map(|&id| &self.all[id as usize])
    }

    /// The tiles of those that handle a tile, or the part that stands on it.
    pub fn handling(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        let ids = if self.is_empty() { None } else { self.watchers.get(&tile) };
        ids.into_iter().flatten().map(|&id| self.all[id as usize].tile)
    }

    /// Gives an inserter its targets, once `tick` ticks have run.
    pub fn aim(&mut self, tile: Tile, targets: [Target; 2], tick: u64) {
        let id = self.by_tile[&tile];
        self.unwatch(id);
        self.all[id as usize].targets = targets;
        for tile in self.all[id as usize].watched() {
            let ids = self.watchers.entry(tile).or_default();
            ids.extend((!ids.contains(&id)).then_some(id));
        }
        self.look_at(id, tick + 1);
    }

    fn unwatch(&mut self, id: u32) {
        for tile in self.all[id as usize].watched() {
            let Some(ids) = self.watchers.get_mut(&tile) else { continue };
            ids.retain(|&other| other != id);
            if ids.is_empty() {
                self.watchers.remove(&tile);
            }
        }
    }

    /// Has an inserter looked at in a tick, or sooner. 0 stands for the first chance.
    fn look_at(&mut self, id: u32, tick: u64) {
        let due = &mut self.all[id as usize].due;
        if due.is_none_or(|due| due > tick) {
            *due = Some(tick);
            self.timers.push(Reverse((tick, id)));
        }
    }

    /// Tells those that handle a tile that something has changed there.
    pub(super) fn wake(&mut self, tile: Tile) {
        for index in 0..self.watchers.get(&tile).map_or(0, Vec::len) {
            let id = self.watchers[&tile][index];
            if !self.all[id as usize].is_resting {
                self.look_at(id, 0);
            }
        }
    }

    /// Tells those that were turned away that a loop has free places, or is gone.
    pub(super) fn wake_for_loops(&mut self) {
        while let Some(id) = self.awaiting_loop.pop() {
            if let Some(inserter) = self.all.get_mut(id as usize) {
                inserter.awaits_loop = false;
                self.look_at(id, 0);
            }
        }
    }

    /// Changes the power level once `tick` ticks have run.
    pub(super) fn set_level(&mut self, tile: Tile, level: PowerLevel, tick: u64) {
        let id = self.by_tile[&tile];
        let inserter = &mut self.all[id as usize];
        inserter.gate.catch_up(tick, inserter.rate());
        inserter.level = level;
        self.look_at(id, 0);
    }

    pub(super) fn digest(&self, tick: u64) -> Digest {
        let mut sum = Digest::default();
        for (_, it) in &self.all {
            let credit = it.gate.credit(tick + 1, it.rate());
            sum += Digest::of("inserter").and(it.tile.to_bits()).and(credit).and(it.used_at);
        }
        sum
    }

    fn in_order(&self) -> impl Iterator<Item = usize> + use<> {
        let mut ids: Vec<_> = self.all.iter().map(|(id, it)| (it.tile, id)).collect();
        ids.sort_unstable();
        ids.into_iter().map(|(_, id)| id)
    }

    pub(super) fn save(&self, tick: u64, bytes: &mut Vec<u8>) {
        for inserter in self.in_order().map(|id| &self.all[id]) {
            inserter.gate.save(tick, Some(inserter.rate()), bytes);
            inserter.used_at.put(bytes);
        }
    }

    pub(super) fn load(&mut self, reader: &mut Reader, tick: u64) -> Read<()> {
        for id in self.in_order() {
            let inserter = &mut self.all[id];
            inserter.gate = Gate::load(reader, tick, Some(inserter.arm.rate), 0)?;
            inserter.used_at = reader.get()?;
        }
        Ok(())
    }
}

impl HeapSize for Inserters {
    fn heap_size(&self) -> usize {
        let watchers =
            self.watchers.heap_size() + self.watchers.values().map(Vec::heap_size).sum::<usize>();
        let timers = self.timers.capacity() * size_of::<(u64, u32)>();
        let scratch =
            self.awaiting_loop.heap_size() + self.ready.heap_size() + self.dropped.heap_size();
        self.disturbed.heap_size()
            + self.all.heap_size()
            + self.by_tile.heap_size()
            + watchers
            + timers
            + scratch
    }
}

impl Network {
    /// Puts an inserter on a tile, which is then to be [aimed](Inserters::aim). With `is_kept`, it
    /// has the state of the one that was there.
    pub fn place_inserter(
        &mut self,
        tile: Tile,
        arm: Arm,
        power: Option<PowerGroup>,
        is_kept: bool,
        tick: u64,
    ) {
        let old = self.inserters.on(tile).filter(|_| is_kept).map(|it| (it.gate, it.used_at));
        let (gate, used_at) = old.unwrap_or((Gate::opening_after(tick, Some(arm.rate)), 0));
        self.remove_inserter(tile);
        self.power.assign(Consumer::Inserter(tile), power);
        let inserter = Inserter {
            tile,
            arm,
            targets: [(); 2].map(|()| Target::Belts(Arc::default())),
            level: self.power.level(power),
            gate,
            used_at,
            due: None,
            is_resting: false,
            awaits_loop: false,
        };
        let id = memory::insert(&mut self.inserters.all, inserter);
        self.inserters.by_tile.insert(tile, id);
    }

    pub fn remove_inserter(&mut self, tile: Tile) {
        let inserters = &mut self.inserters;
        if !inserters.is_empty()
            && let Some(id) = inserters.by_tile.remove(&tile)
        {
            inserters.unwatch(id);
            inserters.all.remove(id as usize);
            self.power.assign(Consumer::Inserter(tile), None);
        }
    }
}
