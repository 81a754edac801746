//! Moves inserters out of shards and back during an edit.
//!
//! In a shard, an inserter refers to its targets by slot, and is on their lists of watchers. While
//! it is [loose](super::loose), it holds two [`Target`]s, which use tiles and segment ids. The
//! layout works out the targets, and [`sim::inserters`](crate::sim::inserters) moves the items.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Rewiring;
use super::records::{Loose, LooseInserter, Target};
use crate::base::geometry::Tile;
use crate::base::ids::{Address, Handle, Role, SegmentId, ShardId};
use crate::base::item::Item;
use crate::parts::part::InserterSpec;
use crate::parts::part::PowerGroup;
use crate::sim::arms::Arm;
use crate::sim::clocks::RateClockKey;
use crate::sim::inserters::{Dropoff, Inserter, InserterState, Pickup};
use crate::sim::nodes::{ArmTurn, Nodes};
use crate::sim::rate_limiter::RateLimiter;
use crate::sim::segments::{Grip, Watcher};
use crate::sim::shard::Shard;

/// How much of its state an inserter keeps through an edit.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Renewed {
    Unchanged,
    /// All that suits its new settings.
    Adjusted,
    Afresh,
}

impl Rewiring<'_> {
    /// Adds a loose inserter for a tile, which must then be [aimed](Self::aim). Unless it is
    /// `Renewed::Afresh`, it keeps the state of the inserter that was there, if both swing or both
    /// are instant. Returns the items that the old one held and the new one does not.
    pub fn set_inserter(
        &mut self,
        tile: Tile,
        spec: &Arc<InserterSpec>,
        power: Option<PowerGroup>,
        renewed: Renewed,
    ) -> Vec<Item> {
        let limiter = spec.swing.map_or_else(RateLimiter::default, |_| RateLimiter::done());
        let (mut state, mut arm) =
            (InserterState { limiter, used_at: 0, only: spec.only }, Arm::of(spec));
        let mut lost = Vec::new();
        if let Some(old) = self.take_inserter(tile) {
            let old_arm = old.arm.filter(|arm| arm.spec.swing.is_some());
            if renewed != Renewed::Afresh && old_arm.is_some() == spec.swing.is_some() {
                state = InserterState { only: spec.only, ..old.state };
                if let Some(mut kept) = old_arm {
                    if renewed == Renewed::Adjusted {
                        lost = kept.adjust(spec, &mut state.limiter);
                    }
                    arm = Some(Arm { spec: spec.clone(), ..kept });
                }
            } else {
                lost.extend(old_arm.iter().flat_map(|arm| arm.hand.items()));
            }
        }
        let clock_key = RateClockKey { power, rate: Some(spec.rate) };
        let targets = [Target::nothing(), Target::nothing()];
        self.loosen(Loose::Inserter(LooseInserter { tile, state, arm, clock_key, targets }.into()));
        lost
    }

    /// Removes the inserter on a tile, if there is one, and returns what it held.
    pub fn remove_inserter(&mut self, tile: Tile) -> Vec<Item> {
        let arm = self.take_inserter(tile).and_then(|it| it.arm);
        arm.iter().flat_map(|arm| arm.hand.items()).collect()
    }

    fn take_inserter(&mut self, tile: Tile) -> Option<Box<LooseInserter>> {
        let index = self.lift_inserter(tile)?;
        self.network.graph.inserters.remove(&tile);
        let Some(Loose::Inserter(inserter)) = self.loose[index].take() else { return None };
        Some(inserter)
    }

    /// The tiles of the inserters that are loose. Their targets may be gone.
    pub fn loose_inserters(&self) -> impl Iterator<Item = Tile> {
        self.loose.iter().filter_map(|record| match record {
            Some(Loose::Inserter(inserter)) => Some(inserter.tile),
            _ => None,
        })
    }

    /// Sets where an inserter takes, and where it drops.
    pub fn aim(&mut self, tile: Tile, targets: [Target; 2]) {
        let record = self.lift_inserter(tile).and_then(|index| self.loose[index].as_mut());
        if let Some(Loose::Inserter(inserter)) = record {
            inserter.targets = targets;
        }
    }

    /// As [`Self::lift_node`].
    pub(super) fn lift_inserter(&mut self, tile: Tile) -> Option<usize> {
        let inserters = &self.network.graph.inserters;
        let address = *(!inserters.is_empty()).then(|| inserters.get(&tile))??;
        if address.shard == ShardId::LOOSE {
            return Some(address.slot().index());
        }
        let shard = self.shard_mut(address.shard);
        let inserter = shard.inserters.remove(address.slot());
        let arm = shard.arms.remove(address.slot());
        for_arm_turns(&mut shard.nodes, &inserter, arm.as_ref(), ArmTurn::remove_arm);
        for target in inserter.targets() {
            match target.role() {
                Role::Segment => shard.segments.unwatch(target.slot(), address.slot()),
                _ => shard.nodes.unwatch(target, address.handle),
            }
        }
        let part = |part| Target::Part(shard.nodes.site(part).tile);
        let belts = |grips: &[Grip]| {
            Target::Belts(grips.iter().map(|it| it.on(shard.segments.id(it.segment))).collect())
        };
        let from = if let Pickup::Part(it) = inserter.pickup {
            part(it)
        } else {
            belts(inserter.pickup.grips())
        };
        let to = match inserter.dropoff {
            Dropoff::Nothing => Target::nothing(),
            Dropoff::Part(it) => part(it),
            Dropoff::Belt(grip) => belts(&[grip]),
        };
        let mut state = inserter.state;
        let clock_key = state.limiter.detach(&mut shard.segments);
        Some(self.loosen(Loose::Inserter(
            LooseInserter { tile, state, arm, clock_key, targets: [from, to] }.into(),
        )))
    }

    /// Puts an inserter in the shard that its targets are in.
    pub(super) fn put_inserter(&mut self, id: ShardId, loose: LooseInserter) {
        let LooseInserter { tile, mut state, arm, clock_key, targets: [from, to] } = loose;
        let network = &*self.network;
        let part = |tile: Tile| network.graph.nodes[&tile.into()].handle;
        let local = |grip: &Grip<SegmentId>| grip.on(network.graph.path(grip.segment).home.slot());
        let pickup = match from {
            Target::Part(tile) => Pickup::Part(part(tile)),
            Target::Belts(grips) => {
                Pickup::of_belts(&grips.iter().map(local).collect::<SmallVec<[_; 2]>>())
            }
        };
        let dropoff = match to {
            Target::Part(tile) => Dropoff::Part(part(tile)),
            Target::Belts(grips) => {
                grips.first().map(local).map_or(Dropoff::Nothing, Dropoff::Belt)
            }
        };
        let level = network.state.levels.of(clock_key.power);
        let Shard { segments, nodes, inserters, arms, .. } = self.shard_mut(id);
        state.limiter.attach(segments, clock_key, level);
        let slot = inserters.insert(tile.into(), Inserter { state, pickup, dropoff });
        let (inserter, handle) = (&inserters[slot], Handle::new(Role::Inserter, slot));
        segments.add_waiter(handle);

        let dropped_on = if let Dropoff::Belt(grip) = dropoff { Some((grip, true)) } else { None };
        let grips = inserter.pickup.grips().iter().map(|&grip| (grip, false)).chain(dropped_on);
        for (Grip { segment, start, end, squeezes, .. }, drops) in grips {
            segments.watch(segment, Watcher { inserter: slot, start, end, drops, squeezes });
        }
        let parts = inserter.targets().filter(|target| target.role() != Role::Segment);
        parts.for_each(|part| nodes.watch(part, handle));
        for_arm_turns(nodes, inserter, arm.as_ref(), ArmTurn::add_arm);
        arm.into_iter().for_each(|arm| arms.insert(slot, arm));
        self.network.graph.inserters.insert(tile, Address { shard: id, handle });
    }
}

/// If an inserter swings, calls `change` on the turns that it has at the stations at its ends.
fn for_arm_turns(
    nodes: &mut Nodes,
    inserter: &Inserter,
    arm: Option<&Arm>,
    change: fn(&mut ArmTurn),
) {
    let is_shared = |part: Handle| {
        part.role() == Role::Station && arm.is_some_and(|it| it.spec.swing.is_some())
    };
    if let Pickup::Part(giver) = inserter.pickup
        && is_shared(giver)
    {
        change(&mut nodes.stations[giver.slot()].arm_turns.items);
    }
    if let Dropoff::Part(taker) = inserter.dropoff
        && is_shared(taker)
    {
        change(&mut nodes.stations[taker.slot()].arm_turns.places);
    }
}
