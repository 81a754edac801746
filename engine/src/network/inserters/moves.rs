//! The inserters' part of the Act step.
//!
//! Whether one can move an item depends on those before it, so they take turns on one thread.

use std::cmp::Reverse;

use super::{Grip, Inserter, LONGEST_TIMER, Target};
use crate::geometry::Tile;
use crate::ids::{RunAddress, RunId};
use crate::item::Item;
use crate::kernel::Kernels;
use crate::network::Network;
use crate::runs::{Awaited, Seat};

/// An item that an inserter can move.
pub(in crate::network) struct Move {
    item: Item,
    from: Origin,
    to: Destination,
}

enum Destination {
    /// At a distance along the run.
    Belt(RunId, i32),
    Part(Tile),
}

enum Origin {
    /// By its index in the run.
    Belt(RunId, usize),
    /// By its place in a station's outgoing queue.
    Part(Tile, u64),
}

/// Why an inserter can move nothing.
#[derive(Clone, Copy)]
pub(in crate::network) enum Obstacle {
    /// There is no item that it wants and that would be taken.
    NoItem,
    /// There is nothing to drop on.
    NoTarget,
    /// The belt has no room, and unless it reports a change will have none for so many ticks,
    /// or ever.
    NoRoom(RunId, Option<u64>),
    FullLoop,
}

impl Network {
    pub(in crate::network) fn run_inserters(&mut self, tick: u64, kernels: &Kernels) {
        for shard in self.shards.iter_mut() {
            // An edit may have done away with a run since it was stirred.
            let stirred =
                shard.runs.stirred.drain(..).filter_map(|run| self.routes.get(run.index()));
            let tiles = stirred.map(|route| route.legs[0].first.tile);
            tiles
                .chain(shard.nodes.notes.contacts.iter().copied())
                .for_each(|it| self.inserters.wake(it));
        }

        // Only those that could move an item before any did have a turn. So no move has to wake
        // another inserter within the tick.
        while let Some(&Reverse((due, id))) =
            self.inserters.timers.peek().filter(|it| it.0.0 <= tick)
        {
            self.inserters.timers.pop();
            let inserter = self.inserters.all.get_mut(id as usize);
            if inserter.and_then(|it| it.due.take_if(|it| *it == due)).is_some()
                && self.next_move(id, tick).is_some()
            {
                let Inserter { used_at, tile, .. } = self.inserters.all[id as usize];
                self.inserters.ready.push((used_at, tile, id));
            }
        }
        let mut ready = std::mem::take(&mut self.inserters.ready);
        ready.sort_unstable();
        for (.., id) in ready.drain(..) {
            while let Some(next) = self.next_move(id, tick) {
                self.make_move(id, next, tick, kernels);
            }
            // What stopped it may have held for this tick alone.
            if !self.inserters.all[id as usize].is_resting {
                self.inserters.look_at(id, tick + 1);
            }
        }
        self.inserters.ready = ready;
        self.inserters.dropped.clear();

        // Once for each chain, or many inserters on one would each pay for its whole length.
        self.inserters.disturbed.sort_unstable();
        self.inserters.disturbed.dedup();
        while let Some(chain) = self.inserters.disturbed.pop() {
            self.restart(chain);
        }
    }

    /// The move that an inserter can make now. If there is none, it is set to wait.
    fn next_move(&mut self, id: u32, tick: u64) -> Option<Move> {
        let inserter = &mut self.inserters.all[id as usize];
        let rest = inserter.gate.wait(tick, inserter.rate());
        inserter.is_resting = rest > 0 || !inserter.level.is_on();
        if inserter.is_resting {
            if inserter.rate().per_tick > 0 {
                self.inserters.look_at(id, tick + rest.min(LONGEST_TIMER));
            }
            return None;
        }
        let found = self.find_move(&self.inserters.all[id as usize], tick);
        found.inspect_err(|&obstacle| self.wait_out(id, obstacle, tick)).ok()
    }

    fn wait_out(&mut self, id: u32, obstacle: Obstacle, tick: u64) {
        let Self { shards, routes, inserters, .. } = self;
        let mut await_on = |run: RunId, what| {
            let RunAddress { shard, slot } = routes[run.index()].address();
            shards.get_mut(shard).runs.await_change(slot, what);
        };
        let inserter = &mut inserters.all[id as usize];
        match (obstacle, &inserter.targets[0]) {
            (Obstacle::NoItem, Target::Belts(grips)) => {
                grips.iter().for_each(|grip| await_on(grip.run, Awaited::ITEM));
            }
            (Obstacle::NoRoom(run, ticks), _) => {
                await_on(run, Awaited::ROOM);
                if let Some(ticks) = ticks {
                    inserters.look_at(id, tick + ticks.min(LONGEST_TIMER));
                }
            }
            (Obstacle::FullLoop, _) if !inserter.awaits_loop => {
                inserter.awaits_loop = true;
                inserters.awaiting_loop.push(id);
            }
            _ => {}
        }
    }

    /// What an inserter would move in a tick, if it had the credit.
    pub(in crate::network) fn find_move(
        &self,
        inserter: &Inserter,
        tick: u64,
    ) -> Result<Move, Obstacle> {
        let [_, to] = &inserter.targets;
        let taker = if let &Target::Part(part) = to { self.node(part) } else { None };
        let is_taken = |item| taker.is_none_or(|taker| taker.would_take(item, tick));
        let (item, from) = self.find_item(inserter, tick, is_taken).ok_or(Obstacle::NoItem)?;
        let to = match to {
            Target::Belts(grips) => {
                self.find_room(grips).map(|at| Destination::Belt(grips[0].run, at))?
            }
            &Target::Part(part) => Destination::Part(part),
        };
        Ok(Move { item, from, to })
    }

    /// The first item that an inserter wants, whether or not it could be rid of it.
    pub(in crate::network) fn wanted_item(&self, inserter: &Inserter, tick: u64) -> Option<Item> {
        self.find_item(inserter, tick, |_| true).map(|(item, _)| item)
    }

    fn find_item(
        &self,
        inserter: &Inserter,
        tick: u64,
        is_taken: impl Fn(Item) -> bool,
    ) -> Option<(Item, Origin)> {
        let wants = |item: Item| inserter.wants(item) && is_taken(item);
        let grips = match &inserter.targets[0] {
            &Target::Part(part) => {
                let (place, item) = self.node(part)?.find_offer(tick, wants)?;
                return (place < self.contacts.quota(part))
                    .then_some((item, Origin::Part(part, place)));
            }
            Target::Belts(grips) => grips,
        };
        grips.iter().find_map(|&grip| {
            self.find_on_belt(grip, wants)
                .map(|(item, index)| (item, Origin::Belt(grip.run, index)))
        })
    }

    /// The first item within an inserter's grip that it `wants`, and its index in the run.
    pub(in crate::network) fn find_on_belt(
        &self,
        Grip { run, distance }: Grip,
        wants: impl Fn(Item) -> bool,
    ) -> Option<(Item, usize)> {
        let RunAddress { shard, slot } = self.route(run).address();
        let (runs, dropped) = (&self.shards[shard].runs, &self.inserters.dropped);
        let in_reach = if runs[slot].speed().units() > 0 { runs[slot].len() } else { 0 };
        let is_new = |index| dropped.contains(&(run, runs.distance(slot, index)));
        let index = (runs.count_beyond(slot, distance)..in_reach).find(|&index| {
            wants(runs.item(slot, index)) && (dropped.is_empty() || !is_new(index))
        })?;
        Some((runs.item(slot, index), index))
    }

    /// The distance at which an item can be dropped, on the one grip that there may be.
    pub(in crate::network) fn find_room(&self, grips: &[Grip]) -> Result<i32, Obstacle> {
        let &Grip { run, distance } = grips.first().ok_or(Obstacle::NoTarget)?;
        let route = self.route(run);
        let in_loop = self.chain(route.chain()).in_loop;
        if in_loop.is_some_and(|id| self.loops.free_places()[id.index()] <= 0) {
            return Err(Obstacle::FullLoop);
        }
        let RunAddress { shard, slot } = route.address();
        self.shards[shard]
            .runs
            .find_gap(slot, distance)
            .map_err(|ticks| Obstacle::NoRoom(run, ticks))
    }

    fn make_move(&mut self, id: u32, Move { item, from, to }: Move, tick: u64, kernels: &Kernels) {
        let inserter = &mut self.inserters.all[id as usize];
        inserter.gate.pass(tick, inserter.rate());
        inserter.used_at = tick;

        if let Origin::Part(part, _) = from {
            self.involve(part, 1);
        }
        if let Destination::Part(part) = to {
            self.involve(part, 0);
            let is_taken = self.deliver(part, item, tick);
            debug_assert!(is_taken, "it said that it would");
        }
        match from {
            Origin::Belt(run, index) => {
                let RunAddress { shard, slot } = self.route(run).address();
                self.shards.get_mut(shard).runs.remove_item(slot, index, kernels);
                self.disturb(run, -1);
            }
            Origin::Part(part, place) => {
                let giver = self.nodes[&part.into()];
                self.shards.get_mut(giver.shard).nodes.gave(giver.slot, place, tick);
            }
        }
        if let Destination::Belt(run, distance) = to {
            // A stale clearance must not hold back an item for which there is room.
            let RunAddress { shard, slot } = self.route(run).address();
            self.shards.get_mut(shard).runs.unbind(slot);
            let is_placed = self.insert(run, Seat::still(distance), item, kernels);
            debug_assert!(is_placed, "there was a gap");
            self.inserters.dropped.insert((run, distance));
            self.disturb(run, 1);
        }
    }

    /// Notes that a run has gained or lost items.
    fn disturb(&mut self, run: RunId, gained: i64) {
        let chain = self.route(run).chain();
        self.inserters.disturbed.push(chain);
        if let Some(in_loop) = self.chain(chain).in_loop {
            self.release(in_loop, -gained);
        }
    }
}
